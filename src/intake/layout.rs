//! Finds the level of a folder or an archive at which the students lie.

use std::fs;
use std::path::Path;

use super::limits::{FOLDER_DEPTH, Quota};
use super::looks::{RESULTS, WORK_DEPTH, are_results, holds_work};
use super::submission::Query;
use super::tree::{self, Blob, FolderContent, Node, NodeKind};
use super::{archive, download, names};
use crate::error::{Error, Result};
use crate::outcome::Ignored;
use crate::text::NOT_A_FILE;

/// How many entries must look like students to make a class of a folder that has a file such as
/// `frog.c` at its top. Fewer would take one student's `old/` and `try2/` for classmates; more
/// would miss a small class with a stray `frog.c` in it.
const STUDENTS_BESIDE_A_SOURCE: usize = 4;

/// The entries among which the students are.
#[derive(Default)]
pub struct Level {
    pub nodes: Vec<Node>,
    pub ignored: Vec<Ignored>,
}

/// The top of the folder or the archive that the user named.
pub fn open(path: &Path, quota: &mut Quota) -> Result<Vec<Node>> {
    let metadata = fs::metadata(path).map_err(|cause| Error::unreadable(path, cause))?;
    let nodes = if metadata.is_dir() {
        Node::root(path).children()
    } else if metadata.is_file() {
        let node = Node {
            name: file_name(path),
            origin: String::new(),
            kind: NodeKind::File(Blob::Disk(path.to_owned())),
        };
        archive::open(&node, quota)
    } else {
        Err(NOT_A_FILE.to_owned())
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
pub fn is_class(path: &Path, query: &Query) -> bool {
    open(path, &mut Quota::class()).is_ok_and(|nodes| {
        let level = Level::find(nodes, query, None);
        holds_students(&level.nodes, 2, query)
    })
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
    download::recognise(nodes, query).is_some()
        || nodes.iter().filter(is_student).nth(least - 1).is_some()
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

/// The folder or archive at `path` as one student's folder, which holds `nodes`.
pub fn as_student(path: &Path, nodes: Vec<Node>, query: &Query) -> Result<Node> {
    let origin = file_name(path);
    let name = names::archive_stem(&origin).unwrap_or(&origin).to_owned();
    if names::is_common(&name, query) {
        return Err(Error::Input(format!(
            "{} holds one student's files, and its name does not tell whose. Put them in a folder \
             that has the student's id as its name, inside another, and grade that",
            path.display()
        )));
    }
    let kind = NodeKind::Folder(FolderContent::Packed(nodes.into()));
    Ok(Node { name, origin, kind })
}

impl Level {
    /// Goes down from `nodes` through the folders and archives that only wrap the class.
    pub fn find(nodes: Vec<Node>, query: &Query, result_folder: Option<&Path>) -> Self {
        let result_folder = result_folder.and_then(|path| path.canonicalize().ok());
        let mut quota = Quota::class();
        let mut level = Self::without_ignored(nodes, result_folder.as_deref());
        // A wrapper may hold only another wrapper, so open all of them before deciding.
        let mut below: Vec<(Node, Self)> = Vec::new();
        while below.len() < FOLDER_DEPTH {
            let above = below.last().map_or(&level, |(_, level)| level);
            let Some(wrapper) = above.only_container(query).cloned() else {
                break;
            };
            let inside = match wrapper.kind {
                NodeKind::Folder(_) => wrapper.children(),
                _ if below.iter().filter(|(node, _)| !node.is_folder()).count() >= 2 => break,
                _ => archive::open(&wrapper, &mut quota),
            };
            let Ok(inside) = inside else { break };
            below.push((
                wrapper,
                Self::without_ignored(inside, result_folder.as_deref()),
            ));
        }
        let is_class = |(wrapper, inside): &(Node, Self)| {
            let is_common_word = names::is_common(names::stem(&wrapper.name), query);
            holds_students(&inside.nodes, if is_common_word { 1 } else { 2 }, query)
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

    /// Moves to `ignored` the entries that cannot be a student's work.
    fn without_ignored(nodes: Vec<Node>, result_folder: Option<&Path>) -> Self {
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
    fn only_container(&self, query: &Query) -> Option<&Node> {
        let mut work = self.nodes.iter().filter(|node| node.may_be_work());
        let only = work.next().filter(|_| work.next().is_none())?;
        let is_container = only.is_folder() || names::archive_stem(&only.name).is_some();
        (is_container && download::recognise(&self.nodes, query).is_none()).then_some(only)
    }
}

fn reason_to_skip(node: &Node, result_folder: Option<&Path>) -> Option<&'static str> {
    if matches!(node.kind, NodeKind::Stray) {
        return Some(tree::STRAY);
    }
    if let Some(reason) = names::junk(&node.name) {
        return Some(reason);
    }
    let NodeKind::Folder(folder) = &node.kind else {
        return (node.name == "grader.toml").then_some("a configuration, not a student");
    };
    // Before its first run, the result folder has no `.grader/` to be recognised by. So compare
    // paths, which also finds a folder that was made to hold it.
    let holds_results = match (folder, result_folder) {
        (FolderContent::Disk(path), Some(results)) => {
            path.canonicalize().is_ok_and(|it| results.starts_with(it))
        }
        _ => false,
    };
    let children = node.children().unwrap_or_default();
    let is_results = |node: &Node| node.children().is_ok_and(|nodes| are_results(&nodes));
    let only_results = !children.is_empty() && children.iter().all(is_results);
    if are_results(&children) || only_results || holds_results && !holds_work(node, WORK_DEPTH) {
        Some(RESULTS)
    } else {
        (node.name == "cases" && !holds_work(node, WORK_DEPTH))
            .then_some("a folder of cases, not a student")
    }
}
