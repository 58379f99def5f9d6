//! What a run over a class is asked to do.

use std::path::Path;

/// What the TA asked for.
pub struct Request<'a> {
    pub folder: &'a Path,
    pub download: Option<&'a Path>,
    pub assignment: Option<&'a str>,
    pub config: Option<&'a Path>,
    pub cases: Option<&'a Path>,
    pub gradebook: Option<&'a Path>,
    pub columns: &'a [String],
    pub is_quick: bool,
    /// Reuses no evidence.
    pub is_fresh: bool,
    pub adds: bool,
    pub gives_feedback: bool,
}

impl<'a> Request<'a> {
    /// To grade what `folder` holds, as it was last graded.
    pub fn of_folder(folder: &'a Path, is_quick: bool) -> Self {
        Self {
            folder,
            download: None,
            assignment: None,
            config: None,
            cases: None,
            gradebook: None,
            columns: &[],
            is_quick,
            is_fresh: false,
            adds: false,
            gives_feedback: false,
        }
    }
}
