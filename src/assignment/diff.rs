//! An output against the nearest legal answer, line by line.

use std::mem::discriminant;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::reading;
use crate::outcome::DiffLine;
use crate::text;

/// The most lines of an output that are compared, unless the answer is about as long.
pub const COMPARED_LINES: usize = 2_500;
/// A diff ends with the first change that takes it past so many lines.
const SHOWN_LINES: usize = 80;
/// The bytes of a line that are shown, unless the answer has a longer line.
const WIDTH: usize = 100;
/// The lines shown around a change, unless a position is taller.
pub const CONTEXT: usize = 3;
/// Stands for a changed line that holds nothing.
pub const EMPTY_LINE: &str = "(empty line)";

/// Compares `output` with `expected` as text. White space at the end of a line or of the text is
/// no difference, and where it is all the difference, spaces show as dots.
pub fn of_text(output: &[u8], expected: &[u8]) -> Vec<DiffLine> {
    fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
        let text = text.trim_ascii_end();
        reading::lines(text, 1)
            .map(|line| line.bytes)
            .filter(|_| !text.is_empty())
    }
    let expected: Vec<_> = split(expected).collect();
    let compared = COMPARED_LINES.max(expected.len() + SHOWN_LINES);
    let printed: Vec<_> = split(output).take(compared).collect();
    // Lines are paired by their content, so that two which differ only in layout stay together.
    let contents = |lines: &[&[u8]]| -> Vec<Vec<u8>> {
        let content = |line| {
            reading::chunks(line)
                .flatten()
                .map(u8::to_ascii_lowercase)
                .collect()
        };
        lines.iter().copied().map(content).collect()
    };
    let width = expected
        .iter()
        .map(|line| line.len())
        .fold(WIDTH, usize::max);
    let show = |line: &[u8]| text::excerpt(line, 1, width);
    let named = |shown: String, line: &[u8]| match text::invisible_note(line) {
        Some(note) => format!("{shown}  ({note})"),
        None => shown,
    };
    let changed = |line: &[u8]| {
        if line.is_empty() {
            EMPTY_LINE.to_owned()
        } else {
            named(show(line), line)
        }
    };
    let mut diff = Vec::new();
    for change in capture_diff_slices(Algorithm::Myers, &contents(&printed), &contents(&expected)) {
        let (tag, old, new) = change.as_tag_tuple();
        if tag != DiffTag::Equal {
            diff.extend(
                printed[old]
                    .iter()
                    .map(|line| DiffLine::Printed(changed(line))),
            );
            diff.extend(
                expected[new]
                    .iter()
                    .map(|line| DiffLine::Expected(changed(line))),
            );
            continue;
        }
        let twins: Vec<_> = printed[old].iter().zip(&expected[new]).collect();
        for block in twins.chunk_by(|one, next| (one.0 == one.1) == (next.0 == next.1)) {
            let dotted = |line: &[u8]| named(show(line).replace(' ', "·"), line);
            if block[0].0 == block[0].1 {
                diff.extend(block.iter().map(|twin| DiffLine::Same(show(twin.0))));
            } else {
                diff.extend(block.iter().map(|twin| DiffLine::Printed(dotted(twin.0))));
                diff.extend(block.iter().map(|twin| DiffLine::Expected(dotted(twin.1))));
            }
        }
    }
    shorten(
        diff,
        CONTEXT,
        (CONTEXT, CONTEXT),
        split(output).count() - printed.len(),
    )
}

/// Compares two sequences of positions, each as it is printed. A position differs as a whole,
/// however many lines it has. Of a long change, the end that is played first is kept.
pub fn of_positions(printed: &[String], expected: &[String], last_first: bool) -> Vec<DiffLine> {
    let mut diff = Vec::new();
    let mut add = |positions: &[String], kind: fn(String) -> DiffLine| {
        let lines = positions.iter().flat_map(|position| position.lines());
        diff.extend(lines.map(|line| kind(line.trim_end().to_owned())));
    };
    for change in capture_diff_slices(Algorithm::Myers, printed, expected) {
        match change.as_tag_tuple() {
            (DiffTag::Equal, old, _) => add(&printed[old], DiffLine::Same),
            (_, old, new) => {
                add(&printed[old], DiffLine::Printed);
                add(&expected[new], DiffLine::Expected);
            }
        }
    }
    let height = printed
        .first()
        .map_or(0, |position| position.lines().count());
    let keep = height.max(CONTEXT);
    shorten(
        diff,
        keep,
        if last_first { (0, keep) } else { (2 * keep, 0) },
        0,
    )
}

/// Keeps `context` lines around each change, until there are [`SHOWN_LINES`]. Of a long change it
/// keeps as many first and last lines as `ends` says. `unread` more lines followed those of `diff`.
pub fn shorten(
    diff: Vec<DiffLine>,
    context: usize,
    ends: (usize, usize),
    mut unread: usize,
) -> Vec<DiffLine> {
    let is_same = |line: &DiffLine| matches!(line, DiffLine::Same(_));
    if diff.iter().all(is_same) {
        return Vec::new();
    }
    let blocks: Vec<_> = diff
        .chunk_by(|one, next| discriminant(one) == discriminant(next))
        .collect();
    let mut short = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let beside_change = |is_outermost: bool| if is_outermost { 0 } else { context };
        let (head, tail) = if is_same(&block[0]) {
            (
                beside_change(index == 0),
                beside_change(index + 1 == blocks.len()),
            )
        } else {
            ends
        };
        let left_out = block.len().saturating_sub(head + tail);
        if short.len() >= SHOWN_LINES {
            unread += block.len();
        } else if left_out > 2 {
            short.extend_from_slice(&block[..head]);
            short.push(DiffLine::Skipped(left_out));
            short.extend_from_slice(&block[head + left_out..]);
        } else {
            short.extend_from_slice(block);
        }
    }
    match short.last_mut() {
        Some(DiffLine::Skipped(lines)) => *lines += unread,
        _ if unread > 0 => short.push(DiffLine::Skipped(unread)),
        _ => {}
    }
    short
}
