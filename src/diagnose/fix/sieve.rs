//! Finds, among the edits of a shared build, the few that are worth a build of their own. Several
//! edits can be switched on at once, so it also adds edits to one that only helps.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

use super::edit::Edit;
use super::quality::{Quality, Standing, mean_score};
use super::schema::{RunInput, Schema, SwitchSetting};
use super::sieve_case::{OutputHash, SieveCase, output_hash, with_more_steps};
use super::verify::{Verifier, sample, spread};
use crate::error::Result;

/// How many failing and how many passing cases an edit is run on. More would stop more wrong edits
/// before their own build, but make every edit that gets this far slower.
const FAILING_CASES: usize = 24;
const PASSING_CASES: usize = 16;

/// On how many cases an edit is run again with other bytes in unset memory. More would catch more
/// edits that work by luck, at a run for each byte.
const FILLED_CASES: usize = 10;

/// How many of the edits that are no fix get a score in one sifting, and how many of those may have
/// done just the same. More would find more half fixes, at a run on each scored case.
const MOST_SCORED: usize = 48;
const MOST_ALIKE: usize = 4;

/// The byte that unset variables hold. Zero is what they usually hold. If zero hides the failure,
/// the sieve uses a byte that is neither a puzzle letter nor a small number.
pub const ZERO_FILL: u8 = 0;
const GARBAGE_FILL: u8 = 0x55;

/// Edits that are switched on together, by their places in the schema.
pub type Candidate = Vec<usize>;

pub struct Sieve<'a> {
    verifier: &'a Verifier<'a>,
    schema: Schema<'a>,
    pub fill: u8,
    /// The verifier's scored cases, then its refuting inputs, then more of its cases.
    cases: RefCell<Vec<Rc<SieveCase>>>,
    /// How many of `cases` are scored: those of the first two kinds.
    scored: Cell<usize>,
    /// How many of the verifier's refuting inputs have been taken up.
    refuting: Cell<usize>,
}

/// What adding each edit to a candidate came to.
#[derive(Default)]
pub struct Sifted {
    /// Accepted on every case, likeliest first.
    pub passing: Vec<Candidate>,
    /// The most promising of the others.
    pub partial: Vec<Candidate>,
}

/// Whether an edit's answers depend on unset memory, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum UnsetRead {
    None,
    /// Only where the program failed without the edit too.
    MaybeOld,
    New,
}

impl<'a> Sieve<'a> {
    /// `fill` is that of an earlier sieve of this search. `None` if the shared build does not show
    /// the program's failure.
    pub fn new(
        verifier: &'a Verifier<'a>,
        schema: Schema<'a>,
        fill: Option<u8>,
    ) -> Result<Option<Self>> {
        let mut others = sample(&verifier.cases, FAILING_CASES, PASSING_CASES);
        others.retain(|it| !verifier.scored.iter().any(|scored| scored.is(it)));
        let read = |inputs: &[_], fill| -> Result<Vec<Rc<SieveCase>>> {
            let cases = inputs
                .iter()
                .map(|it| SieveCase::new(verifier, &schema, it, fill));
            cases
                .filter_map(|it| it.map(|it| it.map(Rc::new)).transpose())
                .collect()
        };
        let mut cases = read(&verifier.scored, fill.unwrap_or(ZERO_FILL))?;
        let hides_failure = |it: &Rc<SieveCase>| {
            it.quality.is_accepted() && it.input.own.is_some_and(|own| own != Standing::Accepted)
        };
        let fill = match fill {
            None if cases.iter().any(hides_failure) => {
                cases = read(&verifier.scored, GARBAGE_FILL)?;
                GARBAGE_FILL
            }
            _ => fill.unwrap_or(ZERO_FILL),
        };
        let scored = Cell::new(cases.len());
        cases.extend(read(&others, fill)?);
        let sieve = Self {
            verifier,
            schema,
            fill,
            cases: RefCell::new(cases),
            scored,
            refuting: Cell::new(0),
        };
        let fails = sieve.cases()?.iter().any(|it| !it.quality.is_accepted());
        Ok(fails.then_some(sieve))
    }

