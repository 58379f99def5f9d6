//! What the pattern of a program's runs shows.

use grader_reference::frog::{Puzzle, State};

use super::Frog;
use super::read::PrintedStates;
use crate::assignment::Observation;
use crate::assignment::letters::Letters;
use crate::assignment::pattern::{self, MoveCell, Threshold, hint, is_most};
use crate::outcome::{Hint, HintName, Verdict};
use crate::text;

/// One run, with the states that it printed, whatever its verdict.
struct FrogRun<'a> {
    case: &'a str,
    puzzle: Puzzle,
    verdict: Verdict,
    play: Vec<State>,
}

/// At most one hint: the most specific that the runs bear out.
pub fn find<'a>(frog: &Frog, observations: &[Observation<'a>]) -> Option<Hint> {
    if observations
        .iter()
        .all(|seen| seen.judgement.verdict.is_right())
    {
        return None;
    }
    let read = |seen: &Observation<'a>| {
        let puzzle = Puzzle::parse_up_to(&seen.input, frog.max_count).ok()?;
        Some(FrogRun {
            case: seen.case,
            puzzle,
            verdict: seen.judgement.verdict,
            play: PrintedStates::of(frog, puzzle, seen.output).play,
        })
    };
    let runs: Vec<_> = observations.iter().filter_map(read).collect();
    counts_swapped(frog, &runs)
        .or_else(|| unchecked_square(&frog.letters, &runs))
        .or_else(|| bad_choice(&frog.letters, &runs))
        .or_else(|| fails_above_size(frog.max_count, &runs))
}

fn counts_swapped(frog: &Frog, runs: &[FrogRun<'_>]) -> Option<Hint> {
    let mut excesses = Vec::new();
    let mut example: Option<(Puzzle, State, &str)> = None;
    for run in runs {
        let (frogs, toads) = (run.puzzle.frogs(), run.puzzle.toads());
        let Some(&first) = run.play.first() else {
            continue;
        };
        if first != frog.puzzle(toads, frogs)?.start() {
            return None;
        }
        excesses.push(frogs as isize - toads as isize);
        if frogs != toads
            && example.is_none_or(|(shown, ..)| frogs + toads < shown.frogs() + shown.toads())
        {
            example = Some((run.puzzle, first, run.case));
        }
    }
    // If N − M is always 1, or always −1, a gap that is misplaced by one square gives the same
    // start as swapped counts.
    let is_telling = excesses
        .iter()
        .any(|&excess| excess.abs() > 1 || excess != excesses[0]);
    let (puzzle, first, case) = example.filter(|_| is_telling)?;
    let message = format!(
        "The two counts are swapped: for N = {} and M = {} your program starts from {}, not \
         from {}. The first number read is the frogs ({}), and the second the toads ({}).",
        puzzle.frogs(),
        puzzle.toads(),
        frog.letters.spell(first),
        frog.letters.spell(puzzle.start()),
        frog.letters.letter('x'),
        frog.letters.letter('o')
    );
    Some(hint(HintName::CountsSwapped, case, message))
}

/// What a move asks of `cell`.
pub fn rule(cell: MoveCell) -> &'static str {
    match cell {
        MoveCell::Start => {
            "A move to the right must start on a frog, and one to the left on a toad."
        }
        MoveCell::Over => "A jump must pass over an animal of the other kind.",
        MoveCell::Landing => "A move must land in the gap.",
    }
}

