//! Compares the edited text with the student's, line by line.

use std::fmt::Write;
use std::ops::Range;

use similar::{Algorithm, DiffOp, DiffTag};

use crate::intake::SourceFile;
use crate::outcome::FixShape;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// How many unchanged lines stand around a change, as in `diff -u`.
const CONTEXT: usize = 3;

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

/// Where it is no longer, each line is held against the one of its own number: two lines that change
/// places are then those two, and not the line between them.
fn compare(old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
    let shortest = similar::capture_diff_slices(Algorithm::Myers, old, new);
    if old.len() != new.len() {
        return shortest;
    }
    let [old_numbered, new_numbered] =
        [old, new].map(|it| it.iter().enumerate().collect::<Vec<_>>());
    let in_place = similar::capture_diff_slices(Algorithm::Myers, &old_numbered, &new_numbered);
    let kept = |changes: &[DiffOp]| -> usize {
        changes
            .iter()
            .filter(|it| it.tag() == DiffTag::Equal)
            .map(|it| it.old_range().len())
            .sum()
    };
    if kept(&in_place) >= kept(&shortest) {
        in_place
    } else {
        shortest
    }
}

/// The lines of `old` that change, counted from 1. A new line counts as the one before it.
pub fn changed_lines(old: &[u8], new: &[u8]) -> Vec<usize> {
    let changes = compare(&lines(old), &lines(new)).into_iter();
    let changes = changes.filter(|change| change.tag() != DiffTag::Equal);
    let numbers = changes.map(|change| change.old_range());
    let mut numbers: Vec<usize> = numbers
        .flat_map(|it| (it.start + 1).min(it.end).max(1)..=it.end.max(1))
        .collect();
    numbers.dedup();
    numbers
}

/// Tells the lines that `new` changes from those that it adds. A line that only moves is not new.
pub fn shape(old: &[u8], new: &[u8]) -> FixShape {
    let [old, new] = [old, new].map(|text| {
        let trimmed = lines(text).into_iter().map(<[u8]>::trim_ascii);
        trimmed.collect::<Vec<_>>()
    });
    let mut changes = compare(&old, &new);
    changes.retain(|change| change.tag() != DiffTag::Equal);
    let is_moved = |line: &[u8]| {
        let mut removed = changes.iter().flat_map(|it| &old[it.old_range()]);
        removed.any(|it| *it == line)
    };
    let is_brace = |line: &[u8]| matches!(line, b"{" | b"}");
    let mut shape = FixShape::default();
    for change in &changes {
        let (before, after) = (&old[change.old_range()], &new[change.new_range()]);
        let (start, added) = (change.old_range().start, added_lines(before, after));
        shape.changed.extend((start + 1..).take(before.len()));
        let above = &old[..start + added.start];
        let above = above.iter().rposition(|it| !it.is_empty());
        let above = above.map_or(0, |index| index + 1);
        for line in after[added].iter().filter(|it| !it.is_empty()) {
            // A brace that comes with another change only groups lines that are there.
            match is_moved(line) || is_brace(line) && changes.len() > 1 {
                true => shape.changed.push(above.max(1)),
                false => shape.missing_after.push(above),
            }
        }
    }
    shape.changed.sort_unstable();
    shape.changed.dedup();
    shape
}

/// The lines that `after` has over `before`: those without which the two are most alike.
fn added_lines(before: &[&[u8]], after: &[&[u8]]) -> Range<usize> {
    let count = after.len().saturating_sub(before.len());
    let likeness = |start: &usize| -> usize {
        let kept = after
            .iter()
            .take(*start)
            .chain(after.iter().skip(start + count));
        let same_start = |(one, other): (&&[u8], &&[u8])| {
            one.iter().zip(*other).take_while(|it| it.0 == it.1).count()
        };
        kept.zip(before).map(same_start).sum()
    };
    let start = (0..=after.len() - count).max_by_key(likeness).unwrap_or(0);
    start..start + count
}

/// For each line number of `new`, the line of `old` that it comes from. Index 0 is not a line.
pub fn origins(old: &[u8], new: &[u8]) -> Vec<usize> {
    let mut origins = vec![0];
    for change in compare(&lines(old), &lines(new)) {
        origins.extend((change.old_range().start + 1..).take(change.new_range().len()));
    }
    origins
}

