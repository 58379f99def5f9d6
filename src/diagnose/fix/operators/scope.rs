//! Keeps out of the shared build the code that uses a name where it is not declared.
//!
//! gcc reports such a name only once in a function, so the build could not be mended by dropping the
//! edits that it blames.

use std::collections::HashSet;

use crate::c::lex::{self, TokenKind};
use crate::c::outline::items::TYPE_WORDS;
use crate::c::outline::{NameKind, Outline};
use crate::diagnose::fix::edit::{PointKind, Switch};

pub struct Scopes<'a> {
    outline: &'a Outline<'a>,
    /// Every variable, constant and function of the file.
    declared: HashSet<&'a str>,
}

impl<'a> Scopes<'a> {
    pub fn of(outline: &'a Outline<'a>) -> Self {
        let names = outline
            .names
            .iter()
            .filter(|it| it.kind != NameKind::Member);
        let functions = outline.functions.iter().map(|it| it.0);
        Self {
            outline,
            declared: names.map(|it| it.text).chain(functions).collect(),
        }
    }

    /// Whether each of the file's names in the code of `switch` can be used at its point.
    pub fn allow(&self, switch: &Switch) -> bool {
        let (outline, span) = (self.outline, &switch.point.span);
        let is_known = |word: &str| {
            let mut replaced = lex::tokens(outline.text[span.clone()].as_bytes());
            !self.declared.contains(word)
                || outline.look_up(word, span.start).is_some()
                || outline
                    .functions
                    .iter()
                    .any(|it| it.0 == word && it.1.start_byte() < span.start)
                || replaced.any(|it| it.is(word))
        };
        // The names that the code declares itself, as in `for (int i = 0; …)`.
        let (mut own, mut is_declaring, mut before) = (Vec::new(), false, "");
        for token in lex::tokens(switch.code.as_bytes()) {
            let word = &switch.code[token.span()];
            if token.is_any(&TYPE_WORDS) || token.is_any(&[";", ")"]) {
                is_declaring = token.kind == TokenKind::Word;
            } else if token.kind == TokenKind::Word
                && is_declaring
                && (TYPE_WORDS.contains(&before) || [",", "*"].contains(&before))
            {
                own.push(word);
            } else if token.kind == TokenKind::Word
                && ![".", "->"].contains(&before)
                && !own.contains(&word)
                && !is_known(word)
            {
                // The names in a macro are looked up where it is used.
                return switch.point.form == PointKind::Macro;
            }
            before = word;
        }
        true
    }
}
