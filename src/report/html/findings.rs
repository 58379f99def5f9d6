//! What is known of the code: the likely bugs, the rules, and the compiler's words.

use maud::{Markup, html};

use super::parts::{self, BytesLeft, badge};
use crate::outcome::{Hint, Named, Record, RuleCheck, RuleResult};
use crate::report::findings::{Findings, Tone, in_reading_order};
use crate::report::wording::{
    code, fix_checks, fix_places, fix_sentence, patch_lines, swapped_character,
};
use crate::text::{one_line, visible};

/// What to read first: the TA's comment, why there are no cases, where to look, and the notes.
pub fn read_first(record: &Record, mut left: BytesLeft) -> Markup {
    html! {
        @if let Some(comment) = &record.comment {
            div.lead.comment {
                h2 { "From the staff" }
                p { (code(comment.as_bytes())) }
            }
        }
        @for findings in in_reading_order(record) {
            @match findings {
                Findings::NotRun(why) => div.lead.problem { h2 { (record.status) } p { (why) } },
                Findings::Causes(hints) | Findings::Asides(hints) => {
                    @for it in hints { (hint(record, it)) }
                },
                Findings::Fix(fix) => div.lead.fix {
                    h2 { "Nearly there" }
                    p { (fix_sentence(record, fix)) }
                    @for place in fix_places(record) { (parts::source(&place, Some(record))) }
                    @if let Some(patch) = &fix.patch {
                        @let lines = patch_lines(patch);
                        (parts::marked_diff(&lines, |index| swapped_character(&lines, index)))
                        p { (fix_checks(fix.checked_inputs)) "." }
                    }
                },
                Findings::Notes(notes) => {
                    @for note in notes.iter().map_while(|it| left.take(note(it))) { (note) }
                },
                // These have sections of their own.
                Findings::Compiler(_) | Findings::Rules(_) => {},
            }
        }
    }
}

fn note(note: &str) -> Markup {
    html! { p.note { b { "Note" } " " (visible(note.as_bytes())) } }
}

fn hint(record: &Record, hint: &Hint) -> Markup {
    let title = match (hint.aside, record.is_faultless()) {
        (false, _) => "Hint",
        (true, false) => "A separate matter",
        (true, true) => "Warning",
    };
    html! {
        div.lead.aside[hint.aside] {
            h2 { (title) " " code { (hint.name) } }
            p { (hint.message) }
            (parts::source(&hint.place, Some(record)))
            @if let Some(case) = &hint.case {
                p.seen { "Seen on the case " code { (one_line(case)) } }
            }
        }
    }
}

/// Each source rule, with its result and its cost.
pub fn rules(record: &Record) -> Markup {
    let cost = |rule: &RuleCheck| {
        let penalty = record.penalty(rule.name);
        match (rule.result, penalty) {
            (RuleResult::Pass, _) => None,
            _ if record.details.scoring.is_set_by_hand => None,
            (_, Some(penalty)) => Some(format!("costs {}%", penalty.percent)),
            (_, None) => Some("costs nothing".to_owned()),
        }
    };
    html! {
        @if !record.rules.is_empty() {
            section.rules {
                h2 { "Rules for the source" }
                ul.card.findings {
                    @for rule in &record.rules {
                        li {
                            (badge(Tone::of_rule(record, rule), rule.result.name()))
                            div {
                                b { (rule.name) }
                                @if let Some(cost) = cost(rule) { span.quiet { " · " (cost) } }
                                p { (rule.message) }
                                @let marked_in = (rule.result != RuleResult::Pass).then_some(record);
                                @if rule.place.line.is_some() { (parts::source(&rule.place, marked_in)) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The compiler's errors and warnings.
pub fn compiler(record: &Record) -> Markup {
    html! {
        @if !record.diagnostics.is_empty() {
            section.compiler {
                h2 { "What the compiler said" }
                ul.card.findings {
                    @for diagnostic in &record.diagnostics {
                        li {
                            (badge(Tone::of_diagnostic(diagnostic), diagnostic.severity.name()))
                            div { p { (diagnostic.message) } (parts::source(&diagnostic.place, Some(record))) }
                        }
                    }
                }
            }
        }
    }
}
