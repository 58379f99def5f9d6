//! Braces that do not pair up. Counting shows that they do not, and the indentation where.

use super::super::workspace::{line_name, place};
use super::punctuation::{self, MOST_PARSED};
use super::{Repair, hint_at};
use crate::c::lex::{Token, TokenKind, tokens};
use crate::c::outline::items::{Disabled, code};
use crate::c::source::{Source, SourceFile};
use crate::c::splice::{self, Splice};
use crate::outcome::{Hint, HintName};

/// How many places for a brace are tried. Each costs a parse, and may cost a build.
const MOST_BRACES: usize = 12;

/// A brace, with the indentation of the statement that it belongs to.
#[derive(Clone, Copy)]
struct Brace {
    line: usize,
    indent: usize,
}

/// The repair of the main file, whose text is `text`. It is empty if the braces pair up.
pub fn repair(source: &Source, text: &str) -> Repair {
    Repair {
        hint: unbalanced(source, &source.main),
        edits: punctuation::sifted(text, brace_edits(text)),
    }
}

/// The hint for `file`, if its braces do not pair up.
pub fn unbalanced(source: &Source, file: &SourceFile) -> Option<Hint> {
    let code = code(&file.text);
    if !can_be_counted(&file.text, &code) {
        return None;
    }
    let text = splice::readable(&file.text);
    let mut open: Vec<Brace> = Vec::new();
    // The first `{` whose `}` lines up with an outer one, and the first `}` that is indented too far.
    let (mut unclosed, mut unopened) = (None, None);
    let (mut indent, mut parentheses) = (0, 0_usize);
    for token in &code {
        if token.starts_line && parentheses == 0 {
            indent = splice::depth(&text, token.start);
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
    let disabled = Disabled::new(text);
    let all: Vec<Token> = tokens(text)
        .filter(|it| !disabled.contains(it.start))
        .collect();
    let surplus = |tokens: &[Token]| {
        tokens
            .iter()
            .map(|it| i64::from(it.is("{")) - i64::from(it.is("}")))
            .sum::<i64>()
    };
    let has_conditionals = all
        .windows(2)
        .any(|it| it[0].is("#") && it[1].is_any(&["if", "ifdef", "else"]));
    let is_open = |it: &Token| {
        it.kind == TokenKind::Literal
            && (it.text.len() < 2 || !matches!(it.text.last(), Some(b'"' | b'\'')))
    };
    !has_conditionals && surplus(&all) == surplus(code) && !code.iter().any(is_open)
}

/// The edits that add or delete one brace, ranked by how well the indentation then fits.
fn brace_edits(text: &str) -> Vec<(u32, Splice)> {
    let tokens = code(text.as_bytes());
    let count = |brace| tokens.iter().filter(|it| it.is(brace)).count();
    let (surplus, lacking) = match count("{").cmp(&count("}")) {
        std::cmp::Ordering::Equal => return Vec::new(),
        std::cmp::Ordering::Greater => ("{", "}"),
        std::cmp::Ordering::Less => ("}", "{"),
    };
    let mut splices = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1);
        if token.is(surplus) {
            splices.push(Splice::delete(text, token.span()));
        }
        if lacking == "{"
            && token.is_any(&[")", "else", "do"])
            && next.is_some_and(|it| it.starts_line)
        {
            splices.push(Splice::insert(token.span().end, " {"));
        }
        if lacking == "}" && token.is_any(&[";", "}"]) && next.is_none_or(|it| it.starts_line) {
            // It stands under the nearest line above that is indented less.
            let depth = splice::depth(text, token.start);
            let mut above = tokens[..index].iter().rev().filter(|it| it.starts_line);
            let opener = above.find(|it| splice::depth(text, it.start) < depth);
            let indentation = opener.map_or("", |it| splice::indentation(text, it.start));
            splices.push(Splice::insert(
                splice::line_end(text, token.start),
                format!("\n{indentation}}}"),
            ));
        }
    }
    splices.truncate(MOST_PARSED / text.len().max(1));
    splices.sort_by_cached_key(|splice| {
        let edited = splice::spliced(text.as_bytes(), 0..text.len(), std::slice::from_ref(splice));
        misindented_lines(&splice::readable(&edited))
    });
    (9..).zip(splices).take(MOST_BRACES).collect()
}

/// How many lines are indented otherwise than their braces say.
fn misindented_lines(text: &str) -> usize {
    let (mut open, mut misindented_lines): (Vec<usize>, _) = (Vec::new(), 0);
    let (mut brackets, mut depth) = (0_usize, 0);
    for token in tokens(text.as_bytes()) {
        // A line that goes on with a condition says nothing of the braces.
        if token.starts_line && brackets == 0 && !token.is("#") {
            depth = splice::depth(text, token.start);
            let fits = match open.last() {
                Some(&outer) if token.is("}") => depth == outer,
                Some(&outer) => depth > outer,
                None => depth == 0,
            };
            misindented_lines += usize::from(!fits);
        }
        match token.text {
            b"(" => brackets += 1,
            b")" => brackets = brackets.saturating_sub(1),
            b"{" => open.push(depth),
            b"}" => depth = open.pop().unwrap_or(depth),
            _ => {}
        }
    }
    misindented_lines
}
