//! Finds where an output first differs from the answer, in one pass over both.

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

    pub fn accepts(&self, output: &[u8], answer: &[u8]) -> bool {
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
    pub(super) fn past_same<'a>(&self, pair: Pair<'a>) -> Option<Pair<'a>> {
        let near = self.tolerance.and_then(|tolerance| {
            numbers(pair).filter(|(printed, expected)| printed.is_near(*expected, tolerance))
        });
        match near {
            Some((printed, expected)) => Some(step(pair, printed.text.len(), expected.text.len())),
            None => (pair.0.byte()? == pair.1.byte()?).then(|| step(pair, 1, 1)),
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
    // The point of `5.` belongs to the number, unless it ends a sentence in the answer too.
    let (found, wanted) =
        Number::at(printed.text, printed.at)?.with_points(printed, wanted, expected);
    let after = expected.moved_to(expected.at + wanted.text.len());
    let is_word = before.is_none_or(is_space) && after.is_at_break();
    (is_word || wanted.decimals + found.decimals > 0 || !wanted.value.is_finite())
        .then_some((found, wanted))
}

/// The end of the line, if only white space is left of it.
pub fn line_end(spot: Spot<'_>) -> Option<Spot<'_>> {
    Some(spot.after_blanks()).filter(|end| end.is_at_break())
}
