//! A second build of a program, with hooks in its source, on which experiments are made.
//!
//! The hooks choose what fresh memory holds, give an overrun room, count steps in place of time,
//! and note what they see. They need nothing but the course's compiler.

mod calls;
mod rewrite;
mod role;
mod site;

pub use calls::Watch;
pub use site::{Site, SiteKind};

use crate::c::compile::{Additions, Build};
use crate::c::preprocessed::Preprocessed;
use crate::error::Result;
use crate::intake::{Source, SourceFile};
use crate::outcome::Place;
use crate::sandbox::{Limits, Run, RunOptions, Sandbox};
use crate::tested_program::TestedProgram;

/// A fill that is no text and no likely number, so that the hooks know it when it is read.
pub const MARKER: u8 = 0xF7;

/// Steps end a run, unless they are spent on something slow. This time is some five times what
/// they take otherwise.
const BASE_MS: u64 = 200;
const STEPS_A_MS: u64 = 1 << 14;

/// The conditions of one run.
#[derive(Clone, Copy)]
pub struct Setting {
    /// A step is a round of a loop or a decision. The run ends at the next power of two.
    pub most_steps: u64,
    /// What the holes from the first site to the last hold at the start. The others hold 0.
    pub fill: u8,
    pub holes: (usize, usize),
    /// What a cell outside an array holds until it is written.
    pub outside_fill: u8,
    /// Whether standard input and output stand in for the files that the program opens.
    pub standard_streams: bool,
}

impl Setting {
    /// Memory holds zeros. It takes a millisecond or two, and is enough for most cases.
    pub const CALM: Self = Self {
        most_steps: 1 << 18,
        fill: 0,
        holes: (0, i32::MAX as usize),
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
pub struct Probe<'a> {
    sandbox: &'a Sandbox,
    build: Build,
    source: &'a Source,
    preprocessed: &'a Preprocessed,
    pub sites: Vec<Site>,
}

impl<'a> Probe<'a> {
    /// `None` for a program that cannot be rewritten, or does not compile once it is.
    pub fn build(attempt: &TestedProgram<'a>) -> Result<Option<Self>> {
        let &TestedProgram {
            sandbox, compiler, ..
        } = attempt;
        let Some(preprocessed) = compiler.preprocess(sandbox, attempt.build)? else {
            return Ok(None);
        };
        let own = preprocessed.student_code();
        let Some((text, sites)) = rewrite::rewrite(&preprocessed.text, &own) else {
            return Ok(None);
        };
        let path = compiler.source_name().to_owned();
        let source = Source {
            main: SourceFile {
                path,
                text,
                saved: None,
            },
            name: None,
            includes: Vec::new(),
        };
        let additions = Additions {
            flags: &["-w", "-O0", "-U_FORTIFY_SOURCE", "-fno-sanitize=all"],
            header: Some(include_str!("hooks.h")),
            runtime: Some(include_str!("runtime.c")),
        };
        let build = compiler.build_with(sandbox, &source, additions)?;
        Ok(build.program().is_ok().then_some(Self {
            sandbox,
            build,
            source: attempt.source,
            preprocessed,
            sites,
        }))
    }

    /// A run, with the runtime's notes taken out of its standard error.
    pub fn run(&self, input: &str, limits: &Limits, setting: Setting) -> Result<(Run, Vec<Note>)> {
        // Of one length, so that the stack lies at the same addresses in every run.
        let environment = [format!(
            "GRADER_PROBE={:10} {:3} {:10} {:10} {:3} {}",
            setting.most_steps,
            setting.fill,
            setting.holes.0,
            setting.holes.1,
            setting.outside_fill,
            u8::from(setting.standard_streams)
        )];
        let options = RunOptions {
            sanitized: false,
            environment: &environment,
        };
        let ms = BASE_MS + setting.most_steps / STEPS_A_MS;
        let limits = Limits {
            cpu_ms: ms,
            wall_ms: ms,
            ..*limits
        };
        let program = self.build.program().expect("only a program is kept");
        let mut run = (self.sandbox).run_with(program, input.as_bytes(), &limits, options)?;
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
