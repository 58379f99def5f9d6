//! The least and the most time that a case can be given.

use super::{FIRST_LOOK_MS, PACE_FACTOR};
use crate::course::Group;
use crate::sandbox::Limits;

/// The longest run of a slow program, where no `cpu_ms` is written.
const LONGEST_MS: u64 = 30_000;
/// The time for all runs of one program together, where no `cpu_ms` is written. It bounds what one
/// slow submission can cost a class.
const IN_ALL_MS: u64 = 300_000;

/// The time that one case may be given.
#[derive(Clone, Copy)]
pub struct Bounds {
    usual: Limits,
    /// A full limit: what a case gets if the program has given no slow right answer.
    pub(super) full_ms: u64,
    pub(super) most_ms: u64,
    /// The case gets no run once all runs together have taken this long.
    pub(super) in_all_ms: u64,
    is_wall_written: bool,
}

impl Bounds {
    pub fn of(group: &Group) -> Self {
        let usual = group.limits;
        // Where no `cpu_ms` is written, a full limit is a quarter above the usual second. A program
        // that takes about a second for each case thus finishes its first, and so earns time.
        let (full_ms, most_ms, in_all_ms) = match group.written.cpu_ms {
            Some(_) => (usual.cpu_ms, usual.cpu_ms, u64::MAX),
            None => (usual.cpu_ms * 5 / 4, LONGEST_MS, IN_ALL_MS),
        };
        Self {
            usual,
            full_ms,
            most_ms,
            in_all_ms,
            is_wall_written: group.written.wall_ms.is_some(),
        }
    }

    /// These bounds, where all runs together must end within `ms`.
    pub fn within(self, ms: u64) -> Self {
        Self {
            in_all_ms: self.in_all_ms.min(ms),
            ..self
        }
    }

    /// The limits of a run that is given `ms`.
    pub(super) fn limits(&self, ms: u64) -> Limits {
        let cpu_ms = ms.min(self.most_ms);
        let whole = match self.is_wall_written {
            true => self.usual.wall_ms,
            false => cpu_ms + self.usual.wall_ms - self.usual.cpu_ms,
        };
        let wall_ms = if ms < self.full_ms {
            whole.min(3 * ms)
        } else {
            whole
        };
        Limits {
            cpu_ms,
            wall_ms,
            ..self.usual
        }
    }

    /// The limits that a message names. Unlike those of a run, they depend on no clock.
    pub fn full(&self) -> Limits {
        self.limits(self.full_ms)
    }

    pub fn first_look(&self) -> Limits {
        self.limits(self.full_ms.min(FIRST_LOOK_MS))
    }

    pub fn largest(&self) -> Limits {
        self.limits(self.most_ms)
    }

    /// The limits for further inputs of a program whose slowest right answer took `slowest_ms`.
    pub fn after(&self, slowest_ms: u64) -> Limits {
        self.limits(self.full_ms.max(PACE_FACTOR * slowest_ms))
    }
}
