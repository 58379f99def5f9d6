//! Grows fields at random, by playing the game backwards.

use std::collections::{BTreeMap, BTreeSet};

use grader_reference::spider::{Field, Geometry};
use oorandom::Rand32;

use super::survey::{self, Survey};
use crate::assignment::authoring::Effort;

/// The CPU limit under which a generated case is fair: that of the built-in `grader.toml`.
const LIMIT_MS: u64 = 1000;

/// How much longer than the worst fair search the whole game may be. Within the margin, this
/// lets a program pass that searches on after its first solution.
const WHOLE_GAME_FACTOR: u64 = 4;

/// How many fields of each count of spiders are looked at.
const SOLVABLE_BREADTH: usize = 600;
const UNSOLVABLE_BREADTH: usize = 150;

/// A field with more moves than this seldom has few solutions, and is slow to survey.
const MOST_FIRST_MOVES: usize = 5;

/// The most spiders on a grown unsolvable field.
const MOST_UNSOLVABLE: usize = 9;

/// The most positions that a generated case may need.
pub fn budget(size: usize) -> u64 {
    LIMIT_MS * 1_000_000 / Effort::MARGIN / survey::position_ns(size)
}

/// Fair fields that take two moves or more, up to as many spiders as can be found.
pub fn solvable(survey: &mut Survey, random: &mut Rand32) -> Vec<u128> {
    let board = survey.board;
    let mut pool = Vec::new();
    let mut layer: Vec<u128> = board.cells().collect();
    while !layer.is_empty() {
        // Half are heirs of the smallest games, which stay fair the longest as they grow. Games of
        // one size are mostly mirror images, so one of them is enough.
        shuffle(&mut layer, random);
        let sized = layer
            .iter()
            .filter_map(|&bits| Some((survey.work(bits)?.whole, bits)));
        let smallest: BTreeMap<u64, u128> = sized.collect();
        let mut next = Vec::new();
        let mut seen = BTreeSet::new();
        for parents in [smallest.into_values().collect(), layer] {
            let heirs = parents.into_iter().flat_map(|bits| board.before(bits));
            let heirs = heirs.filter(|&bits| board.moves(bits).len() <= MOST_FIRST_MOVES);
            next.extend(
                heirs
                    .filter(|&bits| seen.insert(bits))
                    .take(SOLVABLE_BREADTH / 2),
            );
        }
        next.retain(|&bits| is_fair(survey, bits));
        pool.extend(next.iter().filter(|bits| bits.count_ones() > 2));
        layer = next;
    }
    shuffle(&mut pool, random);
    pool
}

/// Fair fields of two spiders or more that cannot be solved.
pub fn unsolvable(survey: &mut Survey, random: &mut Rand32) -> Vec<u128> {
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
        // Every pair stays, since some false moves show only with one of them.
        if spiders > 2 {
            layer.truncate(UNSOLVABLE_BREADTH);
        }
        layer.retain(|&bits| is_fair(survey, bits) && !survey.solves(bits));
        pool.extend(&layer);
    }
    shuffle(&mut pool, random);
    pool
}

/// Every field of up to two spiders, and every solvable one of three; the fewest first.
pub fn sparse(board: &Geometry) -> Vec<Field> {
    let pairs = |first| board.cells().map(move |second| first | second);
    let mut fields: BTreeSet<u128> = board.cells().flat_map(pairs).chain([0]).collect();
    let one_move = board.cells().flat_map(|cell| board.before(cell));
    fields.extend(one_move.flat_map(|bits| board.before(bits)));
    let mut fields: Vec<Field> = fields.into_iter().map(|bits| board.field(bits)).collect();
    fields.sort_by_key(|field| field.spiders());
    fields
}

/// One fair field. Half are played backwards from an ideal one, a quarter have one cell changed
/// after that, and the rest are strewn at random.
pub fn wander(board: &'static Geometry, random: &mut Rand32) -> Field {
    let cells = board.places().len() as u32;
    let cell = |random: &mut Rand32| 1 << random.rand_range(0..cells);
    let survey = &mut Survey::new(board, budget(board.size()));
    let style = random.rand_range(0..4);
    let mut bits = cell(random);
    for _ in 0..random.rand_range(3..if style == 0 { cells } else { 12 }) {
        let grown = match style {
            0 => Some(bits | cell(random)),
            _ => pick(&board.before(bits), random),
        };
        match grown.filter(|&grown| is_fair(survey, grown)) {
            Some(grown) => bits = grown,
            None => break,
        }
    }
    let changed = bits ^ cell(random);
    board.field(if style == 1 && is_fair(survey, changed) {
        changed
    } else {
        bits
    })
}

fn is_fair(survey: &mut Survey, bits: u128) -> bool {
    let most = WHOLE_GAME_FACTOR * budget(survey.board.size());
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
