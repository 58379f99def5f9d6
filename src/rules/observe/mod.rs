//! Watches a program run, to see whether its recursion does the searching.

mod calls;
mod search;

use crate::assignment::{Puzzle, SearchInput};
use crate::c::compile::Additions;
use crate::diagnose::TestedProgram;
use crate::error::{Error, Result};
use crate::outcome::{Rule, RuleCheck, RuleResult, Verdict};
use crate::sandbox::{Invocation, Limits};
use crate::trial::Case;
use search::WatchedRun;

/// What is added to the build to count its calls. `_exit` is replaced by `exit`, because it would
/// skip the report that `watcher.h` prints at the end.
const WATCHER: Additions<'static> = Additions {
    flags: &[
        "-finstrument-functions",
        "-w",
        "-D_exit=exit",
        "-D_Exit=exit",
    ],
    header: Some(include_str!("watcher.h")),
    runtime: None,
};

/// The CPU time for one watched run. An ordinary search needs milliseconds; more time would let a
/// slower one be watched, but be wasted on one that never ends. Watching stops at the first run
/// that uses it up, and a program that already ran out of time on a case gets a tenth.
const MOST_CPU_MS: u64 = 5000;

/// `checks`, with what only watching the program run can show. `--quick` leaves this out.
///
/// It moves `recursion` between `pass` and `review`, and so never changes a score.
pub fn observe(tested: &TestedProgram<'_>, mut checks: Vec<RuleCheck>) -> Result<Vec<RuleCheck>> {
    let is_open = |it: &&mut RuleCheck| it.name == Rule::Recursion && it.result != RuleResult::Fail;
    if let Some(check) = checks.iter_mut().find(is_open)
        && let Some(puzzle) = tested.suite.assignment.as_puzzle()
        && !puzzle.search_inputs().is_empty()
        && tested.judgements.iter().any(|it| it.verdict.is_right())
    {
        let passed = check.result == RuleResult::Pass;
        match watch(tested, puzzle)? {
            Some(runs) if search::is_seen(&runs) && passed => {}
            Some(runs) if search::is_seen(&runs) => {
                check.result = RuleResult::Pass;
                check.message = "when the program runs, recursion does the searching".into();
            }
            Some(runs) if passed && finds_solutions(tested, puzzle, &runs)? => {
                check.result = RuleResult::Review;
                check.message += ", but the recursion does not seem to do the searching. ";
                check.message += &search::describe(&runs);
            }
            None if passed => check.message += "; the program could not be watched as it ran",
            _ => {}
        }
    }
    Ok(checks)
}

/// Runs the assignment's search inputs until a search is seen. `None` if the program does not build
/// with the watcher, or ends without its report.
fn watch(tested: &TestedProgram<'_>, puzzle: &Puzzle) -> Result<Option<Vec<WatchedRun>>> {
    let TestedProgram { sandbox, suite, .. } = *tested;
    let build = (tested.compiler).build_with(sandbox, tested.source, WATCHER)?;
    let (Ok(program), Some(group)) = (build.program(), suite.groups.first()) else {
        return Ok(None);
    };
    let timed_out = (tested.judgements.iter()).any(|it| it.verdict == Verdict::TimeLimit);
    let cpu_ms = MOST_CPU_MS / if timed_out { 10 } else { 1 };
    let limits = Limits {
        cpu_ms,
        wall_ms: 2 * cpu_ms,
        ..group.limits
    };
    let mut runs = Vec::new();
    for probe in puzzle.search_inputs() {
        let run = sandbox.run(
            program,
            &Invocation::reading(probe.input.as_bytes()),
            &limits,
        )?;
        let Some(calls) = calls::read(&run.stderr) else {
            return Ok(None);
        };
        runs.push(WatchedRun {
            probe,
            calls,
            is_right: case(puzzle, probe)?.judge(&run.stdout)?.verdict.is_right(),
        });
        if search::is_seen(&runs) {
            break;
        }
    }
    Ok(Some(runs))
}

/// Whether something in the program finds long solutions. If nothing does, the recursion may be
/// an honest search that a bug cuts short.
fn finds_solutions(
    tested: &TestedProgram<'_>,
    puzzle: &Puzzle,
    runs: &[WatchedRun],
) -> Result<bool> {
    let mut solvable = runs.iter().filter(|run| run.probe.is_solvable);
    if solvable.clone().any(|run| run.is_right) {
        return Ok(true);
    }
    // A program that prints stored answers solves none of our inputs, but passes every visible
    // case.
    let Some(run) = solvable.next() else {
        return Ok(false);
    };
    let long = case(puzzle, run.probe)?.answer()?.len();
    let cases = tested.suite.cases.iter().zip(tested.judgements);
    let mut visible = cases.filter(|(case, _)| !tested.suite.group_of(case).hidden);
    Ok(visible
        .clone()
        .all(|(_, judgement)| judgement.verdict.is_right())
        && visible.any(|(case, _)| case.answer.len() >= long))
}

fn case(puzzle: &Puzzle, probe: &SearchInput) -> Result<Box<dyn Case>> {
    let input = puzzle.adopt(probe.input);
    let case = puzzle.read_case(&input.unwrap_or_default());
    case.map_err(|bad| Error::Grader(format!("a built-in input is faulty: {}", bad.cause)))
}
