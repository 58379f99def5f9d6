//! The illegal moves that faulty programs allow, and the unsolvable fields that they would solve.

use std::collections::HashMap;

use super::cover::union;
use super::search_size::SearchSizes;
use grader_reference::spider::{DIRECTIONS, Geometry, Place};

/// The false moves that a field exposes, since they would solve it, as three sets of bits. The first has bit
/// `8 * rule + variant`, where the variant is mostly a direction.
pub type Exposed = [u128; 3];

/// One bit for each jump over the edge.
pub const EXITS: usize = 1;
/// One bit for each cell that a count of the spiders might skip.
pub const UNCOUNTED: usize = 2;

/// What a bit of each set is worth when fields compete for a place.
pub const WEIGHTS: [u32; 3] = [6, 2, 1];

/// False moves are tried only when at most this many spiders are left. A higher value would find a
/// few more, and make generating a suite much slower.
const MOST_SPIDERS: u32 = 4;

/// Jumps along lines that the field does not have, as the steps to the eaten spider and to the
/// landing: the array's other diagonal, and three readings of the picture's vertical.
const FALSE_LINES: [(Place, Place); 4] = [
    ((1, 1), (2, 2)),
    ((2, -1), (4, -2)),
    ((1, 0), (2, -1)),
    ((1, -1), (2, -1)),
];

#[derive(Clone, Copy)]
enum BrokenRule {
    FalseLine,
    /// Over the edge, where the spider is no longer counted.
    Exit,
    /// Over the edge as the last move, where the spider still counts.
    LastExit,
    /// Over the edge and back in again.
    Excursion,
    OverEmpty,
    OntoSpider,
    FromEmpty,
    TooFar,
    OverTwo,
    Slide,
    /// Eats a neighbour by stepping on it.
    Bite,
    /// Turns a corner above the eaten spider.
    Bent,
    /// Runs off a row into the next, with the cells numbered as in the handout.
    WrapNumbered,
    /// The same in a square array.
    WrapSquare,
    /// Runs off a row into its other end.
    WrapRow,
    /// Overlooks a spider in one of the three corners.
    Corner,
}

/// One illegal move.
struct FalseMove {
    /// The spiders that it needs, and removes.
    spiders: u128,
    /// The cells that it needs empty.
    gaps: u128,
    /// Where a spider lands; 0 for nowhere.
    landing: u128,
    /// Whether it wins by emptying the field, and not by leaving a solvable one.
    is_last: bool,
    exposed: Exposed,
}

/// The false moves of one size. Works out which of them a field exposes, and remembers that.
pub struct FalseMoves {
    board: &'static Geometry,
    all: Vec<FalseMove>,
    exits: u32,
    known: HashMap<u128, Exposed>,
}

impl FalseMoves {
    pub fn new(board: &'static Geometry) -> Self {
        let mut false_moves = Self {
            board,
            all: Vec::new(),
            exits: 0,
            known: HashMap::new(),
        };
        for &from in board.places() {
            false_moves.add_false_lines(from);
            for direction in 0..DIRECTIONS.len() {
                false_moves.add_unchecked(from, direction);
                false_moves.add_exits(from, direction);
            }
            false_moves.add_uncounted(from);
        }
        false_moves
    }

    /// The false moves that would solve an unsolvable field.
    pub fn exposed(&mut self, sizes: &mut SearchSizes, bits: u128) -> Exposed {
        if let Some(&exposed) = self.known.get(&bits) {
            return exposed;
        }
        let mut exposed = Exposed::default();
        for (_, next) in self.board.moves(bits) {
            exposed = union(exposed, self.exposed(sizes, next));
        }
        if bits.count_ones() <= MOST_SPIDERS {
            for wrong in &self.all {
                if bits & (wrong.spiders | wrong.gaps) == wrong.spiders {
                    let after = bits & !wrong.spiders | wrong.landing;
                    if (wrong.is_last && after == 0) || (!wrong.is_last && sizes.solves(after)) {
                        exposed = union(exposed, wrong.exposed);
                    }
                }
            }
        }
        self.known.insert(bits, exposed);
        exposed
    }

