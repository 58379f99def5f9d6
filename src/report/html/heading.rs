//! The top of a submission's page: whose it is, its score, and how it stands.

use maud::{Markup, html};

use super::parts::badge;
use crate::outcome::{Record, Setup, Status, Verdict};
use crate::report::findings::Tone;
use crate::report::wording::lateness;
use crate::text::{count, one_line};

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
                (badge(Tone::Good, "scored with a small fix"))
            }
            @if record.details.scoring.is_set_by_hand && record.status != Status::Error {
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
    match record.status {
        Status::Graded => cases_badge(record),
        Status::CompileError => badge(Tone::Bad, "does not compile"),
        Status::Missing => badge(Tone::Bad, "no C source"),
        Status::Error if record.score.is_some() => badge(Tone::Mixed, "scored by hand"),
        Status::Error => badge(Tone::Mixed, "not graded"),
    }
}

/// A right answer in the wrong form counts as right here, since it earns most of its points.
fn cases_badge(record: &Record) -> Markup {
    let all = record.cases.len();
    let accepted = record.count(Verdict::Accepted);
    let flawed = record.count(Verdict::Presentation);
    let (right, cases) = (accepted + flawed, count(all, "case"));
    let tone = match right {
        _ if accepted == all => Tone::Good,
        0 => Tone::Bad,
        _ => Tone::Mixed,
    };
    let label = match flawed {
        0 => format!("{accepted} of {cases} accepted"),
        _ => format!("{right} of {cases} right, {flawed} with a flaw in the printing"),
    };
    badge(tone, &label)
}
