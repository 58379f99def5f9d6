//! Finds the texts of the slots that turn traced outputs into their answers, with the least change.

use super::cost;
use super::prompts::{Prompt, Prompts};
use super::slots::Slot;
use crate::diagnose::fix::budget::{Budget, Cost};

/// The longest new text of a slot. A longer one would be an answer rather than a message.
const MOST_TEXT_BYTES: usize = 100;

/// How much white space a text may gain in the rounds that change nothing else.
const MOST_ADDED_BLANKS: usize = 4;

/// The rounds of the search: whether only white space and capitals may change, and the most that a
/// mend may cost. The early ones are narrow, and so never lose their way.
const ROUNDS: [(bool, usize); 6] = [
    (true, 40),
    (true, 80),
    (true, 400),
    (false, 80),
    (false, 200),
    (false, 2_000),
];
/// The most steps in one round. More would mend more tangled texts, and make every program
/// whose values are wrong slower to search.
const MOST_STEPS: usize = 100_000;

/// A piece of a traced output.
#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    /// A byte of a value.
    Byte(u8),
    Slot(usize),
}

impl Piece {
    /// A mark is this byte, and the slot's number as two capital letters.
    const MARK: u8 = 1;
    pub const MOST_SLOTS: usize = 26 * 26;

    pub fn mark(slot: usize) -> String {
        let letter = |digit: usize| char::from(b'A' + digit as u8);
        [Self::MARK.into(), letter(slot / 26), letter(slot % 26)]
            .iter()
            .collect()
    }

    /// Reads the `output` of a program with so many `slots`.
    pub fn read(mut output: &[u8], slots: usize) -> Vec<Self> {
        let mut pieces = Vec::new();
        loop {
            let number =
                |high: u8, low: u8| usize::from(high - b'A') * 26 + usize::from(low - b'A');
            output = match output {
                [Self::MARK, high @ b'A'..=b'Z', low @ b'A'..=b'Z', rest @ ..]
                    if number(*high, *low) < slots =>
                {
                    pieces.push(Self::Slot(number(*high, *low)));
                    rest
                }
                [byte, rest @ ..] => {
                    pieces.push(Self::Byte(*byte));
                    rest
                }
                [] => return pieces,
            };
        }
    }
}

/// A traced output, and the answer that it has to become.
pub struct Equation {
    pieces: Vec<Piece>,
    answer: Vec<u8>,
    prompts: Prompts,
    /// Whether white space at the end of a line or of the output does not count.
    is_lenient: bool,
}

impl Equation {
    pub fn new(pieces: Vec<Piece>, answer: &[u8], is_lenient: bool, prompts: &[Prompt]) -> Self {
        let lines = answer.trim_ascii_end().split(|&byte| byte == b'\n');
        let answer: Vec<u8> = match is_lenient {
            true => lines
                .flat_map(|line| [line.trim_ascii_end(), b"\n"].concat())
                .collect(),
            false => answer.to_vec(),
        };
        Self {
            pieces,
            prompts: Prompts::within(&answer, prompts),
            answer,
            is_lenient,
        }
    }

    /// Where the answer goes on once `printed` is printed at `at`. `None` if that is wrong.
    fn after(&self, mut at: usize, printed: &[u8]) -> Option<usize> {
        for &byte in printed {
            match (self.answer.get(at), byte) {
                (Some(&next), _) if next == byte => at += 1,
                (None | Some(b'\n'), b' ' | b'\t') | (None, b'\n') if self.is_lenient => {}
                _ => return None,
            }
        }
        Some(at)
    }

    fn is_complete(&self, at: usize) -> bool {
        at + usize::from(self.is_lenient) >= self.answer.len()
    }
}

pub struct Solver<'a> {
    pub slots: &'a [Slot],
    /// Whether a text may become one that is nothing like it.
    pub may_reword: bool,
    pub budget: &'a Budget,
}

/// One depth-first search through the slots, in the order in which they are first printed.
struct Assignment<'a> {
    solver: &'a Solver<'a>,
    equations: &'a [&'a Equation],
    texts: Vec<Option<Vec<u8>>>,
    keeps_words: bool,
    /// Only a mend that costs less than this is of interest.
    bound: usize,
    best: Option<Vec<Option<Vec<u8>>>>,
    steps: usize,
}

