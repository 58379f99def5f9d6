//! Grows fields at random, by playing the game backwards.

use std::collections::{BTreeMap, BTreeSet};

use grader_reference::spider::{Field, Geometry};
use oorandom::Rand32;

use super::search_size::{self, SearchSizes};
use crate::assignment::authoring::Effort;

/// The CPU limit under which a generated case is fair: that of the built-in `grader.toml`.
const LIMIT_MS: u64 = 1000;

/// A field's whole game tree may be this many times the largest fair search. The time margin covers
/// that, so a program that searches on after its first solution still passes.
const WHOLE_GAME_FACTOR: u64 = 4;

/// How many fields are kept for each number of spiders. More give a wider choice, and take longer.
const SOLVABLE_BREADTH: usize = 600;
const UNSOLVABLE_BREADTH: usize = 150;

/// A field with more moves than this seldom has few solutions, and is slow to count.
const MOST_FIRST_MOVES: usize = 5;

/// The most spiders on a generated unsolvable field. More would add candidates, and take longer.
const MOST_UNSOLVABLE: usize = 9;

/// The most positions that a generated case may need.
pub fn budget(size: usize) -> u64 {
    LIMIT_MS * 1_000_000 / Effort::MARGIN / search_size::position_ns(size)
}

/// Fair fields that can be solved, from one spider to as many as can be found, shuffled.
pub fn solvable(sizes: &mut SearchSizes, random: &mut Rand32) -> Vec<u128> {
    let board = sizes.board;
    let mut pool = Vec::new();
    let mut layer: Vec<u128> = board.cells().collect();
    while !layer.is_empty() {
        pool.extend(&layer);
        // Half of those kept have the smallest game trees, since these stay fair the longest as
        // spiders are added. Trees of equal size are mostly mirror images, so one of each is
        // enough.
        shuffle(&mut layer, random);
        let sized = layer
            .iter()
            .filter_map(|&bits| Some((sizes.work(bits)?.whole, bits)));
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
        next.retain(|&bits| is_fair(sizes, bits));
        layer = next;
    }
    shuffle(&mut pool, random);
    pool
}

/// Fair fields of two spiders or more that cannot be solved, shuffled.
pub fn unsolvable(sizes: &mut SearchSizes, random: &mut Rand32) -> Vec<u128> {
    let board = sizes.board;
    let mut pool = Vec::new();
    let mut layer: Vec<u128> = board.cells().collect();
    for _ in 2..=MOST_UNSOLVABLE {
        let mut next = BTreeSet::new();
        for &bits in &layer {
            next.extend(board.before(bits));
            let strays = board.cells().filter(|cell| bits & cell == 0);
            let strays: Vec<u128> = strays.map(|cell| bits | cell).collect();
            next.extend(pick(&strays, random));
        }
        layer = next.into_iter().collect();
        shuffle(&mut layer, random);
        layer.truncate(UNSOLVABLE_BREADTH);
        layer.retain(|&bits| is_fair(sizes, bits) && !sizes.solves(bits));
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
pub fn random_field(board: &'static Geometry, random: &mut Rand32) -> Field {
    let cells = board.places().len() as u32;
    let cell = |random: &mut Rand32| 1 << random.rand_range(0..cells);
    let sizes = &mut SearchSizes::new(board, budget(board.size()));
    let style = random.rand_range(0..4);
    let mut bits = cell(random);
    for _ in 0..random.rand_range(3..if style == 0 { cells } else { 12 }) {
        let grown = match style {
            0 => Some(bits | cell(random)),
            _ => pick(&board.before(bits), random),
        };
        match grown.filter(|&grown| is_fair(sizes, grown)) {
            Some(grown) => bits = grown,
            None => break,
        }
    }
    let changed = bits ^ cell(random);
    board.field(if style == 1 && is_fair(sizes, changed) {
        changed
    } else {
        bits
    })
}

fn is_fair(sizes: &mut SearchSizes, bits: u128) -> bool {
    let most = WHOLE_GAME_FACTOR * budget(sizes.board.size());
    sizes.work(bits).is_some_and(|work| work.whole <= most)
}

fn pick(fields: &[u128], random: &mut Rand32) -> Option<u128> {
    (!fields.is_empty()).then(|| fields[random.rand_range(0..fields.len() as u32) as usize])
}

fn shuffle(fields: &mut [u128], random: &mut Rand32) {
    for last in 1..fields.len() {
        fields.swap(last, random.rand_range(0..last as u32 + 1) as usize);
    }
}
