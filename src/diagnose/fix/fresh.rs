//! The inputs beyond the cases that a fix has to pass. They are made once for a whole class.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use super::verify::spread;
use crate::assignment::{Assignment, FreshInput, Puzzle};
use crate::course::Suite;
use crate::error::Result;
use crate::trial::Case;

/// How many of a hunt's small inputs and of its larger ones a fix for a puzzle must pass, besides the
/// extreme ones. More would catch more false fixes, at a run each.
const SMALL_INPUTS: usize = 150;
const LARGER_INPUTS: usize = 150;
/// The larger inputs are spread over this many. More would reach larger ones, which are slower.
const LARGER_DRAWN: usize = 2_000;
const SEED: u64 = 1;

/// Those of one suite, made when a fix first needs them.
#[derive(Default)]
pub struct FreshInputs(Mutex<Option<Arc<[FreshInput]>>>);

impl FreshInputs {
    pub(super) fn of(&self, suite: &Suite) -> Result<Arc<[FreshInput]>> {
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(inputs) = &*made {
            return Ok(inputs.clone());
        }
        let cases = suite.by_work().into_iter();
        let known: Vec<&dyn Case> = cases.map(|it| &*suite.cases[it].case).collect();
        let inputs = match &suite.assignment {
            Assignment::Exercise(exercise) => exercise.fresh_inputs(&known)?,
            Assignment::Puzzle(puzzle) => {
                of_puzzle(suite, puzzle, &known.iter().map(|it| it.input()).collect())
            }
        };
        Ok(made.insert(inputs.into()).clone())
    }
}

/// Inputs that are not `known`, and that every right program passes in time.
fn of_puzzle(suite: &Suite, puzzle: &Puzzle, known: &HashSet<&[u8]>) -> Vec<FreshInput> {
    let cpu_ms = suite.settings.usual_limits().cpu_ms;
    let mut extreme = puzzle.extreme_inputs();
    extreme.retain(|input| !known.contains(input.as_bytes()));
    let taken: HashSet<&String> = extreme.iter().collect();
    let is_new = |input: &String| !known.contains(input.as_bytes()) && !taken.contains(input);
    let small: Vec<String> = puzzle.small_inputs().into_iter().filter(is_new).collect();
    let larger = puzzle.larger_inputs(SEED).take(LARGER_DRAWN);
    let larger: Vec<String> = larger.filter(is_new).collect();
    let sampled = spread(&small, SMALL_INPUTS).chain(spread(&larger, LARGER_INPUTS));
    let inputs = extreme.iter().chain(sampled);
    let fair = inputs.filter(|input| puzzle.is_fair(input, cpu_ms));
    let fresh = |input: &String| FreshInput::of(puzzle.read_case(input).ok()?).ok();
    fair.filter_map(fresh).collect()
}
