//! A submission laid out in a scratch folder, and the way back to the student's own file names.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::c::course_code::CourseCode;
use crate::c::source::{Source, SourceFile, resolve};
use crate::error::{Error, Result};
use crate::outcome::Place;
use crate::sandbox::{Sandbox, Scratch};
use crate::text;

/// The most bytes of a source line that a report shows.
const LINE_WIDTH: usize = 160;

/// The folder in which the compiler runs.
pub struct Workspace {
    scratch: Scratch,
    /// Where each file lies in the folder, in the order of [`files`].
    paths: Vec<String>,
    pub(super) course: Arc<CourseCode>,
    /// What every run of the compiler needs for the course's code.
    pub(super) flags: Vec<String>,
    /// The course's objects, as arguments.
    pub(super) objects: Vec<String>,
    /// Set once its source has been accepted only with the words after `{retry}`.
    pub(super) needs_retry: OnceLock<()>,
}

/// The main file, then those that it may include.
pub fn files(source: &Source) -> impl Iterator<Item = &SourceFile> {
    std::iter::once(&source.main).chain(&source.includes)
}

/// The file that `place` lies in.
pub fn file_of<'a>(source: &'a Source, place: &Place) -> Option<&'a SourceFile> {
    files(source).find(|file| place.file.as_ref() == Some(&file.path))
}

/// A copy of `source` with `text` for the bytes `span` of the file that `place` lies in.
pub fn edited(source: &Source, place: &Place, span: Range<usize>, text: &str) -> Source {
    let mut copy = source.clone();
    let mut files = std::iter::once(&mut copy.main).chain(&mut copy.includes);
    if let Some(file) = files.find(|file| place.file.as_ref() == Some(&file.path)) {
        file.text.splice(span, text.bytes());
    }
    copy
}

/// The place of `line` in `file`, with that line's text.
pub fn place(file: &SourceFile, line: usize) -> Place {
    let text = line_of(file, line).map(|text| {
        let spaced = |&byte| if byte == b'\t' { b' ' } else { byte };
        let text: Vec<u8> = text.trim_ascii().iter().map(spaced).collect();
        text::excerpt(&text, 1, LINE_WIDTH)
    });
    Place {
        file: Some(file.path.clone()),
        line: text.is_some().then_some(line),
        source_line: text,
    }
}

/// The bytes of `line`, counted from 1.
pub fn line_of(file: &SourceFile, line: usize) -> Option<&[u8]> {
    let mut lines = file.text.split(|&byte| byte == b'\n');
    lines.nth(line.checked_sub(1)?)
}

/// "source line 7" in the main file, and "line 7 of moves.h" in another.
pub fn line_name(source: &Source, place: &Place) -> Option<String> {
    let (file, line) = (place.file.as_ref()?, place.line?);
    Some(if *file == source.main.path {
        format!("source line {line}")
    } else {
        format!("line {line} of {}", text::one_line(file))
    })
}

