//! `marks.csv` and `marks-*.csv`: the marks, comments and days late that TAs give by hand.

mod cell;
mod edit;
mod file;
mod header;
mod older;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

pub use edit::LONGEST_COMMENT;
use file::MarksFile;
use header::FOR_ATTEMPT;

pub use super::marked::{COMMENT, DAYS_LATE, Entry};
use super::names::{MARKS, is_further_sheet};
use super::{Questions, Store, Term};
use crate::error::{Error, Result};
use crate::outcome::Points;

/// An attempt, by its student, its assignment and its number.
pub type Key = (String, String, usize);

/// `marks.csv`, then each further sheet by name, with the edits that are not saved yet.
pub struct Sheets(Vec<MarksFile>);

impl Sheets {
    /// Reads those in `root`, fills in what their rows lack, and gives each row of `term` its marks.
    pub fn read(root: &Path, term: &mut Term, questions: &mut Questions) -> Result<Self> {
        let mut names = BTreeSet::new();
        for entry in fs::read_dir(root).into_iter().flatten() {
            let name = entry
                .map_err(|cause| Error::unreadable(root, cause))?
                .file_name();
            names.extend(is_further_sheet(&name.to_string_lossy()).then_some(name));
        }
        let mut files: Vec<MarksFile> = Vec::new();
        for name in [MARKS.into()].into_iter().chain(names) {
            let file = MarksFile::read(&root.join(name), term, questions)?;
            files.iter().try_for_each(|it| it.check_against(&file))?;
            files.push(file);
        }
        term.rows_mut().for_each(|(.., row)| row.marked.clear());
        for ((id, assignment, number), (_, entry)) in files.iter().flat_map(|it| &it.entries) {
            if *entry != Entry::default() {
                let marked = &mut term.row_mut(id, assignment).marked;
                marked.entry(*number).or_default().fill_from(entry);
            }
        }
        Ok(Self(files))
    }

    /// Warnings about what the TA typed in places that we do not read.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(MarksFile::warning)
    }

    /// Makes `marks.csv` have a row for each attempt that is `counting`, and a column for each of
    /// their marks. An empty row of another attempt goes, so that nobody marks that by mistake.
    pub fn complete(&mut self, term: &Term, counting: &BTreeSet<Key>) {
        self.0[0].complete(term, counting);
    }

    /// Writes those that have been edited.
    pub fn save(&mut self, store: &Store) -> Result<()> {
        self.0.iter_mut().try_for_each(|it| it.save(store))
    }

    /// Writes those in which `attempt` is a column of the TA's own. In a migration they go before
    /// the folder is marked as format 3, from when on such a column would be read as ours.
    pub(super) fn save_with_own_attempt(&mut self, store: &Store) -> Result<()> {
        let mut those = self
            .0
            .iter_mut()
            .filter(|it| it.header.attempt == FOR_ATTEMPT);
        those.try_for_each(|it| it.save(store))
    }
}

/// The most points of each mark of `assignment`.
fn marks_of<'t>(
    term: &'t Term,
    assignment: &str,
) -> impl Iterator<Item = (&'t String, &'t Points)> + use<'t> {
    term.courses
        .get(assignment)
        .into_iter()
        .flat_map(|it| &it.marks)
}
