//! Searches for the smallest edit of a student's source that makes it right.

use serde::{Deserialize, Serialize};

use crate::attempt::Attempt;
use crate::error::Result;
use crate::intake::Source;

/// A source that is accepted on every case after a few edits.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mended {
    pub source: Source,
    pub edits: u32,
    /// The lines of the student's main file that change.
    pub lines: Vec<usize>,
    /// A unified diff from the student's main file.
    pub patch: String,
}

/// The fix for a program that loses points on the cases, or does not compile.
pub fn search(_attempt: &Attempt<'_>) -> Result<Option<Mended>> {
    Ok(None)
}
