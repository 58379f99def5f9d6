//! Tries edits from the likeliest on, and goes on from those that only improve things.

use std::cmp::Reverse;
use std::rc::Rc;

use super::budget::Budget;
use super::edit::{self, Edit, Test};
use super::operators::{self, Vocabulary};
use super::outline::Outline;
use super::schema::Schema;
use super::sieve::{Gain, Sieve};
use super::verify::{Standing, Standings, Verifier, Violations, first_failure};
use super::{patch, repairs};
use crate::attempt::Attempt;
use crate::c::parse;
use crate::error::Result;
use crate::intake::Source;
use crate::outcome::Diagnostic;

const MOST_EDITS: u32 = 3;

/// How many versions are gone on from, after one round of edits and after two.
const WIDTHS: [usize; 2] = [2, 1];

/// How many edits are sifted before the best of them are built.
const CHUNK: usize = 700;

/// How many edits of one version are built without being sifted, and how many after.
const MOST_BLIND: usize = 10;
const MOST_SIFTED: usize = 8;

/// The student's program after some edits.
#[derive(Clone)]
pub struct Version {
    pub source: Source,
    pub edits: u32,
    diagnostics: Vec<Diagnostic>,
    /// `None` if it does not compile.
    standings: Option<Standings>,
    /// The first version on the way here that compiled. What the sanitizers find in it is not new.
    baseline: Option<Rc<Source>>,
}

pub struct Search<'a> {
    attempt: &'a Attempt<'a>,
    budget: &'a Budget,
    /// How much code the edits of a shared build may have.
    most_bytes: usize,
    verifier: Verifier<'a>,
    vocabulary: Vocabulary,
    /// The versions of this round that are better than the one before them.
    leads: Vec<Version>,
    /// A fix that makes an array large enough to pass, but not for the sanitizers.
    makeshift: Option<Version>,
}

impl<'a> Search<'a> {
    pub fn new(attempt: &'a Attempt<'a>, budget: &'a Budget, most_bytes: usize) -> Self {
        Self {
            attempt,
            budget,
            most_bytes,
            verifier: Verifier::new(attempt, budget),
            vocabulary: Vocabulary::of(attempt.suite),
            leads: Vec::new(),
            makeshift: None,
        }
    }

    pub fn run(mut self) -> Result<Option<Version>> {
        let compiles = self.attempt.build.program().is_ok();
        let mut versions = vec![Version {
            source: self.attempt.source.clone(),
            edits: 0,
            diagnostics: self.attempt.build.diagnostics.clone(),
            standings: compiles.then(|| self.verifier.own_standings()),
            baseline: compiles.then(|| Rc::new(self.attempt.source.clone())),
        }];
        for width in WIDTHS.into_iter().chain([0]) {
            for version in &versions {
                if let Some(fixed) = self.improve(version)?.or(self.makeshift.take()) {
                    return Ok(Some(fixed));
                }
            }
            versions = std::mem::take(&mut self.leads);
            versions.retain(|version| version.edits < MOST_EDITS);
            versions.sort_by_key(|version| Reverse(version.worth()));
            versions.truncate(width);
        }
        Ok(None)
    }

    /// The fix that is one edit from `version`, if there is one. Else it may leave leads.
    fn improve(&mut self, version: &Version) -> Result<Option<Version>> {
        let text = edit::readable(&version.source.main.text);
        let tree = parse::parse(text.as_bytes()).filter(|_| !self.budget.is_spent());
        let Some(outline) = tree.as_ref().and_then(|tree| Outline::new(&text, tree)) else {
            return Ok(None);
        };
        match &version.standings {
            Some(standings) => self.improve_runs(version, standings, &outline),
            None => self.repair(version, &outline),
        }
    }

    fn repair(&mut self, version: &Version, outline: &Outline<'_>) -> Result<Option<Version>> {
        let Some(error) = repairs::first_error(&version.diagnostics) else {
            return Ok(None);
        };
        for edit in repairs::edits(outline, &self.vocabulary, error)
            .iter()
            .take(MOST_BLIND)
        {
            if let Some(fixed) = self.try_edit(version, edit, None)? {
                return Ok(Some(fixed));
            }
        }
        Ok(None)
    }

