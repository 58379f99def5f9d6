//! `grader check`: a class of one.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::format::Format;
use super::options::{CourseArgs, Subject};
use super::{Exit, console, start_pipeline};
use crate::course::Course;
use crate::course::config;
use crate::error::{Error, Result};
use crate::outcome::{Record, Status, StudentView};
use crate::pipeline::{self, Evidence};
use crate::report::html;
use crate::report::terminal::{self, Layout};
use crate::trial::Detail;
use crate::{intake, text};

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
    show_hidden: bool,
    /// What goes to standard output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args) -> Result<Exit> {
    let config = args.course.config(Subject::Submission(&args.path))?;
    let mut found = intake::single(&args.path, &args.course.search(&config.wanted()))?;
    if is_same_file(
        config.path.as_deref(),
        &root(&args.path).join(config::FILE_NAME),
    ) {
        found
            .iter_mut()
            .for_each(|found| found.notes.retain(|note| note != intake::UNREAD_CONFIG));
    }
    let mut course = args.course.course_for(config, &found)?;
    if args.show_hidden {
        course
            .suites
            .iter_mut()
            .flat_map(|suite| &mut suite.groups)
            .for_each(|group| group.hidden = false);
    }
    if let Some(name) = &args.case {
        course = only_case(course, name)?;
        found.retain(|found| {
            course
                .suites
                .iter()
                .any(|suite| suite.name() == found.assignment)
        });
    }
    if let Some(page) = &args.html {
        check_page_path(page)?;
    }
    let pipeline = start_pipeline(&course, &found)?;

    let detail = if args.case.is_some() {
        Detail::Whole
    } else {
        Detail::Brief
    };
    let mut failure = None;
    let mut submissions = Vec::new();
    for found in &found {
        let suite = pipeline.lane(found).suite;
        let cases = text::count(suite.cases.len(), "case");
        let _spinner = console::spinner(format!("Checking {} on {cases}", suite.name()));
        let evidence = pipeline.examine(found, detail).unwrap_or_else(|error| {
            Evidence::not_run(Status::Error, &failure.insert(error).to_string())
        });
        let mut submission = pipeline::record(suite, found, evidence, &[]);
        submission.command = command(args);
        submissions.push(submission);
    }

    let results = StudentView::new(&pipeline.setup, &submissions, false);
    args.format.print(&results, &root(&args.path), || {
        let layout = Layout {
            whole: args.case.is_some(),
            ..console::layout()
        };
        terminal::student(&results, &layout)
    })?;
    if let Some(page) = &args.html {
        let html = html::student_page(&results);
        fs::write(page, html).map_err(|cause| Error::unwritable(page, cause))?;
    }

    let ungraded = results
        .submissions
        .iter()
        .find(|one| one.status == Status::Error);
    match failure.or(ungraded.map(|one| Error::Input(one.message.clone().unwrap_or_default()))) {
        Some(error) => Err(error),
        None => Ok(Exit::unless_at_fault(
            results.submissions.iter().all(Record::is_faultless),
        )),
    }
}

/// The course cut down to the case called `name`. The group may be left out if only one has it.
fn only_case(mut course: Course, name: &str) -> Result<Course> {
    let cases = course
        .suites
        .iter()
        .flat_map(|suite| suite.cases.iter().map(move |case| (suite, case)));
    let visible: Vec<&str> = cases
        .filter(|(suite, case)| !suite.group_of(case).hidden)
        .map(|(_, case)| case.name.as_str())
        .collect();
    let by_stem = visible
        .iter()
        .copied()
        .filter(|full| full.split_once('/').is_some_and(|(_, stem)| stem == name));
    let name = match by_stem.collect::<Vec<&str>>()[..] {
        _ if visible.contains(&name) => name.to_owned(),
        [only] => only.to_owned(),
        _ => {
            let has_hidden = course
                .suites
                .iter()
                .flat_map(|suite| &suite.groups)
                .any(|group| group.hidden);
            return Err(Error::Input(format!(
                "there is no case `{name}`{}; the nearest is `{}`, and `grader cases list` shows them all",
                if has_hidden {
                    " outside the hidden groups"
                } else {
                    ""
                },
                text::nearest(name, visible).unwrap_or_default()
            )));
        }
    };
    course.suites = course
        .suites
        .into_iter()
        .filter_map(|suite| suite.only(&name))
        .collect();
    Ok(course)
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

fn is_same_file(left: Option<&Path>, right: &Path) -> bool {
    let left = left.and_then(|left| left.canonicalize().ok());
    left.is_some() && left == right.canonicalize().ok()
}

fn command(args: &Args) -> String {
    let chosen = args.course.assignment.map(|assignment| assignment.name());
    let command = args.course.check_command(
        &args.path.to_string_lossy(),
        chosen,
        args.course.config.as_deref(),
    );
    command
        + if args.show_hidden {
            " --show-hidden"
        } else {
            ""
        }
}

/// The folder that the submission's files are named from, as short as it was typed.
fn root(path: &Path) -> PathBuf {
    let folder = if path.is_dir() {
        path
    } else {
        path.parent().unwrap_or(path)
    };
    folder
        .components()
        .filter(|part| *part != Component::CurDir)
        .collect()
}
