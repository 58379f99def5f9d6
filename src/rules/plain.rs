//! Reads a source that leaves the preprocessor next to nothing to do, which saves a process.
//!
//! Such a source includes only common standard headers, has no conditional, and its macros do
//! nothing but substitute. Nobody is charged on this reading: it can only show that every rule is kept.

use std::collections::HashMap;
use std::iter;

use super::budget::MOST_TOKENS;
use super::listing::{Item, Listing, Site};
use crate::c::lex::{Token, tokens};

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
    let mut expanded = Vec::new();
    let mut rest = tokens(text).peekable();
    while rest.peek().is_some() {
        let code = iter::from_fn(|| rest.next_if(|next| !next.is_any(&["#", "%:"])));
        let code: Vec<_> = code.take(MOST_TOKENS + 1).collect();
        expanded.extend(reader.expand(&code, &mut Vec::new())?);
        if rest.next().is_some() {
            let line = iter::from_fn(|| rest.next_if(|next| !next.starts_line));
            reader.obey(&line.collect::<Vec<_>>())?;
        }
    }
    let item = |token: Token<'a>| {
        let (file, line) = (0, token.line);
        let site = Site { file, line };
        Item { token, site }
    };
    Some(Listing {
        items: expanded.into_iter().map(item).collect(),
        ..Listing::default()
    })
}

#[derive(Clone)]
struct Macro<'a> {
    parameters: Option<Vec<&'a [u8]>>,
    body: Vec<Token<'a>>,
}

#[derive(Default)]
struct Reader<'a> {
    macros: HashMap<&'a [u8], Macro<'a>>,
    /// The tokens handled so far.
    steps: usize,
}

impl<'a> Reader<'a> {
    /// Carries out a directive, given without its `#`.
    fn obey(&mut self, directive: &[Token<'a>]) -> Option<()> {
        match directive {
            [include, open, name, _, ending, _] if include.is("include") => {
                (open.is("<") && name.is_any(&HEADERS) && ending.is("h")).then_some(())
            }
            [define, name, rest @ ..] if define.is("define") => {
                if rest.iter().any(|it| it.is_any(&["#", "##", "%:", "..."])) {
                    return None;
                }
                let mut body = rest;
                let parameters = if rest.first().is_some_and(|it| it.is("(") && !it.spaced) {
                    let names = take_arguments(&mut body)?.into_iter().flatten();
                    Some(names.map(|name| name.text).collect())
                } else {
                    None
                };
                let body = body.to_vec();
                self.macros.insert(name.text, Macro { parameters, body });
                Some(())
            }
            _ => None,
        }
    }

    /// What `code` stands for. `within` holds the macros that are being expanded. It gives up
    /// where the preprocessor's finer rules would matter: on a macro inside its own body, and
    /// on one whose arguments do not follow it.
    fn expand(
        &mut self,
        mut code: &[Token<'a>],
        within: &mut Vec<&'a [u8]>,
    ) -> Option<Vec<Token<'a>>> {
        self.steps += code.len();
        if self.steps > MOST_TOKENS || within.len() > MOST_NESTED_MACROS {
            return None;
        }
        let mut expanded = Vec::new();
        while let Some(&token) = code.split_off_first() {
            let Some(Macro { parameters, body }) = self.macros.get(token.text).cloned() else {
                expanded.push(token);
                continue;
            };
            if within.contains(&token.text) {
                return None;
            }
            let mut values = HashMap::new();
            if let Some(parameters) = parameters {
                // An argument lies inside this macro too, but may use it again.
                within.push(b"");
                for (name, argument) in parameters.into_iter().zip(take_arguments(&mut code)?) {
                    values.insert(name, self.expand(argument, within)?);
                }
                within.pop();
            }
            let line = token.line;
            let filled = body.iter().flat_map(|it| match values.get(it.text) {
                Some(value) => value.as_slice(),
                None => std::slice::from_ref(it),
            });
            let filled = filled.map(|&it| Token { line, ..it }).take(MOST_TOKENS + 1);
            within.push(token.text);
            expanded.extend(self.expand(&filled.collect::<Vec<_>>(), within)?);
            within.pop();
        }
        Some(expanded)
    }
}

/// Takes `(a, b)` from the start of `code`, and gives what stands between the commas.
fn take_arguments<'s, 'a>(code: &mut &'s [Token<'a>]) -> Option<Vec<&'s [Token<'a>]>> {
    code.split_off_first().filter(|first| first.is("("))?;
    let (mut arguments, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in code.iter().enumerate() {
        if depth == 0 && token.is_any(&[",", ")"]) {
            arguments.push(&code[start..at]);
            start = at + 1;
            if token.is(")") {
                *code = &code[start..];
                return Some(arguments);
            }
        }
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
    }
    None
}
