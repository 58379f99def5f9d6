//! What the course's checker has written for the staff.

use maud::{Markup, html};

use super::parts::{BytesLeft, preformatted};
use crate::outcome::{CHECKER_ON, Record};

/// Each message in full, as far as there is room.
pub fn section(record: &Record, mut left: BytesLeft) -> Markup {
    let advice = record.staff.advice.iter();
    let said = advice.filter_map(|it| it.strip_prefix(CHECKER_ON)?.split_once(": "));
    let said: Vec<(&str, &str)> = said.collect();
    let too_long = || html! { p.quiet { "It is too long for this page. Read it under " code { "advice" } " in results.json." } };
    html! {
        @if !said.is_empty() {
            section.failures {
                h2 { "What the checker tells the staff" }
                @for (index, (case, message)) in said.into_iter().enumerate() {
                    details.card.failure open[index == 0] {
                        summary { b { (case) } }
                        div.inside { (left.take(preformatted(message)).unwrap_or_else(too_long)) }
                    }
                }
            }
        }
    }
}
