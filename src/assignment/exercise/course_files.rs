//! Reads the key `files`, and the files that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Keys;
use crate::c::compile::Compiler;
use crate::c::course_code::{CourseCode, MOST_FILE_BYTES};
use crate::c::source::SourceFile;
use crate::entry::Entry;
use crate::error::{Error, Result};
use crate::sandbox::Sandbox;
use crate::{intake, text};

/// Each costs a compile in every run.
const MOST_FILES: usize = 64;

/// The paths of `entry`, which start at `folder`. In a build they go by their names alone.
pub fn paths(entry: &Entry<'_>, folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = entry.list().unwrap_or(vec![*entry]);
    if entries.len() > MOST_FILES {
        return Err(entry.error(format!("`files` may name at most {MOST_FILES} files")));
    }
    let mut paths: Vec<PathBuf> = Vec::new();
    for entry in entries {
        let (typed, path) = (entry.string()?, entry.path(folder)?);
        let name = name_of(&path);
        let is_odd = |it: char| it.is_control() || "\"<>\\".contains(it);
        let cause = if !name.ends_with(".c") && !name.ends_with(".h") {
            "is neither a .c nor a .h file. Name each file by itself; data belongs in a case's NAME.files/"
        } else if name.contains(is_odd) {
            "has a name that C cannot include. Rename it, and part folders with /"
        } else if (paths.iter()).any(|it| name_of(it).eq_ignore_ascii_case(&name)) {
            "has the name of another of them. Each needs a name of its own"
        } else {
            paths.push(path);
            continue;
        };
        return Err(entry.error(format!("{typed:?} in `files` {cause}")));
    }
    Ok(paths)
}

fn name_of(path: &Path) -> String {
    (path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}

impl Keys {
    /// The course's `files`, once they have shown that they build with `compile`.
    pub fn course_code(&self, source: &str, compile: &[String]) -> Result<Arc<CourseCode>> {
        let read = |path: &PathBuf| {
            let name = name_of(path);
            if name.eq_ignore_ascii_case(source) {
                return Err(Error::Input(format!(
                    "{} in `files` is named like `source`, the file that students hand in. Rename it, \
                     or name it as `solution` or `starter`",
                    path.display()
                )));
            }
            let bytes = text::read_bytes(path, MOST_FILE_BYTES)?;
            Ok(SourceFile::new(&name, &bytes))
        };
        let files = self.files.iter().map(read).collect::<Result<_>>()?;
        let solution = self.solutions.first().filter(|_| !self.files.is_empty());
        // If it cannot be read, building it says so.
        let solution = solution.and_then(|it| intake::course_source(it).ok());
        let code = Arc::new(CourseCode::new(files, solution.as_ref()));
        if !code.files.is_empty() {
            let sandbox = Sandbox::start()?;
            Compiler::find(&sandbox, compile, source, &code)?.check_course_code(&sandbox)?;
        }
        Ok(code)
    }
}
