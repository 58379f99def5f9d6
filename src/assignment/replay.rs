//! Explaining a faulty output: its moves drawn one by one, and the nearest legal answer.

use super::diff;
use super::letters::Letters;
use super::text_output::Comparison;
use crate::outcome::{Board, Explanation, Fault, Mistake, Replay, ReplayFrame};

/// The most printed positions that a diff compares, unless a solution has over half as many.
const COMPARED_POSITIONS: usize = 300;
/// The most moves in a replay. The built-in cases take fewer, and more would not fit on a page.
const REPLAYED_MOVES: usize = 130;

/// A position of a puzzle, as far as an explanation needs it, in the built-in letters.
pub trait Position: Copy + PartialEq {
    /// Whether a solution is printed from its last position to its first.
    const LAST_FIRST: bool;

    fn board(self) -> Board;

    /// One symbol a cell.
    fn symbols(self) -> String;

    /// The lines that a program prints for this position.
    fn printed(self) -> String;

    /// The legal moves, in words.
    fn legal_moves(self) -> Vec<String>;

    /// The legal move that leads to `next`, in words, or the rule that the step breaks.
    fn step_to(self, next: Self) -> Result<String, String>;

    /// The cells that the step to `next` involves.
    fn involved(self, next: Self) -> Vec<usize> {
        changed(self, next)
    }

    /// Whether the puzzle can be won from here, as far as a short search tells.
    fn outlook(self) -> Outlook<Self>;
}

/// Whether the puzzle can still be won from a position.
pub enum Outlook<P> {
    /// It can be won, by these positions. The first is the current one.
    Won(Vec<P>),
    Lost,
    Unknown,
}

/// One faulty output, as the judge read it.
pub struct FaultyOutput<'a, P> {
    pub fault: Fault,
    pub output: &'a [u8],
    pub letters: &'a Letters,
    pub start: P,
    /// Whether the puzzle can be won from `start`.
    pub outlook: Outlook<P>,
    /// The positions printed, in playing order.
    pub play: &'a [P],
    /// The whole of a right output, for a solution or for the lack of one.
    pub print: &'a dyn Fn(Option<&[P]>) -> Vec<u8>,
}

impl<P: Position> FaultyOutput<'_, P> {
    pub fn explain(&self) -> Explanation {
        let text_diff = |answer: Option<&[P]>| {
            let answer = (self.print)(answer);
            Comparison::default().explain(self.output, &answer).diff
        };
        let (replay, diff) = match self.fault {
            Fault::ExtraText | Fault::Wording | Fault::Layout => (
                None,
                text_diff(Some(self.play).filter(|play| !play.is_empty())),
            ),
            Fault::MissedSolution => (self.one_solution(), Vec::new()),
            Fault::NoOutput
            | Fault::Malformed
            | Fault::Contradictory
            | Fault::Mismatch
            | Fault::ExitStatus
            | Fault::WrongFile => {
                let replay = self
                    .one_solution()
                    .filter(|_| self.fault == Fault::NoOutput);
                match self.nearest().0 {
                    Outlook::Won(answer) => (replay, text_diff(Some(&answer))),
                    Outlook::Lost => (replay, text_diff(None)),
                    Outlook::Unknown => (replay, Vec::new()),
                }
            }
            Fault::WrongOrder => {
                let turned: Vec<_> = self.play.iter().rev().copied().collect();
                (
                    None,
                    diff::of_positions(
                        &self.printed(self.play),
                        &self.printed(&turned),
                        P::LAST_FIRST,
                    ),
                )
            }
            Fault::WrongStart | Fault::IllegalMove | Fault::Unfinished => {
                return self.explain_play();
            }
        };
        Explanation {
            replay: replay.map(shortened),
            diff,
            ..Explanation::default()
        }
    }

    fn explain_play(&self) -> Explanation {
        let (nearest, fatal_move) = self.nearest();
        let legal = self.legal();
        let mut shown = self.play[..self.play.len().min(legal + 1)].to_vec();
        let mistake = if legal == 0 {
            shown.insert(0, self.start);
            Some((
                1,
                "play must start from the input, but starts from another position".to_owned(),
            ))
        } else if let Some(&bad) = self.play.get(legal) {
            self.play[legal - 1]
                .step_to(bad)
                .err()
                .map(|reason| match fatal_move {
                    Some(step) => {
                        format!("{reason}. The puzzle was lost before that, by move {step}")
                    }
                    None => reason,
                })
                .map(|reason| (legal, reason))
        } else {
            let reason = |step| {
                format!("move {step} is legal, but after it the puzzle can no longer be won")
            };
            fatal_move.map(|step| (step, reason(step)))
        };
        let mut replay = draw("Your moves", true, &shown, self.letters);
        if legal == 0 {
            replay.frames[0].caption = "the input".to_owned();
            replay.frames[1].caption = "your start".to_owned();
            replay.frames[1].marked = changed(shown[0], shown[1]);
        }
        replay.mistake = mistake.map(|(frame, reason)| Mistake {
            frame,
            reason,
            legal_moves: if legal == 0 {
                Vec::new()
            } else {
                winning_move_first(shown[frame - 1], &nearest)
            },
        });
        let expected = match nearest {
            Outlook::Won(answer) => self.printed(&answer),
            Outlook::Lost => vec![String::from_utf8_lossy(&(self.print)(None)).into_owned()],
            Outlook::Unknown => self.printed(self.play),
        };
        Explanation {
            replay: Some(shortened(replay)),
            diff: diff::of_positions(&self.printed(self.play), &expected, P::LAST_FIRST),
            ..Explanation::default()
        }
    }

    fn one_solution(&self) -> Option<Replay> {
        match &self.outlook {
            Outlook::Won(solution) => Some(draw("One solution", false, solution, self.letters)),
            Outlook::Lost | Outlook::Unknown => None,
        }
    }

    /// The start of `play`, in the order and the form in which a program prints it.
    fn printed(&self, play: &[P]) -> Vec<String> {
        let compared = match &self.outlook {
            Outlook::Won(solution) => COMPARED_POSITIONS.max(2 * solution.len()),
            Outlook::Lost | Outlook::Unknown => COMPARED_POSITIONS,
        };
        let start = play.iter().take(compared);
        let mut positions: Vec<_> = start.map(|it| self.letters.spell(it.printed())).collect();
        if P::LAST_FIRST {
            positions.reverse();
        }
        positions
    }

    /// How many positions at the start of the play are reached from the input by legal moves.
    fn legal(&self) -> usize {
        if self.play.first() != Some(&self.start) {
            return 0;
        }
        let steps = self.play.windows(2);
        1 + steps
            .take_while(|step| step[0].step_to(step[1]).is_ok())
            .count()
    }

    /// The nearest legal answer, which keeps the student's moves for as long as they are legal and
    /// can be won; and the legal move that threw the win away, if that is certain.
    fn nearest(&self) -> (Outlook<P>, Option<usize>) {
        let solution = match &self.outlook {
            Outlook::Won(solution) => solution,
            Outlook::Lost => return (Outlook::Lost, None),
            Outlook::Unknown => return (Outlook::Unknown, None),
        };
        let legal = self.legal();
        // If only the start is missing, the nearest answer is the same play with the start added.
        if legal == 0
            && self
                .play
                .first()
                .is_some_and(|&first| self.start.step_to(first).is_ok())
        {
            let play = [&[self.start], self.play].concat();
            let outlook = Outlook::Won(solution.clone());
            return (
                FaultyOutput {
                    play: &play,
                    outlook,
                    ..*self
                }
                .nearest()
                .0,
                None,
            );
        }
        // Search from the last position backwards, since late positions are quick to solve. Once a
        // search is too long, those from earlier positions would be too.
        let mut fatal_move = None;
        for index in (1..legal).rev() {
            match self.play[index].outlook() {
                Outlook::Won(rest) => {
                    return (
                        Outlook::Won([&self.play[..index], &rest].concat()),
                        fatal_move,
                    );
                }
                Outlook::Lost => fatal_move = Some(index),
                Outlook::Unknown => return (Outlook::Won(solution.clone()), None),
            }
        }
        (Outlook::Won(solution.clone()), fatal_move)
    }
}

