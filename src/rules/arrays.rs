//! `no-2d-arrays` and `uses-2d-array`. Only an array of arrays decides them; what merely acts as
//! one is reviewed.

use super::facts::{Array, ArrayKind};
use super::program::{Program, Ruling};
use crate::outcome::RuleResult;

pub const NONE: &str = "no two-dimensional array is declared";

pub fn forbid(program: &Program<'_>) -> Ruling {
    find(program, RuleResult::Fail).unwrap_or_else(|| Ruling::pass(NONE))
}

pub fn demand(program: &Program<'_>) -> Ruling {
    find(program, RuleResult::Pass).unwrap_or_else(|| {
        let main = program.facts.main;
        let start = main.name(program.source);
        Ruling {
            result: RuleResult::Fail,
            line: Some(main),
            message: format!("{NONE} in the program that starts with main on {start}"),
        }
    })
}

/// `result` for an array of arrays, or the review of the nearest thing to one.
fn find(program: &Program<'_>, result: RuleResult) -> Option<Ruling> {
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
