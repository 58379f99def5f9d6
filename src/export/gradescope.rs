//! The autograder zip for Gradescope.

use std::io::{self, Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::program;
use crate::atomic;
use crate::course::{Course, CourseFile};
use crate::error::{Error, Result};

/// Writes the autograder for `course`, which holds one assignment. `binary` is the grader to
/// ship, if not this one. A file at `path` is replaced only if `force` is set.
pub fn write(course: &Course, binary: Option<&Path>, path: &Path, force: bool) -> Result<()> {
    if !force && path.symlink_metadata().is_ok() {
        let path = path.display();
        return Err(Error::Input(format!(
            "{path} is already there; add --force to replace it"
        )));
    }
    let suite = &course.suites[0];
    let compiler = shlex::try_quote(&suite.settings.compile[0]).unwrap_or_default();
    let setup = include_str!("templates/setup.sh").replace("@COMPILER@", &compiler);
    let run = include_str!("templates/run_autograder").replace("@ASSIGNMENT@", suite.name());

    let mut files = vec![
        CourseFile::executable("setup.sh", setup),
        CourseFile::executable("run_autograder", run),
    ];
    files.extend(program::files(binary)?);
    files.extend(course.files()?);
    atomic::write(
        path,
        &zip(&files).map_err(|cause| Error::unwritable(path, cause))?,
    )
}

fn zip(files: &[CourseFile]) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for file in files {
        archive.start_file(&file.path, options.unix_permissions(file.mode()))?;
        archive.write_all(&file.bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
