//! Keeps from the parser what would take it too long, or too deep.
//!
//! The parser backtracks and cannot be interrupted, so its work is bounded from the tokens
//! beforehand. The bound counts tokens, not seconds: a result never depends on the machine.

use super::listing::Site;
use super::repair::Repaired;
use super::words::{Role, depth_change, role};

/// The longest program that is read, after its macros are expanded.
pub const MOST_TOKENS: usize = 100_000;

/// The most tokens that the parser may read, counting each time that it reads one again.
const MOST_WORK: usize = 300_000;

/// The most constructs that may be open at once, counted generously: one for each token.
const MOST_DEPTH: usize = 4_000;

/// How often the parser may go over what stands in the brackets of a type.
const REREADS: usize = 4;

/// A pair of brackets, or the whole file.
#[derive(Clone, Copy)]
struct Level {
    /// How often each token here is read.
    reads: usize,
    /// How many copies of it are kept, one for each enclosing expression.
    copies: usize,
    /// The depth at the opening bracket.
    base: usize,
    /// The keywords and `?` of the current statement, which stay open across a comma.
    keywords: usize,
    /// How many `do` still await their `while`.
    open_loops: usize,
}

/// Where `program` goes past the budget, if it does.
pub fn excess(program: &Repaired<'_>) -> Option<Site> {
    let mut level = Level {
        reads: 1,
        copies: 1,
        base: 0,
        keywords: 0,
        open_loops: 0,
    };
    let mut outer = Vec::new();
    let (mut work, mut depth) = (0_usize, 0);
    let items = &program.items;
    let is_type = |index: usize| {
        items.get(index).is_some_and(|item| {
            role(&item.token).is_some_and(|role| role != Role::Other)
                || program.types.contains(item.token.text)
        })
    };
    let is = |index: usize, texts| items.get(index).is_some_and(|it| it.token.is_any(texts));
    for (index, item) in items.iter().enumerate() {
        let token = &item.token;
        let back = |count| index.wrapping_sub(count);
        depth += 1;
        if depth_change(token) > 0 {
            outer.push(level);
            let holds_type = if token.is("{") {
                is(back(1), &["struct", "union", "enum"])
                    || is(back(2), &["struct", "union", "enum"])
            } else {
                is_type(index + 1) || is_type(back(1))
            };
            level = Level {
                reads: level.reads * if holds_type { REREADS } else { 1 },
                copies: level.copies + usize::from(!token.is("{")),
                base: depth,
                keywords: 0,
                open_loops: 0,
            };
        } else if depth_change(token) < 0 {
            depth = level.base;
            level = outer.pop().unwrap_or(level);
        } else if token.is(",") {
            depth = level.base + level.keywords;
        } else if token.is("?") || role(token) == Some(Role::Other) {
            level.keywords += 1;
            level.open_loops += usize::from(token.is("do"));
        }
        // No expression goes on with a keyword, so a brace before one ends a block.
        let next_role = items.get(index + 1).and_then(|next| role(&next.token));
        if token.is(";") || token.is("}") && next_role.is_some() {
            if level.open_loops > 0 && is(index + 1, &["while"]) {
                level.open_loops -= 1;
            } else if !is(index + 1, &["else"]) {
                (depth, level.keywords) = (level.base, 0);
            }
        }
        work += level.reads * level.copies;
        if work > MOST_WORK || depth > MOST_DEPTH {
            return Some(item.site);
        }
    }
    None
}
