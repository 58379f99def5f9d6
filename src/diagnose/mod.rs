//! Finds out why a program fails. Nothing here changes a verdict.

pub mod fix;
mod graded;
mod overrun;
mod probe;
mod sanitizer;
mod shown;
mod stuck;
mod surroundings;
mod survey;
mod tested_program;
mod unset;

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::outcome::{Crash, Failure, Hint, HintName};
use crate::trial::Trial;
use graded::GradedCase;
pub use sanitizer::Inspector;
use sanitizer::Sanitized;
pub use stuck::shows_stuck;
use survey::HookSurvey;
pub use tested_program::TestedProgram;

/// What a report says of why a program fails.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Clues {
    pub hints: Vec<Hint>,
    /// The ways in which visible cases fail, smallest first.
    pub failures: Vec<Failure>,
    pub crash: Option<Crash>,
}

/// Adds to `clues` what instrumented builds of the program show. The hints that `clues` already has
/// come from the pattern of its failures. Causes of the failures are listed first, and side remarks
/// last.
pub fn explain(tested: &TestedProgram<'_>, clues: Clues) -> Result<Clues> {
    let visible = GradedCase::visible(tested);
    if visible.is_empty() {
        return Ok(clues);
    }
    let (survey, (sanitized, suspicions)) = rayon::join(
        || HookSurvey::take(tested, &visible),
        || {
            let sanitized = || Sanitized::build(tested, tested.source);
            rayon::join(sanitized, || suspicious_code(tested, &visible))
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
        if let Some(fixing_fill) = unset.fixing_fill {
            patterns = unset::hints_that_remain(survey, fixing_fill, patterns)?;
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
        let found = overrun::find(tested, &sanitized, &visible, survey.as_ref(), is_explained)?;
        crash = found.crash;
        // Once the root cause is known, its consequences would only distract from it.
        hints.extend(
            found
                .hints
                .into_iter()
                .filter(|it| it.aside || !has_root_cause),
        );
    }
    // The compiler and the sanitizers both see a `scanf` without its `&`.
    let is_on_scanf = |it: &Hint| it.name == HintName::Crash && it.message.contains("scanf");
    suspicions.retain(|new| {
        new.name != HintName::ScanfFormat
            || !hints
                .iter()
                .any(|it| is_on_scanf(it) && it.place == new.place)
    });
    hints.append(&mut patterns);
    hints.append(&mut suspicions);
    hints.sort_by_key(|hint| (hint.aside, hint.name == HintName::SlowSearch));
    shown::fit_to_causes(tested, &visible, &hints, &mut failures)?;
    Ok(Clues {
        hints,
        failures,
        crash,
    })
}

/// The compiler's hints for a program that fails. One that was proven on a case names that case.
fn suspicious_code(tested: &TestedProgram<'_>, visible: &[GradedCase<'_>]) -> Result<Vec<Hint>> {
    let Some(graded) = visible.iter().find(|it| it.fails()) else {
        return Ok(Vec::new());
    };
    let TestedProgram {
        sandbox,
        compiler,
        source,
        ..
    } = tested;
    let passes = |program: &Path| {
        let trial = Trial::run(sandbox, program, &*graded.case.case, graded.limits)?;
        Ok(graded.is_fixed_by(trial.judgement.verdict))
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
