//! What intake hands to the pipeline.

use std::path::{Path, PathBuf};

use crate::c::source::Source;
use crate::lms::download::Address;
use crate::lms::gradebook::Gradebook;
use crate::lms::times::HandedIn;

/// An assignment to look for.
#[derive(Clone, Copy, Debug)]
pub struct Wanted<'a> {
    pub assignment: &'static str,
    /// The file name that its handout asks for.
    pub source: &'a str,
}

/// What to look for.
#[derive(Clone, Copy, Debug)]
pub struct Search<'a> {
    /// Every known assignment.
    pub assignments: &'a [Wanted<'a>],
    /// The one that `-a` picked.
    pub chosen: Option<&'static str>,
}

impl Search<'_> {
    /// The assignments that are to be graded.
    pub(super) fn sought(&self) -> impl Iterator<Item = &Wanted<'_>> {
        let is_sought = |wanted: &&Wanted| self.chosen.is_none_or(|it| it == wanted.assignment);
        self.assignments.iter().filter(is_sought)
    }

    /// The file names that were looked for, for a message.
    pub(super) fn sources(&self) -> String {
        let sources: Vec<&str> = self.sought().map(|wanted| wanted.source).collect();
        sources.join(" or ")
    }

    /// The advice for when no file name tells the assignment.
    pub(super) fn ask(&self) -> String {
        let flag = |wanted: &Wanted| format!("-a {}", wanted.assignment);
        let flags: Vec<String> = self.sought().map(flag).collect();
        format!("Name the assignment with {}", flags.join(" or "))
    }
}

/// What is known of a class beside its download.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// Is not taken for a student.
    pub result_folder: Option<&'a Path>,
    /// Settles names that can be read in two ways.
    pub gradebook: Option<&'a Gradebook>,
    /// Ids, each with an assignment that the TA has named one of that student's files for.
    pub named: &'a [(&'a str, &'a str)],
}

/// One student's work for one assignment.
#[derive(Clone, Debug)]
pub struct Submission {
    pub id: String,
    pub assignment: &'static str,
    /// The id under which the LMS knows the student.
    pub lms_id: Option<String>,
    /// Whether the LMS says that it came late.
    pub late: bool,
    /// Whether the LMS holds it as a draft that was never submitted.
    pub draft: bool,
    pub handed_in: HandedIn,
    /// What the student's report should say about how the work was found.
    pub notes: Vec<String>,
    /// What only the TA can do about it.
    pub advice: Vec<String>,
    /// The files between which the TA has to choose, as `file` in `adjustments.toml` takes them.
    pub file_choices: Vec<String>,
    /// Where the LMS takes a report back.
    pub return_to: Option<Address>,
    /// Whether a `grader.toml` lies with it. The student could have written that, so intake does
    /// not read it.
    pub has_own_config: bool,
    pub work: Work,
}

/// What a student handed in.
#[derive(Clone, Debug)]
pub enum Work {
    Source(Source),
    /// A program that was named outright. The path is absolute.
    Executable(PathBuf),
    /// The file is not C source; `message` says what it really is. Status `compile-error`.
    NotC {
        file: String,
        message: String,
    },
    /// Status `missing`, and what was looked for.
    Missing(String),
    /// Status `error`, and the cause.
    Error(String),
}

impl Work {
    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Source(source) => Some(source),
            _ => None,
        }
    }
}
