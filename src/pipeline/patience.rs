//! How long each run may take, so that a stuck program is cheap and a slow one loses nothing.
//!
//! Every case gets a brief first look, which is all that most programs need. A case that it stops
//! runs again for ten times the slowest right answer of like or less work. Where that is no help,
//! one case gets a full limit, until an allowance has gone to runs that never finish.
//! Nothing here depends on the number of workers. `docs/scoring.md` says whom it could wrong.

use rayon::prelude::*;

use crate::course::Group;
use crate::error::Result;
use crate::sandbox::{Ending, Limits};

/// Ten times what an ordinary program needs for a case.
const FIRST_LOOK_MS: u64 = 10;
/// A shorter run tells more of the machine than of the program.
const NOISE_MS: u64 = 4;
/// How many times its slowest right answer a program may take.
pub const FACTOR: u64 = 10;
/// The same for the few cases that are tried when that was not enough.
const TRUSTED_FACTOR: u64 = 30;
/// What runs that never finish may use up. With the compile, the findings and the search for a
/// fix, a stuck program then costs under five seconds.
const ALLOWANCE_MS: u64 = 2750;
/// However long a full limit is, the cases that get one share at least this many percent of it.
const LEAST_SHARE: u64 = 125;
/// What the cases that are left at the end share among them, if they are few enough to gain by it.
const LAST_LOOK_MS: u64 = 300;
/// The longest run of a slow program, where no `cpu_ms` is written.
const LONGEST_MS: u64 = 30_000;
/// After this much time in all, no run is longer than a full limit.
const IN_ALL_MS: u64 = 300_000;
/// How many cases run before the program's pace is looked at again.
const WAVE: usize = 8;

/// The time that one case may be given.
#[derive(Clone, Copy)]
pub struct Bounds {
    usual: Limits,
    /// What a program gets that has shown no pace.
    full_ms: u64,
    most_ms: u64,
    is_wall_written: bool,
}

impl Bounds {
    pub fn of(group: &Group) -> Self {
        let usual = group.limits;
        // Two minutes over a hundred cases is 1.2 s for the quickest of them.
        let (full_ms, most_ms) = match group.written.cpu_ms {
            Some(_) => (usual.cpu_ms, usual.cpu_ms),
            None => (usual.cpu_ms * 5 / 4, LONGEST_MS),
        };
        Self {
            usual,
            full_ms,
            most_ms,
            is_wall_written: group.written.wall_ms.is_some(),
        }
    }

    /// The limits of a run that is given `ms`.
    fn limits(&self, ms: u64) -> Limits {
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
        self.limits(self.full_ms.max(FACTOR * slowest_ms))
    }
}

/// A case to run.
pub struct Task {
    pub work: u64,
    pub bounds: Bounds,
}

/// One run.
pub struct Timed<T> {
    pub value: T,
    pub ending: Ending,
    /// Only a right answer earns time: a broken search may finish late on one case and never on the next.
    pub is_right: bool,
    pub cpu_ms: u64,
    pub waited_ms: u64,
}

/// The last run of a case.
pub struct Outcome<T> {
    pub value: T,
    pub ending: Ending,
    /// CPU time and waiting together.
    took_ms: u64,
    /// The same if it answered rightly, else 0.
    pub pace_ms: u64,
    /// Whether it was stopped before a full limit.
    pub is_cut_short: bool,
    given_ms: u64,
    /// How much of the allowance it was given, in percent of a full limit.
    share: u64,
}

impl<T> Outcome<T> {
    /// Whether the program came to an end of its own.
    pub fn is_finished(&self) -> bool {
        !is_out_of_time(self.ending)
            && !matches!(self.ending, Ending::MemoryLimit | Ending::OutputLimit)
    }
}

pub fn is_out_of_time(ending: Ending) -> bool {
    matches!(ending, Ending::CpuLimit | Ending::WallLimit)
}

