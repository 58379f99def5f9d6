//! Writes what a grading service needs.
