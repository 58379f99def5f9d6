//! What makes a sequence of positions a solution, in any puzzle.

/// The first rule that a sequence of positions breaks. `B` is the puzzle's account of a bad move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw<B> {
    /// The sequence is empty, or does not begin with the input.
    #[error("play does not start from the input")]
    WrongStart,
    /// One position does not follow from the one before by a legal move.
    #[error("move {step}: {breach}")]
    IllegalMove {
        /// Counted from 1, so it is also the index of the position that the move leads to.
        step: usize,
        /// Which cells, and why.
        breach: B,
    },
    /// Every move is legal, but the last position is not the goal.
    #[error("the goal is not reached")]
    Unfinished,
}

/// Checks that `play` leads from `start` to a goal by moves that `step` allows.
pub(crate) fn validate<P: Copy + PartialEq, M, B>(
    start: P,
    play: &[P],
    step: impl Fn(P, P) -> Result<M, B>,
    is_goal: impl Fn(P) -> bool,
) -> Result<(), Flaw<B>> {
    if play.first() != Some(&start) {
        return Err(Flaw::WrongStart);
    }
    let mut position = start;
    for (index, &next) in play.iter().enumerate().skip(1) {
        step(position, next).map_err(|breach| Flaw::IllegalMove {
            step: index,
            breach,
        })?;
        position = next;
    }
    if is_goal(position) {
        Ok(())
    } else {
        Err(Flaw::Unfinished)
    }
}
