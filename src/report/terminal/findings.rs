//! What is known of the code.

use anstyle::Style;

use super::case::diff_lines;
use super::layout::{BAD, BOLD, DIM, DOUBT, GOOD, Layout, sections};
use crate::outcome::{Hint, Named, Place, Record, RuleResult, Severity};
use crate::report::wording::{fix_places, fix_sentence, patch_lines};
use crate::text;

/// In brief, so many of the compiler's messages are shown.
const BRIEF_DIAGNOSTICS: usize = 4;

/// Why it did not run, the hints, where a fix lies, separate matters, warnings, rules and notes.
pub fn findings(submission: &Record, layout: &Layout) -> String {
    let status = submission.message.iter();
    let status = status.map(|it| labelled(BAD.bold(), submission.status.name(), it, layout));
    let (asides, causes): (Vec<&Hint>, Vec<&Hint>) =
        submission.hints.iter().partition(|hint| hint.aside);
    let aside = if submission.is_faultless() {
        "warning"
    } else {
        "also"
    };
    let notes = submission.notes.iter();
    let notes = notes.map(|note| labelled(DIM, "note", &text::visible(note.as_bytes()), layout));
    sections([
        status.collect(),
        causes
            .into_iter()
            .map(|it| hint(BOLD, "hint", it, layout))
            .collect(),
        fix(submission, layout),
        asides
            .into_iter()
            .map(|it| hint(DOUBT, aside, it, layout))
            .collect(),
        diagnostics(submission, layout),
        rules(submission, layout),
        notes.collect(),
    ])
}

/// Hints on their own, each with its source line and its case.
pub fn hints(hints: &[Hint], layout: &Layout) -> String {
    let each = |it: &Hint| hint(BOLD, if it.aside { "warning" } else { "hint" }, it, layout);
    hints.iter().map(each).collect()
}

fn labelled(style: Style, word: &str, text: &str, layout: &Layout) -> String {
    layout.wrap(
        &format!("{} ", layout.paint(style, format!("{word}:"))),
        text,
    )
}

fn hint(style: Style, word: &str, hint: &Hint, layout: &Layout) -> String {
    let case = hint.case.as_deref().map(text::one_line);
    let case = case.map(|case| layout.wrap("    seen on the case ", &case));
    labelled(
        style,
        word,
        &format!("{} [{}]", hint.message, hint.name),
        layout,
    ) + &source_line(&hint.place, layout)
        + &case.unwrap_or_default()
}

/// The patch if the record holds it, and else the lines that it changes.
fn fix(submission: &Record, layout: &Layout) -> String {
    let Some(fix) = &submission.fix else {
        return String::new();
    };
    let lines = match &fix.patch {
        Some(patch) => diff_lines(
            &patch_lines(patch),
            &Layout {
                whole: true,
                ..*layout
            },
        ),
        None => fix_places(submission)
            .iter()
            .map(|it| source_line(it, layout))
            .collect(),
    };
    labelled(BOLD, "nearly there", &fix_sentence(fix), layout) + &lines
}

fn source_line(place: &Place, layout: &Layout) -> String {
    let (Some(file), Some(line)) = (&place.file, place.line) else {
        return String::new();
    };
    let source = place.source_line.as_deref().unwrap_or_default().trim();
    layout.clip(format!("    {}:{line} | {source}", text::one_line(file)).trim_end()) + "\n"
}

fn diagnostics(submission: &Record, layout: &Layout) -> String {
    let all = &submission.diagnostics;
    let most = if layout.whole {
        all.len()
    } else {
        BRIEF_DIAGNOSTICS
    };
    let mut text = String::new();
    for diagnostic in all.iter().take(most) {
        let word = match diagnostic.severity {
            Severity::Error => layout.paint(BAD, "compiler error:"),
            Severity::Warning => layout.paint(DOUBT, "compiler warning:"),
        };
        text += &layout.wrap(&format!("{word} "), &diagnostic.message);
        text += &source_line(&diagnostic.place, layout);
    }
    if all.len() > most {
        text += &layout.wrap(
            "",
            &format!("… and {} more from the compiler", all.len() - most),
        );
    }
    text
}

fn rules(submission: &Record, layout: &Layout) -> String {
    let mut text = String::new();
    for check in &submission.rules {
        let style = match check.result {
            RuleResult::Pass => GOOD,
            _ if submission.penalty(check.name).is_some() => BAD,
            _ => DOUBT,
        };
        text += &layout.wrap(
            "rule ",
            &format!(
                "{}: {}, {}",
                check.name,
                layout.paint(style, check.result),
                check.message
            ),
        );
        if check.result != RuleResult::Pass {
            text += &source_line(&check.place, layout);
        }
    }
    text
}
