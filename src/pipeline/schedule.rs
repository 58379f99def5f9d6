//! Runs a program on a whole suite, at a bounded cost if it never finishes.

use std::path::Path;

use rayon::prelude::*;

use crate::course::{Suite, SuiteCase};
use crate::error::Result;
use crate::outcome::Verdict;
use crate::sandbox::{Limits, Sandbox};
use crate::trial::Trial;

/// The limits for a program that timed out on every trial case. A correct one needs about a
/// millisecond for most cases.
const SHORT_CPU_MS: u64 = 10;
const SHORT_WALL_MS: u64 = 50;

/// What a suite's runs came to.
pub struct Runs {
    /// In the suite's order.
    pub trials: Vec<Trial>,
    /// Explains the short limits, if they stood.
    pub note: Option<String>,
}

/// The indices of a suite's cases, from the simplest to the hardest.
pub fn by_size(suite: &Suite) -> Vec<usize> {
    let mut order: Vec<usize> = (0..suite.cases.len()).collect();
    order.sort_by_key(|&index| suite.cases[index].case.size());
    order
}

/// Runs every case. The smallest, the middle and the largest go first. If all three time out,
/// the others get short limits; if any of those then finishes, the rest run again in full.
pub fn run_suite(sandbox: &Sandbox, program: &Path, suite: &Suite) -> Result<Runs> {
    let full = |case: &SuiteCase| suite.group_of(case).limits;
    let short = |case: &SuiteCase| Limits {
        cpu_ms: full(case).cpu_ms.min(SHORT_CPU_MS),
        wall_ms: full(case).wall_ms.min(SHORT_WALL_MS),
        ..full(case)
    };
    let run = |indices: &[usize], limits: &(dyn Fn(&SuiteCase) -> Limits + Sync)| {
        let one = |&index: &usize| {
            let case = &suite.cases[index];
            Ok((
                index,
                Trial::run(sandbox, program, &*case.case, &limits(case))?,
            ))
        };
        indices
            .par_iter()
            .with_max_len(1)
            .map(one)
            .collect::<Result<Vec<(usize, Trial)>>>()
    };
    let timed_out = |(_, trial): &(usize, Trial)| trial.judgement.verdict == Verdict::TimeLimit;

    let mut rest = by_size(suite);
    let mut first = Vec::new();
    if suite.settings.cut_short && rest.len() > 3 {
        first = [rest.len() - 1, rest.len() / 2, 0]
            .map(|place| rest.remove(place))
            .to_vec();
    }
    let mut done = run(&first, &full)?;
    let mut note = None;
    if !done.is_empty() && done.iter().all(timed_out) {
        let (mut cut, finished): (Vec<_>, Vec<_>) =
            run(&rest, &short)?.into_iter().partition(timed_out);
        rest.clear();
        if finished.is_empty() {
            note = Some(format!(
                "The smallest, the middle and the largest case all timed out, so the other {} \
                 ran under a short limit of {SHORT_CPU_MS} ms. None of them finished; if one had, \
                 all would have run again in full. `cut_short = false` in grader.toml turns this off.",
                cut.len()
            ));
            for (_, trial) in &mut cut {
                trial.judgement.message += " (a short limit, as three trial cases had timed out)";
            }
            done.extend(cut);
        } else {
            rest.extend(cut.iter().map(|(index, _)| index));
            done.extend(finished);
        }
    }
    done.extend(run(&rest, &full)?);
    done.sort_by_key(|(index, _)| *index);
    Ok(Runs {
        trials: done.into_iter().map(|(_, trial)| trial).collect(),
        note,
    })
}
