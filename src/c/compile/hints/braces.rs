//! Braces that do not pair up. Counting shows that they do not, and the indentation where.

use super::super::workspace::{line_name, place};
use super::{code, hint_at};
use crate::c::lex::{Token, TokenKind, tokens};
use crate::c::source::{Source, SourceFile};
use crate::outcome::{Hint, HintName};

/// A brace, with the indentation of the statement that it belongs to.
#[derive(Clone, Copy)]
struct Brace {
    line: usize,
    indent: usize,
}

pub fn unbalanced(source: &Source, file: &SourceFile) -> Option<Hint> {
    let code = code(&file.text);
    if !can_be_counted(&file.text, &code) {
        return None;
    }
    let mut open: Vec<Brace> = Vec::new();
    // The first `{` whose `}` lines up with an outer one, and the first `}` that is set in too far.
    let (mut unclosed, mut unopened) = (None, None);
    let (mut indent, mut parentheses) = (0, 0_usize);
    for token in &code {
        if token.starts_line && parentheses == 0 {
            indent = indentation(&file.text, token);
        }
        let line = token.line;
        match token.text {
            b"(" => parentheses += 1,
            b")" => parentheses = parentheses.saturating_sub(1),
            b"{" => open.push(Brace { line, indent }),
            b"}" => {
                let Some(opener) = open.pop() else {
                    let says = "has a } that closes nothing";
                    let guess = unopened.map(|line| (line, "has no { of its own"));
                    return Some(hint(source, file, (line, says), guess, "}"));
                };
                if token.starts_line && indent > opener.indent {
                    unopened = unopened.or(Some(line));
                } else if token.starts_line
                    && indent < opener.indent
                    && open.last().is_some_and(|it| it.indent == indent)
                {
                    unclosed = unclosed.or(Some(opener.line));
                } else if open.is_empty() {
                    (unclosed, unopened) = (None, None);
                }
            }
            _ => {}
        }
    }
    let says = "has a { that is still open at the end of the file";
    let guess = unclosed.map(|line| (line, "is the one that lacks its }"));
    Some(hint(source, file, (open.last()?.line, says), guess, "{"))
}

/// Says the `fact`, and then what the indentation suggests of another `brace`.
fn hint(
    source: &Source,
    file: &SourceFile,
    fact: (usize, &str),
    guess: Option<(usize, &str)>,
    brace: &str,
) -> Hint {
    let mut hint = hint_at(
        HintName::UnbalancedBraces,
        source,
        place(file, fact.0),
        fact.1,
    );
    if let Some((line, says)) = guess.filter(|guess| guess.0 != fact.0) {
        hint.place = place(file, line);
        let at = line_name(source, &hint.place).unwrap_or_default();
        hint.message += &format!(". By the indentation, the {brace} on {at} probably {says}");
    }
    hint
}

/// Not if the preprocessor adds or drops braces, or if an open quote or comment has swallowed some.
fn can_be_counted(text: &[u8], code: &[Token]) -> bool {
    let all: Vec<Token> = tokens(text).collect();
    let surplus = |tokens: &[Token]| {
        tokens
            .iter()
            .map(|it| i64::from(it.is("{")) - i64::from(it.is("}")))
            .sum::<i64>()
    };
    let chooses = all
        .windows(2)
        .any(|it| it[0].is("#") && it[1].is_any(&["if", "ifdef", "else"]));
    let is_open = |it: &Token| {
        it.kind == TokenKind::Literal
            && (it.text.len() < 2 || !matches!(it.text.last(), Some(b'"' | b'\'')))
    };
    !chooses && surplus(&all) == surplus(code) && !code.iter().any(is_open)
}

/// The column of the first token of a line, with a tab stop every four.
fn indentation(text: &[u8], token: &Token) -> usize {
    let before = text[..token.start]
        .rsplit(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    before.iter().fold(0, |column, &byte| {
        if byte == b'\t' {
            column / 4 * 4 + 4
        } else {
            column + 1
        }
    })
}
