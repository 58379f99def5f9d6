//! Searches beyond the cases for the smallest input that a program gets wrong.

mod search;

use std::path::Path;

pub use search::Reach;
use search::{Hunter, TriedInput};

use super::time_budget::Bounds;
use super::{Done, Pipeline, Watcher, schedule};
use crate::atomic;
use crate::course::{self, Group};
use crate::diagnose::{self, Clues};
use crate::digest::Digest;
use crate::error::Result;
use crate::intake::{Submission, Work};
use crate::outcome::hunt::{Counterexample, HuntResult, Hunted};
use crate::outcome::{Judgement, StudentView};
use crate::trial::{Detail, Trial};

/// Which programs are hunted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Any,
    /// Those that pass the suite; grading has found the others already.
    Passing,
}

pub fn hunt(
    pipeline: &Pipeline<'_>,
    submissions: &[Submission],
    scope: Scope,
    reach: Reach,
    watcher: Watcher<'_>,
) -> Result<Done<Hunted>> {
    pipeline.each(
        submissions,
        watcher,
        |found| hunt_one(pipeline, found, scope, reach),
        |found, hunted| {
            Ok(hunted.unwrap_or_else(|failure| {
                let text = failure.to_string();
                skipped(
                    found,
                    HuntResult::Error,
                    Some(StudentView::public_part(&text)),
                )
            }))
        },
    )
}

/// Writes each counterexample as a case in `folder`. The name comes from the input, so that equal
/// ones share a file and no other case is replaced.
pub fn save(hunts: &mut [Hunted], folder: &Path) -> Result<()> {
    for hunted in hunts {
        if let Some(found) = &mut hunted.counterexample {
            let others = found.files.iter().filter(|it| it.0 != ".ans");
            let digest = others
                .fold(Digest::default(), |all, it| all.bytes(&it.1))
                .hex();
            let name = format!("{}-{}", hunted.assignment, &digest[..10]);
            for (rest, bytes) in &found.files {
                atomic::write(&folder.join(format!("{name}{rest}")), bytes)?;
            }
            found.saved = Some(folder.join(name + ".in"));
        }
    }
    Ok(())
}

fn skipped(found: &Submission, result: HuntResult, message: Option<&str>) -> Hunted {
    Hunted {
        id: found.id.clone(),
        assignment: found.assignment,
        result,
        tried: 0,
        message: message.map(str::to_owned),
        hints: Vec::new(),
        counterexample: None,
    }
}

fn hunt_one(
    pipeline: &Pipeline<'_>,
    found: &Submission,
    scope: Scope,
    reach: Reach,
) -> Result<Hunted> {
    let (sandbox, tools) = (&pipeline.sandbox, pipeline.tools(found));
    let skip = |result, message: &str| Ok(skipped(found, result, Some(message)));
    let mut built = None;
    let program = match &found.work {
        Work::Source(source) => match built
            .insert((source, tools.build(sandbox, source)?))
            .1
            .program()
        {
            Ok(program) => program.to_owned(),
            Err(message) => return skip(HuntResult::CompileError, message),
        },
        Work::Executable(program) => program.clone(),
        Work::NotC { message, .. } => return skip(HuntResult::CompileError, message),
        Work::Missing(message) => return skip(HuntResult::Missing, message),
        Work::Error(message) => return skip(HuntResult::Error, message),
    };
    if scope == Scope::Passing && schedule::fails_at_once(sandbox, &program, tools.suite)? {
        return Ok(skipped(found, HuntResult::FailsSuite, None));
    }
    let suite_runs = schedule::run_suite(sandbox, &program, tools.suite, &|_| {})?;
    let passes = suite_runs.trials.iter().all(Trial::is_accepted);
    if scope == Scope::Passing && !passes {
        return Ok(skipped(found, HuntResult::FailsSuite, None));
    }
    let judgements: Vec<Judgement> = suite_runs
        .trials
        .into_iter()
        .map(|trial| trial.judgement)
        .collect();
    let clues = built.as_ref().filter(|_| passes).map(|(source, build)| {
        diagnose::explain(
            &tools.attempt(sandbox, source, build, &judgements),
            Clues::default(),
        )
    });

    let limits = Bounds::of(&Group::loose(&tools.suite.settings)).after(suite_runs.slowest_ms);
    let (tried_input, tried) = Hunter::new(sandbox, tools.suite, &program, limits).run(reach)?;
    let result = if tried_input.is_some() {
        HuntResult::Found
    } else {
        HuntResult::NothingFound
    };
    Ok(Hunted {
        tried,
        hints: clues.transpose()?.unwrap_or_default().hints,
        counterexample: tried_input.map(describe).transpose()?,
        ..skipped(found, result, None)
    })
}

fn describe(TriedInput { case, trial }: TriedInput) -> Result<Counterexample> {
    Ok(Counterexample {
        failure: trial.describe("smallest failing input", &*case, Detail::Brief),
        input: case.input().to_vec(),
        files: course::files_of(&*case, &case.answer()?),
        saved: None,
    })
}
