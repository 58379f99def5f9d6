//! Looking inside a program finds the line of its bug, and nothing in a right program.
//!
//! A program in `tests/library/*/findings/` states its finding on its first line, as
//! `/* NAME: WORDS */` or `/* NAME, aside: WORDS */`, and marks the line with `// <-`.

use std::fs;

use serde_json::Value;

use crate::support::{Desk, repo, repo_text};

const FROG_CASES: &[&str] = &["single/n01-m01", "small/n02-m02", "large/n10-m10"];
const SPIDER_CASES: &[&str] = &[
    "unsolvable/k1-01",
    "edge/k2-01",
    "edge/k3-01",
    "unsolvable/k3-01",
    "edge/k4-01",
];

/// Limits that a stuck program soon reaches.
const SHORT: &str = "limits = { cpu_ms = 100, wall_ms = 200, memory_mb = 16, output_kb = 64 }";

/// A desk with short limits for `compiler`, and a few cases in `few/`.
fn desk(assignment: &str, compiler: &str) -> Desk {
    let desk = Desk::new();
    let command = format!("{compiler} {{source}} -o {{program}}");
    let command: Vec<&str> = command.split(' ').collect();
    desk.write(
        "short.toml",
        format!("[{assignment}]\n{SHORT}\ncompile = {command:?}\nfind_fix = false\n"),
    );
    let cases = if assignment == "frog" {
        FROG_CASES
    } else {
        SPIDER_CASES
    };
    for case in cases {
        let input = repo_text(&format!("cases/{assignment}/{case}.in"));
        desk.write(&format!("few/{}.in", case.replace('/', "-")), input);
    }
    desk
}

/// `check` of a program of the library, which is named from its assignment's folder on.
fn check(desk: &Desk, program: &str, more: &[&str]) -> crate::support::Ran {
    let (assignment, _) = program.split_once('/').unwrap();
    let path = repo(&format!("tests/library/{program}"));
    let check = [
        "check",
        path.to_str().unwrap(),
        "-a",
        assignment,
        "--config",
        "short.toml",
    ];
    desk.grader(&[&check, more].concat())
}

fn hints(desk: &Desk, program: &str, more: &[&str]) -> Vec<Value> {
    let submission = check(desk, program, &[more, &["--format", "json"]].concat()).submission();
    submission["hints"].as_array().unwrap().clone()
}

fn names(hints: &[Value]) -> Vec<&str> {
    hints
        .iter()
        .map(|it| it["name"].as_str().unwrap())
        .collect()
}

fn programs(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(repo(&format!("tests/library/{folder}"))).unwrap();
    let names = entries.map(|it| it.unwrap().file_name().into_string().unwrap());
    let programs: Vec<String> = names.map(|name| format!("{folder}/{name}")).collect();
    assert!(!programs.is_empty());
    programs
}

fn each_gets_its_finding(assignment: &str, compiler: &str, is_chosen: fn(&str) -> bool) {
    let desk = desk(assignment, compiler);
    for program in programs(&format!("{assignment}/findings")) {
        let text = repo_text(&format!("tests/library/{program}"));
        let head = text.lines().next().unwrap();
        let (kind, words) = head[3..head.len() - 3].split_once(": ").unwrap();
        if !is_chosen(kind) {
            continue;
        }
        let name = kind.trim_end_matches(", aside");
        let hints = hints(&desk, &program, &["--cases", "few"]);
        let hint = hints
            .first()
            .unwrap_or_else(|| panic!("{program} has no hint"));
        let line = text.lines().position(|it| it.ends_with("// <-")).unwrap() + 1;
        let found = (&hint["name"], &hint["line"], &hint["aside"]);
        assert_eq!(
            found,
            (&name.into(), &line.into(), &(name != kind).into()),
            "{program}: {hint}"
        );
        assert!(
            hint["message"].as_str().unwrap().contains(words),
            "{program}: {hint}"
        );
        assert!(
            desk.path(&format!("few/{}.in", hint["case"].as_str().unwrap()))
                .exists()
        );
    }
}

#[test]
#[ignore = "slow"]
fn each_frog_program_gets_its_finding() {
    each_gets_its_finding("frog", "gcc -Wall", |_| true);
}

#[test]
#[ignore = "slow"]
fn each_spider_program_gets_its_finding() {
    each_gets_its_finding("spider", "gcc -Wall", |_| true);
}

#[test]
#[ignore = "needs clang"]
fn clang_serves_as_well() {
    each_gets_its_finding("frog", "clang", |kind| kind == "endless-loop");
    each_gets_its_finding("spider", "clang", |kind| kind.ends_with("aside"));
}

