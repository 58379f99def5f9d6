//! Adds a table's lines to a text and cuts them out again, whichever line ends the text has.

use std::ops::Range;

/// Adds `lines` after a blank line. The text ends as it did, with a line end or without.
pub fn append(body: &mut Vec<u8>, lines: &[String]) {
    let last_end = body.iter().rposition(is_line_end);
    let end = match last_end.map(|at| &body[..=at]) {
        Some([.., b'\r', b'\n']) => "\r\n",
        Some([.., b'\r']) => "\r",
        _ => "\n",
    };
    let table = lines.join(end);
    let added = match body.last() {
        None => format!("{table}{end}"),
        Some(last) if is_line_end(last) => format!("{end}{table}{end}"),
        Some(_) => format!("{end}{end}{table}"),
    };
    body.extend(added.bytes());
}

/// Undoes [`append`] for the table with these `spans`: it cuts their lines and one blank
/// line. A comment on a line of its own stays.
pub fn cut(body: &mut Vec<u8>, spans: &[Range<usize>]) {
    let mut start = 0;
    let is_ended = body.last().is_some_and(is_line_end);
    for span in spans.iter().rev() {
        start = line_start(body, span.start);
        let rest = body[span.end..].iter().position(is_line_end);
        let end = rest.map_or(body.len(), |length| span.end + length);
        body.drain(start..end + line_end_at(&body[end..]));
    }
    let before = start - line_end_before(&body[..start]);
    if start == 0 {
        body.drain(..line_end_at(body));
    } else if line_start(body, before) == before {
        body.drain(before..start);
    }
    if !is_ended {
        body.truncate(body.len() - line_end_before(body));
    }
}

pub fn line_start(body: &[u8], offset: usize) -> usize {
    let last_end = body[..offset].iter().rposition(is_line_end);
    last_end.map_or(0, |at| at + 1)
}

fn is_line_end(byte: &u8) -> bool {
    b"\r\n".contains(byte)
}

/// The length of the line end that `bytes` start with.
fn line_end_at(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\n', ..] => 2,
        _ => bytes.first().is_some_and(is_line_end).into(),
    }
}

/// The length of the line end that `bytes` end with.
fn line_end_before(bytes: &[u8]) -> usize {
    match bytes {
        [.., b'\r', b'\n'] => 2,
        _ => bytes.last().is_some_and(is_line_end).into(),
    }
}
