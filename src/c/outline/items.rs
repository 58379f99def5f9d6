//! The outline of a file from its tokens alone: what stands at its top level, and what is code.
//!
//! It builds no tree, so it is quick enough for a whole class, and a syntax error does not upset it.

use std::iter::once;
use std::ops::Range;

use crate::c::lex::{self, Token};

/// The words after which a name is being declared.
pub const TYPE_WORDS: [&str; 8] = [
    "int", "char", "short", "long", "unsigned", "float", "double", "bool",
];

/// The tokens of each directive, function and global declaration.
pub fn top_level(text: &[u8]) -> Vec<Vec<Token<'_>>> {
    let (mut items, mut item, mut depth) = (Vec::new(), Vec::<Token<'_>>::new(), 0_usize);
    let mut is_function = false;
    let mut tokens = lex::tokens(text).peekable();
    while let Some(token) = tokens.next() {
        if token.starts_line && token.is("#") {
            let rest = std::iter::from_fn(|| tokens.next_if(|next| !next.starts_line));
            items.push(once(token).chain(rest).collect());
            continue;
        }
        if token.is("{") {
            is_function |= depth == 0 && item.last().is_some_and(|last| last.is(")"));
            depth += 1;
        } else if token.is("}") {
            depth = depth.saturating_sub(1);
        }
        item.push(token);
        if depth == 0 && (token.is(";") || token.is("}") && is_function) {
            items.push(std::mem::take(&mut item));
            is_function = false;
        }
    }
    items.push(item);
    items
}

/// The macro or the function that `item` defines.
pub fn defined_name<'a>(item: &[Token<'a>]) -> Option<&'a [u8]> {
    match item {
        [first, word, name, ..] if first.is("#") => word.is("define").then_some(name.text),
        [.., last] if last.is("}") => item
            .windows(2)
            .find(|pair| pair[1].is("("))
            .map(|pair| pair[0].text),
        _ => None,
    }
}

/// The definition of a function.
pub struct Function {
    pub name: String,
    pub line: usize,
    pub span: Range<usize>,
    pub is_static: bool,
}

/// The functions that `text` defines, less those under `#if 0`.
pub fn functions(text: &[u8]) -> Vec<Function> {
    let disabled = Disabled::new(text);
    let function = |item: Vec<Token<'_>>| {
        let (first, last) = (item.first()?, item.last()?);
        let name = defined_name(&item).filter(|_| !first.is("#"))?;
        let mut head = item.iter().take_while(|it| it.text != name);
        (!disabled.contains(first.start)).then(|| Function {
            name: String::from_utf8_lossy(name).into_owned(),
            line: first.line,
            span: first.start..last.span().end,
            is_static: head.any(|it| it.is("static")),
        })
    };
    top_level(text).into_iter().filter_map(function).collect()
}

/// The tokens that the compiler reads as code: none of a directive, and none under `#if 0`.
pub fn code(text: &[u8]) -> Vec<Token<'_>> {
    let disabled = Disabled::new(text);
    let mut in_directive = false;
    let is_code = |token: &Token| {
        if token.starts_line {
            in_directive = token.is("#");
        }
        !in_directive && !disabled.contains(token.start)
    };
    lex::tokens(text).filter(is_code).collect()
}

/// The parts of a file that `#if 0` turns off. Each ends at its `#else`, `#elif` or `#endif`.
pub struct Disabled(Vec<Range<usize>>);

impl Disabled {
    pub fn new(text: &[u8]) -> Self {
        let mut spans = Vec::new();
        // Inside `#if 0`: where it starts, and how many inner conditionals are open.
        let mut open: Option<(usize, usize)> = None;
        for item in top_level(text) {
            let [hash, word, rest @ ..] = &item[..] else {
                continue;
            };
            let opens = word.is_any(&["if", "ifdef", "ifndef"]);
            open = match open {
                _ if !hash.is("#") => open,
                None if word.is("if") && matches!(rest, [it] if it.is("0")) => {
                    Some((hash.start, 0))
                }
                Some((start, depth)) if opens => Some((start, depth + 1)),
                Some((start, 0)) if word.is_any(&["else", "elif", "endif"]) => {
                    spans.push(start..word.span().end);
                    None
                }
                Some((start, depth)) if word.is("endif") => Some((start, depth - 1)),
                _ => open,
            };
        }
        Self(spans)
    }

    pub fn contains(&self, at: usize) -> bool {
        let next = self.0.partition_point(|span| span.end <= at);
        self.0.get(next).is_some_and(|span| span.contains(&at))
    }
}
