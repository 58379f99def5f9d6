//! A small working exercise to edit: the sample one, under the name that the TA chose.

use std::fs;
use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::course::{self, Config, CourseFile, config};
use crate::error::{Error, Result};
use crate::{atomic, text};

/// What the sample is called. Its table uses the word only as that name.
const SAMPLE: &str = "median";
const TABLE: &str = include_str!("../../sample-exercise/grader.toml");
const SOLUTION: &str = include_str!("../../sample-exercise/solutions/median.c");
const GENERATOR: &str = include_str!("../../sample-exercise/generators/median.c");
static CASES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/sample-exercise/cases/median");

/// Writes the exercise `name` into `folder`, and adds it to the course if there is one. Nothing is
/// written if anything is in its way.
pub fn init(folder: &Path, name: &str) -> Result<()> {
    let path = folder.join(config::FILE_NAME);
    let is_new = path.symlink_metadata().is_err();
    let before = Config::load((!is_new).then_some(&path))?;
    before.check_new_name(name).map_err(Error::Input)?;

    let table = TABLE.replace(SAMPLE, name);
    let cases = format!("cases/{name}");
    let mut files = vec![
        CourseFile::plain(&format!("solutions/{name}.c"), SOLUTION),
        CourseFile::plain(&format!("generators/{name}.c"), GENERATOR),
    ];
    files.extend(CASES.files().map(|file| {
        CourseFile::plain(
            &format!("{cases}/{}", file.path().display()),
            file.contents(),
        )
    }));
    if is_new {
        files.push(CourseFile::config(format!("schema = 1\n\n{table}")));
        return course::write_new(folder, &files, &[&cases]);
    }
    let text = with_table(&path, &before, &table)?;
    course::write_new(folder, &files, &[&cases])?;
    replace(&path, &text)
}

/// The file at `path`, which gives the course `before`, with `table` at its end.
fn with_table(path: &Path, before: &Config, table: &str) -> Result<Vec<u8>> {
    let saved = text::read_bytes(path, config::MOST_BYTES)?;
    // Only UTF-16 has to be saved anew, as UTF-8.
    let own = match text::after_mark(&saved) {
        (Some(mark), bytes) if mark != encoding_rs::UTF_8 => bytes.into_owned(),
        _ => saved,
    };
    let newline = if own.windows(2).any(|it| it == b"\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    let joined = |added: &str| {
        let gap = if own.ends_with(b"\n") { "\n" } else { "\n\n" };
        [
            &own[..],
            format!("{gap}{added}").replace('\n', newline).as_bytes(),
        ]
        .concat()
    };
    let after = Config::parse(path, &text::decode(&joined(table))).map_err(|cause| {
        Error::Input(format!(
            "cannot add a table to the end of {}, so nothing was written. It would give: {cause}",
            path.display()
        ))
    })?;
    // A course with exercises sets only the puzzles that it has a table for.
    let mut lost = before.names();
    lost.retain(|name| !after.names().contains(name));
    let kept = lost.iter().map(|name| {
        format!("# Keeps this built-in puzzle in the course. Remove it if you do not set it.\n[{name}]\n\n")
    });
    Ok(joined(&(kept.collect::<String>() + table)))
}

/// Replaces the file that `path` leads to, and keeps its permissions.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let unwritable = |cause| Error::unwritable(path, cause);
    let real = path.canonicalize().map_err(unwritable)?;
    let permissions = real.metadata().map_err(unwritable)?.permissions();
    atomic::write(&real, bytes)?;
    fs::set_permissions(&real, permissions).map_err(unwritable)
}
