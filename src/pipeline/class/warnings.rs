//! What the TA is told at once, in the terminal and on the class page.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::rows::ClassRow;
use crate::outcome::{HintName, Record};
use crate::store::Term;
use crate::text;

/// How many students a warning names.
const MOST_NAMED: usize = 10;

pub fn of_records(records: &[Record]) -> Vec<String> {
    let idle: Vec<String> = records
        .iter()
        .flat_map(|record| {
            let entries = record.staff.idle_adjustments.iter();
            entries.map(|entry| format!("{} ({}: {})", record.id, record.assignment, entry.change))
        })
        .collect();
    let idle = (!idle.is_empty()).then(|| {
        format!(
            "these entries of adjustments.toml have no effect, and no student is shown them: {}",
            text::list(idle.iter().map(String::as_str), MOST_NAMED)
        )
    });

    // Zeros that are owed only to a compiler that is stricter than older ones.
    let mut by_advice: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for record in records.iter().filter(|record| {
        record
            .hints
            .iter()
            .any(|hint| hint.name == HintName::NewerCompiler)
    }) {
        if let Some(advice) = record.staff.advice.last() {
            by_advice.entry(advice).or_default().push(&record.id);
        }
    }
    let stricter = by_advice
        .into_iter()
        .map(|(advice, ids)| format!("{} did not compile: {advice}", text::list(ids, MOST_NAMED)));
    idle.into_iter().chain(stricter).collect()
}

/// `words` about `names`, if there are any.
fn about<T: AsRef<str>>(
    names: impl IntoIterator<Item = T>,
    most: usize,
    words: impl Fn(String) -> String,
) -> Option<String> {
    let names: Vec<T> = names.into_iter().collect();
    (!names.is_empty()).then(|| words(text::list(names.iter().map(T::as_ref), most)))
}

/// Names the drafts, and the students who lack an assignment that most handed in.
pub fn of_class(rows: &[ClassRow]) -> Vec<String> {
    let drafts = rows.iter().filter(|row| row.counted().submission.draft);
    let drafts: BTreeSet<&str> = drafts.map(|row| row.id.as_str()).collect();
    let drafts = about(drafts, usize::MAX, |names| {
        format!(
            "these are drafts that were never submitted, and are graded like any other work: {names}"
        )
    });
    let everyone: BTreeSet<&str> = rows.iter().map(|row| row.id.as_str()).collect();
    let mut by_assignment: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for row in rows {
        by_assignment
            .entry(row.assignment)
            .or_default()
            .insert(&row.id);
    }
    let usual = by_assignment
        .iter()
        .filter(|(_, ids)| 2 * ids.len() > everyone.len());
    let lacking = usual.filter_map(|(name, ids)| {
        about(everyone.difference(ids), usize::MAX, |names| format!(
            "most students handed in {name}, but these did not, and have no result for it unless you \
             run with -a {name}: {names}"
        ))
    });
    drafts.into_iter().chain(lacking).collect()
}

/// What the folder holds that the class's files do not follow. `edited` are files in `sources/`.
pub fn of_folder(term: &Term, rows: &[ClassRow], edited: &[String]) -> Vec<String> {
    let listed: HashSet<(&str, &str)> = rows
        .iter()
        .map(|row| (row.id.as_str(), row.assignment))
        .collect();
    let assignments: HashSet<&str> = rows.iter().map(|row| row.assignment).collect();
    let absent = term.rows().filter(|&(id, name, row)| {
        !row.decisions.is_empty() && assignments.contains(name) && !listed.contains(&(id, name))
    });
    let frozen = rows.iter().filter(|row| row.counted().frozen.is_some());
    let warnings = [
        about(absent.map(|(id, ..)| id), MOST_NAMED, |names| {
            format!(
                "adjustments.toml has entries for {names}, who had a row once and have none now. If a \
             student's id has changed, change it there too"
            )
        }),
        about(
            frozen.map(|row| format!("{} in {}", row.id, row.assignment)),
            MOST_NAMED,
            |names| {
                format!(
                    "an earlier release left no source for {names}, so those rows keep their scores, whatever \
             is decided or marked. Grade their download again with --add to change that"
                )
            },
        ),
        about(edited, MOST_NAMED, |names| {
            format!(
                "these files have been edited, so they are left as they are and are not the student's \
             code: {names}. Move them elsewhere, and the student's come back"
            )
        }),
    ];
    warnings.into_iter().flatten().collect()
}
