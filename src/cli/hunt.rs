//! `grader hunt`: one submission or a class, beyond the cases.

use std::path::PathBuf;
use std::time::Duration;

use super::options::{CourseArgs, SimpleFormat, Subject};
use super::{Exit, console, progress, start_pipeline};
use crate::course::Config;
use crate::error::{Error, Result};
use crate::intake::{self, Submission};
use crate::outcome::hunt::{HuntResult, Hunted};
use crate::pipeline::hunt::{self, Reach, Scope};
use crate::report::{self, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// A C file, a folder or an executable; or a class, as a folder or an archive
    #[arg(default_value = ".")]
    path: PathBuf,
    #[command(flatten)]
    course: CourseArgs,
    /// How long to try larger inputs, for each program; the small ones are always tried
    #[arg(long, value_name = "S", default_value = "3", value_parser = parse_seconds)]
    seconds: Duration,
    /// Picks the larger inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Save each failing input in DIR, as a case with its answer
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// What goes to standard output
    #[arg(long, value_enum, default_value = "text")]
    format: SimpleFormat,
}

/// The longest budget: a day.
const MOST_SECONDS: f64 = 86_400.0;

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds));
    let expected = || format!("expected a number of seconds from 0 to {MOST_SECONDS}");
    seconds.map(Duration::from_secs_f64).ok_or_else(expected)
}

pub fn run(args: &Args) -> Result<Exit> {
    let (config, found, scope) = gather(args)?;
    for name in found.iter().map(|it| it.assignment) {
        config.settings(name).kind.check_generates(name, "hunt")?;
    }
    let course = args.course.course_for(config, &found)?;
    let pipeline = start_pipeline(&course, &found)?;
    if let Some(folder) = &args.save {
        super::check_writable(folder)?;
    }
    let reach = Reach {
        seed: args.seed,
        time: args.seconds,
    };
    let mut done = progress::of_class("Hunting", found.len(), |watcher, _| {
        hunt::hunt(&pipeline, &found, scope, reach, watcher)
    })?;
    let saved = args
        .save
        .as_deref()
        .map_or(Ok(()), |folder| hunt::save(&mut done.results, folder));
    let hunts = done.results;
    if args.format == SimpleFormat::Json {
        console::print_json(&report::hunt::Json::new(&pipeline.setup, args.seed, &hunts))?;
    } else {
        let layout = console::layout();
        let text = match scope {
            Scope::Any => report::hunt::single_text(&hunts, &layout),
            Scope::Passing => report::hunt::class_text(&hunts, &layout),
        };
        let footer = format!(
            "configuration: {}; seed: {}",
            pipeline.setup.config, args.seed
        );
        console::print(&terminal::sections([text, layout.wrap("", &footer)]))?;
    }
    saved?;
    let exit = exit(&hunts, scope);
    done.failures.into_iter().next().map_or(exit, Err)
}

/// The configuration and the submissions, and whether they are a class.
fn gather(args: &Args) -> Result<(Config, Vec<Submission>, Scope)> {
    // Which grader.toml may be read depends on the answer, so one that may be a student's does not decide it.
    let here = Subject::Submission(&args.path).course_here();
    let named = Config::load(args.course.config.as_deref().or(here))?;
    let query = intake::Query {
        assignments: &named.wanted(None),
        chosen: None,
    };
    if intake::is_class(&args.path, &query) {
        let config = args.course.config(Subject::Class(&args.path))?;
        let context = intake::ClassContext {
            result_folder: args.save.as_deref(),
            ..intake::ClassContext::default()
        };
        let class = args.course.looking(&config, |query| {
            intake::read_class(&args.path, query, &context)
        })?;
        console::remark_each("warning", &class.warnings);
        Ok((config, class.latest(), Scope::Passing))
    } else {
        let config = args.course.config(Subject::Submission(&args.path))?;
        let found = args.course.single(&args.path, &config)?;
        Ok((config, found, Scope::Any))
    }
}

/// One submission is at fault unless it ran and nothing was found. In a class only findings count.
fn exit(hunts: &[Hunted], scope: Scope) -> Result<Exit> {
    for hunted in hunts
        .iter()
        .filter(|hunted| hunted.result == HuntResult::Error)
    {
        let message = hunted.message.clone().unwrap_or_default();
        match scope {
            Scope::Any => return Err(Error::Input(message)),
            Scope::Passing => console::warn(&format!("{}: {message}", hunted.id)),
        }
    }
    Ok(Exit::unless_at_fault(hunts.iter().all(
        |hunted| match scope {
            Scope::Any => hunted.result == HuntResult::NothingFound,
            Scope::Passing => hunted.result != HuntResult::Found,
        },
    )))
}