    /// Its cases, with every input that has refuted a fix so far.
    fn cases(&self) -> Result<Vec<Rc<SieveCase>>> {
        let refuting = self.verifier.refuting.borrow();
        for input in &refuting[self.refuting.replace(refuting.len())..] {
            if let Some(case) = SieveCase::new(self.verifier, &self.schema, input, self.fill)? {
                let place = self.scored.replace(self.scored.get() + 1);
                self.cases.borrow_mut().insert(place, Rc::new(case));
            }
        }
        Ok(self.cases.borrow().clone())
    }

    pub fn edits(&self, candidate: &[usize]) -> Vec<&Edit> {
        candidate
            .iter()
            .map(|&it| &self.schema.edits[it].0)
            .collect()
    }

    /// How many edits `candidate` counts as.
    pub fn count(&self, candidate: &[usize]) -> u32 {
        self.edits(candidate).iter().map(|it| it.count).sum()
    }

    fn setting(&self, candidate: &[usize]) -> SwitchSetting {
        candidate
            .iter()
            .flat_map(|&it| self.schema.edits[it].1.clone())
            .collect()
    }

    /// The quality and the output of each of `candidates`, or of as many as the budget pays for.
    fn run(
        &self,
        case: &SieveCase,
        run_input: RunInput<'_>,
        candidates: &[Candidate],
    ) -> Result<Vec<(Quality, OutputHash)>> {
        let settings: Vec<SwitchSetting> = candidates.iter().map(|it| self.setting(it)).collect();
        let runs = self.schema.run(run_input, &settings)?;
        Ok(runs
            .iter()
            .map(|it| (case.judge(self.verifier, it), output_hash(it)))
            .collect())
    }

    /// Adds to `base` each edit that fits into `room`, on a case that `base` fails. If it fails more
    /// than `skipped` of them, it is the one after so many.
    pub fn sift(&self, base: &[usize], skipped: usize, room: u32) -> Result<Sifted> {
        let (cases, mut failures) = (self.cases()?, 0..skipped);
        let mut start = None;
        for case in cases
            .iter()
            .filter(|it| !base.is_empty() || !it.quality.is_accepted())
        {
            let run = self
                .schema
                .run(case.run_input(), &[self.setting(base)])?
                .pop();
            let failed = run.filter(|it| !case.judge(self.verifier, it).is_accepted());
            if let Some(run) = failed.filter(|_| failures.next().is_none()) {
                start = Some((case, run));
                break;
            }
        }
        let Some((case, before)) = start else {
            return Ok(Sifted::default());
        };
        let is_reached = |&(point, _): &(usize, usize)| {
            before.reached.as_ref().is_none_or(|it| it.contains(&point))
        };
        let base_edits = self.edits(base);
        let mut candidates: Vec<Candidate> = Vec::new();
        for (index, (edit, setting)) in self.schema.edits.iter().enumerate() {
            if edit.count <= room
                && setting.iter().any(is_reached)
                && base_edits.iter().all(|it| !it.overlaps(edit))
            {
                candidates.push([base, &[index]].concat());
            }
        }
        let runs = self.run(case, case.run_input(), &candidates)?;

        // Each that is no fix, with how many cases it passed, and how it did on the next.
        let (mut partial, mut passing) = (Vec::new(), Vec::new());
        for (candidate, (quality, output)) in candidates.into_iter().zip(runs) {
            if quality.is_accepted() {
                passing.push((quality.likeness, candidate));
            } else if output != output_hash(&before) {
                partial.push((0, quality.score(), output, candidate));
            }
        }
        // Of two edits that mend a layout, prefer the one that prints the exact answer.
        if case.judge(self.verifier, &before).standing == Standing::Presentation {
            passing.sort_by_key(|it| Reverse(it.0));
        }
        let mut passing: Vec<Candidate> = passing.into_iter().map(|it| it.1).collect();
        for (passed, other) in (1..).zip(cases.iter().filter(|it| !Rc::ptr_eq(it, case))) {
            let runs = self.run(other, with_more_steps(other.run_input()), &passing)?;
            for (candidate, (quality, output)) in std::mem::take(&mut passing).into_iter().zip(runs)
            {
                match quality.is_accepted() {
                    true => passing.push(candidate),
                    false => partial.push((passed, quality.score(), output, candidate)),
                }
            }
        }
        partial.sort_by_key(|&(passed, score, ..)| Reverse((passed, score)));
        let mut alike: HashMap<(usize, OutputHash), usize> = HashMap::new();
        partial.retain(|&(passed, _, output, _)| {
            *alike
                .entry((passed, output))
                .and_modify(|it| *it += 1)
                .or_insert(1)
                <= MOST_ALIKE
        });
        let partial = partial
            .into_iter()
            .take(MOST_SCORED)
            .map(|it| it.3)
            .collect();
        Ok(Sifted { passing, partial })
    }

