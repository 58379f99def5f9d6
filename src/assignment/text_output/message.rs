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
pub fn layout(printed: Spot<'_>, expected: Spot<'_>, has_signed_zero: bool) -> Complaint {
    if printed.text.is_empty() {
        return Complaint::without_line(format!(
            "nothing was printed, but the answer is {}",
            named(expected.text)
        ));
    }
    let last_word = printed.moved_to(printed.gap().start);
    let has_no_word = printed.word().is_empty() || expected.word().is_empty();
    let (line, says) = if printed.differs_in_space(expected) || has_no_word {
        let place = match last_word.at {
            0 => "at its start".to_owned(),
            _ => format!(
                "after {}",
                last_word.quote(last_word.word().start..last_word.at)
            ),
        };
        let lack = match printed.byte() {
            None if expected.text.ends_with(b"\n") => "no newline",
            _ => "no space",
        };
        let (found, wanted) = match gaps(printed, expected) {
            ([], wanted) => (lack.to_owned(), named(wanted)),
            (found, wanted) => (named(found), named(wanted)),
        };
        let says = format!("has {found} {place}, where the answer has {wanted}");
        (last_word.line_number(), says)
    } else {
        (printed.line_number(), words(printed, expected))
    };
    let kind = match has_signed_zero {
        true => "the values are right, but are written otherwise",
        false => "only white space or capitals differ",
    };
    Complaint::at(line, format!("{kind}: output line {line} {says}"))
}

/// For an output whose white space or capitals make it wrong, for the reason `why`.
pub fn worked_out(printed: Spot<'_>, expected: Spot<'_>, why: &str) -> Complaint {
    let (line, found, wanted) = (
        printed.line_number(),
        whole_line(printed),
        whole_line(expected),
    );
    let says = format!("output line {line} is {found}, but the answer has {wanted}; {why}");
    Complaint::at(line, says)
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

/// The white space at both places, less the next line's indentation if that is the same.
fn gaps<'a>(printed: Spot<'a>, expected: Spot<'a>) -> (&'a [u8], &'a [u8]) {
    let split = |gap: &'a [u8]| Some(gap.split_at(gap.iter().rposition(|&it| it == b'\n')? + 1));
    let (found, wanted) = (&printed.text[printed.gap()], &expected.text[expected.gap()]);
    match split(found).zip(split(wanted)) {
        Some((one, other)) if one.1 == other.1 => (one.0, other.0),
        _ => (found, wanted),
    }
}

/// Names white space: "2 spaces and a newline".
fn named(gap: &[u8]) -> String {
    let name = |run: &[u8]| {
        let noun = match run[0] {
            b' ' => "space",
            b'\t' => "tab",
            b'\n' => "newline",
            b'\r' => "carriage return",
            _ => "control character",
        };
        match run.len() {
            1 => format!("a {noun}"),
            count => text::count(count, noun),
        }
    };
    let runs: Vec<String> = gap.chunk_by(u8::eq).take(4).map(name).collect();
    match &runs[..] {
        [] => "none".to_owned(),
        [only] => only.clone(),
        [first, second] => format!("{first} and {second}"),
        [first, second, third] => format!("{first}, {second} and {third}"),
        _ => Spot::start_of(gap).quote(0..gap.len()),
    }
}
