//! Fits the failing cases that a report shows to the causes that were found.

use super::TestedProgram;
use super::graded::GradedCase;
use crate::error::Result;
use crate::outcome::{Explanation, Failure, Hint, Verdict};
use crate::trial::{Detail, Trial, without_guesses};

/// Each way of failing is shown on the case that its first hint speaks of. Where that hint has the
/// line, the case no longer guesses at the cause.
pub fn fit_to_causes(
    tested: &TestedProgram<'_>,
    visible: &[GradedCase<'_>],
    hints: &[Hint],
    failures: &mut [Failure],
) -> Result<()> {
    for failure in failures {
        let is_its = |case: &String| *case == failure.case || failure.others.contains(case);
        let mut causes = hints.iter().filter(|it| !it.aside);
        let Some(cause) = causes.find(|it| it.case.as_ref().is_some_and(is_its)) else {
            continue;
        };
        let is_named = |it: &&GradedCase<'_>| cause.case.as_ref() == Some(&it.case.name);
        if let Some(graded) = visible.iter().find(is_named) {
            show_on(tested, graded, failure)?;
        }
        if cause.place.line.is_some() && failure.judgement.fault.is_none() {
            failure.judgement.message = without_guesses(&failure.judgement.message).to_owned();
            // How to solve the case is beside the point for a program that crashed before it printed.
            if failure.judgement.verdict == Verdict::RuntimeError && failure.output.is_empty() {
                failure.explanation = Explanation::default();
            }
        }
    }
    Ok(())
}

/// Runs `graded` again to show it in place of the case of `failure`, unless that takes a whole limit.
fn show_on(
    tested: &TestedProgram<'_>,
    graded: &GradedCase<'_>,
    failure: &mut Failure,
) -> Result<()> {
    let (name, case) = (&graded.case.name, &*graded.case.case);
    let is_wanted = *name != failure.case && !graded.hit_a_limit();
    let Some(program) = tested.build.program().ok().filter(|_| is_wanted) else {
        return Ok(());
    };
    let trial = Trial::run(tested.sandbox, program, case, graded.limits)?;
    if trial.judgement.message == graded.judgement.message {
        let others = [&failure.case].into_iter().chain(&failure.others);
        *failure = Failure {
            others: others.filter(|it| *it != name).cloned().collect(),
            ..trial.describe(name, case, Detail::Brief)
        };
    }
    Ok(())
}
