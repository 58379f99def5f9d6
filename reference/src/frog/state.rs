//! A row of squares, its legal moves, and the way from it to the goal.

use std::collections::HashSet;
use std::fmt::{self, Write};

use super::{Breach, LARGEST_COUNT};

/// One row of squares. It displays as the handout prints it: `xx_ooo`.
///
/// It may be one that no play reaches, such as a row with two gaps, so that whatever a program
/// prints can be validated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    squares: u8,
    /// Bit `n - 1` stands for square `n`.
    pub(super) frogs: u128,
    pub(super) toads: u128,
}

/// An animal's way from one square to another. It displays as
/// "the frog on 2 slides to 3".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) is_frog: bool,
}

impl Move {
    /// The square that the animal leaves.
    pub fn from(self) -> usize {
        self.from
    }

    /// The square where it lands.
    pub fn to(self) -> usize {
        self.to
    }

    /// Whether the animal is a frog, and not a toad.
    pub fn is_frog(self) -> bool {
        self.is_frog
    }

    /// Whether the animal goes further than the next square.
    pub fn is_jump(self) -> bool {
        self.from.abs_diff(self.to) > 1
    }

    pub(super) fn animal(self) -> &'static str {
        if self.is_frog { "frog" } else { "toad" }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.is_jump() { "jumps" } else { "slides" };
        write!(
            formatter,
            "the {} on {} {verb} to {}",
            self.animal(),
            self.from,
            self.to
        )
    }
}

impl State {
    /// The state that `symbols` spell. `None` if one is not `x`, `o` or `_`, or if there are more
    /// than the largest puzzle has squares.
    pub fn new(symbols: &[u8]) -> Option<Self> {
        if symbols.len() > 2 * LARGEST_COUNT + 1 {
            return None;
        }
        let (mut frogs, mut toads, mut gaps) = (0, 0, 0_u128);
        for (index, &symbol) in symbols.iter().enumerate() {
            frogs |= u128::from(symbol == b'x') << index;
            toads |= u128::from(symbol == b'o') << index;
            gaps |= u128::from(symbol == b'_') << index;
        }
        let squares = symbols.len() as u8;
        (frogs | toads | gaps == low(symbols.len())).then_some(Self {
            squares,
            frogs,
            toads,
        })
    }

    /// The legal moves, from left to right.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        // Without exactly one gap, the row is no position of the puzzle.
        let gaps = low(self.squares()) & !(self.frogs | self.toads);
        let to = if gaps.is_power_of_two() {
            gaps.trailing_zeros() as usize + 1
        } else {
            0
        };
        let frog = |away: u32| self.frogs << away & gaps != 0;
        let toad = |away: u32| self.toads >> away & gaps != 0;
        let frog_jump = frog(2) && self.toads << 1 & gaps != 0;
        let toad_jump = toad(2) && self.frogs >> 1 & gaps != 0;
        let ways = [(frog_jump, -2), (frog(1), -1), (toad(1), 1), (toad_jump, 2)];
        ways.into_iter()
            .filter(move |&(legal, _)| legal && to > 0)
            .map(move |(_, offset)| Move {
                from: to.wrapping_add_signed(offset),
                to,
                is_frog: offset < 0,
            })
    }

    /// The state after `step`. `None` if it is not one of [`moves`](Self::moves).
    pub fn apply(self, step: Move) -> Option<Self> {
        self.moves()
            .any(|legal| legal == step)
            .then(|| self.after(step))
    }

    /// The legal move that leads from this state to `next`, or why there is none.
    pub fn move_to(self, next: Self) -> Result<Move, Breach> {
        let found = self.moves().find(|&step| self.after(step) == next);
        found.ok_or_else(|| Breach::between(self, next))
    }

    /// The states from this one to the goal, or `None` if the puzzle can no longer be won.
    pub fn solve(self) -> Option<Vec<Self>> {
        let mut path = vec![self];
        self.search(self.goal(), &mut path, &mut HashSet::new())
            .then_some(path)
    }

    fn search(self, goal: Self, path: &mut Vec<Self>, dead: &mut HashSet<Self>) -> bool {
        if self == goal {
            return true;
        }
        if self.is_jammed() || !dead.insert(self) {
            return false;
        }
        for next in self.moves().map(|step| self.after(step)) {
            path.push(next);
            if next.search(goal, path, dead) {
                return true;
            }
            path.pop();
        }
        false
    }

    /// Whether an animal is shut out for good. The gap can never pass `xx` on its way right, so a
    /// toad beyond them stays there; and likewise for `oo` and a frog on the left.
    fn is_jammed(self) -> bool {
        let gap = (self.frogs | self.toads).trailing_ones();
        let frog_pairs = (self.frogs & self.frogs >> 1) >> gap << gap;
        let toad_pairs = self.toads & self.toads >> 1 & low(gap as usize);
        frog_pairs != 0 && self.toads >> frog_pairs.trailing_zeros() != 0
            || toad_pairs != 0 && self.frogs & low(toad_pairs.ilog2() as usize) != 0
    }

    pub(super) fn after(mut self, step: Move) -> Self {
        let animals = if step.is_frog {
            &mut self.frogs
        } else {
            &mut self.toads
        };
        *animals ^= 1 << (step.from - 1) | 1 << (step.to - 1);
        self
    }

    pub(super) fn squares(self) -> usize {
        self.squares.into()
    }

    /// The start with so many animals.
    pub(super) fn sorted(frogs: usize, toads: usize) -> Self {
        Self {
            squares: (frogs + 1 + toads) as u8,
            frogs: low(frogs),
            toads: low(toads) << (frogs + 1),
        }
    }

    /// The same animals, with the toads on the left and the frogs on the right.
    pub(super) fn goal(self) -> Self {
        let [frogs, toads] = [self.frogs, self.toads].map(|bits| bits.count_ones() as usize);
        Self {
            frogs: low(frogs) << (toads + 1),
            toads: low(toads),
            ..self
        }
    }
}

/// The lowest `count` bits.
fn low(count: usize) -> u128 {
    (1 << count) - 1
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.squares).try_for_each(|index| {
            formatter.write_char(match (self.frogs >> index & 1, self.toads >> index & 1) {
                (1, _) => 'x',
                (_, 1) => 'o',
                _ => '_',
            })
        })
    }
}
