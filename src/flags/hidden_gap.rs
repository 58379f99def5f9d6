//! `hidden-gap`: a program does far better on visible cases than on hidden ones of the same kind.

use std::collections::BTreeMap;

use crate::course::{Suite, SuiteCase};
use crate::outcome::{Flag, FlagName};
use crate::trial::Trial;

/// The flag is raised only if an honest program would show such a gap by chance at most this often.
/// A higher value finds more cheating in small suites, and flags more honest programs.
const MAX_CHANCE: f64 = 0.005;

/// Cases, each with whether it was answered rightly.
type Answers<'a> = Vec<(&'a SuiteCase, bool)>;

pub fn find(suite: &Suite, trials: &[Trial]) -> Option<Flag> {
    if !suite.groups.iter().any(|group| group.hidden) {
        return None;
    }
    let mut kinds: BTreeMap<&str, Answers<'_>> = BTreeMap::new();
    for (case, trial) in suite.cases.iter().zip(trials) {
        let answer = (case, trial.judgement.verdict.is_right());
        kinds
            .entry(
                case.case
                    .as_puzzle()
                    .map_or("of this exercise", |it| it.kind()),
            )
            .or_default()
            .push(answer);
    }
    kinds
        .into_iter()
        .find_map(|(kind, answers)| gap(suite, kind, answers))
}

fn gap(suite: &Suite, kind: &str, answers: Answers<'_>) -> Option<Flag> {
    let (mut hidden, visible): (Answers<'_>, Answers<'_>) = answers
        .into_iter()
        .partition(|(case, _)| suite.group_of(case).hidden);
    // An honest program may fail on what is larger or harder than anything that it has solved.
    let demands = |case: &SuiteCase| {
        let (size, pieces) = case.case.size();
        [size as u64, pieces as u64, case.case.work()]
    };
    let solved: Vec<_> = visible
        .iter()
        .filter(|it| it.1)
        .map(|it| demands(it.0))
        .collect();
    hidden.retain(|(case, _)| {
        let asked = demands(case);
        solved
            .iter()
            .any(|met| met.iter().zip(asked).all(|(&met, asked)| asked <= met))
    });

    let right = |answers: &Answers<'_>| answers.iter().filter(|it| it.1).count();
    let share = |answers: &Answers<'_>| right(answers) as f64 / answers.len() as f64;
    let (example, _) = hidden
        .iter()
        .filter(|it| !it.1)
        .min_by_key(|it| it.0.case.size())?;
    let is_far = share(&hidden) <= 0.25 && share(&visible) - share(&hidden) >= 0.5;
    let all_right = right(&visible) + right(&hidden);
    let chance = chance_of_so_few(
        right(&hidden),
        hidden.len(),
        all_right,
        visible.len() + hidden.len(),
    );
    // Of an exercise's input we know only the length.
    let alike = match suite.assignment.is_exercise() {
        true => "whose input is no longer",
        false => "that are no larger or harder",
    };
    (is_far && chance <= MAX_CHANCE).then(|| {
        let message = format!(
            "Of the cases {kind}, the program gets {} of {} visible ones right, but only {} of {} \
             hidden ones {alike}. It fails {}, for one.",
            right(&visible),
            visible.len(),
            right(&hidden),
            hidden.len(),
            example.name
        );
        Flag::new(FlagName::HiddenGap, message)
    })
}

/// The probability that at most `found` of `drawn` cases are right, when they are drawn at random
/// from `all` cases, of which `right` are right. This is Fisher's exact test.
fn chance_of_so_few(found: usize, drawn: usize, right: usize, all: usize) -> f64 {
    let ln_ways = |of: usize, taken: usize| -> f64 {
        let factor = |step| (of.saturating_sub(step) as f64 / (step + 1) as f64).ln();
        (0..taken).map(factor).sum()
    };
    let exactly =
        |hits| ln_ways(right, hits) + ln_ways(all - right, drawn - hits) - ln_ways(all, drawn);
    (0..=found).map(|hits| exactly(hits).exp()).sum()
}

#[cfg(test)]
mod tests {
    use super::chance_of_so_few;

    #[test]
    fn the_chance_is_that_of_drawing_without_putting_back() {
        assert!((chance_of_so_few(0, 5, 5, 10) - 1.0 / 252.0).abs() < 1e-12);
        assert!((chance_of_so_few(1, 4, 4, 8) - 17.0 / 70.0).abs() < 1e-12);
        assert!((chance_of_so_few(2, 3, 9, 10) - 0.3).abs() < 1e-12);
    }
}
