//! Says why a build failed, and tells the machine's trouble from the student's.

use super::LIMITS;
use super::diagnostics::{is_error, message_lines, tidy};
use super::workspace::{Workspace, line_name};
use crate::c::source::Source;
use crate::error::{Error, Result};
use crate::outcome::Diagnostic;
use crate::sandbox::{Ending, KILLING, Run};
use crate::text;

/// Messages that show a fault of the machine, and never of the student's source.
const MACHINE_TROUBLE: [&str; 11] = [
    "Killed signal terminated program",
    "unable to execute command: Killed",
    "No space left on device",
    "Disk quota exceeded",
    "Input/output error",
    "Read-only file system",
    "Too many open files",
    "Cannot fork",
    "fork: Cannot allocate memory",
    "failed to map segment",
    "Resource temporarily unavailable",
];

/// How the compiler's driver reports that one of its parts ran into a limit.
const OUT_OF_TIME: [&str; 3] = [
    "CPU time limit exceeded",
    "Cputime limit exceeded",
    "Profiling timer expired",
];
const OUT_OF_MEMORY: [&str; 4] = [
    "out of memory",
    "memory exhausted",
    "Cannot allocate memory",
    "std::bad_alloc",
];
const OUT_OF_ROOM: [&str; 3] = [
    "File size limit exceeded",
    "Filesize limit exceeded",
    "File too large",
];

/// The first line with one of `signs` that is about the machine. A message about a source line does
/// not count, as the student's `#error` can say anything.
fn complaint(run: &Run, signs: &[&str]) -> Option<String> {
    message_lines(&run.stderr).find(|line| {
        let quotes_source = [": error: ", ": warning: ", ": note: "]
            .iter()
            .any(|label| {
                let position = line.split_once(label).map(|(position, _)| position);
                position.and_then(super::split_position).is_some()
            });
        let names_header = line.ends_with("No such file or directory") || line.ends_with("found");
        !quotes_source && !names_header && signs.iter().any(|sign| line.contains(sign))
    })
}

/// Fails if the machine is why `run` failed.
pub fn machine_trouble(run: &Run, workspace: &Workspace) -> Result<()> {
    let cause = match run.ending {
        Ending::Exited(_) => complaint(run, &MACHINE_TROUBLE).map(|line| tidy(&line, workspace)),
        Ending::Signalled(signal) if KILLING.contains(&signal) => Some("it was killed".to_owned()),
        _ => None,
    };
    cause.map_or(Ok(()), |cause| {
        Err(Error::Grader(format!(
            "the compiler could not do its work: {cause}. Check that the machine has free memory \
             and free space in its temporary folder, then run the same command again"
        )))
    })
}

/// The compile limit that `run` went past, in words.
pub fn limit(run: &Run) -> Option<String> {
    let says = |signs: &[&str]| complaint(run, signs).is_some();
    let (name, size) = if run.ending == Ending::MemoryLimit || says(&OUT_OF_MEMORY) {
        ("memory", format!(" of {} MB", LIMITS.memory_mb))
    } else if run.ending == Ending::OutputLimit || says(&OUT_OF_ROOM) {
        ("file size", String::new())
    } else if run.ending == Ending::CpuLimit || says(&OUT_OF_TIME) {
        ("CPU time", format!(" of {} s", LIMITS.cpu_ms / 1000))
    } else if run.ending == Ending::WallLimit {
        ("time", format!(" of {} s", LIMITS.wall_ms / 1000))
    } else {
        return None;
    };
    Some(format!("the compiler went past its {name} limit{size}"))
}

/// The message of a `compile-error`.
pub fn message(run: &Run, source: &Source, diagnostics: &[Diagnostic]) -> String {
    let mut errors = diagnostics.iter().filter(|it| is_error(it));
    let cause = if let Some(limit) = limit(run) {
        let advice = "Look for a huge array with an initial value, or an #include or a macro \
            that grows without end";
        format!("{limit}. {advice}")
    } else if let Some(first) = errors.next() {
        let at = line_name(source, &first.place).map(|at| at + ": ");
        let more = errors.next().map_or("", |_| " (more errors follow)");
        format!("{}{}{more}", at.unwrap_or_default(), first.message)
    } else {
        "the compiler gave up without naming an error".to_owned()
    };
    let file = text::one_line(&source.main.path);
    format!("{file} does not compile: {cause}")
}

/// What the compiler said when it failed on a correct program.
pub fn failure_output(run: &Run, workspace: &Workspace) -> String {
    let is_context = |line: &String| line.starts_with("In file") || line.starts_with(' ');
    let lines = message_lines(&run.stderr).filter(|line| !is_context(line));
    let lines: Vec<String> = lines.take(2).map(|line| tidy(&line, workspace)).collect();
    match limit(run) {
        Some(limit) => limit,
        None if run.ending == Ending::Exited(0) => {
            "it succeeds, but writes nothing to {program}".to_owned()
        }
        None if lines.is_empty() => "it fails without a message".to_owned(),
        None => lines.join("; ").trim_end_matches('.').to_owned(),
    }
}
