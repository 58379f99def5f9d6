//! Runs the C parser on a listing.

use std::fmt::Write;
use std::thread;

use lang_c::driver::{Config, parse_preprocessed};

use super::facts::Facts;
use super::listing::{Item, Listing, Site};
use super::{budget, repair, walk};
use crate::c::lex::TokenKind;

/// Holds the deepest program within the budget. Only the part that is used takes memory.
const STACK_BYTES: usize = 128 << 20;

/// Why a program could not be read.
#[derive(Debug)]
pub struct Stop {
    pub site: Option<Site>,
    /// Continues a sentence that starts with "line 7".
    pub cause: &'static str,
}

/// Finds the token at an offset of the parser's text.
pub struct Index<'a> {
    items: &'a [Item<'a>],
    starts: Vec<usize>,
}

impl<'a> Index<'a> {
    /// The token at `offset`, or the one after if that is the space between two.
    pub fn at(&self, offset: usize) -> &'a Item<'a> {
        &self.items[self.starts.partition_point(|&start| start <= offset + 1) - 1]
    }
}

/// Parses `listing` and hands its facts to `judge`, on a stack with room for any recursion.
pub fn with_facts<T: Send>(
    listing: &Listing<'_>,
    judge: impl FnOnce(&Facts) -> T + Send,
) -> Result<T, Stop> {
    let judged = thread::scope(|scope| {
        let work = || facts(listing).map(|facts| judge(&facts));
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, work).ok()?.join().ok()
    });
    judged.unwrap_or(Err(Stop {
        site: None,
        cause: "could not be analysed",
    }))
}

fn facts(listing: &Listing<'_>) -> Result<Facts, Stop> {
    let program = repair::repair(listing);
    if let Some(site) = budget::excess(&program) {
        return Err(Stop {
            site: Some(site),
            cause: "is too long or too deeply nested to analyse",
        });
    }
    let mut text = String::new();
    let mut index = Index {
        items: &program.items,
        starts: Vec::with_capacity(program.items.len()),
    };
    for item in &program.items {
        index.starts.push(text.len());
        render(item, &mut text);
        text.push(' ');
    }
    let parsed = parse_preprocessed(&Config::with_gcc(), text).map_err(|error| Stop {
        site: (!program.items.is_empty()).then(|| index.at(error.offset).site),
        cause: "uses a form of C that the grader cannot read",
    })?;
    let mut facts = walk::facts(&parsed.unit, &index);
    facts.hidden = program.hidden;
    if !facts.functions.contains("main") {
        return Err(Stop {
            site: None,
            cause: "has no main function that the grader can see",
        });
    }
    Ok(facts)
}

/// Writes `item` in ASCII. Of a constant the rules need only whether it is zero.
fn render(item: &Item<'_>, text: &mut String) {
    let token = item.token;
    match token.kind {
        TokenKind::Literal if token.text.ends_with(b"\"") => text.push_str("\"\""),
        TokenKind::Number if token.is("0") => text.push('0'),
        TokenKind::Number if token.is("1") => text.push('1'),
        TokenKind::Literal | TokenKind::Number => text.push_str("'c'"),
        TokenKind::Punctuator => text.push_str(&item.spelling()),
        TokenKind::Comment => {}
        TokenKind::Word => {
            for letter in item.spelling().chars() {
                let _ = match letter {
                    'a'..='z' | 'A'..='Z' | '0'..='9' | '_' => text.write_char(letter),
                    _ => write!(text, "_u{:x}_", u32::from(letter)),
                };
            }
        }
    }
}
