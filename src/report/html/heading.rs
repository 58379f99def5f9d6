//! The top of a submission's page: whose it is, its score, and how it stands.

use maud::{Markup, html};

use super::parts::badge;
use crate::outcome::{Record, Setup, Status, Verdict};
use crate::report::findings::Tone;
use crate::report::wording::{lateness, standing};
use crate::text::one_line;

pub fn section(setup: &Setup, record: &Record) -> Markup {
    let assignment = setup.assignment(&record.assignment);
    let title = assignment.map_or(&record.assignment, |it| &it.title);
    html! {
        header {
            div {
                p.eyebrow {
                    (title)
                    @if let Some(file) = &record.file { " · " (one_line(file)) }
                }
                h1 { (one_line(&record.id)) }
            }
            p.total {
                @match record.score {
                    Some(score) => { b { (score) } " / " (record.max_score) }
                    None => "No score",
                }
            }
        }
        p.badges {
            (status_badge(record))
            @if record.is_scored_with_fix() {
                (badge(Tone::Good, "scored with a fix"))
            }
            @if record.details.scoring.is_set_by_hand {
                (badge(Tone::Mixed, "scored by hand"))
            }
            @for penalty in record.charged_penalties() {
                (badge(Tone::Bad, &format!("{} −{}%", penalty.rule, penalty.percent)))
            }
            @if let Some(late) = lateness(record) { (badge(Tone::Mixed, &late)) }
        }
    }
}

fn status_badge(record: &Record) -> Markup {
    let mut verdicts = record.cases.iter().map(|case| case.judgement.verdict);
    let tone = match record.status {
        Status::Error if record.score.is_some() => return html! {},
        Status::Error => Tone::Mixed,
        Status::Graded if record.count(Verdict::Accepted) == record.cases.len() => Tone::Good,
        _ if verdicts.any(Verdict::is_right) => Tone::Mixed,
        _ => Tone::Bad,
    };
    badge(tone, &standing(record))
}
