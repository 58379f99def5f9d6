//! How the class did on one assignment: its scores, and what failed most.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::parts::bar;
use crate::outcome::{AssignmentSetup, Named, Points, Record, Status, Verdict};
use crate::text::{count, one_line};

/// The length of each list of what failed most.
const RANKED: usize = 6;
/// The histogram has a column for each tenth of the points, and one more for full marks.
const TENTHS: usize = 10;

/// The figures of `assignment`. A submission without a score is in none of them.
pub fn section(assignment: &AssignmentSetup, class: &[Record]) -> Markup {
    let is_counted = |it: &&Record| it.assignment == assignment.name && it.score.is_some();
    let scored: Vec<&Record> = class.iter().filter(is_counted).collect();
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
            div.rankings {
                (ranking("Cases failed most", &scored, failed_cases))
                (ranking("Most common faults", &scored, faults))
                (ranking("Most common hints", &scored, hints))
            }
            (notes(&scored))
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

fn failed_cases(submission: &Record) -> BTreeSet<&str> {
    let cases = submission.cases.iter();
    let failed = cases.filter(|case| case.judgement.verdict != Verdict::Accepted);
    failed.map(|case| case.name.as_str()).collect()
}

fn faults(submission: &Record) -> BTreeSet<&str> {
    let judgements = submission.cases.iter().map(|case| &case.judgement);
    let failed = judgements.filter(|it| it.verdict != Verdict::Accepted);
    let of_cases = failed.map(|it| it.fault.map_or(it.verdict.name(), Named::name));
    let of_rules = submission.penalties.iter().map(|it| it.rule.name());
    let of_status = (submission.status != Status::Graded).then(|| submission.status.name());
    of_cases.chain(of_rules).chain(of_status).collect()
}

fn hints(submission: &Record) -> BTreeSet<&str> {
    submission.hints.iter().map(|it| it.name.name()).collect()
}

/// The commonest of the names that `names` finds, each with the submissions that have it.
fn commonest<'a>(
    class: &[&'a Record],
    names: fn(&Record) -> BTreeSet<&str>,
) -> Vec<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    for name in class.iter().flat_map(|submission| names(submission)) {
        *counts.entry(name).or_insert(0) += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.truncate(RANKED);
    counts
}

fn ranking(title: &str, class: &[&Record], names: fn(&Record) -> BTreeSet<&str>) -> Markup {
    let counts = commonest(class, names);
    html! {
        @if !counts.is_empty() {
            div.card.ranking {
                h3 { (title) }
                ol {
                    @for (name, count) in counts {
                        li {
                            code { (one_line(name)) }
                            span { b { (count) } span.quiet { " of " (class.len()) } }
                            (bar(count as i64, class.len() as i64))
                        }
                    }
                }
            }
        }
    }
}

fn notes(class: &[&Record]) -> Markup {
    let counts = commonest(class, |it| it.notes.iter().map(String::as_str).collect());
    html! {
        @for (note, submissions) in counts {
            p.note { b { "Note on " (count(submissions, "submission")) } " " (one_line(note)) }
        }
    }
}
