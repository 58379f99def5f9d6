//! Verdicts, rules, marks, lateness and adjustments to points. Pure, and exact until the final
//! rounding down.
//!
//! The order: the cases (or the fix's, less its fee), rule penalties, marks, `points` and rubric
//! items, lateness, `percent`, `score`.

mod cases;
mod decision;
mod sum;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use num_rational::BigRational;

pub use decision::{Change, Decision, RubricItem, Settleable};
use decision::{Step, Terms};
use sum::{Sum, round_down};

use crate::course::{self, Group, Settings};
use crate::outcome::{CaseResult, GroupScore, Mark, Penalty, Points, RuleCheck, RuleResult};
use crate::text;

/// All that one submission's score follows from, but for the TA's decisions.
pub struct Scoring<'a> {
    pub settings: &'a Settings,
    pub groups: &'a [Group],
    /// `None` for status `error`.
    pub own: Option<ProgramResults<'a>>,
    /// The patched program, and how many edits it takes.
    pub fix: Option<(ProgramResults<'a>, u32)>,
    pub marks: &'a [Mark],
    /// The days late under an extension of so many days, where that is known.
    pub days_late: &'a dyn Fn(u32) -> Option<u32>,
}

/// What one program did.
#[derive(Clone, Copy)]
pub struct ProgramResults<'a> {
    /// Empty if it did not run.
    pub cases: &'a [CaseResult],
    pub rules: &'a [RuleCheck],
}

/// A score, and how it comes about.
#[derive(Default)]
pub struct Score {
    /// Those of the student's own program, like `case_score`.
    pub groups: Vec<GroupScore>,
    pub case_score: Option<Points>,
    /// Those of the program that is scored, as the TA left them.
    pub rules: Vec<RuleCheck>,
    pub penalties: Vec<Penalty>,
    pub fix: Option<FixScore>,
    pub days_late: Option<u32>,
    pub score: Option<Points>,
    pub arithmetic: Option<String>,
}

#[derive(Clone, Copy)]
pub struct FixScore {
    pub case_score: Points,
    /// The score if it were granted for no fee.
    pub would_earn: Points,
    pub granted: bool,
}

/// A program's points once its fee and its penalties are taken.
struct AfterRules {
    sum: Sum,
    rules: Vec<RuleCheck>,
    penalties: Vec<Penalty>,
}

/// Whether `cases` earn less than all of the groups' points.
pub fn loses_points(settings: &Settings, groups: &[Group], cases: &[CaseResult]) -> bool {
    case_score(settings, groups, cases).0 < groups.iter().map(|group| group.points.0).sum()
}

/// What `cases` earn, before any rule or decision.
pub fn case_score(settings: &Settings, groups: &[Group], cases: &[CaseResult]) -> Points {
    round_down(&cases::points(settings, groups, cases).0)
}

