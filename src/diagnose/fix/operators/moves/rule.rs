//! Names the rule whose test a fix adds. A program that jumps to and fro until its stack is full
//! prints nothing, so there only the fix shows which rule it is.

use super::cell::Cell;
use super::guard::{self, Derivation, Guard};
use super::reader::Reader;
use super::{Test, missing_tests};
use crate::assignment::{MoveCell, Puzzle};
use crate::c::compile::place;
use crate::c::outline::{NameKind, Outline, Parsed};
use crate::c::source::SourceFile;
use crate::c::splice;
use crate::outcome::{Hint, HintName};

/// The hint for `main`, if its `fixed` text tests a cell of a move that it does not.
pub fn unchecked_rule(puzzle: &Puzzle, main: &SourceFile, fixed: &[u8]) -> Option<Hint> {
    let (parsed, fixed) = (Parsed::new(&main.text)?, splice::readable(fixed));
    let outline = parsed.outline()?;
    let reader = Reader::new(&outline);
    let guards = guard::guards(&reader);
    let tests = missing_tests(&reader, &guards);
    let is_new = |code: &str| fixed.matches(code).count() > outline.text.matches(code).count();
    let is_added = |test: &&Test<'_>| {
        let span = test.guard.condition.byte_range();
        let edited = splice::spliced(outline.text.as_bytes(), span, &test.splices(&outline));
        is_new(&splice::readable(&edited)) || is_new(&test.skip())
    };
    let test = tests.iter().find(is_added)?;
    let roles = roles(puzzle, &outline, &guards, test)?;
    let rules: Vec<_> = roles.iter().map(|&it| puzzle.rule(it)).collect();
    let message = format!(
        "Your program makes a move without checking what {} holds. {}",
        test.cell,
        rules.join(" ")
    );
    Some(Hint {
        place: place(main, test.guard.condition.end_position().row + 1),
        ..Hint::new(HintName::UncheckedCell, message)
    })
}

/// Which cell of its move `test` is about: several where the code leaves a doubt, and `None` if it
/// may be about no rule at all.
fn roles(
    puzzle: &Puzzle,
    outline: &Outline<'_>,
    guards: &[Guard<'_>],
    test: &Test<'_>,
) -> Option<&'static [MoveCell]> {
    use MoveCell::{Landing, Over, Start};
    let guard = test.guard;
    let mut cells = guard.cells();
    if let [only] = &cells[..] {
        cells.extend(only.with(only, |it, _| Some(it.origin())));
    }
    cells.push(test.cell.clone());
    let is_middle = |cell: &Cell| {
        let ends = || cells.iter().filter(|it| !it.is_at(cell));
        ends().any(|one| ends().any(|other| one.beyond(cell).is_some_and(|it| it.is_at(other))))
    };
    if test.derivation == Derivation::Between || is_middle(&test.cell) {
        return Some(&[Over]);
    }
    let middle = guard.tests.iter().find(|it| is_middle(&it.cell));
    let is_letter_of_piece = |value: &str| is_letter_of_piece(puzzle, outline, value);
    let is_piece = match puzzle {
        Puzzle::Spider(_) => is_letter_of_piece(&test.value)
            .or_else(|| guards.iter().find_map(|it| is_landed(it, &test.value))),
        Puzzle::Frog(_) => {
            // A frog's program also looks at other squares, to choose among legal moves.
            let over = middle.and_then(|it| it.value.as_deref());
            let is_of_jump =
                over.is_some_and(|it| it != test.value && is_letter_of_piece(it) == Some(true));
            if !(matches!(test.derivation, Derivation::Written(_)) || is_of_jump && test.is_equal) {
                return None;
            }
            is_letter_of_piece(&test.value).filter(|_| test.is_equal)
        }
    };
    let may_be_over = middle.is_none() && matches!(puzzle, Puzzle::Spider(_));
    Some(
        match (is_piece.map(|it| it == test.is_equal), may_be_over) {
            (Some(false), _) => &[Landing],
            (Some(true), false) => &[Start],
            (Some(true), true) => &[Start, Over],
            (None, false) => &[Start, Landing],
            (None, true) => &MoveCell::ALL,
        },
    )
}

/// Whether `value` stands for a spider, going by the jump of `guard`: of its three cells, one gets a
/// spider and two become empty.
fn is_landed(guard: &Guard<'_>, value: &str) -> Option<bool> {
    let values = guard.writes.iter().map(|it| it.value.as_deref());
    let values: Vec<&str> = values.collect::<Option<_>>()?;
    match (
        values.len(),
        values.iter().filter(|it| **it == value).count(),
    ) {
        (3, 1) => Some(true),
        (3, 2) => Some(false),
        _ => None,
    }
}

/// Whether `value` is the letter of a piece, and not that of an empty cell. `None` if it is neither.
fn is_letter_of_piece(puzzle: &Puzzle, outline: &Outline<'_>, value: &str) -> Option<bool> {
    let mut constants = outline
        .names
        .iter()
        .filter(|it| it.kind == NameKind::Constant);
    let constant = constants.find(|it| it.text == value);
    let value = constant.map_or(value, |it| outline.field(outline.parent(it.node), "value"));
    let letters = puzzle.letters();
    let place = letters
        .iter()
        .position(|it| value.starts_with(&format!("'{it}'")))?;
    Some(place + 1 < letters.len())
}
