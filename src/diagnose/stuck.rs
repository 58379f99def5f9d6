//! Why a program does not end: `endless-loop`, `waits-for-input`, `sleeps` or `slow-search`.

use super::graded::GradedCase;
use super::probe::HookSettings;
use super::survey::{HookSurvey, HookedRun};
use crate::error::Result;
use crate::outcome::{Failure, Hint, HintName, Verdict};
use crate::trial::{self, Detail, KEPT_BYTES};

/// The findings that mean that more time would not help.
const NEVER_ENDS: [HintName; 2] = [HintName::EndlessLoop, HintName::WaitsForInput];

/// Enough steps to tell a slow search from a stuck loop. They take a tenth of a second; more would
/// let more slow searches finish, at that cost for each failure.
const LONG_RUN: HookSettings = HookSettings {
    most_steps: 1 << 23,
    ..HookSettings::ZERO_FILLED
};

/// Whether `hint` shows that the program would never have ended.
pub fn shows_stuck(hint: &Hint) -> bool {
    NEVER_ENDS.contains(&hint.name)
}

/// Looks into the case of `failure`. If the program sticks on it, `failure` gets all that was
/// printed until then.
pub fn find(survey: &HookSurvey<'_>, failure: &mut Failure) -> Result<Option<Hint>> {
    let Some(case) = survey
        .failing()
        .find(|it| it.graded.case.name == failure.case)
    else {
        return Ok(None);
    };
    let graded = &case.graded;
    // Reading on for ever can also fill an array until the program crashes.
    let crashes = graded.judgement.verdict == Verdict::RuntimeError;
    if !(graded.hit_a_limit() || crashes && case.zero_filled.note("input-ended").is_some()) {
        return Ok(None);
    }
    let run = survey.run(graded, LONG_RUN)?;
    let Some((name, site, mut message)) = cause(survey, graded, &run) else {
        return Ok(None);
    };
    if NEVER_ENDS.contains(&name) {
        // A check of one case is meant to show all of it.
        let detail = match survey.tested.suite.cases.len() {
            1 => Detail::Whole,
            _ => Detail::Brief,
        };
        recover_output(graded, &run, detail, failure);
        if failure
            .so_far
            .as_ref()
            .is_some_and(|it| it.verdict.is_right())
        {
            message += " The answer that it had printed by then was already right.";
        }
    }
    let place = site.map(|site| survey.probe.place(site));
    Ok(Some(graded.hint(name, place.unwrap_or_default(), message)))
}

/// The name, the site and the message of the finding.
fn cause(
    survey: &HookSurvey<'_>,
    graded: &GradedCase<'_>,
    run: &HookedRun,
) -> Option<(HintName, Option<usize>, String)> {
    let is_exercise = graded.case.case.as_puzzle().is_none();
    if let Some(site) = run.site("input-ended") {
        let advice = match is_exercise {
            true => {
                "Look at what should stop the loop. At the end of the input, getchar() and scanf() \
                 return EOF, and fgets() returns NULL."
            }
            false => {
                "Nobody is there to press a key: read only what the handout says, and let the \
                 program end after its answer."
            }
        };
        let message = format!(
            "{} calls {} again and again after the input has ended. {advice}",
            survey.line(site),
            survey.code(site)
        );
        return Some((HintName::WaitsForInput, Some(site), message));
    }
    let timed_out = graded.judgement.verdict == Verdict::TimeLimit;
    let ends = run.behaviour().is_some_and(|it| {
        !matches!(
            it.0,
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit
        )
    });
    if ends {
        let site = run.site("sleeps").filter(|_| timed_out)?;
        let (line, call) = (survey.line(site), survey.code(site));
        let message =
            format!("{line} waits in {call}. Without the waiting, the program ends in time.");
        return Some((HintName::Sleeps, Some(site), message));
    }
    let loops = run.loops()?;
    let place = loops
        .site
        .map(|site| format!("the loop on {}", survey.line(site)));
    let (name, message) = match (&*loops.what, place) {
        ("stuck", Some(place)) => (
            HintName::EndlessLoop,
            format!(
                "{place} never ends: round after round it does the same, and comes no closer to \
                 stopping. Look at what should change in it, so that its condition turns false."
            ),
        ),
        _ if !timed_out || run.finished() => return None,
        ("closer", Some(place)) => (
            HintName::SlowSearch,
            format!(
                "{place} had gone round {} times when we stopped it. It was not just repeating \
                 itself: it was still making progress, but far too slowly. Look for a step that \
                 is too small, or a way that needs fewer rounds.",
                loops.count
            ),
        ),
        ("long", Some(place)) => (
            HintName::SlowSearch,
            format!(
                "{place} had gone round {} times when we stopped it, but was not just repeating \
                 itself. Either it tries far too much, or what it waits for never happens.",
                loops.count
            ),
        ),
        (_, place) => (
            HintName::SlowSearch,
            format!(
                "no loop is stuck: the program was still trying new things when we stopped it{}. \
                 Look for work that is done again and again{}.",
                place.map_or_else(String::new, |it| format!(", mostly in {it}")),
                match is_exercise {
                    true => "",
                    false => ", or a search that goes on after it has found a solution",
                }
            ),
        ),
    };
    Some((name, loops.site, message))
}

/// Judges and draws the output of `run`. The graded run was killed with that output still in its
/// buffer.
fn recover_output(graded: &GradedCase<'_>, run: &HookedRun, detail: Detail, failure: &mut Failure) {
    let mut output = run.output();
    if output.len() >= KEPT_BYTES {
        // A flood is cut off anywhere, and half a line would read as a mistake.
        output = &output[..output
            .iter()
            .rposition(|&it| it == b'\n')
            .unwrap_or(output.len())];
    }
    if let Some(trial) = graded.judge(trial::printing(&*graded.case.case, output.to_vec())) {
        let so_far = trial.describe(&failure.case, &*graded.case.case, detail);
        failure.output = so_far.output;
        failure.explanation = so_far.explanation;
        failure.cited = so_far.cited;
        failure.so_far = Some(so_far.judgement);
    }
}
