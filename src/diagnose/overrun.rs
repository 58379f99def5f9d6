//! What the sanitizers see on a few chosen cases, and whether it is why the program fails:
//! `overrun`, `crash` and `undefined-behaviour`.

use std::collections::HashSet;

use rayon::prelude::*;

use super::graded::{Behaviour, GradedCase, behaviour};
use super::probe::HookSettings;
use super::sanitizer::{Defect, Harm, Sanitized};
use super::survey::{HookSurvey, SurveyedCase};
use crate::c::compile::repair::hint_at;
use crate::diagnose::TestedProgram;
use crate::error::Result;
use crate::outcome::{Crash, Hint, HintName, Verdict};
use crate::sandbox::{Ending, Limits};

/// The CPU time for a sanitized run of a case that ended without a crash. More would find later
/// defects but slow down every diagnosis, and most defects show at once.
const ORDINARY_CASE_MS: u64 = 150;
/// The CPU time for a sanitized run of a case that hit a limit. It is short, as all of it gets
/// used.
const ENDLESS_CASE_MS: u64 = 60;

/// A case under the sanitizers.
struct SanitizedRun<'a> {
    graded: GradedCase<'a>,
    /// `None` if the run was cut short.
    behaviour: Option<Behaviour>,
    defects: Vec<Defect>,
}

/// The sanitizers' findings.
#[derive(Default)]
pub struct SanitizerFindings {
    pub hints: Vec<Hint>,
    pub crash: Option<Crash>,
}

/// What experiments say of a defect's part in a failure.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Blame {
    Cause,
    Unknown,
    /// Another hint accounts for the failures.
    ExplainedOtherwise,
    /// The case fails in the same way without it.
    Harmless,
    /// Cases pass in spite of it.
    Lucky,
}

/// Runs a few cases under the sanitizers, and describes the first overrun and the first other
/// defect. With `has_explanation`, another hint already accounts for the program's failures.
pub fn find(
    tested: &TestedProgram<'_>,
    sanitized: &Sanitized<'_>,
    visible: &[GradedCase<'_>],
    survey: Option<&HookSurvey<'_>>,
    has_explanation: bool,
) -> Result<SanitizerFindings> {
    let runs = watch(sanitized, &cases_to_sanitize(visible, survey))?;
    let (overrun, other) = first_defects(&runs);
    let on_passing = |defect: &Defect| {
        let mut passing = runs.iter().filter(|run| !run.graded.fails());
        passing.any(|run| run.defects.iter().any(|it| it.place == defect.place))
    };
    let mut found = Vec::new();
    if let Some((run, defect)) = overrun {
        let fails_without = |other: &SanitizedRun<'_>| {
            let (one, another) = (run.graded.judgement, other.graded.judgement);
            other.behaviour.is_some()
                && other.defects.is_empty()
                && (one.verdict, one.fault) == (another.verdict, another.fault)
        };
        let seems_innocent =
            has_explanation || on_passing(defect) || runs.iter().any(fails_without);
        let blame = blame(run, survey, seems_innocent)?;
        found.push((HintName::Overrun, run, defect, blame));
    }
    if let Some((run, defect)) = other.filter(|_| found.iter().all(|it| it.3 != Blame::Cause)) {
        let crashes = run.graded.judgement.verdict == Verdict::RuntimeError;
        let (name, blame) = match crashes && defect.harm == Harm::Fatal {
            true => (HintName::Crash, Blame::Unknown),
            false if on_passing(defect) => (HintName::UndefinedBehaviour, Blame::Lucky),
            false if has_explanation => (HintName::UndefinedBehaviour, Blame::ExplainedOtherwise),
            false => (HintName::UndefinedBehaviour, Blame::Unknown),
        };
        found.insert(
            usize::from(name != HintName::Crash).min(found.len()),
            (name, run, defect, blame),
        );
    }
    // What does no harm in the course's code may be the course's own bug.
    found.retain(|it| !it.2.is_in_course_code || matches!(it.3, Blame::Cause | Blame::Unknown));
    let mut findings = SanitizerFindings::default();
    for (name, SanitizedRun { graded, .. }, defect, blame) in found {
        let message = hint_at(name, tested.source, defect.place.clone(), &defect.says).message;
        let hint = graded.hint(name, defect.place.clone(), message.clone() + blame.words());
        findings.hints.push(Hint {
            aside: !matches!(blame, Blame::Cause | Blame::Unknown),
            ..hint
        });
        findings.crash = findings.crash.or(graded.fails().then(|| Crash {
            case: graded.case.name.clone(),
            place: defect.place.clone(),
            message,
        }));
    }
    Ok(findings)
}

/// A defect, and the run that showed it.
type SeenDefect<'a> = (&'a SanitizedRun<'a>, &'a Defect);

/// The first overrun in `runs`, and the first other defect if its case fails.
fn first_defects<'a>(
    runs: &'a [SanitizedRun<'a>],
) -> (Option<SeenDefect<'a>>, Option<SeenDefect<'a>>) {
    let first = |is_wanted: fn(&Defect) -> bool| {
        runs.iter().find_map(|run| {
            let wanted = run.defects.iter().filter(|it| is_wanted(it));
            Some((run, wanted.min_by_key(|it| it.harm)?))
        })
    };
    let mut overrun = first(Defect::is_overrun);
    let mut other = first(|it| !it.is_overrun()).filter(|(run, _)| run.graded.fails());
    // A crash in library code is blamed on the write outside an array that came before it.
    if let Some((run, _)) = other.filter(|(_, defect)| defect.place.line.is_none())
        && let Some(cause) = run.defects.iter().find(|it| it.harm == Harm::WritesOutside)
    {
        (overrun, other) = (Some((run, cause)), None);
    }
    (overrun, other)
}

