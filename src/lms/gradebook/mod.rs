//! Fills in the gradebook that an LMS exported. The result differs from the export only in the
//! cells that take a score.

mod columns;
mod fill;
mod matching;
mod structure;

use std::path::{Path, PathBuf};

use super::sheet::{Sheet, Text};
use columns::Target;
use structure::Structure;

use crate::error::{Error, Result};

/// An export, with the column for each assignment settled.
pub struct Gradebook {
    path: PathBuf,
    text: Text,
    sheet: Sheet,
    structure: Structure,
    targets: Vec<Target>,
}

/// A gradebook with the scores in it.
pub struct Filled {
    pub bytes: Vec<u8>,
    /// How many cells took a score.
    pub filled: usize,
    /// Who got no score and why, and what else to look at before uploading.
    pub warnings: Vec<String>,
}

const MOST_BYTES: u64 = 16 << 20;

const UNKNOWN: &str = "it is not an export that can be filled in. Looked for Moodle's offline \
    grading worksheet (with the columns Identifier and Grade), a Canvas gradebook (Student and ID), \
    a Blackboard download (Username and \"Title [Total Pts: …] |id\") and GitHub Classroom's \
    grades (github_username and points_awarded)";

impl Gradebook {
    pub fn open(path: &Path, columns: &[String], assignments: &[&str]) -> Result<Self> {
        Self::read(path)?.with_columns(columns, assignments)
    }

    /// Reads the export at `path`.
    pub fn read(path: &Path) -> Result<Self> {
        let refuse = |cause: &str| cannot_fill(path, cause);
        let text = Text::new(crate::text::read_bytes(path, MOST_BYTES)?).map_err(refuse)?;
        let recognised = b",;\t|".iter().find_map(|&separator| {
            let sheet = text.parse(separator);
            Structure::recognise(&sheet.rows).map(|structure| (sheet, structure))
        });
        let (sheet, structure) = recognised.ok_or_else(|| refuse(UNKNOWN))?;
        if let Some(line) = sheet.open_quote {
            let cause = "a quote is never closed, so the file may be cut short. Export it again";
            return Err(Error::at_line(path.display(), line, cause));
        }
        if structure.students.is_empty() {
            return Err(refuse("it has no row for any student"));
        }
        Ok(Self {
            path: path.to_owned(),
            text,
            sheet,
            structure,
            targets: Vec::new(),
        })
    }

    /// Settles where the scores go. `columns` are the values of `--column [ASSIGNMENT=]TITLE`, and
    /// `assignments` are those of the class.
    pub fn with_columns(mut self, columns: &[String], assignments: &[&str]) -> Result<Self> {
        let targets = columns::choose(&self.structure.columns, columns, assignments);
        self.targets = targets.map_err(|cause| cannot_fill(&self.path, &cause))?;
        Ok(self)
    }
}

fn cannot_fill(path: &Path, cause: &str) -> Error {
    Error::Input(format!("cannot fill in {}: {cause}", path.display()))
}
