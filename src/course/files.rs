//! A course as files: `grader.toml`, `cases/` and the course's own programs.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use serde::Serialize;

use super::program_files::ProgramKeys;
use super::settings::LimitKeys;
use super::{Course, Group, Suite};
use super::{Settings, case_files, config};
use crate::error::{Error, Result};
use crate::outcome::Points;
use crate::sandbox::Invocation;
use crate::trial::Case;

/// A file to write, by its path below the course's folder.
pub struct CourseFile {
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    require_sandbox: bool,
    #[serde(flatten)]
    puzzles: BTreeMap<&'a str, Table<'a>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    exercises: BTreeMap<&'a str, Table<'a>>,
}

/// One assignment's table, with every setting spelled out.
#[derive(Serialize)]
struct Table<'a> {
    #[serde(flatten)]
    settings: &'a Settings,
    #[serde(flatten)]
    programs: ProgramKeys,
    groups: InOrder<'a>,
}

/// Group tables in the suite's order, which is also the order of the cases in a report.
struct InOrder<'a>(Vec<(&'a str, GroupTable<'a>)>);

impl Serialize for InOrder<'_> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, table)| (name, table)))
    }
}

#[derive(Serialize)]
struct GroupTable<'a> {
    points: Points,
    /// Empty for none, which overrides the `needs` of a built-in group of the same name.
    needs: &'a str,
    hidden: bool,
    limits: LimitKeys,
}

impl Course {
    /// A `grader.toml` that spells out every setting in force.
    pub fn effective_config(&self) -> String {
        let tables = self.suites.iter().map(|suite| {
            let groups = if suite.is_flat() {
                &[][..]
            } else {
                &suite.groups
            };
            (
                suite.name(),
                Table::new(suite.name(), &suite.settings, groups),
            )
        });
        let (exercises, puzzles) = tables.partition(|(_, table)| table.settings.kind.is_exercise());
        let document = Document {
            schema: 1,
            require_sandbox: self.config.require_sandbox,
            puzzles,
            exercises,
        };
        toml::to_string(&document).expect("settings are plain tables")
    }

    /// The configuration, the cases and the programs, such that grading with them gives the same
    /// results.
    pub fn files(&self) -> Result<Vec<CourseFile>> {
        let mut files = vec![CourseFile::config(self.effective_config())];
        for suite in &self.suites {
            files.extend(suite.files());
            files.extend(suite.settings.program_files(suite.name())?);
        }
        Ok(files)
    }
}

impl<'a> Table<'a> {
    fn new(name: &'a str, settings: &'a Settings, groups: &'a [Group]) -> Self {
        let groups = groups.iter().map(|group| {
            let table = GroupTable {
                points: group.points,
                needs: group.needs.as_deref().unwrap_or_default(),
                hidden: group.hidden,
                limits: group.written,
            };
            (group.name.as_str(), table)
        });
        Self {
            settings,
            programs: settings.program_keys(name),
            groups: InOrder(groups.collect()),
        }
    }
}

impl Suite {
    /// The hidden cases that anybody can read: in a visible group, or among the built-in ones.
    pub fn public_hidden_cases(&self) -> Vec<&str> {
        let is_hidden = |case: &&super::SuiteCase| self.group_of(case).hidden;
        let (hidden, visible): (Vec<_>, Vec<_>) = self.cases.iter().partition(is_hidden);
        let built_in = case_files::built_in(self.name(), &self.settings.kind);
        let built_in = built_in
            .into_iter()
            .map(|file| Cow::Owned(Invocation::reading(file.bytes)));
        let public: HashSet<Cow<'_, Invocation>> = built_in
            .chain(visible.iter().map(|it| it.case.invocation()))
            .collect();
        let exposed = hidden
            .into_iter()
            .filter(|it| public.contains(&it.case.invocation()));
        exposed.map(|case| case.name.as_str()).collect()
    }

    /// The inputs of its cases, and of the built-in ones.
    pub fn known_inputs(&self) -> Vec<Invocation> {
        let built_in = case_files::built_in(self.name(), &self.settings.kind).into_iter();
        let own = self
            .cases
            .iter()
            .map(|it| it.case.invocation().into_owned());
        built_in
            .map(|it| Invocation::reading(it.bytes))
            .chain(own)
            .collect()
    }

    /// Whether it is an exercise whose cases lie in no group's folder.
    fn is_flat(&self) -> bool {
        self.settings.kind.is_exercise()
            && self.groups.len() == 1
            && self.cases.iter().all(|case| !case.name.contains('/'))
    }

    /// The files of every case.
    pub fn files(&self) -> impl Iterator<Item = CourseFile> {
        let is_flat = self.is_flat();
        self.cases.iter().flat_map(move |case| {
            let stem = case.name.rsplit('/').next().unwrap_or_default();
            let name = match is_flat {
                true => stem.to_owned(),
                false => format!("{}/{stem}", self.group_of(case).name),
            };
            CourseFile::case(self.name(), &name, &*case.case, &case.answer)
        })
    }
}

impl CourseFile {
    pub fn plain(path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path: path.to_owned(),
            bytes: bytes.into(),
            is_executable: false,
        }
    }

    pub fn executable(path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            is_executable: true,
            ..Self::plain(path, bytes)
        }
    }

    pub fn config(text: String) -> Self {
        Self::plain(config::FILE_NAME, text)
    }

    /// The files of the case called `name`, which starts with its group.
    pub fn case(assignment: &str, name: &str, case: &dyn Case, answer: &[u8]) -> Vec<Self> {
        let file = |(rest, bytes)| Self::plain(&format!("cases/{assignment}/{name}{rest}"), bytes);
        super::files_of(case, answer)
            .into_iter()
            .map(file)
            .collect()
    }

    pub fn mode(&self) -> u32 {
        if self.is_executable { 0o755 } else { 0o644 }
    }
}

/// Writes `files` into `folder`. If any of them is there already, or any path in `reserved`, nothing
/// is written.
pub fn write_new(folder: &Path, files: &[CourseFile], reserved: &[&str]) -> Result<()> {
    let paths = reserved
        .iter()
        .copied()
        .chain(files.iter().map(|it| &*it.path));
    for taken in paths.map(|name| folder.join(name)) {
        if taken.symlink_metadata().is_ok() {
            return Err(Error::Input(format!(
                "{} is already there, and is never overwritten; name another folder",
                taken.display()
            )));
        }
    }
    files.iter().try_for_each(|file| {
        let path = folder.join(&file.path);
        // The umask narrows these permissions, as it does for any new file.
        let mode = file.mode() | 0o666;
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| {
                File::options()
                    .write(true)
                    .create_new(true)
                    .mode(mode)
                    .open(&path)
            })
            .and_then(|mut new| new.write_all(&file.bytes))
            .map_err(|cause| Error::unwritable(&path, cause))
    })
}
