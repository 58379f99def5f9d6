//! Names the cause of a failed build, where the compiler's own words would not help a beginner.

mod braces;
mod causes;
mod names;
mod syntax;

use std::collections::HashSet;

use super::workspace::{file_of, line_name};
use crate::c::lex::{Token, tokens};
use crate::c::source::Source;
use crate::error::Result;
use crate::outcome::{Diagnostic, Hint, HintName, Place};
use crate::text;
use causes::causes;

/// The most bytes of a hint, which quotes names of the student's choosing.
const WIDTH: usize = 400;

/// One hint for each cause that the errors show, in the order of the lines, and the diagnostics
/// that are worth showing. `check` gives those of a mended copy of the source.
pub fn find(
    source: &Source,
    found: Vec<Diagnostic>,
    check: impl Fn(&Source) -> Result<Vec<Diagnostic>>,
) -> Result<(Vec<Hint>, Vec<Diagnostic>)> {
    let mut hints = causes(source, &found);
    // A character that the compiler drops, or C++, upsets the grammar too.
    let is_foreign = |hint: &Hint| {
        matches!(
            hint.name,
            HintName::CurlyQuotes | HintName::StrayCharacter | HintName::CppInC
        )
    };
    let first = found.iter().find(|it| syntax::is_of_grammar(it));
    let Some(first) = first.filter(|_| !hints.iter().any(is_foreign)) else {
        return Ok((one_of_each(hints), found));
    };
    // Where the grammar is broken, a name may only seem to be undeclared.
    if let Some(hint) =
        file_of(source, &first.place).and_then(|file| braces::unbalanced(source, file))
    {
        hints.retain(|hint| {
            !matches!(
                hint.name,
                HintName::UndeclaredName | HintName::UndeclaredFunction
            )
        });
        hints.push(hint);
        return Ok((one_of_each(hints), found));
    }
    let syntax::Mended {
        mut hints,
        errors,
        left,
    } = syntax::explain(source, found, check)?;
    let unmended = left.iter().find(|it| syntax::is_of_grammar(it));
    let parsed = left
        .iter()
        .take_while(|it| unmended.is_none_or(|end| end.place != it.place));
    hints.extend(causes(source, parsed));
    hints.extend(unmended.and_then(|error| syntax::short_for(source, error)));
    Ok((one_of_each(hints), merged(errors, left)))
}

fn one_of_each(mut hints: Vec<Hint>) -> Vec<Hint> {
    let mut names = HashSet::new();
    hints.retain(|hint| names.insert(hint.name));
    hints.sort_by_key(|hint| hint.place.line);
    hints
}

/// `all`, with each of `errors` before the first that lies on its line or below.
fn merged(errors: Vec<Diagnostic>, mut all: Vec<Diagnostic>) -> Vec<Diagnostic> {
    for error in errors.into_iter().rev() {
        let Place { file, line, .. } = &error.place;
        let at = all
            .iter()
            .position(|it| it.place.file == *file && it.place.line >= *line);
        all.insert(at.unwrap_or(all.len()), error);
    }
    all
}

fn short(name: HintName, message: &str) -> Hint {
    Hint::new(name, text::excerpt(message.as_bytes(), 1, WIDTH))
}

/// A hint whose sentence starts with the name of the line at `place`, and goes on with `says`.
pub fn hint_at(name: HintName, source: &Source, place: Place, says: &str) -> Hint {
    let at = line_name(source, &place).unwrap_or_else(|| "the program".to_owned());
    Hint {
        place,
        ..short(name, &format!("{at} {says}"))
    }
}

/// The tokens of `text` that are not part of a directive.
fn code(text: &[u8]) -> Vec<Token<'_>> {
    let mut in_directive = false;
    let is_code = |token: &Token| {
        in_directive = if token.starts_line {
            token.is("#")
        } else {
            in_directive
        };
        !in_directive
    };
    tokens(text).filter(is_code).collect()
}

fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}
