//! The files that pass between the TA, the result folder and the LMS.

use super::Desk;
use crate::course::Course;
use crate::error::Result;
use crate::intake::Submission;
use crate::lms::gradebook::Gradebook;
use crate::outcome::{Record, Results};
use crate::store::{self, Decisions, Store};

pub struct MarkSheet;
pub struct Entry {
    pub marks: std::collections::BTreeMap<String, crate::outcome::Points>,
    pub comment: Option<String>,
    pub days_late: Option<u32>,
}
impl MarkSheet {
    pub fn of(&self, _: &str, _: &str) -> Option<&Entry> {
        None
    }
}

pub fn marks(
    _store: &Store,
    _course: &Course,
    _decisions: &Decisions,
    _class: &[Submission],
) -> Result<MarkSheet> {
    Ok(MarkSheet)
}

pub fn feedback(
    _desk: &Desk<'_>,
    _class: &[Submission],
    _records: &[Record],
    _warnings: &mut Vec<String>,
) -> Result<Option<usize>> {
    Ok(None)
}

/// Fills in the gradebook, and gives how many cells took a score.
pub fn gradebook(
    desk: &Desk<'_>,
    book: Option<&Gradebook>,
    results: &Results,
    warnings: &mut Vec<String>,
) -> Result<Option<usize>> {
    let path = desk.store.path(store::GRADEBOOK);
    let Some(book) = book else {
        warnings.extend(path.exists().then(|| {
            format!(
                "{} is from an earlier run; pass --gradebook to bring it up to date",
                path.display()
            )
        }));
        return Ok(None);
    };
    let filled = book.fill(&results.submissions)?;
    desk.store.save(store::GRADEBOOK, &filled.bytes)?;
    warnings.extend(filled.warnings);
    Ok(Some(filled.filled))
}
