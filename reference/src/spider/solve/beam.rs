//! A search that keeps only the most compact positions at each depth.

use super::tables::Tables;
use super::{PositionsLeft, Spent};

pub enum Outcome {
    Solved(Vec<u128>),
    /// Every position was kept, and none is ideal.
    Unsolvable,
    /// No solution was found, but some positions were dropped.
    TooNarrow,
}

/// A position, and the index of the one before it at the depth above.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    spiders: u128,
    parent: usize,
}

pub fn search(
    tables: &Tables,
    start: u128,
    width: usize,
    budget: &mut PositionsLeft,
) -> Result<Outcome, Spent> {
    let mut depths = vec![vec![Node {
        spiders: start,
        parent: 0,
    }]];
    let mut is_exhaustive = true;
    for _ in 1..start.count_ones() {
        let mut next = Vec::new();
        for (parent, node) in depths[depths.len() - 1].iter().enumerate() {
            for step in tables.steps(node.spiders) {
                budget.spend_one()?;
                next.push(Node {
                    spiders: node.spiders ^ step.flips[0],
                    parent,
                });
            }
        }
        next.sort_unstable();
        next.dedup_by_key(|node| node.spiders);
        next.retain(|node| !tables.has_stranded_spider(node.spiders));
        if next.is_empty() {
            return Ok(if is_exhaustive {
                Outcome::Unsolvable
            } else {
                Outcome::TooNarrow
            });
        }
        if next.len() > width {
            is_exhaustive = false;
            next.sort_by_cached_key(|node| tables.scatter(node.spiders));
            next.truncate(width);
            next.shrink_to_fit();
        }
        depths.push(next);
    }
    // Each jump removes one spider, so whatever is left at the last depth is ideal.
    let mut index = 0;
    let mut path = Vec::new();
    for nodes in depths.iter().rev() {
        path.push(nodes[index].spiders);
        index = nodes[index].parent;
    }
    path.reverse();
    Ok(Outcome::Solved(path))
}
