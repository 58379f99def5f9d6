//! Backtracking through every position. It remembers those that have no solution, and their mirror
//! images and rotations count as the same.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::tables::{Images, Tables};
use super::{PositionsLeft, Spent};

/// The most dead positions that are remembered, which fill a table of 36 MB. Forgetting the others
/// costs only time.
const REMEMBERED: usize = 1_800_000;

pub fn search(
    tables: &Tables,
    start: u128,
    budget: &mut PositionsLeft,
) -> Result<Option<Vec<u128>>, Spent> {
    let mut search = Search {
        tables,
        budget,
        dead: HashSet::default(),
        path: Vec::new(),
    };
    Ok(search.wins(tables.images(start))?.then_some(search.path))
}

struct Search<'a> {
    tables: &'a Tables,
    budget: &'a mut PositionsLeft,
    /// The positions that have no solution. Each is stored as the smallest of its six symmetric
    /// images.
    dead: HashSet<u128, BuildHasherDefault<Mixer>>,
    path: Vec<u128>,
}

impl Search<'_> {
    fn wins(&mut self, images: Images) -> Result<bool, Spent> {
        self.budget.spend_one()?;
        let spiders = images[0];
        let lowest = images.into_iter().fold(spiders, u128::min);
        if self.dead.contains(&lowest) || self.tables.has_stranded_spider(spiders) {
            return Ok(false);
        }
        self.path.push(spiders);
        if spiders.is_power_of_two() {
            return Ok(true);
        }
        for step in self.tables.steps(spiders) {
            if self.wins(std::array::from_fn(|symmetry| {
                images[symmetry] ^ step.flips[symmetry]
            }))? {
                return Ok(true);
            }
        }
        self.path.pop();
        if self.dead.len() < REMEMBERED {
            self.dead.insert(lowest);
        }
        Ok(false)
    }
}

/// A hash of one multiplication a word. The standard one slows the search down.
#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.as_chunks().0 {
            let product = u128::from(self.0 ^ u64::from_ne_bytes(*word)) * 0x9E37_79B9_7F4A_7C15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
