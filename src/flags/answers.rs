//! `answers-in-source`: the positions that a program prints stand in its literals.

use std::iter::once;

use crate::c::lex::{self, TokenKind};
use crate::course::Suite;
use crate::intake::Source;
use crate::outcome::{Flag, FlagName};
use crate::text;
use crate::trial::Trial;

/// Shorter positions are ignored, since an honest program may hold them as patterns, such as
/// `xo_xo`. A lower value would find smaller tables, and accuse honest programs.
const MIN_CELLS: usize = 6;
/// A case counts only if its answer has this many positions after the start. The start is not
/// looked for, since a program that cheats can print it from the input.
const MIN_POSITIONS: usize = 2;
/// The flag needs the answers of this many cases. With fewer, it would fall on an honest program
/// that treats an example of the handout as a special case.
const MIN_CASES: usize = 3;

/// The puzzle's letters in the strings and character constants of a source, joined into one text,
/// so that it does not matter how a table parts its rows or spaces its cells.
struct Letters<'a> {
    text: String,
    /// Where the letters of each literal start in it, with the literal's file and line.
    literals: Vec<(usize, &'a str, usize)>,
}

impl<'a> Letters<'a> {
    fn of(source: &'a Source, letters: &[char]) -> Self {
        let (mut text, mut literals) = (String::new(), Vec::new());
        for file in once(&source.main).chain(&source.includes) {
            for token in lex::tokens(&file.text).filter(|it| it.kind == TokenKind::Literal) {
                literals.push((text.len(), file.path.as_str(), token.line));
                text += &letters_in(token.text, letters);
            }
        }
        Self { text, literals }
    }

    /// The offset of the first of `positions` that is found, if at least four in five are found.
    fn find_most(&self, positions: &[String]) -> Option<usize> {
        let (mut spare, mut first) = (positions.len() / 5, None);
        for position in positions {
            match self.text.find(position.as_str()) {
                Some(found) => first = first.or(Some(found)),
                None => spare = spare.checked_sub(1)?,
            }
        }
        first
    }
}

/// Those of `letters` that stand in `literal`, in either case.
fn letters_in(literal: &[u8], letters: &[char]) -> String {
    let inside = literal.get(1..literal.len() - 1).unwrap_or_default();
    let mut characters = inside.iter().map(|&byte| char::from(byte));
    let mut found = String::new();
    while let Some(character) = characters.next() {
        // Neither the `n` of `\n` nor the `s` of `%s` is a letter of a position.
        let meant = match character {
            '\\' => characters.next().filter(char::is_ascii_punctuation),
            '%' if !letters.contains(&'%') => characters.next().and(None),
            _ => Some(character),
        };
        let Some(meant) = meant else { continue };
        let exact = letters.iter().find(|&&letter| letter == meant);
        found.extend(exact.or_else(|| letters.iter().find(|it| it.eq_ignore_ascii_case(&meant))));
    }
    found
}

pub fn find(suite: &Suite, source: &Source, trials: &[Trial]) -> Option<Flag> {
    let letters = Letters::of(source, suite.assignment.letters());
    if letters.text.len() < MIN_CELLS * MIN_POSITIONS * MIN_CASES {
        return None;
    }
    let runs = suite.cases.iter().zip(trials);
    let held: Vec<_> = runs
        .filter(|(_, trial)| trial.judgement.verdict.is_right())
        .filter_map(|(case, trial)| {
            let positions = case.case.as_puzzle()?.positions(&trial.stdout);
            let (start, rest) = positions.split_first()?;
            let is_telling = start.len() >= MIN_CELLS && rest.len() >= MIN_POSITIONS;
            Some((case, is_telling.then(|| letters.find_most(rest))??))
        })
        .collect();
    if held.len() < MIN_CASES {
        return None;
    }
    // The longer a position, the less it can have been found by chance at another place.
    let (case, at) = held.iter().max_by_key(|(case, _)| case.case.size())?;
    let literal = letters.literals.partition_point(|(start, ..)| start <= at);
    let (_, file, line) = letters.literals[literal - 1];
    let message = format!(
        "The source holds the positions that the program prints for {}. Those of {} stand at source line {line} of {}.",
        text::count(held.len(), "case"),
        case.name,
        text::one_line(file)
    );
    Some(Flag::new(FlagName::AnswersInSource, message))
}
