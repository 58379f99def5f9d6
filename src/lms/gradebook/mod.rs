//! Reads the gradebook that an LMS exported, and writes the file that it imports.

mod columns;
mod fill;
mod import;
mod matching;
mod recognise;
mod remarks;
mod status;
mod structure;

use std::path::{Path, PathBuf};

use columns::Target;
pub use fill::Filled;
use matching::{IdPair, RowIndex};
use structure::{Structure, System};

use super::sheet::{Row, SEPARATORS, Sheet, Text};
use super::times::LmsStatus;
use super::{number, spelling};
use crate::error::{Error, Result};

/// An LMS's export.
pub struct Gradebook {
    path: PathBuf,
    file: Vec<u8>,
    /// Whether it is in a legacy code page, so that only ASCII may be added to its cells.
    is_legacy: bool,
    sheet: Sheet,
    structure: Structure,
    index: RowIndex,
    /// Where each assignment's scores go.
    targets: Vec<Target>,
}

const UNKNOWN: &str = "it is not an export that can be filled in. Looked for Moodle's offline \
    grading worksheet (with the columns Identifier and Grade), a Canvas gradebook (Student and ID), \
    a Blackboard download (Username and \"Title [Total Pts: …] |id\") and GitHub Classroom's \
    grades (github_username and points_awarded). UTF-16 needs its byte order mark";

impl Gradebook {
    /// Reads the export at `path`.
    pub fn read(path: &Path) -> Result<Self> {
        let refuse = |cause: &str| cannot_fill(path, cause);
        let (text, file) = Text::read_with_file(path)?;
        let mut recognised = None;
        for separator in SEPARATORS {
            let sheet = text.parse(separator).map_err(|cause| refuse(&cause))?;
            if let Some(structure) = recognise::recognise(&sheet.rows) {
                recognised = Some((sheet, structure));
                break;
            }
        }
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
            index: RowIndex::new(&structure, &sheet.rows),
            file,
            is_legacy: text.is_legacy(),
            sheet,
            structure,
            targets: Vec::new(),
        })
    }

    /// Settles where the scores go. `columns` are the values of `--column [ASSIGNMENT=]TITLE`, and
    /// `assignments` are those of the class.
    pub fn choose_columns(&mut self, columns: &[String], assignments: &[&str]) -> Result<()> {
        let targets = columns::choose(
            &self.structure.columns,
            columns,
            assignments,
            self.decimal_mark(),
        );
        self.targets = targets.map_err(|cause| cannot_fill(&self.path, &cause))?;
        Ok(())
    }

    /// The header of the column that was chosen for `assignment`.
    pub fn column(&self, assignment: &str) -> Option<&str> {
        let target = self.targets.iter().find(|it| it.assignment == assignment)?;
        Some(&target.column.header)
    }

    /// The export, exactly as it was read.
    pub fn bytes(&self) -> &[u8] {
        &self.file
    }

    /// For the `name` and the user `id` in a Canvas file name: `None` if the export lacks the id,
    /// else whether the name is that user's own, and not a group's.
    pub fn is_own_name(&self, name: &str, id: &str) -> Option<bool> {
        let row = &self.sheet.rows[self.index.row_of_key(id)?];
        Some(spelling::is_whole_name(name, &self.structure.name(row)))
    }

    /// What Moodle's worksheet says of each of `students`.
    pub fn standings(&self, students: &[IdPair]) -> Vec<Option<LmsStatus>> {
        if self.structure.system != System::Moodle {
            return vec![None; students.len()];
        }
        let statuses = status::Statuses::new(&self.structure, &self.sheet.rows);
        let matches = self.index.find(&self.structure, &self.sheet.rows, students);
        let of = |fit: matching::Fit| statuses.of(&fit.rows).filter(|_| fit.is_certain);
        matches.fits.into_iter().map(of).collect()
    }

    fn students(&self) -> impl Iterator<Item = &Row> {
        self.structure
            .students
            .iter()
            .map(|&at| &self.sheet.rows[at])
    }

    /// The decimal mark of the export's own numbers, if they tell.
    fn decimal_mark(&self) -> Option<char> {
        let columns = &self.structure.columns;
        let mut maxima = columns.iter().map(|column| &*column.maximum.0);
        if self.structure.system == System::Moodle {
            // Moodle never groups thousands.
            if let Some(mark) = maxima.find_map(number::last_mark) {
                return Some(mark);
            }
        }
        let cells = columns
            .iter()
            .flat_map(|column| self.students().map(|row| row.get(column.index)));
        cells.chain(maxima).find_map(number::decimal_mark)
    }
}

fn cannot_fill(path: &Path, cause: &str) -> Error {
    Error::Input(format!("cannot fill in {}: {cause}", path.display()))
}
