//! How long each run may take, so that a stuck program is cheap and a slow one loses nothing.
//!
//! 1. Every case gets a brief first look, which is all that most programs need.
//! 2. A case that did not finish gets ten times the slowest right answer of like or less work.
//! 3. Where that is no help, the program has an allowance for runs that never finish. It goes to
//!    the lightest such case, then to the heaviest, and what is left to the others.
//!
//! Nothing here depends on the number of workers. `docs/reference/scoring.md` says whom it could wrong.

mod bounds;

use rayon::prelude::*;

pub use bounds::Bounds;

use crate::error::Result;
use crate::sandbox::{Ending, Limits};

/// The first run of each case. An ordinary program needs a tenth of it; a longer one would make a
/// stuck program dearer by that much on every case.
const FIRST_LOOK_MS: u64 = 10;
/// A right answer that took less earns no extra time, as the machine alone can cause such a delay.
const NOISE_MS: u64 = 4;
/// A case may take this many times as long as the program's slowest right answer on a like case.
/// More would spare a slow program, and make one that sticks on some cases dearer.
pub const PACE_FACTOR: u64 = 10;
/// The lightest and the heaviest case that still do not finish get one more run, of this many times
/// the program's slowest right answer.
const RETRY_PACE_FACTOR: u64 = 30;
/// What runs that never finish may use up. With the compile, the findings and the search for a
/// fix, a stuck program then costs under five seconds.
const ALLOWANCE_MS: u64 = 2750;
/// How many cases run before their times are used to plan the next. More would keep more cores
/// busy; the number is fixed so that results do not depend on `-j`.
const RUNS_AT_ONCE: usize = 8;

/// A case to run.
pub struct PlannedCase {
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
pub struct LastRun<T> {
    pub value: T,
    pub ending: Ending,
    /// CPU time and waiting together.
    took_ms: u64,
    /// `took_ms` if the answer was right, else 0. It sets the time that like cases get.
    pub pace_ms: u64,
    /// Whether it was stopped before a full limit.
    pub is_cut_short: bool,
    /// Whether it had no further run because the time for all runs was used up.
    pub is_time_used_up: bool,
    given_ms: u64,
    /// How much of the allowance it was given.
    allowed_ms: u64,
}

impl<T> LastRun<T> {
    /// Whether the program came to an end of its own.
    pub fn is_finished(&self) -> bool {
        !is_out_of_time(self.ending)
            && !matches!(self.ending, Ending::MemoryLimit | Ending::OutputLimit)
    }
}

pub fn is_out_of_time(ending: Ending) -> bool {
    matches!(ending, Ending::CpuLimit | Ending::WallLimit)
}

/// Runs `planned`, which are sorted by their work, and gives the last run of each. `run` takes a
/// plan's index and its limits, and is told whether those are at least full ones.
pub fn run_all<T: Send>(
    planned: &[PlannedCase],
    cut_short: bool,
    run: impl Fn(usize, &Limits, bool) -> Result<Timed<T>> + Sync,
) -> Result<Vec<LastRun<T>>> {
    let run = |turns: &[NextRun]| {
        let one = |turn: &NextRun| {
            let bounds = &planned[turn.index].bounds;
            let is_full = turn.ms >= bounds.full_ms;
            let timed = run(turn.index, &bounds.limits(turn.ms), is_full)?;
            // In a first run, waiting is not counted: the machine may have caused it.
            let took_ms = timed.cpu_ms
                + if turn.ms > FIRST_LOOK_MS {
                    timed.waited_ms
                } else {
                    0
                };
            Ok(LastRun {
                is_cut_short: is_out_of_time(timed.ending) && !is_full,
                took_ms,
                pace_ms: if timed.is_right && took_ms >= NOISE_MS {
                    took_ms
                } else {
                    0
                },
                given_ms: turn.ms,
                allowed_ms: turn.allowed_ms,
                is_time_used_up: false,
                ending: timed.ending,
                value: timed.value,
            })
        };
        turns
            .par_iter()
            .with_max_len(1)
            .map(one)
            .collect::<Result<Vec<LastRun<T>>>>()
    };
    let first_look = planned.iter().enumerate().map(|(index, plan)| {
        let most_ms = match cut_short {
            true => FIRST_LOOK_MS,
            false => FIRST_LOOK_MS.max(plan.bounds.in_all_ms / planned.len() as u64),
        };
        NextRun {
            index,
            ms: plan.bounds.full_ms.min(most_ms),
            allowed_ms: 0,
        }
    });
    let outcomes = run(&first_look.collect::<Vec<NextRun>>())?;
    let mut budget = Budget {
        planned,
        spent_ms: outcomes.iter().map(|it| it.took_ms).sum(),
        outcomes,
    };
    // The slowest of the first runs is ignored, as a busy machine may have delayed it. A program that
    // is really slow is slow on a second case too.
    let brief = budget
        .outcomes
        .iter_mut()
        .filter(|it| it.given_ms <= FIRST_LOOK_MS);
    if let Some(slowest) = brief.max_by_key(|it| it.pace_ms) {
        slowest.pace_ms = 0;
    }
    loop {
        let mut turns = budget.at_its_pace();
        if turns.is_empty() {
            turns = budget.on_allowance();
        }
        budget.keep_what_fits(&mut turns);
        if turns.is_empty() {
            return Ok(budget.finish());
        }
        for (turn, outcome) in turns.iter().zip(run(&turns)?) {
            budget.spent_ms += outcome.took_ms;
            budget.outcomes[turn.index] = outcome;
        }
    }
}

/// A run to come.
struct NextRun {
    index: usize,
    ms: u64,
    allowed_ms: u64,
}

struct Budget<'a, T> {
    planned: &'a [PlannedCase],
    outcomes: Vec<LastRun<T>>,
    spent_ms: u64,
}

