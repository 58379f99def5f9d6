//! The arithmetic from the groups to the score.

use maud::{Markup, html};

use super::parts::bar;
use crate::outcome::{Points, Record, Status};
use crate::report::wording::lateness_and_cost;
use crate::text::one_line;

/// The table of points. It is left out if there is no score, or only a zero with nothing to
/// explain.
pub fn section(record: &Record) -> Markup {
    let steps = steps(record);
    let has_steps = !steps.0.is_empty();
    let Some(score) = record
        .score
        .filter(|_| has_steps || record.status == Status::Graded)
    else {
        return html! {};
    };
    let groups: i64 = record.groups.iter().map(|group| group.score.0).sum();
    html! {
        section.score {
            h2 { "How the score adds up" }
            div.card { table {
                tbody {
                    @for group in &record.groups {
                        tr {
                            th scope="row" {
                                (one_line(&group.name))
                                @if group.hidden { span.quiet { " · hidden" } }
                                small { (group.arithmetic) }
                            }
                            td.gauge { (bar(group.score.0, group.max_score.0)) }
                            td.number { (out_of(group.score, group.max_score)) }
                        }
                    }
                    @if let Some(cases) = record.case_score.filter(|_| has_steps) {
                        (row("All cases", None, out_of(cases, record.most_for_cases())))
                    }
                    (steps)
                }
                tfoot { (row("Score", record.arithmetic.as_deref(), out_of(score, record.max_score))) }
            } }
            @if !record.groups.is_empty() && Some(Points(groups)) != record.case_score {
                p.note { "Each group is shown rounded down. The score comes from their exact sum." }
            }
        }
    }
}

/// A row for each thing that stands between the cases and the score.
fn steps(record: &Record) -> Markup {
    html! {
        @if let Some(fix) = record.fix.as_ref().filter(|_| record.is_scored_with_fix()) {
            (row("All cases, with the fix", Some("before its fee"), out_of(fix.case_score, record.most_for_cases())))
        }
        @for penalty in record.charged_penalties() {
            @let name = format!("Broken rule: {}", penalty.rule);
            (row(&name, None, html! { b { "−" (penalty.percent) "%" } }))
        }
        @for mark in &record.marks {
            @let name = format!("Mark: {}", one_line(&mark.name));
            @match mark.score {
                Some(score) => (row(&name, None, out_of(score, mark.max_score))),
                None => (row(&name, Some("not yet marked"), html! { "– / " (mark.max_score) })),
            }
        }
        @let times = record.details.scoring.times.as_deref();
        @match lateness_and_cost(record) {
            Some(late) => (row(&format!("Handed in {late}"), times, html! {})),
            None => @if times.is_some() { (row("Extension", times, html! {})) },
        }
        @for adjustment in &record.adjustments {
            @let name = format!("Adjustment: {}", adjustment.change);
            (row(&name, Some(&adjustment.signed_reason()), html! {}))
        }
    }
}

fn out_of(points: Points, most: Points) -> Markup {
    html! { b { (points) } " / " (most) }
}

fn row(name: &str, detail: Option<&str>, points: Markup) -> Markup {
    html! {
        tr {
            th scope="row" colspan="2" { (name) @if let Some(detail) = detail { small { (detail) } } }
            td.number { (points) }
        }
    }
}
