//! What the sanitizers see on a few telling cases, and whether it is why the program fails:
//! `overrun`, `crash` and `undefined-behaviour`.

use std::collections::HashSet;

use rayon::prelude::*;

use super::graded::{Graded, Way, subject, way};
use super::probe::Setting;
use super::sanitizer::{Defect, Harm, Sanitized};
use super::survey::{Survey, Surveyed};
use crate::error::Result;
use crate::outcome::{Crash, Hint, HintName, Verdict};
use crate::sandbox::{Ending, Limits};
use crate::tested_program::TestedProgram;
use crate::text;

/// The CPU time of a run that is not known to crash, and of one that is known not to end. What
/// goes wrong mostly does so at once.
const BRIEF_MS: u64 = 150;
const ENDLESS_MS: u64 = 60;

/// The most bytes of a message, which quotes names of the student's choosing.
const WIDTH: usize = 400;

/// A case under the sanitizers.
struct Watched<'a> {
    graded: Graded<'a>,
    /// `None` if the run was cut short.
    way: Option<Way>,
    defects: Vec<Defect>,
}

/// The sanitizers' findings.
#[derive(Default)]
pub struct Sightings {
    pub hints: Vec<Hint>,
    pub crash: Option<Crash>,
}

/// What experiments say of a defect's part in a failure.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Blame {
    Cause,
    Unknown,
    /// Another hint accounts for the failures.
    Overshadowed,
    /// The case fails in the same way without it.
    Harmless,
    /// Cases pass in spite of it.
    Lucky,
}

/// Looks into a program. With `has_explanation`, another hint already accounts for its failures.
pub fn find(
    attempt: &TestedProgram<'_>,
    sanitized: &Sanitized<'_>,
    visible: &[Graded<'_>],
    survey: Option<&Survey<'_>>,
    has_explanation: bool,
) -> Result<Sightings> {
    let runs = watch(sanitized, &telling_cases(visible, survey))?;
    let first = |is_wanted: fn(&Defect) -> bool| {
        runs.iter().find_map(|run| {
            let wanted = run.defects.iter().filter(|it| is_wanted(it));
            Some((run, wanted.min_by_key(|it| it.harm)?))
        })
    };
    let mut overrun = first(Defect::is_overrun);
    let mut other = first(|it| !it.is_overrun()).filter(|(run, _)| run.graded.fails());
    // A crash outside all of the student's code is the doing of the overrun before it.
    if let Some((run, _)) = other.filter(|(_, defect)| defect.place.line.is_none())
        && let Some(cause) = run.defects.iter().find(|it| it.harm == Harm::WritesOutside)
    {
        (overrun, other) = (Some((run, cause)), None);
    }
    let on_passing = |defect: &Defect| {
        let mut passing = runs.iter().filter(|run| !run.graded.fails());
        passing.any(|run| run.defects.iter().any(|it| it.place == defect.place))
    };
    let mut found = Vec::new();
    if let Some((run, defect)) = overrun {
        let fails_without = |other: &Watched<'_>| {
            let (one, another) = (run.graded.judgement, other.graded.judgement);
            other.way.is_some()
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
            false if has_explanation => (HintName::UndefinedBehaviour, Blame::Overshadowed),
            false => (HintName::UndefinedBehaviour, Blame::Unknown),
        };
        found.insert(
            usize::from(name != HintName::Crash).min(found.len()),
            (name, run, defect, blame),
        );
    }
    let mut sightings = Sightings::default();
    for (name, Watched { graded, .. }, defect, blame) in found {
        let says = format!("{} {}", subject(attempt, &defect.place), defect.says);
        let message = text::excerpt(says.as_bytes(), 1, WIDTH);
        let hint = graded.hint(name, defect.place.clone(), message.clone() + blame.words());
        sightings.hints.push(Hint {
            aside: !matches!(blame, Blame::Cause | Blame::Unknown),
            ..hint
        });
        sightings.crash = sightings.crash.or(graded.fails().then(|| Crash {
            case: graded.case.name.clone(),
            place: defect.place.clone(),
            message,
        }));
    }
    Ok(sightings)
}

