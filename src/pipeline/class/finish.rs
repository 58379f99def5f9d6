//! The class's own files, and the rows that leave them.

use std::collections::BTreeMap;

use super::rows::ClassRow;
use crate::error::Result;
use crate::outcome::{Points, Record, Results};
use crate::store::{self, Shown, Store, Term};
use crate::{report, text};

/// Writes the class's files, and notes in `term` what they show. It gives a line for each score that
/// has changed, if there was an earlier run.
pub fn write(
    store: &Store,
    term: &mut Term,
    rows: &[ClassRow],
    results: &Results,
) -> Result<Option<Vec<String>>> {
    store.save_with(store::GRADES, |out| report::csv::write(out, results))?;
    store.save(store::INDEX, report::html::class_page(results).as_bytes())?;
    store.save_with(store::RESULTS, |out| report::json::write(out, results))?;

    let class = || rows.iter().zip(&results.submissions);
    let by_key: BTreeMap<(&str, &str), (&ClassRow, &Record)> = class()
        .map(|it| ((it.0.id.as_str(), it.0.assignment), it))
        .collect();
    let had_scores = term.rows().any(|(.., row)| row.shown.is_listed);
    let mut changes = Vec::new();
    for (id, assignment, stored) in term.rows_mut() {
        let before = stored.shown;
        let listed = by_key.get(&(id, assignment));
        match listed {
            Some((row, _)) => stored.show(row.counted().number),
            None => store.remove_row(id, assignment, stored)?,
        }
        stored.shown.is_listed = listed.is_some();
        stored.shown.score = listed.and_then(|(_, record)| record.score);
        let (before, after) = (score(before), score(stored.shown));
        if before != after {
            let (before, after) = (
                before.unwrap_or("new".to_owned()),
                after.unwrap_or("dropped".to_owned()),
            );
            changes.push(format!(
                "{} ({assignment}): {before} → {after}",
                text::one_line(id)
            ));
        }
    }
    let sources: Vec<_> = class()
        .map(|(row, record)| (record, row.counted().listed_source()))
        .collect();
    for assignment in term.courses.keys() {
        store.list_sources(assignment, &sources)?;
    }
    // Last, so that a run that is cut off before this still reports its changes the next time.
    store.save_term(term)?;
    Ok(had_scores.then_some(changes))
}

fn score(shown: Shown) -> Option<String> {
    shown.is_listed.then(|| {
        shown
            .score
            .as_ref()
            .map_or("error".to_owned(), Points::to_string)
    })
}
