//! A replay in SVG: the positions before and after one step, side by side.
//!
//! The page is written showing the mistake. `replay.js` repaints the same cells for other steps.

use maud::{Markup, html};
use serde_json::json;

use crate::outcome::{Board, Replay, ReplayFrame};

/// The distance between two cells, across and down, in the drawing's own units.
const PITCH: usize = 44;
/// The height of the cell names, which stand under a board that has only one row.
const NAME_HEIGHT: usize = 16;
/// A longer row goes on in further lines. More cells in a line would be too small to read.
const CELLS_IN_A_LINE: usize = 21;

/// The boards, the mistake in words, and the controls that step through the frames. Without a
/// mistake, a student's own play opens where it stops, and a solution at its first move.
pub fn figure(replay: &Replay) -> Markup {
    let (board, frames) = (&replay.board, &replay.frames);
    let last = frames.len().saturating_sub(1);
    let mistake = replay.mistake.as_ref();
    let usual = if replay.is_own_play { last } else { 1 };
    let step = mistake.map_or(usual, |mistake| mistake.frame).min(last);
    let Some(shown) = frames.get(step) else {
        return html! {};
    };
    let data = json!({
        "frames": frames,
        "kinds": shapes(board).map(|(symbol, shape)| [symbol.to_string(), shape.to_owned()]).collect::<Vec<_>>(),
        "mistake": replay.is_own_play.then_some(step),
    });
    html! {
        figure.replay.wrong[replay.is_own_play] data-replay=(data) tabindex="0" {
            figcaption {
                h3 { (replay.title) }
                p aria-live="polite" {
                    span.caption { (shown.caption) } span.badge.bad { @if mistake.is_some() { "goes wrong here" } @else { "stops here" } }
                }
            }
            div.boards.(size_class(board)).(if board.rows.len() > 1 { "rows" } else { "row" })
                style={ "--columns:" (longest_row(board)) } {
                @if step > 0 { (drawing("Before", board, &frames[step - 1], &shown.marked)) }
                (drawing(if step > 0 { "After" } else { "Position" }, board, shown, &shown.marked))
            }
            (legend(board))
            @if last > 1 { (controls(step, last, mistake.is_some())) }
            @if let Some(mistake) = mistake {
                div.mistake {
                    p { b { (mistake.reason) } }
                    @if !mistake.legal_moves.is_empty() {
                        p.moves {
                            "Legal there: "
                            @for legal in &mistake.legal_moves { code { (legal) } " " }
                        }
                    }
                }
            }
        }
    }
}

fn longest_row(board: &Board) -> usize {
    let longest = board.rows.iter().map(Vec::len).max();
    longest.unwrap_or(0).min(CELLS_IN_A_LINE)
}

/// The CSS class that decides whether two boards stand side by side: always, only on a wide screen,
/// or never.
fn size_class(board: &Board) -> &'static str {
    match longest_row(board) {
        ..=5 => "narrow",
        6..=9 => "wide",
        _ => "long",
    }
}

/// The CSS class of each symbol. Kinds of piece differ in shape, not only in colour.
fn shapes(board: &Board) -> impl Iterator<Item = (char, &'static str)> {
    let symbols = board.pieces.iter().map(|(symbol, _)| *symbol);
    let pieces = symbols.zip(["round", "square"].into_iter().cycle());
    pieces.chain([(board.empty, "empty")])
}

fn drawing(label: &str, board: &Board, frame: &ReplayFrame, marked: &[usize]) -> Markup {
    let longest = longest_row(board);
    let is_one_row = board.rows.len() == 1;
    let lines = board
        .rows
        .iter()
        .flat_map(|names| names.chunks(CELLS_IN_A_LINE));
    // On a phone, the names of a single row stand both above and below it.
    let (down, below) = if is_one_row {
        (5 * PITCH / 2, NAME_HEIGHT)
    } else {
        (PITCH, 0)
    };
    let width = longest * PITCH;
    let height = lines.clone().count().saturating_sub(1) * down + PITCH + below;
    let places = lines.enumerate().flat_map(|(line, names)| {
        let indent = if is_one_row { 0 } else { longest - names.len() };
        let left = (indent + 1) * PITCH / 2;
        let place = move |(column, name)| (left + column * PITCH, line * down + PITCH / 2, name);
        names.iter().enumerate().map(place)
    });
    html! {
        div.board {
            span { (label) }
            svg viewBox={ "0 0 " (width) " " (height) } role="img" aria-label=(frame.cells) {
                @for (index, ((x, y, name), symbol)) in places.zip(frame.cells.chars()).enumerate() {
                    @let shape = shapes(board).find(|(known, _)| *known == symbol);
                    g.(shape.map_or("round", |it| it.1)).marked[marked.contains(&index)]
                        transform={ "translate(" (x) " " (y) ")" } {
                        circle r="20.5" {}
                        rect x="-16.5" y="-16.5" width="33" height="33" {}
                        text { (symbol) }
                        text.name { (name) }
                    }
                }
            }
        }
    }
}

fn legend(board: &Board) -> Markup {
    let names = board.pieces.iter().map(|(_, name)| name.as_str());
    html! {
        p.legend {
            @for ((symbol, shape), name) in shapes(board).zip(names.chain(["empty"])) {
                span { i.(shape) { (symbol) } (name) }
            }
            span { i.ring {} "part of this step" }
        }
    }
}

/// Hidden until the script runs, since they do nothing without it.
fn controls(step: usize, last: usize, has_mistake: bool) -> Markup {
    html! {
        div.controls hidden {
            button.back type="button" title="Left arrow key" { "← Back" }
            input type="range" min="1" max=(last) value=(step) aria-label="Step" autocomplete="off";
            output { (step) " / " (last) }
            button.next type="button" title="Right arrow key" { "Next →" }
            @if has_mistake { button.jump type="button" { "To the mistake" } }
        }
    }
}
