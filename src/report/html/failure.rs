//! The failing cases in full: the smallest of each kind.

use maud::{Markup, html};

use super::parts::{BytesLeft, preformatted, verdict};
use super::replay;
use crate::outcome::{DiffLine, Failure, Record};
use crate::text::{count, list, one_line};

/// How many of the cases that fail in the same way are named.
const NAMED_OTHERS: usize = 6;

/// A card for each way of failing. Past `room`, a card keeps only its message and its command.
pub fn section(submission: &Record, mut room: BytesLeft) -> Markup {
    html! {
        @if !submission.failures.is_empty() {
            section.failures {
                h2 { "What fails" }
                @for (index, failure) in submission.failures.iter().enumerate() {
                    details.card.failure open[index == 0] {
                        summary {
                            b { (one_line(&failure.case)) }
                            (verdict(&failure.judgement))
                            @if !failure.others.is_empty() {
                                span.quiet { "and " (failure.others.len()) " more like it" }
                            }
                        }
                        div.inside {
                            p.message { (failure.judgement.message) }
                            (room.take(evidence(failure)).unwrap_or_default())
                            h3 { "Run it again" }
                            (preformatted(&one_line(&submission.repeat_command(&failure.case))))
                            (others(&failure.others))
                        }
                    }
                }
            }
        }
    }
}

fn evidence(failure: &Failure) -> Markup {
    let explanation = &failure.explanation;
    html! {
        @if let Some(replay) = &explanation.replay { (replay::figure(replay)) }
        @if !explanation.diff.is_empty() { (diff(&explanation.diff)) }
        div.streams {
            div { h3 { "Input" } (preformatted(&failure.input)) }
            div {
                h3 { "Your output" }
                @if failure.output.is_empty() { p.quiet { "Nothing reached the output." } }
                @else { (preformatted(&failure.output)) }
                @if let Some(note) = failure.lost_output() { p.quiet { (note) } }
            }
        }
        @if !failure.stderr.is_empty() { h3 { "Standard error" } (preformatted(&failure.stderr)) }
    }
}

fn diff(lines: &[DiffLine]) -> Markup {
    html! {
        h3 { "Against the nearest legal answer" }
        p.legend { del { "− you printed" } ins { "+ expected" } }
        pre.diff { code {
            @for line in lines {
                @match line {
                    DiffLine::Same(text) => span { "  " (text) },
                    DiffLine::Printed(text) => del { "− " (text) },
                    DiffLine::Expected(text) => ins { "+ " (text) },
                    DiffLine::Skipped(lines) => span.quiet { "⋮ " (count(*lines, "line")) },
                }
            }
        } }
    }
}

fn others(names: &[String]) -> Markup {
    html! {
        @if !names.is_empty() {
            p.quiet.others {
                "Failing in the same way: " (list(names.iter().map(String::as_str), NAMED_OTHERS)) "."
            }
        }
    }
}
