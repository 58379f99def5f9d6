//! The assignments: the two puzzles, and a course's own exercises.

mod authoring;
mod diff;
mod exercise;
mod frog;
#[cfg(test)]
mod handout_tests;
mod kind;
mod letters;
mod pattern;
mod puzzle;
mod reading;
mod replay;
mod spider;
mod text_output;

pub use authoring::{Draft, Effort};
pub use exercise::{Exercise, ExerciseCase, MOST_EXERCISE_BYTES, Stated, ready_program_files};
pub use kind::Kind;
pub use pattern::MoveCell;
pub use puzzle::{Puzzle, SearchInput};

use std::borrow::Cow;
use std::sync::Arc;

use serde::Serialize;

use crate::outcome::{Hint, Judgement};
use crate::trial::{Case, Undecided};
use authoring::Inputs;

/// What a course sets. Before an exercise's programs are built, it is a [`Kind`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Assignment<E = Exercise> {
    Puzzle(Puzzle),
    Exercise(E),
}

impl<E> Assignment<E> {
    pub fn as_puzzle(&self) -> Option<&Puzzle> {
        match self {
            Self::Puzzle(puzzle) => Some(puzzle),
            Self::Exercise(_) => None,
        }
    }

    pub fn as_exercise(&self) -> Option<&E> {
        match self {
            Self::Puzzle(_) => None,
            Self::Exercise(exercise) => Some(exercise),
        }
    }

    pub fn is_exercise(&self) -> bool {
        self.as_exercise().is_some()
    }
}

impl Assignment {
    /// The name in headings.
    pub fn title(&self) -> &str {
        match self {
            Self::Puzzle(Puzzle::Frog(_)) => "Toads and frogs",
            Self::Puzzle(Puzzle::Spider(_)) => "Spider game",
            Self::Exercise(exercise) => &exercise.title,
        }
    }

    /// The letters that stand for something in its inputs and answers.
    pub fn letters(&self) -> &[char] {
        self.as_puzzle().map_or(&[], Puzzle::letters)
    }

    /// Reads an input, in any of the forms that people type it in.
    pub fn read_case(&self, text: &str) -> Result<Box<dyn Case>, BadCase> {
        match self {
            Self::Puzzle(puzzle) => puzzle.read_case(text),
            Self::Exercise(exercise) => Ok(exercise.case(text.into())),
        }
    }

    /// The likely bugs, judging by which cases a program fails and how. A wrong hint is worse than
    /// none.
    pub fn hints(&self, runs: &[Observation<'_>]) -> Vec<Hint> {
        match self {
            Self::Puzzle(puzzle) => puzzle.hint(runs).into_iter().collect(),
            Self::Exercise(exercise) => exercise.hints(runs),
        }
    }

    /// A whole suite. The same seed always gives the same suite. Empty if there is no way to make one.
    pub fn generate(&self, seed: u64) -> Result<Vec<Draft>, Undecided> {
        match self {
            Self::Puzzle(Puzzle::Frog(frog)) => Ok(frog.generate()),
            Self::Puzzle(Puzzle::Spider(spider)) => spider.generate(seed),
            Self::Exercise(exercise) => exercise.generate(seed, &[]),
        }
    }

    /// A suite of the same groups that has none of the inputs in `known`. Empty if there are no others.
    pub fn generate_unseen(&self, seed: u64, known: &[&str]) -> Result<Vec<Draft>, Undecided> {
        match self {
            Self::Puzzle(Puzzle::Frog(_)) => Ok(Vec::new()),
            Self::Puzzle(Puzzle::Spider(spider)) => spider.generate_unseen(seed, known),
            Self::Exercise(exercise) => exercise.generate(seed, known),
        }
    }

    /// Further inputs for a hunt, without end if there are any.
    pub fn larger_inputs(&self, seed: u64) -> Inputs {
        match self {
            Self::Puzzle(Puzzle::Frog(_)) => Box::new(std::iter::empty()),
            Self::Puzzle(Puzzle::Spider(spider)) => spider.larger_inputs(seed),
            Self::Exercise(exercise) => exercise.larger_inputs(seed),
        }
    }
}

/// An input that is no case, with its answer.
pub struct FreshInput {
    pub case: Arc<dyn Case>,
    pub answer: Arc<[u8]>,
    /// Whether a right program is known to need little time for it.
    pub is_light: bool,
}

impl FreshInput {
    pub fn of(case: Box<dyn Case>) -> Result<Self, Undecided> {
        Ok(Self {
            answer: case.answer()?,
            case: case.into(),
            is_light: false,
        })
    }
}

/// Why a text is not an input.
#[derive(Debug)]
pub struct BadCase {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

/// One run of a program, as evidence for hints.
pub struct Observation<'a> {
    /// The case's name.
    pub case: &'a str,
    /// Its clean input.
    pub input: Cow<'a, str>,
    /// What a correct program prints.
    pub answer: &'a [u8],
    pub judgement: &'a Judgement,
    /// What was printed; only its start if there was very much.
    pub output: &'a [u8],
}
