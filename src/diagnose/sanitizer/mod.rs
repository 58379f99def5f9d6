//! Runs a program under the address and undefined-behaviour sanitizers, and puts what they report
//! into plain words.

mod address;
mod frames;
mod subscript;
mod undefined;

use std::collections::BTreeSet;

use crate::c::compile::{Additions, Build};
use crate::diagnose::TestedProgram;
use crate::error::Result;
use crate::intake::Source;
use crate::outcome::Place;
use crate::sandbox::{Ending, Invocation, Limits, Run, RunOptions, Sandbox};
use crate::text;
use crate::trial::Case;
pub use frames::Inspector;

/// A run goes on after each report, so that a harmless error does not hide a worse one.
const FLAGS: [&str; 7] = [
    "-w",
    "-O0",
    "-gdwarf-4",
    "-fno-omit-frame-pointer",
    "-U_FORTIFY_SOURCE",
    "-fsanitize=address,undefined",
    "-fsanitize-recover=all",
];

/// The sanitizers print bare addresses, which `frames.rs` turns into lines. Letting them do it
/// takes longer than the compile.
const OPTIONS: &str = "symbolize=0:color=never:halt_on_error=0:print_stacktrace=0";

/// Room for the sanitizers' shadow memory.
const SHADOW_MB: u64 = 256;

const ADDRESS_ERROR: &str = "ERROR: AddressSanitizer: ";

/// One thing that a sanitizer saw.
#[derive(Clone, Debug)]
pub struct Defect {
    pub harm: Harm,
    /// What sort of error it is, without names or numbers: "index-below", "SEGV".
    pub sort: String,
    pub place: Place,
    /// Continues a sentence that starts with "source line 7".
    pub says: String,
    /// Whether it happened in the course's code, which may then be to blame.
    pub is_in_course_code: bool,
}

/// What a defect does, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    /// It ends the program, or leaves it with memory that is not its own.
    Fatal,
    WritesOutside,
    ReadsOutside,
    /// An overflow or a bad shift.
    WrongNumber,
}

impl Defect {
    pub fn is_overrun(&self) -> bool {
        matches!(self.harm, Harm::WritesOutside | Harm::ReadsOutside)
    }
}

/// A source built with the sanitizers.
pub struct Sanitized<'a> {
    sandbox: &'a Sandbox,
    source: &'a Source,
    build: Build,
}

impl<'a> Sanitized<'a> {
    /// `None` if the course's compiler cannot build `source` so.
    pub fn build(tested: &TestedProgram<'a>, source: &'a Source) -> Result<Option<Self>> {
        let additions = Additions {
            flags: &FLAGS,
            ..Additions::default()
        };
        let sandbox = tested.sandbox;
        let build = tested.compiler.build_with(sandbox, source, additions)?;
        Ok(build.program().is_ok().then_some(Self {
            sandbox,
            source,
            build,
        }))
    }

    /// A run on `input`, and its defects in the order in which they happened.
    pub fn run(&self, input: &Invocation, limits: &Limits) -> Result<(Run, Vec<Defect>)> {
        let program = self.build.program().expect("only a program is kept");
        let environment = [
            format!(
                "ASAN_OPTIONS={OPTIONS}:detect_leaks=0:abort_on_error=0:print_legend=0:\
                 max_allocation_size_mb={}:handle_abort={}",
                limits.memory_mb,
                // The message of an `assert` in the course's code names no line of the student's.
                u8::from(self.build.course_code().c_files().next().is_some())
            ),
            format!("UBSAN_OPTIONS={OPTIONS}"),
        ];
        let options = RunOptions {
            sanitized: true,
            environment: &environment,
        };
        let limits = Limits {
            memory_mb: limits.memory_mb.saturating_add(SHADOW_MB),
            ..*limits
        };
        let run = (self.sandbox).run_with(program, input, &limits, options)?;
        let inspector = Inspector {
            program,
            build: &self.build,
            source: self.source,
        };
        let defects = read(&text::visible(&run.stderr), &inspector)?;
        Ok((run, defects))
    }
}

/// The defects that `source` shows on `cases`, each as its line in the main file (0 for any other
/// place) and its sort. Stops after the first input that times out. `None` without sanitizers.
pub fn violations(
    tested: &TestedProgram<'_>,
    source: &Source,
    cases: &[&dyn Case],
    limits: &Limits,
) -> Result<Option<BTreeSet<(usize, String)>>> {
    let Some(sanitized) = Sanitized::build(tested, source)? else {
        return Ok(None);
    };
    let mut found = BTreeSet::new();
    for case in cases {
        let (run, defects) = sanitized.run(&case.invocation(), limits)?;
        for Defect { place, sort, .. } in defects {
            let is_in_main = place.file.as_ref() == Some(&source.main.path);
            found.insert((place.line.filter(|_| is_in_main).unwrap_or(0), sort));
        }
        if matches!(run.ending, Ending::CpuLimit | Ending::WallLimit) {
            break;
        }
    }
    Ok(Some(found))
}

/// The defects in a run's standard error. If both sanitizers report one line, the earlier report is
/// kept, because it says more.
fn read(report: &str, inspector: &Inspector<'_>) -> Result<Vec<Defect>> {
    let mut parts = report.split(ADDRESS_ERROR);
    let mut defects: Vec<Defect> = undefined::read(parts.next().unwrap_or(""), inspector).collect();
    for part in parts {
        let is_new = |new: &Defect| {
            let is_twin = |old: &Defect| old.place == new.place && old.harm != Harm::WrongNumber;
            new.sort == "stack-overflow" || !defects.iter().any(is_twin)
        };
        let found = address::read(part, inspector)?;
        defects.extend(found.filter(is_new));
        defects.extend(undefined::read(part, inspector));
    }
    Ok(defects)
}

/// The text between `before` and the next `after`.
fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}
