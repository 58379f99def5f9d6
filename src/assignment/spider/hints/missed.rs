//! Hints from the solvable fields that a program gave up on.
//!
//! Each hint is a theory of what the program cannot do. It must explain every miss, and no
//! jump that the program printed may contradict it.

use std::collections::HashSet;

use grader_reference::spider::{Breach, DIRECTIONS, Field, Jump};

use super::SpiderRun;
use crate::assignment::pattern::hint;
use crate::outcome::{Fault, Hint, HintName};

/// The positions that one search for a hint may visit. More would decide larger fields, but a
/// search runs for every missed field and every theory.
const MAX_POSITIONS: usize = 5_000;
/// A theory is tried on this many missed fields, the smallest first. More would cost time on a
/// large suite, and add little certainty.
const MAX_MISSED_FIELDS: usize = 200;
/// The evidence that a hint needs, as [`JumpEvidence::is_explained_by`] counts it: for each missing
/// direction, and for a tight bound. Less would give hints on smaller suites, and more false ones.
const EVIDENCE_PER_DIRECTION: usize = 8;
const EVIDENCE_FOR_BOUND: usize = 12;

/// The name of each of the [`DIRECTIONS`] in the drawn field.
const DIRECTION_NAMES: [&str; 6] = [
    "up-left",
    "up-right",
    "left",
    "right",
    "down-left",
    "down-right",
];

/// Each side of the field, and the corner that lies opposite.
const SIDES: [(&str, &str); 3] = [
    ("the top row", "the bottom corner"),
    ("the left edge", "the top right corner"),
    ("the right edge", "the top left corner"),
];

/// A jump's direction and its distances from the sides. That is all that a program's bounds checks
/// depend on, whatever the size of the field.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct JumpShape {
    /// An index into [`DIRECTIONS`].
    direction: usize,
    /// The distances of the starting cell from the [`SIDES`]: 0, or 1 for more.
    from: [isize; 3],
    /// The same for the landing cell: 0, 1, or 2 for more.
    to: [isize; 3],
}

impl JumpShape {
    fn of(field: Field, jump: Jump) -> Self {
        let [from, _, to] = jump.cells().map(|cell| field.geometry().margins(cell));
        Self {
            direction: jump.direction_index(),
            from: from.map(|margin| margin.min(1)),
            to: to.map(|margin| margin.min(2)),
        }
    }
}

/// What a program was seen to do, and what it missed.
struct JumpEvidence<'a> {
    /// Each with its case, smallest first.
    missed: Vec<(Field, &'a str)>,
    /// The fields that it solved in two moves or more.
    solved: Vec<Field>,
    /// Its jumps, in right and in wrong outputs.
    made: HashSet<JumpShape>,
}

