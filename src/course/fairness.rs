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
        let puzzle = self.assignment.as_puzzle()?;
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
