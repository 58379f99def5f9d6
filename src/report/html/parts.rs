//! Small pieces that several sections use.

use maud::{Markup, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::outcome::{DiffLine, Judgement, Place, Record, Setup};
use crate::report::findings::Tone;
use crate::text::{count, one_line};

/// Up to so many names stand in full view. More would push the next item off the screen.
const UNFOLDED_NAMES: usize = 12;

impl Tone {
    /// The CSS class. It gives a sign as well as a colour, for readers who cannot tell colours.
    pub fn class(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Mixed => "mixed",
            Self::Bad => "bad",
        }
    }
}

/// A short label in a tone.
pub fn badge(tone: Tone, label: &str) -> Markup {
    html! { span.badge.(tone.class()) { (label) } }
}

/// The badge of a verdict and its fault.
pub fn verdict(judgement: &Judgement) -> Markup {
    badge(Tone::of_verdict(judgement.verdict), &judgement.label())
}

/// A bar that is `part / whole` full. It only repeats a figure that stands beside it.
pub fn bar(part: i64, whole: i64) -> Markup {
    html! { div.bar style={ "--full:" (percent(part, whole)) "%" } {} }
}

/// How full a bar is.
pub fn percent(part: i64, whole: i64) -> i64 {
    (part * 100 / whole.max(1)).clamp(0, 100)
}

/// The id of a marked line in the listing of the file with this index.
pub fn line_anchor(record: &Record, file: usize, line: usize) -> String {
    format!("{}-{file}-{line}", record.assignment)
}

/// The file, the line number and the text of the line, as far as they are known. They link to the
/// listing of `marked_in`, which must be on the page and mark that line.
pub fn source(place: &Place, marked_in: Option<&Record>) -> Markup {
    let file = place.file.as_deref().map(one_line);
    let line = place.line.map(|line| format!("source line {line}"));
    let name = file.into_iter().chain(line).collect::<Vec<_>>().join(", ");
    let anchor = marked_in
        .filter(|it| it.details.correction.is_none())
        .and_then(|record| {
            let mut paths = record.details.sources.iter().map(|source| &source.path);
            let file = paths.position(|path| Some(path) == place.file.as_ref())?;
            Some(line_anchor(record, file, place.line?))
        });
    html! {
        @if !name.is_empty() {
            div.source {
                @match anchor {
                    Some(anchor) => a href={ "#" (anchor) } { (name) },
                    None => span { (name) },
                }
                @if let Some(text) = &place.source_line { code { (text.trim()) } }
            }
        }
    }
}

/// Lines taken out and put in.
pub fn diff(lines: &[DiffLine]) -> Markup {
    marked_diff(lines, |_| None)
}

/// A [`diff`] in which `marked` splits the line at an index around the piece to point at.
pub fn marked_diff<'a>(
    lines: &[DiffLine],
    marked: impl Fn(usize) -> Option<[&'a str; 3]>,
) -> Markup {
    let changed = |index: usize, text: &str| match marked(index) {
        Some([before, mark, after]) => html! { (before) mark { (mark) } (after) },
        None => html! { (text) },
    };
    html! {
        pre.diff { code {
            @for (index, line) in lines.iter().enumerate() {
                @match line {
                    DiffLine::Same(text) => span { "  " (text) },
                    DiffLine::Printed(text) => del { "− " (changed(index, text)) },
                    DiffLine::Expected(text) => ins { "+ " (changed(index, text)) },
                    DiffLine::Skipped(lines) => span.quiet { "⋮ " (count(*lines, "line")) },
                }
            }
        } }
    }
}

/// The student's name, as a link from the class page to their staff page if they have one.
pub fn link(record: &Record) -> Markup {
    let id = one_line(&record.id);
    html! {
        @match record.staff.staff_report.as_ref().or(record.report.as_ref()) {
            Some(path) => a href=(relative_url(path)) { (id) },
            None => (id),
        }
    }
}

