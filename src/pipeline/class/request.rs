//! What a run over a class is asked to do.

use std::path::Path;

/// What the TA asked for.
pub struct Request<'a> {
    pub folder: &'a Path,
    pub download: Option<&'a Path>,
    /// Those that `-a` names.
    pub assignments: &'a [String],
    pub config: Option<&'a Path>,
    /// `./grader.toml`, if it is there and is no student's.
    pub config_here: Option<&'a Path>,
    pub cases: Option<&'a Path>,
    pub gradebook: Option<&'a Path>,
    pub columns: &'a [String],
    pub is_quick: bool,
    /// Reuses no evidence.
    pub is_fresh: bool,
    /// The download is only a part of the class.
    pub adds: bool,
    pub gives_feedback: bool,
}

impl<'a> Request<'a> {
    /// To grade what `folder` holds, as it was last graded.
    pub fn of_folder(folder: &'a Path, is_quick: bool) -> Self {
        Self {
            folder,
            download: None,
            assignments: &[],
            config: None,
            config_here: None,
            cases: None,
            gradebook: None,
            columns: &[],
            is_quick,
            is_fresh: false,
            adds: false,
            gives_feedback: false,
        }
    }

    /// Whether `-a` names `assignment`.
    pub fn names(&self, assignment: &str) -> bool {
        self.assignments.iter().any(|it| it == assignment)
    }
}