impl Blame {
    /// Follows the description of the defect.
    fn words(self) -> &'static str {
        match self {
            Self::Cause => {
                ". That is why this case fails: with room outside the array, it is answered rightly."
            }
            Self::Unknown | Self::Overshadowed => "",
            Self::Harmless => ". The case fails in the same way without this.",
            Self::Lucky => {
                ". Cases pass here in spite of this, but on another machine they may not."
            }
        }
    }
}

/// The smallest case of each kind of failure, the smallest on which the probe left an array, and
/// the largest, which fill arrays to the brim. Failing ones come first, and crashes lead.
fn telling_cases<'a>(visible: &[Graded<'a>], survey: Option<&Survey<'a>>) -> Vec<Graded<'a>> {
    use Verdict::{OutputLimit, Presentation, RuntimeError, TimeLimit, WrongAnswer};
    let smallest = |verdict| visible.iter().find(|it| it.judgement.verdict == verdict);
    let kinds = [
        RuntimeError,
        WrongAnswer,
        Presentation,
        TimeLimit,
        OutputLimit,
    ];
    let mut cases: Vec<Graded<'a>> = kinds.into_iter().filter_map(smallest).copied().collect();
    let surveyed = survey.map_or(&[][..], |survey| &survey.cases);
    for fails in [true, false] {
        let is_wanted = |it: &&Surveyed<'_>| it.graded.fails() == fails && it.calm.went_outside();
        cases.extend(surveyed.iter().find(is_wanted).map(|it| it.graded));
    }
    // One of a puzzle's largest cases may be solved at once, and another not at all.
    let quick = surveyed.iter().filter(|it| it.calm.ran_its_course());
    let longest = quick.max_by_key(|it| it.calm.output().len());
    cases.extend(longest.map(|it| it.graded));
    cases.extend(visible.iter().rev().filter(|it| !it.hit_a_limit()).take(2));
    cases.sort_by_key(|it| !it.fails());
    let mut seen = HashSet::new();
    cases.retain(|it| seen.insert(&it.case.name));
    cases
}

fn watch<'a>(sanitized: &Sanitized<'_>, cases: &[Graded<'a>]) -> Result<Vec<Watched<'a>>> {
    let one = |&graded: &Graded<'a>| {
        let cpu_ms = match graded.judgement.verdict {
            Verdict::RuntimeError => graded.limits.cpu_ms.saturating_mul(2).saturating_add(1000),
            _ if graded.hit_a_limit() => ENDLESS_MS,
            _ => BRIEF_MS,
        };
        let limits = Limits {
            cpu_ms,
            wall_ms: cpu_ms.saturating_mul(2),
            ..*graded.limits
        };
        let (run, defects) = sanitized.run(graded.case.case.input(), &limits)?;
        let is_whole = matches!(run.ending, Ending::Exited(_))
            && defects.iter().all(|it| it.harm != Harm::Fatal);
        let trial = is_whole.then(|| graded.judge(run)).flatten();
        Ok(Watched {
            graded,
            way: trial.map(|it| way(&it.judgement)),
            defects,
        })
    };
    cases.par_iter().map(one).collect()
}

/// Weighs an overrun. The sanitizers leave room around each variable, and the probe around each
/// row of an array too, so both show what the program would do if the overrun hit nothing.
fn blame(run: &Watched<'_>, survey: Option<&Survey<'_>>, seems_innocent: bool) -> Result<Blame> {
    let graded = &run.graded;
    if !graded.fails() {
        return Ok(Blame::Lucky);
    }
    let probed = survey.and_then(|survey| {
        let case = survey.case(graded)?;
        case.calm.went_outside().then_some((survey, &case.calm))
    });
    let with_room = probed.and_then(|(_, calm)| calm.way());
    let mut ways = with_room.into_iter().chain(run.way);
    if ways.any(|it| graded.is_mended_by(it.0)) {
        return Ok(Blame::Cause);
    }
    if with_room.or(run.way) != Some(way(graded.judgement)) {
        return Ok(Blame::Unknown);
    }
    if seems_innocent {
        return Ok(Blame::Harmless);
    }
    let Some((survey, calm)) = probed else {
        return Ok(Blame::Unknown);
    };
    for outside_fill in survey.fills() {
        let setting = Setting {
            outside_fill,
            ..Setting::CALM
        };
        if survey.run(graded, setting)?.differs_from(calm) {
            return Ok(Blame::Unknown);
        }
    }
    Ok(Blame::Harmless)
}
