//! One program on one input: run it, and judge it.

mod ending;

use std::path::Path;

use crate::assignment::Case;
use crate::error::Result;
use crate::outcome::{Explanation, Failure, Judgement, Verdict};
use crate::sandbox::{Ending, Limits, Run, Sandbox};
use crate::text;

/// How much of an output is kept after judging. A program may flood on every case.
const KEPT_BYTES: usize = 64 * 1024;

/// How much of a program's text a report shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Brief,
    /// All of it, within reason; accepted cases too.
    Whole,
}

/// A judged run.
pub struct Trial {
    pub judgement: Judgement,
    /// The start of what was printed.
    pub stdout: Vec<u8>,
    stderr: Vec<u8>,
    pub ending: Ending,
    /// Made at once for an output too long to keep, as its start alone would mislead.
    explanation: Option<Explanation>,
}

impl Trial {
    pub fn run(
        sandbox: &Sandbox,
        program: &Path,
        case: &dyn Case,
        limits: &Limits,
    ) -> Result<Self> {
        Self::judge(
            sandbox.run(program, case.input().as_bytes(), limits)?,
            case,
            limits,
        )
    }

    /// A limit or a signal decides whatever was printed; otherwise the output does.
    pub fn judge(run: Run, case: &dyn Case, limits: &Limits) -> Result<Self> {
        let (judgement, explanation) = match ending::failure(&run, limits) {
            Some(judgement) => (judgement, None),
            None => (
                case.judge(&run.stdout)?,
                (run.stdout.len() > KEPT_BYTES).then(|| case.explain(&run.stdout)),
            ),
        };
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
            explanation,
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
        Failure {
            case: name.to_owned(),
            others: Vec::new(),
            judgement: self.judgement.clone(),
            input: case.input().to_owned(),
            output: text::excerpt(&self.stdout, lines, width),
            stderr: text::excerpt(&self.stderr, lines / 4, width),
            explanation,
        }
    }
}
