//! The text that a program has in quotes, as against what it works out.

use std::collections::HashSet;

use crate::c::compile::files;
use crate::c::lex::{self, TokenKind};
use crate::c::source::Source;

/// What stands in the string and character constants of a program, in small letters.
#[derive(Debug, Default)]
pub struct FixedText {
    words: HashSet<String>,
    /// Each line of a string, without its white space.
    lines: HashSet<String>,
    /// Whether a format converts a number.
    pub converts_numbers: bool,
}

impl FixedText {
    pub fn of(source: &Source) -> Self {
        let mut fixed = Self::default();
        let tokens = files(source).flat_map(|file| lex::tokens(&file.text));
        for literal in tokens.filter(|it| it.kind == TokenKind::Literal) {
            let text = fixed.printed(&String::from_utf8_lossy(literal.text).to_lowercase());
            fixed.words.extend(words(&text).map(str::to_owned));
            fixed.lines.extend(text.lines().map(without_space));
        }
        fixed
    }

    /// `word` is in small letters. A plural counts, as its `s` is often printed apart.
    pub fn has_word(&self, word: &str) -> bool {
        let singular = word.strip_suffix('s').filter(|it| it.len() > 1);
        self.words.contains(word) || singular.is_some_and(|it| self.words.contains(it))
    }

    pub fn has_line(&self, line: &str) -> bool {
        self.lines.contains(&without_space(line))
    }

    /// What `literal` prints, with a space for each conversion.
    fn printed(&mut self, literal: &str) -> String {
        let inside = literal.split_once(['"', '\'']).map_or("", |it| it.1);
        let mut rest = inside.chars();
        rest.next_back();
        let mut text = String::new();
        while let Some(letter) = rest.next() {
            text.push(match letter {
                '\\' => match rest.next() {
                    Some('n') => '\n',
                    Some(sign) if sign.is_ascii_punctuation() => sign,
                    _ => ' ',
                },
                '%' => {
                    let kind = rest.find(|it| !"0123456789.-+#*hljz".contains(*it));
                    self.converts_numbers |= kind.is_some_and(|it| "diufeg".contains(it));
                    ' '
                }
                _ => letter,
            });
        }
        text
    }
}

/// The runs of letters in `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    (text.split(|it: char| !it.is_alphabetic())).filter(|it| !it.is_empty())
}

fn without_space(line: &str) -> String {
    line.split_whitespace().collect()
}