impl Solver<'_> {
    /// The new text of each slot, or `None` for one that stays.
    pub fn solve(&self, equations: &[&Equation]) -> Option<Vec<Option<String>>> {
        let best = ROUNDS.into_iter().find_map(|(keeps_words, bound)| {
            let texts = vec![None; self.slots.len()];
            let mut search = Assignment {
                solver: self,
                equations,
                texts,
                keeps_words,
                bound,
                best: None,
                steps: 0,
            };
            search.go_on(0, 0, 0, 0);
            self.budget.spend(Cost::Matching {
                steps: search.steps,
            });
            search.best
        })?;
        let changed = |(text, slot): (Option<Vec<u8>>, &Slot)| {
            String::from_utf8(text?).ok().filter(|it| *it != slot.text)
        };
        Some(best.into_iter().zip(self.slots).map(changed).collect())
    }
}

impl Assignment<'_> {
    /// Matches on from `piece` of the equation `number`, which is printed `at` that byte of its answer.
    fn go_on(&mut self, mut number: usize, mut piece: usize, mut at: usize, cost: usize) {
        let (equation, slot) = loop {
            self.steps += 1;
            let Some(&equation) = self.equations.get(number) else {
                (self.bound, self.best) = (cost, Some(self.texts.clone()));
                return;
            };
            let next = match equation.pieces.get(piece) {
                None if equation.is_complete(at) => {
                    (number, piece, at) = (number + 1, 0, 0);
                    continue;
                }
                None => None,
                Some(&Piece::Byte(byte)) => equation.after(at, &[byte]),
                Some(&Piece::Slot(slot)) => match &self.texts[slot] {
                    Some(text) => equation.after(at, text),
                    None => break (equation, slot),
                },
            };
            let Some(next) = next else {
                return;
            };
            (piece, at) = (piece + 1, next);
        };
        let own = &self.solver.slots[slot];
        self.assign(slot, own.text.as_bytes(), (number, piece, at), cost);
        if cost + cost::LEAST >= self.bound || self.steps > MOST_STEPS {
            return;
        }
        let rest = &equation.answer[at..];
        let has_digits = own.text.contains(|it: char| it.is_ascii_digit());
        let room = rest
            .iter()
            .take(MOST_TEXT_BYTES)
            .take_while(|it| has_digits || !it.is_ascii_digit())
            .count();
        let mut texts: Vec<&[u8]> = (0..=room).map(|length| &rest[..length]).collect();
        if self.keeps_words {
            texts.truncate(own.text.len() + MOST_ADDED_BLANKS + 1);
            texts.retain(|it| it.is_empty() || cost::has_same_words(own.text.as_bytes(), it));
        }
        // A separator at the end of a line may be one that the answer does not show.
        texts.extend((equation.is_lenient && rest.starts_with(b"\n")).then_some(&b" "[..]));
        self.steps += 4 * texts.len();
        let cost_of = |text| {
            let (prompts, may_reword) = (&equation.prompts, self.solver.may_reword);
            let placing = prompts.cost(own, at, text)?;
            Some(placing + cost::of_change(own, text, may_reword, prompts.close(at, text))?)
        };
        let mut options: Vec<(usize, &[u8])> = texts
            .into_iter()
            .filter_map(|it| Some((cost_of(it)?, it)))
            .collect();
        options.sort_by_key(|it| it.0);
        for (more, text) in options.into_iter().filter(|it| it.0 > 0) {
            self.assign(slot, text, (number, piece, at), cost + more);
        }
    }

    fn assign(
        &mut self,
        slot: usize,
        text: &[u8],
        (number, piece, at): (usize, usize, usize),
        cost: usize,
    ) {
        if cost < self.bound && self.steps <= MOST_STEPS {
            self.texts[slot] = Some(text.to_vec());
            self.go_on(number, piece, at, cost);
            self.texts[slot] = None;
        }
    }
}
