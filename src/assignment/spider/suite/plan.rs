//! Which fields make a suite, and their groups and names.

use grader_reference::spider::{Field, Geometry};
use oorandom::Rand32;
use rayon::prelude::*;

use super::cover::{MOST, cover};
use super::demands::{self, DemandFinder, Demands};
use super::false_moves::{self, Exposed, FalseMoves};
use super::search_size::SearchSizes;
use super::{LARGEST, pool};
use crate::assignment::authoring::Draft;

/// The fields to pick for one K, each given as the most spiders that it may hold. Fields with many
/// spiders test much at once. Those with few test the rest, are easy to follow by hand, and let a
/// program with one bug keep a share of the points.
struct Places {
    size: usize,
    solvable: &'static [u32],
    unsolvable: &'static [u32],
}

const PLACES: [Places; 5] = [
    Places {
        size: 3,
        solvable: &[MOST, 3],
        unsolvable: &[3, 2],
    },
    Places {
        size: 4,
        solvable: &[MOST, 7, 6, 5, 5, 4, 4, 3, 3],
        unsolvable: &[MOST, 5, 4, 3, 2],
    },
    Places {
        size: 5,
        solvable: &[MOST, 10, 9, 8, 8, 7, 7, 6, 6, 5, 5, 4, 4, 3],
        unsolvable: &[MOST, 7, 5, 3, 2],
    },
    Places {
        size: 6,
        solvable: &[MOST, 11, 10, 10, 9, 8, 8, 7, 7, 6, 6, 5, 5, 4, 4, 3, 3],
        unsolvable: &[MOST, 8, 6, 4, 2],
    },
    Places {
        size: 7,
        solvable: &[
            MOST, 12, 11, 11, 10, 10, 10, 9, 9, 9, 8, 8, 8, 8, 7, 7, 7, 7, 6, 6, 6, 6, 5, 5, 5, 4,
            4, 3, 3,
        ],
        unsolvable: &[MOST, 9, 8, 7, 6, 5, 4, 3, 2],
    },
];

/// The fields of every suite.
const FIXED: [&str; 18] = [
    // The handout's two examples.
    "4 ssss sse ss s",
    "4 eess ese ee e",
    // Twelve moves, the most that we have found on a fair field. Not every seed finds as many.
    "7 seseese sseses eeeee ssss eee ss e",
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

/// The suite for `seed`.
pub fn suite(seed: u64) -> Vec<Draft> {
    let mut fields: Vec<Field> = FIXED.iter().flat_map(|text| text.parse()).collect();
    let wanted = [(2, 0), (5, 0), (4, 1), (LARGEST, 1)];
    fields.extend(trivial(seed, wanted, &[]));
    fields.extend(choose(seed, &fields));
    named(&fields)
}

/// A suite for `seed` that has none of the `known` fields.
pub fn unseen_suite(seed: u64, known: &[Field]) -> Vec<Draft> {
    let wanted = (3..=LARGEST).flat_map(|size| [(size, 0), (size, 1)]);
    named(&[trivial(seed, wanted, known), choose(seed, known)].concat())
}

/// Sorted by group and name.
fn named(fields: &[Field]) -> Vec<Draft> {
    let mut grouped: Vec<_> = fields.iter().map(|&field| (group(field), field)).collect();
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

/// A field for each `wanted` K and number of moves, none of which is among `taken`.
fn trivial(
    seed: u64,
    wanted: impl IntoIterator<Item = (usize, usize)>,
    taken: &[Field],
) -> Vec<Field> {
    let random = &mut Rand32::new(seed);
    let mut fields = Vec::new();
    for (size, moves) in wanted {
        let board = Geometry::of(size);
        let mut layer: Vec<u128> = board.cells().collect();
        for _ in 0..moves {
            layer = layer.iter().flat_map(|&bits| board.before(bits)).collect();
        }
        layer.retain(|&bits| !taken.contains(&board.field(bits)));
        fields.extend(pool::pick(&layer, random).map(|bits| board.field(bits)));
    }
    fields
}

/// The fields that compete for the places of one K.
struct Candidates {
    board: &'static Geometry,
    solvable: Vec<(u128, Demands)>,
    unsolvable: Vec<(u128, Exposed)>,
}

impl Candidates {
    fn new(size: usize, seed: u64, taken: &[Field]) -> Self {
        let board = Geometry::of(size);
        let random = &mut Rand32::new_inc(seed, size as u64);
        let sizes = &mut SearchSizes::new(board, pool::budget(size));
        let is_new = |bits: &u128| !taken.contains(&board.field(*bits));

        let mut finder = DemandFinder::new(board);
        let solvable = pool::solvable(sizes, random).into_iter().filter(is_new);
        let solvable = solvable
            .map(|bits| (bits, finder.demands(sizes, bits)))
            .collect();

        let mut false_moves = FalseMoves::new(board);
        let unsolvable = pool::unsolvable(sizes, random).into_iter().filter(is_new);
        let unsolvable = unsolvable
            .map(|bits| (bits, false_moves.exposed(sizes, bits)))
            .collect();
        Self {
            board,
            solvable,
            unsolvable,
        }
    }
}

/// The fields for all places, none of which is among `taken`.
fn choose(seed: u64, taken: &[Field]) -> Vec<Field> {
    let candidates = |places: &Places| Candidates::new(places.size, seed, taken);
    let candidates: Vec<Candidates> = PLACES.par_iter().map(candidates).collect();
    let mut fields = Vec::new();
    let mut had = Demands::default();
    for (places, rivals) in PLACES.iter().zip(candidates).rev() {
        let (solvable, demanded) = cover(&rivals.solvable, places.solvable, demands::WEIGHTS, had);
        had = demands::shared_by_sizes(demanded);
        let none = Exposed::default();
        let (unsolvable, _) = cover(
            &rivals.unsolvable,
            places.unsolvable,
            false_moves::WEIGHTS,
            none,
        );
        let chosen = solvable.into_iter().chain(unsolvable);
        fields.extend(chosen.map(|bits| rivals.board.field(bits)));
    }
    fields
}
