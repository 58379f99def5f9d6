//! `uninitialised-read`: the answer depends on what fresh memory holds.

use rayon::prelude::*;

use super::graded::{Graded, way};
use super::probe::{MARKER, Setting, Site, SiteKind, Watch};
use super::survey::{Probed, Survey, Surveyed, filled, spread};
use crate::assignment::Observation;
use crate::c::lex::tokens;
use crate::course::SuiteCase;
use crate::error::Result;
use crate::outcome::{Hint, HintName, Verdict};

/// On so many failing cases unset memory is tried as the cause.
const MOST_FAILING: usize = 16;

const CHANGES: &str = "The answer changes with whatever happens to be in memory";

/// A case on which the answer changes with the fill.
struct Dependence<'a> {
    case: &'a Surveyed<'a>,
    /// A fill under which it differs from the calm run, and that run.
    fill: u8,
    other: Probed,
    /// A fill under which the failing case passes.
    cure: Option<u8>,
    /// Whether the plain run owes its failure to what memory held.
    is_cause: bool,
}

/// Unset memory that changes an answer.
pub struct Unset {
    pub hint: Hint,
    /// The fill that takes the bug's effect away, if it is a cause of failures.
    pub cure: Option<u8>,
}

/// With `has_explanation`, the pattern of the failures already points to another bug.
pub fn find(survey: &Survey<'_>, has_explanation: bool) -> Result<Option<Unset>> {
    // With room for its overrun, a string can lose its end and run into another variable.
    let is_suspect =
        |it: &&Surveyed<'_>| it.reads_unset && it.calm.note("writes-outside").is_none();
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
        // The value that was meant may be none of the fills.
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
/// A pointer crashes under them all, and a plain run may have met a value that is none of them.
fn unset_variable(survey: &Survey<'_>, case: &Surveyed<'_>) -> Option<Unset> {
    let (sites, read) = (&survey.probe.sites, case.unset_read?);
    let declares = |it: &Site| it.kind.is_hole() && it.code == sites[read].code;
    let hole = sites[..read].iter().rposition(declares)?;
    let crashes = case.graded.judgement.verdict == Verdict::RuntimeError;
    let is_shaped = case
        .calm
        .way()
        .is_some_and(|it| it != way(case.graded.judgement));
    let (effect, cure) = match sites[hole].kind {
        SiteKind::Pointer if crashes => ("The program then crashes", Some(0)),
        SiteKind::Variable if is_shaped && !case.calm.went_outside() => (CHANGES, Some(0)),
        SiteKind::Variable if !crashes => ("No value that we tried there changed the answer", None),
        _ => return None,
    };
    Some(finding(
        survey,
        &case.graded,
        (hole, Some(read)),
        effect,
        cure,
    ))
}

/// Those of the pattern's `hints` that the runs still bear out when memory holds `cure`.
pub fn hints_that_remain(survey: &Survey<'_>, cure: u8, mut hints: Vec<Hint>) -> Result<Vec<Hint>> {
    if hints.is_empty() {
        return Ok(hints);
    }
    let run = |it: &Surveyed<'_>| {
        (cure != 0)
            .then(|| survey.run(&it.graded, filled(cure)))
            .transpose()
    };
    let cured: Vec<Option<Probed>> = survey.cases.par_iter().map(run).collect::<Result<_>>()?;
    let runs = survey.cases.iter().zip(&cured).filter_map(|(case, cured)| {
        let run = cured.as_ref().unwrap_or(&case.calm);
        let trial = run.trial.as_ref().filter(|_| run.ran_its_course())?;
        let SuiteCase { name, case, .. } = case.graded.case;
        Some(Observation::new(
            name,
            case.input(),
            &trial.judgement,
            &trial.stdout,
        ))
    });
    let remaining = survey
        .attempt
        .suite
        .assignment
        .hints(&runs.collect::<Vec<_>>());
    hints.retain(|hint| remaining.iter().any(|it| it.name == hint.name));
    Ok(hints)
}

