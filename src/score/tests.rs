use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::course::Config;
use crate::lms::times::Late;
use crate::outcome::{Fault, Judgement, Place, Rule, Verdict};

fn settings() -> Settings {
    Settings {
        credit: [("presentation", 80), ("layout", 95)].into(),
        penalties: [
            (Rule::FileName, 0),
            (Rule::Recursion, 100),
            (Rule::NoFileIo, 20),
        ]
        .into(),
        ..Settings::default()
    }
}

fn group(name: &str, points: i64, needs: Option<&str>) -> Group {
    Group {
        points: Points(points * 100),
        needs: needs.map(str::to_owned),
        ..Group::sole(name, Config::load(None).unwrap().settings("frog").limits)
    }
}

/// One string a group, one letter a case: accepted, presentation (wording), layout, wrong.
fn cases(groups: &[&str]) -> Vec<CaseResult> {
    let judge = |letter| match letter {
        'a' => Judgement::plain(Verdict::Accepted, String::new()),
        'p' => Judgement::faulty(Fault::Wording, None, String::new()),
        'l' => Judgement::faulty(Fault::Layout, None, String::new()),
        _ => Judgement::faulty(Fault::Unfinished, None, String::new()),
    };
    let letters = groups
        .iter()
        .enumerate()
        .flat_map(|(group, text)| text.chars().map(move |letter| (group, letter)));
    letters
        .map(|(group, letter)| CaseResult {
            name: String::new(),
            group,
            judgement: judge(letter),
        })
        .collect()
}

fn rule(name: Rule, result: RuleResult) -> RuleCheck {
    RuleCheck {
        name,
        result,
        place: Place::default(),
        message: String::new(),
    }
}

struct Plain {
    groups: Vec<GroupScore>,
    penalties: Vec<Penalty>,
    score: Points,
    arithmetic: Option<String>,
}

fn decided(changes: &[Change]) -> Vec<Decision> {
    changes.iter().cloned().map(Decision::from).collect()
}

fn score(
    settings: &Settings,
    groups: &[Group],
    cases: &[CaseResult],
    rules: &[RuleCheck],
    added: Points,
) -> Plain {
    let sheet = Scoring {
        settings,
        groups,
        own: Some(ProgramResults { cases, rules }),
        fix: None,
        marks: &[],
        days_late: &|_| None,
    };
    let scored = sheet.score(&decided(&[Change::Points(added)])).0;
    Plain {
        groups: scored.groups,
        penalties: scored.penalties,
        score: scored.score.unwrap(),
        arithmetic: scored.arithmetic,
    }
}

/// Work that is two days late, has 8 of 10 for style, and has a fix of two edits that breaks `fix_rules`.
fn whole(
    own: &str,
    fix_fee: Option<u32>,
    fix_rules: &[RuleCheck],
    changes: &[Change],
) -> (Score, Vec<bool>) {
    let settings = Settings {
        fix_fee,
        marks: [("style".to_owned(), Points(1000))].into(),
        late: Some(Late::new("2026-03-01T23:59:00Z", 10, 0).unwrap()),
        ..settings()
    };
    let (own, all) = (cases(&[own]), cases(&["a"]));
    let sheet = Scoring {
        settings: &settings,
        groups: &[group("a", 100, None)],
        own: Some(ProgramResults {
            cases: &own,
            rules: &[rule(Rule::NoFileIo, RuleResult::Pass)],
        }),
        fix: Some((
            ProgramResults {
                cases: &all,
                rules: fix_rules,
            },
            2,
        )),
        marks: &[Mark {
            name: "style".to_owned(),
            score: Some(Points(800)),
            max_score: Points(1000),
        }],
        days_late: &|extra| Some(2_u32.saturating_sub(extra)),
    };
    sheet.score(&decided(changes))
}

#[test]
fn the_steps_come_in_their_order() {
    let io = [rule(Rule::NoFileIo, RuleResult::Fail)];
    let (scored, effects) = whole(
        "aw",
        Some(10),
        &io,
        &[Change::Percent(Points(-5000)), Change::Points(Points(300))],
    );
    assert_eq!(
        scored.arithmetic.unwrap(),
        "100 (with the fix) − 20% (its fee) = 80; 80 − 20% (no-file-io) + 8 (style) + 3 (adjusted) = 75; \
         75 − 20% (2 days late) = 60; 60 − 50% (adjusted) = 30"
    );
    assert_eq!(
        (scored.case_score, scored.score, effects),
        (Some(Points(5000)), Some(Points(3000)), vec![true, true])
    );
}

