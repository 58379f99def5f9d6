//! Scores that a submission does not have: with a near miss accepted, or had it been on time.

use crate::diagnose::fix::VerifiedFix;
use crate::intake::Submission;
use crate::outcome::{Flag, FlagName, Points, ScoreDetails};
use crate::report::wording::fix_checks;
use crate::score::{Change, Decision, FixScore, Score, Scoring, suggested_fee};
use crate::store::marks;
use crate::text;

/// The `near-miss` flag of a verified fix. While it is open, it says what accepting would give.
pub fn fix_flag(
    scoring: &Scoring<'_>,
    decisions: &[Decision],
    score: &Score,
    mended: &VerifiedFix,
    offer: &FixScore,
) -> Flag {
    let lines: Vec<String> = mended.lines.iter().map(ToString::to_string).collect();
    let mut message = format!(
        "with {}, on source {} {}, every case passes. ",
        text::count(mended.edits as usize, "edit"),
        if lines.len() == 1 { "line" } else { "lines" },
        lines.join(", "),
    );
    if !offer.granted && !is_set_by_hand(decisions) {
        let fee = suggested_fee(lost(scoring, score), scoring.most_for_cases());
        message += &format!(
            "Accepting the fix would make the score {}, or {} for a fee of {fee}%. ",
            offer.would_earn,
            with(scoring, decisions, Change::AcceptFix(fee)),
        );
    }
    Flag {
        settled: offer.granted,
        ..Flag::new(
            FlagName::NearMiss,
            message + &fix_checks(mended.checked_inputs),
        )
    }
}

/// `flag`, which if it is a near miss without a fix also says what leniency would give.
pub fn with_offer(
    mut flag: Flag,
    scoring: &Scoring<'_>,
    decisions: &[Decision],
    score: &Score,
) -> Flag {
    let is_decided = |it: &Decision| matches!(it.change, Change::Points(_) | Change::Score(_));
    if flag.name == FlagName::NearMiss && !decisions.iter().any(is_decided) {
        let lost = lost(scoring, score);
        flag.message = format!(
            "{}. Giving back the {lost} points that the cases lose would make the score {}, or {} \
             for half of them",
            flag.message.trim_end_matches('.'),
            with(scoring, decisions, Change::Points(lost)),
            with(scoring, decisions, Change::Points(Points(lost.0 / 2))),
        );
    }
    flag
}

pub fn score_details(
    scoring: &Scoring<'_>,
    decisions: &[Decision],
    score: &Score,
    found: &Submission,
    marked: Option<&marks::Entry>,
) -> ScoreDetails {
    let extension = decisions.iter().map(|it| match it.change {
        Change::ExtraDays(days) => days,
        _ => 0,
    });
    let extra_days = extension.fold(0, u32::saturating_add);
    let is_late = score.days_late.map_or(found.standing.late, |days| days > 0);
    let on_time = Scoring {
        days_late: &|_| None,
        ..*scoring
    };
    let late_cost = || Some(Points(on_time.score(decisions).0.score?.0 - score.score?.0));
    let late = scoring.settings.late.as_ref();
    let times = late.filter(|_| is_late || extra_days > 0).map(|late| {
        let by_hand = marked.and_then(|it| it.days_late);
        let by_hand = by_hand.map_or("", |_| "; the staff counted the days");
        late.times(&found.standing.handed_in, extra_days) + by_hand
    });
    ScoreDetails {
        is_set_by_hand: is_set_by_hand(decisions),
        late_cost: is_late.then(late_cost).flatten().unwrap_or_default(),
        times,
    }
}

fn is_set_by_hand(decisions: &[Decision]) -> bool {
    (decisions.iter()).any(|it| matches!(it.change, Change::Score(_)))
}

/// The score if `change` were decided too.
fn with(scoring: &Scoring<'_>, decisions: &[Decision], change: Change) -> Points {
    let mut decisions = decisions.to_vec();
    decisions.push(change.into());
    scoring.score(&decisions).0.score.unwrap_or_default()
}

fn lost(scoring: &Scoring<'_>, score: &Score) -> Points {
    Points(scoring.most_for_cases().0 - score.case_score.unwrap_or_default().0)
}
