//! The pipeline that every command shares: compile, run, judge, score.

mod evidence;
pub mod hunt;
mod record;
mod schedule;

use std::sync::atomic::{AtomicUsize, Ordering};

pub use evidence::Evidence;
pub use record::{Change, Decision, record};

use crate::c::compile::Compiler;
use crate::course::{Course, Suite};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::intake::{Submission, Work};
use crate::outcome::{AssignmentSetup, Protection, Rule, Setup, Status};
use crate::rules;
use crate::sandbox::{self, Sandbox};
use crate::trial::Detail;

/// A course with its compilers and a sandbox, ready to grade.
pub struct Pipeline<'a> {
    pub sandbox: Sandbox,
    pub setup: Setup,
    lanes: Vec<Lane<'a>>,
}

/// What grades one assignment.
pub struct Lane<'a> {
    pub suite: &'a Suite,
    /// `None` if no submission for this assignment is a source.
    compiler: Option<Compiler>,
    /// Covers all that evidence depends on, except for the source.
    fingerprint: String,
}

impl<'a> Pipeline<'a> {
    /// Finds all that grading `submissions` needs, so that what is missing shows at once.
    pub fn start(course: &'a Course, submissions: &[Submission]) -> Result<Self> {
        let sandbox = Sandbox::start()?;
        let protections = sandbox.protections();
        let mut lanes = Vec::new();
        for suite in &course.suites {
            let is_source = |found: &Submission| {
                found.assignment == suite.name() && matches!(found.work, Work::Source(_))
            };
            let find = || Compiler::find(&sandbox, &suite.settings.compile, &suite.settings.source);
            let compiler = submissions.iter().any(is_source).then(find).transpose()?;
            let fingerprint = fingerprint(suite, compiler.as_ref(), &protections);
            lanes.push(Lane {
                suite,
                compiler,
                fingerprint,
            });
        }
        let setup = Setup {
            grader_version: crate::VERSION.to_owned(),
            config: course.config.name(),
            config_digest: Digest::default().bytes(course.effective_config()).hex(),
            assignments: lanes.iter().map(Lane::setup).collect(),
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
            sandbox,
            setup,
            lanes,
        })
    }

    pub fn lane(&self, found: &Submission) -> &Lane<'a> {
        let lane = self
            .lanes
            .iter()
            .find(|lane| lane.suite.name() == found.assignment);
        lane.expect("the course was loaded for these submissions")
    }

    /// Compiles and runs one submission. A bug of ours is an error for this submission alone.
    pub fn examine(&self, found: &Submission, detail: Detail) -> Result<Evidence> {
        let lane = self.lane(found);
        let examine = || match &found.work {
            Work::Source(source) => {
                Evidence::of_source(&self.sandbox, lane.compiler(), lane.suite, source, detail)
            }
            Work::Executable(program) => {
                Evidence::of_executable(&self.sandbox, lane.suite, program, detail)
            }
            Work::NotC { message, .. } => Ok(Evidence::not_run(Status::CompileError, message)),
            Work::Missing(message) => Ok(Evidence::not_run(Status::Missing, message)),
            Work::Error(message) => Ok(Evidence::not_run(Status::Error, message)),
        };
        crate::error::catching_panics(examine)
    }

    /// Adds to saved evidence the rules that were switched on since, and says whether there were
    /// any. The program does not run again.
    pub fn check_new_rules(&self, found: &Submission, saved: &mut Evidence) -> Result<bool> {
        let lane = self.lane(found);
        let rules = lane.suite.settings.rules();
        let is_checked = |rule: &Rule| saved.rules.iter().any(|check| check.name == *rule);
        if let Work::Source(source) = &found.work
            && saved.status == Status::Graded
            && !rules.iter().all(is_checked)
        {
            let build = lane.compiler().build(&self.sandbox, source)?;
            saved.rules = rules::check(&self.sandbox, lane.compiler(), &build, source, &rules)?;
            return Ok(true);
        }
        Ok(false)
    }

    /// A key that changes whenever the evidence for `found` could. `None` if nothing has to run.
    pub fn evidence_key(&self, found: &Submission) -> Option<String> {
        let Work::Source(source) = &found.work else {
            return None;
        };
        let digest = Digest::default()
            .bytes(&self.lane(found).fingerprint)
            .bytes(record::source_digest(source));
        Some(digest.bytes(&source.main.path).value(&source.name).hex())
    }
}

impl Lane<'_> {
    /// The compiler, for a submission that is a source.
    pub fn compiler(&self) -> &Compiler {
        self.compiler
            .as_ref()
            .expect("a compiler was found for every source")
    }

    fn setup(&self) -> AssignmentSetup {
        AssignmentSetup {
            name: self.suite.name().to_owned(),
            title: self.suite.assignment.title().to_owned(),
            compile: self.suite.settings.compile.clone(),
            compiler_version: self
                .compiler
                .as_ref()
                .map(|compiler| compiler.version().to_owned()),
            cases: self.suite.origin.clone(),
            cases_digest: self.suite.digest(),
            penalties: self.suite.settings.penalties.clone(),
            fix_fee: self.suite.settings.fix_fee,
            late_percent_per_day: self
                .suite
                .settings
                .late
                .as_ref()
                .map(|late| late.percent_per_day),
        }
    }
}

fn fingerprint(suite: &Suite, compiler: Option<&Compiler>, protections: &[Protection]) -> String {
    let settings = &suite.settings;
    // A wrapper script can change while the version line that it passes on does not.
    let tool = sandbox::find_tool(&settings.compile[0]).and_then(|path| path.metadata().ok());
    let tool = tool.map(|tool| format!("{} {:?}", tool.len(), tool.modified().ok()));
    let groups: Vec<_> = suite
        .groups
        .iter()
        .map(|group| (group.limits, group.hidden))
        .collect();
    Digest::default()
        .bytes(crate::VERSION)
        .bytes(suite.digest())
        .value(&(
            suite.name(),
            &settings.source,
            &settings.compile,
            settings.cut_short,
        ))
        .value(&(compiler.map(Compiler::version), tool, groups, protections))
        .hex()
}

/// Does `work` on every item, on all workers, and gives the results in order. It stops at the
/// first error.
///
/// Each worker holds one item at a time, and helps with the others' cases once none is left.
/// Nested parallel iterators would let a waiting worker take up ever more items, and their memory.
pub fn in_turn<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let next = AtomicUsize::new(0);
    let shares = rayon::broadcast(|_| {
        let mut share = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else {
                return Ok(share);
            };
            share.push((
                index,
                work(item).inspect_err(|_| next.store(items.len(), Ordering::Relaxed))?,
            ));
        }
    });
    let shares = shares
        .into_iter()
        .collect::<Result<Vec<Vec<(usize, R)>>>>()?;
    let mut done: Vec<(usize, R)> = shares.into_iter().flatten().collect();
    done.sort_by_key(|(index, _)| *index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
