//! The assignments, behind one trait: the two puzzles, and a course's own exercises.

mod authoring;
mod diff;
mod exercise;
mod frog;
#[cfg(test)]
mod handout_tests;
mod kind;
mod letters;
mod near_miss;
mod pattern;
mod reading;
mod replay;
mod spider;
mod text_output;

pub use authoring::{Authoring, Draft, Effort};
pub use exercise::Exercise;
pub use kind::Kind;
pub use near_miss::NearMiss;

use std::borrow::Cow;
use std::sync::Arc;

use crate::error::Error;
use crate::outcome::{Explanation, Hint, Judgement};

/// What a course sets. The methods that have a default are about what only a puzzle has.
pub trait Assignment: Authoring + Send + Sync {
    /// The name in headings.
    fn title(&self) -> &str;

    /// The letters that a position is written in, as a right program reads or prints them.
    fn letters(&self) -> &[char] {
        &[]
    }

    /// The prompts and messages that a right program prints.
    fn phrases(&self) -> Vec<String> {
        Vec::new()
    }

    /// Reads an input, in any of the forms that people type it in.
    fn read_case(&self, text: &str) -> Result<Box<dyn Case>, BadCase>;

    /// Covers what judging depends on beside the settings and the cases: the course's own programs.
    fn digest(&self) -> &str {
        ""
    }

    /// The assignment as an exercise, whose cases come with their answers.
    fn as_exercise(&self) -> Option<&Exercise> {
        None
    }

    /// The likely bugs, judging by which cases a program fails and how. A wrong hint is worse than
    /// none.
    fn hints(&self, runs: &[Observation<'_>]) -> Vec<Hint>;

    /// Inputs on which to watch how a program searches. All have the same size and the same number
    /// of pieces. There are none for a puzzle that needs no search.
    fn search_inputs(&self) -> &'static [SearchInput] {
        &[]
    }
}

/// An input on which a program's search is watched.
pub struct SearchInput {
    /// In the built-in letters.
    pub input: &'static str,
    /// The moves of the longest play.
    pub moves: usize,
    pub is_solvable: bool,
}

/// One input. The methods that have a default are about what only a puzzle has.
pub trait Case: Send + Sync {
    /// The clean form, which is what a program is fed.
    fn input(&self) -> &[u8];

    /// The same as text. Only an exercise's input can hold bytes that are not.
    fn input_text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.input())
    }

    /// Orders cases from the simplest to the hardest to follow by hand.
    fn size(&self) -> (usize, usize);

    /// About how many steps a plain right program takes, at least 1. It is the same on every
    /// machine, and costs far less than a run.
    fn work(&self) -> u64;

    /// What a correct program prints. The search or the run behind it is made once.
    fn answer(&self) -> Result<Arc<[u8]>, Undecided>;

    /// Judges what a program printed. It fails on a claim that the solver cannot check, and if one
    /// of the course's own programs does.
    fn judge(&self, output: &[u8]) -> Result<Judgement, Undecided>;

    /// Whether `answer` is right by the built-in handout, as the `.ans` files that were made before
    /// a course changed its letters are.
    fn is_built_in_answer(&self, _answer: &[u8]) -> bool {
        false
    }

    /// The kind of case, in words that can follow "cases": "that are unsolvable". Cases of one kind
    /// ask the same of a program.
    fn kind(&self) -> Option<&'static str> {
        None
    }

    /// Whether the input and the answer may be any text, as those of an exercise may.
    fn is_free_text(&self) -> bool {
        false
    }

    /// The positions in `output`, in playing order, each as its letters alone.
    fn positions(&self, _output: &[u8]) -> Vec<String> {
        Vec::new()
    }

    /// How the positions in `output` fall just short of a solution, if they do.
    fn near_miss(&self, _output: &[u8]) -> Option<NearMiss> {
        None
    }

    /// Shows what is wrong with `output`, in a bounded size whatever was printed.
    fn explain(&self, output: &[u8]) -> Explanation;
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

/// Why an output cannot be judged: the solver ran out of its budget, or a program of the course's
/// failed. The text is the whole error message.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Undecided(pub String);

impl From<Undecided> for Error {
    fn from(undecided: Undecided) -> Self {
        Self::Grader(undecided.0)
    }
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
