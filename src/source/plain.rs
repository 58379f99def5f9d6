//! Reads a source that leaves the preprocessor next to nothing to do, which saves a process.
//!
//! Such a source includes only common standard headers and defines only macros without
//! parameters. Nobody is charged on this reading: it can only show that every rule is kept.

use std::collections::HashMap;

use super::budget::MOST_TOKENS;
use super::listing::{Item, Listing, Site};
use crate::compile::tokens::{Kind, Token, tokens};

/// Headers whose macros hide nothing that a rule looks for, or only under names that it knows.
const HEADERS: [&str; 12] = [
    "stdio", "stdlib", "string", "stdbool", "ctype", "math", "limits", "stddef", "stdint", "time",
    "assert", "unistd",
];

/// The starts of the compiler options that leave the text as it is.
const NEUTRAL_OPTIONS: [&str; 9] = [
    "-W",
    "-w",
    "-o",
    "-O",
    "-l",
    "-g",
    "-std=",
    "-pedantic",
    "-fpermissive",
];

/// The deepest that a macro may lie inside others.
const MOST_NESTED_MACROS: usize = 16;

/// The tokens that `command` would see in `text`, or `None` if the preprocessor must tell.
pub fn listing<'a>(text: &'a [u8], command: &[String]) -> Option<Listing<'a>> {
    let is_neutral = |word: &String| {
        let is_known = NEUTRAL_OPTIONS.iter().any(|start| word.starts_with(start));
        !word.starts_with('-') || is_known && !word.starts_with("-Wp,")
    };
    let is_spliced = |line: &[u8]| line.trim_ascii_end().ends_with(b"\\");
    let has_trigraph = || {
        text.windows(3)
            .any(|it| it[..2] == *b"??" && b"=/'()!<>-".contains(&it[2]))
    };
    if !command.iter().all(is_neutral)
        || text.split(|&byte| byte == b'\n').any(is_spliced)
        || has_trigraph()
    {
        return None;
    }
    let mut reader = Reader::default();
    let mut rest = tokens(text).peekable();
    while let Some(token) = rest.next() {
        if token.is_any(&["#", "%:"]) {
            let line = std::iter::from_fn(|| rest.next_if(|next| !next.starts_line));
            reader.obey(&line.collect::<Vec<_>>())?;
        } else {
            let line = token.line;
            reader.expand(token, Site { file: 0, line }, &mut Vec::new())?;
        }
    }
    Some(reader.listing)
}

#[derive(Default)]
struct Reader<'a> {
    listing: Listing<'a>,
    macros: HashMap<&'a [u8], Vec<Token<'a>>>,
    steps: usize,
}

impl<'a> Reader<'a> {
    /// Carries out a directive, given without its `#`.
    fn obey(&mut self, directive: &[Token<'a>]) -> Option<()> {
        match directive {
            [include, open, name, _, ending, _] if include.is("include") => {
                (open.is("<") && name.is_any(&HEADERS) && ending.is("h")).then_some(())
            }
            [define, name, body @ ..] if define.is("define") => {
                let has_parameters = body.first().is_some_and(|it| it.is("(") && !it.spaced);
                let pastes = body.iter().any(|it| it.is_any(&["##", "%:"]));
                self.macros.insert(name.text, body.to_vec());
                (!has_parameters && !pastes).then_some(())
            }
            _ => None,
        }
    }

    /// Adds `token`, or what it stands for. `within` holds the macros that are being expanded.
    fn expand(&mut self, token: Token<'a>, site: Site, within: &mut Vec<&'a [u8]>) -> Option<()> {
        self.steps += 1;
        if self.steps > MOST_TOKENS || within.len() > MOST_NESTED_MACROS {
            return None;
        }
        let may_expand = token.kind == Kind::Word && !within.contains(&token.text);
        match self.macros.get(token.text).filter(|_| may_expand) {
            None => self.listing.items.push(Item { token, site }),
            Some(body) => {
                within.push(token.text);
                for inner in body.clone() {
                    self.expand(inner, site, within)?;
                }
                within.pop();
            }
        }
        Some(())
    }
}
