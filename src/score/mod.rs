//! Verdicts and rules to points. Pure, and exact until the final rounding down.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use crate::course::Group;
use crate::course::Settings;
use crate::outcome::{
    CaseResult, GroupScore, Judgement, Named, Penalty, Points, RuleCheck, RuleResult, Verdict,
};
use crate::text;

/// A score, and how it comes about.
pub struct Score {
    pub groups: Vec<GroupScore>,
    pub case_score: Points,
    pub penalties: Vec<Penalty>,
    pub score: Points,
    pub arithmetic: Option<String>,
}

/// Scores one submission. `cases` is empty if it did not run; `added` is what the TA adds or takes.
pub fn score(
    settings: &Settings,
    groups: &[Group],
    cases: &[CaseResult],
    rules: &[RuleCheck],
    added: Points,
) -> Score {
    let scored = (0..groups.len()).filter_map(|index| group_score(settings, groups, index, cases));
    let (exact, group_scores): (Vec<BigRational>, Vec<GroupScore>) = scored.unzip();
    let exact = exact
        .into_iter()
        .fold(BigRational::zero(), |sum, points| sum + points);

    let penalties: Vec<Penalty> = settings
        .penalties
        .iter()
        .filter(|&(&rule, &percent)| {
            percent > 0
                && rules
                    .iter()
                    .any(|check| check.name == rule && check.result == RuleResult::Fail)
        })
        .map(|(&rule, &percent)| Penalty { rule, percent })
        .collect();
    let lost = penalties
        .iter()
        .map(|penalty| penalty.percent)
        .sum::<u32>()
        .min(100);

    let case_score = round_down(&exact);
    let unbounded = round_down(&(exact * ratio(100 - lost as usize, 100))).0 + added.0;
    let score = Points(unbounded.clamp(0, groups.iter().map(|group| group.points.0).sum()));

    let mut steps = String::new();
    if !penalties.is_empty() {
        let each = penalties.iter().map(|penalty| match penalties.len() {
            1 => penalty.rule.to_string(),
            _ => format!("{} {}%", penalty.rule, penalty.percent),
        });
        steps += &format!(" − {lost}% ({})", each.collect::<Vec<String>>().join(", "));
    }
    if added.0 != 0 {
        let sign = if added.0 < 0 { '−' } else { '+' };
        steps += &format!(" {sign} {} (adjusted)", Points(added.0.abs()));
    }
    let bound = if score.0 == unbounded {
        ""
    } else {
        ", as a score stays from 0 to full marks"
    };
    let arithmetic = (!steps.is_empty()).then(|| format!("{case_score}{steps} = {score}{bound}"));
    Score {
        groups: group_scores,
        case_score,
        penalties,
        score,
        arithmetic,
    }
}

/// A group's exact points, in hundredths, and its line of the report. `None` if it did not run.
fn group_score(
    settings: &Settings,
    groups: &[Group],
    index: usize,
    cases: &[CaseResult],
) -> Option<(BigRational, GroupScore)> {
    let judgements = |index: usize| {
        cases
            .iter()
            .filter(move |case| case.group == index)
            .map(|case| &case.judgement)
    };
    let (group, total) = (&groups[index], judgements(index).count());
    if total == 0 {
        return None;
    }

    let mut earners: BTreeMap<(Verdict, &str, u32), usize> = BTreeMap::new();
    for judgement in judgements(index) {
        let (name, percent) = credit(settings, judgement);
        if percent > 0 {
            *earners
                .entry((judgement.verdict, name, percent))
                .or_default() += 1;
        }
    }
    let percents = earners
        .iter()
        .map(|(&(_, _, percent), count)| percent as usize * count);
    let mut exact =
        ratio(percents.sum(), 100 * total) * BigRational::from_integer(group.points.0.into());

    let term = |(&(_, name, percent), count): (&(Verdict, &str, u32), &usize)| match percent {
        100 => format!("{count} {name}"),
        _ => format!("{count} {name} × {percent}%"),
    };
    let earned = match earners.iter().map(term).collect::<Vec<String>>().as_slice() {
        [] => "0 accepted".to_owned(),
        [one] => one.clone(),
        several => format!("({})", several.join(" + ")),
    };
    let mut arithmetic = format!(
        "{} × {earned} / {}",
        group.points,
        text::count(total, "case")
    );

    if let Some(needed) = groups
        .iter()
        .position(|other| Some(&other.name) == group.needs.as_ref())
    {
        let right = judgements(needed)
            .filter(|judgement| judgement.verdict.is_right())
            .count();
        let all = judgements(needed).count();
        if right < all {
            exact *= ratio(right, all);
            arithmetic += &format!(" × {right}/{all} right in {}", groups[needed].name);
        }
    }

    let score = GroupScore {
        name: group.name.clone(),
        score: round_down(&exact),
        max_score: group.points,
        cases: total,
        accepted: judgements(index)
            .filter(|judgement| judgement.verdict == Verdict::Accepted)
            .count(),
        arithmetic,
        needs: group.needs.clone(),
        hidden: group.hidden,
    };
    Some((exact, score))
}

/// The percent that a case earns, and the name under which it does. A fault's entry comes
/// before its verdict's.
fn credit(settings: &Settings, judgement: &Judgement) -> (&'static str, u32) {
    let names = [
        judgement.fault.map(Named::name),
        Some(judgement.verdict.name()),
    ];
    let entry = names
        .into_iter()
        .flatten()
        .find_map(|name| Some((name, *settings.credit.get(name)?)));
    entry.unwrap_or((
        judgement.verdict.name(),
        if judgement.verdict == Verdict::Accepted {
            100
        } else {
            0
        },
    ))
}

fn ratio(part: usize, whole: usize) -> BigRational {
    BigRational::new(part.into(), whole.into())
}

fn round_down(hundredths: &BigRational) -> Points {
    Points(
        hundredths
            .floor()
            .to_integer()
            .to_i64()
            .expect("points are bounded by the configuration"),
    )
}
