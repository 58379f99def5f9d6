//! Tries edits, likeliest first. Where none is a fix, it goes on from the edits that help most.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use super::budget::Budget;
use super::edit::{Edit, TestMethod};
use super::operators::{self, Vocabulary};
use super::schema::{self, Schema};
use super::sieve::{Gain, Sieve};
use super::verify::{Standing, Standings, Verifier, first_failure};
use super::version::{EditResult, Version};
use crate::c::compile::first_error;
use crate::c::compile::repair::{self, Repair};
use crate::c::outline::{Outline, Parsed};
use crate::c::splice;
use crate::error::Result;
use crate::outcome::Diagnostic;
use crate::tested_program::TestedProgram;

/// The most edits in one fix. With more, the fix would no longer be a small slip.
const MOST_EDITS: u32 = 3;

/// How many of the best versions are edited further, after one edit and after two. More would find
/// more fixes of several edits, but each version costs new shared builds.
const BEAM_WIDTHS: [usize; 2] = [2, 1];

/// How many bytes of edits go into each shared build of a version. The first is small so that it is
/// quick, as it holds most fixes. A version that is already edited gets only two builds.
const STAGE_BYTES: [usize; 3] = [30_000, 70_000, 130_000];

/// How many edits of one version are built without passing the sieve. Each build costs as much as
/// thousands of runs in the sieve.
const MOST_UNSIFTED: usize = 10;
/// How many edits that pass the sieve are verified in each stage. More would help only where the
/// likeliest all fail on fresh inputs or under the sanitizers.
const MOST_SIFTED: usize = 6;

/// If the shared build fails, an edit is built alone only if its rank is below this, or the
/// compiler warned of its line. A higher rank would spend the few builds on unlikely edits.
const LIKELY_RANK: u32 = 12;

/// An edit that cannot go into the shared build is built alone only if its rank is below this. A
/// higher rank would find rarer fixes, at a build for each edit.
const PLAUSIBLE_RANK: u32 = 50;

pub struct FixSearch<'a> {
    attempt: &'a TestedProgram<'a>,
    budget: &'a Budget,
    verifier: Verifier<'a>,
    vocabulary: Vocabulary,
    /// The versions of this round that are better than the one before them.
    leads: Vec<Version>,
    fixed: Option<Version>,
    /// A fix whose larger array passes every case but is still overrun. It is given only if no
    /// larger size stops the overrun.
    still_overrunning: Option<Version>,
}

impl<'a> FixSearch<'a> {
    pub fn new(attempt: &'a TestedProgram<'a>, budget: &'a Budget) -> Self {
        Self {
            attempt,
            budget,
            verifier: Verifier::new(attempt, budget),
            vocabulary: Vocabulary::of(attempt.suite),
            leads: Vec::new(),
            fixed: None,
            still_overrunning: None,
        }
    }

    pub fn run(mut self) -> Result<Option<Version>> {
        let mut versions = vec![Version::own(self.attempt, &self.verifier)];
        for width in BEAM_WIDTHS.into_iter().chain([0]) {
            for version in &versions {
                self.improve(version)?;
                if self.fixed.is_some() || self.still_overrunning.is_some() {
                    return Ok(self.fixed.or(self.still_overrunning));
                }
            }
            versions = std::mem::take(&mut self.leads);
            versions.retain(|version| version.edits < MOST_EDITS);
            versions.sort_by_key(|version| Reverse(version.quality()));
            versions.truncate(width);
        }
        Ok(None)
    }

    fn is_over(&self) -> bool {
        self.fixed.is_some() || self.budget.is_spent()
    }

    /// Looks for a fix that is one edit away from `version`. Edits that only help go into `leads`.
    fn improve(&mut self, version: &Version) -> Result<()> {
        let parsed = Parsed::new(&version.source.main.text).filter(|_| !self.is_over());
        let Some(outline) = parsed.as_ref().and_then(Parsed::outline) else {
            return Ok(());
        };
        match (&version.standings, first_error(&version.diagnostics)) {
            (Some(standings), _) => self.improve_runs(version, standings, &outline),
            (None, Some(error)) => self.repair_error(version, error, &outline),
            (None, None) => Ok(()),
        }
    }

