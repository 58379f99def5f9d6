//! Runs the visible cases on the build with hooks. Most findings start from these runs.

use std::collections::HashSet;

use rayon::prelude::*;

use super::graded::{Behaviour, GradedCase, behaviour};
use super::probe::{HookSettings, HookedProgram, Note, UNSET_MARKER};
use crate::c::compile::line_name;
use crate::diagnose::TestedProgram;
use crate::error::Result;
use crate::outcome::Verdict;
use crate::sandbox::Ending;
use crate::text;
use crate::trial::Trial;

/// How many cases are run, evenly spread by size. More would find rarer bugs, and each costs a
/// millisecond or two.
const SAMPLE: usize = 32;
/// How many cases are run if the program reads unset memory, which may change only a rare answer.
const WIDE_SAMPLE: usize = 160;
/// How many of the cases that hit a limit are run. They are few, because each uses up all its
/// steps.
const ENDLESS_SAMPLE: usize = 4;

/// The most bytes of a student's code that a message quotes.
const CODE_WIDTH: usize = 60;

/// One run of the build with hooks.
pub struct HookedRun {
    /// What it printed is judged even if the runtime ended it.
    pub trial: Option<Trial>,
    notes: Vec<Note>,
}

impl HookedRun {
    pub fn note(&self, what: &str) -> Option<&Note> {
        self.notes.iter().find(|note| note.what == what)
    }

    pub fn site(&self, what: &str) -> Option<usize> {
        self.note(what)?.site
    }

    /// The site at which this run, with [`UNSET_MARKER`] in unset memory, first read some. `None` if
    /// the run with zeros met the marker there too: it is then the program's data, as in a binary file.
    pub fn unset_read(&self, zero_filled: &Self) -> Option<usize> {
        (self.site("marker")).filter(|&site| zero_filled.site("marker") != Some(site))
    }

    /// The runtime's last note on the program's loops.
    pub fn loops(&self) -> Option<&Note> {
        let is_on_loops = |note: &&Note| ["stuck", "closer", "long", "busy"].contains(&&*note.what);
        self.notes.iter().rfind(is_on_loops)
    }

    /// Whether the run ended before its steps or its time did.
    pub fn finished(&self) -> bool {
        let is_late = |it: &Trial| matches!(it.ending, Ending::CpuLimit | Ending::WallLimit);
        let stop = self.note("out-of-steps").or(self.note("input-ended"));
        stop.is_none() && !self.trial.as_ref().is_some_and(is_late)
    }

    /// How the run ended. `None` if it was still making progress when its steps ran out.
    pub fn behaviour(&self) -> Option<Behaviour> {
        if self.finished() {
            return Some(behaviour(&self.trial.as_ref()?.judgement));
        }
        let is_stuck = self.loops().is_some_and(|note| note.what == "stuck");
        (is_stuck || self.note("input-ended").is_some()).then_some((Verdict::TimeLimit, None, None))
    }

    pub fn output(&self) -> &[u8] {
        self.trial.as_ref().map_or(&[], |trial| &trial.stdout)
    }

    pub fn went_outside(&self) -> bool {
        self.note("reads-outside")
            .or(self.note("writes-outside"))
            .is_some()
    }

    /// Whether both runs have a known outcome, and the two differ. All right answers count as the
    /// same.
    pub fn differs_from(&self, other: &Self) -> bool {
        match (self.behaviour(), other.behaviour()) {
            (Some(one), Some(another)) if one == another => {
                one.0 == Verdict::WrongAnswer && self.output() != other.output()
            }
            (one, another) => one.is_some() && another.is_some(),
        }
    }
}

/// What the hooks show on one case.
pub struct SurveyedCase<'a> {
    pub graded: GradedCase<'a>,
    /// The run in which unset memory holds zeros.
    pub zero_filled: HookedRun,
    /// Whether the program read memory that it had not set.
    pub reads_unset: bool,
    /// The site of the first read of unset memory.
    pub unset_read: Option<usize>,
}

/// A program built with hooks, and what they show on each case.
pub struct HookSurvey<'a> {
    pub tested: &'a TestedProgram<'a>,
    pub probe: HookedProgram<'a>,
    /// Smallest first.
    pub cases: Vec<SurveyedCase<'a>>,
}