impl Blame {
    /// The sentence that follows the description of the defect.
    fn words(self) -> &'static str {
        match self {
            Self::Cause => {
                ". That is why this case fails: with room outside the array, it is answered rightly."
            }
            Self::Unknown | Self::ExplainedOtherwise => "",
            Self::Harmless => ". The case fails in the same way without this.",
            Self::Lucky => {
                ". Cases pass here in spite of this, but on another machine they may not."
            }
        }
    }
}

/// The cases to run under the sanitizers: the smallest of each kind of failure, the smallest on
/// which the hooks saw an overrun, and the largest, which fill arrays the most. Failing cases come
/// first, and crashes first among them.
fn cases_to_sanitize<'a>(
    visible: &[GradedCase<'a>],
    survey: Option<&HookSurvey<'a>>,
) -> Vec<GradedCase<'a>> {
    use Verdict::{OutputLimit, Presentation, RuntimeError, TimeLimit, WrongAnswer};
    let smallest = |verdict| visible.iter().find(|it| it.judgement.verdict == verdict);
    let kinds = [
        RuntimeError,
        WrongAnswer,
        Presentation,
        TimeLimit,
        OutputLimit,
    ];
    let mut cases: Vec<GradedCase<'a>> = kinds.into_iter().filter_map(smallest).copied().collect();
    let surveyed = survey.map_or(&[][..], |survey| &survey.cases);
    for fails in [true, false] {
        let is_wanted =
            |it: &&SurveyedCase<'_>| it.graded.fails() == fails && it.zero_filled.went_outside();
        cases.extend(surveyed.iter().find(is_wanted).map(|it| it.graded));
    }
    // The largest input need not have the longest answer, so that case is added too.
    let quick = surveyed.iter().filter(|it| it.zero_filled.finished());
    let longest = quick.max_by_key(|it| it.zero_filled.output().len());
    cases.extend(longest.map(|it| it.graded));
    cases.extend(visible.iter().rev().filter(|it| !it.hit_a_limit()).take(2));
    cases.sort_by_key(|it| !it.fails());
    let mut seen = HashSet::new();
    cases.retain(|it| seen.insert(&it.case.name));
    cases
}

fn watch<'a>(sanitized: &Sanitized<'_>, cases: &[GradedCase<'a>]) -> Result<Vec<SanitizedRun<'a>>> {
    let one = |&graded: &GradedCase<'a>| {
        let cpu_ms = match graded.judgement.verdict {
            Verdict::RuntimeError => graded.limits.cpu_ms.saturating_mul(2).saturating_add(1000),
            _ if graded.hit_a_limit() => ENDLESS_CASE_MS,
            _ => ORDINARY_CASE_MS,
        };
        let limits = Limits {
            cpu_ms,
            wall_ms: cpu_ms.saturating_mul(2),
            ..*graded.limits
        };
        let (run, defects) = sanitized.run(&graded.case.case.invocation(), &limits)?;
        let is_whole = matches!(run.ending, Ending::Exited(_))
            && defects.iter().all(|it| it.harm != Harm::Fatal);
        let trial = is_whole.then(|| graded.judge(run)).flatten();
        Ok(SanitizedRun {
            graded,
            behaviour: trial.map(|it| behaviour(&it.judgement)),
            defects,
        })
    };
    cases.par_iter().map(one).collect()
}

/// Decides whether an overrun causes the failure. The sanitizers leave spare room around each
/// variable, and the hooks around each row of an array too, so both builds show what the program
/// would do if the overrun damaged nothing.
fn blame(
    run: &SanitizedRun<'_>,
    survey: Option<&HookSurvey<'_>>,
    seems_innocent: bool,
) -> Result<Blame> {
    let graded = &run.graded;
    if !graded.fails() {
        return Ok(Blame::Lucky);
    }
    let hooked = survey.and_then(|survey| {
        let case = survey.case(graded)?;
        case.zero_filled
            .went_outside()
            .then_some((survey, &case.zero_filled))
    });
    let with_room = hooked.and_then(|(_, zero_filled)| zero_filled.behaviour());
    let mut behaviours = with_room.into_iter().chain(run.behaviour);
    if behaviours.any(|it| graded.is_fixed_by(it.0)) {
        return Ok(Blame::Cause);
    }
    if with_room.or(run.behaviour) != Some(behaviour(graded.judgement)) {
        return Ok(Blame::Unknown);
    }
    if seems_innocent {
        return Ok(Blame::Harmless);
    }
    let Some((survey, zero_filled)) = hooked else {
        return Ok(Blame::Unknown);
    };
    for outside_fill in survey.fills() {
        let settings = HookSettings {
            outside_fill,
            ..HookSettings::ZERO_FILLED
        };
        if survey.run(graded, settings)?.differs_from(zero_filled) {
            return Ok(Blame::Unknown);
        }
    }
    Ok(Blame::Harmless)
}