    fn improve_runs(
        &mut self,
        version: &Version,
        standings: &Standings,
        outline: &Outline<'_>,
    ) -> Result<Option<Version>> {
        let Some(failure) = first_failure(standings) else {
            return Ok(None);
        };
        let warned = version.diagnostics.iter().filter_map(|it| it.place.line);
        let warned: Vec<_> = warned
            .map(|line| edit::line_span(outline.text, line))
            .collect();
        let mut edits = operators::edits(outline, &self.vocabulary, &warned);
        edits.retain(|edit| version.edits + edit.count <= MOST_EDITS);
        let program = (&version.source, outline);
        let sieve =
            match Schema::build(self.attempt, self.budget, program, &edits, self.most_bytes)? {
                Some(schema) => {
                    let cases: Vec<_> = self
                        .verifier
                        .cases()
                        .zip(standings.iter().copied())
                        .collect();
                    Sieve::new(schema, &cases)?
                }
                None => None,
            };

        let (mut blind, mut sifted) = (0..MOST_BLIND, 0..MOST_SIFTED);
        let (mut partial, mut overruns): (Vec<Gain>, _) = (Vec::new(), None);
        for start in (0..edits.len()).step_by(CHUNK) {
            let chunk = start..edits.len().min(start + CHUNK);
            let gains = sieve
                .as_ref()
                .map(|it| it.sift(chunk.clone(), 0))
                .transpose()?;
            let (whole, rest): (Vec<_>, Vec<_>) =
                gains.into_iter().flatten().partition(|it| it.is_whole);
            partial.extend(rest);
            for index in chunk {
                let edit = &edits[index];
                let is_sifted = sieve.as_ref().is_some_and(|it| it.holds(index));
                let is_due = match edit.test {
                    _ if self.budget.is_spent() => false,
                    _ if is_sifted => {
                        whole.iter().any(|it| it.edit == index) && sifted.next().is_some()
                    }
                    Test::Enlarged => match overruns {
                        Some(overruns) => overruns,
                        None => *overruns.insert(
                            !self
                                .verifier
                                .violations(&version.source, &[failure], false)?
                                .is_empty(),
                        ),
                    },
                    // Without a sieve, the builds go to the lines that the compiler warns of.
                    Test::Switched(_) => {
                        let is_warned = warned
                            .iter()
                            .any(|it| it.contains(&edit.splices[0].span.start));
                        sieve.is_none() && (is_warned || edit.rarity < 12) && blind.next().is_some()
                    }
                    Test::Built => edit.rarity < 50 && blind.next().is_some(),
                };
                if is_due
                    && let Some(fixed) =
                        self.try_edit(version, edit, Some(failure).filter(|_| !is_sifted))?
                {
                    return Ok(Some(fixed));
                }
            }
        }
        if let Some(sieve) = sieve.filter(|_| version.edits + 1 < MOST_EDITS) {
            for start in sieve.starts().into_iter().skip(1) {
                if partial.iter().all(|gain| gain.climbed == 0) {
                    partial.extend(sieve.sift(0..edits.len(), start)?);
                }
            }
            partial.sort_by_key(|gain| (Reverse(gain.climbed), gain.edit));
            partial.dedup_by_key(|gain| gain.edit);
            for gain in partial.iter().take(WIDTHS[version.edits as usize]) {
                if let Some(fixed) = self.try_edit(version, &edits[gain.edit], None)? {
                    return Ok(Some(fixed));
                }
            }
        }
        Ok(None)
    }

    /// Builds and runs `edit`, if it first does better on the case `screen`. Gives it if it is a fix.
    fn try_edit(
        &mut self,
        before: &Version,
        edit: &Edit,
        screen: Option<usize>,
    ) -> Result<Option<Version>> {
        if self.budget.is_spent() {
            return Ok(None);
        }
        let (mut source, text) = (before.source.clone(), &before.source.main.text);
        source.main.text = edit::spliced(text, 0..text.len(), &edit.splices);
        source.main.saved = None;
        let build = self.verifier.build(&source)?;
        let mut version = Version {
            edits: before.edits + edit.count,
            diagnostics: build.diagnostics.clone(),
            standings: None,
            baseline: before.baseline.clone(),
            source,
        };
        let Ok(program) = build.program() else {
            if before.standings.is_none() && version.has_passed_error_of(before) {
                self.leads.push(version);
            }
            return Ok(None);
        };
        let unknown = vec![None; self.attempt.suite.cases.len()];
        let earlier = before.standings.as_ref().unwrap_or(&unknown);
        if let Some(rank) = screen
            && self.verifier.run_case(program, rank)?.0
                <= earlier[rank].unwrap_or(Standing::Stopped)
        {
            return Ok(None);
        }
        let Some(standings) = self.verifier.run_cases(program, earlier)? else {
            return Ok(None);
        };
        if first_failure(&standings).is_some() {
            version.standings = Some(standings);
            version
                .baseline
                .get_or_insert_with(|| Rc::new(version.source.clone()));
            self.leads.push(version);
            return Ok(None);
        }
        if !self.verifier.passes_fresh_inputs(program)? {
            return Ok(None);
        }
        let Some(baseline) = &before.baseline else {
            return Ok(Some(version));
        };
        let watched = self.verifier.watched(earlier);
        let found = self.verifier.violations(&version.source, &watched, true)?;
        if found.is_empty() {
            return Ok(Some(version));
        }
        let old = self.verifier.violations(baseline, &watched, false)?;
        let origins = patch::origins(&baseline.main.text, &version.source.main.text);
        let origin = |line: usize| {
            line.checked_sub(1)
                .and_then(|it| origins.get(it))
                .copied()
                .unwrap_or(0)
        };
        let found: Violations = found
            .into_iter()
            .map(|(line, kind)| (origin(line), kind))
            .collect();
        if found.is_subset(&old) {
            if !matches!(edit.test, Test::Enlarged) {
                return Ok(Some(version));
            }
            self.makeshift.get_or_insert(version);
        }
        Ok(None)
    }
}

impl Version {
    /// Orders versions from the worst to the best.
    fn worth(&self) -> (Option<usize>, Option<usize>) {
        let sum = |all: &Standings| all.iter().flatten().map(|&it| it as usize).sum();
        let error = repairs::first_error(&self.diagnostics);
        // An error without a line is the linker's, which comes last.
        (
            self.standings.as_ref().map(sum),
            error.map(|it| it.place.line.unwrap_or(usize::MAX)),
        )
    }

    fn has_passed_error_of(&self, before: &Self) -> bool {
        let is_linking = |it: &Self| {
            repairs::first_error(&it.diagnostics)
                .is_some_and(|it| it.message.starts_with("undefined"))
        };
        self.worth() > before.worth() || is_linking(self) && !is_linking(before)
    }
}
