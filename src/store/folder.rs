//! Owning a result folder: one grader at a time, and no half-written file.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::digest::Digest;
use crate::error::{Error, Result};

/// The subfolder that marks a result folder as ours, and holds what only we read.
pub const PRIVATE: &str = ".grader";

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
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let (path, draft) = (
            self.path(file),
            self.drafts().join(Digest::default().bytes(file).hex()),
        );
        let attempt = || {
            let mut out = BufWriter::new(File::create(&draft)?);
            write(&mut out)?;
            out.flush()?;
            fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
            fs::rename(&draft, &path)
        };
        attempt().map_err(|cause| {
            let _ = fs::remove_file(&draft);
            Error::unwritable(&path, cause)
        })
    }
}

/// An entry of `root`, if the folder is neither ours nor empty.
fn stranger_in(root: &Path) -> io::Result<Option<String>> {
    // Copying a folder by hand often leaves its hidden subfolder behind.
    if root.join(PRIVATE).is_dir() || super::earlier::is_ours(&root.join(super::RESULTS)) {
        return Ok(None);
    }
    let mut names = Vec::new();
    for entry in fs::read_dir(root)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    let harmless = [
        PRIVATE,
        super::adjustments::FILE_NAME,
        ".DS_Store",
        "lost+found",
    ];
    Ok(names
        .into_iter()
        .filter(|name| !harmless.contains(&name.as_str()))
        .min())
}
