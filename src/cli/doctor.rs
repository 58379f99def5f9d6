//! `grader doctor`: what this machine has.

use std::path::PathBuf;

use super::options::{self, SimpleFormat, Subject};
use super::{Exit, console};
use crate::course::{Config, Group};
use crate::error::{Error, Result};
use crate::outcome::SCHEMA;
use crate::pipeline::proven_compiler;
use crate::report::doctor::{self, Checkup, CompilerCheck};
use crate::sandbox::Sandbox;

#[derive(clap::Args)]
pub struct Args {
    /// The configuration [default: ./grader.toml, else the built-in one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// What goes to standard output
    #[arg(long, value_enum, default_value = "text")]
    format: SimpleFormat,
}

pub fn run(args: &Args) -> Result<Exit> {
    let config = options::load_config(args.config.as_deref(), Subject::Nothing)?;
    let sandbox = Sandbox::start()?;
    let compilers = config.names().into_iter().map(|assignment| {
        let version = try_compiler(&sandbox, &config, assignment);
        CompilerCheck {
            assignment,
            works: version.is_ok(),
            detail: version.unwrap_or_else(|error| error.to_string()),
        }
    });
    let checkup = Checkup {
        schema: SCHEMA,
        grader_version: crate::VERSION,
        config: config.name(),
        compilers: compilers.collect(),
        protections: sandbox.examine()?,
    };
    match args.format {
        SimpleFormat::Json => console::print_json(&checkup)?,
        SimpleFormat::Text => console::print(&doctor::text(&checkup, &console::layout()))?,
    }

    if let Some(broken) = checkup.compilers.iter().find(|compiler| !compiler.works) {
        return Err(Error::Grader(broken.detail.clone()));
    }
    if config.require_sandbox
        && checkup
            .protections
            .iter()
            .any(|protection| !protection.active)
    {
        return Err(Error::Grader(format!(
            "{} sets require_sandbox, and a protection is missing",
            checkup.config
        )));
    }
    Ok(Exit::Success)
}

/// Builds and runs a small program, and gives the compiler's version.
fn try_compiler(sandbox: &Sandbox, config: &Config, assignment: &'static str) -> Result<String> {
    let settings = config.settings(assignment);
    // Only the limits matter here, so no case is read and none of the course's programs is built.
    let own = settings
        .groups
        .iter()
        .map(|keys| settings.limits.under(keys.limits));
    let mut groups: Vec<Group> = own.map(|limits| Group::sole(assignment, limits)).collect();
    if groups.is_empty() {
        groups.push(Group::loose(settings));
    }
    Ok(proven_compiler(sandbox, settings, &groups)?
        .version()
        .to_owned())
}
