//! A program as the preprocessor leaves it, and the student's line behind each of its lines.

use super::compile::{files, line_name, place};
use super::lex::tokens;
use super::source::Source;
use crate::outcome::Place;

/// A line of one of the student's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SourceLine {
    /// An index into [`files`]; the main file is 0.
    file: usize,
    number: usize,
}

/// The whole program in one text: headers are included and macros are expanded.
pub struct Preprocessed {
    /// The line markers are left out, because one may stand in the middle of an expression.
    pub text: Vec<u8>,
    /// Where each line of `text` comes from. `None` is a header that is not the student's.
    origins: Vec<Option<SourceLine>>,
    /// False if some of the student's code may be missing from `origins`: the output has no line
    /// markers (`-P`), or they name a file that is neither the student's nor the system's.
    pub has_all_origins: bool,
}

/// One line of a [`Preprocessed`] text.
pub struct PreprocessedLine<'a> {
    /// With its line end.
    pub text: &'a [u8],
    /// `None` in a header that is not the student's.
    pub origin: Option<SourceLine>,
}

impl SourceLine {
    pub fn place(self, source: &Source) -> Place {
        let file = files(source).nth(self.file);
        file.map(|file| place(file, self.number))
            .unwrap_or_default()
    }

    /// "source line 7", or "line 7 of moves.h".
    pub fn name(self, source: &Source) -> String {
        line_name(source, &self.place(source)).unwrap_or_else(|| "a line".to_owned())
    }
}

impl Preprocessed {
    /// Reads the output of `gcc -E`. For the path of a file of the student's, `index_of` gives
    /// its index in [`files`]. `is_added` tells the headers that the course or the grader adds.
    pub fn read(
        output: &[u8],
        index_of: impl Fn(&str) -> Option<usize>,
        is_added: impl Fn(&str) -> bool,
    ) -> Self {
        let mut read = Self {
            text: Vec::with_capacity(output.len()),
            origins: Vec::new(),
            has_all_origins: true,
        };
        // The files that are being included, innermost last. `None` is not the student's.
        let mut open_files = vec![Some(0)];
        let mut next_number = None;
        for line in output.split_inclusive(|&byte| byte == b'\n') {
            if let Some(marker) = LineMarker::read(line) {
                if marker.flag == Some(b'1') {
                    let file = index_of(&marker.path);
                    read.has_all_origins &= file.is_some()
                        || is_added(&marker.path)
                        || marker.path.starts_with(['/', '<']);
                    open_files.push(file);
                } else if marker.flag == Some(b'2') {
                    open_files.pop();
                }
                next_number = Some(marker.line);
                continue;
            }
            read.has_all_origins &= next_number.is_some() && !open_files.is_empty();
            let origin = open_files.last().copied().flatten().zip(next_number);
            let origin = origin.map(|(file, number)| SourceLine { file, number });
            read.origins.push(origin);
            read.text.extend_from_slice(line);
            next_number = next_number.map(|number| number + 1);
        }
        read
    }

    pub fn lines(&self) -> impl Iterator<Item = PreprocessedLine<'_>> {
        let lines = self.text.split_inclusive(|&byte| byte == b'\n');
        (lines.zip(&self.origins)).map(|(text, &origin)| PreprocessedLine { text, origin })
    }

    /// The student's line behind line `number` of the text, counted from 1.
    pub fn origin(&self, number: usize) -> Option<SourceLine> {
        *self.origins.get(number - 1)?
    }

    /// The text with spaces in place of all but the student's code, so that offsets stay the same.
    pub fn student_code(&self) -> Vec<u8> {
        let mut code = Vec::with_capacity(self.text.len());
        for line in self.lines() {
            let is_kept = line.origin.is_some() && !line.is_directive();
            let shown = |&byte: &u8| if is_kept || byte == b'\n' { byte } else { b' ' };
            code.extend(line.text.iter().map(shown));
        }
        code
    }
}

impl PreprocessedLine<'_> {
    /// Whether it is one of the few directives that the preprocessor leaves, such as `#pragma`.
    pub fn is_directive(&self) -> bool {
        self.text.trim_ascii_start().starts_with(b"#")
    }
}

/// `# 12 "moves.h" 1`: the next line is line 12 of a file that is entered (1) or resumed (2).
struct LineMarker {
    line: usize,
    path: String,
    flag: Option<u8>,
}

impl LineMarker {
    fn read(line: &[u8]) -> Option<Self> {
        let mut parts = tokens(line.strip_prefix(b"# ")?);
        let line: u32 = str::from_utf8(parts.next()?.text).ok()?.parse().ok()?;
        let mut rest = parts
            .next()?
            .text
            .strip_prefix(b"\"")?
            .strip_suffix(b"\"")?;
        let mut path = Vec::new();
        while !rest.is_empty() {
            let (byte, length) = match *rest {
                [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                    ((a & 7) << 6 | (b & 7) << 3 | c & 7, 4)
                }
                [b'\\', escaped, ..] => (escaped, 2),
                _ => (rest[0], 1),
            };
            path.push(byte);
            rest = &rest[length..];
        }
        Some(Self {
            line: line as usize,
            path: String::from_utf8_lossy(&path).into_owned(),
            flag: parts.next().map(|flag| flag.text[0]),
        })
    }
}
