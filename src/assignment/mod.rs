//! The assignments, behind one trait. This is the only file outside an assignment's own folder
//! that names one.

mod authoring;
mod diff;
mod frog;
mod near_miss;
mod pattern;
mod reading;
mod replay;
mod spider;

pub use authoring::{Authoring, Draft, Effort};
pub use near_miss::NearMiss;

use crate::error::Error;
use crate::outcome::{Explanation, Hint, Judgement};

/// Every assignment that the grader knows, sorted by name.
pub static ALL: &[&dyn Assignment] = &[&frog::Frog, &spider::Spider];

/// The assignment called `name`.
pub fn named(name: &str) -> Option<&'static dyn Assignment> {
    ALL.iter()
        .copied()
        .find(|assignment| assignment.name() == name)
}

/// The names of all assignments.
pub fn names() -> Vec<&'static str> {
    ALL.iter().map(|assignment| assignment.name()).collect()
}

/// One puzzle, as a course sets it.
pub trait Assignment: Authoring + Sync {
    /// The name in commands, in `grader.toml` and under `cases/`.
    fn name(&self) -> &'static str;

    /// The name in headings.
    fn title(&self) -> &'static str;

    /// The letters that a position is written in, as a right program reads or prints them.
    fn letters(&self) -> &'static [char];

    /// Reads an input, in any of the forms that people type it in.
    fn read_case(&self, text: &str) -> Result<Box<dyn Case>, BadCase>;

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
    pub input: &'static str,
    /// The moves of the longest play.
    pub moves: usize,
    pub is_solvable: bool,
}

/// One input to a puzzle.
pub trait Case: Send + Sync {
    /// The clean form, which is what a program is fed.
    fn input(&self) -> &str;

    /// Orders cases from the simplest to the hardest to follow by hand.
    fn size(&self) -> (usize, usize);

    /// About how many steps a plain right program takes, at least 1. It is the same on every
    /// machine, and costs far less than a run.
    fn work(&self) -> u64;

    /// What a correct program prints. The search behind it runs once.
    fn answer(&self) -> Result<String, Undecided>;

    /// Judges what a program printed. It fails only on a claim that the solver cannot check.
    fn judge(&self, output: &[u8]) -> Result<Judgement, Undecided>;

    /// The kind of case, in words that can follow "cases": "that are unsolvable". Cases of one kind
    /// ask the same of a program.
    fn kind(&self) -> &'static str;

    /// The positions in `output`, in playing order, each as its letters alone.
    fn positions(&self, output: &[u8]) -> Vec<String>;

    /// How the positions in `output` fall just short of a solution, if they do.
    fn near_miss(&self, output: &[u8]) -> Option<NearMiss>;

    /// Shows what is wrong with `output`, in a bounded size whatever was printed.
    fn explain(&self, output: &[u8]) -> Explanation;
}

/// Why a text is not an input.
#[derive(Debug)]
pub struct BadCase {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

/// The solver ran out of its budget. The text is the whole error message.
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
    pub input: &'a str,
    pub judgement: &'a Judgement,
    /// What was printed; only its start if there was very much.
    pub output: &'a [u8],
}

impl<'a> Observation<'a> {
    pub fn new(case: &'a str, input: &'a str, judgement: &'a Judgement, output: &'a [u8]) -> Self {
        Self {
            case,
            input,
            judgement,
            output,
        }
    }
}