    /// The qualities of each of `candidates` on the scored cases.
    pub fn qualities(&self, candidates: &[Candidate]) -> Result<Vec<Vec<Quality>>> {
        let mut qualities = vec![Vec::new(); candidates.len()];
        for case in self.cases()?.iter().take(self.scored.get()) {
            let runs = self.run(case, case.run_input(), candidates)?;
            for (all, (quality, _)) in qualities.iter_mut().zip(runs) {
                all.push(quality);
            }
        }
        Ok(qualities)
    }

    /// The score without an edit.
    pub fn own_score(&self) -> u32 {
        let cases = self.cases.borrow();
        let scored = cases.iter().take(self.scored.get());
        mean_score(&scored.map(|it| it.quality).collect::<Vec<_>>())
    }

    /// Takes out of `passing` those that fail the input which refuted a fix last, and gives them.
    pub fn refuted(&self, passing: &mut Vec<Candidate>) -> Result<Vec<Candidate>> {
        let known = self.scored.get();
        let mut refuted = Vec::new();
        for case in &self.cases()?[known..self.scored.get()] {
            let mut runs = self
                .run(case, with_more_steps(case.run_input()), passing)?
                .into_iter();
            refuted.extend(
                passing.extract_if(.., |_| runs.next().is_some_and(|it| !it.0.is_accepted())),
            );
        }
        Ok(refuted)
    }

    /// Drops the `candidates` that make a passing case depend on unset memory. Those that depend on
    /// it only in a case that failed anyway are kept if there is no other.
    pub fn without_unset_reads(&self, candidates: Vec<Candidate>) -> Result<Vec<Candidate>> {
        let letters = self.verifier.attempt.suite.assignment.letters();
        let mut fills: Vec<u8> = letters.iter().map(|&letter| letter as u8).collect();
        fills.extend(fills.is_empty().then_some(GARBAGE_FILL));
        let mut reads = vec![UnsetRead::None; candidates.len()];
        for case in spread(&self.cases()?, FILLED_CASES) {
            for &fill in &fills {
                let run_input = RunInput {
                    fill,
                    ..with_more_steps(case.run_input())
                };
                let passes = |candidates: &[Candidate]| -> Result<Vec<bool>> {
                    let runs = self.run(case, run_input, candidates)?;
                    Ok(runs.iter().map(|it| it.0.is_accepted()).collect())
                };
                let now = passes(&candidates)?;
                let passed_before = now.contains(&false)
                    && case.quality.is_accepted()
                    && passes(&[Candidate::new()])? == [true];
                for (read, _) in reads.iter_mut().zip(now).filter(|(_, passes)| !passes) {
                    *read = (*read).max(if passed_before {
                        UnsetRead::New
                    } else {
                        UnsetRead::MaybeOld
                    });
                }
            }
        }
        let least = reads.iter().min().copied();
        let kept = reads.into_iter().zip(candidates);
        let kept = kept.filter(|it| it.0 != UnsetRead::New && Some(it.0) == least);
        Ok(kept.map(|it| it.1).collect())
    }
}
