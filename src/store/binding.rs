//! Gives each entry of `adjustments.toml` to the row that it names. Where an entry or a row of marks
//! leaves out its assignment or its attempt, that is written in if there is no doubt, or asked for.

use std::collections::BTreeSet;

use super::adjustments::{Adjust, Adjustments, AdjustmentsFile};
use super::term::{Row, Student, Term};
use crate::error::{Error, Result};
use crate::outcome::FlagName;
use crate::score::{Change, Settleable};
use crate::text;

/// The lines that could be about more than one piece of work, each with what to add to it.
#[derive(Default)]
pub struct Questions(Vec<String>);

impl Questions {
    /// Asks the line at `place` for the `key`, which can have these `values`.
    pub fn ask(&mut self, place: &str, id: &str, key: &str, values: Vec<String>) {
        let (id, values) = (text::one_line(id), values.join(" or "));
        self.0.push(format!("  {place} ({id}): {key} {values}"));
    }

    /// The error that lists them, if there are any.
    pub fn check(self) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        Err(Error::Input(format!(
            "these lines do not say which work they judged, and it could be more than one. Each \
             staff page lists the attempts. Nothing was changed; complete the lines, and run again:\n{}",
            self.0.join("\n")
        )))
    }
}

impl Student {
    /// The assignments that a line with the `typed` one can be about. Those that come with this
    /// run's download count only for a student who is new. An `Err` is the cause.
    pub(super) fn assignments(&self, id: &str, typed: Option<&str>) -> Result<Vec<String>, String> {
        let those = |fits: &dyn Fn(&str, &Row) -> bool| {
            let rows = self.rows.iter().filter(|(name, row)| fits(name, row));
            Some(Vec::from_iter(rows.map(|(name, _)| name.clone()))).filter(|it| !it.is_empty())
        };
        let found = match typed {
            Some(typed) => those(&|name, _| name == typed)
                .or_else(|| those(&|name, _| name.eq_ignore_ascii_case(typed))),
            None => those(&|_, row| !row.counted.is_empty()).or_else(|| those(&|_, _| true)),
        };
        found.ok_or_else(|| {
            format!(
                "{id:?} has no submission for the assignment {:?}, only for {}",
                typed.unwrap_or_default(),
                text::list(self.rows.keys().map(String::as_str), 20)
            )
        })
    }
}

impl Row {
    /// The attempts that a line without one can be about: those that have ever counted, and those
    /// that the TA tells to count.
    pub(super) fn judged_attempts(&self) -> Vec<usize> {
        let named = self
            .decisions
            .iter()
            .filter_map(|it| self.named_by(&it.decision.change));
        let all: BTreeSet<usize> = named.chain(self.counted.iter().copied()).collect();
        match all.is_empty() {
            true => vec![self.latest()],
            false => Vec::from_iter(all),
        }
    }

    /// An `Err` says that there is no attempt `number`.
    pub fn check_attempt(&self, id: &str, number: usize) -> Result<(), String> {
        if (1..=self.attempts.len().max(1)).contains(&number) {
            return Ok(());
        }
        let held = text::count(self.attempts.len(), "attempt");
        Err(format!(
            "there is no attempt {number}; the folder holds {held} of {id:?}"
        ))
    }

    /// Whether `change` is about all attempts so far, and is to be looked at anew when another
    /// comes. Its `for_attempt` is the latest, even where an earlier one counts.
    fn answers_latest(&self, change: &Change) -> bool {
        let settles = Change::Settle(Settleable::Flag(FlagName::Resubmitted));
        [Change::Drop, settles].contains(change) || self.named_by(change).is_some()
    }

    /// The `for_attempt` of a `change` that is made while looking at the row's page.
    pub fn for_attempt(&self, change: &Change) -> usize {
        match self.answers_latest(change) {
            true => self.latest_shown(),
            false => self.shown_or_latest(),
        }
    }

    /// The values that `for_attempt` can have in an `entry` that lacks it.
    fn candidates(&self, entry: &Adjust) -> Vec<usize> {
        let (judged, latest) = (self.judged_attempts(), self.latest_shown());
        match entry.decision.change {
            Change::ExtraDays(_) => Vec::new(),
            Change::Drop if judged.len() > 1 => {
                Vec::from_iter(BTreeSet::from_iter([judged, vec![latest]].concat()))
            }
            ref change if self.answers_latest(change) => vec![latest],
            Change::CarryOver(_) | Change::Settle(_) if self.shown.number > 0 => {
                vec![self.shown.number]
            }
            _ => judged,
        }
    }
}

