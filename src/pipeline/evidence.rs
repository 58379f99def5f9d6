//! What building and running a submission shows, before any points are given.
//!
//! Evidence grows in steps: the runs, the rules, the explanation, the fix. A later run takes the
//! steps that saved evidence lacks, and repeats none.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::progress::{Event, Watcher};
use super::runs::Runs;
use super::tools::Tools;
use crate::attempt::Attempt;
use crate::c::compile::Build;
use crate::diagnose::fix::{self, Mended};
use crate::error::Result;
use crate::intake::{Source, Work};
use crate::outcome::{Judgement, Rule, RuleCheck, Status, Verdict};
use crate::sandbox::Sandbox;
use crate::trial::Detail;
use crate::{diagnose, rules, score};

/// It does not depend on points, credit or penalties, so a regrade can reuse it when they change.
#[derive(Debug, Serialize, Deserialize)]
pub struct Evidence {
    pub runs: Runs,
    pub ruling: Ruling,
    /// Whether the clues of `runs` hold what looking inside the program adds.
    is_explained: bool,
    is_fix_sought: bool,
    pub fix: Option<(Mended, Ruling)>,
}

/// The source rules, as checked on one program.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Ruling {
    pub checks: Vec<RuleCheck>,
    asked: Vec<Rule>,
    is_observed: bool,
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
    pub detail: Detail,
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
struct Program<'a> {
    source: &'a Source,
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
            ruling: Ruling::default(),
            is_explained: false,
            is_fix_sought: false,
            fix: None,
        }
    }
}

impl Examiner<'_> {
    /// The evidence for `work`, going on from `saved`, and whether any step had to be taken.
    pub fn examine(&self, work: &Work, saved: Option<Evidence>) -> Result<(Evidence, bool)> {
        let suite = self.tools.suite;
        let evidence = match work {
            Work::Source(source) => return self.examine_source(source, saved),
            Work::Executable(program) => Evidence {
                ruling: Ruling {
                    checks: rules::unchecked(&suite.settings.rules()),
                    ..Ruling::default()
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

    fn examine_source(&self, source: &Source, saved: Option<Evidence>) -> Result<(Evidence, bool)> {
        let (suite, depth) = (self.tools.suite, self.depth);
        let own = Program {
            source,
            build: OnceCell::new(),
        };
        let Evidence {
            mut runs,
            ruling,
            mut is_explained,
            mut is_fix_sought,
            mut fix,
        } = match saved {
            Some(saved) => saved,
            None => Evidence::of(self.run(&own)?),
        };
        let ruling = self.rule(&own, &runs.judgements, ruling)?;

        let fails = runs
            .judgements
            .iter()
            .any(|it| it.verdict != Verdict::Accepted);
        if !is_explained
            && !depth.is_quick
            && runs.status == Status::Graded
            && (fails || depth.inspects_passing)
        {
            (self.watcher)(Event::Doing("looking inside the program"));
            runs.clues = diagnose::explain(&self.attempt(&own, &runs.judgements)?, runs.clues)?;
            is_explained = true;
        }

        let earns_points = depth.is_fix_accepted || suite.settings.fix_fee.is_some();
        let wants_fix = earns_points || (suite.settings.find_fix && !depth.is_quick);
        if wants_fix
            && !is_fix_sought
            && score::loses_points(
                &suite.settings,
                &suite.groups,
                &suite.results(runs.judgements.clone()),
            )
        {
            (self.watcher)(Event::Doing("looking for a small fix"));
            fix = fix::search(&self.attempt(&own, &runs.judgements)?)?
                .map(|mended| (mended, Ruling::default()));
            is_fix_sought = true;
        }
        let mut has_grown = own.build.get().is_some();
        if let Some((mended, ruling)) = &mut fix {
            let patched = Program {
                source: &mended.source,
                build: OnceCell::new(),
            };
            *ruling = self.rule(&patched, &suite.all_accepted(), std::mem::take(ruling))?;
            has_grown |= patched.build.get().is_some();
        }
        Ok((
            Evidence {
                runs,
                ruling,
                is_explained,
                is_fix_sought,
                fix,
            },
            has_grown,
        ))
    }

    fn run(&self, own: &Program<'_>) -> Result<Runs> {
        let build = self.build(own)?;
        let mut runs = match build.program() {
            Ok(program) => Runs::of(
                self.sandbox,
                self.tools.suite,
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

    /// `ruling`, with the rules that were switched on since and what watching the program shows.
    fn rule(
        &self,
        program: &Program<'_>,
        judgements: &[Judgement],
        mut ruling: Ruling,
    ) -> Result<Ruling> {
        let asked = self.tools.suite.settings.rules();
        if !asked.iter().all(|rule| ruling.asked.contains(rule)) {
            let checks = rules::check(
                self.sandbox,
                self.tools.compiler(),
                self.build(program)?,
                program.source,
                &asked,
            )?;
            ruling = Ruling {
                checks,
                asked,
                is_observed: false,
            };
        }
        if !ruling.is_observed && !self.depth.is_quick && !judgements.is_empty() {
            ruling.checks = rules::observe(&self.attempt(program, judgements)?, ruling.checks)?;
            ruling.is_observed = true;
        }
        Ok(ruling)
    }

    fn build<'p>(&self, program: &'p Program<'_>) -> Result<&'p Build> {
        if let Some(build) = program.build.get() {
            return Ok(build);
        }
        let build = self.tools.compiler().build(self.sandbox, program.source)?;
        Ok(program.build.get_or_init(|| build))
    }

    fn attempt<'p>(
        &'p self,
        program: &'p Program<'_>,
        judgements: &'p [Judgement],
    ) -> Result<Attempt<'p>> {
        Ok(self.tools.attempt(
            self.sandbox,
            program.source,
            self.build(program)?,
            judgements,
        ))
    }
}
