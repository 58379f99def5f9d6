//! What each assignment remembers of its upload: the export, the column and `--feedback`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::files::Files;
use super::names::{FEEDBACK, GRADEBOOK};
use crate::error::{Error, Result};
use crate::lms::gradebook::Gradebook;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Uploads {
    /// From the oldest. An assignment is in at most one.
    pub all: Vec<Upload>,
    /// The assignments that `--feedback` was given for.
    with_feedback: BTreeSet<String>,
    /// The gradebooks and zips in the folder that we wrote. No other file is ever removed.
    pub(super) written: BTreeSet<String>,
}

/// The assignments that one run was given an export or `--feedback` for.
#[derive(Clone, Serialize, Deserialize)]
pub struct Upload {
    /// The digest of the folder's copy of the export.
    pub export: Option<String>,
    /// Each assignment, with the header of its column if it has one.
    pub columns: BTreeMap<String, Option<String>>,
    /// Whether a gradebook has been written with a grade that the export lacks.
    pub was_filled: bool,
}

/// The one export that a folder of format 2 remembers.
#[derive(Clone, Serialize, Deserialize)]
pub struct LastGradebook {
    /// That of the folder's own copy.
    pub digest: String,
    /// As `--column` takes them, each with its assignment.
    pub columns: Vec<String>,
}

/// The names of the gradebook and the feedback of `assignment` alone, or else of the last upload.
pub fn upload_files(assignment: Option<&str>) -> [String; 2] {
    match assignment {
        Some(name) => [
            format!("gradebook-{name}.csv"),
            format!("feedback-{name}.zip"),
        ],
        None => [GRADEBOOK, FEEDBACK].map(str::to_owned),
    }
}

impl Uploads {
    /// What the keys `gradebook` and `gives_feedback` of a `term.json` of format 2 come to, in a
    /// folder with these `assignments`.
    pub(super) fn of_format_2(
        gradebook: Option<LastGradebook>,
        gives_feedback: bool,
        assignments: &[&str],
    ) -> Self {
        let flags = || gradebook.iter().flat_map(|it| &it.columns);
        let column = |name: &str| flags().find_map(|it| it.strip_prefix(name)?.strip_prefix('='));
        let names = || assignments.iter().map(|it| it.to_string());
        let columns = names().map(|name| (name.clone(), column(&name).map(str::to_owned)));
        let upload = Upload {
            export: gradebook.as_ref().map(|it| it.digest.clone()),
            columns: columns.collect(),
            was_filled: true,
        };
        Self {
            all: Vec::from_iter((gradebook.is_some() || gives_feedback).then_some(upload)),
            with_feedback: names().filter(|_| gives_feedback).collect(),
            written: upload_files(None).into(),
        }
    }

    pub fn gives_feedback(&self, assignment: &str) -> bool {
        self.with_feedback.contains(assignment)
    }

    /// The header of the column that `assignment` is filled into.
    pub fn column(&self, assignment: &str) -> Option<&str> {
        let mut uploads = self.all.iter();
        uploads.find_map(|it| it.columns.get(assignment)?.as_deref())
    }

    /// Remembers an `export`. An assignment that gets no column in it keeps the one that it has.
    pub fn add_export(&mut self, export: String, mut columns: BTreeMap<String, Option<String>>) {
        columns.retain(|name, column| column.is_some() || self.column(name).is_none());
        let (export, mut was_filled) = (Some(export), false);
        self.all.retain_mut(|old| {
            let before = old.columns.len();
            old.columns.retain(|name, _| !columns.contains_key(name));
            was_filled |= old.was_filled && old.export == export && old.columns.len() < before;
            !old.columns.is_empty()
        });
        self.all.push(Upload {
            export,
            columns,
            was_filled,
        });
    }

    /// Remembers `--feedback` for `assignments`.
    pub fn add_feedback(&mut self, assignments: &BTreeSet<String>) {
        self.with_feedback.extend(assignments.iter().cloned());
        let is_new = |name: &&String| self.all.iter().all(|it| !it.columns.contains_key(*name));
        let new = assignments.iter().filter(is_new);
        let columns: BTreeMap<_, _> = new.map(|name| (name.clone(), None)).collect();
        self.all.extend((!columns.is_empty()).then_some(Upload {
            export: None,
            columns,
            was_filled: false,
        }));
    }
}

impl Files {
    /// The folder's copy of the export with `digest`.
    pub fn export(&self, digest: &str) -> Result<Gradebook> {
        let lost = || Error::Input("the result folder's copy is gone or damaged".to_owned());
        self.read(digest).ok_or_else(lost)?;
        Gradebook::read(&self.path(digest))
    }
}
