//! What the TA should know before uploading a gradebook.

use std::collections::BTreeMap;

use crate::text;

/// Warnings come in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    NoSubmission,
    NoRow,
    Error,
    Ambiguous,
    Unmarked,
    Resubmitted,
    Excused,
    NotAssigned,
    Locked,
    Missing,
    Replaced,
    ReplacedText,
    MoodleAboveMaximum,
    MoodleZero,
}

impl Remark {
    fn heading(self) -> &'static str {
        match self {
            Self::NoSubmission => "no submission, so the cell is left as it was",
            Self::NoRow => "no row has the id of these submissions",
            Self::Error => "status error, so the cell is left as it was",
            Self::Ambiguous => "the match is ambiguous, so the cells are left as they were",
            Self::Unmarked => "a mark is still empty in marks.csv, so the cell is left as it was",
            Self::Resubmitted => {
                "a new attempt has set your decisions or marks aside, so the cell is left as it was \
                 until you settle the flag resubmitted"
            }
            Self::Excused => "excused, so the cell is left as it was",
            Self::NotAssigned => {
                "N/A, as the work is not assigned to them, so the cell is left as it was"
            }
            Self::Locked => "the grade is locked, so the cell is left as it was",
            Self::Missing => "filled in, though no C source was handed in",
            Self::Replaced => "another grade was replaced",
            Self::ReplacedText => "a cell that held no number was replaced",
            Self::MoodleAboveMaximum => {
                "Moodle skips a grade above the maximum, so enter these by hand"
            }
            Self::MoodleZero => {
                "a 0 is written 0.000001, as some versions of Moodle skip a plain 0. Leave it so: \
                 Moodle stores it as 0"
            }
        }
    }
}

#[derive(Default)]
pub struct UploadRemarks {
    /// The students whom each remark is about.
    students: BTreeMap<Remark, Vec<String>>,
    /// The warnings that are about no student.
    pub(super) general: Vec<String>,
}

impl UploadRemarks {
    pub(super) fn add(&mut self, remark: Remark, who: &str) {
        self.students
            .entry(remark)
            .or_default()
            .push(text::one_line(who));
    }

    /// The warnings about the column `title` of `gradebook`.
    pub fn warnings(&self, gradebook: &str, title: &str) -> Vec<String> {
        let column = format!("{gradebook} column \"{}\"", text::one_line(title));
        let of_students = self.students.iter().map(|(remark, who)| {
            format!("{} ({}): {}", remark.heading(), who.len(), who.join("; "))
        });
        let all = self.general.iter().cloned().chain(of_students);
        all.map(|it| format!("{column}: {it}")).collect()
    }
}
