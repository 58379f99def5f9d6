//! A missing `;` and an `else` without its `if`. Each is mended in a copy of the source, and named
//! only if the compiler then gets further. The copy's errors are those that do not follow from it.

use super::super::diagnostics::is_error;
use super::super::workspace::{edited, file_of, line_name, place};
use super::{code, hint_at};
use crate::c::lex::{Token, TokenKind};
use crate::c::source::Source;
use crate::error::Result;
use crate::outcome::{Diagnostic, Hint, HintName, Place, Severity};

/// How many mends are tried on one source. Each costs a pass of the compiler.
const MOST_TRIES: usize = 12;

/// How gcc and clang word an error of grammar.
const SIGNS: [&str; 10] = [
    "stray '",
    "missing terminating",
    "conflict marker",
    "expected ",
    "without a previous 'if'",
    "two or more data types",
    "storage class specified for parameter",
    "old-style parameter declarations",
    "extraneous closing brace",
    "function definition is not allowed here",
];

/// One edit that keeps every line's number, and what it means if it helps.
struct Mend {
    span: std::ops::Range<usize>,
    text: &'static str,
    hint: Hint,
    /// The error, as a report lists it.
    error: &'static str,
}

pub fn is_of_grammar(diagnostic: &Diagnostic) -> bool {
    let message = &diagnostic.message;
    let is_about_types = message.contains("but argument") || message.contains("arguments to");
    is_error(diagnostic)
        && !is_about_types
        && !message.contains("[-W")
        && SIGNS.iter().any(|sign| message.contains(sign))
}

/// What came of mending a source.
pub struct Mended {
    pub hints: Vec<Hint>,
    /// One for each mend.
    pub errors: Vec<Diagnostic>,
    /// What the compiler says of the mended copy.
    pub left: Vec<Diagnostic>,
}

/// Mends what it can of the errors that were `found`. `check` gives the diagnostics of a copy.
pub fn explain(
    source: &Source,
    mut found: Vec<Diagnostic>,
    check: impl Fn(&Source) -> Result<Vec<Diagnostic>>,
) -> Result<Mended> {
    let (mut copy, mut made, mut tries) = (source.clone(), Vec::<Mend>::new(), 0..MOST_TRIES);
    'errors: while let Some(error) = found.iter().find(|it| is_of_grammar(it)).cloned() {
        for mend in mends(source, &copy, &error).unwrap_or_default() {
            if tries.next().is_none() {
                break 'errors;
            }
            let mended = edited(&copy, &mend.hint.place, mend.span.clone(), mend.text);
            let left = check(&mended)?;
            let next = left.iter().find(|it| is_of_grammar(it));
            if next.is_none_or(|next| is_further(next, &error, &mend)) {
                (copy, found) = (mended, left);
                made.push(mend);
                continue 'errors;
            }
        }
        break;
    }

    let error = |mend: &Mend| Diagnostic {
        severity: Severity::Error,
        place: mend.hint.place.clone(),
        message: mend.error.to_owned(),
    };
    let errors = made.iter().map(error).collect();
    let mut hints: Vec<Hint> = made.into_iter().map(|mend| mend.hint).collect();
    let mut semicolons = hints
        .iter_mut()
        .filter(|hint| hint.name == HintName::MissingSemicolon);
    if let Some(first) = semicolons.next() {
        let others: Vec<String> = semicolons
            .filter_map(|it| line_name(source, &it.place))
            .collect();
        if !others.is_empty() {
            first.message += &format!(". One is also missing on {}", others.join(", "));
        }
    }
    Ok(Mended {
        hints,
        errors,
        left: found,
    })
}

fn is_further(next: &Diagnostic, error: &Diagnostic, mend: &Mend) -> bool {
    // The error may have stood on the line after the mend, which has a fault of its own.
    let is_another = mend.hint.place.line < error.place.line && next.message != error.message;
    next.place.file != error.place.file
        || next.place.line > error.place.line
        || next.place.line == error.place.line && is_another
}

