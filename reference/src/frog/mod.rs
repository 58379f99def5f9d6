//! Toads and frogs: two kinds of animal pass each other on a row of squares.
//!
//! Squares are numbered from 1. Frogs (`x`) move only right and toads (`o`) only left. A move is a
//! slide into the gap (`_`), or a jump into it over one animal of the other kind.

mod breach;
mod puzzle;
mod state;

pub use breach::Breach;
pub use puzzle::Puzzle;
pub use state::{Move, State};

/// The most animals of one kind in the handout.
pub const MAX_COUNT: usize = 10;

/// The most animals of one kind that [`Puzzle::parse_up_to`] can allow.
pub const LARGEST_COUNT: usize = 50;

/// What a program prints before it reads N, and before it reads M.
pub const PROMPTS: [&str; 2] = [
    "Enter the number of frogs (N): ",
    "Enter the number of toads (M): ",
];

/// What a program prints for `play` when its input is piped: the prompts, and a state a line.
pub fn output(play: &[State]) -> String {
    let states = play.iter().map(|state| format!("{state}\n"));
    std::iter::once(PROMPTS.concat()).chain(states).collect()
}
