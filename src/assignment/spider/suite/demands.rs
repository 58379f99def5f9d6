//! What every solution of a field forces a program to do.
//!
//! Each step of a solution sets some bits, such as "this jump is played" or "a move that comes
//! earlier in this scan must be taken back first". A field demands the bits that all of its
//! solutions set, so a program that lacks the ability behind a bit cannot solve it.

use std::collections::HashMap;

use super::board::{Board, Jump, Place};
use super::survey::Survey;

/// One set of bits for each of the indices below.
pub type Demands = [u128; 7];

/// Bit `j`: jump `j` of the board is played.
pub const JUMPS: usize = 0;
/// Bit `36 * part + 6 * a + b`: a jump in direction `a` is played while one in direction `b` is
/// legal with the same from, over or to. A chain of `else if` that tests `b` first never plays it.
pub const FORKS: usize = 1;
/// Bit `6 * a + b`: direction `a` is played while direction `b` is legal anywhere.
pub const RIVALS: usize = 2;
/// This set and those below have a byte for each scan. Bit `d`: direction `d` is taken back.
pub const UNDONE: usize = 3;
/// Bit `n`: a dead end of more than `n` moves is left again.
pub const DEPTH: usize = 4;
/// Bit `n`: a move is taken back after `n` good ones; the last bit stands for any later stage.
pub const STAGE: usize = 5;
/// Bit `n`: more than `n` moves fail in one position before the good one.
pub const WIDTH: usize = 6;

/// What a bit of each set is worth when fields compete for a place.
pub const WEIGHTS: [u32; 7] = [60, 15, 3, 2, 1, 1, 1];

/// The orders in which nested loops meet moves: by rows or by columns, each forwards or backwards,
/// looking for the spider or for the cell that it lands on.
const SCANS: usize = 16;

/// The last bit of each scan's byte.
const LAST_BITS: u128 = u128::MAX / 0xFF * 0x80;

/// Works out the demands of fields, and remembers them.
pub struct Examiner {
    /// For two jumps: the first bit of the byte of each scan that meets the second one sooner.
    sooner: Vec<Vec<u128>>,
    known: HashMap<u128, Demands>,
}

impl Examiner {
    pub fn new(board: &Board) -> Self {
        let ranks = |jump| std::array::from_fn(|scan| rank(jump, scan));
        let ranks: Vec<[Place; SCANS]> = board.jumps.iter().map(ranks).collect();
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

    /// The demands of a field that `survey` solves.
    pub fn demands(&mut self, survey: &mut Survey<'_>, bits: u128) -> Demands {
        if bits.count_ones() == 1 {
            return Demands::default();
        }
        if let Some(&demands) = self.known.get(&bits) {
            return demands;
        }
        let board = survey.board;
        let moves = board.moves(bits).into_iter();
        let moves: Vec<_> = moves
            .filter_map(|(jump, next)| Some((jump, next, survey.work(next)?)))
            .collect();
        let mut common = [u128::MAX; 7];
        for &(played, next, _) in moves.iter().filter(|(.., work)| work.solvable) {
            let mut demands = self.demands(survey, next);
            demands[JUMPS] |= 1 << played;
            demands[STAGE] = (demands[STAGE] & !LAST_BITS) << 1 | demands[STAGE] & LAST_BITS;
            let mut failures = 0;
            for &(other, _, work) in moves.iter().filter(|(other, ..)| *other != played) {
                note_choice(&mut demands, &board.jumps[played], &board.jumps[other]);
                let scans = self.sooner[played][other];
                if work.solvable {
                    // These scans win by the other move, so this solution says nothing of them.
                    for set in &mut demands[UNDONE..] {
                        *set |= scans * 0xFF;
                    }
                } else {
                    demands[UNDONE] |= scans << board.jumps[other].direction;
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

fn note_choice(demands: &mut Demands, played: &Jump, other: &Jump) {
    if played.direction == other.direction {
        return;
    }
    let pair = 6 * played.direction + other.direction;
    demands[RIVALS] |= 1 << pair;
    for part in 0..3 {
        if played.places[part] == other.places[part] {
            demands[FORKS] |= 1 << (36 * part + pair);
        }
    }
}

/// Sorts jumps as `scan` meets them.
fn rank(jump: &Jump, scan: usize) -> Place {
    let has = |bit: usize| scan >> bit & 1 == 1;
    let (row, column) = jump.places[if has(3) { 2 } else { 0 }];
    let row = if has(0) { -row } else { row };
    let column = if has(1) { -column } else { column };
    if has(2) { (column, row) } else { (row, column) }
}
