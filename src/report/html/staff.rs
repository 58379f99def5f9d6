//! A submission's page for the staff: all that is known of it, so that it can answer an appeal.

use maud::{Markup, html};

use super::parts::{self, BytesLeft, relative_url};
use super::{
    BODY_BYTES, SUBMISSION_STYLE, attempts, attention, cases, checker, document, failure, findings,
    heading, listing, score,
};
use crate::outcome::{Record, Setup};
use crate::report::findings::each_apart;
use crate::report::reading::Reading;
use crate::text::one_line;

/// The submission before or after this one.
#[derive(Clone, Copy)]
pub struct Neighbour<'a> {
    pub id: &'a str,
    pub assignment: &'a str,
    /// Its staff page, relative to the result folder.
    pub page: &'a str,
}

/// The page of `record`, which lies one folder below the class page.
pub fn staff_page(
    setup: &Setup,
    record: &Record,
    previous: Option<Neighbour>,
    next: Option<Neighbour>,
) -> String {
    let mut left = BytesLeft(BODY_BYTES);
    let heading = left.spend(heading::section(setup, record));
    let items = left.share(10, |left| attention::of_submission(setup, record, left));
    let attempts = left.share(20, |left| attempts::section(record, left));
    let reading = Reading::of(record);
    let first = left.spend(findings::read_first(record, &reading));
    let later = left.share(10, |left| findings::read_later(record, &reading, left));
    // An appeal may turn on any word of the compiler, or on why a rule passes.
    let all = each_apart(record);
    let compiler = left.spend(findings::compiler(record, &all));
    let rules = left.spend(findings::rules(record, &all));
    let score = left.spend(score::section(record));
    let candidates = left.share(80, |left| listing::candidates(record, left));
    let failures = left.share(25, |left| failure::visible(&reading.failures, left));
    let hidden = left.share(30, |left| failure::hidden(record, left));
    let checker = left.share(60, |left| checker::section(record, left));
    let cases = left.share(30, |left| cases::section(record, left));
    let body = html! {
        (navigation(record, previous, next))
        (heading) (first) (later) (items) (attempts)
        (candidates) (listing::section(record, left))
        (score) (failures) (hidden) (checker) (rules) (compiler) (cases)
        (parts::footer(setup, |name| name == record.assignment))
    };
    document(
        &format!(
            "{}: {}, for the staff",
            one_line(&record.id),
            record.assignment
        ),
        &[SUBMISSION_STYLE, include_str!("attention.css")],
        &[include_str!("replay.js")],
        body,
    )
}

fn navigation(record: &Record, previous: Option<Neighbour>, next: Option<Neighbour>) -> Markup {
    let url = |page: &str| format!("../{}", relative_url(page));
    let name = |it: Neighbour| {
        html! { (one_line(it.id)) @if it.assignment != record.assignment { " · " (it.assignment) } }
    };
    html! {
        nav {
            b { "For the staff only" }
            a href="../index.html#submissions" { "The class" }
            @if let Some(page) = &record.report { a.student href=(url(page)) { "The student's page" } }
            span {
                @if let Some(it) = previous { a rel="prev" href=(url(it.page)) { "← " (name(it)) } }
                @if let Some(it) = next { a rel="next" href=(url(it.page)) { (name(it)) " →" } }
            }
        }
    }
}
