//! Tells a slip of layout from a wrong answer, where only white space and capitals differ.
//!
//! A slip is one in fixed text: a prompt, a label, a separator. What the program has to work out is
//! never layout: the capitals of a word that it has not in quotes, where one value ends and the next
//! begins, and the shape of a picture.

use std::collections::HashSet;

use super::Comparison;
use super::matching::{Pair, step};
use super::number::Number;
use super::picture;
use super::spot::{Spot, is_space, trim_end};
use crate::trial::{FixedText, words};

/// The most bytes of a word that are looked at, to each side of a place.
const REACH: usize = 64;

/// What a run was given, and what its program has in quotes.
#[derive(Clone, Copy, Default)]
pub struct Circumstances<'a> {
    pub input: &'a [u8],
    /// `None` if there is no source. Then every word that the input lacks counts as fixed.
    pub fixed_text: Option<&'a FixedText>,
}

/// How an output differs that is the answer but for white space, capitals and signs of zeros.
pub enum Likeness<'a> {
    Slip {
        has_signed_zero: bool,
    },
    /// Where the program has worked out something else, and the reason in words.
    WorkedOut(Pair<'a>, &'static str),
}

/// Says which words are fixed text.
pub struct Vocabulary<'a> {
    fixed_text: Option<&'a FixedText>,
    of_input: HashSet<&'a str>,
}

impl Vocabulary<'_> {
    /// `word` is in small letters. Constants such as `'a'` do not make a letter of the input fixed.
    pub fn is_fixed(&self, word: &str) -> bool {
        let is_read = self.of_input.contains(word);
        match self.fixed_text {
            Some(fixed) => fixed.has_word(word) && !(is_read && word.len() == 1),
            None => !word.is_empty() && !is_read,
        }
    }

    pub fn is_fixed_line(&self, line: &str) -> bool {
        self.fixed_text.is_some_and(|it| it.has_line(line))
    }

    /// Whether the byte at `at` is a letter of a fixed word.
    fn is_fixed_at(&self, text: &[u8], at: usize) -> bool {
        let is_letter = |byte: &&u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
        let after = text[at..].iter().take(REACH).take_while(is_letter).count();
        let before = text[..at].iter().rev().take(REACH).take_while(is_letter);
        let word = String::from_utf8_lossy(&text[at - before.count()..at + after]);
        after > 0 && words(&word).any(|it| self.is_fixed(it))
    }
}

impl Comparison {
    /// `None` if more than white space, capitals and signs of zeros differ.
    pub(super) fn likeness<'a>(
        &self,
        output: &'a [u8],
        answer: &'a [u8],
        circumstances: Circumstances<'_>,
    ) -> Option<Likeness<'a>> {
        let (printed, expected) = (folded(output), folded(answer));
        let mut has_signed_zero = false;
        self.align(&printed, &expected, |_, next| {
            has_signed_zero |= past_zeros(next).is_some();
        })
        .then_some(())?;

        let input = folded(circumstances.input);
        let input = String::from_utf8_lossy(&input);
        let vocabulary = Vocabulary {
            fixed_text: circumstances.fixed_text,
            of_input: words(&input).collect(),
        };
        let mut pictures = picture::find(&expected, &vocabulary).into_iter().peekable();
        let mut found = None;
        self.align(&printed, &expected, |last, next| {
            let (here, there) = (next.0.at, next.1.at);
            let is_fixed = |(one, other): (usize, usize)| {
                vocabulary.is_fixed_at(&printed, one) || vocabulary.is_fixed_at(&expected, other)
            };
            let picture = pictures.next_if(|it| it.start == there);
            if found.is_some() {
            } else if let Some(moved) = picture.and_then(|it| it.moved_row(&printed, here)) {
                found = Some((moved, "the shape of a picture is part of the answer"));
            } else if last.0.is_at_break() != last.1.is_at_break()
                && parts_values(last.1, next.1)
                && !is_fixed((last.0.at - 1, last.1.at - 1))
                && !is_fixed((here, there))
            {
                let why = "where one value ends and the next begins is part of the answer";
                found = Some(((last.0.at, last.1.at), why));
            } else if output[here] != answer[there]
                && output[here].is_ascii_alphabetic() | !output[here].is_ascii()
                && !is_fixed((here, there))
            {
                let why =
                    "the capitals of a text that the program works out are part of the answer";
                found = Some(((here, there), why));
            }
        });
        let spots = |(here, there)| {
            (
                Spot::start_of(output).moved_to(here),
                Spot::start_of(answer).moved_to(there),
            )
        };
        Some(match found {
            Some((places, why)) => Likeness::WorkedOut(spots(places), why),
            None if repeats_input(output, answer, circumstances) => Likeness::WorkedOut(
                self.first_difference(output, answer)?,
                "the output only repeats the input",
            ),
            None => Likeness::Slip { has_signed_zero },
        })
    }

    /// Whether only white space and capitals differ.
    pub(super) fn is_same_but_for_layout(&self, output: &[u8], answer: &[u8]) -> bool {
        self.align(&folded(output), &folded(answer), |_, _| {})
    }

    /// Whether the two texts are the same without their white space. `visit` gets the places at which
    /// they have been the same so far, and the next ones that are no white space.
    fn align<'a>(
        &self,
        output: &'a [u8],
        answer: &'a [u8],
        mut visit: impl FnMut(Pair<'a>, Pair<'a>),
    ) -> bool {
        let mut last = (Spot::start_of(output), Spot::start_of(answer));
        loop {
            let next = (last.0.after_space(), last.1.after_space());
            let Some(after) = self.past_same(next).or_else(|| past_zeros(next)) else {
                return next.0.byte().is_none() && next.1.byte().is_none();
            };
            visit(last, next);
            last = after;
        }
    }
}

