//! Rewrites what gcc accepts and the parser does not, into C11 that means the same to the rules.

use std::collections::HashSet;

use super::listing::{Item, Listing, Site};
use super::words::{self, Role, depth_change, is_name, role};
use crate::c::lex::{Token, TokenKind};

/// Types of the standard headers, of C23 and of gcc, for a listing that has no header's text.
const COMMON_TYPES: &str = "bool FILE size_t ssize_t ptrdiff_t time_t clock_t int8_t int16_t \
    int32_t int64_t uint8_t uint16_t uint32_t uint64_t __int128_t __uint128_t __float128";

/// Attributes that make a function run, or stand for another, without a call that names it.
const HIDING_ATTRIBUTES: [&str; 6] = [
    "constructor",
    "destructor",
    "cleanup",
    "alias",
    "weakref",
    "ifunc",
];

/// A program that the parser can read.
pub struct Repaired<'a> {
    pub items: Vec<Item<'a>>,
    /// Every typedef name, in whatever scope.
    pub types: HashSet<&'a [u8]>,
    /// The first assembly code or attribute that can hide a call.
    pub hidden: Option<Site>,
}

pub fn repair<'a>(listing: &Listing<'a>) -> Repaired<'a> {
    let (plain, hidden) = drop_extensions(&listing.items);
    let mut types = listing.library_types.clone();
    types.extend(COMMON_TYPES.split(' ').map(str::as_bytes));
    let mut writer = Writer::default();
    // The library's types are opaque: whatever they hold is not the student's doing.
    let mut undeclared = types.clone();
    for &item in &plain {
        if item.token.kind == TokenKind::Word && undeclared.remove(item.token.text) {
            writer.insert(item, &["typedef", "int"]);
            writer.items.push(item);
            writer.insert(item, &[";"]);
        }
    }
    words::collect_typedefs(plain.iter().map(|item| item.token), &mut types);
    writer.types = types;
    writer.starts_declaration = true;
    for (index, &item) in plain.iter().enumerate() {
        writer.write(item, plain.get(index + 1).map(|next| &next.token));
    }
    Repaired {
        items: writer.items,
        types: writer.types,
        hidden,
    }
}

/// Leaves out attributes, assembly and assertions, and respells what has a standard form.
fn drop_extensions<'a>(items: &[Item<'a>]) -> (Vec<Item<'a>>, Option<Site>) {
    let mut kept = Vec::with_capacity(items.len());
    let mut hidden = None;
    let mut rest = items;
    while let [item, after @ ..] = rest {
        rest = after;
        let next_is = |text| after.first().is_some_and(|next| next.token.is(text));
        let respell = |text| item.reading(item.token.kind, text);
        match item.token.text {
            b"__attribute__" | b"__attribute" | b"_Static_assert" | b"_Alignas" | b"_Pragma" => {
                let hides =
                    |it: &Item| HIDING_ATTRIBUTES.contains(&it.spelling().trim_matches('_'));
                if take_group(&mut rest).iter().any(hides) {
                    hidden = hidden.or(Some(item.site));
                }
            }
            b"[" if next_is("[") => {
                take_group(&mut rest);
                rest = rest.get(1..).unwrap_or_default();
            }
            // Without the GNU extensions `asm` is a name like any other.
            b"asm" | b"__asm" | b"__asm__" if opens_assembly(after) => {
                take_group(&mut rest);
                hidden = hidden.or(Some(item.site));
            }
            b"__builtin_types_compatible_p" => {
                take_group(&mut rest);
                kept.push(item.reading(TokenKind::Word, "__compatible"));
            }
            b"__extension__" | b"__real__" | b"__imag__" => {}
            b"goto" if next_is("*") => {}
            b"__int128" | b"__auto_type" | b"__label__" => kept.push(respell("int")),
            b"<:" => kept.push(respell("[")),
            b":>" => kept.push(respell("]")),
            b"<%" => kept.push(respell("{")),
            b"%>" => kept.push(respell("}")),
            _ => kept.push(*item),
        }
    }
    (kept, hidden)
}

fn opens_assembly(after: &[Item<'_>]) -> bool {
    let mut rest = after.iter().skip_while(|it| role(&it.token).is_some());
    rest.next().is_some_and(|it| it.token.is("("))
        && rest
            .next()
            .is_some_and(|it| it.token.kind == TokenKind::Literal)
}

/// Takes from `rest` everything up to the end of its first pair of brackets.
fn take_group<'s, 'a>(rest: &mut &'s [Item<'a>]) -> &'s [Item<'a>] {
    let mut depth = 0;
    let end = rest.iter().position(|item| {
        depth += depth_change(&item.token);
        depth == 0 && depth_change(&item.token) < 0
    });
    let group;
    (group, *rest) = rest.split_at(end.map_or(rest.len(), |end| end + 1));
    group
}