    /// Builds the likeliest edits for the compiler's first `error`.
    fn repair_error(
        &mut self,
        version: &Version,
        error: &Diagnostic,
        outline: &Outline<'_>,
    ) -> Result<()> {
        let mut repairs = repair::candidates(&version.source, &version.suggested_headers, error);
        // Without a guess among them the cause is certain, or lies in a header.
        if repairs.iter().any(|it| it.hint.is_none()) {
            repairs.push(self.ordinary_edits(outline, error));
        }
        let mut edits = Vec::new();
        for repair in &repairs {
            edits.extend(
                repair
                    .edits
                    .iter()
                    .map(|(rank, splices)| (*rank, splices, repair)),
            );
        }
        edits.sort_by_key(|&(rank, ..)| rank);
        let mut seen = HashSet::new();
        edits.retain(|&(_, splices, _)| seen.insert(splices));
        for (rank, splices, repair) in edits.into_iter().take(MOST_UNSIFTED) {
            // Of equal edits, the one with words speaks for all.
            let has_words =
                |it: &&Repair| it.hint.is_some() && it.edits.iter().any(|it| it.1 == *splices);
            let repair = repairs.iter().find(has_words).unwrap_or(repair);
            let version = Version {
                hints: repair.revise(&version.hints, &repairs),
                ..version.clone()
            };
            self.try_edit(
                &version,
                &Edit::new(rank, splices.clone(), TestMethod::Built),
                None,
            )?;
        }
        Ok(())
    }

    /// The three likeliest ordinary edits of the line of `error`, such as `==` for a `=` that has
    /// nothing to assign to. They rank behind most repairs.
    fn ordinary_edits(&self, outline: &Outline<'_>, error: &Diagnostic) -> Repair {
        let line = [splice::line_span(
            outline.text,
            error.place.line.unwrap_or(1),
        )];
        let edits = operators::edits(outline, &self.vocabulary, &[]).into_iter();
        let edits = edits.filter(|edit| edit.touches(&line)).take(3);
        Repair::guess(edits.map(|edit| (edit.rank + 30, edit.splices)).collect())
    }

    fn improve_runs(
        &mut self,
        version: &Version,
        standings: &Standings,
        outline: &Outline<'_>,
    ) -> Result<()> {
        let Some(failure) = first_failure(standings) else {
            return Ok(());
        };
        let warned = version.diagnostics.iter().filter_map(|it| it.place.line);
        let warned: Vec<_> = warned
            .map(|line| splice::line_span(outline.text, line))
            .collect();
        let mut edits = operators::edits(outline, &self.vocabulary, &warned);
        edits.retain(|edit| version.edits + edit.count <= MOST_EDITS);
        let cases: Vec<_> = self
            .verifier
            .cases()
            .zip(standings.iter().copied())
            .collect();

        // Where only the larger cases fail, sifting is slow and a small array is the likeliest slip.
        let mut overruns = None;
        let mut by_size = cases.clone();
        by_size.sort_by_key(|(case, _)| case.case.size());
        if by_size[..cases.len() / 2]
            .iter()
            .all(|it| it.1 == Some(Standing::Accepted))
        {
            for edit in edits.extract_if(.., |edit| matches!(edit.test, TestMethod::Enlarged)) {
                if self.overruns(version, failure, &mut overruns)? {
                    self.try_edit(version, &edit, Some(failure))?;
                }
            }
        }

        let (mut rest, mut sieves, mut partial) = (&edits[..], Vec::new(), Vec::new());
        let mut unsifted = 0..MOST_UNSIFTED;
        for &bytes in &STAGE_BYTES[..STAGE_BYTES.len() - usize::from(version.edits > 0)] {
            let stage;
            (stage, rest) = rest.split_at(schema::how_many(rest, bytes));
            if stage.is_empty() || self.is_over() || !self.budget.affords_build(bytes) {
                break;
            }
            let schema = Schema::build(self.attempt, self.budget, &version.source, outline, stage)?;
            let sieve = schema
                .map(|it| Sieve::new(it, &cases))
                .transpose()?
                .flatten();
            let gains = sieve.as_ref().map(|it| it.sift(0)).transpose()?;
            let (mut passing_all, others): (Vec<_>, Vec<_>) =
                gains.into_iter().flatten().partition(|it| it.passes_all);
            passing_all.truncate(MOST_SIFTED);
            if let Some(sieve) = &sieve {
                passing_all = sieve
                    .without_unset_reads(passing_all, self.attempt.suite.assignment.letters())?;
            }
            partial.extend(others);
            for edit in stage {
                let passes_all = passing_all.iter().any(|gain| std::ptr::eq(gain.edit, edit));
                let is_worth_a_build = match edit.test {
                    _ if self.is_over() => return Ok(()),
                    TestMethod::Switched(_) if sieve.is_some() => passes_all,
                    TestMethod::Switched(_) => {
                        is_likely(edit, &warned) && unsifted.next().is_some()
                    }
                    TestMethod::Built => edit.rank < PLAUSIBLE_RANK && unsifted.next().is_some(),
                    TestMethod::Enlarged => self.overruns(version, failure, &mut overruns)?,
                };
                if is_worth_a_build {
                    self.try_edit(version, edit, (!passes_all).then_some(failure))?;
                }
            }
            sieves.extend(sieve);
        }
        self.follow(version, &sieves, partial)
    }

