//! A course: the configuration together with the cases that it grades on.

mod case_files;
pub mod config;
pub mod entry;
mod fairness;
mod files;
mod groups;
mod settings;
mod suite;

use std::path::Path;

pub use config::Config;
pub use fairness::CaseCheck;
pub use files::{CourseFile, write_new};
pub use groups::Group;
pub use settings::Settings;
pub use suite::{Suite, SuiteCase};

use crate::assignment::Assignment;
use crate::error::{Error, Result};

pub struct Course {
    pub config: Config,
    /// One for each assignment that is being graded.
    pub suites: Vec<Suite>,
}

impl Course {
    /// Reads the cases of `assignments`: those in the folder `loose`, or else the configured ones.
    pub fn load(
        config: Config,
        assignments: &[&'static dyn Assignment],
        loose: Option<&Path>,
    ) -> Result<Self> {
        let suites = match (loose, assignments) {
            (Some(folder), [assignment]) => vec![Suite::loose(&config, *assignment, folder)?],
            (Some(folder), _) => {
                return Err(Error::Input(format!(
                    "the cases in {} are for one assignment; say which with -a",
                    folder.display()
                )));
            }
            (None, _) => {
                let load =
                    |assignment: &&'static dyn Assignment| Suite::configured(&config, *assignment);
                assignments
                    .iter()
                    .map(load)
                    .collect::<Result<Vec<Suite>>>()?
            }
        };
        Ok(Self { config, suites })
    }
}
