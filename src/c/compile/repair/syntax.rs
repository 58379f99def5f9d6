//! Repairs of a missing `;` and of an `else` without its `if`.
//!
//! Each is tried on a copy of the source, and reported only if the compiler then gets further.
//! The copy's errors are reported too, so those that only followed from the mistake are gone.

use super::super::diagnostics::is_error;
use super::super::workspace::{edited, file_of, line_name, place};
use super::statements::{may_lack_semicolon, open_prototype, opener, why_no_if};
use super::{Repair, hint_at};
use crate::c::lex::Token;
use crate::c::outline::items::code;
use crate::c::source::{Source, SourceFile};
use crate::c::splice::Splice;
use crate::error::Result;
use crate::outcome::{Diagnostic, Hint, HintName, Place, Severity};

/// How many repairs are tried on one source. More would explain more errors, at a compile each.
const MOST_TRIALS: usize = 12;

/// How gcc and clang word a syntax error.
const SYNTAX_ERRORS: [&str; 10] = [
    "stray '",
    "missing terminating",
    "conflict marker",
    "expected ",
    "without a previous 'if'",
    "two or more data types",
    "storage class specified for parameter",
    "old-style parameter declarations",
    "extraneous closing brace",
    "function definition is not allowed here",
];

pub fn is_syntax_error(diagnostic: &Diagnostic) -> bool {
    let message = &diagnostic.message;
    let is_about_types = message.contains("but argument") || message.contains("arguments to");
    is_error(diagnostic)
        && !is_about_types
        && !message.contains("[-W")
        && SYNTAX_ERRORS.iter().any(|sign| message.contains(sign))
}

/// A repair, and the edit that tests it.
pub struct SyntaxTrial {
    pub repair: Repair,
    place: Place,
    /// It keeps every line's number. For a stray `else` it only takes the `else` out of the way.
    splice: Splice,
    /// The error, as a report lists it.
    error: &'static str,
}

/// The syntax errors that a repair explains, and those that are left.
pub struct Explained {
    pub hints: Vec<Hint>,
    /// One for each repair.
    pub errors: Vec<Diagnostic>,
    /// What the compiler says of the repaired copy.
    pub left: Vec<Diagnostic>,
}

/// Repairs what it can of the errors that were `found`. `check` gives the diagnostics of a copy.
pub fn explain(
    source: &Source,
    mut found: Vec<Diagnostic>,
    check: impl Fn(&Source) -> Result<Vec<Diagnostic>>,
) -> Result<Explained> {
    let (mut copy, mut tries) = (source.clone(), 0..MOST_TRIALS);
    let (mut hints, mut errors) = (Vec::new(), Vec::new());
    'errors: while let Some(error) = found.iter().find(|it| is_syntax_error(it)).cloned() {
        for (trial, _) in trials(source, &copy, &error).into_iter().zip(&mut tries) {
            let repaired = edited(&copy, &trial.place, trial.splice.span, &trial.splice.text);
            let left = check(&repaired)?;
            let next = left.iter().find(|it| is_syntax_error(it));
            if next.is_none_or(|next| is_further(next, &error, &trial.place)) {
                (copy, found) = (repaired, left);
                hints.extend(trial.repair.hint);
                errors.push(Diagnostic {
                    severity: Severity::Error,
                    place: trial.place,
                    message: trial.error.to_owned(),
                });
                continue 'errors;
            }
        }
        break;
    }

    let mut semicolons = hints
        .iter_mut()
        .filter(|it| it.name == HintName::MissingSemicolon);
    if let Some(first) = semicolons.next() {
        let others: Vec<String> = semicolons
            .filter_map(|it| line_name(source, &it.place))
            .collect();
        if !others.is_empty() {
            first.message += &format!(". One is also missing on {}", others.join(", "));
        }
    }
    Ok(Explained {
        hints,
        errors,
        left: found,
    })
}

/// Whether the compiler, which now stops at `next`, got past `error` after an edit at `edited`.
fn is_further(next: &Diagnostic, error: &Diagnostic, edited: &Place) -> bool {
    // The error may have stood on the line after the edit, which has a fault of its own.
    let is_elsewhere = edited.file != error.place.file || edited.line < error.place.line;
    next.place.file != error.place.file
        || next.place.line > error.place.line
        || next.place.line == error.place.line && is_elsewhere && next.message != error.message
}

