//! Judges an edited source as any submission is judged, and then beyond the cases.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::budget::{Budget, Cost};
use crate::assignment::Case;
use crate::c::compile::{Additions, Build};
use crate::course::SuiteCase;
use crate::diagnose::sanitizer;
use crate::error::Result;
use crate::intake::Source;
use crate::outcome::Verdict;
use crate::sandbox::Limits;
use crate::tested_program::TestedProgram;
use crate::trial::Trial;

/// How many of a hunt's small inputs and of its larger ones a fix must pass besides the cases. More
/// would catch more false fixes, at a run each.
const SMALL_INPUTS: usize = 150;
const LARGER_INPUTS: usize = 150;
/// The larger inputs are spread over this many. More would reach larger ones, which are slower.
const LARGER_DRAWN: usize = 2_000;
const SEED: u64 = 1;

/// On how many cases a fix is run under the sanitizers. More would catch rarer faults, but these
/// runs are slow.
const SANITIZED_CASES: usize = 12;

/// The time limit of the lightest quarter of the cases is divided by this, so that an edit that
/// loops for ever costs little. A larger divisor could reject a right but slow fix.
const LIGHT_CASE_TIME_DIVISOR: u64 = 5;

/// A run's verdict, in an order from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// It crashed or hit a limit.
    Stopped,
    WrongAnswer,
    Presentation,
    Accepted,
}

impl From<Verdict> for Standing {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Accepted,
            Verdict::Presentation => Self::Presentation,
            Verdict::WrongAnswer => Self::WrongAnswer,
            _ => Self::Stopped,
        }
    }
}

impl Standing {
    /// Whether it earns no less than `before`. A wrong answer earns nothing, so a crash is no
    /// worse.
    pub fn keeps(self, before: Self) -> bool {
        self >= before || before == Self::WrongAnswer
    }
}

/// One for each of the verifier's cases; `None` for a case that was not run.
pub type Standings = Vec<Option<Standing>>;

/// What the sanitizers report: a line of the main file and a kind of fault.
type Violations = BTreeSet<(usize, String)>;

pub struct Verifier<'a> {
    attempt: &'a TestedProgram<'a>,
    budget: &'a Budget,
    /// Indices of the suite's cases, from the least work to the most.
    order: Vec<usize>,
    fresh: OnceCell<Vec<Box<dyn Case>>>,
}

/// `most` of `items` at even distances, from the first to the last.
pub fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = most.min(items.len());
    (0..count).map(move |index| &items[index * (items.len() - 1) / (count - 1).max(1)])
}

impl<'a> Verifier<'a> {
    pub fn new(attempt: &'a TestedProgram<'a>, budget: &'a Budget) -> Self {
        let cases = &attempt.suite.cases;
        let mut order: Vec<usize> = (0..cases.len()).collect();
        order.sort_by_key(|&index| (cases[index].case.work(), cases[index].case.size()));
        let fresh = OnceCell::new();
        Self {
            attempt,
            budget,
            order,
            fresh,
        }
    }

