//! Reads a sanitizer's stack trace, and finds the student's own lines in it.

use std::fs;
use std::path::Path;

use addr2line::Context;
use addr2line::gimli::{self, Dwarf, EndianSlice, NativeEndian, SectionId};
use elf::ElfBytes;
use elf::endian::AnyEndian;

use super::between;
use crate::c::compile::{self, Build};
use crate::error::{Error, Result};
use crate::intake::{Source, SourceFile};
use crate::outcome::Place;

/// How many frames are read: enough to tell endless recursion from one huge frame.
const MOST_FRAMES: usize = 40;

/// A program's own table from addresses to lines.
type LineTable<'a> = Context<EndianSlice<'a, NativeEndian>>;

/// Relates a sanitizer's report to the submission.
pub struct Inspector<'a> {
    pub program: &'a Path,
    pub build: &'a Build,
    pub source: &'a Source,
}

/// One call on the stack, in the student's or the course's code.
pub struct StackFrame {
    pub function: String,
    /// Empty in the course's code.
    pub place: Place,
    /// Whether this line was calling a library function.
    pub is_in_library: bool,
}

impl Inspector<'_> {
    /// The student's file and line at "a.c:3:5" or "a.c:3".
    pub fn locate(&self, position: &str) -> Option<(&SourceFile, usize)> {
        let (path, line) = compile::split_position(position)?;
        Some((self.build.file(self.source, path)?, line))
    }

    /// The student's and the course's part of the first stack trace in `report`, innermost call first.
    /// Its lines look like `#1 0x55d0 (/…/program+0x1f3)`.
    pub fn frames(&self, report: &str) -> Result<Vec<StackFrame>> {
        let file =
            fs::read(self.program).map_err(|cause| Error::unreadable(self.program, cause))?;
        let Some(table) = line_table(&file) else {
            return Ok(Vec::new());
        };
        let name = self.program.file_name().unwrap_or_default().display();
        let module = format!("/{name}+0x");
        let is_frame = |line: &&str| line.trim_start().starts_with('#');
        let lines = report.lines().skip_while(|line| !is_frame(line));
        let lines = lines.take_while(is_frame).take(MOST_FRAMES);
        let frames = lines.enumerate().filter_map(|(depth, line)| {
            let offset = u64::from_str_radix(between(line, &module, ")")?, 16).ok()?;
            let mut found = table.find_frames(offset).skip_all_loads().ok()?;
            let frame = found.next().ok()??;
            let location = frame.location?;
            let (path, line) = (location.file?, location.line? as usize);
            let place = match self.build.file(self.source, path) {
                Some(file) => compile::place(file, line),
                None if self.build.is_of_course(path) => Place::default(),
                None => return None,
            };
            Some(StackFrame {
                function: frame
                    .function?
                    .raw_name()
                    .ok()?
                    .replace(compile::OWN_PREFIX, ""),
                place,
                is_in_library: depth > 0,
            })
        });
        Ok(frames.collect())
    }

    /// The lines at those of the program's `addresses` that have one. Any but the student's is empty.
    pub fn places(&self, addresses: &[u64]) -> Result<Vec<Place>> {
        let file =
            fs::read(self.program).map_err(|cause| Error::unreadable(self.program, cause))?;
        let table = line_table(&file);
        let place = |&address: &u64| {
            let location = table.as_ref()?.find_location(address).ok()??;
            let (file, line) = (self.build.file(self.source, location.file?), location.line?);
            Some(file.map_or_else(Place::default, |it| compile::place(it, line as usize)))
        };
        Ok(addresses.iter().filter_map(place).collect())
    }
}

/// `None` for a program that is not in the ELF format.
fn line_table(program: &[u8]) -> Option<LineTable<'_>> {
    let program = ElfBytes::<AnyEndian>::minimal_parse(program).ok()?;
    let section = |id: SectionId| {
        let header = program.section_header_by_name(id.name()).ok().flatten();
        let data = header.and_then(|header| program.section_data(&header).ok());
        let bytes = data.map_or(&[][..], |(bytes, _)| bytes);
        Ok::<_, gimli::Error>(EndianSlice::new(bytes, NativeEndian))
    };
    Context::from_dwarf(Dwarf::load(section).ok()?).ok()
}
