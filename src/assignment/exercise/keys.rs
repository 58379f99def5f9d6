//! The keys of `[exercises.NAME]` that no puzzle has.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::course_files;
use crate::assignment::text_output::{Compare, Comparison, Extract, Tolerance};
use crate::entry::{self, Entry};
use crate::error::Result;
use crate::text::one_line;

const COMPARES: [(&str, Compare); 3] = [
    ("lines", Compare::Lines),
    ("exact", Compare::Exact),
    ("tokens", Compare::Tokens),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Keys {
    pub title: Option<String>,
    #[serde(flatten)]
    pub comparison: Comparison,
    pub extract: Option<Extract>,
    /// The course's C files and headers, which are built with each submission and solution.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
    /// Right programs. The first gives the answers that the cases lack.
    #[serde(skip)]
    pub solutions: Vec<PathBuf>,
    #[serde(skip)]
    pub checker: Option<PathBuf>,
    /// They follow the arguments that every checker gets.
    #[serde(skip)]
    pub checker_flags: Vec<String>,
    #[serde(skip)]
    pub generator: Option<PathBuf>,
}

impl Keys {
    /// Paths start at `folder`.
    pub fn apply(&mut self, keys: &mut entry::Keys<'_>, folder: &Path) -> Result<()> {
        let path = |entry: &Entry<'_>| entry.path(folder);
        let paths = |entry: &Entry<'_>| -> Result<Vec<PathBuf>> {
            entry
                .list()
                .unwrap_or(vec![*entry])
                .iter()
                .map(path)
                .collect()
        };
        let Comparison { compare, tolerance } = &mut self.comparison;
        keys.set("title", &mut self.title, |it| it.string().map(one_line))?;
        keys.set("compare", compare, |it| it.one_of(COMPARES))?;
        keys.set("tolerance", tolerance, read_tolerance)?;
        keys.set("files", &mut self.files, |it| {
            course_files::paths(it, folder)
        })?;
        keys.set("solution", &mut self.solutions, paths)?;
        if let Some(entry) = keys.take("checker") {
            let words = entry.list().unwrap_or(vec![entry]);
            let empty =
                || entry.error("`checker` must be a file, or a list of a file and its flags");
            let (file, flags) = words.split_first().ok_or_else(empty)?;
            let flags = flags.iter().map(|it| it.string().map(str::to_owned));
            (self.checker, self.checker_flags) = (Some(path(file)?), flags.collect::<Result<_>>()?);
        }
        keys.set("extract", &mut self.extract, |entry| {
            if self.checker.is_some() {
                return Err(entry.error(
                    "`extract` and `checker` both say what counts in an output; remove one of them",
                ));
            }
            let bad = |cause: regex::Error| {
                let cause = cause.to_string();
                let cause = cause.rsplit("error: ").next().unwrap_or_default();
                entry.error(format!(
                    "`extract` is no regular expression: {}",
                    one_line(cause)
                ))
            };
            Extract::new(entry.string()?).map_err(bad)
        })?;
        keys.set("generator", &mut self.generator, path)
    }
}

/// One number for both kinds, or a table that names them.
fn read_tolerance(entry: &Entry<'_>) -> Result<Tolerance> {
    if entry.table().is_err() {
        return Ok(entry.non_negative()?.into());
    }
    let mut tolerance = Tolerance::default();
    entry.keys(|keys| {
        keys.set("absolute", &mut tolerance.absolute, Entry::non_negative)?;
        keys.set("relative", &mut tolerance.relative, Entry::non_negative)
    })?;
    Ok(tolerance)
}
