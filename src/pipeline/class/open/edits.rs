//! Edits of the TA's files in an open class. Each starts from the files as they are on the disk, is
//! tried before it is saved, and is refused if what it replaces is not what the TA saw.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{ClassState, Key, OpenClass};
use crate::error::{Error, Result};
use crate::outcome::Points;
use crate::pipeline::class::marks;
use crate::pipeline::class::rows::{self, ClassRow};
use crate::store::Term;
use crate::store::adjustments::{Adjust, AdjustmentsFile, Stamp};
use crate::text;

/// New entries for one submission.
#[derive(Deserialize)]
pub struct Proposal {
    pub key: Key,
    /// That of the submission when the TA saw it.
    pub version: String,
    /// The keys of each entry, such as `accept_fix = 15`.
    pub changes: Vec<toml::Table>,
    pub reason: String,
}

/// Entries to take back, by their places among one submission's decisions.
#[derive(Deserialize, Serialize)]
pub struct Withdrawal {
    pub key: Key,
    pub version: String,
    pub places: Vec<usize>,
}

/// What a proposal would come to.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Preview {
    Score(Option<Points>),
    /// Only running the program can tell.
    NeedsRun(bool),
    Refused(String),
}

pub enum Refusal {
    /// Someone else has changed the same thing. For a cell of marks, this is what it holds now.
    Conflict {
        message: String,
        theirs: Option<String>,
    },
    Failed(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl OpenClass<'_> {
    /// Adds the entries of all `proposals`, or of none. Gives what takes them back.
    pub fn decide(
        &self,
        proposals: &[Proposal],
        stamp: &Stamp,
    ) -> Result<Vec<Withdrawal>, Refusal> {
        let mut state = self.state();
        for proposal in proposals {
            state.check_version(&proposal.key, &proposal.version)?;
        }
        let keys: Vec<&Key> = proposals.iter().map(|it| &it.key).collect();
        self.edit_adjustments(&mut state, &keys, |file| {
            proposals.iter().try_for_each(|it| it.add_to(file, stamp))
        })?;
        let withdrawal = |proposal: &Proposal| {
            let count = state
                .row(&proposal.key)
                .map_or(0, |row| row.decisions.len());
            Withdrawal {
                key: proposal.key.clone(),
                version: state.version(&proposal.key),
                places: (count.saturating_sub(proposal.changes.len())..count).collect(),
            }
        };
        Ok(proposals.iter().map(withdrawal).collect())
    }

    pub fn withdraw(&self, withdrawals: &[Withdrawal]) -> Result<(), Refusal> {
        let mut state = self.state();
        let mut places = Vec::new();
        for Withdrawal {
            key,
            version,
            places: own,
        } in withdrawals
        {
            state.check_version(key, version)?;
            let entries = own
                .iter()
                .filter_map(|&place| state.row(key)?.decisions.get(place));
            places.extend(entries.map(|it| it.place.clone()));
        }
        let places: Vec<&str> = places.iter().map(String::as_str).collect();
        let keys: Vec<&Key> = withdrawals.iter().map(|it| &it.key).collect();
        Ok(self.edit_adjustments(&mut state, &keys, |file| file.remove(&places))?)
    }

    /// Adds, changes or removes the rubric's item `name`, which the TA saw as `was`.
    pub fn set_rubric_item(
        &self,
        name: &str,
        was: Option<(Points, &str)>,
        item: Option<(Points, &str)>,
    ) -> Result<(), Refusal> {
        let mut state = self.state();
        let now = state.adjustments.rubric.iter().find(|it| it.name == name);
        if now.map(|it| (it.points, it.text.as_str())) != was {
            let message =
                "This rubric item was changed elsewhere meanwhile. It is shown as it is now"
                    .to_owned();
            return Err(Refusal::Conflict {
                message,
                theirs: None,
            });
        }
        Ok(self.edit_adjustments(&mut state, &[], |file| file.set_rubric_item(name, item))?)
    }

    pub fn put_away(&self, warning: &str, stamp: &Stamp) -> Result<()> {
        self.edit_adjustments(&mut self.state(), &[], |file| file.put_away(warning, stamp))
    }

    /// Types `value` into the cell of marks that the TA saw as `was`. Gives what it holds then.
    pub fn mark(
        &self,
        key: &Key,
        column: &str,
        was: &str,
        value: &str,
        stamp: &Stamp,
    ) -> Result<String, Refusal> {
        let mut state = self.state();
        state.check_usable()?;
        let cell = |state: &ClassState| {
            state
                .applied(key)
                .marked
                .cells()
                .remove(column)
                .unwrap_or_default()
        };
        let now = cell(&state);
        if now != was && now != value.trim() {
            let message = format!("Not saved: {column} was changed elsewhere meanwhile");
            return Err(Refusal::Conflict {
                message,
                theirs: Some(now),
            });
        }
        marks::write_cell(
            self.store,
            self.course,
            &state.term,
            &key.0,
            &key.1,
            column,
            value,
            stamp,
        )?;
        // A mark that is typed anew is for the attempt that counts, even if it equals the old one.
        state.term.row_mut(&key.0, &key.1).typed.remove(column);
        state.versions.clear();
        drop(state);
        let state = self.state();
        self.remember(&state.term);
        Ok(cell(&state))
    }

    /// The score that each of `proposals` would give by itself. Nothing is run or written.
    pub fn preview(&self, proposals: &[Proposal], stamp: &Stamp) -> Result<Vec<Preview>> {
        let state = self.state();
        state.check_usable()?;
        let mut file = AdjustmentsFile::read(self.store.root())?;
        proposals
            .iter()
            .try_for_each(|it| it.add_to(&mut file, stamp))?;
        let entries = file.parse()?.entries;
        let count: usize = proposals.iter().map(|it| it.changes.len()).sum();
        let (old, new) = entries.split_at(entries.len().saturating_sub(count));
        let mut new = new.iter();
        let preview = |proposal: &Proposal| {
            let mut term = state.term.only(&proposal.key.0);
            let places: HashSet<&str> = term
                .rows()
                .flat_map(|it| &it.2.decisions)
                .map(|it| it.place.as_str())
                .collect();
            let own = old.iter().filter(|it| places.contains(it.place.as_str()));
            let own: Vec<Adjust> = own
                .chain(new.by_ref().take(proposal.changes.len()))
                .cloned()
                .collect();
            let rows = term
                .bind(&own, self.course, true)
                .and_then(|_| self.rows_of(&mut term, &state));
            let row = rows.map(|rows| rows.into_iter().find(|it| it.assignment == proposal.key.1));
            match row.map(|row| self.run(&term, &|_| {}).saved_score(row?.counted())) {
                Ok(Some(score)) => Preview::Score(score),
                Ok(None) => Preview::NeedsRun(true),
                Err(error) => Preview::Refused(error.to_string()),
            }
        };
        Ok(proposals.iter().map(preview).collect())
    }

    /// Saves `adjustments.toml` after `edit`, if the submissions of `keys` can be graded with it.
    fn edit_adjustments(
        &self,
        state: &mut ClassState,
        keys: &[&Key],
        edit: impl FnOnce(&mut AdjustmentsFile) -> Result<()>,
    ) -> Result<()> {
        state.check_usable()?;
        let mut file = AdjustmentsFile::read(self.store.root())?;
        if super::file_versions(self.store) != state.versions {
            return Err(Error::Input(
                "Not saved: the file has just been changed by hand. Try again".to_owned(),
            ));
        }
        edit(&mut file)?;
        let adjustments = file.parse()?;
        let (term, marks) = self.bind(state.term.clone(), &adjustments)?;
        for (id, _) in keys {
            self.rows_of(&mut term.only(id), state)?;
        }
        file.save(self.store)?;
        self.remember(&term);
        state.take(term, marks, adjustments);
        Ok(())
    }

    fn rows_of(&self, term: &mut Term, state: &ClassState) -> Result<Vec<ClassRow>> {
        rows::of(
            term,
            self.course,
            &state.marks,
            self.request,
            &self.store.files(),
        )
    }

    /// Stores which attempt each decision is for. If that fails the decision is saved all the same, and
    /// the next run takes it for the attempt that was last shown.
    fn remember(&self, term: &Term) {
        let _ = self.store.save_term(term);
    }
}

impl Proposal {
    fn add_to(&self, file: &mut AdjustmentsFile, stamp: &Stamp) -> Result<()> {
        self.changes.iter().try_for_each(|keys| {
            let keys: Vec<(String, toml::Value)> = keys.clone().into_iter().collect();
            file.add(&self.key.0, &self.key.1, &keys, &self.reason, stamp)
        })
    }
}

impl ClassState {
    pub fn check_usable(&self) -> Result<()> {
        self.problem
            .clone()
            .map_or(Ok(()), |problem| Err(Error::Input(problem)))
    }

    fn check_version(&self, key: &Key, version: &str) -> Result<(), Refusal> {
        self.check_usable()?;
        if self.record(key).is_some() && self.version(key) == version {
            return Ok(());
        }
        let id = text::one_line(&key.0);
        let message = format!(
            "Not saved: a decision about {id} was made elsewhere meanwhile. Look at it, and decide again"
        );
        Err(Refusal::Conflict {
            message,
            theirs: None,
        })
    }
}
