//! `grader check`: a class of one.

use std::path::{Path, PathBuf};

use super::format::Format;
use super::options::{self, CourseArgs, Subject};
use super::{Exit, console, progress, start_pipeline};
use crate::error::{Error, Result};
use crate::export::github;
use crate::outcome::{Record, Status, StudentView};
use crate::pipeline::{check, command};
use crate::report::html;
use crate::report::terminal::{self, Layout};
use crate::trial::Detail;
use crate::{atomic, lms};

/// What the runs of the cases may take in an autograder. Gradescope's ten minutes on half a CPU are
/// 300 s of CPU time, and the findings and the search for a fix need some of them.
const AUTOGRADER_MS: u64 = 180_000;

#[derive(clap::Args)]
pub struct Args {
    /// A C file, a folder or an executable
    #[arg(default_value = ".")]
    path: PathBuf,
    #[command(flatten)]
    course: CourseArgs,
    /// Run one case and show all of it
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Also write the report as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Show the cases of hidden groups too; for a TA, never for CI
    #[arg(long)]
    pub show_hidden: bool,
    /// Give verdicts and scores only: build nothing again to explain them
    #[arg(long)]
    quick: bool,
    /// Show the fix that was found, not only its line
    #[arg(long)]
    show_fix: bool,
    /// Gradescope's submission_metadata.json, which tells whether the work is late
    #[arg(long, value_name = "FILE")]
    metadata: Option<PathBuf>,
    /// What goes to standard output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args) -> Result<Exit> {
    ask_for_exported_course(args)?;
    let config = args.course.config(Subject::Submission(&args.path))?;
    let mut work = args.course.single(&args.path, &config)?;
    let mut course = args.course.course_for(config, &work)?;
    if args.show_hidden {
        course.reveal_hidden_groups();
    }
    if let Some(name) = &args.case {
        course = course.only_case(name)?;
        work.retain(|found| {
            course
                .suites
                .iter()
                .any(|suite| suite.name() == found.assignment)
        });
    }
    if let Some(metadata) = args.metadata.as_ref().filter(|_| {
        course
            .suites
            .iter()
            .any(|suite| suite.settings.late.is_some())
    }) {
        let handed_in = lms::times::from_gradescope(metadata)?;
        work.iter_mut()
            .for_each(|found| found.standing.handed_in = handed_in.clone());
    }
    if matches!(args.format, Format::Gradescope | Format::Github) {
        let each_ms = AUTOGRADER_MS / work.len().max(1) as u64;
        for suite in &mut course.suites {
            suite.settings.autograder_ms = Some(each_ms);
        }
    }
    if let Some(page) = &args.html {
        check_page_path(page)?;
    }
    let pipeline = start_pipeline(&course, &work)?;

    let typed = typed_command(args);
    let options = check::Options {
        is_quick: args.quick,
        detail: if args.case.is_some() {
            Detail::Whole
        } else {
            Detail::Brief
        },
        command: (args.format != Format::Gradescope).then_some(&typed),
    };
    let cases = course.suites.iter().map(|suite| suite.cases.len()).sum();
    let done = progress::of_cases(cases, |watcher| {
        check::check(&pipeline, &work, options, watcher)
    })?;

    let view = StudentView::new(&pipeline.setup, &done.results, args.show_fix);
    let layout = Layout {
        whole: args.case.is_some(),
        ..console::layout()
    };
    args.format.print(&view, &options::root(&args.path), || {
        terminal::student(&view, &layout)
    })?;
    if let Some(page) = &args.html {
        atomic::write(page, html::student_page(&view).as_bytes())?;
    }

    let ungraded = done.results.iter().find(|one| one.status == Status::Error);
    let ungraded = ungraded.map(|one| Error::Input(one.message.clone().unwrap_or_default()));
    match done.failures.into_iter().next().or(ungraded) {
        Some(error) => Err(error),
        None => Ok(Exit::unless_at_fault(
            done.results.iter().all(Record::is_faultless),
        )),
    }
}

/// In an exported repo, another course would give a wrong score. But a student can edit the one that
/// lies there, so it is never read unasked.
fn ask_for_exported_course(args: &Args) -> Result<()> {
    let course = &args.course;
    let is_chosen = course.config.is_some()
        || course.cases.is_some()
        || Subject::Submission(&args.path).course_here().is_some();
    let Some(root) = github::repo_here().filter(|_| !is_chosen) else {
        return Ok(());
    };
    let is_whole_repo = args.path == Path::new(".") && root != Path::new("");
    let path = if is_whole_repo { &root } else { &args.path };
    let config = root.join(github::CONFIG);
    let assignment = (course.assignment.clone()).or_else(|| github::exported_assignment(&root));
    let flags = [
        ("--config", config.to_str()),
        ("--assignment", assignment.as_deref()),
    ];
    Err(Error::Input(format!(
        "this repo holds your course's settings and cases. To check your work with them, run: {}",
        command::typed(Some(&path.to_string_lossy()), &flags)
    )))
}

/// Finds out before the work whether the page can be written, and that it replaces only a page.
fn check_page_path(page: &Path) -> Result<()> {
    let is_page = |start: &[u8]| start.is_empty() || start.eq_ignore_ascii_case(b"<!doctype");
    let is_named_so = page
        .extension()
        .is_some_and(|extension| extension == "html" || extension == "htm");
    if page.is_file() && !is_named_so && !is_page(&console::read(Some(page), 9)?.1) {
        return Err(Error::Input(format!(
            "--html would overwrite {}, which is not a web page",
            page.display()
        )));
    }
    let folder = page
        .parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."));
    super::check_writable(folder)
}

/// This call, less what only shapes its report.
fn typed_command(args: &Args) -> String {
    let [config, cases] = [&args.course.config, &args.course.cases]
        .map(|path| path.as_ref().map(|path| path.to_string_lossy()));
    let flags = [
        ("-a", args.course.assignment.as_deref()),
        ("--config", config.as_deref()),
        ("--cases", cases.as_deref()),
    ];
    command::typed(Some(&args.path.to_string_lossy()), &flags)
        + if args.show_hidden {
            " --show-hidden"
        } else {
            ""
        }
}
