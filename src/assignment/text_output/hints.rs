//! What the wrong outputs of a program have in common.

use super::Comparison;
use super::slip::{Outputs, Slip};
use crate::assignment::Observation;
use crate::assignment::pattern::{hint, is_most};
use crate::outcome::{Fault, Hint, HintName, Verdict};
use crate::trial::KEPT_BYTES;

type Finder = fn(&Outputs<'_>) -> Option<Slip>;

/// The more exact description comes first: a missing last newline is also a matter of spacing.
const FINDERS: [(HintName, Finder); 11] = [
    (HintName::MissingNewline, |it| it.missing_newline()),
    (HintName::ExtraNewline, |it| it.extra_newline()),
    (HintName::TrailingSpace, |it| it.trailing_space()),
    (HintName::UnprintableBytes, |it| it.unprintable_bytes()),
    (HintName::Capitals, |it| it.capitals()),
    (HintName::Decimals, |it| it.decimals()),
    (HintName::ExtraPrompt, |it| it.extra_prompt()),
    (HintName::MissingLine, |it| it.missing_line()),
    (HintName::MissingText, |it| it.missing_text()),
    (HintName::ExtraLine, |it| it.extra_line()),
    (HintName::Spacing, |it| it.spacing()),
];

/// The first slip that most of the failing `runs` show.
pub fn hints(comparison: &Comparison, runs: &[Observation<'_>]) -> Vec<Hint> {
    let is_failing = |run: &&Observation<'_>| run.judgement.verdict != Verdict::Accepted;
    let failed = runs.iter().filter(is_failing).count();
    // The output of a program that was stopped is not whole, nor is one that was too long to keep.
    let whole = runs.iter().filter(|run| {
        matches!(run.judgement.fault, Some(Fault::Layout | Fault::Mismatch))
            && run.output.len() < KEPT_BYTES
    });
    let found = FINDERS.into_iter().find_map(|(name, find)| {
        let slip = |run: &Observation<'_>| find(&Outputs::new(*comparison, run.output, run.answer));
        let slips: Vec<_> = (whole.clone())
            .filter_map(|run| Some((run.case, slip(run)?)))
            .collect();
        let (case, first) = slips.first()?;
        let is_pattern = is_most(slips.len(), failed)
            && match name {
                HintName::ExtraPrompt => is_fixed_text(first, runs, |run| (run.output, run.answer)),
                HintName::MissingText => is_fixed_text(first, runs, |run| (run.answer, run.output)),
                _ => true,
            };
        let cases = match (slips.len(), failed) {
            (_, 1) => "the failing case".to_owned(),
            (2, 2) => "both failing cases".to_owned(),
            (seen, _) if seen == failed => format!("all {failed} failing cases"),
            (seen, _) => format!("{seen} of the {failed} failing cases"),
        };
        is_pattern.then(|| hint(name, case, format!("In {cases}, {}", first.says)))
    });
    Vec::from_iter(found)
}

/// Whether one side of every finished run has the text of `slip`, and the other never does. That
/// tells a prompt from a wrong word, such as the "not" of "not prime".
fn is_fixed_text<'a>(
    slip: &Slip,
    runs: &[Observation<'a>],
    sides: fn(&Observation<'a>) -> (&'a [u8], &'a [u8]),
) -> bool {
    let word = &slip.first_word[..];
    let has_word = |text: &[u8]| text.trim_ascii_start().starts_with(word);
    let is_finished = |run: &&Observation<'_>| {
        run.judgement.fault.is_some() || run.judgement.verdict == Verdict::Accepted
    };
    let mut finished = runs.iter().filter(is_finished).map(sides);
    (finished.clone().count() > 1 || slip.looks_like_prompt)
        && finished.all(|(with, without)| has_word(with) && !has_word(without))
}
