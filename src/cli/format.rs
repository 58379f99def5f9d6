//! Prints results in the format that was asked for.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;

use clap::ValueEnum;

use super::console;
use crate::error::{Error, Result};
use crate::outcome::{Results, StudentView};
use crate::report;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    /// JUnit XML
    Junit,
    /// Annotations and a step summary for GitHub Actions
    Github,
    /// The results.json of Gradescope
    Gradescope,
}

impl Format {
    /// `root` is the folder that the submission's files are named from.
    pub fn print(
        self,
        results: &Results,
        root: &Path,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        match self {
            Self::Text => console::print(&text()),
            Self::Json => console::print_json(results),
            Self::Junit => console::print_raw(report::junit::render(results)),
            Self::Gradescope => {
                let view = StudentView::new(&results.setup, &results.submissions, false);
                console::print_raw(report::gradescope::render(&view))
            }
            Self::Github => {
                console::print_raw(report::github::annotations(results, root))?;
                let Some(path) =
                    std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty())
                else {
                    return Ok(());
                };
                let file = OpenOptions::new().create(true).append(true).open(&path);
                file.and_then(|mut file| {
                    file.write_all(report::github::summary(results).as_bytes())
                })
                .map_err(|cause| Error::unwritable(Path::new(&path), cause))
            }
        }
    }
}
