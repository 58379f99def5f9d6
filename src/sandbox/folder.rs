//! The files in a program's folder: those that it finds there, and those that it leaves.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::run::{FOLDER_ENTRIES, FOLDER_MB};
use super::scratch::unusable;
use crate::error::Result;

/// The contents of files, by their paths below a folder. A path is parted by `/`, and has no `..`.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The most that a folder may hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub bytes: u64,
    pub entries: u64,
}

impl Room {
    /// The usual room, and that for `given` and two copies of it.
    pub fn beside(given: &Files) -> Self {
        let bytes: usize = given.values().map(Vec::len).sum();
        let entries: usize = given.keys().map(|it| it.split('/').count()).sum();
        Self {
            bytes: (FOLDER_MB << 20) + 3 * bytes as u64,
            entries: FOLDER_ENTRIES + 3 * entries as u64,
        }
    }

    pub fn is_exceeded_by(mut self, folder: &Path) -> bool {
        (1..)
            .zip(WalkDir::new(folder).min_depth(1))
            .any(|(count, entry)| {
                let file = entry.ok().and_then(|entry| entry.metadata().ok());
                let size = file
                    .filter(|file| file.is_file())
                    .map_or(0, |file| file.len());
                let over = count > self.entries || size > self.bytes;
                self.bytes = self.bytes.saturating_sub(size);
                over
            })
    }
}

pub fn fill(folder: &Path, files: &Files) -> Result<()> {
    files.iter().try_for_each(|(path, bytes)| {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, bytes))
            .map_err(|cause| unusable(cause.kind()))
    })
}

/// The regular files that a program has left readable. A link is not followed, and a FIFO not opened.
pub fn files_in(folder: &Path) -> Files {
    let entries = WalkDir::new(folder).into_iter().flatten();
    let file = |entry: walkdir::DirEntry| {
        let path = entry.path().strip_prefix(folder).ok()?.to_str()?;
        Some((path.to_owned(), fs::read(entry.path()).ok()?))
    };
    let regular = entries.filter(|it| it.file_type().is_file());
    regular.filter_map(file).collect()
}
