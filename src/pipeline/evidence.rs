//! What building and running a submission shows, before any points are given.
//!
//! Evidence grows in steps: the runs, the rules, the explanation, the fix. A later run takes the
//! steps that saved evidence lacks, and repeats none. No step changes what an earlier one found, so
//! a run can leave out what it would not have asked for, and show just what a fresh one would.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::progress::{Event, Watcher};
use super::runs::Runs;
use super::tools::Tools;
use crate::c::compile::Build;
use crate::course::Suite;
use crate::diagnose::Clues;
use crate::diagnose::TestedProgram;
use crate::diagnose::fix::{self, VerifiedFix};
use crate::error::Result;
use crate::intake::{Source, Work};
use crate::outcome::{Judgement, Rule, RuleCheck, Status, Verdict};
use crate::sandbox::Sandbox;
use crate::score::{Change, Decision};
use crate::trial::Detail;
use crate::{diagnose, rules, score};

/// It does not depend on points, credit or penalties, so a regrade can reuse it when they change.
#[derive(Debug, Serialize, Deserialize)]
pub struct Evidence {
    pub runs: Runs,
    ruling: RuleEvidence,
    /// The clues of `runs`, with what looking inside the program adds.
    explained: Option<Clues>,
    is_fix_sought: bool,
    fix: Option<(VerifiedFix, RuleEvidence)>,
    #[serde(skip)]
    wanted: Steps,
}

/// Which of the later steps this run asks for.
#[derive(Clone, Copy, Debug, Default)]
struct Steps {
    /// Looking inside the program, and watching it run.
    looks_inside: bool,
    fix: bool,
}

/// The part of the evidence that this run asks for.
pub struct AskedFor {
    pub runs: Runs,
    pub rules: Vec<RuleCheck>,
    pub fix: Option<(VerifiedFix, Vec<RuleCheck>)>,
    /// Whether the program was looked into.
    pub is_explained: bool,
}

/// The source rules, as checked on one program.
#[derive(Debug, Default, Serialize, Deserialize)]
struct RuleEvidence {
    checks: Vec<RuleCheck>,
    asked: Vec<Rule>,
    /// The settings `banned` and `leak_free_files` that they were checked with.
    #[serde(default)]
    options: (Vec<String>, bool),
    /// `checks`, with what watching the program adds.
    observed: Option<Vec<RuleCheck>>,
}

/// How far to go beyond the verdicts.
#[derive(Clone, Copy)]
pub struct Depth {
    /// Nothing is built again, unless the score depends on it.
    pub is_quick: bool,
    /// Whether a program that passes every case is looked into as well.
    pub inspects_passing: bool,
    /// Whether the TA has accepted a fix for this submission.
    pub is_fix_accepted: bool,
    /// The time that the TA has given this submission for each case.
    pub cpu_ms: Option<u32>,
    pub detail: Detail,
}

impl Depth {
    /// For one submission of a class, with the TA's decisions on it.
    pub fn new(is_quick: bool, decisions: &[Decision]) -> Self {
        let changes = decisions.iter().map(|decision| &decision.change);
        Self {
            is_quick,
            inspects_passing: false,
            is_fix_accepted: changes.clone().any(|it| matches!(it, Change::AcceptFix(_))),
            cpu_ms: changes.rev().find_map(|it| match it {
                Change::CpuMs(ms) => Some(*ms),
                _ => None,
            }),
            detail: Detail::Brief,
        }
    }
}

/// Takes the steps for one submission.
#[derive(Clone, Copy)]
pub struct Examiner<'a> {
    pub sandbox: &'a Sandbox,
    pub tools: &'a Tools<'a>,
    pub depth: Depth,
    pub watcher: Watcher<'a>,
}

/// A source that is built when a step first needs it.
struct LazyBuild<'a> {
    source: &'a Source,
    /// With the time that this submission gets.
    suite: &'a Suite,
    build: OnceCell<Build>,
}

impl Evidence {
    /// For a submission that never ran.
    pub fn not_run(status: Status, message: &str) -> Self {
        Self::of(Runs::none(status, message))
    }

    fn of(runs: Runs) -> Self {
        Self {
            runs,
            ruling: RuleEvidence::default(),
            explained: None,
            is_fix_sought: false,
            fix: None,
            wanted: Steps::default(),
        }
    }

    /// Leaves out the steps that only an earlier run asked for.
    pub fn shown(self) -> AskedFor {
        let Steps { looks_inside, fix } = self.wanted;
        let checks = |it: RuleEvidence| it.observed.filter(|_| looks_inside).unwrap_or(it.checks);
        let explained = self.explained.filter(|_| looks_inside);
        let is_explained = explained.is_some();
        let mut clues = explained.unwrap_or(self.runs.clues);
        let shown_fix = self.fix.as_ref().filter(|_| fix);
        if let Some((mended, _)) = shown_fix {
            mended.revise(&mut clues.hints);
        }
        AskedFor {
            is_explained,
            runs: Runs { clues, ..self.runs },
            rules: checks(self.ruling),
            fix: (self.fix.filter(|_| fix)).map(|(mended, ruling)| (mended, checks(ruling))),
        }
    }
}

