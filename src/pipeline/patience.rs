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

/// Ten times what an ordinary program needs for a case.
const FIRST_LOOK_MS: u64 = 10;
/// A shorter run tells more of the machine than of the program.
const NOISE_MS: u64 = 4;
/// How many times its slowest right answer a program may take.
pub const FACTOR: u64 = 10;
/// The same for the lightest and the heaviest case, when that was not enough.
const TRUSTED_FACTOR: u64 = 30;
/// What runs that never finish may use up. With the compile, the findings and the search for a
/// fix, a stuck program then costs under five seconds.
const ALLOWANCE_MS: u64 = 2750;
/// How many cases run before the program's pace is looked at again.
const WAVE: usize = 8;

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
    /// Whether it had no further run because the time for all runs was used up.
    pub is_time_used_up: bool,
    given_ms: u64,
    /// How much of the allowance it was given.
    allowed_ms: u64,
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
            .collect::<Result<Vec<Outcome<T>>>>()
    };
    let first_look = tasks.iter().enumerate().map(|(index, task)| {
        let most_ms = match cut_short {
            true => FIRST_LOOK_MS,
            false => FIRST_LOOK_MS.max(task.bounds.in_all_ms / tasks.len() as u64),
        };
        Turn {
            index,
            ms: task.bounds.full_ms.min(most_ms),
            allowed_ms: 0,
        }
    });
    let outcomes = run(&first_look.collect::<Vec<Turn>>())?;
    let mut state = State {
        tasks,
        spent_ms: outcomes.iter().map(|it| it.took_ms).sum(),
        outcomes,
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
            turns = state.on_allowance();
        }
        state.keep_what_fits(&mut turns);
        if turns.is_empty() {
            return Ok(state.finish());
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
    allowed_ms: u64,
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
            self.again(index, FACTOR * pace, self.outcomes[index].allowed_ms)
        };
        (0..self.tasks.len()).filter_map(turn).take(WAVE).collect()
    }

    /// The next runs that the allowance pays for. A run that finishes gives its part back.
    fn on_allowance(&self) -> Vec<Turn> {
        let unfinished = || self.outcomes.iter().filter(|it| !it.is_finished());
        let is_untried = |&index: &usize| {
            self.outcomes[index].allowed_ms == 0 && is_out_of_time(self.outcomes[index].ending)
        };
        let untried: Vec<usize> = (0..self.tasks.len()).filter(is_untried).collect();
        let (Some(&lightest), Some(&heaviest)) = (untried.first(), untried.last()) else {
            return Vec::new();
        };
        let tried = unfinished().filter(|it| it.allowed_ms > 0).count();
        let index = if tried == 0 { lightest } else { heaviest };
        let full_ms = self.tasks[index].bounds.full_ms;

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
        let trusted_ms = ms.max(TRUSTED_FACTOR * pace.unwrap_or(0));
        match self.again(index, trusted_ms, ms.max(1)) {
            Some(turn) if tried < 2 => vec![turn],
            _ => {
                let turn = |&index: &usize| self.again(index, even_ms, even_ms);
                untried.iter().filter_map(turn).collect()
            }
        }
    }

    /// Another run of a case that ran out of time, if `ms` is twice what it had or its next bound.
    fn again(&self, index: usize, ms: u64, allowed_ms: u64) -> Option<Turn> {
        let (bounds, had) = (self.tasks[index].bounds, self.outcomes[index].given_ms);
        let ms = ms.min(bounds.most_ms).min(self.left_ms(index));
        let bound = match had < bounds.full_ms {
            true => bounds.full_ms,
            false => bounds.most_ms,
        };
        let is_worth_it = ms > had && ms >= bound.min(2 * had);
        (is_worth_it && is_out_of_time(self.outcomes[index].ending)).then_some(Turn {
            index,
            ms,
            allowed_ms,
        })
    }

    /// What is left of the time for all runs.
    fn left_ms(&self, index: usize) -> u64 {
        (self.tasks[index].bounds.in_all_ms).saturating_sub(self.spent_ms)
    }

    /// Keeps the first `turns`, which end in time even if each takes all that it is given.
    fn keep_what_fits(&self, turns: &mut Vec<Turn>) {
        let mut planned_ms = 0;
        turns.retain(|turn| {
            planned_ms += turn.ms;
            planned_ms <= self.left_ms(turn.index)
        });
    }

    fn finish(mut self) -> Vec<Outcome<T>> {
        for index in 0..self.tasks.len() {
            let (left_ms, outcome) = (self.left_ms(index), &mut self.outcomes[index]);
            outcome.is_time_used_up =
                is_out_of_time(outcome.ending) && left_ms < 2 * outcome.given_ms;
        }
        self.outcomes
    }
}

#[cfg(test)]
mod tests;
