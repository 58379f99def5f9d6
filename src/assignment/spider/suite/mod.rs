//! Makes the inputs of the spider assignment.
//!
//! [`pool`] grows fair fields at random, and [`plan`] draws a suite from them. Fields are bit sets
//! here, as [`Field::bits`] gives them.

mod plan;
mod pool;
mod search_size;
#[cfg(test)]
mod tests;

use grader_reference::spider::{Field, Geometry, Place};
use oorandom::Rand32;

use super::Spider;
use crate::assignment::Undecided;
use crate::assignment::authoring::{Draft, Effort, Inputs};
use search_size::SearchSizes;

/// The largest K in a suite or a hunt. The handout names none, so arrays may end here.
const LARGEST: usize = 7;

/// The largest K at which a hunt tries every field.
const LARGEST_EXHAUSTED: usize = 4;

/// Counting a search's positions stops here, to save time. A clumsy program needs minutes for so
/// many, and the worst field of K = 5 needs slightly fewer.
const MOST_COUNTED: u64 = 3_000_000;

impl Spider {
    pub fn generate(&self, seed: u64) -> Result<Vec<Draft<String>>, Undecided> {
        Ok(self.adopt_all(plan::suite(seed)))
    }

    pub fn generate_unseen(
        &self,
        seed: u64,
        known: &[&str],
    ) -> Result<Vec<Draft<String>>, Undecided> {
        let known: Vec<Field> = known.iter().flat_map(|input| self.field(input)).collect();
        Ok(self.adopt_all(plan::unseen_suite(seed, &known)))
    }

    pub fn effort(&self, input: &str) -> Option<Effort> {
        let field = self.field(input).ok()?;
        let board = Geometry::of(field.size());
        let work = SearchSizes::new(board, MOST_COUNTED).work(field.bits());
        let positions = work.map_or(MOST_COUNTED, |work| work.worst);
        Some(Effort {
            positions,
            capped: work.is_none(),
            cpu_ms: (positions * search_size::position_ns(field.size())).div_ceil(1_000_000),
        })
    }

    pub fn small_inputs(&self) -> Vec<String> {
        let of_size = |size| (0..).map_while(move |bits| Field::new(size, bits));
        let mut fields: Vec<Field> = (1..=LARGEST_EXHAUSTED).flat_map(of_size).collect();
        fields.sort_by_key(|field| (field.size(), field.spiders()));
        fields.into_iter().map(|field| self.input(field)).collect()
    }

    /// The small inputs, and of each larger size the fields with no spider, with one, and with no
    /// empty cell.
    pub fn extreme_inputs(&self) -> Vec<String> {
        let odd = (LARGEST_EXHAUSTED + 1..=LARGEST).flat_map(|size| {
            let board = Geometry::of(size);
            let spiders = [0, board.cells().sum()].into_iter().chain(board.cells());
            spiders.map(|it| self.input(board.field(it)))
        });
        self.small_inputs().into_iter().chain(odd).collect()
    }

    pub fn larger_inputs(&self, seed: u64) -> Inputs {
        let boards = (LARGEST_EXHAUSTED + 1..=LARGEST).map(Geometry::of);
        let mut random = Rand32::new(seed);
        let sparse = boards.clone().flat_map(pool::sparse);
        let wandered = boards
            .cycle()
            .map(move |board| pool::random_field(board, &mut random));
        let spider = self.clone();
        Box::new(sparse.chain(wandered).map(move |field| spider.input(field)))
    }

    pub fn shrink(&self, input: &str) -> Vec<String> {
        let Ok(field) = self.field(input) else {
            return Vec::new();
        };
        let board = Geometry::of(field.size());
        let bits = field.bits();
        let played = field.moves().filter_map(|jump| field.apply(jump));
        // Dropping one spider seldom keeps a field solvable; dropping two often does.
        let spiders: Vec<u128> = board.cells().filter(|cell| bits & cell != 0).collect();
        let thinned = spiders.iter().enumerate().flat_map(|(index, first)| {
            let seconds = spiders[index..].iter();
            seconds.map(|second| board.field(bits & !(*first | second)))
        });
        let smaller = cropped(field).chain(played).chain(thinned);
        smaller.map(|field| self.input(field)).collect()
    }
}

impl Spider {
    fn adopt_all(&self, mut drafts: Vec<Draft<String>>) -> Vec<Draft<String>> {
        for draft in &mut drafts {
            draft.input = self.adopt(&draft.input);
        }
        drafts
    }
}

/// The field with one of its three sides cut off, for each side that holds no spider.
fn cropped(field: Field) -> impl Iterator<Item = Field> {
    let crop = move |(rows, columns): Place| {
        let smaller = (field.size() > 1).then(|| Geometry::of(field.size() - 1))?;
        let cells = field.geometry().cells().zip(field.geometry().places());
        let moved = cells
            .filter(|(cell, _)| field.bits() & cell != 0)
            .map(|(_, (row, column))| smaller.cell((row - rows, column - columns)));
        Some(smaller.field(moved.sum::<Option<u128>>()?))
    };
    [(0, 0), (0, 1), (1, 0)].into_iter().filter_map(crop)
}
