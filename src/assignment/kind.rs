//! What kind of assignment a table of `grader.toml` sets, with the keys that only that kind has.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::{Assignment, Exercise, exercise, frog, spider};
use crate::course::Settings;
use crate::course::entry::Entry;
use crate::error::{Error, Result};

/// It is written back as those keys.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Kind {
    Frog {},
    Spider {},
    Exercise(exercise::Keys),
}

impl Default for Kind {
    fn default() -> Self {
        Self::Exercise(exercise::Keys::default())
    }
}

impl Kind {
    /// The names of the built-in puzzles, sorted.
    pub const PUZZLES: [&str; 2] = ["frog", "spider"];

    /// The built-in puzzle called `name`, as its handout sets it.
    pub fn puzzle(name: &str) -> Option<Self> {
        match name {
            "frog" => Some(Self::Frog {}),
            "spider" => Some(Self::Spider {}),
            _ => None,
        }
    }

    pub fn is_exercise(&self) -> bool {
        matches!(self, Self::Exercise(_))
    }

    /// Refuses `command`, which makes new inputs, for an exercise that lacks a key for that.
    pub fn check_generates(&self, name: &str, command: &str) -> Result<()> {
        let Self::Exercise(keys) = self else {
            return Ok(());
        };
        let missing = match (keys.generator.is_some(), !keys.solutions.is_empty()) {
            (true, true) => return Ok(()),
            (false, true) => "a `generator`, to make inputs",
            (true, false) => "a `solution`, to tell their answers",
            (false, false) => {
                "a `generator`, to make inputs, and a `solution`, to tell their answers"
            }
        };
        Err(Error::Input(format!(
            "`grader {command}` works with new inputs, so [exercises.{name}] in grader.toml needs {missing}"
        )))
    }

    /// How `grader.toml` names the table of the assignment `name`.
    pub fn table(&self, name: &str) -> String {
        match self.is_exercise() {
            true => format!("exercises.{name}"),
            false => name.to_owned(),
        }
    }

    /// The keys of its own.
    pub fn keys(&self) -> &'static [&'static str] {
        match self {
            Self::Frog {} | Self::Spider {} => &[],
            Self::Exercise(_) => exercise::Keys::NAMES,
        }
    }

    /// Takes `entry`, which is one of [`Self::keys`]. Paths start at `folder`.
    pub fn apply(&mut self, entry: &Entry<'_>, folder: &Path) -> Result<()> {
        match self {
            Self::Frog {} | Self::Spider {} => Ok(()),
            Self::Exercise(keys) => keys.apply(entry, folder),
        }
    }

    /// The assignment called `name`, whose `settings` these keys are part of.
    pub fn load(&self, name: &str, settings: &Settings) -> Result<Arc<dyn Assignment>> {
        Ok(match self {
            Self::Frog {} => Arc::new(frog::Frog),
            Self::Spider {} => Arc::new(spider::Spider),
            Self::Exercise(keys) => Arc::new(Exercise::load(name, keys, settings)?),
        })
    }
}
