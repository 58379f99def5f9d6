//! Small pieces that several sections use.

use std::fmt::Write;

use maud::{Markup, html};

use crate::outcome::{Judgement, Place, Record, Setup, Verdict};
use crate::text::one_line;

/// How good a piece of news is. Each tone has a sign as well as a colour.
#[derive(Clone, Copy)]
pub enum Tone {
    Good,
    Mixed,
    Bad,
}

impl Tone {
    /// The CSS class that gives the colour and the sign.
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
    let tone = match judgement.verdict {
        Verdict::Accepted => Tone::Good,
        Verdict::Presentation => Tone::Mixed,
        _ => Tone::Bad,
    };
    badge(tone, &judgement.label())
}

/// A bar that is `part / whole` full. It only repeats a figure that stands beside it.
pub fn bar(part: i64, whole: i64) -> Markup {
    let percent = (part * 100 / whole.max(1)).clamp(0, 100);
    html! { div.bar style={ "--full:" (percent) "%" } {} }
}

/// The file, the line number and the text of the line, as far as they are known.
pub fn source(place: &Place) -> Markup {
    let file = place.file.as_deref().map(one_line);
    let line = place.line.map(|line| format!("line {line}"));
    let name: Vec<String> = file.into_iter().chain(line).collect();
    html! {
        @if !name.is_empty() {
            div.source {
                span { (name.join(", ")) }
                @if let Some(text) = &place.source_line { code { (text.trim()) } }
            }
        }
    }
}

/// The student's name, as a link to their page if they have one.
pub fn link(submission: &Record) -> Markup {
    let id = one_line(&submission.id);
    html! {
        @match &submission.report {
            Some(path) => a href=(relative_url(path)) { (id) },
            None => (id),
        }
    }
}

fn relative_url(path: &str) -> String {
    let mut url = String::new();
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-_.".contains(&byte) {
            url.push(byte.into());
        } else {
            let _ = write!(url, "%{byte:02X}");
        }
    }
    url
}

/// Text whose white space matters.
pub fn preformatted(text: &str) -> Markup {
    // A browser drops a newline that directly follows `<pre>`, and not one inside `<code>`.
    html! { pre { code { (text) } } }
}

/// What is needed to repeat the grades of the assignments that `is_shown` picks.
pub fn footer(setup: &Setup, is_shown: impl Fn(&str) -> bool) -> Markup {
    html! {
        footer {
            h2 { "How this was graded" }
            dl {
                dt { "Configuration" } dd { (one_line(&setup.config)) }
                @for assignment in setup.assignments.iter().filter(|it| is_shown(&it.name)) {
                    dt { (assignment.title) }
                    dd {
                        @if let Some(version) = &assignment.compiler_version {
                            code { (one_line(&assignment.compile.join(" "))) } br;
                            (version) br;
                        }
                        "Cases: " (one_line(&assignment.cases))
                    }
                }
                @for protection in setup.protections.iter().filter(|it| !it.active) {
                    dt { "Missing protection" } dd { (protection.name) ": " (protection.detail) }
                }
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
}
