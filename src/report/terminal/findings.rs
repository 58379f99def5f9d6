//! What is known of the code.

use anstyle::Style;

use super::diff::diff_lines;
use super::layout::{BAD, BOLD, DIM, DOUBT, GOOD, Layout, sections};
use crate::outcome::{Diagnostic, Fix, Hint, Named, Place, Record, RuleCheck, RuleResult};
use crate::report::findings::{Findings, Tone, in_reading_order};
use crate::report::wording::{
    fix_checks, fix_places, fix_sentence, patch_lines, swapped_character,
};
use crate::text;

/// The most compiler messages in a brief report.
const BRIEF_DIAGNOSTICS: usize = 4;

/// All findings of `submission`, with an empty line between two kinds.
pub fn findings(submission: &Record, layout: &Layout) -> String {
    let aside = if submission.is_faultless() {
        "warning"
    } else {
        "also"
    };
    let each_hint = |hints: Vec<&Hint>, style, word| {
        hints
            .into_iter()
            .map(|it| hint(style, word, it, layout))
            .collect()
    };
    let note = |note: &String| labelled(DIM, "note", &text::visible(note.as_bytes()), layout);
    sections(in_reading_order(submission).map(|findings| match findings {
        Findings::NotRun(why) => labelled(BAD.bold(), submission.status.name(), why, layout),
        Findings::Causes(hints) => each_hint(hints, BOLD, "hint"),
        Findings::Fix(found) => fix(submission, found, layout),
        Findings::Asides(hints) => each_hint(hints, DOUBT, aside),
        Findings::Compiler(all) => diagnostics(all, layout),
        Findings::Rules(checks) => rules(submission, checks, layout),
        Findings::Notes(notes) => notes.iter().map(note).collect(),
    }))
}

fn colour(tone: Tone) -> Style {
    match tone {
        Tone::Good => GOOD,
        Tone::Mixed => DOUBT,
        Tone::Bad => BAD,
    }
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
fn fix(submission: &Record, fix: &Fix, layout: &Layout) -> String {
    let lines = match &fix.patch.as_deref().map(patch_lines) {
        Some(patch) => diff_lines(
            patch,
            |index| swapped_character(patch, index),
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
    let mut sentence = fix_sentence(submission, fix);
    if fix.patch.is_some() {
        sentence += &format!(". {}", fix_checks(fix.checked_inputs));
    }
    labelled(BOLD, "nearly there", &sentence, layout) + &lines
}

fn source_line(place: &Place, layout: &Layout) -> String {
    let (Some(file), Some(line)) = (&place.file, place.line) else {
        return String::new();
    };
    let source = place.source_line.as_deref().unwrap_or_default().trim();
    layout.clip(format!("    {}:{line} | {source}", text::one_line(file)).trim_end()) + "\n"
}

fn diagnostics(all: &[Diagnostic], layout: &Layout) -> String {
    let most = if layout.whole {
        all.len()
    } else {
        BRIEF_DIAGNOSTICS
    };
    let mut text = String::new();
    for diagnostic in all.iter().take(most) {
        let word = format!("compiler {}:", diagnostic.severity);
        let word = layout.paint(colour(Tone::of_diagnostic(diagnostic)), word);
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

fn rules(submission: &Record, checks: &[RuleCheck], layout: &Layout) -> String {
    let mut text = String::new();
    for check in checks {
        let style = colour(Tone::of_rule(submission, check));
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