#[test]
#[ignore = "takes ten seconds"]
fn no_right_program_gets_a_finding() {
    for assignment in ["frog", "spider"] {
        let desk = Desk::new();
        desk.write("short.toml", "");
        for program in programs(&format!("{assignment}/correct")) {
            assert_eq!(hints(&desk, &program, &[]), [] as [Value; 0], "{program}");
        }
    }
}

#[test]
fn a_strict_course_without_sanitizers_still_gets_findings() {
    // The address sanitizer cannot be linked statically.
    let desk = desk("frog", "gcc -static -O2 -std=c99 -pedantic-errors");
    let hints = hints(
        &desk,
        "frog/findings/blocked-and-counting.c",
        &["--cases", "few"],
    );
    assert_eq!(names(&hints), ["endless-loop"]);
}

#[test]
fn a_harmless_read_stands_below_the_hint_for_the_real_bug() {
    let hints = hints(
        &desk("spider", "gcc"),
        "spider/findings/harmless-read.c",
        &[],
    );
    assert_eq!(names(&hints), ["missing-direction", "overrun"]);
}

#[test]
fn a_stuck_programs_output_is_judged_and_drawn() {
    let program = "frog/findings/blocked-and-counting.c";
    let report = check(&desk("frog", "gcc"), program, &["--cases", "few"]).stdout;
    let report = report.split_whitespace().collect::<Vec<&str>>().join(" ");
    for words in [
        "Up to where the program sticks: after",
        "play is stuck at",
        "can no longer be won",
    ] {
        assert!(report.contains(words), "{words}: {report}");
    }
    assert!(!report.contains("loses what printf()"), "{report}");
}

#[test]
fn findings_do_not_depend_on_the_number_of_workers() {
    let (desk, program) = (desk("spider", "gcc"), "spider/findings/square-of-numbers.c");
    let with = |workers| hints(&desk, program, &["--cases", "few", "-j", workers]);
    let alone = with("1");
    assert_eq!(names(&alone), ["uninitialised-read"]);
    assert_eq!(alone, with("5"));
}

#[test]
fn a_bug_that_only_a_hidden_case_shows_is_not_told() {
    let desk = Desk::new();
    desk.write("cases/frog/open/a.in", "2\n2\n");
    desk.write("cases/frog/exam/b.in", "10\n10\n");
    for (hidden, expected) in [(false, &["overrun"][..]), (true, &[])] {
        let groups = format!("open = {{ points = 1 }}\nexam = {{ points = 1, hidden = {hidden} }}");
        desk.write(
            "short.toml",
            format!("[frog]\nfind_fix = false\n[frog.groups]\n{groups}\n"),
        );
        let hints = hints(&desk, "frog/findings/no-room-for-the-end.c", &[]);
        assert_eq!(names(&hints), expected);
    }
}

#[test]
fn a_program_that_gives_up_is_quoted_and_not_told_to_return_0() {
    let desk = desk("frog", "gcc");
    let program =
        "#include <stdio.h>\nint main(void) { fputs(\"too few\\n\", stderr); return 1; }\n";
    desk.write("work/frog.c", program);
    let check = [
        "check",
        "work",
        "--config",
        "short.toml",
        "--cases",
        "few",
        "--format",
        "json",
    ];
    let submission = desk.grader(&check).exits(1).submission();
    let message = submission["cases"][0]["message"].as_str().unwrap();
    assert!(
        message.contains("status 1, after it wrote \"too few\""),
        "{message}"
    );
    assert!(
        !submission["notes"].to_string().contains("return 0"),
        "{submission}"
    );
}

#[test]
fn a_pattern_that_unset_memory_makes_is_withheld() {
    // What `scribble` leaves on the stack makes the search give up after its first move.
    let helpers = "void scribble(void) { volatile int junk[32]; for (int i = 0; i < 32; i++) junk[i] = 1; }\n\
        int gives_up(void) { int stop; return stop; }\nint solve(";
    let program = repo_text("tests/library/spider/findings/unset-count.c")
        .replace("int spiders;", "int spiders = 0;")
        .replace("int solve(", helpers)
        .replace(
            "field[to_row][to_column] = 'e';",
            "field[to_row][to_column] = 'e'; scribble(); if (gives_up() && !solved) return 0;",
        );
    let desk = desk("spider", "gcc");
    desk.write("work/the1.c", program);
    for (flags, expected) in [
        (&["--quick"][..], "no-backtracking"),
        (&[], "uninitialised-read"),
    ] {
        let check = [
            "check",
            "work",
            "--config",
            "short.toml",
            "--format",
            "json",
        ];
        let submission = desk.grader(&[&check, flags].concat()).submission();
        assert_eq!(names(submission["hints"].as_array().unwrap()), [expected]);
    }
}
