//! Searches beyond the cases for the smallest input that a program gets wrong.

mod report;
mod search;

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

pub use report::{Json, class_text, single_text};
pub use search::Budget;

use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::intake::{Submission, Work};
use crate::outcome::Failure;
use crate::pipeline::Pipeline;
use crate::trial::Detail;
use search::{Catch, Search};

/// Which programs are hunted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Any,
    /// Those that pass the suite; grading has found the others already.
    Passing,
}

/// How one submission's hunt ended.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Found,
    NothingFound,
    FailsSuite,
    CompileError,
    Missing,
    /// Our failure, or a choice that only the TA can make.
    Error,
}

/// One submission's hunt.
#[derive(Serialize)]
pub struct Hunted {
    pub id: String,
    pub assignment: &'static str,
    #[serde(rename = "result")]
    pub ending: Ending,
    /// How many different inputs the program ran on.
    pub tried: usize,
    /// Why the program did not run.
    pub message: Option<String>,
    #[serde(skip)]
    pub finding: Option<Finding>,
}

/// The smallest failing input.
pub struct Finding {
    pub failure: Failure,
    /// What a correct program prints.
    answer: String,
    /// The case file, once it is saved.
    pub saved: Option<PathBuf>,
}

impl Hunted {
    /// For a submission that was not hunted.
    pub fn skipped(found: &Submission, ending: Ending, message: Option<&str>) -> Self {
        Self {
            id: found.id.clone(),
            assignment: found.assignment,
            ending,
            tried: 0,
            message: message.map(str::to_owned),
            finding: None,
        }
    }

    /// Writes the finding, if there is one, as a case in `folder`. The name comes from the input,
    /// so that equal findings share a file and no other case is replaced.
    pub fn save(&mut self, folder: &Path) -> Result<()> {
        let Some(finding) = &mut self.finding else {
            return Ok(());
        };
        let digest = Digest::default().bytes(&finding.failure.input).hex();
        let path = folder.join(format!("{}-{}.in", self.assignment, &digest[..10]));
        for (path, text) in [
            (&path, &finding.failure.input),
            (&path.with_extension("ans"), &finding.answer),
        ] {
            fs::write(path, text).map_err(|cause| Error::unwritable(path, cause))?;
        }
        finding.saved = Some(path);
        Ok(())
    }
}

/// Compiles `found` and hunts it.
pub fn hunt(
    pipeline: &Pipeline<'_>,
    found: &Submission,
    scope: Scope,
    budget: Budget,
) -> Result<Hunted> {
    let lane = pipeline.lane(found);
    let skip = |ending, message: &str| Ok(Hunted::skipped(found, ending, Some(message)));
    let build;
    let program = match &found.work {
        Work::Source(source) => {
            build = lane.compiler().build(&pipeline.sandbox, source)?;
            match build.program() {
                Ok(program) => program,
                Err(message) => return skip(Ending::CompileError, message),
            }
        }
        Work::Executable(program) => program,
        Work::NotC { message, .. } => return skip(Ending::CompileError, message),
        Work::Missing(message) => return skip(Ending::Missing, message),
        Work::Error(message) => return skip(Ending::Error, message),
    };
    let search = Search::new(&pipeline.sandbox, lane.suite, program);
    if scope == Scope::Passing && !search.passes_suite()? {
        return Ok(Hunted::skipped(found, Ending::FailsSuite, None));
    }
    let (catch, tried) = search.run(budget)?;
    let ending = if catch.is_some() {
        Ending::Found
    } else {
        Ending::NothingFound
    };
    Ok(Hunted {
        tried,
        finding: catch.map(describe).transpose()?,
        ..Hunted::skipped(found, ending, None)
    })
}

fn describe(Catch { case, trial }: Catch) -> Result<Finding> {
    Ok(Finding {
        failure: trial.describe("smallest failing input", &*case, Detail::Brief),
        answer: case.answer()?,
        saved: None,
    })
}
