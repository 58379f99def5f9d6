//! The students of a class that no LMS named: a folder, an archive or a file each.

use std::collections::HashSet;

use super::{Part, Roster, Student};
use crate::intake::limits::Budget;
use crate::intake::submission::Search;
use crate::intake::tree::{Kind, Node};
use crate::intake::{content, layout, lms, names};
use crate::text;

/// What `nodes` are recognised as.
pub fn layout(nodes: &[Node]) -> &'static str {
    let count = |fits: fn(&Node) -> bool| nodes.iter().filter(|node| fits(node)).count();
    let folders = count(Node::is_folder);
    let archives = count(|node| names::archive_stem(&node.name).is_some());
    let files = count(|node| names::source_stem(&node.name).is_some());
    if !classroom_prefix(nodes).is_empty() {
        "GitHub Classroom clones"
    } else if folders >= archives.max(files) {
        "a folder per student"
    } else if archives >= files {
        "an archive per student"
    } else {
        "a file per student"
    }
}

/// The `{assignment}-` before each login, if the folders are clones that share one.
fn classroom_prefix(nodes: &[Node]) -> &str {
    let folders: Vec<&Node> = nodes.iter().filter(|node| node.is_folder()).collect();
    let names: Vec<&str> = folders.iter().map(|node| &*node.name).collect();
    let are_clones = folders.iter().all(|node| node.find(".git").is_some());
    if are_clones {
        lms::shared_prefix(&names, '-')
    } else {
        ""
    }
}

impl Roster {
    /// Adds a student for each of `nodes` that can be one.
    pub(super) fn add_plain(&mut self, nodes: Vec<Node>, search: &Search) {
        let is_download = !self.students.is_empty();
        let classroom = classroom_prefix(&nodes).to_owned();
        let is_work = |node: &Node| {
            layout::may_be_work(node) && (!is_download || layout::holds_work(node, 4))
                || is_program(node)
        };
        let (work, others): (Vec<Node>, Vec<Node>) = nodes.into_iter().partition(is_work);
        for node in &work {
            if layout::holds_students(&node.children().unwrap_or_default(), 3, search) {
                self.warnings.push(format!(
                    "{} is taken for one student, but seems to hold several. If it is a section \
                     or a download, grade it by itself",
                    text::one_line(&node.origin)
                ));
            }
        }
        let mut students: Vec<Student> =
            work.into_iter().map(|node| student(node, search)).collect();

        // Among `e1234567.c` and its like, `e7654321.pdf` is a student who handed in no source.
        let mut ids: HashSet<String> = students.iter().map(|it| it.id.clone()).collect();
        let shapes: HashSet<String> = ids.iter().filter_map(|id| shape(id)).collect();
        for node in others {
            let stem = names::stem(&node.name);
            let is_id = shape(stem).is_some_and(|shape| shapes.contains(&shape));
            if matches!(node.kind, Kind::Link(_)) {
                let name = text::one_line(&node.origin);
                self.warnings.push(format!("{name} is a link, which is not followed. If it is a student's work, copy that in"));
                self.ignored
                    .push(node.ignored("a link, which is not followed"));
            } else if is_id && !node.name.ends_with(".h") && ids.insert(stem.to_owned()) {
                students.push(student(node, search));
            } else {
                self.loose.push(node);
            }
        }
        for student in students.iter_mut().filter(|_| !classroom.is_empty()) {
            student.lms_id = student.id.strip_prefix(&classroom).map(str::to_owned);
        }
        self.students.extend(students);
    }
}

fn student(node: Node, search: &Search) -> Student {
    let id = if node.is_folder() {
        &node.name
    } else {
        names::stem(&node.name)
    }
    .to_owned();
    let part = if node.is_folder() || names::archive_stem(&node.name).is_some() {
        Part::Container(node)
    } else if search.assignments.iter().any(|it| it.source == node.name) {
        Part::Named(node)
    } else {
        Part::Lone(node)
    };
    Student {
        id,
        parts: vec![part],
        ..Student::default()
    }
}

/// Whether a file is a C program although its name does not say so.
fn is_program(node: &Node) -> bool {
    let is_program = |bytes: Vec<u8>| content::is_program_file(&bytes);
    names::is_plain_text(&node.name) && node.read(&mut Budget::submission()).is_ok_and(is_program)
}

/// A student number with its digits made alike; `None` for a name with hardly any.
fn shape(id: &str) -> Option<String> {
    let shape = id
        .to_lowercase()
        .replace(|digit: char| digit.is_ascii_digit(), "0");
    shape.contains("000").then_some(shape)
}
