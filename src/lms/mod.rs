//! What Moodle, Canvas and Blackboard tell of work, and what they take back.

mod comment;
pub mod feedback;
pub mod gradebook;
pub mod number;
pub mod sheet;
pub mod spelling;
pub mod times;

/// A system whose downloads are recognised.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lms {
    Moodle,
    Blackboard,
    Brightspace,
    Canvas,
}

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
