//! The arithmetic from the groups to the score.

use maud::{Markup, html};

use super::parts::bar;
use crate::outcome::{Record, Status};
use crate::text::one_line;

/// The table of points. A submission without a score has none.
pub fn section(submission: &Record) -> Markup {
    let (Some(case_score), Some(score)) = (submission.case_score, submission.score) else {
        return html! {};
    };
    if submission.status != Status::Graded && submission.adjustments.is_empty() {
        return html! {};
    }
    let max = submission.max_score;
    let is_changed = !submission.penalties.is_empty() || !submission.adjustments.is_empty();
    let groups: i64 = submission.groups.iter().map(|group| group.score.0).sum();
    html! {
        section.score {
            h2 { "How the score adds up" }
            div.card { table {
                tbody {
                    @for group in &submission.groups {
                        tr {
                            th scope="row" {
                                (one_line(&group.name))
                                @if group.hidden { span.quiet { " · hidden" } }
                                small { (group.arithmetic) }
                            }
                            td.gauge { (bar(group.score.0, group.max_score.0)) }
                            td.number { b { (group.score) } " / " (group.max_score) }
                        }
                    }
                    @if is_changed {
                        (row("All cases", None, html! { b { (case_score) } " / " (max) }))
                    }
                    @for penalty in &submission.penalties {
                        @let name = format!("Broken rule: {}", penalty.rule);
                        (row(&name, None, html! { b { "−" (penalty.percent) "%" } }))
                    }
                    @for adjustment in &submission.adjustments {
                        @let name = format!("Adjustment: {}", adjustment.change);
                        (row(&name, Some(&adjustment.reason), html! {}))
                    }
                }
                tfoot {
                    (row("Score", submission.arithmetic.as_deref(), html! { b { (score) } " / " (max) }))
                }
            } }
            @if groups != case_score.0 {
                p.note { "Each group is shown rounded down. The score comes from their exact sum." }
            }
        }
    }
}

fn row(name: &str, detail: Option<&str>, points: Markup) -> Markup {
    html! {
        tr {
            th scope="row" colspan="2" { (name) @if let Some(detail) = detail { small { (detail) } } }
            td.number { (points) }
        }
    }
}
