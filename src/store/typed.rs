//! Saves the files that the TA also edits by hand, together with the term that they are about.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::adjustments::AdjustmentsFile;
use super::marks::Sheets;
use super::{Store, Term, term};
use crate::atomic;
use crate::error::{Error, Result};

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
        self.folder.mark_format()?;
        sheets.save(self)?;
        adjustments.save(self)?;
        term.rows_mut().for_each(|(.., row)| row.remembered = None);
        self.save_term(term)
    }

    pub fn save_term(&self, term: &Term) -> Result<()> {
        (self.folder).replace_durably(&term::file(), |out| Ok(serde_json::to_writer(out, term)?))
    }

    /// Replaces the file at `path` in one step, unless it no longer holds `before`, which is `None`
    /// if there was no file. It keeps its permissions, and a link stays a link.
    pub fn save_typed(&self, path: &Path, before: Option<&[u8]>, content: &[u8]) -> Result<()> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let drafts = match target.parent().filter(|_| path.is_symlink()) {
            Some(beside) => beside.to_owned(),
            None => self.folder.drafts(),
        };
        let mut has_changed = false;
        let saved = atomic::write_durably(&target, &drafts, |out| {
            if let Ok(metadata) = fs::metadata(&target) {
                out.get_ref().set_permissions(metadata.permissions())?;
            }
            out.write_all(content)?;
            out.flush()?;
            out.get_ref().sync_data()?;
            // Last, to leave an editor the least time to save in between.
            has_changed = fs::read(&target).ok().as_deref() != before;
            match has_changed {
                true => Err(io::ErrorKind::Other.into()),
                false => Ok(()),
            }
        });
        match has_changed {
            true => Err(Error::Input(format!(
                "{} has just been changed by someone else, so this change is not saved. Try it again",
                path.display()
            ))),
            false => saved,
        }
    }
}
