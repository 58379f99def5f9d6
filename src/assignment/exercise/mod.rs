//! An exercise of the course's own: a C program that reads standard input and writes standard output.

mod fresh;
mod keys;
mod likeness;
mod neighbours;
mod programs;
mod script;

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use oorandom::Rand32;

pub use keys::Keys;
use programs::Programs;
pub use script::files_of as ready_program_files;

use super::authoring::Inputs;
use super::text_output::{Circumstances, Comparison};
use super::{Draft, Observation};
use crate::error::{Result, with_staff_part};
use crate::intake::Source;
use crate::outcome::{Explanation, Hint, Judgement, Verdict};
use crate::trial::{Case, FixedText, PuzzleCase, Undecided};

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
    comparison: Comparison,
    programs: Option<Arc<Programs>>,
}

#[derive(Clone)]
struct ExerciseCase {
    exercise: Exercise,
    input: Arc<[u8]>,
    /// That of the program whose outputs are judged, if it is known.
    fixed_text: Option<Arc<FixedText>>,
    answer: OnceLock<Result<Arc<[u8]>, Undecided>>,
}

impl Exercise {
    /// Builds the course's programs for it.
    pub(super) fn load(name: &str, keys: &Keys, source: &str, compile: &[String]) -> Result<Self> {
        Ok(Self {
            title: keys.title.clone().unwrap_or(name.to_owned()),
            comparison: keys.comparison,
            programs: Programs::build(keys, source, compile)?.map(Arc::new),
        })
    }

    /// The case of `input`. Without an `answer`, the first solution gives one when it is needed.
    pub fn case(&self, input: Vec<u8>, answer: Option<Vec<u8>>) -> Box<dyn Case> {
        Box::new(ExerciseCase {
            exercise: self.clone(),
            input: input.into(),
            fixed_text: None,
            answer: answer.map_or_else(OnceLock::new, |answer| OnceLock::from(Ok(answer.into()))),
        })
    }

    pub fn first_solution(&self) -> Option<&Source> {
        let built = self.programs.as_ref()?.solutions.first()?.built.as_ref();
        built.map(|it| &it.source)
    }

    pub fn solutions(&self) -> usize {
        self.programs.as_ref().map_or(0, |it| it.solutions.len())
    }

    /// Holds the solutions from the one at `first` on against `case`, and says how one fails it.
    pub fn objection(&self, case: &dyn Case, first: usize) -> Result<Option<String>, Undecided> {
        let Some(programs) = &self.programs else {
            return Ok(None);
        };
        for solution in programs.solutions.iter().skip(first) {
            let judgement = case.judge(&programs.solve(solution, case.input())?)?;
            if judgement.verdict != Verdict::Accepted {
                let summary = format!("{} gets {}", solution.name, judgement.label());
                return Ok(Some(with_staff_part(summary, judgement.message)));
            }
        }
        Ok(None)
    }

    /// The time that the solutions have needed for `input`, with a margin. 0 if it is next to none.
    pub fn needed_ms(&self, input: &[u8]) -> u64 {
        self.programs.as_ref().map_or(0, |it| it.needed_ms(input))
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

    /// Where a checker accepts many answers, a difference from the one that we know shows nothing.
    pub(super) fn hints(&self, runs: &[Observation<'_>]) -> Vec<Hint> {
        self.comparison
            .hints(if self.has_checker() { &[] } else { runs })
    }

    /// A suite from the generator that has none of the inputs in `known`.
    pub(super) fn generate(&self, seed: u64, known: &[&str]) -> Result<Vec<Draft>, Undecided> {
        let mut seen: HashSet<String> = known.iter().map(|&it| it.to_owned()).collect();
        let inputs = self.larger_inputs(seed).take(GENERATOR_TRIES);
        let inputs = inputs.filter(|input| {
            input
                .as_ref()
                .map_or(true, |input| seen.insert(input.clone()))
        });
        let draft = |(number, input): (usize, Result<String, Undecided>)| {
            Ok(Draft {
                group: GENERATED,
                name: format!("{number:02}"),
                input: input?,
            })
        };
        (1..).zip(inputs).take(GENERATED_CASES).map(draft).collect()
    }

    /// The generator's seeds are drawn from `seed`, so that two suites do not overlap. Each fits an `int`.
    pub(super) fn larger_inputs(&self, seed: u64) -> Inputs {
        let (programs, mut random) = (
            self.programs.clone().filter(|_| self.can_generate()),
            Rand32::new(seed),
        );
        Box::new(std::iter::from_fn(move || {
            let programs = programs.as_ref()?;
            let input = programs.generate(programs.generator.as_ref()?, random.rand_u32() >> 1);
            Some(input.map(|it| String::from_utf8_lossy(&it).into_owned()))
        }))
    }
}

impl Case for ExerciseCase {
    fn input(&self) -> &[u8] {
        &self.input
    }

    fn as_puzzle(&self) -> Option<&dyn PuzzleCase> {
        None
    }

    fn for_program(&self, fixed_text: &Arc<FixedText>) -> Option<Arc<dyn Case>> {
        Some(Arc::new(Self {
            fixed_text: Some(fixed_text.clone()),
            ..self.clone()
        }))
    }

    fn size(&self) -> (usize, usize) {
        (self.input.len(), 0)
    }

    /// Nothing tells what an input asks for, so its length stands in.
    fn work(&self) -> u64 {
        1 + self.input.len() as u64 / 4
    }

    fn answer(&self) -> Result<Arc<[u8]>, Undecided> {
        let solve = || {
            let programs = self.exercise.programs.as_ref();
            let first = programs.and_then(|programs| Some((programs, programs.solutions.first()?)));
            let lack = || {
                Undecided(format!(
                    "{} has no `solution` in grader.toml, so nothing tells the answer",
                    self.exercise.title
                ))
            };
            let (programs, solution) = first.ok_or_else(lack)?;
            Ok(programs.solve(solution, &self.input)?.into())
        };
        self.answer.get_or_init(solve).clone()
    }

    fn judge(&self, output: &[u8]) -> Result<Judgement, Undecided> {
        let (answer, programs) = (self.answer()?, self.exercise.programs.as_ref());
        match programs.and_then(|programs| Some((programs, programs.checker.as_ref()?))) {
            Some((programs, checker)) => programs.check(checker, &self.input, &answer, output),
            None => {
                let circumstances = Circumstances {
                    input: &self.input,
                    fixed_text: self.fixed_text.as_deref(),
                };
                Ok(self
                    .exercise
                    .comparison
                    .judge(output, &answer, circumstances))
            }
        }
    }

    /// With a checker the answer is only one of many, so a diff against it would mislead.
    fn explain(&self, output: &[u8]) -> Explanation {
        match self.answer() {
            Ok(answer) if !self.exercise.has_checker() => {
                self.exercise.comparison.explain(output, &answer)
            }
            _ => Explanation::default(),
        }
    }
}
