//! What a hunt beyond the cases found.

use std::path::PathBuf;

use serde::Serialize;

use super::{Failure, Hint};

/// How one submission's hunt ended.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum HuntResult {
    Found,
    NothingFound,
    FailsSuite,
    CompileError,
    Missing,
    /// Our failure, or a choice that only the TA can make.
    Error,
}

/// One submission's hunt.
#[derive(Serialize)]
pub struct Hunted {
    pub id: String,
    pub assignment: &'static str,
    pub result: HuntResult,
    /// How many different inputs the program ran on.
    pub tried: usize,
    /// Why the program did not run.
    pub message: Option<String>,
    /// Defects that instrumented builds found, although the program passes the suite.
    pub hints: Vec<Hint>,
    #[serde(skip)]
    pub counterexample: Option<Counterexample>,
}

/// The smallest failing input.
pub struct Counterexample {
    pub failure: Failure,
    /// All of the input, of which `failure` shows the start.
    pub input: Vec<u8>,
    /// The files that hold it as a case, by what follows the case's name in their paths.
    pub files: Vec<(String, Vec<u8>)>,
    /// The case file, once it is saved.
    pub saved: Option<PathBuf>,
}
