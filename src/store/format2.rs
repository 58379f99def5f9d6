//! Opens a result folder of format 2. Its `term.json` remembered which attempt each entry and each
//! cell of marks was for; that moves into the TA's files. Format 1 goes the same way once it is read.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::adjustments::{Adjust, AdjustmentsFile};
use super::folder::FORMAT;
use super::term::{Remembered, RememberedEntry, Row, Term};
use super::uploads::Uploads;
use crate::score::{Change, Decision};

const DROPPED: &str = "A run without --add left this submission out.";

/// The term that `old` holds.
pub(super) fn read(mut old: Value) -> serde_json::Result<Term> {
    let mut remembered = Vec::new();
    for (id, student) in members(old.get_mut("students")) {
        for (assignment, row) in members(student.get_mut("rows")) {
            remembered.push((id.clone(), assignment.clone(), renumber(row)?));
        }
    }
    let gives_feedback = old["gives_feedback"] == true;
    let gradebook = Deserialize::deserialize(&old["gradebook"])?;
    if let Some(keys) = old.as_object_mut() {
        keys.insert("format".to_owned(), json!(FORMAT));
    }
    let mut term: Term = serde_json::from_value(old)?;
    for (id, assignment, known) in remembered {
        let row = term.row_mut(&id, &assignment);
        row.remembered = Some(Box::new(known));
        // Which ones have counted was not kept, so any may have.
        row.counted = (1..=row.attempts.len()).collect();
    }
    let assignments: Vec<&str> = term.courses.keys().map(String::as_str).collect();
    term.uploads = Uploads::of_format_2(gradebook, gives_feedback, &assignments);
    Ok(term)
}

fn members(object: Option<&mut Value>) -> impl Iterator<Item = (&String, &mut Value)> {
    object.and_then(Value::as_object_mut).into_iter().flatten()
}

/// Format 2 stored a serial for each attempt, and showed its place in time. The number is the latter.
fn renumber(row: &mut Value) -> serde_json::Result<Remembered> {
    let mut known = Remembered::deserialize(&*row)?;
    let mut serials: Vec<usize> = Vec::new();
    for attempt in row["attempts"].as_array_mut().into_iter().flatten() {
        serials.push(Deserialize::deserialize(&attempt["serial"])?);
        attempt["number"] = json!(serials.len());
    }
    let number = |serial: usize| {
        serials
            .iter()
            .position(|&it| it == serial)
            .map_or(1, |it| it + 1)
    };
    for (_, serial) in members(row.get_mut("seen")) {
        *serial = json!(number(Deserialize::deserialize(&*serial)?));
    }
    row["shown"]["number"] = json!(number(Deserialize::deserialize(&row["shown"]["serial"])?));
    for entry in &mut known.decisions {
        let latest = serials.iter().rposition(|&it| it <= entry.latest);
        (entry.number, entry.latest) = (number(entry.number), latest.map_or(1, |it| it + 1));
    }
    for cell in known.typed.values_mut() {
        cell.number = number(cell.number);
    }
    Ok(known)
}

impl Term {
    /// Writes into `file` what the older format remembered of its entries, and an entry for each row
    /// that it had dropped. Doing it again changes nothing.
    pub fn migrate_entries(&mut self, file: &mut AdjustmentsFile) {
        if !self.is_older() {
            return;
        }
        let ids = self.ids();
        let owners = file.content.entries.iter().enumerate();
        let owners = owners.filter_map(|(at, it)| Some((at, ids.find(&it.id).ok()?.to_owned())));
        let mut open: Vec<(usize, String)> = owners.collect();
        let mut dropped = BTreeSet::new();
        for (at, id) in &open {
            let entry = &file.content.entries[*at];
            let drops = entry.decision.change == Change::Drop;
            dropped.extend(drops.then(|| (id.clone(), entry.assignment.clone())));
        }
        // As format 2 did: an entry whose reason was edited is the same one, and of two that are
        // alike the later has stayed.
        open.reverse();
        for (needs_time, needs_reason) in [(true, true), (false, true), (false, false)] {
            open.retain(|(at, id)| !self.recognise(file, *at, id, needs_time, needs_reason));
        }
        for (at, id) in open {
            self.place_new_entry(file, at, &id);
        }
        for (id, name, row) in self.rows() {
            let was_dropped = row.remembered.as_ref().is_some_and(|it| !it.is_in_class);
            if was_dropped && row.is_graded() && dropped.insert((id.to_owned(), Some(name.into())))
            {
                add_drop(file, id, name, row);
            }
        }
    }

