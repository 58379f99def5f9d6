//! One case: its verdict, the drawing and the diff.

use anstyle::Style;

use super::board;
use super::layout::{BAD, DIM, DOUBT, GOOD, Layout, sections};
use crate::outcome::{DiffLine, Failure, Judgement, Record, Verdict};
use crate::text;

/// In brief, an output shows this many lines.
const BRIEF_LINES: usize = 12;
/// A diff needs room for the tallest position of a built-in case, as printed and as expected.
const BRIEF_DIFF_LINES: usize = 18;

/// A failing case, with the command that repeats it.
pub fn failure(submission: &Record, failure: &Failure, layout: &Layout) -> String {
    sections([
        explained(failure, layout),
        repeat(submission, failure, layout),
    ])
}

/// A failing case in a few lines.
pub fn mention(submission: &Record, failure: &Failure, layout: &Layout) -> String {
    heading(failure, layout) + &repeat(submission, failure, layout)
}

/// A visible case that has failed, for `check` to show while the others still run.
pub fn early_failure(case: &str, judgement: &Judgement, layout: &Layout) -> String {
    verdict(case, judgement, layout) + &layout.wrap("  ", "(the full report follows)")
}

/// A case's verdict, its input, and what is wrong with the output.
pub fn explained(failure: &Failure, layout: &Layout) -> String {
    let explanation = &failure.explanation;
    let input = match failure.input.lines().collect::<Vec<&str>>().join(" / ") {
        _ if layout.whole => layout.block("input:", &failure.input, 0),
        short => layout.wrap("  input: ", &short),
    };
    let drawing = explanation
        .replay
        .as_ref()
        .map(|replay| board::replay(replay, &failure.judgement.message, layout));
    let shows_output = layout.whole || (explanation.diff.is_empty() && drawing.is_none());
    let stream = |title: &str, text: &str, shown: bool| match text {
        "" => String::new(),
        _ if shown => layout.block(title, text, BRIEF_LINES),
        _ => String::new(),
    };
    sections([
        heading(failure, layout) + &input,
        drawing.unwrap_or_default(),
        diff(&explanation.diff, layout),
        failure
            .lost_output()
            .map(|note| layout.wrap("  ", note))
            .unwrap_or_default(),
        stream("your output:", &failure.output, shows_output),
        stream(
            "your standard error:",
            &failure.stderr,
            layout.whole || failure.judgement.verdict == Verdict::RuntimeError,
        ),
    ])
}

fn style(judgement: &Judgement) -> Style {
    match judgement.verdict {
        Verdict::Accepted => GOOD,
        Verdict::Presentation => DOUBT,
        _ => BAD,
    }
}

fn verdict(case: &str, judgement: &Judgement, layout: &Layout) -> String {
    let label = layout.paint(style(judgement).bold(), judgement.label());
    layout.wrap("", &format!("{}: {label}", text::one_line(case)))
        + &layout.wrap("  ", &judgement.message)
}

fn heading(failure: &Failure, layout: &Layout) -> String {
    let mut text = verdict(&failure.case, &failure.judgement, layout);
    if !failure.others.is_empty() {
        let others = text::list(failure.others.iter().map(String::as_str), 2);
        text += &layout.wrap("  the same fault on ", &others);
    }
    text
}

fn repeat(submission: &Record, failure: &Failure, layout: &Layout) -> String {
    if layout.whole {
        return String::new();
    }
    // Not wrapped, so that it can be pasted.
    format!(
        "  see all of it: {}\n",
        text::one_line(&submission.repeat_command(&failure.case))
    )
}

fn diff(lines: &[DiffLine], layout: &Layout) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let mut text = layout.wrap(
        "  ",
        "your output (-) against the nearest legal answer (+):",
    );
    let most = if layout.whole {
        lines.len()
    } else {
        BRIEF_DIFF_LINES
    };
    for line in lines.iter().take(most) {
        let (style, line) = match line {
            DiffLine::Same(line) => (Style::new(), format!("      {line}")),
            DiffLine::Printed(line) => (BAD, format!("    - {line}")),
            DiffLine::Expected(line) => (GOOD, format!("    + {line}")),
            DiffLine::Skipped(count) => (DIM, format!("    … {}", text::count(*count, "line"))),
        };
        text += &(layout.paint(style, layout.clip(line.trim_end())) + "\n");
    }
    if lines.len() > most {
        text += "    …\n";
    }
    text.trim_end().to_owned() + "\n"
}
