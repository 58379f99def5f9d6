//! Tells the students of a class apart, and gives each their entries.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::limits::Quota;
use super::student::{ClassEntries, FoundStudent, Part, PartKind};
use super::submission::Query;
use super::tree::{Node, NodeKind};
use super::{content, download, layout, looks, names};
use crate::lms::gradebook::Gradebook;
use crate::text;

impl ClassEntries {
    /// The students among `nodes`, each with an id of their own. An entry that was added to a
    /// download by hand is read as in a plain class.
    pub fn of(nodes: Vec<Node>, query: &Query, export: Option<&Gradebook>) -> Self {
        let mut sorted = match download::recognise(&nodes, query) {
            Some(lms) => download::sort(lms, &nodes, query, export),
            None => Self {
                layout: layout(&nodes),
                loose: nodes,
                ..Self::default()
            },
        };
        let others = std::mem::take(&mut sorted.loose);
        sorted.add_plain(others, query);
        make_distinct(&mut sorted.students);
        sorted
    }

    /// Adds a student for each of `nodes` that can be one.
    fn add_plain(&mut self, nodes: Vec<Node>, query: &Query) {
        let is_download = !self.students.is_empty();
        let classroom = classroom_prefix(&nodes).to_owned();
        let is_nobodys =
            |node: &Node| !node.is_folder() && names::is_source_name(&node.name, query);
        let (nobodys, nodes): (Vec<Node>, Vec<Node>) = nodes.into_iter().partition(is_nobodys);
        for node in nobodys {
            self.warnings.push(format!(
                "{} is not graded, as its name does not tell whose it is. If it is a student's \
                 work, put it in a folder with their id",
                text::one_line(&node.origin)
            ));
            self.loose.push(node);
        }
        let is_work = |node: &Node| {
            node.may_be_work() && (!is_download || looks::holds_work(node, looks::WORK_DEPTH))
                || is_program(node)
        };
        let (work, others): (Vec<Node>, Vec<Node>) = nodes.into_iter().partition(is_work);
        for node in &work {
            if layout::holds_students(&node.children().unwrap_or_default(), 3, query) {
                self.warnings.push(format!(
                    "{} is taken for one student, but seems to hold several. If it is a section \
                     or a download, grade it by itself",
                    text::one_line(&node.origin)
                ));
            }
        }
        let mut students: Vec<FoundStudent> = work.into_iter().map(student).collect();

        // Among `e1234567.c` and its like, `e7654321.pdf` is a student who handed in no source.
        let mut ids: HashSet<String> = students.iter().map(|it| it.id.clone()).collect();
        let id_patterns: HashSet<String> =
            ids.iter().filter_map(|id| names::id_pattern(id)).collect();
        for node in others {
            let stem = names::stem(&node.name);
            let is_id =
                names::id_pattern(stem).is_some_and(|id_pattern| id_patterns.contains(&id_pattern));
            if matches!(node.kind, NodeKind::Link(_)) {
                let name = text::one_line(&node.origin);
                self.warnings.push(format!("{name} is a link, which is not followed. If it is a student's work, copy that in"));
                self.ignored
                    .push(node.ignored("a link, which is not followed"));
            } else if is_id && !node.name.ends_with(".h") && ids.insert(stem.to_owned()) {
                students.push(student(node));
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

/// The name of the layout that most of `nodes` have, for a message.
fn layout(nodes: &[Node]) -> &'static str {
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
        download::shared_prefix(&names, '-')
    } else {
        ""
    }
}

fn student(node: Node) -> FoundStudent {
    let (id, kind) = match names::archive_stem(&node.name) {
        _ if node.is_folder() => (&*node.name, PartKind::Container),
        Some(_) => (names::stem(&node.name), PartKind::Container),
        None => (names::stem(&node.name), PartKind::NamedById),
    };
    let mut student = FoundStudent {
        id: id.to_owned(),
        ..FoundStudent::default()
    };
    student.latest.parts.push(Part::new(node, kind));
    student
}

/// Whether a file is a C program although its name does not say so.
fn is_program(node: &Node) -> bool {
    let is_program = |bytes: Vec<u8>| content::is_program_file(&bytes);
    names::is_plain_text(&node.name) && node.read(&mut Quota::submission()).is_ok_and(is_program)
}

/// Composes the accents of each id, and tells those who then share one apart: by the LMS's id,
/// else by the whole name of their entry, else by a number.
fn make_distinct(students: &mut [FoundStudent]) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for student in students.iter_mut() {
        student.id = student.id.nfc().collect();
        *counts.entry(student.id.clone()).or_default() += 1;
    }
    let unique = counts.iter().filter(|(_, count)| **count == 1);
    let mut taken: HashSet<String> = unique.map(|(id, _)| id.clone()).collect();
    let mut numbers: HashMap<String, usize> = HashMap::new();
    for student in students.iter_mut().filter(|it| counts[&it.id] > 1) {
        let longer: String = match (&student.lms_id, student.latest.parts.first()) {
            (Some(lms_id), _) => format!("{} ({lms_id})", student.id),
            (None, Some(part)) => part.node.name.nfc().collect(),
            (None, None) => student.id.clone(),
        };
        let number = numbers.entry(longer.clone()).or_insert(1);
        student.id = longer.clone();
        while !taken.insert(student.id.clone()) {
            *number += 1;
            student.id = format!("{longer} ({number})");
        }
    }
}
