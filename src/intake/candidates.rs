//! Which files of a submission could be the source, and for which assignment.

use super::limits::Quota;
use super::submission::{Query, WantedSource};
use super::tree::NodeKind;
use super::unpack::SubmittedFile;
use super::{content, names};
use crate::text;

/// A file that could be the source.
pub struct SourceCandidate<'a> {
    pub file: &'a SubmittedFile,
    /// The assignment that its name or its folder stands for.
    pub assignment: Option<&'static str>,
    pub bytes: Result<Vec<u8>, String>,
}

/// The files named as source, and the text files that are programs by their content.
pub fn candidates<'a>(
    files: &'a [SubmittedFile],
    query: &Query,
    quota: &mut Quota,
) -> Vec<SourceCandidate<'a>> {
    let is_source = |file: &SubmittedFile| {
        let name = &file.node.name;
        names::source_stem(name).is_some() || query.is_right_name(name)
    };
    let has_source = files.iter().any(is_source);
    let candidate = |file: &'a SubmittedFile| {
        let name = &file.node.name;
        let is_mentioned = || names::assignment(name, query).is_some();
        let may_be_source = names::is_plain_text(name) && (!has_source || is_mentioned());
        let bytes = (is_source(file) || may_be_source).then(|| file.node.read(quota))?;
        let is_program = |bytes: &Vec<u8>| content::is_program_file(bytes);
        let assignment = file
            .path
            .rsplit('/')
            .find_map(|name| names::assignment(name, query));
        (is_source(file) || bytes.as_ref().is_ok_and(is_program)).then_some(SourceCandidate {
            file,
            assignment,
            bytes,
        })
    };
    let mut candidates: Vec<_> = files.iter().filter_map(candidate).collect();
    prefer(&mut candidates, |it| {
        !query.is_of_course(&it.file.node.name)
    });
    candidates
}

/// The candidates most likely to be the source for `wanted`, and whether they have exactly the name
/// that its handout asks for.
pub fn rivals<'a>(
    candidates: &'a [SourceCandidate<'a>],
    wanted: &WantedSource,
    query: &Query,
) -> (Vec<&'a SourceCandidate<'a>>, bool) {
    let those = |fits: &dyn Fn(&SourceCandidate) -> bool| -> Vec<&SourceCandidate> {
        candidates.iter().filter(|it| fits(it)).collect()
    };
    let is_own = |it: &SourceCandidate| it.assignment == Some(wanted.assignment);
    let is_chosen = query.chosen.is_some();
    // Two assignments may ask for the same file name, which then does not show the assignment.
    let mut rightly_named = those(&|it| {
        it.file.node.name == wanted.source && (is_own(it) || is_chosen && it.assignment.is_none())
    });
    if !rightly_named.is_empty() {
        // An archive beside the file itself is a copy of the work, and may be an old one.
        prefer(&mut rightly_named, |it| it.file.packed == 0);
        return (rightly_named, true);
    }
    if !is_chosen && !candidates.iter().any(is_own) {
        return (Vec::new(), false);
    }
    let is_for_another = |it: &SourceCandidate| {
        let name = &it.file.node.name;
        query.is_right_name(name) || !is_own(it) && names::is_named_for_assignment(name, query)
    };
    let mut rivals = those(&|it| !is_for_another(it));
    prefer(&mut rivals, |it| is_own(it) || it.assignment.is_none());
    (rivals, false)
}

/// Keeps those `items` that are `better`, if any is.
pub fn prefer<T>(items: &mut Vec<T>, better: impl Fn(&T) -> bool) {
    if items.iter().any(&better) {
        items.retain(better);
    }
}

/// For a submission with no candidate: a file that may still be the student's source, such as an
/// editor's backup, and the message for the TA.
pub fn possible_source(files: &[SubmittedFile]) -> Option<(&SubmittedFile, String)> {
    files.iter().find_map(|file| {
        let (name, path) = (&file.node.name, text::file_name(&file.path));
        let cause = if names::is_backup(name) && name.to_lowercase().contains(".c") {
            format!("the only source is {path}, an editor's backup")
        } else if matches!(file.node.kind, NodeKind::Link(_)) {
            format!("there is no source, but {path} is a link, which is not followed")
        } else {
            return None;
        };
        Some((file, cause))
    })
}
