//! The suites are fair to every correct program of the library, and sharp against every faulty one.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::support::{Desk, repo, repo_text};

const SOURCES: [(&str, &str); 2] = [("spider", "the1.c"), ("frog", "frog.c")];

/// The text of every file below `folder`, by its path from there.
fn files(folder: &Path) -> BTreeMap<String, String> {
    let entries = WalkDir::new(folder).into_iter().map(Result::unwrap);
    let read = |entry: walkdir::DirEntry| {
        let path = entry.path().strip_prefix(folder).unwrap();
        (
            path.display().to_string(),
            fs::read_to_string(entry.path()).unwrap(),
        )
    };
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(read)
        .collect()
}

/// A program of the library as one file, with the header that it includes pasted in.
pub fn library_program(path: &str) -> String {
    let path = Path::new("tests/library").join(path);
    let paste = |line: &str| match line.strip_prefix("#include \"") {
        Some(header) => {
            let header = path.with_file_name(header.trim_end_matches('"'));
            repo_text(header.to_str().unwrap())
        }
        None => format!("{line}\n"),
    };
    repo_text(path.to_str().unwrap())
        .lines()
        .map(paste)
        .collect()
}

/// Lays the library out as a correct and a faulty class for each assignment.
/// The headers join the correct programs, so that a faulty one fails for its own fault alone.
fn write_classes(desk: &Desk) {
    for (assignment, source) in SOURCES {
        for path in files(&repo("tests/library").join(assignment)).keys() {
            let (kind, name) = path.split_once('/').unwrap();
            let class = match kind {
                "faulty" if name.ends_with(".h") => "correct",
                "correct" | "faulty" => kind,
                _ => continue,
            };
            let program = library_program(&format!("{assignment}/{path}"));
            let id = format!("{assignment}-{}", name.replace('.', "-"));
            desk.write(&format!("{class}-{assignment}/{id}/{source}"), program);
        }
    }
}

/// The submissions of `class` after the command `args`, which must find no case unfair.
fn submissions(desk: &Desk, class: &str, args: &[&str]) -> Vec<serde_json::Value> {
    let ran = desk.grader(&[args, &[class, "--format", "json"]].concat());
    assert!(!ran.stderr.contains("unfair"), "{}", ran.stderr);
    let json = ran.exits(0).json();
    let submissions = json["submissions"].as_array().unwrap().clone();
    let count = fs::read_dir(desk.path(class)).unwrap().count();
    assert_eq!(submissions.len(), count);
    submissions
}

/// Asserts that the suite which `flags` select passes every correct program.
fn assert_fair(desk: &Desk, assignment: &str, flags: &[&str]) {
    let args = [&["grade", "--quick", "-o", assignment], flags].concat();
    for graded in submissions(desk, &format!("correct-{assignment}"), &args) {
        assert_eq!(graded["score"], 100.0, "{graded}");
        assert_eq!(graded["flags"], serde_json::json!([]), "{graded}");
    }
}

/// Asserts that the suite which `flags` select passes no faulty program.
fn assert_sharp(desk: &Desk, assignment: &str, flags: &[&str]) {
    // A hunt leaves a program at its first failing case, which is much quicker than a grade.
    let args = [&["hunt", "--seconds", "0"], flags].concat();
    for hunted in submissions(desk, &format!("faulty-{assignment}"), &args) {
        assert_eq!(hunted["result"], "fails-suite", "{hunted}");
    }
}

#[test]
fn the_built_in_frog_cases_are_those_that_are_generated() {
    let desk = Desk::new();
    desk.grader(&["cases", "generate", "--seed", "1", "-a", "frog", "fresh"])
        .exits(0);
    let (stored, fresh) = (
        files(&repo("cases/frog")),
        files(&desk.path("fresh/cases/frog")),
    );
    let mut paths = stored.keys().chain(fresh.keys());
    let differing = paths.find(|&path| stored.get(path) != fresh.get(path));
    assert_eq!(
        differing, None,
        "docs/internals/cases.md says how to renew cases/"
    );
    let frogs = stored.keys().filter(|path| path.ends_with(".in"));
    assert_eq!(frogs.count(), 100);
}

