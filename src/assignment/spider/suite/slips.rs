//! The illegal moves that faulty programs allow, and the unsolvable fields that they would solve.

use std::collections::HashMap;

use super::board::{Board, DIRECTIONS, Place};
use super::cover::union;
use super::survey::Survey;

/// The slips that would solve a field, as three sets of bits. The first has bit
/// `8 * kind + variant`, where the variant is mostly a direction.
pub type Lures = [u128; 3];

/// One bit for each jump over the edge.
pub const EXITS: usize = 1;
/// One bit for each cell that a count of the spiders might skip.
pub const UNCOUNTED: usize = 2;

/// What a bit of each set is worth when fields compete for a place.
pub const WEIGHTS: [u32; 3] = [6, 2, 1];

/// Slips are tried only this late in a game, which is cheap and finds enough of them.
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
enum Kind {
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
struct Slip {
    /// The spiders that it needs, and removes.
    spiders: u128,
    /// The cells that it needs empty.
    gaps: u128,
    /// Where a spider lands; 0 for nowhere.
    landing: u128,
    /// Whether it wins by emptying the field, and not by leaving a solvable one.
    is_last: bool,
    lures: Lures,
}

/// Works out the lures of fields, and remembers them.
pub struct Tempter {
    board: &'static Board,
    slips: Vec<Slip>,
    exits: u32,
    known: HashMap<u128, Lures>,
}

impl Tempter {
    pub fn new(board: &'static Board) -> Self {
        let mut tempter = Self {
            board,
            slips: Vec::new(),
            exits: 0,
            known: HashMap::new(),
        };
        for &from in &board.places {
            tempter.add_false_lines(from);
            for direction in 0..DIRECTIONS.len() {
                tempter.add_unchecked(from, direction);
                tempter.add_exits(from, direction);
            }
            tempter.add_uncounted(from);
        }
        tempter
    }

    /// The lures of an unsolvable field.
    pub fn lures(&mut self, survey: &mut Survey, bits: u128) -> Lures {
        if let Some(&lures) = self.known.get(&bits) {
            return lures;
        }
        let mut lures = Lures::default();
        for (_, next) in self.board.moves(bits) {
            lures = union(lures, self.lures(survey, next));
        }
        if bits.count_ones() <= MOST_SPIDERS {
            for slip in &self.slips {
                if bits & (slip.spiders | slip.gaps) == slip.spiders {
                    let after = bits & !slip.spiders | slip.landing;
                    if (slip.is_last && after == 0) || (!slip.is_last && survey.solves(after)) {
                        lures = union(lures, slip.lures);
                    }
                }
            }
        }
        self.known.insert(bits, lures);
        lures
    }

    /// Adds a slip if all of its places are on the board. It needs `landing` empty, unless that
    /// is one of `spiders`.
    fn add(
        &mut self,
        (kind, variant): (Kind, usize),
        spiders: &[Place],
        gaps: &[Place],
        landing: Option<Place>,
    ) -> Option<&mut Slip> {
        let cells = |places: &[Place]| {
            let add = |bits, &place| Some(bits | self.board.cell(place)?);
            places.iter().try_fold(0_u128, add)
        };
        let (spiders, landing) = (cells(spiders)?, cells(landing.as_slice())?);
        self.slips.push(Slip {
            spiders,
            gaps: (cells(gaps)? | landing) & !spiders,
            landing,
            is_last: matches!(kind, Kind::LastExit),
            lures: [1 << (8 * kind as usize + variant), 0, 0],
        });
        self.slips.last_mut()
    }

    fn add_false_lines(&mut self, from: Place) {
        for (line, (over, to)) in FALSE_LINES.into_iter().enumerate() {
            for (way, sign) in [1, -1].into_iter().enumerate() {
                let (over, to) = (step(from, over, sign), step(from, to, sign));
                let label = (Kind::FalseLine, 2 * line + way);
                self.add(label, &[from, over], &[], Some(to));
            }
        }
    }

    /// Moves along a true line, with a condition left out or a distance wrong.
    fn add_unchecked(&mut self, from: Place, direction: usize) {
        let [over, to, far] = [1, 2, 3].map(|steps| step(from, DIRECTIONS[direction], steps));
        let mut add = |kind, spiders: &[Place], gaps: &[Place], landing| {
            self.add((kind, direction), spiders, gaps, Some(landing));
        };
        add(Kind::OverEmpty, &[from], &[over], to);
        add(Kind::OntoSpider, &[from, over, to], &[], to);
        add(Kind::FromEmpty, &[over], &[from], to);
        add(Kind::TooFar, &[from, over], &[], far);
        add(Kind::OverTwo, &[from, over, to], &[], far);
        add(Kind::Slide, &[from], &[], over);
        add(Kind::Bite, &[from, over], &[], over);
        for bent in DIRECTIONS.map(|turn| step(over, turn, 1)) {
            if bent != from && bent != to {
                add(Kind::Bent, &[from, over], &[], bent);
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
        if let Some(slip) = self.add((Kind::Exit, direction), &[from, over], &[], None) {
            slip.lures[EXITS] = exit;
            self.exits += 1;
        }
        self.add((Kind::LastExit, direction), &[from, over], &[], None);
        for back in DIRECTIONS {
            let (second, landing) = (step(to, back, 1), step(to, back, 2));
            if second != over {
                let label = (Kind::Excursion, direction);
                self.add(label, &[from, over, second], &[], Some(landing));
            }
        }
        for kind in [Kind::WrapNumbered, Kind::WrapSquare, Kind::WrapRow] {
            if let (Some(over), Some(to)) = (self.wrap(kind, over), self.wrap(kind, to))
                && from != over
                && from != to
                && over != to
            {
                self.add((kind, direction), &[from, over], &[], Some(to));
            }
        }
    }

    /// The place that a program reaches when it takes `(row, column)` without checking the column.
    fn wrap(&self, kind: Kind, (row, column): Place) -> Option<Place> {
        let size = self.board.size as isize;
        let row_start = self.board.cell((row, 0))?.trailing_zeros() as usize;
        match kind {
            Kind::WrapSquare => Some((row + column.div_euclid(size), column.rem_euclid(size))),
            Kind::WrapRow => Some((row, column.rem_euclid(size - row))),
            _ => (self.board.places.get(row_start.checked_add_signed(column)?)).copied(),
        }
    }

    fn add_uncounted(&mut self, place: Place) {
        let last = self.board.size as isize - 1;
        let corners = [(0, 0), (0, last), (last, 0)];
        let corner = corners.iter().position(|&corner| corner == place);
        let label = (Kind::Corner, corner.unwrap_or(corners.len()));
        if let Some(slip) = self.add(label, &[place], &[], None) {
            slip.lures[UNCOUNTED] = slip.spiders;
        }
    }
}

fn step((row, column): Place, (down, right): Place, times: isize) -> Place {
    (row + times * down, column + times * right)
}
