//! Folders and archives to submissions. Intake works in memory and writes nothing.
//!
//! `tree` and `archive` make every input look alike. `layout` finds the level at which the
//! students lie and `roster` tells them apart. `unpack` lists one student's files, and `choose`
//! picks the source among them.

mod archive;
mod candidates;
mod choose;
mod class;
mod content;
mod includes;
mod layout;
mod limits;
mod lms;
mod names;
mod roster;
mod single;
mod submission;
mod tree;
mod unpack;

pub use choose::UNREAD_CONFIG;
pub use class::{class, read_class};
pub use layout::is_class;
pub use single::{corrected_copy, single};
pub use submission::{
    ChosenFile, Class, Context, Search, Source, SourceFile, Submission, Wanted, Work,
};
pub use tree::{decode_name, resolve};

/// Settings under which a property test runs the same `cases` every time.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(6),
        failure_persistence: None,
        ..Default::default()
    }
}
