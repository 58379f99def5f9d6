//! A decision that the page proposes. It is tried on a copy of the submission before it is saved.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml_edit::Value;

use super::action::Refusal;
use super::class::{ClassState, Key, OpenClass};
use crate::error::{Error, Result};
use crate::outcome::{Points, Record};
use crate::pipeline::Classmates;
use crate::pipeline::class::{self, Purpose};
use crate::report::review_items;
use crate::score::{Change, Settleable};
use crate::store::Term;
use crate::store::adjustments::{self, Adjust, RubricItem};
use crate::text;

/// A submission as the TA saw it.
#[derive(Clone, Deserialize)]
pub struct Seen {
    pub key: Key,
    pub attempt: usize,
    /// That of its decisions. A mark needs none.
    pub version: Option<String>,
}

/// New entries for one submission.
#[derive(Deserialize)]
pub struct Proposal {
    #[serde(flatten)]
    pub seen: Seen,
    /// The keys of each entry, such as `accept_fix = 15`.
    pub changes: Vec<toml::Table>,
    pub reason: String,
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

/// Those of one entry, as they are written into the file.
type Keys = Vec<(String, Value)>;

/// What it takes to try a proposal out, while the class goes on changing.
pub struct Trial {
    /// It holds only the student.
    pub term: Term,
    pub rubric: Vec<RubricItem>,
    classmates: Arc<Classmates>,
    /// `None` while the submission is being graded again.
    before: Option<Record>,
}

impl Trial {
    pub fn of(state: &ClassState, key: &Key) -> Self {
        Self {
            term: state.term.only(&key.0),
            rubric: state.adjustments.rubric.clone(),
            classmates: state.classmates.clone(),
            before: state
                .record(key)
                .filter(|_| state.progress(key).is_none())
                .cloned(),
        }
    }
}

impl OpenClass<'_> {
    /// Refuses an action on a submission that is no longer as it was `seen`.
    pub(super) fn check_seen(&self, state: &ClassState, seen: &Seen) -> Result<(), Refusal> {
        let (key, id) = (&seen.key, text::one_line(&seen.key.0));
        let row = self.row_of(&mut state.term.only(&key.0), key)?;
        let cause = match row.map(|it| it.counted().number) {
            None => format!("{id} is not in the class for {}", text::one_line(&key.1)),
            Some(number) if number != seen.attempt => {
                format!(
                    "attempt {number} of {id} counts now, and you saw attempt {}",
                    seen.attempt
                )
            }
            _ if seen
                .version
                .as_ref()
                .is_some_and(|it| *it != state.version(key)) =>
            {
                format!("a decision about {id} was made elsewhere meanwhile")
            }
            _ => return Ok(()),
        };
        Err(Refusal::conflict(format!(
            "Not saved: {cause}. Look at the page again"
        )))
    }

    /// The score that each of `proposals` would give by itself. Nothing is written.
    pub(super) fn preview(&self, proposals: Vec<Proposal>) -> Result<Vec<Preview>> {
        self.state().check_usable()?;
        let preview = |mut proposal: Proposal| {
            proposal.reason = "Only tried.".to_owned();
            let trial = Trial::of(&self.lock(), &proposal.seen.key);
            let may_run = proposal.changes.iter().all(|it| it.contains_key("file"));
            let tried = self.try_out(&proposal, trial, may_run);
            tried.map_or_else(|error| Preview::Refused(error.to_string()), |it| it.1)
        };
        Ok(proposals.into_iter().map(preview).collect())
    }

