//! The shape of a field of each size: its cells and its jumps.

use std::fmt;
use std::sync::OnceLock;

use super::MAX_SIZE;

/// The six directions as steps of (row, column).
const DIRECTIONS: [(isize, isize); 6] = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)];

/// A jump along a line of three cells. It displays as "07 over 06 to 05".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Jump {
    /// From, over and to, counted from 0.
    pub(super) cells: [u8; 3],
    direction: u8,
}

impl Jump {
    /// The cell that the spider leaves.
    pub fn from(self) -> usize {
        usize::from(self.cells[0]) + 1
    }

    /// The cell of the spider that is eaten.
    pub fn over(self) -> usize {
        usize::from(self.cells[1]) + 1
    }

    /// The cell where the spider lands.
    pub fn to(self) -> usize {
        usize::from(self.cells[2]) + 1
    }

    /// The step of (row, column) from one cell of the jump to the next, with the rows aligned on
    /// the left as in the input: (0, ±1), (±1, 0), (1, −1) or (−1, 1).
    pub fn direction(self) -> (isize, isize) {
        DIRECTIONS[usize::from(self.direction)]
    }

    /// The bits of from, over and to.
    pub(super) fn bits(self) -> [u128; 3] {
        self.cells.map(|cell| 1 << cell)
    }

    /// Whether the jump is legal among `spiders`.
    pub(super) fn is_open(self, spiders: u128) -> bool {
        let [from, over, to] = self.bits();
        spiders & (from | over | to) == from | over
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{:02} over {:02} to {:02}",
            self.from(),
            self.over(),
            self.to()
        )
    }
}

/// The tables for one size. Cells are counted from 0 here.
pub(super) struct Geometry {
    /// The (row, column) of each cell.
    pub places: Vec<(isize, isize)>,
    /// The jumps that start on each cell.
    pub jumps: Vec<Vec<Jump>>,
}

impl Geometry {
    pub fn of(size: usize) -> &'static Self {
        static ALL: [OnceLock<Geometry>; MAX_SIZE] = [const { OnceLock::new() }; MAX_SIZE];
        ALL[size - 1].get_or_init(|| Self::new(size as isize))
    }

    fn new(size: isize) -> Self {
        let row_places = |row| (0..size - row).map(move |column| (row, column));
        let places: Vec<_> = (0..size).flat_map(row_places).collect();
        let index = |row: isize, column: isize| (row * size - row * (row - 1) / 2 + column) as u8;
        let mut jumps = Vec::new();
        for &(row, column) in &places {
            let jump = |(direction, (down, right)): (u8, (isize, isize))| {
                let (end_row, end_column) = (row + 2 * down, column + 2 * right);
                let inside = end_row >= 0 && end_column >= 0 && end_row + end_column < size;
                let cell = |steps| index(row + steps * down, column + steps * right);
                inside.then(|| Jump {
                    cells: [0, 1, 2].map(cell),
                    direction,
                })
            };
            jumps.push((0..).zip(DIRECTIONS).filter_map(jump).collect());
        }
        Self { places, jumps }
    }

    /// The jumps that start on one of `cells`, legal or not.
    pub fn jumps_from(&self, cells: u128) -> impl Iterator<Item = Jump> {
        members(cells).flat_map(|cell| self.jumps[cell].iter().copied())
    }
}

/// The positions of the set bits, lowest first.
pub(super) fn members(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
