//! Whether every correct program can pass a suite's cases within their limits.

use rayon::prelude::*;

use super::Suite;
use super::case_files::Origin;
use crate::assignment::Effort;
use crate::course::Config;
use crate::error::Result;
use crate::text;

impl Suite {
    /// A warning about the cases that a correct program could fail. The built-in cases are known
    /// to be fair under the built-in limits, so they are looked at only under a lower one.
    pub fn unfair_cases(&self) -> Result<Option<String>> {
        let defaults = Config::load(None)?;
        let proven_ms = defaults.settings(self.assignment).usual_limits().cpu_ms;
        let unfair = self.cases.par_iter().filter(|case| {
            let limit_ms = self.group_of(case).limits.cpu_ms;
            let is_proven = matches!(case.origin, Origin::BuiltIn(_)) && limit_ms >= proven_ms;
            !is_proven
                && self
                    .assignment
                    .effort(case.case.input())
                    .is_some_and(|effort| !effort.is_fair(limit_ms))
        });
        let names: Vec<&str> = unfair.map(|case| case.name.as_str()).collect();
        Ok(self.unfair_warning(&names))
    }

    /// The warning about the unfair cases called `names`, if there are any.
    pub fn unfair_warning(&self, names: &[&str]) -> Option<String> {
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