#[test]
fn a_fix_that_would_cost_points_is_not_granted() {
    let (scored, effects) = whole(
        "aw",
        None,
        &[rule(Rule::Recursion, RuleResult::Fail)],
        &[Change::AcceptFix(0)],
    );
    assert_eq!(
        (scored.score, scored.fix.unwrap().granted, effects),
        (Some(Points(4640)), false, vec![false])
    );
}

#[test]
fn a_decision_that_changes_nothing_is_known() {
    let changes = [
        Change::Waive(Rule::NoFileIo),
        Change::Points(Points(500)),
        Change::Score(Points(100)),
        Change::Score(Points(200)),
        Change::ExtraDays(1),
    ];
    let (scored, effects) = whole("aw", None, &[], &changes);
    assert_eq!(
        (scored.score, effects),
        (Some(Points(200)), vec![false, false, false, true, true])
    );
}

#[test]
fn thirds_add_up_exactly_and_round_down() {
    let groups = [group("a", 50, None), group("b", 50, None)];
    let of = |results| score(&settings(), &groups, &cases(results), &[], Points(0)).score;
    assert_eq!(of(&["aww", "aaw"]), Points(5000));
    assert_eq!(of(&["aaw", "aaw"]), Points(6666));
}

#[test]
fn a_faults_credit_comes_before_its_verdicts() {
    let scored = score(
        &settings(),
        &[group("a", 100, None)],
        &cases(&["aplw"]),
        &[],
        Points(0),
    );
    assert_eq!(scored.score, Points(6875));
    assert_eq!(
        scored.groups[0].arithmetic,
        "100 × (1 accepted + 1 layout × 95% + 1 presentation × 80%) / 4 cases"
    );
}

#[test]
fn needs_scales_by_the_share_of_right_answers() {
    let groups = [group("a", 60, None), group("b", 40, Some("a"))];
    let scored = score(
        &settings(),
        &groups,
        &cases(&["pwww", "aa"]),
        &[],
        Points(0),
    );
    assert_eq!(scored.groups[1].score, Points(1000));
    assert_eq!(
        scored.groups[1].arithmetic,
        "40 × 2 accepted / 2 cases × 1/4 right in a"
    );
    assert_eq!(
        score(&settings(), &groups, &cases(&["ww", "aa"]), &[], Points(0)).score,
        Points(0)
    );
}

#[test]
fn only_failed_rules_cost_and_never_more_than_everything() {
    let of = |rules: &[RuleCheck]| {
        score(
            &settings(),
            &[group("a", 100, None)],
            &cases(&["aaaaaaaw"]),
            rules,
            Points(0),
        )
    };
    let (io, recursion) = (
        rule(Rule::NoFileIo, RuleResult::Fail),
        rule(Rule::Recursion, RuleResult::Fail),
    );
    assert_eq!(
        of(std::slice::from_ref(&io)).arithmetic.unwrap(),
        "87.5 − 20% (no-file-io) = 70"
    );
    assert_eq!(of(&[io, recursion]).score, Points(0));
    let free = of(&[
        rule(Rule::Recursion, RuleResult::Review),
        rule(Rule::FileName, RuleResult::Fail),
    ]);
    assert_eq!(
        (free.score, free.penalties.len(), free.arithmetic),
        (Points(8750), 0, None)
    );
}

#[test]
fn added_points_stay_between_zero_and_full_marks() {
    let of = |added| {
        score(
            &settings(),
            &[group("a", 100, None)],
            &cases(&["aw"]),
            &[],
            Points(added),
        )
        .score
    };
    assert_eq!(
        [of(250), of(9000), of(-9000)],
        [Points(5250), Points(10_000), Points(0)]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn only_a_faultless_run_gets_full_marks_and_a_fix_never_costs(first in "a{0,200}[aplw]{1,3}", second in "[aplw]{1,9}") {
        let groups = [group("a", 1, None), group("b", 99, Some("a"))];
        let of = |first: &str| score(&settings(), &groups, &cases(&[first, &second]), &[], Points(0)).score;
        let faultless = first.chars().chain(second.chars()).all(|letter| letter == 'a');
        prop_assert_eq!(of(&first) == Points(10_000), faultless);
        prop_assert!(of(&first.replacen(['p', 'l', 'w'], "a", 1)) >= of(&first));
    }

    #[test]
    fn nobody_scores_less_for_a_fix(own in "[aplw]{1,9}", fee in 0..=100_u32, accepted in 0..=100_u32, breaks: bool) {
        let rules = [rule(Rule::NoFileIo, if breaks { RuleResult::Fail } else { RuleResult::Pass })];
        let of = |fee, changes: &[Change]| whole(&own, fee, &rules, changes).0.score;
        prop_assert!(of(None, &[]) <= of(Some(fee), &[]));
        prop_assert!(of(Some(fee), &[]) <= of(Some(fee), &[Change::AcceptFix(accepted)]));
    }
}