/// The repairs of `copy` that `error` may ask for, likeliest first. They quote the lines of `source`.
pub fn trials(source: &Source, copy: &Source, error: &Diagnostic) -> Vec<SyntaxTrial> {
    let files = file_of(source, &error.place).zip(file_of(copy, &error.place));
    let Some(((file, copied), line)) = files.zip(error.place.line) else {
        return Vec::new();
    };
    let own = FileCode {
        source,
        file,
        code: code(&copied.text),
    };
    let first = own.code.partition_point(|token| token.line < line);
    let on_line = first..own.code.partition_point(|token| token.line <= line);
    let elses = || on_line.clone().filter(|&at| own.code[at].is("else"));

    let mut trials = Vec::new();
    if error.message.contains("'else'") || error.message == "expected expression" {
        trials.extend(elses().next().map(|at| own.stray_else(at)));
    }
    trials.extend(elses().find_map(|at| own.else_with_condition(at)));
    // Compilers blame the line that lacks the `;` or the next. A prototype's error may come far later.
    let ends = on_line
        .clone()
        .chain(first.checked_sub(1))
        .chain(open_prototype(&own.code[..first]));
    for trial in ends.filter_map(|at| own.semicolon_after(at)) {
        let position = if error.message.contains("';'") {
            0
        } else {
            trials.len()
        };
        if trials.iter().all(|it| it.splice != trial.splice) {
            trials.insert(position, trial);
        }
    }
    // For a `;` that is missing at the end of a header, they blame the file that is read next.
    for (header, copied) in source.includes.iter().zip(&copy.includes) {
        let other = FileCode {
            source,
            file: header,
            code: code(&copied.text),
        };
        let end = other.code.len().checked_sub(1);
        let ends = open_prototype(&other.code)
            .or(end)
            .filter(|_| header.path != file.path);
        trials.splice(0..0, ends.and_then(|at| other.semicolon_after(at)));
    }
    trials
}

/// The code of one file, with the repairs that have been made so far.
struct FileCode<'a> {
    source: &'a Source,
    file: &'a SourceFile,
    code: Vec<Token<'a>>,
}

impl FileCode<'_> {
    /// The trial of `splice`, which is also the repair's edit, on the line of the token `at`.
    fn trial(
        &self,
        at: usize,
        name: HintName,
        says: &str,
        splice: Splice,
        error: &'static str,
    ) -> SyntaxTrial {
        let place = place(self.file, self.code[at].line);
        let hint = hint_at(name, self.source, place.clone(), says);
        let repair = Repair::new(hint, vec![(8, vec![splice.clone()])]);
        SyntaxTrial {
            repair,
            place,
            splice,
            error,
        }
    }

    fn stray_else(&self, at: usize) -> SyntaxTrial {
        let name = |line| line_name(self.source, &place(self.file, line)).unwrap_or_default();
        let says = format!(
            "has an else that belongs to no if. {}",
            why_no_if(&self.code[..at], name)
        );
        let (splice, error) = (
            Splice::new(self.code[at].span(), ""),
            "'else' without a previous 'if'",
        );
        let mut trial = self.trial(at, HintName::ElseWithoutIf, &says, splice, error);
        // Deleting the `else` is not what the student meant.
        trial.repair.edits.clear();
        trial
    }

    fn else_with_condition(&self, at: usize) -> Option<SyntaxTrial> {
        let says =
            "gives else a condition, which only an if takes. Write else if (...), or else alone";
        let (splice, error) = (
            Splice::new(self.code[at].span(), "else if"),
            "expected 'if' after 'else'",
        );
        let has_condition = self.code.get(at + 1)?.is("(");
        has_condition.then(|| self.trial(at, HintName::ElseWithoutIf, says, splice, error))
    }

    fn semicolon_after(&self, at: usize) -> Option<SyntaxTrial> {
        let last = may_lack_semicolon(&self.code, at).then(|| &self.code[at])?;
        let says = match self.code.get(at + 1) {
            Some(next) if next.line == last.line => {
                format!("lacks a ; after {}", String::from_utf8_lossy(last.text))
            }
            _ => "lacks a ; at its end".to_owned(),
        };
        let splice = Splice::insert(last.span().end, ";");
        Some(self.trial(
            at,
            HintName::MissingSemicolon,
            &says,
            splice,
            "expected ';'",
        ))
    }
}

/// A `for` on the line of `error` whose parentheses hold fewer than two `;`.
pub fn short_for(source: &Source, error: &Diagnostic) -> Option<Hint> {
    let code = code(&file_of(source, &error.place)?.text);
    let on_line = |token: &Token| Some(token.line) == error.place.line;
    let start = code
        .windows(2)
        .position(|it| it[0].is("for") && it[1].is("(") && on_line(&it[0]))?
        + 1;
    let end = (start..code.len())
        .take_while(|&at| on_line(&code[at]))
        .take(200)
        .find(|&at| opener(&code, at) == Some(start))?;
    let says = "has a for that lacks a ;. Its three parts stand between two of them: for (i = 0; i < n; i++)";
    let semicolons = code[start..end].iter().filter(|it| it.is(";")).count();
    (semicolons < 2).then(|| {
        hint_at(
            HintName::MissingSemicolon,
            source,
            error.place.clone(),
            says,
        )
    })
}
