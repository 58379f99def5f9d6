//! An output against the answer, line by line, with the first difference marked.

use std::ops::Range;

use super::matching::Pair;
use super::spot::{Shown, Spot, WIDTH, is_space};
use super::{Compare, Comparison};
use crate::assignment::diff::{self, CONTEXT};
use crate::outcome::{DiffLine, Explanation, FirstDifference};

/// The most lines that are compared, from the first difference on.
const COMPARED_LINES: usize = 2_500;
/// Stands for a changed line that holds nothing.
const EMPTY_LINE: &str = "(empty line)";
/// The most lines in a row that are recognised as left out, or as put in.
const MOST_SKIPPED: usize = 20;
/// The first and the last lines that are shown of a long change.
const CHANGE_ENDS: (usize, usize) = (CONTEXT, CONTEXT);

pub fn explain(comparison: &Comparison, output: &[u8], answer: &[u8]) -> Explanation {
    let (output, answer) = (comparison.compared(output), comparison.compared(answer));
    let Some((printed, expected)) = comparison.first_difference(output, answer) else {
        return Explanation::default();
    };
    let mut diff = lines_before(comparison, printed);
    let (printed_lines, expected_lines) = (lines_from(printed), lines_from(expected));
    let mut changes = Changes::default();
    let unread = if comparison.compare == Compare::Tokens {
        // Later lines may be broken in other places than the answer's, which is no difference.
        changes.by_words((printed, expected));
        printed_lines.count().saturating_sub(1)
    } else {
        changes.align(comparison, printed_lines, expected_lines)
    };
    changes.end_change();
    diff.extend(diff::shorten(changes.lines, CONTEXT, CHANGE_ENDS, unread));
    Explanation {
        replay: None,
        file: None,
        diff,
        first_difference: changes.first,
    }
}

/// The lines from that of `spot` on, each with its newline.
fn lines_from(spot: Spot<'_>) -> impl Iterator<Item = &[u8]> + Clone {
    spot.text[spot.line().start..].split_inclusive(|&byte| byte == b'\n')
}

/// The last few lines before that of `spot`.
fn lines_before(comparison: &Comparison, spot: Spot<'_>) -> Vec<DiffLine> {
    let skipped = match (spot.line_number() - 1).saturating_sub(CONTEXT) {
        ..=1 => 0,
        skipped => skipped,
    };
    let lines = spot.text[..spot.line().start].split_inclusive(|&byte| byte == b'\n');
    let lines = lines
        .skip(skipped)
        .map(|line| same(comparison.compared(line)));
    let skipped = (skipped > 0).then_some(DiffLine::Skipped(skipped));
    skipped.into_iter().chain(lines).collect()
}

fn same(line: &[u8]) -> DiffLine {
    let start = Spot::start_of(line);
    DiffLine::Same(start.show(start.line(), 0..0, false).text)
}

/// A diff in the making.
#[derive(Default)]
struct Changes {
    lines: Vec<DiffLine>,
    /// The answer's side of the current change, which follows the output's.
    expected: Vec<DiffLine>,
    first: Option<FirstDifference>,
}

impl Changes {
    /// Pairs the lines in order, but for those that the longer text has over. Returns how many
    /// lines it left unread.
    fn align<'a>(
        &mut self,
        comparison: &Comparison,
        printed: impl Iterator<Item = &'a [u8]> + Clone,
        expected: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> usize {
        let mut left = (printed.clone().count(), expected.clone().count());
        let mut printed = printed.map(|line| comparison.compared(line));
        let mut expected = expected.map(|line| comparison.compared(line));
        // Two lines that differ only in layout belong together.
        let is_same = |one, other| comparison.is_same_but_for_layout(one, other);
        for _ in 0..COMPARED_LINES {
            let (one, other) = (printed.clone().next(), expected.clone().next());
            let reach = left.0.abs_diff(left.1).min(MOST_SKIPPED) + 1;
            let (takes_printed, takes_expected) = match (one, other) {
                (None, None) => break,
                (Some(one), Some(other)) if is_same(one, other) => (true, true),
                (Some(one), Some(other)) => (
                    left.0 >= left.1 || !expected.clone().take(reach).any(|it| is_same(one, it)),
                    left.0 <= left.1 || !printed.clone().take(reach).any(|it| is_same(it, other)),
                ),
                _ => (one.is_some(), other.is_some()),
            };
            let one = takes_printed.then(|| printed.next()).flatten();
            let other = takes_expected.then(|| expected.next()).flatten();
            left.0 -= usize::from(takes_printed);
            left.1 -= usize::from(takes_expected);
            match one.zip(other) {
                Some((one, other)) => match comparison.first_difference(one, other) {
                    Some(pair) => self.pair(pair),
                    None => {
                        self.end_change();
                        self.lines.push(same(one));
                    }
                },
                None => self.change(one.map(unpaired), other.map(unpaired)),
            }
        }
        left.0.max(left.1)
    }

