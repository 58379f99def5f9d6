//! Whether every correct program can pass a suite's cases within their limits, and whether its
//! example answers are right.

use rayon::prelude::*;

use super::case_files::Origin;
use super::{Suite, SuiteCase};
use crate::assignment::Effort;
use crate::course::Config;
use crate::error::Result;
use crate::outcome::Verdict;
use crate::text;

/// A program that needs less, with the margin, gets it from the limit that adapts.
const WORTH_WRITING_MS: u64 = 300;

/// What `cases verify` finds of one case.
pub struct CaseCheck<'a> {
    pub name: &'a str,
    pub effort: Option<Effort>,
    pub limit_ms: u64,
    /// Whether its `.ans` file is right, if it has one.
    pub answer: Option<Result<(), String>>,
}

impl CaseCheck<'_> {
    pub fn is_fair(&self) -> bool {
        self.effort
            .as_ref()
            .is_none_or(|effort| effort.is_fair(self.limit_ms))
    }
}

fn check_answer(case: &SuiteCase, answer: &str) -> Result<Result<(), String>> {
    let judgement = case.case.judge(answer.as_bytes())?;
    let (path, label) = (case.origin.path().with_extension("ans"), judgement.label());
    Ok(match judgement.verdict {
        Verdict::Accepted => Ok(()),
        _ if case
            .case
            .as_puzzle()
            .is_some_and(|it| it.is_built_in_answer(answer.as_bytes())) =>
        {
            Ok(())
        }
        _ => Err(format!(
            "{} is {label}: {}",
            path.display(),
            judgement.message
        )),
    })
}

impl Suite {
    pub fn verify(&self) -> Result<Vec<CaseCheck<'_>>> {
        let puzzle = self.assignment.as_puzzle();
        let checks = self.cases.par_iter().map(|case| {
            let answer = case.origin.answer()?;
            Ok(CaseCheck {
                name: &case.name,
                effort: puzzle.and_then(|it| it.effort(&case.case.input_text())),
                limit_ms: self.group_of(case).limits.cpu_ms,
                answer: answer.map(|it| check_answer(case, &it)).transpose()?,
            })
        });
        checks.collect()
    }

    /// A warning about the cases that a correct program could fail. The built-in cases are known
    /// to be fair under the built-in limits, so they are looked at only under a lower one.
    pub fn unfair_cases(&self) -> Option<String> {
        let Some(puzzle) = self.assignment.as_puzzle() else {
            return self.limits_below_the_solution();
        };
        let proven_ms = Config::built_in()
            .settings(self.name())
            .usual_limits()
            .cpu_ms;
        let unfair = self.cases.par_iter().filter(|case| {
            let limit_ms = self.group_of(case).limits.cpu_ms;
            let is_proven = matches!(case.origin, Origin::BuiltIn(_)) && limit_ms >= proven_ms;
            !is_proven && !puzzle.is_fair(&case.case.input_text(), limit_ms)
        });
        self.unfair_warning(unfair.map(|case| case.name.as_str()).collect())
    }

    /// The most that the solutions need for a case of each group, with their margin.
    fn needed_by_group(&self) -> Vec<u64> {
        let mut needed = vec![0; self.groups.len()];
        for case in &self.cases {
            needed[case.group] = case.needed_ms.max(needed[case.group]);
        }
        needed
    }

    /// Names the written limits, and no measured time, since a warning is stored with the results.
    fn limits_below_the_solution(&self) -> Option<String> {
        let mut too_low = Vec::new();
        for (group, needed_ms) in self.groups.iter().zip(self.needed_by_group()) {
            let keys = [
                ("cpu_ms", group.written.cpu_ms, group.limits.cpu_ms),
                ("wall_ms", group.written.wall_ms, group.limits.wall_ms),
            ];
            for (key, written, limit_ms) in keys {
                let is_too_low = |_: &u32| limit_ms < needed_ms;
                let name = |ms| format!("{key} = {ms} in the group `{}`", group.name);
                too_low.extend(written.filter(is_too_low).map(name));
            }
        }
        (!too_low.is_empty()).then(|| {
            format!(
                "the solution of {} needs more time on this machine than its limit, or has less \
                 than a 3-fold margin: {}. A right program may get time-limit. Raise the limit in \
                 grader.toml, or remove it so that it follows the solution",
                self.name(),
                text::list(too_low.iter().map(String::as_str), 8)
            )
        })
    }

    /// For a copy of the course that has no solution: writes down the time that a slow one needs, in
    /// whole seconds, for each group without a hard limit.
    pub fn write_down_needed_time(&mut self) {
        let needed = self.needed_by_group();
        for (group, needed_ms) in self.groups.iter_mut().zip(needed) {
            if group.written.cpu_ms.is_none() && needed_ms >= WORTH_WRITING_MS {
                let ms = needed_ms.next_multiple_of(1000) as u32;
                group.written = group.written.granting(ms);
            }
        }
        // Cases that lie in no group's folder have no table but the assignment's.
        if let [only] = &self.groups[..] {
            self.settings.limits.min_cpu_ms = only.written.min_cpu_ms;
        }
    }

    /// The warning about the unfair cases called `names`, if there are any.
    pub fn unfair_warning(&self, names: Vec<&str>) -> Option<String> {
        (!names.is_empty()).then(|| {
            format!(
                "{} of {} may be unfair: {}. With an unlucky move order, a correct program has \
                 less than a {}-fold margin on the time limit. Remove such a case or raise its \
                 group's cpu_ms; `grader cases verify` shows the figures",
                text::count(names.len(), "case"),
                self.name(),
                text::list(names.iter().copied(), 8),
                Effort::MARGIN
            )
        })
    }
}
