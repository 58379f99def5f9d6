//! The parts of a record that only reports for people show. They are never written to JSON, so
//! they may change from one release to the next.

use super::{Failure, Points};

/// What a submission's own report shows besides the JSON fields.
#[derive(Clone, Debug, Default)]
pub struct Details {
    /// The ways in which visible cases fail, smallest first.
    pub failures: Vec<Failure>,
    /// The student's file, then those that it may include.
    pub sources: Vec<SourceText>,
    /// If the TA's corrected copy was graded: their changes to `sources`, as a unified diff.
    pub correction: Option<String>,
    pub scoring: ScoreDetails,
}

/// What a report needs to speak truly of the final score. It is small, so the class page has it too.
#[derive(Clone, Debug, Default)]
pub struct ScoreDetails {
    /// Whether the TA has set the score, so that no fix, rule or lateness bears on it.
    pub is_set_by_hand: bool,
    /// By how much the score would be higher had the work been on time.
    pub late_cost: Points,
    /// "due …, handed in …", for work that is late or has an extension.
    pub times: Option<String>,
}

/// What only the staff page of a submission shows.
#[derive(Clone, Debug, Default)]
pub struct StaffDetails {
    /// The ways in which hidden cases fail, smallest first.
    pub hidden_failures: Vec<Failure>,
    /// The id and the main file of the first few submissions that a `copy` flag names.
    pub twins: Vec<(String, SourceText)>,
    /// The id and the staff page of each submission that a `copy` flag names.
    pub twin_pages: Vec<(String, String)>,
    /// The files among which the TA has to choose.
    pub candidates: Vec<SourceText>,
    /// Whether the record's message is the grader's own failure, which may name the TA's files.
    pub is_own_failure: bool,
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
