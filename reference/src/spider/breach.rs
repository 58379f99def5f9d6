//! Why one field does not follow from another.

use std::fmt;

use super::geometry::members;
use super::{Field, Jump};

/// The rule that a step from one field to the next breaks. It displays as a sentence for a
/// beginner.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Breach {
    /// The two fields differ in size.
    Resized,
    /// The two fields are the same.
    Repeated,
    /// A spider jumped over an empty cell.
    OverEmpty(Jump),
    /// The spider that was jumped over is still there.
    NotEaten(Jump),
    /// The step takes a legal jump back.
    Undone(Jump),
    /// The step is two legal jumps in one.
    TwoMoves(Jump, Jump),
    /// The cells that changed are not those of any jump.
    NoJump {
        /// The cells that lost their spider.
        emptied: Vec<usize>,
        /// The cells that gained one.
        filled: Vec<usize>,
    },
}

impl Breach {
    /// What is wrong with going from `before` to `after`, which no legal move does.
    pub(super) fn between(before: Field, after: Field) -> Self {
        if before.size() != after.size() {
            return Self::Resized;
        }
        if before == after {
            return Self::Repeated;
        }
        let emptied = before.bits() & !after.bits();
        let filled = after.bits() & !before.bits();
        for jump in before.geometry().jumps_from(emptied) {
            match jump.bits() {
                [from, _, to] if (from, to) != (emptied, filled) => {}
                [_, over, _] if before.bits() & over == 0 => return Self::OverEmpty(jump),
                _ => return Self::NotEaten(jump),
            }
        }
        let leading = |from: Field, to| from.moves().find(|&jump| from.apply(jump) == Some(to));
        if let Some(jump) = leading(after, before) {
            return Self::Undone(jump);
        }
        if before.spiders() == after.spiders() + 2 {
            let pair = |first| Some((first, leading(before.apply(first)?, after)?));
            if let Some((first, second)) = before.moves().find_map(pair) {
                return Self::TwoMoves(first, second);
            }
        }
        let numbers = |bits| members(bits).map(|cell| cell + 1).collect();
        Self::NoJump {
            emptied: numbers(emptied),
            filled: numbers(filled),
        }
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentence = match self {
            Self::Resized => "the field changed its size".to_owned(),
            Self::Repeated => "nothing moved: the same field is printed twice in a row".to_owned(),
            Self::OverEmpty(jump) => format!(
                "the spider on {:02} jumped over {:02}, which was empty",
                jump.from(),
                jump.over()
            ),
            Self::NotEaten(jump) => format!(
                "the spider on {:02} jumped over {:02} to {:02}, but the spider on {1:02} was not eaten",
                jump.from(),
                jump.over(),
                jump.to()
            ),
            Self::Undone(jump) => {
                format!("the jump {jump} is taken back; print only the fields of the solution")
            }
            Self::TwoMoves(first, second) => format!(
                "two jumps are made at once ({first}, then {second}); print the field between them too"
            ),
            Self::NoJump { emptied, filled } => no_jump(emptied, filled),
        };
        formatter.write_str(&sentence)
    }
}

fn no_jump(emptied: &[usize], filled: &[usize]) -> String {
    let (gone, new) = (list(emptied), list(filled));
    match (emptied.len(), filled.len()) {
        (2, 0) => format!(
            "the spiders on {gone} are both gone, but a jump must land on an empty cell inside the field"
        ),
        (2, 1) => format!(
            "the spiders on {gone} became one on {new}, but a jump goes in a straight line, over a neighbour, to the cell just behind it"
        ),
        (1, 1) => format!(
            "{gone} was emptied and {new} was filled, but a jump empties two cells: the one it starts on and the one it passes over"
        ),
        (_, 0) => format!("{gone} became empty, but no spider landed anywhere"),
        (0, _) => format!("a spider appeared on {new}, but none left its cell"),
        _ => format!(
            "a jump empties two cells and fills one, but this step empties {gone} and fills {new}"
        ),
    }
}

/// "03", "03 and 04", "03, 04 and 07"; a long list is cut.
fn list(cells: &[usize]) -> String {
    const LONGEST: usize = 5;
    let mut names: Vec<_> = cells
        .iter()
        .take(LONGEST)
        .map(|cell| format!("{cell:02}"))
        .collect();
    if cells.len() > LONGEST {
        names.push(format!("{} more", cells.len() - LONGEST));
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
