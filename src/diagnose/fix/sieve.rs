//! Finds, among the edits of a shared build, the few that are worth a build of their own.

use std::cmp::Reverse;

use super::edit::Edit;
use super::probe::{Grade, Probe, trusting};
use super::schema::{Schema, Setting, Task};
use super::verify::{Standing, spread};
use crate::course::SuiteCase;
use crate::error::Result;

/// How many failing and how many passing cases an edit is held against.
const FAILING: usize = 24;
const PASSING: usize = 16;

/// On how many of them unset memory is filled with each of the puzzle's letters.
const FILLED: usize = 10;

/// How many edits that only come closer on a case are followed through the others.
const CLOSER: usize = 6;

/// On how many failing cases an edit may change nothing before it is run no further.
const MOST_MISSES: usize = 8;

/// What unset variables hold: what they mostly do, or else no letter and no small number.
const USUAL_FILL: u8 = 0;
const TELLING_FILL: u8 = 0x55;

pub struct Sieve<'a> {
    schema: Schema<'a>,
    /// The failing cases, then the passing ones, each from the least work to the most.
    probes: Vec<Probe<'a>>,
}

/// An edit that does better somewhere, and worse nowhere that was tried.
pub struct Gain<'a> {
    pub edit: &'a Edit,
    /// Its place among the schema's edits.
    index: usize,
    /// How many standings it has climbed, over all cases.
    pub climbed: usize,
    /// Whether it was accepted on every case.
    pub is_whole: bool,
    misses: usize,
    /// How much of the start of the right answer it printed on its first case.
    matched: usize,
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
        let chosen = || lighter(&failing, FAILING).chain(lighter(&passing, PASSING));
        let mut probes = Vec::new();
        for fill in [USUAL_FILL, TELLING_FILL] {
            let mut hides_failure = false;
            probes.clear();
            for &(case, own) in chosen() {
                let Some(probe) = Probe::new(&schema, case, own, fill)? else {
                    continue;
                };
                let passes = probe.grade.0 == Standing::Accepted;
                hides_failure |= passes && own.is_some_and(|it| it != Standing::Accepted);
                probes.push(probe);
            }
            if !hides_failure {
                break;
            }
        }
        probes.sort_by_key(Probe::passes);
        let fails = probes.first().is_some_and(|probe| !probe.passes());
        Ok(fails.then_some(Self { schema, probes }))
    }

    /// Some failing cases besides the first, which is 0. A part of a fix may not show on that.
    pub fn other_starts(&self) -> impl Iterator<Item = usize> {
        let failing = self.probes.partition_point(|probe| !probe.passes());
        [failing / 3, failing * 2 / 3]
            .into_iter()
            .filter(|&start| start > 0)
    }

    /// The gains of the edits that do better on the case `start`, likeliest first.
    pub fn sift(&self, start: usize) -> Result<Vec<Gain<'a>>> {
        let (first, edits) = (&self.probes[start], &self.schema.edits);
        let is_reached = |&(site, _): &(usize, usize)| {
            first.reached.as_ref().is_none_or(|it| it.contains(&site))
        };
        let reached = (0..edits.len()).filter(|&index| edits[index].1.iter().any(is_reached));
        let settings: Vec<&Setting> = reached.clone().map(|index| &edits[index].1).collect();
        let grades = first.grades(&self.schema.play(first.task, &settings)?)?;
        let mut better: Vec<_> = reached
            .zip(grades)
            .filter(|it| it.1 > first.grade)
            .collect();
        better.sort_by_key(|&(_, grade)| Reverse(grade));
        let earns_more =
            better.partition_point(|(_, grade)| grade.0 > first.grade.0.max(Standing::Wrong));
        better.truncate(earns_more + CLOSER);

        let untried = |&(index, (standing, matched)): &(usize, Grade)| Gain {
            edit: edits[index].0,
            index,
            climbed: 0,
            is_whole: standing == Standing::Accepted,
            misses: 0,
            matched,
        };
        let mut gains: Vec<_> = better.iter().map(untried).collect();
        for probe in self.alternating() {
            let (whole, partial): (Vec<_>, Vec<_>) = gains.into_iter().partition(|it| it.is_whole);
            let is_running = |gain: &Gain<'_>| probe.passes() || gain.misses < MOST_MISSES;
            let (partial, resting): (Vec<_>, _) = partial.into_iter().partition(is_running);
            gains = resting;
            gains.extend(self.hold_against(probe, trusting(probe.task), whole)?);
            gains.extend(self.hold_against(probe, probe.task, partial)?);
        }
        // Of two edits that mend a layout, the one that prints the answer to the byte is meant.
        if first.grade.0 == Standing::Untidy {
            let most = gains
                .iter()
                .filter(|it| it.is_whole)
                .map(|it| it.matched)
                .max();
            gains.retain(|it| !it.is_whole || Some(it.matched) == most);
        }
        gains.sort_by_key(|gain| gain.index);
        Ok(gains)
    }

    /// Adds a run on `probe` to each of `gains`, and drops those that earn less there.
    fn hold_against(
        &self,
        probe: &Probe<'_>,
        task: Task<'_>,
        gains: Vec<Gain<'a>>,
    ) -> Result<Vec<Gain<'a>>> {
        let settings: Vec<&Setting> = gains
            .iter()
            .map(|it| &self.schema.edits[it.index].1)
            .collect();
        let grades = probe.grades(&self.schema.play(task, &settings)?)?;
        let (before, mut kept) = (probe.grade.0, Vec::new());
        for (mut gain, (standing, _)) in gains.into_iter().zip(grades) {
            gain.climbed += (standing as usize).saturating_sub(before as usize);
            gain.misses += usize::from(!probe.passes() && standing <= before);
            gain.is_whole &= standing == Standing::Accepted;
            kept.extend(standing.keeps(before).then_some(gain));
        }
        Ok(kept)
    }

    /// Drops those of `gains` that make an answer depend on unset memory, where it did not before.
    /// Where the program failed anyway, they stay only if all are so.
    pub fn steadiest(&self, gains: Vec<Gain<'a>>, letters: &[char]) -> Result<Vec<Gain<'a>>> {
        let settings: Vec<&Setting> = gains
            .iter()
            .map(|it| &self.schema.edits[it.index].1)
            .collect();
        let mut doubts = vec![Some(0); gains.len()];
        let letters = || letters.iter().map(|&letter| letter as u8);
        for (probe, fill) in
            spread(&self.probes, FILLED).flat_map(|it| letters().map(move |fill| (it, fill)))
        {
            let task = Task {
                fill,
                ..trusting(probe.task)
            };
            let passes = |settings: &[&Setting]| -> Result<Vec<bool>> {
                let grades = probe.grades(&self.schema.play(task, settings)?)?;
                Ok(grades
                    .iter()
                    .map(|grade| grade.0 == Standing::Accepted)
                    .collect())
            };
            let now = passes(&settings)?;
            let passed_before =
                now.contains(&false) && probe.passes() && passes(&[&Setting::new()])? == [true];
            for (doubt, _) in doubts.iter_mut().zip(now).filter(|(_, passes)| !passes) {
                *doubt = doubt.filter(|_| !passed_before).map(|_| 1);
            }
        }
        let least = doubts.iter().flatten().min().copied();
        let kept = doubts
            .into_iter()
            .zip(gains)
            .filter(|it| it.0.is_some() && it.0 == least);
        Ok(kept.map(|it| it.1).collect())
    }

    /// The failing and the passing cases by turns, as either may be what ends most edits.
    fn alternating(&self) -> Vec<&Probe<'a>> {
        let failing = self.probes.partition_point(|probe| !probe.passes());
        let mut probes: Vec<_> = self.probes.iter().enumerate().collect();
        probes.sort_by_key(|&(index, _)| index.checked_sub(failing).unwrap_or(index));
        probes.into_iter().map(|(_, probe)| probe).collect()
    }
}

/// `most` of `cases`, spread over all but the heaviest.
fn lighter<T>(cases: &[T], most: usize) -> impl Iterator<Item = &T> {
    spread(
        &cases[..(cases.len() * 3 / 4).max(most).min(cases.len())],
        most,
    )
}
