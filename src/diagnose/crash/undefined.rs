//! Puts the reports of the undefined-behaviour sanitizer into plain words.

use super::frames::Inspector;
use super::subscript::Subscript;
use super::{Finding, between};
use crate::c::compile::{line_of, place};
use crate::text;

/// An index this far out comes from memory that was never set, and may differ from run to run.
const WILD_INDEX: u64 = 10_000;

/// The most bytes of a path with its line and column.
const LONGEST_POSITION: usize = 300;

/// The error that ended the run, if this sanitizer ended it.
pub fn fatal(report: &str, inspector: &Inspector<'_>) -> Option<Finding> {
    errors(report, inspector).find_map(|(position, error)| {
        let (file, line) = inspector.locate(position)?;
        let says = if error.starts_with("index ") {
            let column = position.rsplit(':').next()?.parse().ok()?;
            out_of_bounds(error, line_of(file, line)?, column)?
        } else if error.contains("division by zero") {
            "divides by zero".to_owned()
        } else if error.starts_with("store to null pointer") {
            "writes through a pointer that is NULL".to_owned()
        } else if error.starts_with("load of null pointer") {
            "reads through a pointer that is NULL".to_owned()
        } else if error.contains("within null pointer") {
            "uses a member through a pointer that is NULL".to_owned()
        } else if error.starts_with("variable length array bound") {
            "declares an array whose size is zero or less: is the size read or set before this \
             line?"
                .to_owned()
        } else {
            return None;
        };
        let place = place(file, line);
        Some(Finding { place, says })
    })
}

/// The first error that the run survived, which may still be why its answer is wrong.
pub fn suspect(report: &str, inspector: &Inspector<'_>) -> Option<Finding> {
    errors(report, inspector).find_map(|(position, error)| {
        let says = if error.starts_with("signed integer overflow") {
            let kind = between(error, "in type '", "'")?;
            format!("works out a number that does not fit in the type {kind}")
        } else if error.starts_with("shift exponent") {
            "shifts by a negative count, or by more bits than the type has".to_owned()
        } else {
            return None;
        };
        let place = inspector.place(position)?;
        Some(Finding { place, says })
    })
}

/// The position and the text of each error in the student's files.
fn errors<'a>(
    report: &'a str,
    inspector: &Inspector<'_>,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    report.lines().filter_map(|line| {
        let (before, error) = line.split_once(": runtime error: ")?;
        // What the program printed to standard error may stand before the position.
        let starts = before.len().saturating_sub(LONGEST_POSITION)..before.len();
        let mut positions = starts.filter_map(|start| before.get(start..));
        let position = positions.find(|it| inspector.locate(it).is_some())?;
        Some((position, error))
    })
}

/// Explains "index 22 out of bounds for type 'char [21]'".
fn out_of_bounds(error: &str, line: &[u8], column: usize) -> Option<String> {
    let index: i128 = between(error, "index ", " ")?.parse().ok()?;
    let kind = error.rsplit('\'').nth(1)?;
    let places = between(kind, "[", "]").and_then(|size| size.parse::<usize>().ok());
    let subscript = Subscript::at(line, column, kind.matches('[').count());
    let verb = subscript.as_ref().map_or("uses", |it| it.verb);
    let array = subscript.as_ref().map_or("an array", |it| &it.array);
    if index.unsigned_abs() > WILD_INDEX.into() {
        return Some(format!(
            "{verb} {array} at an index far out of range: was the index ever given a value?"
        ));
    }
    let (access, array) = match subscript {
        Some(_) => (format!("{array}[{index}]"), array),
        None => (format!("place {index} of an array"), "the array"),
    };
    Some(match places {
        Some(places @ 1..) => format!(
            "{verb} {access}, but {array} has {}, numbered 0 to {}",
            text::count(places, "place"),
            places - 1
        ),
        _ if index < 0 => format!("{verb} {access}, but its places are numbered from 0"),
        _ => format!("{verb} {access}, which is past the end of {array}"),
    })
}
