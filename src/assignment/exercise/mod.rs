//! An exercise of the course's own: a C program with arguments, standard input and files.

mod case;
mod course_files;
mod fresh;
mod keys;
mod likeness;
mod neighbours;
mod programs;
mod script;

use std::collections::HashSet;
use std::sync::Arc;

use oorandom::Rand32;

pub use case::{ExerciseCase, Stated};
pub use keys::Keys;
use programs::{BuiltFile, Programs};
pub use script::files_of as ready_program_files;

use super::authoring::Cases;
use super::text_output::{Comparison, Extract};
use super::{Draft, Observation};
use crate::c::course_code::CourseCode;
use crate::error::Result;
use crate::intake::Source;
use crate::outcome::Hint;
use crate::sandbox::{Invocation, Sandbox};
use crate::trial::{Case, Undecided};

/// The largest input or answer of an exercise.
pub const MOST_EXERCISE_BYTES: u64 = 8 << 20;
/// The largest checker or generator that comes ready to run, with the files that it needs.
const MOST_PROGRAM_BYTES: u64 = 256 << 20;

/// How many cases a generated suite has, if the generator gives that many different inputs.
const GENERATED_CASES: usize = 20;
/// How many seeds are tried for them.
const GENERATOR_TRIES: usize = 200;
/// The group that they are in.
const GENERATED: &str = "generated";

#[derive(Clone)]
pub struct Exercise {
    pub(super) title: String,
    /// How the program is started on a student's machine: `./caesar` for `caesar.c`.
    usual_name: String,
    comparison: Comparison,
    extract: Option<Extract>,
    /// What a generated input is given with, and which files it has to leave.
    model: Arc<(Invocation, Stated)>,
    pub(super) course_code: Arc<CourseCode>,
    programs: Option<Arc<Programs>>,
}

impl Exercise {
    /// Builds the course's programs for it.
    pub(super) fn load(name: &str, keys: &Keys, source: &str, compile: &[String]) -> Result<Self> {
        let course_code = keys.course_code(source, compile)?;
        Ok(Self {
            title: keys.title.clone().unwrap_or(name.to_owned()),
            usual_name: format!("./{}", source.strip_suffix(".c").unwrap_or(source)),
            comparison: keys.comparison,
            extract: keys.extract.clone(),
            model: Arc::default(),
            programs: Programs::build(keys, source, compile, &course_code)?.map(Arc::new),
            course_code,
        })
    }

    /// From now on, a generated input gets the arguments and the files of `case`, unless it has its own.
    pub fn model_on(&mut self, case: &dyn Case) {
        self.model = Arc::new((case.invocation().with_stdin([]), Stated::like(case)));
    }

    /// Whether it has an `extract` that finds nothing in any of the `answers`.
    pub fn extracts_nothing<'a>(&self, mut answers: impl Iterator<Item = &'a [u8]>) -> bool {
        (self.extract.as_ref()).is_some_and(|extract| !answers.any(|it| extract.finds_any_in(it)))
    }

    pub fn first_solution(&self) -> Option<&Source> {
        let built = self.programs.as_ref()?.solutions.first()?.built.as_ref();
        built.map(|it| &it.source)
    }

    /// Each solution's name, the sandbox that it runs in, and what it is built from.
    pub fn built_solutions(&self) -> impl Iterator<Item = (&str, &Sandbox, &BuiltFile)> {
        self.programs.iter().flat_map(|programs| {
            let solutions = programs.solutions.iter();
            solutions.filter_map(|it| Some((&*it.name, &programs.sandbox, it.built.as_ref()?)))
        })
    }

    pub fn solutions(&self) -> usize {
        self.programs.as_ref().map_or(0, |it| it.solutions.len())
    }

    /// The time that the solutions have needed for `given`, with a margin. 0 if it is next to none.
    pub fn needed_ms(&self, given: &Invocation) -> u64 {
        self.programs.as_ref().map_or(0, |it| it.needed_ms(given))
    }

    pub fn has_checker(&self) -> bool {
        self.programs
            .as_ref()
            .is_some_and(|it| it.checker.is_some())
    }

    /// Whether it can make inputs, and tell their answers.
    pub fn can_generate(&self) -> bool {
        self.solutions() > 0
            && self
                .programs
                .as_ref()
                .is_some_and(|it| it.generator.is_some())
    }

    /// Covers what judging depends on beside the settings and the cases: the course's own programs.
    pub fn digest(&self) -> &str {
        self.programs.as_ref().map_or("", |it| &it.digest)
    }

    /// Where many answers are right, a difference from the one that we know shows nothing.
    pub(super) fn hints(&self, runs: &[Observation<'_>]) -> Vec<Hint> {
        self.comparison
            .hints(if self.has_checker() || self.extract.is_some() {
                &[]
            } else {
                runs
            })
    }

    /// A suite from the generator that has none of the `known` inputs.
    pub(super) fn generate(
        &self,
        seed: u64,
        known: &[Invocation],
    ) -> Result<Vec<Draft>, Undecided> {
        let draft = |(number, case): (usize, Result<Box<dyn Case>, Undecided>)| {
            Ok(Draft {
                group: GENERATED,
                name: format!("{number:02}"),
                input: case?,
            })
        };
        let cases = unseen(
            self.generated(seed).take(GENERATOR_TRIES),
            known.iter().cloned(),
        );
        (1..).zip(cases).take(GENERATED_CASES).map(draft).collect()
    }

    /// The generator's seeds are drawn from `seed`, so that two suites do not overlap. Each fits an `int`.
    pub(super) fn generated(&self, seed: u64) -> Cases<'_> {
        let mut random = Rand32::new(seed);
        Box::new(std::iter::from_fn(move || {
            let programs = self.programs.as_ref().filter(|_| self.can_generate())?;
            let (model, stated) = &*self.model;
            let given =
                programs.generate(programs.generator.as_ref()?, random.rand_u32() >> 1, model);
            Some(given.map(|it| Box::new(ExerciseCase::new(self, it, stated.clone())) as _))
        }))
    }
}

/// `cases` without those that are `known`, or that have come before.
fn unseen(
    cases: impl Iterator<Item = Result<Box<dyn Case>, Undecided>>,
    known: impl Iterator<Item = Invocation>,
) -> impl Iterator<Item = Result<Box<dyn Case>, Undecided>> {
    let mut seen: HashSet<Invocation> = known.collect();
    cases.filter(move |case| {
        case.as_ref()
            .map_or(true, |it| seen.insert(it.invocation().into_owned()))
    })
}
