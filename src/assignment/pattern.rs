//! What the assignments share in reading the pattern of a program's failures.
//!
//! Such a hint comes from the output alone, and many bugs print the same. So it says what was seen
//! and what the puzzle asks, and never what the code lacks: the fix might show otherwise.

use crate::outcome::{Hint, HintName, Verdict};

/// A hint with this stable name, and the case that shows it best.
pub fn hint(name: HintName, case: &str, message: String) -> Hint {
    Hint {
        case: Some(case.to_owned()),
        ..Hint::new(name, message)
    }
}

/// A cell that decides whether a move is legal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveCell {
    Start,
    Over,
    Landing,
}

impl MoveCell {
    /// In the order of the move.
    pub const ALL: [Self; 3] = [Self::Start, Self::Over, Self::Landing];
}

/// The cell whose rule three in four of a program's `wrong` plays break, and at least `least` of
/// them, with the first. `breaks` gives the move by which a play does so. `None` if two cells fit.
pub fn unchecked_cell<'p, P, M>(
    wrong: &[&'p P],
    least: usize,
    breaks: impl Fn(&P, MoveCell) -> Option<M>,
) -> Option<(MoveCell, &'p P, M)> {
    let mut found = MoveCell::ALL.into_iter().filter_map(|cell| {
        let mut shown = (wrong.iter()).filter_map(|&play| Some((cell, play, breaks(play, cell)?)));
        let first = shown.next()?;
        let count = 1 + shown.count();
        (count >= least && 4 * count >= 3 * wrong.len()).then_some(first)
    });
    found.next().filter(|_| found.next().is_none())
}

/// Whether `some` cases are most of `all`.
pub fn is_most(some: usize, all: usize) -> bool {
    2 * some > all
}

/// A size up to which a program is always right, and above which it mostly fails.
pub struct Threshold<'a> {
    pub size: usize,
    /// The cases above it that fail.
    pub failed: usize,
    /// All the cases above it.
    pub larger: usize,
    /// Whether most of those failures are time-outs.
    is_slow: bool,
    /// The smallest that fails.
    case: &'a str,
}

impl<'a> Threshold<'a> {
    /// Finds one among `runs`, each a size, a verdict and a case. At least `percent` of the larger
    /// cases must fail, and too few of the others for that to be chance.
    pub fn find(runs: &[(usize, Verdict, &'a str)], percent: usize) -> Option<Self> {
        let failures = || runs.iter().filter(|(_, verdict, _)| !verdict.is_right());
        let &(smallest, _, case) = failures().min_by_key(|run| run.0)?;
        let size = runs
            .iter()
            .map(|&(size, ..)| size)
            .filter(|&size| size < smallest)
            .max()?;
        let (failed, larger) = (
            failures().count(),
            runs.iter().filter(|run| run.0 > size).count(),
        );
        // The chance that this many failures, spread at random, would all fall on the larger cases.
        let chance: f64 = (0..failed)
            .map(|dealt| (larger - dealt) as f64 / (runs.len() - dealt) as f64)
            .product();
        let slow = failures()
            .filter(|(_, verdict, _)| *verdict == Verdict::TimeLimit)
            .count();
        // An array that is one too short fails only the largest input. Even in a large suite that
        // is weak evidence, so the bar is lower where every larger case fails.
        let max_chance = if failed == larger && runs.len() >= 50 {
            0.02
        } else {
            0.001
        };
        let is_clear = chance <= max_chance && 100 * failed >= percent * larger;
        is_clear.then_some(Self {
            size,
            failed,
            larger,
            case,
            is_slow: is_most(slow, failed),
        })
    }

    /// The hint. `within` says which cases are right, and `room` what the largest input needs.
    pub fn hint(&self, within: &str, room: &str) -> Hint {
        let how = if self.is_slow {
            ", mostly by running out of time"
        } else {
            ""
        };
        let Self { failed, larger, .. } = self;
        let verb = if *failed == 1 { "fails" } else { "fail" };
        let message = format!(
            "Every case with {within} is right, but {failed} of the {larger} above that {verb}{how}. {room}"
        );
        hint(HintName::FailsAboveSize, self.case, message)
    }
}
