//! The class page, and its table of submissions.

use std::collections::BTreeSet;

use deunicode::deunicode;
use maud::{Markup, html};

use super::parts::{self, BytesLeft, link, percent};
use super::{BODY_BYTES, attention, document, overview};
use crate::outcome::{Named, Record, Results, Setup, Status, Verdict};
use crate::report::mistakes::{self, Kind, Mistake};
use crate::report::order::by_name;
use crate::report::review_items::{self, ReviewItem};
use crate::report::wording::lateness_and_cost;
use crate::text::count;

/// The list of work and the mistakes each get at least this many bytes, even if the table has used
/// up the page's limit.
const MIN_LIST_BYTES: usize = 40_000;

/// The TA's page: what needs their eye, how the class did, and a row for each submission.
pub fn class_page(results: &Results) -> String {
    let class = by_name(&results.submissions);
    let students: BTreeSet<&str> = class.iter().map(|it| it.id.as_str()).collect();
    let assignments: BTreeSet<&str> = class.iter().map(|it| it.assignment.as_str()).collect();
    let mut left = BytesLeft(BODY_BYTES);
    let table = left.spend(table(&results.setup, &class, &assignments));
    let room = (left.0 / 3).max(MIN_LIST_BYTES) / assignments.len().max(1);
    let overviews = left.spend(html! {
        @for assignment in &results.setup.assignments {
            (overview::section(assignment, &class, BytesLeft(room)))
        }
    });
    let body = html! {
        header {
            div {
                p.eyebrow { (count(students.len(), "student")) " · " (count(class.len(), "submission")) }
                h1 { "Class results" }
            }
            a href="#submissions" { "To the table ↓" }
        }
        (attention::of_class(results, &class, BytesLeft(left.0.max(MIN_LIST_BYTES))))
        (overviews) (table)
        (parts::footer(&results.setup, |name| assignments.contains(name)))
    };
    document(
        "Class results",
        &[include_str!("class.css"), include_str!("attention.css")],
        &[include_str!("table.js")],
        body,
    )
}

fn table(setup: &Setup, class: &[&Record], assignments: &BTreeSet<&str>) -> Markup {
    html! {
        section #submissions {
            h2 { "Submissions" }
            (filters(assignments))
            div.card { table {
                thead { tr {
                    th aria-sort="ascending" { button type="button" { "Student" } }
                    @if assignments.len() > 1 { th { button type="button" { "Assignment" } } }
                    th data-numeric { button type="button" { "Score" } }
                    th { button type="button" { "Findings" } }
                } }
                tbody { @for record in class { (row(setup, record, assignments.len() > 1)) } }
            } }
        }
    }
}

/// Hidden until the script runs, since they do nothing without it.
fn filters(assignments: &BTreeSet<&str>) -> Markup {
    html! {
        div.filters hidden {
            input #search type="search" autocomplete="off" placeholder="Name, LMS id or finding" aria-label="Search";
            select #kind autocomplete="off" aria-label="Kind of result" {
                option value="" { "All results" }
                option value="eye" { "Needs your eye" }
                option value="full" { "Full marks" }
                option value="part" { "Below full marks" }
                option value=(Status::CompileError) { "Does not compile" }
                option value=(Status::Missing) { "No C source" }
                option value=(Status::Error) { "Not graded" }
            }
            select #assignment autocomplete="off" aria-label="Assignment" hidden[assignments.len() < 2] {
                option value="" { "All assignments" }
                @for name in assignments { option { (name) } }
            }
            output.quiet #shown {}
        }
        p #printed-filter {}
    }
}

/// One row of the table. Its markup is short, as a class may have thousands of rows. The filter
/// script reads its CSS classes.
fn row(setup: &Setup, record: &Record, names_assignment: bool) -> Markup {
    let marks = record.score.map(|score| {
        if score < record.max_score {
            "part"
        } else {
            "full"
        }
    });
    let status = (record.status != Status::Graded).then(|| record.status.name());
    let open: Vec<ReviewItem> = review_items::of(setup, record)
        .filter(|item| !item.settled)
        .collect();
    let eye = (!open.is_empty()).then_some("eye");
    let kinds: Vec<&str> = [marks, status, eye].into_iter().flatten().collect();
    let ascii = (!record.id.is_ascii()).then(|| deunicode(&record.id));
    let mistakes = mistakes::of(record);
    let codes = codes(record, &open, &mistakes);
    html! {
        tr class=(kinds.join(" ")) data-ascii=[ascii] data-lms=[&record.lms_id] data-codes=[codes] {
            td { (link(record)) }
            @if names_assignment { td { (record.assignment) } }
            @match record.score {
                Some(score) => td style={ "--full:" (percent(score.0, record.max_score.0)) "%" } { (score) },
                None => td { "none" },
            }
            td { (findings(record, &open, &mistakes)) }
        }
    }
}

/// The names that the manual and JSON give to a row's findings, for the search box.
fn codes(record: &Record, open: &[ReviewItem], mistakes: &[Mistake]) -> Option<String> {
    let judgements = record.cases.iter().map(|case| &case.judgement);
    let failed = judgements.filter(|it| it.verdict != Verdict::Accepted);
    let failed: BTreeSet<_> = failed.map(|it| (it.verdict, it.fault)).collect();
    let of_cases = failed
        .into_iter()
        .flat_map(|(verdict, fault)| [Some(verdict.name()), fault.map(Named::name)]);
    let codes: BTreeSet<&str> = (of_cases.flatten())
        .chain(open.iter().map(|it| it.topic().name()))
        .chain(mistakes.iter().map(|it| it.kind.name()))
        .chain(record.hints.iter().map(|it| it.name.name()))
        .chain((record.status == Status::CompileError).then(|| record.status.name()))
        .collect();
    (!codes.is_empty()).then(|| Vec::from_iter(codes).join(" "))
}

/// A row's findings. `strong` is what costs points besides the cases, and `mark` what waits for the
/// TA. The spaces keep the words apart for the search box.
fn findings(record: &Record, open: &[ReviewItem], mistakes: &[Mistake]) -> Markup {
    let words = mistakes
        .iter()
        .filter(|it| !matches!(it.kind, Kind::Status(_)));
    let words: Vec<String> = words.map(|it| it.kind.words()).collect();
    let right = record.count(Verdict::Accepted) + record.count(Verdict::Presentation);
    html! {
        @for item in open { mark { (item.words()) } " " }
        @if let Some(late) = lateness_and_cost(record) { strong { (late) } " " }
        @match record.status {
            Status::Graded => { (right) " of " (count(record.cases.len(), "case")) " right" }
            Status::CompileError => "does not compile",
            Status::Missing => "no C source",
            Status::Error => {}
        }
        @if !words.is_empty() { " · " (words.join("; ")) }
        @if let Some(times) = &record.details.scoring.times { " " small { (times) } }
        @if record.is_scored_with_fix() { " " small { "scored with its fix" } }
        @for adjustment in &record.adjustments {
            " " small { (adjustment.change) ": " (adjustment.reason) }
        }
    }
}
