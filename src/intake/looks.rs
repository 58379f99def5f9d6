//! What an entry looks like from outside: work, a class, a download or a result folder.

use super::names;
use super::submission::Query;
use super::tree::{Node, NodeKind};
use crate::lms::download::{self, Lms};

/// The reason that is given for ignoring a result folder.
pub const RESULTS: &str = "a result folder";

/// How many folders deep to look for a source, to decide whether an entry is a student's work. More
/// finds work that is nested deeper, but lists more of each large folder that is no student's.
pub const WORK_DEPTH: usize = 4;

/// How many entries must look like students to make a class of a folder that has a file such as
/// `frog.c` at its top. Fewer would take one student's `old/` and `try2/` for classmates; more
/// would miss a small class with a stray `frog.c` in it.
const STUDENTS_BESIDE_A_SOURCE: usize = 4;

/// Whether `nodes` are the top of a result folder.
pub fn are_results(nodes: &[Node]) -> bool {
    let is_work = |node: &Node| node.name == ".git" || names::source_stem(&node.name).is_some();
    nodes
        .iter()
        .any(|node| node.name == ".grader" && node.is_folder())
        && !nodes.iter().any(is_work)
}

/// The LMS whose download has names like those of `nodes`.
pub fn lms(nodes: &[Node], query: &Query) -> Option<Lms> {
    let entries = nodes.iter().map(|node| download::EntrySummary {
        name: &node.name,
        is_folder: node.is_folder(),
        may_be_work: may_be_work(node),
    });
    Lms::recognise(&entries.collect::<Vec<_>>(), query)
}

/// Whether the entry is a folder, or is named as a source or an archive.
pub fn may_be_work(node: &Node) -> bool {
    node.is_folder()
        || names::source_stem(&node.name)
            .or(names::archive_stem(&node.name))
            .is_some()
}

/// Whether the entry is a source or an archive, or has one within `depth` folders.
pub fn holds_work(node: &Node, depth: usize) -> bool {
    if names::junk(&node.name).is_some() || names::is_tool_folder(&node.name) {
        return false;
    }
    if node.is_folder() {
        holds_any_work(node, depth)
    } else {
        may_be_work(node)
    }
}

/// Whether `folder`, whatever its own name, has a source or an archive within `depth` folders.
pub fn holds_any_work(folder: &Node, depth: usize) -> bool {
    let children = || folder.children().unwrap_or_default();
    depth > 0 && children().iter().any(|child| holds_work(child, depth - 1))
}

/// Whether `nodes` are an LMS's download, or at least `least` of them look like a student's work.
pub fn holds_students(nodes: &[Node], least: usize, query: &Query) -> bool {
    let stem = |node: &Node| match node.kind {
        NodeKind::Folder(_) => node.name.clone(),
        _ => names::stem(&node.name).to_owned(),
    };
    let is_student =
        |node: &&Node| !names::is_common(&stem(node), query) && holds_work(node, WORK_DEPTH);
    // A file such as `frog.c` at the top suggests one student's folder, so more evidence is needed.
    let is_own_file = |node: &Node| names::is_named_for_assignment(&node.name, query);
    let least = if nodes.iter().any(is_own_file) {
        STUDENTS_BESIDE_A_SOURCE
    } else {
        least
    };
    lms(nodes, query).is_some() || nodes.iter().filter(is_student).nth(least - 1).is_some()
}

/// Whether `nodes` are one student's own files: a source that is named for an assignment, and
/// nothing that may be a classmate's.
pub fn are_one_students(nodes: &[Node], query: &Query) -> bool {
    let work: Vec<&Node> = (nodes.iter().filter(|it| holds_work(it, WORK_DEPTH))).collect();
    let is_own_file = |node: &&Node| {
        !node.is_folder() && names::is_source_name(&node.name, query)
            || work.len() == 1 && names::is_named_for_assignment(&node.name, query)
    };
    let is_classmate = |node: &&Node| match names::source_stem(&node.name) {
        Some(stem) => !is_own_file(node) && names::id_pattern(stem).is_some(),
        None => !names::is_common(names::stem(&node.name), query),
    };
    work.iter().any(is_own_file)
        && !work.iter().any(is_classmate)
        && !holds_students(nodes, STUDENTS_BESIDE_A_SOURCE, query)
}
