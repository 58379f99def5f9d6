//! The files beside a course's script that it needs. An export holds them, so a file counts only if
//! the script's code names it, and not if a comment does.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use walkdir::WalkDir;

use super::MOST_PROGRAM_BYTES;
use crate::error::{Error, Result};
use crate::text;

/// A file of a program that comes ready to run.
pub struct ProgramFile {
    /// Below the program's folder.
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

/// The program at `path`, and then the files that it needs if it is a script: the Python modules
/// and packages beside it that it imports, and the files beside it whose names it quotes.
pub fn files_of(path: &Path) -> Result<Vec<ProgramFile>> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let main = path.file_name().unwrap_or_default().to_string_lossy();
    let mut pending = vec![main.to_string()];
    let mut found = BTreeMap::new();
    let mut left = MOST_PROGRAM_BYTES;
    while let Some(name) = pending.pop() {
        if found.contains_key(&name) {
            continue;
        }
        let path = folder.join(&name);
        let bytes = text::read_bytes(&path, MOST_PROGRAM_BYTES)?;
        left = left.checked_sub(bytes.len() as u64).ok_or_else(|| {
            let (most, path) = (MOST_PROGRAM_BYTES >> 20, path.display());
            Error::Input(format!(
                "with {path}, the files of {main} hold more than {most} MiB"
            ))
        })?;
        if bytes.starts_with(b"#!") || name.ends_with(".py") || name.ends_with(".sh") {
            for line in text::decode(&bytes).lines() {
                let code = line.trim().split(" #").next().unwrap_or_default();
                if !code.starts_with('#') {
                    pending.extend(imported(code).flat_map(|it| module_files(folder, it)));
                    pending.extend(quoted(code).filter(|it| folder.join(it).is_file()));
                }
            }
        }
        let mode = fs::metadata(&path).map_or(0, |it| it.permissions().mode());
        let file = ProgramFile {
            path: name.clone(),
            bytes,
            is_executable: mode & 0o111 != 0,
        };
        found.insert(name, file);
    }
    let first = found.remove(&*main);
    Ok(first.into_iter().chain(found.into_values()).collect())
}

/// The `a` and `c` of `import a.b, c as d`, and the `a` of `from a.b import c`.
fn imported(line: &str) -> impl Iterator<Item = &str> {
    let lists = line.split([';', ':']).filter_map(|statement| {
        match statement.trim().split_once(char::is_whitespace)? {
            ("import", modules) => Some(modules),
            ("from", rest) => Some(rest.split_once(" import")?.0),
            _ => None,
        }
    });
    let modules = lists.flat_map(|list| list.split(','));
    let names = modules.filter_map(|it| it.trim().split(['.', ' ']).next());
    names.filter(|it| !it.is_empty() && !it.contains('/'))
}

/// The files in `folder` of the Python module or package called `name`.
fn module_files(folder: &Path, name: &str) -> Vec<String> {
    let package = WalkDir::new(folder.join(name)).into_iter().flatten();
    let paths = package.map(|entry| entry.into_path());
    let paths = paths.chain([folder.join(format!("{name}.py"))]);
    let modules = paths.filter(|it| it.is_file() && it.extension().is_some_and(|it| it == "py"));
    let inside = |path: &Path| Some(path.strip_prefix(folder).ok()?.to_str()?.to_owned());
    modules.filter_map(|it| inside(&it)).collect()
}

/// The words of `line` that follow a quote or a `/` and could name a file: the `words.txt` of
/// `open(here / "words.txt")`, and the `lib.sh` of `. $(dirname "$0")/lib.sh`.
fn quoted(line: &str) -> impl Iterator<Item = String> {
    let is_in_name = |it: char| it.is_alphanumeric() || "._-".contains(it);
    let rests = line.split(['"', '\'', '/']).skip(1);
    let names = rests.filter_map(move |rest| rest.split(|it| !is_in_name(it)).next());
    names.map(str::to_owned)
}
