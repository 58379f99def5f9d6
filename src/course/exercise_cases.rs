//! The cases of an exercise: each input with its answer, which the solutions are held against.

use std::fs;
use std::path::{Path, PathBuf};

use crate::assignment::{Exercise, MOST_EXERCISE_BYTES};
use crate::error::{Error, Result};
use crate::text;
use crate::trial::Case;

pub const ANSWER_ENDINGS: [&str; 4] = ["ans", "out", "ANS", "OUT"];

/// The case whose input was saved at `path` as `bytes`. Whatever is wrong with it, or with a solution
/// on it, is the course's fault.
pub fn read_exercise_case(exercise: &Exercise, path: &Path, bytes: &[u8]) -> Result<Box<dyn Case>> {
    let answer = answer_beside(path)?;
    if answer.is_none() && exercise.solutions() == 0 {
        return Err(Error::Input(format!(
            "{} has no answer. Put it in {} or {}, or name a `solution` in grader.toml",
            path.display(),
            path.with_extension("ans").display(),
            path.with_extension("out").display()
        )));
    }
    // The solution that gave an answer need not be held against it, unless a checker decides.
    let first = usize::from(answer.is_none() && !exercise.has_checker());
    let (place, answer) = answer.map_or((path.to_owned(), None), |(place, answer)| {
        (place, Some(answer))
    });
    let case = exercise.case(as_fed(bytes), answer);
    match case
        .answer()
        .and_then(|_| exercise.objection(&*case, first))
    {
        Ok(None) => Ok(case),
        Ok(Some(cause)) => Err(Error::Input(format!(
            "{}: {cause}. Nobody is graded until the answer and the solution agree",
            place.display()
        ))),
        Err(cause) => Err(Error::Input(format!("{}: {cause}", place.display()))),
    }
}

/// The answer's file, and the answer.
fn answer_beside(input: &Path) -> Result<Option<(PathBuf, Vec<u8>)>> {
    let mut found: Option<(PathBuf, Vec<u8>)> = None;
    for path in ANSWER_ENDINGS.map(|ending| input.with_extension(ending)) {
        if fs::symlink_metadata(&path).is_err() {
            continue;
        }
        let answer = as_fed(&text::read_bytes(&path, MOST_EXERCISE_BYTES)?);
        match &found {
            Some((other, first)) if *first != answer => {
                return Err(Error::Input(format!(
                    "{} and {} differ; keep one of them",
                    other.display(),
                    path.display()
                )));
            }
            Some(_) => {}
            None => found = Some((path, answer)),
        }
    }
    Ok(found)
}

/// `bytes` without a byte order mark, and with LF for CRLF, or for CR in a text that ends all its lines
/// so. Nothing else changes.
pub fn as_fed(bytes: &[u8]) -> Vec<u8> {
    let (_, bytes) = text::after_mark(bytes);
    if let Ok(text) = str::from_utf8(&bytes)
        && !text.contains(['\n', '\0'])
    {
        return text.replace('\r', "\n").into();
    }
    let is_kept =
        |&(index, &byte): &(usize, &u8)| byte != b'\r' || bytes.get(index + 1) != Some(&b'\n');
    bytes
        .iter()
        .enumerate()
        .filter(is_kept)
        .map(|(_, &byte)| byte)
        .collect()
}