/// What an open bracket holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    /// Parentheses after a name: parameters or arguments.
    AfterName,
    Function,
    NestedFunction,
    Members,
    Other,
}

/// Fills in what old and lenient C leaves out.
#[derive(Default)]
struct Writer<'a> {
    items: Vec<Item<'a>>,
    types: HashSet<&'a [u8]>,
    open: Vec<Group>,
    /// The group that the last token closed.
    closed: Option<Group>,
    /// Whether a declaration outside any function starts here.
    starts_declaration: bool,
    /// Whether the declaration so far is modifiers alone.
    lacks_type: bool,
    /// How many `?` still await their `:`.
    questions: usize,
}

impl<'a> Writer<'a> {
    fn insert(&mut self, at: Item<'a>, texts: &[&'static str]) {
        let inserted = texts
            .iter()
            .map(|text| at.reading(TokenKind::Punctuator, text));
        self.items.extend(inserted);
    }

    /// Whether the token that was written `back` tokens ago passes `test`.
    fn wrote(&self, back: usize, test: impl Fn(&Token<'a>) -> bool) -> bool {
        let item = self.items.iter().rev().nth(back - 1);
        item.is_some_and(|item| test(&item.token))
    }

    fn declares(&self, token: &Token<'_>) -> bool {
        role(token).is_some_and(|role| role != Role::Other) || self.types.contains(token.text)
    }

    fn write(&mut self, item: Item<'a>, next: Option<&Token<'a>>) {
        let token = item.token;
        let closed = self.closed.take();
        let is_first = std::mem::take(&mut self.starts_declaration);
        self.supply_int(item, is_first, closed);
        let in_members = self.open.last() == Some(&Group::Members);
        let follows_end = self.wrote(1, |last| last.is_any(&[";", "{"]));
        match token.text {
            b";" if is_first || in_members && follows_end => {
                self.starts_declaration = is_first;
                return;
            }
            b"&&" if self.wrote(1, |last| last.is_any(&["=", "{", ",", "(", "?", ":"])) => {
                return self.insert(item, &["&"]);
            }
            b"(" if self.wrote(1, is_name) => self.open.push(Group::AfterName),
            b"(" | b"[" => self.open.push(Group::Other),
            b"{" => self.open_brace(item, closed),
            b"}" if in_members && !follows_end => self.insert(item, &[";"]),
            _ => {}
        }
        self.items.push(item);
        match token.text {
            b")" | b"]" | b"}" => self.closed = self.open.pop(),
            b"?" => {
                self.questions += 1;
                if next.is_some_and(|next| next.is(":")) {
                    self.insert(item, &["0"]);
                }
            }
            b":" if self.questions > 0 => self.questions -= 1,
            // A label needs a statement after it.
            b":" if next.is_some_and(|next| next.is("}") || self.declares(next)) => {
                self.insert(item, &[";"]);
            }
            _ => {}
        }
        if self.closed == Some(Group::NestedFunction) {
            self.insert(item, &[")", ";"]);
        }
        self.starts_declaration =
            self.open.is_empty() && (token.is(";") || self.closed == Some(Group::Function));
    }

    /// Writes the `int` of `main() {` and of `static count;`.
    fn supply_int(&mut self, item: Item<'a>, is_first: bool, closed: Option<Group>) {
        let token = item.token;
        let lacks_type = std::mem::take(&mut self.lacks_type) || is_first;
        if role(&token) == Some(Role::Modifier) {
            let is_start = self.wrote(1, |last| last.is_any(&[";", "{", "}", "(", ","]));
            self.lacks_type = lacks_type || is_start && closed != Some(Group::Members);
        } else if lacks_type && !self.declares(&token) && (is_name(&token) || token.is("*")) {
            self.insert(item, &["int"]);
        }
    }

    fn open_brace(&mut self, item: Item<'a>, closed: Option<Group>) {
        let is_record = |token: &Token<'_>| token.is_any(&["struct", "union"]);
        let group =
            if self.wrote(1, is_record) || self.wrote(2, is_record) && self.wrote(1, is_name) {
                Group::Members
            } else if self.open.is_empty() && self.wrote(1, |last| last.is_any(&[")", ";"])) {
                Group::Function
            } else if closed == Some(Group::AfterName) {
                // A function inside another becomes a declaration whose value is its body.
                self.insert(item, &["=", "("]);
                Group::NestedFunction
            } else {
                Group::Other
            };
        self.open.push(group);
    }
}
