//! What grades one assignment, and the key of all that its evidence depends on.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::time_budget::Bounds;
use crate::c::compile::{self, Build, Compiler};
use crate::course::{Group, Settings, Suite};
use crate::diagnose::TestedProgram;
use crate::diagnose::fix::FreshInputs;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::intake::{Source, Work};
use crate::outcome::{AssignmentSetup, Judgement, Protection};
use crate::sandbox::{self, Sandbox};

pub struct Tools<'a> {
    pub suite: &'a Suite,
    /// `None` if no submission for this assignment is a source.
    compiler: Option<Compiler>,
    /// What came of the compiler's last preflight. `None` until something has to be built.
    preflight: Mutex<Option<Result<(), String>>>,
    pub runs_as_built_in: bool,
    pub fresh_inputs: FreshInputs,
    /// Covers all that evidence depends on, except for the source.
    fingerprint: String,
}

impl<'a> Tools<'a> {
    pub fn new(suite: &'a Suite, compiler: Option<Compiler>, protections: &[Protection]) -> Self {
        let settings = &suite.settings;
        // A compiler can be replaced while its version line stays.
        let tool = sandbox::find_tool(&settings.compile[0]).and_then(|path| path.metadata().ok());
        let tool = tool.map(|tool| format!("{} {:?}", tool.len(), tool.modified().ok()));
        let groups: Vec<_> = suite
            .groups
            .iter()
            .map(|group| (group.written, group.hidden))
            .collect();
        let fingerprint = Digest::default()
            .bytes(crate::VERSION)
            .bytes(suite.digest())
            .bytes(suite.assignment.as_exercise().map_or("", |it| it.digest()))
            .bytes(suite.assignment.course_code().digest())
            .value(&settings.kind)
            .value(&(
                suite.name(),
                &settings.source,
                &settings.compile,
                settings.cut_short,
            ))
            .value(
                &compiler
                    .as_ref()
                    .map(|compiler| (compiler.version(), compiler.outside_digest())),
            )
            .value(&(tool, groups, protections))
            .hex();
        Self {
            suite,
            compiler,
            preflight: Mutex::default(),
            runs_as_built_in: suite.runs_as_built_in(),
            fresh_inputs: FreshInputs::default(),
            fingerprint,
        }
    }

    /// Compiles `source`, once the compiler has passed its preflight. A run that reuses all its
    /// evidence thus compiles nothing.
    pub fn build(&self, sandbox: &Sandbox, source: &Source) -> Result<Build> {
        let mut last = self.last_preflight();
        if *last != Some(Ok(())) {
            let tried = preflight(self.compiler(), sandbox, &self.suite.groups);
            *last = Some(tried.as_ref().copied().map_err(Error::to_string));
            tried?;
        }
        drop(last);
        self.compiler().build(sandbox, source)
    }

    /// Why the compiler failed its last preflight, if it did.
    pub fn failed_preflight(&self) -> Option<Error> {
        self.last_preflight().clone()?.err().map(Error::Grader)
    }

    fn last_preflight(&self) -> MutexGuard<'_, Option<Result<(), String>>> {
        self.preflight
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// The compiler, for a submission that is a source.
    pub fn compiler(&self) -> &Compiler {
        self.compiler
            .as_ref()
            .expect("a compiler was found for every source")
    }

    pub fn attempt<'p>(
        &'p self,
        sandbox: &'p Sandbox,
        source: &'p Source,
        build: &'p Build,
        judgements: &'p [Judgement],
    ) -> TestedProgram<'p> {
        TestedProgram {
            sandbox,
            compiler: self.compiler(),
            suite: self.suite,
            source,
            build,
            judgements,
        }
    }

    /// The key of the evidence for `work`, to which the TA may have given `cpu_ms`.
    pub fn evidence_key(&self, work: &Work, cpu_ms: Option<u32>) -> Option<String> {
        let Work::Source(source) = work else {
            return None;
        };
        let digest = Digest::default()
            .bytes(&self.fingerprint)
            .value(&(&source.name, cpu_ms));
        Some(
            compile::files(source)
                .fold(digest, |digest, file| {
                    digest.bytes(&file.path).bytes(file.bytes())
                })
                .hex(),
        )
    }

    /// Says so if `compile` names a C file, which the builds that look into a program cannot take.
    pub fn warning(&self) -> Option<String> {
        let compile = &self.suite.settings.compile;
        let mut words = compile.windows(2).filter(|it| it[0] != "-include");
        let file = &words.find(|it| it[1].ends_with(".c"))?[1];
        Some(format!(
            "`compile` of {} names {file}, so its rules may be left for review, and lines and fixes \
             may be missing. Name that file under `files` instead",
            self.suite.name()
        ))
    }

    pub fn setup(&self) -> AssignmentSetup {
        let (suite, settings) = (self.suite, &self.suite.settings);
        AssignmentSetup {
            name: suite.name().to_owned(),
            title: suite.assignment.title().to_owned(),
            compile: settings.compile.clone(),
            compiler_version: self
                .compiler
                .as_ref()
                .map(|compiler| compiler.version().to_owned()),
            cases: suite.origin.clone(),
            cases_digest: suite.digest(),
            penalties: settings.penalties.clone(),
            fix_fee: settings.fix_fee,
            late_percent_per_day: settings.late.as_ref().map(|late| late.percent_per_day),
        }
    }
}

/// The course's compiler, if it passes its preflight.
pub fn proven_compiler(
    sandbox: &Sandbox,
    settings: &Settings,
    groups: &[Group],
) -> Result<Compiler> {
    let (compile, source) = (&settings.compile, &settings.source);
    let code = (settings.kind.as_exercise()).map(|keys| keys.course_code(source, compile));
    let compiler = Compiler::find(
        sandbox,
        compile,
        source,
        &code.transpose()?.unwrap_or_default(),
    )?;
    preflight(&compiler, sandbox, groups)?;
    Ok(compiler)
}

/// Fails unless `compiler` builds a trivial program that then runs as a student's must: under the
/// full and the largest limits of each of `groups`.
fn preflight(compiler: &Compiler, sandbox: &Sandbox, groups: &[Group]) -> Result<()> {
    let bounds = groups.iter().map(Bounds::of);
    compiler.preflight(
        sandbox,
        bounds.flat_map(|bounds| [bounds.full(), bounds.largest()]),
    )
}
