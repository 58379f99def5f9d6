//! Folders and archives to submissions. Intake works in memory and writes nothing.
//!
//! `tree` and `archive` make every input look alike. `layout` finds the level at which the
//! students lie and `roster` tells them apart. `unpack` lists one student's files, and `choose`
//! picks the source among them. `arrival` is what comes of it.

mod archive;
mod arrival;
mod assign;
mod candidates;
mod choose;
mod chosen;
mod class;
mod content;
mod includes;
mod layout;
mod limits;
mod looks;
mod names;
mod roster;
mod single;
mod student;
mod submission;
mod tree;
mod unpack;

pub use crate::c::source::{Source, SourceFile};
pub use arrival::{Arrival, Arrivals, Class};
pub use chosen::{KeptFile, assignment_of, chosen_file, names_path};
pub use class::read_class;
pub use layout::is_class;
pub use single::{corrected_copy, single};
pub use submission::{Context, Search, Submission, Wanted, Work};
