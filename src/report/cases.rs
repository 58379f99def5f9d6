//! What `grader cases` and `grader export` say of a course.
