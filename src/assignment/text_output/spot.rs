//! A place in an output or an answer, and how the text around it is shown.

use std::ops::Range;

use crate::text;

/// The bytes of a line that are shown, which fit a terminal of 80 columns.
pub const WIDTH: usize = 70;
/// The bytes that are shown before a mark, where the start of its line is left out.
const LEAD: usize = 20;
/// How far a mark reaches to each side in a very long word.
const REACH: usize = 20;

/// White space, as C's `isspace` has it.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.len() - text.iter().rev().take_while(|&&it| is_space(it)).count()]
}

/// Whether `byte` is a later byte of a character in UTF-8.
fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// A place in a text, which may be its end.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub text: &'a [u8],
    pub at: usize,
}

impl<'a> Spot<'a> {
    pub fn start_of(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    pub fn moved_to(self, at: usize) -> Self {
        Self { at, ..self }
    }

    pub fn byte(self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    pub fn byte_before(self) -> Option<u8> {
        self.text[..self.at].last().copied()
    }

    /// Whether white space or the end of the text is here.
    pub fn is_at_break(self) -> bool {
        self.byte().is_none_or(is_space)
    }

    /// The first place from here on that is not white space.
    pub fn after_space(self) -> Self {
        let rest = self.text[self.at..].iter();
        self.moved_to(self.at + rest.take_while(|&&it| is_space(it)).count())
    }

    /// Counted from 1.
    pub fn line_number(self) -> usize {
        1 + self.text[..self.at]
            .iter()
            .filter(|&&it| it == b'\n')
            .count()
    }

    /// The first place from here on that is a newline, or not white space.
    pub fn after_blanks(self) -> Self {
        let rest = self.text[self.at..].iter();
        self.moved_to(self.at + rest.take_while(|&&it| is_space(it) && it != b'\n').count())
    }

    /// The line, without its newline.
    pub fn line(self) -> Range<usize> {
        self.stretch(|byte| byte != b'\n')
    }

    /// The word that starts, goes on or ends here.
    pub fn word(self) -> Range<usize> {
        self.stretch(|byte| !is_space(byte))
    }

    /// The white space that starts, goes on or ends here.
    pub fn gap(self) -> Range<usize> {
        self.stretch(is_space)
    }

    fn stretch(self, holds: impl Fn(u8) -> bool) -> Range<usize> {
        let (before, after) = self.text.split_at(self.at);
        let before = before.iter().rev().take_while(|&&it| holds(it)).count();
        self.at - before..self.at + after.iter().take_while(|&&it| holds(it)).count()
    }

    /// Whether what differs from `other` here is white space, with the same text after it.
    pub fn differs_in_space(self, other: Self) -> bool {
        let next = |spot: Self| spot.after_space().byte().map(|it| it.to_ascii_lowercase());
        (self.is_at_break() || other.is_at_break()) && next(self) == next(other)
    }

    /// The text of `part`, which holds this place, cut to what is near it. `marked` is the piece to
    /// point at. With `shows_spaces`, a space is a dot.
    pub fn show(self, part: Range<usize>, marked: Range<usize>, shows_spaces: bool) -> Shown {
        // Two lines that differ here are cut at the same place, so that they stay aligned.
        let start = match self.at.saturating_sub(part.start) + REACH {
            ..=WIDTH => part.start,
            _ => self.at - REACH - LEAD,
        };
        self.show_from(start, part, marked, shows_spaces)
    }

    /// The same, from `start` on.
    pub fn show_from(
        self,
        start: usize,
        part: Range<usize>,
        marked: Range<usize>,
        shows_spaces: bool,
    ) -> Shown {
        let within = |at: usize| {
            let at = at.clamp(part.start, part.end);
            let rest = self.text[at..part.end].iter().take(3);
            at + rest
                .take_while(|&&it| at > part.start && is_continuation(it))
                .count()
        };
        let mark_start = within(marked.start.max(self.at.saturating_sub(REACH)));
        let mark_end = within(marked.end.min(self.at + REACH));
        let start = within(start);
        // An escape such as `\xff` is wider than its byte.
        let is_too_wide =
            |end: usize| text::visible(&self.text[start..end]).chars().count() > WIDTH;
        let mut ends = (1..=WIDTH).rev().map(|width| within(start + width));
        let end = ends
            .find(|&end| !is_too_wide(end))
            .unwrap_or(start)
            .max(mark_end);
        let piece = |range: Range<usize>| {
            let piece = text::visible(&self.text[range]).replace('\n', r"\n");
            if shows_spaces {
                piece.replace(' ', "·")
            } else {
                piece
            }
        };
        let cut = |is_cut: bool| if is_cut { "…" } else { "" };
        let before = cut(start > part.start).to_owned() + &piece(start..mark_start);
        let marked = piece(mark_start..mark_end);
        Shown {
            text: [&before, &marked, &piece(mark_end..end), cut(end < part.end)].concat(),
            mark: before.len()..before.len() + marked.len(),
            invisible_note: text::invisible_note(&self.text[start..end]),
        }
    }

    /// The text of `part` that is near this place, in quotes.
    pub fn quote(self, part: Range<usize>) -> String {
        let shown = self.show(part, self.at..self.at, false);
        match shown.invisible_note {
            Some(note) => format!("\"{}\" ({note})", shown.text),
            None => format!("\"{}\"", shown.text),
        }
    }
}

/// A piece of a text, made visible.
pub struct Shown {
    pub text: String,
    /// The bytes of `text` to point at.
    pub mark: Range<usize>,
    pub invisible_note: Option<String>,
}
