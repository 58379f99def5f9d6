//! On the built-in suites, every faulty program of the library loses points, and gets the hint for
//! its own bug or none.

use std::process::Command;

use serde_json::Value;
use walkdir::WalkDir;

use crate::suite::library_program;
use crate::support::{Desk, Ran, repo};

/// The start of a program's name, the hint that it must get, and words of the message.
type Expected = (&'static str, &'static str, &'static str);

/// The first row that fits counts. A program that no row fits must get no hint.
const SPIDER: &[Expected] = &[
    (
        "missing-direction-right",
        "missing-direction",
        "jump right (from [i][j] to [i][j+2]),",
    ),
    (
        "missing-direction-left",
        "missing-direction",
        "jump left (from [i][j] to [i][j-2]),",
    ),
    (
        "missing-direction-up-left",
        "missing-direction",
        "jump up-left (from [i][j] to [i-2][j]),",
    ),
    (
        "missing-direction-up-right",
        "missing-direction",
        "jump up-right (from [i][j] to [i-2][j+2]),",
    ),
    (
        "missing-direction-down-left",
        "missing-direction",
        "jump down-left (from [i][j] to [i+2][j-2]),",
    ),
    (
        "missing-direction-down-right",
        "missing-direction",
        "jump down-right (from [i][j] to [i+2][j]),",
    ),
    (
        "missing-directions-diagonal",
        "missing-direction",
        "[j+2]) or down-left",
    ),
    (
        "missing-directions-up",
        "missing-direction",
        "[j]) or up-right",
    ),
    ("wrong-diagonal", "wrong-diagonal", ""),
    ("extra-direction-down", "wrong-diagonal", ""),
    ("extra-direction-up", "wrong-diagonal", ""),
    (
        "jumps-onto-spider",
        "unchecked-cell",
        "land on an empty cell",
    ),
    ("jumps-from-empty", "unchecked-cell", "start on a spider"),
    ("no-backtracking", "no-backtracking", ""),
    ("backtracks-first", "no-backtracking", ""),
    ("backtracks-later", "no-backtracking", ""),
    ("backtracks-one", "no-backtracking", ""),
    ("backtracks-two", "no-backtracking", ""),
    ("backtracks-three", "no-backtracking", ""),
    (
        "field-not-restored",
        "field-not-restored",
        "again and again",
    ),
    ("undo-forgets-", "field-not-restored", "all three cells"),
    ("undo-missing-", "field-not-restored", "all three cells"),
    ("fails-above-size-4", "fails-above-size", "K up to 4"),
    ("fails-above-size-5", "fails-above-size", "K up to 5"),
    ("fails-above-size-6", "fails-above-size", "K up to 6"),
    (
        "never-lands-in-bottom-corner",
        "bounds-too-tight",
        "land in the bottom corner",
    ),
    (
        "never-lands-in-left-corner",
        "bounds-too-tight",
        "land in the top left corner",
    ),
    (
        "never-lands-in-right-corner",
        "bounds-too-tight",
        "land in the top right corner",
    ),
    (
        "never-lands-in-first-column",
        "bounds-too-tight",
        "land on the left edge",
    ),
    (
        "never-lands-in-first-row",
        "bounds-too-tight",
        "land on the top row",
    ),
    (
        "never-lands-on-right-edge",
        "bounds-too-tight",
        "land on the right edge",
    ),
    (
        "never-moves-from-bottom",
        "bounds-too-tight",
        "out of the bottom corner",
    ),
    (
        "never-moves-from-left",
        "bounds-too-tight",
        "out of the top left corner",
    ),
    (
        "never-moves-from-right",
        "bounds-too-tight",
        "out of the top right corner",
    ),
    (
        "stops-short-down-left",
        "bounds-too-tight",
        "jump down-left onto the left edge",
    ),
    (
        "stops-short-down-right",
        "bounds-too-tight",
        "jump down-right onto the right edge",
    ),
    (
        "stops-short-left",
        "bounds-too-tight",
        "jump left onto the left edge",
    ),
    (
        "stops-short-right",
        "bounds-too-tight",
        "jump right onto the right edge",
    ),
    (
        "stops-short-up-left",
        "bounds-too-tight",
        "jump up-left onto the top row",
    ),
    (
        "stops-short-up-right",
        "bounds-too-tight",
        "jump up-right onto the top row",
    ),
];

const FROG: &[Expected] = &[
    ("counts-swapped", "counts-swapped", ""),
    (
        "jumps-own-kind",
        "unchecked-cell",
        "an animal of the other kind",
    ),
    ("fatal-jump-jump", "fatal-jump-jump", "xo_xo"),
    ("slides-", "slide-before-jump", ""),
    ("fails-above-size-1", "fails-above-size", "N + M up to 19"),
    ("fails-above-size-2", "fails-above-size", "N + M up to 10"),
    ("reads-one-digit", "fails-above-size", "N and M up to 9"),
    (
        "stops-after-100-moves",
        "fails-above-size",
        "N + M up to 18",
    ),
];

/// Checks the programs of the library whose names are `wanted`, with further `flags`. They are
/// checked as executables, which spares the search for crashes.
fn graded(
    desk: &Desk,
    assignment: &str,
    wanted: impl Fn(&str) -> bool,
    flags: &[&str],
) -> Vec<Value> {
    // Some programs never end on dozens of cases.
    desk.write(
        "quick.toml",
        format!("schema = 1\n[{assignment}]\nlimits = {{ cpu_ms = 100 }}\n"),
    );
    let mut submissions = Vec::new();
    let folder = |kind| WalkDir::new(repo("tests/library").join(assignment).join(kind));
    for entry in ["correct", "faulty"].into_iter().flat_map(folder) {
        let entry = entry.unwrap();
        let name = entry.file_name().to_str().unwrap().strip_suffix(".c");
        if let Some(name) = name.filter(|name| wanted(name)) {
            Ran::of(
                Command::new("gcc")
                    .arg(entry.path())
                    .arg("-o")
                    .arg(desk.path(name)),
            )
            .exits(0);
            let call = [
                "check",
                name,
                "-a",
                assignment,
                "--config",
                "quick.toml",
                "--format",
                "json",
            ];
            submissions.push(desk.grader(&[&call, flags].concat()).submission());
        }
    }
    submissions
}

fn assert_hints(assignment: &str, table: &[Expected]) {
    let submissions = graded(&Desk::new(), assignment, |_| true, &[]);
    let id = |submission: &Value| submission["id"].as_str().unwrap().to_owned();
    for (start, ..) in table {
        assert!(
            submissions
                .iter()
                .any(|graded| id(graded).starts_with(start)),
            "no program {start}"
        );
    }
    let mut wrong = Vec::new();
    for submission in &submissions {
        let is_right = match (
            table.iter().find(|row| id(submission).starts_with(row.0)),
            &submission["hints"].as_array().unwrap()[..],
        ) {
            (None, []) => submission["status"] == "graded",
            (Some((_, name, words)), [hint]) => {
                let fails =
                    |case: &Value| case["name"] == hint["case"] && case["verdict"] != "accepted";
                hint["name"] == *name
                    && hint["message"].as_str().unwrap().contains(words)
                    && submission["cases"].as_array().unwrap().iter().any(fails)
            }
            _ => false,
        };
        let is_faulty = repo(&format!(
            "tests/library/{assignment}/faulty/{}.c",
            id(submission)
        ))
        .exists();
        if is_faulty && submission["case_score"] == 100.0 {
            wrong.push(format!("{} passes the suite", id(submission)));
        }
        if !is_right {
            wrong.push(format!("{}: {}", id(submission), submission["hints"]));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "slow"]
fn each_spider_program_gets_its_own_hint_or_none() {
    assert_hints("spider", SPIDER);
}

#[test]
#[ignore = "slow"]
fn each_frog_program_gets_its_own_hint_or_none() {
    assert_hints("frog", FROG);
}

#[test]
fn a_few_cases_that_fit_several_bugs_earn_no_hint() {
    let desk = Desk::new();
    desk.write("few/a.in", "3 sse ee e")
        .write("few/b.in", "4 eess ese ee e")
        .write("few/c.in", "5 eeess eeee eee ee e");
    let wanted = |name: &str| {
        [
            "missing-direction-left-1",
            "no-backtracking-3",
            "fails-above-size-4-1",
        ]
        .contains(&name)
    };
    for submission in graded(&desk, "spider", wanted, &["--cases", "few"]) {
        assert!(
            submission["case_score"].as_f64().unwrap() < 100.0,
            "{submission}"
        );
        assert_eq!(submission["hints"], serde_json::json!([]), "{submission}");
    }
}

#[test]
fn a_hint_is_withheld_when_one_failing_case_contradicts_it() {
    let desk = Desk::new();
    for name in ["no-backtracking-3", "missing-direction-left-1"] {
        // Also gives up on the field of one cell, which needs no move and has no dead end.
        let source = format!(
            "#define main play\n{}\n#undef main\n\
             int main(void) {{\n\
                 if (ungetc(getchar(), stdin) == '1') return puts(\"No ideal field!\") < 0;\n\
                 play();\n\
             }}\n",
            library_program(&format!("spider/faulty/{name}.c"))
        );
        desk.write("the1.c", source);
        Ran::of(
            Command::new("gcc")
                .args(["the1.c", "-o", name])
                .current_dir(desk.path("")),
        )
        .exits(0);
        let ran = desk.grader(&["check", name, "-a", "spider", "--format", "json"]);
        assert_eq!(
            ran.exits(1).submission()["hints"],
            serde_json::json!([]),
            "{name}"
        );
    }
}
