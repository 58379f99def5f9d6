//! Temporary folders: making, measuring and removing them.

use std::env;
use std::fmt::Display;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::fs::statvfs;

use crate::error::{Error, Result};

/// With less free space than this, a failed compile may be the disk's fault.
const LEAST_FREE_MB: u64 = 16;

/// A private empty folder, removed on drop.
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    /// The folder that holds all others, in a place that has room and lets programs run.
    pub(super) fn root() -> Result<Self> {
        let parent = temporary_folder().canonicalize().map_err(unusable)?;
        let root = Self::inside(&parent, "grader-")?;
        #[cfg(target_os = "linux")]
        if statvfs(root.path())
            .map_err(unusable)?
            .f_flag
            .contains(rustix::fs::StatVfsMountFlags::NOEXEC)
        {
            return Err(unusable(
                "it is mounted noexec, so programs cannot run there",
            ));
        }
        root.ensure_room()?;
        Ok(root)
    }

    pub(super) fn inside(parent: &Path, prefix: &str) -> Result<Self> {
        let folder = tempfile::Builder::new()
            .prefix(prefix)
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(parent)
            .map_err(|cause| unusable(cause.kind()))?;
        Ok(Self(folder.keep()))
    }

    /// Where it is: an absolute path, without links.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Fails if the disk is all but full.
    pub(super) fn ensure_room(&self) -> Result<()> {
        let disk = statvfs(self.path()).map_err(unusable)?;
        let free = u128::from(disk.f_bavail) * u128::from(disk.f_frsize);
        let out_of_space = disk.f_blocks > 0 && free < u128::from(LEAST_FREE_MB << 20);
        let out_of_files = disk.f_files > 0 && disk.f_favail < 16;
        if out_of_space || out_of_files {
            return Err(unusable(format!(
                "its disk is full (under {LEAST_FREE_MB} MB free, or no room for more files)"
            )));
        }
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
    }
}

fn temporary_folder() -> PathBuf {
    Some(env::temp_dir())
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or_else(|| "/tmp".into())
}

/// The error for a temporary folder that will not do.
pub(super) fn unusable(cause: impl Display) -> Error {
    Error::Grader(format!(
        "cannot work in the temporary folder {}: {cause}. Set TMPDIR to another folder, then run \
         the same command again",
        temporary_folder().display()
    ))
}

/// Removes a folder, also one whose owner has been locked out of part of it.
pub(super) fn remove(folder: &Path) {
    // Someone may still be writing there when the grader is interrupted.
    for _ in 0..8 {
        if fs::remove_dir_all(folder).is_ok() || fs::symlink_metadata(folder).is_err() {
            return;
        }
        unlock(folder);
    }
}

fn unlock(folder: &Path) {
    let mut pending = vec![folder.to_owned()];
    while let Some(folder) = pending.pop() {
        let _ = fs::set_permissions(&folder, Permissions::from_mode(0o700));
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        pending.extend(folders.map(|entry| entry.path()));
    }
}
