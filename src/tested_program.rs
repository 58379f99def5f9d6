//! A program that has been through its cases, for whatever looks into it afterwards.

use crate::c::compile::{Build, Compiler};
use crate::course::Suite;
use crate::intake::Source;
use crate::outcome::Judgement;
use crate::sandbox::Sandbox;

/// A student's source, what it earned, and all that building and running it again takes.
#[derive(Clone, Copy)]
pub struct TestedProgram<'a> {
    pub sandbox: &'a Sandbox,
    pub compiler: &'a Compiler,
    pub suite: &'a Suite,
    pub source: &'a Source,
    /// Made with the course's own command.
    pub build: &'a Build,
    /// One a case, in the suite's order. Empty if the source does not compile.
    pub judgements: &'a [Judgement],
}
