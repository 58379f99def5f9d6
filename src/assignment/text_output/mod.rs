//! The output of a course's own exercise against its answer: the verdict, the diff and the hints.

mod explain;
mod extract;
mod hints;
mod layout;
mod matching;
mod message;
mod number;
mod picture;
mod slip;
mod spot;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub use extract::Extract;
pub use layout::Circumstances;
use layout::Likeness;
pub use number::Tolerance;

use super::Observation;
use crate::outcome::{Explanation, Fault, Hint, Judgement, Verdict};

/// Which white space counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// All of it.
    Exact,
    /// All but that at the end of a line or of the output.
    #[default]
    Lines,
    /// Only that it parts two words.
    Tokens,
}

/// When an output is the same as the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Comparison {
    pub compare: Compare,
    pub tolerance: Option<Tolerance>,
}

impl Comparison {
    pub fn judge(
        &self,
        output: &[u8],
        answer: &[u8],
        circumstances: Circumstances<'_>,
    ) -> Judgement {
        let Some((printed, expected)) = self.first_difference(output, answer) else {
            let praise = "the output matches the answer".to_owned();
            return Judgement::plain(Verdict::Accepted, praise);
        };
        match self.likeness(output, answer, circumstances) {
            Some(Likeness::Slip { has_signed_zero }) => {
                message::layout(printed, expected, has_signed_zero).judgement(Fault::Layout)
            }
            Some(Likeness::WorkedOut((printed, expected), why)) => {
                message::worked_out(printed, expected, why).judgement(Fault::Mismatch)
            }
            None if spot::trim_end(output).is_empty() => {
                message::no_output(output).judgement(Fault::NoOutput)
            }
            None => message::mismatch(self.compare, printed, expected).judgement(Fault::Mismatch),
        }
    }

    /// The lines that differ, from the first difference on, in a bounded size.
    pub fn explain(&self, output: &[u8], answer: &[u8]) -> Explanation {
        explain::explain(self, output, answer)
    }

    /// What the failing `runs` have in common.
    pub fn hints(&self, runs: &[Observation<'_>]) -> Vec<Hint> {
        hints::hints(self, runs)
    }
}
