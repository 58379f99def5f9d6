//! Every case's verdict, folded by group.

use maud::{Markup, html};

use super::parts::{BytesLeft, verdict};
use crate::outcome::{CaseResult, Record, Verdict};
use crate::text::{count, one_line};

/// The list of cases, as far as `room` goes. Each group gets the same share of it.
pub fn section(submission: &Record, room: BytesLeft) -> Markup {
    if submission.cases.is_empty() {
        return html! {};
    }
    let share = room.0 / submission.groups.len().max(1);
    html! {
        section.cases {
            h2 { "Every case" }
            div.card {
                @for (index, group) in submission.groups.iter().enumerate() {
                    @let cases = submission.cases.iter().filter(|case| case.group == index);
                    details {
                        summary {
                            b { (one_line(&group.name)) }
                            span.quiet { (group.accepted) " of " (group.cases) " accepted" }
                        }
                        (list(cases.collect(), BytesLeft(share)))
                    }
                }
            }
        }
    }
}

/// Failing cases come first, so that they are the last to be left out.
fn list(mut cases: Vec<&CaseResult>, mut room: BytesLeft) -> Markup {
    let is_accepted = |case: &CaseResult| case.judgement.verdict == Verdict::Accepted;
    cases.sort_by_key(|case| is_accepted(case));
    let item = |case: &&CaseResult| {
        room.take(html! {
            li {
                code { (one_line(&case.name)) } (verdict(&case.judgement))
                @if !is_accepted(case) { p { (case.judgement.message) } }
            }
        })
    };
    let items: Vec<Markup> = cases.iter().map_while(item).collect();
    let left_out = cases.len() - items.len();
    html! {
        ul {
            @for item in items { (item) }
            @if left_out > 0 {
                li.quiet { (count(left_out, "more case")) ", left out to keep this page small" }
            }
        }
    }
}