    /// Completes the entry at `at`, if the folder remembers it.
    fn recognise(
        &mut self,
        file: &mut AdjustmentsFile,
        at: usize,
        id: &str,
        needs_time: bool,
        needs_reason: bool,
    ) -> bool {
        let entry = file.content.entries[at].clone();
        let is_it = |it: &RememberedEntry| {
            it.change == entry.decision.change
                && (!needs_time || it.at == entry.decision.at)
                && (!needs_reason || it.reason == entry.decision.reason)
        };
        let rows = self
            .students
            .get_mut(id)
            .into_iter()
            .flat_map(|it| &mut it.rows);
        let mut rows = rows.filter(|(name, _)| entry.assignment.is_none() || entry.is_for(name));
        let found = rows.find_map(|(name, row)| {
            let decisions = &mut row.remembered.as_mut()?.decisions;
            let known = decisions.remove(decisions.iter().rposition(is_it)?);
            Some((name, row, known))
        });
        let Some((name, row, known)) = found else {
            return false;
        };
        let for_attempt = match entry.decision.change {
            Change::ExtraDays(_) => None,
            Change::Attempt(typed) if typed as usize != known.number => {
                // An older attempt that came later had moved the number.
                file.set(entry.index, "attempt", (known.number as i64).into());
                file.content.entries[at].decision.change = Change::Attempt(known.number as u32);
                Some(known.latest)
            }
            _ if row.named_by(&entry.decision.change).is_some() => Some(known.latest),
            _ if entry.settles_resubmission() && known.number == row.shown.number => {
                Some(known.latest)
            }
            _ => Some(known.number),
        };
        file.fill_in(at, name, for_attempt);
        true
    }

    /// An entry that was typed after the last run is for what that run showed. If it may be an old
    /// one that was edited, it is left for the run to ask about.
    fn place_new_entry(&self, file: &mut AdjustmentsFile, at: usize, id: &str) {
        let entry = &file.content.entries[at];
        let has_lost_entry = |row: &Row| row.remembered.iter().any(|it| !it.decisions.is_empty());
        let rows = self.students[id]
            .rows
            .iter()
            .filter(|(name, row)| match entry.assignment {
                Some(_) => entry.is_for(name),
                None => row.shown.is_listed || has_lost_entry(row),
            });
        if let [(name, row)] = Vec::from_iter(rows)[..] {
            let is_about_work = !matches!(entry.decision.change, Change::ExtraDays(_))
                && !entry.settles_resubmission()
                && row.named_by(&entry.decision.change).is_none();
            let newly_named = file.content.entries.iter().any(|it| {
                it.id == entry.id
                    && it.for_attempt.is_none()
                    && row.named_by(&it.decision.change).is_some()
            });
            let is_clear = is_about_work && !has_lost_entry(row) && !newly_named;
            file.fill_in(at, name, is_clear.then_some(row.shown.number.max(1)));
        }
    }
}

fn add_drop(file: &mut AdjustmentsFile, id: &str, assignment: &str, row: &Row) {
    let keys = [("drop".to_owned(), true.into())];
    file.add(Adjust::keys(id, assignment, row.latest(), keys, DROPPED));
    file.content.entries.push(Adjust {
        id: id.to_owned(),
        assignment: Some(assignment.to_owned()),
        for_attempt: Some(row.latest()),
        decision: Decision {
            reason: DROPPED.to_owned(),
            ..Change::Drop.into()
        },
        action: None,
        index: file.content.entries.len() + file.content.dropped.len(),
        place: file.name(),
    });
}
