//! The failing cases in full: the smallest of each kind.

use maud::{Markup, html};

use super::parts::{self, BytesLeft, preformatted, verdict};
use super::replay;
use crate::outcome::{Explanation, Failure, Record, Verdict};
use crate::report::wording::{
    capitalised, command_line, given_file, invisible_signs, numbered_lines,
};
use crate::text::{list, one_line};

/// How many of the cases that fail in the same way are named.
const NAMED_OTHERS: usize = 6;
/// The lines of an output that are visible without scrolling. `submission.css` prints as many.
const LINES_IN_VIEW: usize = 8;

/// A card for each way in which visible cases fail, or for the one case that was asked for.
pub fn visible(failures: &[&Failure], left: BytesLeft) -> Markup {
    let mut verdicts = failures.iter().map(|it| it.judgement.verdict);
    let passes = verdicts.all(|verdict| verdict == Verdict::Accepted);
    let title = if passes { "The case" } else { "What fails" };
    section(title, failures, left)
}

/// A card for each way in which hidden cases fail.
pub fn hidden(record: &Record, left: BytesLeft) -> Markup {
    section(
        "What fails in hidden groups",
        &Vec::from_iter(&record.staff.details.hidden_failures),
        left,
    )
}

/// Where there is no more room, a card keeps only its message and its command.
fn section(title: &str, failures: &[&Failure], mut left: BytesLeft) -> Markup {
    html! {
        @if !failures.is_empty() {
            section.failures {
                h2 { (title) }
                @for (index, failure) in failures.iter().enumerate() {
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
                            (left.take(evidence(failure)).unwrap_or_default())
                            h3 { "Run it again" }
                            (preformatted(&one_line(&failure.command)))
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
    let cited_line = failure.cited.as_ref().map(|cited| cited.line);
    html! {
        @if let Some(line) = command_line(&failure.args) { h3 { "Run as" } (preformatted(&line)) }
        @if let Some(note) = failure.so_far_note() { p.message { (note) } }
        @if let Some(replay) = &explanation.replay {
            (replay::figure(replay))
        }
        @if !explanation.diff.is_empty() { (diff(explanation)) }
        @if let Some(cited) = failure.cited.as_ref().filter(|it| it.line > LINES_IN_VIEW) {
            h3 { "Around output line " (cited.line) }
            (output(&cited.text, cited.first, cited_line))
        }
        div.streams.answered[failure.answer.is_some()] {
            div {
                h3 { "Input" }
                @if failure.input.is_empty() { p.quiet { "The input is empty." } }
                @else {
                    (preformatted(&failure.input))
                    @if let Some(note) = failure.input_note() { p.quiet { "It has " (note) "." } }
                }
                @for file in &failure.files {
                    h3 { (capitalised(&given_file(file))) }
                    @if let Some(start) = file.start.as_ref().filter(|it| !it.is_empty()) { (preformatted(start)) }
                }
            }
            div {
                h3 { "Your output" }
                @if failure.output.is_empty() { p.quiet { "Nothing reached the output." } }
                @else { (output(&failure.output, 1, cited_line)) }
                @if let Some(note) = failure.lost_output() { p.quiet { (note) } }
            }
            @if let Some(answer) = &failure.answer {
                div {
                    h3 { "A right output" }
                    @if answer.is_empty() { p.quiet { "It is empty." } }
                    @else { (output(answer, 1, None)) }
                }
            }
        }
        @if !failure.stderr.is_empty() { h3 { "Standard error" } (preformatted(&failure.stderr)) }
    }
}

/// Lines of an output, numbered from `first`.
fn output(text: &str, first: usize, cited: Option<usize>) -> Markup {
    html! {
        ol.lines.output start=(first) {
            @for (number, line) in numbered_lines(text, first) {
                @match number {
                    None => li.cut { (line) },
                    _ if number == cited => li.cited { (line) },
                    _ => li { (line) },
                }
            }
        }
    }
}

fn diff(explanation: &Explanation) -> Markup {
    let lines = &explanation.diff;
    html! {
        h3 { "Against " (explanation.compared_with()) @if let Some(file) = &explanation.file { " " (file) } }
        p.legend {
            del { @if explanation.file.is_some() { "− you wrote" } @else { "− you printed" } } ins { "+ expected" }
            @if explanation.first_difference.is_some() { span { mark { "first difference" } } }
            @for meaning in invisible_signs(lines) { span { (meaning) } }
        }
        (parts::marked_diff(lines, |index| explanation.marked(index)))
    }
}

fn others(names: &[String]) -> Markup {
    html! {
        @if !names.is_empty() {
            p.quiet.others {
                "The same verdict on: " (list(names.iter().map(String::as_str), NAMED_OTHERS)) "."
            }
        }
    }
}
