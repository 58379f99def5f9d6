//! Finds, among the edits of a shared build, the few that are worth a build of their own.

use std::cmp::Reverse;

use super::edit::Edit;
use super::schema::{RunInput, Schema, SwitchSetting};
use super::sieve_case::{RunQuality, SieveCase, with_more_steps};
use super::verify::{Standing, spread};
use crate::course::SuiteCase;
use crate::error::Result;

/// How many failing and how many passing cases an edit is run on. More would stop more wrong edits
/// before their own build, but make every edit that gets this far slower.
const FAILING_CASES: usize = 24;
const PASSING_CASES: usize = 16;

/// On how many cases an edit is run again with unset memory filled with each of the puzzle's
/// letters. More would catch more edits that work by luck, at a run for each letter.
const FILLED_CASES: usize = 10;

/// How many edits are kept that print more of the right answer without a better verdict. They may
/// be half of a fix, but most are not, and each is run on every case.
const MOST_NEAR_MISSES: usize = 6;

/// After an edit has not helped on this many failing cases, it is run only on the passing ones.
/// More would rank partial fixes better, and cost runs.
const MOST_MISSES: usize = 8;

/// The byte that unset variables hold. Zero is what they usually hold. If zero hides the failure,
/// the sieve uses a byte that is neither a puzzle letter nor a small number.
const ZERO_FILL: u8 = 0;
const GARBAGE_FILL: u8 = 0x55;

pub struct Sieve<'a> {
    schema: Schema<'a>,
    /// The failing cases, then the passing ones, each from the least work to the most.
    cases: Vec<SieveCase<'a>>,
}

