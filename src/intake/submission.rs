//! What intake hands to the pipeline.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::c::source::Source;
use crate::error::{Error, Result};
use crate::lms::feedback::Address;
use crate::lms::gradebook::Gradebook;
use crate::lms::times::LmsStatus;
use crate::text;

/// An assignment to look for.
#[derive(Clone, Copy, Debug)]
pub struct WantedSource<'a> {
    pub assignment: &'static str,
    /// The file name that its handout asks for.
    pub source: &'a str,
    /// The course's `files`, which a student may hand in too.
    pub files: &'a [PathBuf],
}

/// The assignments, and their file names, that intake looks for.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    /// Every known assignment.
    pub assignments: &'a [WantedSource<'a>],
    /// The one that `-a` picked.
    pub chosen: Option<&'static str>,
}

impl Query<'_> {
    /// The assignments that are to be graded.
    pub(super) fn sought(&self) -> impl Iterator<Item = &WantedSource<'_>> {
        let is_sought =
            |wanted: &&WantedSource| self.chosen.is_none_or(|it| it == wanted.assignment);
        self.assignments.iter().filter(is_sought)
    }

    /// The file names that were looked for, for a message.
    pub(super) fn sources(&self) -> String {
        let mut seen = HashSet::new();
        let sources = self.sought().map(|wanted| wanted.source);
        Vec::from_iter(sources.filter(|&source| seen.insert(source))).join(" or ")
    }

    /// The assignment that is to be graded, if there is only one.
    pub(super) fn only(&self) -> Option<&WantedSource<'_>> {
        let mut sought = self.sought();
        sought.next().filter(|_| sought.next().is_none())
    }

    /// Whether a file has exactly the name that a handout gives.
    pub(super) fn is_right_name(&self, name: &str) -> bool {
        self.assignments.iter().any(|it| it.source == name)
    }

    /// Whether a file is named like one of the course's `files`, and like no source.
    pub(super) fn is_of_course(&self, name: &str) -> bool {
        let mut files = self.sought().flat_map(|it| it.files);
        files.any(|it| it.ends_with(name)) && !self.is_right_name(name)
    }

    /// Refuses to guess if several assignments ask for a file named like the one at `path`.
    pub fn check_name_tells(&self, path: &str) -> Result<()> {
        let name = path.rsplit('/').next().unwrap_or(path);
        let asking = self
            .sought()
            .filter(|it| it.source.eq_ignore_ascii_case(name));
        let names: Vec<&str> = asking.map(|it| it.assignment).collect();
        if names.len() < 2 {
            return Ok(());
        }
        Err(Error::Input(format!(
            "the assignments {} share the `source` {name}, so that name does not tell which assignment this is. Name it with -a, such as -a {}",
            text::list(names.iter().copied(), 12),
            names[0]
        )))
    }

    /// The advice to pass `-a`, for when no file name shows the assignment.
    pub(super) fn advice_to_name_assignment(&self) -> String {
        let flag = |wanted: &WantedSource| format!("-a {}", wanted.assignment);
        let flags: Vec<String> = self.sought().map(flag).collect();
        format!("Name the assignment with {}", flags.join(" or "))
    }
}

/// What is known of a class from outside its download.
#[derive(Clone, Copy, Default)]
pub struct ClassContext<'a> {
    /// If this lies in the download, it is not mistaken for a student.
    pub result_folder: Option<&'a Path>,
    /// Decides between the two ways in which some Canvas file names can be read.
    pub gradebook: Option<&'a Gradebook>,
    /// (student id, assignment) for each `file` entry in `adjustments.toml`.
    pub named: &'a [(&'a str, &'a str)],
}

/// One student's work for one assignment.
#[derive(Clone, Debug)]
pub struct Submission {
    pub id: String,
    pub assignment: &'static str,
    /// The id under which the LMS knows the student.
    pub lms_id: Option<String>,
    pub standing: LmsStatus,
    /// What the student's report should say about how the work was found.
    pub notes: Vec<String>,
    /// What only the TA can do about it.
    pub advice: Vec<String>,
    /// The files between which the TA has to choose, as `file` in `adjustments.toml` takes them.
    pub file_choices: Vec<String>,
    /// Where the student's report goes in the feedback zip.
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
    /// A compiled program that was named on the command line. The path is absolute.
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
