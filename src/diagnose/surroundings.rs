//! Files, threads and processes that a program asks for: `not-standard-streams` and `blocked-call`.

use super::probe::{HookSettings, SiteKind, Watch};
use super::survey::HookSurvey;
use crate::error::Result;
use crate::outcome::{Fault, Hint, HintName};

/// The calls that use a file in place of standard input or output. Each is blamed only if the
/// standard streams in its place change the result, and the course does not ask for files.
pub fn files(survey: &HookSurvey<'_>) -> Result<Vec<Hint>> {
    if survey
        .tested
        .suite
        .cases
        .iter()
        .any(|it| it.case.has_files())
    {
        return Ok(Vec::new());
    }
    let opens = |what| {
        survey
            .failing()
            .find(|it| it.zero_filled.note(what).is_some())
    };
    let Some(case) = opens("reads-file").or_else(|| opens("writes-file")) else {
        return Ok(Vec::new());
    };
    let graded = &case.graded;
    let settings = HookSettings {
        standard_streams: true,
        ..HookSettings::ZERO_FILLED
    };
    let run = survey.run(graded, settings)?;
    let Some(now) = run
        .behaviour()
        .filter(|&it| Some(it) != case.zero_filled.behaviour())
    else {
        return Ok(Vec::new());
    };
    let is_fixed = graded.is_fixed_by(now.0);
    let printed_nothing = graded.judgement.fault == Some(Fault::NoOutput);
    let hint = |what, says: &str| {
        let site = run.site(what)?;
        let mut message = format!(
            "{} calls {}, but {says}",
            survey.line(site),
            survey.code(site)
        );
        if is_fixed {
            message += " With the standard streams in place of files, the answer is right.";
        }
        Some(graded.hint(
            HintName::NotStandardStreams,
            survey.probe.place(site),
            message,
        ))
    };
    let reads = hint(
        "reads-file",
        "there is no such file: the input comes on standard input. Read it with plain scanf().",
    );
    let writes = hint(
        "writes-file",
        "nobody reads that file: only standard output counts. Print with plain printf().",
    );
    // A file may be a mere log, beside an answer that is wrong for another reason.
    let writes = writes.filter(|_| is_fixed || printed_nothing);
    Ok(reads.into_iter().chain(writes).collect())
}

/// The call that the sandbox refused before the program failed. A program that gets a case
/// right in spite of the refusal does not depend on the call.
pub fn blocked_call(survey: &HookSurvey<'_>) -> Option<Hint> {
    let refused = || {
        survey
            .cases
            .iter()
            .filter(|it| it.zero_filled.note("refused").is_some())
    };
    if refused().any(|it| it.graded.judgement.verdict.is_right()) {
        return None;
    }
    let case = refused().next()?;
    let site = case.zero_filled.site("refused")?;
    let action = match survey.probe.sites[site].kind {
        SiteKind::Call(Watch::Refusable(refusal)) => refusal.action,
        _ => "make a temporary file",
    };
    let message = format!(
        "{} calls {}, but a program may not {action} while it is graded. The call was refused, and \
         the program then failed. Do the work with plain functions and arrays.",
        survey.line(site),
        survey.code(site)
    );
    Some(
        case.graded
            .hint(HintName::BlockedCall, survey.probe.place(site), message),
    )
}
