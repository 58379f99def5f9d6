//! Finds the line behind a crash, with the sanitizers.

mod address;
mod frames;
mod subscript;
mod undefined;

use crate::c::compile::{self, Compiler};
use crate::intake::Source;
use crate::outcome::{Crash, Place};
use crate::sandbox::{Limits, Sandbox};
use crate::text;
use frames::Inspector;

/// An overflow or a bad shift is often harmless, so the run goes on to whatever is worse.
const FLAGS: [&str; 7] = [
    "-w",
    "-O0",
    "-gdwarf-4",
    "-fno-omit-frame-pointer",
    "-U_FORTIFY_SOURCE",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=bounds,null,integer-divide-by-zero,vla-bound",
];

/// The most bytes of a message, which quotes names of the student's choosing.
const WIDTH: usize = 400;

/// What a sanitizer saw, in plain words.
struct Finding {
    place: Place,
    /// Continues a sentence that starts with "line 7".
    says: String,
}

/// Builds `source` with the sanitizers and runs it on `input`, the input of `case`. `None` if
/// they see nothing, or cannot be used on this machine.
pub fn diagnose(
    sandbox: &Sandbox,
    compiler: &Compiler,
    source: &Source,
    case: &str,
    input: &[u8],
    limits: &Limits,
) -> Option<Crash> {
    let build = compiler.rebuild(sandbox, source, &FLAGS)?;
    let run = sandbox.run_sanitized(build.program().ok()?, input, &relaxed(limits));
    let report = text::visible(&run.ok()?.stderr);
    let inspector = Inspector {
        sandbox,
        build: &build,
        source,
    };
    let Finding { place, says } = undefined::fatal(&report, &inspector)
        .or_else(|| address::read(&report, &inspector))
        .or_else(|| undefined::suspect(&report, &inspector))?;
    let subject = compile::line_name(source, &place).unwrap_or_else(|| "the program".to_owned());
    Some(Crash {
        case: case.to_owned(),
        place,
        message: text::excerpt(format!("{subject} {says}").as_bytes(), 1, WIDTH),
    })
}

/// `limits` with room for the sanitizers' checks, their shadow memory and their report.
fn relaxed(limits: &Limits) -> Limits {
    let slower = |ms: u64| ms.saturating_mul(2).saturating_add(1000);
    Limits {
        cpu_ms: slower(limits.cpu_ms),
        wall_ms: slower(limits.wall_ms),
        memory_mb: limits.memory_mb.saturating_add(256),
        output_kb: limits.output_kb,
    }
}

/// The text between `before` and the next `after`.
fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}
