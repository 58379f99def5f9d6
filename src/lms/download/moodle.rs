//! The students of a Moodle download.

use super::names::is_number;
use super::student::{Download, Entry, Student};

/// `{full name}_{participant id}_assignsubmission_{plugin}[_{file}]`
#[derive(Debug, PartialEq, Eq)]
pub struct Name<'a> {
    pub student: &'a str,
    pub id: &'a str,
    /// Empty for the folder that holds the student's files.
    pub file: &'a str,
}

impl<'a> Name<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        let (prefix, rest) = name.split_once("_assignsubmission_")?;
        let (student, id) = prefix.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let file = rest.split_once('_').map_or("", |(_, file)| file);
        Some(Self { student, id, file })
    }
}

pub fn sort<E: Entry>(entries: &[E]) -> Download<'_, E> {
    let (mut download, students) = Download::group("a Moodle download", entries, |name| {
        Name::parse(name).map(|it| ((it.student, it.id), it.file))
    });
    for ((name, id), entries) in students {
        let mut student = Student::new(name, id);
        entries
            .into_iter()
            .for_each(|(file, entry)| student.add(entry, file));
        download.students.push(student);
    }
    download
}
