//! `grader cases` and `grader init`: looking at a suite, and writing one.

use std::path::{Path, PathBuf};

use clap::Subcommand;

use super::options::CourseArgs;
use super::{Exit, console};
use crate::assignment;
use crate::course::{self, Course, CourseFile, Suite};
use crate::course::{Config, config};
use crate::error::{Error, Result};
use crate::{export, report, text};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    course: CourseArgs,
}

#[derive(Subcommand)]
enum Action {
    /// List the groups and their cases (the default)
    #[command(after_help = super::example("cases list --config course/grader.toml"))]
    List(CourseArgs),
    /// Check the .ans files, and show how much search each case can need
    #[command(after_help = super::example("cases verify --config course/grader.toml"))]
    Verify(CourseArgs),
    /// Write a fresh suite, with its grader.toml, into a folder
    #[command(after_help = super::example("cases generate --seed 2027 exam"))]
    Generate {
        /// The same seed always gives the same suite; keep yours secret
        #[arg(long, value_name = "N")]
        seed: u64,
        /// A folder that has no grader.toml and no cases/ yet
        dir: PathBuf,
    },
}

#[derive(clap::Args)]
pub struct InitArgs {
    /// A folder that has no grader.toml and no cases/ yet
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub fn run(args: &Args) -> Result<Exit> {
    match &args.action {
        None => list(&args.course.course()?),
        Some(Action::List(course)) => list(&course.course()?),
        Some(Action::Verify(course)) => verify(&course.course()?),
        Some(Action::Generate { seed, dir }) => write(dir, export::course::generated(*seed)?),
    }?;
    Ok(Exit::Success)
}

pub fn init(args: &InitArgs) -> Result<Exit> {
    let course = Course::load(Config::load(None)?, assignment::ALL, None)?;
    write(
        &args.dir,
        course.suites.iter().flat_map(Suite::files).collect(),
    )?;
    Ok(Exit::Success)
}

fn list(course: &Course) -> Result<()> {
    console::print(&report::cases::list(course, &console::layout()))
}

fn verify(course: &Course) -> Result<()> {
    let mut wrong = Vec::new();
    for suite in &course.suites {
        let checks = suite.verify()?;
        console::print(&report::cases::checks(suite, &checks, &console::layout()))?;
        let unfair = checks.iter().filter(|check| !check.is_fair());
        if let Some(warning) = suite.unfair_warning(unfair.map(|check| check.name).collect()) {
            console::warn(&warning);
        }
        wrong.extend(checks.into_iter().filter_map(|check| check.answer?.err()));
    }
    if wrong.is_empty() {
        return Ok(());
    }
    Err(Error::Input(
        wrong.join("\n")
            + "\n`grader solve` prints a right answer. An .ans file never decides a verdict.",
    ))
}

/// Writes `cases` with the commented default configuration.
fn write(folder: &Path, mut files: Vec<CourseFile>) -> Result<()> {
    let cases = text::count(files.len() / 2, "case");
    files.push(CourseFile::config(config::DEFAULTS.to_owned()));
    course::write_new(folder, &files)?;
    let (config, folder) = (folder.join(config::FILE_NAME), folder.join("cases"));
    let (config, folder) = (config.display(), folder.display());
    console::print(&format!(
        "Wrote {config}, and {cases} in {folder}.\nGrade with them by passing --config {config}\n"
    ))
}
