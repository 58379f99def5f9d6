//! What an entry looks like from outside: work, or a result folder.

use super::names;
use super::tree::Node;

/// The reason that is given for ignoring a result folder.
pub const RESULTS: &str = "a result folder";

/// How many folders deep to look for a source, to decide whether an entry is a student's work. More
/// finds work that is nested deeper, but lists more of each large folder that is no student's.
pub const WORK_DEPTH: usize = 4;

/// Whether `nodes` are the top of a result folder.
pub fn are_results(nodes: &[Node]) -> bool {
    let is_work = |node: &Node| node.name == ".git" || names::source_stem(&node.name).is_some();
    nodes
        .iter()
        .any(|node| node.name == ".grader" && node.is_folder())
        && !nodes.iter().any(is_work)
}

/// Whether the entry is a source or an archive, or has one within `depth` folders.
pub fn holds_work(node: &Node, depth: usize) -> bool {
    if names::junk(&node.name).is_some() || names::is_tool_folder(&node.name) {
        return false;
    }
    if node.is_folder() {
        holds_any_work(node, depth)
    } else {
        node.may_be_work()
    }
}

/// Whether `folder`, whatever its own name, has a source or an archive within `depth` folders.
pub fn holds_any_work(folder: &Node, depth: usize) -> bool {
    let children = || folder.children().unwrap_or_default();
    depth > 0 && children().iter().any(|child| holds_work(child, depth - 1))
}
