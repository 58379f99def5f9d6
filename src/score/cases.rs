//! Verdicts to the points of each group.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::Zero;

use super::sum::{ratio, round_down};
use crate::course::{Group, Settings};
use crate::outcome::{CaseResult, GroupScore, Judgement, Named, Verdict};
use crate::text;

/// The exact points of `cases`, in hundredths, and each group's line of the report.
pub fn points(
    settings: &Settings,
    groups: &[Group],
    cases: &[CaseResult],
) -> (BigRational, Vec<GroupScore>) {
    let scored = (0..groups.len()).filter_map(|index| group_score(settings, groups, index, cases));
    let (exact, lines): (Vec<BigRational>, Vec<GroupScore>) = scored.unzip();
    (
        exact
            .into_iter()
            .fold(BigRational::zero(), |sum, points| sum + points),
        lines,
    )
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