/// Runs `tasks`, which are sorted by their work, and gives the last run of each. `run` takes a
/// task's index and its limits, and is told whether those are at least full ones.
pub fn run_all<T: Send>(
    tasks: &[Task],
    cut_short: bool,
    run: impl Fn(usize, &Limits, bool) -> Result<Timed<T>> + Sync,
) -> Result<Vec<Outcome<T>>> {
    let run = |turns: &[Turn]| {
        let one = |turn: &Turn| {
            let bounds = &tasks[turn.index].bounds;
            let is_full = turn.ms >= bounds.full_ms;
            let timed = run(turn.index, &bounds.limits(turn.ms), is_full)?;
            // A brief wait is as likely the machine's as the program's.
            let took_ms = timed.cpu_ms
                + if turn.ms > FIRST_LOOK_MS {
                    timed.waited_ms
                } else {
                    0
                };
            Ok(Outcome {
                is_cut_short: is_out_of_time(timed.ending) && !is_full,
                took_ms,
                pace_ms: if timed.is_right && took_ms >= NOISE_MS {
                    took_ms
                } else {
                    0
                },
                given_ms: turn.ms,
                share: turn.share,
                ending: timed.ending,
                value: timed.value,
            })
        };
        turns
            .par_iter()
            .with_max_len(1)
            .map(one)
            .collect::<Result<Vec<Outcome<T>>>>()
    };
    let first_look = tasks.iter().enumerate().map(|(index, task)| {
        let full_ms = task.bounds.full_ms;
        Turn {
            index,
            ms: if cut_short {
                full_ms.min(FIRST_LOOK_MS)
            } else {
                full_ms
            },
            share: 0,
        }
    });
    let mut state = State {
        tasks,
        outcomes: run(&first_look.collect::<Vec<Turn>>())?,
        spent_ms: 0,
    };
    // One brief run can be the machine's hiccup; a program with such a pace shows it twice.
    let brief = state
        .outcomes
        .iter_mut()
        .filter(|it| it.given_ms <= FIRST_LOOK_MS);
    if let Some(slowest) = brief.max_by_key(|it| it.pace_ms) {
        slowest.pace_ms = 0;
    }
    loop {
        let mut turns = state.at_its_pace();
        if turns.is_empty() {
            turns.extend(state.on_trust());
        }
        if turns.is_empty() {
            turns = state.last_look();
        }
        if turns.is_empty() {
            return Ok(state.outcomes);
        }
        for (turn, outcome) in turns.iter().zip(run(&turns)?) {
            state.spent_ms += outcome.took_ms;
            state.outcomes[turn.index] = outcome;
        }
    }
}

/// A run to come.
struct Turn {
    index: usize,
    ms: u64,
    share: u64,
}

struct State<'a, T> {
    tasks: &'a [Task],
    outcomes: Vec<Outcome<T>>,
    spent_ms: u64,
}

impl<T> State<'_, T> {
    /// The next cases that the program's finished runs have earned more time for.
    fn at_its_pace(&self) -> Vec<Turn> {
        let (mut seen, mut pace) = (0, 0);
        let turn = |index: usize| {
            let like = self.tasks[index].work.saturating_mul(2);
            while self.tasks.get(seen).is_some_and(|task| task.work <= like) {
                pace = pace.max(self.outcomes[seen].pace_ms);
                seen += 1;
            }
            self.again(index, FACTOR * pace, self.outcomes[index].share)
        };
        (0..self.tasks.len()).filter_map(turn).take(WAVE).collect()
    }

    /// The case to try with a full limit: that with the least work, then the most, then the middle.
    fn on_trust(&self) -> Option<Turn> {
        let unfinished = || {
            self.outcomes
                .iter()
                .enumerate()
                .filter(|(_, it)| !it.is_finished())
        };
        let is_untried =
            |(_, it): &(usize, &Outcome<T>)| it.share == 0 && is_out_of_time(it.ending);
        let untried: Vec<usize> = unfinished()
            .filter(is_untried)
            .map(|(index, _)| index)
            .collect();
        let last = untried.len().checked_sub(1)?;
        let tried = unfinished().filter(|(_, it)| it.share > 0).count();
        let index = untried[*[0, last, last / 2].get(tried)?];
        let full_ms = self.tasks[index].bounds.full_ms;

        let looks_ms = FIRST_LOOK_MS * unfinished().count() as u64;
        let allowance = (100 * ALLOWANCE_MS.saturating_sub(looks_ms) / full_ms).max(LEAST_SHARE);
        let left = allowance.saturating_sub(unfinished().map(|(_, it)| it.share).sum());
        let share = (left / untried.len() as u64).max(100).min(left);
        let pace = self.outcomes.iter().map(|it| it.pace_ms).max()?;
        self.again(
            index,
            (full_ms * share / 100).max(TRUSTED_FACTOR * pace),
            share.max(1),
        )
    }

    fn last_look(&self) -> Vec<Turn> {
        let is_left =
            |&index: &usize| self.outcomes[index].is_cut_short && self.outcomes[index].share == 0;
        let left: Vec<usize> = (0..self.tasks.len()).filter(is_left).collect();
        let turn = |&index: &usize| self.again(index, LAST_LOOK_MS / left.len() as u64, 0);
        left.iter().filter_map(turn).collect()
    }

    /// Another run of a case that ran out of time, if `ms` is twice what it had or its next bound.
    fn again(&self, index: usize, ms: u64, share: u64) -> Option<Turn> {
        let (
            Bounds {
                full_ms, most_ms, ..
            },
            had,
        ) = (self.tasks[index].bounds, self.outcomes[index].given_ms);
        let most_ms = if self.spent_ms < IN_ALL_MS {
            most_ms
        } else {
            full_ms
        };
        let (ms, bound) = (
            ms.min(most_ms),
            if had < full_ms { full_ms } else { most_ms },
        );
        let is_worth_it = ms > had && ms >= bound.min(2 * had);
        (is_worth_it && is_out_of_time(self.outcomes[index].ending)).then_some(Turn {
            index,
            ms,
            share,
        })
    }
}

#[cfg(test)]
mod tests;
