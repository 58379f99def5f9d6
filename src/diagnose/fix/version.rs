//! The student's program after some edits.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::edit::Edit;
use crate::c::compile::repair::{headers, library};
use crate::c::compile::{SuggestedHeaders, first_error};
use crate::c::lex;
use crate::c::outline::Parsed;
use crate::c::splice::{self, Splice};
use crate::diagnose::TestedProgram;
use crate::intake::Source;
use crate::outcome::{Diagnostic, Hint};

/// The most edits in one fix, besides one that mends printed text in an exercise. With more, the fix
/// would no longer be a small slip.
const MOST_EDITS: u32 = 3;

/// The warnings of gcc and clang about code that works only by luck. A fix may not add one.
const UNDEFINED_BEHAVIOUR_WARNINGS: [&str; 6] = [
    "implicit declaration of function",
    "call to undeclared",
    "non-void function",
    "uninitialized",
    "format '",
    "format specifies",
];

#[derive(Clone)]
pub struct Version {
    pub source: Source,
    pub edits: u32,
    /// How many more edits it may get.
    pub room: u32,
    /// Whether one of them mends printed text.
    pub has_new_text: bool,
    /// The sum of the edits' ranks.
    pub rank: u32,
    /// Those of the last version on the way to this one that was built.
    pub diagnostics: Vec<Diagnostic>,
    pub suggested_headers: SuggestedHeaders,
    /// The hints of the student's own build, as the repairs so far have revised them.
    pub hints: Vec<Hint>,
    /// The first version on the way to this one that compiled, or `None` while none has. A fault
    /// that the sanitizers find there too was not caused by the edits.
    pub baseline: Option<Rc<Source>>,
}

impl Version {
    pub fn own(attempt: &TestedProgram<'_>) -> Self {
        Self {
            source: attempt.source.clone(),
            edits: 0,
            room: MOST_EDITS,
            has_new_text: false,
            rank: 0,
            diagnostics: attempt.build.diagnostics.clone(),
            suggested_headers: attempt.build.suggested_headers.clone(),
            hints: attempt.build.hints.clone(),
            baseline: (attempt.build.program().is_ok()).then(|| Rc::new(attempt.source.clone())),
        }
    }

    /// This version with `edits`, which do not overlap, and with the headers that they need.
    pub fn with(&self, edits: &[&Edit]) -> Self {
        let text = &self.source.main.text;
        let count: u32 = edits.iter().map(|it| it.count).sum();
        let splices: Vec<Splice> = edits.iter().flat_map(|it| it.splices.clone()).collect();
        let splices = [missing_headers(text, &splices), splices].concat();
        Self {
            edits: self.edits + count,
            room: self.room.saturating_sub(count),
            rank: self.rank + edits.iter().map(|it| it.rank).sum::<u32>(),
            ..self.with_text(splice::spliced(text, 0..text.len(), &splices))
        }
    }

    pub fn with_text(&self, text: Vec<u8>) -> Self {
        let mut next = self.clone();
        (next.source.main.text, next.source.main.saved) = (text, None);
        next
    }

    pub fn undefined_behaviour_warnings(&self) -> usize {
        let is_unsound = |it: &&Diagnostic| {
            UNDEFINED_BEHAVIOUR_WARNINGS
                .iter()
                .any(|words| it.message.contains(words))
        };
        self.diagnostics.iter().filter(is_unsound).count()
    }

    /// How far the compiler gets: the line of its first error. Linking comes after every line.
    pub fn compiles_up_to(&self) -> usize {
        match first_error(&self.diagnostics) {
            Some(error) if !error.message.starts_with("undefined reference") => {
                error.place.line.unwrap_or(0)
            }
            error => {
                let line = error.and_then(|it| it.place.line);
                self.source.main.text.len() + line.unwrap_or(0)
            }
        }
    }
}

/// The `#include` lines for the standard names that `splices` bring into `text`.
fn missing_headers(text: &[u8], splices: &[Splice]) -> Vec<Splice> {
    let words = splices
        .iter()
        .flat_map(|it| lex::tokens(it.text.as_bytes()));
    let header = |word: lex::Token<'_>| {
        let header = library::header_of(str::from_utf8(word.text).ok()?)?;
        lex::tokens(text)
            .all(|it| it.text != word.text)
            .then_some(header)
    };
    let needed: BTreeSet<&str> = words.filter_map(header).collect();
    let parsed = (!needed.is_empty()).then(|| Parsed::new(text)).flatten();
    let Some(outline) = parsed.as_ref().and_then(Parsed::outline) else {
        return Vec::new();
    };
    let used_at = splices.iter().map(|it| it.span.start).min().unwrap_or(0);
    let missing = needed
        .into_iter()
        .filter(|&header| headers::includes(&outline).all(|it| it.1 != header));
    missing
        .map(|it| headers::with_header(&outline, it, used_at))
        .collect()
}