fn dependence<'a>(survey: &Survey<'_>, case: &'a Surveyed<'a>) -> Result<Option<Dependence<'a>>> {
    let Surveyed { graded, calm, .. } = case;
    let cures = |run: &Probed| run.way().is_some_and(|it| graded.is_mended_by(it.0));
    let mut cure = cures(calm).then_some(0);
    let mut differing = None;
    for fill in survey.fills() {
        let run = survey.run(graded, filled(fill))?;
        if run.differs_from(calm) {
            cure = cure.or(cures(&run).then_some(fill));
            differing = differing.or(Some((fill, run)));
        }
    }
    let is_shaped = graded.fails() && calm.way() != Some(way(graded.judgement));
    Ok(differing.map(|(fill, other)| Dependence {
        case,
        fill,
        other,
        cure,
        is_cause: cure.is_some() || is_shaped,
    }))
}

/// The hole that makes the difference: the last that must be filled, along with all before it.
fn culprit(survey: &Survey<'_>, found: &Dependence<'_>) -> Result<Option<usize>> {
    let sites = &survey.probe.sites;
    let holes: Vec<usize> = (0..sites.len())
        .filter(|&it| sites[it].kind.is_hole())
        .collect();
    let (mut low, mut high) = (0, holes.len().saturating_sub(1));
    while low < high {
        let middle = low.midpoint(high);
        let setting = Setting {
            holes: (0, holes[middle]),
            ..filled(found.fill)
        };
        let run = survey.run(&found.case.graded, setting)?;
        if run.way() == found.other.way() && run.differs_from(&found.case.calm) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(holes.get(low).copied())
}

fn describe(survey: &Survey<'_>, found: &Dependence<'_>) -> Result<Option<Unset>> {
    let graded = &found.case.graded;
    let Some(hole) = culprit(survey, found)? else {
        return Ok(None);
    };
    let only_there = Setting {
        holes: (hole, hole),
        ..filled(MARKER)
    };
    let read = survey.run(graded, only_there)?.site("unset");
    let effect = match found.cure {
        Some(_) => "That is why this case fails: with another value there, it is answered rightly",
        None if found.is_cause => CHANGES,
        None if graded.fails() => {
            "With zeros there this case fails in the same way, but other leftovers in memory \
            change its answer"
        }
        None => {
            "This case passes here only by luck: with other leftovers in memory, as on \
            another machine, it fails"
        }
    };
    let cure = found.is_cause.then(|| found.cure.unwrap_or(0));
    Ok(Some(finding(survey, graded, (hole, read), effect, cure)))
}

fn finding(
    survey: &Survey<'_>,
    graded: &Graded<'_>,
    (hole, read): (usize, Option<usize>),
    effect: &str,
    cure: Option<u8>,
) -> Unset {
    let (what, advice) = words(survey, hole, read);
    let place = survey.probe.place(read.unwrap_or(hole));
    let hint = Hint {
        aside: cure.is_none(),
        ..graded.hint(
            HintName::UninitialisedRead,
            place,
            format!("{what}. {effect}. {advice}"),
        )
    };
    Unset { hint, cure }
}

/// What is read where, and what to do about it.
fn words(survey: &Survey<'_>, hole: usize, read: Option<usize>) -> (String, String) {
    let sites = &survey.probe.sites;
    let (name, declared) = (survey.code(hole), survey.line(hole));
    let (memory, advice) = match sites[hole].kind {
        SiteKind::Variable => (
            format!("the variable {name}, declared on {declared},"),
            match read.and_then(|read| input_into(survey, hole, read)) {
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

/// The call between `hole` and `read` that is to read input into the variable.
fn input_into(survey: &Survey<'_>, hole: usize, read: usize) -> Option<usize> {
    let sites = &survey.probe.sites;
    (hole..read).rfind(|&site| {
        let call: Vec<_> = tokens(sites[site].code.as_bytes()).collect();
        sites[site].kind == SiteKind::Call(Watch::Input)
            && (call.windows(2)).any(|it| it[0].is("&") && it[1].is(&sites[hole].code))
    })
}
