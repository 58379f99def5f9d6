//! Grows fields at random, by playing the game backwards.

use std::collections::BTreeSet;

use oorandom::Rand32;

use super::board::Board;
use super::survey::{self, Survey};
use crate::assignment::authoring::Effort;

/// The CPU limit under which a generated case is fair: that of the built-in `grader.toml`.
const LIMIT_MS: u64 = 1000;

/// How much longer than the worst fair search the whole game may be. Within the margin, this
/// lets a program pass that searches on after its first solution.
const WHOLE_GAME_FACTOR: u64 = 2;

/// How many fields of each count of spiders are looked at.
const SOLVABLE_BREADTH: usize = 400;
const UNSOLVABLE_BREADTH: usize = 250;

/// The most spiders on a grown unsolvable field.
const MOST_UNSOLVABLE: usize = 10;

/// The most positions that a generated case may need.
pub fn budget(size: usize) -> u64 {
    LIMIT_MS * 1_000_000 / Effort::MARGIN / survey::position_ns(size)
}

/// Fair fields that take two moves or more, up to as many spiders as can be found.
pub fn solvable(survey: &mut Survey<'_>, random: &mut Rand32) -> Vec<u128> {
    let board = survey.board;
    let mut pool = Vec::new();
    let mut layer: Vec<u128> = board.cells().collect();
    while !layer.is_empty() {
        // Half are heirs of the smallest games, which stay fair the longest as they grow.
        let mut next = Vec::new();
        let mut seen = BTreeSet::new();
        for share in [SOLVABLE_BREADTH / 2, SOLVABLE_BREADTH / 2] {
            let heirs = layer.iter().flat_map(|&bits| board.before(bits));
            next.extend(heirs.filter(|&bits| seen.insert(bits)).take(share));
            shuffle(&mut layer, random);
        }
        next.retain(|&bits| is_fair(survey, bits));
        shuffle(&mut next, random);
        next.sort_by_cached_key(|&bits| survey.work(bits).map(|work| work.whole));
        pool.extend(next.iter().filter(|bits| bits.count_ones() > 2));
        layer = next;
    }
    shuffle(&mut pool, random);
    pool
}

/// Fair fields of two spiders or more that cannot be solved.
pub fn unsolvable(survey: &mut Survey<'_>, random: &mut Rand32) -> Vec<u128> {
    let board = survey.board;
    let mut pool = Vec::new();
    let mut layer: Vec<u128> = board.cells().collect();
    for spiders in 2..=MOST_UNSOLVABLE {
        let mut next = BTreeSet::new();
        for &bits in &layer {
            next.extend(board.before(bits));
            let strays = board.cells().filter(|cell| bits & cell == 0);
            let strays: Vec<u128> = strays.map(|cell| bits | cell).collect();
            if spiders == 2 {
                next.extend(strays);
            } else {
                next.extend(pick(&strays, random));
            }
        }
        layer = next.into_iter().collect();
        shuffle(&mut layer, random);
        // Every pair stays, since some slips show only with one of them.
        if spiders > 2 {
            layer.truncate(UNSOLVABLE_BREADTH);
        }
        layer.retain(|&bits| is_fair(survey, bits) && !survey.solves(bits));
        pool.extend(&layer);
    }
    shuffle(&mut pool, random);
    pool
}

/// One field, fair or not: a solvable one, or such a one with a cell or two changed.
pub fn wander(board: &Board, random: &mut Rand32) -> u128 {
    let cell = |random: &mut Rand32| 1 << random.rand_range(0..board.places.len() as u32);
    let mut bits = cell(random);
    for _ in 0..random.rand_range(1..13) {
        bits = pick(&board.before(bits), random).unwrap_or(bits);
    }
    for _ in 0..random.rand_range(0..4).saturating_sub(1) {
        bits ^= cell(random);
    }
    bits
}

fn is_fair(survey: &mut Survey<'_>, bits: u128) -> bool {
    let most = WHOLE_GAME_FACTOR * budget(survey.board.size);
    survey.work(bits).is_some_and(|work| work.whole <= most)
}

pub fn pick(fields: &[u128], random: &mut Rand32) -> Option<u128> {
    (!fields.is_empty()).then(|| fields[random.rand_range(0..fields.len() as u32) as usize])
}

fn shuffle(fields: &mut [u128], random: &mut Rand32) {
    for last in 1..fields.len() {
        fields.swap(last, random.rand_range(0..last as u32 + 1) as usize);
    }
}
