//! The result of reading a download: each student's attempts at each assignment.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::Path;

use super::choose::{Found, SourceChoice};
use super::names;
use super::student::{Delivery, FoundStudent};
use super::submission::{Submission, Work};
use crate::c::compile;
use crate::digest::Digest;
use crate::lms::Lms;
use crate::lms::times::HandedIn;
use crate::outcome::Ignored;
use crate::text;

/// Everything found in a folder or an archive.
pub struct Class {
    /// What it was recognised as: "a Moodle download", "a folder per student".
    pub layout: &'static str,
    /// Sorted by id. No two share one.
    pub students: Vec<Arrivals>,
    /// The entries that are no student's work.
    pub ignored: Vec<Ignored>,
    /// What the TA should know about the class as a whole.
    pub warnings: Vec<String>,
}

/// All of one student's attempts in a download.
pub struct Arrivals {
    pub id: String,
    pub lms_id: Option<String>,
    /// The system that named the student's entries.
    pub lms: Option<Lms>,
    /// By assignment, from the oldest. No list is empty.
    pub attempts: BTreeMap<&'static str, Vec<Arrival>>,
}

/// One attempt at one assignment, as a download holds it.
pub struct Arrival {
    pub submission: Submission,
    /// Orders the attempts: the time in its name as a number, or Canvas's upload number.
    pub stamp: Option<u64>,
    /// Changes when the student's code for this assignment does, and not with their other files.
    pub digest: String,
    /// Where the files that the work is made of lie in the download, the main one first.
    pub used: Vec<String>,
    /// Every entry, with the reason to show if it is not graded.
    pub entries: Vec<Ignored>,
    pub delivery: Delivery,
}

impl Class {
    /// The latest work of each student for each assignment.
    pub fn latest(self) -> Vec<Submission> {
        let attempts = self
            .students
            .into_iter()
            .flat_map(|it| it.attempts.into_values());
        attempts
            .filter_map(|mut it| Some(it.pop()?.submission))
            .collect()
    }
}

impl Arrival {
    pub(super) fn new(
        student: &FoundStudent,
        delivery: &Delivery,
        found: &Found,
        (assignment, choice): (&'static str, SourceChoice),
    ) -> Self {
        let advice = match (&choice.work, &choice.file_choices[..]) {
            (Work::Error(_), []) => Some(
                "To grade it, get the C file and name it with `source` in adjustments.toml; or set `score`",
            ),
            (Work::Error(_), _) => Some(
                "Choose one in `grader review`. By hand, `file` in adjustments.toml says which file to grade, and `assignment` for what",
            ),
            _ => None,
        };
        // The report goes back with the upload that was graded, or else with one that is a source.
        let main_part = delivery.parts.iter().rev().max_by_key(|part| {
            let is_graded = (choice.used.first())
                .is_some_and(|it| Path::new(it).starts_with(&part.node.origin));
            (is_graded, names::source_stem(&part.node.name).is_some())
        });
        let standing = delivery.standing.clone();
        Self {
            stamp: match standing.handed_in {
                HandedIn::Local(time) => time.strftime("%Y%m%d%H%M%S").to_string().parse().ok(),
                _ => main_part.and_then(|part| part.number),
            },
            digest: digest(delivery, found, assignment, &choice.work),
            used: choice.used,
            entries: found.entries.clone(),
            delivery: delivery.clone(),
            submission: Submission {
                id: student.id.clone(),
                assignment,
                lms_id: student.lms_id.clone(),
                standing,
                notes: [&student.notes[..], &choice.notes].concat(),
                advice: choice
                    .advice
                    .or(advice.map(str::to_owned))
                    .into_iter()
                    .collect(),
                file_choices: choice.file_choices,
                return_to: main_part.and_then(|part| part.return_to.clone()),
                has_own_config: found.has_own_config,
                work: choice.work,
            },
        }
    }
}

/// A digest of the files of `work`, and of every other source that the TA could choose in its
/// place. If no source was chosen, all headers are included too. If there is no source at all,
/// every file is.
fn digest(delivery: &Delivery, found: &Found, assignment: &str, work: &Work) -> String {
    let candidates = found.candidates.iter();
    let mut files: BTreeMap<String, String> = candidates
        .filter(|it| it.assignment.is_none_or(|name| name == assignment))
        .map(|it| (it.path.clone(), it.digest.clone()))
        .collect();
    if let Work::Source(source) = work {
        files.extend(compile::files(source).map(|it| (it.path.clone(), Digest::of(&it.text))));
    } else {
        let has_source = !files.is_empty();
        let Ok(()) = delivery.each_file::<Infallible>(
            |_, _| false,
            |file, bytes| {
                if !has_source || file.path.ends_with(".h") {
                    files.insert(file.path.clone(), Digest::of(text::clean(bytes)));
                }
                Ok(())
            },
        );
    }
    Digest::default().value(&files).hex()
}