    /// Adds the lines of two words that differ, or the line that only one text goes on with.
    fn by_words(&mut self, (printed, expected): Pair<'_>) {
        let whole_line = |spot: Spot<'_>| unpaired(&spot.text[spot.line()]);
        let starts_line =
            |spot: Spot<'_>| spot.moved_to(spot.line().start).after_space().at == spot.at;
        if expected.byte().is_none() && starts_line(printed) {
            self.change(Some(whole_line(printed)), None);
        } else if printed.byte().is_none() && starts_line(expected) {
            self.lines.extend(lines_from(printed).map(same));
            self.change(None, Some(whole_line(expected)));
        } else {
            self.pair((printed, expected));
        }
    }

    /// Adds the lines of two places that differ.
    fn pair(&mut self, (mut printed, mut expected): Pair<'_>) {
        let in_space = printed.differs_in_space(expected);
        if !in_space && printed.is_at_break() && expected.is_at_break() {
            // The words that end here are the same, so the next ones differ.
            (printed, expected) = (printed.after_blanks(), expected.after_blanks());
        }
        let both_fit = printed.line().len().max(expected.line().len()) < WIDTH;
        let show = |spot: Spot<'_>, other: Spot<'_>| {
            let mut line = spot.line();
            let lacks_word = spot.at == line.end && other.word().start == other.at;
            // A newline is shown where it is what differs.
            if in_space && spot.byte() == Some(b'\n') && other.byte().is_none() {
                line.end += 1;
            }
            let marked = match spot.word() {
                _ if in_space => spot.gap(),
                _ if lacks_word => spot.at..spot.at,
                word if word.is_empty() => spot.gap(),
                word => word,
            };
            Some(match both_fit {
                true => spot.show_from(line.start, line, marked, in_space),
                false => spot.show(line, marked, in_space),
            })
        };
        self.change(show(printed, expected), show(expected, printed));
    }

    fn change(&mut self, printed: Option<Shown>, expected: Option<Shown>) {
        let (printed, expected) = (printed.map(labelled), expected.map(labelled));
        let mark = |line: &Option<(String, Range<usize>)>| line.as_ref().map(|it| it.1.clone());
        self.first.get_or_insert_with(|| FirstDifference {
            printed: mark(&printed),
            expected: mark(&expected),
        });
        self.lines.extend(printed.map(|it| DiffLine::Printed(it.0)));
        self.expected
            .extend(expected.map(|it| DiffLine::Expected(it.0)));
    }

    fn end_change(&mut self) {
        self.lines.append(&mut self.expected);
    }
}

/// A line that only one of the texts has, with its first word marked.
fn unpaired(line: &[u8]) -> Shown {
    let start = Spot::start_of(line);
    match line.iter().position(|&byte| !is_space(byte)) {
        Some(at) => start
            .moved_to(at)
            .show(start.line(), start.moved_to(at).word(), false),
        None => start.show(start.line(), start.line(), true),
    }
}

/// The text and the mark of a changed line, with a word on what cannot be seen in it.
fn labelled(line: Shown) -> (String, Range<usize>) {
    match line.invisible_note {
        Some(note) => (format!("{}  ({note})", line.text), line.mark),
        None if line.text.is_empty() => (EMPTY_LINE.to_owned(), 0..EMPTY_LINE.len()),
        None => (line.text, line.mark),
    }
}