#[test]
fn the_built_in_cases_verify() {
    let ran = Desk::new().grader(&["cases", "verify"]).exits(0);
    assert!(
        !ran.stdout.contains("UNFAIR") && !ran.stderr.contains("unfair"),
        "{ran:?}"
    );
    assert_eq!(
        ran.stdout.matches("right").count() * 2,
        files(&repo("cases")).len()
    );
}

/// `hints.rs` shows that they are sharp.
#[test]
#[ignore = "slow"]
fn the_built_in_suites_are_fair() {
    let desk = Desk::new();
    write_classes(&desk);
    for (assignment, _) in SOURCES {
        assert_fair(&desk, assignment, &[]);
    }
}

#[test]
#[ignore = "grades the whole library once more"]
fn a_generated_suite_is_new_and_as_fair_and_sharp() {
    let desk = Desk::new();
    desk.grader(&[
        "cases",
        "generate",
        "--seed",
        "18446744073709551615",
        "exam",
    ])
    .exits(0);
    let known = files(&repo("cases/spider"));
    let mut larger = files(&desk.path("exam/cases/spider/larger"));
    larger.retain(|path, _| path.ends_with(".in"));
    let is_seen = |input: &&String| known.values().any(|text| text == *input);
    assert!(larger.values().filter(is_seen).count() * 5 < larger.len());
    write_classes(&desk);
    let exam = ["--config", "exam/grader.toml"];
    assert_fair(&desk, "spider", &exam);
    assert_sharp(&desk, "spider", &exam);
}

#[test]
#[ignore = "slow"]
fn hidden_groups_stand_beside_the_built_in_ones_and_repeat_none_of_their_fields() {
    let desk = Desk::new();
    let ran = desk.grader(&[
        "cases", "generate", "--seed", "1", "--hidden", "--", "-my exam",
    ]);
    let ran = ran.exits(0).complains(&["frog has no hidden groups"]);
    assert!(
        ran.stdout.contains("--config ./'-my exam/grader.toml'"),
        "{}",
        ran.stdout
    );

    let (hidden, visible): (BTreeMap<_, _>, BTreeMap<_, _>) = files(&desk.path("-my exam/cases"))
        .into_iter()
        .partition(|(path, _)| path.contains("/hidden-"));
    assert!(visible == files(&repo("cases")));
    let inputs = hidden.iter().filter(|(path, _)| path.ends_with(".in"));
    assert!(inputs.clone().count() > 100);
    for (path, input) in inputs {
        assert!(!visible.values().any(|known| known == input), "{path}");
    }

    let check = |program: &str, status| {
        desk.write("the1.c", library_program(program));
        let args = [
            "check",
            "the1.c",
            "--config=-my exam/grader.toml",
            "--quick",
            "--format",
            "json",
        ];
        desk.grader(&args).exits(status).submission()
    };
    let right = check("spider/correct/holes.c", 0);
    assert_eq!(
        (right["score"].as_f64(), right["max_score"].as_f64()),
        (Some(100.0), Some(100.0))
    );
    let groups = right["groups"].as_array().unwrap();
    assert_eq!(
        groups
            .iter()
            .filter(|group| group["hidden"] == true)
            .count(),
        5
    );
    assert_eq!(
        check("spider/faulty/always-unsolvable.c", 1)["case_score"],
        0.0
    );

    let export = ["export", "github", "repo", "--config=-my exam/grader.toml"];
    let ran = desk.grader(&export).exits(0);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
}

#[test]
fn giving_up_earns_nothing_and_one_move_little() {
    let score = |name: &str| {
        let desk = Desk::new();
        desk.write(
            "the1.c",
            library_program(&format!("spider/faulty/{name}.c")),
        );
        let ran = desk
            .grader(&["check", "--quick", "--format", "json"])
            .exits(1);
        ran.submission()["case_score"].as_f64().unwrap()
    };
    assert_eq!(score("always-unsolvable"), 0.0);
    assert_eq!(score("one-move-only"), 10.0);
}
