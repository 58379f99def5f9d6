//! Grades the file that the TA named with `file` in `adjustments.toml`.

use std::path::PathBuf;

use unicode_normalization::UnicodeNormalization;

use super::choose::SourceChoice;
use super::limits::Quota;
use super::names;
use super::tree::{Blob, Node, NodeKind};
use super::unpack::SubmittedFile;

/// One file of a submission, as a result folder keeps it.
pub struct KeptFile<'a> {
    /// Its path inside the submission.
    pub path: &'a str,
    /// Its place in the download.
    pub origin: &'a str,
    /// Where its bytes are now.
    pub content: PathBuf,
}

/// Whether `typed` is the whole of `path`, or its last parts.
pub fn names_path(typed: &str, path: &str) -> bool {
    let (path, typed): (String, String) = (path.nfc().collect(), typed.nfc().collect());
    path.strip_suffix(&typed)
        .is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
}

/// Chooses the file whose name the TA `typed`. An `Err` says why no single file fits.
pub fn chosen_file(typed: &str, files: &[KeptFile]) -> Result<SourceChoice, String> {
    let fits = |it: &&KeptFile| names_path(typed, it.path) || names_path(typed, it.origin);
    let fitting: Vec<&KeptFile> = files.iter().filter(fits).collect();
    let chosen = match (fitting.iter().find(|it| it.path == typed), &fitting[..]) {
        (Some(file), _) | (None, [file]) => file,
        (None, []) => {
            let held = names::list(files.iter().map(|it| it.path));
            return Err(format!("is not among the student's files: {held}"));
        }
        (None, several) => {
            let paths = names::list(several.iter().map(|it| it.path));
            return Err(format!("fits {paths}. Give the whole path"));
        }
    };
    let node = |file: &KeptFile| Node {
        name: file.path.rsplit('/').next().unwrap_or_default().to_owned(),
        origin: file.origin.to_owned(),
        kind: NodeKind::File(Blob::Disk(file.content.clone())),
    };
    let file = SubmittedFile {
        path: chosen.path.to_owned(),
        node: node(chosen),
        packed: 0,
    };
    let mut quota = Quota::submission();
    let bytes = file
        .node
        .read(&mut quota)
        .map_err(|cause| format!("cannot be read: {cause}"))?;
    let find = |path: &str| files.iter().find(|it| it.path == path).map(node);
    Ok(SourceChoice::of(&file, &bytes, &find, &mut quota))
}
