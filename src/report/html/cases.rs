//! Every case's verdict, folded by group.

use maud::{Markup, html};

use super::parts::{BytesLeft, verdict};
use crate::outcome::{CaseResult, Record, Verdict};
use crate::report::wording::tally_with_faults;
use crate::text::one_line;

/// The list of cases, as far as there is room. Each group gets the same share of it.
pub fn section(record: &Record, left: BytesLeft) -> Markup {
    if record.cases.is_empty() {
        return html! {};
    }
    let share = left.0 / record.groups.len().max(1);
    html! {
        section.cases {
            h2 { "Every case" }
            div.card {
                @for (index, group) in record.groups.iter().enumerate() {
                    @let cases = record.cases.iter().filter(|case| case.group == index);
                    details {
                        summary {
                            b { (one_line(&group.name)) }
                            span.quiet {
                                @if group.hidden { "hidden · " }
                                (tally_with_faults(cases.clone()))
                            }
                        }
                        (list(cases.collect(), BytesLeft(share)))
                    }
                }
            }
        }
    }
}

/// Failing cases come first, so that they are the last to be left out.
fn list(mut cases: Vec<&CaseResult>, left: BytesLeft) -> Markup {
    let is_accepted = |case: &CaseResult| case.judgement.verdict == Verdict::Accepted;
    cases.sort_by_key(|case| is_accepted(case));
    let item = |case: &CaseResult| {
        html! {
            code { (one_line(&case.name)) } (verdict(&case.judgement))
            @if !is_accepted(case) { p { (case.judgement.message) } }
        }
    };
    html! { ul { (left.items(cases.into_iter().map(item), "more case")) } }
}
