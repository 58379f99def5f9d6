//! One item of "Needs your eye": whom it is about, what was found, and what was decided.

use std::collections::HashMap;

use maud::{Markup, html};

use super::parts::{self, BytesLeft, link, relative_url};
use crate::outcome::{Adjustment, FlagName, Record, Setup};
use crate::report::review_items::{ReviewItem, Topic};
use crate::text::{count, one_line, visible};

pub const COPY: Topic = Topic::Flag(FlagName::Copy);

/// The submissions by their assignment and their id.
pub type ByKey<'a> = HashMap<(&'a str, &'a str), &'a Record>;

/// One entry of the class's list, for a `group` of items that are said once.
pub fn open_row(setup: &Setup, group: &[&ReviewItem], class: &ByKey, left: BytesLeft) -> Markup {
    let item = group[0];
    let mut students: Vec<&Record> = group.iter().map(|it| it.record).collect();
    // A side of a copy that is settled already is still a side.
    for id in item.others() {
        let other = class.get(&(item.record.assignment.as_str(), id.as_str()));
        if !students.iter().any(|it| it.id == *id) {
            students.extend(other);
        }
    }
    let about = html! {
        @if item.topic() == COPY {
            p { "Apart from names, comments, layout and the order of functions, these are the same program. The page of each shows them side by side." }
            p.stake { b { "At stake: " } (item.stake(setup)) }
        } @else {
            @if item.topic() == Topic::Review { b { (item.words()) } }
            (details(setup, item, None))
        }
    };
    row(&students, about, left)
}

/// The settled items of a class. Those that were decided alike are said once.
pub fn settled_rows(setup: &Setup, items: &[ReviewItem], room_for_names: usize) -> Vec<Markup> {
    let mut rows: Vec<(Markup, Vec<&Record>)> = Vec::new();
    let mut places = HashMap::new();
    for item in items {
        let about = html! { b { (item.words()) } (decided(setup, item)) };
        let key = (&item.record.assignment, about.0.clone());
        let place = *places.entry(key).or_insert_with(|| {
            rows.push((about, Vec::new()));
            rows.len() - 1
        });
        rows[place].1.push(item.record);
    }
    let rows = rows.into_iter();
    rows.map(|(about, students)| row(&students, about, BytesLeft(room_for_names)))
        .collect()
}

/// `about`, under the names of one or two `students`, or between the number and the names of more.
fn row(students: &[&Record], about: Markup, left: BytesLeft) -> Markup {
    html! {
        @match students {
            [only] => (link(only)),
            [one, other] => { (link(one)) " and " (link(other)) }
            _ => b { (count(students.len(), "student")) },
        }
        span.quiet { " · " (students[0].assignment) " " }
        (about)
        @if students.len() > 2 { (parts::links(students, left)) }
    }
}

/// An item's evidence and stake. Its line links to the listing of `marked_in`.
pub fn details(setup: &Setup, item: &ReviewItem, marked_in: Option<&Record>) -> Markup {
    html! {
        p { (evidence(item)) }
        @if let Some(place) = item.place() { (parts::source(place, marked_in)) }
        p.stake { b { "At stake: " } (item.stake(setup)) }
    }
}

/// Links from a staff page to the other sides of a copy.
pub fn twin_links(item: &ReviewItem) -> Markup {
    html! {
        @if item.topic() == COPY {
            p.names {
                "Go to "
                @for (index, (id, page)) in item.record.staff.details.twin_pages.iter().enumerate() {
                    @if index > 0 { ", " }
                    a href={ "../" (relative_url(page)) } { (one_line(id)) }
                }
            }
        }
    }
}

/// What was decided on a settled item, and every decision that changes its submission's score.
pub fn decided(setup: &Setup, item: &ReviewItem) -> Markup {
    let record = item.record;
    let for_all = setup
        .assignment(&record.assignment)
        .and_then(|it| it.fix_fee);
    let for_all = for_all
        .filter(|_| item.topic() == Topic::Flag(FlagName::NearMiss) && record.is_scored_with_fix());
    html! {
        p.decided {
            b { "Decided: " }
            @match (&record.adjustments[..], for_all) {
                ([], Some(fee)) => { "the course accepts every fix, for a fee of " (fee) "% an edit" }
                ([], None) => "the score stays as it is",
                (all, _) => @for (index, it) in all.iter().enumerate() { @if index > 0 { "; " } (entry(it)) },
            }
            @for it in item.settlements() { br; span.quiet { (entry(it)) } }
        }
    }
}

/// An entry of `adjustments.toml`.
pub fn entry(adjustment: &Adjustment) -> Markup {
    html! { (adjustment.change) ": " (adjustment.signed_reason()) }
}

pub fn evidence(item: &ReviewItem) -> String {
    visible(item.evidence().as_bytes())
}