/// The hint for a program whose failures mostly break the rule for one square of a move.
fn unchecked_square(letters: &Letters, runs: &[FrogRun<'_>]) -> Option<Hint> {
    let mut failing: Vec<_> = runs.iter().filter(|run| !run.verdict.is_right()).collect();
    failing.sort_by_key(|run| run.puzzle.frogs() + run.puzzle.toads());
    let (cell, run, states) = pattern::unchecked_cell(&failing, 3, forbidden_move)?;
    let deed = match cell {
        MoveCell::Start => "makes a move with the wrong animal",
        MoveCell::Over => "lets an animal jump over its own kind",
        MoveCell::Landing => "moves an animal onto a square that is taken",
    };
    let [before, after] = states.map(|it| letters.spell(it));
    let message = format!(
        "Your program {deed}, as from {before} to {after}. {}",
        rule(cell)
    );
    Some(hint(HintName::UncheckedCell, run.case, message))
}

/// The states around the first illegal move of `run`, if it breaks the rule for `cell` alone.
fn forbidden_move(run: &FrogRun<'_>, cell: MoveCell) -> Option<[State; 2]> {
    let mut steps = run.play.windows(2);
    let illegal = steps.position(|step| step[0].move_to(step[1]).is_err())?;
    let states = [run.play[illegal], run.play[illegal + 1]];
    // A program that comes back to a state may be printing its dead ends.
    if run.play[0] != run.puzzle.start() || run.play[..=illegal].contains(&states[1]) {
        return None;
    }
    let [before, after] = states.map(|it| it.to_string().into_bytes());
    let changed = (0..before.len()).filter(|&it| after.get(it) != Some(&before[it]));
    let (left, right) = match changed.collect::<Vec<_>>()[..] {
        [left, right] if right - left <= 2 && before.len() == after.len() => (left, right),
        _ => return None,
    };
    let breaks = |(from, to, animal, other): (usize, usize, u8, u8)| {
        // A move swaps its two squares, or writes the animal and the gap into them.
        let is_made = [before[from], animal].contains(&after[to])
            && after[to] != b'_'
            && [before[to], b'_'].contains(&after[from]);
        let faults = [
            before[from] != animal,
            right - left == 2 && before[left + 1] != other,
            before[to] != b'_',
        ];
        is_made && faults == MoveCell::ALL.map(|it| it == cell)
    };
    let ways = [(left, right, b'x', b'o'), (right, left, b'o', b'x')];
    ways.into_iter().any(breaks).then_some(states)
}

/// The hint for a program that loses most of its games by one kind of legal move.
fn bad_choice(letters: &Letters, runs: &[FrogRun<'_>]) -> Option<Hint> {
    let failing: Vec<_> = runs.iter().filter(|run| !run.verdict.is_right()).collect();
    let mut losses: Vec<_> = failing
        .iter()
        .filter_map(|run| Some((losing_move(run)?, run.case)))
        .collect();
    losses.sort_by_key(|((before, _), _)| before.to_string().len());
    let usual = |is_of_kind: fn(State, State) -> bool| {
        let of_kind = || {
            losses
                .iter()
                .filter(|&&((before, after), _)| is_of_kind(before, after))
        };
        // Where the better move starts at an end of the row, a wrong bound may be to blame instead.
        let is_inside = |state: State| {
            state
                .moves()
                .all(|step| (2..state.to_string().len()).contains(&step.from()))
        };
        let &((before, after), case) = of_kind().find(|&&((before, _), _)| is_inside(before))?;
        let count = of_kind().count();
        is_most(count, failing.len()).then(|| {
            let cases = text::count(count, "case");
            let [before, after] = [before, after].map(|it| letters.spell(it));
            (
                case,
                format!("In {cases}, as from {before} to {after}, your program"),
            )
        })
    };
    if let Some((case, start)) =
        usual(|before, after| !can_jump(before) && after.to_string().contains("xo_xo"))
    {
        let fatal = letters.spell("xo_xo");
        let message = format!(
            "{start} slides into {fatal}, the fatal Jump/Jump: both animals can jump there, and \
             either jump ends in a block. The other slide that was open there avoids this pattern."
        );
        return Some(hint(HintName::FatalJumpJump, case, message));
    }
    let (case, start) = usual(|before, after| {
        can_jump(before) && before.move_to(after).is_ok_and(|step| !step.is_jump())
    })?;
    let message = format!(
        "{start} slides although a jump is possible, and can no longer win. Follow that case to \
         see why it did not make the jump."
    );
    Some(hint(HintName::SlideBeforeJump, case, message))
}

fn can_jump(state: State) -> bool {
    state.moves().any(|step| step.is_jump())
}

/// The legal move that threw the win away, as the states before and after it.
fn losing_move(run: &FrogRun<'_>) -> Option<(State, State)> {
    // A program that goes on to the goal is printing its dead ends, not choosing them.
    if *run.play.first()? != run.puzzle.start() || run.play.contains(&run.puzzle.goal()) {
        return None;
    }
    let legal = 1 + run
        .play
        .windows(2)
        .take_while(|step| step[0].move_to(step[1]).is_ok())
        .count();
    let play = &run.play[..legal];
    if play.last()?.solve().is_some() {
        return None;
    }
    let lost = play.partition_point(|state| state.solve().is_some());
    Some((play[lost - 1], play[lost]))
}

fn fails_above_size(max_count: usize, runs: &[FrogRun<'_>]) -> Option<Hint> {
    type Measure = fn(usize, usize) -> usize;
    let measures: [(&str, Measure); 5] = [
        ("N + M", |frogs, toads| frogs + toads),
        ("N and M", usize::max),
        ("N", |frogs, _| frogs),
        ("M", |_, toads| toads),
        ("a number of moves", |frogs, toads| {
            frogs * toads + frogs + toads
        }),
    ];
    let thresholds = measures.into_iter().filter_map(|(name, measure)| {
        let sizes = runs.iter().map(|run| {
            (
                measure(run.puzzle.frogs(), run.puzzle.toads()),
                run.verdict,
                run.case,
            )
        });
        let threshold = Threshold::find(&sizes.collect::<Vec<_>>(), 90)?;
        // With a single frog or toad there is hardly a wrong move to make, so passing such cases
        // proves little.
        let is_real = |run: &FrogRun<'_>| {
            run.verdict.is_right() && run.puzzle.frogs().min(run.puzzle.toads()) > 1
        };
        runs.iter().any(is_real).then_some((name, threshold))
    });
    let (name, threshold) = thresholds.min_by_key(|(_, threshold)| threshold.larger)?;
    let (squares, moves) = (2 * max_count + 1, max_count * (max_count + 2));
    let room = format!(
        "N and M go up to {max_count}, which makes {squares} squares ({} characters as a string) and {moves} moves.",
        squares + 1
    );
    Some(threshold.hint(&format!("{name} up to {}", threshold.size), &room))
}
