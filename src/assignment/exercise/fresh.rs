//! Inputs beyond the cases, on which a fix is held against the solution.

use std::collections::HashSet;

use super::programs::Programs;
use super::{Exercise, ExerciseCase, Stated, neighbours, unseen};
use crate::assignment::FreshInput;
use crate::c::compile::Additions;
use crate::error::Result;
use crate::outcome::Verdict;
use crate::sandbox::{Ending, Limits};
use crate::trial::{self, Case};

/// How many of the generator's inputs are taken, and how many bytes they may have together. More
/// would catch more false fixes, at a run each for every fix.
const GENERATED_INPUTS: usize = 150;
const GENERATED_BYTES: usize = 4 << 20;

/// The limits of a solution on a neighbour. An invalid one may make it loop.
const LIMITS: Limits = Limits {
    cpu_ms: 100,
    wall_ms: 500,
    memory_mb: 256,
    output_kb: 64,
};
/// After so many neighbours that reach a limit, no more are tried.
const MOST_LIMITS: usize = 10;

/// With these, a solution crashes where it indexes outside an array, overflows or divides by zero.
const WATCHED: Additions<'static> = Additions {
    flags: &[
        "-w",
        "-O1",
        "-fsanitize=undefined",
        "-fsanitize-undefined-trap-on-error",
    ],
    header: Some(include_str!("watch.h")),
    runtime: None,
};

impl Exercise {
    /// The generator's inputs, or else the neighbours of the `known` ones on which the solutions end
    /// cleanly and agree. There are none without a solution.
    pub fn fresh_inputs(&self, known: &[&dyn Case]) -> Result<Vec<FreshInput>> {
        match &self.programs {
            Some(_) if self.can_generate() => self.generated_inputs(known),
            Some(programs) if self.solutions() > 0 => self.neighbouring_inputs(programs, known),
            _ => Ok(Vec::new()),
        }
    }

    fn generated_inputs(&self, known: &[&dyn Case]) -> Result<Vec<FreshInput>> {
        let known = known.iter().map(|it| it.invocation().into_owned());
        let (mut fresh, mut bytes) = (Vec::new(), 0);
        for case in unseen(self.generated(1).take(GENERATED_INPUTS), known) {
            let input = FreshInput::of(case?)?;
            bytes += input.case.invocation().bytes() + input.answer.len();
            fresh.push(input);
            if bytes > GENERATED_BYTES {
                break;
            }
        }
        fresh.sort_by_key(|it| it.case.size());
        Ok(fresh)
    }

    fn neighbouring_inputs(
        &self,
        programs: &Programs,
        known: &[&dyn Case],
    ) -> Result<Vec<FreshInput>> {
        let watched = programs.build_first_solution(WATCHED)?;
        let Some(Ok(watched)) = watched.as_ref().map(|it| it.program()) else {
            return Ok(Vec::new());
        };
        let lines = |text: &[u8]| -> Vec<Vec<u8>> {
            text.split(|&it| it == b'\n').map(<[u8]>::to_vec).collect()
        };
        // How the solution takes a valid input and ends. A count that no longer fits shows here.
        let (mut reports, mut endings) = (HashSet::new(), Vec::new());
        let mut usual: Option<HashSet<String>> = None;
        for case in known {
            let run = programs.run(watched, &case.invocation(), &LIMITS)?;
            let odd = odd_numbers(&run.stdout);
            usual
                .get_or_insert_with(|| odd.clone())
                .retain(|it| odd.contains(it));
            reports.extend(lines(&run.stderr));
            endings.extend(matches!(run.ending, Ending::Exited(_)).then_some(run.ending));
        }
        let (mut fresh, mut limits) = (Vec::new(), 0);
        'neighbours: for (parent, neighbour) in neighbours::of_cases(known) {
            let first = programs.run(watched, &neighbour, &LIMITS)?;
            let is_limit = |it: Ending| !matches!(it, Ending::Exited(_) | Ending::Signalled(_));
            limits += usize::from(is_limit(first.ending));
            if limits > MOST_LIMITS {
                break;
            } else if !endings.contains(&first.ending)
                || !lines(&first.stderr).iter().all(|it| reports.contains(it))
            {
                continue;
            }
            // Right programs differ in where they get no number, or a zero with a sign. The same
            // letters may also be fixed text, which every case has, or be taken from the input.
            let is_explained = |word: &String| {
                usual.as_ref().is_some_and(|it| it.contains(word))
                    || odd_numbers(&neighbour.stdin).contains(word)
            };
            if !odd_numbers(&first.stdout).iter().all(is_explained) {
                continue;
            }
            // Its status is a fair demand only if it is the one that the parent has to give.
            let status = parent.status();
            if status.is_some_and(|it| first.ending != Ending::Exited(it)) {
                continue;
            }
            let stated = Stated {
                status,
                ..Stated::like(parent)
            };
            let case = Box::new(ExerciseCase::new(self, neighbour, stated));
            case.complete_from(&first);
            // The first solution's plain build is asked too: it differs if unset memory is read.
            for solution in &programs.solutions {
                let run = programs.run(&solution.executable, &case.invocation(), &LIMITS)?;
                limits += usize::from(is_limit(run.ending));
                let agrees = || {
                    case.judge_run(&run)
                        .is_ok_and(|it| it.verdict == Verdict::Accepted)
                };
                if !matches!(run.ending, Ending::Exited(_)) || !agrees() {
                    continue 'neighbours;
                }
            }
            fresh.push(FreshInput {
                is_light: true,
                ..FreshInput::of(case)?
            });
        }
        fresh.sort_by_key(|it| it.case.size());
        Ok(fresh)
    }
}

/// The words of `text` that `printf` makes of a number that is none, is infinite or is a negative zero.
fn odd_numbers(text: &[u8]) -> HashSet<String> {
    let text = String::from_utf8_lossy(text);
    let words = trial::words(&text).filter(|it| ["nan", "inf", "NAN", "INF"].contains(it));
    // After a digit, a minus is a dash, as in the score 1-0.
    let numbers = text.split(|it: char| !it.is_ascii_digit() && !"-.".contains(it));
    let numbers = numbers.map(|it| it.trim_end_matches(['-', '.']));
    let zeros = numbers.filter(|it| it.starts_with('-') && it.parse() == Ok(0.0));
    words.chain(zeros).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::odd_numbers;

    #[test]
    fn only_a_printed_number_is_odd() {
        for text in [
            "x=-nan", "1 INF\n", "(inf)", "-0", "is -0.0.", "-0.000cm", "-0.0e+00",
        ] {
            assert_eq!(odd_numbers(text.as_bytes()).len(), 1, "{text}");
        }
        for text in [
            "Final info",
            "banana",
            "Nan",
            "infinite",
            "-0.004",
            "1-0",
            "0.00 - 0",
        ] {
            assert!(odd_numbers(text.as_bytes()).is_empty(), "{text}");
        }
    }
}
