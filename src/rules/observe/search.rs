//! Tells from the calls of a few runs whether a recursive function does the searching.
//!
//! The inputs have one size and as many pieces each, so recursion that reads, counts or prints
//! them goes as deep on the one with no move as on those with a long play.

use super::calls::{Calls, Recursion};
use crate::assignment::SearchInput;

/// How much deeper than with no move a search goes in a long play. It is far below the play's
/// length, since a search may be faulty, or prune.
const LEAST_GROWTH: i64 = 3;

/// How often a search may be started in one run: once for each first move, each depth or each
/// goal. A helper of a loop that searches is started at each of over a hundred positions.
const MOST_STARTS: i64 = 40;

/// A difference in the number of calls that preparing, checking or printing can explain.
const FEW_CALLS: i64 = 40;

/// One run.
pub struct Watched {
    pub probe: &'static SearchInput,
    pub calls: Calls,
    pub is_right: bool,
}

/// Whether any function is seen to search in `runs`.
pub fn is_seen(runs: &[Watched]) -> bool {
    let mut functions = runs.iter().flat_map(|run| run.calls.keys());
    functions.any(|function| {
        let of = |kind| -> Vec<Recursion> {
            let calls = of_kind(runs, kind).map(|run| run.calls.get(function).copied());
            calls.map(Option::unwrap_or_default).collect()
        };
        follows_the_play(&of(Play::None), &of(Play::Lost)) || backtracks(&of(Play::Won))
    })
}

/// Whether it goes deeper in lost plays, where nothing is printed, and takes the work with it.
fn follows_the_play(stuck: &[Recursion], lost: &[Recursion]) -> bool {
    let follows = |run: &&Recursion| {
        run.starts <= MOST_STARTS
            && stuck.iter().all(|stuck| {
                run.depth >= stuck.depth.max(1) + LEAST_GROWTH
                    && run.outside - stuck.outside <= run.inside + FEW_CALLS
            })
    };
    lost.iter().filter(follows).count() >= 2
}

/// Whether it branches, and works harder for one win than for another of the same length. This
/// finds a search that sees a loss at once, or that works back from the goal.
fn backtracks(won: &[Recursion]) -> bool {
    let least = won.iter().map(|run| run.inside).min().unwrap_or_default();
    won.iter().any(|run| {
        run.branches
            && run.depth > LEAST_GROWTH
            && run.starts <= MOST_STARTS
            && run.inside > least + FEW_CALLS
    })
}

/// The depths in `runs`, for a reader.
pub fn describe(runs: &[Watched]) -> String {
    let depths = |kind| {
        let depth = |run: &Watched| run.calls.values().map(|it| it.depth).max().unwrap_or(0);
        let depths = of_kind(runs, kind).map(|run| depth(run).to_string());
        depths.collect::<Vec<_>>().join(", ")
    };
    let moves = |kind| of_kind(runs, kind).fold(0, |most, run| run.probe.moves.max(most));
    let mut seen = format!(
        "Its depth was {} on an input with no move; {} on unsolvable inputs that allow {} moves; \
         and {} on inputs that are solved in {}",
        depths(Play::None),
        depths(Play::Lost),
        moves(Play::Lost),
        depths(Play::Won),
        moves(Play::Won),
    );
    let lost = || of_kind(runs, Play::Lost).flat_map(|run| run.calls.values());
    if let Some(it) = lost().find(|it| it.starts > MOST_STARTS) {
        seen += &format!(". It was started {} times in one run", it.starts);
    } else if let Some(it) = lost().find(|it| it.outside > it.inside + FEW_CALLS) {
        let (inside, all) = (it.inside, it.inside + it.outside);
        seen += &format!(". It made {inside} of the {all} calls in one run");
    }
    seen
}

/// The longest play that an input allows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Play {
    None,
    Lost,
    Won,
}

fn of_kind(runs: &[Watched], kind: Play) -> impl Iterator<Item = &Watched> {
    runs.iter().filter(move |run| match run.probe {
        SearchInput { moves: 0, .. } => kind == Play::None,
        SearchInput { is_solvable, .. } => {
            kind == if *is_solvable { Play::Won } else { Play::Lost }
        }
    })
}
