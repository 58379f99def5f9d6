//! Finds case files, in the binary or in a folder.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use walkdir::WalkDir;

use super::case_folders::{self, EXPECTED, GIVEN};
use super::exercise_cases::{ANSWER_ENDINGS, MOST_TOML_BYTES};
use super::strays;
use crate::assignment::{Kind, MOST_EXERCISE_BYTES};
use crate::error::{Error, Result};
use crate::text;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/cases");

/// The largest input of any puzzle takes about 1 KB.
const MOST_PUZZLE_BYTES: u64 = 64 << 10;
const MOST_ANSWER_BYTES: u64 = 1 << 20;

/// One `.in` file, or the TOML file of a case that has none.
pub struct CaseFile {
    /// The folder that it lies in, below the suite's; empty if it lies in the suite's own.
    pub group: String,
    pub stem: String,
    /// As it was saved.
    pub bytes: Vec<u8>,
    pub origin: Origin,
}

/// Where a case file lies.
#[derive(Clone)]
pub enum Origin {
    BuiltIn(&'static Path),
    File(PathBuf),
}

impl Origin {
    pub fn path(&self) -> &Path {
        match self {
            Self::BuiltIn(path) => path,
            Self::File(path) => path,
        }
    }

    /// The example answer beside the case, if it has one.
    pub fn answer(&self) -> Result<Option<String>> {
        let path = self.path().with_extension("ans");
        match self {
            Self::BuiltIn(_) => Ok(BUILT_IN
                .get_file(path)
                .map(|file| text::decode(file.contents()))),
            Self::File(_) => path
                .exists()
                .then(|| text::read_at_most(&path, MOST_ANSWER_BYTES))
                .transpose(),
        }
    }
}

/// The built-in cases of an assignment, as the handout that `kind` describes has them.
pub fn built_in(assignment: &str, kind: &Kind) -> Vec<CaseFile> {
    let root = Path::new(assignment);
    let groups = BUILT_IN.get_dir(root).into_iter().flat_map(Dir::dirs);
    let files = groups
        .flat_map(Dir::files)
        .filter(|file| is_case(file.path()));
    files
        .filter_map(|file| {
            let input = kind.as_puzzle()?.adopt(file.contents_utf8()?)?;
            Some(CaseFile::new(
                root,
                input.into(),
                Origin::BuiltIn(file.path()),
            ))
        })
        .collect()
}

/// The cases in `folder`, down to `depth` levels, for an assignment of that `kind`.
pub fn in_folder(folder: &Path, depth: usize, kind: &Kind) -> Result<Vec<CaseFile>> {
    std::fs::read_dir(folder).map_err(|cause| Error::unreadable(folder, cause))?;
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(depth)
        .follow_links(true);
    let is_litter = |name: &str| name.starts_with('.') || name == "__MACOSX";
    let (mut files, mut others) = (Vec::new(), Vec::new());
    let most_bytes = match kind.is_exercise() {
        true => MOST_EXERCISE_BYTES,
        false => MOST_PUZZLE_BYTES,
    };
    let mut walk = walk
        .into_iter()
        .filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(|cause| Error::unreadable(folder, cause))?;
        if entry.file_type().is_dir() {
            if kind.is_exercise() && case_folders::is_one(entry.path()) {
                walk.skip_current_dir();
                others.push(entry.into_path());
            }
            continue;
        } else if !(is_case(entry.path())
            || kind.is_exercise() && is_case_without_input(entry.path())?)
        {
            others.push(entry.into_path());
            continue;
        } else if !entry.file_type().is_file() {
            return Err(Error::unreadable(entry.path(), "it is not a regular file"));
        }
        let bytes = text::read_bytes(entry.path(), most_bytes)?;
        files.push(CaseFile::new(
            folder,
            bytes,
            Origin::File(entry.into_path()),
        ));
    }
    let inputs = files.iter().map(|it| it.origin.path());
    strays::refuse(folder, inputs, others)?;
    Ok(files)
}

fn is_case(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
}

/// A TOML file that says nothing of arguments or a status, and has no answer, is a note.
fn is_case_without_input(path: &Path) -> Result<bool> {
    let has = |ending: &&str| path.with_extension(ending).exists();
    let is_lone_toml = path.extension().is_some_and(|it| it == "toml")
        && path.is_file()
        && !["in", "IN"].iter().any(has);
    if !is_lone_toml || ANSWER_ENDINGS.iter().chain(&[GIVEN, EXPECTED]).any(has) {
        return Ok(is_lone_toml);
    }
    let text = text::read_at_most(path, MOST_TOML_BYTES)?.to_lowercase();
    let is_key = |line: &str| {
        ["arg", "stat", "exit"]
            .iter()
            .any(|it| line.trim_start().starts_with(it))
    };
    Ok(text.trim().is_empty() || text.lines().any(is_key))
}

impl CaseFile {
    fn new(root: &Path, bytes: Vec<u8>, origin: Origin) -> Self {
        let path = origin.path();
        let group = path
            .parent()
            .and_then(|folder| folder.strip_prefix(root).ok());
        Self {
            group: group
                .unwrap_or(Path::new(""))
                .to_string_lossy()
                .into_owned(),
            stem: text::one_line(&path.file_stem().unwrap_or_default().to_string_lossy()),
            bytes,
            origin,
        }
    }
}
