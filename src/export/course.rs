//! A fresh course for a TA: its `grader.toml` and its cases.

use crate::course::{Config, Course, CourseFile, Suite, config};
use crate::error::Result;

/// The files of a course, and what its TA should know of it.
#[derive(Default)]
pub struct Fresh {
    pub files: Vec<CourseFile>,
    pub notes: Vec<String>,
}

impl Fresh {
    pub fn built_in() -> Result<Self> {
        let course = Course::load(Config::load(None)?, &Config::built_in().names(), None)?;
        let cases = course.suites.iter().flat_map(Suite::files);
        let config = CourseFile::config(config::DEFAULTS.to_owned());
        Ok(Self {
            files: cases.chain([config]).collect(),
            notes: Vec::new(),
        })
    }

    pub fn cases(&self) -> usize {
        self.files
            .iter()
            .filter(|it| it.path.ends_with(".in"))
            .count()
    }
}
