//! Judges an edited source as any submission is judged, and then beyond the cases.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use super::budget::{Budget, Cost};
use super::fresh::FreshInputs;
use super::patch;
use super::quality::{Quality, Standing, TestInput, mean_score};
use super::version::Version;
use crate::c::compile::Additions;
use crate::diagnose::TestedProgram;
use crate::diagnose::sanitizer;
use crate::error::Result;
use crate::intake::Source;
use crate::outcome::{Fault, Verdict};
use crate::sandbox::{Limits, Run};
use crate::trial::{self, Case};

/// On how many failing and how many passing cases a version gets its score. More would rank half
/// fixes better, and make each dearer.
const SCORED_FAILING: usize = 6;
const SCORED_PASSING: usize = 3;

/// On how many cases a fix is run under the sanitizers. More would catch rarer faults, but these
/// runs are slow.
const SANITIZED_CASES: usize = 12;

/// The time limit of a light input is divided by this, so that an edit that loops for ever costs
/// little. A larger divisor could reject a right but slow fix.
const LIGHT_TIME_DIVISOR: u64 = 5;

/// What the sanitizers report: a line of the main file and a kind of fault.
type Violations = BTreeSet<(usize, String)>;

pub struct Verifier<'a> {
    pub attempt: &'a TestedProgram<'a>,
    pub budget: &'a Budget,
    fresh: &'a FreshInputs,
    /// From the least work to the most.
    pub cases: Vec<TestInput>,
    /// The few that give a version its score. The first is the lightest that the student fails.
    pub scored: Vec<TestInput>,
    /// The inputs on which a version failed that passed all the scored ones.
    pub refuting: RefCell<Vec<TestInput>>,
}

/// A version that passes everything.
pub struct Fixed {
    pub version: Version,
    pub checked_inputs: usize,
    /// Whether the sanitizers still find some of what they found before.
    pub has_old_faults: bool,
}

pub enum Verified {
    /// It is no fix, and not worth editing further.
    Useless,
    /// It does not compile, but its first error comes later than before.
    CompilesFurther(Version),
    /// It fails an input. With it comes its score.
    Fails(Version, u32),
    Fixed(Fixed),
}

/// `most` of `items` at even distances, from the first to the last.
pub fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = most.min(items.len());
    (0..count).map(move |index| &items[index * (items.len() - 1) / (count - 1).max(1)])
}

/// Of `cases`, so many that the student fails and then so many that they pass. Each kind is spread
/// over all but its heaviest.
pub fn sample(cases: &[TestInput], failing: usize, passing: usize) -> Vec<TestInput> {
    let of_kind = |passes: bool, most: usize| {
        let is_of_kind = |it: &&TestInput| (it.own == Some(Standing::Accepted)) == passes;
        let all: Vec<&TestInput> = cases.iter().filter(is_of_kind).collect();
        let lighter = &all[..(all.len() * 3 / 4).max(most).min(all.len())];
        spread(lighter, most)
            .map(|&it| it.clone())
            .collect::<Vec<_>>()
    };
    [of_kind(false, failing), of_kind(true, passing)].concat()
}

/// The limits for an input that a right program needs little time for.
fn shortened(limits: Limits, attempt: &TestedProgram<'_>) -> Limits {
    if attempt.suite.settings.is_time_granted {
        return limits;
    }
    let shorter = |ms: u64| (ms / LIGHT_TIME_DIVISOR).max(ms.min(200));
    Limits {
        cpu_ms: shorter(limits.cpu_ms),
        wall_ms: shorter(limits.wall_ms),
        ..limits
    }
}

impl<'a> Verifier<'a> {
    pub fn new(attempt: &'a TestedProgram<'a>, budget: &'a Budget, fresh: &'a FreshInputs) -> Self {
        let suite = attempt.suite;
        let input = |(position, index): (usize, usize)| {
            let case = &suite.cases[index];
            let (limits, is_light) = (
                suite.group_of(case).limits,
                4 * position < suite.cases.len(),
            );
            TestInput {
                case: case.case.clone(),
                answer: case.answer.clone(),
                limits: if is_light {
                    shortened(limits, attempt)
                } else {
                    limits
                },
                own: attempt.judgements.get(index).map(|it| it.verdict.into()),
            }
        };
        let cases: Vec<TestInput> = suite.by_work().into_iter().enumerate().map(input).collect();
        Self {
            attempt,
            budget,
            fresh,
            scored: sample(&cases, SCORED_FAILING, SCORED_PASSING),
            cases,
            refuting: RefCell::default(),
        }
    }

