//! One program on one input: run it, and judge it.

mod case;
mod ending;
mod fixed_text;
mod near_miss;

use std::path::Path;
use std::sync::Arc;

pub use case::{Case, Effects, PuzzleCase, Undecided};
pub use ending::{failure as stopped, without_exit_status, without_guesses};
pub use fixed_text::{FixedText, words};
pub use near_miss::NearMiss;

use crate::error::Result;
use crate::outcome::{CitedOutput, Explanation, Failure, Fault, GivenFile, Judgement, Verdict};
use crate::sandbox::{Ending, Limits, Run, Sandbox};
use crate::text;

/// The bytes of an output that are kept after judging. More would show more of a long output, but a
/// program may print without end on every case, and all its trials are in memory at once.
pub const KEPT_BYTES: usize = 64 * 1024;

/// The lines shown before and after a cited one. More follow it, since it may be the first row of a
/// position that takes several lines.
const CITED_BEFORE: usize = 2;
const CITED_AFTER: usize = 7;

/// How many of the files that a program is given a report shows.
const SHOWN_FILES: usize = 8;

/// How much of a program's text a report shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Brief,
    /// Up to 2,000 lines, and for accepted cases too.
    Whole,
}

/// A judged run.
pub struct Trial {
    pub judgement: Judgement,
    /// The start of what was printed.
    pub stdout: Vec<u8>,
    stderr: Vec<u8>,
    pub ending: Ending,
    /// Whether the case asks for the exit status that the program gave.
    is_status_meant: bool,
    /// Set only if what it explains is not kept: a file, or a long output.
    explanation: Option<Explanation>,
    cited: Option<CitedOutput>,
}

impl Trial {
    pub fn run(
        sandbox: &Sandbox,
        program: &Path,
        case: &dyn Case,
        limits: &Limits,
    ) -> Result<Self> {
        Self::judge(
            sandbox.run(program, &case.invocation(), limits)?,
            case,
            limits,
        )
    }

    /// Judges `run`. If it hit a limit or crashed, that is the verdict, whatever it printed.
    pub fn judge(run: Run, case: &dyn Case, limits: &Limits) -> Result<Self> {
        let (mut judgement, explanation) = match ending::failure(&run, limits) {
            Some(judgement) => (judgement, None),
            None => {
                let judgement = case.judge_run(&run)?;
                let explanation = match judgement.fault {
                    Some(Fault::WrongFile) => Some(case.explain_file(&run).unwrap_or_default()),
                    _ => (run.stdout.len() > KEPT_BYTES).then(|| case.explain(&run.stdout)),
                };
                (judgement, explanation)
            }
        };
        let cited = judgement
            .cited_line
            .take()
            .map(|line| around(line, &run.stdout));
        let status = case.status();
        let is_status_meant = status.map(Ending::Exited) == Some(run.ending);
        if judgement.verdict == Verdict::WrongAnswer
            && judgement.fault != Some(Fault::ExitStatus)
            && !is_status_meant
        {
            judgement.message.extend(ending::exit_status(&run));
        }
        let Run {
            ending,
            mut stdout,
            stderr,
            ..
        } = run;
        stdout.truncate(KEPT_BYTES);
        stdout.shrink_to_fit();
        Ok(Self {
            judgement,
            stdout,
            stderr,
            ending,
            is_status_meant,
            explanation,
            cited,
        })
    }

    pub fn is_accepted(&self) -> bool {
        self.judgement.verdict == Verdict::Accepted
    }

    /// This run in full, under the name `name`.
    pub fn describe(&self, name: &str, case: &dyn Case, detail: Detail) -> Failure {
        let (lines, width) = match detail {
            Detail::Brief => (60, 120),
            Detail::Whole => (2000, 500),
        };
        let explanation = match &self.explanation {
            _ if self.is_accepted() => Explanation::default(),
            Some(explanation) => explanation.clone(),
            None => case.explain(&self.stdout),
        };
        // With its last newline, a text of one empty line is not taken for an empty one.
        let start_of = |bytes: &[u8]| {
            text::excerpt(bytes, lines, width) + if bytes.ends_with(b"\n") { "\n" } else { "" }
        };
        let answer = case.answer().ok().filter(|_| case.as_puzzle().is_none());
        let invocation = case.invocation();
        let file = |(path, bytes): (&String, &Vec<u8>)| GivenFile {
            path: text::one_line(path),
            bytes: bytes.len(),
            start: text::is_text(bytes).then(|| text::excerpt(bytes, lines, width)),
        };
        Failure {
            args: invocation.args.clone(),
            files: invocation
                .files
                .iter()
                .take(SHOWN_FILES)
                .map(file)
                .collect(),
            command: String::new(),
            case: name.to_owned(),
            others: Vec::new(),
            judgement: self.judgement.clone(),
            input: start_of(case.input()),
            answer: answer.map(|answer| start_of(&answer)),
            output: text::excerpt(&self.stdout, lines, width),
            stderr: text::excerpt(&self.stderr, lines / 4, width),
            explanation,
            cited: self.cited.clone(),
            so_far: None,
        }
    }
}

/// A run that prints `stdout`, and has the effects that `case` asks for.
pub fn printing(case: &dyn Case, stdout: Vec<u8>) -> Run {
    let Effects { status, files, .. } = case.effects().cloned().unwrap_or_default();
    Run {
        ending: Ending::Exited(status.unwrap_or(0)),
        files: Arc::unwrap_or_clone(files),
        ..Run::printing(stdout)
    }
}

/// The note for a program that answers rightly, but ends with a status other than 0. After a
/// wrong answer such a status is more likely meant.
pub fn exit_status_note<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Option<String> {
    let is_careless = |trial: &&Trial| {
        !trial.is_status_meant
            && trial.judgement.verdict.is_right()
            && trial.ending != Ending::Exited(0)
    };
    let count = trials.into_iter().filter(is_careless).count();
    (count > 0).then(|| {
        format!(
            "The program ended with a non-zero exit status on {}. That costs nothing, but \
             `int main(void)` should end with `return 0;`.",
            text::count(count, "case")
        )
    })
}

/// The part of `output` around `line`.
fn around(line: usize, output: &[u8]) -> CitedOutput {
    let first = line.saturating_sub(CITED_BEFORE).max(1);
    let lines = output.split_inclusive(|&byte| byte == b'\n');
    let lines = lines.take(line.saturating_add(CITED_AFTER)).skip(first - 1);
    let lines: Vec<String> = lines.map(|it| text::excerpt(it, 1, 120)).collect();
    let text = lines.join("\n");
    CitedOutput { line, first, text }
}
