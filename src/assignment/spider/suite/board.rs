//! The cells and jumps of one size of field, as tables for fast searches.

use std::sync::OnceLock;

use grader_reference::spider::{Field, MAX_SIZE};

/// A (row, column), or a step between two.
pub type Place = (isize, isize);

/// The six directions of a jump. A direction is named by its index here; opposites add up to 5.
pub const DIRECTIONS: [Place; 6] = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)];

/// One size of field.
pub struct Board {
    pub size: usize,
    /// The place of each cell.
    pub places: Vec<Place>,
    pub jumps: Vec<Jump>,
}

/// A jump that fits on the board.
pub struct Jump {
    /// From, over and to, counted from 0.
    pub cells: [usize; 3],
    pub direction: usize,
    /// Whether it touches two sides of the triangle.
    pub is_outermost: bool,
    /// The two cells that must hold spiders.
    pair: u128,
    /// All three cells, which the jump flips.
    line: u128,
}

impl Board {
    pub fn of(size: usize) -> &'static Self {
        static ALL: [OnceLock<Board>; MAX_SIZE] = [const { OnceLock::new() }; MAX_SIZE];
        ALL[size - 1].get_or_init(|| Self::new(size))
    }

    /// Learns the jumps from the reference, by asking for the moves of every two spiders.
    fn new(size: usize) -> Self {
        let rows = size as isize;
        let row_places = |row| (0..rows - row).map(move |column| (row, column));
        let mut board = Self {
            size,
            places: (0..rows).flat_map(row_places).collect(),
            jumps: Vec::new(),
        };
        for first in 0..board.places.len() {
            for second in 0..first {
                let pair = 1 << first | 1 << second;
                for jump in board.field(pair).moves() {
                    let cells = [jump.from() - 1, jump.over() - 1, jump.to() - 1];
                    let direction = DIRECTIONS.iter().position(|&d| d == jump.direction());
                    board.jumps.push(Jump {
                        cells,
                        is_outermost: board.sides_touched(cells) >= 2,
                        direction: direction.expect("there are six directions"),
                        pair,
                        line: pair | 1 << cells[2],
                    });
                }
            }
        }
        board
    }

    fn sides_touched(&self, cells: [usize; 3]) -> usize {
        let last = self.size as isize - 1;
        let distances = cells
            .map(|cell| self.places[cell])
            .map(|(r, c)| [r, c, last - r - c]);
        let is_touched = |&side: &usize| distances.iter().any(|cell| cell[side] == 0);
        (0..3).filter(is_touched).count()
    }

    pub fn field(&self, bits: u128) -> Field {
        Field::new(self.size, bits).expect("the spiders stand on the board")
    }

    /// The bit of each cell.
    pub fn cells(&self) -> impl Iterator<Item = u128> + use<> {
        (0..self.places.len()).map(|cell| 1 << cell)
    }

    /// The bit of the cell at `place`, if there is one.
    pub fn cell(&self, place: Place) -> Option<u128> {
        self.places.binary_search(&place).ok().map(|cell| 1 << cell)
    }

    /// Each legal move: its index in `jumps`, and the field after it.
    pub fn moves(&self, bits: u128) -> Vec<(usize, u128)> {
        let mut moves = Vec::new();
        for (index, jump) in self.jumps.iter().enumerate() {
            if bits & jump.line == jump.pair {
                moves.push((index, bits ^ jump.line));
            }
        }
        moves
    }

    /// The fields from which one move leads to `bits`.
    pub fn before(&self, bits: u128) -> Vec<u128> {
        // Taking a move back is a move of the empty cells.
        let moves = self.moves(!bits).into_iter();
        moves.map(|(_, gaps)| !gaps).collect()
    }

    /// The field with one of its three sides cut off, for each side that holds no spider.
    pub fn cropped(&self, bits: u128) -> Vec<Field> {
        if self.size == 1 {
            return Vec::new();
        }
        let smaller = Self::of(self.size - 1);
        let crop = |(rows, columns): Place| {
            let spiders = self.cells().zip(&self.places);
            let moved = spiders
                .filter(|(cell, _)| bits & cell != 0)
                .map(|(_, (row, column))| smaller.cell((row - rows, column - columns)));
            Some(smaller.field(moved.sum::<Option<u128>>()?))
        };
        let corners = [(0, 0), (0, 1), (1, 0)];
        corners.into_iter().filter_map(crop).collect()
    }
}
