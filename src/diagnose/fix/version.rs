//! The student's program after some edits, and what one more edit makes of it.

use std::rc::Rc;

use super::edit::Edit;
use super::patch;
use super::verify::{Standing, Standings, Verifier, first_failure};
use crate::c::compile::{SuggestedHeaders, first_error};
use crate::c::splice;
use crate::error::Result;
use crate::intake::Source;
use crate::outcome::{Diagnostic, Hint};
use crate::tested_program::TestedProgram;

/// The warnings of gcc and clang about code that works only by luck. A fix may not add one.
const UNDEFINED_BEHAVIOUR_WARNINGS: [&str; 4] = [
    "non-void function",
    "uninitialized",
    "format '",
    "format specifies",
];

#[derive(Clone)]
pub struct Version {
    pub source: Source,
    pub edits: u32,
    pub diagnostics: Vec<Diagnostic>,
    pub suggested_headers: SuggestedHeaders,
    /// The hints of the student's own build, as the repairs so far have revised them.
    pub hints: Vec<Hint>,
    /// `None` if it does not compile.
    pub standings: Option<Standings>,
    /// The first version on the way to this one that compiled. A fault that the sanitizers find
    /// there too was not caused by the edits.
    pub baseline: Option<Rc<Source>>,
}

/// What an edit has made of a version.
pub enum EditResult {
    NoBetter,
    /// It is no fix, but worth editing further: it earns no less on any case, or its first compile
    /// error comes later.
    Lead(Version),
    /// It passes everything, but the sanitizers still find some of what they found before.
    FixedWithOldFaults(Version),
    Fixed(Version),
}

impl Version {
    pub fn own(attempt: &TestedProgram<'_>, verifier: &Verifier<'_>) -> Self {
        let compiles = attempt.build.program().is_ok();
        Self {
            source: attempt.source.clone(),
            edits: 0,
            diagnostics: attempt.build.diagnostics.clone(),
            suggested_headers: attempt.build.suggested_headers.clone(),
            hints: attempt.build.hints.clone(),
            standings: compiles.then(|| verifier.own_standings()),
            baseline: compiles.then(|| Rc::new(attempt.source.clone())),
        }
    }

    /// Builds and runs `edit`. With `must_improve`, it stops early unless the edit does better on
    /// the case at that position.
    pub fn try_edit(
        &self,
        verifier: &Verifier<'_>,
        edit: &Edit,
        must_improve: Option<usize>,
    ) -> Result<EditResult> {
        let (mut source, text) = (self.source.clone(), &self.source.main.text);
        source.main.text = splice::spliced(text, 0..text.len(), &edit.splices);
        source.main.saved = None;
        let build = verifier.build(&source)?;
        let mut next = Self {
            source,
            edits: self.edits + edit.count,
            diagnostics: build.diagnostics.clone(),
            suggested_headers: build.suggested_headers.clone(),
            hints: self.hints.clone(),
            standings: None,
            baseline: self.baseline.clone(),
        };
        let Ok(program) = build.program() else {
            let is_further = next.quality() > self.quality();
            return Ok(if is_further {
                EditResult::Lead(next)
            } else {
                EditResult::NoBetter
            });
        };
        if self.standings.is_some()
            && next.undefined_behaviour_warnings() > self.undefined_behaviour_warnings()
        {
            return Ok(EditResult::NoBetter);
        }
        let unknown = vec![None; verifier.cases().count()];
        let before = self.standings.as_ref().unwrap_or(&unknown);
        if let Some(position) = must_improve
            && verifier.run_case(program, position)?.0
                <= before[position].unwrap_or(Standing::Stopped)
        {
            return Ok(EditResult::NoBetter);
        }
        let Some(standings) = verifier.run_cases(program, before)? else {
            return Ok(EditResult::NoBetter);
        };
        if first_failure(&standings).is_some() {
            next.standings = Some(standings);
            next.baseline
                .get_or_insert_with(|| Rc::new(next.source.clone()));
            return Ok(EditResult::Lead(next));
        }
        match verifier.passes_fresh_inputs(program)? {
            true => next.sanitize(verifier, &verifier.watched(before)),
            false => Ok(EditResult::NoBetter),
        }
    }

    /// Compares what the sanitizers find on the cases at `positions` with what they find in the
    /// baseline.
    fn sanitize(self, verifier: &Verifier<'_>, positions: &[usize]) -> Result<EditResult> {
        let Some(baseline) = &self.baseline else {
            return Ok(EditResult::Fixed(self));
        };
        let found = verifier.violations(&self.source, positions, true)?;
        if found.is_empty() {
            return Ok(EditResult::Fixed(self));
        }
        let old = verifier.violations(baseline, positions, false)?;
        let origins = patch::origins(&baseline.main.text, &self.source.main.text);
        let is_old = |(line, kind): (usize, String)| {
            origins
                .get(line)
                .is_some_and(|&origin| old.contains(&(origin, kind)))
        };
        let is_all_old = found.into_iter().all(is_old);
        Ok(if is_all_old {
            EditResult::FixedWithOldFaults(self)
        } else {
            EditResult::NoBetter
        })
    }

    fn undefined_behaviour_warnings(&self) -> usize {
        let is_unsound = |it: &&Diagnostic| {
            UNDEFINED_BEHAVIOUR_WARNINGS
                .iter()
                .any(|words| it.message.contains(words))
        };
        self.diagnostics.iter().filter(is_unsound).count()
    }

    /// Orders versions from the worst to the best: by what they earn, or by their first error.
    pub fn quality(&self) -> impl Ord + use<> {
        let sum = |all: &Standings| all.iter().flatten().map(|&it| it as usize).sum::<usize>();
        let error = first_error(&self.diagnostics);
        // A linker error counts as further than any compiler error, as linking comes last.
        let place = error.map(|it| (it.message.starts_with("undefined reference"), it.place.line));
        (self.standings.as_ref().map(sum), place)
    }
}
