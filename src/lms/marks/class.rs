//! Finds the submissions that a row of `marks.csv` is about.

use std::collections::HashMap;

use crate::ids::Ids;
use crate::text;

/// A submission that the sheet may name.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub id: &'a str,
    pub lms_id: Option<&'a str>,
    pub assignment: &'a str,
    /// Whether it gets a row if it has none. One that has left the class does not.
    pub is_present: bool,
}

/// The submissions, by student.
pub struct SubmissionIndex<'a> {
    ids: Ids<'a>,
    submissions: HashMap<&'a str, Vec<Row<'a>>>,
}

impl<'a> SubmissionIndex<'a> {
    pub fn new(rows: &[Row<'a>]) -> Self {
        let mut submissions: HashMap<&str, Vec<Row>> = HashMap::new();
        for &row in rows {
            submissions.entry(row.id).or_default().push(row);
        }
        Self {
            ids: Ids::new(rows.iter().map(|row| (row.id, row.lms_id))),
            submissions,
        }
    }

    /// Whether the student has more than one assignment.
    pub fn has_several(&self, id: &str) -> bool {
        self.submissions.get(id).is_some_and(|rows| rows.len() > 1)
    }

    /// The submissions of the student in the cell `id`: all of them if `assignment` is empty. An
    /// `Err` is the cause.
    pub fn find(&self, id: &str, assignment: &str) -> Result<Vec<Row<'a>>, String> {
        let mut rows = self.submissions[self.ids.find(id)?].clone();
        rows.retain(|it| assignment.is_empty() || it.assignment.eq_ignore_ascii_case(assignment));
        if rows.is_empty() {
            let (id, assignment) = (text::one_line(id), text::one_line(assignment));
            return Err(format!("{id} has no submission for \"{assignment}\""));
        }
        Ok(rows)
    }
}
