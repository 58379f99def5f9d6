//! What each assignment remembers of its upload: the export, the column and `--feedback`.

use serde::{Deserialize, Serialize};

use super::files::Files;
use crate::error::{Error, Result};
use crate::lms::gradebook::Gradebook;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Uploads {
    pub gradebook: Option<LastGradebook>,
    pub gives_feedback: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LastGradebook {
    /// That of the folder's own copy.
    pub digest: String,
    /// As `--column` takes them, each with its assignment.
    pub columns: Vec<String>,
}

impl Uploads {
    /// What the keys `gradebook` and `gives_feedback` of a `term.json` of format 2 come to, in a
    /// folder with these `assignments`.
    pub(super) fn of_format_2(
        gradebook: Option<LastGradebook>,
        gives_feedback: bool,
        _assignments: &[&str],
    ) -> Self {
        Self {
            gradebook,
            gives_feedback,
        }
    }

    pub fn gives_feedback(&self, _assignment: &str) -> bool {
        self.gives_feedback
    }
}

impl LastGradebook {
    pub fn read(&self, files: &Files) -> Result<Gradebook> {
        let lost = "the result folder's copy of the gradebook is gone or damaged; pass it again with --gradebook";
        files
            .read(&self.digest)
            .ok_or_else(|| Error::Input(lost.to_owned()))?;
        Gradebook::read(&files.path(&self.digest))
    }
}
