//! Text for a terminal, a pipe or a log.

mod board;
mod case;
mod class;
mod diff;
mod findings;
mod layout;
mod student;

pub use case::{early_failure, explained, failure, input};
pub use class::{class, ignored};
pub use findings::{finding, findings, hints};
pub use layout::{Layout, sections};
pub use student::{score, score_line, setup, student, submission};
