//! Folders and archives to submissions. Intake works in memory and writes nothing.
//!
//! `tree` and `archive` read folders and archives as one kind of tree. `layout` finds the level of
//! that tree which has the students, and `class_entries` gives each entry there to its student, with
//! `download` for the names that an LMS gives. `unpack` lists one student's files, and `choose`
//! picks the source among them. The result is in `arrival`.

mod archive;
mod arrival;
mod assign;
mod candidates;
mod choose;
mod chosen;
mod class;
mod class_entries;
mod content;
mod download;
mod includes;
mod layout;
mod limits;
mod looks;
mod names;
mod single;
mod student;
mod submission;
mod tree;
mod unpack;

pub use crate::c::source::{Source, SourceFile};
pub use arrival::{Arrival, Arrivals, Class};
pub use chosen::{KeptFile, chosen_file, names_path};
pub use class::{Download, read_class};
pub use layout::is_class;
pub use single::{corrected_copy, course_source, single};
pub use submission::{ClassContext, Query, Submission, WantedSource, Work};