    /// Builds `version` with the course's own command, and runs it up to its first failure beyond
    /// the scored cases.
    pub fn verify(&self, mut version: Version) -> Result<Verified> {
        let TestedProgram {
            compiler, sandbox, ..
        } = self.attempt;
        let bytes = version.source.main.text.len();
        self.budget.spend(Cost::Build { bytes });
        let build = compiler.build_with(sandbox, &version.source, Additions::default())?;
        let (warnings, line) = (
            version.undefined_behaviour_warnings(),
            version.compiles_up_to(),
        );
        version.diagnostics.clone_from(&build.diagnostics);
        version
            .suggested_headers
            .clone_from(&build.suggested_headers);
        let baseline = version.baseline.clone();
        let Ok(program) = build.program() else {
            return Ok(
                match baseline.is_none() && version.compiles_up_to() > line {
                    true => Verified::CompilesFurther(version),
                    false => Verified::Useless,
                },
            );
        };
        if baseline.is_none() {
            version.baseline = Some(Rc::new(version.source.clone()));
        } else if version.undefined_behaviour_warnings() > warnings {
            return Ok(Verified::Useless);
        }

        let mut qualities = Vec::new();
        for input in &self.scored {
            let (quality, is_limited) = self.run(program, input)?;
            if is_limited {
                return Ok(Verified::Fails(version, 0));
            }
            qualities.push(quality);
        }
        if !qualities.iter().all(|it| it.is_accepted()) {
            return Ok(Verified::Fails(version, mean_score(&qualities)));
        }
        let checked_inputs = match self.refute(program)? {
            Ok(checked_inputs) => checked_inputs,
            Err(quality) => {
                qualities.push(quality);
                return Ok(Verified::Fails(version, mean_score(&qualities)));
            }
        };
        let has_old_faults = match &baseline {
            Some(baseline) => self.old_faults(&version.source, baseline)?,
            None => Some(false),
        };
        Ok(has_old_faults.map_or(Verified::Useless, |has_old_faults| {
            Verified::Fixed(Fixed {
                version,
                checked_inputs,
                has_old_faults,
            })
        }))
    }

    /// Runs `program` on the other cases and the fresh inputs. Gives how many of the fresh ones it
    /// passes, or its quality on the input that refutes it.
    fn refute(&self, program: &Path) -> Result<Result<usize, Quality>> {
        let refuted_by = |input: &TestInput, quality| {
            let mut refuting = self.refuting.borrow_mut();
            if !refuting.iter().any(|it| it.is(input)) {
                refuting.push(input.clone());
            }
            Ok(Err(quality))
        };
        let known = self.refuting.borrow().clone();
        let others = self
            .cases
            .iter()
            .filter(|it| !self.scored.iter().any(|scored| scored.is(it)));
        for input in known.iter().chain(others) {
            let quality = self.run(program, input)?.0;
            if !quality.is_accepted() {
                return refuted_by(input, quality);
            }
        }
        let suite = self.attempt.suite;
        let (fresh, limits) = (self.fresh.of(suite)?, suite.settings.usual_limits());
        for fresh in fresh.iter() {
            let input = TestInput {
                case: fresh.case.clone(),
                answer: fresh.answer.clone(),
                limits: if fresh.is_light {
                    shortened(limits, self.attempt)
                } else {
                    limits
                },
                own: None,
            };
            let quality = self.run(program, &input)?.0;
            if !quality.is_accepted() {
                return refuted_by(&input, quality);
            }
        }
        Ok(Ok(fresh.len()))
    }

