//! The slips that one wrong output can show. A slip is found only if undoing it makes the output
//! right, white space at the ends of lines aside.

use super::matching::{numbers, step};
use super::spot::{Spot, is_space, trim_end};
use super::{Compare, Comparison};
use crate::text;

/// What a prompt or a label ends with.
const PROMPT_ENDS: &[u8] = b":?>=";

#[derive(Default)]
pub struct Slip {
    /// The rest of a sentence that starts "In all 5 failing cases, ". It is true of every case with
    /// this slip; what is true only of this one is given as an example.
    pub says: String,
    /// Of a text that only one side starts with: its first word, and whether it ends as a prompt does.
    pub first_word: Vec<u8>,
    pub looks_like_prompt: bool,
}

fn slip(says: impl Into<String>) -> Slip {
    Slip {
        says: says.into(),
        ..Slip::default()
    }
}

/// A wrong output and its answer.
pub struct Outputs<'a> {
    comparison: Comparison,
    /// The same, but blind to white space at the ends of lines, which would hide a larger slip.
    lenient: Comparison,
    output: &'a [u8],
    answer: &'a [u8],
}

impl<'a> Outputs<'a> {
    pub fn new(comparison: Comparison, output: &'a [u8], answer: &'a [u8]) -> Self {
        let compare = match comparison.compare {
            Compare::Exact => Compare::Lines,
            other => other,
        };
        Self {
            comparison,
            lenient: Comparison {
                compare,
                ..comparison
            },
            output,
            answer,
        }
    }

    pub fn missing_newline(&self) -> Option<Slip> {
        let shorter = self.answer.strip_suffix(b"\n")?;
        let is_found =
            !self.output.ends_with(b"\n") && self.comparison.accepts(self.output, shorter);
        is_found.then(|| {
            slip("the output lacks only the newline (\\n) that ends the answer's last line.")
        })
    }

    pub fn extra_newline(&self) -> Option<Slip> {
        let shorter = self.output.strip_suffix(b"\n")?;
        (self.comparison.accepts(shorter, self.answer))
            .then(|| slip("the output is right but for one newline (\\n) too many at its end."))
    }

    pub fn trailing_space(&self) -> Option<Slip> {
        let lines: Vec<_> = self.output.split(|&it| it == b'\n').map(trim_end).collect();
        let trimmed = lines.join(&b'\n');
        // The last newline may be missing as well.
        let answers = [Some(self.answer), self.answer.strip_suffix(b"\n")];
        let is_found = trimmed.len() < self.output.len()
            && (answers.into_iter().flatten()).any(|it| self.comparison.accepts(&trimmed, it));
        is_found.then(|| {
            slip(
                "the output has a space or other white space at the end of a line, where the answer \
                 has none. It cannot be seen on a screen, but here it counts.",
            )
        })
    }

    pub fn unprintable_bytes(&self) -> Option<Slip> {
        let (mut kept, mut first) = (Vec::new(), None);
        for chunk in self.output.utf8_chunks() {
            for byte in chunk.valid().bytes() {
                match byte.is_ascii_control() && !is_space(byte) {
                    true => first = first.or(Some(byte)),
                    false => kept.push(byte),
                }
            }
            first = first.or(chunk.invalid().first().copied());
        }
        let first = first.filter(|_| self.lenient.accepts(&kept, self.answer))?;
        let meaning = match first {
            0 => ", the '\\0' that ends a string",
            0xFF => ", which is what EOF looks like when it is printed",
            _ => "",
        };
        Some(slip(format!(
            "the output holds bytes that are not text, and a screen may not show them. One of them \
             is {}{meaning}.",
            text::visible(&[first])
        )))
    }

    pub fn capitals(&self) -> Option<Slip> {
        let (printed, expected) = self.lenient.first_difference(self.output, self.answer)?;
        let small = |text: &[u8]| Some(str::from_utf8(text).ok()?.to_lowercase().into_bytes());
        self.lenient
            .accepts(&small(self.output)?, &small(self.answer)?)
            .then(|| {
                slip(format!(
                    "the output has the right words, but with other capital and small letters. For \
                 example, it has {} for {}.",
                    printed.quote(printed.word()),
                    expected.quote(expected.word())
                ))
            })
    }

    /// Numbers that are the same once the longer is rounded to the decimals of the shorter.
    pub fn decimals(&self) -> Option<Slip> {
        let mut pair = (Spot::start_of(self.output), Spot::start_of(self.answer));
        let mut first = None;
        while pair.0.after_space().byte().is_some() || pair.1.after_space().byte().is_some() {
            if pair.0.is_at_break() && pair.1.is_at_break() {
                pair = (pair.0.after_space(), pair.1.after_space());
            }
            pair = match numbers(pair) {
                Some((found, wanted)) => {
                    let is_near = |tolerance| found.is_near(wanted, tolerance);
                    if found.text != wanted.text && !self.comparison.tolerance.is_some_and(is_near)
                    {
                        found.is_rounded_otherwise(wanted).then_some(())?;
                        first = first.or(Some((found, wanted)));
                    }
                    step(pair, found.text.len(), wanted.text.len())
                }
                None => (pair.0.byte()? == pair.1.byte()?).then(|| step(pair, 1, 1))?,
            };
        }
        let (found, wanted) = first?;
        Some(slip(format!(
            "numbers have more or fewer decimals than the answer's. For example, the output \
             has {} where the answer has {}, with {} after the point.",
            quote(found.text),
            quote(wanted.text),
            text::count(wanted.decimals, "digit")
        )))
    }

