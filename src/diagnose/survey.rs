//! The visible cases of one program, run through its probe. Every finding starts from here.

use std::collections::HashSet;

use rayon::prelude::*;

use super::graded::{Graded, Way, subject, way};
use super::probe::{MARKER, Note, Probe, Setting};
use crate::error::Result;
use crate::outcome::Verdict;
use crate::sandbox::Ending;
use crate::tested_program::TestedProgram;
use crate::text;
use crate::trial::Trial;

/// How many cases are surveyed, evenly spread by size.
const SAMPLE: usize = 32;
/// The sample for a program that reads unset memory, which may change only a rare answer.
const WIDE_SAMPLE: usize = 160;
/// The sample of the cases that ran into a limit, each of which takes all its steps.
const ENDLESS_SAMPLE: usize = 4;

/// The most bytes of a student's code that a message quotes.
const CODE_WIDTH: usize = 60;

/// One run of the probe.
pub struct Probed {
    /// What it printed is judged even if the runtime ended it.
    pub trial: Option<Trial>,
    notes: Vec<Note>,
}

impl Probed {
    pub fn note(&self, what: &str) -> Option<&Note> {
        self.notes.iter().find(|note| note.what == what)
    }

    pub fn site(&self, what: &str) -> Option<usize> {
        self.note(what)?.site
    }

    /// The runtime's last word on the program's loops.
    pub fn loops(&self) -> Option<&Note> {
        let is_on_loops = |note: &&Note| ["stuck", "long", "busy"].contains(&&*note.what);
        self.notes.iter().rfind(is_on_loops)
    }

    /// Whether the run ended before its steps or its time did.
    pub fn ran_its_course(&self) -> bool {
        let is_late = |it: &Trial| matches!(it.ending, Ending::CpuLimit | Ending::WallLimit);
        let stop = self.note("out-of-steps").or(self.note("input-ended"));
        stop.is_none() && !self.trial.as_ref().is_some_and(is_late)
    }

    /// What the run comes to. `None` if it was still making progress when its steps ran out.
    pub fn way(&self) -> Option<Way> {
        if self.ran_its_course() {
            return Some(way(&self.trial.as_ref()?.judgement));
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

    /// Whether both runs came to an end, and to different ones. All right answers are alike.
    pub fn differs_from(&self, other: &Self) -> bool {
        match (self.way(), other.way()) {
            (Some(one), Some(another)) if one == another => {
                one.0 == Verdict::WrongAnswer && self.output() != other.output()
            }
            (one, another) => one.is_some() && another.is_some(),
        }
    }
}

/// A case under the probe.
pub struct Surveyed<'a> {
    pub graded: Graded<'a>,
    /// With zeros in fresh memory.
    pub calm: Probed,
    /// Whether the program read memory that it had not set.
    pub reads_unset: bool,
    /// The site at which it first did.
    pub unset_read: Option<usize>,
}

/// A program's probe, and what it shows on each case.
pub struct Survey<'a> {
    pub attempt: &'a TestedProgram<'a>,
    pub probe: Probe<'a>,
    /// Smallest first.
    pub cases: Vec<Surveyed<'a>>,
}

impl<'a> Survey<'a> {
    /// `None` if the program has no probe.
    pub fn take(attempt: &'a TestedProgram<'a>, visible: &[Graded<'a>]) -> Result<Option<Self>> {
        let Some(probe) = Probe::build(attempt)? else {
            return Ok(None);
        };
        let mut survey = Self {
            attempt,
            probe,
            cases: Vec::new(),
        };
        survey.add(sample(visible, SAMPLE))?;
        if survey.cases.iter().any(|it| it.reads_unset) {
            survey.add(sample(visible, WIDE_SAMPLE))?;
        }
        let rank = |case: &Surveyed<'_>| visible.iter().position(|it| it.is(&case.graded));
        survey.cases.sort_by_cached_key(rank);
        Ok(Some(survey))
    }

    fn add(&mut self, cases: Vec<Graded<'a>>) -> Result<()> {
        let mut new: Vec<Graded<'a>> = Vec::new();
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

    pub fn case(&self, graded: &Graded<'_>) -> Option<&Surveyed<'a>> {
        self.cases.iter().find(|it| it.graded.is(graded))
    }

    /// A run that never meets the marker is the same as a calm one, so most cases need one run.
    fn look_at(&self, graded: Graded<'a>) -> Result<Surveyed<'a>> {
        let marked = self.run(&graded, filled(MARKER))?;
        let is_seen = marked.note("unset").is_some() || marked.output().contains(&MARKER);
        let surveyed = |calm, reads_unset| Surveyed {
            graded,
            calm,
            reads_unset,
            unset_read: None,
        };
        if !is_seen && marked.way().is_none_or(|it| it == way(graded.judgement)) {
            return Ok(surveyed(marked, false));
        }
        // The C library may have read the marker where no hook saw it.
        let calm = self.run(&graded, Setting::CALM)?;
        let reads_unset = is_seen || calm.way() != marked.way();
        Ok(Surveyed {
            unset_read: marked.site("unset"),
            ..surveyed(calm, reads_unset)
        })
    }

    pub fn run(&self, graded: &Graded<'_>, setting: Setting) -> Result<Probed> {
        let (run, notes) = self
            .probe
            .run(graded.case.case.input(), graded.limits, setting)?;
        let trial = graded.judge(run);
        Ok(Probed { trial, notes })
    }

    pub fn failing(&self) -> impl Iterator<Item = &Surveyed<'a>> {
        self.cases.iter().filter(|it| it.graded.fails())
    }

    /// What memory may hold on another machine, besides zeros. The puzzle's letters come first,
    /// as they are what a program takes for a piece.
    pub fn fills(&self) -> Vec<u8> {
        let letters = self.attempt.suite.assignment.letters().iter();
        letters.map(|&it| it as u8).chain([1, MARKER]).collect()
    }

    /// "source line 7".
    pub fn line(&self, site: usize) -> String {
        subject(self.attempt, &self.probe.place(site))
    }

    /// The code at `site`, fit to be quoted.
    pub fn code(&self, site: usize) -> String {
        text::excerpt(self.probe.sites[site].code.as_bytes(), 1, CODE_WIDTH)
    }
}

/// The smallest case of each verdict and fault, and so many of the others. Some come twice.
fn sample<'a>(visible: &[Graded<'a>], size: usize) -> Vec<Graded<'a>> {
    let mut seen = HashSet::new();
    let is_first = |it: &Graded<'_>| seen.insert((it.judgement.verdict, it.judgement.fault));
    let (endless, ending): (Vec<Graded<'a>>, Vec<_>) =
        visible.iter().partition(|it| it.hit_a_limit());
    let others = spread(&ending, size).chain(spread(&endless, ENDLESS_SAMPLE));
    visible
        .iter()
        .copied()
        .filter(is_first)
        .chain(others)
        .collect()
}

/// The setting in which all fresh memory holds `fill`.
pub fn filled(fill: u8) -> Setting {
    Setting {
        fill,
        ..Setting::CALM
    }
}

/// At most `most` of `items`, evenly spaced from the first to the last.
pub fn spread<T: Copy>(items: &[T], most: usize) -> impl Iterator<Item = T> {
    let count = items.len().min(most);
    (0..count).map(move |at| items[at * (items.len() - 1) / (count - 1).max(1)])
}
