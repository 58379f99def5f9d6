//! Reads and saves the term, in step with the files that the TA also edits by hand.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::adjustments::AdjustmentsFile;
use super::marks::Sheets;
use super::names::TERM;
use super::{Files, Store, Term, folder, format1, format2};
use crate::error::{Error, Result};

impl Term {
    /// That of the folder at `root`, in whichever format it was written.
    pub fn read(root: &Path, files: &Files) -> Result<Self> {
        folder::format(root)?;
        let path = root.join(TERM);
        if !path.exists() {
            let mut term = Self {
                format: folder::FORMAT,
                ..Self::default()
            };
            return format1::import(&mut term, root, files).map(|()| term);
        }
        let bytes = fs::read(&path).map_err(|cause| Error::unreadable(&path, cause))?;
        let term = serde_json::from_slice(&bytes).or_else(|cause| {
            match serde_json::from_slice::<serde_json::Value>(&bytes)? {
                old if old.get("format").is_none() => format2::read(old),
                _ => Err(cause),
            }
        });
        term.map_err(|cause| {
            let remedy = "Restore it from a backup, or grade into a new folder";
            Error::unreadable(&path, format!("it is damaged ({cause}). {remedy}"))
        })
    }
}

impl Store {
    /// Saves what has been filled into the TA's files, and then `term`. In that order a kill loses
    /// nothing: an older format's `term.json` stays until the files say all that it remembered, and
    /// no new attempt is stored before the entries name the old one.
    pub fn save_all(
        &self,
        term: &mut Term,
        adjustments: &mut AdjustmentsFile,
        sheets: &mut Sheets,
    ) -> Result<()> {
        sheets.save_with_own_attempt(self)?;
        self.mark_format()?;
        sheets.save(self)?;
        adjustments.save(self)?;
        term.rows_mut().for_each(|(.., row)| row.remembered = None);
        self.save_term(term)
    }

    pub fn save_term(&self, term: &Term) -> Result<()> {
        self.save_durably(TERM, |out| Ok(serde_json::to_writer(out, term)?))
    }

    /// Records that `files` are ours, before they are written, and removes all others of ours.
    pub fn keep_only_uploads(&self, term: &mut Term, files: BTreeSet<String>) -> Result<()> {
        if term.uploads.written == files {
            return Ok(());
        }
        for stale in term.uploads.written.difference(&files) {
            self.remove(stale)?;
        }
        term.uploads.written = files;
        self.save_term(term)
    }
}
