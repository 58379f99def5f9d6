//! Ties each entry of `adjustments.toml` to the row and the attempt that it was written for.
//!
//! An entry that is new is about what the folder showed the TA last: that attempt and, unless the
//! entry names one, that assignment. The folder remembers this for as long as the entry stands.

use std::collections::{BTreeMap, BTreeSet};

use super::adjustments::Adjust;
use super::decisions::BoundEntry;
use super::term::{Row, Student, Term};
use crate::course::Course;
use crate::error::Result;
use crate::intake;
use crate::score::Change;
use crate::text;

/// An entry with its assignment, and with what the folder remembers of it.
struct Placed<'a> {
    entry: &'a Adjust,
    assignment: String,
    known: Option<BoundEntry>,
}

impl Term {
    /// Gives each of `entries` its row and attempt, and gives what the TA should know of that. An
    /// entry that would reach nobody is an error, so none is lost.
    pub fn bind(
        &mut self,
        entries: &[Adjust],
        course: &Course,
        keeps_others: bool,
    ) -> Result<Vec<String>> {
        let mut by_id: BTreeMap<String, Vec<&Adjust>> = BTreeMap::new();
        let ids = self.ids();
        for entry in entries {
            let id = ids.find(&entry.id).map_err(|cause| entry.error(cause))?;
            by_id.entry(id.to_owned()).or_default().push(entry);
        }
        let mut warnings = Vec::new();
        for (id, student) in &mut self.students {
            let placed = place(student, &by_id.remove(id).unwrap_or_default(), course)?;
            for it in &placed {
                check(it, course)?;
                warnings.extend(other_assignment(student, it, keeps_others));
            }
            for (name, row) in &mut student.rows {
                row.bind(placed.iter().filter(|it| it.assignment == *name).collect())?;
                warnings.extend(row.repeats());
            }
        }
        Ok(warnings)
    }
}

/// Finds the assignment of each of one student's `entries`, and takes what is remembered of them
/// out of the student's rows.
fn place<'a>(
    student: &mut Student,
    entries: &[&'a Adjust],
    course: &Course,
) -> Result<Vec<Placed<'a>>> {
    let mut known: Vec<Option<(String, BoundEntry)>> = entries.iter().map(|_| None).collect();
    // An entry whose reason alone was edited is still the same decision. Of two that are alike, the
    // one that was deleted is told by its time, or else taken to be the older.
    for (needs_time, needs_reason) in [(true, true), (false, true), (false, false)] {
        for (entry, known) in entries
            .iter()
            .zip(&mut known)
            .rev()
            .filter(|(_, it)| it.is_none())
        {
            let is_it = |it: &BoundEntry| {
                it.change == entry.decision.change
                    && (!needs_time || it.at == entry.decision.at)
                    && (!needs_reason || it.reason == entry.decision.reason)
            };
            let rows = student.rows.iter_mut();
            let mut rows =
                rows.filter(|(name, _)| entry.assignment.as_ref().is_none_or(|it| it == *name));
            *known = rows.find_map(|(name, row)| {
                let at = row.decisions.iter().rposition(is_it)?;
                Some((name.clone(), row.decisions.remove(at)))
            });
        }
    }
    let place = |(&entry, known): (&&'a Adjust, Option<(String, BoundEntry)>)| {
        let (assignment, known) = match known {
            Some((assignment, known)) => (assignment, Some(known)),
            None => (assignment_of(entry, student, course)?, None),
        };
        Ok(Placed {
            entry,
            assignment,
            known,
        })
    };
    entries.iter().zip(known).map(place).collect()
}

/// The assignment of an entry that is new.
fn assignment_of(entry: &Adjust, student: &Student, course: &Course) -> Result<String> {
    if let Some(name) = &entry.assignment {
        return match student.rows.contains_key(name) {
            true => Ok(name.to_owned()),
            false => Err(entry.error(format!(
                "{:?} has no submission for the assignment {name:?}, only for {}",
                entry.id,
                text::list(student.rows.keys().map(String::as_str), 20)
            ))),
        };
    }
    let those = |fits: &dyn Fn(&Row) -> bool| -> Option<Vec<&str>> {
        let rows = student.rows.iter().filter(|(_, row)| fits(row));
        Some(rows.map(|(name, _)| name.as_str()).collect::<Vec<_>>()).filter(|it| !it.is_empty())
    };
    // An entry that is new beside one that has gone may be that one, edited.
    let mut names =
        those(&|row| row.shown.is_listed || row.decisions.iter().any(|it| !it.names_assignment))
            .or_else(|| those(&|row| row.news.is_some()))
            .or_else(|| those(&|_| true))
            .unwrap_or_default();
    if let Change::File(file) = &entry.decision.change {
        let by_name = intake::assignment_of(file, &course.config.wanted(None));
        let offers = |name: &str| student.rows[name].attempts.iter().any(|it| it.offers(file));
        let fitting = names
            .iter()
            .copied()
            .filter(|&name| by_name.map_or_else(|| offers(name), |it| it == name));
        if let [only] = fitting.collect::<Vec<&str>>()[..] {
            names = vec![only];
        }
    }
    match names[..] {
        [only] => Ok(only.to_owned()),
        _ => Err(entry.error(format!(
            "{:?} handed in more than one assignment ({}); add `assignment = \"NAME\"`",
            entry.id,
            names.join(", ")
        ))),
    }
}

