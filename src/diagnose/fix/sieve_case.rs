//! One case of the sieve: how the shared build runs it, and how well each run did.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::quality::{Quality, Standing, TestInput};
use super::schema::{CandidateRun, RunInput, Schema, SwitchSetting};
use super::verify::Verifier;
use crate::error::Result;
use crate::sandbox::{Ending, Run};

/// An edit that has passed every case so far gets this many times the usual steps. More would keep
/// a right but slow edit, and cost more for an endless one.
const EXTRA_STEPS_FACTOR: u64 = 20;
/// The most steps of any run. More would let heavier cases into the sieve, and slow it down.
const MOST_STEPS: u64 = 20_000_000;
/// The longest input and answer together. Longer ones would make each of thousands of runs slow.
const MOST_BYTES: usize = 16 << 10;

pub struct SieveCase {
    pub input: TestInput,
    fill: u8,
    most_steps: u64,
    /// That of the run without an edit.
    pub quality: Quality,
    /// Many edits print the same, so each output is judged once.
    judged: RefCell<HashMap<OutputHash, Quality>>,
}

pub type OutputHash = u64;

/// White space at the end is left out: an edit that changes only that is no half of a fix.
pub fn output_hash(run: &CandidateRun) -> OutputHash {
    hash(run, run.output.trim_ascii_end())
}

fn hash(run: &CandidateRun, output: &[u8]) -> OutputHash {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((
        run.has_ended,
        run.status,
        &run.files,
        output,
    ))
}

pub fn with_more_steps(run_input: RunInput<'_>) -> RunInput<'_> {
    RunInput {
        most_steps: MOST_STEPS.min(run_input.most_steps * EXTRA_STEPS_FACTOR),
        ..run_input
    }
}

impl SieveCase {
    /// `None` if the case is too large, or takes too many steps, to be of use.
    pub fn new(
        verifier: &Verifier<'_>,
        schema: &Schema<'_>,
        input: &TestInput,
        fill: u8,
    ) -> Result<Option<Self>> {
        let args = input
            .case
            .invocation()
            .args
            .iter()
            .map(|it| it.len() + 1)
            .sum::<usize>();
        if args + input.case.input().len() + input.answer.len() > MOST_BYTES {
            return Ok(None);
        }
        let usual_steps = 40_000 + 100 * input.answer.len() as u64 + 2_000 * input.case.work();
        let mut case = Self {
            input: input.clone(),
            fill,
            most_steps: usual_steps.min(MOST_STEPS),
            quality: Quality::of(&[], &input.answer, None),
            judged: RefCell::default(),
        };
        let has_ended = input.own.is_some_and(|it| it != Standing::Stopped);
        let run_input = match has_ended {
            true => with_more_steps(case.run_input()),
            false => case.run_input(),
        };
        let Some(finished) = schema.run(run_input, &[SwitchSetting::new()])?.pop() else {
            return Ok(None);
        };
        if finished.has_ended {
            case.most_steps = MOST_STEPS.min(usual_steps + 5 * finished.steps);
        }
        case.quality = case.judge(verifier, &finished);
        let is_too_heavy = has_ended && finished.steps > MOST_STEPS / 10;
        Ok((!is_too_heavy).then_some(case))
    }

    pub fn run_input(&self) -> RunInput<'_> {
        RunInput {
            case: &*self.input.case,
            fill: self.fill,
            most_steps: self.most_steps,
            most_output: 2 * self.input.answer.len() + 2048,
        }
    }

    pub fn judge(&self, verifier: &Verifier<'_>, run: &CandidateRun) -> Quality {
        let judge = || match run.has_ended && !verifier.budget.is_spent() {
            true => {
                let run = Run {
                    ending: Ending::Exited(run.status),
                    files: run.files.clone(),
                    ..Run::printing(run.output.clone())
                };
                verifier.judge(&self.input, &run)
            }
            false => Quality::of(&run.output, &self.input.answer, None),
        };
        *(self.judged.borrow_mut().entry(hash(run, &run.output))).or_insert_with(judge)
    }
}
