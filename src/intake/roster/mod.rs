//! Tells the students of a class apart, and gives each their entries.

mod blackboard;
mod canvas;
mod plain;

use std::collections::{BTreeMap, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::lms::Moodle;
use super::submission::Search;
use super::tree::Node;
use crate::outcome::Ignored;

/// One student, before their files are looked into.
#[derive(Default)]
pub struct Student {
    pub id: String,
    pub lms_id: Option<String>,
    pub late: bool,
    pub notes: Vec<String>,
    pub parts: Vec<Part>,
    /// The entries of earlier attempts.
    pub earlier: Vec<Node>,
}

/// An entry of the class that belongs to one student.
pub enum Part {
    /// A file or a folder, under the name that the student gave it.
    Named(Node),
    /// A folder or an archive that stands for the student, and so is not part of any path.
    Container(Node),
    /// A file whose name is the student's id.
    Lone(Node),
}

/// Who is in a class.
#[derive(Default)]
pub struct Roster {
    pub layout: &'static str,
    pub students: Vec<Student>,
    pub ignored: Vec<Ignored>,
    /// Files that are no student's.
    pub loose: Vec<Node>,
    pub warnings: Vec<String>,
}

/// A system whose downloads are recognised.
#[derive(Clone, Copy)]
pub enum Lms {
    Moodle,
    Blackboard,
    Canvas,
}

/// The system that named `nodes`.
pub fn lms(nodes: &[Node], search: &Search) -> Option<Lms> {
    if nodes.iter().any(|node| Moodle::parse(&node.name).is_some()) {
        Some(Lms::Moodle)
    } else if blackboard::named(nodes) {
        Some(Lms::Blackboard)
    } else {
        canvas::named(nodes, search).then_some(Lms::Canvas)
    }
}

impl Roster {
    /// The students among `nodes`, each with an id of their own. An entry that was added to a
    /// download by hand is read as in a plain class.
    pub fn of(nodes: Vec<Node>, search: &Search) -> Self {
        let mut roster = Self::default();
        let (layout, rest) = match lms(&nodes, search) {
            Some(Lms::Moodle) => ("a Moodle download", roster.add_moodle(&nodes)),
            Some(Lms::Blackboard) => ("a Blackboard download", roster.add_blackboard(&nodes)),
            Some(Lms::Canvas) => ("a Canvas download", roster.add_canvas(&nodes, search)),
            None => (plain::layout(&nodes), nodes),
        };
        roster.layout = layout;
        roster.add_plain(rest, search);
        make_distinct(&mut roster.students);
        roster
    }

    /// Adds the students that Moodle named, and returns the other entries.
    fn add_moodle(&mut self, nodes: &[Node]) -> Vec<Node> {
        let (students, rest) = group(nodes, |name| {
            Moodle::parse(name).map(|entry| ((entry.student, entry.id), entry.file))
        });
        for ((name, id), entries) in students {
            let part = |(file, node): (&str, &Node)| match file {
                "" if node.is_folder() => Part::Container(node.clone()),
                "" => Part::Named(node.clone()),
                _ => Part::renamed(node, file),
            };
            let mut student = Student::known_as(name, id);
            student.parts = entries.into_iter().map(part).collect();
            self.students.push(student);
        }
        rest
    }
}

impl Student {
    fn known_as(name: &str, lms_id: &str) -> Self {
        Self {
            id: if name.is_empty() { lms_id } else { name }.to_owned(),
            lms_id: Some(lms_id.to_owned()),
            ..Self::default()
        }
    }
}

impl Part {
    /// `node` under the student's own `name` for it.
    fn renamed(node: &Node, name: &str) -> Self {
        let mut node = node.clone();
        if !matches!(name, "." | "..") {
            node.name = name.to_owned();
        }
        Self::Named(node)
    }

    pub fn node(&self) -> &Node {
        let (Self::Named(node) | Self::Container(node) | Self::Lone(node)) = self;
        node
    }
}

type Groups<'a, K, T> = BTreeMap<K, Vec<(T, &'a Node)>>;

/// Groups `nodes` by the key that `parse` finds in their names. The others come second.
fn group<'a, K: Ord, T>(
    nodes: &'a [Node],
    parse: impl Fn(&'a str) -> Option<(K, T)>,
) -> (Groups<'a, K, T>, Vec<Node>) {
    let mut groups = Groups::new();
    let mut rest = Vec::new();
    for node in nodes {
        match parse(&node.name) {
            Some((key, parsed)) => groups.entry(key).or_default().push((parsed, node)),
            None => rest.push(node.clone()),
        }
    }
    (groups, rest)
}

/// Composes the accents of each id, and tells those who then share one apart: by the LMS's id,
/// else by the whole name of their entry, else by a number.
fn make_distinct(students: &mut [Student]) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for student in students.iter_mut() {
        student.id = student.id.nfc().collect();
        *counts.entry(student.id.clone()).or_default() += 1;
    }
    let unique = counts.iter().filter(|(_, count)| **count == 1);
    let mut taken: HashSet<String> = unique.map(|(id, _)| id.clone()).collect();
    let mut numbers: HashMap<String, usize> = HashMap::new();
    for student in students.iter_mut().filter(|it| counts[&it.id] > 1) {
        let longer: String = match (&student.lms_id, student.parts.first()) {
            (Some(lms_id), _) => format!("{} ({lms_id})", student.id),
            (None, Some(part)) => part.node().name.nfc().collect(),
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