impl<T> Budget<'_, T> {
    /// The next cases that the program's finished runs have earned more time for.
    fn at_its_pace(&self) -> Vec<NextRun> {
        let (mut seen, mut pace) = (0, 0);
        let turn = |index: usize| {
            let like = self.planned[index].work.saturating_mul(2);
            while self.planned.get(seen).is_some_and(|plan| plan.work <= like) {
                pace = pace.max(self.outcomes[seen].pace_ms);
                seen += 1;
            }
            self.again(index, PACE_FACTOR * pace, self.outcomes[index].allowed_ms)
        };
        (0..self.planned.len())
            .filter_map(turn)
            .take(RUNS_AT_ONCE)
            .collect()
    }

    /// The next runs that the allowance pays for. A run that finishes gives its part back.
    fn on_allowance(&self) -> Vec<NextRun> {
        let unfinished = || self.outcomes.iter().filter(|it| !it.is_finished());
        let is_untried = |&index: &usize| {
            self.outcomes[index].allowed_ms == 0 && is_out_of_time(self.outcomes[index].ending)
        };
        let untried: Vec<usize> = (0..self.planned.len()).filter(is_untried).collect();
        let (Some(&lightest), Some(&heaviest)) = (untried.first(), untried.last()) else {
            return Vec::new();
        };
        let tried = unfinished().filter(|it| it.allowed_ms > 0).count();
        let index = if tried == 0 { lightest } else { heaviest };
        let full_ms = self.planned[index].bounds.full_ms;

        let used_ms = unfinished().map(|it| FIRST_LOOK_MS + it.allowed_ms).sum();
        let left_ms = ALLOWANCE_MS.max(2 * full_ms).saturating_sub(used_ms);
        let even_ms = left_ms / untried.len() as u64;
        // However many cases are stuck, the first gets a full limit.
        let least_ms = if tried == 0 {
            full_ms
        } else {
            full_ms.min(left_ms)
        };
        let ms = even_ms.max(least_ms);
        let pace = self.outcomes.iter().map(|it| it.pace_ms).max();
        let retry_ms = ms.max(RETRY_PACE_FACTOR * pace.unwrap_or(0));
        match self.again(index, retry_ms, ms.max(1)) {
            Some(turn) if tried < 2 => vec![turn],
            _ => {
                let turn = |&index: &usize| self.again(index, even_ms, even_ms);
                untried.iter().filter_map(turn).collect()
            }
        }
    }

    /// Another run of a case that ran out of time. It is worth making only if `ms` doubles the case's
    /// time, or takes it up to a full limit or to the longest run.
    fn again(&self, index: usize, ms: u64, allowed_ms: u64) -> Option<NextRun> {
        let (bounds, had) = (self.planned[index].bounds, self.outcomes[index].given_ms);
        let ms = ms.min(bounds.most_ms).min(self.left_ms(index));
        let bound = match had < bounds.full_ms {
            true => bounds.full_ms,
            false => bounds.most_ms,
        };
        let is_worth_it = ms > had && ms >= bound.min(2 * had);
        (is_worth_it && is_out_of_time(self.outcomes[index].ending)).then_some(NextRun {
            index,
            ms,
            allowed_ms,
        })
    }

    /// What is left of the time for all runs.
    fn left_ms(&self, index: usize) -> u64 {
        (self.planned[index].bounds.in_all_ms).saturating_sub(self.spent_ms)
    }

    /// Keeps the first `turns`, which end in time even if each takes all that it is given.
    fn keep_what_fits(&self, turns: &mut Vec<NextRun>) {
        let mut planned_ms = 0;
        turns.retain(|turn| {
            planned_ms += turn.ms;
            planned_ms <= self.left_ms(turn.index)
        });
    }

    fn finish(mut self) -> Vec<LastRun<T>> {
        for index in 0..self.planned.len() {
            let (left_ms, outcome) = (self.left_ms(index), &mut self.outcomes[index]);
            outcome.is_time_used_up =
                is_out_of_time(outcome.ending) && left_ms < 2 * outcome.given_ms;
        }
        self.outcomes
    }
}

#[cfg(test)]
mod tests;
