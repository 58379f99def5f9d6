//! The grading harness behind the `grader` command.
//!
//! Its interface is the command line; `docs/internals/architecture.md` describes the modules.

mod assignment;
mod atomic;
mod c;
mod cli;
mod course;
mod diagnose;
mod digest;
mod entry;
mod error;
mod export;
mod flags;
mod intake;
mod lms;
mod outcome;
mod pipeline;
mod report;
mod review;
mod rules;
mod sandbox;
mod score;
mod store;
mod text;
mod trial;

use std::process::ExitCode;

/// The package's version and a hash of the code, so that no two different builds share one.
const VERSION: &str = env!("GRADER_VERSION");

/// Runs the command that this process was started with, and gives its exit status.
///
/// The sandbox starts the current executable again as its helper, so call this first in `main`.
pub fn run() -> ExitCode {
    sandbox::serve_if_helper().unwrap_or_else(cli::run)
}
