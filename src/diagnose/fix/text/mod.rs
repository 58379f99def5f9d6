//! Mends all that a program prints besides its values, in one edit.
//!
//! Each piece of text that the program prints, or could print, is a [slot](slots). A traced build
//! prints each slot's number in place of its text, so its output shows which slots stand between
//! which values. [`solve`] then finds the texts that turn those outputs into the answers.

mod cost;
mod prompts;
mod slots;
mod solve;

use super::budget::Cost;
use super::edit::{Edit, TestMethod};
use super::quality::{Standing, TestInput};
use super::verify::Verifier;
use super::version::Version;
use crate::c::compile::{Additions, Build};
use crate::c::outline::Parsed;
use crate::c::splice;
use crate::error::Result;
use crate::sandbox::Run;
use crate::trial;
use prompts::Prompt;
use slots::Slots;
use solve::{Equation, Piece, Solver};

/// The longest answer that is used. A longer one would cost more to match, and seldom say more.
const MOST_ANSWER_BYTES: usize = 4_096;

/// The edit's place among the others: as likely as a missing `\n`.
const RANK: u32 = 15;

/// A version that is built to print the numbers of its slots.
pub struct Traced {
    slots: Slots,
    prompts: Vec<Prompt>,
    build: Build,
    /// Each input that it has run on, with what came of it.
    equations: Vec<(TestInput, Equation)>,
}

impl Traced {
    /// `None` if `version` cannot be traced, or if its text cannot be all that is wrong.
    pub fn build(verifier: &Verifier<'_>, version: &Version) -> Result<Option<Self>> {
        let attempt = verifier.attempt;
        // A puzzle has many answers, so only an output that plays rightly can be made the one we know.
        let least = match attempt.suite.assignment.as_exercise() {
            Some(_) => Standing::WrongAnswer,
            None => Standing::Presentation,
        };
        let is_worse = |it: &TestInput| it.own.is_some_and(|own| own < least);
        let is_hopeless = verifier.scored.iter().any(is_worse)
            && (version.edits == 0 || least != Standing::WrongAnswer);
        let parsed = Parsed::new(&version.source.main.text).filter(|_| !is_hopeless);
        let Some(slots) = parsed
            .as_ref()
            .and_then(Parsed::outline)
            .map(|it| Slots::of(&it))
        else {
            return Ok(None);
        };
        let (mut source, text) = (version.source.clone(), &version.source.main.text);
        source.main.text = splice::spliced(text, 0..text.len(), &slots.traced());
        verifier.budget.spend(Cost::Build {
            bytes: source.main.text.len(),
        });
        let additions = Additions {
            flags: &["-w"],
            ..Additions::default()
        };
        let build = attempt
            .compiler
            .build_with(attempt.sandbox, &source, additions)?;
        Ok(Some(Self {
            prompts: Prompt::all(verifier, &slots.all),
            slots,
            build,
            equations: Vec::new(),
        }))
    }

    /// The edit that gives the answers of the scored and the refuting inputs, or of as many of them
    /// as text can mend. `None` if no text has to change for those.
    pub fn mend(&mut self, verifier: &Verifier<'_>) -> Result<Option<Edit>> {
        let Ok(program) = self.build.program() else {
            return Ok(None);
        };
        let refuting = verifier.refuting.borrow().clone();
        for input in verifier.scored.iter().chain(&refuting) {
            if input.answer.len() > MOST_ANSWER_BYTES
                || self.equations.iter().any(|it| it.0.is(input))
            {
                continue;
            }
            let Ok(Run { stdout: output, .. }) = verifier.output(program, input)? else {
                return Ok(None);
            };
            let padded = [input.answer.trim_ascii_end(), b" \n\n"].concat();
            let is_lenient = verifier
                .judge(input, &trial::printing(&*input.case, padded))
                .is_accepted();
            let equation = Equation::new(
                Piece::read(&output, self.slots.all.len()),
                &input.answer,
                is_lenient,
                &self.prompts,
            );
            self.equations.push((input.clone(), equation));
        }
        // What the student gets right comes first, so that it is what a partial mend keeps.
        self.equations
            .sort_by_key(|(input, _)| (std::cmp::Reverse(input.own), input.answer.len()));
        let equations: Vec<&Equation> = self.equations.iter().map(|it| &it.1).collect();
        let cases = &verifier.cases;
        // Where every case has one answer, new words could be that answer.
        let may_reword = cases.iter().any(|it| it.answer != cases[0].answer);
        let solver = Solver {
            slots: &self.slots.all,
            may_reword,
            budget: verifier.budget,
        };
        let texts = solver.solve(&equations).or_else(|| {
            let (mut solved, mut texts) = (Vec::new(), None);
            for &equation in &equations {
                solved.push(equation);
                match solver.solve(&solved) {
                    Some(found) => texts = Some(found),
                    None => drop(solved.pop()),
                }
            }
            texts
        });
        let splices = texts
            .map(|it| self.slots.printing(&it))
            .filter(|it| !it.is_empty());
        Ok(splices.map(|it| Edit::new(RANK, it, TestMethod::Built)))
    }
}
