//! Why one state does not follow from another.

use std::fmt;

use super::{Move, State};

/// The rule that a step from one state to the next breaks. It displays as a sentence for a
/// beginner.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Breach {
    /// The two states differ in length.
    Resized,
    /// The two states are the same.
    Repeated,
    /// Animals appeared or vanished. Each pair is the count before and the count after.
    Miscounted {
        /// The frogs.
        frogs: (usize, usize),
        /// The toads.
        toads: (usize, usize),
    },
    /// A frog moved left, or a toad right.
    Backwards(Move),
    /// An animal jumped over one of its own kind.
    OverOwnKind(Move),
    /// An animal moved more than two squares.
    TooFar(Move),
    /// The step is two legal moves in one.
    TwoMoves(Move, Move),
    /// The squares that changed, which are not those of any one move.
    NoMove(Vec<usize>),
}

impl Breach {
    /// What is wrong with going from `before` to `after`, which no legal move does.
    pub(super) fn between(before: State, after: State) -> Self {
        if before.squares() != after.squares() {
            return Self::Resized;
        }
        if before == after {
            return Self::Repeated;
        }
        let counts = |old: u128, new: u128| (old.count_ones() as usize, new.count_ones() as usize);
        let (frogs, toads) = (
            counts(before.frogs, after.frogs),
            counts(before.toads, after.toads),
        );
        if frogs.0 != frogs.1 || toads.0 != toads.1 {
            return Self::Miscounted { frogs, toads };
        }
        let changed = (before.frogs ^ after.frogs) | (before.toads ^ after.toads);
        let is_frog = before.toads == after.toads;
        let kin = if is_frog { before.frogs } else { before.toads };
        let [from, to] = [kin, !kin].map(|side| (changed & side).trailing_zeros() as usize + 1);
        let is_one_animal = changed.count_ones() == 2 && (is_frog || before.frogs == after.frogs);
        let step = Move { from, to, is_frog };
        if is_one_animal && (from < to) != is_frog {
            return Self::Backwards(step);
        }
        // Two slides in a row look the same, but this is the likelier mistake.
        if is_one_animal && from.abs_diff(to) == 2 && kin >> from.min(to) & 1 == 1 {
            return Self::OverOwnKind(step);
        }
        for first in before.moves() {
            let middle = before.after(first);
            if let Some(second) = middle.moves().find(|&second| middle.after(second) == after) {
                return Self::TwoMoves(first, second);
            }
        }
        if is_one_animal && from.abs_diff(to) > 2 {
            return Self::TooFar(step);
        }
        let squares = 1..=before.squares();
        Self::NoMove(
            squares
                .filter(|square| changed >> (square - 1) & 1 == 1)
                .collect(),
        )
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let went = |step: &Move| {
            format!(
                "the {} on square {} went to {}",
                step.animal(),
                step.from,
                step.to
            )
        };
        let sentence = match self {
            Self::Resized => "the row changed its length".to_owned(),
            Self::Repeated => "nothing moved: the same state is printed twice in a row".to_owned(),
            Self::Miscounted { frogs, toads } => {
                let kinds = [("frogs", frogs), ("toads", toads)].into_iter();
                let changes: Vec<_> = kinds
                    .filter(|(_, (old, new))| old != new)
                    .map(|(kind, (old, new))| {
                        format!("the number of {kind} went from {old} to {new}")
                    })
                    .collect();
                format!(
                    "{}, but a move only swaps one animal with the gap",
                    changes.join(" and ")
                )
            }
            Self::Backwards(step) => {
                let way = if step.is_frog { "right" } else { "left" };
                format!(
                    "{}, but {}s move only to the {way}",
                    went(step),
                    step.animal()
                )
            }
            Self::OverOwnKind(step) => format!(
                "{} over another {}, but it may jump only over the other kind",
                went(step),
                step.animal()
            ),
            Self::TooFar(step) => format!("{}, but a jump passes over only one animal", went(step)),
            Self::TwoMoves(first, second) => format!(
                "two moves are made at once ({first}, then {second}); print the state between them too"
            ),
            Self::NoMove(squares) => {
                let squares: Vec<_> = squares.iter().map(usize::to_string).collect();
                format!(
                    "squares {} changed, but a move only swaps one animal with the gap",
                    squares.join(", ")
                )
            }
        };
        formatter.write_str(&sentence)
    }
}
