//! Makes the inputs of the frog assignment. Up to 10 of each kind there are only 100, so every
//! suite has all of those.

use grader_reference::frog::{MAX_COUNT, Puzzle};

use super::Frog;
use crate::assignment::Draft;

impl Frog {
    pub fn generate(&self) -> Vec<Draft<String>> {
        let draft = |puzzle: Puzzle| Draft {
            group: group(puzzle),
            name: format!("n{:02}-m{:02}", puzzle.frogs(), puzzle.toads()),
            input: puzzle.input(),
        };
        // Past the built-in sizes, the extremes and one size between them stand for the rest.
        let most = self.max_count;
        let samples = [1, 2, MAX_COUNT + 1, (MAX_COUNT + most) / 2, most - 1, most];
        let is_wanted = |puzzle: &Puzzle| {
            let counts = [puzzle.frogs(), puzzle.toads()];
            counts.iter().all(|&count| count <= MAX_COUNT)
                || counts.iter().all(|count| samples.contains(count))
        };
        self.puzzles().filter(is_wanted).map(draft).collect()
    }

    pub fn small_inputs(&self) -> Vec<String> {
        let mut puzzles: Vec<Puzzle> = self.puzzles().collect();
        puzzles.sort_by_key(|puzzle| puzzle.frogs() + puzzle.toads());
        puzzles.into_iter().map(Puzzle::input).collect()
    }

    /// The inputs whose counts are each at an end of their range, or next to it.
    pub fn extreme_inputs(&self) -> Vec<String> {
        let is_extreme = |count: usize| count <= 2 || count + 1 >= self.max_count;
        let extreme =
            (self.puzzles()).filter(|it| is_extreme(it.frogs()) && is_extreme(it.toads()));
        extreme.map(Puzzle::input).collect()
    }

    /// `None` unless the handout allows both counts.
    pub(super) fn puzzle(&self, frogs: usize, toads: usize) -> Option<Puzzle> {
        Puzzle::parse_up_to(&format!("{frogs} {toads}"), self.max_count).ok()
    }

    fn puzzles(&self) -> impl Iterator<Item = Puzzle> {
        let counts = || 1..=self.max_count;
        counts().flat_map(move |frogs| counts().filter_map(move |toads| self.puzzle(frogs, toads)))
    }
}

/// With a single frog or toad the fatal jump/jump cannot arise, so those inputs stand apart.
fn group(puzzle: Puzzle) -> &'static str {
    match (puzzle.frogs(), puzzle.toads()) {
        (1, _) | (_, 1) => "single",
        (..=5, ..=5) => "small",
        _ => "large",
    }
}
