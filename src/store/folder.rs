//! Owning a result folder: one grader at a time, and no half-written file.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::files::Files;
use super::names::{self, ADJUSTMENTS, FORMAT_FILE, MARKS, PRIVATE, RESULTS, TERM};
use crate::atomic;
use crate::error::{Error, Result};

/// The layout that this release writes.
pub const FORMAT: u32 = 3;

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

/// The schema of the results in `root`, if a grader wrote them.
pub fn schema(root: &Path) -> Option<u32> {
    #[derive(Deserialize)]
    struct Header {
        schema: u32,
        #[serde(rename = "grader_version")]
        _grader_version: IgnoredAny,
    }
    read_json::<Header>(&root.join(RESULTS)).map(|it| it.schema)
}

/// Whether a run has written to `root`.
pub fn is_result_folder(root: &Path) -> bool {
    root.join(TERM).is_file() || schema(root).is_some()
}

/// The format of the release that last wrote to `root`. A newer one than ours is refused.
pub fn format(root: &Path) -> Result<u32> {
    let written = fs::read_to_string(root.join(FORMAT_FILE)).ok();
    match written.and_then(|it| it.trim().parse().ok()).unwrap_or(1) {
        format @ ..=FORMAT => Ok(format),
        format => Err(Error::Input(format!(
            "{} was written by a newer grader (format {format}); use that one, or another folder",
            root.display()
        ))),
    }
}

/// A result folder that we hold the lock of.
pub struct Store {
    root: PathBuf,
    /// The system releases the lock when we end, however we end.
    lock: File,
    /// Whether we made the folder, and have saved nothing in it yet.
    is_unused: AtomicBool,
}

/// A run that ends before it has anything to save leaves no folder behind.
impl Drop for Store {
    fn drop(&mut self) {
        if *self.is_unused.get_mut() {
            let _ = fs::remove_dir_all(self.root.join(PRIVATE));
            let _ = fs::remove_dir(&self.root);
        }
    }
}

impl Store {
    /// Creates `root` or takes it over, and proves that it can be written.
    pub fn open(root: &Path) -> Result<Self> {
        let unwritable = |cause: io::Error| Error::unwritable(root, cause);
        let is_new = !root.exists();
        format(root)?;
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
            lock,
            is_unused: AtomicBool::new(is_new),
        };
        // A killed run may have left drafts.
        let _ = fs::remove_dir_all(folder.drafts());
        fs::create_dir(folder.drafts()).map_err(unwritable)?;
        Ok(folder)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub(super) fn mark_format(&self) -> Result<()> {
        match format(&self.root)? {
            FORMAT => Ok(()),
            _ => self.save_durably(FORMAT_FILE, |out| writeln!(out, "{FORMAT}")),
        }
    }

    /// Like [`Self::save_with`], for a file that cannot be made again after a power cut.
    pub(super) fn save_durably(
        &self,
        file: &str,
        write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<()> {
        self.is_unused.store(false, Ordering::Relaxed);
        atomic::write_durably(&self.path(file), &self.drafts(), write)
    }

    /// Waits until all that has been written is on the disk. One call is far quicker than one for
    /// each file of a download.
    pub fn sync(&self) -> Result<()> {
        #[cfg(target_os = "linux")]
        rustix::fs::syncfs(&self.lock).map_err(|cause| Error::unwritable(&self.root, cause))?;
        #[cfg(not(target_os = "linux"))]
        {
            rustix::fs::sync();
            (self.lock.sync_all()).map_err(|cause| Error::unwritable(&self.root, cause))?;
        }
        Ok(())
    }

    pub fn files(&self) -> Files {
        Files::of(&self.root)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root.join(file)
    }

    fn drafts(&self) -> PathBuf {
        self.root.join(PRIVATE).join("drafts")
    }

    pub fn save(&self, file: &str, content: &[u8]) -> Result<()> {
        self.save_with(file, |out| out.write_all(content))
    }

    /// Replaces `file` in one step with what `write` writes.
    pub fn save_with(
        &self,
        file: &str,
        write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<()> {
        self.is_unused.store(false, Ordering::Relaxed);
        atomic::write_with(&self.path(file), &self.drafts(), write)
    }

    /// Replaces the file at `path` in one step, unless it no longer holds `before`, which is `None`
    /// if there was no file. It keeps its permissions, and a link stays a link.
    pub fn save_typed(&self, path: &Path, before: Option<&[u8]>, content: &[u8]) -> Result<()> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let drafts = match target.parent().filter(|_| path.is_symlink()) {
            Some(beside) => beside.to_owned(),
            None => self.drafts(),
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

    /// Removes a file, if it is there, and the folders that this leaves empty.
    pub(super) fn remove(&self, file: &str) -> Result<()> {
        let path = self.path(file);
        if path.is_file() {
            fs::remove_file(&path).map_err(|cause| Error::unwritable(&path, cause))?;
        }
        for folder in Path::new(file)
            .ancestors()
            .skip(1)
            .filter(|it| it.parent().is_some())
        {
            let _ = fs::remove_dir(self.root.join(folder));
        }
        Ok(())
    }
}

/// An entry of `root`, if the folder is neither ours nor empty.
fn stranger_in(root: &Path) -> io::Result<Option<String>> {
    // Copying a folder by hand often leaves its hidden subfolder behind.
    // A TA may also lay out their decisions, and the copies that those name, before the first run.
    if root.join(PRIVATE).is_dir() || root.join(ADJUSTMENTS).is_file() || schema(root).is_some() {
        return Ok(None);
    }
    let mut names = Vec::new();
    for entry in fs::read_dir(root)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    let harmless = [PRIVATE, MARKS, ".DS_Store", "lost+found"];
    Ok(names
        .into_iter()
        .filter(|name| !harmless.contains(&name.as_str()) && !names::is_further_sheet(name))
        .min())
}
