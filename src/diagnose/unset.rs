//! `uninitialised-read`: the answer depends on memory that the program never set. The program is
//! run again with different values (fills) in that memory, and the answers are compared.

use rayon::prelude::*;

use super::graded::{GradedCase, behaviour};
use super::probe::{HookSettings, HookSite, SiteKind, UNSET_MARKER, Watch};
use super::survey::{HookSurvey, HookedRun, SurveyedCase, filled, spread};
use crate::c::lex::tokens;
use crate::error::Result;
use crate::outcome::{Hint, HintName, Verdict};

/// The most failing cases on which the fills are tried. More would find rarer causes, and each
/// costs one run for every fill.
const MOST_FAILING: usize = 16;

const ANSWER_CHANGES: &str = "The answer changes with whatever happens to be in memory";

/// A case on which the answer changes with the fill.
struct Dependence<'a> {
    case: &'a SurveyedCase<'a>,
    /// A fill that gives another answer than zeros do, and the run with it.
    fill: u8,
    other: HookedRun,
    /// A fill under which the failing case passes.
    fixing_fill: Option<u8>,
    /// Whether the graded run failed because of what unset memory held.
    is_cause: bool,
}

/// Unset memory that changes an answer.
pub struct Unset {
    pub hint: Hint,
    /// The fill that takes the bug's effect away, if it is a cause of failures.
    pub fixing_fill: Option<u8>,
}

/// With `has_explanation`, the pattern of the failures already points to another bug.
pub fn find(survey: &HookSurvey<'_>, has_explanation: bool) -> Result<Option<Unset>> {
    // A case that also writes outside an array is skipped: the hooks move that write elsewhere, so
    // a string can lose its end and seem to read unset memory.
    let is_suspect =
        |it: &&SurveyedCase<'_>| it.reads_unset && it.zero_filled.note("writes-outside").is_none();
    let suspects = survey.cases.iter().filter(is_suspect);
    let (failing, passing): (Vec<_>, Vec<_>) = suspects.partition(|it| it.graded.fails());
    let mut found = None;
    for case in spread(&failing, MOST_FAILING) {
        match dependence(survey, case)? {
            Some(cause) if cause.is_cause => return describe(survey, &cause),
            other => found = found.or(other),
        }
    }
    if let Some(found) = &mut found {
        // No fill made a case pass, but the value that the student meant may not be among them.
        found.is_cause = passing.is_empty() && !has_explanation;
    } else {
        let first = (passing.par_iter()).find_map_first(|it| dependence(survey, it).transpose());
        found = first.transpose()?;
    }
    match found {
        Some(found) => describe(survey, &found),
        None => Ok(failing.iter().find_map(|it| unset_variable(survey, it))),
    }
}

/// A variable that a failing case reads without a value, though every fill gives the same result.
/// An unset pointer crashes with every fill, and the graded run may have met yet another value.
fn unset_variable(survey: &HookSurvey<'_>, case: &SurveyedCase<'_>) -> Option<Unset> {
    let (sites, read) = (&survey.probe.sites, case.unset_read?);
    let declares = |it: &HookSite| it.kind.starts_unset() && it.code == sites[read].code;
    let unset_site = sites[..read].iter().rposition(declares)?;
    let crashes = case.graded.judgement.verdict == Verdict::RuntimeError;
    let differs_with_zeros = case
        .zero_filled
        .behaviour()
        .is_some_and(|it| it != behaviour(case.graded.judgement));
    let (effect, fixing_fill) = match sites[unset_site].kind {
        SiteKind::Pointer if crashes => ("The program then crashes", Some(0)),
        SiteKind::Variable if differs_with_zeros && !case.zero_filled.went_outside() => {
            (ANSWER_CHANGES, Some(0))
        }
        SiteKind::Variable if !crashes => ("No value that we tried there changed the answer", None),
        _ => return None,
    };
    Some(finding(
        survey,
        &case.graded,
        (unset_site, Some(read)),
        effect,
        fixing_fill,
    ))
}

/// Those `hints` from the pattern of failures that still hold when unset memory holds
/// `fixing_fill`.
pub fn hints_that_remain(
    survey: &HookSurvey<'_>,
    fixing_fill: u8,
    mut hints: Vec<Hint>,
) -> Result<Vec<Hint>> {
    if hints.is_empty() {
        return Ok(hints);
    }
    let run = |it: &SurveyedCase<'_>| {
        (fixing_fill != 0)
            .then(|| survey.run(&it.graded, filled(fixing_fill)))
            .transpose()
    };
    let refilled: Vec<Option<HookedRun>> =
        survey.cases.par_iter().map(run).collect::<Result<_>>()?;
    let runs = survey
        .cases
        .iter()
        .zip(&refilled)
        .filter_map(|(case, refilled)| {
            let run = refilled.as_ref().unwrap_or(&case.zero_filled);
            let trial = run.trial.as_ref().filter(|_| run.finished())?;
            Some(case.graded.case.observation(trial))
        });
    let remaining = survey
        .tested
        .suite
        .assignment
        .hints(&runs.collect::<Vec<_>>());
    hints.retain(|hint| remaining.iter().any(|it| it.name == hint.name));
    Ok(hints)
}

