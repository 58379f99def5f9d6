//! A student's page: the score, then what to mend, then the detail.

use maud::{Markup, html};

use super::parts::{self, BytesLeft};
use super::{
    BODY_BYTES, SUBMISSION_STYLE, cases, document, failure, findings, heading, listing, score,
};
use crate::outcome::{Record, Setup, StudentView};
use crate::report::reading::Reading;
use crate::text::one_line;

/// The page of one student, with a part for each of their submissions.
pub fn student_page(view: &StudentView) -> String {
    let (setup, records) = (&view.setup, &view.submissions);
    let id = records.first().map(|first| one_line(&first.id));
    let body = html! {
        @for record in records { (article(setup, record, BytesLeft(BODY_BYTES / records.len()))) }
        (parts::student_footer(setup, |name| records.iter().any(|it| it.assignment == name)))
    };
    let title = format!("{}: results", id.unwrap_or_default());
    document(
        &title,
        &[SUBMISSION_STYLE],
        &[include_str!("replay.js")],
        body,
    )
}

fn article(setup: &Setup, record: &Record, mut left: BytesLeft) -> Markup {
    let heading = left.spend(heading::section(setup, record));
    let reading = Reading::with_cases(record);
    let first = left.spend(findings::read_first(record, &reading));
    let later = left.share(10, |left| findings::read_later(record, &reading, left));
    let compiler = left.spend(findings::compiler(record, &reading.rest));
    let rules = left.spend(findings::rules(record, &reading.rest));
    let score = left.spend(score::section(record));
    let failures = left.share(45, |left| failure::visible(&reading.failures, left));
    let cases = left.share(35, |left| cases::section(record, left));
    html! {
        article {
            (heading) (first) (failures) (later) (compiler) (score) (rules)
            (listing::section(record, left))
            (cases)
        }
    }
}
