//! A puzzle's positions against those of the nearest legal answer, and cutting any diff short.

use std::mem::discriminant;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::outcome::DiffLine;

/// A diff ends with the first change that takes it past so many lines.
const SHOWN_LINES: usize = 80;
/// The lines shown around a change, unless a position is taller.
pub const CONTEXT: usize = 3;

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