/// The legal moves at `position`, led by the one that `nearest` makes there.
fn winning_move_first<P: Position>(position: P, nearest: &Outlook<P>) -> Vec<String> {
    let mut moves = position.legal_moves();
    if let Outlook::Won(answer) = nearest
        && let Some(step) = answer.windows(2).find(|step| step[0] == position)
        && let Ok(winning) = position.step_to(step[1])
    {
        moves.sort_by_key(|it| *it != winning);
    }
    moves
}

/// The cells in which two positions differ.
pub fn changed<P: Position>(before: P, after: P) -> Vec<usize> {
    let (before, after) = (before.symbols(), after.symbols());
    let pairs = before.bytes().zip(after.bytes()).enumerate();
    pairs
        .filter(|(_, (old, new))| old != new)
        .map(|(cell, _)| cell)
        .collect()
}

/// `replay`, or if it is long, the start of a solution or the moves that lead to a program's fault.
fn shortened(mut replay: Replay) -> Replay {
    let moves = replay.frames.len() - 1;
    if moves <= REPLAYED_MOVES {
        return replay;
    }
    let usual = if replay.is_own_play { moves } else { 0 };
    let last = replay.mistake.as_ref().map_or(usual, |it| it.frame);
    let last = last.max(REPLAYED_MOVES);
    let first = last - REPLAYED_MOVES;
    replay.frames.truncate(last + 1);
    replay.frames.drain(..first);
    replay.title += &format!(" (moves {} to {last})", first + 1);
    if let Some(mistake) = &mut replay.mistake {
        mistake.frame -= first;
    }
    replay
}

/// `play`, which is not empty, frame by frame.
fn draw<P: Position>(title: &str, is_own_play: bool, play: &[P], letters: &Letters) -> Replay {
    let mut board = play[0].board();
    let pieces = board.pieces.iter_mut().map(|(symbol, _)| symbol);
    for symbol in pieces.chain([&mut board.empty]) {
        *symbol = letters.letter(*symbol);
    }
    let start = ReplayFrame {
        cells: letters.spell(play[0].symbols()),
        marked: Vec::new(),
        caption: "start".to_owned(),
    };
    let moves = (1..)
        .zip(play.windows(2))
        .map(|(number, step): (usize, _)| {
            let words = step[0]
                .step_to(step[1])
                .unwrap_or_else(|_| "not legal".to_owned());
            ReplayFrame {
                cells: letters.spell(step[1].symbols()),
                marked: step[0].involved(step[1]),
                caption: format!("move {number}: {words}"),
            }
        });
    Replay {
        title: title.to_owned(),
        is_own_play,
        board,
        frames: std::iter::once(start).chain(moves).collect(),
        mistake: None,
    }
}
