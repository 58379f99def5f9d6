//! What is known of the code: the likely bugs, the rules, and the compiler's words.

use maud::{Markup, html};

use super::parts::{self, BytesLeft, badge};
use crate::outcome::Record;
use crate::report::findings::{Finding, Kind, in_reading_order};
use crate::report::wording::{capitalised, code, swapped_character};
use crate::text::one_line;

/// What to read first: the TA's comment, why there are no cases, where to look, and the notes.
pub fn read_first(record: &Record, mut left: BytesLeft) -> Markup {
    let lead = |class: &str, it: &Finding| {
        html! {
            div.lead.(class) {
                h2 { (capitalised(&it.title)) @if let Some(tag) = &it.tag { " " code { (tag) } } }
                (body(record, it))
            }
        }
    };
    html! {
        @if let Some(comment) = &record.comment {
            div.lead.comment {
                h2 { "From the staff" }
                p { (code(comment.as_bytes())) }
            }
        }
        @for it in &in_reading_order(record) {
            @match it.kind {
                Kind::NotRun => (lead("problem", it)),
                Kind::Cause => (lead("cause", it)),
                Kind::Fix => (lead("fix", it)),
                Kind::Aside => (lead("aside", it)),
                Kind::Note => (left.take(html! { p.note { b { "Note" } " " (it.message) } }).unwrap_or_default()),
                // These have sections of their own.
                Kind::Compiler | Kind::Rule => {},
            }
        }
    }
}

pub fn rules(record: &Record) -> Markup {
    section(record, Kind::Rule, "rules", "Rules for the source")
}

pub fn compiler(record: &Record) -> Markup {
    section(record, Kind::Compiler, "compiler", "What the compiler said")
}

fn section(record: &Record, kind: Kind, class: &str, title: &str) -> Markup {
    let mut findings = in_reading_order(record);
    findings.retain(|it| it.kind == kind);
    html! {
        @if !findings.is_empty() {
            section.(class) {
                h2 { (title) }
                ul.card.findings {
                    @for it in &findings {
                        li {
                            (badge(it.tone, &it.title))
                            @if let Some(tag) = &it.tag { span.quiet { " " (tag) } }
                            (body(record, it))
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
        @for place in &finding.places { (parts::source(place, Some(record))) }
        @if !patch.is_empty() { (parts::marked_diff(patch, |index| swapped_character(patch, index))) }
        @if let Some(case) = &finding.case { p.seen { "Seen on the case " code { (one_line(case)) } } }
    }
}
