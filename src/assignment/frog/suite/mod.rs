//! Makes the inputs of the frog assignment. There are only 100, so every suite has them all.

use grader_reference::frog::{MAX_COUNT, Puzzle};

use super::Frog;
use crate::assignment::Undecided;
use crate::assignment::authoring::{Authoring, Draft, Inputs};

impl Authoring for Frog {
    fn generate(&self, _seed: u64) -> Result<Vec<Draft>, Undecided> {
        let draft = |puzzle: Puzzle| Draft {
            group: group(puzzle),
            name: format!("n{:02}-m{:02}", puzzle.frogs(), puzzle.toads()),
            input: puzzle.input(),
        };
        Ok(puzzles().map(draft).collect())
    }

    fn generate_unseen(&self, _seed: u64, _known: &[&str]) -> Result<Vec<Draft>, Undecided> {
        Ok(Vec::new())
    }

    fn small_inputs(&self) -> Vec<String> {
        let mut puzzles: Vec<Puzzle> = puzzles().collect();
        puzzles.sort_by_key(|puzzle| puzzle.frogs() + puzzle.toads());
        puzzles.into_iter().map(Puzzle::input).collect()
    }

    fn larger_inputs(&self, _seed: u64) -> Inputs {
        Box::new(std::iter::empty())
    }
}

fn puzzles() -> impl Iterator<Item = Puzzle> {
    let with_frogs = |frogs| (1..=MAX_COUNT).filter_map(move |toads| Puzzle::new(frogs, toads));
    (1..=MAX_COUNT).flat_map(with_frogs)
}

/// With a single frog or toad the fatal jump/jump cannot arise, so those inputs stand apart.
fn group(puzzle: Puzzle) -> &'static str {
    match (puzzle.frogs(), puzzle.toads()) {
        (1, _) | (_, 1) => "single",
        (..=5, ..=5) => "small",
        _ => "large",
    }
}