    /// Whether the sanitizers find faults in `source`. `None` if one of them is not in `baseline`.
    fn old_faults(&self, source: &Source, baseline: &Source) -> Result<Option<bool>> {
        let mut by_size: Vec<&TestInput> = self.cases.iter().collect();
        by_size.sort_by_key(|it| it.case.size());
        let watched = spread(&by_size, SANITIZED_CASES)
            .copied()
            .chain(self.scored.first());
        let watched: Vec<&TestInput> = watched.collect();
        let found = self.violations(source, &watched, self.cases.last())?;
        if found.is_empty() {
            return Ok(Some(false));
        }
        let old = self.violations(baseline, &watched, self.cases.first())?;
        let origins = patch::origins(&baseline.main.text, &source.main.text);
        let is_old = |(line, kind): (usize, String)| {
            (origins.get(line)).is_some_and(|&origin| old.contains(&(origin, kind)))
        };
        Ok(found.into_iter().all(is_old).then_some(true))
    }

    /// Whether the sanitizers find a fault in `source` on the lightest case that the student fails.
    pub fn overruns(&self, source: &Source) -> Result<bool> {
        let failing: Vec<&TestInput> = self.scored.iter().take(1).collect();
        Ok(!self
            .violations(source, &failing, self.cases.first())?
            .is_empty())
    }

    /// What the sanitizers find on `inputs`, under the limits of the case `like`. Nothing if there
    /// are no sanitizers.
    fn violations(
        &self,
        source: &Source,
        inputs: &[&TestInput],
        like: Option<&TestInput>,
    ) -> Result<Violations> {
        let inputs: Vec<&dyn Case> = inputs.iter().map(|it| &*it.case).collect();
        let limits = like.map_or(self.attempt.suite.settings.usual_limits(), |it| it.limits);
        self.budget.spend(Cost::Sanitized { runs: inputs.len() });
        Ok(sanitizer::violations(self.attempt, source, &inputs, &limits)?.unwrap_or_default())
    }

    /// The run of `program` on `input`, or how it was stopped.
    pub fn output(&self, program: &Path, input: &TestInput) -> Result<Result<Run, Verdict>> {
        if self.budget.is_overdue() {
            return Ok(Err(Verdict::TimeLimit));
        }
        let run = (self.attempt.sandbox).run(program, &input.case.invocation(), &input.limits)?;
        let stopped = trial::stopped(&run, &input.limits).map(|it| it.verdict);
        self.budget.spend(match stopped {
            Some(Verdict::TimeLimit | Verdict::MemoryLimit) => Cost::Limit(input.limits),
            _ => Cost::Run,
        });
        Ok(stopped.map_or(Ok(run), Err))
    }

    /// How well `program` does on `input`, and whether it ran into a limit.
    fn run(&self, program: &Path, input: &TestInput) -> Result<(Quality, bool)> {
        Ok(match self.output(program, input)? {
            Ok(run) => (self.judge(input, &run), false),
            Err(verdict) => (
                Quality::of(&[], &input.answer, None),
                verdict != Verdict::RuntimeError,
            ),
        })
    }

    /// The quality of a run that ended. An output that cannot be judged, as a checker fails on it,
    /// is not the student's, so it is no error: it counts as a crash.
    pub fn judge(&self, input: &TestInput, run: &Run) -> Quality {
        let exercise = self.attempt.suite.assignment.as_exercise();
        let judgement = input.case.judge_run(run);
        if judgement.is_err() {
            self.budget.spend(Cost::Limit(input.limits));
        } else if exercise.is_some_and(|it| it.has_checker()) {
            self.budget.spend(Cost::Check);
        }
        let judgement = judgement.ok();
        // Once the output is right, only the first wrong file shows whether an edit comes nearer.
        let expected = input
            .case
            .effects()
            .map(|it| &*it.files)
            .into_iter()
            .flatten();
        let mut files = expected.map(|(path, bytes)| {
            (
                run.files.get(path).map_or(&[][..], Vec::as_slice),
                &bytes[..],
            )
        });
        let is_on_file = judgement
            .as_ref()
            .is_some_and(|it| it.fault == Some(Fault::WrongFile));
        let wrong_file = files.find(|it| is_on_file && it.0 != it.1);
        let (output, answer) = wrong_file.unwrap_or((&run.stdout, &input.answer));
        Quality::of(output, answer, judgement.as_ref())
    }
}