/// An edit that does better somewhere, and worse nowhere that was tried.
pub struct Gain<'a> {
    pub edit: &'a Edit,
    /// Its place among the schema's edits.
    index: usize,
    /// By how many steps of [`Standing`] it does better, summed over the cases.
    pub improvement: usize,
    /// Whether it was accepted on every case.
    pub passes_all: bool,
    /// On how many failing cases it did not help.
    misses: usize,
    /// How much of the start of the right answer it printed on its first case.
    matched: usize,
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
    /// `cases` come from the least work to the most, with the standing of the program's own run
    /// where that is known. `None` if the shared build does not show the program's failure.
    pub fn new(
        schema: Schema<'a>,
        cases: &[(&'a SuiteCase, Option<Standing>)],
    ) -> Result<Option<Self>> {
        let (passing, failing): (Vec<_>, Vec<_>) = cases
            .iter()
            .partition(|it| it.1 == Some(Standing::Accepted));
        let chosen = || lighter(&failing, FAILING_CASES).chain(lighter(&passing, PASSING_CASES));
        let mut kept = Vec::new();
        for fill in [ZERO_FILL, GARBAGE_FILL] {
            let mut hides_failure = false;
            kept.clear();
            for &(case, own) in chosen() {
                let Some(case) = SieveCase::new(&schema, case, own, fill)? else {
                    continue;
                };
                let passes = case.quality.0 == Standing::Accepted;
                hides_failure |= passes && own.is_some_and(|it| it != Standing::Accepted);
                kept.push(case);
            }
            if !hides_failure {
                break;
            }
        }
        kept.sort_by_key(SieveCase::passes);
        let fails = kept.first().is_some_and(|case| !case.passes());
        Ok(fails.then_some(Self {
            schema,
            cases: kept,
        }))
    }

    /// Two more failing cases to start [`Self::sift`] from. Half of a fix may not show on case 0.
    pub fn other_starts(&self) -> impl Iterator<Item = usize> {
        let failing = self.cases.partition_point(|case| !case.passes());
        [failing / 3, failing * 2 / 3]
            .into_iter()
            .filter(|&start| start > 0)
    }

    /// The gains of the edits that do better on the case `start`, likeliest first.
    pub fn sift(&self, start: usize) -> Result<Vec<Gain<'a>>> {
        let (first, edits) = (&self.cases[start], &self.schema.edits);
        let is_reached = |&(point, _): &(usize, usize)| {
            first.reached.as_ref().is_none_or(|it| it.contains(&point))
        };
        let reached = (0..edits.len()).filter(|&index| edits[index].1.iter().any(is_reached));
        let settings: Vec<&SwitchSetting> = reached.clone().map(|index| &edits[index].1).collect();
        let qualities = first.qualities(&self.schema.run(first.run_input, &settings)?)?;
        let mut better: Vec<_> = reached
            .zip(qualities)
            .filter(|it| it.1 > first.quality)
            .collect();
        better.sort_by_key(|&(_, quality)| Reverse(quality));
        let earns_more = better
            .partition_point(|(_, quality)| quality.0 > first.quality.0.max(Standing::WrongAnswer));
        better.truncate(earns_more + MOST_NEAR_MISSES);

        let untried = |&(index, (standing, matched)): &(usize, RunQuality)| Gain {
            edit: edits[index].0,
            index,
            improvement: 0,
            passes_all: standing == Standing::Accepted,
            misses: 0,
            matched,
        };
        let mut gains: Vec<_> = better.iter().map(untried).collect();
        for case in self.alternating() {
            let (passing_all, partial): (Vec<_>, Vec<_>) =
                gains.into_iter().partition(|it| it.passes_all);
            let is_running = |gain: &Gain<'_>| case.passes() || gain.misses < MOST_MISSES;
            let (partial, resting): (Vec<_>, _) = partial.into_iter().partition(is_running);
            gains = resting;
            gains.extend(self.run_gains(case, with_more_steps(case.run_input), passing_all)?);
            gains.extend(self.run_gains(case, case.run_input, partial)?);
        }
        // Of two edits that mend a layout, prefer the one that prints the exact answer.
        if first.quality.0 == Standing::Presentation {
            let most = gains
                .iter()
                .filter(|it| it.passes_all)
                .map(|it| it.matched)
                .max();
            gains.retain(|it| !it.passes_all || Some(it.matched) == most);
        }
        gains.sort_by_key(|gain| gain.index);
        Ok(gains)
    }

    /// Adds a run on `case` to each of `gains`, and drops those that earn less there.
    fn run_gains(
        &self,
        case: &SieveCase<'_>,
        run_input: RunInput<'_>,
        gains: Vec<Gain<'a>>,
    ) -> Result<Vec<Gain<'a>>> {
        let settings: Vec<&SwitchSetting> = gains
            .iter()
            .map(|it| &self.schema.edits[it.index].1)
            .collect();
        let qualities = case.qualities(&self.schema.run(run_input, &settings)?)?;
        let (before, mut kept) = (case.quality.0, Vec::new());
        for (mut gain, (standing, _)) in gains.into_iter().zip(qualities) {
            gain.improvement += (standing as usize).saturating_sub(before as usize);
            gain.misses += usize::from(!case.passes() && standing <= before);
            gain.passes_all &= standing == Standing::Accepted;
            kept.extend(standing.keeps(before).then_some(gain));
        }
        Ok(kept)
    }

    /// Drops the `gains` that make a passing case depend on unset memory. Those that depend on it
    /// only in a case that failed anyway are kept if there is no other gain.
    pub fn without_unset_reads(
        &self,
        gains: Vec<Gain<'a>>,
        letters: &[char],
    ) -> Result<Vec<Gain<'a>>> {
        let settings: Vec<&SwitchSetting> = gains
            .iter()
            .map(|it| &self.schema.edits[it.index].1)
            .collect();
        let mut reads = vec![UnsetRead::None; gains.len()];
        let letters = || letters.iter().map(|&letter| letter as u8);
        for (case, fill) in
            spread(&self.cases, FILLED_CASES).flat_map(|it| letters().map(move |fill| (it, fill)))
        {
            let run_input = RunInput {
                fill,
                ..with_more_steps(case.run_input)
            };
            let passes = |settings: &[&SwitchSetting]| -> Result<Vec<bool>> {
                let qualities = case.qualities(&self.schema.run(run_input, settings)?)?;
                Ok(qualities
                    .iter()
                    .map(|quality| quality.0 == Standing::Accepted)
                    .collect())
            };
            let now = passes(&settings)?;
            let passed_before = now.contains(&false)
                && case.passes()
                && passes(&[&SwitchSetting::new()])? == [true];
            for (read, _) in reads.iter_mut().zip(now).filter(|(_, passes)| !passes) {
                *read = (*read).max(if passed_before {
                    UnsetRead::New
                } else {
                    UnsetRead::MaybeOld
                });
            }
        }
        let least = reads.iter().min().copied();
        let kept = reads
            .into_iter()
            .zip(gains)
            .filter(|it| it.0 != UnsetRead::New && Some(it.0) == least);
        Ok(kept.map(|it| it.1).collect())
    }

    /// The failing and the passing cases in turn, as either kind may be the one that rules out most
    /// edits.
    fn alternating(&self) -> Vec<&SieveCase<'a>> {
        let failing = self.cases.partition_point(|case| !case.passes());
        let mut cases: Vec<_> = self.cases.iter().enumerate().collect();
        cases.sort_by_key(|&(index, _)| index.checked_sub(failing).unwrap_or(index));
        cases.into_iter().map(|(_, case)| case).collect()
    }
}

/// `most` of `cases`, spread over all but the heaviest.
fn lighter<T>(cases: &[T], most: usize) -> impl Iterator<Item = &T> {
    spread(
        &cases[..(cases.len() * 3 / 4).max(most).min(cases.len())],
        most,
    )
}