/// The edits of `copy` that might be what `error` asks for, likeliest first.
fn mends(source: &Source, copy: &Source, error: &Diagnostic) -> Option<Vec<Mend>> {
    let (file, line) = (file_of(source, &error.place)?, error.place.line?);
    let code = code(&file_of(copy, &error.place)?.text);
    let first = code.partition_point(|token| token.line < line);
    let on_line = first..code.partition_point(|token| token.line <= line);
    let mut mends = Vec::new();

    let may_be_else = error.message.contains("'else'") || error.message == "expected expression";
    if may_be_else && let Some(at) = on_line.clone().find(|&at| code[at].is("else")) {
        let cause = why_no_if(&code[..at], |line| name(source, &place(file, line)));
        let says = format!("has an else that belongs to no if. {cause}");
        mends.push(Mend {
            span: code[at].span(),
            text: "",
            hint: hint_at(HintName::ElseWithoutIf, source, place(file, line), &says),
            error: "'else' without a previous 'if'",
        });
    }
    let has_condition =
        |&at: &usize| code[at].is("else") && code.get(at + 1).is_some_and(|it| it.is("("));
    if let Some(at) = on_line.clone().find(has_condition) {
        let says =
            "gives else a condition, which only an if takes. Write else if (...), or else alone";
        mends.push(Mend {
            span: code[at].span(),
            text: "else if",
            hint: hint_at(HintName::ElseWithoutIf, source, place(file, line), says),
            error: "expected 'if' after 'else'",
        });
    }
    // Compilers blame the line that lacks it or the next. A prototype's error may come far later.
    let ends = on_line
        .chain(first.checked_sub(1))
        .chain(open_prototype(&code[..first]));
    for at in ends.filter(|&at| may_lack_semicolon(&code, at)) {
        let (end, word) = (code[at].span().end, String::from_utf8_lossy(code[at].text));
        let says = match code.get(at + 1) {
            Some(next) if next.line == code[at].line => format!("lacks a ; after {word}"),
            _ => "lacks a ; at its end".to_owned(),
        };
        let mend = Mend {
            span: end..end,
            text: ";",
            hint: hint_at(
                HintName::MissingSemicolon,
                source,
                place(file, code[at].line),
                &says,
            ),
            error: "expected ';'",
        };
        let position = if error.message.contains("';'") {
            0
        } else {
            mends.len()
        };
        if mends.iter().all(|it| it.span != mend.span) {
            mends.insert(position, mend);
        }
    }
    Some(mends)
}

fn name(source: &Source, place: &Place) -> String {
    line_name(source, place).unwrap_or_default()
}

/// Whether a statement could end with `code[at]`. Elsewhere a `;` might also quiet the compiler,
/// as in `a = 2 b;` or `else (a) {`, but would not be what the student meant.
fn may_lack_semicolon(code: &[Token], at: usize) -> bool {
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
fn opener(code: &[Token], close: usize) -> Option<usize> {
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
fn open_prototype(code: &[Token]) -> Option<usize> {
    let (mut depth, mut found) = (0, None);
    for (at, pair) in code.windows(2).enumerate() {
        depth += i64::from(pair[0].is("{")) - i64::from(pair[0].is("}"));
        if depth == 0 && pair[0].is(")") && pair[1].kind == TokenKind::Word {
            found = Some(at);
        }
    }
    found
}

/// What parts an `else` from the nearest `if` in `before`.
fn why_no_if(before: &[Token], name: impl Fn(usize) -> String) -> String {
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

/// A `for` on the line of `error` whose parentheses hold fewer than two `;`.
pub fn short_for(source: &Source, error: &Diagnostic) -> Option<Hint> {
    let code = code(&file_of(source, &error.place)?.text);
    let on_line = |token: &Token| Some(token.line) == error.place.line;
    let start = code
        .windows(2)
        .position(|it| it[0].is("for") && it[1].is("(") && on_line(&it[0]))?
        + 1;
    let end = (start..code.len())
        .take_while(|&at| on_line(&code[at]))
        .take(200)
        .find(|&at| opener(&code, at) == Some(start))?;
    let says = "has a for that lacks a ;. Its three parts stand between two of them: for (i = 0; i < n; i++)";
    let semicolons = code[start..end].iter().filter(|it| it.is(";")).count();
    (semicolons < 2).then(|| {
        hint_at(
            HintName::MissingSemicolon,
            source,
            error.place.clone(),
            says,
        )
    })
}
