//! Hints from the wrong fields that a program printed.

use grader_reference::spider::{Breach, Field};

use super::{Run, missed, place};
use crate::assignment::pattern::{hint, is_most};
use crate::outcome::{Fault, Hint};

/// The hint for a program whose illegal moves are mostly jumps by (+1, +1) or (−1, −1).
pub fn wrong_diagonal(runs: &[Run<'_>]) -> Option<Hint> {
    let illegal: Vec<_> = runs.iter().filter(|run| run.has(Fault::IllegalMove)).collect();
    let slanted: Vec<_> = illegal.iter().filter_map(|run| slanted_jump(run)).collect();
    let (size, [from, over]) = slanted.iter().find_map(|jump| *jump)?;
    let message = format!(
        "Your spiders jump along the wrong diagonal: with K = {size}, the one on {from:02} jumped \
         over {over:02}, which is not its neighbour. In the array, the diagonal neighbours of \
         [i][j] are [i-1][j], [i-1][j+1], [i+1][j-1] and [i+1][j], and never [i+1][j+1] or [i-1][j-1]."
    );
    is_most(slanted.len(), illegal.len()).then(|| hint("wrong-diagonal", message))
}

/// Whether the first bad move of `run` is a jump along the array's other diagonal. If it lands
/// inside the field, so that its way is plain: K, and the cells from and over.
fn slanted_jump(run: &Run<'_>) -> Option<Option<(usize, [usize; 2])>> {
    let step = run.judgement.step?;
    let Err(Breach::NoJump { emptied, filled }) = run.play.get(step - 1)?.move_to(*run.play.get(step)?) else {
        return None;
    };
    let is_below = |upper: usize, lower: usize| {
        let (row, column) = place(run.input, upper);
        place(run.input, lower) == (row + 1, column + 1)
    };
    let size = run.input.size();
    match (&emptied[..], &filled[..]) {
        (&[upper, lower], _) if !is_below(upper, lower) => None,
        (&[_, _], &[]) => Some(None),
        (&[upper, lower], &[to]) if is_below(lower, to) => Some(Some((size, [upper, lower]))),
        (&[upper, lower], &[to]) if is_below(to, upper) => Some(Some((size, [lower, upper]))),
        _ => None,
    }
}

/// The hint for a program that prints the ideal field in place of every other.
pub fn ideal_field_repeated(runs: &[Run<'_>]) -> Option<Hint> {
    let wrong = || runs.iter().filter(|run| run.has(Fault::WrongStart));
    let is_repeated = |run: &&Run<'_>| match &run.play[..] {
        [ideal, rest @ ..] => ideal.spiders() == 1 && !rest.is_empty() && rest.iter().all(|field| field == ideal),
        [] => false,
    };
    let message = "Your program prints the ideal field again and again, because the winning moves \
                   are still on the field when the recursion returns. Take each move back before \
                   you print, also when it led to the solution.";
    let never_solves = !runs.iter().any(|run| run.is_solved() && run.play.len() > 1);
    (never_solves && is_most(wrong().filter(is_repeated).count(), wrong().count()))
        .then(|| hint("field-not-restored", message.to_owned()))
}

/// The hint for a program that ends on another field than its input, but only where its search
/// can have had to take a move back.
pub fn dead_end_not_undone(runs: &[Run<'_>]) -> Option<Hint> {
    let spoiled: Vec<Field> = runs.iter().filter(|run| run.has(Fault::WrongStart)).map(|run| run.input).collect();
    let smallest = spoiled.first().filter(|_| spoiled.len() >= 3)?;
    // It reads and prints such a field rightly when it meets no dead end.
    let is_sound = |run: &&Run<'_>| run.is_solved() && run.play.len() > 2 && run.input.size() >= smallest.size();
    let mut wrong = runs.iter().filter(|run| run.has(Fault::WrongStart) || run.has(Fault::IllegalMove));
    if runs.iter().filter(is_sound).count() < 3 || !wrong.all(|run| missed::may_have_to_go_back(run.input)) {
        return None;
    }
    let message = format!(
        "In {} cases the last field that your program prints is no longer the input, and in each \
         its search can run into a dead end. After a move that fails, restore all three cells, in \
         every direction: the spider that jumped, the one that was eaten, and the landing cell.",
        spoiled.len()
    );
    Some(hint("field-not-restored", message))
}