    /// Adds a false move if all of its places are on the board. It needs `landing` empty, unless that
    /// is one of `spiders`.
    fn add(
        &mut self,
        (rule, variant): (BrokenRule, usize),
        spiders: &[Place],
        gaps: &[Place],
        landing: Option<Place>,
    ) -> Option<&mut FalseMove> {
        let cells = |places: &[Place]| {
            let add = |bits, &place| Some(bits | self.board.cell(place)?);
            places.iter().try_fold(0_u128, add)
        };
        let (spiders, landing) = (cells(spiders)?, cells(landing.as_slice())?);
        self.all.push(FalseMove {
            spiders,
            gaps: (cells(gaps)? | landing) & !spiders,
            landing,
            is_last: matches!(rule, BrokenRule::LastExit),
            exposed: [1 << (8 * rule as usize + variant), 0, 0],
        });
        self.all.last_mut()
    }

    fn add_false_lines(&mut self, from: Place) {
        for (line, (over, to)) in FALSE_LINES.into_iter().enumerate() {
            for (way, sign) in [1, -1].into_iter().enumerate() {
                let (over, to) = (step(from, over, sign), step(from, to, sign));
                let label = (BrokenRule::FalseLine, 2 * line + way);
                self.add(label, &[from, over], &[], Some(to));
            }
        }
    }

    /// Moves along a true line, with a condition left out or a distance wrong.
    fn add_unchecked(&mut self, from: Place, direction: usize) {
        let [over, to, far] = [1, 2, 3].map(|steps| step(from, DIRECTIONS[direction], steps));
        let mut add = |rule, spiders: &[Place], gaps: &[Place], landing| {
            self.add((rule, direction), spiders, gaps, Some(landing));
        };
        add(BrokenRule::OverEmpty, &[from], &[over], to);
        add(BrokenRule::OntoSpider, &[from, over, to], &[], to);
        add(BrokenRule::FromEmpty, &[over], &[from], to);
        add(BrokenRule::TooFar, &[from, over], &[], far);
        add(BrokenRule::OverTwo, &[from, over, to], &[], far);
        add(BrokenRule::Slide, &[from], &[], over);
        add(BrokenRule::Bite, &[from, over], &[], over);
        for bent in DIRECTIONS.map(|turn| step(over, turn, 1)) {
            if bent != from && bent != to {
                add(BrokenRule::Bent, &[from, over], &[], bent);
            }
        }
    }

    /// Jumps that would land beyond the edge.
    fn add_exits(&mut self, from: Place, direction: usize) {
        let [over, to] = [1, 2].map(|steps| step(from, DIRECTIONS[direction], steps));
        if self.board.cell(to).is_some() {
            return;
        }
        let exit = 1 << self.exits;
        if let Some(wrong) = self.add((BrokenRule::Exit, direction), &[from, over], &[], None) {
            wrong.exposed[EXITS] = exit;
            self.exits += 1;
        }
        self.add((BrokenRule::LastExit, direction), &[from, over], &[], None);
        for back in DIRECTIONS {
            let (second, landing) = (step(to, back, 1), step(to, back, 2));
            if second != over {
                let label = (BrokenRule::Excursion, direction);
                self.add(label, &[from, over, second], &[], Some(landing));
            }
        }
        for rule in [
            BrokenRule::WrapNumbered,
            BrokenRule::WrapSquare,
            BrokenRule::WrapRow,
        ] {
            if let (Some(over), Some(to)) = (self.wrap(rule, over), self.wrap(rule, to))
                && from != over
                && from != to
                && over != to
            {
                self.add((rule, direction), &[from, over], &[], Some(to));
            }
        }
    }

    /// The place that a program reaches when it takes `(row, column)` without checking the column.
    fn wrap(&self, rule: BrokenRule, (row, column): Place) -> Option<Place> {
        let size = self.board.size() as isize;
        let row_start = self.board.cell((row, 0))?.trailing_zeros() as usize;
        match rule {
            BrokenRule::WrapSquare => {
                Some((row + column.div_euclid(size), column.rem_euclid(size)))
            }
            BrokenRule::WrapRow => Some((row, column.rem_euclid(size - row))),
            _ => (self
                .board
                .places()
                .get(row_start.checked_add_signed(column)?))
            .copied(),
        }
    }

    fn add_uncounted(&mut self, place: Place) {
        let last = self.board.size() as isize - 1;
        let corners = [(0, 0), (0, last), (last, 0)];
        let corner = corners.iter().position(|&corner| corner == place);
        let label = (BrokenRule::Corner, corner.unwrap_or(corners.len()));
        if let Some(wrong) = self.add(label, &[place], &[], None) {
            wrong.exposed[UNCOUNTED] = wrong.spiders;
        }
    }
}

fn step((row, column): Place, (down, right): Place, times: isize) -> Place {
    (row + times * down, column + times * right)
}
