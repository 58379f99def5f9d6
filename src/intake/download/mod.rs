//! The names that Moodle, Canvas, Blackboard and Brightspace give to the entries of a download.

mod blackboard;
mod brightspace;
mod canvas;
mod moodle;
mod names;
#[cfg(test)]
mod tests;

pub use names::shared_prefix;

use super::student::ClassEntries;
use super::submission::Query;
use super::tree::Node;
use crate::lms::Lms;
use crate::lms::gradebook::Gradebook;

/// The LMS whose download has names like those of `entries`.
pub fn recognise(entries: &[Node], query: &Query) -> Option<Lms> {
    let names = || entries.iter().map(|it| it.name.as_str());
    if names().any(|it| moodle::MoodleName::parse(it).is_some()) {
        Some(Lms::Moodle)
    } else if names().any(|it| brightspace::BrightspaceName::parse(it).is_some()) {
        Some(Lms::Brightspace)
    } else if blackboard::named(entries) {
        Some(Lms::Blackboard)
    } else {
        canvas::named(entries, query).then_some(Lms::Canvas)
    }
}

/// Gives each of `entries` to its student. Those that `lms` did not name stay loose. The `export`
/// settles names that can be read in two ways.
pub fn sort(lms: Lms, entries: &[Node], query: &Query, export: Option<&Gradebook>) -> ClassEntries {
    match lms {
        Lms::Moodle => moodle::sort(entries),
        Lms::Blackboard => blackboard::sort(entries),
        Lms::Brightspace => brightspace::sort(entries),
        Lms::Canvas => canvas::sort(entries, query, export),
    }
}
