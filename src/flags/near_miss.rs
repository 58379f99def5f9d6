//! `near-miss`: a program solves the puzzle, but prints its solution wrongly.

use crate::course::Suite;
use crate::outcome::{Flag, FlagName, Verdict};
use crate::text;
use crate::trial::NearMiss;
use crate::trial::Trial;

const MISSES: [(NearMiss, &str); 3] = [
    (NearMiss::WrongOrder, "in the wrong order"),
    (
        NearMiss::LacksStart,
        "that lacks only the position that play starts from",
    ),
    (
        NearMiss::LacksEnd,
        "that lacks only the position that play ends in",
    ),
];

/// The flag, if most of the cases that fail are near misses.
pub fn find(suite: &Suite, trials: &[Trial]) -> Option<Flag> {
    let runs = suite.cases.iter().zip(trials);
    let failing = runs.filter(|(_, trial)| !trial.judgement.verdict.is_right());
    let failed = failing.clone().count();
    let misses: Vec<_> = failing
        .filter(|(_, trial)| trial.judgement.verdict == Verdict::WrongAnswer)
        .filter_map(|(case, trial)| Some((case.case.as_puzzle()?.near_miss(&trial.stdout)?, case)))
        .collect();
    if 2 * misses.len() <= failed {
        return None;
    }
    let evidence = |(wanted, words): (NearMiss, &str)| {
        let cases = misses.iter().filter(|(miss, _)| *miss == wanted);
        let (_, example) = cases.clone().min_by_key(|(_, case)| case.case.size())?;
        Some(format!(
            "on {}, such as {}, it prints a legal solution {words}",
            cases.count(),
            example.name
        ))
    };
    let evidence: Vec<String> = MISSES.into_iter().filter_map(evidence).collect();
    let message = format!(
        "The program fails {}; {}.",
        text::count(failed, "case"),
        evidence.join("; ")
    );
    Some(Flag::new(FlagName::NearMiss, message))
}
