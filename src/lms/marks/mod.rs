//! `marks.csv` and `marks-*.csv`: the marks, comments and days late that TAs give by hand.

mod cell;
mod class;
mod edit;
mod file;
mod header;
mod reader;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

pub use class::Row;
use class::SubmissionIndex;
pub use edit::Edit;
use edit::EditedFile;
use file::MarksFile;
pub use header::{COMMENT, DAYS_LATE};

use crate::error::Result;
use crate::outcome::Points;

/// A mark that `grader.toml` asks for.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub assignment: &'a str,
    pub name: &'a str,
    pub max: Points,
}

/// What the TA typed for one submission.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub marks: BTreeMap<String, Points>,
    pub comment: Option<String>,
    pub days_late: Option<u32>,
}

/// By id and assignment.
type Entries = HashMap<(String, String), Entry>;

pub struct MarkSheet {
    entries: Entries,
    completed: Option<EditedFile>,
    warnings: Vec<String>,
}

impl Entry {
    /// The filled cells, by column.
    pub fn cells(&self) -> BTreeMap<String, String> {
        let marks = (self.marks.iter()).map(|(name, points)| (name.clone(), points.to_string()));
        let comment = self.comment.clone().map(|it| (COMMENT.to_owned(), it));
        let days_late = (self.days_late).map(|it| (DAYS_LATE.to_owned(), it.to_string()));
        marks.chain(comment).chain(days_late).collect()
    }
}

/// Whether a file of this name is read together with `marks.csv`.
pub fn is_further_sheet(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with("marks-") && name.ends_with(".csv")
}

impl MarkSheet {
    /// Reads `marks.csv` at `path`, which need not exist, and each `marks-*.csv` beside it.
    pub fn read(path: &Path, rows: &[Row], columns: &[Column]) -> Result<Self> {
        let class = SubmissionIndex::new(rows);
        let files = MarksFile::read_all(path, &class, rows, columns)?;
        let mut entries = Entries::new();
        for (index, file) in files.iter().enumerate() {
            for (&(id, assignment), (_, entry)) in &file.entries {
                for earlier in &files[..index] {
                    earlier.check_against(file, (id, assignment))?;
                }
                let all = entries.entry((id.to_owned(), assignment.to_owned()));
                let (all, entry) = (all.or_default(), entry.clone());
                all.marks.extend(entry.marks);
                all.comment = entry.comment.or(all.comment.take());
                all.days_late = entry.days_late.or(all.days_late);
            }
        }
        Ok(Self {
            entries,
            completed: files[0]
                .completed(&class, rows, columns)
                .map(|after| EditedFile {
                    path: files[0].path.clone(),
                    before: files[0].on_disk.clone(),
                    after,
                }),
            warnings: files.iter().filter_map(MarksFile::warning).collect(),
        })
    }

    pub fn of(&self, id: &str, assignment: &str) -> Option<&Entry> {
        self.entries.get(&(id.to_owned(), assignment.to_owned()))
    }

    /// Warnings about what the TA typed in places that we do not read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// `marks.csv` with the rows and the columns that it lacks, if it lacks any. Every byte that the
    /// TA typed stays.
    pub fn completed(&self) -> Option<&EditedFile> {
        self.completed.as_ref()
    }
}
