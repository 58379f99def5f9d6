//! Replaces a file that the TA also edits by hand.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::Store;
use crate::atomic;
use crate::error::{Error, Result};

impl Store {
    /// Replaces the file at `path` in one step, unless it no longer holds `before`, which is `None`
    /// if there was no file. It keeps its permissions, and a link stays a link.
    pub fn save_typed(&self, path: &Path, before: Option<&[u8]>, content: &[u8]) -> Result<()> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let drafts = match target.parent().filter(|_| path.is_symlink()) {
            Some(beside) => beside.to_owned(),
            None => self.folder.drafts(),
        };
        let mut has_changed = false;
        let saved = atomic::write_with(&target, &drafts, |out| {
            if let Ok(metadata) = fs::metadata(&target) {
                out.get_ref().set_permissions(metadata.permissions())?;
            }
            out.write_all(content)?;
            out.flush()?;
            // Unlike our own files, this one cannot be made again after a power cut.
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
