//! Reads a sanitizer's stack trace, and finds the student's own lines in it.

use super::between;
use crate::c::compile::{self, Build};
use crate::intake::{Source, SourceFile};
use crate::outcome::Place;
use crate::sandbox::Sandbox;

/// How many frames are read: enough to tell endless recursion from one huge frame.
const MOST_FRAMES: usize = 40;

/// Relates a sanitizer's report to the submission.
pub struct Inspector<'a> {
    pub sandbox: &'a Sandbox,
    pub build: &'a Build,
    pub source: &'a Source,
}

/// One call on the stack.
pub struct Frame {
    pub function: String,
    /// `None` inside a library.
    pub place: Option<Place>,
}

impl Inspector<'_> {
    /// The student's file and line at "a.c:3:5" or "a.c:3".
    pub fn locate(&self, position: &str) -> Option<(&SourceFile, usize)> {
        let (path, line) = compile::split_position(position)?;
        Some((self.build.file(self.source, path)?, line))
    }

    pub fn place(&self, position: &str) -> Option<Place> {
        let (file, line) = self.locate(position)?;
        Some(compile::place(file, line))
    }

    /// The first stack trace in `report`, innermost call first.
    pub fn frames(&self, report: &str) -> Vec<Frame> {
        let is_frame = |line: &&str| line.trim_start().starts_with('#');
        let lines = report.lines().skip_while(|line| !is_frame(line));
        let lines: Vec<&str> = lines.take_while(is_frame).take(MOST_FRAMES).collect();
        let named = lines.iter().filter_map(|line| {
            let (function, position) = line.split_once(" in ")?.1.split_once(' ')?;
            Some(self.frame(function, position))
        });
        let frames: Vec<Frame> = named.collect();
        if frames.iter().any(|frame| frame.place.is_some()) {
            return frames;
        }
        self.look_up(&lines).unwrap_or(frames)
    }

    fn frame(&self, function: &str, position: &str) -> Frame {
        Frame {
            function: function.to_owned(),
            place: self.place(position),
        }
    }

    /// Names the frames with `addr2line`. Clang's sanitizers start another process for that,
    /// which the sandbox denies them, and so print bare offsets: `(/…/program+0x1f3)`.
    fn look_up(&self, lines: &[&str]) -> Option<Vec<Frame>> {
        let program = self.build.program().ok()?;
        let name = program.file_name()?.to_str()?;
        let offsets = lines
            .iter()
            .filter_map(|line| between(line, &format!("/{name}+"), ")"));
        let offsets: Vec<&str> = offsets.filter(|it| it.starts_with("0x")).collect();
        offsets.first()?;
        let argv = ["addr2line", "--functions", "-e", name]
            .into_iter()
            .chain(offsets);
        let argv: Vec<String> = argv.map(str::to_owned).collect();
        let run = self
            .sandbox
            .run_tool(&argv, program.parent()?, &compile::LIMITS);
        let answer = crate::text::visible(&run.ok()?.stdout);
        let answer: Vec<&str> = answer.lines().collect();
        let frames = answer.chunks_exact(2).map(|pair| {
            let position = pair[1].split(" (discriminator").next();
            self.frame(pair[0], position.unwrap_or_default())
        });
        Some(frames.collect())
    }
}