impl Term {
    /// Gives each row its entries, and fills in what they lack. An entry that would reach nobody is
    /// an error, so none is lost.
    pub fn bind(&mut self, file: &mut AdjustmentsFile, questions: &mut Questions) -> Result<()> {
        let (ids, mut placed) = (self.ids(), Vec::new());
        for (at, entry) in file.content.entries.iter().enumerate() {
            let id = ids.find(&entry.id).map_err(|cause| entry.error(cause))?;
            let names = self.students[id].assignments(id, entry.assignment.as_deref());
            match &names.map_err(|cause| entry.error(cause))?[..] {
                [only] => placed.push((at, id.to_owned(), only.clone())),
                names => {
                    let keys = names.iter().map(|it| format!("`assignment = {it:?}`"));
                    questions.ask(&entry.place, id, "add", keys.collect());
                }
            }
        }
        // Twice, as what is filled in depends on the row's other entries.
        self.hand_out(&file.content.entries, &placed);
        for (at, id, name) in &placed {
            let (entry, row) = (&file.content.entries[*at], &self.students[id].rows[name]);
            for number in row
                .named_by(&entry.decision.change)
                .into_iter()
                .chain(entry.for_attempt)
            {
                (row.check_attempt(id, number)).map_err(|cause| entry.error(cause))?;
            }
            match (entry.for_attempt, &row.candidates(entry)[..]) {
                (None, several @ [_, _, ..]) => {
                    let keys = several.iter().map(|it| format!("`for_attempt = {it}`"));
                    questions.ask(&entry.place, id, "add", keys.collect());
                }
                (_, numbers) => file.fill_in(*at, name, numbers.first().copied()),
            }
        }
        self.hand_out(&file.content.entries, &placed);
        self.drop_rows(&file.content.dropped)
    }

    /// Gives the rows that the folder has before a download their entries, as far as these say
    /// whose they are, and notes which of them are dropped.
    pub fn bind_known(&mut self, known: &Adjustments) {
        let (ids, entries) = (self.ids(), &known.entries);
        let placed = entries.iter().enumerate().filter_map(|(at, entry)| {
            let id = ids.find(&entry.id).ok()?;
            let names = self.students[id].assignments(id, entry.assignment.as_deref());
            let [name] = <[String; 1]>::try_from(names.ok()?).ok()?;
            Some((at, id.to_owned(), name))
        });
        self.hand_out(entries, &Vec::from_iter(placed));
        for (_, name, row) in self.rows_mut() {
            let own = row
                .decisions
                .iter()
                .filter(|it| it.decision.change == Change::Drop);
            let whole = known.dropped.iter().filter(|it| it.is_for(name));
            let mut until = own
                .map(|it| it.for_attempt)
                .chain(whole.map(|_| row.dropped_at));
            row.is_dropped = until.any(|it| it.is_none_or(|number| number == row.latest()));
        }
    }

    /// `placed` has the place of an entry, and the id and the assignment of its row.
    fn hand_out(&mut self, entries: &[Adjust], placed: &[(usize, String, String)]) {
        self.rows_mut().for_each(|(.., row)| row.decisions.clear());
        for (at, id, name) in placed {
            self.row_mut(id, name).decisions.push(entries[*at].clone());
        }
    }

    /// Notes which rows are dropped. Each of `assignments` drops the attempts that the folder had
    /// when the entry was first read.
    fn drop_rows(&mut self, assignments: &[Adjust]) -> Result<()> {
        let mut dropping = Vec::new();
        for entry in assignments {
            let rows = || self.rows().filter(|it| entry.is_for(it.1)).map(|it| it.2);
            if rows().next().is_none() {
                let all: BTreeSet<&str> = self.rows().map(|it| it.1).collect();
                let all = text::list(all, 20);
                return Err(entry.error(format!("the folder has no such assignment, only {all}")));
            }
            dropping.push((entry, rows().all(|row| row.dropped_at.is_none())));
        }
        for (_, name, row) in self.rows_mut() {
            let whole = dropping.iter().find(|(entry, _)| entry.is_for(name));
            row.dropped_at = whole.and_then(|&(_, is_new)| match is_new {
                true => Some(row.latest_shown()),
                false => row.dropped_at,
            });
            row.decisions.extend(whole.map(|&(entry, _)| Adjust {
                for_attempt: row.dropped_at,
                ..entry.clone()
            }));
            let latest = Some(row.latest());
            let drops =
                |it: &Adjust| it.decision.change == Change::Drop && it.for_attempt == latest;
            row.is_dropped = row.decisions.iter().any(drops);
        }
        Ok(())
    }
}
