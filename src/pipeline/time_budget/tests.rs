//! The rule on made-up programs, each a list of the time that it needs for every case.

use std::sync::atomic::{AtomicU64, Ordering};

use proptest::prelude::*;

use super::*;
use crate::course::{Config, Group};
use crate::lms::seeded;

const STUCK: u64 = u64::MAX;

/// Which cases finish, and the CPU time of all runs.
fn play(needs: &[u64], cpu_ms: Option<u32>, cut_short: bool) -> (Vec<bool>, u64) {
    play_with(bounds(cpu_ms, None), needs, cut_short)
}

fn bounds(cpu_ms: Option<u32>, min_cpu_ms: Option<u32>) -> Bounds {
    let mut written = Config::built_in().settings("frog").limits;
    (written.cpu_ms, written.min_cpu_ms) = (cpu_ms, min_cpu_ms);
    Bounds::of(&Group::sole("all", written))
}

/// An answer is wrong if the time that it needs ends in 7.
fn play_with(bounds: Bounds, needs: &[u64], cut_short: bool) -> (Vec<bool>, u64) {
    let planned: Vec<PlannedCase> = (1..=needs.len() as u64)
        .map(|work| PlannedCase { work, bounds })
        .collect();
    let cost = AtomicU64::new(0);
    let outcomes = run_all(&planned, cut_short, |index, limits, _| {
        let cpu_ms = needs[index].min(limits.cpu_ms);
        cost.fetch_add(cpu_ms, Ordering::Relaxed);
        let ending = if cpu_ms < needs[index] {
            Ending::CpuLimit
        } else {
            Ending::Exited(0)
        };
        Ok(Timed {
            value: (),
            is_right: ending == Ending::Exited(0) && cpu_ms % 10 != 7,
            ending,
            cpu_ms,
            waited_ms: 0,
        })
    });
    (
        outcomes.unwrap().iter().map(LastRun::is_finished).collect(),
        cost.into_inner(),
    )
}

fn earns_its_points(needs: &[u64]) -> u64 {
    let (finished, cost) = play(needs, None, true);
    let expected: Vec<bool> = needs.iter().map(|&need| need != STUCK).collect();
    assert_eq!(finished, expected, "{needs:?}");
    cost
}

#[test]
fn a_slow_program_finishes_whatever_the_shape_of_its_time() {
    let growing = |power: i32| {
        (1..=100)
            .map(|work| (20_000.0 * (f64::from(work) / 100.0).powi(power)) as u64)
            .collect()
    };
    let doubling = (0..100)
        .rev()
        .map(|left| 20_000 >> u32::min(left, 20))
        .collect();
    let one_hard_case = [vec![1; 99], vec![2500]].concat();
    for needs in [
        growing(16),
        growing(40),
        doubling,
        vec![1200; 100],
        one_hard_case,
    ] {
        assert!(needs.iter().sum::<u64>() <= 130_000);
        earns_its_points(&needs);
    }
}

#[test]
fn being_stuck_on_some_cases_costs_a_slow_program_no_others() {
    earns_its_points(&[vec![STUCK; 30], vec![200; 70]].concat());
    earns_its_points(&[vec![200; 70], vec![STUCK; 30]].concat());
    earns_its_points(&[STUCK, 1, 1, 200, 1, STUCK]);
    earns_its_points(&[16, 150, 1666, 20_000, STUCK]);
    earns_its_points(&[STUCK, 1, 40, STUCK, 40, 40, STUCK]);
}

#[test]
fn being_stuck_on_the_easiest_and_the_hardest_cases_costs_no_others() {
    for (stuck, right, need) in [
        (1, 4, 50),
        (1, 4, 900),
        (2, 1, 500),
        (5, 10, 800),
        (20, 60, 300),
    ] {
        let ends = vec![STUCK; stuck];
        earns_its_points(&[&ends[..], &vec![need; right], &ends].concat());
    }
    earns_its_points(&[STUCK, 90, STUCK, STUCK, STUCK, STUCK]);
    earns_its_points(&[STUCK, 90, 90, STUCK, 90, 90, STUCK]);
    earns_its_points(&[
        STUCK, 50, 50, 57, 57, 57, 57, 57, 57, 57, 57, 57, 57, 57, STUCK,
    ]);
}