/// A unified diff that turns `file`, as the student saved it, into `new`.
pub fn unified(file: &SourceFile, new: &[u8]) -> String {
    let saved = file
        .saved
        .as_deref()
        .filter(|saved| is_line_for_line(saved, &file.text));
    let (old, new) = match saved {
        Some(saved) => (saved, as_saved(saved, &file.text, new)),
        None => (&file.text[..], new.to_vec()),
    };
    let (old, new) = (lines(old), lines(&new));
    let changes = compare(&old, &new);
    // A patch is text, so it leaves out the neighbours that are in a legacy encoding.
    let is_text = |hunk: &Vec<DiffOp>| {
        let mut lines = hunk.iter().flat_map(|change| &old[change.old_range()]);
        lines.all(|line| str::from_utf8(line).is_ok())
    };
    let hunks = |context| similar::group_diff_ops(changes.clone(), context);
    let hunks = (1..=CONTEXT)
        .rev()
        .map(hunks)
        .find(|it| it.iter().all(is_text))
        .unwrap_or_else(|| hunks(0));

    let name = file
        .path
        .rsplit('/')
        .next()
        .unwrap_or_default()
        .replace(char::is_control, "?");
    let mut patch = format!("--- {name}\t\n+++ {name}\t\n");
    for hunk in hunks {
        let _ = writeln!(patch, "{}", similar::udiff::UnifiedHunkHeader::new(&hunk));
        for change in hunk.iter().flat_map(|it| it.iter_changes(&old, &new)) {
            let line = String::from_utf8_lossy(change.value());
            let _ = write!(patch, "{}{line}", change.tag());
            if !line.ends_with('\n') {
                patch.push_str("\n\\ No newline at end of file\n");
            }
        }
    }
    patch
}

/// Whether `patch` can work on `saved`: not so in UTF-16, or with lines that end in a lone CR.
fn is_line_for_line(saved: &[u8], text: &[u8]) -> bool {
    !saved.contains(&0) && lines(saved).len() >= lines(text).len()
}

/// `new` with the line ends and the byte order mark that `old` had when it was `saved`.
fn as_saved(saved: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let body = saved.strip_prefix(BYTE_ORDER_MARK).unwrap_or(saved);
    let (saved_lines, old, new) = (lines(body), lines(old), lines(new));
    let mut result = saved[..saved.len() - body.len()].to_vec();
    for change in compare(&old, &new) {
        if change.tag() == DiffTag::Equal {
            result.extend(saved_lines[change.old_range()].concat());
            continue;
        }
        for line in &new[change.new_range()] {
            match line
                .strip_suffix(b"\n")
                .filter(|_| saved_lines[0].ends_with(b"\r\n"))
            {
                Some(line) => result.extend([line, b"\r\n"].concat()),
                None => result.extend(*line),
            }
        }
    }
    result.extend(saved_lines[old.len()..].concat());
    result
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_that_is_added_is_told_from_one_that_changes_or_moves() {
        let old = "read(a);\n\nsum += a;\nprint(sum);\n";
        let fixes: [(&str, &[usize], &[usize]); 6] = [
            ("read(a);\n\nsum -= a;\nprint(sum);\n", &[3], &[]),
            ("read(a);\n\nsum += a;\n", &[4], &[]),
            ("read(a);\n\nsum = 0;\nsum += a;\nprint(sum);\n", &[], &[1]),
            ("#include\nread(a);\n\nsum += a;\nprint(sum);\n", &[], &[0]),
            (
                "read(a);\n\nsum += a;\nsum++;\nprint(sum, a);\n",
                &[4],
                &[3],
            ),
            ("\nsum += a;\nprint(sum);\nread(a);\n", &[1, 4], &[]),
        ];
        for (new, changed, missing_after) in fixes {
            let shape = super::shape(old.as_bytes(), new.as_bytes());
            assert_eq!(shape.changed, changed, "{new}");
            assert_eq!(shape.missing_after, missing_after, "{new}");
        }
    }
}
