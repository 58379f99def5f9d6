//! What the searches know about a field of each size, as bit masks.

use std::sync::OnceLock;

use crate::spider::MAX_SIZE;
use crate::spider::geometry::{Geometry, members};

/// A position under each of the six symmetries of the triangle. The first is the identity.
pub type Images = [u128; 6];

/// One jump.
pub struct Step {
    /// The two cells that must hold spiders.
    spiders: u128,
    /// The three cells that change.
    pub flips: Images,
}

struct Cell {
    /// The distances from the three sides. Their sum is the same for every cell.
    sides: [i32; 3],
    images: Images,
    /// The jumps that start here.
    steps: Vec<Step>,
    /// The cells at a distance of 1, 2, 3, …
    rings: Vec<u128>,
}

pub struct Tables {
    cells: Vec<Cell>,
    /// Three sets of cells, such that every jump touches one cell of each.
    colours: [u128; 3],
}

impl Tables {
    pub fn of(size: usize) -> &'static Self {
        static ALL: [OnceLock<Tables>; MAX_SIZE] = [const { OnceLock::new() }; MAX_SIZE];
        ALL[size - 1].get_or_init(|| Self::new(size))
    }

    fn new(size: usize) -> Self {
        let geometry = Geometry::of(size);
        let sides = |cell| geometry.margins(cell).map(|side| side as i32);
        let places: Vec<[i32; 3]> = (0..geometry.places().len()).map(sides).collect();
        let those = |wanted: &dyn Fn([i32; 3]) -> bool| -> u128 {
            let cells = places
                .iter()
                .enumerate()
                .filter(|&(_, &place)| wanted(place));
            cells.map(|(cell, _)| 1 << cell).sum()
        };
        let cell = |&[a, b, c]: &[i32; 3]| {
            // A symmetry permutes the distances from the sides.
            let images = [
                [a, b, c],
                [a, c, b],
                [b, a, c],
                [b, c, a],
                [c, a, b],
                [c, b, a],
            ];
            let distance =
                |[x, y, z]: [i32; 3]| ((a - x).abs() + (b - y).abs() + (c - z).abs()) / 2;
            Cell {
                sides: [a, b, c],
                images: images.map(|image| those(&|place| place == image)),
                steps: Vec::new(),
                rings: (1..=size as i32)
                    .map(|ring| those(&|place| distance(place) == ring))
                    .collect(),
            }
        };
        let mut tables = Self {
            cells: places.iter().map(cell).collect(),
            colours: [0, 1, 2].map(|colour| those(&|[a, b, _]| (a - b).rem_euclid(3) == colour)),
        };
        for jump in geometry.starting.iter().flatten() {
            let [from, over, to] = jump.bits();
            let step = Step {
                spiders: from | over,
                flips: tables.images(from | over | to),
            };
            tables.cells[jump.from() - 1].steps.push(step);
        }
        tables
    }

    pub fn images(&self, spiders: u128) -> Images {
        std::array::from_fn(|symmetry| {
            members(spiders)
                .map(|cell| self.cells[cell].images[symmetry])
                .sum()
        })
    }

    /// The legal jumps.
    pub fn steps(&self, spiders: u128) -> impl Iterator<Item = &Step> {
        let steps = members(spiders).flat_map(|cell| &self.cells[cell].steps);
        steps.filter(move |step| spiders & step.flips[0] == step.spiders)
    }

    /// Whether the counts of spiders on the three colours share one parity. A jump flips all
    /// three, and an ideal field has one odd count and two even ones, so none can be reached.
    pub fn is_ruled_out_by_colours(&self, spiders: u128) -> bool {
        let [a, b, c] = self
            .colours
            .map(|colour| (colour & spiders).count_ones() % 2);
        a == b && b == c
    }

    /// Whether one of several spiders can never have a neighbour, and so will never move or be
    /// eaten.
    ///
    /// Weigh the other spiders by Fibonacci numbers that fall with their distance from it. A jump
    /// brings a spider two rings nearer at most, and uses up one on the ring between, so it never
    /// adds weight. They must therefore weigh as much as one neighbour does.
    pub fn has_stranded_spider(&self, spiders: u128) -> bool {
        const WEIGHTS: [u32; MAX_SIZE] = [610, 377, 233, 144, 89, 55, 34, 21, 13, 8, 5, 3, 2, 1, 1];
        let is_stranded = |cell: usize| {
            let mut weight = 0;
            self.cells[cell]
                .rings
                .iter()
                .zip(WEIGHTS)
                .all(|(ring, each)| {
                    weight += (ring & spiders).count_ones() * each;
                    weight < WEIGHTS[0]
                })
        };
        let mut lonely = members(spiders).filter(|&cell| self.cells[cell].rings[0] & spiders == 0);
        !spiders.is_power_of_two() && lonely.any(is_stranded)
    }

    /// How far the spiders are scattered: the sum of their squared distances from each other, with
    /// more for each that has no neighbour. Of two positions with as many spiders, the lower is
    /// more often solvable.
    pub fn scatter(&self, spiders: u128) -> i32 {
        let (mut count, mut sums, mut squares, mut lonely) = (0, [0; 3], 0, 0);
        for cell in members(spiders).map(|cell| &self.cells[cell]) {
            count += 1;
            lonely += i32::from(cell.rings[0] & spiders == 0);
            for (sum, side) in sums.iter_mut().zip(cell.sides) {
                *sum += side;
                squares += side * side;
            }
        }
        count * (squares + LONELY * lonely) - sums.iter().map(|sum| sum * sum).sum::<i32>()
    }
}

/// What a spider without a neighbour adds to the scatter, as a squared distance.
const LONELY: i32 = 8;
