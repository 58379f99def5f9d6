//! `grader export`.

use std::path::PathBuf;

use clap::Subcommand;

use super::options::CourseArgs;
use super::{Exit, console};
use crate::course::Course;
use crate::error::{Error, Result};
use crate::export::github::{self, Binary};
use crate::export::{self, gradescope};
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    service: Service,
}

#[derive(Subcommand)]
enum Service {
    /// Write a GitHub Actions workflow into a submission repo
    #[command(after_help = super::example("export github template-repo -a frog"))]
    Github(GithubArgs),
    /// Write an autograder zip for Gradescope
    #[command(after_help = super::example("export gradescope -a frog -o autograder.zip"))]
    Gradescope(GradescopeArgs),
}

#[derive(clap::Args)]
struct Shared {
    #[command(flatten)]
    course: CourseArgs,
    /// The grader to ship, built for x86-64 Linux [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Replace an earlier export
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
#[command(mut_arg("assignment", |arg| arg.help("The assignment to check [default: each that the repo holds]")))]
struct GithubArgs {
    /// The root of the repo
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    shared: Shared,
    /// Ship no grader: the job downloads a static one from here
    #[arg(long, requires = "sha256", conflicts_with = "binary", value_parser = url)]
    url: Option<String>,
    /// The SHA-256 digest that the download must have
    #[arg(long, value_name = "DIGEST", requires = "url", value_parser = digest)]
    sha256: Option<String>,
}

#[derive(clap::Args)]
#[command(mut_arg("assignment", |arg| arg.required(true).help("The assignment to grade")))]
struct GradescopeArgs {
    /// The zip to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    shared: Shared,
}

/// An address that means nothing to a shell inside single quotes, or to GitHub's templates.
fn url(text: &str) -> Result<String, &'static str> {
    let is_plain = |it: char| it.is_ascii_graphic() && !"'{}".contains(it);
    if !text.starts_with("https://") && !text.starts_with("http://") {
        Err("it must start with https:// or http://")
    } else if !text.chars().all(is_plain) {
        Err("spaces, quotes, braces and letters beyond ASCII must be percent-encoded")
    } else {
        Ok(text.to_owned())
    }
}

fn digest(text: &str) -> Result<String, &'static str> {
    let is_digest = text.len() == 64 && text.chars().all(|it| it.is_ascii_hexdigit());
    is_digest
        .then(|| text.to_ascii_lowercase())
        .ok_or("it must be the 64 hexadecimal digits that `sha256sum` prints")
}

pub fn run(args: &Args) -> Result<Exit> {
    match &args.service {
        Service::Github(args) => to_github(args),
        Service::Gradescope(args) => to_gradescope(args),
    }?;
    Ok(Exit::Success)
}

fn to_github(args: &GithubArgs) -> Result<()> {
    let (shared, repo) = (&args.shared, &args.dir);
    if repo.exists() && !repo.is_dir() {
        let repo = repo.display();
        return Err(Error::Input(format!(
            "{repo} is not a folder; name the root of the repo"
        )));
    }
    let mut course = shared.course()?;
    // The job could not tell which assignment a repo holds.
    shared.course.looking(&course.config, |query| {
        query
            .assignments
            .iter()
            .try_for_each(|it| query.check_name_tells(it.source))
    })?;
    console::remark_each("warning", &github::exposed_secrets(&course, repo));
    console::remark_each("note", &github::shown_files(&course)?);
    console::remark_each("note", &github::shown_checkers(&course)?);
    console::remark_each("note", &export::keep_only_checkers(&mut course));
    console::remark_each("note", &github::drop_hidden_groups(&mut course)?);
    let binary = match (&args.url, &args.sha256) {
        (Some(url), Some(sha256)) => Binary::Downloaded { url, sha256 },
        _ => Binary::Copied(shared.binary.as_deref()),
    };
    github::write(&course, &binary, repo, shared.force)?;
    let next = format!(
        "Commit that folder. A student can edit it, so the grade of record is your own `grader grade`.\n\
         {} tells students how to check their work with these settings.",
        github::README
    );
    console::print(&report::cases::exported(
        &course,
        &repo.join(".github"),
        &next,
    ))
}

fn to_gradescope(args: &GradescopeArgs) -> Result<()> {
    let (shared, zip) = (&args.shared, &args.output);
    let mut course = shared.course()?;
    console::remark_each("note", &export::keep_only_checkers(&mut course));
    gradescope::write(&course, shared.binary.as_deref(), zip, shared.force)?;
    let next = "Upload it to Gradescope, and set the autograder's points to match.\n\
        For students to check their work with these settings, hand out a folder that \
        `grader export github` has written into.";
    console::print(&report::cases::exported(&course, zip, next))
}

impl Shared {
    /// The course as any service gets it.
    fn course(&self) -> Result<Course> {
        let mut course = self.course.course()?;
        console::remark_each("warning", &export::warnings(&course));
        console::remark_each("note", &export::drop_marks(&mut course));
        Ok(course)
    }
}
