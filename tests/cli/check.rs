//! `grader check`, and the pipeline behind it.

use serde_json::Value;

use crate::support::{Desk, Ran, frog_with, repo, repo_text};

fn verdicts(submission: &Value) -> Vec<&str> {
    let cases = submission["cases"].as_array().unwrap().iter();
    cases
        .map(|case| case["verdict"].as_str().unwrap())
        .collect()
}

/// Seven frog cases, `c1` to `c7`, with that many frogs, under a short time limit.
fn seven_cases(extra_config: &str) -> Desk {
    let desk = Desk::new();
    for frogs in 1..=7 {
        desk.write(&format!("few/c{frogs}.in"), format!("{frogs} 1"));
    }
    desk.write(
        "grader.toml",
        format!("[frog]\nlimits = {{ cpu_ms = 150 }}\n{extra_config}"),
    );
    desk
}

fn check_json(desk: &Desk, source: &str, code: i32) -> Value {
    desk.write("work/frog.c", source);
    desk.grader(&[
        "check", "work", "--cases", "few", "--quick", "--format", "json",
    ])
    .exits(code)
    .submission()
}

#[test]
fn a_correct_folder_gets_both_assignments_and_is_left_untouched() {
    let desk = Desk::new();
    for file in ["frog.c", "the1.c"] {
        desk.write(file, repo_text(&format!("tests/samples/sample-a/{file}")));
    }
    let json = desk.grader(&["check", "--format", "json"]).exits(0).json();
    let rows = json["submissions"].as_array().unwrap().iter();
    let rows: Vec<_> = rows
        .map(|row| (row["assignment"].as_str().unwrap(), row["score"].as_f64()))
        .collect();
    assert_eq!(rows, [("frog", Some(100.0)), ("spider", Some(100.0))]);
    assert_eq!(json["schema"], 1);
    assert_eq!(json["submissions"][0]["max_score"], 100);
    assert_eq!(std::fs::read_dir(desk.path(".")).unwrap().count(), 2);
}

#[test]
fn an_executable_is_run_as_it_is_and_its_rules_are_left_for_review() {
    let desk = seven_cases("");
    let source = repo("tests/samples/sample-a/frog.c");
    Ran::of(
        std::process::Command::new("gcc")
            .arg(source)
            .arg("-o")
            .arg(desk.path("few/a.out")),
    )
    .exits(0);
    let submission = desk
        .grader(&[
            "check",
            "few/a.out",
            "-a",
            "frog",
            "--cases",
            "few",
            "--format",
            "json",
        ])
        .exits(0)
        .submission();
    assert_eq!(submission["score"], 100.0);
    assert!(
        submission["rules"]
            .as_array()
            .unwrap()
            .iter()
            .all(|rule| rule["result"] == "review")
    );
}

#[test]
fn a_non_zero_exit_status_is_only_a_note() {
    let source = repo_text("tests/samples/sample-a/frog.c").replace("return 0;", "return 7;");
    let submission = check_json(&seven_cases(""), &source, 0);
    assert!(
        submission["notes"][0]
            .as_str()
            .unwrap()
            .contains("non-zero exit status on 7 cases")
    );
}

#[test]
#[ignore = "slow"]
fn a_program_that_always_loops_is_cut_short_unless_that_is_switched_off() {
    let cut = |submission: &Value| {
        assert_eq!(verdicts(submission), ["time-limit"; 7]);
        let cases = submission["cases"].as_array().unwrap().iter();
        cases
            .filter(|case| case["message"].as_str().unwrap().contains("stopped early"))
            .count()
    };
    let desk = seven_cases("");
    desk.write("grader.toml", "frog.limits.cpu_ms = 1000");
    let submission = check_json(&desk, &frog_with("for (;;);"), 1);
    assert_eq!(cut(&submission), 6);
    assert!(
        submission["notes"][0]
            .as_str()
            .unwrap()
            .contains("stopped early")
    );
    assert_eq!(
        cut(&check_json(
            &seven_cases("cut_short = false"),
            &frog_with("for (;;);"),
            1
        )),
        0
    );
}

