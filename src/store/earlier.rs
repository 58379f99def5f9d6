//! The results of the run before this one.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::error::{Error, Result};
use crate::outcome::{AssignmentSetup, Points, Record, SCHEMA};
use crate::text;

pub const RESULTS: &str = "results.json";

/// The part of a stored `results.json` that a later run looks at.
#[derive(Default, Deserialize)]
pub struct Earlier {
    schema: u32,
    pub assignments: Vec<AssignmentSetup>,
    pub submissions: Vec<Record>,
    /// The file is there, but its rows cannot be read.
    #[serde(skip)]
    pub is_damaged: bool,
}

#[derive(Deserialize)]
struct Header {
    schema: u32,
    #[serde(rename = "grader_version")]
    _grader_version: IgnoredAny,
}

/// The scores of a run, by id and assignment.
pub struct Scores(BTreeMap<(String, String), Option<Points>>);

/// `None` if the file is not there, or is damaged.
pub(super) fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_reader(BufReader::new(File::open(path).ok()?)).ok()
}

/// Whether a grader wrote the results in `root`.
pub(super) fn is_ours(root: &Path) -> bool {
    read_json::<Header>(&root.join(RESULTS)).is_some()
}

impl Earlier {
    /// Empty if there was no run.
    pub fn read(root: &Path) -> Result<Self> {
        let path = root.join(RESULTS);
        let mut earlier = read_json(&path).unwrap_or_else(|| Self {
            schema: read_json(&path).map_or(SCHEMA, |header: Header| header.schema),
            is_damaged: path.exists(),
            ..Self::default()
        });
        if earlier.schema > SCHEMA {
            return Err(Error::Input(format!(
                "{} was written by a newer grader (schema {}); use that one, or another folder",
                path.display(),
                earlier.schema
            )));
        }
        // Cases are stored group by group.
        for Record { groups, cases, .. } in &mut earlier.submissions {
            let indices = groups
                .iter()
                .enumerate()
                .flat_map(|(index, group)| std::iter::repeat_n(index, group.cases));
            cases
                .iter_mut()
                .zip(indices)
                .for_each(|(case, index)| case.group = index);
        }
        Ok(earlier)
    }
}

impl Scores {
    pub fn of(rows: &[Record]) -> Self {
        Self(
            rows.iter()
                .map(|row| ((row.id.clone(), row.assignment.clone()), row.score))
                .collect(),
        )
    }

    /// A line for each score that is new, different or gone in `now`. `None` if there were none.
    pub fn changes(&self, now: &Self) -> Option<Vec<String>> {
        let shown = |score: Option<&Option<Points>>, absent: &str| match score {
            Some(Some(score)) => score.to_string(),
            Some(None) => "error".to_owned(),
            None => absent.to_owned(),
        };
        let keys: std::collections::BTreeSet<&(String, String)> =
            self.0.keys().chain(now.0.keys()).collect();
        let changed = keys
            .into_iter()
            .filter(|key| self.0.get(key) != now.0.get(key));
        let line = |key: &(String, String)| {
            let (before, after) = (
                shown(self.0.get(key), "new"),
                shown(now.0.get(key), "not in this run"),
            );
            format!("{} ({}): {before} → {after}", text::one_line(&key.0), key.1)
        };
        (!self.0.is_empty()).then(|| changed.map(line).collect())
    }
}
