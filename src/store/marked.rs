//! What the sheets of marks say of one attempt.

use std::collections::BTreeMap;

use crate::outcome::Points;

pub const COMMENT: &str = "comment";
pub const DAYS_LATE: &str = "days_late";

/// What the TA typed for one attempt.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub marks: BTreeMap<String, Points>,
    pub comment: Option<String>,
    pub days_late: Option<u32>,
}

impl Entry {
    /// The filled cells, by column.
    pub fn cells(&self) -> BTreeMap<String, String> {
        let marks = (self.marks.iter()).map(|(name, points)| (name.clone(), points.to_string()));
        let comment = self.comment.clone().map(|it| (COMMENT.to_owned(), it));
        let days_late = (self.days_late).map(|it| (DAYS_LATE.to_owned(), it.to_string()));
        marks.chain(comment).chain(days_late).collect()
    }

    /// Gives each empty cell the value that it has in `other`.
    pub fn fill_from(&mut self, other: &Self) {
        for (name, &points) in &other.marks {
            self.marks.entry(name.clone()).or_insert(points);
        }
        self.comment = self.comment.take().or_else(|| other.comment.clone());
        self.days_late = self.days_late.or(other.days_late);
    }
}
