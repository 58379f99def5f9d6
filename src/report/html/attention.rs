//! "Needs your eye": the TA's list of work, on the class page and on each staff page.

use maud::{Markup, html};

use super::item::{
    ByKey, COPY, decided, details, entry, evidence, open_row, settled_rows, twin_links,
};
use super::parts::{BytesLeft, badge};
use crate::outcome::{Adjustment, CHECKER_ON, Record, Results, Setup, Status};
use crate::report::findings::Tone;
use crate::report::review_items::{self, ReviewItem};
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
    let by_key: ByKey = class
        .iter()
        .map(|&it| ((&*it.assignment, &*it.id), it))
        .collect();
    // The names in one item may take a part of the page, and leave room for its list.
    let room_for_names = left.0 / (topics.len() + 3) / 3;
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
    let settled = settled_rows(&results.setup, &settled, room_for_names);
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
                    @let groups = review_items::merged(items);
                    @let rows = groups.iter().map(|it| open_row(&results.setup, it, &by_key, BytesLeft(room_for_names)));
                    @let topic = items[0].topic();
                    @let count = if topic == COPY { groups.len() } else { items.len() };
                    (lists.counted(&topic.title(), Tone::Mixed, count, rows))
                }
                (ignored) (settled)
            }
            @if !open.is_empty() { (where_to_decide()) }
        }
    }
}

/// The items of one submission, the advice about it, and the entries that change nothing.
pub fn of_submission(setup: &Setup, record: &Record, left: BytesLeft) -> Markup {
    let staff = &record.staff;
    let (open, settled_items) = review_items::of_class(setup, &[record]);
    let label = |item: &ReviewItem| html! { b { (item.words()) } };
    let items = open.iter().map(
        |item| html! { (label(item)) (details(setup, item, Some(record))) (twin_links(item)) },
    );
    // The advice about an error stands in its item, and the checker's has a section of its own.
    let advice = staff
        .advice
        .iter()
        .filter(|it| record.status != Status::Error && !it.starts_with(CHECKER_ON));
    let advice = advice.map(|advice| html! { p { (visible(advice.as_bytes())) } });
    let idle = staff.idle_adjustments.iter().map(|it| {
        html! { b { "An adjustment has no effect" } p { (it.change) " · " (it.signed_reason()) } }
    });
    let items: Vec<Markup> = items.chain(advice).chain(idle).collect();
    let settled = settled_items
        .iter()
        .map(|item| html! { (label(item)) p { (evidence(item)) } (twin_links(item)) (decided(setup, item)) });
    // These settled something that is no longer an item, such as a rule that was confirmed.
    let is_shown = |it: &Adjustment| {
        settled_items
            .iter()
            .any(|item| item.settlements().any(|own| own == it))
    };
    let reasons = staff.settlements.iter().filter(|it| !is_shown(it));
    let reasons = reasons.map(|it| html! { p { (entry(it)) } });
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
            @if !open.is_empty() { (where_to_decide()) }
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
        self.counted(title, tone, items.len(), items)
    }

    /// A list whose `items` stand for `count` things.
    fn counted(
        &mut self,
        title: &str,
        tone: Tone,
        count: usize,
        items: impl ExactSizeIterator<Item = Markup>,
    ) -> Markup {
        let (length, percent) = (items.len(), 100 / self.to_come);
        self.to_come -= 1;
        self.left.share(percent, |left| {
            html! {
                @if length > 0 {
                    details open[length <= OPEN_UP_TO && tone != Tone::Good] {
                        summary { b { (title) } (badge(tone, &count.to_string())) }
                        ul { (left.items(items, "more item")) }
                    }
                }
            }
        })
    }
}

fn where_to_decide() -> Markup {
    html! {
        p.note #where-to-decide {
            "To decide, run " code { "grader review FOLDER" } " on this result folder."
        }
    }
}
