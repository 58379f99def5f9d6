//! The hint for jumps that are made although one of their three cells forbids it.

use grader_reference::spider::Jump;

use super::{SpiderRun, missed};
use crate::assignment::pattern::{self, MoveCell, hint};
use crate::outcome::{Fault, Hint, HintName};

/// What a jump asks of `cell`.
pub fn rule(cell: MoveCell) -> &'static str {
    match cell {
        MoveCell::Start => "A jump must start on a spider.",
        MoveCell::Over => "A jump must pass over a spider.",
        MoveCell::Landing => "A jump must land on an empty cell.",
    }
}

/// The hint for a program whose wrong plays mostly break the rule for one cell of a jump.
pub fn unchecked_cell(runs: &[SpiderRun<'_>]) -> Option<Hint> {
    // A jump off the field can look like one onto a spider, so it takes more of these.
    let illegal: Vec<_> = runs
        .iter()
        .filter(|run| run.has(Fault::IllegalMove))
        .collect();
    // After a dead end, a wrong start may as well come of a move that was not taken back.
    let is_spoiled = |run: &&SpiderRun<'_>| {
        run.has(Fault::WrongStart) && !missed::may_have_to_go_back(run.input)
    };
    let spoiled: Vec<_> = runs.iter().filter(is_spoiled).collect();
    let (cell, run, jump) = pattern::unchecked_cell(&illegal, 3, forbidden_jump)
        .or_else(|| pattern::unchecked_cell(&spoiled, 2, forbidden_jump))?;
    let (deed, state) = match cell {
        MoveCell::Start => ("from an empty cell", "no"),
        MoveCell::Over => ("over an empty cell", "no"),
        MoveCell::Landing => ("onto another spider", "already a"),
    };
    let message = format!(
        "Your program jumps {deed}: it plays {jump} when there is {state} spider on {:02}. {}",
        jump.cells()[cell as usize] + 1,
        rule(cell)
    );
    Some(hint(HintName::UncheckedCell, run.case, message))
}

/// The first jump of `run` that breaks the rule for `cell`, if no other rule is broken before it.
///
/// The printed jumps are played anew from the input. A program that takes a move back writes into
/// its cells what a legal jump would have found there, so its fields alone would look legal.
fn forbidden_jump(run: &SpiderRun<'_>, cell: MoveCell) -> Option<Jump> {
    let mut spiders = run.input.bits();
    for step in run.play.windows(2) {
        let [before, after] = [step[0].bits(), step[1].bits()];
        let bits = |jump: &Jump| jump.cells().map(|it| 1_u128 << it);
        // The cells of a jump that are not as its rules ask.
        let faults = |jump: &Jump| {
            let [from, over, to] = bits(jump);
            !spiders & (from | over) | spiders & to
        };
        let mut printed = run.input.geometry().jumps().iter().filter(|jump| {
            let [from, over, to] = bits(jump);
            before != after && after == before & !(from | over) | to
        });
        match printed.clone().find(|jump| faults(jump) == 0) {
            Some(legal) => spiders ^= bits(legal).iter().sum::<u128>(),
            None => {
                let is_forbidden = |jump: &&Jump| faults(jump) == bits(jump)[cell as usize];
                return printed.find(is_forbidden).copied();
            }
        }
    }
    None
}
