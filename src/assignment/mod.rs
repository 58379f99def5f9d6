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

use crate::c::course_code::CourseCode;
use crate::outcome::{Hint, Judgement};
use crate::sandbox::Invocation;
use crate::trial::{Case, Undecided};
use authoring::Cases;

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

    /// The course's code that is built with each submission.
    pub fn course_code(&self) -> Arc<CourseCode> {
        (self.as_exercise()).map_or_else(Arc::default, |it| it.course_code.clone())
    }

    /// The letters that stand for something in its inputs and answers.
    pub fn letters(&self) -> &[char] {
        self.as_puzzle().map_or(&[], Puzzle::letters)
    }

    /// Reads an input, in any of the forms that people type it in.
    pub fn read_case(&self, text: &str) -> Result<Box<dyn Case>, BadCase> {
        match self {
            Self::Puzzle(puzzle) => puzzle.read_case(text),
            Self::Exercise(exercise) => Ok(Box::new(ExerciseCase::new(
                exercise,
                Invocation::reading(text),
                Stated::default(),
            ))),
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
            Self::Puzzle(Puzzle::Frog(frog)) => self.read_drafts(frog.generate()),
            Self::Puzzle(Puzzle::Spider(spider)) => self.read_drafts(spider.generate(seed)?),
            Self::Exercise(exercise) => exercise.generate(seed, &[]),
        }
    }

    /// A suite of the same groups that has none of the `known` inputs. Empty if there are no others.
    pub fn generate_unseen(
        &self,
        seed: u64,
        known: &[Invocation],
    ) -> Result<Vec<Draft>, Undecided> {
        match self {
            Self::Puzzle(Puzzle::Frog(_)) => Ok(Vec::new()),
            Self::Puzzle(Puzzle::Spider(spider)) => {
                let known = known.iter().filter_map(|it| str::from_utf8(&it.stdin).ok());
                self.read_drafts(spider.generate_unseen(seed, &known.collect::<Vec<_>>())?)
            }
            Self::Exercise(exercise) => exercise.generate(seed, known),
        }
    }

    /// Further cases for a hunt, without end if there are any.
    pub fn larger_cases(&self, seed: u64) -> Cases<'_> {
        match self {
            Self::Puzzle(puzzle) => {
                Box::new(puzzle.larger_inputs(seed).map(|it| self.read_made(&it)))
            }
            Self::Exercise(exercise) => exercise.generated(seed),
        }
    }

    /// Reads an input that the grader has made itself.
    pub fn read_made(&self, input: &str) -> Result<Box<dyn Case>, Undecided> {
        let unusable =
            |bad: BadCase| Undecided(format!("a generated input is unusable: {}", bad.cause));
        self.read_case(input).map_err(unusable)
    }

    fn read_drafts(&self, drafts: Vec<Draft<String>>) -> Result<Vec<Draft>, Undecided> {
        let read = |Draft { group, name, input }: Draft<String>| {
            let input = self.read_made(&input)?;
            Ok(Draft { group, name, input })
        };
        drafts.into_iter().map(read).collect()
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
