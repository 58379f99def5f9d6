//! Standard input, output and error.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Read, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::report::{json, terminal::Layout};
use crate::text;

/// The width of text in a pipe, and the most that a wide terminal gets.
const USUAL_WIDTH: usize = 100;

/// How text on standard output is laid out.
pub fn layout() -> Layout {
    let asked = std::env::var("COLUMNS")
        .ok()
        .and_then(|columns| columns.parse().ok());
    let measured =
        || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    Layout {
        colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        ..Layout::plain(
            asked
                .or_else(measured)
                .unwrap_or(USUAL_WIDTH)
                .clamp(20, USUAL_WIDTH),
        )
    }
}

/// Text for people.
pub fn print(text: &str) -> Result<()> {
    print_raw(inert(text))
}

/// Text for a machine, which has escaped what needs it.
pub fn print_raw(text: impl AsRef<[u8]>) -> Result<()> {
    print_with(|out| out.write_all(text.as_ref()))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_with(|out| json::write(out, value))
}

/// GitHub Actions obeys a line of a log that starts with `::`, or holds `##[` anywhere, and a
/// student chooses the names and the output that we print.
fn inert(text: &str) -> String {
    let line = |line: &str| match line.trim_start().starts_with("::") {
        true => line.replacen("::", "\\::", 1),
        false => line.to_owned(),
    };
    text.split_inclusive('\n')
        .map(line)
        .collect::<String>()
        .replace("##[", "## [")
}

/// A reader that has had enough, such as `head`, is no failure.
fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::unwritable(Path::new("standard output"), cause))
        }
        _ => Ok(()),
    }
}

/// Writes to standard error. If that fails, there is nobody left to tell.
pub fn tell(text: &str) {
    let _ = io::stderr().write_all(inert(text).as_bytes());
}

/// One line on standard error. It may hold a student's file name, so it is escaped.
pub fn remark(kind: &str, message: &str) {
    let lines: Vec<String> = message.lines().map(text::one_line).collect();
    tell(&format!("{kind}: {}\n", lines.join("\n  | ")));
}

pub fn remark_each(kind: &str, messages: &[String]) {
    messages.iter().for_each(|message| remark(kind, message));
}

pub fn warn(message: &str) {
    remark("warning", message);
}

/// At most `most` bytes of a file, or of standard input for `None` or `-`, and the name to call it by.
pub fn read(path: Option<&Path>, most: u64) -> Result<(String, Vec<u8>)> {
    let path = path.filter(|path| *path != Path::new("-"));
    let name = path.unwrap_or(Path::new("standard input"));
    let mut bytes = Vec::new();
    let read = match path {
        Some(path) => {
            std::fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes))
        }
        None => {
            if io::stdin().is_terminal() {
                remark("note", "reading from the keyboard; end with Ctrl-D");
            }
            io::stdin().take(most).read_to_end(&mut bytes)
        }
    };
    read.map_err(|cause| Error::unreadable(name, cause))?;
    Ok((name.display().to_string(), bytes))
}
