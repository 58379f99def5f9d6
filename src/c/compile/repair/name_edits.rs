//! The edits that give an unknown name a meaning: declaring it, or spelling it as a known one.

use super::RankedEdit;
use super::headers::without_windows;
use super::library::{self, CONSOLE_CALLS, lists};
use crate::c::lex::{self, KEYWORDS, Token, TokenKind};
use crate::c::outline::Outline;
use crate::c::splice::{self, Splice};

/// How many known names are tried in the place of an unknown one. Each costs a build.
const MOST_SPELLINGS: usize = 4;

/// The edits for the first name that the compiler's `message` quotes, whatever it says of it.
pub fn guesses(outline: &Outline<'_>, message: &str) -> Vec<RankedEdit> {
    let is_name = |it: &&str| {
        let first = lex::tokens(it.as_bytes()).next();
        first.is_some_and(|token| {
            token.kind == TokenKind::Word && token.is(it) && !token.is_keyword()
        })
    };
    let name = message.split('\'').skip(1).step_by(2).find(is_name);
    name.map_or_else(Vec::new, |name| declared_or_respelt(outline, name))
}

pub fn declared_or_respelt(outline: &Outline<'_>, name: &str) -> Vec<RankedEdit> {
    let mut edits = declarations(outline, name);
    edits.extend(spellings(outline, name));
    if lists(CONSOLE_CALLS, name) {
        edits.extend(without_windows(outline));
    }
    edits.retain(|(_, splices)| !splices.is_empty());
    edits
}

/// The prototype or the declarations that `name` may lack.
pub fn declarations(outline: &Outline<'_>, name: &str) -> Vec<RankedEdit> {
    let mut uses = outline
        .all("identifier")
        .filter(|it| outline.of(*it) == name);
    if let Some(&(_, declarator)) = outline.functions.iter().find(|it| it.0 == name) {
        let caller = uses.find_map(|it| outline.around(it, &["function_definition"]));
        let Some((caller, own)) = caller.zip(outline.around(declarator, &["function_definition"]))
        else {
            return Vec::new();
        };
        let prototype = format!(
            "{};\n",
            &outline.text[own.start_byte()..declarator.end_byte()]
        );
        return vec![(13, vec![Splice::insert(caller.start_byte(), prototype)])];
    }
    let is_declared = |it: &_| outline.names.iter().any(|name| name.node == *it);
    let Some(first) =
        uses.find(|it| !is_declared(it) && outline.look_up(name, it.start_byte()).is_none())
    else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    let is_assigned =
        outline.is_field(first, "left") && outline.field(outline.parent(first), "operator") == "=";
    if is_assigned {
        edits.push((11, vec![Splice::insert(first.start_byte(), "int ")]));
    }
    let body = outline
        .outwards(first)
        .filter(|it| it.kind() == "compound_statement")
        .last();
    if let Some(top) = body.and_then(|it| it.named_child(0)) {
        let indentation = splice::indentation(outline.text, top.start_byte());
        for (declaration, rank) in [("int", 18), ("char", 28)] {
            let value = if is_assigned { "" } else { " = 0" };
            let line = format!("{declaration} {name}{value};\n{indentation}");
            edits.push((rank, vec![Splice::insert(top.start_byte(), line)]));
        }
    }
    edits
}

/// Writes `meant` wherever `name` is unknown.
pub fn respelt(outline: &Outline<'_>, name: &str, meant: &str) -> Vec<Splice> {
    let uses = unknown_uses(outline, name);
    uses.map(|it| Splice::new(it.span(), meant)).collect()
}

fn unknown_uses<'a>(outline: &Outline<'a>, name: &str) -> impl Iterator<Item = Token<'a>> {
    let is_declaration = |at| outline.names.iter().any(|it| it.node.start_byte() == at);
    lex::tokens(outline.text.as_bytes()).filter(move |it| {
        it.is(name) && outline.look_up(name, it.start).is_none() && !is_declaration(it.start)
    })
}

/// Writes `name` as each of the known names that are nearest to it.
fn spellings(outline: &Outline<'_>, name: &str) -> Vec<RankedEdit> {
    let Some(first) = unknown_uses(outline, name).next() else {
        return Vec::new();
    };
    let values = outline.in_scope(first.start).chain(outline.members());
    let own = values
        .map(|it| it.text)
        .chain(outline.functions.iter().map(|it| it.0));
    // A typing mistake seldom changes the first letter, so that counts as one more.
    let distance = |known: &str| {
        let lowered = strsim::damerau_levenshtein(&name.to_lowercase(), &known.to_lowercase());
        lowered + usize::from(!known.starts_with(|it| name.starts_with(it)) && lowered > 0)
    };
    let known = own.chain(library::standard_names()).chain(KEYWORDS);
    let mut known: Vec<_> = known
        .filter(|it| *it != name)
        .map(|it| (distance(it), it))
        .collect();
    known.sort_by_key(|it| it.0);
    known.dedup();
    known.truncate(MOST_SPELLINGS);
    let edit = |(distance, meant)| (9 + 5 * distance as u32, respelt(outline, name, meant));
    known.into_iter().map(edit).collect()
}