impl Scoring<'_> {
    pub fn most_for_cases(&self) -> Points {
        Points(self.groups.iter().map(|group| group.points.0).sum())
    }

    fn max_score(&self) -> Points {
        course::max_score(self.settings, self.groups)
    }

    /// The score under `decisions`, and for each of them whether it has an effect on the score, a
    /// rule or the days late. One that bears on none of these counts as having it.
    pub fn score(&self, decisions: &[Decision]) -> (Score, Vec<bool>) {
        let changes = || decisions.iter().map(|decision| &decision.change);
        let score = self.under(&decisions.iter().collect());
        let steps = changes()
            .enumerate()
            .filter_map(|(index, change)| Some((change.step()?, index)));
        let last: BTreeMap<Step, usize> = steps.collect();
        let tells = |&step: &Step| {
            let without = decisions.iter().filter(|it| it.change.step() != Some(step));
            (
                step,
                self.under(&without.collect()).what_decisions_change()
                    != score.what_decisions_change(),
            )
        };
        let tells: BTreeMap<Step, bool> = last.keys().map(tells).collect();
        let has_effect = |(index, change): (usize, &Change)| {
            change
                .step()
                .is_none_or(|step| tells[&step] && (step.adds_up() || last[&step] == index))
        };
        let effects = changes().enumerate().map(has_effect).collect();
        (score, effects)
    }

    fn under(&self, terms: &Terms) -> Score {
        let days_late = (self.days_late)(terms.extra_days);
        let mut score = Score {
            days_late,
            ..Score::default()
        };
        if let Some(own) = self.own {
            let (exact, groups) = cases::points(self.settings, self.groups, own.cases);
            (score.case_score, score.groups) = (Some(round_down(&exact)), groups);
            let mut best = self.after_rules(self.sum(exact, ""), own.rules, terms);
            if let Some((fixed, edits)) = self.fix {
                let exact = cases::points(self.settings, self.groups, fixed.cases).0;
                let free = self.sum(exact.clone(), " (with the fix)");
                let for_all = self.settings.fix_fee.map(|fee| fee * edits);
                let offer = terms.fix_fee.into_iter().chain(for_all).min().map(|fee| {
                    let mut sum = free.clone();
                    sum.take_percent(fee, "its fee");
                    self.after_rules(sum, fixed.rules, terms)
                });
                let offer = offer.filter(|offer| offer.sum.exact > best.sum.exact);
                let free = self.after_rules(free, fixed.rules, terms).sum;
                score.fix = Some(FixScore {
                    case_score: round_down(&exact),
                    would_earn: self.finish(free, days_late, terms).0,
                    granted: offer.is_some(),
                });
                best = offer.unwrap_or(best);
            }
            let (points, arithmetic) = self.finish(best.sum, days_late, terms);
            (score.score, score.arithmetic) = (Some(points), arithmetic);
            (score.rules, score.penalties) = (best.rules, best.penalties);
        }
        if let Some(set) = terms.score {
            let before = score
                .arithmetic
                .or(score.score.map(|points| points.to_string()));
            let before = before.map_or_else(String::new, |before| before + "; ");
            (score.score, score.arithmetic) =
                (Some(set), Some(format!("{before}set by the TA to {set}")));
        }
        score
    }

    fn sum(&self, exact: BigRational, label: &str) -> Sum {
        Sum::new(exact, label, self.max_score())
    }

    fn after_rules(&self, mut sum: Sum, rules: &[RuleCheck], terms: &Terms) -> AfterRules {
        let cost = &self.settings.penalties;
        let overrule = |check: &RuleCheck| match terms.rules.get(&check.name) {
            Some(&result) if result != check.result => {
                let verb = if result == RuleResult::Pass {
                    "waived"
                } else {
                    "confirmed as broken"
                };
                let message = format!("{verb} by the TA; the grader had found: {}", check.message);
                RuleCheck {
                    result,
                    message,
                    ..check.clone()
                }
            }
            _ => check.clone(),
        };
        let rules: Vec<RuleCheck> = rules
            .iter()
            .filter(|check| cost.contains_key(&check.name))
            .map(overrule)
            .collect();
        let broken = rules
            .iter()
            .filter(|check| check.result == RuleResult::Fail);
        let penalties = broken.map(|check| Penalty {
            rule: check.name,
            percent: cost[&check.name],
        });
        let penalties: Vec<Penalty> = penalties.filter(|penalty| penalty.percent > 0).collect();
        if !penalties.is_empty() {
            let each = penalties.iter().map(|penalty| match penalties.len() {
                1 => penalty.rule.to_string(),
                _ => format!("{} {}%", penalty.rule, penalty.percent),
            });
            let lost = penalties.iter().map(|penalty| penalty.percent).sum();
            sum.take_percent(lost, &each.collect::<Vec<String>>().join(", "));
        }
        AfterRules {
            sum,
            rules,
            penalties,
        }
    }

    /// The steps from the marks to `percent`.
    fn finish(
        &self,
        mut sum: Sum,
        days_late: Option<u32>,
        terms: &Terms,
    ) -> (Points, Option<String>) {
        for mark in self.marks {
            if let Some(points) = mark.score {
                sum.add(points, &mark.name);
            }
        }
        if terms.points != Points(0) {
            sum.add(terms.points, "adjusted");
        }
        if let (Some(late), Some(days @ 1..)) = (&self.settings.late, days_late) {
            let mut label = format!("{} late", text::count(days as usize, "day"));
            let percent = days.saturating_mul(late.percent_per_day);
            let cap = late.max_percent.filter(|&most| most < percent);
            label.extend(cap.map(|_| ", the most that lateness takes"));
            sum.take_percent(cap.unwrap_or(percent), &label);
        }
        if terms.percent != Points(0) {
            sum.scale(terms.percent, "adjusted");
        }
        sum.finish()
    }
}

impl Score {
    /// What a decision can change.
    fn what_decisions_change(&self) -> (Option<Points>, Option<u32>, Vec<RuleResult>) {
        (
            self.score,
            self.days_late,
            self.rules.iter().map(|check| check.result).collect(),
        )
    }
}

/// The fee to suggest for grading a fix, in percent, where the cases have `lost` so much of their `most`.
/// It is 15, or less if that would take more than half of what the student gains.
pub fn suggested_fee(lost: Points, most: Points) -> u32 {
    (lost.0 * 50 / most.0.max(1)).clamp(0, 15) as u32
}
