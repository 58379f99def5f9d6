//! Judges an output once it has been read. Faults are tested in their order of precedence.

use grader_reference::Flaw;
use grader_reference::spider::Field;

use super::read::PrintedFields;
use super::{SpiderCase, rows};
use crate::assignment::letters::Letters;
use crate::assignment::{Undecided, reading};
use crate::outcome::{Fault, Judgement};
use crate::text;

/// Judges `output`, which says `reading`. Only the claim that there is no solution needs a search.
pub fn judge(
    case: &SpiderCase,
    reading: &PrintedFields,
    output: &[u8],
) -> Result<Judgement, Undecided> {
    let (letters, no_solution) = (&case.spider.letters, &case.spider.no_solution);
    Ok(
        match (reading.message, &reading.malformed, reading.play.is_empty()) {
            (Some(line), Some(_), _) | (Some(line), _, false) => contradiction(line),
            (None, Some(cause), _) => cause.clone().judgement(Fault::Malformed),
            (None, None, true) => match rows::in_other_symbols(output, case.field.size()) {
                Some(line) => rows::other_symbol(letters, line).judgement(Fault::Malformed),
                None => {
                    let expected = format!("neither a field nor \"{no_solution}\" was printed");
                    reading::nothing_printed(output, &expected).judgement(Fault::NoOutput)
                }
            },
            (Some(_), None, true) => match case.solution()? {
                Some(solution) => Judgement::faulty(Fault::MissedSolution, None, missed(solution)),
                None => reading
                    .presentation
                    .judgement("the field has no solution".to_owned()),
            },
            (None, None, false) => judge_play(letters, case.field, reading),
        },
    )
}

fn contradiction(line: usize) -> Judgement {
    let message = format!(
        "output line {line} says that there is no ideal field, but fields are printed too; print \
         either one solution or the message, and the message only after the whole search"
    );
    Judgement::faulty(Fault::Contradictory, None, message).citing(line)
}

fn missed(solution: &[Field]) -> String {
    let truth = match solution.len() - 1 {
        0 => "this field holds one spider, so it is ideal already: print it once".to_owned(),
        moves => format!("this field can be solved in {}", text::count(moves, "move")),
    };
    format!("the program says that there is no ideal field, but {truth}")
}

fn judge_play(letters: &Letters, input: Field, reading: &PrintedFields) -> Judgement {
    let play = &reading.play;
    let flaw = match input.validate(play) {
        Ok(()) => {
            return reading
                .presentation
                .judgement(format!("solved in {}", text::count(play.len() - 1, "move")));
        }
        Err(flaw) => flaw,
    };
    // When the input comes first, the reader has taken it for an echo.
    let turned = reading.echo.into_iter().chain(play.iter().rev().copied());
    let mut turned: Vec<_> = turned.collect();
    if turned.get(1) == Some(&input) {
        turned.remove(0);
    }
    if input.validate(&turned).is_ok() {
        let message = "the solution is legal, but printed first to last; print the ideal field first and the input last";
        return Judgement::faulty(Fault::WrongOrder, None, message.to_owned());
    }
    match flaw {
        Flaw::WrongStart => Judgement::faulty(
            Fault::WrongStart,
            Some(0),
            wrong_start(letters, input, reading),
        )
        .citing(reading.lines[0]),
        Flaw::IllegalMove { step, .. } => {
            let line = reading.lines[step];
            let message = format!("{flaw} (see the field on output line {line})");
            Judgement::faulty(Fault::IllegalMove, Some(step), message).citing(line)
        }
        _ => Judgement::faulty(Fault::Unfinished, None, unfinished(play)),
    }
}

fn wrong_start(letters: &Letters, input: Field, reading: &PrintedFields) -> String {
    let (start, line) = (reading.play[0], reading.lines[0]);
    let cause = if input.move_to(start).is_ok() {
        "it is already one move on; print the input field too".to_owned()
    } else if reading.echo.is_some() {
        "the input is printed first; print the fields last first".to_owned()
    } else {
        let cell = (start.bits() ^ input.bits()).trailing_zeros();
        let [printed, given] = if start.bits() >> cell & 1 == 1 {
            ['s', 'e']
        } else {
            ['e', 's']
        }
        .map(|it| letters.letter(it));
        format!(
            "it has {printed} on cell {:02}, where the input has {given}",
            cell + 1
        )
    };
    format!("the last field printed (output line {line}) must be the input, but {cause}")
}

fn unfinished(play: &[Field]) -> String {
    const GOAL: &str = "print fields only when they end in exactly one spider";
    let last = play[play.len() - 1];
    let spiders = text::count(last.spiders(), "spider");
    if play.len() == 1 {
        return format!("only the input field is printed, and it holds {spiders}; {GOAL}");
    }
    let state = if last.moves().next().is_some() {
        "stops"
    } else {
        "is stuck"
    };
    let moves = text::count(play.len() - 1, "legal move");
    format!("after {moves} play {state} with {spiders} left; {GOAL}")
}
