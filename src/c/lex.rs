//! Splits C text into tokens, so that comments and strings are never taken for code.

use std::ops::Range;

/// One preprocessing token.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a [u8],
    /// The offset of its first byte.
    pub start: usize,
    /// The line of its first byte, counted from 1.
    pub line: usize,
    /// Whether it is the first token of its line, where `#` opens a directive.
    pub starts_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword. Every byte outside ASCII counts as a letter.
    Word,
    Number,
    /// A string or a character constant, with its prefix and its quotes.
    Literal,
    Punctuator,
    /// Only [`tokens_and_comments`] gives these.
    Comment,
}

/// The keywords of C17.
#[rustfmt::skip]
pub const KEYWORDS: [&str; 44] = [
    "auto", "break", "case", "char", "const", "continue", "default", "do", "double", "else",
    "enum", "extern", "float", "for", "goto", "if", "inline", "int", "long", "register",
    "restrict", "return", "short", "signed", "sizeof", "static", "struct", "switch", "typedef",
    "union", "unsigned", "void", "volatile", "while", "_Alignas", "_Alignof", "_Atomic", "_Bool",
    "_Complex", "_Generic", "_Imaginary", "_Noreturn", "_Static_assert", "_Thread_local",
];

/// Longest first, so that the first match is the right one.
const LONG_PUNCTUATORS: [&str; 28] = [
    "...", "<<=", ">>=", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "*=",
    "/=", "%=", "+=", "-=", "&=", "^=", "|=", "##", "<:", ":>", "<%", "%>", "%:",
];

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text.as_bytes()
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub fn is_keyword(&self) -> bool {
        self.is_any(&KEYWORDS)
    }

    /// Where its bytes stand in the text.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The tokens of `text`. Any bytes are accepted.
///
/// A backslash at the end of a line continues a directive, a literal or a comment, but not a word.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    tokens_and_comments(text).filter(|token| token.kind != TokenKind::Comment)
}

/// As [`tokens`], with the comments in their places. Only white space stands between two of them.
pub fn tokens_and_comments(text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text);
    let (mut line, mut starts_line) = (1, true);
    std::iter::from_fn(move || {
        while let Some(length) = blank_length(rest) {
            starts_line |= rest[0] == b'\n';
            line += usize::from(rest[length - 1] == b'\n');
            rest = &rest[length..];
        }
        let (kind, length) = measure(rest)?;
        let token = Token {
            kind,
            text: &rest[..length],
            start: text.len() - rest.len(),
            line,
            starts_line,
        };
        starts_line &= kind == TokenKind::Comment;
        line += token.text.iter().filter(|&&byte| byte == b'\n').count();
        rest = &rest[length..];
        Some(token)
    })
}

/// The length of the white space character or the continued line end that `text` starts with.
fn blank_length(text: &[u8]) -> Option<usize> {
    match text {
        [b' ' | b'\t'..=b'\r' | 0, ..] => Some(1),
        [b'\\', b'\n', ..] => Some(2),
        [b'\\', b'\r', b'\n', ..] => Some(3),
        _ => None,
    }
}

/// Whether a line ends at `at`, and no backslash continues it.
fn ends_line(text: &[u8], at: usize) -> bool {
    text[at] == b'\n' && !matches!(text[..at], [.., b'\\'] | [.., b'\\', b'\r'])
}

fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// The kind and the length of the token that `text` starts with.
fn measure(text: &[u8]) -> Option<(TokenKind, usize)> {
    let run = |belongs: &dyn Fn(usize) -> bool| (1..text.len()).find(|&at| !belongs(at));
    // A letter outside ASCII may be spelled `\U000000e7`.
    let in_word = |at: usize| is_letter(text[at]) || matches!(text[at..], [b'\\', b'u' | b'U', ..]);
    let in_number = |at: usize| {
        let is_sign = matches!(text[at - 1..], [b'e' | b'E' | b'p' | b'P', b'+' | b'-', ..]);
        is_letter(text[at]) || text[at] == b'.' || is_sign
    };
    let (kind, length) = match text {
        [] => return None,
        [b'/', b'/', ..] => (TokenKind::Comment, run(&|at| !ends_line(text, at))),
        [b'/', b'*', rest @ ..] => {
            let end = rest.windows(2).position(|end| end == b"*/");
            (TokenKind::Comment, end.map(|at| at + 4))
        }
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (TokenKind::Number, run(&in_number)),
        [b'"' | b'\'', ..] => (TokenKind::Literal, literal_end(text, 0)),
        [b'L' | b'u' | b'U', b'"' | b'\'', ..] => (TokenKind::Literal, literal_end(text, 1)),
        [b'u', b'8', b'"' | b'\'', ..] => (TokenKind::Literal, literal_end(text, 2)),
        _ if in_word(0) => (TokenKind::Word, run(&in_word)),
        [b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b';', ..] => {
            (TokenKind::Punctuator, Some(1))
        }
        _ => {
            let mut long = LONG_PUNCTUATORS.iter();
            let long = long.find(|long| text.starts_with(long.as_bytes()));
            (
                TokenKind::Punctuator,
                Some(long.map_or(1, |long| long.len())),
            )
        }
    };
    Some((kind, length.unwrap_or(text.len())))
}

/// The end of the literal whose quote stands at `open`. An unclosed one ends with its line.
fn literal_end(text: &[u8], open: usize) -> Option<usize> {
    let mut escaped = false;
    for (at, &byte) in text.iter().enumerate().skip(open + 1) {
        if ends_line(text, at) {
            return Some(at);
        }
        if byte == text[open] && !escaped {
            return Some(at + 1);
        }
        escaped = byte == b'\\' && !escaped;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_vanish_and_literals_stay_whole() {
        let text = b"a+++1e-3/* \"\n */L\"x\\\"//\\\\\" '\"'// b\n\xe7\\u00e7<<=.5";
        let found: Vec<_> = tokens(text).map(|it| (it.text, it.line)).collect();
        let expected: [(&[u8], usize); 9] = [
            (b"a", 1),
            (b"++", 1),
            (b"+", 1),
            (b"1e-3", 1),
            (b"L\"x\\\"//\\\\\"", 2),
            (b"'\"'", 2),
            (b"\xe7\\u00e7", 3),
            (b"<<=", 3),
            (b".5", 3),
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn spans_index_the_text_and_a_backslash_continues_a_line() {
        let text = b"\xef\xbb\xbf/**/#a \\\r\n\"b\\\nc\" // d\\\ne\nf";
        let found = tokens_and_comments(text).map(|it| (&text[it.span()], it.line, it.starts_line));
        let expected: [(&[u8], usize, bool); 6] = [
            (b"/**/", 1, true),
            (b"#", 1, true),
            (b"a", 1, false),
            (b"\"b\\\nc\"", 2, false),
            (b"// d\\\ne", 3, false),
            (b"f", 5, true),
        ];
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}
