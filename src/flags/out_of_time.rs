//! `out-of-time`: a time limit cost points, and the program may be only slow.

use crate::course::Suite;
use crate::diagnose;
use crate::outcome::{CaseResult, Flag, FlagName, Hint, Judgement, Points, Verdict};
use crate::{score, text};

/// The flag, unless `hints` show that the program is stuck. `is_explained` says whether we looked
/// for that at all, which `--quick` does not.
pub fn find(
    suite: &Suite,
    cases: &[CaseResult],
    hints: &[Hint],
    is_explained: bool,
) -> Option<Flag> {
    let is_stopped = |case: &CaseResult| case.judgement.verdict == Verdict::TimeLimit;
    let stopped: Vec<&CaseResult> = cases.iter().filter(|it| is_stopped(it)).collect();
    let example = stopped.first()?;
    let in_time = cases.iter().map(|case| match is_stopped(case) {
        true => Judgement::plain(Verdict::Accepted, String::new()),
        false => case.judgement.clone(),
    });
    let earned = |cases: &[CaseResult]| score::case_score(&suite.settings, &suite.groups, cases).0;
    let lost = Points(earned(&suite.results(in_time.collect())) - earned(cases));
    if lost.0 <= 0 || hints.iter().any(diagnose::shows_stuck) {
        return None;
    }
    let doubt = match is_explained {
        true => "Nothing shows that it was stuck, so it may be only slow",
        false => "It may be only slow; a run without --quick looks whether it is stuck",
    };
    let message = format!(
        "The program ran out of time on {}, such as {}, which cost up to {lost} points. {doubt}.",
        text::count(stopped.len(), "case"),
        example.name
    );
    Some(Flag::new(FlagName::OutOfTime, message))
}
