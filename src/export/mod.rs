//! What another service needs to run the grader: the program, the course and a script or two.

pub mod course;
pub mod github;
pub mod gradescope;
mod linking;
mod program;

use std::path::Path;

use crate::course::Course;
use crate::text;

/// One file of an export, by its path below the export's root.
struct File {
    path: String,
    bytes: Vec<u8>,
    is_executable: bool,
}

impl File {
    fn plain(path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path: path.to_owned(),
            bytes: bytes.into(),
            is_executable: false,
        }
    }

    fn executable(path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            is_executable: true,
            ..Self::plain(path, bytes)
        }
    }

    fn mode(&self) -> u32 {
        if self.is_executable { 0o755 } else { 0o644 }
    }
}

fn course_files(course: &Course) -> impl Iterator<Item = File> {
    let files = course.files().into_iter();
    files.map(|file| File::plain(&file.path, file.bytes))
}

/// What the TA should know before `course` goes to another machine.
pub fn warnings(course: &Course) -> Vec<String> {
    let mut warnings = Vec::new();
    for suite in &course.suites {
        let name = suite.name();
        for word in &suite.settings.compile {
            let path = ["-I", "-L"].iter().find_map(|flag| word.strip_prefix(flag));
            if Path::new(path.unwrap_or(word)).is_absolute() {
                warnings.push(format!(
                    "the compile line of {name} holds `{word}`, which is not exported; \
                     it must exist where the grader runs"
                ));
            }
        }
        let public = suite.public_hidden_cases();
        if !public.is_empty() {
            warnings.push(format!(
                "students can read {} of {name}, as a visible case or one that is built into \
                 every grader: {}. `grader cases generate --hidden` makes secret ones, where the \
                 puzzle has any",
                text::count(public.len(), "hidden case"),
                text::list(public, 5)
            ));
        }
    }
    warnings
}

/// Takes out of `course` the marks that a TA gives by hand, and returns a sentence on each.
pub fn drop_marks(course: &mut Course) -> Vec<String> {
    let mut changes = Vec::new();
    for suite in &mut course.suites {
        for (mark, points) in std::mem::take(&mut suite.settings.marks) {
            changes.push(format!(
                "the mark `{mark}` of {} is given by hand, so it is left out, with its {points} points",
                suite.name()
            ));
        }
    }
    changes
}
