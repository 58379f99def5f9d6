//! What a result folder remembers: who the students are, and every attempt that they handed in.
//! Every other file is made from this and from the TA's files.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::adjustments::Adjust;
use super::attempt::Attempt;
use super::ids::Ids;
use super::marked::Entry;
use super::setup::LastCourse;
use super::uploads::Uploads;
use crate::outcome::{Ignored, Points};
use crate::score::Change;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Term {
    /// It tells this file from one of format 2, even if a migration was cut off.
    pub(super) format: u32,
    /// By the id that we show, which never changes.
    pub students: BTreeMap<String, Student>,
    /// What the downloads of the present class hold beside work, by their whole paths.
    pub downloads: BTreeMap<String, Leftovers>,
    /// By assignment.
    pub courses: BTreeMap<String, LastCourse>,
    #[serde(default)]
    pub uploads: Uploads,
    /// Whether it gave verdicts and scores only. A review goes no further.
    #[serde(default)]
    pub was_quick: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Student {
    /// The other names that their work has come under outside an LMS.
    pub aliases: BTreeSet<String>,
    /// By assignment.
    pub rows: BTreeMap<String, Row>,
}

/// One student's work for one assignment.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Row {
    /// Moodle numbers its participants anew for each assignment.
    pub lms_id: Option<String>,
    /// From the oldest. Empty only for a row that a folder of format 1 had dropped.
    pub attempts: Vec<Attempt>,
    /// The number of the latest attempt that each download held when it was last read.
    pub seen: BTreeMap<String, usize>,
    #[serde(skip)]
    pub is_dropped: bool,
    pub shown: Shown,
    /// The numbers of the attempts that have ever counted.
    #[serde(default)]
    pub counted: BTreeSet<usize>,
    /// While the whole assignment is dropped: the attempt that was the latest when that began.
    pub dropped_at: Option<usize>,
    /// Its entries of `adjustments.toml`, in order.
    #[serde(skip)]
    pub decisions: Vec<Adjust>,
    /// What the sheets of marks say of each attempt, by its number.
    #[serde(skip)]
    pub marked: BTreeMap<usize, Entry>,
    /// Only while a folder of an older format is opened.
    #[serde(skip)]
    pub(super) remembered: Option<Box<Remembered>>,
    /// The path and the digest of each file that we may have written to `sources/`.
    pub written: BTreeSet<(String, String)>,
    #[serde(skip)]
    pub news: Option<News>,
}

/// What the pages last showed of a row.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Shown {
    /// The attempt that counted, or 0 before the first time.
    pub number: usize,
    /// How many attempts there were.
    pub attempts: usize,
    /// Whether the class's files have the row, and with which score.
    pub is_listed: bool,
    pub score: Option<Points>,
}

/// What the download of this run holds for a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum News {
    NewAttempt,
    /// The latest attempt, which the folder had already.
    Unchanged,
    /// An attempt that a later one has followed since.
    Older,
    /// An upload with no source, which is left out as the folder has the student's work.
    NoSource,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Leftovers {
    pub ignored: Vec<Ignored>,
    pub warnings: Vec<String>,
}

/// What an older format knew of a row, and the TA's files are yet to say.
#[derive(Clone, Default, Deserialize)]
pub struct Remembered {
    pub decisions: Vec<RememberedEntry>,
    /// The filled cells of marks, by column.
    pub typed: BTreeMap<String, RememberedCell>,
    pub is_in_class: bool,
}

#[derive(Clone, Deserialize)]
pub struct RememberedEntry {
    pub change: Change,
    pub reason: String,
    pub at: Option<String>,
    /// The attempt that it judged.
    #[serde(rename = "serial")]
    pub number: usize,
    /// The latest attempt that the TA knew of. The file has their count.
    #[serde(rename = "attempts")]
    pub latest: usize,
}

#[derive(Clone, Deserialize)]
pub struct RememberedCell {
    pub value: String,
    #[serde(rename = "serial")]
    pub number: usize,
}

