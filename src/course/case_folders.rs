//! The two folders of an exercise's case: the files that a program is given, and those that it must leave.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::as_fed;
use crate::error::{Error, Result};
use crate::sandbox::Files;
use crate::text;

/// The endings of the two folders.
pub const GIVEN: &str = "files";
pub const EXPECTED: &str = "expected";

/// Makes a folder exist that has no other file, in an export or a repository.
pub const PLACEHOLDER: &str = ".gitkeep";

/// The most that one folder holds. Every run gets its own copy.
const MOST_BYTES: u64 = 32 << 20;
const MOST_ENTRIES: usize = 200;

pub fn is_one(folder: &Path) -> bool {
    let ending = folder.extension().unwrap_or_default();
    [GIVEN, EXPECTED]
        .iter()
        .any(|it| ending.eq_ignore_ascii_case(it))
}

/// The files in the folder with `ending` beside `case`, if it is there. Text is read as an input is.
pub fn read(case: &Path, ending: &str) -> Result<Option<Files>> {
    let folder = case.with_extension(ending);
    match folder.symlink_metadata() {
        Err(_) => return Ok(None),
        Ok(found) if found.is_symlink() => return Err(leaves(&folder)),
        // A file of this name is a stray, and has been named as one.
        Ok(found) if !found.is_dir() => return Ok(None),
        Ok(_) => {}
    }
    let real = |path: &Path| -> Result<PathBuf> {
        path.canonicalize()
            .map_err(|cause| Error::unreadable(path, cause))
    };
    let (root, mut files, mut bytes) = (real(&folder)?, Files::new(), 0);
    let too_much = || {
        let most = MOST_BYTES >> 20;
        Error::unreadable(
            &folder,
            format!("it holds more than {most} MB, or more than {MOST_ENTRIES} files"),
        )
    };
    let entries = WalkDir::new(&folder).min_depth(1).follow_links(true);
    for (count, entry) in entries.sort_by_file_name().into_iter().enumerate() {
        let entry = entry.map_err(|cause| Error::unreadable(&folder, cause))?;
        let path = entry.path();
        let name = path.strip_prefix(&folder).ok().and_then(Path::to_str);
        let name = name.ok_or_else(|| Error::unreadable(path, "its name is not UTF-8"))?;
        let size = entry.metadata().map_or(0, |it| it.len());
        if !real(path)?.starts_with(&root) {
            return Err(leaves(path));
        } else if count >= MOST_ENTRIES || entry.file_type().is_file() && bytes + size > MOST_BYTES
        {
            return Err(too_much());
        } else if entry.file_type().is_dir() || is_litter(&entry.file_name().to_string_lossy()) {
            continue;
        } else if !entry.file_type().is_file() {
            return Err(Error::unreadable(path, "it is not a regular file"));
        }
        let saved = text::read_bytes(path, MOST_BYTES)?;
        bytes += size;
        let content = if text::is_text(&saved) {
            as_fed(&saved)
        } else {
            saved
        };
        files.insert(name.to_owned(), content);
    }
    Ok(Some(files))
}

fn leaves(link: &Path) -> Error {
    Error::unreadable(
        link,
        "it is a link that leaves the case's folder. Put a copy there",
    )
}

fn is_litter(name: &str) -> bool {
    [PLACEHOLDER, ".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name) || name.starts_with("._")
}
