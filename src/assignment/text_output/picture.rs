//! The pictures in an answer: lines in which the place of each character counts.

use super::layout::Vocabulary;
use super::number::Number;
use super::spot::{Spot, is_space, trim_end};
use crate::trial::words;

/// Neighbouring lines without fixed text. They hold only signs or one character, or are unevenly indented.
pub struct Picture<'a> {
    /// Where its first character is in the answer.
    pub start: usize,
    rows: Vec<Row<'a>>,
}

#[derive(Clone, Copy)]
struct Row<'a> {
    start: usize,
    /// Without the white space at its end.
    text: &'a [u8],
    kind: RowKind,
}

#[derive(Clone, Copy, PartialEq)]
enum RowKind {
    /// It is empty, or has fixed text.
    Text,
    /// Signs such as `*`, and the letters that are drawn with.
    Signs,
    Values,
}

/// Those of `answer`, which is in small letters, in their order.
pub fn find<'a>(answer: &'a [u8], vocabulary: &Vocabulary<'_>) -> Vec<Picture<'a>> {
    let rows: Vec<Row<'a>> = lines(answer, 0)
        .map(|(start, text)| Row {
            start,
            text,
            kind: kind(&String::from_utf8_lossy(text), vocabulary),
        })
        .collect();
    let is_picture = |rows: &&[Row<'_>]| match rows[0].kind {
        RowKind::Text => false,
        RowKind::Signs => true,
        RowKind::Values => {
            let is_uneven = rows.iter().any(|it| it.indent() != rows[0].indent());
            is_uneven && !is_column_of_numbers(rows) || is_outline(rows)
        }
    };
    let blocks = rows.chunk_by(|one, next| one.kind == next.kind);
    let picture = |rows: &[Row<'a>]| Picture {
        start: rows[0].start + rows[0].indent(),
        rows: rows.to_vec(),
    };
    blocks.filter(is_picture).map(picture).collect()
}

fn kind(line: &str, vocabulary: &Vocabulary<'_>) -> RowKind {
    let is_sign = |it: char| !it.is_alphanumeric() || "xo".contains(it);
    // A constant of one or two characters is what a picture is drawn with.
    let is_quoted = line.trim().len() > 2 && vocabulary.is_fixed_line(line);
    if line.is_empty() || is_quoted {
        RowKind::Text
    } else if line.chars().all(is_sign) {
        RowKind::Signs
    } else if words(line).any(|it| it.len() > 1 && vocabulary.is_fixed(it)) {
        RowKind::Text
    } else {
        RowKind::Values
    }
}

/// Whether it is drawn with one character, as a hollow square of a digit is.
fn is_outline(rows: &[Row<'_>]) -> bool {
    let mut marks = rows
        .iter()
        .flat_map(|it| it.text)
        .filter(|&&it| !is_space(it));
    let first = marks.next();
    rows.len() > 1 && marks.all(|it| Some(it) == first) && !has_even_gaps(rows)
}

fn has_even_gaps(rows: &[Row<'_>]) -> bool {
    let mut gaps = rows.iter().flat_map(|row| {
        let between = row.text.split(|&it| !is_space(it)).skip(1);
        let marks = row.text.iter().filter(|&&it| !is_space(it)).count();
        between.take(marks.saturating_sub(1))
    });
    let first = gaps.next();
    gaps.all(|it| Some(it) == first)
}

/// Whether a width such as that of `%4d` explains the indentation.
fn is_column_of_numbers(rows: &[Row<'_>]) -> bool {
    let end = |row: &Row<'_>| Some(row.indent() + Number::at(row.text, row.indent())?.text.len());
    let width = rows.iter().find(|it| it.indent() > 0).and_then(end);
    rows.iter().all(|row| match row.indent() {
        0 => width.is_some() && end(row) >= width,
        _ => width.is_some() && end(row) == width,
    })
}

/// The lines of `text` from `start` on, each with its own start.
fn lines(text: &[u8], mut start: usize) -> impl Iterator<Item = (usize, &[u8])> {
    text[start..].split(|&it| it == b'\n').map(move |line| {
        start += line.len() + 1;
        (start - line.len() - 1, trim_end(line))
    })
}

impl Row<'_> {
    fn indent(&self) -> usize {
        self.text.len() - self.text.trim_ascii_start().len()
    }
}

impl Picture<'_> {
    /// Where the first row that differs starts, in `output` and in the answer. The picture's first
    /// character is at `at` in `output`. Empty lines between the rows do not count.
    pub fn moved_row(&self, output: &[u8], at: usize) -> Option<(usize, usize)> {
        let gap = Spot::start_of(output).moved_to(at).gap();
        let line_break = output[gap.clone()].iter().rposition(|&it| it == b'\n');
        // What follows a prompt on its line is indented from there.
        let start = gap.start + line_break.map_or(0, |it| it + 1);
        let printed = lines(output, start).filter(|it| !it.1.is_empty());
        // In a grid, the gap between all characters is only a separator.
        let is_grid = self.rows.iter().all(|it| it.indent() == 0) && has_even_gaps(&self.rows);
        let shape = |line: &[u8]| -> Vec<u8> {
            let counts = |byte: &u8| !is_grid || !is_space(*byte);
            line.iter().copied().filter(counts).collect()
        };
        let last = self.rows.len() - 1;
        let mut pairs = printed.zip(&self.rows).enumerate();
        let moved = pairs.find(|&(number, ((_, line), row))| {
            let (line, row) = (shape(line), shape(row.text));
            // Other text may follow the last row.
            line != row && !(number == last && line.starts_with(&row))
        });
        moved.map(|(_, ((start, _), row))| (start, row.start))
    }
}
