//! The queues of work, and where each submission stands in them. A submission stays in its queue once it
//! is done, so that everyone's share of a queue stays the same.

use serde::Serialize;

use super::class::{ClassState, Key};
use crate::outcome::{FlagName, Points, Record, Setup, Status};
use crate::report::review_items::{self, ReviewItem, Topic};
use crate::score::{Change, Settleable};

/// A score on the cases is low below this share of their points, in percent.
const LOW_PERCENT: i64 = 50;

/// One submission, as the page's lists need it.
#[derive(Serialize)]
pub struct QueuedSubmission<'a> {
    key: Key,
    page: &'a str,
    attempt: usize,
    version: String,
    score: Option<Points>,
    /// The labels of its open items.
    open: Vec<String>,
    /// The edits of its fix.
    edits: Option<u32>,
    /// The ids of those whose program is the same.
    twins: Vec<&'a str>,
    /// For each queue that it is in, whether it is done there.
    decide: Option<bool>,
    low: Option<bool>,
    marks: Option<bool>,
}

pub fn key_of(record: &Record) -> Key {
    (record.id.clone(), record.assignment.clone())
}

pub fn page_of(record: &Record) -> &str {
    record.staff.staff_report.as_deref().unwrap_or_default()
}

/// Whether `item` is for the queue of decisions. A lacking mark has a queue of its own.
fn needs_decision(item: &ReviewItem<'_>) -> bool {
    item.topic() != Topic::Flag(FlagName::Unmarked)
}

/// For a low score that no fix explains: whether someone has read the program and said so.
pub fn low_score(record: &Record, state: &ClassState) -> Option<bool> {
    let is_low = record.case_score?.0 * 100 < record.most_for_cases().0 * LOW_PERCENT;
    let judges_program = |change: &Change| {
        matches!(
            change,
            Change::Settle(Settleable::LowScore)
                | Change::Points(_)
                | Change::Percent(_)
                | Change::Score(_)
        )
    };
    let is_read = || {
        state
            .applied(&key_of(record))
            .decisions
            .iter()
            .any(|it| judges_program(&it.decision.change))
    };
    (is_low && record.fix.is_none() && record.status != Status::Missing).then(is_read)
}

pub fn class<'a>(setup: &Setup, state: &'a ClassState) -> Vec<QueuedSubmission<'a>> {
    let queued = |record: &'a Record| {
        let key = key_of(record);
        let items: Vec<ReviewItem<'_>> = review_items::of(setup, record).collect();
        let open = || items.iter().filter(|it| !it.settled);
        // These leave no item behind, where the others leave a settled one.
        let ends_item = |change: &Change| {
            matches!(
                change,
                Change::Waive(_)
                    | Change::Confirm(_)
                    | Change::CpuMs(_)
                    | Change::File(_)
                    | Change::Source(_)
                    | Change::Attempt(_)
                    | Change::CarryOver(_)
            )
        };
        let had_item = state.row(&key).is_some_and(|row| {
            row.decisions
                .iter()
                .any(|it| ends_item(&it.decision.change))
        });
        QueuedSubmission {
            page: page_of(record),
            attempt: state.attempt(&key),
            version: state.version(&key),
            score: record.score,
            open: open().map(ReviewItem::label).collect(),
            edits: record.fix.as_ref().map(|it| it.edits),
            twins: record
                .staff
                .flags
                .iter()
                .flat_map(|it| &it.with)
                .map(String::as_str)
                .collect(),
            decide: (had_item || items.iter().any(needs_decision))
                .then(|| !open().any(needs_decision)),
            low: low_score(record, state),
            marks: (!record.marks.is_empty() && record.status != Status::Missing)
                .then(|| open().all(needs_decision)),
            key,
        }
    };
    state.records().into_iter().map(queued).collect()
}
