//! Edits of the TA's files in an open class. Each starts from the files as they are on the disk, is
//! tried before it is saved, and is refused if what it replaces is not what the TA saw.

use serde::{Deserialize, Serialize};

use super::{ClassState, Key, OpenClass};
use crate::error::{Error, Result};
use crate::outcome::Points;
use crate::pipeline::class::prepare;
use crate::pipeline::class::rows::{self, ClassRow};
use crate::store::adjustments::{self, Adjust, AdjustmentsFile, Stamp};
use crate::store::marks::Sheets;
use crate::store::{Questions, Term};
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
        self.edit_adjustments(&mut state, &keys, |file, term| {
            proposals
                .iter()
                .try_for_each(|it| it.add_to(file, term, stamp))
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
            places.extend(entries.map(|it| it.index));
        }
        places.sort();
        places.dedup();
        let keys: Vec<&Key> = withdrawals.iter().map(|it| &it.key).collect();
        Ok(self.edit_adjustments(&mut state, &keys, |file, _| {
            places.iter().rev().for_each(|&index| file.remove(index));
            Ok(())
        })?)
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
        Ok(self.edit_adjustments(&mut state, &[], |file, _| {
            file.set_rubric_item(name, item);
            Ok(())
        })?)
    }

    pub fn put_away(&self, warning: &str, stamp: &Stamp) -> Result<()> {
        self.edit_adjustments(&mut self.state(), &[], |file, _| {
            file.put_away(warning, stamp);
            Ok(())
        })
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
        let number = state.row(key).map_or(0, |row| row.shown.number);
        if state.record(key).is_none() {
            let (id, assignment) = key;
            return Err(
                Error::Input(format!("{id:?} has no submission for {assignment:?}")).into(),
            );
        }
        let mut sheets = Sheets::read(
            self.store.root(),
            &mut state.term,
            &mut Questions::default(),
        )?;
        let attempt = (key.0.clone(), key.1.clone(), number);
        sheets.set(&state.term, &attempt, column, value, stamp)?;
        sheets.save(self.store)?;
        state.versions.clear();
        drop(state);
        let state = self.state();
        Ok(cell(&state))
    }

    /// The score that each of `proposals` would give by itself. Nothing is run or written.
    pub fn preview(&self, proposals: &[Proposal], stamp: &Stamp) -> Result<Vec<Preview>> {
        let state = self.state();
        state.check_usable()?;
        let mut file = AdjustmentsFile::read(self.store.root())?;
        proposals
            .iter()
            .try_for_each(|it| it.add_to(&mut file, &state.term, stamp))?;
        let entries = file.parse()?.entries;
        let count: usize = proposals.iter().map(|it| it.changes.len()).sum();
        let mut new = entries[entries.len().saturating_sub(count)..].iter();
        let preview = |proposal: &Proposal| {
            let mut term = state.term.only(&proposal.key.0);
            let own = new.by_ref().take(proposal.changes.len()).cloned();
            term.row_mut(&proposal.key.0, &proposal.key.1)
                .decisions
                .extend(own);
            let rows =
                prepare::check_entries(&term, self.course).and_then(|()| self.rows_of(&mut term));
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
        edit: impl FnOnce(&mut AdjustmentsFile, &Term) -> Result<()>,
    ) -> Result<()> {
        state.check_usable()?;
        let mut file = AdjustmentsFile::read(self.store.root())?;
        if super::file_versions(self.store) != state.versions {
            return Err(Error::Input(
                "Not saved: the file has just been changed by hand. Try again".to_owned(),
            ));
        }
        edit(&mut file, &state.term)?;
        file.content = file.parse()?;
        self.take(state, file, keys)
    }

    pub(super) fn rows_of(&self, term: &mut Term) -> Result<Vec<ClassRow>> {
        rows::of(term, self.course, self.request, &self.store.files())
    }
}

impl Proposal {
    fn add_to(&self, file: &mut AdjustmentsFile, term: &Term, stamp: &Stamp) -> Result<()> {
        let (id, assignment) = &self.key;
        let row = term.row(id, assignment);
        let row = row
            .ok_or_else(|| Error::Input(format!("{id:?} has no submission for {assignment:?}")))?;
        for keys in &self.changes {
            let for_attempt = row.for_attempt(&adjustments::change_of(keys)?);
            let value = |value: &toml::Value| match value.as_str() {
                Some(words) => Some(adjustments::quoted(words)),
                None => value.to_string().parse().ok(),
            };
            let keys = keys
                .iter()
                .filter_map(|(key, it)| Some((key.clone(), value(it)?)));
            let keys = Adjust::keys(id, assignment, for_attempt, keys, &self.reason);
            file.add(keys.into_iter().chain(stamp.keys()));
        }
        Ok(())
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
