//! The students of a Moodle download.

use super::student::{Address, Entry, LmsStudent, Obstacle, SortedDownload, Upload};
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

pub fn sort<E: Entry>(entries: &[E]) -> SortedDownload<'_, E> {
    let (mut download, students) = SortedDownload::group("a Moodle download", entries, |name| {
        MoodleName::parse(name).map(|it| ((it.student, it.id), it))
    });
    for ((name, id), entries) in students {
        let mut student = LmsStudent::new(name, id);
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
                student.latest.instead_of_file =
                    Obstacle::pasted("Moodle", entry.name(), &entry.text());
            }
            let address = folder.clone().map(Address::MoodleFolder);
            student
                .latest
                .uploads
                .push(Upload::new(entry, name.file, address));
        }
        download.students.push(student);
    }
    download
}
