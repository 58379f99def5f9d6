//! Hints from the solvable fields that a program gave up on.
//!
//! Each hint is a theory of what the program cannot do. It must explain every miss, and no
//! solution that the program printed may contradict it.

use std::collections::HashSet;

use grader_reference::spider::{Field, Jump};

use super::{Run, place};
use crate::assignment::pattern::hint;
use crate::outcome::{Fault, Hint};

/// The positions that one search for a hint may visit.
const BUDGET: usize = 5_000;
/// How many of the missed fields, from the smallest, a theory is tried on.
const TRIED: usize = 100;

/// Each direction as a step of (row, column), with its name in the drawn field.
const DIRECTIONS: [((isize, isize), &str); 6] = [
    ((0, 1), "right"),
    ((0, -1), "left"),
    ((-1, 0), "up-left"),
    ((-1, 1), "up-right"),
    ((1, -1), "down-left"),
    ((1, 0), "down-right"),
];

/// A jump as a test of the bounds sees it, in a field of any size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Kind {
    /// An index into [`DIRECTIONS`].
    direction: usize,
    /// The distances of the landing cell from the top, the left and the right side: 0, 1 or more.
    margins: [isize; 3],
}

impl Kind {
    fn of(field: Field, jump: Jump) -> Self {
        let (row, column) = place(field, jump.to());
        let direction = DIRECTIONS.iter().position(|&(step, _)| step == jump.direction());
        let margins = [row, column, field.size() as isize - 1 - row - column].map(|margin| margin.min(2));
        Self { direction: direction.expect("there are six directions"), margins }
    }
}

/// What a program was seen to do, and what it missed.
struct Evidence {
    /// Smallest first. A field that is ideal as it comes says nothing about moves.
    missed: Vec<Field>,
    /// The fields that it solved in two moves or more.
    solved: Vec<Field>,
    /// Its legal jumps, in right and in wrong outputs.
    made: HashSet<Kind>,
}

impl Evidence {
    fn of(runs: &[Run<'_>]) -> Self {
        let missed = runs.iter().filter(|run| run.has(Fault::MissedSolution) && run.input.spiders() > 1);
        let solved = runs.iter().filter(|run| run.is_solved() && run.play.len() > 2);
        let steps = runs.iter().flat_map(|run| run.play.windows(2));
        Self {
            missed: missed.map(|run| run.input).take(TRIED).collect(),
            solved: solved.map(|run| run.input).collect(),
            made: steps.filter_map(|step| Some(Kind::of(step[0], step[0].move_to(step[1]).ok()?))).collect(),
        }
    }

    /// Whether every missed field needs one of the jumps that are `barred`.
    fn is_explained_without(&self, barred: impl Fn(Kind) -> bool) -> bool {
        let mut certain = 0;
        for &field in &self.missed {
            match is_solvable_by(field, &|kind| !barred(kind)) {
                Some(true) => return false,
                Some(false) => certain += 1,
                None => {}
            }
        }
        certain >= 3
    }
}

/// The hint for a program that never jumps in some direction.
pub fn unmade_jumps(runs: &[Run<'_>]) -> Option<Hint> {
    let evidence = Evidence::of(runs);
    if evidence.solved.len() < 2 {
        return None;
    }
    // Sets of directions, as bits. A program that lacks more than three is barely begun.
    let used = evidence.made.iter().fold(0, |used, kind| used | 1 << kind.direction);
    let explains = |set: &u32| evidence.is_explained_without(|kind| set >> kind.direction & 1 == 1);
    let sets_of = |count| (0..1_u32 << DIRECTIONS.len()).filter(move |set| set & used == 0 && set.count_ones() == count);
    let smallest = (1..=4).map(|count| sets_of(count).filter(explains).collect::<Vec<_>>()).find(|sets| !sets.is_empty())?;
    let [set] = smallest[..] else { return None };
    let lacking = DIRECTIONS.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1);
    let names: Vec<_> = lacking.map(|(_, &((down, right), name))| format!("{name} (from [i][j] to [{}][{}])", index('i', down), index('j', right))).collect();
    let message = format!(
        "Your spiders never jump {}, and the solvable fields that your program gives up on need \
         such a jump. Check that all six directions are tried, and the bounds of each.",
        names.join(" or ")
    );
    Some(hint("missing-direction", message))
}

/// The index two steps of `step` from `name`: "i", "i+2", "i-2".
fn index(name: char, step: isize) -> String {
    if step == 0 { name.to_string() } else { format!("{name}{:+}", 2 * step) }
}

/// The hint for a program that misses only fields with a dead end, among them some that ask for
/// nothing else that it was not seen to do.
pub fn no_backtracking(runs: &[Run<'_>]) -> Option<Hint> {
    let evidence = Evidence::of(runs);
    let breaks_rules = |run: &Run<'_>| run.input.spiders() > 1 && [Fault::WrongStart, Fault::IllegalMove, Fault::Unfinished].into_iter().any(|fault| run.has(fault));
    if runs.iter().any(breaks_rules) || !evidence.missed.iter().all(|&field| may_have_to_go_back(field)) {
        return None;
    }
    let is_within_reach = |field: &&Field| {
        let is_as_large = |solved: &Field| solved.size() >= field.size() && solved.spiders() >= field.spiders();
        evidence.solved.iter().any(is_as_large) && is_solvable_by(**field, &|kind| evidence.made.contains(&kind)) == Some(true)
    };
    evidence.missed.iter().filter(is_within_reach).nth(2)?;
    let message = "Your program gives up only on fields where some moves lead to a dead end, even \
                   when it knows every jump that the solution needs. When the recursive call fails, \
                   take the move back and try every other direction and every other spider; fail \
                   only after all of them have.";
    Some(hint("no-backtracking", message.to_owned()))
}

/// Whether some legal play gets stuck before an ideal field, or may do so for all we can tell.
pub fn may_have_to_go_back(field: Field) -> bool {
    let is_stuck = |field: Field| field.spiders() > 1 && field.moves().next().is_none();
    field.moves().next().is_some() && reaches(field, &|_| true, &is_stuck, &mut HashSet::new()) != Some(false)
}

/// Whether `field` can be solved by the `allowed` jumps alone. `None` if that takes too long to tell.
fn is_solvable_by(field: Field, allowed: &dyn Fn(Kind) -> bool) -> Option<bool> {
    reaches(field, allowed, &|field| field.spiders() == 1, &mut HashSet::new())
}

fn reaches(field: Field, allowed: &dyn Fn(Kind) -> bool, is_goal: &dyn Fn(Field) -> bool, seen: &mut HashSet<u128>) -> Option<bool> {
    if is_goal(field) {
        return Some(true);
    }
    if seen.len() >= BUDGET {
        return None;
    }
    if seen.insert(field.bits()) {
        for jump in field.moves().filter(|&jump| allowed(Kind::of(field, jump))) {
            if reaches(field.apply(jump)?, allowed, is_goal, seen)? {
                return Some(true);
            }
        }
    }
    Some(false)
}
