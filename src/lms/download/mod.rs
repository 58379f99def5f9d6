//! The names that Moodle, Canvas and Blackboard give to the entries of a download.

mod blackboard;
mod canvas;
mod moodle;
mod names;
mod student;
#[cfg(test)]
mod tests;

pub use names::shared_prefix;
pub use student::{Download, Entry, Glance, Student, Upload};

/// A system whose downloads are recognised.
#[derive(Clone, Copy)]
pub enum Lms {
    Moodle,
    Blackboard,
    Canvas,
}

impl Lms {
    /// The system that named `entries`. `is_nobody` tells a word such as `lab` from a person's name.
    pub fn recognise(entries: &[Glance], is_nobody: impl Fn(&str) -> bool) -> Option<Self> {
        if entries
            .iter()
            .any(|it| moodle::Name::parse(it.name).is_some())
        {
            Some(Self::Moodle)
        } else if blackboard::named(entries) {
            Some(Self::Blackboard)
        } else {
            canvas::named(entries, is_nobody).then_some(Self::Canvas)
        }
    }

    /// Gives each of `entries` to its student. `is_asked_for` tells whether a file's name stands
    /// for an assignment.
    pub fn sort<'a, E: Entry>(
        self,
        entries: &'a [E],
        is_asked_for: &dyn Fn(&str) -> bool,
    ) -> Download<'a, E> {
        match self {
            Self::Moodle => moodle::sort(entries),
            Self::Blackboard => blackboard::sort(entries),
            Self::Canvas => canvas::sort(entries, is_asked_for),
        }
    }
}
