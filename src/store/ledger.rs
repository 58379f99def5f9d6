//! Which submission each of the TA's decisions is for.
//!
//! An entry may leave out its assignment. It is then for the one that the folder showed for that
//! student when the entry was written, and the ledger remembers which that was.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::adjustments::{self, Adjust};
use super::earlier::{self, Earlier};
use super::folder::PRIVATE;
use super::names;
use crate::course::Course;
use crate::digest::Digest;
use crate::error::Result;
use crate::intake::{ChosenFile, Submission, Work};
use crate::score::{Change, Decision};
use crate::{assignment, text};

/// What a result folder remembers beyond its last run.
#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    /// The assignments that each id has ever had a row for.
    pub rows: BTreeMap<String, BTreeSet<String>>,
    /// For each id, the assignment of each entry that names none, by the entry's digest.
    made_for: BTreeMap<String, BTreeMap<String, String>>,
}

/// The entries of `adjustments.toml`, before the class is known.
#[derive(Default)]
pub struct Entries {
    /// Each with the assignments that the folder's past allows it to be for.
    entries: Vec<(Adjust, BTreeSet<&'static str>)>,
    rows: BTreeMap<String, BTreeSet<String>>,
}

/// The TA's decisions, each with its submission.
#[derive(Default)]
pub struct Decisions {
    by_assignment: HashMap<&'static str, HashMap<String, Vec<Decision>>>,
    pub ledger: Ledger,
    pub warnings: Vec<String>,
}

pub(super) fn file() -> String {
    format!("{PRIVATE}/ledger.json")
}

fn digest(entry: &Adjust) -> String {
    let shown = entry.decision.shown();
    Digest::default()
        .bytes(shown.change)
        .bytes(shown.reason)
        .hex()
}

impl Entries {
    pub fn read(root: &Path, earlier: &Earlier) -> Result<Self> {
        let entries = adjustments::read(root)?;
        let ledger: Option<Ledger> = earlier::read_json(&root.join(file()));
        let mut shown: HashMap<&str, BTreeSet<&str>> = HashMap::new();
        for row in &earlier.submissions {
            shown.entry(&row.id).or_default().insert(&row.assignment);
        }
        let present: BTreeSet<(&str, String)> = entries
            .iter()
            .map(|entry| (entry.id.as_str(), digest(entry)))
            .collect();
        // An entry that is new beside one that has gone may be that one, edited.
        for (id, made_for) in ledger.iter().flat_map(|ledger| &ledger.made_for) {
            let gone = made_for
                .iter()
                .filter(|&(digest, _)| !present.contains(&(id, digest.clone())));
            shown
                .entry(id)
                .or_default()
                .extend(gone.map(|(_, assignment)| assignment.as_str()));
        }
        let candidates = |entry: &Adjust| -> BTreeSet<&'static str> {
            let made_for = ledger
                .as_ref()
                .and_then(|ledger| ledger.made_for.get(&entry.id)?.get(&digest(entry)));
            let is_candidate =
                |&name: &&str| match entry.assignment.or(made_for.map(String::as_str)) {
                    Some(known) => name == known,
                    // A folder without a ledger tells what it has graded by its evidence.
                    None => {
                        shown
                            .get(entry.id.as_str())
                            .is_some_and(|shown| shown.contains(name))
                            || (ledger.is_none()
                                && root.join(names::evidence(&entry.id, name)).exists())
                    }
                };
            assignment::names()
                .into_iter()
                .filter(is_candidate)
                .collect()
        };
        let candidates: Vec<BTreeSet<&'static str>> = entries.iter().map(candidates).collect();

        let mut rows = ledger.map(|ledger| ledger.rows).unwrap_or_default();
        let evidenced = entries.iter().flat_map(|entry| {
            assignment::names()
                .into_iter()
                .map(|name| (entry.id.as_str(), name))
        });
        let evidenced =
            evidenced.filter(|(id, name)| root.join(names::evidence(id, name)).exists());
        for (id, assignment) in evidenced.chain(
            earlier
                .submissions
                .iter()
                .map(|row| (&*row.id, &*row.assignment)),
        ) {
            rows.entry(id.to_owned())
                .or_default()
                .insert(assignment.to_owned());
        }
        Ok(Self {
            entries: entries.into_iter().zip(candidates).collect(),
            rows,
        })
    }

    /// What intake needs to know of them.
    pub fn chosen_files(&self) -> Vec<ChosenFile> {
        let chosen = |(entry, candidates): &(Adjust, BTreeSet<&'static str>)| {
            let Change::File(file) = &entry.decision.change else {
                return None;
            };
            Some(ChosenFile {
                id: entry.id.clone(),
                assignment: candidates
                    .first()
                    .copied()
                    .filter(|_| candidates.len() == 1),
                file: file.clone(),
                place: entry.place.clone(),
            })
        };
        self.entries.iter().filter_map(chosen).collect()
    }

