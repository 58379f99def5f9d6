//! A program that has been run on its cases. The rules, the diagnosis and the search for a fix all
//! start from it.

use crate::c::compile::{Build, Compiler};
use crate::course::Suite;
use crate::intake::Source;
use crate::outcome::Judgement;
use crate::sandbox::Sandbox;

/// A student's source, its verdicts, and all that is needed to build and run it again.
#[derive(Clone, Copy)]
pub struct TestedProgram<'a> {
    pub sandbox: &'a Sandbox,
    pub compiler: &'a Compiler,
    pub suite: &'a Suite,
    pub source: &'a Source,
    /// Made with the course's own command.
    pub build: &'a Build,
    /// One for each case, in the suite's order. Empty if the source does not compile.
    pub judgements: &'a [Judgement],
}
