//! A course as files: `grader.toml` and `cases/`.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use serde::Serialize;

use super::settings::LimitKeys;
use super::{Course, Suite};
use super::{Settings, case_files, config};
use crate::error::{Error, Result};
use crate::outcome::Points;

/// A file to write, by its path below the course's folder.
pub struct CourseFile {
    pub path: String,
    pub bytes: Vec<u8>,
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

#[derive(Serialize)]
struct Table<'a> {
    #[serde(flatten)]
    settings: &'a Settings,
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
        let tables = self.suites.iter().map(|suite| (suite.name(), table(suite)));
        let (exercises, puzzles) = tables.partition(|(_, table)| table.settings.kind.is_exercise());
        let document = Document {
            schema: 1,
            require_sandbox: self.config.require_sandbox,
            puzzles,
            exercises,
        };
        toml::to_string(&document).expect("settings are plain tables")
    }

    /// The configuration and the cases, such that grading with them gives the same results.
    pub fn files(&self) -> Vec<CourseFile> {
        let mut files = vec![CourseFile::config(self.effective_config())];
        files.extend(self.suites.iter().flat_map(Suite::files));
        files
    }
}

fn table(suite: &Suite) -> Table<'_> {
    let groups = suite.groups.iter().map(|group| {
        let needs = group.needs.as_deref().unwrap_or_default();
        let table = GroupTable {
            points: group.points,
            needs,
            hidden: group.hidden,
            limits: group.written,
        };
        (group.name.as_str(), table)
    });
    Table {
        settings: &suite.settings,
        groups: InOrder(groups.collect()),
    }
}

impl Suite {
    /// The hidden cases that anybody can read: in a visible group, or among the built-in ones.
    pub fn public_hidden_cases(&self) -> Vec<&str> {
        let is_hidden = |case: &&super::SuiteCase| self.group_of(case).hidden;
        let (hidden, visible): (Vec<_>, Vec<_>) = self.cases.iter().partition(is_hidden);
        let built_in = case_files::built_in(self.name());
        let built_in = built_in.iter().map(|file| &file.bytes[..]);
        let public: HashSet<&[u8]> = built_in
            .chain(visible.iter().map(|it| it.case.input()))
            .collect();
        let exposed = hidden
            .into_iter()
            .filter(|it| public.contains(it.case.input()));
        exposed.map(|case| case.name.as_str()).collect()
    }

    /// The `.in` and `.ans` file of every case.
    pub fn files(&self) -> impl Iterator<Item = CourseFile> {
        self.cases.iter().flat_map(|case| {
            let stem = case.name.rsplit('/').next().unwrap_or_default();
            let name = format!("{}/{stem}", self.group_of(case).name);
            CourseFile::case(self.name(), &name, case.case.input(), &case.answer)
        })
    }
}

impl CourseFile {
    pub fn config(text: String) -> Self {
        Self {
            path: config::FILE_NAME.to_owned(),
            bytes: text.into(),
        }
    }

    /// The two files of the case called `name`, which starts with its group.
    pub fn case(assignment: &str, name: &str, input: &[u8], answer: &[u8]) -> [Self; 2] {
        [("in", input), ("ans", answer)].map(|(extension, bytes)| Self {
            path: format!("cases/{assignment}/{name}.{extension}"),
            bytes: bytes.to_owned(),
        })
    }
}

/// Writes a course into `folder`. If it has a `grader.toml` or `cases/` already, nothing is written.
pub fn write_new(folder: &Path, files: &[CourseFile]) -> Result<()> {
    for taken in [config::FILE_NAME, "cases"].map(|name| folder.join(name)) {
        if taken.symlink_metadata().is_ok() {
            return Err(Error::Input(format!(
                "{} is already there, and is never overwritten; name another folder",
                taken.display()
            )));
        }
    }
    files.iter().try_for_each(|file| {
        let path = folder.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| File::create_new(&path)?.write_all(&file.bytes))
            .map_err(|cause| Error::unwritable(&path, cause))
    })
}
