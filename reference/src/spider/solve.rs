//! The exact solver: backtracking over bitboards, with a set of dead positions.

use std::collections::HashSet;

use super::Field;
use super::geometry::{Geometry, members};

/// The positions that [`Field::solve`] may visit.
const BUDGET: u64 = 3_000_000;

/// The solver used up its budget before it found a solution or proved that there is none.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot decide whether this field is solvable within the budget of {budget} positions")]
pub struct Undecided {
    budget: u64,
}

impl Field {
    /// A solution in playing order, from this field to an ideal one, or `None` if there is none.
    pub fn solve(self) -> Result<Option<Vec<Self>>, Undecided> {
        self.solve_within(if self.size() <= 7 { u64::MAX } else { BUDGET })
    }

    /// As [`solve`](Self::solve), but it visits at most `budget` positions, whatever the size.
    pub fn solve_within(self, budget: u64) -> Result<Option<Vec<Self>>, Undecided> {
        let geometry = self.geometry();
        let [a, b, c] = geometry
            .colours
            .map(|colour| (colour & self.bits()).count_ones() % 2);
        if a == b && b == c {
            return Ok(None);
        }
        let mut search = Search {
            geometry,
            dead: HashSet::new(),
            left: budget,
            path: Vec::new(),
        };
        let found = search.visit(self).ok_or(Undecided { budget })?;
        Ok(found.then(|| search.path.into_iter().rev().collect()))
    }
}

struct Search {
    geometry: &'static Geometry,
    dead: HashSet<u128>,
    left: u64,
    path: Vec<Field>,
}

impl Search {
    fn visit(&mut self, field: Field) -> Option<bool> {
        let mut found = field.spiders() == 1;
        let image = |symmetry: usize| {
            members(field.bits())
                .map(|cell| 1_u128 << self.geometry.images[cell][symmetry])
                .sum::<u128>()
        };
        if !found && self.dead.insert((0..6).map(image).min()?) {
            self.left = self.left.checked_sub(1)?;
            for jump in field.moves() {
                found = self.visit(field.apply(jump)?)?;
                if found {
                    break;
                }
            }
        }
        if found {
            self.path.push(field);
        }
        Some(found)
    }
}
