//! The students of a Canvas download, and their uploads.

use std::collections::{BTreeMap, HashSet};

use super::{Part, Roster, Student, group};
use crate::intake::lms::Canvas;
use crate::intake::submission::Search;
use crate::intake::tree::Node;
use crate::intake::{layout, names};
use crate::text;

/// Whether Canvas named `nodes`. Its pattern is only two numbers, so `lab_4_1234567_a.c` fits it
/// too, and a class of those must not become one student.
pub fn named(nodes: &[Node], search: &Search) -> bool {
    let mut entries = Vec::new();
    let mut others = 0;
    for node in nodes {
        match Canvas::parse(&node.name).filter(|_| !node.is_folder()) {
            Some(entry) => entries.push(entry),
            None => others += usize::from(layout::may_be_work(node)),
        }
    }
    let students: HashSet<_> = entries.iter().map(|it| (it.student, it.id)).collect();
    let files: HashSet<_> = entries
        .iter()
        .map(|it| (it.student, it.id, it.file))
        .collect();
    let repeats = entries.len() - files.len();
    let is_nobody = |(name, _): &(&str, &str)| names::is_common(name, search);
    entries.len() >= others.max(1) && repeats <= students.len() && !students.iter().all(is_nobody)
}

impl Roster {
    /// Adds the students that Canvas named, and returns the other entries.
    pub(super) fn add_canvas(&mut self, nodes: &[Node], search: &Search) -> Vec<Node> {
        let (students, rest) = group(nodes, |name| {
            Canvas::parse(name).map(|entry| ((entry.student, entry.id), entry))
        });
        for ((name, id), entries) in students {
            let mut student = Student::known_as(name, id);
            let mut by_name: BTreeMap<String, Vec<(Canvas, &Node)>> = BTreeMap::new();
            for (entry, node) in entries {
                by_name
                    .entry(entry.own_name())
                    .or_default()
                    .push((entry, node));
            }
            for (name, uploads) in by_name {
                student.add_uploads(&name, uploads, search);
            }
            self.students.push(student);
        }
        rest
    }
}

impl Student {
    /// Adds the latest of the `uploads` that have one `name` once Canvas's suffix is gone.
    fn add_uploads(&mut self, name: &str, mut uploads: Vec<(Canvas, &Node)>, search: &Search) {
        let count = uploads.len();
        let is_one_file = count == 1
            || uploads.iter().any(|(entry, _)| entry.file == name)
            || names::assignment(name, search).is_some();
        if !is_one_file {
            // `part-1.c` and `part-2.c` are the student's own names.
            for (entry, node) in uploads {
                self.late |= entry.late;
                self.parts.push(Part::renamed(node, entry.file));
            }
            return;
        }
        uploads.sort_by_key(|(entry, _)| entry.upload);
        let Some((latest, node)) = uploads.pop() else {
            return;
        };
        self.late |= latest.late;
        self.parts.push(Part::renamed(node, name));
        self.earlier
            .extend(uploads.into_iter().map(|(_, node)| node.clone()));
        let (name, stored) = (text::one_line(name), text::one_line(latest.file));
        if count > 1 {
            self.notes.push(format!(
                "of {count} attempts at {name} the latest counts, which Canvas stored as {stored}"
            ));
        } else if name != stored {
            self.notes.push(format!(
                "{stored} is read as {name}, since Canvas renames a file that is handed in again"
            ));
        }
    }
}