    /// Gives each entry its submission. One that would reach nobody is an error, so none is lost.
    pub fn assign(self, course: &Course, class: &[Submission]) -> Result<Decisions> {
        let mut decisions = Decisions {
            ledger: Ledger {
                rows: self.rows,
                ..Ledger::default()
            },
            ..Decisions::default()
        };
        let mut handed_in: HashMap<&str, Vec<&Submission>> = HashMap::new();
        for found in class {
            handed_in.entry(&found.id).or_default().push(found);
            decisions
                .ledger
                .rows
                .entry(found.id.clone())
                .or_default()
                .insert(found.assignment.to_owned());
        }
        for (entry, candidates) in self.entries {
            let theirs = handed_in
                .get(entry.id.as_str())
                .map_or(&[][..], Vec::as_slice);
            let name = decisions.assignment_of(&entry, candidates, theirs)?;
            let suite = course.suites.iter().find(|suite| suite.name() == name);
            if let Some(suite) = suite {
                let is_known = decisions
                    .ledger
                    .rows
                    .get(&entry.id)
                    .is_some_and(|rows| rows.contains(name));
                match entry.decision.change {
                    _ if !is_known => return Err(decisions.nobody(&entry)),
                    Change::Waive(rule) | Change::Confirm(rule)
                        if !suite.settings.penalties.contains_key(&rule) =>
                    {
                        return Err(entry.error(format!("{name} does not have the rule `{rule}`")));
                    }
                    Change::Score(score) if score > suite.max_score() => {
                        return Err(entry.error(format!(
                            "`score` is above the {} points of {name}",
                            suite.max_score()
                        )));
                    }
                    _ => {}
                }
            }
            if entry.assignment.is_none() {
                let made_for = decisions
                    .ledger
                    .made_for
                    .entry(entry.id.clone())
                    .or_default();
                made_for.insert(digest(&entry), name.to_owned());
                if let Some(other) = theirs
                    .first()
                    .filter(|_| theirs.iter().all(|found| found.assignment != name))
                {
                    decisions.warnings.push(format!(
                        "{} was written for {name}, so it does not change {}. To say which it is for, add `assignment = \"NAME\"`",
                        entry.place, other.assignment
                    ));
                }
            }
            decisions
                .by_assignment
                .entry(name)
                .or_default()
                .entry(entry.id)
                .or_default()
                .push(entry.decision);
        }
        Ok(decisions)
    }
}

impl Decisions {
    pub fn of(&self, id: &str, assignment: &str) -> &[Decision] {
        let of_id = self
            .by_assignment
            .get(assignment)
            .and_then(|by_id| by_id.get(id));
        of_id.map_or(&[], Vec::as_slice)
    }

    /// The ids that have a decision for `assignment`.
    pub fn ids(&self, assignment: &str) -> impl Iterator<Item = &str> {
        self.by_assignment
            .get(assignment)
            .into_iter()
            .flat_map(HashMap::keys)
            .map(String::as_str)
    }

    /// The assignment of `entry`, whose student handed in `theirs` for this run.
    fn assignment_of(
        &self,
        entry: &Adjust,
        mut candidates: BTreeSet<&'static str>,
        theirs: &[&Submission],
    ) -> Result<&'static str> {
        if candidates.is_empty() {
            candidates.extend(theirs.iter().map(|found| found.assignment));
        }
        if candidates.is_empty() {
            let ever = self.ledger.rows.get(&entry.id).into_iter().flatten();
            candidates.extend(ever.filter_map(|name| Some(assignment::named(name)?.name())));
        }
        let is_chosen = |found: &&&Submission| match (&entry.decision.change, &found.work) {
            (Change::File(file), Work::Source(source)) => {
                Path::new(&source.main.path).ends_with(file)
            }
            _ => false,
        };
        match (
            Vec::from_iter(candidates).as_slice(),
            theirs.iter().find(is_chosen),
        ) {
            ([only], _) => Ok(only),
            ([], _) => Err(self.nobody(entry)),
            (_, Some(found)) => Ok(found.assignment),
            (several, None) => Err(entry.error(format!(
                "{:?} handed in more than one assignment ({}); add `assignment = \"NAME\"`",
                entry.id,
                several.join(", ")
            ))),
        }
    }

    fn nobody(&self, entry: &Adjust) -> crate::error::Error {
        let rows = self.ledger.rows.iter();
        let ids = rows.filter(|(_, assignments)| {
            entry
                .assignment
                .is_none_or(|name| assignments.contains(name))
        });
        let nearest = text::nearest(&entry.id, ids.map(|(id, _)| id.as_str()));
        entry.error(format!(
            "no submission has the id {:?}; the nearest is {:?}",
            entry.id,
            nearest.unwrap_or_default()
        ))
    }
}
