//! What explains a result. None of it changes a verdict.

pub mod fix;
mod graded;
mod overrun;
mod probe;
mod sanitizer;
mod stuck;
mod surroundings;
mod survey;
mod unset;

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::outcome::{Crash, Failure, Hint, HintName};
use crate::tested_program::TestedProgram;
use crate::trial::Trial;
use graded::Graded;
use sanitizer::Sanitized;
pub use stuck::shows_stuck;
use survey::Survey;

/// What a report says of why a program fails.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Clues {
    pub hints: Vec<Hint>,
    /// The ways in which visible cases fail, smallest first.
    pub failures: Vec<Failure>,
    pub crash: Option<Crash>,
}

/// The `clues` from a program's plain runs, whose hints come from the pattern of its failures,
/// with what looking inside it adds. Causes stand first, and separate matters last.
pub fn explain(attempt: &TestedProgram<'_>, clues: Clues) -> Result<Clues> {
    let visible = Graded::visible(attempt);
    if visible.is_empty() {
        return Ok(clues);
    }
    let (survey, (sanitized, suspicions)) = rayon::join(
        || Survey::take(attempt, &visible),
        || {
            let sanitized = || Sanitized::build(attempt, attempt.source);
            rayon::join(sanitized, || suspicious_code(attempt, &visible))
        },
    );
    let survey = survey?;
    let (mut patterns, mut failures) = (clues.hints, clues.failures);
    let (mut hints, mut suspicions): (Vec<Hint>, Vec<Hint>) =
        suspicions?.into_iter().partition(|it| it.case.is_some());
    if let Some(survey) = &survey {
        hints.extend(surroundings::files(survey)?);
        hints.extend(surroundings::blocked_call(survey));
    }
    if !hints.is_empty() {
        // A program without its input or its thread goes wrong in every other way too.
        patterns.clear();
    } else if let Some(survey) = &survey
        && let Some(unset) = unset::find(survey, !patterns.is_empty())?
    {
        hints.push(unset.hint);
        if let Some(cure) = unset.cure {
            patterns = unset::hints_that_remain(survey, cure, patterns)?;
        }
    }
    let has_root_cause = hints.iter().any(|hint| !hint.aside);
    if let Some(survey) = &survey {
        for failure in &mut failures {
            let found = stuck::find(survey, failure)?;
            hints.extend(found.filter(|new| !hints.iter().any(|it| it.place == new.place)));
        }
    }
    let mut crash = None;
    if let Some(sanitized) = sanitized? {
        let is_explained = !patterns.is_empty() || hints.iter().any(|hint| !hint.aside);
        let found = overrun::find(attempt, &sanitized, &visible, survey.as_ref(), is_explained)?;
        crash = found.crash;
        // What follows from a root cause would only lead away from it.
        hints.extend(
            found
                .hints
                .into_iter()
                .filter(|it| it.aside || !has_root_cause),
        );
    }
    hints.append(&mut patterns);
    hints.append(&mut suspicions);
    hints.sort_by_key(|hint| (hint.aside, hint.name == HintName::SlowSearch));
    Ok(Clues {
        hints,
        failures,
        crash,
    })
}

/// The compiler's hints for a program that fails. One that was proven on a case names that case.
fn suspicious_code(attempt: &TestedProgram<'_>, visible: &[Graded<'_>]) -> Result<Vec<Hint>> {
    let Some(graded) = visible.iter().find(|it| it.fails()) else {
        return Ok(Vec::new());
    };
    let TestedProgram {
        sandbox,
        compiler,
        source,
        ..
    } = attempt;
    let passes = |program: &Path| {
        let trial = Trial::run(sandbox, program, &*graded.case.case, graded.limits)?;
        Ok(graded.is_mended_by(trial.judgement.verdict))
    };
    let mut hints = compiler.suspicious_code(sandbox, source, passes)?;
    for proven in hints
        .iter_mut()
        .filter(|it| it.name == HintName::ScanfNewline)
    {
        proven.case = Some(graded.case.name.clone());
    }
    Ok(hints)
}