impl Term {
    /// Each row with its id and its assignment, sorted by those.
    pub fn rows(&self) -> impl Iterator<Item = (&str, &str, &Row)> {
        self.students.iter().flat_map(|(id, student)| {
            student
                .rows
                .iter()
                .map(move |(name, row)| (id.as_str(), name.as_str(), row))
        })
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = (&str, &str, &mut Row)> {
        self.students.iter_mut().flat_map(|(id, student)| {
            student
                .rows
                .iter_mut()
                .map(move |(name, row)| (id.as_str(), name.as_str(), row))
        })
    }

    pub fn row(&self, id: &str, assignment: &str) -> Option<&Row> {
        self.students.get(id)?.rows.get(assignment)
    }

    /// The row, which is made if it is not there.
    pub fn row_mut(&mut self, id: &str, assignment: &str) -> &mut Row {
        let student = self.students.entry(id.to_owned()).or_default();
        student.rows.entry(assignment.to_owned()).or_default()
    }

    /// This term with no other student than `id`.
    pub fn only(&self, id: &str) -> Self {
        let student = self.students.get_key_value(id);
        Self {
            students: student
                .map(|(id, it)| (id.clone(), it.clone()))
                .into_iter()
                .collect(),
            courses: self.courses.clone(),
            ..Self::default()
        }
    }

    /// Whether it was read from an older format, and the TA's files have not been brought up to date.
    pub(super) fn is_older(&self) -> bool {
        self.rows().any(|(.., row)| row.remembered.is_some())
    }

    /// The assignments that have a row to grade.
    pub fn graded_assignments(&self) -> BTreeSet<String> {
        let graded = self.rows().filter(|(.., row)| row.is_graded());
        graded.map(|(_, name, _)| name.to_owned()).collect()
    }

    /// The `first_download` of the assignments that are new in this run.
    pub fn next_download(&self) -> usize {
        let numbers = self.courses.values().map(|it| it.first_download);
        numbers.max().unwrap_or(0) + 1
    }

    /// Whether two assignments first came in one download.
    pub fn came_together(&self, one: &str, other: &str) -> bool {
        let number = |name: &str| self.courses.get(name).map(|it| it.first_download);
        // Before format 3, only the attempts recorded their download.
        let path = |name: &str| {
            let rows = self.students.values().filter_map(|it| it.rows.get(name));
            let first = rows.flat_map(|it| &it.attempts).min_by_key(|it| it.added);
            first.map(|it| &it.download)
        };
        number(one) == number(other) && (number(one) != Some(0) || path(one) == path(other))
    }

    /// Everyone who has ever had a row.
    pub fn ids(&self) -> Ids<'_> {
        Ids::new(self.rows().map(|(id, _, row)| (id, row.lms_id.as_deref())))
    }
}

impl Row {
    /// Whether a run grades it, and the class's files list it.
    pub fn is_graded(&self) -> bool {
        !self.attempts.is_empty() && !self.is_dropped
    }

    /// Where the attempt with `number` stands among the attempts, from 0.
    pub fn place(&self, number: usize) -> Option<usize> {
        self.attempts.iter().position(|it| it.number == number)
    }

    /// The number of the latest attempt, or of the first to come.
    pub fn latest(&self) -> usize {
        self.attempts.last().map_or(1, |it| it.number)
    }

    /// The number of the latest attempt that the pages have shown, or else of the latest.
    pub(super) fn latest_shown(&self) -> usize {
        let shown = self
            .attempts
            .iter()
            .rfind(|it| it.number <= self.shown.attempts);
        shown.map_or(self.latest(), |it| it.number)
    }

    /// The number of the attempt that the pages showed as counting, or else of the latest.
    pub(super) fn shown_or_latest(&self) -> usize {
        Some(self.shown.number)
            .filter(|&it| it > 0)
            .unwrap_or(self.latest())
    }

    /// Notes that the pages show the attempt `number` as the one that counts.
    pub fn show(&mut self, number: usize) {
        self.counted.insert(number);
        (self.shown.number, self.shown.attempts) = (number, self.attempts.len());
    }
}
