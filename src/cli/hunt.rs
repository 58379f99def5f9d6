//! `grader hunt`: one submission or a class, beyond the cases.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use super::options::{CourseArgs, SimpleFormat, Subject};
use super::{Exit, console, start_pipeline};
use crate::course::Config;
use crate::error::{Error, Result};
use crate::intake::{self, Submission};
use crate::pipeline;
use crate::pipeline::hunt::{self, Budget, Ending, Hunted, Scope};
use crate::report::terminal;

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
    let course = args.course.course_for(config, &found)?;
    let pipeline = start_pipeline(&course, &found)?;
    if let Some(folder) = &args.save {
        super::check_writable(folder)?;
    }
    let budget = Budget {
        seed: args.seed,
        time: args.seconds,
    };

    // Our failure on one submission does not cost the findings of the others.
    let failure = Mutex::new(None);
    let progress = console::progress("Hunting", found.len());
    progress.tick();
    let mut hunts = pipeline::in_turn(&found, |found| {
        let hunted = hunt::hunt(&pipeline, found, scope, budget).unwrap_or_else(|error| {
            let hunted = Hunted::skipped(found, Ending::Error, Some(&error.to_string()));
            failure
                .lock()
                .expect("no holder panics")
                .get_or_insert(error);
            hunted
        });
        progress.inc(1);
        Ok(hunted)
    })?;
    progress.finish_and_clear();

    let saved = args.save.as_deref().map_or(Ok(()), |folder| {
        hunts.iter_mut().try_for_each(|hunted| hunted.save(folder))
    });
    if args.format == SimpleFormat::Json {
        console::print_json(&hunt::Json::new(&pipeline.setup, args.seed, &hunts))?;
    } else {
        let layout = console::layout();
        let text = match scope {
            Scope::Any => hunt::single_text(&hunts, &layout),
            Scope::Passing => hunt::class_text(&hunts, &layout),
        };
        let footer = format!(
            "configuration: {}; seed: {}",
            pipeline.setup.config, args.seed
        );
        console::print(&terminal::sections([text, layout.wrap("", &footer)]))?;
    }
    saved?;
    let exit = exit(&hunts, scope);
    failure
        .into_inner()
        .expect("no holder panics")
        .map_or(exit, Err)
}

/// The configuration and the submissions, and whether they are a class.
fn gather(args: &Args) -> Result<(Config, Vec<Submission>, Scope)> {
    // Which grader.toml may be read depends on the answer, so the built-in names decide it.
    let named = Config::load(args.course.config.as_deref())?;
    if intake::is_class(&args.path, &args.course.search(&named.wanted())) {
        let config = args.course.config(Subject::Class(&args.path))?;
        let search = &config.wanted();
        let class = intake::class(
            &args.path,
            &args.course.search(search),
            args.save.as_deref(),
        )?;
        class
            .warnings
            .iter()
            .for_each(|warning| console::warn(warning));
        Ok((config, class.submissions, Scope::Passing))
    } else {
        let config = args.course.config(Subject::Submission(&args.path))?;
        let found = intake::single(&args.path, &args.course.search(&config.wanted()))?;
        Ok((config, found, Scope::Any))
    }
}

/// One submission is at fault unless it ran and nothing was found. In a class only findings count.
fn exit(hunts: &[Hunted], scope: Scope) -> Result<Exit> {
    for hunted in hunts.iter().filter(|hunted| hunted.ending == Ending::Error) {
        let message = hunted.message.clone().unwrap_or_default();
        match scope {
            Scope::Any => return Err(Error::Input(message)),
            Scope::Passing => console::warn(&format!("{}: {message}", hunted.id)),
        }
    }
    Ok(Exit::unless_at_fault(hunts.iter().all(
        |hunted| match scope {
            Scope::Any => hunted.ending == Ending::NothingFound,
            Scope::Passing => hunted.ending != Ending::Found,
        },
    )))
}
