//! Owning a result folder: one grader at a time, and no half-written file.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::earlier::RESULTS;
use crate::atomic;
use crate::error::{Error, Result};

/// The subfolder that marks a result folder as ours, and holds what only we read.
pub const PRIVATE: &str = ".grader";

/// Where the files of a run go before a later one drops some of its rows.
const EARLIER: &str = "earlier";

/// A result folder that we hold the lock of.
pub struct Folder {
    root: PathBuf,
    /// The system releases the lock when we end, however we end.
    _lock: File,
}

impl Folder {
    /// Creates `root` or takes it over, and proves that it can be written.
    pub fn open(root: &Path) -> Result<Self> {
        let unwritable = |cause: io::Error| Error::unwritable(root, cause);
        fs::create_dir_all(root).map_err(unwritable)?;
        if let Some(stranger) = stranger_in(root).map_err(unwritable)? {
            return Err(Error::Input(format!(
                "{} is not a result folder (it holds {stranger}), so it is left alone; \
                 give -o a new or empty folder",
                root.display()
            )));
        }
        fs::create_dir_all(root.join(PRIVATE)).map_err(unwritable)?;
        let lock = File::create(root.join(PRIVATE).join("lock")).map_err(unwritable)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::Error(cause)) => return Err(unwritable(cause)),
            Err(TryLockError::WouldBlock) => {
                return Err(Error::Grader(format!(
                    "another grader is writing to {}; wait for it, or choose another folder",
                    root.display()
                )));
            }
        }
        let folder = Self {
            root: root.to_owned(),
            _lock: lock,
        };
        // A killed run may have left drafts.
        let _ = fs::remove_dir_all(folder.drafts());
        fs::create_dir(folder.drafts()).map_err(unwritable)?;
        folder.replace(&format!("{PRIVATE}/format"), b"1\n")?;
        Ok(folder)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root.join(file)
    }

    fn drafts(&self) -> PathBuf {
        self.root.join(PRIVATE).join("drafts")
    }

    pub fn replace(&self, file: &str, content: &[u8]) -> Result<()> {
        self.replace_with(file, |out| out.write_all(content))
    }

    /// Replaces `file` in one step with what `write` writes.
    pub fn replace_with(
        &self,
        file: &str,
        write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<()> {
        atomic::write_with(&self.path(file), &self.drafts(), write)
    }

    /// Removes a file or a folder, if it is there.
    pub fn remove(&self, entry: &str) -> Result<()> {
        let path = self.path(entry);
        match path.symlink_metadata() {
            Ok(found) if found.is_dir() => fs::remove_dir_all(&path),
            Ok(_) => fs::remove_file(&path),
            Err(_) => Ok(()),
        }
        .map_err(|cause| Error::unwritable(&path, cause))
    }

    /// Copies all that a TA sees in the folder to `earlier/N`, and gives that path.
    pub fn set_aside(&self) -> Result<PathBuf> {
        let mut numbered = (1..).map(|number| self.root.join(EARLIER).join(number.to_string()));
        let results = |folder: &Path| fs::read(folder.join(RESULTS)).ok();
        // A run that was cut off has made this copy already, and overwritten some pages since.
        let is_usable = |place: &PathBuf| !place.exists() || results(place) == results(&self.root);
        let place = numbered.find(is_usable).expect("the numbers never end");
        let copy = || -> io::Result<()> {
            let draft = self.drafts().join(EARLIER);
            let is_shown = |entry: &DirEntry| {
                entry.depth() != 1
                    || ![PRIVATE, EARLIER]
                        .map(OsStr::new)
                        .contains(&entry.file_name())
            };
            for entry in WalkDir::new(&self.root).into_iter().filter_entry(is_shown) {
                let entry = entry?;
                let to = draft.join(
                    entry
                        .path()
                        .strip_prefix(&self.root)
                        .map_err(io::Error::other)?,
                );
                if entry.file_type().is_dir() {
                    fs::create_dir_all(to)?;
                } else if entry.path().is_file() {
                    fs::copy(entry.path(), to)?;
                }
            }
            fs::create_dir_all(self.root.join(EARLIER))?;
            fs::rename(draft, &place)
        };
        if !place.exists() {
            copy().map_err(|cause| Error::unwritable(&place, cause))?;
        }
        Ok(place)
    }
}

/// An entry of `root`, if the folder is neither ours nor empty.
fn stranger_in(root: &Path) -> io::Result<Option<String>> {
    // Copying a folder by hand often leaves its hidden subfolder behind.
    // A TA may also lay out their decisions, and the copies that those name, before the first run.
    if root.join(PRIVATE).is_dir()
        || root.join(super::adjustments::FILE_NAME).is_file()
        || super::earlier::is_ours(root)
    {
        return Ok(None);
    }
    let mut names = Vec::new();
    for entry in fs::read_dir(root)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    let harmless = [PRIVATE, super::MARKS, ".DS_Store", "lost+found"];
    Ok(names
        .into_iter()
        .filter(|name| !harmless.contains(&name.as_str()))
        .min())
}
