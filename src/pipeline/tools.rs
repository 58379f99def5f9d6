//! What grades one assignment, and the key of all that its evidence depends on.

use super::time_budget::Bounds;
use crate::c::compile::{self, Build, Compiler};
use crate::course::{Group, Settings, Suite};
use crate::diagnose::TestedProgram;
use crate::diagnose::fix::FreshInputs;
use crate::digest::Digest;
use crate::error::Result;
use crate::intake::{Source, Work};
use crate::outcome::{AssignmentSetup, Judgement, Protection};
use crate::sandbox::{self, Sandbox};

pub struct Tools<'a> {
    pub suite: &'a Suite,
    /// `None` if no submission for this assignment is a source.
    compiler: Option<Compiler>,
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
            runs_as_built_in: suite.runs_as_built_in(),
            fresh_inputs: FreshInputs::default(),
            fingerprint,
        }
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

/// The course's compiler, if it builds a trivial program that then runs as a student's must: under
/// the full and the largest limits of each of `groups`.
pub fn proven_compiler(
    sandbox: &Sandbox,
    settings: &Settings,
    groups: &[Group],
) -> Result<Compiler> {
    let compiler = Compiler::find(sandbox, &settings.compile, &settings.source)?;
    let bounds = groups.iter().map(Bounds::of);
    compiler.preflight(
        sandbox,
        bounds.flat_map(|bounds| [bounds.full(), bounds.largest()]),
    )?;
    Ok(compiler)
}
