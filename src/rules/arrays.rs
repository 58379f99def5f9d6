//! `no-2d-arrays` and `uses-2d-array`. Only a real array of arrays passes or fails them. Something
//! that can act as one, such as an array of pointers, goes to the TA for review.

use super::facts::{Array, ArrayKind};
use super::program::{AnalysedProgram, RuleOutcome};
use crate::outcome::RuleResult;

pub const NO_2D_ARRAY: &str = "no two-dimensional array is declared";

pub fn forbid(program: &AnalysedProgram<'_>) -> RuleOutcome {
    find(program, RuleResult::Fail).unwrap_or_else(|| RuleOutcome::pass(NO_2D_ARRAY))
}

pub fn demand(program: &AnalysedProgram<'_>) -> RuleOutcome {
    find(program, RuleResult::Pass).unwrap_or_else(|| program.lacking(NO_2D_ARRAY))
}

/// `result` if the program has an array of arrays, a `review` if it has something like one, and
/// `None` if it has neither.
fn find(program: &AnalysedProgram<'_>, result: RuleResult) -> Option<RuleOutcome> {
    let arrays = &program.facts.arrays;
    let mut objects = arrays.iter().filter(|it| it.kind == ArrayKind::Object);
    if let Some(array) = objects.clone().find(|it| program.runs(&it.context)) {
        let says = format!("declares {}", described(array, "a two-dimensional array"));
        return Some(program.at(array.line, result, &says));
    }
    let array = objects.next().or(arrays.first())?;
    let (verb, what) = match array.kind {
        ArrayKind::Object => (
            "declares",
            "a two-dimensional array, but in code that never seems to run",
        ),
        ArrayKind::Type => (
            "names",
            "a two-dimensional array type, but no variable has that type",
        ),
        ArrayKind::PointerToArray => (
            "has",
            "a pointer to an array, which can act as a two-dimensional array",
        ),
        ArrayKind::OfRecords => (
            "declares",
            "an array of structs that hold arrays, which can act as a two-dimensional array",
        ),
        ArrayKind::OfPointers => (
            "indexes",
            "a list of pointers, twice, as if it were a two-dimensional array",
        ),
    };
    let says = format!("{verb} {}", described(array, what));
    Some(program.at(array.line, RuleResult::Review, &says))
}

/// "board, a two-dimensional array", or the description alone.
fn described(array: &Array, what: &str) -> String {
    match &array.name {
        Some(name) => format!("{name}, {what}"),
        None => what.to_owned(),
    }
}
