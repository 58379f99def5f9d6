//! The student's own tokens, picked out of the preprocessor's output.

use std::borrow::Cow;
use std::collections::HashSet;

use super::keywords;
use crate::c::compile::{files, line_name, place};
use crate::c::lex::{Token, tokens};
use crate::c::source::Source;
use crate::outcome::Place;
use crate::text;

/// The longest program that is read, after its macros are expanded.
const MOST_TOKENS: usize = 100_000;

/// A line of one of the student's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Site {
    /// An index into [`files`]; the main file is 0.
    pub file: usize,
    pub line: usize,
}

/// A token of the student's, after macros are expanded.
#[derive(Clone, Copy, Debug)]
pub struct PlacedToken<'a> {
    pub token: Token<'a>,
    pub site: Site,
}

/// A program without its system headers.
#[derive(Default)]
pub struct Expansion<'a> {
    pub tokens: Vec<PlacedToken<'a>>,
    /// Every typedef name, of the system headers too, in whatever scope.
    pub types: HashSet<&'a [u8]>,
}

impl Site {
    pub fn place(self, source: &Source) -> Place {
        let file = files(source).nth(self.file);
        file.map(|file| place(file, self.line)).unwrap_or_default()
    }

    /// "line 7", or "line 7 of moves.h".
    pub fn name(self, source: &Source) -> String {
        line_name(source, &self.place(source)).unwrap_or_else(|| "a line".to_owned())
    }
}

impl<'a> PlacedToken<'a> {
    /// The token as the student typed it: the preprocessor writes `ç` as `\U000000e7`.
    pub fn spelling(&self) -> Cow<'a, str> {
        let bytes = self.token.text;
        match str::from_utf8(bytes) {
            Ok(plain) if plain.is_ascii() && !plain.contains('\\') => return plain.into(),
            _ => {}
        }
        let written = String::from_utf8_lossy(bytes);
        let mut parts = written.split('\\');
        let mut spelling = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let end = if part.starts_with('U') { 9 } else { 5 };
            let digits = part
                .get(1..end)
                .and_then(|it| u32::from_str_radix(it, 16).ok());
            spelling.extend(digits.and_then(char::from_u32));
            spelling += part.get(end..).unwrap_or_default();
        }
        text::one_line(&spelling).into()
    }
}

impl<'a> Expansion<'a> {
    /// Reads the preprocessor's output; `index_of` knows the student's files by their paths.
    /// `None` if it is too long, or if its line markers cannot be followed.
    pub fn read(seen: &'a [u8], index_of: impl Fn(&str) -> Option<usize>) -> Option<Self> {
        let mut expansion = Self::default();
        let mut library = Vec::new();
        // The files that are open, innermost last; `None` is one of the system's.
        let mut open = vec![Some(0)];
        let mut next_line = None;
        for line in seen.split(|&byte| byte == b'\n') {
            if let Some(marker) = Marker::read(line) {
                if marker.flag == Some(b'1') {
                    let file = index_of(&marker.path);
                    if file.is_none() && !marker.path.starts_with(['/', '<']) {
                        return None;
                    }
                    open.push(file);
                } else if marker.flag == Some(b'2') {
                    open.pop();
                }
                next_line = Some(marker.line);
                continue;
            }
            let number = next_line?;
            next_line = Some(number + 1);
            // Only `#pragma` and its like are left of the directives.
            let found = tokens(if line.trim_ascii().starts_with(b"#") {
                &[]
            } else {
                line
            });
            let Some(file) = *open.last()? else {
                library.extend(found);
                continue;
            };
            let site = Site { file, line: number };
            let found = found.take(MOST_TOKENS + 1);
            expansion
                .tokens
                .extend(found.map(|token| PlacedToken { token, site }));
            if expansion.tokens.len() > MOST_TOKENS {
                return None;
            }
        }
        let own = expansion.tokens.iter().map(|it| it.token);
        keywords::collect_typedefs(library.into_iter().chain(own), &mut expansion.types);
        Some(expansion)
    }
}

/// `# 12 "moves.h" 1`: the next line is line 12 of a file that is entered (1) or resumed (2).
struct Marker {
    line: usize,
    path: String,
    flag: Option<u8>,
}

impl Marker {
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