#[test]
fn a_program_that_loops_on_the_trial_cases_keeps_what_it_earns_elsewhere() {
    // It is quick on c2 alone, and needs more than the short limit on c3, c5 and c6.
    let source =
        frog_with("while (frogs % 3 == 1 || (frogs > 2 && clock() < CLOCKS_PER_SEC / 25));");
    let (limit, right) = ("time-limit", "accepted");
    assert_eq!(
        verdicts(&check_json(&seven_cases(""), &source, 1)),
        [limit, right, right, limit, right, right, limit]
    );
}

#[test]
fn a_missing_compiler_is_our_failure_and_comes_before_any_result() {
    let desk = Desk::new();
    desk.write(
        "class/sample/frog.c",
        repo_text("tests/samples/sample-a/frog.c"),
    );
    for args in [
        &["check", "class/sample"][..],
        &["grade", "class", "-o", "out"],
        &["doctor"],
    ] {
        Ran::of(desk.command(args).env("PATH", desk.path("class")))
            .exits(3)
            .complains(&["gcc", "install"]);
    }
    assert!(!desk.path("out").exists());
}

#[test]
fn a_wrong_call_is_exit_2() {
    let desk = seven_cases("");
    desk.write("work/frog.c", frog_with(""))
        .write("work/the1.c", "");
    desk.grader(&["check", "absent.c"])
        .exits(2)
        .complains(&["absent.c"]);
    desk.grader(&["check", "work", "-a", "toad"])
        .exits(2)
        .complains(&["frog", "spider"]);
    desk.grader(&["check", "work", "-j", "0"]).exits(2);
    desk.grader(&["check", "work", "--cases", "few"])
        .exits(2)
        .complains(&["-a"]);
    desk.grader(&["check", "work/frog.c", "--cases", "work"])
        .exits(2)
        .complains(&["no case"]);
    desk.grader(&["check", "work/frog.c", "--cases", "few", "--case", "c33"])
        .exits(2)
        .complains(&["nearest is `c3`"]);
    desk.grader(&["check", "work/frog.c", "--html", "work/frog.c"])
        .exits(2)
        .complains(&["not a web page"]);
    assert_eq!(desk.read("work/frog.c"), frog_with(""));
}

#[test]
#[ignore = "slow"]
fn a_hidden_case_shows_in_no_report_for_students() {
    let desk = Desk::new();
    desk.write(
        "grader.toml",
        "frog.find_fix = false\n[frog.groups.open]\npoints = 50\n[frog.groups.exam]\npoints = 50\nhidden = true",
    );
    desk.write("cases/frog/open/one.in", "1 1")
        .write("cases/frog/exam/secret-name.in", "7 3");
    desk.write(
        "class/sample/frog.c",
        repo_text("tests/samples/sample-d/frog.c"),
    );
    let leaks = |report: &str| {
        ["secret-name", "xxxxxxx", "ooooooo", "7 / 3", "7 frogs"]
            .iter()
            .any(|word| report.contains(word))
    };
    for format in ["text", "json", "junit", "github", "gradescope"] {
        let ran = desk
            .grader(&[
                "check",
                "class/sample",
                "--html",
                "page.html",
                "--format",
                format,
            ])
            .exits(1);
        assert!(
            !leaks(&ran.stdout) && !leaks(&desk.read("page.html")),
            "{}",
            ran.stdout
        );
    }
    desk.grader(&["check", "class/sample", "--case", "exam/secret-name"])
        .exits(2);
    assert!(leaks(
        &desk
            .grader(&["check", "class/sample", "--show-hidden"])
            .exits(1)
            .stdout
    ));

    desk.grader(&["grade", "class", "-o", "out"]).exits(0);
    assert!(!leaks(&desk.read("out/reports/sample.frog.html")));
    assert!(leaks(&desk.read("out/results.json")));
}

#[test]
fn every_command_has_an_example_and_completions() {
    let desk = Desk::new();
    let completions = desk.grader(&["completions", "bash"]).exits(0).stdout;
    for command in [
        "check",
        "grade",
        "judge",
        "solve",
        "hunt",
        "cases",
        "init",
        "export",
        "doctor",
        "completions",
    ] {
        assert!(
            desk.grader(&[command, "--help"])
                .exits(0)
                .stdout
                .contains(&format!("  grader {command}"))
        );
        assert!(completions.contains(command));
    }
}
