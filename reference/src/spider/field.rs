//! A field and its legal moves.

use std::fmt::{self, Write};

use super::geometry::Geometry;
use super::{Breach, Jump, MAX_SIZE};
use crate::flaw::{self, Flaw};

/// One position of the game. It parses from an input, and displays as the handout draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    size: u8,
    bits: u128,
}

impl Field {
    /// The field of `size` rows with a spider on cell `n` wherever bit `n - 1` is set. `None` if
    /// `size` is not from 1 to [`MAX_SIZE`], or a bit lies beyond the last cell.
    pub fn new(size: usize, bits: u128) -> Option<Self> {
        let fits = (1..=MAX_SIZE).contains(&size) && bits >> (size * (size + 1) / 2) == 0;
        fits.then_some(Self {
            size: size as u8,
            bits,
        })
    }

    /// K, the number of rows.
    pub fn size(self) -> usize {
        self.size.into()
    }

    /// The spiders: bit `n - 1` stands for cell `n`.
    pub fn bits(self) -> u128 {
        self.bits
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        self.size() * (self.size() + 1) / 2
    }

    /// The number of spiders. The field is ideal when it is 1.
    pub fn spiders(self) -> usize {
        self.bits.count_ones() as usize
    }

    /// The legal moves, ordered by the cell they start on and then by the cell they land on.
    pub fn moves(self) -> impl Iterator<Item = Jump> {
        let jumps = self.geometry().jumps_from(self.bits);
        jumps.filter(move |jump| jump.is_open(self.bits))
    }

    /// The field after `jump`. `None` if it is not one of [`moves`](Self::moves).
    pub fn apply(self, jump: Jump) -> Option<Self> {
        let [from, over, to] = jump.bits();
        let legal =
            jump.is_open(self.bits) && self.geometry().starting[jump.from() - 1].contains(&jump);
        legal.then(|| self.with(self.bits ^ (from | over | to)))
    }

    /// The legal move that leads from this field to `next`, or why there is none.
    pub fn move_to(self, next: Self) -> Result<Jump, Breach> {
        let mut jumps = self.geometry().jumps_from(self.bits & !next.bits);
        let found = jumps.find(|&jump| self.apply(jump) == Some(next));
        found.ok_or_else(|| Breach::between(self, next))
    }

    /// Checks that `play`, in playing order, is a solution of this field. It needs no search.
    pub fn validate(self, play: &[Self]) -> Result<(), Flaw<Breach>> {
        flaw::validate(self, play, Self::move_to, |last| last.spiders() == 1)
    }

    /// The field as a program is fed it: K, and then each row on a line.
    pub fn input(self) -> String {
        let mut input = format!("{}\n", self.size);
        for row in self.rows() {
            input.extend(row);
            input.push('\n');
        }
        input
    }

    /// The letters of each row.
    fn rows(self) -> impl Iterator<Item = impl Iterator<Item = char>> {
        let letter = move |cell| if self.bits >> cell & 1 == 1 { 's' } else { 'e' };
        (1..=self.size()).rev().scan(0, move |end, length| {
            *end += length;
            Some((*end - length..*end).map(letter))
        })
    }

    pub(super) fn with(self, bits: u128) -> Self {
        Self { bits, ..self }
    }

    /// The cells and jumps of a field of this size.
    pub fn geometry(self) -> &'static Geometry {
        Geometry::of(self.size())
    }
}

impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (indent, row) in self.rows().enumerate() {
            write!(formatter, "{:indent$}", "")?;
            for letter in row {
                formatter.write_char(letter)?;
                formatter.write_char(' ')?;
            }
            formatter.write_char('\n')?;
        }
        Ok(())
    }
}
