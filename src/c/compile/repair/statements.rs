//! Where statements start and end, read from the tokens of code that does not parse.

use crate::c::lex::{Token, TokenKind};

/// Whether a statement could end with `code[at]`. Elsewhere a `;` might also quiet the compiler,
/// as in `a = 2 b;` or `else (a) {`, but would not be what the student meant.
pub fn may_lack_semicolon(code: &[Token], at: usize) -> bool {
    let (last, next) = (&code[at], code.get(at + 1));
    let is_at_a_break = next.is_none_or(|next| {
        let starts_statement = next.is("}") || next.is_any(&["return", "break", "else"]);
        let may_start = next.kind == TokenKind::Word || next.is_any(&["}", "*", "(", "++", "--"]);
        starts_statement || next.line > last.line && may_start
    });
    is_at_a_break
        && match last.kind {
            TokenKind::Punctuator if last.is(")") => {
                opener(code, at).is_some_and(|open| !heads_a_body(code, open))
            }
            TokenKind::Punctuator if last.is("}") => {
                opener(code, at).is_some_and(|open| holds_data(&code[..open]))
            }
            TokenKind::Punctuator => last.is_any(&["]", "++", "--"]),
            _ if at > 0 && code[at - 1].is("}") => {
                opener(code, at - 1).is_some_and(|open| holds_data(&code[..open]))
            }
            _ if last.is_keyword() => last.is_any(&["break", "continue", "return"]),
            // A word alone is no statement, and `int main` lacks more than this.
            _ => {
                !last.is("main")
                    && code[..at]
                        .last()
                        .is_some_and(|it| !it.is_any(&[";", "{", "else", "void"]))
            }
        }
}

/// Whether the `(` at `open` follows `if` or its like, however that is misspelt.
fn heads_a_body(code: &[Token], open: usize) -> bool {
    let Some(word) = open
        .checked_sub(1)
        .map(|at| String::from_utf8_lossy(code[at].text).to_lowercase())
    else {
        return false;
    };
    let ends_do = word == "while"
        && open >= 2
        && opener(code, open - 2).is_some_and(|at| at > 0 && code[at - 1].is("do"));
    !ends_do && ["if", "else", "elseif", "elif", "for", "while", "switch"].contains(&&*word)
}

/// Whether the `{` after `before` opens an initial value or a type's members.
fn holds_data(before: &[Token]) -> bool {
    let is_type = |token: &Token| token.is_any(&["struct", "union", "enum"]);
    before.last().is_some_and(|it| it.is("=")) || before.iter().rev().take(2).any(is_type)
}

/// The bracket that `code[close]` closes, if it is `)` or `}`.
pub fn opener(code: &[Token], close: usize) -> Option<usize> {
    let (open, shut) = [("(", ")"), ("{", "}")]
        .into_iter()
        .find(|it| code[close].is(it.1))?;
    let mut depth = 0;
    (0..=close).rev().find(|&at| {
        depth += i64::from(code[at].is(shut)) - i64::from(code[at].is(open));
        depth == 0
    })
}

/// The last `)` outside all functions that a new declaration follows.
pub fn open_prototype(code: &[Token]) -> Option<usize> {
    let (mut depth, mut found) = (0, None);
    for (at, pair) in code.windows(2).enumerate() {
        depth += i64::from(pair[0].is("{")) - i64::from(pair[0].is("}"));
        if depth == 0 && pair[0].is(")") && pair[1].kind == TokenKind::Word {
            found = Some(at);
        }
    }
    found
}

/// Says what separates an `else` from the nearest `if` in `before`. `name` names a line.
pub fn why_no_if(before: &[Token], name: impl Fn(usize) -> String) -> String {
    let mut at = before.len();
    while at > 0 && !before[at - 1].is_any(&["if", "else", "{"]) {
        at = opener(before, at - 1).unwrap_or(at - 1);
    }
    let Some(found) = at
        .checked_sub(1)
        .map(|at| &before[at])
        .filter(|it| !it.is("{"))
    else {
        return "An else must come straight after the body of an if, outside its braces".to_owned();
    };
    let place = name(found.line);
    let after = (at..before.len())
        .find(|&end| opener(before, end) == Some(at))
        .map(|end| &before[end + 1..]);
    match after.and_then(<[_]>::first) {
        _ if found.is("else") => format!("The if before it already has its else, on {place}"),
        Some(next) if next.is(";") => {
            format!("The ; straight after the if on {place} ends that if: remove it")
        }
        Some(next) if next.is("{") => format!(
            "Nothing, not even a ;, may stand between the }} of the if on {place} and its else"
        ),
        _ => format!(
            "The if on {place} governs one statement only: put {{ }} around all that it should govern"
        ),
    }
}