/// Steps over two zeros of which only one has a minus sign.
fn past_zeros(pair: Pair<'_>) -> Option<Pair<'_>> {
    (pair.0.byte() != pair.1.byte()).then_some(())?;
    let zero = |spot: Spot<'_>| Some(Number::at(spot.text, spot.at)?.value == 0.0);
    let sign = |spot: Spot<'_>| usize::from(spot.byte() == Some(b'-'));
    let is_word = |spot: Spot<'_>| {
        spot.byte_before()
            .is_some_and(|it| it.is_ascii_alphabetic())
    };
    let is_signed = sign(pair.0) != sign(pair.1) && !is_word(pair.1);
    (is_signed && zero(pair.0)? && zero(pair.1)?).then(|| step(pair, sign(pair.0), sign(pair.1)))
}

/// Whether a letter or a digit stands before `last`, and a word or a number starts at `next`.
fn parts_values(last: Spot<'_>, next: Spot<'_>) -> bool {
    let is_value = |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    let is_negative = matches!(next.text[next.at..], [b'-', b'0'..=b'9', ..]);
    let is_subtraction = last.at == next.at;
    last.byte_before().is_some_and(is_value)
        && (next.byte().is_some_and(is_value) || is_negative && !is_subtraction)
}

/// Whether the output has the input as it was typed, where the answer has it spaced otherwise. A
/// program that reads numbers and prints them may well do that by chance, with a wrong separator.
fn repeats_input(output: &[u8], answer: &[u8], circumstances: Circumstances<'_>) -> bool {
    let input = trim_end(circumstances.input);
    let is_number = |word: &[u8]| Number::at(word, 0).is_some_and(|it| it.text == word);
    let mut words = input.split(|&it| is_space(it)).filter(|it| !it.is_empty());
    let is_converted =
        (circumstances.fixed_text).is_some_and(|it| it.converts_numbers) && words.all(is_number);
    let has_input = |text: &[u8]| match input.iter().any(|&it| is_space(it)) {
        true => String::from_utf8_lossy(text).contains(&*String::from_utf8_lossy(input)),
        false => trim_end(text) == input,
    };
    let trimmed = |text: &[u8]| {
        let lines = trim_end(text).split(|&it| it == b'\n').map(trim_end);
        lines.collect::<Vec<_>>().join(&b'\n')
    };
    !is_converted && has_input(output) && !has_input(answer) && trimmed(output) != trimmed(answer)
}

/// `text` in small letters, with plain spaces for other kinds of space. Each byte keeps its place.
fn folded(text: &[u8]) -> Vec<u8> {
    let mut folded = text.to_ascii_lowercase();
    let mut start = 0;
    for chunk in text.utf8_chunks().filter(|_| !text.is_ascii()) {
        for (at, letter) in chunk.valid().char_indices().filter(|it| !it.1.is_ascii()) {
            let place = &mut folded[start + at..][..letter.len_utf8()];
            let small = letter.to_lowercase().to_string();
            if letter.is_whitespace() {
                place.fill(b' ');
            } else if small.len() == place.len() {
                place.copy_from_slice(small.as_bytes());
            }
        }
        start += chunk.valid().len() + chunk.invalid().len();
    }
    folded
}
