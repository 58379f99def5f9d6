//! What an entry looks like from outside: work, a class, a download or a result folder.

use super::names;
use super::submission::Search;
use super::tree::{Node, NodeKind};
use crate::lms::download::{self, Lms};

/// The reason for a result folder.
pub const RESULTS: &str = "a result folder";

/// Whether `nodes` are the top of a result folder.
pub fn are_results(nodes: &[Node]) -> bool {
    let is_work = |node: &Node| node.name == ".git" || names::source_stem(&node.name).is_some();
    nodes
        .iter()
        .any(|node| node.name == ".grader" && node.is_folder())
        && !nodes.iter().any(is_work)
}

/// The system that named `nodes`.
pub fn lms(nodes: &[Node], search: &Search) -> Option<Lms> {
    let entries = nodes.iter().map(|node| download::Glance {
        name: &node.name,
        is_folder: node.is_folder(),
        may_be_work: may_be_work(node),
    });
    Lms::recognise(&entries.collect::<Vec<_>>(), search)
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

/// Whether `nodes` are an LMS's, or at least `least` of them look like a student's work.
pub fn holds_students(nodes: &[Node], least: usize, search: &Search) -> bool {
    let stem = |node: &Node| match node.kind {
        NodeKind::Folder(_) => node.name.clone(),
        _ => names::stem(&node.name).to_owned(),
    };
    let is_student = |node: &&Node| !names::is_common(&stem(node), search) && holds_work(node, 4);
    // An assignment's own file at the top is the mark of a single submission.
    let is_own_file = |node: &Node| names::is_named_for_assignment(&node.name, search);
    let least = if nodes.iter().any(is_own_file) {
        4
    } else {
        least
    };
    lms(nodes, search).is_some() || nodes.iter().filter(is_student).nth(least - 1).is_some()
}
