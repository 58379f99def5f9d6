//! What the plain runs of a program show. They alone decide its verdicts.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::progress::Watcher;
use super::schedule::{self, Trials};
use crate::course::Suite;
use crate::diagnose::Clues;
use crate::error::Result;
use crate::flags;
use crate::intake::Source;
use crate::outcome::{CHECKER_ON, Diagnostic, Failure, Flag, Judgement, Status, Verdict};
use crate::sandbox::Sandbox;
use crate::text;
use crate::trial::{self, Detail, Trial};

/// The most ways of failing that are shown in full.
const MOST_FAILURES: usize = 8;
/// How much is kept of what a checker tells the staff of one submission.
const MOST_ADVICE_BYTES: usize = 2 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub struct Runs {
    pub status: Status,
    pub message: Option<String>,
    pub notes: Vec<String>,
    /// For the TA alone.
    pub advice: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// One a case, in the suite's order.
    pub judgements: Vec<Judgement>,
    pub clues: Clues,
    pub hidden_failures: Vec<Failure>,
    pub flags: Vec<Flag>,
}

impl Runs {
    /// For a submission that never ran.
    pub fn none(status: Status, message: &str) -> Self {
        Self {
            status,
            message: Some(message.to_owned()),
            notes: Vec::new(),
            advice: Vec::new(),
            diagnostics: Vec::new(),
            judgements: Vec::new(),
            clues: Clues::default(),
            hidden_failures: Vec::new(),
            flags: Vec::new(),
        }
    }

    /// Runs `program`, which was built from `source` if there is one, on every case.
    pub fn of(
        sandbox: &Sandbox,
        suite: &Suite,
        program: &Path,
        source: Option<&Source>,
        detail: Detail,
        watcher: Watcher<'_>,
    ) -> Result<Self> {
        let Trials {
            trials, mut notes, ..
        } = schedule::run_suite(sandbox, program, suite, watcher)?;
        let visible = suite.by_size(false);
        let observations = visible
            .iter()
            .map(|&index| suite.cases[index].observation(&trials[index]));
        let failing = suite
            .cases
            .iter()
            .zip(&trials)
            .filter(|(_, trial)| !trial.is_accepted());
        let advice = failing.filter_map(|(case, trial)| {
            Some(format!(
                "{CHECKER_ON}{}: {}",
                text::one_line(&case.name),
                trial.judgement.for_staff.as_ref()?
            ))
        });
        let mut advice_bytes = 0;
        let has_room = |said: &String| {
            advice_bytes += said.len();
            advice_bytes <= MOST_ADVICE_BYTES
        };
        notes.extend(trial::exit_status_note(
            visible.iter().map(|&index| &trials[index]),
        ));
        Ok(Self {
            status: Status::Graded,
            message: None,
            notes,
            advice: advice.take_while(has_room).collect(),
            diagnostics: Vec::new(),
            clues: Clues {
                hints: suite.assignment.hints(&observations.collect::<Vec<_>>()),
                failures: fold_failures(suite, &trials, &visible, detail),
                ..Clues::default()
            },
            hidden_failures: fold_failures(suite, &trials, &suite.by_size(true), detail),
            flags: source.map_or_else(Vec::new, |source| flags::of_runs(suite, source, &trials)),
            judgements: trials.into_iter().map(|trial| trial.judgement).collect(),
        })
    }
}

/// The first case in `order` for each way of failing, with the names of the others.
fn fold_failures(suite: &Suite, trials: &[Trial], order: &[usize], detail: Detail) -> Vec<Failure> {
    let gives_up = |it: &Judgement| trial::without_exit_status(&it.message) != it.message;
    let same_way = |left: &Judgement, right: &Judgement| {
        (left.verdict, left.fault, gives_up(left)) == (right.verdict, right.fault, gives_up(right))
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
