//! What an export holds: where its students, their ids and the grade columns are.

use std::ops::Range;

use crate::lms::sheet::Row;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum System {
    #[default]
    Moodle,
    Canvas,
    Blackboard,
    Classroom,
}

/// What the rows and columns of an export mean.
#[derive(Default)]
pub struct Structure {
    pub system: System,
    /// Whether it is a Moodle worksheet in another language than English.
    pub is_translated: bool,
    /// The index of the row with the headers.
    pub header: usize,
    /// The indices of the rows that are students.
    pub students: Vec<usize>,
    /// The column with the id that the LMS's download uses.
    pub key: usize,
    /// Further columns that identify a student.
    pub ids: Vec<usize>,
    /// The columns that name a student in a message.
    pub names: Vec<usize>,
    /// The column with the name of the student's repository.
    pub repository: Option<usize>,
    /// Moodle's column with the student's group, where its header tells it.
    pub group: Option<usize>,
    /// The columns that could hold the group, in a worksheet in another language.
    pub possible_groups: Range<usize>,
    /// Moodle's column that tells of drafts and late work.
    pub status: Option<usize>,
    /// Moodle's column with the time of the submission.
    pub submitted: Option<usize>,
    /// Moodle's column with the time of the grade.
    pub graded: Option<usize>,
    /// Moodle's column with each student's own due date.
    pub due: Option<usize>,
    /// The column with the comment for the student.
    pub comment: Option<usize>,
    /// Blackboard's column that says whether the comment is HTML.
    pub comment_format: Option<usize>,
    /// The column that says `No` where the grade is locked.
    pub changeable: Option<usize>,
    pub columns: Vec<Column>,
}

/// A column that takes points.
#[derive(Clone)]
pub struct Column {
    pub index: usize,
    pub header: String,
    /// The header without the LMS's id and maximum.
    pub title: String,
    /// The maximum as it is written, and its line.
    pub maximum: (String, usize),
}

impl Structure {
    /// The id that the download knows the student of `row` by.
    pub fn key<'a>(&self, row: &'a Row) -> &'a str {
        let key = row.get(self.key);
        participant(key)
            .filter(|_| self.system == System::Moodle)
            .unwrap_or(key)
    }

    /// The name of the student of `row`.
    pub fn name(&self, row: &Row) -> String {
        let names = self.names.iter().map(|&column| row.get(column));
        let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        names.join(" ")
    }

    /// The student of `row`, for a message.
    pub fn who(&self, row: &Row) -> String {
        match (self.name(row), self.key(row)) {
            (name, key) if name.is_empty() => key.to_owned(),
            (name, key) => format!("{name} ({key})"),
        }
    }
}

/// The number that ends `Participant 12`.
pub fn participant(identifier: &str) -> Option<&str> {
    let word = identifier.trim_end_matches(|digit: char| digit.is_ascii_digit());
    Some(&identifier[word.len()..]).filter(|number| !number.is_empty())
}
