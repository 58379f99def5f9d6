//! What the records of a run give the TA cause to be told at once.

use std::collections::{BTreeMap, BTreeSet};

use crate::outcome::{Record, Results};
use crate::store::Decisions;
use crate::text;

/// How many students a warning names.
const MOST_NAMED: usize = 10;

pub fn of(records: &[Record]) -> Vec<String> {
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
            .any(|hint| hint.name == "newer-compiler")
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

/// Names the students who have a decision for one of the class's assignments, and no row for it.
pub fn of_absent(decisions: &Decisions, results: &Results) -> Option<String> {
    let assignments = results
        .setup
        .assignments
        .iter()
        .map(|setup| setup.name.as_str());
    let mut absent: BTreeSet<(&str, &str)> = assignments
        .flat_map(|name| decisions.ids(name).map(move |id| (id, name)))
        .collect();
    for row in &results.submissions {
        absent.remove(&(&row.id, &row.assignment));
    }
    (!absent.is_empty()).then(|| {
        format!(
            "adjustments.toml has entries for {}, who had a row once and have none now. If a student's id has changed, change it there too",
            text::list(absent.iter().map(|(id, _)| *id), MOST_NAMED)
        )
    })
}
