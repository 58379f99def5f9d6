//! Judges an output once it has been read. Faults are tested in their order of precedence.

use grader_reference::Flaw;
use grader_reference::frog::{Puzzle, State};

use super::read::{self, PrintedStates};
use crate::assignment::letters::Letters;
use crate::assignment::reading::{self, Complaint, Line};
use crate::outcome::{Fault, Judgement};
use crate::text;

/// Judges `output`, which says `reading`.
pub fn judge(
    letters: &Letters,
    puzzle: Puzzle,
    reading: &PrintedStates,
    output: &[u8],
) -> Judgement {
    let of_play = judge_play(letters, puzzle, reading, output);
    let doubtful = reading
        .doubtful
        .as_ref()
        .filter(|_| !of_play.verdict.is_right());
    let Some(cause) = reading.malformed.as_ref().or(doubtful) else {
        return of_play;
    };
    // The fault is `malformed` wherever that state stands, but the message starts with the first error.
    let bad_line = of_play.step.map(|step| reading.lines[step]);
    let first = match bad_line.filter(|&line| Some(line) < cause.line) {
        None => cause.clone(),
        Some(line) => match doubtful.filter(|it| it.line <= Some(line)) {
            // The move may only look bad because this state was not read.
            Some(unread) => unread.clone(),
            None => {
                let message = format!("{}. Further on, {}", of_play.message, cause.message);
                Complaint {
                    line: of_play.cited_line.or(cause.line),
                    message,
                }
            }
        },
    };
    first.judgement(Fault::Malformed)
}

/// Judges the states that could be read.
fn judge_play(
    letters: &Letters,
    puzzle: Puzzle,
    reading: &PrintedStates,
    output: &[u8],
) -> Judgement {
    let play = &reading.play;
    match puzzle.validate(play).err() {
        None => reading
            .presentation
            .judgement(format!("solved in {} moves", play.len() - 1)),
        Some(_) if play.is_empty() => match in_other_symbols(puzzle, output) {
            Some(line) => read::other_symbol(letters, line).judgement(Fault::Malformed),
            None => {
                reading::nothing_printed(output, "no state was printed").judgement(Fault::NoOutput)
            }
        },
        Some(Flaw::WrongStart) => Judgement::faulty(
            Fault::WrongStart,
            Some(0),
            wrong_start(letters, puzzle, play[0]),
        ),
        Some(flaw @ Flaw::IllegalMove { step, .. }) => {
            let [before, after] = [play[step - 1], play[step]].map(|it| letters.spell(it));
            let line = reading.lines[step];
            let message = format!("{flaw} (from {before} to {after}, on output line {line})");
            Judgement::faulty(Fault::IllegalMove, Some(step), message).citing(line)
        }
        Some(_) => Judgement::faulty(Fault::Unfinished, None, unfinished(letters, puzzle, play)),
    }
}

/// The first of two lines in a row that draw states in symbols of the program's own.
fn in_other_symbols(puzzle: Puzzle, output: &[u8]) -> Option<Line<'_>> {
    let animals = puzzle.frogs() + puzzle.toads();
    let mut above = None;
    for line in reading::lines(output, 1).filter(|line| !line.bytes.is_empty()) {
        let squares =
            reading::cells_in_other_symbols(line, 3).filter(|&squares| squares >= animals);
        match above {
            Some((first, same)) if squares == Some(same) => return Some(first),
            _ => above = squares.map(|squares| (line, squares)),
        }
    }
    None
}

fn wrong_start(letters: &Letters, puzzle: Puzzle, first: State) -> String {
    let start = puzzle.start();
    let advice = if start.move_to(first).is_ok() {
        "; print the start before the first move"
    } else {
        ""
    };
    let (frogs, toads) = (
        text::count(puzzle.frogs(), "frog"),
        text::count(puzzle.toads(), "toad"),
    );
    let [first, start] = [first, start].map(|it| letters.spell(it));
    format!("the first state is {first}, but {frogs} and {toads} start as {start}{advice}")
}

fn unfinished(letters: &Letters, puzzle: Puzzle, play: &[State]) -> String {
    let (last, goal) = (play[play.len() - 1], puzzle.goal());
    let moves = text::count(play.len() - 1, "legal move");
    let (is_stuck, is_one_short) = (last.moves().next().is_none(), last.move_to(goal).is_ok());
    let [last, goal] = [last, goal].map(|it| letters.spell(it));
    if is_stuck {
        format!(
            "after {moves} play is stuck at {last}, where no animal can move; the goal is {goal}"
        )
    } else if is_one_short {
        format!("after {moves} play stops at {last}, one move short of the goal; print {goal} too")
    } else {
        format!("after {moves} play stops at {last}; the goal is {goal}")
    }
}