impl<'a> HookSurvey<'a> {
    /// `None` if the program cannot be built with hooks.
    pub fn take(tested: &'a TestedProgram<'a>, visible: &[GradedCase<'a>]) -> Result<Option<Self>> {
        let Some(probe) = HookedProgram::build(tested)? else {
            return Ok(None);
        };
        let mut survey = Self {
            tested,
            probe,
            cases: Vec::new(),
        };
        survey.add(sample(visible, SAMPLE))?;
        if survey.cases.iter().any(|it| it.reads_unset) {
            survey.add(sample(visible, WIDE_SAMPLE))?;
        }
        let rank = |case: &SurveyedCase<'_>| visible.iter().position(|it| it.is(&case.graded));
        survey.cases.sort_by_cached_key(rank);
        Ok(Some(survey))
    }

    fn add(&mut self, cases: Vec<GradedCase<'a>>) -> Result<()> {
        let mut new: Vec<GradedCase<'a>> = Vec::new();
        for case in cases {
            if self.case(&case).is_none() && !new.iter().any(|it| it.is(&case)) {
                new.push(case);
            }
        }
        let new: Vec<_> = new
            .par_iter()
            .map(|&it| self.look_at(it))
            .collect::<Result<_>>()?;
        self.cases.extend(new);
        Ok(())
    }

    pub fn case(&self, graded: &GradedCase<'_>) -> Option<&SurveyedCase<'a>> {
        self.cases.iter().find(|it| it.graded.is(graded))
    }

    /// Runs a case with [`UNSET_MARKER`] in unset memory. If the program never reads it, a run with
    /// zeros would be the same, so most cases need only this one run.
    fn look_at(&self, graded: GradedCase<'a>) -> Result<SurveyedCase<'a>> {
        let marked = self.run(&graded, filled(UNSET_MARKER))?;
        let is_seen = marked.note("marker").is_some() || marked.output().contains(&UNSET_MARKER);
        let surveyed = |zero_filled, reads_unset| SurveyedCase {
            graded,
            zero_filled,
            reads_unset,
            unset_read: None,
        };
        if !is_seen
            && marked
                .behaviour()
                .is_none_or(|it| it == behaviour(graded.judgement))
        {
            return Ok(surveyed(marked, false));
        }
        // The C library may have read the marker where no hook saw it.
        let zero_filled = self.run(&graded, HookSettings::ZERO_FILLED)?;
        let reads_unset = is_seen || zero_filled.behaviour() != marked.behaviour();
        Ok(SurveyedCase {
            unset_read: marked.unset_read(&zero_filled),
            ..surveyed(zero_filled, reads_unset)
        })
    }

    pub fn run(&self, graded: &GradedCase<'_>, settings: HookSettings) -> Result<HookedRun> {
        let (run, notes) =
            self.probe
                .run(&graded.case.case.invocation(), graded.limits, settings)?;
        let trial = graded.judge(run);
        Ok(HookedRun { trial, notes })
    }

    pub fn failing(&self) -> impl Iterator<Item = &SurveyedCase<'a>> {
        self.cases.iter().filter(|it| it.graded.fails())
    }

    /// The values besides zero that are tried in unset memory. The puzzle's letters come first,
    /// because a program would mistake those for a piece.
    pub fn fills(&self) -> Vec<u8> {
        let letters = self.tested.suite.assignment.letters().iter();
        letters
            .map(|&it| it as u8)
            .chain([1, UNSET_MARKER])
            .collect()
    }

    /// The name of the line of `site`: "source line 7".
    pub fn line(&self, site: usize) -> String {
        line_name(self.tested.source, &self.probe.place(site))
            .unwrap_or_else(|| "the program".to_owned())
    }

    /// The code at `site`, fit to be quoted.
    pub fn code(&self, site: usize) -> String {
        text::excerpt(self.probe.sites[site].code.as_bytes(), 1, CODE_WIDTH)
    }
}

/// The smallest case of each verdict and fault, and about `size` others. A case may be listed
/// twice.
fn sample<'a>(visible: &[GradedCase<'a>], size: usize) -> Vec<GradedCase<'a>> {
    let mut seen = HashSet::new();
    let is_first = |it: &GradedCase<'_>| seen.insert((it.judgement.verdict, it.judgement.fault));
    let (endless, ending): (Vec<GradedCase<'a>>, Vec<_>) =
        visible.iter().partition(|it| it.hit_a_limit());
    let others = spread(&ending, size).chain(spread(&endless, ENDLESS_SAMPLE));
    visible
        .iter()
        .copied()
        .filter(is_first)
        .chain(others)
        .collect()
}

/// The settings in which all unset memory holds `fill`.
pub fn filled(fill: u8) -> HookSettings {
    HookSettings {
        fill,
        ..HookSettings::ZERO_FILLED
    }
}

/// At most `most` of `items`, evenly spaced from the first to the last.
pub fn spread<T: Copy>(items: &[T], most: usize) -> impl Iterator<Item = T> {
    let count = items.len().min(most);
    (0..count).map(move |at| items[at * (items.len() - 1) / (count - 1).max(1)])
}