    pub fn extra_prompt(&self) -> Option<Slip> {
        self.text_before(self.output, self.answer, |text| {
            format!(
                "the output has text in front of the answer. In the first such case, that is {text}. A \
                 prompt or a label counts as output too, so print only what the answer has."
            )
        })
    }

    pub fn missing_text(&self) -> Option<Slip> {
        self.text_before(self.answer, self.output, |text| {
            format!(
                "the answer has text in front of what the program prints. In the first such case, that \
                 is {text}."
            )
        })
    }

    /// The words that `longer` has in front of `shorter`, or in front of its lines.
    fn text_before(
        &self,
        longer: &[u8],
        shorter: &[u8],
        says: fn(String) -> String,
    ) -> Option<Slip> {
        let line_by_line = || {
            let (longer, shorter) = (lines(longer), lines(shorter));
            (longer.clone().count() == shorter.clone().count()).then_some(())?;
            let mut leads = longer
                .zip(shorter)
                .map(|(long, short)| self.lead(long, short));
            leads.next()?.filter(|_| leads.all(|it| it.is_some()))
        };
        let lead = self
            .lead(longer, shorter)
            .or_else(line_by_line)?
            .trim_ascii();
        let first_word = lead.split(|&it| is_space(it)).next()?;
        first_word
            .iter()
            .any(u8::is_ascii_alphabetic)
            .then(|| Slip {
                says: says(quote(lead)),
                first_word: first_word.to_vec(),
                looks_like_prompt: lead.last().is_some_and(|it| PROMPT_ENDS.contains(it)),
            })
    }

    /// What is left of `longer` once `shorter` is taken off its end.
    fn lead<'t>(&self, longer: &'t [u8], shorter: &[u8]) -> Option<&'t [u8]> {
        let (longer, shorter) = (trim_end(longer), shorter.trim_ascii());
        // Where numbers or spaces may differ in length, the count of words tells the place.
        let words = shorter
            .split(|&it| is_space(it))
            .filter(|it| !it.is_empty());
        let by_words = words.fold(longer, |rest, _| {
            let rest = trim_end(rest);
            &rest[..Spot::start_of(rest).moved_to(rest.len()).word().start]
        });
        let by_bytes = &longer[..longer.len().saturating_sub(shorter.len())];
        [by_bytes, by_words].into_iter().find(|lead| {
            let is_apart = lead
                .last()
                .is_none_or(|&it| is_space(it) || PROMPT_ENDS.contains(&it));
            is_apart && self.lenient.accepts(&longer[lead.len()..], shorter)
        })
    }

    pub fn missing_line(&self) -> Option<Slip> {
        let (number, line) = self.line_over(self.answer, self.output)?;
        Some(slip(format!(
            "the output has one line too few. For example, it lacks {number} of the answer, {line}."
        )))
    }

    pub fn extra_line(&self) -> Option<Slip> {
        let (number, line) = self.line_over(self.output, self.answer)?;
        Some(slip(format!(
            "the output has one line too many. In the first such case, that is {number}, {line}."
        )))
    }

    /// The place and the text of the one line that `longer` has over `shorter`.
    fn line_over(&self, longer: &[u8], shorter: &[u8]) -> Option<(String, String)> {
        let count = lines(shorter).count();
        (lines(longer).count() == count + 1).then_some(())?;
        let is_same = |(long, short): &(&[u8], &[u8])| self.lenient.accepts(long, short);
        let index = lines(longer)
            .zip(lines(shorter))
            .take_while(is_same)
            .count();
        let mut rest = lines(longer).skip(index);
        let line = match trim_end(rest.next()?) {
            [] => "which is empty".to_owned(),
            line => quote(line),
        };
        let place = match index {
            0 => "the first line".to_owned(),
            _ if index == count => "the last line".to_owned(),
            _ => format!("line {}", index + 1),
        };
        let mut after = rest.zip(lines(shorter).skip(index));
        after.all(|it| is_same(&it)).then_some((place, line))
    }

    pub fn spacing(&self) -> Option<Slip> {
        let by_words = Comparison {
            compare: Compare::Tokens,
            ..self.comparison
        };
        let ink = |text: &'a [u8]| text.iter().filter(|&&it| !is_space(it));
        let is_found = by_words.accepts(self.output, self.answer)
            || ink(self.output).eq(ink(self.answer))
                && self
                    .comparison
                    .is_same_but_for_layout(self.output, self.answer);
        // A picture that is upside down has the right characters too, but on the wrong lines.
        let (printed, expected) = (lines(self.output), lines(self.answer));
        let is_rearranged = printed.clone().count() == expected.clone().count()
            && printed.zip(expected).any(|it| ink(it.0).ne(ink(it.1)));
        (is_found && !is_rearranged).then(|| {
            slip(
                "the output has the right characters in the right order, but other spaces or \
                 line breaks than the answer.",
            )
        })
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    trim_end(text).split_inclusive(|&byte| byte == b'\n')
}

fn quote(text: &[u8]) -> String {
    Spot::start_of(text).quote(0..text.len())
}
