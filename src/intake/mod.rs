//! Folders and archives to submissions.

mod submission;

pub use submission::{Class, Source, SourceFile, Submission, Wanted, Work};