impl<'a> JumpEvidence<'a> {
    fn of(runs: &[SpiderRun<'a>]) -> Self {
        let missed = runs.iter().filter(|run| run.has(Fault::MissedSolution));
        let solved = runs
            .iter()
            .filter(|run| run.is_solved() && run.play.len() > 2);
        let steps = runs.iter().flat_map(|run| run.play.windows(2));
        Self {
            missed: missed
                .map(|run| (run.input, run.case))
                .take(MAX_MISSED_FIELDS)
                .collect(),
            solved: solved.map(|run| run.input).collect(),
            made: steps
                .filter_map(|step| match step[0].move_to(step[1]) {
                    Ok(jump) | Err(Breach::NotEaten(jump) | Breach::OverEmpty(jump)) => {
                        Some(JumpShape::of(step[0], jump))
                    }
                    Err(_) => None,
                })
                .collect(),
        }
    }

    /// Whether the program never made one of the `barred` jumps, and no missed field can be solved
    /// without one. Each miss that provably needs one, in a size that the program can solve, counts
    /// 1 or 2 as evidence; the sum must reach `enough`.
    fn is_explained_by(&self, barred: impl Fn(JumpShape) -> bool, enough: usize) -> bool {
        if self.made.iter().any(|&shape| barred(shape)) {
            return false;
        }
        let largest = self
            .solved
            .iter()
            .map(|field| field.size())
            .max()
            .unwrap_or(0);
        let mut certain = 0;
        for &(field, _) in &self.missed {
            match is_solvable_by(field, &|shape| !barred(shape)) {
                Some(true) => return false,
                // Without a dead end, a faulty search cannot be to blame, so the miss says more.
                Some(false) if field.size() <= largest => {
                    certain += if may_have_to_go_back(field) { 1 } else { 2 }
                }
                _ => {}
            }
        }
        certain >= enough
    }
}

/// The hint for a program that never makes some kind of jump.
pub fn unmade_jumps(runs: &[SpiderRun<'_>]) -> Option<Hint> {
    let evidence = JumpEvidence::of(runs);
    let shown = missed_single_jumps(runs);
    if evidence.missed.is_empty() || shown == 0 && evidence.solved.len() < 2 {
        return None;
    }
    missing_direction(&evidence, shown).or_else(|| tight_bound(&evidence))
}

/// The directions, as a bit mask, of the missed fields that one jump solves. No faulty search can be
/// to blame for those. A field counts only if the program solved two others like it.
fn missed_single_jumps(runs: &[SpiderRun<'_>]) -> u32 {
    let single = || {
        runs.iter()
            .filter(|run| run.input.spiders() == 2 && run.input.moves().count() == 1)
    };
    let has_solved_others = |missed: &&SpiderRun<'_>| {
        let solved =
            single().filter(|run| run.is_solved() && run.input.size() >= missed.input.size());
        solved.count() >= 2
    };
    single()
        .filter(|run| run.has(Fault::MissedSolution))
        .filter(has_solved_others)
        .flat_map(|run| run.input.moves())
        .fold(0, |set, jump| set | 1 << jump.direction_index())
}

/// The directions in `shown` need no further evidence.
fn missing_direction(evidence: &JumpEvidence<'_>, shown: u32) -> Option<Hint> {
    // A set of directions is a bit mask. Almost any field needs one of a large set, so a larger set
    // needs more evidence.
    let explains = |set: &u32| {
        evidence.is_explained_by(
            |shape| set >> shape.direction & 1 == 1,
            EVIDENCE_PER_DIRECTION * (set & !shown).count_ones() as usize,
        )
    };
    let sets_of =
        |count| (0..1_u32 << DIRECTIONS.len()).filter(move |set| set.count_ones() == count);
    let smallest = (1..=4)
        .map(|count| sets_of(count).filter(explains).collect::<Vec<_>>())
        .find(|sets| !sets.is_empty())?;
    let [set] = smallest[..] else { return None };
    let lacking = DIRECTIONS
        .into_iter()
        .zip(DIRECTION_NAMES)
        .enumerate()
        .filter(|(index, _)| set >> index & 1 == 1);
    let names: Vec<_> = lacking
        .map(|(_, ((down, right), name))| {
            format!(
                "{name} (from [i][j] to [{}][{}])",
                index('i', down),
                index('j', right)
            )
        })
        .collect();
    let message = format!(
        "In what your program printed, spiders never jump {}, and the solvable fields that it \
         gives up on need such a jump.",
        names.join(" or ")
    );
    Some(hint(
        HintName::MissingDirection,
        evidence.missed[0].1,
        message,
    ))
}

fn tight_bound(evidence: &JumpEvidence<'_>) -> Option<Hint> {
    let mut theories = Vec::new();
    let mut consider = |words: String, barred: &dyn Fn(JumpShape) -> bool| {
        if evidence.is_explained_by(barred, EVIDENCE_FOR_BOUND) {
            theories.push(words);
        }
    };
    for (side, (edge, corner)) in SIDES.into_iter().enumerate() {
        let is_corner =
            |margins: [isize; 3]| (0..3).all(|other| other == side || margins[other] == 0);
        consider(format!("land on {edge}"), &|shape| shape.to[side] == 0);
        consider(format!("land in {corner}"), &|shape| is_corner(shape.to));
        consider(format!("jump out of {corner}"), &|shape| {
            is_corner(shape.from)
        });
        for (direction, ((down, right), name)) in
            DIRECTIONS.into_iter().zip(DIRECTION_NAMES).enumerate()
        {
            if [down, right, -down - right][side] < 0 {
                consider(format!("jump {name} onto {edge}"), &|shape| {
                    shape.direction == direction && shape.to[side] == 0
                });
            }
        }
    }
    let [words] = &theories[..] else { return None };
    let message = format!(
        "In what your program printed, spiders never {words}, and the solvable fields that it \
         gives up on need such a jump."
    );
    Some(hint(
        HintName::BoundsTooTight,
        evidence.missed[0].1,
        message,
    ))
}

/// The index two steps of `step` from `name`: "i", "i+2", "i-2".
fn index(name: char, step: isize) -> String {
    if step == 0 {
        name.to_string()
    } else {
        format!("{name}{:+}", 2 * step)
    }
}

/// The hint for a program that misses only fields with a dead end. At least three of them must need
/// only jumps that the program has made elsewhere.
pub fn no_backtracking(runs: &[SpiderRun<'_>]) -> Option<Hint> {
    let evidence = JumpEvidence::of(runs);
    let breaks_rules = |run: &SpiderRun<'_>| {
        run.input.spiders() > 1
            && [Fault::WrongStart, Fault::IllegalMove, Fault::Unfinished]
                .into_iter()
                .any(|fault| run.has(fault))
    };
    if runs.iter().any(breaks_rules)
        || !evidence
            .missed
            .iter()
            .all(|&(field, _)| may_have_to_go_back(field))
    {
        return None;
    }
    let landings: HashSet<_> = evidence
        .made
        .iter()
        .map(|shape| (shape.direction, shape.to))
        .collect();
    let starts: HashSet<_> = evidence.made.iter().map(|shape| shape.from).collect();
    let is_known = |shape: JumpShape| {
        landings.contains(&(shape.direction, shape.to)) && starts.contains(&shape.from)
    };
    let is_within_reach = |&&(field, _): &&(Field, &str)| {
        let is_as_large =
            |solved: &Field| solved.size() >= field.size() && solved.spiders() >= field.spiders();
        evidence.solved.iter().any(is_as_large) && is_solvable_by(field, &is_known) == Some(true)
    };
    let mut within_reach = evidence.missed.iter().filter(is_within_reach);
    let (_, case) = within_reach.next()?;
    within_reach.nth(1)?;
    let message = "Your program gives up only on fields where some moves lead to a dead end, even \
                   when it has made every jump that the solution needs on other fields. Follow that \
                   case to see what your search does after its first dead end.";
    Some(hint(HintName::NoBacktracking, case, message.to_owned()))
}

/// Whether some legal play gets stuck before an ideal field, or may do so for all we can tell.
pub fn may_have_to_go_back(field: Field) -> bool {
    let is_stuck = |field: Field| field.spiders() > 1 && field.moves().next().is_none();
    field.moves().next().is_some()
        && reaches(field, &|_| true, &is_stuck, &mut HashSet::new()) != Some(false)
}

/// Whether `field` can be solved by the `allowed` jumps alone. `None` if that takes too long to tell.
fn is_solvable_by(field: Field, allowed: &dyn Fn(JumpShape) -> bool) -> Option<bool> {
    reaches(
        field,
        allowed,
        &|field| field.spiders() == 1,
        &mut HashSet::new(),
    )
}

fn reaches(
    field: Field,
    allowed: &dyn Fn(JumpShape) -> bool,
    is_goal: &dyn Fn(Field) -> bool,
    seen: &mut HashSet<u128>,
) -> Option<bool> {
    if is_goal(field) {
        return Some(true);
    }
    if seen.len() >= MAX_POSITIONS {
        return None;
    }
    if seen.insert(field.bits()) {
        for jump in field
            .moves()
            .filter(|&jump| allowed(JumpShape::of(field, jump)))
        {
            if reaches(field.apply(jump)?, allowed, is_goal, seen)? {
                return Some(true);
            }
        }
    }
    Some(false)
}
