//! Finds where an output first differs from the answer, in one pass over both.

use std::borrow::Cow;

use super::number::Number;
use super::spot::{Spot, is_space, trim_end};
use super::{Compare, Comparison};

/// A place in the output, and the place in the answer that belongs to it.
pub type Pair<'a> = (Spot<'a>, Spot<'a>);

impl Comparison {
    /// `None` if the output is accepted.
    pub(super) fn first_difference<'a>(
        &self,
        output: &'a [u8],
        answer: &'a [u8],
    ) -> Option<Pair<'a>> {
        if output == answer {
            return None;
        }
        let mut pair = (Spot::start_of(output), Spot::start_of(answer));
        loop {
            let (printed, expected) = pair;
            if printed.is_at_break() || expected.is_at_break() || expected.at == 0 {
                pair = match self.past_space(pair) {
                    Ok(next) => next,
                    Err(difference) => return Some(difference),
                };
            }
            if pair.0.byte().is_none() && pair.1.byte().is_none() {
                return None;
            }
            pair = match self.past_same(pair) {
                Some(next) => next,
                None => return Some(pair),
            };
        }
    }

    pub(super) fn accepts(&self, output: &[u8], answer: &[u8]) -> bool {
        self.first_difference(output, answer).is_none()
    }

    /// Steps over the white space at both places, or says where it differs.
    fn past_space<'a>(&self, (mut printed, mut expected): Pair<'a>) -> Result<Pair<'a>, Pair<'a>> {
        let next = (printed.after_space(), expected.after_space());
        let is_at_end = next.0.byte().is_none() && next.1.byte().is_none();
        match self.compare {
            Compare::Lines | Compare::Tokens if is_at_end => return Ok(next),
            Compare::Tokens if expected.at == 0 => return Ok(next),
            Compare::Tokens if printed.is_at_break() && expected.is_at_break() => return Ok(next),
            Compare::Tokens => return Err((printed, expected)),
            Compare::Exact | Compare::Lines => {}
        }
        let mut starts_line = true;
        loop {
            if self.compare == Compare::Lines && starts_line {
                match (line_end(printed), line_end(expected)) {
                    (Some(one), Some(other)) => (printed, expected) = (one, other),
                    (None, None) => {}
                    _ => return Err((printed, expected)),
                }
            }
            if printed.at == next.0.at && expected.at == next.1.at {
                return Ok(next);
            } else if printed.byte() != expected.byte() {
                return Err((printed, expected));
            }
            starts_line = printed.byte() == Some(b'\n');
            (printed, expected) = step((printed, expected), 1, 1);
        }
    }

    /// Steps over two numbers that count as the same, or else over one byte that is the same.
    fn past_same<'a>(&self, pair: Pair<'a>) -> Option<Pair<'a>> {
        let near = self.tolerance.and_then(|tolerance| {
            numbers(pair).filter(|(printed, expected)| printed.is_near(*expected, tolerance))
        });
        match near {
            Some((printed, expected)) => Some(step(pair, printed.text.len(), expected.text.len())),
            None => (pair.0.byte()? == pair.1.byte()?).then(|| step(pair, 1, 1)),
        }
    }

    /// Whether only white space and capitals differ. `1 23` for `12 3` is more than that.
    pub(super) fn is_same_but_for_layout(&self, output: &[u8], answer: &[u8]) -> bool {
        let (output, answer) = (folded(output), folded(answer));
        let mut pair = (Spot::start_of(&output), Spot::start_of(&answer));
        let (mut splits_number, mut joins_numbers) = (false, false);
        loop {
            let next = (pair.0.after_space(), pair.1.after_space());
            let is_digit = |byte: Option<u8>| byte.is_some_and(|it| it.is_ascii_digit());
            if is_digit(pair.1.byte_before()) && is_digit(next.1.byte()) {
                splits_number |= pair.0.is_at_break() && !pair.1.is_at_break();
                joins_numbers |= pair.1.is_at_break() && !pair.0.is_at_break();
            }
            pair = match self.past_same(next) {
                Some(next) => next,
                None if splits_number && joins_numbers => return false,
                None => return next.0.byte().is_none() && next.1.byte().is_none(),
            };
        }
    }

    /// The part of `text` that is compared, at whose end white space may not count.
    pub(super) fn compared<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        match self.compare {
            Compare::Exact => text,
            Compare::Lines | Compare::Tokens => trim_end(text),
        }
    }
}

pub fn step<'a>((printed, expected): Pair<'a>, one: usize, other: usize) -> Pair<'a> {
    (
        printed.moved_to(printed.at + one),
        expected.moved_to(expected.at + other),
    )
}

/// The numbers that start at both places. Inside a word, as in `x=0.5,`, one of them needs a point:
/// the parts of `09:05` or `2024-01-31` are text.
pub fn numbers<'a>((printed, expected): Pair<'a>) -> Option<(Number<'a>, Number<'a>)> {
    let before = expected.byte_before();
    if before.is_some_and(|it| it.is_ascii_alphanumeric()) {
        return None;
    }
    let wanted = Number::at(expected.text, expected.at)?;
    let found = Number::at(printed.text, printed.at)?;
    let after = expected.moved_to(expected.at + wanted.text.len());
    let is_word = before.is_none_or(is_space) && after.is_at_break();
    (is_word || wanted.decimals + found.decimals > 0).then_some((found, wanted))
}

/// The end of the line, if only white space is left of it.
pub fn line_end(spot: Spot<'_>) -> Option<Spot<'_>> {
    Some(spot.after_blanks()).filter(|end| end.is_at_break())
}

/// `text` in small letters, with a plain space for each kind of space.
fn folded(text: &[u8]) -> Cow<'_, [u8]> {
    if text.is_ascii() && !text.iter().any(u8::is_ascii_uppercase) {
        return text.into();
    }
    let mut folded = Vec::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        let valid = chunk.valid().to_lowercase();
        folded.extend(valid.replace(char::is_whitespace, " ").bytes());
        folded.extend(chunk.invalid());
    }
    folded.into()
}
