//! How the class did on one assignment: its scores, and what it got wrong.

use std::cmp::Reverse;
use std::collections::HashMap;

use maud::{Markup, html};

use super::parts::{self, BytesLeft, bar, link};
use crate::outcome::{AssignmentSetup, Points, Record};
use crate::report::mistakes::{self, Mistake};
use crate::report::wording::code_excerpt;
use crate::text::{count, list, one_line};

/// So many mistakes stand in full view. More would push the table far down the page.
const UNFOLDED_MISTAKES: usize = 5;
/// The bytes of an example's message that are shown. Its staff page has all of it.
const EXAMPLE_BYTES: usize = 400;
/// The most cases that are named of those that nobody passes.
const NAMED_CASES: usize = 12;
/// The histogram has a column for each tenth of the points, and one more for full marks.
const TENTHS: usize = 10;

/// The figures of `assignment`. A submission without a score is in none of them.
pub fn section(assignment: &AssignmentSetup, class: &[&Record], left: BytesLeft) -> Markup {
    let is_counted = |it: &&Record| it.assignment == assignment.name && it.score.is_some();
    let scored: Vec<&Record> = class.iter().copied().filter(is_counted).collect();
    let Some(max) = scored.iter().map(|it| it.max_score).max() else {
        return html! {};
    };
    let mut scores: Vec<i64> = scored.iter().filter_map(|it| Some(it.score?.0)).collect();
    scores.sort_unstable();
    let all = scores.len();
    let mean = Points(scores.iter().sum::<i64>() / all as i64);
    let median = Points((scores[(all - 1) / 2] + scores[all / 2]) / 2);
    let columns = histogram(&scores, max);
    html! {
        section.overview {
            h2 { (assignment.title) }
            div.card.distribution {
                dl.figures {
                    div { dt { "Scored" } dd { (all) } }
                    div { dt { "Full marks" } dd { (columns[TENTHS]) } }
                    div { dt { "Median" } dd { (median) } }
                    div { dt { "Mean" } dd { (mean) } }
                }
                (chart(&columns, max))
            }
            (unpassed(&scored))
            (commonest_mistakes(&scored, left))
        }
    }
}

fn histogram(scores: &[i64], max: Points) -> [usize; TENTHS + 1] {
    let mut columns = [0; TENTHS + 1];
    for score in scores {
        let tenth = score * TENTHS as i64 / max.0.max(1);
        columns[tenth.clamp(0, TENTHS as i64) as usize] += 1;
    }
    columns
}

fn chart(columns: &[usize], max: Points) -> Markup {
    let tallest = columns.iter().copied().max().unwrap_or(0).max(1);
    let edge = |tenth: usize| Points(max.0 * tenth as i64 / TENTHS as i64);
    html! {
        ol.histogram aria-label="Submissions by score" {
            @for (tenth, &height) in columns.iter().enumerate() {
                @let range = match tenth {
                    TENTHS => "full marks".to_owned(),
                    _ => format!("from {} to under {}", edge(tenth), edge(tenth + 1)),
                };
                li title={ (range) ": " (count(height, "submission")) } {
                    b { @if height > 0 { (height) } }
                    span style={ "height:" ((height * 100).div_ceil(tallest)) "px" } {}
                    small { (edge(tenth)) @if tenth < TENTHS { "+" } }
                }
            }
        }
    }
}

/// The cases that nobody passes, which may be the fault of the case or of the handout.
fn unpassed(class: &[&Record]) -> Markup {
    let cases = mistakes::passed_by_nobody(class);
    html! {
        @if !cases.is_empty() {
            p.card.unpassed {
                b { "Nobody passes " (count(cases.len(), "case")) ": " }
                (list(cases, NAMED_CASES)) ". Check that the handout says all that is expected there."
            }
        }
    }
}

fn commonest_mistakes(class: &[&Record], left: BytesLeft) -> Markup {
    let all = mistakes::commonest(class);
    let (common, rare) = all.split_at(all.len().min(UNFOLDED_MISTAKES));
    let item = |same: &Vec<Mistake>| mistake(same, class.len(), BytesLeft(left.0 / 2 / all.len()));
    html! {
        @if !all.is_empty() {
            div.card.mistakes {
                h3 { "The commonest mistakes" }
                ol { @for same in common { li { (item(same)) } } }
                @if !rare.is_empty() {
                    details {
                        summary { (count(rare.len(), "more mistake")) }
                        ol { (BytesLeft(left.0 / 2).items(rare.iter().map(item), "more mistake")) }
                    }
                }
            }
        }
    }
}

/// One kind of mistake: its words, how many of the `class` make it, one example, and who they are.
fn mistake(same: &[Mistake], class: usize, left: BytesLeft) -> Markup {
    // The example is a typical one: its message is the commonest, and its line is known if any is.
    let has_line = |it: &Mistake| it.place.is_some_and(|place| place.line.is_some());
    let mut alike: HashMap<&str, usize> = HashMap::new();
    for mistake in same {
        *alike.entry(mistake.message).or_default() += 1;
    }
    let example = same
        .iter()
        .min_by_key(|it| (!has_line(it), Reverse(alike[it.message])));
    let example = example.unwrap_or(&same[0]);
    let students: Vec<&Record> = same.iter().map(|it| it.record).collect();
    html! {
        h4 { (example.kind.words()) }
        span.count { b { (same.len()) } span.quiet { " of " (class) } }
        (bar(same.len() as i64, class as i64))
        p.example {
            @if same.len() > 1 { "For example " }
            (link(example.record))
            @if let Some(case) = example.case { ", on " code { (one_line(case)) } }
            ": " (code_excerpt(example.message.as_bytes(), EXAMPLE_BYTES))
        }
        @if let Some(place) = example.place.filter(|_| has_line(example)) { (parts::source(place, None)) }
        @if same.len() > 1 { (parts::links(&students, left)) }
    }
}
