//! What is known of the code: the likely bugs, the rules, and the compiler's words.

use maud::{Markup, html};

use super::parts::{self, BytesLeft, badge};
use crate::outcome::Record;
use crate::report::findings::{Finding, Kind, Tone};
use crate::report::reading::Reading;
use crate::report::wording::{capitalised, code, swapped_character};
use crate::text::one_line;

/// What to read first: the TA's comment, the likeliest cause, and the rules that cost points.
pub fn read_first(record: &Record, reading: &Reading<'_>) -> Markup {
    html! {
        @if let Some(comment) = &record.comment {
            div.lead.comment {
                h2 { "From the staff" }
                p { (code(comment.as_bytes())) }
            }
        }
        @for it in &reading.first { (lead(record, it)) }
    }
}

/// The other hints, and the notes.
pub fn read_later(record: &Record, reading: &Reading<'_>, mut left: BytesLeft) -> Markup {
    html! {
        @for it in &reading.rest {
            @match it.kind {
                Kind::Note => (left.take(html! { p.note { b { "Note" } " " (it.message) } }).unwrap_or_default()),
                // These have sections of their own.
                Kind::Compiler | Kind::Rule => {},
                _ => (lead(record, it)),
            }
        }
    }
}

fn lead(record: &Record, finding: &Finding) -> Markup {
    let class = match finding.kind {
        Kind::Cause => "cause",
        Kind::Fix => "fix",
        Kind::Aside => "aside",
        _ => "problem",
    };
    html! {
        div.lead.(class) {
            h2 { (capitalised(&finding.title)) @if let Some(tag) = &finding.tag { " " code { (tag) } } }
            (body(record, finding))
        }
    }
}

pub fn rules(record: &Record, all: &[Finding]) -> Markup {
    section(record, all, Kind::Rule, "rules", "Rules for the source")
}

pub fn compiler(record: &Record, all: &[Finding]) -> Markup {
    section(
        record,
        all,
        Kind::Compiler,
        "compiler",
        "What the compiler said",
    )
}

fn section(record: &Record, all: &[Finding], kind: Kind, class: &str, title: &str) -> Markup {
    let findings: Vec<&Finding> = all.iter().filter(|it| it.kind == kind).collect();
    html! {
        @if !findings.is_empty() {
            section.(class) {
                h2 { (title) }
                ul.card.findings {
                    @for it in findings {
                        li {
                            (badge(it.tone, &it.title))
                            @if let Some(tag) = &it.tag { span.quiet { " " (tag) } }
                            @if it.tone == Tone::Good { " " (it.message) } @else { (body(record, it)) }
                        }
                    }
                }
            }
        }
    }
}

fn body(record: &Record, finding: &Finding) -> Markup {
    let patch = &finding.patch;
    html! {
        p { (finding.message) }
        @for more in &finding.more { p { (more) } }
        @for place in &finding.places { (parts::source(place, Some(record))) }
        @if !patch.is_empty() { (parts::marked_diff(patch, |index| swapped_character(patch, index))) }
        @if let Some(case) = &finding.case { p.seen { "Seen on the case " code { (one_line(case)) } } }
    }
}
