//! The parts of a record that only reports for people show. They are never written to JSON, so
//! they may change from one release to the next.

use super::Failure;

/// What a submission's own report shows besides the JSON fields.
#[derive(Clone, Debug, Default)]
pub struct Details {
    /// The ways in which visible cases fail, smallest first.
    pub failures: Vec<Failure>,
    /// The student's file, then those that it may include.
    pub sources: Vec<SourceText>,
    /// If the TA's corrected copy was graded: their changes to `sources`, as a unified diff.
    pub correction: Option<String>,
    /// The `grader check …` command that checks this submission again.
    pub command: String,
}

/// What only the staff page of a submission shows.
#[derive(Clone, Debug, Default)]
pub struct StaffDetails {
    /// The ways in which hidden cases fail, smallest first.
    pub hidden_failures: Vec<Failure>,
    /// The id and the main file of the first few submissions that a `copy` flag names.
    pub twins: Vec<(String, SourceText)>,
    /// The numbers of two attempts, one of which counts, and the unified diff between them.
    pub attempt_diff: Option<(usize, usize, String)>,
}

/// One file of the program that was graded.
#[derive(Clone, Debug)]
pub struct SourceText {
    pub path: String,
    /// As the compiler read it. A report escapes it.
    pub text: Vec<u8>,
}
