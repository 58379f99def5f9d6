//! What every solution of a field forces a program to do.
//!
//! Each step of a solution sets some bits, such as "this jump is played" or "a move that comes
//! earlier in this scan must be taken back first". A field demands the bits that all of its
//! solutions set, so a program that lacks the ability behind a bit cannot solve it.

use std::collections::HashMap;

use super::search_size::SearchSizes;
use grader_reference::spider::{Geometry, Jump, Place};

/// One set of bits for each of the indices below.
pub type Demands = [u128; SETS];

const SETS: usize = 10;

/// Bit `j`: jump `j` of the board is played.
const JUMPS: usize = 0;
/// Bit `j`: jump `j` is played, and is one of the three outermost in its direction. A bound that is
/// too tight loses such a jump.
const OUTERMOST: usize = 1;
/// Bits `3 * n` and the next two: cell `n` is left, jumped over, or landed on.
const CELLS: usize = 2;
/// Bit `6 * a + b`: a spider jumps in direction `a` while it could in direction `b`, which a chain
/// of `else if` that tests `b` first never does.
const FORKS: usize = 3;
/// As [`FORKS`], but only for opposite directions, between which a stray `else` is most likely.
const OPPOSITES: usize = 4;
/// Bit `6 * a + b`: direction `a` is played while direction `b` is legal anywhere. From bit 36,
/// the same where both land on one cell.
const RIVALS: usize = 5;
/// Bit `d`: a move in direction `d` is taken back. This set and the later ones have a byte for each
/// of the [`SCANS`].
const UNDONE: usize = 6;
/// Bit `n`: a dead end of more than `n` moves is left again.
const DEPTH: usize = 7;
/// Bit `n`: a move is taken back after `n` good ones; the last bit stands for any later stage.
const STAGE: usize = 8;
/// Bit `n`: more than `n` moves fail in one position before the good one.
const WIDTH: usize = 9;

/// What a bit of each set is worth when fields compete for a place.
pub const WEIGHTS: [u32; SETS] = [100, 400, 100, 70, 500, 5, 2, 1, 1, 1];

/// The orders in which nested loops meet moves: by rows or by columns, each forwards or backwards,
/// looking for the spider or for the cell that it lands on.
const SCANS: usize = 16;

/// The last bit of each scan's byte.
const LAST_BITS: u128 = u128::MAX / 0xFF * 0x80;

/// The part of `demands` that one size need not repeat for another. No size has room for every fork.
pub fn shared_by_sizes(demands: Demands) -> Demands {
    std::array::from_fn(|set| {
        if matches!(set, FORKS | OPPOSITES) {
            demands[set]
        } else {
            0
        }
    })
}

/// Works out the demands of fields, and remembers them.
pub struct DemandFinder {
    /// `sooner[a][b]` has the lowest bit of a scan's byte set if that scan meets jump `b` before
    /// jump `a`.
    sooner: Vec<Vec<u128>>,
    known: HashMap<u128, Demands>,
}

impl DemandFinder {
    pub fn new(board: &Geometry) -> Self {
        let ranks = |jump| std::array::from_fn(|scan| rank(board, jump, scan));
        let ranks: Vec<[Place; SCANS]> = board.jumps().iter().map(ranks).collect();
        let sooner = |played: &[Place; SCANS], other: &[Place; SCANS]| {
            let scans = (0..SCANS).filter(|&scan| other[scan] < played[scan]);
            scans.map(|scan| 1_u128 << (8 * scan)).sum()
        };
        let row = |played| ranks.iter().map(|other| sooner(played, other)).collect();
        Self {
            sooner: ranks.iter().map(row).collect(),
            known: HashMap::new(),
        }
    }

    /// The demands of a field that `sizes` solves.
    pub fn demands(&mut self, sizes: &mut SearchSizes, bits: u128) -> Demands {
        if bits.count_ones() == 1 {
            return Demands::default();
        }
        if let Some(&demands) = self.known.get(&bits) {
            return demands;
        }
        let board = sizes.board;
        let moves = board.moves(bits).into_iter();
        let moves: Vec<_> = moves
            .filter_map(|(jump, next)| Some((jump, next, sizes.work(next)?)))
            .collect();
        let mut common = [u128::MAX; SETS];
        for &(played, next, _) in moves.iter().filter(|(.., work)| work.solvable) {
            let mut demands = self.demands(sizes, next);
            note_jump(&mut demands, board, played);
            demands[STAGE] = (demands[STAGE] & !LAST_BITS) << 1 | demands[STAGE] & LAST_BITS;
            let mut failures = 0;
            for &(other, _, work) in moves.iter().filter(|(other, ..)| *other != played) {
                note_choice(&mut demands, &board.jumps()[played], &board.jumps()[other]);
                let scans = self.sooner[played][other];
                if work.solvable {
                    // These scans win by the other move and never reach this one, so set all their
                    // bits: the intersection below then ignores them.
                    for set in &mut demands[UNDONE..] {
                        *set |= scans * 0xFF;
                    }
                } else {
                    demands[UNDONE] |= scans << board.jumps()[other].direction_index();
                    demands[DEPTH] |= scans * ((2 << work.depth.min(7)) - 1);
                    demands[STAGE] |= scans;
                    failures |= (failures << 1 | scans) & (scans * 0xFF);
                }
            }
            demands[WIDTH] |= failures;
            for (common, set) in common.iter_mut().zip(demands) {
                *common &= set;
            }
        }
        self.known.insert(bits, common);
        common
    }
}

fn note_jump(demands: &mut Demands, board: &Geometry, index: usize) {
    let jump = &board.jumps()[index];
    demands[JUMPS] |= 1 << index;
    demands[OUTERMOST] |= u128::from(is_outermost(board, jump)) << index;
    for (part, cell) in jump.cells().into_iter().enumerate() {
        demands[CELLS] |= 1 << (3 * cell + part);
    }
}

fn note_choice(demands: &mut Demands, played: &Jump, other: &Jump) {
    if played.direction_index() == other.direction_index() {
        return;
    }
    let pair = 6 * played.direction_index() + other.direction_index();
    demands[RIVALS] |= 1 << pair;
    if played.cells()[0] == other.cells()[0] {
        demands[FORKS] |= 1 << pair;
        demands[OPPOSITES] |=
            u128::from(played.direction_index() + other.direction_index() == 5) << pair;
    }
    if played.cells()[2] == other.cells()[2] {
        demands[RIVALS] |= 1 << (36 + pair);
    }
}

/// Sorts jumps as `scan` meets them.
fn rank(board: &Geometry, jump: &Jump, scan: usize) -> Place {
    let has = |bit: usize| scan >> bit & 1 == 1;
    let (row, column) = board.places()[jump.cells()[if has(3) { 2 } else { 0 }]];
    let row = if has(0) { -row } else { row };
    let column = if has(1) { -column } else { column };
    if has(2) { (column, row) } else { (row, column) }
}

/// Whether `jump` touches two sides of the triangle.
pub fn is_outermost(board: &Geometry, jump: &Jump) -> bool {
    let [from, _, to] = jump.cells().map(|cell| board.margins(cell));
    (0..3).filter(|&side| from[side].min(to[side]) == 0).count() >= 2
}
