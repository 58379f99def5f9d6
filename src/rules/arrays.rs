//! `no-2d-arrays`: only an array of arrays breaks it. What merely acts as one is reviewed.

use super::facts::{Array, ArrayKind};
use super::program::{Program, Ruling};
use crate::outcome::RuleResult;

pub fn judge(program: &Program<'_>) -> Ruling {
    let arrays = &program.facts.arrays;
    let mut objects = arrays.iter().filter(|it| it.kind == ArrayKind::Object);
    if let Some(array) = objects.clone().find(|it| program.runs(&it.context)) {
        let says = format!("declares {}", described(array, "a two-dimensional array"));
        return program.at(array.site, RuleResult::Fail, &says);
    }
    let Some(array) = objects.next().or(arrays.first()) else {
        return Ruling::pass("no two-dimensional array is declared");
    };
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
    program.at(array.site, RuleResult::Review, &says)
}

/// "board, a two-dimensional array", or the description alone.
fn described(array: &Array, what: &str) -> String {
    match &array.name {
        Some(name) => format!("{name}, {what}"),
        None => what.to_owned(),
    }
}
