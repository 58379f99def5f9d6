//! Telling a row of a field from prose, and saying what is wrong with one.

use grader_reference::spider::Field;

use crate::assignment::letters::Letters;
use crate::assignment::reading::{self, Complaint, Line, Span};
use crate::text;

/// The built-in letters of a field.
pub const ALPHABET: &[u8] = b"se";

/// Whether `text` is `length` letters as the handout draws them, with one space between two.
pub fn is_drawn_row(text: &[u8], length: usize) -> bool {
    let is_cell = |cell: &[u8]| matches!(cell, [b's' | b'e', b' '] | [b's' | b'e']);
    text.len() + 1 == 2 * length && text.chunks(2).all(is_cell)
}

/// Whether `text` is a line such as `-----` between fields, though that sign may be a letter. It is
/// too long for a row, and not a whole field either.
pub fn is_divider(text: &[u8], field: Field) -> bool {
    text.len() > field.size().max(2)
        && text.len() != field.cells()
        && text
            .iter()
            .all(|byte| byte.is_ascii_punctuation() && *byte == text[0])
}

/// The first row of a field at the end of `line`, when it runs on from a prompt that ends in a
/// word: "Enter the fields e e", "you see s e e".
pub fn first_row_behind_a_word(line: &[u8], size: usize) -> Option<&[u8]> {
    let (prompt, row) = line.split_at(line.len().checked_sub(2 * size - 1)?);
    let is_prose =
        |byte: &u8| byte.is_ascii_alphabetic() && !ALPHABET.contains(&byte.to_ascii_lowercase());
    let ends_in_a_word = match prompt {
        [.., _, _, last] if last.is_ascii_alphabetic() => true,
        [.., one, two, b' '] => one.is_ascii_alphabetic() && two.is_ascii_alphabetic(),
        _ => false,
    };
    (size > 1 && ends_in_a_word && is_drawn_row(row, size) && prompt.iter().any(is_prose))
        .then_some(row)
}

/// Whether a single letter among other text stands where a row would: behind a prompt or a label,
/// or before a remark. The `s` of "it's", "s = spider", "s or e" and "0.1 s" does not.
pub fn may_be_a_row(letter: Span<'_>, is_only_span: bool) -> bool {
    let is_wordless = |text: &[u8]| !text.iter().any(u8::is_ascii_alphabetic);
    let (before, after) = (
        letter.before.trim_ascii_end(),
        letter.after.trim_ascii_start(),
    );
    if is_only_span && is_wordless(before) {
        return is_wordless(after)
            || after.first().is_some_and(|byte| b"(<#".contains(byte))
            || letter.before.ends_with(b"  ");
    }
    after.is_empty()
        && before.last().is_some_and(|&last| {
            let follows_a_word = last.is_ascii_alphabetic() && before.len() < letter.before.len();
            b":>?!.)=/".contains(&last) || !last.is_ascii() || is_only_span && follows_a_word
        })
}

/// What is wrong with the layout of `line`, which holds only letters, as the row `row` from 0.
pub fn layout_complaint(letters: &Letters, line: Line<'_>, row: usize) -> Complaint {
    let indent = &line.bytes[..line.bytes.len() - line.bytes.trim_ascii_start().len()];
    let complaint = if line
        .bytes
        .iter()
        .any(|&byte| letters.has_in_other_case(byte))
    {
        letters.case_complaint()
    } else if indent.iter().any(|&byte| byte != b' ') {
        "is indented with something other than spaces".to_owned()
    } else if indent.len() != row {
        format!(
            "starts with {}, but row {} of a field starts with {row}",
            text::count(indent.len(), "space"),
            row + 1
        )
    } else {
        "should hold one row, with one space after each letter".to_owned()
    };
    line.complaint(&complaint)
}

/// The complaint about a row with a symbol that is no letter of a field.
pub fn other_symbol(letters: &Letters, line: Line<'_>) -> Complaint {
    let [spider, empty] = ['s', 'e'].map(|it| letters.letter(it));
    line.complaint(&format!("holds a symbol other than {spider} and {empty}"))
}

/// The first row of a field that `output` draws in symbols of its own, if it draws one.
pub fn in_other_symbols(output: &[u8], size: usize) -> Option<Line<'_>> {
    let mut above: Option<(Line<'_>, usize)> = None;
    for line in reading::lines(output, 1).filter(|line| !line.bytes.is_empty()) {
        let cells = reading::cells_in_other_symbols(line, 3);
        match (above, cells) {
            (_, Some(1)) if size == 1 => return Some(line),
            (Some((first, longer)), Some(cells)) if longer == size && cells + 1 == size => {
                return Some(first);
            }
            _ => above = cells.map(|cells| (line, cells)),
        }
    }
    None
}
