//! Finds the array that a sanitizer points at, in a line of source.

use crate::c::lex::{Token, TokenKind, tokens};
use crate::text;

/// One `array[index]` of a line.
#[derive(Debug, PartialEq, Eq)]
pub struct Subscript {
    /// What stands before the bracket: `row`, or `field[i]`.
    pub array: String,
    /// "reads", "writes" or "uses".
    pub verb: &'static str,
}

impl Subscript {
    /// The subscript at `column`, counted from 1, of an array with `dimensions`. gcc points at
    /// its bracket and clang at the start of the expression. `None` if neither is there, as
    /// where a macro hides it.
    pub fn at(line: &[u8], column: usize, dimensions: usize) -> Option<Self> {
        let line_tokens: Vec<Token<'_>> = tokens(line).collect();
        let offset = |token: &Token<'_>| token.text.as_ptr().addr() - line.as_ptr().addr();
        let pointed = line_tokens.iter().position(|it| offset(it) + 1 == column)?;
        let is_member = |at: usize| at > 0 && line_tokens[at - 1].is_any(&[".", "->"]);
        let mut starts = (0..=pointed).rev();
        let (start, brackets, end) = starts.find_map(|start| {
            let (brackets, end) = chain(&line_tokens, start).filter(|_| !is_member(start))?;
            (start == pointed || brackets.contains(&pointed)).then_some((start, brackets, end))
        })?;
        let bracket = if start != pointed {
            pointed
        } else if (brackets.first()? + 1..end).any(is_member) {
            return None;
        } else {
            brackets[brackets.len().checked_sub(dimensions.max(1))?]
        };
        let before = start.checked_sub(1).map(|at| &line_tokens[at]);
        let is_before = |texts| before.is_some_and(|it| it.is_any(texts));
        let after = line_tokens.get(end);
        let assigns = [
            "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "++", "--",
        ];
        let verb = if is_before(&["++", "--"]) || after.is_some_and(|it| it.is_any(&assigns)) {
            "writes"
        } else if is_before(&["&"]) || after.is_none() {
            "uses"
        } else {
            "reads"
        };
        let array = &line[offset(&line_tokens[start])..offset(&line_tokens[bracket])];
        let array = text::excerpt(array.trim_ascii(), 1, 60);
        Some(Self { array, verb })
    }
}

/// The opening brackets and the end of an expression such as `a[i].b[j]` that starts at `start`.
fn chain(line: &[Token<'_>], start: usize) -> Option<(Vec<usize>, usize)> {
    if line[start].kind != TokenKind::Word {
        return None;
    }
    let (mut brackets, mut end) = (Vec::new(), start + 1);
    loop {
        match line.get(end) {
            Some(token) if token.is_any(&[".", "->"]) => end = (end + 2).min(line.len()),
            Some(token) if token.is("[") => {
                brackets.push(end);
                let mut depth = 0;
                end += 1 + line[end..].iter().position(|token| {
                    depth += i32::from(token.is("[")) - i32::from(token.is("]"));
                    depth == 0
                })?;
            }
            _ => return Some((brackets, end)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_array_is_found_from_either_compilers_column() {
        for (line, marks, dimensions, expected) in [
            ("\trow[i + 1] = 'x';", "\t^  ^", 1, Some(("row", "writes"))),
            ("if (f[r][c] == 's')", "    ^^", 2, Some(("f", "reads"))),
            (
                "if (f[r][c] == 's')",
                "    ^   ^",
                1,
                Some(("f[r]", "reads")),
            ),
            ("a[b[i]] = 0;", "  ^^", 1, Some(("b", "reads"))),
            ("a[b[i]]++;", "^^", 1, Some(("a", "writes"))),
            ("g(&p->row[n]);", "   ^     ^", 1, Some(("p->row", "uses"))),
            ("x = CELL(i);", "    ^", 1, None),
            ("x = a[i +", "    ^^", 1, None),
        ] {
            for (column, _) in marks.match_indices('^') {
                let found = Subscript::at(line.as_bytes(), column + 1, dimensions);
                let found = found.as_ref().map(|it| (it.array.as_str(), it.verb));
                assert_eq!(found, expected, "{line} at {column}");
            }
        }
    }
}
