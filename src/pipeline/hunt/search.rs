//! The search for one program's smallest failing input.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::course::Suite;
use crate::error::Result;
use crate::sandbox::{Invocation, Limits, Sandbox};
use crate::trial::{Case, Trial};

/// How many inputs are made at once, to keep all workers busy.
const BATCH: usize = 128;

/// Shrinking can get stuck, so after a find this many more inputs are drawn, and the smaller
/// ones among them tried.
const DRAWS_AFTER_A_FIND: usize = 2048;

/// How far a hunt goes beyond the inputs that it always tries.
#[derive(Clone, Copy)]
pub struct Reach {
    pub seed: u64,
    pub time: Duration,
}

/// An input, and what the program made of it.
pub struct TriedInput {
    pub case: Arc<dyn Case>,
    pub trial: Trial,
}

/// One program's hunt.
pub struct Hunter<'a> {
    sandbox: &'a Sandbox,
    suite: &'a Suite,
    program: &'a Path,
    limits: Limits,
    /// Every input whose run has counted.
    tried: HashSet<Invocation>,
    /// The smallest input that was not answered rightly.
    wrong: Option<TriedInput>,
    /// The first that was answered rightly in the wrong form. It does not end the search, as it
    /// would hide every wrong answer of a program whose layout is always off.
    badly_laid_out: Option<TriedInput>,
}

impl<'a> Hunter<'a> {
    pub fn new(sandbox: &'a Sandbox, suite: &'a Suite, program: &'a Path, limits: Limits) -> Self {
        Self {
            sandbox,
            suite,
            program,
            limits,
            tried: HashSet::new(),
            wrong: None,
            badly_laid_out: None,
        }
    }

    /// The smallest failing input that was found, and how many inputs were tried.
    pub fn run(mut self, reach: Reach) -> Result<(Option<TriedInput>, usize)> {
        let small = self
            .suite
            .assignment
            .as_puzzle()
            .map(|it| it.small_inputs());
        for batch in small.unwrap_or_default().chunks(BATCH) {
            if self.try_smaller(batch)? {
                return Ok((self.wrong, self.tried.len()));
            }
        }
        let cases = self.suite.cases.iter();
        let visible = cases.filter(|case| !self.suite.group_of(case).hidden);
        if self.try_cases(visible.map(|it| it.case.clone()).collect(), None)? {
            self.shrink()?;
        }
        self.try_larger(reach)?;
        Ok((self.wrong.or(self.badly_laid_out), self.tried.len()))
    }

    fn try_larger(&mut self, reach: Reach) -> Result<()> {
        let deadline = Instant::now() + reach.time;
        let mut inputs = self.suite.assignment.larger_cases(reach.seed);
        let mut draws = 0;
        while Instant::now() < deadline && draws < DRAWS_AFTER_A_FIND {
            // A slow generator must leave time to try what it has made.
            let (mut batch, enough) = (Vec::new(), Instant::now() + reach.time / 4);
            while batch.len() < BATCH
                && Instant::now() < enough
                && let Some(input) = inputs.next()
            {
                batch.push(Arc::from(input?));
            }
            let drawn = batch.len();
            if drawn == 0 {
                break;
            }
            if self.try_cases(batch, Some(deadline))? {
                self.shrink()?;
                draws = 0;
            } else if self.wrong.is_some() {
                draws += drawn;
            }
        }
        Ok(())
    }

    fn shrink(&mut self) -> Result<()> {
        while let Some(puzzle) = self.suite.assignment.as_puzzle()
            && let Some(tried_input) = &self.wrong
            && self.try_smaller(&puzzle.shrink(&tried_input.case.input_text()))?
        {}
        Ok(())
    }

    /// [`Self::try_cases`], for the cases of `inputs`.
    fn try_smaller(&mut self, inputs: &[String]) -> Result<bool> {
        let read = |input: &String| self.suite.assignment.read_made(input).map(Arc::from);
        let cases = inputs.iter().map(read).collect::<Result<_, _>>()?;
        self.try_cases(cases, None)
    }

    /// Tries those of `cases` that are new and smaller than the best find, smallest first, up to
    /// the first wrong answer. Returns whether there was one. No run starts after `deadline`.
    fn try_cases(
        &mut self,
        mut cases: Vec<Arc<dyn Case>>,
        deadline: Option<Instant>,
    ) -> Result<bool> {
        cases.retain(|case| {
            (self.wrong.as_ref()).is_none_or(|best| case.size() < best.case.size())
                && !self.tried.contains(&case.invocation())
        });
        cases.sort_by_cached_key(|it| (it.size(), it.invocation().into_owned()));
        cases.dedup_by(|a, b| a.invocation() == b.invocation());

        // Workers take the cases in order and stop at a wrong answer, so a program that never
        // ends costs one time limit. What they ran beyond it is dropped, to keep the count stable.
        let stop = AtomicUsize::new(usize::MAX);
        let attempt = |(index, case): (usize, Arc<dyn Case>)| {
            let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if index > stop.load(Ordering::Relaxed) || is_late || !self.is_fair(&*case) {
                return Ok(None);
            }
            let trial = Trial::run(
                self.sandbox,
                self.program,
                &*case,
                &self.limits_for(&*case)?,
            )?;
            if !trial.judgement.verdict.is_right() {
                stop.fetch_min(index, Ordering::Relaxed);
            }
            Ok(Some((index, TriedInput { case, trial })))
        };
        let runs = cases.into_iter().enumerate().par_bridge().map(attempt);
        let mut runs: Vec<_> = runs.filter_map(Result::transpose).collect::<Result<_>>()?;
        runs.sort_by_key(|(index, _)| *index);

        for (_, tried_input) in runs {
            self.tried
                .insert(tried_input.case.invocation().into_owned());
            if !tried_input.trial.judgement.verdict.is_right() {
                self.wrong = Some(tried_input);
                return Ok(true);
            }
            if !tried_input.trial.is_accepted() {
                self.badly_laid_out.get_or_insert(tried_input);
            }
        }
        Ok(false)
    }

    /// A generated input of an exercise may have a longer answer than any of its cases.
    fn limits_for(&self, case: &dyn Case) -> Result<Limits> {
        let mut limits = self.limits;
        if self.suite.settings.kind.is_exercise() {
            limits.output_kb = limits
                .output_kb
                .max(2 * (case.answer()?.len() as u64 >> 10));
        }
        Ok(limits)
    }

    fn is_fair(&self, case: &dyn Case) -> bool {
        let cpu_ms = self.suite.settings.usual_limits().cpu_ms;
        (self.suite.assignment.as_puzzle()).is_none_or(|it| it.is_fair(&case.input_text(), cpu_ms))
    }
}
