//! Which parts of a program the course handed out.
//!
//! Students fill in the starter's functions, move them and rename things. So programs are compared
//! piece by piece, in any order and under any names. A piece is a statement, the head of one,
//! or a directive.

use std::collections::{HashMap, HashSet};

use crate::c::lex::{Token, TokenKind};
use crate::c::outline::items;
use crate::intake::SourceFile;

/// How often each piece occurs in the starter.
pub struct Starter<'a>(HashMap<Vec<&'a [u8]>, usize>);

impl<'a> Starter<'a> {
    pub fn new(files: impl Iterator<Item = &'a SourceFile>) -> Self {
        let mut counts = HashMap::new();
        for item in files.flat_map(|file| items::top_level(&file.text)) {
            pieces(&item).for_each(|piece| *counts.entry(nameless(piece)).or_default() += 1);
        }
        Self(counts)
    }

    /// Where the tokens of `text` start that were handed out. A piece of the starter accounts for one
    /// piece of `text`, so that a student's own `i = 0;` still counts as theirs.
    pub fn tokens_in(&self, text: &[u8]) -> HashSet<usize> {
        let mut left: HashMap<Vec<&[u8]>, usize> = self.0.clone();
        let mut starts = HashSet::new();
        for item in items::top_level(text) {
            for piece in pieces(&item) {
                if let Some(count @ 1..) = left.get_mut(&nameless(piece)) {
                    *count -= 1;
                    starts.extend(piece.iter().map(|token| token.start));
                }
            }
        }
        starts
    }
}

fn pieces<'i, 't>(item: &'i [Token<'t>]) -> impl Iterator<Item = &'i [Token<'t>]> {
    // Braces may come and go around a single statement, so they are part of no piece.
    let blocks = item.split(|token| token.is_any(&["{", "}"]));
    blocks.flat_map(|block| block.split_inclusive(|token| token.is_any(&[";", ")", "else"])))
}

fn nameless<'t>(piece: &[Token<'t>]) -> Vec<&'t [u8]> {
    let text = |token: &Token<'t>| match token.kind {
        TokenKind::Word if !token.is_keyword() => &[][..],
        _ => token.text,
    };
    piece.iter().map(text).collect()
}
