//! The cases of an exercise: each input with its answer, which the solutions are held against.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::case_folders::{self, EXPECTED, GIVEN};
use crate::assignment::{Exercise, ExerciseCase, MOST_EXERCISE_BYTES, Stated};
use crate::entry::{self, Entry};
use crate::error::{Error, Result};
use crate::sandbox::Invocation;
use crate::text;
use crate::trial::Case;

pub const ANSWER_ENDINGS: [&str; 4] = ["ans", "out", "ANS", "OUT"];

/// The most that a case's TOML file holds. That bounds the length of the arguments too.
pub const MOST_TOML_BYTES: u64 = 64 << 10;
const MOST_ARGS: usize = 1_000;

/// The case whose input was saved at `path` as `bytes`. Whatever is wrong with it, or with a solution
/// on it, is the course's fault.
pub fn read_exercise_case(exercise: &Exercise, path: &Path, bytes: &[u8]) -> Result<Box<dyn Case>> {
    let (invocation, status) = invocation_at(path, bytes)?;
    let (place, answer) = answer_beside(path)?.unzip();
    if answer.is_none() && exercise.solutions() == 0 {
        return Err(Error::Input(format!(
            "{} has no answer. Put it in {} or {}, which may be empty, or name a `solution` in grader.toml",
            path.display(),
            path.with_extension("ans").display(),
            path.with_extension("out").display()
        )));
    }
    let stated = Stated {
        answer: answer.map(Arc::from),
        status,
        files: case_folders::read(path, EXPECTED)?.map(Arc::new),
    };
    let case = ExerciseCase::new(exercise, invocation, stated);
    let place = place.as_deref().unwrap_or(path).display();
    match case.objection() {
        Ok(None) => Ok(Box::new(case)),
        Ok(Some(cause)) => Err(Error::Input(format!(
            "{place}: {cause}. Nobody is graded until the answer and the solution agree"
        ))),
        Err(cause) => Err(Error::Input(format!("{place}: {cause}"))),
    }
}

/// What the case at `path` gives a program, and the exit status that it asks for. `path` is its input,
/// which was saved as `bytes`, or else its TOML file.
pub fn invocation_at(path: &Path, bytes: &[u8]) -> Result<(Invocation, Option<i32>)> {
    let (toml, input) = (path.with_extension("toml"), path.with_extension("in"));
    let stdin = match path == toml {
        true if input.exists() => as_fed(&text::read_bytes(&input, MOST_EXERCISE_BYTES)?),
        true => Vec::new(),
        false => as_fed(bytes),
    };
    let (mut args, mut status) = (Vec::new(), None);
    if toml.symlink_metadata().is_ok() {
        let text = text::read_at_most(&toml, MOST_TOML_BYTES)?;
        entry::parse(&toml.display().to_string(), &text, |table| {
            table.keys(|keys| {
                keys.set("args", &mut args, |it| arguments(it, path))?;
                keys.set("status", &mut status, |it| Ok(it.whole(0..=255)? as i32))
            })
        })?;
    }
    let files = Arc::new(case_folders::read(path, GIVEN)?.unwrap_or_default());
    Ok((Invocation { args, stdin, files }, status))
}

fn arguments(entry: &Entry<'_>, case: &Path) -> Result<Vec<String>> {
    let (words, given) = (entry.list()?, case.with_extension(GIVEN));
    if words.len() > MOST_ARGS {
        return Err(entry.error(format!("a case may have at most {MOST_ARGS} arguments")));
    }
    let argument = |word: &Entry<'_>| {
        let text = word.string()?;
        // Either the case's own folder or the one that it lies in may have been meant as the start.
        let starts = [text, text.strip_prefix("../").unwrap_or(text)];
        let is_outside = text.split('/').any(|it| it == "..")
            && starts.iter().any(|it| given.with_file_name(it).is_file());
        if text.contains('\0') {
            Err(word.error("an argument cannot hold a zero byte"))
        } else if is_outside {
            Err(word.error(format!(
                "{text:?} leaves the case's folder, so no program can open it. Put a copy into {}/",
                given.display()
            )))
        } else {
            Ok(text.to_owned())
        }
    };
    words.iter().map(argument).collect()
}

/// The files that hold `case`, each by what follows the case's name in its path.
pub fn files_of(case: &dyn Case, answer: &[u8]) -> Vec<(String, Vec<u8>)> {
    let (given, effects) = (
        case.invocation(),
        case.effects().cloned().unwrap_or_default(),
    );
    let mut files = vec![
        (".in".to_owned(), given.stdin.clone()),
        (".ans".to_owned(), answer.to_vec()),
    ];
    let mut table = toml::Table::new();
    table.extend((!given.args.is_empty()).then(|| ("args".to_owned(), given.args.clone().into())));
    table.extend(effects.status.map(|it| ("status".to_owned(), it.into())));
    files.extend((!table.is_empty()).then(|| (".toml".to_owned(), table.to_string().into())));
    for (folder, inside) in [(GIVEN, &given.files), (EXPECTED, &effects.files)] {
        files.extend(
            inside
                .iter()
                .map(|(path, bytes)| (format!(".{folder}/{path}"), bytes.clone())),
        );
    }
    let placeholder = format!(".{EXPECTED}/{}", case_folders::PLACEHOLDER);
    files.extend(effects.waives_files.then_some((placeholder, Vec::new())));
    files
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
