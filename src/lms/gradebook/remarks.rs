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

/// The students whom each warning is about.
#[derive(Default)]
pub struct UploadRemarks(BTreeMap<Remark, Vec<String>>);

impl UploadRemarks {
    pub fn add(&mut self, remark: Remark, who: &str) {
        self.0.entry(remark).or_default().push(text::one_line(who));
    }

    /// A warning for each remark about the column `title`.
    pub fn warnings(self, title: &str) -> impl Iterator<Item = String> {
        self.0.into_iter().map(move |(remark, who)| {
            let (title, heading, count) = (text::one_line(title), remark.heading(), who.len());
            format!(
                "gradebook column \"{title}\": {heading} ({count}): {}",
                who.join("; ")
            )
        })
    }
}
