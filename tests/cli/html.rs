//! The pages, in a real browser.

pub mod browser;
mod class;
mod comment;
mod items;
mod layout;
mod listing;
mod replay;
mod scores;
mod staff;
mod student;

use std::process::Command;

use crate::support::{Desk, GRADER, Ran, repo_text};

/// Widths of a window, in pixels.
const DESKTOP: u32 = 1100;
const PHONE: u32 = 340;

/// The most bytes that a page may have.
const PAGE_LIMIT: usize = 500_000;

/// Checks a faulty submission, and gives its page, which is also saved as `page.html`.
fn check(desk: &Desk, args: &[&str]) -> String {
    desk.grader(&[&["check", "--quick", "--html", "page.html"], args].concat())
        .exits(1);
    desk.read("page.html")
}

fn right_program() -> String {
    repo_text("tests/samples/sample-a/frog.c")
}

/// One edit from a right program. It fails every case.
fn slipped_program() -> String {
    right_program().replace("place < gap ?", "place <= gap ?")
}

/// Writes `adjustments.toml`, from the id, the change and the reason of each entry.
fn decide(desk: &Desk, entries: &[[&str; 3]]) {
    let entry = |[id, change, reason]: &[&str; 3]| {
        format!("[[adjust]]\nid = '{id}'\n{change}\nreason = '{reason}'\n")
    };
    desk.write(
        "out/adjustments.toml",
        entries.iter().map(entry).collect::<String>(),
    );
}

/// The words of a page, without its styles, scripts and tags.
fn words(desk: &Desk, page: &str) -> String {
    let page = desk.read(page);
    let main = page
        .split_once("<main>")
        .unwrap()
        .1
        .split_once("</main>")
        .unwrap()
        .0;
    let text: String = main
        .split('<')
        .map(|it| it.split_once('>').map_or(it, |it| it.1))
        .collect();
    text.replace("&quot;", "\"").replace("&amp;", "&")
}

#[track_caller]
fn assert_says(text: &str, present: &[&str], absent: &[&str]) {
    for words in present {
        assert!(text.contains(words), "no {words:?} in: {text}");
    }
    for words in absent {
        assert!(!text.contains(words), "{words:?} in: {text}");
    }
}

/// Runs the first command under "Run it again" of `page`, in a folder that has only `source`, as `file`.
pub fn run_again(page: &str, file: &str, source: &str) -> Ran {
    let command = page.split_once("Run it again</h3><pre><code>").unwrap().1;
    let command = command
        .split_once("</code>")
        .unwrap()
        .0
        .replace("&amp;", "&");
    let home = Desk::new();
    home.write(file, source);
    let script = format!("grader() {{ \"$0\" \"$@\" --quick; }}; {command}");
    Ran::of(
        Command::new("sh")
            .args(["-c", &script, GRADER])
            .current_dir(home.path("")),
    )
}