impl Workspace {
    /// Writes the files at their relative paths, the main one under the name `main_name`. The
    /// headers of `course` get a folder of their own. Its C files stay away, so no message quotes them.
    pub fn new(
        sandbox: &Sandbox,
        source: &Source,
        main_name: &str,
        course: &Arc<CourseCode>,
    ) -> Result<Self> {
        let shared = shared_folder(source).len();
        let relative = |file: &SourceFile| file.path[shared..].to_owned();
        let main = relative(&source.main);
        let mut workspace = Self {
            needs_retry: OnceLock::new(),
            course: course.clone(),
            flags: Vec::new(),
            objects: Vec::new(),
            scratch: sandbox.scratch()?,
            paths: source.includes.iter().map(relative).collect(),
        };
        let main = workspace.free_path(folder_of(&main), main_name);
        workspace.paths.insert(0, main);
        for (index, (file, path)) in files(source).zip(&workspace.paths).enumerate() {
            // The course's copy wins. That of a C file is linked, and so not included too.
            let text = match course.file_named_like(path).filter(|_| index > 0) {
                Some(own) if own.path.ends_with(".c") => Vec::new(),
                Some(own) => format!("#include <{}>\n", own.path).into_bytes(),
                None => without_renumbering(&file.text),
            };
            workspace.write(path, &text)?;
        }
        let folder = workspace.free_path("", "grader-course");
        for header in course.headers() {
            workspace.write(&format!("{folder}/{}", header.path), &header.text)?;
            // As in a header of the system's, no warning there is the student's.
            workspace.flags = vec!["-isystem".to_owned(), format!("./{folder}")];
        }
        Ok(workspace)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let path = self.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| fs::write(&path, bytes))
            .map_err(|cause| Error::unwritable(&std::env::temp_dir(), cause))
    }

    /// Writes a file of ours, under `name` unless that is taken, and gives its path as an argument.
    pub fn add(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<String> {
        let path = self.free_path("", name);
        self.write(&path, bytes.as_ref())?;
        Ok(format!("./{path}"))
    }

    pub fn folder(&self) -> &Path {
        self.scratch.path()
    }

    pub fn join(&self, path: &str) -> PathBuf {
        self.folder().join(path)
    }

    /// The main file as an argument that no compiler takes for an option.
    pub fn main_argument(&self) -> String {
        format!("./{}", self.paths[0])
    }

    /// A path for a new file in `folder` that no file or folder of the student's has.
    pub fn free_path(&self, folder: &str, name: &str) -> String {
        let mut path = format!("{folder}{name}");
        // The scratch folder may be on a file system that ignores case.
        let is_taken = |path: &str| {
            let mut taken = self.paths.iter().filter_map(|it| it.strip_prefix(folder));
            taken.any(|it| {
                let first = it.split('/').next().unwrap_or(it);
                first.eq_ignore_ascii_case(&path[folder.len()..])
            })
        };
        while is_taken(&path) {
            path.insert(folder.len(), '_');
        }
        path
    }

    /// The student's file that a tool calls `path`. `None` for a system header.
    pub fn file<'a>(&self, source: &'a Source, path: &str) -> Option<&'a SourceFile> {
        files(source).nth(self.index_of(path)?)
    }

    /// The index in [`files`] of the student's file that a tool calls `path`.
    pub fn index_of(&self, path: &str) -> Option<usize> {
        let name = self.folder().file_name()?.to_str()?;
        let path = match path.split_once(&format!("/{name}/")) {
            Some((_, inside)) => inside,
            None if path.starts_with('/') => return None,
            None => path,
        };
        let path = resolve("", path.trim_start_matches('/'))?;
        let index = self.paths.iter().position(|known| *known == path);
        index.filter(|_| !self.is_of_course(&path))
    }

    /// Whether what a tool calls `path` is a file of the course's, or stands for one.
    pub fn is_of_course(&self, path: &str) -> bool {
        self.course.file_named_like(path).is_some()
    }
}

/// The start of `path` up to and with its last `/`.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The deepest folder that holds every file. Leaving it out keeps odd names from the compiler.
fn shared_folder(source: &Source) -> &str {
    let mut folder = folder_of(&source.main.path);
    while !files(source).all(|file| file.path.starts_with(folder)) {
        folder = folder_of(&folder[..folder.len() - 1]);
    }
    folder
}

/// `text` with its `#line` directives emptied, so that every tool reports the true line.
fn without_renumbering(text: &[u8]) -> Vec<u8> {
    let renumbers = |line: &[u8]| {
        let Some(rest) = line.trim_ascii().strip_prefix(b"#") else {
            return false;
        };
        let rest = rest.trim_ascii();
        let rest = rest.strip_prefix(b"line").unwrap_or(rest).trim_ascii();
        let has_comment_mark = rest.windows(2).any(|pair| pair == b"/*" || pair == b"*/");
        rest.first().is_some_and(u8::is_ascii_digit) && !has_comment_mark && !rest.ends_with(b"\\")
    };
    let mut kept = Vec::with_capacity(text.len());
    let mut is_continued = false;
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let is_dropped = !is_continued && renumbers(line);
        kept.extend_from_slice(if is_dropped { b"\n" } else { line });
        is_continued = line.trim_ascii_end().ends_with(b"\\");
    }
    kept
}
