//! Which files of a submission could be the source, and for which assignment.

use super::limits::Quota;
use super::submission::{Search, Wanted};
use super::tree::NodeKind;
use super::unpack::File;
use super::{content, names};
use crate::lms::download::Handouts;
use crate::text;

/// A file that could be the source.
pub struct Candidate<'a> {
    pub file: &'a File,
    /// The assignment that its name or its folder stands for.
    pub assignment: Option<&'static str>,
    pub bytes: Result<Vec<u8>, String>,
}

/// The files named as source, and the text files that are programs by their content.
pub fn candidates<'a>(files: &'a [File], search: &Search, quota: &mut Quota) -> Vec<Candidate<'a>> {
    let is_source = |file: &File| {
        let name = &file.node.name;
        names::source_stem(name).is_some() || search.is_right_name(name)
    };
    let has_source = files.iter().any(is_source);
    let candidate = |file: &'a File| {
        let name = &file.node.name;
        let is_mentioned = || names::assignment(name, search).is_some();
        let may_be_source = names::is_plain_text(name) && (!has_source || is_mentioned());
        let bytes = (is_source(file) || may_be_source).then(|| file.node.read(quota))?;
        let is_program = |bytes: &Vec<u8>| content::is_program_file(bytes);
        let assignment = file
            .path
            .rsplit('/')
            .find_map(|name| names::assignment(name, search));
        (is_source(file) || bytes.as_ref().is_ok_and(is_program)).then_some(Candidate {
            file,
            assignment,
            bytes,
        })
    };
    files.iter().filter_map(candidate).collect()
}

/// The candidates with the best claim to be the source for `wanted`, and whether they have its
/// very name.
pub fn rivals<'a>(
    candidates: &'a [Candidate<'a>],
    wanted: &Wanted,
    search: &Search,
) -> (Vec<&'a Candidate<'a>>, bool) {
    let those = |fits: &dyn Fn(&Candidate) -> bool| -> Vec<&Candidate> {
        candidates.iter().filter(|it| fits(it)).collect()
    };
    let is_own = |it: &Candidate| it.assignment == Some(wanted.assignment);
    let is_chosen = search.chosen.is_some();
    // Two assignments may ask for one file name, which then tells neither.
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
    let mut rivals = those(&|it| !search.is_right_name(&it.file.node.name));
    prefer(&mut rivals, |it| is_own(it) || it.assignment.is_none());
    (rivals, false)
}

/// Keeps those `items` that are `better`, if any is.
pub fn prefer<T>(items: &mut Vec<T>, better: impl Fn(&T) -> bool) {
    if items.iter().any(&better) {
        items.retain(better);
    }
}

/// The one of `files` that may stand for a source although none is a candidate, and why.
pub fn doubt(files: &[File]) -> Option<(&File, String)> {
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
