//! How much work plain backtracking can need on a field, whatever its order of moves.

use std::collections::HashMap;

use grader_reference::spider::Geometry;

/// A bound on the CPU time that a clumsy, unoptimised program spends on one position: a copy of a
/// large array, and several scans of a square of `size` rows. `docs/internals/cases.md` has the measurement.
pub fn position_ns(size: usize) -> u64 {
    25_000 + 650 * (size * size) as u64
}

/// The size of the search from one field. Counts of positions include the field itself.
#[derive(Clone, Copy)]
pub struct SearchSize {
    pub solvable: bool,
    /// The most positions that a search visits if it stops at its first solution.
    pub worst: u64,
    /// The positions that a search visits if it never stops.
    pub whole: u64,
}

/// Counts positions without visiting any twice.
pub struct SearchSizes {
    pub board: &'static Geometry,
    cap: u64,
    known: HashMap<u128, Option<SearchSize>>,
}

impl SearchSizes {
    pub fn new(board: &'static Geometry, cap: u64) -> Self {
        Self {
            board,
            cap,
            known: HashMap::new(),
        }
    }

    /// `None` if the worst search visits more positions than the cap.
    pub fn work(&mut self, bits: u128) -> Option<SearchSize> {
        if let Some(&work) = self.known.get(&bits) {
            return work;
        }
        let work = self.count(bits);
        self.known.insert(bits, work);
        work
    }

    /// Whether the field is solvable within the cap.
    pub fn solves(&mut self, bits: u128) -> bool {
        self.work(bits).is_some_and(|work| work.solvable)
    }

    /// The unluckiest order tries every losing move in full, and then the winning move that costs
    /// the most. So a field costs more than any that follows it, and one past the cap ends the count.
    fn count(&mut self, bits: u128) -> Option<SearchSize> {
        let mut work = SearchSize {
            solvable: bits.count_ones() == 1,
            worst: 1,
            whole: 1,
        };
        let (mut losing, mut winning) = (0, 0);
        for (_, next) in self.board.moves(bits) {
            let next = self.work(next)?;
            if next.solvable {
                work.solvable = true;
                winning = next.worst.max(winning);
            } else {
                losing += next.worst;
            }
            work.worst = 1 + losing + winning;
            work.whole = work.whole.saturating_add(next.whole);
            if work.worst > self.cap {
                return None;
            }
        }
        Some(work)
    }
}
