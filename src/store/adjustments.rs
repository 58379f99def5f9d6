//! `adjustments.toml`: a TA's decisions, which survive regrading.

use std::collections::HashMap;
use std::path::Path;

use crate::course::Course;
use crate::course::entry::{self, Entry};
use crate::error::Result;
use crate::intake::Submission;
use crate::outcome::{Named, Rule};
use crate::pipeline::{Change, Decision};
use crate::{assignment, text};

pub const FILE_NAME: &str = "adjustments.toml";

/// What a new result folder starts with.
pub const TEMPLATE: &str = include_str!("adjustments.toml");

/// Decisions by id and assignment.
#[derive(Default)]
pub struct Adjustments(HashMap<(String, &'static str), Vec<Decision>>);

impl Adjustments {
    /// Reads the file at `path`. An entry that would reach nobody is an error, so none is lost.
    pub fn read(path: &Path, course: &Course, class: &[Submission]) -> Result<Self> {
        entry::parse(&path.display().to_string(), &text::read(path)?, |root| {
            let mut adjustments = Self::default();
            for entry in root.table()? {
                match entry.key {
                    "schema" => entry.schema()?,
                    "adjust" => entry
                        .list()?
                        .iter()
                        .try_for_each(|table| adjustments.add(table, course, class))?,
                    _ => return Err(entry.unknown(&["adjust", "schema"])),
                }
            }
            Ok(adjustments)
        })
    }

    pub fn of(&self, found: &Submission) -> &[Decision] {
        self.0
            .get(&(found.id.clone(), found.assignment))
            .map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, table: &Entry<'_>, course: &Course, class: &[Submission]) -> Result<()> {
        let (mut id, mut chosen, mut reason, mut changes) = (None, None, "", Vec::new());
        for entry in table.table()? {
            match entry.key {
                "id" => id = Some(entry.string()?),
                "assignment" => chosen = Some(assignment_name(&entry)?),
                "reason" => reason = entry.string()?.trim(),
                "waive" => changes.push(Change::Waive(rule(&entry)?)),
                "confirm" => changes.push(Change::Confirm(rule(&entry)?)),
                "points" => changes.push(Change::Points(entry.points(-1_000_000..=1_000_000)?)),
                _ => {
                    return Err(entry.unknown(&[
                        "id",
                        "assignment",
                        "reason",
                        "waive",
                        "confirm",
                        "points",
                    ]));
                }
            }
        }
        let (Some(id), false, &[change]) = (id, reason.is_empty(), changes.as_slice()) else {
            return Err(table.error(
                "an entry needs `id`, `reason`, and exactly one of `waive`, `confirm` and `points`",
            ));
        };
        // The same file serves a run that grades only one of the assignments.
        if chosen.is_some_and(|name| course.suites.iter().all(|suite| suite.name() != name)) {
            return Ok(());
        }

        let candidates = || {
            class
                .iter()
                .filter(|found| chosen.is_none_or(|name| name == found.assignment))
        };
        let found = match candidates()
            .filter(|found| found.id == id)
            .collect::<Vec<_>>()[..]
        {
            [found] => found,
            [] => {
                let nearest = text::nearest(id, candidates().map(|found| found.id.as_str()));
                return Err(table.error(format!(
                    "no submission has the id {id:?}; the nearest is {:?}",
                    nearest.unwrap_or_default()
                )));
            }
            _ => {
                return Err(table.error(format!(
                    "{id:?} handed in more than one assignment; add `assignment = \"NAME\"`"
                )));
            }
        };
        if let Change::Waive(rule) | Change::Confirm(rule) = change {
            let suite = course
                .suites
                .iter()
                .find(|suite| suite.name() == found.assignment);
            if !suite.is_some_and(|suite| suite.settings.penalties.contains_key(&rule)) {
                return Err(table.error(format!(
                    "{} does not have the rule `{rule}`",
                    found.assignment
                )));
            }
        }
        let decision = Decision {
            change,
            reason: text::one_line(reason),
        };
        self.0
            .entry((id.to_owned(), found.assignment))
            .or_default()
            .push(decision);
        Ok(())
    }
}

fn rule(entry: &Entry<'_>) -> Result<Rule> {
    Rule::from_name(entry.string()?).ok_or_else(|| {
        entry.error(format!(
            "`{}` must be one of {}",
            entry.key,
            Rule::names().join(", ")
        ))
    })
}

fn assignment_name(entry: &Entry<'_>) -> Result<&'static str> {
    let known = assignment::named(entry.string()?).map(|assignment| assignment.name());
    known.ok_or_else(|| {
        entry.error(format!(
            "`assignment` must be one of {}",
            assignment::names().join(", ")
        ))
    })
}
