//! Edits for a program that does not compile. Each needs a build, so only a few are given.

mod names;
mod punctuation;

use std::collections::HashSet;

use super::edit::Edit;
use super::operators::{self, Vocabulary};
use super::outline::Outline;
use crate::outcome::{Diagnostic, Severity};

/// The compiler's first error.
pub fn first_error(diagnostics: &[Diagnostic]) -> Option<&Diagnostic> {
    diagnostics.iter().find(|it| it.severity == Severity::Error)
}

/// The edits that may mend `error`, likeliest first.
pub fn edits(outline: &Outline<'_>, vocabulary: &Vocabulary, error: &Diagnostic) -> Vec<Edit> {
    let line = super::edit::line_span(outline.text, error.place.line.unwrap_or(1));
    let mut edits = names::edits(outline, &error.message);
    edits.extend(punctuation::edits(outline, line.clone()));
    // Such as `=` for `==` where nothing can be assigned to.
    let mut usual = operators::edits(outline, vocabulary, &[]);
    usual.retain(|edit| edit.touches(std::slice::from_ref(&line)));
    edits.extend(usual.into_iter().take(3).map(|edit| Edit {
        rarity: edit.rarity + 30,
        ..edit
    }));
    edits.sort_by_key(|edit| edit.rarity);
    let mut seen = HashSet::new();
    edits.retain(|edit| seen.insert(edit.splices.clone()));
    edits
}
