//! Changes to C text, and the lines and indentation that they must respect.

use std::ops::Range;

/// Replaces the bytes of `span` with `text`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Splice {
    pub span: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn new(span: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { span, text }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }

    /// Removes `span` from `text`, and its line too if nothing else stands there.
    pub fn delete(text: &str, span: Range<usize>) -> Self {
        let line = line_start(text, span.start)..line_end(text, span.end);
        let (before, after) = (&text[line.start..span.start], &text[span.end..line.end]);
        let span = match (before.trim().is_empty(), after.trim().is_empty()) {
            (true, true) => line.start..text.len().min(line.end + 1),
            (true, false) => span.start..line.end - after.trim_start().len(),
            (false, _) => line.start + before.trim_end().len()..span.end,
        };
        Self::new(span, "")
    }
}

/// The part `within` of `text`, with `splices` applied. They must lie inside it.
pub fn spliced(text: &[u8], within: Range<usize>, splices: &[Splice]) -> Vec<u8> {
    let mut splices: Vec<&Splice> = splices.iter().collect();
    splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
    let (mut result, mut at) = (Vec::new(), within.start);
    for Splice { span, text: new } in splices {
        result.extend(&text[at..span.start.clamp(at, within.end)]);
        result.extend(new.bytes());
        at = span.end.clamp(at, within.end);
    }
    result.extend(&text[at..within.end]);
    result
}

/// `bytes` as text with the same offsets: a byte that is not UTF-8 becomes `?`.
pub fn readable(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    let chunks = chunks.map(|it| it.valid().to_owned() + &"?".repeat(it.invalid().len()));
    chunks.collect()
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

pub fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |end| at + end)
}

/// The white space that opens the line of `at`.
pub fn indentation(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// How far the line of `at` is indented, with a tab stop every four columns.
pub fn depth(text: &str, at: usize) -> usize {
    let next = |column, blank| {
        if blank == '\t' {
            column / 4 * 4 + 4
        } else {
            column + 1
        }
    };
    indentation(text, at).chars().fold(0, next)
}

/// The bytes of the line `number`, counted from 1, with its newline.
pub fn line_span(text: &str, number: usize) -> Range<usize> {
    let before = text.split_inclusive('\n').take(number.saturating_sub(1));
    let start = before.map(str::len).sum();
    start..text.len().min(line_end(text, start) + 1)
}
