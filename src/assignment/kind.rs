//! What kind of assignment a table of `grader.toml` sets, with the keys that only that kind has.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::frog::Frog;
use super::spider::Spider;
use super::{Assignment, Exercise, exercise};
use crate::course::Settings;
use crate::course::entry::Entry;
use crate::error::{Error, Result};

/// It is written back as those keys.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Kind {
    Frog(Frog),
    Spider(Spider),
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
            "frog" => Some(Self::Frog(Frog::default())),
            "spider" => Some(Self::Spider(Spider::default())),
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
            Self::Frog(_) => Frog::KEYS,
            Self::Spider(_) => Spider::KEYS,
            Self::Exercise(_) => exercise::Keys::NAMES,
        }
    }

    /// Takes `entry`, which is one of [`Self::keys`]. Paths start at `folder`.
    pub fn apply(&mut self, entry: &Entry<'_>, folder: &Path) -> Result<()> {
        match self {
            Self::Frog(frog) => frog.apply(entry),
            Self::Spider(spider) => spider.apply(entry),
            Self::Exercise(keys) => keys.apply(entry, folder),
        }
    }

    /// A built-in `input` as the course's handout has it. `None` if the handout rules it out.
    pub fn adopt(&self, input: &str) -> Option<String> {
        match self {
            Self::Frog(frog) => frog.read_case(input).is_ok().then(|| input.to_owned()),
            Self::Spider(spider) => Some(spider.adopt(input)),
            Self::Exercise(_) => None,
        }
    }

    /// The assignment called `name`, whose `settings` these keys are part of.
    pub fn load(&self, name: &str, settings: &Settings) -> Result<Arc<dyn Assignment>> {
        Ok(match self {
            Self::Frog(frog) => Arc::new(frog.clone()),
            Self::Spider(spider) => Arc::new(spider.clone()),
            Self::Exercise(keys) => Arc::new(Exercise::load(name, keys, settings)?),
        })
    }
}
