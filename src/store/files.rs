//! The files that students handed in, each kept once, under the digest of its bytes.

use std::fs;
use std::path::{Path, PathBuf};

use super::names::PRIVATE;
use crate::atomic;
use crate::digest::Digest;
use crate::error::Result;

pub struct Files {
    folder: PathBuf,
    /// Takes the new files of a dry run.
    scratch: Option<PathBuf>,
}

impl Files {
    /// Those of the result folder at `root`.
    pub(super) fn of(root: &Path) -> Self {
        Self {
            folder: root.join(PRIVATE).join("files"),
            scratch: None,
        }
    }

    /// Reads those of `root`, and writes new ones to `scratch`.
    pub fn for_dry_run(root: &Path, scratch: &Path) -> Self {
        Self {
            scratch: Some(scratch.to_owned()),
            ..Self::of(root)
        }
    }

    /// Where the file with `digest` is, or is to be.
    pub(super) fn path(&self, digest: &str) -> PathBuf {
        let kept = self.folder.join(digest);
        match &self.scratch {
            Some(scratch) if !kept.exists() => scratch.join(digest),
            _ => kept,
        }
    }

    /// Whether a file with `bytes` is kept.
    pub fn has(&self, bytes: &[u8]) -> bool {
        self.path(&Digest::of(bytes)).exists()
    }

    /// Keeps `bytes`, and gives their digest. A damaged copy is replaced.
    pub fn keep(&self, bytes: &[u8]) -> Result<String> {
        let digest = Digest::of(bytes);
        let path = self.path(&digest);
        let may_write = self.scratch.is_none() || !path.exists();
        if may_write && !fs::read(&path).is_ok_and(|kept| kept == bytes) {
            atomic::write(&path, bytes)?;
        }
        Ok(digest)
    }

    /// `None` if the file is gone or damaged.
    pub(super) fn read(&self, digest: &str) -> Option<Vec<u8>> {
        fs::read(self.path(digest))
            .ok()
            .filter(|bytes| Digest::of(bytes) == digest)
    }
}
