//! Finds the files among the cases that were meant as a case, but are not read as one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::case_folders::{EXPECTED, GIVEN};
use super::exercise_cases::ANSWER_ENDINGS;
use crate::error::{Error, Result};
use crate::text;
use crate::trial::words;

/// What people call the two files of a case.
const ROLES: &str = "in inp input stdin ans answer out output stdout exp expected";
/// What else such a name may have, besides numbers.
const FILLERS: &str = "txt text dat test case testcase sample example t";

/// Fails, naming each, if one of the `others` in `folder` is an answer without one of the `inputs`, or
/// has the name of a case in another scheme. A case would be lost with it.
pub fn refuse<'a>(
    folder: &Path,
    inputs: impl Iterator<Item = &'a Path>,
    mut others: Vec<PathBuf>,
) -> Result<()> {
    let cases: HashSet<PathBuf> = inputs.map(|it| it.with_extension("")).collect();
    others.sort();
    let complaint = |path: &PathBuf| {
        let name = path.file_name()?.to_string_lossy();
        let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
        let says = if name == "a.out" {
            None
        } else if path.is_dir() {
            let is_read =
                [GIVEN, EXPECTED].contains(&ending) && cases.contains(&path.with_file_name(stem));
            (!is_read).then_some("is a folder that belongs to no case")
        } else if ending == "toml" {
            None
        } else if ending.eq_ignore_ascii_case("toml")
            || name.contains(".toml.") && !path.with_file_name(stem).is_file()
        {
            Some("looks like a misnamed NAME.toml")
        } else if ANSWER_ENDINGS.contains(&ending) {
            (!cases.contains(&path.with_file_name(stem))).then_some("is an answer with no input")
        } else {
            // An editor's copy, such as 2.in.bak or 2.ans~, lies beside the file itself.
            let original = name.strip_suffix('~').unwrap_or(stem);
            let is_copy = path.with_file_name(original).is_file();
            (!is_copy && looks_like_case(&name.to_lowercase()))
                .then_some("looks like a misnamed file of a case")
        };
        let path = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
        Some(format!("\n  {} {}", text::one_line(&path), says?))
    };
    match others.iter().filter_map(complaint).collect::<String>() {
        complaints if complaints.is_empty() => Ok(()),
        complaints => Err(Error::Input(format!(
            "{} has files that would be left out. A case is NAME.in, with NAME.ans or NAME.out; rename \
             or remove these:{complaints}",
            folder.display()
        ))),
    }
}

/// `2.in.txt`, `big_input.txt`, `input2.txt` and `test-out-2` do; `notes.txt` and `input-format.md` do not.
fn looks_like_case(name: &str) -> bool {
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let mut endings = name.split('.').skip(1);
    let mut rest = words(name).filter(|it| !is_in(FILLERS, it));
    let (first, second, third) = (rest.next(), rest.next(), rest.next());
    let is_role = |word: Option<&str>| word.is_some_and(|it| is_in(ROLES, it));
    endings.any(|it| is_in(ROLES, it.trim()))
        || is_role(first) && second.is_none()
        || is_role(second) && third.is_none()
}
