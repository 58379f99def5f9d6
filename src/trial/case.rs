//! What a program is tried on.

use std::borrow::Cow;
use std::sync::Arc;

use super::{FixedText, NearMiss};
use crate::error::Error;
use crate::outcome::{Explanation, Judgement};
use crate::sandbox::{Files, Invocation, Run};

/// What a run has to do besides printing.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// `None` if any exit status will do.
    pub status: Option<i32>,
    /// The files that it must leave. Others do not count.
    pub files: Arc<Files>,
    /// Whether the course has said that none counts, whatever the solution writes.
    pub waives_files: bool,
}

/// One input.
pub trait Case: Send + Sync {
    /// The clean form, which is what a program is fed.
    fn input(&self) -> &[u8];

    /// All that a program is given.
    fn invocation(&self) -> Cow<'_, Invocation> {
        Cow::Owned(Invocation::reading(self.input()))
    }

    /// `None` if the output is all that counts.
    fn effects(&self) -> Option<&Effects> {
        None
    }

    /// The exit status that the case asks for, if it asks for one.
    fn status(&self) -> Option<i32> {
        self.effects()?.status
    }

    /// Whether a program is given a file, or has to leave one.
    fn has_files(&self) -> bool {
        !self.invocation().files.is_empty() || self.effects().is_some_and(|it| !it.files.is_empty())
    }

    /// The input as text. Only an exercise's input can hold bytes that are not.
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

    /// Judges the output and the effects of a run that has ended by itself.
    fn judge_run(&self, run: &Run) -> Result<Judgement, Undecided> {
        self.judge(&run.stdout)
    }

    /// The diff of the first text file that `run` has left wrong.
    fn explain_file(&self, _run: &Run) -> Option<Explanation> {
        None
    }

    /// Shows what is wrong with `output`, in a bounded size whatever was printed.
    fn explain(&self, output: &[u8]) -> Explanation;

    /// This case for a program that has `fixed_text`. `None` if that changes no judgement.
    fn for_program(&self, _fixed_text: &Arc<FixedText>) -> Option<Arc<dyn Case>> {
        None
    }

    /// `None` for a case of an exercise, whose input and answer may be any text.
    fn as_puzzle(&self) -> Option<&dyn PuzzleCase>;
}

/// What only a puzzle's case can tell.
pub trait PuzzleCase {
    /// Whether `answer` is right by the built-in handout, as the `.ans` files that were made before
    /// a course changed its letters are.
    fn is_built_in_answer(&self, answer: &[u8]) -> bool;

    /// The kind of case, in words that can follow "cases": "that are unsolvable". Cases of one kind
    /// ask the same of a program.
    fn kind(&self) -> &'static str;

    /// The positions in `output`, in playing order, each as its letters alone.
    fn positions(&self, output: &[u8]) -> Vec<String>;

    /// How the positions in `output` fall just short of a solution, if they do.
    fn near_miss(&self, output: &[u8]) -> Option<NearMiss>;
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
