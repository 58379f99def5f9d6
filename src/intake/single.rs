//! One student's work: a C file, a folder, an archive or a program.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::choose::{self, Choice, Found, UNREAD_CONFIG};
use super::limits::{Budget, SOURCE_BYTES};
use super::submission::{Search, Submission, Work};
use super::tree::{self, Blob, Node};
use super::unpack::Contents;
use super::{archive, layout, names};
use crate::error::{Error, Result};

/// The submissions at `path`, one for each assignment that it holds.
pub fn single(path: &Path, search: &Search) -> Result<Vec<Submission>> {
    let metadata = fs::metadata(path).map_err(|cause| Error::unreadable(path, cause))?;
    let name = layout::file_name(path);
    let (id, mut choices) = if metadata.is_dir() {
        (&*name, in_tree(path, search)?)
    } else if metadata.is_file() {
        (names::stem(&name), in_file(path, &name, search)?)
    } else {
        return Err(Error::unreadable(path, tree::SPECIAL));
    };
    choices.sort_by_key(|(assignment, _)| *assignment);
    let submission = |(assignment, choice): (&'static str, Choice)| Submission {
        id: id.nfc().collect(),
        assignment,
        lms_id: None,
        late: false,
        notes: choice.notes,
        work: choice.work,
    };
    Ok(choices.into_iter().map(submission).collect())
}

type Choices = Vec<(&'static str, Choice)>;

/// The work in a folder or an archive.
fn in_tree(path: &Path, search: &Search) -> Result<Choices> {
    let nodes = layout::open(path, &mut Budget::submission())?;
    let contents = Contents::of(nodes)
        .map_err(|cause| Error::unreadable(path, format!("{cause}. Name the C file itself")))?;
    let mut found = Found::among(contents, &|_| None, search);
    let mut choices = std::mem::take(&mut found.told);
    if choices.is_empty() {
        let mut sought = search.sought();
        let only = sought.next().filter(|_| sought.next().is_none());
        let (shown, sources, ask) = (path.display(), search.sources(), search.ask());
        choices.push(match (only, found.untold.take()) {
            (Some(wanted), choice) => (
                wanted.assignment,
                choice.unwrap_or_else(|| found.missing(wanted)),
            ),
            (
                None,
                Some(Choice {
                    work: Work::Error(cause),
                    ..
                }),
            ) => {
                return Err(Error::Input(format!(
                    "found no {sources} in {shown}; {cause}"
                )));
            }
            (None, Some(_)) => {
                return Err(Error::Input(format!(
                    "no file in {shown} is named {sources}, so nothing tells which assignment \
                     this is. {ask}"
                )));
            }
            (None, None) => {
                return Err(Error::Input(format!(
                    "found no C source in {shown}: looked for {sources}, and for any other .c file"
                )));
            }
        });
    }
    for (_, choice) in &mut choices {
        choice.notes.extend_from_slice(&found.notes);
    }
    Ok(choices)
}

/// The work that a file is.
fn in_file(path: &Path, name: &str, search: &Search) -> Result<Choices> {
    let head = fs::File::open(path).and_then(archive::read_head);
    let head = head.map_err(|cause| Error::unreadable(path, cause))?;
    let is_source = names::source_stem(name).is_some();
    let is_plain = !is_source && names::is_plain_text(name);
    if names::archive_stem(name).is_some() || is_plain && archive::is_archive(&head) {
        return in_tree(path, search);
    }
    let assignment = search.chosen.or_else(|| names::assignment(name, search));
    let assignment = assignment.ok_or_else(|| {
        Error::Input(format!(
            "the name of {} does not tell which assignment it is for. {}",
            path.display(),
            search.ask()
        ))
    })?;
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    let work = if !is_source && (head.starts_with(b"\x7FELF") || head.starts_with(b"#!")) {
        executable(path)?
    } else {
        let mut budget = Budget::submission();
        let bytes = Blob::Disk(path.to_owned()).read(SOURCE_BYTES, &mut budget);
        let bytes = bytes.map_err(|cause| Error::unreadable(path, cause))?;
        choose::work(
            name,
            &bytes,
            &|path| Node::root(folder).find(path),
            &mut budget,
        )
    };
    let mut choice = Choice::bare(work);
    if folder.join("grader.toml").is_file() {
        choice.notes.push(UNREAD_CONFIG.to_owned());
    }
    Ok(vec![(assignment, choice)])
}

fn executable(path: &Path) -> Result<Work> {
    let unreadable = |cause| Error::unreadable(path, cause);
    if fs::metadata(path).map_err(unreadable)?.permissions().mode() & 0o111 == 0 {
        return Err(Error::Input(format!(
            "{0} is a program that may not be run. Allow it with `chmod +x {0}`",
            path.display()
        )));
    }
    Ok(Work::Executable(path.canonicalize().map_err(unreadable)?))
}
