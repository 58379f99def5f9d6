//! Which fields make a suite, and their groups and names.

use grader_reference::spider::{Field, Geometry};
use oorandom::Rand32;
use rayon::prelude::*;

use super::pool;
use super::search_size::SearchSizes;
use crate::assignment::authoring::Draft;

/// In [`Places`]: as many spiders as the pool has on any field.
const MOST: u32 = u32::MAX;

/// The fields to draw for one K, each given as the most spiders that it may hold. Fields with many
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
        solvable: &[MOST, 3, 2, 1],
        unsolvable: &[3, 2],
    },
    Places {
        size: 4,
        solvable: &[MOST, 7, 6, 5, 5, 4, 4, 3, 3, 2, 1],
        unsolvable: &[MOST, 5, 4, 3, 2],
    },
    Places {
        size: 5,
        solvable: &[MOST, 10, 9, 8, 8, 7, 7, 6, 6, 5, 5, 4, 4, 3, 2, 1],
        unsolvable: &[MOST, 7, 5, 3, 2],
    },
    Places {
        size: 6,
        solvable: &[
            MOST, 11, 10, 10, 9, 8, 8, 7, 7, 6, 6, 5, 5, 4, 4, 3, 3, 2, 1,
        ],
        unsolvable: &[MOST, 8, 6, 4, 2],
    },
    Places {
        size: 7,
        solvable: &[
            MOST, 12, 11, 11, 10, 10, 9, 9, 9, 8, 8, 8, 7, 7, 7, 6, 6, 6, 5, 5, 5, 4, 4, 3, 3, 2, 1,
        ],
        unsolvable: &[MOST, 9, 8, 7, 6, 5, 4, 3, 2],
    },
];

/// The fields of every suite.
const FIXED: [&str; 25] = [
    // The handout's two examples.
    "4 ssss sse ss s",
    "4 eess ese ee e",
    // Twelve moves, the most that we have found on a fair field. Not every seed finds as many.
    "7 seseese sseses eeeee ssss eee ss e",
    // A spider has two opposite moves, and only one wins: one field for each direction. Hardly any
    // drawn field shows an `else` between the two.
    "5 eeeee ssse see se e",
    "6 esssee seess eees ees se e",
    "7 esssees seeees eeeee ssee ese es e",
    "7 eesssee eeeees essee eeee ese se e",
    "7 essesee eeeese eseee eses ese ee s",
    "7 esesees eseese eeese eese see se e",
    // One move, in each direction.
    "3 sse ee e",
    "3 ess ee e",
    "3 see se e",
    "3 eee se s",
    "3 ees es e",
    "3 eee es s",
    // Ideal from the start, also in the very last cell.
    "1 s",
    "2 es e",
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
pub fn suite(seed: u64) -> Vec<Draft<String>> {
    let mut fields: Vec<Field> = FIXED.iter().flat_map(|text| text.parse()).collect();
    fields.extend(draw(seed, &fields));
    named(&fields)
}

/// A suite for `seed` that has none of the `known` fields.
pub fn unseen_suite(seed: u64, known: &[Field]) -> Vec<Draft<String>> {
    named(&draw(seed, known))
}

/// Sorted by group and name.
fn named(fields: &[Field]) -> Vec<Draft<String>> {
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

/// The fields for all places, none of which is among `taken`.
fn draw(seed: u64, taken: &[Field]) -> Vec<Field> {
    let of_size = |places: &Places| {
        let board = Geometry::of(places.size);
        let random = &mut Rand32::new_inc(seed, places.size as u64);
        let sizes = &mut SearchSizes::new(board, pool::budget(places.size));
        let mut fields = Vec::new();
        for (mut pool, places) in [
            (pool::solvable(sizes, random), places.solvable),
            (pool::unsolvable(sizes, random), places.unsolvable),
        ] {
            pool.retain(|&bits| !taken.contains(&board.field(bits)));
            // The pool is shuffled, and this keeps that order among equals.
            pool.sort_by_key(|bits| bits.count_ones());
            for &most in places {
                let fullest = pool.iter().rposition(|bits| bits.count_ones() <= most);
                fields.extend(fullest.map(|at| board.field(pool.remove(at))));
            }
        }
        fields
    };
    PLACES.par_iter().flat_map_iter(of_size).collect()
}
