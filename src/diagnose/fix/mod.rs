//! Searches for the smallest edit of a student's source that makes it right.
//!
//! [`operators`] proposes edits, [`text`] those of what a program prints, and `c::compile::repair`
//! those for a compile error. [`schema`] builds thousands of edits into one program, the shared
//! build. [`sieve`] runs that to find the few that help. [`verify`] alone decides what is a fix, and
//! [`trim`] takes from it what it can do without.

mod budget;
mod edit;
mod format;
mod fresh;
mod operators;
mod patch;
mod quality;
mod repairs;
mod schema;
mod search;
mod sieve;
mod sieve_case;
mod stage;
mod streams;
#[cfg(test)]
mod tests;
mod text;
mod trim;
mod verify;
mod version;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::diagnose::TestedProgram;
use crate::error::Result;
use crate::intake::Source;
use crate::outcome::{FixShape, Hint, Verdict};
use budget::Budget;
pub use fresh::FreshInputs;
use search::FixSearch;
use verify::Verifier;

/// The most work of one search, in the units of [`Budget`]: about five CPU-seconds. It pays for the
/// single edits of a long program. Less is left for adding edits to those.
const BUDGET: u64 = 160_000;

/// The work that a search may do for a program that hit its time or memory limit on more than a tenth
/// of the cases. It is low because those runs have cost seconds already. It pays for the likeliest
/// single edits.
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
    /// On how many inputs beyond the cases it is right.
    pub checked_inputs: usize,
    /// For a program that does not compile: its hints, less any that this fix contradicts.
    #[serde(default)]
    pub compile_hints: Option<Vec<Hint>>,
    /// The rule of the puzzle that the program did not check, if the fix adds that test.
    #[serde(default)]
    pub unchecked_rule: Option<Hint>,
}

impl VerifiedFix {
    /// Brings the program's `hints` into line with what this fix shows.
    pub fn revise(&self, hints: &mut Vec<Hint>) {
        if let Some(revised) = &self.compile_hints {
            hints.clone_from(revised);
        }
        if let Some(mut rule) = self.unchecked_rule.clone() {
            if let Some(seen) = hints.iter().find(|it| it.name == rule.name) {
                rule = Hint {
                    place: rule.place,
                    ..seen.clone()
                };
            }
            // A hint without a line is a pattern of the failures, which this cause explains.
            hints.retain(|it| it.place.line.is_some() || it.aside);
            hints.insert(0, rule);
        }
    }

    /// What it does to `own`, the student's source.
    pub fn shape(&self, own: &Source) -> FixShape {
        patch::shape(&own.main.text, &self.source.main.text)
    }
}

/// The fix for a program that loses points on the cases, or does not compile.
pub fn search(attempt: &TestedProgram<'_>, fresh: &FreshInputs) -> Result<Option<VerifiedFix>> {
    let main = &attempt.source.main;
    if main.text.len() > MOST_SOURCE_BYTES {
        return Ok(None);
    }
    let verdicts = attempt.judgements.iter().map(|it| it.verdict);
    let stopped = verdicts.filter(|it| matches!(it, Verdict::TimeLimit | Verdict::MemoryLimit));
    let is_stuck = 10 * stopped.count() > attempt.judgements.len();
    let time = (attempt.suite.settings.autograder_ms).map(|ms| Duration::from_millis(ms / 3));
    let budget = Budget::new(if is_stuck { STUCK_BUDGET } else { BUDGET }).within(time);
    let verifier = Verifier::new(attempt, &budget, fresh);
    let Some(fixed) = FixSearch::new(&verifier).run()? else {
        return Ok(None);
    };
    let fixed = trim::trim(&verifier, fixed)?;
    let source = fixed.version.source;
    Ok(Some(VerifiedFix {
        lines: patch::changed_lines(&main.text, &source.main.text),
        patch: patch::unified(main, &source.main.text),
        edits: fixed.version.edits,
        checked_inputs: fixed.checked_inputs,
        compile_hints: (attempt.build.program().is_err()).then_some(fixed.version.hints),
        unchecked_rule: (attempt.suite.assignment.as_puzzle())
            .and_then(|puzzle| operators::unchecked_rule(puzzle, main, &source.main.text)),
        source,
    }))
}
