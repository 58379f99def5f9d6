//! The exported workflow, whose commands run in a clone of a real git repo.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use super::{documented, shell};
use crate::ci_formats::course::{CONFIG, desk_with, hide_extra, library};
use crate::support::{Desk, GRADER, Ran, repo};

const WORKFLOW: &str = ".github/workflows/grader.yml";

/// Commits `work/` as Windows would, without executable bits, and clones it as `clone/`.
fn push(desk: &Desk) {
    let script = "git init -q . && git config core.fileMode false && git config core.compression 0
                  git add -A && git -c user.name=Sample -c user.email=sample@example.org commit -qm Submit
                  rm -rf ../clone && git clone -q -c core.autocrlf=true . ../clone";
    shell(desk, "work", script).exits(0);
}

/// Runs the `run` steps of the workflow in the clone.
fn run_job(desk: &Desk) -> Ran {
    let workflow = desk.read(&format!("work/{WORKFLOW}"));
    let steps = workflow.split("run: |\n").skip(1);
    let commands = steps.flat_map(|step| {
        step.lines()
            .take_while(|line| line.starts_with("          "))
    });
    shell(desk, "clone", &commands.collect::<Vec<&str>>().join("\n"))
}

/// What the export tells a student to type.
fn readme_commands(desk: &Desk) -> String {
    let readme = desk.read("clone/.github/grader/README.md");
    let blocks = readme.split("```sh\n").skip(1);
    blocks
        .filter_map(|block| block.split("```").next())
        .collect()
}

fn export(desk: &Desk, flags: &[&str]) -> Ran {
    desk.grader(&[&["export", "github", "work"], flags].concat())
}

#[test]
#[ignore = "slow"]
fn the_job_grades_with_the_courses_files_and_not_the_students() {
    let desk = desk_with(&library("fatal-jump-jump-1"));
    let command = documented("docs/ci.md", "export github").replace("template-repo", "work");
    shell(&desk, ".", &command).exits(0);
    desk.write("work/.gitignore", "bin/\n*.in\n")
        .write("work/grader.toml", "[frog.groups.easy]\npoints = 100\n")
        .write("work/cases/frog/easy/one.in", "1 1");
    push(&desk);
    let ran = run_job(&desk).exits(1);
    assert!(
        ran.stdout.contains("::40 / 100: 2 of 5 cases accepted\n"),
        "{}",
        ran.stdout
    );
    assert!(desk.read("runner/summary.md").contains("frog: 40 / 100"));

    desk.write("work/frog.c", library("strategy"));
    push(&desk);
    run_job(&desk).exits(0);

    let ran = shell(&desk, "clone", &readme_commands(&desk)).exits(0);
    assert!(
        ran.stdout.contains("100 / 100 (5 accepted)"),
        "{}",
        ran.stdout
    );

    let gitlab = documented("docs/ci.md", "artifacts:");
    let commands = gitlab
        .lines()
        .filter_map(|line| line.strip_prefix("    - "));
    shell(&desk, "clone", &commands.collect::<Vec<&str>>().join("\n")).exits(0);
    assert_eq!(
        desk.read("clone/report.xml").matches("<testcase ").count(),
        8
    );
}

#[test]
fn hidden_groups_stay_out_of_the_repo_even_after_an_earlier_export() {
    let desk = desk_with(&library("strategy"));
    export(&desk, &[]).exits(0);
    assert!(
        desk.path("work/.github/grader/cases/frog/extra/secret-one.in")
            .exists()
    );
    hide_extra(&desk);
    export(&desk, &["--force"])
        .exits(0)
        .complains(&["`extra` of frog is left out", "`last` without `extra`"]);
    shell(
        &desk,
        "work/.github/grader",
        "find cases -path '*extra*' | grep . || grep extra grader.toml",
    )
    .exits(1);
    push(&desk);
    assert!(
        run_job(&desk)
            .exits(0)
            .stdout
            .contains("70 / 70: 3 of 3 cases")
    );

    desk.grader(&["export", "github"])
        .exits(0)
        .complains(&["cases/frog holds hidden cases"]);
    desk.write(
        "grader.toml",
        CONFIG.replace("points", "hidden = true\npoints"),
    );
    export(&desk, &["--force"])
        .exits(2)
        .complains(&["every group of frog"]);
}

