//! What compiling and running a submission shows, before any points are given.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::schedule;
use crate::assignment::Observation;
use crate::c::compile::Compiler;
use crate::course::Suite;
use crate::diagnose;
use crate::error::Result;
use crate::intake::Source;
use crate::outcome::{Crash, Diagnostic, Failure, Hint, Judgement, RuleCheck, Status, Verdict};
use crate::sandbox::{Ending, Sandbox};
use crate::trial::{Detail, Trial};
use crate::{rules, text};

/// The most ways of failing that are shown in full.
const MOST_FAILURES: usize = 8;

/// It does not depend on points, credit or penalties, so a regrade can reuse it when they change.
#[derive(Debug, Serialize, Deserialize)]
pub struct Evidence {
    pub status: Status,
    pub message: Option<String>,
    pub notes: Vec<String>,
    pub rules: Vec<RuleCheck>,
    pub hints: Vec<Hint>,
    pub diagnostics: Vec<Diagnostic>,
    pub crash: Option<Crash>,
    /// One a case, in the suite's order.
    pub judgements: Vec<Judgement>,
    pub failures: Vec<Failure>,
}

impl Evidence {
    /// For a submission that never ran.
    pub fn not_run(status: Status, message: &str) -> Self {
        Self {
            message: Some(message.to_owned()),
            ..Self::empty(status)
        }
    }

    fn empty(status: Status) -> Self {
        Self {
            status,
            message: None,
            notes: Vec::new(),
            rules: Vec::new(),
            hints: Vec::new(),
            diagnostics: Vec::new(),
            crash: None,
            judgements: Vec::new(),
            failures: Vec::new(),
        }
    }

    pub fn of_source(
        sandbox: &Sandbox,
        compiler: &Compiler,
        suite: &Suite,
        source: &Source,
        detail: Detail,
    ) -> Result<Self> {
        let build = compiler.build(sandbox, source)?;
        let (evidence, rules) = rayon::join(
            || match build.program() {
                Ok(program) => Self::of_runs(sandbox, suite, program, detail),
                Err(message) => Ok(Self::not_run(Status::CompileError, message)),
            },
            || rules::check(sandbox, compiler, &build, source, &suite.settings.rules()),
        );
        let mut evidence = Self {
            rules: rules?,
            diagnostics: build.diagnostics.clone(),
            ..evidence?
        };
        evidence.hints.extend_from_slice(&build.hints);

        let attempt = crate::attempt::Attempt {
            sandbox,
            compiler,
            suite,
            source,
            build: &build,
            judgements: &evidence.judgements,
        };
        let clues = diagnose::Clues {
            hints: evidence.hints,
            failures: evidence.failures,
            crash: None,
        };
        let clues = diagnose::explain(&attempt, clues)?;
        let rules = rules::observe(&attempt, evidence.rules)?;
        Ok(Self {
            rules,
            hints: clues.hints,
            failures: clues.failures,
            crash: clues.crash,
            ..evidence
        })
    }

    pub fn of_executable(
        sandbox: &Sandbox,
        suite: &Suite,
        program: &Path,
        detail: Detail,
    ) -> Result<Self> {
        Ok(Self {
            rules: rules::unchecked(&suite.settings.rules()),
            ..Self::of_runs(sandbox, suite, program, detail)?
        })
    }

    fn of_runs(sandbox: &Sandbox, suite: &Suite, program: &Path, detail: Detail) -> Result<Self> {
        let runs = schedule::run_suite(sandbox, program, suite)?;
        let mut visible = schedule::by_size(suite);
        visible.retain(|&index| !suite.group_of(&suite.cases[index]).hidden);
        let observe = |&index: &usize| Observation {
            input: suite.cases[index].case.input(),
            judgement: &runs.trials[index].judgement,
            output: &runs.trials[index].stdout,
        };
        let observations: Vec<Observation<'_>> = visible.iter().map(observe).collect();
        Ok(Self {
            hints: suite.assignment.hints(&observations),
            failures: fold_failures(suite, &runs.trials, &visible, detail),
            notes: runs
                .note
                .into_iter()
                .chain(exit_status_note(&runs.trials))
                .collect(),
            judgements: runs
                .trials
                .into_iter()
                .map(|trial| trial.judgement)
                .collect(),
            ..Self::empty(Status::Graded)
        })
    }
}

/// The first case in `order` for each way of failing, with the names of the others.
fn fold_failures(suite: &Suite, trials: &[Trial], order: &[usize], detail: Detail) -> Vec<Failure> {
    let same_way = |left: &Judgement, right: &Judgement| {
        (left.verdict, left.fault) == (right.verdict, right.fault)
            && (left.verdict != Verdict::RuntimeError || left.message == right.message)
    };
    let mut failures: Vec<Failure> = Vec::new();
    for &index in order {
        let (case, trial) = (&suite.cases[index], &trials[index]);
        if trial.is_accepted() && detail == Detail::Brief {
            continue;
        }
        match failures
            .iter()
            .position(|failure| same_way(&failure.judgement, &trial.judgement))
        {
            Some(known) => failures[known].others.push(case.name.clone()),
            None if failures.len() < MOST_FAILURES => {
                failures.push(trial.describe(&case.name, &*case.case, detail))
            }
            None => {}
        }
    }
    failures
}

fn exit_status_note(trials: &[Trial]) -> Option<String> {
    let nonzero = trials
        .iter()
        .filter(|trial| matches!(trial.ending, Ending::Exited(status) if status != 0));
    let count = nonzero.count();
    (count > 0).then(|| {
        format!(
            "The program ended with a non-zero exit status on {}. That costs nothing, but \
             `int main(void)` should end with `return 0;`.",
            text::count(count, "case")
        )
    })
}
