//! One case of the sieve: how the shared build runs it, and how well each run did.

use std::collections::{HashMap, HashSet};

use super::schema::{CandidateRun, RunInput, Schema, SwitchSetting};
use super::verify::Standing;
use crate::course::SuiteCase;
use crate::error::Result;

/// An edit that has passed every case so far gets this many times the usual steps. More would keep
/// a right but slow edit, and cost more for an endless one.
const EXTRA_STEPS_FACTOR: u64 = 20;
/// The most steps of any run. More would let heavier cases into the sieve, and slow it down.
const MOST_STEPS: u64 = 20_000_000;

/// How well a run did: its standing, then how much of the start of the right answer it printed.
pub type RunQuality = (Standing, usize);

/// A case, and what the program does on it without an edit.
pub struct SieveCase<'a> {
    case: &'a SuiteCase,
    pub run_input: RunInput<'a>,
    pub quality: RunQuality,
    pub reached: Option<HashSet<usize>>,
}

pub fn with_more_steps(run_input: RunInput<'_>) -> RunInput<'_> {
    RunInput {
        most_steps: MOST_STEPS.min(run_input.most_steps * EXTRA_STEPS_FACTOR),
        ..run_input
    }
}

impl<'a> SieveCase<'a> {
    /// `None` if the case takes too many steps to be of use.
    pub fn new(
        schema: &Schema<'_>,
        case: &'a SuiteCase,
        own: Option<Standing>,
        fill: u8,
    ) -> Result<Option<Self>> {
        let mut run_input = RunInput {
            input: case.case.input(),
            fill,
            most_steps: 40_000 + 100 * case.answer.len() as u64 + 2_000 * case.case.work(),
            most_output: 2 * case.answer.len() + 2048,
        };
        let has_ended = own.is_some_and(|it| it != Standing::Stopped);
        let own_input = if has_ended {
            with_more_steps(run_input)
        } else {
            run_input
        };
        let Some(finished) = schema.run(own_input, &[&SwitchSetting::new()])?.pop() else {
            return Ok(None);
        };
        if finished.has_ended {
            run_input.most_steps += 5 * finished.steps;
        }
        let is_too_heavy = has_ended && finished.steps > MOST_STEPS / 10;
        run_input.most_steps = run_input.most_steps.min(MOST_STEPS);
        let quality = quality(case, &finished)?;
        Ok((!is_too_heavy).then_some(Self {
            case,
            run_input,
            quality,
            reached: finished.reached,
        }))
    }

    pub fn passes(&self) -> bool {
        self.quality.0 == Standing::Accepted
    }

    /// How well each of `runs` did. Many edits print the same, so each output is judged once.
    pub fn qualities(&self, runs: &[CandidateRun]) -> Result<Vec<RunQuality>> {
        let mut known = HashMap::new();
        let mut qualities = Vec::new();
        for finished in runs {
            let key = (finished.has_ended, &finished.output);
            let quality = match known.get(&key) {
                Some(&quality) => quality,
                None => quality(self.case, finished)?,
            };
            known.insert(key, quality);
            qualities.push(quality);
        }
        Ok(qualities)
    }
}

fn quality(case: &SuiteCase, finished: &CandidateRun) -> Result<RunQuality> {
    let standing = match finished.has_ended {
        true => case.case.judge(&finished.output)?.verdict.into(),
        false => Standing::Stopped,
    };
    let pairs = case.answer.iter().copied().zip(&finished.output);
    Ok((
        standing,
        pairs
            .take_while(|(right, printed)| right == *printed)
            .count(),
    ))
}
