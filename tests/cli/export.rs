//! `grader export`: what it writes is unpacked and run, as the service would.

mod github;
mod gradescope;

use std::fs;
use std::process::Command;

use crate::support::{Desk, Ran, repo_text};

/// Runs a script with bash in `folder`, stopping at its first failure.
pub fn shell(desk: &Desk, folder: &str, script: &str) -> Ran {
    let mut bash = Command::new("bash");
    bash.args(["-e", "-c", script])
        .current_dir(desk.path(folder));
    fs::create_dir_all(desk.path("runner")).unwrap();
    bash.env("RUNNER_TEMP", desk.path("runner"));
    bash.env("GITHUB_STEP_SUMMARY", desk.path("runner/summary.md"));
    bash.env("PATH", crate::stored_builds::search_path());
    bash.env("GRADER", crate::support::GRADER);
    bash.env("GIT_CONFIG_GLOBAL", "/dev/null");
    bash.env("no_proxy", "127.0.0.1");
    Ran::of(&mut bash)
}

/// The code block of a page of the manual that holds `words`, with `grader` as the one under test.
fn documented(page: &str, words: &str) -> String {
    let page = repo_text(page);
    let mut blocks = page.split("```").skip(1).step_by(2);
    let block = blocks.find(|block| block.contains(words)).unwrap();
    block[block.find('\n').unwrap()..].replace("\ngrader ", "\n\"$GRADER\" ")
}