#[test]
fn a_program_that_always_loops_costs_the_same_on_any_number_of_cases() {
    for cases in 1..=150 {
        assert!(earns_its_points(&vec![STUCK; cases]) <= 2750, "{cases}");
    }
}

#[test]
fn every_case_has_the_time_that_the_solution_needs_unless_a_limit_is_written() {
    let needs = [1, 2000, 1, 2000, 2000, 1];
    let finished = |cpu_ms| play_with(bounds(cpu_ms, None).starting_at(6000), &needs, true).0;
    assert_eq!(finished(None), [true; 6]);
    assert_eq!(finished(Some(1500)), needs.map(|need| need == 1));
}

/// Programs that are stuck on some cases, and whose other times lie around any order of magnitude.
fn programs() -> impl Strategy<Value = Vec<u64>> {
    (2..16_u32, 1..8_u32).prop_flat_map(|(power, stuck)| {
        let need = prop_oneof![stuck => Just(STUCK), 2 => 0..4_u64, 6 => 0..1_u64 << power];
        prop::collection::vec(need, 1..40)
    })
}

fn keeps_all(before: &[bool], after: &[bool]) -> bool {
    before.iter().zip(after).all(|(&was, &is)| is || !was)
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn time_that_is_granted_is_given_and_never_loses_a_case(
        needs in programs(),
        cpu_ms in prop::option::of(1..8000_u32),
        less in prop::option::of(1..20_000_u32),
        added in 1..20_000_u32,
    ) {
        let more = less.unwrap_or(0) + added;
        let finished = |least| play_with(bounds(cpu_ms, least), &needs, true).0;
        let in_time: Vec<bool> = needs.iter().map(|&need| need <= more.into()).collect();
        prop_assert!(keeps_all(&finished(less), &finished(Some(more))));
        prop_assert!(keeps_all(&in_time, &finished(Some(more))));
    }

    #[test]
    fn raising_a_written_limit_never_loses_a_case(
        needs in programs(),
        less in prop_oneof![10..200_u32, 10..3000_u32],
        added in prop_oneof![1..200_u32, 1..20_000_u32],
    ) {
        let finished = |cpu_ms| play(&needs, Some(cpu_ms), true).0;
        prop_assert!(keeps_all(&finished(less), &finished(less + added)));
    }
}

#[test]
fn a_written_limit_is_hard() {
    let needs: Vec<u64> = (1..=20).map(|step| step * 100).collect();
    let expected: Vec<bool> = needs.iter().map(|&need| need <= 1000).collect();
    assert_eq!(play(&needs, Some(1000), true).0, expected);
}

#[test]
fn without_cut_short_every_case_gets_a_full_limit() {
    let needs = [vec![STUCK; 10], vec![900], vec![STUCK; 30]].concat();
    assert!(!play(&needs, None, true).0[10]);
    assert!(play(&needs, None, false).0[10]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_quick_program_that_sticks_is_cheap_and_keeps_its_points(
        stuck in 0.0..1.0_f64,
        draws in prop::collection::vec((0.0..1.0_f64, 0..4_u64), 100..=120),
    ) {
        let needs: Vec<u64> = draws.iter().map(|&(draw, need)| if draw < stuck { STUCK } else { need }).collect();
        prop_assert!(earns_its_points(&needs) <= 3450);
    }

    #[test]
    fn no_program_takes_longer_than_the_time_for_all_runs(
        needs in prop::collection::vec(prop_oneof![Just(STUCK), 0..50_u64, 0..40_000_u64], 100),
        cpu_ms in prop::option::of(1..400_000_u32),
        min_cpu_ms in prop::option::of(1..400_000_u32),
        cut_short: bool,
    ) {
        let (finished, cost) = play_with(bounds(cpu_ms, min_cpu_ms).within(180_000), &needs, cut_short);
        prop_assert!(cost <= 180_000);
        prop_assert!(finished.iter().zip(needs).all(|(&finished, need)| finished || need > 1));
    }

    #[test]
    fn a_slow_program_finishes_though_luck_scatters_its_times(luck in prop::collection::vec(1..=100_u64, 100)) {
        let needs: Vec<u64> = (1..).zip(luck).map(|(work, luck)| work * work * luck / 200).collect();
        earns_its_points(&needs);
    }
}
