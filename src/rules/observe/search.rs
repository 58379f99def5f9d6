//! Tells from the calls of a few runs whether a recursive function does the searching.
//!
//! All inputs have the same size and the same number of pieces. So recursion that only reads,
//! counts or prints goes equally deep on all of them, while a search goes deeper where more moves
//! are possible.

use super::calls::{Recursion, RecursiveFunctions};
use crate::assignment::SearchInput;

/// How much deeper a search must go on an input with many moves than on one with none. A higher
/// value would send honest searches to review, since one may be faulty or may prune; a lower one
/// would take more helper functions for a search.
const LEAST_EXTRA_DEPTH: i64 = 3;

/// How often a search may be started in one run. An honest one is started at most once for each
/// first move, each depth or each goal. If a loop does the searching, its recursive helper is
/// started at each of over a hundred positions. This lies between the two.
const MOST_STARTS: i64 = 40;

/// Counts of calls that differ by no more than this are taken as equal, because preparing, checking
/// or printing can explain that much.
const FEW_CALLS: i64 = 40;

/// The recursion that was seen on one input.
pub struct WatchedRun {
    pub probe: &'static SearchInput,
    pub calls: RecursiveFunctions,
    pub is_right: bool,
}

/// Whether any function is seen to search in `runs`.
pub fn is_seen(runs: &[WatchedRun]) -> bool {
    let mut functions = runs.iter().flat_map(|run| run.calls.keys());
    functions.any(|function| {
        let of = |kind| -> Vec<Recursion> {
            let calls = of_kind(runs, kind).map(|run| run.calls.get(function).copied());
            calls.map(Option::unwrap_or_default).collect()
        };
        deepens_with_the_moves(&of(InputKind::None), &of(InputKind::Lost))
            || backtracks(&of(InputKind::Won))
    })
}

/// Whether a function goes deeper on unsolvable inputs (`lost`) than on the one with no move
/// (`stuck`), and most of the extra calls happen inside it. No moves are printed for these inputs,
/// so printing cannot explain the depth.
fn deepens_with_the_moves(stuck: &[Recursion], lost: &[Recursion]) -> bool {
    let follows = |run: &&Recursion| {
        run.starts <= MOST_STARTS
            && stuck.iter().all(|stuck| {
                run.depth >= stuck.depth.max(1) + LEAST_EXTRA_DEPTH
                    && run.outside - stuck.outside <= run.inside + FEW_CALLS
            })
    };
    lost.iter().filter(follows).count() >= 2
}

/// Whether a function branches, and makes more calls for one solvable input than for another whose
/// solution is as long. This finds a search that sees at once that an input is unsolvable, or that
/// works back from the goal.
fn backtracks(won: &[Recursion]) -> bool {
    let least = won.iter().map(|run| run.inside).min().unwrap_or_default();
    won.iter().any(|run| {
        run.branches
            && run.depth > LEAST_EXTRA_DEPTH
            && run.starts <= MOST_STARTS
            && run.inside > least + FEW_CALLS
    })
}

/// The depths in `runs`, for a reader.
pub fn describe(runs: &[WatchedRun]) -> String {
    let depths = |kind| {
        let depth = |run: &WatchedRun| run.calls.values().map(|it| it.depth).max().unwrap_or(0);
        let depths = of_kind(runs, kind).map(|run| depth(run).to_string());
        depths.collect::<Vec<_>>().join(", ")
    };
    let moves = |kind| of_kind(runs, kind).fold(0, |most, run| run.probe.moves.max(most));
    let mut seen = format!(
        "Its depth was {} on an input with no move; {} on unsolvable inputs that allow {} moves; \
         and {} on inputs that are solved in {}",
        depths(InputKind::None),
        depths(InputKind::Lost),
        moves(InputKind::Lost),
        depths(InputKind::Won),
        moves(InputKind::Won),
    );
    let lost = || of_kind(runs, InputKind::Lost).flat_map(|run| run.calls.values());
    if let Some(it) = lost().find(|it| it.starts > MOST_STARTS) {
        seen += &format!(". It was started {} times in one run", it.starts);
    } else if let Some(it) = lost().find(|it| it.outside > it.inside + FEW_CALLS) {
        let (inside, all) = (it.inside, it.inside + it.outside);
        seen += &format!(". It made {inside} of the {all} calls in one run");
    }
    seen
}

/// How an input can end: with no move at all, unsolved after some moves, or solved.
#[derive(Clone, Copy, PartialEq, Eq)]
enum InputKind {
    None,
    Lost,
    Won,
}

fn of_kind(runs: &[WatchedRun], kind: InputKind) -> impl Iterator<Item = &WatchedRun> {
    runs.iter().filter(move |run| match run.probe {
        SearchInput { moves: 0, .. } => kind == InputKind::None,
        SearchInput { is_solvable, .. } => {
            kind == if *is_solvable {
                InputKind::Won
            } else {
                InputKind::Lost
            }
        }
    })
}
