//! What the TA is told at once, in the terminal and on the class page.

use std::collections::{BTreeMap, BTreeSet};

use super::rows::ClassRow;
use crate::outcome::{HintName, Record};
use crate::store::Term;
use crate::text;

/// How many students a warning names.
const MOST_NAMED: usize = 10;
/// How many it names of those whom a download lacks: enough for all who skip a week.
const MOST_ABSENT: usize = 50;

pub fn of_records(records: &[Record]) -> Vec<String> {
    let idle = records.iter().flat_map(|record| {
        let entries = record.staff.idle_adjustments.iter();
        entries.map(|entry| format!("{} ({}: {})", record.id, record.assignment, entry.change))
    });
    let idle = about(idle, MOST_NAMED, |entries| {
        format!(
            "these entries of adjustments.toml have no effect, and no student is shown them: {entries}"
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

/// Names the files, by assignment, that a download holds beside those that it is `meant` for.
pub fn of_left_out(files: &BTreeMap<&str, Vec<String>>, meant: &[&str]) -> Vec<String> {
    let meant = text::list(meant.iter().copied(), MOST_NAMED);
    let warning = |(name, files): (&&str, &Vec<String>)| {
        about(files, MOST_NAMED, |files| {
            format!(
                "the download is for {meant}, so these files for {name} are left out: {files}. To \
                 take them, grade it again with -a {name}"
            )
        })
    };
    files.iter().filter_map(warning).collect()
}

/// Names the `students` whose work in the download is that of another assignment.
pub fn of_other_work(students: &[String]) -> Option<String> {
    about(students, MOST_NAMED, |names| {
        format!(
            "what the download holds for these students is their work for another assignment, so \
             it is no new attempt: {names}"
        )
    })
}

/// Names the folder's students who are not among the `ids` of a download.
pub fn of_absent(term: &Term, ids: &[String]) -> Option<String> {
    let graded = term.rows().filter(|(.., row)| row.is_graded());
    let mut absent: BTreeSet<&str> = graded.map(|(id, ..)| id).collect();
    for id in ids {
        absent.remove(id.as_str());
    }
    about(absent, MOST_ABSENT, |names| {
        format!(
            "the download lacks these students, who keep the results that they have: {names}. Give \
             --add for a part of the class; `drop = true` in adjustments.toml takes a result out"
        )
    })
}

/// Names the work in the download that stays dropped.
pub fn of_dropped(term: &Term) -> Option<String> {
    let rows = (term.rows()).filter(|(.., row)| row.is_dropped && row.news.is_some());
    let rows = rows.map(|(id, name, _)| format!("{id} in {name}"));
    about(rows, MOST_NAMED, |names| {
        format!(
            "the download holds work that `drop` in adjustments.toml leaves out: {names}. To grade \
             it, remove that entry"
        )
    })
}

/// Names the drafts, and the students who lack one of the assignments that came together.
pub fn of_class(term: &Term, rows: &[ClassRow]) -> Vec<String> {
    let drafts = rows
        .iter()
        .filter(|row| row.counted().submission.standing.draft);
    let drafts: BTreeSet<&str> = drafts.map(|row| row.id.as_str()).collect();
    let drafts = about(drafts, usize::MAX, |names| {
        format!(
            "these are drafts that were never submitted, and are graded like any other work: {names}"
        )
    });
    let mut by_assignment: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for row in rows {
        by_assignment
            .entry(row.assignment)
            .or_default()
            .insert(&row.id);
    }
    let lacking = by_assignment.iter().filter_map(|(name, ids)| {
        let together = (by_assignment.iter()).filter(|(other, _)| term.came_together(name, other));
        let everyone: BTreeSet<&str> = together.flat_map(|(_, ids)| ids).copied().collect();
        let lacking = everyone.iter().filter(|id| term.row(id, name).is_none());
        let warning = about(lacking, usize::MAX, |names| format!(
            "most students handed in {name}, but these did not, and have no result for it unless you \
             run with -a {name}: {names}"
        ));
        warning.filter(|_| 2 * ids.len() > everyone.len())
    });
    drafts.into_iter().chain(lacking).collect()
}

/// What the folder holds that the class's files do not follow. `edited` are files in `sources/`.
pub fn of_folder(rows: &[ClassRow], edited: &[String]) -> Vec<String> {
    let frozen = rows.iter().filter(|row| row.counted().frozen.is_some());
    let warnings = [
        about(
            frozen.map(|row| format!("{} in {}", row.id, row.assignment)),
            MOST_NAMED,
            |names| {
                format!(
                    "an earlier release left no source for {names}, so those rows keep their scores, whatever \
             is decided or marked. Grade their download again to change that"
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
