//! The shape of a field of each size: its cells and its jumps.

use std::fmt;
use std::sync::OnceLock;

use super::{Field, MAX_SIZE};

/// A (row, column) from 0, with the rows aligned on the left as in the input; or a step between two.
pub type Place = (isize, isize);

/// The six directions of a jump. The indices of two opposite ones add up to 5.
pub const DIRECTIONS: [Place; 6] = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)];

/// A jump along a line of three cells. It displays as "07 over 06 to 05".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Jump {
    cells: [u8; 3],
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

    /// From, over and to, counted from 0.
    pub fn cells(self) -> [usize; 3] {
        self.cells.map(usize::from)
    }

    /// The step from one cell of the jump to the next.
    pub fn direction(self) -> Place {
        DIRECTIONS[self.direction_index()]
    }

    /// Where that step stands in [`DIRECTIONS`].
    pub fn direction_index(self) -> usize {
        self.direction.into()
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

/// The field of one size. Cells are counted from 0 here, and a set of them is [`Field::bits`].
pub struct Geometry {
    size: usize,
    places: Vec<Place>,
    jumps: Vec<Jump>,
    /// The jumps that start on each cell.
    pub(super) starting: Vec<Vec<Jump>>,
}

impl Geometry {
    /// The geometry of `size` rows. Panics unless that is from 1 to [`MAX_SIZE`].
    pub fn of(size: usize) -> &'static Self {
        static ALL: [OnceLock<Geometry>; MAX_SIZE] = [const { OnceLock::new() }; MAX_SIZE];
        ALL[size - 1].get_or_init(|| Self::new(size))
    }

    fn new(size: usize) -> Self {
        let row_places = |row| (0..size as isize - row).map(move |column| (row, column));
        let places: Vec<Place> = (0..size as isize).flat_map(row_places).collect();
        let starting_at = |&(row, column): &Place| -> Vec<Jump> {
            let jump = |(direction, (down, right)): (u8, Place)| {
                let cell =
                    |steps| places.binary_search(&(row + steps * down, column + steps * right));
                let cells = [cell(0).ok()?, cell(1).ok()?, cell(2).ok()?].map(|cell| cell as u8);
                Some(Jump { cells, direction })
            };
            (0..).zip(DIRECTIONS).filter_map(jump).collect()
        };
        let starting: Vec<_> = places.iter().map(starting_at).collect();
        let mut jumps = starting.concat();
        jumps.sort_by_key(|jump| jump.bits()[0] | jump.bits()[1]);
        Self {
            size,
            places,
            jumps,
            starting,
        }
    }

    /// K, the number of rows.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The place of each cell.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// How far `cell` lies from the top row, the left edge and the right edge.
    pub fn margins(&self, cell: usize) -> [isize; 3] {
        let (row, column) = self.places[cell];
        [row, column, self.size as isize - 1 - row - column]
    }

    /// The bit of each cell.
    pub fn cells(&self) -> impl Iterator<Item = u128> + use<> {
        (0..self.places.len()).map(|cell| 1 << cell)
    }

    /// The bit of the cell at `place`, if there is one.
    pub fn cell(&self, place: Place) -> Option<u128> {
        self.places.binary_search(&place).ok().map(|cell| 1 << cell)
    }

    /// The field with these spiders. Panics if one lies beyond the last cell.
    pub fn field(&self, spiders: u128) -> Field {
        Field::new(self.size, spiders).expect("the spiders stand on the field")
    }

    /// Every jump that fits. What a seed generates depends on their order.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// Each legal move: its index in [`jumps`](Self::jumps), and the spiders after it.
    pub fn moves(&self, spiders: u128) -> Vec<(usize, u128)> {
        let open = self
            .jumps
            .iter()
            .enumerate()
            .filter(|(_, jump)| jump.is_open(spiders));
        open.map(|(index, jump)| (index, spiders ^ jump.bits().iter().sum::<u128>()))
            .collect()
    }

    /// The positions from which one move leads to `spiders`.
    pub fn before(&self, spiders: u128) -> Vec<u128> {
        // Taking a move back is a move of the empty cells.
        let moves = self.moves(!spiders).into_iter();
        moves.map(|(_, gaps)| !gaps).collect()
    }

    /// The jumps that start on one of `cells`, legal or not.
    pub(super) fn jumps_from(&self, cells: u128) -> impl Iterator<Item = Jump> {
        members(cells).flat_map(|cell| self.starting[cell].iter().copied())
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
