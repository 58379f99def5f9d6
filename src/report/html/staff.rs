//! A submission's page for the staff.

use maud::html;

use super::{document, failure, parts::BytesLeft};
use crate::outcome::{Record, Setup};
use crate::text::one_line;

/// The submission before or after this one.
#[derive(Clone, Copy)]
pub struct Neighbour<'a> {
    pub id: &'a str,
    pub assignment: &'a str,
    /// Its staff page, relative to the result folder.
    pub page: &'a str,
}

/// All that is known of `record`.
pub fn staff_page(
    _setup: &Setup,
    record: &Record,
    previous: Option<Neighbour>,
    next: Option<Neighbour>,
) -> String {
    let body = html! {
        @for it in previous.iter().chain(&next) {
            a href={ "../" (it.page) } { (one_line(it.id)) " " (it.assignment) }
        }
        h1 { (one_line(&record.id)) }
        (failure::section(record, BytesLeft(260_000)))
    };
    let style = include_str!("student.css");
    document(
        &one_line(&record.id),
        style,
        include_str!("replay.js"),
        body,
    )
}