    pub fn cases(&self) -> impl Iterator<Item = &'a SuiteCase> {
        let cases = &self.attempt.suite.cases;
        self.order.iter().map(|&index| &cases[index])
    }

    /// The standings of the student's own program.
    pub fn own_standings(&self) -> Standings {
        let standing = |&index: &usize| Some(self.attempt.judgements.get(index)?.verdict.into());
        self.order.iter().map(standing).collect()
    }

    /// Builds `source` with the course's own command.
    pub fn build(&self, source: &Source) -> Result<Build> {
        let bytes = source.main.text.len();
        self.budget.spend(Cost::Build { bytes });
        let TestedProgram {
            compiler, sandbox, ..
        } = self.attempt;
        compiler.build_with(sandbox, source, Additions::default())
    }

    /// The standing of `program` on the case at `position`, and whether it ran into a limit.
    pub fn run_case(&self, program: &Path, position: usize) -> Result<(Standing, bool)> {
        let case = &self.attempt.suite.cases[self.order[position]];
        self.run(program, &*case.case, self.limits(position))
    }

    /// Runs the cases, up to the first limit. `None` if `program` earns less on one than `before`.
    pub fn run_cases(&self, program: &Path, before: &Standings) -> Result<Option<Standings>> {
        let mut standings = vec![None; before.len()];
        for (position, before) in before.iter().enumerate() {
            let (standing, is_limited) = self.run_case(program, position)?;
            if before.is_some_and(|before| !standing.keeps(before)) {
                return Ok(None);
            }
            standings[position] = Some(standing);
            if is_limited {
                break;
            }
        }
        Ok(Some(standings))
    }

    pub fn passes_fresh_inputs(&self, program: &Path) -> Result<bool> {
        let limits = self.attempt.suite.settings.usual_limits();
        for case in self.fresh.get_or_init(|| self.fresh_inputs(&limits)) {
            if self.run(program, &**case, limits)?.0 != Standing::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The positions of the cases for the sanitizers: the largest, and the first that failed `before`.
    pub fn watched(&self, before: &Standings) -> Vec<usize> {
        let mut positions: Vec<(usize, &SuiteCase)> = self.cases().enumerate().collect();
        positions.sort_by_key(|(_, case)| case.case.size());
        let positions = spread(&positions, SANITIZED_CASES).map(|&(position, _)| position);
        positions.chain(first_failure(before)).collect()
    }

    /// What the sanitizers find on the cases at `positions`; nothing if there are no sanitizers.
    /// Unless the program is known to end (`ends`), it gets the short time limit of a light case.
    pub fn violations(
        &self,
        source: &Source,
        positions: &[usize],
        ends: bool,
    ) -> Result<Violations> {
        let cases: Vec<&SuiteCase> = self.cases().collect();
        let inputs: Vec<&[u8]> = positions
            .iter()
            .map(|&position| cases[position].case.input())
            .collect();
        let limits = self.limits(if ends { cases.len() - 1 } else { 0 });
        self.budget.spend(Cost::Sanitized { runs: inputs.len() });
        Ok(sanitizer::violations(self.attempt, source, &inputs, &limits)?.unwrap_or_default())
    }

    fn limits(&self, position: usize) -> Limits {
        let suite = self.attempt.suite;
        let limits = suite.group_of(&suite.cases[self.order[position]]).limits;
        let divisor = if position < self.order.len() / 4 && !suite.settings.is_time_granted {
            LIGHT_CASE_TIME_DIVISOR
        } else {
            1
        };
        let shorter = |ms: u64| (ms / divisor).max(ms.min(200));
        Limits {
            cpu_ms: shorter(limits.cpu_ms),
            wall_ms: shorter(limits.wall_ms),
            ..limits
        }
    }

    fn run(&self, program: &Path, case: &dyn Case, limits: Limits) -> Result<(Standing, bool)> {
        if self.budget.is_overdue() {
            return Ok((Standing::Stopped, true));
        }
        let verdict = Trial::run(self.attempt.sandbox, program, case, &limits)?
            .judgement
            .verdict;
        let is_stuck = matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        self.budget.spend(if is_stuck {
            Cost::Limit(limits)
        } else {
            Cost::Run
        });
        Ok((verdict.into(), is_stuck || verdict == Verdict::OutputLimit))
    }

    /// Inputs that are no cases, and that every right program passes within `limits`.
    fn fresh_inputs(&self, limits: &Limits) -> Vec<Box<dyn Case>> {
        let assignment = &self.attempt.suite.assignment;
        let known: HashSet<&[u8]> = self.cases().map(|case| case.case.input()).collect();
        let mut small = assignment.small_inputs();
        small.retain(|input| !known.contains(input.as_bytes()));
        // An exercise's inputs cost a run of its generator each, and do not grow as they go on.
        let drawn = match assignment.as_exercise() {
            Some(_) => LARGER_INPUTS,
            None => LARGER_DRAWN,
        };
        let larger: Vec<String> = assignment
            .larger_inputs(SEED)
            .take(drawn)
            .map_while(Result::ok)
            .collect();
        let is_fair = |input: &&String| {
            assignment
                .effort(input)
                .is_none_or(|it| it.is_fair(limits.cpu_ms))
        };
        let inputs = spread(&small, SMALL_INPUTS)
            .chain(spread(&larger, LARGER_INPUTS))
            .filter(is_fair);
        let cases = inputs.filter_map(|input| assignment.read_case(input).ok());
        cases.filter(|case| case.answer().is_ok()).collect()
    }
}

pub fn first_failure(standings: &Standings) -> Option<usize> {
    standings
        .iter()
        .position(|it| *it != Some(Standing::Accepted))
}
