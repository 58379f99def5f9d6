//! The one line that says how an output first differs from the answer.

use super::Compare;
use super::matching::line_end;
use super::spot::{Spot, trim_end};
use crate::assignment::reading::Complaint;
use crate::text;

pub fn no_output(output: &[u8]) -> Complaint {
    Complaint::without_line(match output {
        [] => "nothing was printed".to_owned(),
        _ => "nothing but white space was printed".to_owned(),
    })
}

/// For an output that is right but for white space or capitals.
pub fn layout(printed: Spot<'_>, expected: Spot<'_>) -> Complaint {
    if printed.text.is_empty() {
        return Complaint::without_line(format!(
            "nothing was printed, but the answer is {}",
            gap(expected)
        ));
    }
    let last_word = printed.moved_to(printed.gap().start);
    let has_no_word = printed.word().is_empty() || expected.word().is_empty();
    let (line, says) = if printed.differs_in_space(expected) || has_no_word {
        let place = match last_word.at {
            0 => "at its start".to_owned(),
            _ => format!("after {}", last_word.quote(last_word.word())),
        };
        let (found, wanted) = (gap(printed), gap(expected));
        let says = format!("has {found} {place}, where the answer has {wanted}");
        (last_word.line_number(), says)
    } else {
        (printed.line_number(), words(printed, expected))
    };
    Complaint::at(
        line,
        format!("only white space or capitals differ: output line {line} {says}"),
    )
}

/// For an output that is wrong, and holds more than white space.
pub fn mismatch(compare: Compare, printed: Spot<'_>, expected: Spot<'_>) -> Complaint {
    let (found, wanted) = (printed.after_space(), expected.after_space());
    let is_between_lines = |spot: Spot<'_>| {
        line_end(spot).is_some() || spot.byte_before().is_none_or(|byte| byte == b'\n')
    };
    let rest_of_line = |spot: Spot<'_>| spot.quote(spot.at..spot.line().end);
    let by_words = compare == Compare::Tokens;
    let is_between =
        |spot: Spot<'_>| is_between_lines(spot) || by_words && spot.word().start == spot.at;
    let (line, says) = if found.byte().is_none() && is_between(expected) {
        let last = printed.moved_to(trim_end(printed.text).len());
        let says = format!(
            "is the last, but the answer goes on with {}",
            rest_of_line(wanted)
        );
        (last.line_number(), says)
    } else if wanted.byte().is_none() && is_between(printed) {
        let place = match trim_end(expected.text) {
            [] => "but the answer is empty",
            _ => "after the end of the answer",
        };
        (
            found.line_number(),
            format!("has {}, {place}", rest_of_line(found)),
        )
    } else if by_words {
        (printed.line_number(), words(printed, expected))
    } else {
        let (found, wanted) = (whole_line(printed), whole_line(expected));
        let says = format!("is {found}, but the answer has {wanted}");
        (printed.line_number(), says)
    };
    Complaint::at(line, format!("output line {line} {says}"))
}

fn words(printed: Spot<'_>, expected: Spot<'_>) -> String {
    let word = |spot: Spot<'_>| spot.quote(spot.word());
    format!(
        "has {} where the answer has {}",
        word(printed),
        word(expected)
    )
}

fn whole_line(spot: Spot<'_>) -> String {
    match spot.line() {
        line if line.is_empty() => "an empty line".to_owned(),
        line => spot.quote(line),
    }
}

/// Names the white space at `spot`.
fn gap(spot: Spot<'_>) -> String {
    let gap = &spot.text[spot.gap()];
    let noun = match gap.first() {
        None if spot.byte().is_none() => return "no newline".to_owned(),
        None => return "no space".to_owned(),
        Some(first) if gap.iter().any(|byte| byte != first) => None,
        Some(b' ') => Some("space"),
        Some(b'\t') => Some("tab"),
        Some(b'\n') => Some("newline"),
        Some(_) => None,
    };
    match noun {
        Some(noun) if gap.len() == 1 => format!("a {noun}"),
        Some(noun) => text::count(gap.len(), noun),
        None => spot.quote(spot.gap()),
    }
}
