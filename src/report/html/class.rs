//! The class page, and its table of submissions.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::parts::{self, Tone, badge, bar, link};
use super::{attention, document, overview};
use crate::outcome::{Named, Record, Results, RuleResult, Status};
use crate::text::count;

/// The TA's page: what needs their eye, how the class did, and a row for each submission.
pub fn class_page(results: &Results) -> String {
    let submissions = &results.submissions;
    let students: BTreeSet<&str> = submissions.iter().map(|it| it.id.as_str()).collect();
    let assignments: BTreeSet<&str> = submissions
        .iter()
        .map(|it| it.assignment.as_str())
        .collect();
    let twins = attention::identical_sources(submissions);
    let digests = twins
        .iter()
        .filter_map(|set| set[0].source_digest.as_deref());
    let shared_digests: BTreeSet<&str> = digests.collect();
    let body = html! {
        header {
            div {
                p.eyebrow {
                    (count(students.len(), "student")) " · " (count(submissions.len(), "submission"))
                }
                h1 { "Class results" }
            }
            a href="#submissions" { "To the table ↓" }
        }
        (attention::section(results, &twins))
        @for assignment in &results.setup.assignments {
            (overview::section(assignment, submissions))
        }
        section #submissions {
            h2 { "Submissions" }
            (filters(&assignments))
            div.card { table {
                thead { tr {
                    th aria-sort="ascending" { button type="button" { "Student" } }
                    @if assignments.len() > 1 { th { button type="button" { "Assignment" } } }
                    th data-numeric { button type="button" { "Score" } }
                    th { button type="button" { "Findings" } }
                } }
                tbody {
                    @for submission in submissions {
                        @let digest = submission.source_digest.as_deref();
                        @let has_twin = digest.is_some_and(|it| shared_digests.contains(it));
                        (row(submission, assignments.len() > 1, has_twin))
                    }
                }
            } }
        }
        (parts::footer(&results.setup, |name| assignments.contains(name)))
    };
    document(
        "Class results",
        include_str!("class.css"),
        include_str!("table.js"),
        body,
    )
}

/// Hidden until the script runs, since they do nothing without it.
fn filters(assignments: &BTreeSet<&str>) -> Markup {
    html! {
        div.filters hidden {
            input #search type="search" placeholder="Name, fault, hint or rule" aria-label="Search";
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
    }
}

fn row(submission: &Record, names_assignment: bool, has_twin: bool) -> Markup {
    let marks = match submission.score {
        Some(score) if score >= submission.max_score => " full",
        Some(_) => " part",
        None => "",
    };
    let needs_eye = has_twin
        || submission.status == Status::Error
        || attention::reviews(submission).count() > 0;
    html! {
        tr data-kinds={ (submission.status) (marks) @if needs_eye { " eye" } } {
            td { (link(submission)) }
            @if names_assignment { td { (submission.assignment) } }
            td {
                @match submission.score {
                    Some(score) => { b { (score) } (bar(score.0, submission.max_score.0)) }
                    None => "none",
                }
            }
            td { (findings(submission, has_twin)) }
        }
    }
}

/// The spaces keep words apart for the search.
fn findings(submission: &Record, has_twin: bool) -> Markup {
    html! {
        @match submission.status {
            Status::Graded => {}
            Status::Error => { (badge(Tone::Mixed, "error")) " " }
            status => { (badge(Tone::Bad, status.name())) " " }
        }
        @for rule in &submission.rules {
            @match rule.result {
                RuleResult::Pass => {}
                RuleResult::Fail => { (badge(Tone::Bad, rule.name.name())) " " }
                RuleResult::Review => { (badge(Tone::Mixed, &format!("review {}", rule.name))) " " }
            }
        }
        @if has_twin { (badge(Tone::Mixed, "identical source")) " " }
        @if submission.late { (badge(Tone::Mixed, "late")) " " }
        @for (fault, cases) in overview::case_faults(submission) { i { (fault) " ×" (cases) } " " }
        @for hint in &submission.hints { code { (hint.name) } " " }
        @for adjustment in &submission.adjustments {
            small { (adjustment.change) ": " (adjustment.reason) } " "
        }
    }
}
