//! How many positions plain backtracking visits, counted without visiting any twice.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use super::exhaust::Mixer;
use super::tables::Tables;
use crate::spider::Field;

/// The count stops after this many distinct positions. More would tell hard fields apart better,
/// and take longer.
const DISTINCT: usize = 20_000;

impl Field {
    /// The positions that backtracking visits up to its first solution, when it remembers none
    /// and tries the cells in their order. A search through more than 20,000 distinct positions
    /// is counted only that far, so the count takes a few milliseconds at most.
    pub fn backtracking_positions(self) -> u64 {
        let mut count = Count {
            tables: Tables::of(self.size()),
            dead: HashMap::default(),
            visited: 0,
        };
        count.ends_at(self.bits());
        count.visited
    }
}

struct Count<'a> {
    tables: &'a Tables,
    /// The size of the search below each position that has no solution.
    dead: HashMap<u128, u64, BuildHasherDefault<Mixer>>,
    visited: u64,
}

impl Count<'_> {
    fn ends_at(&mut self, spiders: u128) -> bool {
        let (before, known) = (self.visited, self.dead.get(&spiders).copied());
        self.visited = before.saturating_add(known.unwrap_or(1));
        if known.is_some() {
            return false;
        }
        let mut steps = self.tables.steps(spiders);
        let ends = spiders.is_power_of_two()
            || self.dead.len() >= DISTINCT
            || steps.any(|step| self.ends_at(spiders ^ step.flips[0]));
        self.dead.insert(spiders, self.visited - before);
        ends
    }
}
