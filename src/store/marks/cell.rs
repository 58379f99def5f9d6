//! The value of one cell of a sheet of marks. An `Err` is the cause, in words for whoever typed it.

use super::COMMENT;
use crate::lms::number;
use crate::outcome::Points;
use crate::text;

/// A mark is far below 1,000, so a point or a comma in it is the decimal one.
fn typed_number(cell: &str) -> Option<Points> {
    number::parse(cell, number::last_mark(cell))
}

pub fn mark(cell: &str, name: &str, max: Points) -> Result<Points, String> {
    let mark = typed_number(cell).filter(|mark| *mark <= max);
    mark.ok_or_else(|| {
        let cell = text::one_line(cell);
        format!("{name} is \"{cell}\", and has to be a number from 0 to {max}")
    })
}

/// The number in `cell` of the column `name`, unless it is empty.
pub fn whole(name: &str, cell: &str) -> Result<Option<u32>, String> {
    let whole = typed_number(cell).filter(|number| number.0 % 100 == 0);
    match whole.and_then(|number| u32::try_from(number.0 / 100).ok()) {
        None if !cell.is_empty() => Err(format!(
            "{name} is \"{}\", and has to be a whole number, 0 or more",
            text::one_line(cell)
        )),
        number => Ok(number),
    }
}

/// The value of `cell` in `column`, as [`super::Entry::cells`] spells it.
pub fn as_read(column: &str, cell: &str) -> Option<String> {
    match column {
        COMMENT => comment(cell),
        _ => typed_number(cell).map(|it| it.to_string()),
    }
}

/// The comment in `cell`, without the apostrophes that [`as_text`] adds.
pub fn comment(cell: &str) -> Option<String> {
    let cell = text::decode(cell.as_bytes());
    (!cell.is_empty()).then(|| parts(&cell).map(unguarded).collect())
}

/// `words` as a cell that a spreadsheet does not run as a formula, and that [`comment`] reads back.
pub fn as_text(words: &str) -> String {
    let guarded = |part: &str| match part.starts_with('\'') && unguarded(part) == part {
        true => part.to_owned(),
        false => format!("{}{part}", guard(part)),
    };
    parts(words).map(guarded).collect()
}

/// Each piece that becomes a cell in a spreadsheet that splits rows at semicolons, as Excel does in
/// much of Europe.
fn parts(cell: &str) -> impl Iterator<Item = &str> {
    cell.split_inclusive([';', '\n'])
}

fn unguarded(part: &str) -> &str {
    part.strip_prefix(guard(part)).unwrap_or(part)
}

/// What goes before `part` to keep it from being a formula. It is the same once it stands there.
fn guard(part: &str) -> &'static str {
    let start = part.trim_start_matches(['\'', '"', ' ', '\t']);
    let rest = start.trim_start_matches(['=', '+', '-', '@']);
    if rest == start {
        ""
    } else if rest.starts_with('\'') {
        // A single apostrophe here is a person's own, as in `'=' should be '=='`.
        "''"
    } else {
        "'"
    }
}
