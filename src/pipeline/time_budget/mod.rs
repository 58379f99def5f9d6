//! How long each run may take, so that a stuck program is cheap and a slow one loses nothing.
//!
//! 1. Every case gets a brief first look, which is all that most programs need.
//! 2. A case that did not finish gets ten times the slowest right answer of like or less work.
//! 3. Where that is no help, the lightest such case gets a full limit, and a sample of the others
//!    shares about as much. If one of them finishes, step 2 starts again.
//! 4. Last, each case that has not finished gets the time that `min_cpu_ms` promises.
//!
//! Nothing here depends on the number of workers. `docs/reference/scoring.md` says whom it could wrong.

mod bounds;
mod offers;

use rayon::prelude::*;

pub use bounds::Bounds;
use offers::{Offer, Offers};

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
    given: Limits,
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
        let one = |NextRun { index, limits }: &NextRun| {
            let is_full = limits.cpu_ms >= planned[*index].bounds.full_ms;
            let timed = run(*index, limits, is_full)?;
            // In a first look, waiting is not counted: the machine may have caused it.
            let took_ms = match limits.cpu_ms > FIRST_LOOK_MS {
                true => timed.cpu_ms + timed.waited_ms,
                false => timed.cpu_ms,
            };
            Ok(LastRun {
                is_cut_short: is_out_of_time(timed.ending) && !is_full,
                took_ms,
                pace_ms: if timed.is_right && took_ms >= NOISE_MS {
                    took_ms
                } else {
                    0
                },
                given: *limits,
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
        let (bounds, cases) = (&plan.bounds, planned.len() as u64);
        let ms = match cut_short {
            true => bounds.first_ms,
            false => (bounds.full_ms.min(bounds.in_all_ms / cases)).max(bounds.first_ms),
        };
        let limits = bounds.limits(ms.min(FIRST_LOOK_MS.max(bounds.deadline_ms / cases)));
        NextRun { index, limits }
    });
    let outcomes = run(&first_look.collect::<Vec<NextRun>>())?;
    let mut budget = Budget {
        planned,
        spent_ms: outcomes.iter().map(|it| it.took_ms).sum(),
        slow: offers::out_of_time(&outcomes),
        outcomes,
    };
    // The slowest of the first runs is ignored, as a busy machine may have delayed it. A program that
    // is really slow is slow on a second case too.
    let brief = budget
        .outcomes
        .iter_mut()
        .filter(|it| it.given.cpu_ms <= FIRST_LOOK_MS);
    if let Some(slowest) = brief.max_by_key(|it| it.pace_ms) {
        slowest.pace_ms = 0;
    }
    for next_runs in [Budget::offered_runs, Budget::promised_runs] {
        loop {
            let turns = next_runs(&budget);
            if turns.is_empty() {
                break;
            }
            for (turn, outcome) in turns.iter().zip(run(&turns)?) {
                budget.spent_ms += outcome.took_ms;
                budget.outcomes[turn.index] = outcome;
            }
        }
    }
    Ok(budget.finish())
}

/// A run to come.
struct NextRun {
    index: usize,
    limits: Limits,
}

struct Budget<'a, T> {
    planned: &'a [PlannedCase],
    outcomes: Vec<LastRun<T>>,
    /// The cases that ran out of time in their first look.
    slow: Vec<usize>,
    spent_ms: u64,
}

impl<T> Budget<'_, T> {
    /// The next runs of the first rule that offers a case more than it has had.
    fn offered_runs(&self) -> Vec<NextRun> {
        let offers = Offers {
            planned: self.planned,
            outcomes: &self.outcomes,
            slow: &self.slow,
        };
        let rules = [
            Offers::at_its_pace,
            Offers::for_the_lightest,
            Offers::for_the_heaviest,
            Offers::for_samples,
        ];
        let again = |(index, ms): Offer| {
            let (bounds, last) = (&self.planned[index].bounds, &self.outcomes[index]);
            let limits = bounds.limits(ms.min(self.left_ms(index)));
            (is_out_of_time(last.ending) && limits.cpu_ms > last.given.cpu_ms)
                .then_some(NextRun { index, limits })
        };
        let mut runs = rules.iter().map(|rule| {
            let turns = rule(&offers).into_iter().filter_map(again);
            self.what_fits(turns, |bounds| bounds.in_all_ms)
        });
        runs.find(|turns| !turns.is_empty()).unwrap_or_default()
    }

    /// The next runs of the cases that a limit has stopped which was lower than the promised one.
    fn promised_runs(&self) -> Vec<NextRun> {
        let again = |&index: &usize| {
            let (limits, last) = (self.planned[index].bounds.promised?, &self.outcomes[index]);
            let is_more = limits.cpu_ms > last.given.cpu_ms
                || last.ending == Ending::WallLimit && limits.wall_ms > last.given.wall_ms;
            (is_out_of_time(last.ending) && is_more).then_some(NextRun { index, limits })
        };
        let turns = self.slow.iter().filter_map(again);
        self.what_fits(turns, |bounds| bounds.deadline_ms)
    }

    /// What is left of the time for all runs.
    fn left_ms(&self, index: usize) -> u64 {
        (self.planned[index].bounds.in_all_ms).saturating_sub(self.spent_ms)
    }

    /// The first few of `turns`, which are over by `end_ms` even if each takes all that it is given.
    fn what_fits(
        &self,
        turns: impl Iterator<Item = NextRun>,
        end_ms: impl Fn(&Bounds) -> u64,
    ) -> Vec<NextRun> {
        let mut planned_ms = self.spent_ms;
        let fits = |turn: &NextRun| {
            planned_ms += turn.limits.cpu_ms;
            planned_ms <= end_ms(&self.planned[turn.index].bounds)
        };
        turns.take(RUNS_AT_ONCE).filter(fits).collect()
    }

    fn finish(mut self) -> Vec<LastRun<T>> {
        for index in 0..self.planned.len() {
            let (left_ms, outcome) = (self.left_ms(index), &mut self.outcomes[index]);
            let has_had = |promised: Limits| outcome.given.cpu_ms >= promised.cpu_ms;
            outcome.is_time_used_up = is_out_of_time(outcome.ending)
                && left_ms < 2 * outcome.given.cpu_ms
                && !self.planned[index].bounds.promised.is_some_and(has_had);
        }
        self.outcomes
    }
}

#[cfg(test)]
mod tests;
