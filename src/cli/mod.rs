//! Parses the call, runs one command, and picks the exit status.

mod answer;
mod cases;
mod check;
mod console;
mod doctor;
mod dry_run;
mod export;
mod format;
mod grade;
mod hunt;
mod options;
mod progress;
mod review;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::course::Course;
use crate::error::{self, Error, Result};
use crate::intake::Submission;
use crate::outcome::StudentView;
use crate::pipeline::Pipeline;

/// Grades first-year C programs: two puzzles, move by move, and a course's own exercises.
#[derive(Parser)]
#[command(name = "grader", version = crate::VERSION, after_help = EXIT_STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How many programs run at once [default: all cores]
    #[arg(short, long, value_name = "N", global = true, value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Let an error quote hidden cases and the course's programs; for a TA, never for CI
    #[arg(long, global = true)]
    show_cause: bool,
}

impl Cli {
    /// `error` as this call may print it. Students run some commands, or read their logs.
    fn shown(&self, error: &Error) -> String {
        let is_for_staff = match &self.command {
            Command::Check(args) => args.show_hidden,
            Command::Grade(_) | Command::Review(_) | Command::Cases(_) | Command::Export(_) => true,
            _ => false,
        };
        let text = error.to_string();
        match StudentView::public_part(&text) {
            public if public == text || is_for_staff || self.show_cause => text,
            public => format!("{public}. The course staff see why with --show-cause"),
        }
    }
}

const EXIT_STATUSES: &str = "\
Exit status:
  0  all is well (for `grade`: every submission has a result)
  1  the submission or the output is at fault
  2  the call, the configuration or an input file is wrong
  3  the grader could not do its job

Example:
  grader check";

#[derive(Subcommand)]
enum Command {
    /// Check one submission: a C file, a folder or an executable
    #[command(after_help = example("check frog.c --html report.html"))]
    Check(check::Args),
    /// Grade a class: a folder or an archive
    #[command(after_help = example("grade download.zip --gradebook export.csv -o results"))]
    Grade(grade::Args),
    /// Decide and mark in the browser, on a folder that `grade` wrote
    #[command(after_help = example("review results"))]
    Review(review::Args),
    /// Judge what a program printed for one input
    #[command(after_help = example("judge frog input.txt output.txt"))]
    Judge(answer::JudgeArgs),
    /// Print what a correct program prints for one input
    #[command(after_help = example("solve frog input.txt"))]
    Solve(answer::SolveArgs),
    /// Search beyond the cases for the smallest input that a program gets wrong
    #[command(after_help = example("hunt frog.c"))]
    Hunt(hunt::Args),
    /// List, verify and generate cases
    #[command(after_help = example("cases verify -a frog"))]
    Cases(cases::Args),
    /// Write an editable grader.toml and cases/, or start an exercise of your own
    #[command(after_help = example("init course"))]
    Init(cases::InitArgs),
    /// Write what GitHub Actions or Gradescope needs
    #[command(after_help = example("export gradescope -a frog -o autograder.zip"))]
    Export(export::Args),
    /// Show the compiler, and which protections work on this machine
    #[command(after_help = example("doctor"))]
    Doctor(doctor::Args),
    /// Print a script that completes commands and flags in your shell
    #[command(after_help = example("completions bash > ~/.local/share/bash-completion/completions/grader"))]
    Completions { shell: clap_complete::Shell },
}

/// An example for `--help`.
fn example(call: &str) -> String {
    format!("Example:\n  grader {call}")
}

/// How a command that did its job ends.
#[derive(Clone, Copy)]
enum Exit {
    Success = 0,
    AtFault = 1,
}

impl Exit {
    fn unless_at_fault(is_faultless: bool) -> Self {
        if is_faultless {
            Self::Success
        } else {
            Self::AtFault
        }
    }
}

pub fn run() -> ExitCode {
    error::note_panics();
    let cli = Cli::parse();
    match error::catching_panics(|| dispatch(&cli)) {
        Ok(exit) => ExitCode::from(exit as u8),
        Err(error) => {
            console::remark("error", &cli.shown(&error));
            ExitCode::from(match error {
                Error::Input(_) => 2,
                Error::Grader(_) => 3,
            })
        }
    }
}

fn dispatch(cli: &Cli) -> Result<Exit> {
    // Scripts call these two once for each input, and they have no use for workers.
    if !matches!(cli.command, Command::Judge(_) | Command::Solve(_)) {
        let workers = rayon::ThreadPoolBuilder::new().num_threads(cli.jobs.map_or(0, usize::from));
        workers.build_global().map_err(|cause| {
            Error::Grader(format!("cannot start the workers: {cause}; try a lower -j"))
        })?;
    }
    match &cli.command {
        Command::Check(args) => check::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Review(args) => review::run(args),
        Command::Judge(args) => answer::judge(args),
        Command::Solve(args) => answer::solve(args),
        Command::Hunt(args) => hunt::run(args),
        Command::Cases(args) => cases::run(args),
        Command::Init(args) => cases::init(args),
        Command::Export(args) => export::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "grader", &mut script);
            console::print_raw(&script).map(|()| Exit::Success)
        }
    }
}

/// Starts the pipeline, and says once if the sandbox lacks a protection.
fn start_pipeline<'a>(course: &'a Course, submissions: &[Submission]) -> Result<Pipeline<'a>> {
    let pipeline = Pipeline::start(course, &Vec::from_iter(submissions))?;
    pipeline.warnings().iter().for_each(|it| console::warn(it));
    Ok(pipeline)
}

/// Creates `folder`, and finds out before the long work whether it can be written.
fn check_writable(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .and_then(|()| tempfile::tempfile_in(folder))
        .map(drop)
        .map_err(|cause| Error::unwritable(folder, cause))
}
