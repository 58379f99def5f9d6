//! Searches for the smallest edit of a student's source that makes it right.
//!
//! [`operators`] proposes edits, and `c::compile::repair` those for a compile error. [`schema`]
//! builds thousands of edits into one program, the shared build. [`sieve`] runs that to find the
//! few that help. [`verify`] alone decides what is a fix.

mod budget;
mod edit;
mod operators;
mod patch;
mod schema;
mod search;
mod sieve;
mod sieve_case;
#[cfg(test)]
mod tests;
mod verify;
mod version;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::intake::Source;
use crate::outcome::{Hint, Verdict};
use crate::tested_program::TestedProgram;
use budget::Budget;
use search::FixSearch;

/// The work that one search may do, in the units of [`Budget`]: about five CPU-seconds. More finds
/// rarer fixes, and makes every program that has no fix slower to grade.
const BUDGET: u64 = 160_000;

/// The work that a search may do for a program that hit its time or memory limit. It is low because
/// most edits of such a program hit the limit too. It pays for the likeliest single edits.
const STUCK_BUDGET: u64 = 28_000;

/// The largest main file that is searched. The builds of a larger one would use up the budget.
const MOST_SOURCE_BYTES: usize = 64 << 10;

/// A source that is accepted on every case after a few edits.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VerifiedFix {
    pub source: Source,
    pub edits: u32,
    /// The lines of the student's main file that change.
    pub lines: Vec<usize>,
    /// A unified diff from the student's main file.
    pub patch: String,
    /// For a program that does not compile: its hints, less any that this fix contradicts.
    #[serde(default)]
    pub compile_hints: Option<Vec<Hint>>,
}

/// The fix for a program that loses points on the cases, or does not compile.
pub fn search(attempt: &TestedProgram<'_>) -> Result<Option<VerifiedFix>> {
    let main = &attempt.source.main;
    if main.text.len() > MOST_SOURCE_BYTES {
        return Ok(None);
    }
    let mut verdicts = attempt.judgements.iter().map(|it| it.verdict);
    let is_stuck = verdicts.any(|it| matches!(it, Verdict::TimeLimit | Verdict::MemoryLimit));
    let time = (attempt.suite.settings.autograder_ms).map(|ms| Duration::from_millis(ms / 3));
    let budget = Budget::new(if is_stuck { STUCK_BUDGET } else { BUDGET }).within(time);
    let fixed = FixSearch::new(attempt, &budget).run()?;
    Ok(fixed.map(|version| VerifiedFix {
        lines: patch::changed_lines(&main.text, &version.source.main.text),
        patch: patch::unified(main, &version.source.main.text),
        edits: version.edits,
        compile_hints: attempt.build.program().is_err().then_some(version.hints),
        source: version.source,
    }))
}
