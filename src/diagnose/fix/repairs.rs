//! The likeliest edits for a version that does not compile.

use std::collections::HashSet;

use super::edit::{Edit, TestMethod};
use super::operators::{self, Vocabulary};
use super::version::Version;
use crate::c::compile::first_error;
use crate::c::compile::repair::{self, Repair};
use crate::c::outline::Outline;
use crate::c::splice;
use crate::outcome::Diagnostic;

/// `version` after each repair of the compiler's first error, likeliest first.
pub fn repaired(version: &Version, outline: &Outline<'_>, vocabulary: &Vocabulary) -> Vec<Version> {
    let Some(error) = first_error(&version.diagnostics) else {
        return Vec::new();
    };
    let mut repairs = repair::candidates(&version.source, &version.suggested_headers, error);
    // Without a guess among them the cause is certain, or lies in a header.
    if repairs.iter().any(|it| it.hint.is_none()) {
        repairs.push(ordinary_edits(outline, vocabulary, error));
    }
    let mut edits = Vec::new();
    for repair in &repairs {
        edits.extend((repair.edits.iter()).map(|(rank, splices)| (*rank, splices, repair)));
    }
    edits.sort_by_key(|&(rank, ..)| rank);
    let mut seen = HashSet::new();
    edits.retain(|&(_, splices, _)| seen.insert(splices));
    let mut versions = Vec::new();
    for (rank, splices, repair) in edits {
        // Of equal edits, the one with words speaks for all.
        let has_words =
            |it: &&Repair| it.hint.is_some() && it.edits.iter().any(|it| it.1 == *splices);
        let repair = repairs.iter().find(has_words).unwrap_or(repair);
        versions.push(Version {
            hints: repair.revise(&version.hints, &repairs),
            ..version.with(&[&Edit::new(rank, splices.clone(), TestMethod::Built)])
        });
    }
    versions
}

/// The three likeliest ordinary edits of the line of `error`, such as `==` for a `=` that has
/// nothing to assign to. They rank behind most repairs.
fn ordinary_edits(outline: &Outline<'_>, vocabulary: &Vocabulary, error: &Diagnostic) -> Repair {
    let line = [splice::line_span(
        outline.text,
        error.place.line.unwrap_or(1),
    )];
    let edits = operators::edits(outline, vocabulary, &[]).into_iter();
    let edits = edits.filter(|edit| edit.touches(&line)).take(3);
    Repair::guess(edits.map(|edit| (edit.rank + 30, edit.splices)).collect())
}