fn dependence<'a>(
    survey: &HookSurvey<'_>,
    case: &'a SurveyedCase<'a>,
) -> Result<Option<Dependence<'a>>> {
    let SurveyedCase {
        graded,
        zero_filled,
        ..
    } = case;
    let fixes = |run: &HookedRun| run.behaviour().is_some_and(|it| graded.is_fixed_by(it.0));
    let mut fixing_fill = fixes(zero_filled).then_some(0);
    let mut differing = None;
    for fill in survey.fills() {
        let run = survey.run(graded, filled(fill))?;
        if run.differs_from(zero_filled) {
            fixing_fill = fixing_fill.or(fixes(&run).then_some(fill));
            differing = differing.or(Some((fill, run)));
        }
    }
    let differs_with_zeros =
        graded.fails() && zero_filled.behaviour() != Some(behaviour(graded.judgement));
    Ok(differing.map(|(fill, other)| Dependence {
        case,
        fill,
        other,
        fixing_fill,
        is_cause: fixing_fill.is_some() || differs_with_zeros,
    }))
}

/// The site of the unset memory that changes the answer. A binary search finds how many of the
/// sites, from the first on, must be filled to change it; the last of those is the one.
fn deciding_site(survey: &HookSurvey<'_>, found: &Dependence<'_>) -> Result<Option<usize>> {
    let sites = &survey.probe.sites;
    let candidates: Vec<usize> = (0..sites.len())
        .filter(|&it| sites[it].kind.starts_unset())
        .collect();
    let (mut low, mut high) = (0, candidates.len().saturating_sub(1));
    while low < high {
        let middle = low.midpoint(high);
        let settings = HookSettings {
            filled_sites: (0, candidates[middle]),
            ..filled(found.fill)
        };
        let run = survey.run(&found.case.graded, settings)?;
        if run.behaviour() == found.other.behaviour() && run.differs_from(&found.case.zero_filled) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(candidates.get(low).copied())
}

fn describe(survey: &HookSurvey<'_>, found: &Dependence<'_>) -> Result<Option<Unset>> {
    let graded = &found.case.graded;
    let Some(unset_site) = deciding_site(survey, found)? else {
        return Ok(None);
    };
    let only_there = HookSettings {
        filled_sites: (unset_site, unset_site),
        ..filled(UNSET_MARKER)
    };
    let read = (survey.run(graded, only_there)?).unset_read(&found.case.zero_filled);
    let effect = match found.fixing_fill {
        Some(_) => "That is why this case fails: with another value there, it is answered rightly",
        None if found.is_cause => ANSWER_CHANGES,
        None if graded.fails() => {
            "With zeros there this case fails in the same way, but other leftovers in memory \
            change its answer"
        }
        None => {
            "This case passes here only by luck: with other leftovers in memory, as on \
            another machine, it fails"
        }
    };
    let fixing_fill = found.is_cause.then(|| found.fixing_fill.unwrap_or(0));
    Ok(Some(finding(
        survey,
        graded,
        (unset_site, read),
        effect,
        fixing_fill,
    )))
}

fn finding(
    survey: &HookSurvey<'_>,
    graded: &GradedCase<'_>,
    (unset_site, read): (usize, Option<usize>),
    effect: &str,
    fixing_fill: Option<u8>,
) -> Unset {
    let (what, advice) = words(survey, unset_site, read);
    let place = survey.probe.place(read.unwrap_or(unset_site));
    let hint = Hint {
        aside: fixing_fill.is_none(),
        ..graded.hint(
            HintName::UninitialisedRead,
            place,
            format!("{what}. {effect}. {advice}"),
        )
    };
    Unset { hint, fixing_fill }
}

/// What is read where, and what to do about it.
fn words(survey: &HookSurvey<'_>, unset_site: usize, read: Option<usize>) -> (String, String) {
    let sites = &survey.probe.sites;
    let (name, declared) = (survey.code(unset_site), survey.line(unset_site));
    let (memory, advice) = match sites[unset_site].kind {
        SiteKind::Variable => (
            format!("the variable {name}, declared on {declared},"),
            match read.and_then(|read| input_into(survey, unset_site, read)) {
                Some(input) if sites[input].code.starts_with("fread") => format!(
                    "The fread() on {} did not set it: look at what it returns.",
                    survey.line(input)
                ),
                Some(input) => format!(
                    "The scanf() on {} did not set it: does its format fit the input?",
                    survey.line(input)
                ),
                None => format!(
                    "A variable in a function does not start at 0: give {name} a value first."
                ),
            },
        ),
        SiteKind::Pointer => (
            format!("the pointer {name}, declared on {declared},"),
            format!("Point {name} at an array first, or make it an array itself."),
        ),
        SiteKind::Array => (
            format!("a cell of the array {name}, declared on {declared},"),
            "Set every cell first, or check the index before you look at a cell.".to_owned(),
        ),
        _ => (
            format!("memory from the malloc() on {declared}"),
            "Set it first: malloc() does not clear it.".to_owned(),
        ),
    };
    let Some(read) = read else {
        return (
            format!("the program uses {memory} before it has a value"),
            advice,
        );
    };
    let (line, code) = (survey.line(read), survey.code(read));
    if sites[read].kind == SiteKind::String {
        let what =
            format!("{line} uses {code} as a string, and runs into {memory} that has no value");
        return (
            what,
            "End the string with '\\0', right after its last letter.".to_owned(),
        );
    }
    let what = match code == name {
        true => format!("{line} reads {memory} before it has a value"),
        false => format!(
            "{line} reads {code} before it has a value: it is {}",
            memory.trim_end_matches(',')
        ),
    };
    (what, advice)
}

/// The call between `unset_site` and `read` that should have read input into the variable.
fn input_into(survey: &HookSurvey<'_>, unset_site: usize, read: usize) -> Option<usize> {
    let sites = &survey.probe.sites;
    (unset_site..read).rfind(|&site| {
        let call: Vec<_> = tokens(sites[site].code.as_bytes()).collect();
        matches!(sites[site].kind, SiteKind::Call(Watch::Input(_)))
            && (call.windows(2)).any(|it| it[0].is("&") && it[1].is(&sites[unset_site].code))
    })
}
