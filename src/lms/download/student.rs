//! A download's entries, by student.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::lms::times::LmsStatus;

/// A file or a folder at the top of a download.
pub trait Entry {
    fn name(&self) -> &str;

    /// What a file says, or the files in a folder; empty if that cannot be read.
    fn text(&self) -> String;
}

/// Questions about file names that the course's handouts answer.
pub trait Handouts {
    /// Whether a file of this name stands for an assignment.
    fn asks_for(&self, name: &str) -> bool;

    /// Whether a file has exactly the name that a handout gives.
    fn is_right_name(&self, name: &str) -> bool;

    /// Whether `name` is a word such as `lab`, and so unlikely to be a person's name.
    fn is_common_word(&self, name: &str) -> bool;
}

/// What is known of an entry without opening it.
pub struct EntrySummary<'a> {
    pub name: &'a str,
    pub is_folder: bool,
    pub may_be_work: bool,
}

pub struct SortedDownload<'a, E> {
    /// "a Moodle download".
    pub layout: &'static str,
    pub students: Vec<LmsStudent<'a, E>>,
    /// The LMS's own entries, each with what it is.
    pub ignored: Vec<(&'a E, &'static str)>,
    /// The entries that the LMS did not name.
    pub others: Vec<&'a E>,
    pub warnings: Vec<String>,
}

/// One student, or a group that hands in as one.
pub struct LmsStudent<'a, E> {
    pub name: String,
    /// `None` for Moodle's default group.
    pub lms_id: Option<String>,
    pub notes: Vec<String>,
    pub latest: LmsAttempt<'a, E>,
    /// From the oldest.
    pub earlier: Vec<LmsAttempt<'a, E>>,
    /// What keeps the work from being graded at all.
    pub obstacle: Option<Obstacle>,
}

/// What a student handed in at one time.
pub struct LmsAttempt<'a, E> {
    pub standing: LmsStatus,
    pub uploads: Vec<Upload<'a, E>>,
    /// What the student handed in that is not a file, if it may be their code.
    pub instead_of_file: Option<Obstacle>,
}

pub struct Upload<'a, E> {
    pub entry: &'a E,
    /// The name that the student gave it; empty for the folder that holds their files.
    pub own_name: String,
    pub address: Option<Address>,
    /// Canvas's number for it, which grows with each upload.
    pub number: Option<u64>,
}

/// Where a report has to lie in a zip for the LMS to return it to a student.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Address {
    MoodleFolder(String),
    CanvasFile(String),
}

/// A reason why work cannot be graded until the TA acts.
#[derive(Clone)]
pub struct Obstacle {
    /// For the student.
    pub message: String,
    pub advice: String,
}

impl Obstacle {
    /// The obstacle of a text that was typed into `lms`, if it holds code. `entry` is its place in
    /// the download.
    pub(super) fn pasted(lms: &str, entry: &str, text: &str) -> Option<Self> {
        // It is HTML, in which a lexer would find no C.
        let signs = ["#include", "main(", "main (", "int main", "printf", "scanf"];
        signs.iter().any(|sign| text.contains(sign)).then(|| Self {
            message: format!(
                "the code was pasted into {lms}'s text box, and not handed in as a file"
            ),
            advice: Self::advice(entry),
        })
    }

    pub(super) fn link(entry: &str) -> Self {
        Self {
            message: "a link was handed in, and not a file".to_owned(),
            advice: Self::advice(entry),
        }
    }

    fn advice(entry: &str) -> String {
        format!(
            "Open {} in the download. To grade the code, save it as a C file and name that with \
             `source` in adjustments.toml; to refuse it, set `score = 0`",
            crate::text::one_line(entry)
        )
    }
}

type Groups<'a, K, T, E> = BTreeMap<K, Vec<(T, &'a E)>>;

impl<'a, E: Entry> SortedDownload<'a, E> {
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
            warnings: Vec::new(),
            others,
        };
        (download, groups)
    }
}

impl<'a, E> LmsStudent<'a, E> {
    pub(super) fn new(name: &str, lms_id: Option<&str>) -> Self {
        Self {
            name: lms_id
                .filter(|_| name.is_empty())
                .unwrap_or(name)
                .to_owned(),
            lms_id: lms_id.map(str::to_owned),
            notes: Vec::new(),
            latest: LmsAttempt::new(LmsStatus::default()),
            earlier: Vec::new(),
            obstacle: None,
        }
    }

    /// This student with `attempts`, which go from the oldest.
    pub(super) fn with(mut self, attempts: impl Iterator<Item = LmsAttempt<'a, E>>) -> Self {
        self.earlier = attempts.collect();
        self.latest = self.earlier.pop().unwrap_or(self.latest);
        self
    }
}

impl<E> LmsAttempt<'_, E> {
    pub(super) fn new(standing: LmsStatus) -> Self {
        Self {
            standing,
            uploads: Vec::new(),
            instead_of_file: None,
        }
    }
}

impl<'a, E> Upload<'a, E> {
    pub(super) fn new(entry: &'a E, own_name: &str, address: Option<Address>) -> Self {
        let own_name = own_name.to_owned();
        Self {
            entry,
            own_name,
            address,
            number: None,
        }
    }
}

impl<E> Clone for Upload<'_, E> {
    fn clone(&self) -> Self {
        Self {
            own_name: self.own_name.clone(),
            address: self.address.clone(),
            ..*self
        }
    }
}
