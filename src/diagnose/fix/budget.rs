//! What a search may spend. Work is counted and not timed, so a busy machine finds the same fix.
//! Only in an autograder is there a deadline too.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::sandbox::Limits;

/// The work that is left. Its unit is one candidate: a run of one edit in the shared build, which
/// takes about 30 µs.
pub struct Budget {
    left: Cell<u64>,
    deadline: Option<Instant>,
}

/// A piece of work. It costs as many candidates as could be run in the same time.
pub enum Cost {
    /// A call of the compiler on so many bytes.
    Build { bytes: usize },
    /// One process of the shared build.
    Batch { candidates: usize, steps: u64 },
    /// Giving a run so many bytes of files, and reading them back.
    Files { bytes: usize },
    /// One run of a program that was built by itself.
    Run,
    /// A call of the course's checker.
    Check,
    /// So many steps of matching printed text to the answers.
    Matching { steps: usize },
    /// A build with the sanitizers, and its runs.
    Sanitized { runs: usize },
    /// A run that went on until a limit stopped it.
    Limit(Limits),
}

impl Cost {
    fn candidates(self) -> u64 {
        match self {
            Self::Build { bytes } => 2_500 + bytes as u64 / 7,
            Self::Batch { candidates, steps } => 40 + candidates as u64 + steps / 8_000,
            Self::Files { bytes } => bytes as u64 / 10_000 + 20 * u64::from(bytes > 0),
            Self::Run => 30,
            Self::Check => 90,
            Self::Matching { steps } => steps as u64 / 1_000,
            Self::Sanitized { runs } => 6_000 + 500 * runs as u64,
            Self::Limit(limits) => limits.cpu_ms.saturating_mul(33),
        }
    }
}

impl Budget {
    pub fn new(candidates: u64) -> Self {
        Self {
            left: Cell::new(candidates),
            deadline: None,
        }
    }

    /// This budget, which also ends after `time` by the clock, if that is given.
    pub fn within(self, time: Option<Duration>) -> Self {
        Self {
            deadline: time.map(|time| Instant::now() + time),
            ..self
        }
    }

    pub fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|it| Instant::now() >= it)
    }

    pub fn spend(&self, cost: Cost) {
        self.left
            .set(self.left.get().saturating_sub(cost.candidates()));
    }

    /// Gives up what is left beyond `candidates`.
    pub fn cut_to(&self, candidates: u64) {
        self.left.set(self.left.get().min(candidates));
    }

    /// Starts anew with `candidates`.
    pub fn renew(&self, candidates: u64) {
        self.left.set(candidates);
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() == 0 || self.is_overdue()
    }

    /// Whether the budget pays for a shared build of `bytes`, and as much again for its runs.
    pub fn affords_build(&self, bytes: usize) -> bool {
        self.left.get() >= 2 * Cost::Build { bytes }.candidates()
    }
}
