//! Guesses at a missing or wrong `;`, bracket or quote. The parser sifts them, as it is quicker
//! than a build.

use std::ops::Range;

use super::RankedEdit;
use crate::c::lex::{self, KEYWORDS, Token, TokenKind};
use crate::c::outline::Outline;
use crate::c::parse;
use crate::c::splice::{self, Splice};

/// How many tokens before the line of an error may hold its cause, and how many are tried in all.
/// More would find a cause that lies further off, at about eight parses for each token.
const TOKENS_BEFORE: usize = 14;
const MOST_TOKENS: usize = 70;

/// How many bytes are parsed to sift one list of edits. A long file so has fewer edits tried.
pub const MOST_PARSED: usize = 4 << 20;

/// The edits that may mend an error on `line`, of which the compiler says `message`.
pub fn guesses(outline: &Outline<'_>, line: Range<usize>, message: &str) -> Vec<RankedEdit> {
    let text = outline.text;
    let tokens: Vec<Token<'_>> = lex::tokens(text.as_bytes()).collect();
    let first = tokens
        .partition_point(|it| it.start < line.start)
        .saturating_sub(TOKENS_BEFORE);
    let near = tokens[first..]
        .iter()
        .take_while(|it| it.start < line.end)
        .take(MOST_TOKENS);
    let mut edits = sifted(text, near.flat_map(|it| around(text, it)).collect());
    // The parser accepts a few things that C does not, such as `else` alone or `int a int b;`.
    let ends_line = |pair: &&[Token<'_>]| pair[1].starts_line && pair[1].start < line.end;
    if let Some([last, _]) = tokens.windows(2).rfind(ends_line) {
        let splice = match last.is(";") {
            true => Splice::new(last.span(), ""),
            false => Splice::insert(last.span().end, ";"),
        };
        edits.push((29, vec![splice]));
    }
    let accesses = outline.all("field_expression");
    for access in accesses.filter_map(|it| it.child_by_field_name("operator")) {
        if line.contains(&access.start_byte()) && message.contains("->") {
            let other = if access.kind() == "." { "->" } else { "." };
            edits.push((8, vec![Splice::new(access.byte_range(), other)]));
        }
    }
    // The error of `#define N 5;` shows where the macro is used.
    for body in outline
        .all("preproc_def")
        .filter_map(|it| it.child_by_field_name("value"))
    {
        let last = lex::tokens(outline.of(body).as_bytes()).last();
        if let Some(semicolon) = last.filter(|it| it.is(";")) {
            let at = body.start_byte() + semicolon.start;
            edits.push((7, vec![Splice::new(at..at + 1, "")]));
        }
    }
    edits
}

/// The `candidates` that leave fewer parse errors. Each error that is left worsens the rank.
pub fn sifted(text: &str, mut candidates: Vec<(u32, Splice)>) -> Vec<RankedEdit> {
    candidates.sort_by_key(|it| it.0);
    candidates.truncate(MOST_PARSED / text.len().max(1));
    let before = parse_errors(text.as_bytes());
    let helps = |(rank, splice)| {
        let splices = vec![splice];
        let after = parse_errors(&splice::spliced(text.as_bytes(), 0..text.len(), &splices));
        (after < before).then(|| (rank + 6 * after.min(5) as u32, splices))
    };
    candidates.into_iter().filter_map(helps).collect()
}

/// How many errors the parser finds. A long stretch that it cannot read counts as several.
fn parse_errors(text: &[u8]) -> usize {
    let Some(tree) = parse::parse(text) else {
        return usize::MAX;
    };
    let is_stray_else =
        |node: &parse::Node<'_>| node.is_named() && &text[node.byte_range()] == b"else";
    let nodes = parse::nodes(tree.root_node());
    let wrong = nodes.filter(|it| it.is_error() || it.is_missing() || is_stray_else(it));
    wrong
        .map(|it| 1 + it.byte_range().len().min(2000) / 200)
        .sum()
}

/// The ranked edits at `token`: adding punctuation after it, deleting it or replacing it.
fn around(text: &str, token: &Token<'_>) -> Vec<(u32, Splice)> {
    let (span, old) = (token.span(), &text[token.span()]);
    let rest = text[span.end..splice::line_end(text, span.end)].trim();
    let ends_line = rest.is_empty() || rest.starts_with("//") || rest.starts_with("/*");
    let marks = [
        (";", if ends_line { 8 } else { 15 }),
        (",", 17),
        ("]", 18),
        ("(", 21),
    ];
    let mut edits: Vec<_> = marks
        .map(|(mark, rank)| (rank, Splice::insert(span.end, mark)))
        .into();
    edits.push((
        if old == ")" || rest.starts_with(';') {
            12
        } else {
            19
        },
        Splice::insert(span.end, ")"),
    ));
    let others: &[&str] = match old {
        "," | ":" | "." => &[";", ","],
        ";" => &[",", ":"],
        ")" | "]" | "}" => &[")", "]"],
        "(" | "[" => &["(", "["],
        "=" => &["=="],
        _ => &[],
    };
    edits.extend(
        others
            .iter()
            .map(|new| (14, Splice::new(span.clone(), *new))),
    );
    match token.kind {
        TokenKind::Punctuator => edits.push((16, Splice::new(span, ""))),
        TokenKind::Word => {
            let is_near = |it: &&&str| old.len() > 1 && strsim::damerau_levenshtein(it, old) == 1;
            edits.extend(
                KEYWORDS
                    .iter()
                    .filter(is_near)
                    .map(|new| (10, Splice::new(span.clone(), *new))),
            );
        }
        // A literal that is not closed runs to the end of its line.
        TokenKind::Literal if ends_line && rest.is_empty() => {
            let ends = old.match_indices([',', ')', ';', ']']).take(8);
            edits.extend(ends.map(|(at, _)| (11, Splice::insert(span.start + at, &old[..1]))));
        }
        _ => {}
    }
    edits
}
