//! `banned`: library functions and keywords that the course forbids.
//!
//! A name counts as the student wrote it, which the expanded program no longer shows: `isdigit`
//! is gone from it, and `assert` has brought an `if`. So each banned word is marked in a copy of the
//! source before that is preprocessed. The marks follow the student's own macros, and vanish with
//! `#if 0`. What a marked word means where it lands, the facts tell.

use std::collections::{HashMap, HashSet};

use super::keywords::keyword_kind;
use super::program::{AnalysedProgram, RuleOutcome};
use super::student_tokens::{MARK, PlacedToken, StudentTokens};
use crate::c::compile::files;
use crate::c::lex::{Token, tokens};
use crate::c::source::Source;
use crate::outcome::RuleResult;
use crate::text;

pub const PASS_MESSAGE: &str = "nothing that is banned is used";

/// How many more banned names a message lists after the first.
const MOST_OTHERS: usize = 5;

/// A copy of `source` with a mark before each of `banned`. `None` if it cannot use any of them.
pub fn marked(source: &Source, banned: &[String]) -> Option<Source> {
    let mut copy = source.clone();
    let mut may_use = joins_words(source);
    for file in std::iter::once(&mut copy.main).chain(&mut copy.includes) {
        let all: Vec<Token<'_>> = tokens(&file.text).collect();
        may_use |= all.iter().any(|it| it.is_any(&["asm", "__asm", "__asm__"]));
        let code = all.chunk_by(|_, next| !next.starts_line).flat_map(code_of);
        let (mut text, mut copied) = (Vec::new(), 0);
        for word in code.filter(|it| is_listed(it, banned)) {
            text.extend_from_slice(&file.text[copied..word.start]);
            text.extend_from_slice(MARK);
            (copied, may_use) = (word.start, true);
        }
        text.extend_from_slice(&file.text[copied..]);
        file.text = text;
    }
    may_use.then_some(copy)
}

/// The tokens of `line` without the `if` of `#if`, and without the `time` of `#include <time.h>`.
fn code_of<'l, 'a>(line: &'l [Token<'a>]) -> &'l [Token<'a>] {
    match line {
        [hash, name, rest @ ..] if hash.is_any(&["#", "%:"]) => {
            match name.is_any(&["include", "pragma"]) {
                true => &[],
                false => rest,
            }
        }
        _ => line,
    }
}

fn is_listed(token: &Token<'_>, banned: &[String]) -> bool {
    let name = token.text.strip_prefix(b"__builtin_").unwrap_or(token.text);
    (banned.iter()).any(|it| it.as_bytes() == name || token.is(it))
}

/// Whether `source` can make a name of two halves, with `##` or with a continued line.
fn joins_words(source: &Source) -> bool {
    files(source).any(|file| {
        tokens(&file.text).any(|token| {
            let rest = &file.text[token.span().end..];
            let next_line = (rest.strip_prefix(b"\\\n")).or(rest.strip_prefix(b"\\\r\n"));
            let goes_on = next_line.and_then(<[u8]>::first);
            token.is("##") || goes_on.is_some_and(u8::is_ascii_alphanumeric)
        })
    })
}

/// `student` and `program` are those of the [`marked`] copy.
pub fn judge(
    program: &AnalysedProgram<'_>,
    student: &StudentTokens<'_>,
    banned: &[String],
) -> RuleOutcome {
    let facts = program.facts;
    let of_library = facts.uses.iter().filter(|it| !facts.defines(&it.name));
    let uses: HashMap<usize, _> = of_library.map(|it| (it.token, &it.context)).collect();
    let joins_words = joins_words(program.source);
    let mut broken: Vec<&PlacedToken<'_>> = Vec::new();
    let mut doubt = None;
    let mut named = HashSet::new();
    for placed in (student.tokens.iter()).filter(|it| is_listed(&it.token, banned)) {
        let context = match placed.token.is_keyword() || keyword_kind(&placed.token).is_some() {
            true => facts.context_at(placed.number),
            false => uses.get(&placed.number).copied(),
        };
        let Some(context) = context else { continue };
        let name = placed.spelling();
        let says = match (placed.is_marked, program.runs(context)) {
            (true, true) => {
                broken.extend(named.insert(name).then_some(placed));
                continue;
            }
            (true, false) => {
                format!("uses {name}, which is banned, but in code that never seems to run")
            }
            (false, _) if joins_words => {
                format!("uses {name}, which is banned, but perhaps only in a library's macro")
            }
            (false, _) => continue,
        };
        doubt.get_or_insert_with(|| program.at(placed.line, RuleResult::Review, &says));
    }
    let Some((first, others)) = broken.split_first() else {
        let doubt = doubt.or_else(|| program.hidden_call());
        return doubt.unwrap_or_else(|| RuleOutcome::pass(PASS_MESSAGE));
    };
    let mut says = format!("uses {}, which is banned", first.spelling());
    if !others.is_empty() {
        let others = others.iter();
        let others =
            others.map(|it| format!("{} on {}", it.spelling(), it.line.name(program.source)));
        let others: Vec<String> = others.collect();
        says += "; also banned: ";
        says += &text::list(others.iter().map(String::as_str), MOST_OTHERS);
    }
    program.at(first.line, RuleResult::Fail, &says)
}
