//! Notices a change in the files that a course adds to every compile.

use std::path::PathBuf;
use std::time::SystemTime;

use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt;

use crate::digest::Digest;

/// Past this many files, it is quicker to grade anew than to look at each.
const MOST_FILES: usize = 100_000;

/// A digest of the names and stamps of all files in `paths`. It covers what a compile could read
/// rather than what it did, so a header that appears, vanishes or shadows another counts too.
pub fn digest(paths: &[PathBuf]) -> String {
    let walk = |path| WalkDir::new(path).follow_links(true).sort_by_file_name();
    let mut entries = paths.iter().flat_map(walk);
    let mut digest = Digest::default();
    // What we cannot list or open, the compiler cannot either.
    for entry in entries.by_ref().take(MOST_FILES).flatten() {
        if let Some(file) = entry.metadata().ok().filter(|it| it.is_file()) {
            // No tool can set the time of the last change back, as it can that of the last write.
            digest = digest
                .bytes(entry.path().as_os_str().as_encoded_bytes())
                .value(&(file.len(), file.ino(), file.ctime(), file.ctime_nsec()));
        }
    }
    digest
        .value(&entries.next().map(|_| SystemTime::now()))
        .hex()
}
