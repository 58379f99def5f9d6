//! A second build of a program, with hooks in its source, on which experiments are made.
//!
//! The hooks choose what unset memory holds, give an overrun spare room, count steps in place of
//! time, and report what they see. They need nothing but the course's compiler.

mod calls;
mod node_use;
mod rewrite;
mod site;

pub use calls::Watch;
pub use site::{HookSite, SiteKind};

use crate::c::compile::{Additions, Build};
use crate::c::preprocessed::Preprocessed;
use crate::diagnose::TestedProgram;
use crate::error::Result;
use crate::intake::Source;
use crate::outcome::Place;
use crate::sandbox::{Invocation, Limits, Run, RunOptions, Sandbox};

/// A fill that is no text and no likely number, so that the hooks know it when it is read.
pub const UNSET_MARKER: u8 = 0xF7;

/// A run normally ends when its steps are used up. Its time limit, `BASE_MS` plus a millisecond for
/// every `STEPS_PER_MS` steps, only stops a program whose steps are slow. It is about five times
/// the usual need: less would cut off ordinary runs, and more would wait longer for slow ones.
const BASE_MS: u64 = 200;
const STEPS_PER_MS: u64 = 1 << 14;

/// The conditions of one run.
#[derive(Clone, Copy)]
pub struct HookSettings {
    /// A step is a round of a loop or a decision. The run ends at the next power of two.
    pub most_steps: u64,
    /// What unset memory holds at the sites in `filled_sites`. At the others it holds 0.
    pub fill: u8,
    /// The first and the last site that get `fill`.
    pub filled_sites: (usize, usize),
    /// What a cell outside an array holds until it is written.
    pub outside_fill: u8,
    /// Whether standard input and output stand in for the files that the program opens.
    pub standard_streams: bool,
}

impl HookSettings {
    /// Unset memory holds zeros. The steps are enough for most cases, and take a millisecond or
    /// two.
    pub const ZERO_FILLED: Self = Self {
        most_steps: 1 << 18,
        fill: 0,
        filled_sites: (0, i32::MAX as usize),
        outside_fill: 0,
        standard_streams: false,
    };
}

/// What the runtime saw, as one line of standard error: `stuck 12 40000`.
pub struct Note {
    pub what: String,
    pub site: Option<usize>,
    pub count: usize,
}

/// A program built with the hooks.
pub struct HookedProgram<'a> {
    sandbox: &'a Sandbox,
    build: Build,
    source: &'a Source,
    preprocessed: &'a Preprocessed,
    pub sites: Vec<HookSite>,
}

impl<'a> HookedProgram<'a> {
    /// `None` for a program that cannot be rewritten, or does not compile once it is.
    pub fn build(tested: &TestedProgram<'a>) -> Result<Option<Self>> {
        let &TestedProgram {
            sandbox, compiler, ..
        } = tested;
        let Some(preprocessed) = compiler.preprocess(sandbox, tested.build)? else {
            return Ok(None);
        };
        let own = preprocessed.student_code();
        let Some((text, sites)) = rewrite::rewrite(&preprocessed.text, &own) else {
            return Ok(None);
        };
        let source = Source::single(compiler.source_name(), text);
        let additions = Additions {
            flags: &["-w", "-O0", "-U_FORTIFY_SOURCE", "-fno-sanitize=all"],
            header: Some(include_str!("hooks.h")),
            runtime: Some(include_str!("runtime.c")),
        };
        let build = compiler.build_with(sandbox, &source, additions)?;
        Ok(build.program().is_ok().then_some(Self {
            sandbox,
            build,
            source: tested.source,
            preprocessed,
            sites,
        }))
    }

    /// A run, with the runtime's notes taken out of its standard error.
    pub fn run(
        &self,
        input: &Invocation,
        limits: &Limits,
        settings: HookSettings,
    ) -> Result<(Run, Vec<Note>)> {
        // The numbers have fixed widths, so that the stack lies at the same addresses in every run.
        let environment = [format!(
            "GRADER_PROBE={:10} {:3} {:10} {:10} {:3} {}",
            settings.most_steps,
            settings.fill,
            settings.filled_sites.0,
            settings.filled_sites.1,
            settings.outside_fill,
            u8::from(settings.standard_streams)
        )];
        let options = RunOptions {
            sanitized: false,
            environment: &environment,
        };
        let ms = BASE_MS + settings.most_steps / STEPS_PER_MS;
        let limits = Limits {
            cpu_ms: ms,
            wall_ms: ms,
            ..*limits
        };
        let program = self.build.program().expect("only a program is kept");
        let mut run = (self.sandbox).run_with(program, input, &limits, options)?;
        let notes = std::mem::take(&mut run.stderr);
        let notes = String::from_utf8_lossy(&notes);
        Ok((run, notes.lines().filter_map(|it| self.note(it)).collect()))
    }

    fn note(&self, line: &str) -> Option<Note> {
        let mut words = line.split(' ');
        Some(Note {
            what: words.next()?.to_owned(),
            site: (words.next()?.parse().ok()).filter(|&site| site < self.sites.len()),
            count: words.next()?.parse().ok()?,
        })
    }

    pub fn place(&self, site: usize) -> Place {
        let origin = self.preprocessed.origin(self.sites[site].line);
        origin.map_or_else(Place::default, |line| line.place(self.source))
    }
}
