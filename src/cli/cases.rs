//! `grader cases` and `grader init`: looking at a suite, and writing one.

use std::path::{Path, PathBuf};

use clap::Subcommand;

use super::options::{self, CourseArgs, Subject};
use super::{Exit, console};
use crate::course::{self, Course, config};
use crate::error::{Error, Result};
use crate::export::course::Fresh;
use crate::export::generated;
use crate::{export, report};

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
    /// Write a copy of the course with new cases into a folder
    #[command(after_help = super::example("cases generate --seed 2027 --hidden exam"))]
    Generate(GenerateArgs),
}

#[derive(clap::Args)]
struct GenerateArgs {
    /// The same seed always gives the same suite; keep yours secret
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Keep the present groups, and add hidden ones that repeat none of their cases
    #[arg(long)]
    hidden: bool,
    /// The assignment [default: each exercise that has a generator; with no exercises, the puzzles]
    #[arg(short, long)]
    assignment: Option<String>,
    /// The course to start from [default: ./grader.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A folder that has no grader.toml and no cases/ yet
    dir: PathBuf,
}

#[derive(clap::Args)]
pub struct InitArgs {
    /// Write a small working exercise of this name, or add it to the course in DIR
    #[arg(long, value_name = "NAME")]
    exercise: Option<String>,
    /// The course's folder; without --exercise, one that has no grader.toml and no cases/ yet
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub fn run(args: &Args) -> Result<Exit> {
    match &args.action {
        None => list(&args.course.course()?),
        Some(Action::List(course)) => list(&course.course()?),
        Some(Action::Verify(course)) => verify(&course.course()?),
        Some(Action::Generate(args)) => write(&args.dir, &generate(args)?),
    }?;
    Ok(Exit::Success)
}

pub fn init(args: &InitArgs) -> Result<Exit> {
    match &args.exercise {
        None => write(&args.dir, &Fresh::built_in()?),
        Some(name) => export::exercise::init(&args.dir, name)
            .and_then(|()| console::print(&report::cases::exercise_written(&args.dir, name))),
    }?;
    Ok(Exit::Success)
}

fn generate(args: &GenerateArgs) -> Result<Fresh> {
    let config = options::load_config(args.config.as_deref(), Subject::Nothing)?;
    let names = match &args.assignment {
        Some(typed) => vec![config.assignment(typed)?],
        None => config.names(),
    };
    let kind = |name: &str| &config.settings(name).kind;
    let (exercises, puzzles): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|it| kind(it).is_exercise());
    let check = |name: &str| kind(name).check_generates(name, "cases generate");
    let (able, unable): (Vec<_>, Vec<_>) =
        exercises.iter().copied().partition(|it| check(it).is_ok());
    match (able.first(), unable.first()) {
        (None, None) => return generated::course(&config, &puzzles, args.seed, args.hidden),
        (None, Some(first)) => check(first)?,
        (Some(_), _) => {}
    }
    let mut fresh = generated::course(&config, &able, args.seed, args.hidden)?;
    for name in unable.into_iter().chain(puzzles) {
        let why = match check(name) {
            Ok(()) => format!("-a {name} generates new ones"),
            Err(cause) => cause.to_string(),
        };
        fresh.notes.push(format!("{name} keeps its cases: {why}"));
    }
    Ok(fresh)
}

fn list(course: &Course) -> Result<()> {
    console::print(&report::cases::list(course, &console::layout()))
}

fn verify(course: &Course) -> Result<()> {
    let mut wrong = Vec::new();
    for suite in &course.suites {
        // Loading an exercise has held its solutions against every case.
        if let Some(exercise) = suite.assignment.as_exercise() {
            console::print(&report::cases::answers(
                suite,
                exercise.solutions(),
                &console::layout(),
            ))?;
            suite.unfair_cases().inspect(|it| console::warn(it));
            continue;
        }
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
    course::write_new(folder, &fresh.files, &[config::FILE_NAME, "cases"])?;
    console::remark_each("note", &fresh.notes);
    console::print(&report::cases::written(folder, fresh.cases()))
}
