//! Toads and frogs.

mod draw;
mod hints;
mod judge;
mod keys;
mod prompts;
mod read;
mod suite;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use grader_reference::frog::{Puzzle, State};

use super::replay::{FaultyOutput, Outlook, Position};
use super::{BadCase, reading};
use crate::outcome::{Explanation, Judgement, Verdict};
use crate::trial::{Case, NearMiss, PuzzleCase, Undecided};
pub(super) use hints::{find as hint, rule};
pub use keys::Frog;
use read::PrintedStates;

impl Frog {
    /// What a program prints for `play`, after its prompts.
    fn lines(&self, play: &[State]) -> String {
        let line = |state: &State| self.letters.spell(state.printed());
        play.iter().map(line).collect()
    }

    pub fn read_case(&self, text: &str) -> Result<Box<dyn Case>, BadCase> {
        let puzzle = Puzzle::parse_up_to(text, self.max_count)?;
        Ok(Box::new(FrogCase {
            frog: self.clone(),
            puzzle,
            input: puzzle.input(),
            solution: OnceLock::new(),
        }))
    }
}

struct FrogCase {
    frog: Frog,
    puzzle: Puzzle,
    input: String,
    solution: OnceLock<Vec<State>>,
}

impl FrogCase {
    fn read(&self, output: &[u8]) -> PrintedStates {
        PrintedStates::of(&self.frog, self.puzzle, output)
    }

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
        let answer = self.frog.prompts.concat() + &self.frog.lines(self.solution());
        Ok(answer.into_bytes().into())
    }

    fn judge(&self, output: &[u8]) -> Result<Judgement, Undecided> {
        let judgement = judge::judge(&self.frog.letters, self.puzzle, &self.read(output), output);
        Ok(reading::naming_invisible(judgement, output))
    }

    fn as_puzzle(&self) -> Option<&dyn PuzzleCase> {
        Some(self)
    }

    fn explain(&self, output: &[u8]) -> Explanation {
        let reading = self.read(output);
        let Some(fault) = judge::judge(&self.frog.letters, self.puzzle, &reading, output).fault
        else {
            return Explanation::default();
        };
        // Prompts in any of their accepted forms are no difference.
        let print = &|answer: Option<&[State]>| {
            let lines = self.frog.lines(answer.unwrap_or_default());
            match prompts::accepted_length(&self.frog, self.puzzle, output) {
                Some(length) => [&output[..length], lines.as_bytes()].concat(),
                None => (self.frog.prompts.concat() + &lines).into_bytes(),
            }
        };
        let (start, outlook) = (self.puzzle.start(), Outlook::Won(self.solution().to_vec()));
        FaultyOutput {
            fault,
            output,
            letters: &self.frog.letters,
            start,
            outlook,
            play: &reading.play,
            print,
        }
        .explain()
    }
}

impl PuzzleCase for FrogCase {
    fn is_built_in_answer(&self, answer: &[u8]) -> bool {
        let frog = Frog::default();
        let reading = PrintedStates::of(&frog, self.puzzle, answer);
        judge::judge(&frog.letters, self.puzzle, &reading, answer).verdict == Verdict::Accepted
    }

    fn kind(&self) -> &'static str {
        let (frogs, toads) = (self.puzzle.frogs(), self.puzzle.toads());
        match frogs.cmp(&toads) {
            _ if frogs.min(toads) == 1 => "with one frog or one toad",
            Ordering::Less => "with more toads than frogs",
            Ordering::Equal => "with as many frogs as toads",
            Ordering::Greater => "with more frogs than toads",
        }
    }

    fn positions(&self, output: &[u8]) -> Vec<String> {
        let play = self.read(output).play;
        play.iter().map(|it| self.frog.letters.spell(it)).collect()
    }

    fn near_miss(&self, output: &[u8]) -> Option<NearMiss> {
        let (puzzle, play) = (self.puzzle, self.read(output).play);
        NearMiss::of(&play, puzzle.start(), Some(puzzle.goal()), |play| {
            puzzle.validate(play).is_ok()
        })
    }
}
