//! `grader cases` and `grader init`: looking at a suite, and writing one.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use rayon::prelude::*;

use super::options::CourseArgs;
use super::{Exit, console};
use crate::assignment;
use crate::course::{self, Course, CourseFile, Suite, SuiteCase};
use crate::course::{Config, config};
use crate::error::{Error, Result};
use crate::outcome::Verdict;
use crate::report::terminal;
use crate::text;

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
        Some(Action::Generate { seed, dir }) => write(dir, generated(*seed)?),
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
    let layout = console::layout();
    let mut parts = Vec::new();
    for suite in &course.suites {
        for (index, group) in suite.groups.iter().enumerate() {
            let row = |case: &SuiteCase| {
                vec![
                    case.name.clone(),
                    case.case.input().lines().collect::<Vec<&str>>().join(" "),
                ]
            };
            let rows: Vec<Vec<String>> = suite
                .cases
                .iter()
                .filter(|case| case.group == index)
                .map(row)
                .collect();
            let mut facts = vec![
                format!("{} points", group.points),
                text::count(rows.len(), "case"),
                format!("{} ms each", group.limits.cpu_ms),
            ];
            facts.extend(group.needs.iter().map(|needs| format!("needs {needs}")));
            facts.extend(group.hidden.then(|| "hidden".to_owned()));
            let heading = format!(
                "{} {} ({}): {}",
                suite.name(),
                group.name,
                suite.origin,
                facts.join(", ")
            );
            parts.push(layout.wrap("", &heading) + &layout.table(&rows));
        }
    }
    console::print(&terminal::sections(parts))
}

fn verify(course: &Course) -> Result<()> {
    let layout = console::layout();
    let mut wrong = Vec::new();
    for suite in &course.suites {
        let mut rows = vec![
            ["case", "most positions", "clumsy/limit", "fair", ".ans"]
                .map(str::to_owned)
                .to_vec(),
        ];
        let mut unfair = Vec::new();
        let checked = suite
            .cases
            .par_iter()
            .map(|case| Ok((fairness(suite, case), check_answer(case)?)));
        for (case, ((is_fair, fairness), answer)) in
            suite.cases.iter().zip(checked.collect::<Result<Vec<_>>>()?)
        {
            let word = answer.as_ref().map_or("WRONG", |word| word).to_owned();
            rows.push([vec![case.name.clone()], fairness.to_vec(), vec![word]].concat());
            wrong.extend(answer.err());
            unfair.extend((!is_fair).then_some(case.name.as_str()));
        }
        let heading = format!(
            "{} ({}): {}\n",
            suite.name(),
            text::one_line(&suite.origin),
            text::count(suite.cases.len(), "case")
        );
        console::print(&(heading + &layout.table(&rows)))?;
        suite
            .unfair_warning(&unfair)
            .inspect(|warning| console::warn(warning));
    }
    if wrong.is_empty() {
        return Ok(());
    }
    Err(Error::Input(
        wrong.join("\n")
            + "\n`grader solve` prints a right answer. An .ans file never decides a verdict.",
    ))
}

/// Whether a case is fair, and its cells: the search bound, the clumsy program's time beside the
/// limit, and that answer.
fn fairness(suite: &Suite, case: &SuiteCase) -> (bool, [String; 3]) {
    let limit_ms = suite.group_of(case).limits.cpu_ms;
    let effort = suite.assignment.effort(case.case.input());
    let is_fair = effort
        .as_ref()
        .is_none_or(|effort| effort.is_fair(limit_ms));
    let (positions, time) = match effort {
        None => ("no search".to_owned(), "-".to_owned()),
        Some(effort) => {
            let over = if effort.capped { "over " } else { "" };
            (
                format!("{over}{}", effort.positions),
                format!("{over}{}", effort.cpu_ms),
            )
        }
    };
    let word = if is_fair { "yes" } else { "UNFAIR" };
    (
        is_fair,
        [positions, format!("{time}/{limit_ms} ms"), word.to_owned()],
    )
}

/// A word for a right or absent `.ans` file, or what is wrong with it.
fn check_answer(case: &SuiteCase) -> Result<Result<&'static str, String>> {
    let Some(answer) = case.origin.answer()? else {
        return Ok(Ok("none"));
    };
    let judgement = case.case.judge(answer.as_bytes())?;
    let path = case.origin.path().with_extension("ans");
    Ok(match judgement.verdict {
        Verdict::Accepted => Ok("right"),
        _ => Err(format!(
            "{} is {}: {}",
            path.display(),
            judgement.label(),
            judgement.message
        )),
    })
}

fn generated(seed: u64) -> Result<Vec<CourseFile>> {
    let mut files = Vec::new();
    for assignment in assignment::ALL {
        for draft in assignment.generate(seed) {
            let name = format!("{}/{}", draft.group, draft.name);
            let unusable = |cause: String| {
                Error::Grader(format!("the generated case {name} is unusable: {cause}"))
            };
            let case = assignment
                .read_case(&draft.input)
                .map_err(|bad| unusable(bad.cause))?;
            let answer = case.answer().map_err(|undecided| unusable(undecided.0))?;
            files.extend(CourseFile::case(
                assignment.name(),
                &name,
                case.input(),
                &answer,
            ));
        }
    }
    Ok(files)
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
