//! What the grader and a helper say to each other: frames of a tag, a length and that many bytes.

use std::ffi::OsString;
use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

use super::folder::Room;
use super::run::{Cost, Ending, Limits};

/// The most input that a program can be given. A checker reads a whole output, which may be this long.
pub const MAX_INPUT: usize = 64 << 20;

/// Grader to helper: the [`Job`] that applies from now on.
pub const JOB: u8 = b'J';
/// Grader to helper: run the job on this input.
pub const INPUT: u8 = b'I';
/// Helper to grader, once: its [`Features`].
pub const READY: u8 = b'R';
/// Helper to grader: a piece of a run's output.
pub const STDOUT: u8 = b'O';
pub const STDERR: u8 = b'E';
/// Helper to grader: the [`RunReport`] that ends a run.
pub const REPORT: u8 = b'D';

/// What is run, which decides how it is confined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum JobKind {
    Program,
    Sanitized,
    Tool,
}

/// One run. Paths are `OsString`s, which need not be UTF-8.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub kind: JobKind,
    pub executable: OsString,
    pub argv: Vec<OsString>,
    /// `NAME=value`, the whole environment.
    pub environment: Vec<OsString>,
    /// The working folder, and the only place that may be written.
    pub folder: OsString,
    /// What may be read besides the system, the executable and the folder.
    pub readable: Vec<OsString>,
    pub limits: Limits,
    /// That of its folder.
    pub room: Room,
}

/// How a run ended, or why there was none.
pub type RunReport = Result<(Ending, Cost), String>;

/// The kernel features that a helper could use to confine itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Features {
    /// The version of Landlock's interface; 0 if there is none.
    pub landlock: u32,
    pub seccomp: bool,
    pub tracing: bool,
    pub fixed_addresses: bool,
}

pub fn send(to: &mut impl Write, tag: u8, bytes: &[u8]) -> io::Result<()> {
    let length = u32::try_from(bytes.len()).map_err(io::Error::other)?;
    to.write_all(&[tag])?;
    to.write_all(&length.to_le_bytes())?;
    to.write_all(bytes)
}

pub fn send_value(to: &mut impl Write, tag: u8, value: &impl Serialize) -> io::Result<()> {
    send(to, tag, &serde_json::to_vec(value)?)
}

/// Replaces `bytes` with the next frame's, and returns its tag.
pub fn receive(from: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<u8> {
    let mut header = [0; 5];
    from.read_exact(&mut header)?;
    let [tag, length @ ..] = header;
    let length = u32::from_le_bytes(length) as usize;
    if length > MAX_INPUT {
        return Err(io::ErrorKind::InvalidData.into());
    }
    bytes.resize(length, 0);
    from.read_exact(bytes)?;
    Ok(tag)
}
