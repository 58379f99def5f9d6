//! `copy`: the same program under other names, comments, layout or order of functions.
//!
//! A program's fingerprint is the sorted list of the hashes of its top-level items: functions,
//! declarations and directives. Submissions are grouped by fingerprint, so no pair is compared.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::once;

use rayon::prelude::*;

use super::starter::Starter;
use super::substance;
use crate::c::compile;
use crate::c::lex::{Token, TokenKind};
use crate::c::outline::items;
use crate::course::Suite;
use crate::intake::Source;
use crate::outcome::{Flag, FlagName};
use crate::text;

/// The shortest program that is flagged, in tokens besides plain input and output. A lower number
/// would catch shorter copies, but two students can write the same short program by chance.
const FEWEST_TOKENS: usize = 150;
/// The most other submissions that one flag lists, and that its message names.
const MOST_LISTED: usize = 20;
const MOST_NAMED: usize = 5;

/// For each of `class`, the ids and sources of one assignment, its `copy` flag if it has one. What
/// the course handed out, as `starter` or in `files`, does not count towards a program's length.
pub fn copies(class: &[(&str, &Source)], suite: Option<&Suite>) -> Vec<Option<Flag>> {
    let code = suite
        .map(|it| it.assignment.course_code())
        .unwrap_or_default();
    let starter = suite.and_then(|it| it.starter.as_ref()).into_iter();
    let starter = Starter::new(starter.flat_map(compile::files).chain(&code.files));
    let own = |source| code.own_part(source);
    let fingerprints: Vec<_> = class.par_iter().map(|it| fingerprint(&own(it.1))).collect();
    let mut alike: HashMap<Vec<u64>, Vec<usize>> = HashMap::new();
    for (index, fingerprint) in fingerprints.into_iter().enumerate() {
        alike.entry(fingerprint).or_default().push(index);
    }
    let mut flags = vec![None; class.len()];
    for members in alike.values().filter(|members| members.len() > 1) {
        // A header may be the course's, so only the main file's length counts.
        let is_long_enough = |&member: &usize| {
            substance::tokens(&own(class[member].1).main.text, &starter) >= FEWEST_TOKENS
        };
        if !members.iter().take(MOST_LISTED).any(is_long_enough) {
            continue;
        }
        for &member in members {
            let others = members.iter().filter(|&&other| other != member);
            let with = others
                .take(MOST_LISTED)
                .map(|&other| class[other].0.to_owned());
            flags[member] = Some(flag(with.collect(), members.len() - 1));
        }
    }
    flags
}

fn flag(with: Vec<String>, others: usize) -> Flag {
    let named = with.iter().take(MOST_NAMED).map(String::as_str);
    let mut names = text::list(named, MOST_NAMED);
    if others > MOST_NAMED {
        names += &format!(
            " and {} more. So many may have started from code that the course gave out",
            others - MOST_NAMED
        );
    }
    let message = format!(
        "Apart from names, comments, layout and the order of functions, this is the same program as that of {names}."
    );
    Flag {
        with,
        ..Flag::new(FlagName::Copy, message)
    }
}

fn fingerprint(source: &Source) -> Vec<u64> {
    let files = once(&source.main).chain(&source.includes);
    let items = files.flat_map(|file| items::top_level(&file.text));
    let items: Vec<_> = items.filter(|item| is_compared(item)).collect();
    let mut definitions: HashMap<&[u8], u64> = HashMap::new();
    for item in &items {
        if let Some(name) = items::defined_name(item) {
            let definition = definitions.entry(name).or_default();
            *definition = definition.wrapping_add(hash(item, &HashMap::new()));
        }
    }
    let mut hashes: Vec<u64> = items.iter().map(|item| hash(item, &definitions)).collect();
    hashes.sort_unstable();
    hashes
}

/// Prototypes and `#include` are left out, as moving a function changes which prototypes are
/// needed.
fn is_compared(item: &[Token<'_>]) -> bool {
    match item {
        [] | [_] => false,
        [first, name, ..] if first.is("#") => !name.is_any(&["include", "pragma"]),
        [.., close, end] => !(close.is(")") && end.is(";")) || item.iter().any(|it| it.is("=")),
    }
}

/// Hashes the tokens, with each name replaced by its number in order of first use: `int a = b + a`
/// is read as `int 1 = 2 + 1`. For a macro or a function, its hash in `definitions` is added.
/// Braces and the `void` of `(void)` are left out.
fn hash(item: &[Token<'_>], definitions: &HashMap<&[u8], u64>) -> u64 {
    let mut hasher = DefaultHasher::new();
    let (mut numbers, mut count) = (HashMap::new(), 0_usize);
    for (index, token) in item.iter().enumerate() {
        let follows = |words: &[&str]| index > 0 && item[index - 1].is_any(words);
        if token.kind == TokenKind::Word && !token.is_keyword() {
            // A name that is declared again, or is a member's, is another one.
            let name = (token.text, follows(&[".", "->"]));
            if follows(&items::TYPE_WORDS) || !numbers.contains_key(&name) {
                count += 1;
                numbers.insert(name, count);
                let is_global = !follows(&items::TYPE_WORDS) && !name.1;
                definitions
                    .get(token.text)
                    .filter(|_| is_global)
                    .hash(&mut hasher);
            }
            (0_u8, numbers[&name]).hash(&mut hasher);
        } else if !(token.is_any(&["{", "}"]) || token.is("void") && follows(&["("])) {
            (1_u8, token.text).hash(&mut hasher);
        }
    }
    hasher.finish()
}
