//! Judging what stands before the first state.

use grader_reference::frog::{PROMPTS, Puzzle};

use crate::assignment::reading::{self, Complaint, Line, Presentation};
use crate::outcome::Fault;

/// The length of the prompts at the start of `output`, if both are right. It takes in what is free
/// after each: white space, and an echo of the number typed.
pub fn accepted_length(puzzle: Puzzle, output: &[u8]) -> Option<usize> {
    let mut rest = output;
    for (prompt, typed) in PROMPTS.into_iter().zip([puzzle.frogs(), puzzle.toads()]) {
        rest = rest
            .strip_prefix(prompt.trim_end().as_bytes())?
            .trim_ascii_start();
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digits > 0 && rest[..digits] == *typed.to_string().as_bytes() {
            rest = rest[digits..].trim_ascii_start();
        }
    }
    Some(output.len() - rest.len())
}

/// Notes the flaws of `opening`: all that was printed before the first state, when that does not
/// start with the right prompts.
pub fn check(puzzle: Puzzle, opening: &[u8], presentation: &mut Presentation) {
    let trimmed = opening.trim_ascii_start();
    if accepted_length(puzzle, trimmed) == Some(trimmed.len()) {
        let first = Line {
            number: 1,
            bytes: opening,
        };
        return presentation.layout(
            first,
            "starts with white space; print nothing before the first prompt",
        );
    }
    // Each piece is one prompt or one remark. Two of them stand in for the handout's prompts.
    let mut prompts = Vec::new();
    for line in reading::lines(opening, 1) {
        for piece in line.bytes.split_inclusive(|byte| b":?".contains(byte)) {
            let piece = Line {
                bytes: piece.trim_ascii(),
                ..line
            };
            let is_echo = piece
                .bytes
                .iter()
                .all(|byte| byte.is_ascii_digit() || b" >".contains(byte));
            match is_echo {
                true => {}
                false if prompts.len() < PROMPTS.len() && may_be_a_prompt(piece.bytes) => {
                    prompts.push(piece)
                }
                false => presentation.extra(piece),
            }
        }
    }
    let wanted = PROMPTS.map(str::trim_end);
    let is_printed = |prompt: &str, index: usize| {
        prompts
            .get(index)
            .is_some_and(|piece| piece.bytes.ends_with(prompt.as_bytes()))
    };
    let Some(index) = (0..wanted.len()).find(|&index| !is_printed(wanted[index], index)) else {
        let is_longer = |piece: &&Line<'_>| !wanted.iter().any(|it| it.as_bytes() == piece.bytes);
        return presentation.extra(*prompts.iter().find(is_longer).unwrap_or(&prompts[0]));
    };
    let prompt = PROMPTS[index];
    presentation.note(Fault::Wording, || match prompts.get(index) {
        Some(piece) if prompts.len() == wanted.len() => {
            let message = format!(
                "the prompt on {} should read exactly \"{prompt}\"",
                piece.cite()
            );
            Complaint::at(piece.number, message)
        }
        _ => Complaint::without_line(format!("the prompt \"{prompt}\" is missing")),
    });
}

/// Whether `piece` asks for something, unlike a banner or a heading.
fn may_be_a_prompt(piece: &[u8]) -> bool {
    let piece = piece.to_ascii_lowercase();
    let mut words = piece.split(|byte| !byte.is_ascii_alphabetic());
    let asks = ["enter", "input", "number", "many", "n", "m"];
    let names = ["frog", "frogs", "toad", "toads"];
    let is_open = piece.last().is_some_and(|last| b":?=>".contains(last));
    words.any(|word| {
        asks.iter()
            .chain(names.iter().filter(|_| is_open))
            .any(|known| known.as_bytes() == word)
    })
}
