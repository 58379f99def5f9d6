//! What the panel beside a submission shows.

use serde::Serialize;

use super::choices::{self, Choice};
use super::class::{ClassState, Key};
use super::queues;
use crate::outcome::{Points, Record, Setup};
use crate::report::review_items;
use crate::score::Change;
use crate::store::marks::{COMMENT, DAYS_LATE, LONGEST_COMMENT};

#[derive(Serialize)]
pub struct Panel {
    key: Key,
    attempt: usize,
    version: String,
    score: Option<Points>,
    max_score: Points,
    /// How far grading it again has come, while that goes on.
    progress: Option<String>,
    problem: Option<String>,
    items: Vec<Item>,
    /// In the order of the file.
    decisions: Vec<Decided>,
    cells: Vec<Cell>,
    rubric: Vec<RubricItem>,
    longest_comment: usize,
}

#[derive(Serialize)]
struct Item {
    label: String,
    title: String,
    evidence: String,
    choices: Vec<Choice>,
}

/// The entries that one action wrote, or one entry that was typed by hand.
#[derive(Serialize)]
struct Decided {
    /// Among the submission's entries.
    places: Vec<usize>,
    change: String,
    reason: String,
    /// Whether it holds for the attempt that counts.
    applies: bool,
    /// The rubric's item that it gives, and the line that this is pinned to.
    rubric: Option<(String, Option<u32>)>,
}

/// One of `marks.csv`.
#[derive(Serialize)]
struct Cell {
    column: String,
    value: String,
    max: Option<Points>,
}

#[derive(Serialize)]
struct RubricItem {
    name: String,
    points: Points,
    text: String,
    /// How many entries give it.
    uses: usize,
}

pub fn panel(setup: &Setup, state: &ClassState, record: &Record) -> Panel {
    let key = queues::key_of(record);
    let applied = state.applied(&key);
    let open = review_items::of(setup, record).filter(|it| !it.settled);
    let item = |it: review_items::ReviewItem<'_>| Item {
        label: it.label(),
        title: it.topic().title(),
        evidence: it.evidence(),
        choices: choices::of(&it),
    };
    let low = (queues::low_score(record, state) == Some(false)).then(|| Item {
        label: "low-score".to_owned(),
        title: "A low score that no fix explains".to_owned(),
        evidence: "Read the program: it may be worth more than its cases earn.".to_owned(),
        choices: choices::for_low_score(record),
    });
    let entries = Vec::from_iter(
        state
            .row(&key)
            .into_iter()
            .flat_map(|row| &row.decisions)
            .enumerate(),
    );
    let actions =
        entries.chunk_by(|(_, one), (_, next)| one.action.is_some() && one.action == next.action);
    let decisions = actions.map(|entries| {
        let changes = entries.iter().map(|(_, it)| it.decision.shown().change);
        let first = entries[0].1;
        Decided {
            places: entries.iter().map(|(place, _)| *place).collect(),
            change: Vec::from_iter(changes).join(", and "),
            reason: first.decision.reason.clone(),
            applies: applied.decisions.contains(first),
            rubric: match &first.decision.change {
                Change::Rubric { item, line } => Some((item.clone(), *line)),
                _ => None,
            },
        }
    });
    let typed = applied.marked.cells();
    let cell = |column: &str, max| Cell {
        column: column.to_owned(),
        value: typed.get(column).cloned().unwrap_or_default(),
        max,
    };
    let has_deadline = setup
        .assignment(&record.assignment)
        .is_some_and(|it| it.late_percent_per_day.is_some());
    let marks = record
        .marks
        .iter()
        .map(|it| cell(&it.name, Some(it.max_score)));
    let others = [Some(COMMENT), has_deadline.then_some(DAYS_LATE)];
    let rubric = state.adjustments.rubric.iter().map(|it| RubricItem {
        name: it.name.clone(),
        points: it.points,
        text: it.text.clone(),
        uses: state.adjustments.uses(&it.name),
    });
    Panel {
        attempt: state.attempt(&key),
        longest_comment: LONGEST_COMMENT,
        version: state.version(&key),
        score: record.score,
        max_score: record.max_score,
        progress: state.progress(&key),
        problem: state.problem.clone(),
        items: open.map(item).chain(low).collect(),
        decisions: decisions.collect(),
        cells: marks
            .chain(others.into_iter().flatten().map(|it| cell(it, None)))
            .collect(),
        rubric: rubric.collect(),
        key,
    }
}
