//! Edits of `;`, brackets, braces and quotes. The parser sifts them, as it is quicker than a build.

use std::ops::Range;

use crate::c::lex::{self, KEYWORDS, Token, TokenKind};
use crate::c::outline::Outline;
use crate::c::parse;
use crate::c::splice::{self, Splice};
use crate::diagnose::fix::edit::{Edit, TestMethod};

/// How many tokens before the line of an error may hold its cause, and how many are tried in all.
const BEFORE: usize = 14;
const MOST_TOKENS: usize = 70;

/// How many places for a brace are parsed.
const MOST_BRACES: usize = 12;

/// How many bytes are parsed in all.
const MOST_PARSED: usize = 4 << 20;

/// The edits that leave the parser less to complain of, for an error on `line`.
pub fn edits(outline: &Outline<'_>, line: Range<usize>) -> Vec<Edit> {
    let text = outline.text;
    let tokens: Vec<Token<'_>> = lex::tokens(text.as_bytes()).collect();
    let first = tokens
        .partition_point(|it| it.start < line.start)
        .saturating_sub(BEFORE);
    let near = tokens[first..]
        .iter()
        .take_while(|it| it.start < line.end)
        .take(MOST_TOKENS);
    let mut candidates: Vec<(u32, Splice)> = near.flat_map(|it| around(text, it)).collect();
    candidates.extend(braces(text, &tokens));
    candidates.sort_by_key(|it| it.0);
    candidates.truncate(MOST_PARSED / text.len().max(1));

    let before = complaints(text.as_bytes());
    let mut edits = Vec::new();
    for (rank, splice) in candidates {
        let splices = vec![splice];
        let after = complaints(&splice::spliced(text.as_bytes(), 0..text.len(), &splices));
        if after < before {
            edits.push(Edit::new(
                rank + 6 * after.min(5) as u32,
                splices,
                TestMethod::Built,
            ));
        }
    }
    edits.extend(ascii(text, &tokens));
    // The parser accepts a few things that C does not, such as `else` alone or `int a int b;`.
    let ends_line = |pair: &&[Token<'_>]| pair[1].starts_line && pair[1].start < line.end;
    if let Some([last, _]) = tokens.windows(2).rfind(ends_line) {
        let splice = match last.is(";") {
            true => Splice::new(last.span(), ""),
            false => Splice::insert(last.span().end, ";"),
        };
        edits.push(Edit::new(29, vec![splice], TestMethod::Built));
    }
    edits
}

fn complaints(text: &[u8]) -> usize {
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

/// A mark put behind `token`, or the token left out or exchanged.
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

/// Where the braces do not pair up: one more or one fewer, as the indentation suggests.
fn braces(text: &str, tokens: &[Token<'_>]) -> Vec<(u32, Splice)> {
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
        misfits(&splice::readable(&edited))
    });
    (9..).zip(splices).take(MOST_BRACES).collect()
}

/// How many lines are indented otherwise than their braces say.
fn misfits(text: &str) -> usize {
    let (mut open, mut misfits): (Vec<usize>, _) = (Vec::new(), 0);
    let (mut brackets, mut depth) = (0_usize, 0);
    for token in lex::tokens(text.as_bytes()) {
        // A line that goes on with a condition says nothing of the braces.
        if token.starts_line && brackets == 0 && !token.is("#") {
            depth = splice::depth(text, token.start);
            let fits = match open.last() {
                Some(&outer) if token.is("}") => depth == outer,
                Some(&outer) => depth > outer,
                None => depth == 0,
            };
            misfits += usize::from(!fits);
        }
        match token.text {
            b"(" => brackets += 1,
            b")" => brackets = brackets.saturating_sub(1),
            b"{" => open.push(depth),
            b"}" => depth = open.pop().unwrap_or(depth),
            _ => {}
        }
    }
    misfits
}

/// The curly quotes, dashes and no-break spaces of a word processor, as plain characters.
fn ascii(text: &str, tokens: &[Token<'_>]) -> Option<Edit> {
    let words = tokens.iter().filter(|it| it.kind != TokenKind::Literal);
    let characters = words.flat_map(|it| {
        text[it.span()]
            .char_indices()
            .map(|(at, old)| (it.start + at, old))
    });
    let foreign = characters.filter(|(_, old)| !old.is_ascii() && !old.is_alphanumeric());
    let plain = |(at, old): (usize, char)| {
        Splice::new(
            at..at + old.len_utf8(),
            deunicode::deunicode_char(old).unwrap_or_default(),
        )
    };
    let splices: Vec<Splice> = foreign.map(plain).collect();
    (!splices.is_empty()).then(|| Edit::new(7, splices, TestMethod::Built))
}
