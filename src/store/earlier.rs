//! The scores of the run before this one.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::error::{Error, Result};
use crate::outcome::{Points, Record, SCHEMA};
use crate::text;

/// The part of a stored `results.json` that a regrade looks at.
#[derive(Deserialize)]
pub struct Earlier {
    submissions: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    id: String,
    assignment: String,
    score: Option<f64>,
    report: Option<String>,
}

#[derive(Deserialize)]
struct Header {
    schema: u32,
    #[serde(rename = "grader_version")]
    _grader_version: IgnoredAny,
}

fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_reader(BufReader::new(File::open(path).ok()?)).ok()
}

/// Whether a grader wrote the file at `path`.
pub fn is_ours(path: &Path) -> bool {
    read::<Header>(path).is_some()
}

impl Earlier {
    /// `None` if there was no run, or its file is damaged.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        match read::<Header>(path) {
            Some(Header { schema, .. }) if schema > SCHEMA => Err(Error::Input(format!(
                "{} was written by a newer grader (schema {schema}); use that one, or another folder",
                path.display()
            ))),
            _ => Ok(read(path)),
        }
    }

    /// The pages that the earlier run wrote.
    pub fn reports(&self) -> impl Iterator<Item = &str> {
        self.submissions
            .iter()
            .filter_map(|row| row.report.as_deref())
    }

    /// A line for each score that is new, different or gone.
    pub fn changes(&self, now: &[Record]) -> Vec<String> {
        let shown = |score: Option<Points>| {
            score.map_or_else(|| "error".to_owned(), |score| score.to_string())
        };
        let mut scores: BTreeMap<(&str, &str), [Option<String>; 2]> = BTreeMap::new();
        for row in &self.submissions {
            scores.entry((&row.id, &row.assignment)).or_default()[0] =
                Some(shown(row.score.map(Points::from_number)));
        }
        for row in now {
            scores.entry((&row.id, &row.assignment)).or_default()[1] = Some(shown(row.score));
        }
        let changed = scores
            .into_iter()
            .filter(|(_, [before, after])| before != after);
        changed
            .map(|((id, assignment), [before, after])| {
                let (before, after) = (
                    before.as_deref().unwrap_or("new"),
                    after.as_deref().unwrap_or("not in this run"),
                );
                format!("{} ({assignment}): {before} → {after}", text::one_line(id))
            })
            .collect()
    }
}
