//! `grader cases` and `grader init`: looking at a suite, and writing one.

use std::path::{Path, PathBuf};

use clap::Subcommand;

use super::options::CourseArgs;
use super::{Exit, console};
use crate::course::{self, Course};
use crate::error::{Error, Result};
use crate::export::course::Fresh;
use crate::report;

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
    #[command(after_help = super::example("cases generate --seed 2027 --hidden exam"))]
    Generate {
        /// The same seed always gives the same suite; keep yours secret
        #[arg(long, value_name = "N")]
        seed: u64,
        /// Keep the built-in groups visible, and add hidden ones that repeat none of their cases
        #[arg(long)]
        hidden: bool,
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
        Some(Action::Generate { seed, hidden, dir }) => match hidden {
            true => write(dir, &Fresh::with_hidden_groups(*seed)?),
            false => write(dir, &Fresh::generated(*seed)?),
        },
    }?;
    Ok(Exit::Success)
}

pub fn init(args: &InitArgs) -> Result<Exit> {
    write(&args.dir, &Fresh::built_in()?)?;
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

fn write(folder: &Path, fresh: &Fresh) -> Result<()> {
    course::write_new(folder, &fresh.files)?;
    fresh
        .notes
        .iter()
        .for_each(|note| console::remark("note", note));
    console::print(&report::cases::written(folder, fresh.cases()))
}
