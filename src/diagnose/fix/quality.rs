//! How well a run did, finely enough to tell half of a fix from a useless edit.

use std::sync::Arc;

use crate::outcome::{Judgement, Verdict};
use crate::sandbox::Limits;
use crate::trial::Case;

/// The likeness of the answer itself.
const ALIKE: u32 = 1_000;
/// The score of an accepted run. The more it is above [`ALIKE`], the more an edit that gains one
/// case is preferred to one that comes nearer on all.
pub const FULL_SCORE: u32 = 1_400;
/// How many bytes of an output are compared with the answer. More would see later mistakes, and
/// slow down every run of the sieve.
const COMPARED_BYTES: usize = 4_096;

/// A case, or a fresh input, on which edits are tried.
#[derive(Clone)]
pub struct TestInput {
    pub case: Arc<dyn Case>,
    pub answer: Arc<[u8]>,
    pub limits: Limits,
    /// How the student's own program did, if it ran on this input.
    pub own: Option<Standing>,
}

/// A run's verdict, in an order from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// It crashed or hit a limit.
    Stopped,
    WrongAnswer,
    Presentation,
    Accepted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Quality {
    pub standing: Standing,
    /// How like the answer the output is, from 0 to [`ALIKE`].
    pub likeness: u32,
}

impl From<Verdict> for Standing {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Accepted,
            Verdict::Presentation => Self::Presentation,
            Verdict::WrongAnswer => Self::WrongAnswer,
            _ => Self::Stopped,
        }
    }
}

impl TestInput {
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.case, &other.case)
    }
}

impl Quality {
    /// `judgement` is `None` for a run that was stopped.
    pub fn of(output: &[u8], answer: &[u8], judgement: Option<&Judgement>) -> Self {
        let [output, answer] = [output, answer].map(|it| &it[..it.len().min(COMPARED_BYTES)]);
        let same_start = output.iter().zip(answer).take_while(|it| it.0 == it.1);
        let start = share(same_start.count(), output.len().max(answer.len()));
        // A puzzle has many answers, so there it is the legal moves that show progress.
        let moves = judgement.and_then(|it| it.step).unwrap_or(0);
        let lines = answer.split(|&byte| byte == b'\n').count();
        let progress = start.max(share(moves, lines.max(moves + 1)));
        let letters = shared_pairs(output, answer);
        let values = same_numbers(output, answer).unwrap_or(letters);
        Self {
            standing: judgement.map_or(Standing::Stopped, |it| it.verdict.into()),
            likeness: (progress + letters + 2 * values) / 4,
        }
    }

    pub fn is_accepted(self) -> bool {
        self.standing == Standing::Accepted
    }

    /// From 0 to [`FULL_SCORE`].
    pub fn score(self) -> u32 {
        match self.standing {
            Standing::Accepted => FULL_SCORE,
            Standing::Presentation => ALIKE + self.likeness / 10,
            Standing::WrongAnswer => ALIKE / 10 + self.likeness * 9 / 10,
            Standing::Stopped => self.likeness / 2,
        }
    }
}

/// The mean score of `qualities`.
pub fn mean_score(qualities: &[Quality]) -> u32 {
    qualities.iter().map(|it| it.score()).sum::<u32>() / qualities.len().max(1) as u32
}

fn share(part: usize, whole: usize) -> u32 {
    (part * ALIKE as usize).checked_div(whole).unwrap_or(0) as u32
}

/// The share of pairs of neighbouring bytes that both texts have, wherever they stand.
fn shared_pairs(one: &[u8], other: &[u8]) -> u32 {
    let mut surplus = [0_i32; 1024];
    for (text, sign) in [(one, 1), (other, -1)] {
        let mut before = 0;
        for &byte in text {
            surplus[(before * 131 + usize::from(byte)) % surplus.len()] += sign;
            before = usize::from(byte);
        }
    }
    let unshared: usize = surplus.iter().map(|it| it.unsigned_abs() as usize).sum();
    share(one.len() + other.len() - unshared, one.len() + other.len())
}

/// The share of the numbers that are right, whatever text stands between them. They are paired from
/// the start and from the end. `None` if the answer has no number.
fn same_numbers(output: &[u8], answer: &[u8]) -> Option<u32> {
    let numbers = |text: &[u8]| -> Vec<f64> {
        let words = text.split(|byte| !byte.is_ascii_digit() && !b"-.".contains(byte));
        let number = |word| str::from_utf8(word).ok()?.parse().ok();
        words.filter_map(number).collect()
    };
    let (printed, expected) = (numbers(output), numbers(answer));
    let is_same = |(one, other): &(&f64, &f64)| one == other;
    let forwards = printed.iter().zip(&expected).filter(is_same).count();
    let backwards = printed.iter().rev().zip(expected.iter().rev());
    let same = forwards.max(backwards.filter(is_same).count());
    (!expected.is_empty()).then(|| share(2 * same, printed.len() + expected.len()))
}
