//! The course that each assignment was last graded with.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::outcome::Points;

/// What graded one assignment.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LastCourse {
    /// `None` for the built-in configuration.
    pub config: Option<Location>,
    /// The folder that `--cases` named.
    pub cases: Option<Location>,
    /// The most points of each mark, so that `marks.csv` can be read without the course.
    pub marks: BTreeMap<String, Points>,
}

/// Where a file of the course's is, in a form that outlasts a change of the working folder, and a
/// move of the course together with its results.
#[derive(Clone, Serialize, Deserialize)]
pub struct Location {
    typed: String,
    whole: String,
    from_results: String,
}

impl Location {
    /// That of `path`, for the result folder at `root`.
    pub fn of(path: &Path, root: &Path) -> Self {
        let (whole, root) = (whole(path), root.canonicalize().unwrap_or_default());
        Self {
            typed: path.display().to_string(),
            from_results: pathdiff::diff_paths(&whole, root)
                .unwrap_or_default()
                .display()
                .to_string(),
            whole: whole.display().to_string(),
        }
    }

    /// The path to read it at today. `flag` names another.
    pub fn find(&self, root: &Path, flag: &str) -> Result<PathBuf> {
        let places = [PathBuf::from(&self.whole), root.join(&self.from_results)];
        let found = places
            .into_iter()
            .find(|path| path.exists())
            .ok_or_else(|| {
                Error::Input(format!(
                    "{} was last graded with {}, which is gone; name it with {flag}",
                    root.display(),
                    self.whole
                ))
            })?;
        let typed = PathBuf::from(&self.typed);
        Ok(if whole(&typed) == whole(&found) {
            typed
        } else {
            found
        })
    }
}

/// `path` from the root. A link at its end stays, as a course's cases lie beside that link.
fn whole(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_default();
    let folder = absolute.parent().and_then(|it| it.canonicalize().ok());
    folder
        .zip(absolute.file_name())
        .map_or(absolute.clone(), |(folder, name)| folder.join(name))
}
