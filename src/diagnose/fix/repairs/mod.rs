//! Edits for a program that does not compile. Each needs a build, so only a few are given.

mod names;
mod punctuation;

use std::collections::HashSet;

use super::edit::{Edit, TestMethod};
use super::operators::{self, Vocabulary};
use crate::c::lex;
use crate::c::outline::Outline;
use crate::c::splice::{self, Splice};
use crate::outcome::{Diagnostic, Severity};

/// The compiler's first error.
pub fn first_error(diagnostics: &[Diagnostic]) -> Option<&Diagnostic> {
    diagnostics.iter().find(|it| it.severity == Severity::Error)
}

/// The edits that may mend `error`, likeliest first.
pub fn edits(outline: &Outline<'_>, vocabulary: &Vocabulary, error: &Diagnostic) -> Vec<Edit> {
    let line = splice::line_span(outline.text, error.place.line.unwrap_or(1));
    let mut edits = names::edits(outline, &error.message);
    edits.extend(punctuation::edits(outline, line.clone()));
    for access in outline
        .all("field_expression")
        .filter_map(|it| it.child_by_field_name("operator"))
    {
        if line.contains(&access.start_byte()) && error.message.contains("->") {
            let other = if access.kind() == "." { "->" } else { "." };
            edits.push(Edit::new(
                8,
                vec![Splice::new(access.byte_range(), other)],
                TestMethod::Built,
            ));
        }
    }
    // The error of `#define N 5;` shows where the macro is used.
    for body in outline
        .all("preproc_def")
        .filter_map(|it| it.child_by_field_name("value"))
    {
        let last = lex::tokens(outline.of(body).as_bytes()).last();
        if let Some(at) = last
            .filter(|it| it.is(";"))
            .map(|it| body.start_byte() + it.start)
        {
            edits.push(Edit::new(
                7,
                vec![Splice::new(at..at + 1, "")],
                TestMethod::Built,
            ));
        }
    }
    // Such as `=` for `==` where nothing can be assigned to.
    let mut usual = operators::edits(outline, vocabulary, &[]);
    usual.retain(|edit| edit.touches(std::slice::from_ref(&line)));
    edits.extend(usual.into_iter().take(3).map(|edit| Edit {
        rank: edit.rank + 30,
        ..edit
    }));
    edits.sort_by_key(|edit| edit.rank);
    let mut seen = HashSet::new();
    edits.retain(|edit| seen.insert(edit.splices.clone()));
    edits
}
