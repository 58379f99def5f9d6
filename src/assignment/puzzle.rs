//! What only a built-in puzzle has, since we know what its inputs mean.

use serde::Serialize;

use super::authoring::Inputs;
use super::frog::Frog;
use super::spider::{self, Spider};
use super::{BadCase, Effort, MoveCell, Observation};
use crate::outcome::Hint;
use crate::trial::Case;

/// A puzzle as the year's handout sets it. Every input here is text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Puzzle {
    Frog(Frog),
    Spider(Spider),
}

/// An input on which a program's search is watched.
pub struct SearchInput {
    /// In the built-in letters.
    pub input: &'static str,
    /// The moves of the longest play.
    pub moves: usize,
    pub is_solvable: bool,
}

impl Puzzle {
    /// Each puzzle with its name, as the built-in handout sets it.
    pub fn built_in() -> [(&'static str, Self); 2] {
        [
            ("frog", Self::Frog(Frog::default())),
            ("spider", Self::Spider(Spider::default())),
        ]
    }

    /// The letters that a position is written in, as a right program reads or prints them.
    pub fn letters(&self) -> &[char] {
        match self {
            Self::Frog(frog) => frog.letters.own(),
            Self::Spider(spider) => spider.letters.own(),
        }
    }

    /// The prompts and messages that a right program prints.
    pub fn phrases(&self) -> Vec<String> {
        match self {
            Self::Frog(frog) => frog.prompts.clone(),
            Self::Spider(spider) => vec![spider.no_solution.clone()],
        }
    }

    pub fn read_case(&self, text: &str) -> Result<Box<dyn Case>, BadCase> {
        match self {
            Self::Frog(frog) => frog.read_case(text),
            Self::Spider(spider) => spider.read_case(text),
        }
    }

    pub(super) fn hint(&self, runs: &[Observation<'_>]) -> Option<Hint> {
        match self {
            Self::Frog(frog) => super::frog::hint(frog, runs),
            Self::Spider(spider) => spider::hint(spider, runs),
        }
    }

    /// What a move asks of `cell`, as a sentence.
    pub fn rule(&self, cell: MoveCell) -> &'static str {
        match self {
            Self::Frog(_) => super::frog::rule(cell),
            Self::Spider(_) => spider::rule(cell),
        }
    }

    /// A built-in `input` as the course's handout has it. `None` if the handout rules it out.
    pub fn adopt(&self, input: &str) -> Option<String> {
        match self {
            Self::Frog(frog) => frog.read_case(input).is_ok().then(|| input.to_owned()),
            Self::Spider(spider) => Some(spider.adopt(input)),
        }
    }

    /// Inputs on which to watch how a program searches. All have the same size and the same number
    /// of pieces. There are none for a puzzle that needs no search.
    pub fn search_inputs(&self) -> &'static [SearchInput] {
        match self {
            Self::Frog(_) => &[],
            Self::Spider(_) => &spider::SEARCH_INPUTS,
        }
    }

    /// The most work that the method of the handout can need on `input`. `None` when that does
    /// not depend on the student's choices, so that every case is fair.
    pub fn effort(&self, input: &str) -> Option<Effort> {
        match self {
            Self::Frog(_) => None,
            Self::Spider(spider) => spider.effort(input),
        }
    }

    /// Whether every correct program passes `input` under a limit of `limit_ms`.
    pub fn is_fair(&self, input: &str, limit_ms: u64) -> bool {
        self.effort(input).is_none_or(|it| it.is_fair(limit_ms))
    }

    /// The inputs that a hunt always tries, smallest first.
    pub fn small_inputs(&self) -> Vec<String> {
        match self {
            Self::Frog(frog) => frog.small_inputs(),
            Self::Spider(spider) => spider.small_inputs(),
        }
    }

    /// The smallest inputs and the odd ones, which a sample would miss. A fix must pass them all.
    pub fn extreme_inputs(&self) -> Vec<String> {
        match self {
            Self::Frog(frog) => frog.extreme_inputs(),
            Self::Spider(spider) => spider.extreme_inputs(),
        }
    }

    /// Inputs beyond the small ones, without end if there are any.
    pub fn larger_inputs(&self, seed: u64) -> Inputs {
        match self {
            Self::Frog(_) => Box::new(std::iter::empty()),
            Self::Spider(spider) => spider.larger_inputs(seed),
        }
    }

    /// Inputs one step smaller than `input`, where the small inputs are not all that there are.
    pub fn shrink(&self, input: &str) -> Vec<String> {
        match self {
            Self::Frog(_) => Vec::new(),
            Self::Spider(spider) => spider.shrink(input),
        }
    }
}
