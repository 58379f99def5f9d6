//! The keys of `[exercises.NAME]` that no puzzle has.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::assignment::text_output::{Compare, Comparison};
use crate::entry::Entry;
use crate::error::Result;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Keys {
    pub title: Option<String>,
    #[serde(flatten)]
    pub comparison: Comparison,
    /// Right programs. The first gives the answers that the cases lack.
    #[serde(skip)]
    pub solutions: Vec<PathBuf>,
    #[serde(skip)]
    pub checker: Option<PathBuf>,
    #[serde(skip)]
    pub generator: Option<PathBuf>,
}

impl Keys {
    pub const NAMES: &[&str] = &[
        "title",
        "compare",
        "tolerance",
        "solution",
        "checker",
        "generator",
    ];

    pub fn apply(&mut self, entry: &Entry<'_>, folder: &Path) -> Result<()> {
        match entry.key {
            "title" => self.title = Some(crate::text::one_line(entry.string()?)),
            "compare" => {
                self.comparison.compare = match entry.string()? {
                    "exact" => Compare::Exact,
                    "lines" => Compare::Lines,
                    "tokens" => Compare::Tokens,
                    _ => {
                        return Err(
                            entry.error("`compare` must be \"lines\", \"exact\" or \"tokens\"")
                        );
                    }
                }
            }
            "tolerance" => self.comparison.tolerance = Some(entry.non_negative()?),
            "solution" => {
                self.solutions = match entry.list() {
                    Ok(list) => list
                        .iter()
                        .map(|it| it.path(folder))
                        .collect::<Result<_>>()?,
                    Err(_) => vec![entry.path(folder)?],
                }
            }
            "checker" => self.checker = Some(entry.path(folder)?),
            _ => self.generator = Some(entry.path(folder)?),
        }
        Ok(())
    }
}
