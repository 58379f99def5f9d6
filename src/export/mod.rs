//! What another service needs to run the grader: the program, the course and a script or two.

pub mod course;
pub mod github;
pub mod gradescope;
mod linking;
mod program;

use std::path::Path;

use crate::course::Course;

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
    files.map(|file| File::plain(&file.path, file.text))
}

/// A warning for each word of a compile line that names a file of this machine, since no export
/// takes such a file along.
pub fn local_paths(course: &Course) -> Vec<String> {
    let mut warnings = Vec::new();
    for suite in &course.suites {
        for word in &suite.settings.compile {
            let path = ["-I", "-L"].iter().find_map(|flag| word.strip_prefix(flag));
            if Path::new(path.unwrap_or(word)).is_absolute() {
                warnings.push(format!(
                    "the compile line of {} holds `{word}`, which is not exported; \
                     it must exist where the grader runs",
                    suite.name()
                ));
            }
        }
    }
    warnings
}
