//! `grader.toml`: the built-in defaults, and a user's file over them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::{Settings, entry};
use crate::assignment::{self, Assignment};
use crate::error::{Error, Result};
use crate::intake::WantedSource;
use crate::text;

pub const FILE_NAME: &str = "grader.toml";

/// Some hundred times what a course needs.
const MOST_BYTES: u64 = 1 << 20;

/// The commented defaults.
pub const DEFAULTS: &str = include_str!("../../grader.toml");

/// What reports call a configuration or a suite that comes from the binary.
pub const BUILT_IN: &str = "built-in";

#[derive(Debug, Default)]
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
        let mut config = Self::default();
        config.apply(BUILT_IN, DEFAULTS, None)?;
        if let Some(path) = path {
            let text = text::read_at_most(path, MOST_BYTES)?;
            let full = std::path::absolute(path).map_err(|cause| Error::unreadable(path, cause))?;
            config.apply(&path.display().to_string(), &text, full.parent())?;
            config.path = Some(path.to_owned());
        }
        Ok(config)
    }

    fn apply(&mut self, file: &str, text: &str, folder: Option<&Path>) -> Result<()> {
        entry::parse(file, text, |root| {
            let mut entries = root.table()?;
            // A file of a newer format is refused as that, not for its first new key.
            entries.sort_by_key(|entry| entry.key != "schema");
            for entry in entries {
                match (entry.key, assignment::named(entry.key)) {
                    ("schema", _) => entry.schema()?,
                    ("require_sandbox", _) => self.require_sandbox = entry.boolean()?,
                    (_, Some(assignment)) => {
                        let settings = self.assignments.entry(assignment.name()).or_default();
                        settings.apply(&entry, folder)?;
                        self.written.extend(folder.and(Some(assignment.name())));
                    }
                    _ => {
                        let known =
                            [vec!["schema", "require_sandbox"], assignment::names()].concat();
                        return Err(entry.unknown(&known));
                    }
                }
            }
            Ok(())
        })
    }

    /// How reports name this configuration.
    pub fn name(&self) -> String {
        self.path
            .as_ref()
            .map_or_else(|| BUILT_IN.to_owned(), |path| path.display().to_string())
    }

    pub fn settings(&self, assignment: &dyn Assignment) -> &Settings {
        &self.assignments[assignment.name()]
    }

    /// The file name to look for, for each assignment.
    pub fn wanted(&self) -> Vec<WantedSource<'_>> {
        let assignments = self.assignments.iter();
        assignments
            .map(|(assignment, settings)| WantedSource {
                assignment,
                source: &settings.source,
            })
            .collect()
    }
}
