//! A failing case in full, in a form that suits any assignment.

use std::mem::discriminant;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Judgement, Verdict};

/// One of the cases that fail in one way: the one that a hint speaks of, or else the smallest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    pub case: String,
    /// The other cases that fail in the same way, smallest first.
    pub others: Vec<String>,
    pub judgement: Judgement,
    /// The program's arguments.
    #[serde(default)]
    pub args: Vec<String>,
    /// The first of the files that lie in its folder.
    #[serde(default)]
    pub files: Vec<GivenFile>,
    /// The start of the input.
    pub input: String,
    /// The start of a right output. Only an exercise has it.
    #[serde(default)]
    pub answer: Option<String>,
    /// The start of what the program printed.
    pub output: String,
    /// The start of its standard error.
    pub stderr: String,
    pub explanation: Explanation,
    #[serde(default)]
    pub cited: Option<CitedOutput>,
    /// For a program that got stuck, the judgement on what it had printed until then. If it is set,
    /// `output`, `explanation` and `cited` are about that text.
    #[serde(default)]
    pub so_far: Option<Judgement>,
    /// The command that runs the case again. It depends on who reads it, so it is not saved.
    #[serde(skip)]
    pub command: String,
}

/// A file that a program is given.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GivenFile {
    pub path: String,
    pub bytes: usize,
    /// `None` if it is no text.
    pub start: Option<String>,
}

/// The part of an output that a message cites.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CitedOutput {
    /// The cited line, counted from 1.
    pub line: usize,
    /// The number of the first line of `text`.
    pub first: usize,
    pub text: String,
}

impl Failure {
    /// One sentence on what a stuck program had printed before it got stuck.
    pub fn so_far_note(&self) -> Option<String> {
        let Judgement {
            verdict, message, ..
        } = self.so_far.as_ref()?;
        Some(if verdict.is_right() {
            "What the program prints before it sticks is already a right answer.".to_owned()
        } else if self.output.is_empty() {
            "The program prints nothing before it sticks.".to_owned()
        } else {
            format!("Up to where the program sticks: {message}.")
        })
    }

    /// What cannot be seen of an exercise's input, and trips a program that reads up to a newline.
    pub fn input_note(&self) -> Option<&'static str> {
        (self.answer.is_some() && !self.input.ends_with('\n')).then_some("no newline at its end")
    }

    /// Why the output of a program that was stopped may look shorter than its student expects.
    pub fn lost_output(&self) -> Option<&'static str> {
        use Verdict::{MemoryLimit, RuntimeError, TimeLimit};
        let is_stopped = matches!(
            self.judgement.verdict,
            RuntimeError | TimeLimit | MemoryLimit
        );
        (is_stopped && self.so_far.is_none()).then_some(
            "A program that is stopped loses what printf() has not yet sent, so it may have got \
             further than its output shows.",
        )
    }
}

/// A drawing and a diff that show what is wrong with an output.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Explanation {
    /// The student's moves, or a solution that they missed.
    pub replay: Option<Replay>,
    /// The output against the answer, which for a puzzle is the nearest legal one. Empty when a
    /// comparison would teach nothing.
    pub diff: Vec<DiffLine>,
    /// Set for an exercise, whose `diff` is against its only answer.
    #[serde(default)]
    pub first_difference: Option<FirstDifference>,
    /// The file that `diff` is of, if it is not of the output.
    #[serde(default)]
    pub file: Option<String>,
}

impl Explanation {
    /// What `diff` compares the output with.
    pub fn compared_with(&self) -> &'static str {
        match self.first_difference {
            _ if self.file.is_some() => "the expected file",
            Some(_) => "the answer",
            None => "the nearest legal answer",
        }
    }

    /// The line of `diff` at `index`, if it holds the first difference: what stands before the
    /// mark, in it, and after it.
    pub fn marked(&self, index: usize) -> Option<[&str; 3]> {
        let (first, line) = (self.first_difference.as_ref()?, &self.diff[index]);
        let (text, mark) = match line {
            DiffLine::Printed(text) => (text, first.printed.clone()?),
            DiffLine::Expected(text) => (text, first.expected.clone()?),
            DiffLine::Same(_) | DiffLine::Skipped(_) => return None,
        };
        let mut earlier = self.diff[..index].iter();
        if earlier.any(|it| discriminant(it) == discriminant(line)) {
            return None;
        }
        Some([
            text.get(..mark.start)?,
            text.get(mark.clone())?,
            text.get(mark.end..)?,
        ])
    }
}

/// The bytes to point at in the first printed and the first expected line of a diff. An empty range
/// is a place where something lacks. `None` if the difference is a line that only the other side has.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FirstDifference {
    pub printed: Option<Range<usize>>,
    pub expected: Option<Range<usize>>,
}

/// A sequence of positions, in playing order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    /// What the sequence is: "Your moves", "One solution".
    pub title: String,
    /// Whether these are the program's own moves, and not a solution that it missed.
    #[serde(default)]
    pub is_own_play: bool,
    pub board: Board,
    /// Never empty.
    pub frames: Vec<ReplayFrame>,
    /// Where play goes wrong. `None` when every frame is sound.
    pub mistake: Option<Mistake>,
}

/// The shape that all frames of a replay share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    /// The name of each cell, row by row. A shorter row is centred under a longer one.
    pub rows: Vec<Vec<String>>,
    /// The symbol of an empty cell.
    pub empty: char,
    /// The symbol and the name of each kind of piece.
    pub pieces: Vec<(char, String)>,
}

/// One position.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReplayFrame {
    /// One symbol a cell, row by row.
    pub cells: String,
    /// The cells, counted from 0, that the step into this frame involves.
    pub marked: Vec<usize>,
    /// "start", "move 3: 07 over 06 to 05".
    pub caption: String,
}

/// The step at which play goes wrong: from the frame before `frame`, to `frame`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mistake {
    /// At least 1. For a wrong start, frame 0 is the input and frame 1 the student's start.
    pub frame: usize,
    /// The broken rule, or why the puzzle can no longer be won, in one sentence.
    pub reason: String,
    /// The moves that were legal in the frame before. One that wins comes first, if any is known.
    pub legal_moves: Vec<String>,
}

/// One line of a diff.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiffLine {
    Same(String),
    /// Printed by the program, and not in the answer.
    Printed(String),
    /// In the answer, and not printed.
    Expected(String),
    /// The number of lines that are left out here.
    Skipped(usize),
}