impl Examiner<'_> {
    /// A key that changes whenever the evidence for `work` could. `None` if nothing has to run.
    pub fn key(&self, work: &Work) -> Option<String> {
        self.tools.evidence_key(work, self.depth.cpu_ms)
    }

    /// The evidence for `work`, going on from `saved`, and whether any step had to be taken.
    pub fn examine(&self, work: &Work, saved: Option<Evidence>) -> Result<(Evidence, bool)> {
        let granted = self.depth.cpu_ms.map(|ms| self.tools.suite.granting(ms));
        let suite = granted.as_ref().unwrap_or(self.tools.suite);
        let evidence = match work {
            Work::Source(source) => {
                return self.examine_source(&suite.for_program(source), source, saved);
            }
            Work::Executable(program) => Evidence {
                ruling: RuleEvidence {
                    checks: rules::unchecked(&suite.settings.rules()),
                    ..RuleEvidence::default()
                },
                ..Evidence::of(Runs::of(
                    self.sandbox,
                    suite,
                    program,
                    None,
                    self.depth.detail,
                    self.watcher,
                )?)
            },
            Work::NotC { message, .. } => Evidence::not_run(Status::CompileError, message),
            Work::Missing(message) => Evidence::not_run(Status::Missing, message),
            Work::Error(message) => Evidence::not_run(Status::Error, message),
        };
        Ok((evidence, true))
    }

    fn examine_source(
        &self,
        suite: &Suite,
        source: &Source,
        saved: Option<Evidence>,
    ) -> Result<(Evidence, bool)> {
        let own = LazyBuild {
            source,
            suite,
            build: OnceCell::new(),
        };
        let mut evidence = match saved {
            Some(saved) => saved,
            None => Evidence::of(self.run(&own)?),
        };
        let runs = &evidence.runs;
        let wanted = self.wanted(&runs.judgements);
        evidence.wanted = wanted;
        self.rule(&own, &runs.judgements, &mut evidence.ruling)?;

        let fails = runs
            .judgements
            .iter()
            .any(|it| it.verdict != Verdict::Accepted);
        if wanted.looks_inside
            && evidence.explained.is_none()
            && runs.status == Status::Graded
            && (fails || self.depth.inspects_passing)
        {
            (self.watcher)(Event::Doing("looking inside the program"));
            let attempt = self.attempt(&own, &runs.judgements)?;
            evidence.explained = Some(diagnose::explain(&attempt, runs.clues.clone())?);
        }

        if wanted.fix && !evidence.is_fix_sought {
            (self.watcher)(Event::Doing("looking for a small fix"));
            evidence.fix = fix::search(
                &self.attempt(&own, &runs.judgements)?,
                &self.tools.fresh_inputs,
            )?
            .map(|mended| (mended, RuleEvidence::default()));
            evidence.is_fix_sought = true;
        }
        let mut has_grown = own.build.get().is_some();
        if let Some((mended, ruling)) = evidence.fix.as_mut().filter(|_| wanted.fix) {
            let patched = LazyBuild {
                source: &mended.source,
                suite,
                build: OnceCell::new(),
            };
            self.rule(&patched, &suite.all_accepted(), ruling)?;
            has_grown |= patched.build.get().is_some();
        }
        Ok((evidence, has_grown))
    }

    /// Whether a fix is asked for that `saved` has not looked for.
    pub fn lacks_fix(&self, saved: &Evidence) -> bool {
        self.wanted(&saved.runs.judgements).fix && !saved.is_fix_sought
    }

    fn wanted(&self, judgements: &[Judgement]) -> Steps {
        let (suite, looks_inside) = (self.tools.suite, !self.depth.is_quick);
        let settings = &suite.settings;
        let earns_points = self.depth.is_fix_accepted || settings.fix_fee.is_some();
        let fix = (earns_points || (settings.find_fix && looks_inside))
            && score::loses_points(settings, &suite.groups, &suite.results(judgements.to_vec()));
        Steps { looks_inside, fix }
    }

    fn run(&self, own: &LazyBuild<'_>) -> Result<Runs> {
        let build = self.build(own)?;
        let mut runs = match build.program() {
            Ok(program) => Runs::of(
                self.sandbox,
                own.suite,
                program,
                Some(own.source),
                self.depth.detail,
                self.watcher,
            )?,
            Err(message) => Runs::none(Status::CompileError, message),
        };
        runs.advice.extend(build.advice.clone());
        runs.diagnostics.clone_from(&build.diagnostics);
        runs.clues.hints.extend_from_slice(&build.hints);
        Ok(runs)
    }

    /// Adds to `ruling` the rules that were switched on or changed since, and what watching the program shows.
    fn rule(
        &self,
        program: &LazyBuild<'_>,
        judgements: &[Judgement],
        ruling: &mut RuleEvidence,
    ) -> Result<()> {
        let settings = &self.tools.suite.settings;
        let asked = settings.rules();
        let options = (settings.banned.clone(), settings.leak_free_files);
        if !asked.iter().all(|rule| ruling.asked.contains(rule)) || ruling.options != options {
            *ruling = RuleEvidence {
                checks: rules::check(&self.attempt(program, judgements)?)?,
                asked,
                options,
                observed: None,
            };
        }
        if ruling.observed.is_none() && !self.depth.is_quick && !judgements.is_empty() {
            let attempt = self.attempt(program, judgements)?;
            ruling.observed = Some(rules::observe(&attempt, ruling.checks.clone())?);
        }
        Ok(())
    }

    fn build<'p>(&self, program: &'p LazyBuild<'_>) -> Result<&'p Build> {
        if let Some(build) = program.build.get() {
            return Ok(build);
        }
        let build = self.tools.build(self.sandbox, program.source)?;
        Ok(program.build.get_or_init(|| build))
    }

    fn attempt<'p>(
        &'p self,
        program: &'p LazyBuild<'_>,
        judgements: &'p [Judgement],
    ) -> Result<TestedProgram<'p>> {
        let (source, build) = (program.source, self.build(program)?);
        Ok(TestedProgram {
            suite: program.suite,
            ..self.tools.attempt(self.sandbox, source, build, judgements)
        })
    }
}
