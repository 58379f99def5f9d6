//! `grader review`: a result folder in the browser, to decide and mark in.

use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Exit, console, progress};
use crate::error::{Error, Result};
use crate::pipeline::class::{self, Request};
use crate::review::{Ending, Finished, OpenClass, Server};
use crate::store::{self, Store, Term};
use crate::text;

#[derive(clap::Args)]
pub struct Args {
    /// The result folder that `grader grade -o` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The port on 127.0.0.1; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Only print the address; do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The name that is saved with your decisions and marks [default: your login]
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let folder = &args.folder;
    if !store::is_result_folder(folder) {
        return Err(Error::Input(format!(
            "{} is not a result folder; make one with `grader grade DOWNLOAD -o DIR`",
            folder.display()
        )));
    }
    let store = Store::open(folder)?;
    let by = args.by.clone().or_else(|| std::env::var("USER").ok());
    let server = Server::listen(args.port, &store, by.unwrap_or("staff".to_owned()))?;
    let request = Request::of_folder(folder, Term::read(folder, &store.files())?.was_quick);
    let finish = || {
        let prepared = class::prepare(&request, &store.files())?;
        let graded = progress::of_class("Writing", prepared.steps(), |watcher, _| {
            class::grade(prepared, &request, &store, watcher, &|_| {})
        })?;
        Ok(Finished::new(&graded, &store))
    };
    let stopping = |running: &[&str]| {
        if !running.is_empty() {
            let running = text::list(running.iter().copied(), 5);
            console::remark(
                "note",
                &format!(
                    "still grading {running}; Ctrl-C again stops at once, and loses no decision"
                ),
            );
        }
    };

    let mut announcement = None;
    loop {
        let mut prepared = class::prepare(&request, &store.files())?;
        let steps = prepared.steps();
        let class = progress::of_class("Opening", steps, |watcher, _| {
            OpenClass::new(&mut prepared, &request, &store, watcher)
        })?;
        if announcement.is_none() {
            announcement = Some(announce(&server.url(), !args.no_open)?);
        }
        if server.serve(&class, &store, &finish, &stopping) == Ending::Stopped {
            break;
        }
    }
    let finished = finish()?;
    console::print(&summary(&finished, folder))?;
    finished.warnings.iter().for_each(|it| console::warn(it));
    Ok(Exit::Success)
}

/// Prints `url`, and perhaps opens it. Others on this machine can read a browser's command line, so the
/// browser is given a private file that leads there, which has to be kept.
fn announce(url: &str, opens: bool) -> Result<Option<NamedTempFile>> {
    console::print(&format!("{url}\n"))?;
    console::tell(
        "Open this address in your browser, and keep it to yourself. Ctrl-C ends the review.\n",
    );
    let open = || -> std::io::Result<NamedTempFile> {
        let mut file = tempfile::Builder::new()
            .prefix("grader-review-")
            .suffix(".html")
            .tempfile_in(folder_for_browser())?;
        write!(
            file,
            "<!DOCTYPE html><meta http-equiv=refresh content=\"0;url={url}\"><a href=\"{url}\">The class</a>"
        )?;
        open::that_detached(file.path()).map(|()| file)
    };
    Ok(opens.then(open).and_then(Result::ok))
}

/// A browser that is a snap, as on Ubuntu, can read neither our `/tmp` nor a hidden folder in the home.
fn folder_for_browser() -> PathBuf {
    let has_snaps = |home: &PathBuf| home.join("snap").is_dir() || Path::new("/snap/bin").is_dir();
    std::env::home_dir()
        .filter(has_snaps)
        .unwrap_or_else(std::env::temp_dir)
}

fn summary(finished: &Finished, folder: &Path) -> String {
    let folder = text::one_line(&folder.display().to_string());
    let mut lines = vec![match finished.failed.first() {
        None => format!("Every file in {folder} is up to date."),
        Some(cause) => format!(
            "Not every submission in {folder} could be graded: {}.",
            text::one_line(cause)
        ),
    }];
    lines.extend(finished.uploads.iter().map(|it| it.instruction.clone()));
    for left_out in &finished.left_out {
        lines.push(format!(
            "Left out. {}: {}.",
            left_out.why,
            text::list(left_out.who.iter().map(String::as_str), 10)
        ));
    }
    let open: Vec<String> = (finished.undecided.iter())
        .map(|it| format!("{}: {}", it.who, it.what))
        .collect();
    lines.extend((!open.is_empty()).then(|| {
        let open = text::list(open.iter().map(String::as_str), 10);
        format!("Still undecided, with the score as it stands: {open}.")
    }));
    lines.join("\n") + "\n"
}
