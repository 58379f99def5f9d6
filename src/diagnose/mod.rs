//! What explains a result. None of it changes a verdict.

mod crash;
pub mod fix;

use serde::{Deserialize, Serialize};

use crate::attempt::Attempt;
use crate::error::Result;
use crate::outcome::{Crash, Failure, Hint, Verdict};

/// What a report says of why a program fails.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Clues {
    pub hints: Vec<Hint>,
    /// The ways in which visible cases fail, smallest first.
    pub failures: Vec<Failure>,
    pub crash: Option<Crash>,
}

/// The `clues` from a program's plain runs, with what looking inside it adds.
pub fn explain(attempt: &Attempt<'_>, clues: Clues) -> Result<Clues> {
    let suite = attempt.suite;
    let smallest = |verdict| {
        clues
            .failures
            .iter()
            .find(|failure| failure.judgement.verdict == verdict)
    };
    let suspect = smallest(Verdict::RuntimeError).or_else(|| smallest(Verdict::WrongAnswer));
    let case =
        suspect.and_then(|failure| suite.cases.iter().find(|case| case.name == failure.case));
    let crash = case.and_then(|case| {
        let (input, limits) = (case.case.input().as_bytes(), &suite.group_of(case).limits);
        crash::diagnose(
            attempt.sandbox,
            attempt.compiler,
            attempt.source,
            &case.name,
            input,
            limits,
        )
    });
    Ok(Clues { crash, ..clues })
}
