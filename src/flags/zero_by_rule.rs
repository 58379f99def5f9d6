//! `zero-by-rule`: a rule takes everything from a program that earned half or more.

use crate::outcome::{Flag, FlagName, Penalty, Rule, RuleCheck};
use crate::score::{Change, Decision, Score, Scoring};

/// The rules to waive so that some points are left: those that cost 100% each or, if there is none,
/// all the broken rules.
pub fn to_waive(penalties: &[Penalty]) -> Vec<Rule> {
    let takes_all = |penalty: &Penalty| penalty.percent >= 100;
    let is_shared = !penalties.iter().any(takes_all);
    let chosen = penalties.iter().filter(|it| is_shared || takes_all(it));
    chosen.map(|penalty| penalty.rule).collect()
}

/// The flag, if it applies to `score`, which was worked out under `decisions`. It does not look at
/// whether the TA has confirmed the rule.
pub fn find(scoring: &Scoring<'_>, decisions: &[Decision], score: &Score) -> Option<Flag> {
    let most = scoring.most_for_cases().0;
    let earned = score.case_score.filter(|earned| 2 * earned.0 >= most)?;
    if !take_all(score.penalties.iter()) {
        return None;
    }
    let rules = to_waive(&score.penalties);
    let waivers = rules.iter().map(|&rule| Change::Waive(rule).into());
    let waived: Vec<Decision> = decisions.iter().cloned().chain(waivers).collect();
    let with_waiver = (scoring.score(&waived).0.score).filter(|&it| Some(it) > score.score)?;
    let broken = score.rules.iter().filter(|it| rules.contains(&it.name));
    let describe = |check: &RuleCheck| format!("{} ({})", check.name, check.message);
    let message = format!(
        "The cases earn {earned}, and all of it is lost to {}. With a waiver the score would be \
         {with_waiver}.",
        broken.map(describe).collect::<Vec<String>>().join(" and ")
    );
    Some(Flag::new(FlagName::ZeroByRule, message))
}

/// Whether the rules that the TA has confirmed take everything by themselves.
pub fn is_confirmed(decisions: &[Decision], penalties: &[Penalty]) -> bool {
    let is_named = |rule| {
        decisions
            .iter()
            .any(|it| it.change == Change::Confirm(rule))
    };
    take_all(penalties.iter().filter(|penalty| is_named(penalty.rule)))
}

fn take_all<'a>(penalties: impl Iterator<Item = &'a Penalty>) -> bool {
    penalties.map(|penalty| penalty.percent).sum::<u32>() >= 100
}