    /// Whether the sanitizers find a fault in `version` on the case at `position`. `known` caches
    /// it.
    fn overruns(
        &self,
        version: &Version,
        position: usize,
        known: &mut Option<bool>,
    ) -> Result<bool> {
        Ok(match *known {
            Some(overruns) => overruns,
            None => *known.insert(
                !self
                    .verifier
                    .violations(&version.source, &[position], false)?
                    .is_empty(),
            ),
        })
    }

    /// Builds the best of the `partial` gains, to become leads. If none raises a verdict, the edits
    /// are first sifted on other failing cases, as the first case may need two edits at once.
    fn follow<'e>(
        &mut self,
        version: &Version,
        sieves: &[Sieve<'e>],
        mut partial: Vec<Gain<'e>>,
    ) -> Result<()> {
        let can_go_on = !self.is_over() && self.budget.affords_build(2 * STAGE_BYTES[0]);
        let Some(&width) = BEAM_WIDTHS
            .get(version.edits as usize)
            .filter(|_| can_go_on)
        else {
            return Ok(());
        };
        if let Some(sieve) = sieves.first() {
            for start in sieve.other_starts() {
                if partial.iter().all(|gain| gain.improvement == 0) {
                    partial.extend(sieve.sift(start)?);
                }
            }
        }
        partial.sort_by_key(|gain| (Reverse(gain.improvement), gain.edit.count, gain.edit.rank));
        partial.dedup_by(|one, other| std::ptr::eq(one.edit, other.edit));
        let mut best = partial.iter().take(width);
        best.try_for_each(|gain| self.try_edit(version, gain.edit, None))
    }

    fn try_edit(
        &mut self,
        version: &Version,
        edit: &Edit,
        must_improve: Option<usize>,
    ) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        match version.try_edit(&self.verifier, edit, must_improve)? {
            EditResult::NoBetter => {}
            EditResult::Lead(lead) => self.leads.push(lead),
            EditResult::FixedWithOldFaults(fixed) if matches!(edit.test, TestMethod::Enlarged) => {
                self.still_overrunning.get_or_insert(fixed);
            }
            EditResult::FixedWithOldFaults(fixed) | EditResult::Fixed(fixed) => {
                self.fixed = Some(fixed)
            }
        }
        Ok(())
    }
}

fn is_likely(edit: &Edit, warned: &[Range<usize>]) -> bool {
    edit.rank < LIKELY_RANK || edit.touches(warned)
}
