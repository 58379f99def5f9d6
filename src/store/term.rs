//! What a result folder remembers: who the students are, every attempt that they handed in, and
//! which attempt each decision and mark was given for. Every other file is made from this and from
//! the TA's two files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::add::{Leftovers, News};
use super::attempt::Attempt;
use super::decisions::{BoundCell, BoundEntry};
use super::files::Files;
use super::folder::{self, PRIVATE};
use super::format1;
use super::setup::LastCourse;
use super::uploads::Uploads;
use crate::error::{Error, Result};
use crate::ids::Ids;
use crate::outcome::Points;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Term {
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
    /// What the TA has been shown, which is what a new decision or mark is about.
    pub shown: Shown,
    /// The entries of `adjustments.toml` as they were last read, in order.
    pub decisions: Vec<BoundEntry>,
    /// The filled cells of `marks.csv` as they were last read, by column.
    pub typed: BTreeMap<String, BoundCell>,
    /// The path and the digest of each file that we may have written to `sources/`.
    pub written: BTreeSet<(String, String)>,
    #[serde(skip)]
    pub news: Option<News>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Shown {
    /// The attempt that counted.
    pub number: usize,
    /// How many attempts there were.
    pub attempts: usize,
    /// Whether the class's files have the row, and with which score.
    pub is_listed: bool,
    pub score: Option<Points>,
}

pub(super) fn file() -> String {
    format!("{PRIVATE}/term.json")
}

impl Term {
    /// That of the folder at `root`, with the rows that an earlier release has written there.
    pub fn read(root: &Path, files: &Files) -> Result<Self> {
        let path = root.join(file());
        let mut term = Self::default();
        if path.exists() {
            let bytes = fs::read(&path).map_err(|cause| Error::unreadable(&path, cause))?;
            term = serde_json::from_slice(&bytes).map_err(|cause| {
                let remedy = "Restore it from a backup, or grade into a new folder";
                Error::unreadable(&path, format!("it is damaged ({cause}). {remedy}"))
            })?;
        }
        if folder::format(root)? < folder::FORMAT || !path.exists() {
            format1::import(&mut term, root, files)?;
        }
        Ok(term)
    }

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
    pub(super) fn latest(&self) -> usize {
        self.attempts.last().map_or(1, |it| it.number)
    }
}