    /// The keys of each entry of `proposal`, and what they come to. An `Err` is worded for the page.
    pub(super) fn try_out(
        &self,
        proposal: &Proposal,
        mut trial: Trial,
        may_run: bool,
    ) -> Result<(Vec<Keys>, Preview)> {
        let (key, refuse) = (&proposal.seen.key, |cause: &str| {
            Error::Input(cause.to_owned())
        });
        let absent = || refuse("This submission is not in the class");
        let before = self.row_of(&mut trial.term, key)?.ok_or_else(absent)?;
        let lines = before.counted().own_source().map_or(0, |it| {
            it.main.text.split_inclusive(|&byte| byte == b'\n').count()
        });
        let row = trial.term.row_mut(&key.0, &key.1);
        row.show(before.counted().number);
        let (mut tables, mut changes) = (Vec::new(), Vec::new());
        for (count, typed) in proposal.changes.iter().enumerate() {
            let keys =
                |number| Adjust::keys(&key.0, &key.1, number, values(typed), &proposal.reason);
            let mut entry = adjustments::entry_of(keys(1), &trial.rubric)?;
            let number = row.for_attempt(&entry.decision.change);
            (entry.for_attempt, entry.index) = (Some(number), usize::MAX - count);
            let stands = |it: &Adjust| match (&it.decision.change, &entry.decision.change) {
                (Change::Rubric { item, .. }, Change::Rubric { item: new, .. }) => item == new,
                (old, new) => old == new && it.for_attempt == entry.for_attempt,
            };
            match entry.decision.change {
                Change::Rubric {
                    line: Some(line), ..
                } if line as usize > lines => {
                    return Err(refuse(&format!(
                        "There is no line {line}: the file has {}",
                        text::count(lines, "line")
                    )));
                }
                Change::Attempt(number) => row
                    .check_attempt(&key.0, number as usize)
                    .map_err(Error::Input)?,
                _ => {}
            }
            let is_repeat = before.counted().applied.decisions.iter().any(stands);
            changes.push((entry.decision.change.clone(), is_repeat));
            tables.push(keys(number));
            row.decisions.push(entry);
        }
        class::check_entries(&trial.term, self.course)?;
        if changes.iter().any(|(it, _)| *it == Change::Drop) {
            return Ok((tables, Preview::Score(None)));
        }
        let mut rows = [self.row_of(&mut trial.term, key)?.ok_or_else(absent)?];
        let is_other_work = changes
            .iter()
            .any(|(it, _)| matches!(it, Change::Attempt(_) | Change::File(_)));
        let run = self.run(
            Purpose::Try {
                may_run,
                is_quick: is_other_work,
            },
            &|_| {},
        );
        let (mut done, _) =
            run.regrade(&mut trial.term, &mut rows, Some(trial.classmates), |it| {
                Ok(it.record)
            })?;
        let Some(after) = done.results.pop().filter(|_| done.failures.is_empty()) else {
            return Ok((tables, Preview::NeedsRun(true)));
        };
        let has_deadline = self
            .setup()
            .assignment(&key.1)
            .is_some_and(|it| it.late_percent_per_day.is_some());
        let counts_by_itself = |(change, is_repeat): &(Change, bool)| match change {
            // It may be for an attempt that is still to come.
            Change::ExtraDays(days) => *days > 0 && has_deadline,
            Change::Rubric { .. } | Change::Attempt(_) | Change::Settle(Settleable::LowScore) => {
                !is_repeat
            }
            _ => false,
        };
        let outcome = |record: &Record| {
            let open = review_items::of(self.setup(), record).filter(|it| !it.settled);
            (
                record.score,
                record.source_digest.clone(),
                Vec::from_iter(open.map(|it| it.label())),
            )
        };
        if trial
            .before
            .is_some_and(|it| outcome(&it) == outcome(&after))
            && !changes.iter().any(counts_by_itself)
        {
            let score = after
                .score
                .map_or("not given".to_owned(), |it| it.to_string());
            return Err(refuse(&format!(
                "This would change nothing: the score stays {score}, and it settles no item"
            )));
        }
        Ok((tables, Preview::Score(after.score)))
    }
}

/// `keys` as they are written into the file.
fn values(keys: &toml::Table) -> impl Iterator<Item = (String, Value)> {
    keys.iter().filter_map(|(key, value)| {
        let written = match value.as_str() {
            Some(words) => adjustments::quoted(words),
            None => value.to_string().parse().ok()?,
        };
        Some((key.clone(), written))
    })
}
