//! What intake hands to the pipeline.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::outcome::Ignored;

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

/// Everything found in a folder or an archive.
#[derive(Debug)]
pub struct Class {
    /// What it was recognised as: "a Moodle download", "a folder per student".
    pub layout: &'static str,
    /// Sorted by id, then by assignment. No two share both.
    pub submissions: Vec<Submission>,
    pub ignored: Vec<Ignored>,
    /// What the TA should know about the class as a whole.
    pub warnings: Vec<String>,
}

/// One student's work for one assignment.
#[derive(Debug)]
pub struct Submission {
    pub id: String,
    pub assignment: &'static str,
    /// The id under which the LMS knows the student.
    pub lms_id: Option<String>,
    pub late: bool,
    /// What the student's report should say about how the work was found.
    pub notes: Vec<String>,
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

/// A C file, with the files that it may include.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    pub main: SourceFile,
    /// The name that the student gave the file, without what an LMS added. `None` where the
    /// name is the student's id, so that the `file-name` rule has nothing to hold against it.
    pub name: Option<String>,
    pub includes: Vec<SourceFile>,
}

/// One file of a [`Source`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    /// The path inside the submission: relative, parted by `/`, and free of `..`.
    pub path: String,
    /// Cleaned of what an editor added.
    pub text: Vec<u8>,
}
