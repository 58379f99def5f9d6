//! A course: the configuration together with the cases that it grades on.

mod case_files;
mod case_folders;
pub mod config;
mod exercise_cases;
mod fairness;
mod files;
mod groups;
mod program_files;
mod settings;
mod strays;
mod suite;

use std::path::Path;

pub use config::Config;
pub use exercise_cases::{as_fed, files_of, invocation_at, read_exercise_case};
pub use fairness::CaseCheck;
pub use files::{CourseFile, write_new};
pub use groups::{Group, max_score};
pub use program_files::{NamedProgram, Role};
pub use settings::{Counting, Settings};
pub use suite::{Suite, SuiteCase};

use crate::error::{Error, Result};
use crate::text;

pub struct Course {
    pub config: Config,
    /// One for each assignment that is being graded.
    pub suites: Vec<Suite>,
}

impl Course {
    /// Reads the cases of `assignments`: those in the folder `loose`, or else the configured ones.
    pub fn load(
        config: Config,
        assignments: &[&'static str],
        loose: Option<&Path>,
    ) -> Result<Self> {
        let suites = match (loose, assignments) {
            (Some(folder), [assignment]) => vec![Suite::loose(&config, assignment, folder)?],
            (Some(folder), _) => {
                return Err(Error::Input(format!(
                    "the cases in {} are for one assignment; say which with -a",
                    folder.display()
                )));
            }
            (None, _) => {
                let load = |assignment: &&'static str| Suite::configured(&config, assignment);
                assignments
                    .iter()
                    .map(load)
                    .collect::<Result<Vec<Suite>>>()?
            }
        };
        Ok(Self { config, suites })
    }

    /// Makes every group a visible one.
    pub fn reveal_hidden_groups(&mut self) {
        let groups = self.suites.iter_mut().flat_map(|suite| &mut suite.groups);
        groups.for_each(|group| group.hidden = false);
    }

    /// The course cut down to the case called `name`. The group may be left out if only one has it.
    pub fn only_case(mut self, name: &str) -> Result<Self> {
        let cases = self
            .suites
            .iter()
            .flat_map(|suite| suite.cases.iter().map(move |case| (suite, case)));
        let visible: Vec<&str> = cases
            .filter(|(suite, case)| !suite.group_of(case).hidden)
            .map(|(_, case)| case.name.as_str())
            .collect();
        let by_stem = visible
            .iter()
            .copied()
            .filter(|full| full.rsplit_once('/').is_some_and(|(_, stem)| stem == name));
        let name = match by_stem.collect::<Vec<&str>>()[..] {
            _ if visible.contains(&name) => name.to_owned(),
            [only] => only.to_owned(),
            _ => {
                let has_hidden = self
                    .suites
                    .iter()
                    .flat_map(|suite| &suite.groups)
                    .any(|group| group.hidden);
                return Err(Error::Input(format!(
                    "there is no case `{name}`{}; the nearest is `{}`, and `grader cases list` shows them all",
                    if has_hidden {
                        " outside the hidden groups"
                    } else {
                        ""
                    },
                    text::nearest(name, visible).unwrap_or_default()
                )));
            }
        };
        self.suites = self
            .suites
            .into_iter()
            .filter_map(|suite| suite.only(&name))
            .collect();
        Ok(self)
    }
}
