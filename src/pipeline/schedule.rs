//! Runs a program on a whole suite, from the least work to the most, within its time budget.

use std::path::Path;

use rayon::prelude::*;

use super::progress::{Event, Watcher};
use super::time_budget::{self, Bounds, LastRun, PACE_FACTOR, PlannedCase, Timed};
use crate::course::{Suite, SuiteCase};
use crate::error::Result;
use crate::outcome::{Judgement, Verdict};
use crate::sandbox::{Ending, Limits, Sandbox};
use crate::text;
use crate::trial::Trial;

/// What a suite's runs came to.
pub struct Trials {
    /// In the suite's order.
    pub trials: Vec<Trial>,
    /// How the program's pace changed its limits, if it did.
    pub notes: Vec<String>,
    pub slowest_ms: u64,
}

pub fn run_suite(
    sandbox: &Sandbox,
    program: &Path,
    suite: &Suite,
    watcher: Watcher<'_>,
) -> Result<Trials> {
    let order = suite.by_work();
    let in_all_ms = suite.settings.autograder_ms.unwrap_or(u64::MAX);
    let plan = |&index: &usize| PlannedCase {
        work: suite.cases[index].case.work(),
        bounds: bounds(suite, &suite.cases[index]).within(in_all_ms),
    };
    let planned: Vec<PlannedCase> = order.iter().map(plan).collect();

    let run = |place: usize, limits: &Limits, is_full: bool| {
        let case = &suite.cases[order[place]];
        let run = sandbox.run(program, &case.case.invocation(), limits)?;
        let (ending, cost) = (run.ending, run.cost);
        let trial = Trial::judge(run, &*case.case, &planned[place].bounds.full())?;
        let is_final = !time_budget::is_out_of_time(ending);
        if is_final {
            watcher(Event::CaseFinished);
        }
        if (is_final || is_full) && !trial.is_accepted() && !suite.group_of(case).hidden {
            watcher(Event::CaseFailed(&case.name, &trial.judgement));
        }
        Ok(Timed {
            is_right: trial.judgement.verdict.is_right(),
            value: trial,
            ending,
            cpu_ms: cost.cpu.as_millis() as u64,
            waited_ms: cost.waited.as_millis() as u64,
        })
    };
    let outcomes = time_budget::run_all(&planned, suite.settings.cut_short, run)?;

    let is_slow = outcomes.iter().zip(&order).any(|(outcome, &index)| {
        let case = &suite.cases[index];
        let group = suite.group_of(case);
        group.written.cpu_ms.is_none() && outcome.pace_ms > group.limits.cpu_ms.max(case.needed_ms)
    });
    let slowest_ms = outcomes
        .iter()
        .map(|outcome| outcome.pace_ms)
        .max()
        .unwrap_or(0);
    let notes = Vec::from_iter(pace_note(&outcomes, is_slow));

    let stuck = outcomes
        .iter()
        .filter(|outcome| !outcome.is_finished() && !outcome.is_cut_short);
    let stuck: Vec<(Ending, Judgement)> = stuck
        .map(|outcome| (outcome.ending, outcome.value.judgement.clone()))
        .collect();
    let mut trials: Vec<(usize, Trial)> = order
        .into_iter()
        .zip(outcomes.into_iter().map(|it| final_trial(it, &stuck)))
        .collect();
    trials.sort_by_key(|(index, _)| *index);
    Ok(Trials {
        trials: trials.into_iter().map(|(_, trial)| trial).collect(),
        notes,
        slowest_ms,
    })
}

fn bounds(suite: &Suite, case: &SuiteCase) -> Bounds {
    Bounds::of(suite.group_of(case)).starting_at(case.needed_ms)
}

/// Whether the first look alone shows a failing case. It stops at the first.
pub fn fails_at_once(sandbox: &Sandbox, program: &Path, suite: &Suite) -> Result<bool> {
    let failure = suite.cases.par_iter().find_map_any(|case| {
        let limits = bounds(suite, case).first_look();
        let trial = Trial::run(sandbox, program, &*case.case, &limits);
        let fails =
            |trial: &Trial| !trial.is_accepted() && !time_budget::is_out_of_time(trial.ending);
        trial.map(|trial| fails(&trial).then_some(())).transpose()
    });
    Ok(failure.transpose()?.is_some())
}

const SLOW: &str = "The program is slow: some cases take it over a second, where a millisecond is \
    usual. That costs nothing, as it was given the time that it needed.";

const USED_UP: &str = "The program is so slow that it used up the time for all cases together, so \
    some were stopped early. If you think that it is right, ask the course staff for more time.";

fn pace_note(outcomes: &[LastRun<Trial>], is_slow: bool) -> Option<String> {
    if outcomes.iter().any(|outcome| outcome.is_time_used_up) {
        return Some(USED_UP.to_owned());
    }
    if outcomes.iter().any(|outcome| outcome.is_cut_short) {
        let unfinished = outcomes.iter().filter(|outcome| !outcome.is_finished());
        return Some(format!(
            "The program did not finish on {}. Once some had hit a full limit, the others were \
             stopped early, after about {PACE_FACTOR} times its slowest right answer.",
            text::count(unfinished.count(), "case")
        ));
    }
    let is_stopped = |outcome: &LastRun<Trial>| time_budget::is_out_of_time(outcome.ending);
    (is_slow && !outcomes.iter().any(is_stopped)).then(|| SLOW.to_owned())
}

/// A run that was cut short gets the verdict of the runs that were `stuck` in full: a program
/// that allocates for ever is still only busy when it is stopped early.
fn final_trial(outcome: LastRun<Trial>, stuck: &[(Ending, Judgement)]) -> Trial {
    let mut trial = outcome.value;
    if outcome.is_cut_short && outcome.is_time_used_up {
        let message = "the program was stopped early, as the time for all cases was used up";
        trial.judgement = Judgement::plain(Verdict::TimeLimit, message.to_owned());
        return trial;
    }
    let alike = stuck.iter().find(|(ending, _)| *ending == outcome.ending);
    if let Some((
        _,
        Judgement {
            verdict, message, ..
        },
    )) = alike.or(stuck.first()).filter(|_| outcome.is_cut_short)
    {
        let message = format!("{message} (on other cases, so this one was stopped early)");
        trial.judgement = Judgement::plain(*verdict, message);
    }
    trial
}
