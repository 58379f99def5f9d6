//! Reads a compile error as a repair: the words for the student, and the edits that do what they say.
//!
//! [`hints::find`] reports the words. The search for a fix tries the edits of [`candidates`].

mod braces;
mod characters;
pub mod headers;
pub mod hints;
pub mod library;
mod name_edits;
mod names;
mod punctuation;
mod required;
mod statements;
mod syntax;

use super::diagnostics::SuggestedHeaders;
use super::workspace::{file_of, files, line_name};
use crate::c::outline::{Outline, Parsed};
use crate::c::source::{Source, SourceFile};
use crate::c::splice::{self, Splice};
use crate::outcome::{Diagnostic, Hint, HintName, Place};
use crate::text;

/// The most bytes of a hint. It quotes the student's names, which may be of any length.
const MOST_HINT_BYTES: usize = 400;

/// One explanation of a compile error.
pub struct Repair {
    /// `None` for a guess, which is not told to the student.
    pub hint: Option<Hint>,
    /// The ways to do what the hint says, in the file that it names. There may be none.
    pub edits: Vec<RankedEdit>,
}

/// A rank, which is lower for a likelier edit, and the edit's changes.
pub type RankedEdit = (u32, Vec<Splice>);

/// The repairs to try on the main file for `error`. The first with words is the one that is reported.
pub fn candidates(
    source: &Source,
    suggested: &SuggestedHeaders,
    error: &Diagnostic,
) -> Vec<Repair> {
    let parsed = parse_all(source);
    let reader = ErrorReader::new(source, &parsed, suggested);
    let mut repairs = reader.repairs(error);
    if syntax::is_syntax_error(error) {
        repairs.extend(
            syntax::trials(source, source, error)
                .into_iter()
                .map(|it| it.repair),
        );
    }
    let in_header = |place: &Place| {
        place
            .file
            .as_ref()
            .is_some_and(|it| *it != source.main.path)
    };
    let mut hints = repairs.iter().filter_map(|it| it.hint.as_ref());
    if in_header(&error.place) || hints.any(|it| in_header(&it.place)) {
        return Vec::new();
    }
    if let Some(outline) = reader
        .outline(&source.main)
        .filter(|_| reader.header_for(error).is_none())
    {
        let line = splice::line_span(outline.text, error.place.line.unwrap_or(1));
        repairs.push(Repair::guess(name_edits::guesses(outline, &error.message)));
        repairs.push(Repair::guess(punctuation::guesses(
            outline,
            line,
            &error.message,
        )));
        repairs.push(braces::repair(source, outline.text));
    }
    repairs
}

impl Repair {
    fn new(hint: Hint, edits: Vec<RankedEdit>) -> Self {
        let hint = Some(hint);
        Self { hint, edits }
    }

    pub fn guess(edits: Vec<RankedEdit>) -> Self {
        Self { hint: None, edits }
    }

    /// `hints`, less what this repair contradicts, for when it is the one of `offered` that works.
    pub fn revise(&self, hints: &[Hint], offered: &[Self]) -> Vec<Hint> {
        let explains = |repair: &Self, hint: &Hint| {
            let own = repair.hint.as_ref();
            own.is_some_and(|own| own.name == hint.name && own.place == hint.place)
        };
        let revised = |hint: &Hint| match &self.hint {
            Some(own) if explains(self, hint) && !hint.message.starts_with(&own.message) => {
                Some(own.clone())
            }
            // The count of braces is certain, whatever else is wrong.
            None if hint.name != HintName::UnbalancedBraces
                && offered
                    .iter()
                    .any(|it| explains(it, hint) && !it.edits.is_empty()) =>
            {
                None
            }
            _ => Some(hint.clone()),
        };
        hints.iter().filter_map(revised).collect()
    }
}

/// Finds the causes that one error shows by itself: a character, a header or a name.
struct ErrorReader<'a> {
    source: &'a Source,
    outlines: Vec<(&'a SourceFile, Outline<'a>)>,
    suggested: &'a SuggestedHeaders,
}

fn parse_all(source: &Source) -> Vec<Option<Parsed>> {
    files(source).map(|file| Parsed::new(&file.text)).collect()
}

impl<'a> ErrorReader<'a> {
    fn new(
        source: &'a Source,
        parsed: &'a [Option<Parsed>],
        suggested: &'a SuggestedHeaders,
    ) -> Self {
        let pairs = files(source).zip(parsed);
        let outlines = pairs.filter_map(|(file, it)| Some((file, it.as_ref()?.outline()?)));
        Self {
            source,
            outlines: outlines.collect(),
            suggested,
        }
    }

    /// The likeliest first.
    fn repairs(&self, error: &Diagnostic) -> Vec<Repair> {
        if let Some(repair) = self.required_function(error) {
            return vec![repair];
        }
        let mut repairs = Vec::from_iter(self.odd_character(error));
        repairs.extend(self.missing_header(error));
        repairs.extend(self.unknown_name(error));
        repairs
    }

    fn outline(&self, file: &SourceFile) -> Option<&Outline<'a>> {
        let found = self.outlines.iter().find(|it| it.0.path == file.path);
        found.map(|it| &it.1)
    }

    /// A repair on the line of `error`. `edits` gets the outline of that line's file.
    fn repair(
        &self,
        name: HintName,
        error: &Diagnostic,
        says: &str,
        edits: impl FnOnce(&Outline<'a>) -> Vec<RankedEdit>,
    ) -> Repair {
        let outline = file_of(self.source, &error.place).and_then(|file| self.outline(file));
        let mut edits = outline.map(edits).unwrap_or_default();
        edits.retain(|(_, splices)| !splices.is_empty());
        Repair::new(hint_at(name, self.source, error.place.clone(), says), edits)
    }

    /// A repair that only the student can make.
    fn advice(&self, name: HintName, error: &Diagnostic, says: &str) -> Repair {
        self.repair(name, error, says, |_| Vec::new())
    }
}

/// A hint whose sentence starts with the name of the line at `place`, and goes on with `says`.
pub fn hint_at(name: HintName, source: &Source, place: Place, says: &str) -> Hint {
    let at = line_name(source, &place).unwrap_or_else(|| "the program".to_owned());
    let message = text::excerpt(format!("{at} {says}").as_bytes(), 1, MOST_HINT_BYTES);
    Hint {
        place,
        ..Hint::new(name, message)
    }
}
