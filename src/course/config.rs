//! `grader.toml`: the built-in defaults, and a user's file over them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::Settings;
use crate::assignment::{Kind, Puzzle};
use crate::entry::{self, Entry, Keys};
use crate::error::{Error, Result};
use crate::intake::WantedSource;
use crate::text;

pub const FILE_NAME: &str = "grader.toml";

/// Some hundred times what a course needs.
pub const MOST_BYTES: u64 = 1 << 20;

/// The commented defaults.
pub const DEFAULTS: &str = include_str!("../../grader.toml");

const EXERCISE_DEFAULTS: &str = include_str!("exercise.toml");

/// What reports call a configuration or a suite that comes from the binary.
pub const BUILT_IN: &str = "built-in";

#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The user's file, if there is one.
    pub path: Option<PathBuf>,
    pub require_sandbox: bool,
    assignments: BTreeMap<&'static str, Settings>,
    /// The assignments that the user's file has a table for.
    pub written: Vec<&'static str>,
}

impl Config {
    /// The defaults alone.
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Config> =
            LazyLock::new(|| Config::load(None).expect("the built-in grader.toml is valid"));
        &BUILT_IN
    }

    /// The defaults, overridden by the file at `path` if there is one.
    pub fn load(path: Option<&Path>) -> Result<Self> {
        match path {
            Some(path) => Self::parse(path, &text::read_at_most(path, MOST_BYTES)?),
            None => {
                let mut config = Self::default();
                config.apply(BUILT_IN, DEFAULTS, None).map(|()| config)
            }
        }
    }

    /// The configuration that a file at `path` would give if it held `text`.
    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let mut config = Self::load(None)?;
        let full = std::path::absolute(path).map_err(|cause| Error::unreadable(path, cause))?;
        config.apply(&path.display().to_string(), text, full.parent())?;
        config.path = Some(path.to_owned());
        Ok(config)
    }

    fn apply(&mut self, file: &str, text: &str, folder: Option<&Path>) -> Result<()> {
        let read = |keys: &mut Keys<'_>| {
            // A file of a newer format is refused as that, not for its first new key.
            keys.get("schema", Entry::schema)?;
            keys.set("require_sandbox", &mut self.require_sandbox, Entry::boolean)?;
            for (name, puzzle) in Puzzle::built_in() {
                let settings = self.assignments.entry(name).or_insert(Settings {
                    kind: Kind::Puzzle(puzzle),
                    ..Settings::default()
                });
                if let Some(table) = keys.take(name) {
                    settings.apply(&table, folder)?;
                    self.written.extend(folder.and(Some(name)));
                }
            }
            let exercises = keys.get("exercises", Entry::table)?.unwrap_or_default();
            (exercises.iter()).try_for_each(|it| self.add_exercise(it, folder))
        };
        entry::parse(file, text, |root| root.keys(read))
    }

    /// How reports name this configuration.
    pub fn name(&self) -> String {
        self.path
            .as_ref()
            .map_or_else(|| BUILT_IN.to_owned(), |path| path.display().to_string())
    }

    /// Says why a new exercise cannot be called `name`.
    pub fn check_new_name(&self, name: &str) -> Result<(), String> {
        // It becomes part of file names and of commands in the exports.
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_".contains(it);
        if !name.starts_with(|it: char| it.is_ascii_alphanumeric())
            || !name.chars().all(is_plain)
            || name.len() > 64
        {
            return Err(format!(
                "{name:?} cannot name an exercise: use up to 64 letters, digits, `-` and `_`, and start with a letter or a digit"
            ));
        }
        if let Some(taken) = self
            .assignments
            .keys()
            .find(|it| it.eq_ignore_ascii_case(name))
        {
            let what = match self.settings(taken).kind {
                Kind::Puzzle(_) => "a built-in puzzle",
                Kind::Exercise(_) => "another exercise",
            };
            return Err(format!(
                "the exercise `{name}` has the name of {what}, `{taken}`; give it another"
            ));
        }
        Ok(())
    }

    fn add_exercise(&mut self, table: &Entry<'_>, folder: Option<&Path>) -> Result<()> {
        let name = table.key;
        self.check_new_name(name)
            .map_err(|cause| table.error(cause))?;
        let mut settings = Settings::default();
        entry::parse(BUILT_IN, EXERCISE_DEFAULTS, |defaults| {
            settings.apply(defaults, None)
        })?;
        settings.apply(table, folder)?;
        // Names are passed around all through a run, and a course has few.
        let name: &'static str = name.to_owned().leak();
        self.assignments.insert(name, settings);
        self.written.push(name);
        Ok(())
    }

    /// Those of the assignment called `name`, which has to be one of this configuration's.
    pub fn settings(&self, name: &str) -> &Settings {
        &self.assignments[name]
    }

    /// The assignment that was `typed`.
    pub fn assignment(&self, typed: &str) -> Result<&'static str> {
        self.assignments
            .get_key_value(typed)
            .map(|(name, _)| *name)
            .ok_or_else(|| {
                let names: Vec<&str> = self.assignments.keys().copied().collect();
                Error::Input(format!(
                    "there is no assignment `{}` in {}; it has {}",
                    text::one_line(typed),
                    if self.path.is_some() {
                        self.name()
                    } else {
                        "the built-in course, and --config names another".to_owned()
                    },
                    text::list(names, 30)
                ))
            })
    }

    /// The assignments that the course sets, sorted. A course with exercises of its own sets only
    /// the puzzles that it has a table or a folder of cases for.
    pub fn names(&self) -> Vec<&'static str> {
        let has_exercises = self.assignments.values().any(|it| it.kind.is_exercise());
        let is_set = |name: &&str| {
            !has_exercises || self.written.contains(name) || self.cases_of(name).is_some()
        };
        self.all_names().filter(is_set).collect()
    }

    /// The same, with the puzzles that the course does not set.
    pub fn all_names(&self) -> impl Iterator<Item = &'static str> {
        self.assignments.keys().copied()
    }

    /// The folder `cases/NAME` beside the user's file, if it is there.
    pub fn cases_of(&self, name: &str) -> Option<PathBuf> {
        let folder = self.path.as_ref()?.with_file_name("cases").join(name);
        folder.symlink_metadata().is_ok().then_some(folder)
    }

    /// The file name to look for, for each assignment that is set and for the `chosen` one.
    pub fn wanted(&self, chosen: Option<&str>) -> Vec<WantedSource<'_>> {
        let names = self.names();
        let assignments = self
            .assignments
            .iter()
            .filter(|(name, _)| names.contains(name) || chosen == Some(name));
        assignments
            .map(|(assignment, settings)| WantedSource {
                assignment,
                source: &settings.source,
                files: settings.kind.files(),
            })
            .collect()
    }
}
