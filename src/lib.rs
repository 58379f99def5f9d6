//! The grading harness behind the `grader` command.

mod assignment;
mod compile;
mod config;
mod course;
mod crash;
mod digest;
mod error;
mod export;
mod gradebook;
mod hunt;
mod intake;
mod outcome;
mod report;
mod sandbox;
mod score;
mod source;
mod text;
