//! What kind of assignment a table of `grader.toml` sets, with the keys that only that kind has.

use std::path::{Path, PathBuf};

use super::{Assignment, Exercise, Puzzle, exercise};
use crate::entry::Keys;
use crate::error::{Error, Result};

/// An assignment as its table describes it. It is written back as those keys.
pub type Kind = Assignment<exercise::Keys>;

impl Default for Kind {
    fn default() -> Self {
        Self::Exercise(exercise::Keys::default())
    }
}

impl Kind {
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

    /// The paths of the key `files`.
    pub fn files(&self) -> &[PathBuf] {
        self.as_exercise().map_or(&[], |keys| &keys.files)
    }

    /// How `grader.toml` names the table of the assignment `name`.
    pub fn table(&self, name: &str) -> String {
        match self.is_exercise() {
            true => format!("exercises.{name}"),
            false => name.to_owned(),
        }
    }

    /// Takes the keys that only this kind has. Paths start at `folder`.
    pub fn apply(&mut self, keys: &mut Keys<'_>, folder: &Path) -> Result<()> {
        match self {
            Self::Puzzle(Puzzle::Frog(frog)) => frog.apply(keys),
            Self::Puzzle(Puzzle::Spider(spider)) => spider.apply(keys),
            Self::Exercise(own) => own.apply(keys, folder),
        }
    }

    /// The assignment called `name`. An exercise's solutions are built as `source`, with `compile`.
    pub fn load(&self, name: &str, source: &str, compile: &[String]) -> Result<Assignment> {
        Ok(match self {
            Self::Puzzle(puzzle) => Assignment::Puzzle(puzzle.clone()),
            Self::Exercise(keys) => {
                Assignment::Exercise(Exercise::load(name, keys, source, compile)?)
            }
        })
    }
}
