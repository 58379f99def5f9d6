//! The spider game: peg solitaire on a triangle that stands on its tip.
//!
//! Cells are numbered from 1, row by row. A spider jumps over a neighbour, which it eats, into the
//! empty cell behind it. A field with exactly one spider is ideal.

mod breach;
mod field;
mod geometry;
mod parse;
mod solve;

pub use breach::Breach;
pub use field::Field;
pub use geometry::{DIRECTIONS, Geometry, Jump, Place};
pub use solve::Undecided;

/// The largest K, the number of rows.
pub const MAX_SIZE: usize = 15;

/// What a program prints for a field that cannot become ideal.
pub const UNSOLVABLE: &str = "No ideal field!";

/// What a program prints for `solution`, which is in playing order: its fields last first, or
/// [`UNSOLVABLE`] when there is none.
pub fn output(solution: Option<&[Field]>) -> String {
    match solution {
        Some(fields) => fields
            .iter()
            .rev()
            .map(|field| format!("{field}\n"))
            .collect(),
        None => format!("{UNSOLVABLE}\n"),
    }
}
