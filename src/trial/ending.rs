//! Says why a run failed, in words that a beginner knows.

use crate::outcome::{Judgement, Verdict};
use crate::sandbox::{Ending, FOLDER_ENTRIES, FOLDER_MB, Limits, Run, STACK_MB};
use crate::text;

/// The verdict of a run that did not reach its own end. It names limits, never measurements.
pub fn failure(run: &Run, limits: &Limits) -> Option<Judgement> {
    let (verdict, message) = match run.ending {
        Ending::Exited(_) => return None,
        Ending::CpuLimit => (
            Verdict::TimeLimit,
            format!(
                "the program was still busy after {} ms of CPU time: look for a loop that \
                 never ends, or for far more work than is needed",
                limits.cpu_ms
            ),
        ),
        Ending::WallLimit => (
            Verdict::TimeLimit,
            format!(
                "the program was still waiting after {} ms: remove any call of sleep() or \
                 pause()",
                limits.wall_ms
            ),
        ),
        Ending::MemoryLimit => (
            Verdict::MemoryLimit,
            format!(
                "the program used more than {} MB of memory: look for a huge array, or \
                 for malloc() in a loop or with a wrong size",
                limits.memory_mb
            ),
        ),
        Ending::OutputLimit if (run.stdout.len() as u64) < limits.output_bytes() => (
            Verdict::OutputLimit,
            format!(
                "the program wrote more than {FOLDER_MB} MB to files, or made more than \
                 {FOLDER_ENTRIES} of them: look for writing in a loop that never ends"
            ),
        ),
        Ending::OutputLimit => (
            Verdict::OutputLimit,
            format!(
                "the program printed more than {} KB: look for a printf() in a loop that \
                 never ends",
                limits.output_kb
            ),
        ),
        Ending::StackOverflow => (
            Verdict::RuntimeError,
            format!(
                "the program used up its {STACK_MB} MB of stack (stack overflow): look for \
                 recursion that never ends, or a huge array inside a function"
            ),
        ),
        Ending::Signalled(signal) => (Verdict::RuntimeError, crash(run, signal)),
    };
    Some(Judgement::plain(verdict, message))
}

/// How the words on an exit status start.
const ENDED_WITH: &str = "; the program ended with exit status ";

/// For a program that exited with a status other than 0: that status and its last line on standard
/// error, worded to be appended to a message.
pub fn exit_status(run: &Run) -> Option<String> {
    let Ending::Exited(status @ 1..) = run.ending else {
        return None;
    };
    let mut lines = run.stderr.trim_ascii().rsplit(|&byte| byte == b'\n');
    let last_words = lines.next().filter(|it| !it.is_empty()).map(|line| {
        let words = text::excerpt(line, 1, 120);
        format!(", after it wrote \"{words}\" to standard error")
    });
    Some(format!(
        "{ENDED_WITH}{status}{}",
        last_words.unwrap_or_default()
    ))
}

/// `message` less its [`exit_status`]. A `main` that returns nothing gives another in each build.
pub fn without_exit_status(message: &str) -> &str {
    message.split(ENDED_WITH).next().unwrap_or(message)
}

/// The message of a [`failure`] less its guesses at the cause, for when that is known.
pub fn without_guesses(message: &str) -> &str {
    message.split(": look for ").next().unwrap_or(message)
}

fn crash(run: &Run, signal: i32) -> String {
    let cause = match signal {
        libc::SIGSEGV | libc::SIGBUS => {
            "touched memory that is not its own (segmentation fault): look for an array index \
             out of range, a pointer that is NULL or never set, or scanf() without &"
        }
        libc::SIGFPE => "divided by zero: look for a / or a % whose right side is 0",
        libc::SIGABRT => abort_cause(&run.stderr),
        libc::SIGILL | libc::SIGTRAP => {
            "reached an illegal instruction: look for an array index out of range, a division \
             by zero, or a function that ends without its return"
        }
        _ => {
            let name = signal_hook::low_level::signal_name(signal)
                .map_or_else(|| signal.to_string(), str::to_owned);
            return format!("the program was ended by signal {name}");
        }
    };
    format!("the program {cause}")
}

/// The C library says why it aborts, in the last line of standard error. A course's own
/// sanitizers write a whole report.
fn abort_cause(stderr: &[u8]) -> &'static str {
    let stderr = String::from_utf8_lossy(stderr);
    let last_line = stderr.lines().next_back().unwrap_or_default();
    let says = |words: &[&str]| words.iter().any(|word| last_line.contains(word));
    if stderr.contains("ERROR: AddressSanitizer") {
        "was stopped by the address sanitizer, as it used memory that is not its own: look for an \
         array index out of range, or a pointer that is NULL or never set"
    } else if stderr.contains(": runtime error: ") {
        "was stopped by the undefined-behaviour sanitizer: look for an array index out of range, \
         or a number that does not fit in its type"
    } else if says(&["stack smashing", "buffer overflow detected"]) {
        "wrote past the end of an array (stack smashing): check each array's size against \
         the largest index used, and leave room for a string's final '\\0'"
    } else if says(&[
        "free()",
        "malloc",
        "realloc()",
        "double free",
        "corrupted",
        "munmap_chunk",
    ]) {
        "damaged memory from malloc(): look for a write past the end of a block, or a free() \
         of something already freed or never allocated"
    } else if says(&["Assertion"]) {
        "stopped at an assert() whose condition was false"
    } else {
        "stopped itself by calling abort()"
    }
}
