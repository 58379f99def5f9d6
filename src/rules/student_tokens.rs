//! The student's own tokens, picked out of the preprocessor's output.

use std::borrow::Cow;
use std::collections::HashSet;

use super::keywords;
use crate::c::lex::{Token, tokens};
use crate::c::preprocessed::{Preprocessed, SourceLine};
use crate::text;

/// The longest program that is checked, in tokens after its macros are expanded. A longer one goes
/// to the TA for review, so that a macro that explodes cannot hold up grading.
const MOST_TOKENS: usize = 100_000;

/// What [`super::banned`] puts before a word, to find it again after the preprocessor.
pub const MARK: &[u8] = b"grader_banned_";

/// A token of the student's, after macros are expanded.
#[derive(Clone, Copy, Debug)]
pub struct PlacedToken<'a> {
    pub token: Token<'a>,
    pub line: SourceLine,
    /// Its index among the student's tokens.
    pub number: usize,
    /// Whether it had the [`MARK`], which `token` is without.
    pub is_marked: bool,
}

/// A program without its system headers.
#[derive(Default)]
pub struct StudentTokens<'a> {
    pub tokens: Vec<PlacedToken<'a>>,
    /// Every typedef name, of the system headers too, in whatever scope.
    pub types: HashSet<&'a [u8]>,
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

impl<'a> StudentTokens<'a> {
    /// `None` if the program is too long, or if it is not certain which code is the student's.
    pub fn read(preprocessed: &'a Preprocessed) -> Option<Self> {
        if !preprocessed.has_all_origins {
            return None;
        }
        let mut student = Self::default();
        let mut library = Vec::new();
        for code in preprocessed.lines().filter(|it| !it.is_directive()) {
            let found = tokens(code.text.trim_ascii_end());
            let Some(line) = code.origin else {
                library.extend(found);
                continue;
            };
            for mut token in found.take(MOST_TOKENS + 1) {
                let unmarked = token.text.strip_prefix(MARK);
                token.text = unmarked.unwrap_or(token.text);
                student.tokens.push(PlacedToken {
                    token,
                    line,
                    number: student.tokens.len(),
                    is_marked: unmarked.is_some(),
                });
            }
            if student.tokens.len() > MOST_TOKENS {
                return None;
            }
        }
        let own = student.tokens.iter().map(|it| it.token);
        keywords::collect_typedefs(library.into_iter().chain(own), &mut student.types);
        Some(student)
    }
}
