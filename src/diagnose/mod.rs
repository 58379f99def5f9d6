//! What explains a result. None of it changes a verdict.

pub mod fix;
mod sanitizer;

use serde::{Deserialize, Serialize};

use crate::attempt::Attempt;
use crate::c::compile::line_name;
use crate::error::Result;
use crate::outcome::{Crash, Failure, Hint, Verdict};
use sanitizer::Sanitized;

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
    let (Some(case), Some(sanitized)) = (case, Sanitized::build(attempt, attempt.source)?) else {
        return Ok(clues);
    };
    let (_, defects) = sanitized.run(case.case.input(), &suite.group_of(case).limits)?;
    let crash = defects.into_iter().min_by_key(|it| it.harm).map(|defect| {
        let subject = line_name(attempt.source, &defect.place);
        let subject = subject.as_deref().unwrap_or("the program");
        Crash {
            case: case.name.clone(),
            message: format!("{subject} {}", defect.says),
            place: defect.place,
        }
    });
    Ok(Clues { crash, ..clues })
}
