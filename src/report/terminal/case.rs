//! One case: its verdict, the drawing and the diff.

use super::board;
use super::diff::diff;
use super::layout::{Layout, colour, sections};
use crate::outcome::{Failure, Judgement};
use crate::report::findings::Tone;
use crate::report::wording::{command_line, given_file, numbered_lines};
use crate::text;

/// The most lines of an output in a brief report.
const BRIEF_LINES: usize = 12;

/// A failing case, with the command that repeats it.
pub fn failure(failure: &Failure, layout: &Layout) -> String {
    sections([explained(failure, layout), repeat(failure, layout)])
}

/// A failing case in a few lines.
pub fn mention(failure: &Failure, layout: &Layout) -> String {
    heading(failure, layout) + &standard_error(failure, layout) + &repeat(failure, layout)
}

/// A visible case that has failed, for `check` to show while the others still run.
pub fn early_failure(case: &str, judgement: &Judgement, layout: &Layout) -> String {
    verdict(case, judgement, layout) + &layout.wrap("  ", "(the full report follows)")
}

/// A case's verdict, its input, and what is wrong with the output.
pub fn explained(failure: &Failure, layout: &Layout) -> String {
    let explanation = &failure.explanation;
    let drawing = explanation
        .replay
        .as_ref()
        .map(|replay| board::replay(replay, failure, layout));
    let shows_output = layout.whole || (explanation.diff.is_empty() && drawing.is_none());
    let note = |note: Option<String>| note.map(|it| layout.wrap("  ", &it)).unwrap_or_default();
    sections([
        heading(failure, layout) + &input(failure, layout),
        note(failure.so_far_note()),
        drawing.unwrap_or_default(),
        diff(explanation, layout),
        note(failure.lost_output().map(str::to_owned)),
        output(failure, shows_output, layout),
        answer(failure, shows_output, layout),
        standard_error(failure, layout),
    ])
}

/// What the program is given.
pub fn input(failure: &Failure, layout: &Layout) -> String {
    let mut text = String::new();
    text.extend(command_line(&failure.args).map(|it| format!("  run as: {it}\n")));
    for file in &failure.files {
        let title = given_file(file);
        text += &match file.start.as_deref().filter(|it| !it.is_empty()) {
            Some(start) => layout.block(&format!("{title}:"), start, BRIEF_LINES),
            None => layout.wrap("  ", &title),
        };
    }
    match failure.input.is_empty() && !text.is_empty() {
        true => text,
        false => text + &standard_input(failure, layout),
    }
}

/// A puzzle's input fits on one line. In an exercise's, every space and line break may matter.
fn standard_input(failure: &Failure, layout: &Layout) -> String {
    if failure.input.is_empty() {
        layout.wrap("  ", "the input is empty, and there are no arguments")
    } else if layout.whole || failure.answer.is_some() {
        let note = failure.input_note().map(|note| format!(" ({note})"));
        let title = format!("input{}:", note.unwrap_or_default());
        layout.block(&title, &failure.input, BRIEF_LINES)
    } else {
        let lines: Vec<&str> = failure.input.lines().collect();
        layout.wrap("  input: ", &lines.join(" / "))
    }
}

fn answer(failure: &Failure, is_shown: bool, layout: &Layout) -> String {
    match failure.answer.as_deref().filter(|_| is_shown) {
        None => String::new(),
        Some("") => layout.wrap("  ", "a right program prints nothing"),
        Some(answer) => layout.block("a right output:", answer, BRIEF_LINES),
    }
}

/// The start of the output if it `shows_start`, and the part that the message cites.
fn output(failure: &Failure, shows_start: bool, layout: &Layout) -> String {
    let cited_line = failure.cited.as_ref().map(|cited| cited.line);
    let numbered = |title: &str, text: &str, first: usize, most: usize| {
        let width = (first + text.lines().count().min(most)).to_string().len();
        let lines = numbered_lines(text, first)
            .take(most)
            .map(|(number, line)| {
                let mark = if number.is_some() && number == cited_line {
                    '>'
                } else {
                    ' '
                };
                let number = number.map(|it| it.to_string()).unwrap_or_default();
                layout.clip(format!("  {mark} {number:>width$} | {line}").trim_end()) + "\n"
            });
        layout.wrap("  ", title) + &lines.collect::<String>()
    };
    let all = failure.output.lines().count();
    let shown = match shows_start {
        false => 0,
        true => all.min(layout.most(BRIEF_LINES)),
    };
    let mut parts = Vec::new();
    if shown > 0 {
        let rest = if shown < all { "    …\n" } else { "" };
        parts.push(numbered("your output:", &failure.output, 1, shown) + rest);
    }
    let mut shown = numbered_lines(&failure.output, 1).take(shown);
    let is_shown = shown.any(|(number, _)| number == cited_line)
        || failure.explanation.first_difference.is_some();
    if let Some(cited) = failure.cited.as_ref().filter(|_| !is_shown) {
        // A cited line may be the first row of a position.
        let replay = failure.explanation.replay.as_ref();
        let rows = replay.map_or(0, |it| it.board.rows.len()).max(2);
        let title = format!("around output line {}:", cited.line);
        parts.push(numbered(
            &title,
            &cited.text,
            cited.first,
            cited.line - cited.first + rows,
        ));
    }
    sections(parts)
}

fn standard_error(failure: &Failure, layout: &Layout) -> String {
    match failure.stderr.as_str() {
        "" => String::new(),
        text => layout.block("your standard error:", text, BRIEF_LINES),
    }
}

fn verdict(case: &str, judgement: &Judgement, layout: &Layout) -> String {
    let label = layout.paint(
        colour(Tone::of_verdict(judgement.verdict)).bold(),
        judgement.label(),
    );
    layout.wrap("", &format!("case {}: {label}", text::one_line(case)))
        + &layout.wrap("  ", &judgement.message)
}

fn heading(failure: &Failure, layout: &Layout) -> String {
    let mut text = verdict(&failure.case, &failure.judgement, layout);
    if !failure.others.is_empty() {
        let others = text::list(failure.others.iter().map(String::as_str), 2);
        text += &layout.wrap("  the same verdict on ", &others);
    }
    text
}

fn repeat(failure: &Failure, layout: &Layout) -> String {
    if layout.whole {
        return String::new();
    }
    // Not wrapped, so that it can be pasted.
    format!("  see all of it: {}\n", text::one_line(&failure.command))
}
