//! Finds the level of a folder or an archive at which the students lie.

use std::fs;
use std::path::Path;

use super::limits::{Budget, FOLDER_DEPTH};
use super::submission::Search;
use super::tree::{self, Blob, Folder, Kind, Node};
use super::{archive, names, roster};
use crate::error::{Error, Result};
use crate::outcome::Ignored;

/// The reason for a result folder.
pub const RESULTS: &str = "a result folder";

/// The entries among which the students are.
#[derive(Default)]
pub struct Level {
    pub nodes: Vec<Node>,
    pub ignored: Vec<Ignored>,
}

/// The top of the folder or the archive that the user named.
pub fn open(path: &Path, budget: &mut Budget) -> Result<Vec<Node>> {
    let metadata = fs::metadata(path).map_err(|cause| Error::unreadable(path, cause))?;
    let nodes = if metadata.is_dir() {
        Node::root(path).children()
    } else if metadata.is_file() {
        let node = Node {
            name: file_name(path),
            origin: String::new(),
            kind: Kind::File(Blob::Disk(path.to_owned())),
        };
        archive::open(&node, budget)
    } else {
        Err(tree::SPECIAL.to_owned())
    };
    nodes.map_err(|cause| Error::unreadable(path, cause))
}

/// The last name in `path`, also where that is `.`.
pub fn file_name(path: &Path) -> String {
    let whole = path.canonicalize().unwrap_or_default();
    let name = path.file_name().or(whole.file_name());
    tree::decode_name(name.unwrap_or(path.as_os_str()).as_encoded_bytes())
}

/// Whether `path` holds the work of several students, and not of one.
pub fn is_class(path: &Path, search: &Search) -> bool {
    open(path, &mut Budget::class()).is_ok_and(|nodes| {
        let level = Level::find(nodes, search, None);
        holds_students(&level.nodes, 2, search)
    })
}

/// Whether `nodes` are the top of a result folder.
pub fn are_results(nodes: &[Node]) -> bool {
    let is_work = |node: &Node| node.name == ".git" || names::source_stem(&node.name).is_some();
    nodes
        .iter()
        .any(|node| node.name == ".grader" && node.is_folder())
        && !nodes.iter().any(is_work)
}

impl Level {
    /// Goes down from `nodes` through the folders and archives that only wrap the class.
    pub fn find(nodes: Vec<Node>, search: &Search, result_folder: Option<&Path>) -> Self {
        let result_folder = result_folder.and_then(|path| path.canonicalize().ok());
        let mut budget = Budget::class();
        let mut level = Self::sift(nodes, result_folder.as_deref());
        // A wrapper may hold just another wrapper, so look to the bottom before deciding.
        let mut below: Vec<(Node, Self)> = Vec::new();
        while below.len() < FOLDER_DEPTH {
            let above = below.last().map_or(&level, |(_, level)| level);
            let Some(wrapper) = above.only_container(search).cloned() else {
                break;
            };
            let inside = match wrapper.kind {
                Kind::Folder(_) => wrapper.children(),
                _ if below.iter().filter(|(node, _)| !node.is_folder()).count() >= 2 => break,
                _ => archive::open(&wrapper, &mut budget),
            };
            let Ok(inside) = inside else { break };
            below.push((wrapper, Self::sift(inside, result_folder.as_deref())));
        }
        let is_class = |(wrapper, inside): &(Node, Self)| {
            let is_nobody = names::is_common(names::stem(&wrapper.name), search);
            holds_students(&inside.nodes, if is_nobody { 1 } else { 2 }, search)
        };
        below.truncate(below.iter().rposition(is_class).map_or(0, |at| at + 1));
        for (wrapper, inside) in below {
            let beside = level
                .nodes
                .iter()
                .filter(|node| node.origin != wrapper.origin);
            level
                .ignored
                .extend(beside.map(|node| node.ignored("it lies beside the class")));
            level.ignored.extend(inside.ignored);
            level.nodes = inside.nodes;
        }
        level
    }

    /// Sets aside what is nobody's work.
    fn sift(nodes: Vec<Node>, result_folder: Option<&Path>) -> Self {
        let mut level = Self::default();
        for node in nodes {
            match reason_to_skip(&node, result_folder) {
                Some(reason) => level.ignored.push(node.ignored(reason)),
                None => level.nodes.push(node),
            }
        }
        level
    }

    /// The folder or archive that holds all the work of this level, unless an LMS named it.
    fn only_container(&self, search: &Search) -> Option<&Node> {
        let mut work = self.nodes.iter().filter(|node| may_be_work(node));
        let only = work.next().filter(|_| work.next().is_none())?;
        let is_container = only.is_folder() || names::archive_stem(&only.name).is_some();
        (is_container && roster::lms(&self.nodes, search).is_none()).then_some(only)
    }
}

fn reason_to_skip(node: &Node, result_folder: Option<&Path>) -> Option<&'static str> {
    if matches!(node.kind, Kind::Stray) {
        return Some(tree::STRAY);
    }
    if let Some(reason) = names::junk(&node.name) {
        return Some(reason);
    }
    let Kind::Folder(folder) = &node.kind else {
        return (node.name == "grader.toml").then_some("a configuration, not a student");
    };
    // A result folder that is yet to be marked may lie in a folder that was made for it.
    let holds_results = match (folder, result_folder) {
        (Folder::Disk(path), Some(results)) => {
            path.canonicalize().is_ok_and(|it| results.starts_with(it))
        }
        _ => false,
    };
    let children = node.children().unwrap_or_default();
    let is_results = |node: &Node| node.children().is_ok_and(|nodes| are_results(&nodes));
    let only_results = !children.is_empty() && children.iter().all(is_results);
    if are_results(&children) || only_results || holds_results && !holds_work(node, 4) {
        Some(RESULTS)
    } else {
        (node.name == "cases" && !holds_work(node, 4)).then_some("a folder of cases, not a student")
    }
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
        Kind::Folder(_) => node.name.clone(),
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
    roster::lms(nodes, search).is_some() || nodes.iter().filter(is_student).nth(least - 1).is_some()
}
