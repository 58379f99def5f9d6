//! A student's page: the score, then what to mend, then the detail.

use maud::{Markup, html};

use super::parts::{self, BytesLeft, Tone, badge};
use super::{cases, document, failure, score};
use crate::outcome::{Named, Record, RuleCheck, RuleResult, Setup, Severity, Status, Verdict};
use crate::text::{count, one_line};

/// The bytes of one page for the failures in full, and for the list of cases.
const FAILURE_BYTES: usize = 260_000;
const CASE_BYTES: usize = 120_000;

/// The page of one student, with a part for each of their `submissions`.
pub fn student_page(view: &crate::outcome::StudentView) -> String {
    let (setup, submissions) = (&view.setup, &view.submissions);
    let id = submissions.first().map(|first| one_line(&first.id));
    let shares = submissions.len();
    let body = html! {
        @for submission in submissions {
            article {
                // The compiler and the rules come early when they are what costs points.
                (heading(setup, submission))
                (read_first(submission))
                @if submission.status == Status::CompileError { (compiler(submission)) }
                @if !submission.penalties.is_empty() { (rules(submission)) }
                (failure::section(submission, BytesLeft(FAILURE_BYTES / shares)))
                (score::section(submission))
                @if submission.penalties.is_empty() { (rules(submission)) }
                @if submission.status != Status::CompileError { (compiler(submission)) }
                (cases::section(submission, BytesLeft(CASE_BYTES / shares)))
            }
        }
        (parts::footer(setup, |name| submissions.iter().any(|it| it.assignment == name)))
    };
    document(
        &format!("{}: results", id.unwrap_or_default()),
        include_str!("student.css"),
        include_str!("replay.js"),
        body,
    )
}

fn heading(setup: &Setup, submission: &Record) -> Markup {
    let assignment = setup.assignment(&submission.assignment);
    let title = assignment.map_or(&submission.assignment, |it| &it.title);
    html! {
        header {
            div {
                p.eyebrow {
                    (title)
                    @if let Some(file) = &submission.file { " · " (one_line(file)) }
                }
                h1 { (one_line(&submission.id)) }
            }
            p.total {
                @match submission.score {
                    Some(score) => { b { (score) } " / " (submission.max_score) }
                    None => "No score",
                }
            }
        }
        p.badges {
            (status_badge(submission))
            @for penalty in &submission.penalties {
                (badge(Tone::Bad, &format!("{} −{}%", penalty.rule, penalty.percent)))
            }
            @if submission.late { (badge(Tone::Mixed, "late")) }
        }
    }
}

fn status_badge(submission: &Record) -> Markup {
    match submission.status {
        Status::Graded => {
            let accepted = submission.count(Verdict::Accepted);
            let all = submission.cases.len();
            let tone = match accepted {
                _ if accepted == all => Tone::Good,
                0 => Tone::Bad,
                _ => Tone::Mixed,
            };
            badge(
                tone,
                &format!("{accepted} of {} accepted", count(all, "case")),
            )
        }
        Status::CompileError => badge(Tone::Bad, "does not compile"),
        Status::Missing => badge(Tone::Bad, "no C source"),
        Status::Error => badge(Tone::Mixed, "not graded"),
    }
}

/// What to read first: why there are no cases, the likely bugs, and the notes.
fn read_first(submission: &Record) -> Markup {
    html! {
        @if let Some(message) = &submission.message {
            div.lead.problem { h2 { (submission.status) } p { (message) } }
        }
        @if let Some(crash) = &submission.crash {
            div.lead.problem {
                h2 { "Found while running " code { (one_line(&crash.case)) } }
                p { (crash.message) }
                (parts::source(&crash.place))
            }
        }
        @for hint in &submission.hints {
            div.lead { h2 { "Hint " code { (hint.name) } } p { (hint.message) } }
        }
        @for note in &submission.notes { p.note { b { "Note" } " " (note) } }
    }
}

fn rules(submission: &Record) -> Markup {
    let cost = |rule: &RuleCheck| {
        let penalty = submission.penalty(rule.name);
        match (rule.result, penalty) {
            (RuleResult::Pass, _) => None,
            (_, Some(penalty)) => Some(format!("costs {}%", penalty.percent)),
            (_, None) => Some("costs nothing".to_owned()),
        }
    };
    html! {
        @if !submission.rules.is_empty() {
            section.rules {
                h2 { "Rules for the source" }
                ul.card.findings {
                    @for rule in &submission.rules {
                        @let tone = match rule.result {
                            RuleResult::Pass => Tone::Good,
                            RuleResult::Review => Tone::Mixed,
                            RuleResult::Fail => Tone::Bad,
                        };
                        li {
                            (badge(tone, rule.result.name()))
                            div {
                                b { (rule.name) }
                                @if let Some(cost) = cost(rule) { span.quiet { " · " (cost) } }
                                p { (rule.message) }
                                @if rule.place.line.is_some() { (parts::source(&rule.place)) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn compiler(submission: &Record) -> Markup {
    html! {
        @if !submission.diagnostics.is_empty() {
            section.compiler {
                h2 { "What the compiler said" }
                ul.card.findings {
                    @for diagnostic in &submission.diagnostics {
                        li {
                            @match diagnostic.severity {
                                Severity::Error => (badge(Tone::Bad, "error")),
                                Severity::Warning => (badge(Tone::Mixed, "warning")),
                            }
                            div { p { (diagnostic.message) } (parts::source(&diagnostic.place)) }
                        }
                    }
                }
            }
        }
    }
}
