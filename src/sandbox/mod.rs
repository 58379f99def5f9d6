//! The only place that starts a process.

mod run;

pub use run::{Ending, Limits, Run};
