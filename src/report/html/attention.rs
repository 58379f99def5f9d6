//! What only the TA can settle: errors, rules to review, identical sources, entries not graded.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::parts::{self, Tone, badge, link};
use crate::outcome::{Record, Results, RuleCheck, RuleResult, Status};
use crate::text::one_line;

/// A longer list starts folded.
const OPEN_UP_TO: usize = 5;

/// The rules of `submission` that we could not decide.
pub fn reviews(submission: &Record) -> impl Iterator<Item = &RuleCheck> {
    let rules = submission.rules.iter();
    rules.filter(|rule| rule.result == RuleResult::Review)
}

/// Each set of two or more submissions with one source, in the order of their first members.
pub fn identical_sources(submissions: &[Record]) -> Vec<Vec<&Record>> {
    let mut by_source: BTreeMap<_, Vec<&Record>> = BTreeMap::new();
    for submission in submissions {
        if let Some(digest) = &submission.source_digest {
            let key = (&submission.assignment, digest);
            by_source.entry(key).or_default().push(submission);
        }
    }
    let mut sets: Vec<_> = by_source
        .into_values()
        .filter(|set| set.len() > 1)
        .collect();
    sets.sort_by_key(|set| &set[0].id);
    sets
}

/// The lists, or a line that says that there is nothing to look at.
pub fn section(results: &Results, twins: &[Vec<&Record>]) -> Markup {
    let all = || results.submissions.iter();
    let who = |it: &Record| html! { (link(it)) span.quiet { " · " (it.assignment) } };
    let errors = all().filter(|it| it.status == Status::Error).map(|it| {
        html! { (who(it)) p { (it.message.as_deref().unwrap_or_default()) } }
    });
    let undecided = all().flat_map(|it| {
        reviews(it).map(move |rule| {
            html! { (who(it)) p { b { (rule.name) } ": " (rule.message) } (parts::source(&rule.place)) }
        })
    });
    let identical = twins.iter().map(|set| {
        html! {
            @for (index, twin) in set.iter().enumerate() { @if index > 0 { ", " } (link(twin)) }
            span.quiet { " · " (set[0].assignment) }
        }
    });
    let ignored = results.ignored.iter().map(|entry| {
        html! { code { (one_line(&entry.path)) } p { (entry.reason) } }
    });
    let lists: [(&str, Vec<Markup>); 4] = [
        ("Without a score", errors.collect()),
        ("Rules to review", undecided.collect()),
        ("Identical sources", identical.collect()),
        ("Entries that were not graded", ignored.collect()),
    ];
    html! {
        section #attention {
            h2 { "Needs your eye" }
            @if lists.iter().all(|(_, items)| items.is_empty()) {
                p { (badge(Tone::Good, "nothing")) " Every submission has a score, and none is flagged." }
            } @else {
                div.card {
                    @for (title, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
                        details open[items.len() <= OPEN_UP_TO] {
                            summary { b { (title) } (badge(Tone::Mixed, &items.len().to_string())) }
                            ul { @for item in items { li { (item) } } }
                        }
                    }
                }
            }
        }
    }
}
