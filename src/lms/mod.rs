//! All that is particular to Moodle, Canvas and Blackboard.

mod comment;
pub mod download;
pub mod feedback;
pub mod gradebook;
pub mod number;
pub mod sheet;
pub mod spelling;
pub mod times;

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
