//! Puts the reports of the undefined-behaviour sanitizer into plain words.

use super::frames::Inspector;
use super::subscript::Subscript;
use super::{Defect, Harm, between};
use crate::c::compile::{line_of, place, split_position};
use crate::text;

/// An index this far out comes from memory that was never set, and may differ from run to run.
const WILD_INDEX: u64 = 10_000;

/// The most bytes of a path with its line and column.
const LONGEST_POSITION: usize = 300;

/// The errors in `report` that we can explain.
pub fn read(report: &str, inspector: &Inspector<'_>) -> impl Iterator<Item = Defect> {
    errors(report, inspector).filter_map(|(position, error)| {
        let (file, line) = inspector.locate(position)?;
        let fatal = |sort, says: &str| (Harm::Fatal, sort, says.to_owned());
        let (harm, sort, says) = if error.starts_with("index ") {
            let column = position.rsplit(':').next()?.parse().ok()?;
            let says = out_of_bounds(error, line_of(file, line)?, column)?;
            let harm = match says.starts_with("writes") {
                true => Harm::WritesOutside,
                false => Harm::ReadsOutside,
            };
            let is_below = error.starts_with("index -");
            (
                harm,
                if is_below {
                    "index-below"
                } else {
                    "index-above"
                },
                says,
            )
        } else if error.contains("division by zero") {
            fatal("division", "divides by zero")
        } else if error.starts_with("store to null pointer") {
            fatal("null", "writes through a pointer that is NULL")
        } else if error.starts_with("load of null pointer") {
            fatal("null", "reads through a pointer that is NULL")
        } else if error.contains("within null pointer") {
            fatal("null", "uses a member through a pointer that is NULL")
        } else if error.starts_with("variable length array bound") {
            let says = "declares an array whose size is zero or less: is the size read or set \
                before this line?";
            fatal("array-size", says)
        } else if error.starts_with("signed integer overflow") {
            let kind = between(error, "in type '", "'")?;
            let says = format!("works out a number that does not fit in the type {kind}");
            (Harm::WrongNumber, "overflow", says)
        } else if error.starts_with("shift exponent") {
            let says = "shifts by a negative count, or by more bits than the type has";
            (Harm::WrongNumber, "shift", says.to_owned())
        } else {
            return None;
        };
        Some(Defect {
            harm,
            sort: sort.to_owned(),
            place: place(file, line),
            says,
            is_in_course_code: false,
        })
    })
}

/// The position and the text of each error in the student's files.
fn errors<'a>(
    report: &'a str,
    inspector: &Inspector<'_>,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    report.lines().filter_map(|line| {
        let (before, error) = line.split_once(": runtime error: ")?;
        // The course's `test_list.c` must not be taken for the student's `list.c`.
        if split_position(before).is_some_and(|(path, _)| inspector.build.is_of_course(path)) {
            return None;
        }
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
