//! The class page, and its table of submissions.

use std::collections::BTreeSet;

use deunicode::deunicode;
use maud::{Markup, html};

use super::parts::{self, BytesLeft, link, percent};
use super::{BODY_BYTES, attention, document, overview};
use crate::outcome::{Named, Record, Results, Setup, Status};
use crate::report::order::by_name;
use crate::report::review_items::{self, ReviewItem};
use crate::report::wording::{lateness, tally_with_faults};
use crate::text::count;

/// The list of work gets at least this many bytes, even if the table has used up the page's limit.
const MIN_ATTENTION_BYTES: usize = 40_000;

/// The TA's page: what needs their eye, how the class did, and a row for each submission.
pub fn class_page(results: &Results) -> String {
    let class = by_name(&results.submissions);
    let students: BTreeSet<&str> = class.iter().map(|it| it.id.as_str()).collect();
    let assignments: BTreeSet<&str> = class.iter().map(|it| it.assignment.as_str()).collect();
    let mut left = BytesLeft(BODY_BYTES);
    let figures_and_table = left.spend(html! {
        @for assignment in &results.setup.assignments {
            (overview::section(assignment, &results.submissions))
        }
        (table(&results.setup, &class, &assignments))
    });
    let body = html! {
        header {
            div {
                p.eyebrow { (count(students.len(), "student")) " · " (count(class.len(), "submission")) }
                h1 { "Class results" }
            }
            a href="#submissions" { "To the table ↓" }
        }
        (attention::of_class(results, &class, BytesLeft(left.0.max(MIN_ATTENTION_BYTES))))
        (figures_and_table)
        (parts::footer(&results.setup, |name| assignments.contains(name)))
    };
    document(
        "Class results",
        &[include_str!("class.css"), include_str!("attention.css")],
        &[include_str!("table.js"), include_str!("copy.js")],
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
            input #search type="search" placeholder="Name, verdict, flag, hint or rule" aria-label="Search";
            select #kind aria-label="Kind of result" {
                option value="" { "All results" }
                option value="eye" { "Needs your eye" }
                option value="full" { "Full marks" }
                option value="part" { "Below full marks" }
                @for status in &Status::ALL[1..] { option { (status) } }
            }
            select #assignment aria-label="Assignment" hidden[assignments.len() < 2] {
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
    html! {
        tr class=(kinds.join(" ")) data-ascii=[ascii] {
            td { (link(record)) }
            @if names_assignment { td { (record.assignment) } }
            @match record.score {
                Some(score) => td style={ "--full:" (percent(score.0, record.max_score.0)) "%" } { (score) },
                None => td { "none" },
            }
            td { (findings(record, &open)) }
        }
    }
}

/// A row's findings. `strong` is what costs points, and `mark` what waits for the TA. The spaces
/// keep the words apart for the search box.
fn findings(record: &Record, open: &[ReviewItem]) -> Markup {
    html! {
        @if matches!(record.status, Status::CompileError | Status::Missing) { strong { (record.status) } " " }
        @for penalty in &record.penalties { strong { (penalty.rule) } " " }
        @for item in open { mark { (item.label()) } " " }
        @if let Some(late) = lateness(record) { strong { (late) } " " }
        (tally_with_faults(record.cases.iter()))
        @for hint in &record.hints { " " code { (hint.name) } }
        @if record.fix.as_ref().is_some_and(|fix| fix.granted) { " " small { "scored with its fix" } }
        @for adjustment in &record.adjustments {
            " " small { (adjustment.change) ": " (adjustment.reason) }
        }
    }
}
