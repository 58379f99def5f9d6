//! Judging what stands before the first state.

use grader_reference::frog::Puzzle;

use super::{Frog, keys};
use crate::assignment::reading::{self, Complaint, Line, Presentation};
use crate::outcome::Fault;
use crate::text;

/// The length of the prompts at the start of `output`, if they are right. It takes in what is free
/// after each: white space, and an echo of the number typed.
pub fn accepted_length(frog: &Frog, puzzle: Puzzle, output: &[u8]) -> Option<usize> {
    let prompt = |index: usize| frog.prompts.get(index).map_or("", String::as_str);
    if prompt(0).trim_ascii().is_empty() && prompt(1).trim_ascii().is_empty() {
        return Some(0);
    }
    // Letters may be digits or a prompt's own signs, so a state can start like an echo or a prompt.
    let is_state = |text: &[u8]| {
        let line = text.iter().take_while(|&&byte| byte != b'\n');
        let mut symbols = line.filter(|byte| !byte.is_ascii_whitespace());
        symbols.clone().all(|&byte| frog.letters.has(byte))
            && symbols.nth(puzzle.frogs() + puzzle.toads()).is_some()
            && symbols.next().is_none()
    };
    if is_state(output) {
        return None;
    }
    let mut rest = output;
    for (index, typed) in [puzzle.frogs(), puzzle.toads()].into_iter().enumerate() {
        if prompt(index).starts_with(char::is_whitespace) {
            rest = rest.trim_ascii_start();
        }
        rest = rest
            .strip_prefix(prompt(index).trim_ascii().as_bytes())?
            .trim_ascii_start();
        let next = prompt(index + 1).trim_ascii().as_bytes();
        let is_next_prompt = !next.is_empty() && rest.starts_with(next);
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if rest[..digits] == *typed.to_string().as_bytes() && !is_next_prompt && !is_state(rest) {
            rest = rest[digits..].trim_ascii_start();
        }
    }
    Some(output.len() - rest.len())
}

/// Notes the flaws of `opening`: all that was printed before the first state, when that does not
/// start with the right prompts, or when there are none.
pub fn check(frog: &Frog, puzzle: Puzzle, opening: &[u8], presentation: &mut Presentation) {
    // A prompt of several lines counts as one for each.
    let asked = frog.prompts.iter().flat_map(|prompt| prompt.lines());
    let asked: Vec<&str> = asked.filter(|it| !it.trim_ascii().is_empty()).collect();
    let wanted: Vec<&[u8]> = asked.iter().map(|it| it.trim_ascii().as_bytes()).collect();
    let trimmed = opening.trim_ascii_start();
    if accepted_length(frog, puzzle, trimmed) == Some(trimmed.len()) {
        let line = Line {
            number: 1,
            bytes: opening,
        };
        let first = if wanted.is_empty() { "state" } else { "prompt" };
        if trimmed.len() < opening.len() {
            let says = format!("starts with white space; print nothing before the first {first}");
            presentation.layout(line, &says);
        }
        return;
    }
    // Each piece is one prompt or one remark. The first that ask stand in for the handout's prompts.
    let is_own = !keys::are_built_in(&frog.prompts);
    let mut prompts = Vec::new();
    for line in reading::lines(opening, 1) {
        for bytes in pieces(line.bytes, &wanted).filter(|piece| !piece.is_empty()) {
            let piece = Line { bytes, ..line };
            let is_sign_of_echo = |byte: &u8| byte.is_ascii_digit() || b" >".contains(byte);
            if !wanted.is_empty() && !wanted.contains(&bytes) && bytes.iter().all(is_sign_of_echo) {
                continue;
            }
            if prompts.len() < wanted.len()
                && (may_be_a_prompt(bytes) || is_own && wanted.iter().any(|it| is_like(bytes, it)))
            {
                prompts.push(piece);
            } else {
                presentation.extra(piece);
            }
        }
    }
    let is_printed = |index: usize| {
        prompts
            .get(index)
            .is_some_and(|piece| piece.bytes.ends_with(wanted[index]))
    };
    let Some(index) = (0..wanted.len()).find(|&index| !is_printed(index)) else {
        let longer = prompts.iter().find(|piece| !wanted.contains(&piece.bytes));
        if let Some(&piece) = longer.or(prompts.first()) {
            presentation.extra(piece);
        }
        return;
    };
    let prompt = text::one_line(asked[index]);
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

/// Cuts `line` after each of the `wanted` prompts, and elsewhere after a sign that ends a prompt.
fn pieces<'a>(mut line: &'a [u8], wanted: &[&[u8]]) -> impl Iterator<Item = &'a [u8]> {
    std::iter::from_fn(move || {
        let end_at = |at: usize| {
            let sign = line[at];
            let ends_one =
                sign.is_ascii_punctuation() && wanted.iter().any(|it| it.ends_with(&[sign]));
            match wanted.iter().find(|it| line[at..].starts_with(it)) {
                Some(prompt) => Some(at + prompt.len()),
                None => (ends_one || b":?".contains(&sign)).then_some(at + 1),
            }
        };
        let end = (0..line.len()).find_map(end_at).unwrap_or(line.len());
        let piece = line.split_off(..end)?;
        (end > 0).then(|| piece.trim_ascii())
    })
}

/// Whether `piece` holds a course's own `prompt`, or at least half of its spelling.
fn is_like(piece: &[u8], prompt: &[u8]) -> bool {
    let [piece, prompt] = [piece, prompt].map(|it| String::from_utf8_lossy(it).to_lowercase());
    piece.contains(&prompt)
        || piece.len() <= 2 * prompt.len() && strsim::normalized_levenshtein(&piece, &prompt) >= 0.5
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
