//! One student's work: a C file, a folder, an archive or a program.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::choose::{self, Found, SourceChoice};
use super::limits::{Quota, SOURCE_BYTES};
use super::submission::{Query, Submission, Work};
use super::tree::{Blob, Node, NodeKind};
use super::unpack::Contents;
use super::{archive, content, layout, names};
use crate::c::source::Source;
use crate::error::{Error, Result};
use crate::lms::times::LmsStatus;
use crate::text;

/// The submissions at `path`, one for each assignment that it holds.
pub fn single(path: &Path, query: &Query) -> Result<Vec<Submission>> {
    let metadata = fs::metadata(path).map_err(|cause| Error::unreadable(path, cause))?;
    let name = layout::file_name(path);
    let (id, (mut choices, has_own_config)) = if metadata.is_dir() {
        (&*name, in_tree(path, query)?)
    } else if metadata.is_file() {
        (names::stem(&name), in_file(path, &name, query)?)
    } else {
        return Err(Error::unreadable(path, text::NOT_A_FILE));
    };
    choices.sort_by_key(|(assignment, _)| *assignment);
    let submission = |(assignment, choice): (&'static str, SourceChoice)| Submission {
        id: id.nfc().collect(),
        assignment,
        lms_id: None,
        standing: LmsStatus::default(),
        advice: Vec::new(),
        file_choices: Vec::new(),
        return_to: None,
        has_own_config,
        notes: choice.notes,
        work: choice.work,
    };
    Ok(choices.into_iter().map(submission).collect())
}

/// The work for each assignment, and whether a `grader.toml` lies with it.
type Choices = (Vec<(&'static str, SourceChoice)>, bool);

/// The work in a folder or an archive.
fn in_tree(path: &Path, query: &Query) -> Result<Choices> {
    let nodes = layout::open(path, &mut Quota::submission())?;
    let contents = Contents::of(nodes)
        .map_err(|cause| Error::unreadable(path, format!("{cause}. Name the C file itself")))?;
    let mut found = Found::among(&contents, &|_| None, query);
    found.check_names_tell(query)?;
    let mut choices = std::mem::take(&mut found.assigned);
    if choices.is_empty() {
        let (shown, sources, advice) = (
            path.display(),
            query.sources(),
            query.advice_to_name_assignment(),
        );
        choices.push(match (query.only(), found.unassigned.take()) {
            (Some(wanted), choice) => (
                wanted.assignment,
                choice.unwrap_or_else(|| found.missing(wanted)),
            ),
            (
                None,
                Some(SourceChoice {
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
                     this is. {advice}"
                )));
            }
            (None, None) => {
                return Err(Error::Input(format!(
                    "found no C source in {shown}: looked for {sources}, and for any other .c file"
                )));
            }
        });
    }
    Ok((choices, found.has_own_config))
}

/// The work in one file: a source or a compiled program.
fn in_file(path: &Path, name: &str, query: &Query) -> Result<Choices> {
    let head = fs::File::open(path).and_then(archive::read_head);
    let head = head.map_err(|cause| Error::unreadable(path, cause))?;
    let is_source = names::source_stem(name).is_some();
    let is_plain = !is_source && names::is_plain_text(name);
    if names::archive_stem(name).is_some() || is_plain && content::is_archive(&head) {
        return in_tree(path, query);
    }
    query.check_name_tells(name)?;
    let only = query.only().map(|wanted| wanted.assignment);
    let assignment = only.or_else(|| names::assignment(name, query));
    let assignment = assignment.ok_or_else(|| {
        Error::Input(format!(
            "the name of {} does not tell which assignment it is for. {}",
            path.display(),
            query.advice_to_name_assignment()
        ))
    })?;
    let folder = folder_of(path);
    let work = if !is_source && (head.starts_with(b"\x7FELF") || head.starts_with(b"#!")) {
        executable(path)?
    } else {
        let mut quota = Quota::submission();
        let bytes = Blob::Disk(path.to_owned()).read(SOURCE_BYTES, &mut quota);
        let bytes = bytes.map_err(|cause| Error::unreadable(path, cause))?;
        choose::work(
            name,
            &bytes,
            &|path| Node::root(folder).find(path),
            &mut quota,
        )
    };
    let has_own_config = folder.join("grader.toml").is_file();
    Ok((vec![(assignment, SourceChoice::bare(work))], has_own_config))
}

/// A TA's corrected copy of a student's file, to be graded in the place of `original`. It keeps the
/// student's name for the file and their headers, unless a header lies beside the copy.
pub fn corrected_copy(path: &Path, original: &Work) -> Result<Source> {
    let mut quota = Quota::submission();
    let bytes = text::read_bytes(path, SOURCE_BYTES)?;
    let original = match original {
        Work::Source(source) => Some(source),
        _ => None,
    };
    let own_path = original.map_or_else(|| layout::file_name(path), |it| it.main.path.clone());
    let own_folder = own_path.rfind('/').map_or("", |at| &own_path[..=at]);
    let find = |included: &str| {
        let beside = included.strip_prefix(own_folder);
        beside
            .and_then(|it| Node::root(folder_of(path)).find(it))
            .or_else(|| {
                let header = original?.includes.iter().find(|it| it.path == included)?;
                Some(Node {
                    name: included.to_owned(),
                    origin: included.to_owned(),
                    kind: NodeKind::File(Blob::Memory(header.text[..].into())),
                })
            })
    };
    match choose::work(&own_path, &bytes, &find, &mut quota) {
        Work::Source(mut source) => {
            source.name = original.and_then(|it| it.name.clone());
            Ok(source)
        }
        Work::NotC { message: cause, .. } | Work::Error(cause) | Work::Missing(cause) => {
            Err(Error::unreadable(path, cause))
        }
        Work::Executable(_) => Err(Error::unreadable(path, "it is not C source")),
    }
}

/// A C file of the course's own, with the headers that lie beside it.
pub fn course_source(path: &Path) -> Result<Source> {
    corrected_copy(path, &Work::Missing(String::new()))
}

fn folder_of(file: &Path) -> &Path {
    let folder = file.parent().filter(|it| !it.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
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
