//! A download's entries, by student.

use std::collections::BTreeMap;

/// A file or a folder at the top of a download.
pub trait Entry {
    fn name(&self) -> &str;

    /// What a file says; empty if it cannot be read.
    fn text(&self) -> String;
}

/// What is known of an entry without opening it.
pub struct Glance<'a> {
    pub name: &'a str,
    pub is_folder: bool,
    pub may_be_work: bool,
}

pub struct Download<'a, E> {
    /// "a Moodle download".
    pub layout: &'static str,
    pub students: Vec<Student<'a, E>>,
    /// The LMS's own entries, each with what it is.
    pub ignored: Vec<(&'a E, &'static str)>,
    /// The entries that the LMS did not name.
    pub others: Vec<&'a E>,
}

/// One student, or a group that hands in as one.
pub struct Student<'a, E> {
    pub name: String,
    pub lms_id: String,
    pub late: bool,
    pub notes: Vec<String>,
    pub uploads: Vec<Upload<'a, E>>,
    /// The entries of earlier attempts.
    pub earlier: Vec<&'a E>,
}

pub struct Upload<'a, E> {
    pub entry: &'a E,
    /// The name that the student gave it; empty for the folder that holds their files.
    pub own_name: String,
}

type Groups<'a, K, T, E> = BTreeMap<K, Vec<(T, &'a E)>>;

impl<'a, E: Entry> Download<'a, E> {
    /// A download that has no students yet, and `entries` by the key that `parse` finds in their
    /// names.
    pub(super) fn group<K: Ord, T>(
        layout: &'static str,
        entries: &'a [E],
        parse: impl Fn(&'a str) -> Option<(K, T)>,
    ) -> (Self, Groups<'a, K, T, E>) {
        let (mut groups, mut others) = (Groups::new(), Vec::new());
        for entry in entries {
            match parse(entry.name()) {
                Some((key, parsed)) => groups.entry(key).or_default().push((parsed, entry)),
                None => others.push(entry),
            }
        }
        let download = Self {
            layout,
            students: Vec::new(),
            ignored: Vec::new(),
            others,
        };
        (download, groups)
    }
}

impl<'a, E> Student<'a, E> {
    pub(super) fn new(name: &str, lms_id: &str) -> Self {
        Self {
            name: if name.is_empty() { lms_id } else { name }.to_owned(),
            lms_id: lms_id.to_owned(),
            late: false,
            notes: Vec::new(),
            uploads: Vec::new(),
            earlier: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, entry: &'a E, own_name: &str) {
        let own_name = own_name.to_owned();
        self.uploads.push(Upload { entry, own_name });
    }
}
