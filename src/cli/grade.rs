//! `grader grade`: a class, from its download to its result folder.

use std::path::{Path, PathBuf};

use super::format::Format;
use super::options::{CourseArgs, Subject};
use super::{Exit, console, dry_run, progress};
use crate::course::{Course, Suite};
use crate::error::{Error, Result};
use crate::lms::feedback::Packed;
use crate::lms::gradebook::Gradebook;
use crate::pipeline::class::{self, Graded, Job, Options};
use crate::report::terminal;
use crate::store::{self, Earlier, Entries};
use crate::{intake, text};

#[derive(clap::Args)]
pub struct Args {
    /// The class: a folder, a zip or a tar.gz, as the LMS gave it
    path: PathBuf,
    /// The result folder; run again with the same one to regrade or to go on
    #[arg(short, long, value_name = "DIR", required_unless_present = "dry_run")]
    output: Option<PathBuf>,
    #[command(flatten)]
    course: CourseArgs,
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
    /// Keep the folder's results for every student and assignment that this run does not hold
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
    let config = args.course.config(Subject::Class(&args.path))?;
    let gradebook = args.gradebook.as_deref().map(Gradebook::read).transpose()?;
    let folder = args.output.as_deref();
    let earlier = folder.map(Earlier::read).transpose()?.unwrap_or_default();
    let entries = folder
        .map(|folder| Entries::read(folder, &earlier))
        .transpose()?
        .unwrap_or_default();
    let context = intake::Context {
        result_folder: folder,
        gradebook: gradebook.as_ref(),
        chosen_files: &entries.chosen_files(),
    };
    let class = intake::read_class(&args.path, &args.course.search(&config.wanted()), &context)?;
    let course = args.course.course_for(config, &class.submissions)?;
    let gradebook = gradebook
        .map(|book| book.with_columns(&args.column, &to_fill(args, &course, &earlier)))
        .transpose()?;
    let Some(folder) = folder.filter(|_| !args.dry_run) else {
        class::early_warnings(&course, &class)?
            .iter()
            .for_each(|warning| console::warn(warning));
        return dry_run::print(&class, args.format == Format::Json);
    };

    let (layout, count) = (class.layout, class.submissions.len());
    let job = Job {
        decisions: entries.assign(&course, &class.submissions)?,
        course: &course,
        class,
        folder,
        earlier,
        gradebook,
        options: Options {
            is_quick: args.quick,
            is_fresh: args.fresh,
            adds: args.add,
            gives_feedback: args.feedback,
        },
    };
    let graded = progress::of_class("Grading", count, |watcher, warn| {
        class::grade(job, watcher, warn)
    })?;

    let summary = summary(&graded, count, layout, folder);
    args.format.print(&graded.results, Path::new(""), || {
        terminal::class(&graded.results, &console::layout()) + "\n" + &summary
    })?;
    if args.format != Format::Text {
        console::tell(&summary);
    }
    graded.results.warnings[graded.warned..]
        .iter()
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

/// The assignments that get a column of the gradebook: those of this run, and those that `--add`
/// keeps if `--column` names them.
fn to_fill<'a>(args: &Args, course: &Course, earlier: &'a Earlier) -> Vec<&'a str> {
    let mut names: Vec<&str> = course.suites.iter().map(Suite::name).collect();
    let is_named = |name: &&str| {
        args.add
            && args.column.iter().any(|column| {
                column
                    .split_once('=')
                    .is_some_and(|(left, _)| left == *name)
            })
    };
    names.extend(
        earlier
            .assignments
            .iter()
            .map(|kept| kept.name.as_str())
            .filter(is_named),
    );
    names.sort_unstable();
    names.dedup();
    names
}

fn summary(graded: &Graded, count: usize, layout: &str, folder: &Path) -> String {
    let shown = |file: &str| text::one_line(&folder.join(file).display().to_string());
    let mut summary = format!("Graded {} from {layout}", text::count(count, "submission"));
    for (count, what) in [
        (graded.reused, "reused from"),
        (graded.results.submissions.len() - count, "more kept from"),
    ] {
        if count > 0 {
            summary += &format!("; {count} {what} an earlier run");
        }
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
    if let Some(filled) = graded.filled {
        summary += &format!(
            "Upload {}: {} filled in.\n",
            shown(store::GRADEBOOK),
            text::count(filled, "score")
        );
    }
    if let Some(Packed {
        reports,
        upload: Some(how),
        ..
    }) = graded.returned
    {
        summary += &format!(
            "Upload {} {how}: {}.\n",
            shown(store::FEEDBACK),
            text::count(reports, "report")
        );
    }
    summary
}
