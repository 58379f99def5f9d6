//! The one loop over submissions: compile, run, judge, explain, score.
//!
//! [`check`], [`class`] and [`hunt`] each give it their work for one submission.

pub mod check;
pub mod class;
mod classmates;
pub mod command;
mod evidence;
pub mod hunt;
mod progress;
mod record;
mod runs;
mod schedule;
mod time_budget;
mod tools;
mod what_if;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

pub use classmates::Classmates;
use evidence::{Depth, Examiner};
pub use progress::{Event, Watcher};
use tools::Tools;
pub use tools::proven_compiler;

use crate::c::compile::Compiler;
use crate::course::{Course, Suite};
use crate::digest::Digest;
use crate::error::{self, Error, Result};
use crate::intake::{Submission, Work};
use crate::outcome::Setup;
use crate::sandbox::Sandbox;

/// A course with its compilers and a sandbox, ready to grade.
pub struct Pipeline<'a> {
    pub setup: Setup,
    sandbox: Sandbox,
    tools: Vec<Tools<'a>>,
}

/// What the loop came to.
pub struct Done<R> {
    /// One for each submission, in order.
    pub results: Vec<R>,
    /// Our own failures. Each cost one submission its result, and the loop went on.
    pub failures: Vec<Error>,
}

impl<'a> Pipeline<'a> {
    /// Finds all that grading `submissions` needs and tries the sandbox, so that what is wrong shows
    /// at once. A compiler is tried just before its first build.
    pub fn start(course: &'a Course, submissions: &[&Submission]) -> Result<Self> {
        let sandbox = Sandbox::start()?;
        let compiler = |suite: &Suite| {
            let is_source = |found: &&Submission| {
                found.assignment == suite.name() && matches!(found.work, Work::Source(_))
            };
            let (settings, code) = (&suite.settings, suite.assignment.course_code());
            submissions
                .iter()
                .any(is_source)
                .then(|| Compiler::find(&sandbox, &settings.compile, &settings.source, &code))
                .transpose()
        };
        let (compilers, protections) = rayon::join(
            || course.suites.par_iter().map(compiler).collect::<Vec<_>>(),
            || sandbox.examine(),
        );
        let protections = protections?;
        let tools = course
            .suites
            .iter()
            .zip(compilers)
            .map(|(suite, compiler)| Ok(Tools::new(suite, compiler?, &protections)));
        let tools = tools.collect::<Result<Vec<Tools<'a>>>>()?;
        let setup = Setup {
            grader_version: crate::VERSION.to_owned(),
            config: course.config.name(),
            config_digest: Digest::default().bytes(course.effective_config()).hex(),
            assignments: tools.iter().map(Tools::setup).collect(),
            protections,
        };
        if let Some(missing) = setup
            .missing_protections()
            .filter(|_| course.config.require_sandbox)
        {
            return Err(Error::Grader(format!(
                "{} sets require_sandbox, and {missing}. Grade on another machine, or remove that key",
                setup.config
            )));
        }
        Ok(Self {
            setup,
            sandbox,
            tools,
        })
    }

    fn suite(&self, assignment: &str) -> Option<&'a Suite> {
        let mut suites = self.tools.iter().map(|tools| tools.suite);
        suites.find(|suite| suite.name() == assignment)
    }

    /// Says so if the sandbox lacks a protection, or if a `compile` line switches something off.
    pub fn warnings(&self) -> Vec<String> {
        let missing = (self.setup.missing_protections())
            .map(|missing| format!("{missing}. The others still apply; `grader doctor` says more"));
        let of_tools = self.tools.iter().filter_map(Tools::warning);
        missing.into_iter().chain(of_tools).collect()
    }

    fn tools(&self, found: &Submission) -> &Tools<'a> {
        let tools = self
            .tools
            .iter()
            .find(|tools| tools.suite.name() == found.assignment);
        tools.expect("the course was loaded for these submissions")
    }

    fn examiner<'e>(
        &'e self,
        found: &Submission,
        depth: Depth,
        watcher: Watcher<'e>,
    ) -> Examiner<'e> {
        Examiner {
            sandbox: &self.sandbox,
            tools: self.tools(found),
            depth,
            watcher,
        }
    }

    /// Does `work` on every submission, on all workers, and has `conclude` make a result of what
    /// came of it. A failure of `work`, a panic too, concerns that submission alone; one of
    /// `conclude` ends the loop, and so does a compiler that fails its preflight.
    ///
    /// Each worker holds one submission at a time, and helps with the others' cases once none is
    /// left. Nested parallel iterators would let a waiting worker take up ever more, and their memory.
    fn each<S: Sync, W, R: Send>(
        &self,
        submissions: &[S],
        watcher: Watcher<'_>,
        work: impl Fn(&S) -> Result<W> + Sync,
        conclude: impl Fn(&S, Result<W, &Error>) -> Result<R> + Sync,
    ) -> Result<Done<R>> {
        let next = AtomicUsize::new(0);
        let share = || -> Result<Vec<(usize, R, Option<Error>)>> {
            let mut share = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(found) = submissions.get(index) else {
                    return Ok(share);
                };
                let (result, failure) = match error::catching_panics(|| work(found)) {
                    Ok(worked) => (conclude(found, Ok(worked)), None),
                    Err(failure) => match self.tools.iter().find_map(Tools::failed_preflight) {
                        Some(broken) => (Err(broken), None),
                        None => (conclude(found, Err(&failure)), Some(failure)),
                    },
                };
                let result =
                    result.inspect_err(|_| next.store(submissions.len(), Ordering::Relaxed))?;
                share.push((index, result, failure));
                watcher(Event::SubmissionFinished);
            }
        };
        // A single submission does not wait for the workers, which a slow one may be keeping busy.
        let shares = match submissions.len() {
            ..=1 => vec![share()],
            _ => rayon::broadcast(|_| share()),
        };
        let mut done: Vec<_> = shares
            .into_iter()
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect();
        done.sort_by_key(|(index, ..)| *index);
        let failures = done
            .iter_mut()
            .filter_map(|(.., failure)| failure.take())
            .collect();
        Ok(Done {
            results: done.into_iter().map(|(_, result, _)| result).collect(),
            failures,
        })
    }
}
