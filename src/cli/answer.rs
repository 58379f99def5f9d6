//! `grader judge` and `grader solve`: one input, and no program.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::options::{self, SimpleFormat, Subject};
use super::{Exit, console};
use crate::assignment::{ExerciseCase, MOST_EXERCISE_BYTES, Stated};
use crate::course::{self, Settings};
use crate::error::{Error, Result};
use crate::outcome::{Judgement, SCHEMA};
use crate::report::terminal;
use crate::sandbox::{Ending, Invocation, Run};
use crate::text;
use crate::trial::{self, Case, Detail, Trial};

/// Which assignment an input is for.
#[derive(clap::Args)]
struct Which {
    /// frog, spider or an exercise of the course
    assignment: String,
    /// The configuration [default: ./grader.toml, else the built-in one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct JudgeArgs {
    #[command(flatten)]
    which: Which,
    /// The file that the program was given
    input: PathBuf,
    /// The file with what it printed [default: standard input]
    output: Option<PathBuf>,
    /// What goes to standard output
    #[arg(long, value_enum, default_value = "text")]
    format: SimpleFormat,
}

#[derive(clap::Args)]
pub struct SolveArgs {
    #[command(flatten)]
    which: Which,
    /// The input file [default: standard input]
    input: Option<PathBuf>,
}

#[derive(Serialize)]
struct Judged<'a> {
    schema: u32,
    #[serde(flatten)]
    judgement: &'a Judgement,
}

/// Where the answer to an exercise's input comes from, if it could come from either.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    /// The file beside the input, as in grading.
    Beside,
    Solution,
}

pub fn judge(args: &JudgeArgs) -> Result<Exit> {
    // In `judge NAME a.in a.out`, a.out is what is judged, and no answer.
    let stem = |path: &Path| path.with_extension("");
    let answer = match args.output.as_deref().map(stem) == Some(stem(&args.input)) {
        true => Answer::Solution,
        false => Answer::Beside,
    };
    let (name, case, settings) = read_case(&args.which, Some(&args.input), answer)?;
    // A program that never stops printing may be piped in, so the output limit applies.
    let limits = settings.usual_limits();
    let most = limits.output_kb * 1024;
    let (_, output) = console::read(args.output.as_deref(), most + 1)?;
    // An editor or PowerShell may have saved the output; a C program starts with no such mark.
    let is_saved = encoding_rs::Encoding::for_bom(&output).is_some();
    let run = match output {
        _ if output.len() as u64 > most => Run {
            ending: Ending::OutputLimit,
            ..Run::printing(output)
        },
        _ if is_saved => trial::printing(&*case, text::clean(&output)),
        _ => trial::printing(&*case, output),
    };
    let trial = Trial::judge(run, &*case, &limits)?;
    if case
        .effects()
        .is_some_and(|it| !it.waives_files || it.status.is_some())
    {
        console::warn(
            "only the output is judged here. `grader check` tries the exit status and the files too",
        );
    }

    match args.format {
        SimpleFormat::Json => console::print_json(&Judged {
            schema: SCHEMA,
            judgement: &trial.judgement,
        })?,
        SimpleFormat::Text if trial.is_accepted() => {
            console::print(&format!(
                "{}: {}\n",
                trial.judgement.verdict, trial.judgement.message
            ))?;
        }
        SimpleFormat::Text => {
            let failure = trial.describe(&text::one_line(&name), &*case, Detail::Brief);
            console::print(&terminal::explained(&failure, &console::layout()))?;
        }
    }
    Ok(Exit::unless_at_fault(trial.is_accepted()))
}

pub fn solve(args: &SolveArgs) -> Result<Exit> {
    // In `solve NAME a.in > a.ans`, the shell has just emptied a.ans.
    let (name, case, _) = read_case(&args.which, args.input.as_deref(), Answer::Solution)?;
    let answer = case
        .answer()
        .map_err(|undecided| Error::Grader(format!("{name}: {undecided}")))?;
    console::print_raw(&answer)?;
    Ok(Exit::Success)
}

/// The name of the input at `path`, its case, and the settings that it is judged under.
fn read_case(
    which: &Which,
    path: Option<&Path>,
    answer: Answer,
) -> Result<(String, Box<dyn Case>, Settings)> {
    let config = options::load_config(which.config.as_deref(), Subject::Nothing)?;
    let assignment_name = config.assignment(&which.assignment)?;
    let mut settings = config.settings(assignment_name).clone();
    let assignment = settings.assignment(assignment_name)?;
    let (name, bytes) = console::read(path, MOST_EXERCISE_BYTES + 1)?;
    if bytes.len() as u64 > MOST_EXERCISE_BYTES {
        return Err(Error::unreadable(
            Path::new(&name),
            text::too_large(MOST_EXERCISE_BYTES),
        ));
    }
    let case = match assignment.as_exercise() {
        Some(exercise) => {
            let has_solution = exercise.solutions() > 0;
            let case = match path.filter(|_| answer == Answer::Beside || !has_solution) {
                Some(path) => course::read_exercise_case(exercise, path, &bytes)?,
                None if has_solution => {
                    let given = match path {
                        Some(path) => course::invocation_at(path, &bytes)?.0,
                        None => Invocation::reading(course::as_fed(&bytes)),
                    };
                    Box::new(ExerciseCase::new(exercise, given, Stated::default()))
                }
                None => {
                    return Err(Error::Input(format!(
                        "[exercises.{assignment_name}] in {} needs a `solution`, to tell the answer to a new input",
                        config.name()
                    )));
                }
            };
            settings.leave_room_for(case.answer()?.len());
            case
        }
        None => assignment
            .read_case(&text::decode(&bytes))
            .map_err(|bad| Error::at_line(&name, bad.line, bad.cause))?,
    };
    Ok((name, case, settings))
}
