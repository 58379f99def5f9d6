//! The rules, a validator and a solver for two puzzles: the [`spider`] game, and toads and
//! [`frog`]s. Nothing here reads a file, starts a process or prints.
//!
//! ```
//! use grader_reference::spider::Field;
//!
//! let field: Field = "4 eess ese ee e".parse()?;
//! let solution = field.solve()?.expect("the field is solvable");
//! assert_eq!(solution.len(), 3);
//! assert_eq!(field.validate(&solution), Ok(()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod flaw;
pub mod frog;
mod input;
pub mod spider;

pub use flaw::Flaw;
pub use input::ParseError;
