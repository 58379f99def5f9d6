//! The flags that several commands share, and what they lead to.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use clap::{Args, ValueEnum};

use super::console;
use crate::course::Course;
use crate::course::{Config, config};
use crate::error::Result;
use crate::intake::{self, Query, Submission};

/// What goes to standard output, for a command that has no report for CI.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum SimpleFormat {
    Text,
    Json,
}

/// Which configuration and cases to use.
#[derive(Args)]
pub struct CourseArgs {
    /// The assignment: frog, spider or an exercise of the course; needed only when file names don't tell
    #[arg(short, long)]
    pub assignment: Option<String>,
    /// The configuration [default: ./grader.toml, else the built-in one]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Use the *.in files in DIR instead of the suite, equally weighted
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
}

/// What a command is about to look at. A student must not be able to set their own marks, so a
/// `grader.toml` in a submission's folder is never read unasked.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Nothing,
    Submission(&'a Path),
    Class(&'a Path),
}

impl Subject<'_> {
    /// `./grader.toml`, if it is there and is no student's.
    pub fn course_here(self) -> Option<&'static Path> {
        let here = Path::new(config::FILE_NAME);
        (here.exists() && !self.holds_current_folder()).then_some(here)
    }

    /// Whether the current folder is a submission's, or lies inside one.
    fn holds_current_folder(self) -> bool {
        let Ok(here) = Path::new(".").canonicalize() else {
            return false;
        };
        let real = |path: &Path| path.canonicalize().ok();
        match self {
            Self::Nothing => false,
            Self::Class(path) => {
                real(path).is_some_and(|class| here.starts_with(&class) && here != class)
            }
            Self::Submission(path) if path.is_dir() => {
                real(path).is_some_and(|folder| here.starts_with(folder))
            }
            Self::Submission(path) => {
                let folder = std::path::absolute(path)
                    .ok()
                    .and_then(|file| real(file.parent()?));
                folder == Some(here)
            }
        }
    }
}

/// The file that `--config` names, else `./grader.toml`. `None` is the built-in configuration.
pub fn config_path<'a>(named: Option<&'a Path>, subject: Subject<'_>) -> Option<&'a Path> {
    let path = named.or_else(|| subject.course_here());
    if path.is_none() && Path::new(config::FILE_NAME).exists() {
        console::remark(
            "note",
            "./grader.toml lies in the submission's folder, so it was not read; `--config grader.toml` uses it",
        );
    }
    path
}

pub fn load_config(named: Option<&Path>, subject: Subject<'_>) -> Result<Config> {
    Config::load(config_path(named, subject))
}

impl CourseArgs {
    pub fn config(&self, subject: Subject<'_>) -> Result<Config> {
        load_config(self.config.as_deref(), subject)
    }

    /// The assignment that `-a` names.
    pub fn chosen(&self, config: &Config) -> Result<Option<&'static str>> {
        self.assignment
            .as_deref()
            .map(|typed| config.assignment(typed))
            .transpose()
    }

    /// Does `look` with what intake is to look for.
    pub fn looking<T>(
        &self,
        config: &Config,
        look: impl FnOnce(&Query<'_>) -> Result<T>,
    ) -> Result<T> {
        let chosen = self.chosen(config)?;
        look(&Query {
            assignments: &config.wanted(chosen),
            chosen,
        })
    }

    /// The course for the assignments that `submissions` are for.
    pub fn course_for(&self, config: Config, submissions: &[Submission]) -> Result<Course> {
        let present: BTreeSet<&'static str> = submissions.iter().map(|it| it.assignment).collect();
        Course::load(config, &Vec::from_iter(present), self.cases.as_deref())
    }

    /// The course for the chosen assignment, or for all that it sets.
    pub fn course(&self) -> Result<Course> {
        let config = self.config(Subject::Nothing)?;
        let names = self
            .chosen(&config)?
            .map_or_else(|| config.names(), |name| vec![name]);
        Course::load(config, &names, self.cases.as_deref())
    }

    /// One student's work at `path`.
    pub fn single(&self, path: &Path, config: &Config) -> Result<Vec<Submission>> {
        let mut work = self.looking(config, |query| intake::single(path, query))?;
        let real = |path: &Path| path.canonicalize().ok();
        let beside = real(&root(path).join(config::FILE_NAME));
        if beside.is_some() && beside == config.path.as_deref().and_then(real) {
            work.iter_mut()
                .for_each(|found| found.has_own_config = false);
        }
        Ok(work)
    }
}

/// The folder that the files of the submission at `path` are named from, as short as it was typed.
pub fn root(path: &Path) -> PathBuf {
    let folder = if path.is_dir() {
        path
    } else {
        path.parent().unwrap_or(path)
    };
    folder
        .components()
        .filter(|part| *part != Component::CurDir)
        .collect()
}
