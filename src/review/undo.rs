//! What an action changed, and how that is reversed: all of it, and nothing else.

use serde::Deserialize;
use toml_edit::Value;

use super::action::{Edit, Refusal};
use super::class::Key;
use crate::error::{Error, Result};
use crate::outcome::Points;
use crate::store::adjustments::Adjust;
use crate::store::marks;

/// The points and the text of a rubric item, if there is one.
pub type Item = Option<(Points, String)>;

/// The TA's answer, where undo has asked.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Undo {
    /// Reverses the action although what it wrote has been changed since.
    anyway: bool,
    /// Leaves the action, and forgets it.
    skip: bool,
}

/// One change to the TA's files.
pub enum Step {
    /// The entries that carry the action's id.
    Added(Vec<Adjust>),
    Removed {
        key: Key,
        /// Among the submission's decisions. Of several alike, the last holds, so it goes back there.
        place: usize,
        entry: Box<Adjust>,
        /// How many entries just like it stayed.
        alike: usize,
        keys: Vec<(String, Value)>,
    },
    Item {
        name: String,
        before: Item,
        after: Item,
    },
    Cell {
        attempt: marks::Key,
        column: String,
        before: String,
        after: String,
    },
    PutAway(String),
}

impl Step {
    /// Makes `next` part of the action `last`, if it goes on typing in the same cell.
    pub fn absorb(last: &mut [Self], next: &[Self]) -> bool {
        match (last, next) {
            (
                [
                    Self::Cell {
                        attempt,
                        column,
                        after,
                        ..
                    },
                ],
                [
                    Self::Cell {
                        attempt: same,
                        column: too,
                        before,
                        after: now,
                    },
                ],
            ) if (&*attempt, &*column, &*after) == (same, too, before) => {
                after.clone_from(now);
                true
            }
            _ => false,
        }
    }
}

impl Edit<'_> {
    /// Reverses and saves the `steps` of the action that is called `words`.
    pub fn undo(mut self, steps: &[Step], undo: &Undo, words: &str) -> Result<(), Refusal> {
        let ask = |cause: &str| Refusal::Conflict {
            message: format!("The last action was: {words}. {cause}. Undo it all the same?"),
            theirs: None,
            asks: true,
        };
        if undo.skip {
            return Ok(());
        } else if let Some(cause) = steps
            .iter()
            .find_map(|it| self.changed_since(it))
            .filter(|_| !undo.anyway)
        {
            return Err(ask(&cause));
        }
        let reversed = steps.iter().rev().try_for_each(|it| self.reverse(it));
        match reversed.and_then(|()| self.save().map(drop)) {
            Err(Error::Input(cause)) => Err(ask(&format!(
                "Undoing it fails as the files stand: {cause}"
            ))),
            saved => Ok(saved?),
        }
    }

    /// The entries of the file that carry the id of the action that `added` some.
    fn entries_of(&self, added: &[Adjust]) -> Vec<&Adjust> {
        let entries = self.file.content.entries.iter();
        entries.filter(|it| it.action == added[0].action).collect()
    }

    /// Says so if what `step` left is no longer there as it was.
    fn changed_since(&self, step: &Step) -> Option<String> {
        match step {
            Step::Added(added) => {
                let now = self.entries_of(added);
                let is_same = now.len() == added.len()
                    && now.iter().zip(added).all(|(now, then)| now.is_like(then));
                let what = if now.is_empty() { "removed" } else { "edited" };
                (!is_same).then(|| format!("Its entry in adjustments.toml has been {what} since"))
            }
            Step::Item {
                name,
                before,
                after,
            } => {
                let own = usize::from(before.is_none());
                let is_given = before.is_none() && self.file.content.uses(name) > own;
                (self.item(name) != *after || is_given)
                    .then(|| "The rubric item has been edited or given since".to_owned())
            }
            Step::Cell {
                attempt,
                column,
                after,
                ..
            } => {
                let now = self.cell(attempt, column);
                (now != *after).then(|| format!("The cell has been changed since, to “{now}”"))
            }
            Step::Removed { .. } | Step::PutAway(_) => None,
        }
    }

    fn reverse(&mut self, step: &Step) -> Result<()> {
        match step {
            Step::Added(added) => {
                // An entry that was pasted for another student is the TA's own.
                let is_ours = |it: &&Adjust| {
                    added
                        .iter()
                        .any(|then| (&then.id, &then.assignment) == (&it.id, &it.assignment))
                };
                let ours = self.entries_of(added).into_iter().filter(is_ours);
                for index in Vec::from_iter(ours.map(|it| it.index)).into_iter().rev() {
                    self.file.remove(index);
                }
            }
            Step::Removed {
                key,
                place,
                entry,
                alike,
                keys,
            } => {
                let (ids, entries) = (self.state.term.ids(), self.file.content.entries.iter());
                let own = entries.filter(|it| it.is_for(&key.1) && ids.find(&it.id) == Ok(&key.0));
                let own: Vec<&Adjust> = own.collect();
                // An old copy of the file may have brought it back.
                if own.iter().filter(|it| it.is_like(entry)).count() <= *alike {
                    self.file
                        .insert(own.get(*place).map(|it| it.index), keys.clone());
                }
            }
            Step::Item {
                name, before: None, ..
            } if self.file.content.uses(name) > 0 => {}
            Step::Item { name, before, .. } => {
                let before = before
                    .as_ref()
                    .map(|(points, text)| (*points, text.as_str()));
                self.file.set_rubric_item(name, before);
            }
            Step::Cell {
                attempt,
                column,
                before,
                ..
            } => self.write_cell(attempt, column, before)?,
            Step::PutAway(warning) => self.file.take_out(warning),
        }
        self.file.content = self.file.parse()?;
        Ok(())
    }
}
