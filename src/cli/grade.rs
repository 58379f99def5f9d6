//! `grader grade`: a class, from its download to its result folder.

use std::path::{Path, PathBuf};

use super::format::Format;
use super::options::{self, Subject};
use super::{Exit, console, dry_run, progress};
use crate::error::{Error, Result};
use crate::pipeline::class::{self, Graded, Request};
use crate::report::terminal;
use crate::store::{self, Files, Store};
use crate::text;

#[derive(clap::Args)]
pub struct Args {
    /// The class: a folder, a zip or a tar.gz, as the LMS gave it. Without one, the result folder is
    /// graded again, with the course and the gradebook that it last used
    #[arg(required_unless_present = "output")]
    path: Option<PathBuf>,
    /// The result folder; run again with the same one to regrade or to go on
    #[arg(short, long, value_name = "DIR", required_unless_present = "dry_run")]
    output: Option<PathBuf>,
    /// An assignment that the run is for; may be repeated [default: those new to the result folder]
    #[arg(short, long)]
    assignment: Vec<String>,
    /// The configuration [default: the assignment's last, else ./grader.toml, else the built-in one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Use the *.in files in DIR instead of the suite, equally weighted
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Fill in this LMS export, and write it to DIR/gradebook.csv
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill, if it has several; once for each assignment
    #[arg(long, value_name = "[ASSIGNMENT=]TITLE", requires = "gradebook")]
    column: Vec<String>,
    /// Show who was found and which file would be graded; run and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Reuse nothing from an earlier run
    #[arg(long)]
    fresh: bool,
    /// The download is only a part of the class: do not warn of the students whom it lacks
    #[arg(long)]
    add: bool,
    /// Give verdicts and scores only; a later run without it adds the explanations
    #[arg(long)]
    quick: bool,
    /// Write DIR/feedback.zip for the LMS, and fill in the gradebook's comment column
    #[arg(long)]
    feedback: bool,
    /// What goes to standard output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args) -> Result<Exit> {
    if args.format == Format::Gradescope {
        return Err(Error::Input(
            "--format gradescope is for one submission; use it with `grader check`".to_owned(),
        ));
    }
    if args.dry_run {
        let scratch =
            tempfile::tempdir().map_err(|cause| Error::unwritable(&std::env::temp_dir(), cause))?;
        let folder = args.output.as_deref().unwrap_or(scratch.path());
        let prepared = class::prepare(
            &request(args, folder),
            &Files::for_dry_run(folder, scratch.path()),
        )?;
        prepared
            .warnings
            .iter()
            .filter(|warning| !prepared.put_away.contains(warning))
            .for_each(|warning| console::warn(warning));
        return dry_run::print(&prepared, args.format == Format::Json);
    }
    let folder = args
        .output
        .as_deref()
        .expect("clap asks for it unless the run is dry");
    let (request, store) = (request(args, folder), Store::open(folder)?);
    let prepared = class::prepare(&request, &store.files())?;
    let layout = prepared.layout;
    let graded = progress::of_class("Grading", prepared.steps(), |watcher, warn| {
        class::grade(prepared, &request, &store, watcher, warn)
    })?;

    let summary = summary(&graded, layout, folder);
    args.format.print(&graded.results, Path::new(""), || {
        terminal::class(&graded.results, &console::layout()) + "\n" + &summary
    })?;
    if args.format != Format::Text {
        console::tell(&summary);
    }
    graded.results.warnings[graded.warned..]
        .iter()
        .filter(|warning| !graded.results.put_away.contains(warning))
        .for_each(|warning| console::warn(warning));
    match graded.failures.first() {
        None => Ok(Exit::Success),
        Some(first) => Err(Error::Grader(format!(
            "{} could not be graded, through no fault of the student; the same command tries \
             again. The first cause: {first}",
            text::count(graded.failures.len(), "submission")
        ))),
    }
}

fn request<'a>(args: &'a Args, folder: &'a Path) -> Request<'a> {
    let (download, config) = (args.path.as_deref(), args.config.as_deref());
    let subject = download.map_or(Subject::Nothing, Subject::Class);
    Request {
        folder,
        download,
        assignments: &args.assignment,
        config,
        config_here: options::config_path(config, subject).filter(|_| config.is_none()),
        cases: args.cases.as_deref(),
        gradebook: args.gradebook.as_deref(),
        columns: &args.column,
        is_quick: args.quick,
        is_fresh: args.fresh,
        adds: args.add,
        gives_feedback: args.feedback,
    }
}

/// `layout` is what the download was recognised as.
fn summary(graded: &Graded, layout: Option<&str>, folder: &Path) -> String {
    let shown = |file: &str| text::one_line(&folder.join(file).display().to_string());
    let ((downloaded, has_news), all) = (graded.downloaded, graded.results.submissions.len());
    let mut summary = match layout {
        Some(layout) if downloaded < all => format!(
            "Graded {} from {layout} and {} more kept from an earlier run",
            text::count(downloaded, "submission"),
            all - downloaded
        ),
        _ => format!(
            "Graded {} from {}",
            text::count(all, "submission"),
            layout.unwrap_or("the result folder")
        ),
    };
    if graded.reused > 0 {
        summary += &format!("; {} reused from an earlier run", graded.reused);
    }
    if layout.is_some() && !has_news {
        summary += ".\nThe download holds no new attempt";
    }
    summary += &match graded.changes.as_deref() {
        None => ".\n".to_owned(),
        Some([]) => ".\nNo score changed.\n".to_owned(),
        Some(changes) => format!(".\nChanged scores:\n  {}\n", changes.join("\n  ")),
    };
    summary += &format!(
        "Open {}; the scores are in {}.\n",
        shown(store::INDEX),
        shown(store::GRADES)
    );
    summary += &graded.delivered.instructions(folder);
    summary
}