/// Refuses an entry that the course has no room for.
fn check(
    Placed {
        entry, assignment, ..
    }: &Placed,
    course: &Course,
) -> Result<()> {
    let Some(suite) = course.suites.iter().find(|it| it.name() == assignment) else {
        return Ok(());
    };
    match entry.decision.change {
        Change::Waive(rule) | Change::Confirm(rule)
            if !suite.settings.penalties.contains_key(&rule) =>
        {
            Err(entry.error(format!("{assignment} does not have the rule `{rule}`")))
        }
        Change::Score(score) if score > suite.max_score() => Err(entry.error(format!(
            "`score` is above the {} points of {assignment}",
            suite.max_score()
        ))),
        _ => Ok(()),
    }
}

/// A warning for an entry that names no assignment, and is for none that this run grades.
fn other_assignment(student: &Student, placed: &Placed, keeps_others: bool) -> Option<String> {
    let is_for_none =
        placed.entry.assignment.is_none() && !student.rows[&placed.assignment].is_graded();
    let (other, _) = student
        .rows
        .iter()
        .find(|(_, row)| is_for_none && row.is_graded())?;
    Some(format!(
        "{} was written for {}, so it does not change {other}. To say which it is for, add `assignment = \"NAME\"`",
        placed.entry.place, placed.assignment
    ))
}

impl Row {
    fn bind(&mut self, placed: Vec<&Placed>) -> Result<()> {
        let mut named = None;
        for it in placed.iter().filter(|it| it.known.is_none()) {
            named = self.named_by(it.entry)?.or(named);
        }
        // Whoever writes of several attempts while the folder showed one means those that are coming.
        let (about_several, attempts) = match self.shown.attempts {
            ..=1 => (self.latest(), self.attempts.len()),
            attempts => (self.shown.number, attempts),
        };
        let bind = |it: &&Placed| {
            let change = &it.entry.decision.change;
            let (number, attempts) = match (&it.known, self.named_by(it.entry)) {
                (Some(known), _) => (known.number, known.attempts),
                (None, own) => match own?.or(named) {
                    Some(number) => (number, attempts.max(number)),
                    None if BoundEntry::answers_resubmission(change) => (about_several, attempts),
                    None => (self.shown.number.max(1), attempts),
                },
            };
            Ok(BoundEntry::new(it.entry, number, attempts))
        };
        self.decisions = placed.iter().map(bind).collect::<Result<_>>()?;
        Ok(())
    }

    /// The number of the attempt that `entry` tells to count, if it does.
    fn named_by(&self, entry: &Adjust) -> Result<Option<usize>> {
        let attempt = match &entry.decision.change {
            Change::Attempt(number) => {
                Some(self.attempts.get(*number as usize - 1).ok_or_else(|| {
                    let held = text::count(self.attempts.len(), "attempt");
                    entry.error(format!(
                        "there is no attempt {number}; the folder holds {held} of {:?}",
                        entry.id
                    ))
                })?)
            }
            Change::File(file) => self.attempts.iter().rfind(|it| it.is_named_by(file)),
            _ => None,
        };
        Ok(attempt.map(|it| it.number))
    }

    /// A warning for each entry that adds up with one just like it, as after pasting twice.
    fn repeats(&self) -> impl Iterator<Item = String> {
        let mut seen = BTreeSet::new();
        self.decisions.iter().filter_map(move |it| {
            let number = match it.change {
                Change::Points(_) | Change::Percent(_) | Change::Rubric { .. } => Some(it.number),
                Change::ExtraDays(_) => None,
                _ => return None,
            };
            (!seen.insert((it.change.to_string(), &it.reason, number))).then(|| {
                format!("{} repeats an earlier entry ({}), and both count. If it stands twice by mistake, remove one", it.place, it.change)
            })
        })
    }
}
