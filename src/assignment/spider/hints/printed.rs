//! Hints from the wrong fields that a program printed.

use grader_reference::spider::{Breach, Field};

use super::{SpiderRun, missed};
use crate::assignment::pattern::{hint, is_most};
use crate::outcome::{Fault, Hint, HintName};

/// The hint for a program whose illegal moves are mostly jumps by (+1, +1) or (−1, −1).
pub fn wrong_diagonal(runs: &[SpiderRun<'_>]) -> Option<Hint> {
    let illegal: Vec<_> = runs
        .iter()
        .filter(|run| run.has(Fault::IllegalMove))
        .collect();
    let slanted: Vec<_> = illegal
        .iter()
        .filter_map(|run| Some((slanted_jump(run)?, run.case)))
        .collect();
    let ((size, [from, over]), case) = slanted
        .iter()
        .find_map(|&(jump, case)| Some((jump?, case)))?;
    let message = format!(
        "Your spiders jump along the wrong diagonal: with K = {size}, the one on {from:02} jumped \
         over {over:02}, which is not its neighbour. In the array, the diagonal neighbours of \
         [i][j] are [i-1][j], [i-1][j+1], [i+1][j-1] and [i+1][j], and never [i+1][j+1] or [i-1][j-1]."
    );
    is_most(slanted.len(), illegal.len()).then(|| hint(HintName::WrongDiagonal, case, message))
}

/// `Some` if the first bad move of `run` is a jump along the array's other diagonal. If the jump
/// lands inside the field, it also holds K and the cells that the jump goes from and over.
fn slanted_jump(run: &SpiderRun<'_>) -> Option<Option<(usize, [usize; 2])>> {
    let step = run.judgement.step?;
    let Err(Breach::NoJump { emptied, filled }) =
        run.play.get(step - 1)?.move_to(*run.play.get(step)?)
    else {
        return None;
    };
    let is_below = |upper: usize, lower: usize| {
        let places = run.input.geometry().places();
        let (row, column) = places[upper - 1];
        places[lower - 1] == (row + 1, column + 1)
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
pub fn ideal_field_repeated(runs: &[SpiderRun<'_>]) -> Option<Hint> {
    let wrong = || runs.iter().filter(|run| run.has(Fault::WrongStart));
    let is_repeated = |run: &&SpiderRun<'_>| match &run.play[..] {
        [ideal, rest @ ..] => {
            ideal.spiders() == 1 && !rest.is_empty() && rest.iter().all(|field| field == ideal)
        }
        [] => false,
    };
    let message = "Your program prints the ideal field again and again, in place of the fields \
                   that lead to it. Each field must be printed as it was before the later moves.";
    let case = wrong().find(is_repeated)?.case;
    // One legal move in print shows that the field is restored.
    let mut steps = runs.iter().flat_map(|run| run.play.windows(2));
    let prints_a_move = steps.any(|step| step[0].move_to(step[1]).is_ok());
    (!prints_a_move && is_most(wrong().filter(is_repeated).count(), wrong().count()))
        .then(|| hint(HintName::FieldNotRestored, case, message.to_owned()))
}

/// The hint for a program that ends on another field than its input, but only where its search
/// can have had to take a move back.
pub fn dead_end_not_undone(runs: &[SpiderRun<'_>]) -> Option<Hint> {
    let solved: Vec<Field> = runs
        .iter()
        .filter(|run| run.is_solved())
        .map(|run| run.input)
        .collect();
    // A missing spider may come from misreading the input, unless another run read a spider on that
    // cell rightly.
    let is_spoiled_in_play = |run: &&SpiderRun<'_>| {
        let alike = solved
            .iter()
            .filter(|field| field.size() == run.input.size() && field.spiders() > 2);
        let read = alike.fold(0, |read, field| read | field.bits());
        run.play
            .first()
            .is_some_and(|start| read != 0 && run.input.bits() & !start.bits() & !read == 0)
    };
    let spoiled: Vec<_> = runs
        .iter()
        .filter(|run| run.has(Fault::WrongStart))
        .filter(is_spoiled_in_play)
        .collect();
    let mut wrong = runs
        .iter()
        .filter(|run| run.has(Fault::WrongStart) || run.has(Fault::IllegalMove));
    if spoiled.len() < 3 || !wrong.all(|run| missed::may_have_to_go_back(run.input)) {
        return None;
    }
    let message = "The last field that your program prints is not the input, but only where a move \
                   can lead to a dead end. Follow that case to see whether all three cells of such a \
                   move (from, over and to) are afterwards as they were before it.";
    Some(hint(
        HintName::FieldNotRestored,
        spoiled[0].case,
        message.to_owned(),
    ))
}
