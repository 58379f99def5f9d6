//! The course that each assignment was last graded with.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::outcome::Points;

/// What graded one assignment.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LastCourse {
    /// `None` for the built-in configuration.
    pub config: Option<Location>,
    /// Whether that file had a table for the assignment.
    #[serde(default)]
    pub has_table: bool,
    /// The folder that `--cases` named.
    pub cases: Option<Location>,
    /// The most points of each mark, so that `marks.csv` can be read without the course.
    pub marks: BTreeMap<String, Points>,
    /// Counts, from 1, the downloads that brought new assignments: the one that brought this. It is
    /// 0 if that was before format 3.
    #[serde(default)]
    pub first_download: usize,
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

    /// The path to read it at today, unless it is gone. The way from the result folder comes first,
    /// so that a copy of both uses the copy.
    pub fn find(&self, root: &Path) -> Option<PathBuf> {
        let places = [root.join(&self.from_results), PathBuf::from(&self.whole)];
        let found = places.into_iter().find(|path| path.exists())?;
        let typed = PathBuf::from(&self.typed);
        let is_as_typed = whole(&typed) == whole(&found);
        Some(if is_as_typed { typed } else { whole(&found) })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.whole)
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
