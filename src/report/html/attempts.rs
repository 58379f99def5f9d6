//! For the staff: a student's attempts, what was set aside, and what changed between two of them.

use maud::{Markup, html};

use super::parts::{self, BytesLeft};
use crate::outcome::Record;
use crate::report::wording::diff_lines;
use crate::text::one_line;

/// Nothing for a student with one attempt.
pub fn section(record: &Record, mut left: BytesLeft) -> Markup {
    let staff = &record.staff;
    let rows = staff.attempts.iter().rev().map(|it| {
        html! {
            tr {
                td { (it.number) @if it.counts { " " b { "counts" } } }
                td { @match it.score { Some(score) => (score), None => "none" } }
                td { (it.time) }
                td { (one_line(&it.download)) }
            }
        }
    });
    let rows: Vec<Markup> = rows.map_while(|row| left.take(row)).collect();
    html! {
        @if staff.attempts.len() > 1 {
            section #attempts {
                h2 { "Attempts" }
                table.attempts {
                    tr { th { "Attempt" } th { "Score" } th { "When" } th { "Download" } }
                    @for row in rows { (row) }
                }
                @if !staff.set_aside.is_empty() {
                    h3 { "Set aside" }
                    (left.share(50, |left| left.items(staff.set_aside.iter().map(|it| html! { p { (one_line(it)) } }), "item")))
                }
                @if let Some((from, to, diff)) = &staff.details.attempt_diff {
                    h3 { "From attempt " (from) " to attempt " (to) }
                    @if diff.is_empty() { p { "The code is the same." } } @else { (parts::diff(&diff_lines(diff))) }
                }
            }
        }
    }
}
