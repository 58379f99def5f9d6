//! A result folder: the students, every attempt that they handed in, the evidence, and the TA's
//! decisions and marks. Its pages, tables and gradebooks are made from these, and can be deleted.

mod add;
pub mod adjustments;
mod attempt;
mod binding;
mod decisions;
mod files;
mod folder;
mod format1;
mod format2;
mod identity;
mod imported;
pub mod marks;
mod names;
mod setup;
mod sources;
mod term;
mod times;
mod typed;
mod uploads;

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use add::News;
pub use attempt::Attempt;
pub use binding::Questions;
pub use decisions::Applied;
pub use files::Files;
use folder::Folder;
pub use names::{staff_page, student_page};
pub use setup::{LastCourse, Location};
pub use term::{Row, Shown, Term};
pub use uploads::*;

use crate::error::Result;

pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const INDEX: &str = "index.html";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const MARKS: &str = "marks.csv";
pub const FEEDBACK: &str = "feedback.zip";
/// Where each TA has got to in a review.
pub const PLACES: &str = ".grader/places.json";

pub struct Store {
    folder: Folder,
}

/// Evidence, with the key of everything that it depends on.
#[derive(Serialize, Deserialize)]
pub struct Saved<E> {
    pub key: String,
    pub evidence: E,
}

/// `None` if the file is not there, or is damaged.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// Whether a run has written to `root`.
pub fn is_result_folder(root: &Path) -> bool {
    root.join(term::file()).is_file() || format1::is_ours(root)
}

impl Store {
    /// Makes the folder or takes it over, and locks it.
    pub fn open(root: &Path) -> Result<Self> {
        Ok(Self {
            folder: Folder::open(root)?,
        })
    }

    pub fn root(&self) -> &Path {
        self.folder.root()
    }

    pub fn files(&self) -> Files {
        Files::of(self.root())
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

    /// Waits until the files that a run has brought are on the disk.
    pub fn sync(&self) -> Result<()> {
        self.folder.sync()
    }

    /// The evidence that was last saved for an attempt, unless it is damaged.
    pub fn evidence<E: DeserializeOwned>(
        &self,
        id: &str,
        assignment: &str,
        number: usize,
    ) -> Option<Saved<E>> {
        read_json(&self.path(&names::evidence(id, assignment, number)))
    }

    pub fn save_evidence(
        &self,
        id: &str,
        assignment: &str,
        number: usize,
        saved: &Saved<impl Serialize>,
    ) -> Result<()> {
        self.save_with(&names::evidence(id, assignment, number), |out| {
            Ok(serde_json::to_writer(out, saved)?)
        })
    }

    /// Removes what we made for a row that has left the class, so that no stale page is mailed.
    pub fn remove_row(&self, id: &str, assignment: &str, row: &Row) -> Result<()> {
        self.folder.remove(&student_page(id, assignment))?;
        self.folder.remove(&staff_page(id, assignment))?;
        self.save_sources(id, assignment, row, None).map(drop)
    }
}
