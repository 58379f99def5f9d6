//! Lines taken out (-) and put in (+).

use anstyle::Style;
use textwrap::core::display_width;

use super::layout::{BAD, DIM, GOOD, Layout};
use crate::outcome::{DiffLine, Explanation};
use crate::report::wording::invisible_signs;
use crate::text;

/// A diff needs room for the tallest position of a built-in case, as printed and as expected.
const BRIEF_DIFF_LINES: usize = 18;

/// An output against the answer, with a title and a legend.
pub fn diff(explanation: &Explanation, layout: &Layout) -> String {
    let lines = &explanation.diff;
    if lines.is_empty() {
        return String::new();
    }
    let title = format!(
        "your {} (-) against {} (+):",
        explanation.file.as_deref().unwrap_or("output"),
        explanation.compared_with()
    );
    let legend = match invisible_signs(lines).join("; ") {
        meanings if meanings.is_empty() => meanings,
        meanings => layout.wrap("  ", &format!("({meanings})")),
    };
    layout.wrap("  ", &title)
        + &diff_lines(lines, |index| explanation.marked(index), layout)
        + &legend
}

/// `marked` splits the line at an index around the piece to point at, if it has one.
pub fn diff_lines<'a>(
    lines: &[DiffLine],
    marked: impl Fn(usize) -> Option<[&'a str; 3]>,
    layout: &Layout,
) -> String {
    let mut text = String::new();
    let most = layout.most(BRIEF_DIFF_LINES);
    for (index, line) in lines.iter().enumerate().take(most) {
        let (style, sign, line) = match line {
            DiffLine::Same(line) => (Style::new(), ' ', line.clone()),
            DiffLine::Printed(line) => (BAD, '-', line.clone()),
            DiffLine::Expected(line) => (GOOD, '+', line.clone()),
            DiffLine::Skipped(count) => (DIM, '…', text::count(*count, "line")),
        };
        text += &match marked(index) {
            Some(pieces) => pointed_at(style, sign, pieces, layout),
            None => layout.paint(style, layout.clip(format!("    {sign} {line}").trim_end())),
        };
        text.push('\n');
    }
    if lines.len() > most {
        text += "    …\n";
    }
    text.trim_end().to_owned() + "\n"
}

/// A line with carets under its mark. It is not clipped, which could cut the mark off.
fn pointed_at(
    style: Style,
    sign: char,
    [before, mark, after]: [&str; 3],
    layout: &Layout,
) -> String {
    let before = format!("    {sign} {before}");
    let carets = "^".repeat(display_width(mark).max(1));
    format!(
        "{}{}{}\n{}{}",
        layout.paint(style, &before),
        layout.paint(style.bold(), mark),
        layout.paint(style, after),
        " ".repeat(display_width(&before)),
        layout.paint(style.bold(), carets)
    )
}
