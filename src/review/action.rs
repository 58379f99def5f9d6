//! What a page can do to the TA's files. An action happens once, whole or not at all, and is refused
//! if what it is about is no longer what the TA saw.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::class::{ClassState, Key, OpenClass};
use super::proposal::{Proposal, Seen, Trial};
use super::undo::{Item, Step, Undo};
use crate::error::{Error, Result};
use crate::store::adjustments::{self, AdjustmentsFile, RubricItem, Stamp};
use crate::store::marks::Sheets;
use crate::store::{self, Questions};

/// How many actions of one tab can be undone.
const MOST_UNDONE: usize = 200;

#[derive(Deserialize)]
pub struct Request {
    /// The same for a double press or a retry.
    id: String,
    tab: String,
    /// What the page calls the action.
    words: String,
    action: Action,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Decide(Vec<Proposal>),
    /// Takes entries back, by their places among the submission's decisions.
    Withdraw {
        #[serde(flatten)]
        seen: Seen,
        places: Vec<usize>,
    },
    /// Gives a rubric item, or moves it to `line`. With `item`, it also makes it.
    Give {
        #[serde(flatten)]
        seen: Seen,
        name: String,
        line: Option<u32>,
        item: Item,
    },
    Rubric {
        name: String,
        was: Item,
        item: Item,
    },
    Mark {
        #[serde(flatten)]
        seen: Seen,
        column: String,
        was: String,
        value: String,
    },
    PutAway(String),
    Undo(Undo),
}

#[derive(Clone, Default, Serialize)]
pub struct Answer {
    pub words: String,
    /// The staff page of the submission that the action was about.
    pub page: Option<String>,
    /// What a cell of marks holds now.
    pub value: Option<String>,
}

pub enum Refusal {
    /// Someone else has changed the same thing.
    Conflict {
        message: String,
        /// What a cell of marks holds now.
        theirs: Option<String>,
        /// Whether `message` asks if an action is to be undone all the same.
        asks: bool,
    },
    Failed(Error),
}

/// What the tabs have done since the server started.
#[derive(Default)]
pub struct History {
    /// By the action's id.
    answers: HashMap<String, Answer>,
    /// Each tab's actions, from the oldest.
    tabs: HashMap<String, Vec<(Answer, Vec<Step>)>>,
}

/// One action, while it is made.
pub struct Edit<'e> {
    pub class: &'e OpenClass<'e>,
    pub state: &'e mut ClassState,
    pub file: AdjustmentsFile,
    pub stamp: &'e Stamp,
    pub steps: Vec<Step>,
}

