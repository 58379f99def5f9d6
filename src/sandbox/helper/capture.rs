//! Passes a run's output on to the grader as it comes, up to the limits, so the helper stays small.

use std::collections::VecDeque;
use std::io::{self, PipeReader, Read, Write};

use crate::sandbox::wire::{self, Job, JobKind};

/// How much is kept of the start of a program's standard error, and how much of its end.
const STDERR_START: u64 = 8 << 10;
const STDERR_END: usize = 1 << 10;
/// Room for a whole report of a sanitizer.
const SANITIZED_STDERR_END: usize = 48 << 10;

/// One of a run's two output streams.
pub struct Capture {
    tag: u8,
    /// How many more bytes may be sent to the grader.
    room: u64,
    /// The last bytes of the output past that limit, at most `end_size` of them.
    end: VecDeque<u8>,
    end_size: usize,
    /// Whether anything was lost.
    pub overflowed: bool,
}

impl Capture {
    pub fn stdout(job: &Job) -> Self {
        Self::new(wire::STDOUT, job.limits.output_bytes(), 0)
    }

    pub fn stderr(job: &Job) -> Self {
        match job.kind {
            JobKind::Program => Self::new(wire::STDERR, STDERR_START, STDERR_END),
            JobKind::Sanitized => Self::new(wire::STDERR, STDERR_START, SANITIZED_STDERR_END),
            JobKind::Tool => Self::new(wire::STDERR, job.limits.output_bytes(), 0),
        }
    }

    fn new(tag: u8, room: u64, end_size: usize) -> Self {
        Self {
            tag,
            room,
            end: VecDeque::new(),
            end_size,
            overflowed: false,
        }
    }

    /// Takes what the pipe holds now. A flood cannot keep the caller here: this stops after as
    /// much as the largest pipe holds.
    pub fn drain(&mut self, mut pipe: &PipeReader, grader: &mut impl Write) -> io::Result<()> {
        let mut buffer = [0; 16 << 10];
        for _ in 0..64 {
            let count = pipe.read(&mut buffer).unwrap_or(0);
            let (passed, rest) = buffer[..count].split_at(self.room.min(count as u64) as usize);
            if !passed.is_empty() {
                wire::send(grader, self.tag, passed)?;
                self.room -= passed.len() as u64;
            }
            self.end.extend(rest);
            let excess = self.end.len().saturating_sub(self.end_size);
            self.end.drain(..excess);
            self.overflowed |= excess > 0;
            if count < buffer.len() {
                break;
            }
        }
        Ok(())
    }

    /// Passes on the stream's end.
    pub fn finish(mut self, grader: &mut impl Write) -> io::Result<()> {
        if self.end.is_empty() {
            return Ok(());
        }
        if self.overflowed {
            wire::send(grader, self.tag, b"\n[...]\n")?;
        }
        wire::send(grader, self.tag, self.end.make_contiguous())
    }
}
