//! A result folder: what a TA reads in it, and what lets a regrade go on where it stopped.

mod adjustments;
mod earlier;
mod folder;
mod ledger;
mod names;
mod sources;

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use earlier::{Earlier, RESULTS, Scores};
use folder::Folder;
pub use ledger::{Decisions, Entries};
pub use names::{staff_page, student_page};

use crate::error::Result;
use crate::outcome::{Record, Results};
use crate::report;

pub const GRADES: &str = "grades.csv";
pub const INDEX: &str = "index.html";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const MARKS: &str = "marks.csv";
pub const FEEDBACK: &str = "feedback.zip";

pub struct Store {
    folder: Folder,
}

/// Evidence, with the key of everything that it depends on.
#[derive(Serialize, Deserialize)]
pub struct Saved<E> {
    pub key: String,
    pub evidence: E,
}

impl Store {
    /// A folder without an `adjustments.toml` gets one that explains itself.
    pub fn open(root: &Path) -> Result<Self> {
        let folder = Folder::open(root)?;
        if folder
            .path(adjustments::FILE_NAME)
            .symlink_metadata()
            .is_err()
        {
            folder.replace(adjustments::FILE_NAME, adjustments::TEMPLATE.as_bytes())?;
        }
        Ok(Self { folder })
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path(file)
    }

    pub fn save(&self, file: &str, content: &[u8]) -> Result<()> {
        self.folder.replace(file, content)
    }

    pub fn save_with(
        &self,
        file: &str,
        write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<()> {
        self.folder.replace_with(file, write)
    }

    /// Keeps the files as they stand, and gives the folder of that copy.
    pub fn set_aside(&self) -> Result<PathBuf> {
        self.folder.set_aside()
    }

    pub fn save_ledger(&self, decisions: &Decisions) -> Result<()> {
        self.save_with(&ledger::file(), |out| {
            Ok(serde_json::to_writer(out, &decisions.ledger)?)
        })
    }

    /// The evidence that was last saved for a submission, unless it is damaged.
    pub fn evidence<E: DeserializeOwned>(&self, id: &str, assignment: &str) -> Option<Saved<E>> {
        earlier::read_json(&self.path(&names::evidence(id, assignment)))
    }

    pub fn save_evidence(
        &self,
        id: &str,
        assignment: &str,
        saved: &Saved<impl Serialize>,
    ) -> Result<()> {
        self.save_with(&names::evidence(id, assignment), |out| {
            Ok(serde_json::to_writer(out, saved)?)
        })
    }

    /// Writes the class's files, and removes those of the rows that are `dropped`, so that no
    /// stale page is mailed.
    pub fn finish(&self, results: &Results, dropped: &[Record]) -> Result<()> {
        self.save_with(GRADES, |out| report::csv::write(out, results))?;
        self.save(INDEX, report::html::class_page(results).as_bytes())?;
        for row in dropped {
            self.folder
                .remove(&student_page(&row.id, &row.assignment))?;
            self.folder.remove(&staff_page(&row.id, &row.assignment))?;
            self.save_sources(row, None)?;
        }
        for name in crate::assignment::names() {
            match results.setup.assignment(name) {
                Some(_) => self.list_sources(&results.submissions, name)?,
                None => self.folder.remove(&format!("sources/{name}"))?,
            }
        }
        // Last, so that a run that is cut off here still reports its changes the next time.
        self.save_with(RESULTS, |out| report::json::write(out, results))
    }
}
