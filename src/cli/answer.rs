//! `grader judge` and `grader solve`: one input, and no program.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::options::{Chosen, SimpleFormat, assignment_parser};
use super::{Exit, console};
use crate::assignment::Case;
use crate::course::Config;
use crate::error::{Error, Result};
use crate::outcome::{Judgement, SCHEMA};
use crate::report::terminal;
use crate::sandbox::{Ending, Run};
use crate::text;
use crate::trial::{Detail, Trial};

/// No input of any puzzle comes near this.
const MOST_INPUT_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct JudgeArgs {
    #[arg(value_parser = assignment_parser())]
    assignment: Chosen,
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
    #[arg(value_parser = assignment_parser())]
    assignment: Chosen,
    /// The input file [default: standard input]
    input: Option<PathBuf>,
}

#[derive(Serialize)]
struct Judged<'a> {
    schema: u32,
    #[serde(flatten)]
    judgement: &'a Judgement,
}

pub fn judge(args: &JudgeArgs) -> Result<Exit> {
    let (name, case) = read_case(args.assignment, Some(&args.input))?;
    // A program that never stops printing may be piped in, so the built-in output limit applies.
    let limits = Config::built_in().settings(args.assignment).usual_limits();
    let most = limits.output_kb * 1024;
    let (_, output) = console::read(args.output.as_deref(), most + 1)?;
    // An editor or PowerShell may have saved the output; a C program starts with no such mark.
    let is_saved = encoding_rs::Encoding::for_bom(&output).is_some();
    let (ending, stdout) = match output {
        _ if output.len() as u64 > most => (Ending::OutputLimit, output),
        _ if is_saved => (Ending::Exited(0), text::clean(&output)),
        _ => (Ending::Exited(0), output),
    };
    let trial = Trial::judge(
        Run {
            ending,
            ..Run::printing(stdout)
        },
        &*case,
        &limits,
    )?;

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
    let (name, case) = read_case(args.assignment, args.input.as_deref())?;
    console::print(
        &case
            .answer()
            .map_err(|undecided| Error::Grader(format!("{name}: {undecided}")))?,
    )?;
    Ok(Exit::Success)
}

fn read_case(assignment: Chosen, path: Option<&Path>) -> Result<(String, Box<dyn Case>)> {
    let (name, bytes) = console::read(path, MOST_INPUT_BYTES)?;
    let case = assignment
        .read_case(&text::decode(&bytes))
        .map_err(|bad| Error::at_line(&name, bad.line, bad.cause))?;
    Ok((name, case))
}
