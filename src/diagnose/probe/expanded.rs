//! A program as the preprocessor leaves it, and the way back to the student's lines.

use crate::c::compile::{Build, place};
use crate::intake::{Source, SourceFile};
use crate::outcome::Place;

/// The whole program in one text, with no macros left.
pub struct Expanded<'a> {
    pub text: Vec<u8>,
    /// The same, with all but the student's own code blanked.
    pub own: Vec<u8>,
    /// The student's file and line behind each line of the text.
    origins: Vec<Option<(&'a SourceFile, usize)>>,
}

impl<'a> Expanded<'a> {
    /// Reads the preprocessor's `output` for `build`. Its line markers are dropped, as one may
    /// stand in the middle of an expression.
    pub fn read(output: &[u8], build: &Build, source: &'a Source) -> Self {
        let (mut text, mut own, mut origins) = (Vec::new(), Vec::new(), Vec::new());
        let (mut file, mut number) = (None, 0);
        for line in output.split_inclusive(|&byte| byte == b'\n') {
            if let Some((next, path)) = marker(line) {
                (file, number) = (build.file(source, path), next);
                continue;
            }
            let is_own = file.is_some() && !line.trim_ascii().starts_with(b"#");
            let shown = |&byte: &u8| if is_own || byte == b'\n' { byte } else { b' ' };
            text.extend(line);
            own.extend(line.iter().map(shown));
            origins.push(file.map(|file| (file, number)));
            number += 1;
        }
        Self { text, own, origins }
    }

    /// The place of a line of the text, counted from 1.
    pub fn place(&self, line: usize) -> Place {
        let origin = self.origins.get(line - 1).copied().flatten();
        origin.map_or_else(Place::default, |(file, line)| place(file, line))
    }
}

/// The next line's number and file, from `# 12 "main.c" 2`.
fn marker(line: &[u8]) -> Option<(usize, &str)> {
    let (number, rest) = str::from_utf8(line.strip_prefix(b"# ")?)
        .ok()?
        .split_once(" \"")?;
    Some((number.parse().ok()?, rest.rsplit_once('"')?.0))
}
