//! The students of a Moodle download.

use super::names::group;
use crate::intake::student::{ClassEntries, FoundStudent, Obstacle, Part};
use crate::intake::tree::Node;
use crate::lms::Lms;
use crate::lms::feedback::Address;
use crate::lms::spelling::is_number;
use crate::lms::times::HandedIn;

/// `{full name}_{participant id}_assignsubmission_{plugin}[_{file}]`. A group's work has the
/// group's name and id instead, and the default group has no id.
#[derive(Debug, PartialEq, Eq)]
pub struct MoodleName<'a> {
    pub student: &'a str,
    pub id: Option<&'a str>,
    pub plugin: &'a str,
    /// Empty for the folder that holds the student's files.
    pub file: &'a str,
}

impl<'a> MoodleName<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        let (prefix, rest) = name.split_once("_assignsubmission_")?;
        let (student, id) = match prefix.rsplit_once('_') {
            Some((student, id)) if is_number(id) => (student, Some(id)),
            None if !prefix.is_empty() => (prefix, None),
            _ => return None,
        };
        let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
        Some(Self {
            student,
            id,
            plugin,
            file,
        })
    }
}

pub fn sort(entries: &[Node]) -> ClassEntries {
    let (mut download, students) = group("a Moodle download", entries, |name| {
        MoodleName::parse(name).map(|it| ((it.student, it.id), it))
    });
    for ((name, id), entries) in students {
        let mut student = FoundStudent::in_lms(Lms::Moodle, name, id);
        student.latest.standing.handed_in = HandedIn::Unknown(
            "Moodle's times are in its grading worksheet alone, and no row of one was found for \
             this work. Pass the worksheet with --gradebook"
                .to_owned(),
        );
        // Moodle takes what follows the first underscore for the id.
        let folder = id.map(|id| {
            format!(
                "{}_{id}_assignsubmission_file",
                name.replace(['_', '\\'], " ")
            )
        });
        for (name, entry) in entries {
            if name.plugin == "onlinetext" {
                student.latest.instead_of_file = Obstacle::pasted("Moodle", entry);
            }
            student.latest.parts.push(Part {
                return_to: folder.clone().map(Address::MoodleFolder),
                ..Part::upload(entry, name.file)
            });
        }
        download.students.push(student);
    }
    download
}
