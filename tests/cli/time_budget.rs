//! Programs that are stuck, and programs that are only slow, at the built-in limits.

use std::process::Command;

use serde_json::Value;

use crate::support::{Desk, GRADER, Ran, frog_with};

/// Cases with that many frogs and one toad.
fn cases(frogs: &[u32]) -> Desk {
    let desk = Desk::new();
    for frogs in frogs {
        desk.write(&format!("few/c{frogs:02}.in"), format!("{frogs} 1"));
    }
    desk
}

fn check(desk: &Desk, statement: &str, flags: &[&str]) -> Value {
    desk.write("work/frog.c", frog_with(statement));
    desk.grader(&[&["check", "work", "--quick", "--format", "json"], flags].concat())
        .submission()
}

fn count(submission: &Value, verdict: &str) -> usize {
    submission["cases"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|case| case["verdict"] == verdict)
        .count()
}

#[test]
#[ignore = "slow"]
fn a_stuck_program_keeps_its_other_cases_and_its_true_verdict() {
    for (forever, verdict, message) in [
        ("for (;;);", "time-limit", "busy"),
        ("pause();", "time-limit", "waiting"),
        ("for (;;) *(char *)malloc(22) = 1;", "memory-limit", "MB"),
        ("for (;;) puts(row);", "output-limit", "KB"),
    ] {
        let submission = check(
            &cases(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
            &format!("if (frogs % 3 != 2) {forever}"),
            &["--cases", "few"],
        );
        assert_eq!(
            (count(&submission, "accepted"), count(&submission, verdict)),
            (3, 7),
            "{forever}"
        );
        let last = submission["cases"][8]["message"].as_str().unwrap();
        assert!(last.contains(message), "{last}");
    }
}

#[test]
fn the_results_of_a_stuck_program_are_the_same_on_any_number_of_workers() {
    let desk = cases(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    desk.write("grader.toml", "frog.limits.cpu_ms = 80");
    let on = |jobs| {
        check(
            &desk,
            "while (frogs % 3 != 2);",
            &["--cases", "few", "-j", jobs],
        )
    };
    let alone = on("1");
    assert_eq!(count(&alone, "accepted"), 3);
    assert_eq!(alone, on("16"));
}

#[test]
#[ignore = "slow"]
fn a_slow_program_gets_full_marks_unless_the_ta_wrote_a_limit() {
    let desk = cases(&[1, 3, 10]);
    let slow = "while (clock() < frogs * frogs * (CLOCKS_PER_SEC / 60));";
    let submission = check(&desk, slow, &["--cases", "few"]);
    assert_eq!(submission["score"], 100.0);
    assert!(submission["notes"][0].as_str().unwrap().contains("slow"));

    desk.write("grader.toml", "frog.limits.cpu_ms = 500");
    assert_eq!(
        count(&check(&desk, slow, &["--cases", "few"]), "time-limit"),
        1
    );
}

#[test]
fn a_terminal_shows_the_count_and_the_first_failure_while_cases_still_run() {
    let desk = cases(&[1, 2, 3]);
    desk.write(
        "work/frog.c",
        frog_with("if (frogs == 1) return 0; if (frogs == 3) pause();"),
    )
    .write("grader.toml", "frog.limits.wall_ms = 800");
    let call =
        format!("stty cols 100 rows 30; {GRADER} check work --cases few --quick > report.txt");
    let mut terminal = Command::new("script");
    terminal
        .args(["-qc", &call, "/dev/null"])
        .env("TERM", "xterm")
        .current_dir(desk.path("."));
    let shown = Ran::of(&mut terminal).stdout;
    assert!(
        shown.contains("2/3 cases finished") && shown.contains("c01"),
        "{shown}"
    );
}