impl Refusal {
    pub fn conflict(message: String) -> Self {
        Self::Conflict {
            message,
            theirs: None,
            asks: false,
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl History {
    /// Answers once the action is on the disk.
    pub fn act(
        &mut self,
        class: &OpenClass<'_>,
        request: Request,
        stamp: &Stamp,
    ) -> Result<Answer, Refusal> {
        let Request {
            id,
            tab,
            words,
            action,
        } = request;
        let is_id = |it: &str| {
            (8..=32).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_alphanumeric())
        };
        if !is_id(&id) || tab.len() > 64 {
            return Err(Error::Input(
                "an action needs an id of 8 to 32 letters or digits".to_owned(),
            )
            .into());
        } else if let Some(answer) = self.answers.get(&id) {
            return Ok(answer.clone());
        }
        let mut state = class.state();
        state.check_usable()?;
        let file = AdjustmentsFile::read(class.store.root())?;
        if file.content != state.adjustments {
            class.take(&mut state, file.clone())?;
        }
        let mut answer = Answer {
            words,
            ..Answer::default()
        };
        // A server that was killed may have saved it, and not answered.
        if file
            .content
            .entries
            .iter()
            .any(|it| it.action.as_ref() == Some(&id))
        {
            return Ok(answer);
        }
        let edit = Edit {
            class,
            state: &mut state,
            file,
            stamp,
            steps: Vec::new(),
        };
        let done = self.tabs.entry(tab).or_default();
        if let Action::Undo(undo) = action {
            let nothing = || Error::Input("No action of this tab is left to undo".to_owned());
            let (undone, steps) = done.last().ok_or_else(nothing)?;
            answer = undone.clone();
            edit.undo(steps, &undo, &answer.words)?;
            done.pop();
        } else {
            let steps = edit.make(action, &id, &mut answer)?;
            let goes_on = |(_, last): &mut (Answer, Vec<Step>)| Step::absorb(last, &steps);
            if !steps.is_empty() && !done.last_mut().is_some_and(goes_on) {
                done.push((answer.clone(), steps));
                done.drain(..done.len().saturating_sub(MOST_UNDONE));
            }
        }
        self.answers.insert(id, answer.clone());
        Ok(answer)
    }
}

impl Edit<'_> {
    /// Makes and saves `action`, and gives its steps.
    fn make(mut self, action: Action, id: &str, answer: &mut Answer) -> Result<Vec<Step>, Refusal> {
        let all_seen: Vec<&Seen> = match &action {
            Action::Decide(proposals) => proposals.iter().map(|it| &it.seen).collect(),
            Action::Withdraw { seen, .. }
            | Action::Give { seen, .. }
            | Action::Mark { seen, .. } => vec![seen],
            _ => Vec::new(),
        };
        for seen in &all_seen {
            self.class.check_seen(self.state, seen)?;
        }
        answer.page = all_seen
            .first()
            .filter(|_| all_seen.len() == 1)
            .map(|it| store::staff_page(&it.key.0, &it.key.1));
        match action {
            Action::Decide(proposals) => {
                for proposal in &proposals {
                    self.add(proposal, Trial::of(self.state, &proposal.seen.key), id)?;
                }
            }
            Action::Withdraw { seen, places } => self.remove(&seen.key, &places)?,
            Action::Give {
                seen,
                name,
                line,
                item,
            } => self.give(seen, name, line, item, id)?,
            Action::Rubric { name, was, item } => self.set_item(name, was, item)?,
            Action::Mark {
                seen,
                column,
                was,
                value,
            } => {
                answer.value = Some(self.mark(seen, column, &was, &value)?);
                return Ok(self.steps);
            }
            Action::PutAway(warning) if !self.file.content.put_away.contains(&warning) => {
                self.file.put_away(&warning, self.stamp);
                self.steps.push(Step::PutAway(warning));
            }
            Action::PutAway(_) | Action::Undo(_) => {}
        }
        let added = self.save()?.filter(|it| it.action.as_deref() == Some(id));
        let added: Vec<_> = added.cloned().collect();
        self.steps
            .extend((!added.is_empty()).then_some(Step::Added(added)));
        Ok(self.steps)
    }

    /// Saves `adjustments.toml`, and gives its entries.
    pub fn save(&mut self) -> Result<impl Iterator<Item = &adjustments::Adjust>> {
        self.file.content = self.file.parse()?;
        self.class.take(self.state, self.file.clone())?;
        Ok(self.state.adjustments.entries.iter())
    }

    fn add(&mut self, proposal: &Proposal, trial: Trial, id: &str) -> Result<()> {
        for keys in self.class.try_out(proposal, trial, false)?.0 {
            let action = ("action".to_owned(), adjustments::quoted(id));
            self.file
                .add(keys.into_iter().chain(self.stamp.keys()).chain([action]));
        }
        Ok(())
    }

    fn remove(&mut self, key: &Key, places: &[usize]) -> Result<()> {
        let decisions = self.state.row(key).map_or(&[][..], |row| &row.decisions);
        let entries = decisions.iter().enumerate().rev();
        for (place, entry) in entries.filter(|(place, _)| places.contains(place)) {
            let stays =
                |at: &usize| decisions[*at].is_like(entry) && (*at < place || !places.contains(at));
            self.steps.push(Step::Removed {
                key: key.clone(),
                place,
                alike: (0..decisions.len()).filter(stays).count(),
                entry: Box::new(entry.clone()),
                keys: self.file.remove(entry.index),
            });
        }
        match self.steps.is_empty() && !places.is_empty() {
            true => Err(Error::Input(
                "There is no such decision to take back".to_owned(),
            )),
            false => Ok(()),
        }
    }

    fn give(
        &mut self,
        seen: Seen,
        name: String,
        line: Option<u32>,
        item: Item,
        id: &str,
    ) -> Result<(), Refusal> {
        let mut trial = Trial::of(self.state, &seen.key);
        if let Some((points, text)) = item.clone() {
            self.set_item(name.clone(), None, item)?;
            trial.rubric.push(RubricItem {
                name: name.clone(),
                points,
                text,
            });
        }
        let row = trial.term.row_mut(&seen.key.0, &seen.key.1);
        let given = row.applied(seen.attempt).decisions.into_iter();
        let given: Vec<_> = given
            .filter(|it| it.decision.item.as_ref().is_some_and(|it| it.name == name))
            .collect();
        let places = (0..row.decisions.len()).filter(|&at| given.contains(&row.decisions[at]));
        self.remove(&seen.key, &Vec::from_iter(places))?;
        row.decisions.retain(|it| !given.contains(it));
        let mut keys = toml::Table::from_iter([("rubric".to_owned(), name.into())]);
        keys.extend(line.map(|it| ("line".to_owned(), it.into())));
        let reason = given.first().map(|it| it.decision.reason.clone());
        let proposal = Proposal {
            seen,
            changes: vec![keys],
            reason: reason.unwrap_or_default(),
        };
        Ok(self.add(&proposal, trial, id)?)
    }

    fn set_item(&mut self, name: String, before: Item, after: Item) -> Result<(), Refusal> {
        let refuse = |cause: &str| Err(Error::Input(cause.to_owned()).into());
        if self.item(&name) != before {
            let message = "This rubric item was changed elsewhere meanwhile";
            return Err(Refusal::conflict(message.to_owned()));
        }
        let after = after.map(|(points, text)| (points, text.trim().to_owned()));
        match &after {
            Some((_, text)) if text.is_empty() => return refuse("A rubric item needs a text"),
            Some((points, _)) if points.0.abs() > 100_000_000 => {
                return refuse("That is too many points");
            }
            None if self.file.content.uses(&name) > 0 => {
                return refuse("Someone has this item, so it cannot be deleted");
            }
            _ => {}
        }
        self.file.set_rubric_item(
            &name,
            after
                .as_ref()
                .map(|(points, text)| (*points, text.as_str())),
        );
        self.steps.push(Step::Item {
            name,
            before,
            after,
        });
        Ok(())
    }

    /// The rubric item `name`, as the file had it before this action.
    pub fn item(&self, name: &str) -> Item {
        let item = self.file.content.rubric.iter().find(|it| it.name == name)?;
        Some((item.points, item.text.clone()))
    }

    /// Types `value` into the cell that the TA saw as `was`, and gives what it shows then.
    fn mark(
        &mut self,
        seen: Seen,
        column: String,
        was: &str,
        value: &str,
    ) -> Result<String, Refusal> {
        let shown = |state: &ClassState| {
            let mut cells = state
                .row(&seen.key)
                .map(|it| it.applied(seen.attempt).marked.cells());
            cells
                .as_mut()
                .and_then(|it| it.remove(&column))
                .unwrap_or_default()
        };
        let now = shown(self.state);
        if now != was && now != value.trim() {
            return Err(Refusal::Conflict {
                message: format!("Not saved: {column} was changed elsewhere meanwhile"),
                theirs: Some(now),
                asks: false,
            });
        }
        let attempt = (seen.key.0.clone(), seen.key.1.clone(), seen.attempt);
        let before = self.cell(&attempt, &column);
        self.write_cell(&attempt, &column, value)?;
        let (after, now) = (self.cell(&attempt, &column), shown(self.state));
        self.steps.extend((before != after).then_some(Step::Cell {
            attempt,
            column,
            before,
            after,
        }));
        Ok(now)
    }

    /// What the sheets hold for that attempt itself.
    pub fn cell(&self, (id, assignment, number): &store::marks::Key, column: &str) -> String {
        let marked = self
            .state
            .term
            .row(id, assignment)
            .and_then(|it| it.marked.get(number));
        marked
            .and_then(|it| it.cells().remove(column))
            .unwrap_or_default()
    }

    pub fn write_cell(
        &mut self,
        attempt: &store::marks::Key,
        column: &str,
        value: &str,
    ) -> Result<()> {
        let (store, mut term) = (self.class.store, self.state.term.clone());
        let mut sheets = Sheets::read(store.root(), &mut term, &mut Questions::default())?;
        sheets.set(&term, attempt, column, value, self.stamp)?;
        sheets.save(store)?;
        self.class.take(self.state, self.file.clone())
    }
}