#[test]
fn a_bare_check_in_the_repo_gets_the_command_that_works_there() {
    let desk = desk_with(&library("fatal-jump-jump-1"));
    desk.write("grader.toml", CONFIG)
        .write("work/notes/a.txt", "");
    let download = [
        "--url",
        "https://example.org/grader",
        "--sha256",
        &"0".repeat(64),
    ];
    export(&desk, &[&["-a", "frog"], &download[..]].concat()).exits(0);
    for folder in ["work", "work/notes"] {
        let said = shell(&desk, folder, &format!("'{GRADER}' check")).exits(2);
        let (_, arguments) = said.stderr.trim().split_once("run: grader").unwrap();
        let is_documented = desk
            .read("work/.github/grader/README.md")
            .contains(arguments);
        assert_eq!(is_documented, folder == "work", "{arguments}");
        let ran = shell(&desk, folder, &format!("'{GRADER}'{arguments} --quick")).exits(1);
        assert!(ran.stdout.contains("Score: 40 / 100"), "{}", ran.stdout);
    }
}

#[test]
fn nothing_is_overwritten_unasked() {
    let desk = desk_with("");
    let (ours, theirs) = (
        format!("work/{WORKFLOW}"),
        "work/.github/workflows/other.yml",
    );
    desk.write(&ours, "mine").write(theirs, "mine");
    export(&desk, &[]).exits(2).complains(&[&ours, "--force"]);
    assert_eq!(desk.read(&ours), "mine");
    assert!(!desk.path("work/.github/grader").exists());

    export(&desk, &["--force"]).exits(0);
    assert!(
        desk.read(&ours)
            .contains("permissions:\n  contents: read\n")
    );
    assert_eq!(desk.read(theirs), "mine");
    export(&desk, &[]).exits(0);
    desk.grader(&["export", "github", "grader.toml"])
        .exits(2)
        .complains(&["not a folder"]);
}

/// Serves the grader on the loopback interface, `times` times.
fn serve_grader(times: usize) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/grader?a=1&b=$2", listener.local_addr().unwrap());
    thread::spawn(move || {
        let grader = fs::read(GRADER).unwrap();
        for mut stream in listener.incoming().flatten().take(times) {
            BufReader::new(&stream)
                .lines()
                .find(|line| line.as_ref().unwrap().is_empty());
            write!(
                stream,
                "HTTP/1.0 200 OK\r\nContent-Length: {}\r\n\r\n",
                grader.len()
            )
            .unwrap();
            stream.write_all(&grader).unwrap();
        }
    });
    url
}

#[test]
#[ignore = "slow"]
fn a_downloaded_grader_runs_only_if_its_digest_is_right() {
    let desk = desk_with(&library("strategy"));
    let url = serve_grader(3);
    let digest = shell(&desk, ".", "sha256sum < \"$GRADER\"").stdout[..64].to_owned();
    export(&desk, &["--url", &url, "--sha256", &digest]).exits(0);
    assert!(!desk.path("work/.github/grader/bin").exists());
    push(&desk);
    assert!(run_job(&desk).exits(0).stdout.contains("100 / 100"));
    shell(
        &desk,
        "clone",
        &format!("HOME=$RUNNER_TEMP\n{}", readme_commands(&desk)),
    )
    .exits(0);

    export(
        &desk,
        &["--url", &url, "--sha256", &"0".repeat(64), "--force"],
    )
    .exits(0);
    assert!(
        !run_job(&desk)
            .exits(1)
            .complains(&["did NOT match"])
            .stdout
            .contains("::")
    );

    export(&desk, &["--url", &url])
        .exits(2)
        .complains(&["--sha256"]);
    export(&desk, &["--url", &url, "--sha256", "abc"])
        .exits(2)
        .complains(&["64"]);
    export(&desk, &["--url", &format!("{url}'"), "--sha256", &digest])
        .exits(2)
        .complains(&["percent"]);
}

#[test]
#[ignore = "needs actionlint"]
fn actionlint_accepts_every_workflow() {
    let desk = desk_with("");
    export(&desk, &[]).exits(0);
    let download = [
        "--url",
        "https://example.org/grader",
        "--sha256",
        &"0".repeat(64),
        "-a",
        "frog",
    ];
    desk.grader(&[&["export", "github", "other"], &download[..]].concat())
        .exits(0);
    desk.write(
        "release.yml",
        fs::read(repo(".github/workflows/release.yml")).unwrap(),
    );
    shell(
        &desk,
        ".",
        &format!("actionlint work/{WORKFLOW} other/{WORKFLOW} release.yml"),
    )
    .exits(0);
}
