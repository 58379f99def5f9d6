//! "Needs your eye": the TA's list of work, on the class page and on each staff page.

use maud::{Markup, html};

use super::parts::{self, BytesLeft, badge, link, preformatted};
use crate::outcome::{Record, Results, Setup, Status};
use crate::report::findings::Tone;
use crate::report::review_items::{self, ReviewItem, Topic};
use crate::text::{one_line, visible};

/// A list of up to this many items starts open. A longer one starts folded.
const OPEN_UP_TO: usize = 5;

/// The lists of the whole class. It says that all is well only if there are no open items, no
/// warnings and no ignored entries.
pub fn of_class(results: &Results, class: &[&Record], left: BytesLeft) -> Markup {
    let (open, settled) = review_items::of_class(&results.setup, class);
    let topics: Vec<&[ReviewItem]> = open
        .chunk_by(|one, next| one.topic() == next.topic())
        .collect();
    let who = |item: &ReviewItem| html! { (link(item.record)) span.quiet { " · " (item.record.assignment) " " } };
    let (put_away, warnings): (Vec<&String>, Vec<&String>) =
        (results.warnings.iter()).partition(|it| results.put_away.contains(it));
    let ignored = results.ignored.iter().map(|entry| {
        html! { code { (one_line(&entry.path)) } p { (one_line(&entry.reason)) } }
    });
    let is_well = open.is_empty() && warnings.is_empty() && results.ignored.is_empty();
    let mut lists = Lists {
        left,
        to_come: topics.len() + 3,
    };
    let warnings =
        (warnings.iter()).map(|it| html! { p data-warning=(it) { (visible(it.as_bytes())) } });
    let warnings = lists.list("Warnings", Tone::Mixed, warnings);
    let ignored = lists.list("Entries that were not graded", Tone::Mixed, ignored);
    let settled = settled
        .iter()
        .map(|item| html! { (who(item)) (item.label()) });
    let put_away = put_away
        .iter()
        .map(|it| html! { p { (visible(it.as_bytes())) } });
    let settled: Vec<Markup> = put_away.chain(settled).collect();
    let settled = lists.list("Settled", Tone::Good, settled.into_iter());
    html! {
        section #attention {
            h2 { "Needs your eye" }
            @if is_well {
                p.well { (badge(Tone::Good, "nothing")) " Every submission has a score, and nothing waits for a decision." }
            }
            div.card {
                (warnings)
                @for items in topics {
                    @let rows = items.iter().map(|item| html! { (who(item)) (details(&results.setup, item, false)) });
                    (lists.list(items[0].topic().title(), Tone::Mixed, rows))
                }
                (ignored) (settled)
            }
            @if !open.is_empty() { (how_to_settle(" Each submission's own page has its items too.")) }
        }
    }
}

/// The items of one submission, the advice about it, and the entries that change nothing.
pub fn of_submission(setup: &Setup, record: &Record, left: BytesLeft) -> Markup {
    let staff = &record.staff;
    let (open, settled) = review_items::of_class(setup, &[record]);
    let label = |item: &ReviewItem| html! { b { (item.label()) } };
    let items = open
        .iter()
        .map(|item| html! { (label(item)) (details(setup, item, true)) });
    // The advice about an error stands in its item.
    let advice = staff
        .advice
        .iter()
        .filter(|_| record.status != Status::Error);
    let advice = advice.map(|advice| html! { p { (visible(advice.as_bytes())) } });
    let idle = staff.idle_adjustments.iter().map(|it| {
        html! { b { "An adjustment has no effect" } p { (it.change) " · " (it.signed_reason()) } }
    });
    let items: Vec<Markup> = items.chain(advice).chain(idle).collect();
    let settled = settled
        .iter()
        .map(|item| html! { (label(item)) p { (evidence(item)) } });
    let reasons = staff.settlements.iter();
    let reasons = reasons.map(|it| html! { p.quiet { (it.change) ": " (it.signed_reason()) } });
    let settled: Vec<Markup> = settled.chain(reasons).collect();
    if items.is_empty() && settled.is_empty() {
        return html! {};
    }
    let half = || BytesLeft(left.0 / 2);
    html! {
        section #attention {
            h2 { "Needs your eye" }
            div.card {
                @if !items.is_empty() { ul.open { (half().items(items.into_iter(), "more item")) } }
                @if !settled.is_empty() {
                    details { summary { b { "Settled" } } ul { (half().items(settled.into_iter(), "more item")) } }
                }
            }
            @if !open.is_empty() { (how_to_settle("")) }
        }
    }
}

/// Lists that share the bytes of a page: each may take an equal part of what is left.
struct Lists {
    left: BytesLeft,
    to_come: usize,
}

impl Lists {
    fn list(
        &mut self,
        title: &str,
        tone: Tone,
        items: impl ExactSizeIterator<Item = Markup>,
    ) -> Markup {
        let (length, percent) = (items.len(), 100 / self.to_come);
        self.to_come -= 1;
        self.left.share(percent, |left| {
            html! {
                @if length > 0 {
                    details open[length <= OPEN_UP_TO && tone != Tone::Good] {
                        summary { b { (title) } (badge(tone, &length.to_string())) }
                        ul { (left.items(items, "more item")) }
                    }
                }
            }
        })
    }
}

/// An item's evidence, stake and suggested entries. `is_alone` is true on a submission's own page;
/// on the class page the entries are folded away.
fn details(setup: &Setup, item: &ReviewItem, is_alone: bool) -> Markup {
    html! {
        @if item.topic() == Topic::Review && !is_alone { b { (item.label()) } }
        p { (evidence(item)) }
        @if let Some(place) = item.place() { (parts::source(place, is_alone.then_some(item.record))) }
        p.stake { b { "At stake: " } (item.stake(setup)) }
        details.settle open[is_alone] {
            summary { "Settle it" }
            div.choices {
                @for choice in item.choices() {
                    div.choice { h3 { (choice.purpose) } (preformatted(&choice.entries)) }
                }
            }
        }
    }
}

fn evidence(item: &ReviewItem) -> String {
    visible(item.evidence().as_bytes())
}

fn how_to_settle(more: &str) -> Markup {
    html! {
        p.note {
            "Copy a block to the end of " code { "adjustments.toml" } ", change its number and its "
            "reason as you see fit, and grade again. The student reads the reason, except that of "
            code { "settle" } "." (more)
        }
    }
}
