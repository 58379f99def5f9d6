//! The names that Moodle, Canvas, Blackboard and Brightspace give to the entries of a download.

mod blackboard;
mod brightspace;
mod canvas;
mod moodle;
mod names;
mod student;
#[cfg(test)]
mod tests;

pub use names::shared_prefix;
pub use student::{
    Address, Entry, EntrySummary, Handouts, LmsAttempt, LmsStudent, Obstacle, SortedDownload,
    Upload,
};

use super::gradebook::Gradebook;

/// A system whose downloads are recognised.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lms {
    Moodle,
    Blackboard,
    Brightspace,
    Canvas,
}

impl Lms {
    /// The LMS whose download has names like those of `entries`.
    pub fn recognise(entries: &[EntrySummary], handouts: &impl Handouts) -> Option<Self> {
        if entries
            .iter()
            .any(|it| moodle::MoodleName::parse(it.name).is_some())
        {
            Some(Self::Moodle)
        } else if entries
            .iter()
            .any(|it| brightspace::BrightspaceName::parse(it.name).is_some())
        {
            Some(Self::Brightspace)
        } else if blackboard::named(entries) {
            Some(Self::Blackboard)
        } else {
            canvas::named(entries, handouts).then_some(Self::Canvas)
        }
    }

    /// Gives each of `entries` to its student. The `export` settles names that can be read in two ways.
    pub fn sort<'a, E: Entry>(
        self,
        entries: &'a [E],
        handouts: &impl Handouts,
        export: Option<&Gradebook>,
    ) -> SortedDownload<'a, E> {
        match self {
            Self::Moodle => moodle::sort(entries),
            Self::Blackboard => blackboard::sort(entries),
            Self::Brightspace => brightspace::sort(entries),
            Self::Canvas => canvas::sort(entries, handouts, export),
        }
    }
}
