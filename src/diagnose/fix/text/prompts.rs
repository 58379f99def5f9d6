//! Where an answer has its prompts. An output does not show when the program read, so a prompt could
//! be printed after its read, or a label before one, and still pass.

use std::ops::Range;

use super::cost;
use super::slots::{Slot, Slots};
use crate::c::outline::Parsed;
use crate::diagnose::fix::streams::{Read, asks};
use crate::diagnose::fix::verify::Verifier;

/// What is added for a prompt that stands before another read than its own.
const MISPLACED: usize = 32;

/// A text that the answers have as a prompt.
#[derive(Clone)]
pub struct Prompt {
    text: String,
    /// The value that the solution reads after it. `None` if it is known only from the answers.
    value: Option<usize>,
}

/// The prompts of one answer in their order, each with its span there.
pub struct Prompts(Vec<(Range<usize>, Prompt)>);

impl Prompt {
    /// Those of the solution. Without one they are told by their wording, and by the `own` prompts
    /// of the student.
    pub fn all(verifier: &Verifier<'_>, own: &[Slot]) -> Vec<Self> {
        let exercise = verifier.attempt.suite.assignment.as_exercise();
        let solution = exercise.and_then(|it| Parsed::new(&it.first_solution()?.main.text));
        let mut prompts = Vec::new();
        if let Some(outline) = solution.as_ref().and_then(Parsed::outline) {
            let slots = Slots::of(&outline).all.into_iter();
            prompts.extend(slots.filter(|it| it.is_prompt).map(|slot| Self {
                text: slot.text.trim().to_owned(),
                value: slot.read.map(|it| it.values.start),
            }));
        }
        // A solution may print a prompt in a way that is not seen, as through a function of its own.
        if prompts.is_empty() {
            let answers = verifier.scored.iter().map(|it| &it.answer);
            let answers: Vec<_> = answers.map(|it| String::from_utf8_lossy(it)).collect();
            let own = own.iter().filter(|it| it.is_prompt && solution.is_none());
            let own: Vec<&str> = own.map(|it| it.text.trim()).collect();
            let texts = worded_as_prompts(&answers, &own).into_iter();
            prompts.extend(texts.map(|text| Self { text, value: None }));
        }
        prompts
    }

    /// Whether `read` is the one that it asks for, as the prompt `number` of its answer.
    fn is_for(&self, read: &Read, number: usize) -> bool {
        (self.value).map_or(read.number == number, |it| read.values.contains(&it))
    }
}

/// The phrases of all `answers` that ask, that are like one of the student's `own` prompts, or that
/// have a colon but no value: `Width:` in `Width: Area: 6`. If there is none, an opening line that is
/// no heading stands for their prompt.
fn worded_as_prompts(answers: &[impl AsRef<str>], own: &[&str]) -> Vec<String> {
    let first = answers.first().map_or("", AsRef::as_ref);
    let is_common = |text: &&str| answers.iter().all(|it| it.as_ref().contains(text));
    let phrases = first.split_inclusive([':', '?', '>', '\n']).take(200);
    let phrases: Vec<&str> = phrases.map(str::trim).collect();
    let is_label = |text: &&&str| {
        text.ends_with(':') && text.starts_with(char::is_alphabetic) && is_common(text)
    };
    let opening_labels = phrases.iter().take_while(is_label).count();
    let is_prompt = |&(number, text): &(usize, &str)| {
        number + 1 < opening_labels || asks(text) || own.iter().any(|it| cost::is_like(it, text))
    };
    let prompts = phrases.iter().copied().enumerate().filter(is_prompt);
    let mut prompts: Vec<&str> = prompts.map(|it| it.1).filter(is_common).collect();
    if prompts.is_empty() && !own.is_empty() {
        let opening = first.lines().next().filter(is_common);
        prompts.extend(opening.filter(|it| it.contains(char::is_alphabetic) && !it.contains(':')));
    }
    prompts.into_iter().map(str::to_owned).collect()
}

impl Prompts {
    pub fn within(answer: &[u8], known: &[Prompt]) -> Self {
        let (mut found, mut at) = (Vec::<(Range<usize>, Prompt)>::new(), 0);
        while at < answer.len() {
            let here = known
                .iter()
                .filter(|it| answer[at..].starts_with(it.text.as_bytes()));
            // Of equal texts, the one for the next value is meant.
            let last = found.last().and_then(|it| it.1.value);
            let best = here.rev().max_by_key(|it| (it.text.len(), it.value > last));
            found.extend(best.map(|it| (at..at + it.text.len(), it.clone())));
            at += best.map_or(1, |it| it.text.len().max(1));
        }
        Self(found)
    }

    /// Whether `text`, printed `at` that byte of the answer, ends in a prompt.
    pub fn close(&self, at: usize, text: &[u8]) -> bool {
        let end = at + text.trim_ascii_end().len();
        end > at && self.0.iter().any(|it| it.0.contains(&(end - 1)))
    }

    /// What it costs besides to make `slot` print `new` there. `None` if that makes a label of a
    /// prompt, or prints a prompt where no read follows.
    pub fn cost(&self, slot: &Slot, at: usize, new: &[u8]) -> Option<usize> {
        if new.trim_ascii().is_empty() || cost::has_same_words(slot.text.as_bytes(), new) {
            return Some(0);
        } else if slot.is_prompt && !self.close(at, new) {
            return None;
        }
        let held = self.0.iter().enumerate();
        let held = held.filter(|(_, it)| it.0.start < at + new.len() && at < it.0.end);
        held.map(|(number, (_, prompt))| match &slot.read {
            Some(read) if prompt.is_for(read, number) => Some(0),
            Some(_) => Some(MISPLACED),
            None => cost::is_like(&slot.text, &prompt.text).then_some(0),
        })
        .sum()
    }
}
