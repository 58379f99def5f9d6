//! Toads and frogs.

mod draw;
mod hints;
mod judge;
mod prompts;
mod read;
mod suite;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use grader_reference::frog::{self, Puzzle, State};

use super::replay::{FaultyOutput, Outlook, Position};
use super::{Assignment, BadCase, Case, NearMiss, Observation, Undecided, reading};
use crate::outcome::{Explanation, Hint, Judgement};
use read::PrintedStates;

/// The assignment.
pub struct Frog;

impl Assignment for Frog {
    fn title(&self) -> &str {
        "Toads and frogs"
    }

    fn letters(&self) -> &[char] {
        &['x', 'o', '_']
    }

    fn read_case(&self, text: &str) -> Result<Box<dyn Case>, BadCase> {
        let puzzle: Puzzle = text.parse()?;
        Ok(Box::new(FrogCase {
            puzzle,
            input: puzzle.input(),
            solution: OnceLock::new(),
        }))
    }

    fn hints(&self, runs: &[Observation<'_>]) -> Vec<Hint> {
        hints::find(runs).into_iter().collect()
    }
}

struct FrogCase {
    puzzle: Puzzle,
    input: String,
    solution: OnceLock<Vec<State>>,
}

impl FrogCase {
    fn solution(&self) -> &[State] {
        self.solution.get_or_init(|| self.puzzle.solve())
    }
}

impl Case for FrogCase {
    fn input(&self) -> &[u8] {
        self.input.as_bytes()
    }

    fn size(&self) -> (usize, usize) {
        let (frogs, toads) = (self.puzzle.frogs(), self.puzzle.toads());
        (frogs + toads, frogs * toads)
    }

    fn work(&self) -> u64 {
        let (animals, jumps) = self.size();
        (animals + jumps) as u64
    }

    fn answer(&self) -> Result<Arc<[u8]>, Undecided> {
        Ok(frog::output(self.solution()).into_bytes().into())
    }

    fn judge(&self, output: &[u8]) -> Result<Judgement, Undecided> {
        let judgement = judge::judge(self.puzzle, &PrintedStates::of(self.puzzle, output), output);
        Ok(reading::naming_invisible(judgement, output))
    }

    fn kind(&self) -> Option<&'static str> {
        let (frogs, toads) = (self.puzzle.frogs(), self.puzzle.toads());
        Some(match frogs.cmp(&toads) {
            _ if frogs.min(toads) == 1 => "with one frog or one toad",
            Ordering::Less => "with more toads than frogs",
            Ordering::Equal => "with as many frogs as toads",
            Ordering::Greater => "with more frogs than toads",
        })
    }

    fn positions(&self, output: &[u8]) -> Vec<String> {
        let play = PrintedStates::of(self.puzzle, output).play;
        play.into_iter().map(Position::symbols).collect()
    }

    fn near_miss(&self, output: &[u8]) -> Option<NearMiss> {
        let (puzzle, play) = (self.puzzle, PrintedStates::of(self.puzzle, output).play);
        NearMiss::of(&play, puzzle.start(), Some(puzzle.goal()), |play| {
            puzzle.validate(play).is_ok()
        })
    }

    fn explain(&self, output: &[u8]) -> Explanation {
        let reading = PrintedStates::of(self.puzzle, output);
        let Some(fault) = judge::judge(self.puzzle, &reading, output).fault else {
            return Explanation::default();
        };
        // Prompts in any of their accepted forms are no difference.
        let print = &|answer: Option<&[State]>| {
            let states = answer.unwrap_or_default();
            let lines: String = states.iter().map(|state| state.printed()).collect();
            match prompts::accepted_length(self.puzzle, output) {
                Some(length) => [&output[..length], lines.as_bytes()].concat(),
                None => frog::output(states).into_bytes(),
            }
        };
        let (start, outlook) = (self.puzzle.start(), Outlook::Won(self.solution().to_vec()));
        FaultyOutput {
            fault,
            output,
            start,
            outlook,
            play: &reading.play,
            print,
        }
        .explain()
    }
}
