//! Chooses the hints of a failed build: the words of each error's likeliest repair.

use std::collections::HashSet;
use std::slice;

use super::super::diagnostics::{SuggestedHeaders, is_error};
use super::super::workspace::file_of;
use super::syntax::{self, is_syntax_error};
use super::{ErrorReader, braces, parse_all};
use crate::c::source::Source;
use crate::error::Result;
use crate::outcome::{Diagnostic, Hint, HintName};

/// How many errors are read. More would cost time, and later errors mostly follow from earlier ones.
const MOST_ERRORS: usize = 20;

/// One hint for each cause that the errors show, in the order of the lines, and the diagnostics
/// that are worth showing. `check` compiles an edited copy of the source and gives its diagnostics.
pub fn find(
    source: &Source,
    found: Vec<Diagnostic>,
    suggested: &SuggestedHeaders,
    check: impl Fn(&Source) -> Result<Vec<Diagnostic>>,
) -> Result<(Vec<Hint>, Vec<Diagnostic>)> {
    use HintName::{CppInC, CurlyQuotes, StrayCharacter, UndeclaredFunction, UndeclaredName};
    let parsed = parse_all(source);
    let reader = ErrorReader::new(source, &parsed, suggested);
    let hints_of = |diagnostics: &[Diagnostic]| -> Vec<Hint> {
        let errors = diagnostics
            .iter()
            .filter(|it| is_error(it))
            .take(MOST_ERRORS);
        errors
            .filter_map(|it| reader.repairs(it).into_iter().next()?.hint)
            .collect()
    };
    let mut hints = hints_of(&found);
    // Text that is not C causes syntax errors too, and those need no hint of their own.
    let is_not_c = |hint: &Hint| matches!(hint.name, CurlyQuotes | StrayCharacter | CppInC);
    let first = found.iter().find(|it| is_syntax_error(it));
    let Some(first) = first.filter(|_| !hints.iter().any(is_not_c)) else {
        return Ok((one_of_each(hints), found));
    };
    if let Some(hint) = file_of(source, &first.place).and_then(|it| braces::unbalanced(source, it))
    {
        // With a brace out of place, a name may only seem to be undeclared.
        hints.retain(|hint| !matches!(hint.name, UndeclaredName | UndeclaredFunction));
        hints.push(hint);
        return Ok((one_of_each(hints), found));
    }
    let syntax::Explained {
        mut hints,
        errors,
        left,
    } = syntax::explain(source, found, check)?;
    // What the compiler says from an unexplained syntax error on cannot be trusted.
    let unexplained = left.iter().find(|it| is_syntax_error(it));
    let end = unexplained.and_then(|end| left.iter().position(|it| it.place == end.place));
    hints.extend(hints_of(&left[..end.unwrap_or(left.len())]));
    // But clang reports a type whose header is missing as a syntax error first, and by its name next.
    if let Some([error, next, ..]) = end.map(|end| &left[end..])
        && error.place == next.place
        && reader.header_for(next).is_some()
    {
        hints.extend(hints_of(slice::from_ref(next)));
    }
    hints.extend(unexplained.and_then(|error| syntax::short_for(source, error)));
    Ok((one_of_each(hints), merged(source, errors, left)))
}

fn one_of_each(mut hints: Vec<Hint>) -> Vec<Hint> {
    let mut names = HashSet::new();
    hints.retain(|hint| names.insert(hint.name));
    hints.sort_by_key(|hint| hint.place.line);
    hints
}

/// `all`, with each of `errors` before the first that lies on its line or below. An error in a
/// header otherwise goes first, as the compiler reads the header first.
fn merged(source: &Source, errors: Vec<Diagnostic>, mut all: Vec<Diagnostic>) -> Vec<Diagnostic> {
    for error in errors.into_iter().rev() {
        let (file, line) = (&error.place.file, error.place.line);
        let at = all
            .iter()
            .position(|it| it.place.file == *file && it.place.line >= line);
        let in_main = file.as_ref() == Some(&source.main.path);
        all.insert(at.unwrap_or(if in_main { all.len() } else { 0 }), error);
    }
    all
}
