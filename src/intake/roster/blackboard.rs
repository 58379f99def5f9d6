//! The students of a Blackboard download, and their attempts.

use std::collections::BTreeSet;

use super::{Part, Roster, Student, group};
use crate::intake::limits::Budget;
use crate::intake::lms::{self, Blackboard};
use crate::intake::tree::Node;
use crate::text;

/// Whether Blackboard named `nodes`. In another language than English it takes a receipt to tell.
pub fn named(nodes: &[Node]) -> bool {
    let mut entries = nodes
        .iter()
        .filter_map(|node| Blackboard::parse(&node.name));
    entries.any(|entry| entry.word == "attempt" || entry.file.is_none())
}

impl Roster {
    /// Adds the students that Blackboard named, and returns the other entries.
    pub(super) fn add_blackboard(&mut self, nodes: &[Node]) -> Vec<Node> {
        let (students, rest) = group(nodes, |name| {
            Blackboard::parse(name).map(|entry| (entry.prefix, entry))
        });
        let prefixes: Vec<&str> = students.keys().copied().collect();
        let title = lms::shared_prefix(&prefixes, '_');
        for (prefix, entries) in students {
            let mut receipts = entries.iter().filter(|(entry, _)| entry.file.is_none());
            let stated = receipts.find_map(|(_, receipt)| username(receipt, prefix));
            let username = stated.unwrap_or(&prefix[title.len()..]);
            let mut student = Student::known_as(username, username);

            let times: BTreeSet<&str> = entries.iter().map(|(entry, _)| entry.time).collect();
            let latest = times.last().copied().unwrap_or_default();
            if times.len() > 1 {
                let count = times.len();
                student.notes.push(format!(
                    "of {count} attempts the latest counts, that of {latest}"
                ));
            }
            for (entry, node) in entries {
                match entry.file {
                    None => self.ignored.push(node.ignored("Blackboard's receipt")),
                    Some(file) if entry.time == latest => {
                        student.parts.push(Part::renamed(node, file))
                    }
                    Some(_) => student.earlier.push(node.clone()),
                }
            }
            self.students.push(student);
        }
        rest
    }
}

/// The end of `prefix` that the receipt's first line, `Name: Full Name (username)`, gives.
fn username<'a>(receipt: &Node, prefix: &'a str) -> Option<&'a str> {
    let text = text::decode(&receipt.read(&mut Budget::submission()).ok()?);
    let (_, stated) = text
        .lines()
        .next()?
        .trim_end()
        .strip_suffix(')')?
        .rsplit_once('(')?;
    let title = prefix.strip_suffix(stated).filter(|it| it.ends_with('_'))?;
    Some(&prefix[title.len()..]).filter(|it| !it.is_empty())
}
