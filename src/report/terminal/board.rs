//! Draws positions side by side, with the cells of a move in brackets.

use textwrap::core::display_width;

use super::layout::{BAD, BOLD, DIM, Layout, pad, sections};
use crate::outcome::{Board, Failure, Mistake, Replay, ReplayFrame};
use crate::text::count;

/// The most positions shown in a brief report.
const BRIEF_FRAMES: usize = 6;
const GAP: usize = 4;
/// A row of more cells is shown only around the move, unless it fits. The built-in cases have no more.
const WHOLE_ROW: usize = 21;

/// Lines of text that stand side by side with others.
type Panel = Vec<String>;

/// The bad move if there is one, and otherwise the sequence.
pub fn replay(replay: &Replay, failure: &Failure, layout: &Layout) -> String {
    let judgement = failure.so_far.as_ref().unwrap_or(&failure.judgement);
    let said = &judgement.message;
    let sequence = || sequence(replay, layout);
    match &replay.mistake {
        Some(found) if layout.whole => sections([mistake(replay, found, said, layout), sequence()]),
        Some(found) => mistake(replay, found, said, layout),
        None => sequence(),
    }
}

/// Draws the bad move. Its reason is left out if `said`, the message above the drawing, has it.
fn mistake(replay: &Replay, mistake: &Mistake, said: &str, layout: &Layout) -> String {
    let (board, frames) = (&replay.board, &replay.frames);
    let Some([before, after]) = frames.get(mistake.frame.saturating_sub(1)..=mistake.frame) else {
        return String::new();
    };
    let marked = &after.marked;
    let first = if mistake.frame == 1 {
        &before.caption
    } else {
        "before"
    };
    let panels = [
        position(board, first, before, marked, layout),
        position(board, &after.caption, after, marked, layout),
        numbering(board, marked, layout),
    ];
    let mut text = side_by_side(&panels, layout);
    if !said.contains(&mistake.reason) {
        text += &layout.wrap("  ", &mistake.reason);
    }
    if !mistake.legal_moves.is_empty() {
        text += &layout.wrap("  legal moves there: ", &mistake.legal_moves.join("; "));
    }
    text
}

/// Draws a sequence. A brief report shows the start of a solution, or the end of the program's
/// play.
fn sequence(replay: &Replay, layout: &Layout) -> String {
    let (frames, is_own_play) = (&replay.frames, replay.is_own_play);
    let left_out = frames.len().saturating_sub(layout.most(BRIEF_FRAMES));
    let shown = frames.iter().skip(if is_own_play { left_out } else { 0 });
    let draw =
        |frame: &ReplayFrame| position(&replay.board, &frame.caption, frame, &frame.marked, layout);
    let panels: Vec<Panel> = shown.take(frames.len() - left_out).map(draw).collect();
    let (title, panels) = (&replay.title, side_by_side(&panels, layout));
    match left_out {
        0 => layout.wrap("  ", &format!("{title}:")) + &panels,
        _ if is_own_play => layout.wrap("  ", &format!("{title}, the last few:")) + &panels,
        _ => {
            let rest = format!("… and {}", count(left_out, "more move"));
            layout.wrap("  ", &format!("{title}:")) + &panels + &layout.wrap("  ", &rest)
        }
    }
}

fn position(
    board: &Board,
    caption: &str,
    frame: &ReplayFrame,
    marked: &[usize],
    layout: &Layout,
) -> Panel {
    let mut symbols = frame.cells.chars().map(String::from);
    grid(board, caption, marked, layout, |_| {
        symbols.next().unwrap_or_default()
    })
}

fn numbering(board: &Board, marked: &[usize], layout: &Layout) -> Panel {
    grid(board, "cell numbers", marked, layout, |name| {
        layout.paint(DIM, name)
    })
}

/// The board with `content` in each cell. Cells are four columns apart, so that a row with one
/// cell less is centred; a single row is packed as tightly as the numbers allow.
fn grid(
    board: &Board,
    caption: &str,
    marked: &[usize],
    layout: &Layout,
    mut content: impl FnMut(&str) -> String,
) -> Panel {
    let longest = board.rows.iter().map(Vec::len).max().unwrap_or(0);
    let is_tight = board.rows.len() == 1 && 4 * longest + GAP > layout.width;
    let pitch = if is_tight && longest <= WHOLE_ROW {
        3
    } else {
        4
    };
    let shown = if is_tight && longest > WHOLE_ROW {
        let room = (layout.width / pitch).saturating_sub(3).max(1);
        let middle = marked.first().copied().unwrap_or(longest / 2);
        let first = middle.saturating_sub(room / 2).min(longest - room);
        first..first + room
    } else {
        0..usize::MAX
    };
    let mut panel = vec![layout.paint(BOLD, caption)];
    let mut index = 0;
    for row in &board.rows {
        let mut line = " ".repeat((longest - row.len()) * pitch / 2);
        for name in row {
            let content = content(name);
            let cell = if marked.contains(&index) && display_width(&content) + 2 <= pitch {
                format!(
                    "{}{content}{}",
                    layout.paint(BAD, '['),
                    layout.paint(BAD, ']')
                )
            } else {
                format!(" {content}")
            };
            if shown.contains(&index) {
                line += &pad(&cell, pitch);
            } else if index + 1 == shown.start || index == shown.end {
                line += &pad(" …", pitch);
            }
            index += 1;
        }
        panel.push(line.trim_end().to_owned());
    }
    panel
}

/// Puts as many panels side by side as fit. Boards of one row are stacked, so that their cells line
/// up.
fn side_by_side(panels: &[Panel], layout: &Layout) -> String {
    let width = panels
        .iter()
        .flatten()
        .map(|line| display_width(line))
        .max()
        .unwrap_or(0)
        + GAP;
    let is_flat = panels.iter().all(|panel| panel.len() == 2);
    let across = if is_flat {
        1
    } else {
        (layout.width / width).max(1)
    };
    let mut text = String::new();
    for band in panels.chunks(across) {
        for row in 0..band[0].len() {
            let line: String = band.iter().map(|panel| pad(&panel[row], width)).collect();
            text += &format!("    {}\n", line.trim_end());
        }
    }
    text
}
