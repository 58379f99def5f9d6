//! The solver. It never guesses: a solution is a legal sequence, and the lack of one is proved.
//!
//! A parity test on three colours of cells proves a quarter of all fields unsolvable at once.
//! Narrow beam searches then find most solutions, even on large fields, and an exhaustive search
//! decides the rest.

mod beam;
mod count;
mod exhaust;
mod tables;

use super::Field;
use tables::Tables;

/// The largest K for which [`Field::solve`] searches to the end.
const ALWAYS_DECIDED: usize = 7;
/// The positions that [`Field::solve`] may look at on a larger field. More would decide more
/// fields, and take longer to give up.
const BUDGET: u64 = 20_000_000;
/// How many positions each beam search keeps at each depth. A narrow search is quick and a wide one
/// finds more, so they are tried in this order.
const BEAM_WIDTHS: [usize; 4] = [2, 16, 128, 1024];

/// The solver used up its budget before it found a solution or proved that there is none.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot decide whether this field is solvable within the budget of {budget} positions")]
pub struct Undecided {
    budget: u64,
}

impl Field {
    /// A solution in playing order, from this field to an ideal one, or `None` if there is none.
    ///
    /// Every field with K ≤ 7 is decided. On a larger one the search looks at 20 million positions
    /// at most. It holds less than 64 MB, and its result is the same on every machine.
    pub fn solve(self) -> Result<Option<Vec<Self>>, Undecided> {
        self.solve_within(if self.size() <= ALWAYS_DECIDED {
            u64::MAX
        } else {
            BUDGET
        })
    }

    /// As [`solve`](Self::solve), but it looks at `budget` positions at most, whatever the size.
    pub fn solve_within(self, budget: u64) -> Result<Option<Vec<Self>>, Undecided> {
        let tables = Tables::of(self.size());
        if tables.is_ruled_out_by_colours(self.bits()) {
            return Ok(None);
        }
        let path = search(tables, self.bits(), &mut PositionsLeft(budget))
            .map_err(|Spent| Undecided { budget })?;
        Ok(path.map(|path| path.into_iter().map(|bits| self.with(bits)).collect()))
    }
}

/// The positions of a solution, as bitboards.
fn search(
    tables: &Tables,
    start: u128,
    budget: &mut PositionsLeft,
) -> Result<Option<Vec<u128>>, Spent> {
    for width in BEAM_WIDTHS {
        match beam::search(tables, start, width, budget)? {
            beam::Outcome::Solved(path) => return Ok(Some(path)),
            beam::Outcome::Unsolvable => return Ok(None),
            beam::Outcome::TooNarrow => {}
        }
    }
    exhaust::search(tables, start, budget)
}

/// The positions that a search may still look at.
struct PositionsLeft(u64);

/// The budget ran out.
struct Spent;

impl PositionsLeft {
    fn spend_one(&mut self) -> Result<(), Spent> {
        self.0 = self.0.checked_sub(1).ok_or(Spent)?;
        Ok(())
    }
}