/// Links to `students`, as far as there is room. Many are folded away behind their number.
pub fn links(students: &[&Record], mut left: BytesLeft) -> Markup {
    let shown: Vec<Markup> = students
        .iter()
        .map_while(|it| left.take(link(it)))
        .collect();
    let names = html! {
        p.names {
            @for (index, link) in shown.iter().enumerate() { @if index > 0 { ", " } (link) }
            @if shown.len() < students.len() {
                " and " (students.len() - shown.len()) " more, left out to keep this page small"
            }
        }
    };
    html! {
        @if students.len() <= UNFOLDED_NAMES { (names) } @else {
            details.many { summary { "The " (students.len()) " students" } (names) }
        }
    }
}

/// A path as a link's target.
pub fn relative_url(path: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'-')
        .remove(b'_')
        .remove(b'.');
    utf8_percent_encode(path, ESCAPED).to_string()
}

/// Text whose white space matters.
pub fn preformatted(text: &str) -> Markup {
    // A browser drops a newline that directly follows `<pre>`, and not one inside `<code>`.
    html! { pre { code { (text) } } }
}

/// What is needed to repeat the grades of the assignments that `is_shown` picks.
pub fn footer(setup: &Setup, is_shown: impl Fn(&str) -> bool) -> Markup {
    let machine = html! {
        dt { "Configuration" } dd { (one_line(&setup.config)) }
        @for assignment in setup.assignments.iter().filter(|it| is_shown(&it.name)) {
            dt { "Cases of " (assignment.name) } dd { (one_line(&assignment.cases)) }
        }
        @for protection in setup.protections.iter().filter(|it| !it.active) {
            dt { "Missing protection" } dd { (protection.name) ": " (protection.detail) }
        }
    };
    footer_with(setup, is_shown, machine)
}

/// The [`footer`] without what is about the machine that graded.
pub fn student_footer(setup: &Setup, is_shown: impl Fn(&str) -> bool) -> Markup {
    footer_with(setup, is_shown, html! {})
}

fn footer_with(setup: &Setup, is_shown: impl Fn(&str) -> bool, more: Markup) -> Markup {
    html! {
        footer {
            h2 { "How this was graded" }
            dl {
                @for assignment in setup.assignments.iter().filter(|it| is_shown(&it.name)) {
                    @if let Some(version) = &assignment.compiler_version {
                        dt { (assignment.title) }
                        dd { code { (one_line(&assignment.compile.join(" "))) } br; (version) }
                    }
                }
                (more)
                dt { "Grader" } dd { "version " (setup.grader_version) }
            }
        }
    }
}

/// The bytes that a section may still take, which keeps a page small enough to mail.
pub struct BytesLeft(pub usize);

impl BytesLeft {
    /// `markup`, if there is room for it.
    pub fn take(&mut self, markup: Markup) -> Option<Markup> {
        self.0 = self.0.checked_sub(markup.0.len())?;
        Some(markup)
    }

    /// Counts the bytes of `markup` and returns it, even if there is no room for it.
    pub fn spend(&mut self, markup: Markup) -> Markup {
        self.0 = self.0.saturating_sub(markup.0.len());
        markup
    }

    /// Calls `render` with `percent` of the bytes left. What it does not use stays available.
    pub fn share(&mut self, percent: usize, render: impl FnOnce(Self) -> Markup) -> Markup {
        let markup = render(Self(self.0 * percent / 100));
        self.spend(markup)
    }

    /// The items of a list, as far as there is room, and how many `noun`s are left out.
    pub fn items(mut self, items: impl ExactSizeIterator<Item = Markup>, noun: &str) -> Markup {
        let all = items.len();
        let shown: Vec<Markup> = items
            .map_while(|it| self.take(html! { li { (it) } }))
            .collect();
        html! {
            @for item in &shown { (item) }
            @if shown.len() < all {
                li.quiet { (count(all - shown.len(), noun)) ", left out to keep this page small" }
            }
        }
    }
}
