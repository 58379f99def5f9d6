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
    /// Without `min_cpu_ms`, which changes no run but the last.
    usual: Limits,
    pub(super) first_ms: u64,
    /// A full limit: what a case gets if the program has given no slow right answer.
    pub(super) full_ms: u64,
    pub(super) most_ms: u64,
    /// The case gets no run but the `promised` one once all runs together have taken this long.
    pub(super) in_all_ms: u64,
    /// Not even that run may end later.
    pub(super) deadline_ms: u64,
    /// What `min_cpu_ms` gives the case if no other run has finished it.
    pub(super) promised: Option<Limits>,
    is_wall_written: bool,
}

impl Bounds {
    pub fn of(group: &Group) -> Self {
        let usual = group.written.without_minimum();
        // Where no `cpu_ms` is written, a full limit is a quarter above the usual second. A program
        // that takes about a second for each case thus finishes its first, and so earns time.
        let (full_ms, most_ms, in_all_ms) = match group.written.cpu_ms {
            Some(_) => (usual.cpu_ms, usual.cpu_ms, u64::MAX),
            None => (usual.cpu_ms * 5 / 4, LONGEST_MS, IN_ALL_MS),
        };
        let promised = group.written.min_cpu_ms.map(|_| Limits {
            cpu_ms: group.limits.cpu_ms.max(full_ms),
            ..group.limits
        });
        Self {
            usual,
            first_ms: FIRST_LOOK_MS.min(full_ms),
            full_ms,
            most_ms,
            in_all_ms,
            deadline_ms: u64::MAX,
            promised,
            is_wall_written: group.written.wall_ms.is_some(),
        }
    }

    /// These bounds, where all runs together must end within `ms`.
    pub fn within(self, ms: u64) -> Self {
        Self {
            in_all_ms: self.in_all_ms.min(ms),
            deadline_ms: ms,
            ..self
        }
    }

    /// These bounds, where no run gets less than `ms` unless a written limit says so.
    pub fn starting_at(self, ms: u64) -> Self {
        Self {
            first_ms: ms.clamp(self.first_ms, self.most_ms),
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
        self.promised.unwrap_or(self.limits(self.full_ms))
    }

    pub fn first_look(&self) -> Limits {
        self.limits(self.first_ms)
    }

    pub fn largest(&self) -> Limits {
        self.limits(self.most_ms)
    }

    /// The limits for further inputs of a program whose slowest right answer took `slowest_ms`.
    pub fn after(&self, slowest_ms: u64) -> Limits {
        let earned = self.limits(self.full_ms.max(PACE_FACTOR * slowest_ms));
        let promised = self.promised.filter(|it| it.cpu_ms >= earned.cpu_ms);
        promised.unwrap_or(earned)
    }
}
