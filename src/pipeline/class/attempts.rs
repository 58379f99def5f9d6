//! A student's attempts side by side: which is the best, and what a resubmission asks of the TA.

use super::rows::{ClassRow, ReadyAttempt};
use crate::outcome::{AttemptSummary, Flag, FlagName, Points, StaffOnly};
use crate::store::Term;
use crate::{intake, text};

const GUESSED: &str = "An earlier release kept only your corrected copy, so nothing shows whether the \
    student has handed in again since. Read the diff under the source. If this is a new attempt, \
    remove its entries from adjustments.toml and mark it anew.";

/// What one attempt earns.
#[derive(Clone, Copy)]
pub struct Earned {
    /// With the decisions and marks that were given for it.
    pub score: Option<Points>,
    /// What attempts are compared by: the score without marks, which a new attempt still lacks,
    /// and without the TA's deductions, which must not make another attempt count in its place.
    pub merit: Option<Points>,
    pub is_reused: bool,
}

/// The place of the best attempt, the later of equals.
pub fn best(earned: &[Earned]) -> usize {
    (0..earned.len())
        .max_by_key(|&place| earned[place].merit)
        .unwrap_or(0)
}

/// Each attempt of `row`. One that is not in `earned` gets no score.
pub fn summaries(row: &ClassRow, earned: &[Earned], term: &Term) -> Vec<AttemptSummary> {
    let attempts = row
        .attempts
        .iter()
        .zip(&row.stored(term).attempts)
        .enumerate();
    let summaries = attempts.map(|(place, (candidate, stored))| AttemptSummary {
        number: stored.number,
        counts: place == row.counting,
        source_digest: match &candidate.frozen {
            Some(record) => record.source_digest.clone(),
            None => candidate.own_source().map(intake::Source::digest),
        },
        score: earned.get(place).and_then(|it| it.score),
        time: match stored.handed_in_at() {
            Some(time) => format!("handed in {time}"),
            None => format!(
                "first graded {}",
                stored.added.strftime("%Y-%m-%d %H:%M UTC")
            ),
        },
        download: stored.download.clone(),
    });
    summaries.collect()
}

/// Tells `staff` what was set aside and what has changed, with the flag if that needs a decision.
pub fn compare(row: &ClassRow, earned: &[Earned], term: &Term, staff: &mut StaffOnly) {
    let (counted, number) = (row.counted(), |place: usize| row.attempts[place].number);
    if earned.is_empty() {
        let is_guessed =
            row.stored(term).attempts[row.counting].is_guessed && counted.replaced.is_some();
        staff
            .flags
            .extend(is_guessed.then(|| Flag::new(FlagName::Resubmitted, GUESSED.to_owned())));
    }
    let (applied, merit) = (
        &counted.applied,
        earned.get(row.counting).and_then(|it| it.merit),
    );
    let better = earned.get(..row.counting).map(best);
    let better = better.filter(|&place| earned.get(place).is_some_and(|it| it.merit > merit));
    let shown = |points: Option<Points>| points.map_or("no score".to_owned(), |it| it.to_string());

    let mut reasons = Vec::new();
    if applied.is_overtaken {
        reasons.push(format!(
            "Attempt {} came after you chose this one",
            row.stored(term).latest()
        ));
    }
    if let Some(place) = better.filter(|_| !applied.is_decided) {
        reasons.push(format!(
            "It earns {}, where attempt {} earned {}",
            shown(merit),
            number(place),
            shown(earned[place].merit)
        ));
    }
    if !applied.set_aside.is_empty() && !applied.is_decided {
        let set_aside = text::excerpt(applied.set_aside.join("; ").as_bytes(), 1, 300);
        reasons.push(format!("This no longer applies: {}", set_aside.trim_end()));
    }
    if !reasons.is_empty() {
        let message = format!(
            "Attempt {} of {} counts. {}.",
            counted.number,
            row.attempts.len(),
            reasons.join(". ")
        );
        staff.flags.push(Flag::new(FlagName::Resubmitted, message));
    }
    staff.set_aside.clone_from(&applied.set_aside);
    if earned.is_empty() {
        return;
    }

    let other = better
        .or(row.counting.checked_sub(1))
        .unwrap_or(row.attempts.len() - 1);
    let (from, to) = (other.min(row.counting), other.max(row.counting));
    let source = |place: usize| ReadyAttempt::own_source(&row.attempts[place]);
    let diff = source(from).zip(source(to)).map(|(old, new)| old.diff(new));
    staff.details.attempt_diff = diff.map(|diff| (number(from), number(to), diff));
}
