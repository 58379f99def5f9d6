//! Which fields make a suite, and their groups and names.

use grader_reference::spider::Field;
use oorandom::Rand32;
use rayon::prelude::*;

use super::board::Board;
use super::demands::{self, Examiner};
use super::slips::{self, Tempter};
use super::survey::Survey;
use super::{LARGEST, pool};
use crate::assignment::authoring::Draft;

/// A place for the field with the most spiders that the pool has.
const MOST: u32 = u32::MAX;

/// The places for one K, each given as the most spiders that its field may hold. The large ones
/// cover much at once. The small ones take what is left, are easy to follow by hand, and let a
/// program with one bug keep a share of the points.
struct Places {
    size: usize,
    solvable: &'static [u32],
    unsolvable: &'static [u32],
}

const PLACES: [Places; 5] = [
    Places {
        size: 3,
        solvable: &[MOST, 4, 3],
        unsolvable: &[4, 3, 2],
    },
    Places {
        size: 4,
        solvable: &[MOST, 7, 6, 5, 4, 3, 3],
        unsolvable: &[MOST, 6, 4, 3, 3, 2],
    },
    Places {
        size: 5,
        solvable: &[MOST, 10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3],
        unsolvable: &[MOST, 8, 6, 5, 4, 3, 2],
    },
    Places {
        size: 6,
        solvable: &[MOST, 12, 11, 10, 9, 8, 8, 7, 7, 6, 6, 5, 5, 4, 4, 3],
        unsolvable: &[MOST, 8, 7, 6, 5, 4, 2],
    },
    Places {
        size: 7,
        solvable: &[
            MOST, 14, 13, 12, 11, 10, 10, 9, 9, 8, 8, 8, 7, 7, 7, 6, 6, 6, 5, 5, 5, 4, 4, 4, 3,
        ],
        unsolvable: &[MOST, 9, 8, 7, 6, 5, 4, 4, 3, 2],
    },
];

/// The fields of every suite.
const FIXED: [&str; 17] = [
    // The handout's two examples.
    "4 ssss sse ss s",
    "4 eess ese ee e",
    // One move, in each direction.
    "3 sse ee e",
    "3 ess ee e",
    "3 see se e",
    "3 eee se s",
    "3 ees es e",
    "3 eee es s",
    // Ideal from the start, also in the very last cell.
    "1 s",
    "7 eeeeeee eeeeee eeeee eeee eee ee s",
    // No spider, no room to jump, or no cell to land on.
    "1 e",
    "4 eeee eee ee e",
    "7 eeeeeee eeeeee eeeee eeee eee ee e",
    "2 ss e",
    "2 ss s",
    "4 ssss sss ss s",
    "7 sssssss ssssss sssss ssss sss ss s",
];

/// The smallest K of the groups for larger fields.
const LARGER: usize = 6;

/// The suite for `seed`, sorted by group and name.
pub fn suite(seed: u64) -> Vec<Draft> {
    let mut fields: Vec<Field> = FIXED.iter().flat_map(|text| text.parse()).collect();
    fields.extend(trivial(&mut Rand32::new(seed)));
    let chosen = PLACES.par_iter().map(|places| {
        let mut random = Rand32::new_inc(seed, places.size as u64);
        choose(places, &fields, &mut random)
    });
    let chosen: Vec<Field> = chosen.flatten_iter().collect();
    let grouped = fields.into_iter().chain(chosen);
    let mut grouped: Vec<_> = grouped.map(|field| (group(field), field)).collect();
    grouped.sort_by_key(|&(group, field)| (group, field.size(), field.spiders(), field.bits()));
    let runs = grouped.chunk_by(|a, b| a.0 == b.0 && a.1.size() == b.1.size());
    runs.flat_map(|run| run.iter().zip(1..))
        .map(|(&(group, field), number)| Draft {
            group,
            name: format!("k{}-{number:02}", field.size()),
            input: field.input(),
        })
        .collect()
}

fn group(field: Field) -> &'static str {
    let solvable = field.solve().is_ok_and(|solution| solution.is_some());
    match (solvable, field.size() >= LARGER) {
        (true, _) if field.spiders() <= 2 => "edge",
        (true, false) => "solvable",
        (true, true) => "larger",
        (false, false) => "unsolvable",
        (false, true) => "larger-unsolvable",
    }
}

/// More fields that take one move or none.
fn trivial(random: &mut Rand32) -> Vec<Field> {
    let mut fields = Vec::new();
    for (size, moves) in [(2, 0), (5, 0), (4, 1), (LARGEST, 1)] {
        let board = Board::new(size);
        let mut layer: Vec<u128> = board.cells().collect();
        for _ in 0..moves {
            layer = layer.iter().flat_map(|&bits| board.before(bits)).collect();
        }
        fields.extend(pool::pick(&layer, random).map(|bits| board.field(bits)));
    }
    fields
}

/// The fields for the places of one K, none of which is among `taken`.
fn choose(places: &Places, taken: &[Field], random: &mut Rand32) -> Vec<Field> {
    let board = Board::new(places.size);
    let survey = &mut Survey::new(&board, pool::budget(places.size));
    let is_new = |bits: &u128| !taken.contains(&board.field(*bits));

    let mut examiner = Examiner::new(&board);
    let solvable = pool::solvable(survey, random).into_iter().filter(is_new);
    let solvable = solvable.map(|bits| (bits, examiner.demands(survey, bits)));
    let mut chosen = cover(solvable.collect(), demands::WEIGHTS, places.solvable);

    let mut tempter = Tempter::new(&board);
    let unsolvable = pool::unsolvable(survey, random).into_iter().filter(is_new);
    let unsolvable = unsolvable.map(|bits| (bits, tempter.lures(survey, bits)));
    chosen.extend(cover(
        unsolvable.collect(),
        slips::WEIGHTS,
        places.unsolvable,
    ));
    chosen.into_iter().map(|bits| board.field(bits)).collect()
}

/// Fills each place in turn with the field that adds the most weight of bits not yet covered.
fn cover<const N: usize>(
    mut pool: Vec<(u128, [u128; N])>,
    weights: [u32; N],
    places: &[u32],
) -> Vec<u128> {
    let densest = pool.iter().map(|(bits, _)| bits.count_ones()).max();
    let mut covered = [0_u128; N];
    let mut chosen = Vec::new();
    for &most in places {
        pool.retain(|(bits, _)| bits.count_ones() <= most && !chosen.contains(bits));
        let gain = |sets: &[u128; N]| -> u32 {
            let gain = |set: usize| weights[set] * (sets[set] & !covered[set]).count_ones();
            (0..N).map(gain).sum()
        };
        let best = pool
            .iter()
            .filter(|(bits, _)| most != MOST || Some(bits.count_ones()) == densest)
            .max_by_key(|(bits, sets)| (gain(sets), bits.count_ones()));
        if let Some(&(bits, sets)) = best {
            covered = std::array::from_fn(|set| covered[set] | sets[set]);
            chosen.push(bits);
        }
    }
    chosen
}
