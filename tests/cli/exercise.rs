//! A course's own exercise is an assignment like the others: each feature, on the sample one.

mod commands;
mod defaults;
mod exports;
mod files;
mod invocations;
mod rules;
mod starter;

use serde_json::{Value, json};

use crate::support::{Desk, Ran, grade, repo_text};

/// In the hidden case's name, input and answer.
const SECRET: &str = "7919";

const GROUPS: &str = "groups.open.points = 60\ngroups.exam = { points = 40, hidden = true }\n";

/// The sample class's program `sample-LETTER`: `a` is right, and `b` loses the half of a median.
fn sample(letter: char) -> String {
    repo_text(&format!("sample-exercise/class/sample-{letter}/median.c"))
}

/// The exercise `median` with `keys`, and with the sample's solution and generator beside it.
fn table(keys: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "grader.toml",
        format!("[exercises.median]\nsource = \"median.c\"\n{keys}"),
    )
    .copy("sample-exercise/solutions", "solutions")
    .copy("sample-exercise/generators", "generators");
    desk
}

/// The same with two visible cases and a hidden one. `sample-b` passes only the first.
fn grouped(keys: &str) -> Desk {
    let desk = table(&format!("{GROUPS}{keys}"));
    for (name, input, answer) in [
        ("open/odd", "3\n9 1 4\n", "4.0\n"),
        ("open/even", "2\n3 6\n", "4.5\n"),
        ("exam/n7919", "2\n7919 7920\n", "7919.5\n"),
    ] {
        desk.write(&format!("cases/median/{name}.in"), input)
            .write(&format!("cases/median/{name}.out"), answer);
    }
    desk
}

fn grade_class(desk: &Desk, flags: &[&str]) -> Ran {
    grade(desk, &[&["class", "--format", "json"], flags].concat())
}

/// The values of `key` in a list of objects.
fn each(list: &Value, key: &str) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|it| it[key].clone())
        .collect()
}

#[track_caller]
fn holds(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "no {word:?} in: {text}");
    }
}

#[track_caller]
fn keeps_the_secret(text: &str) {
    // A digest or a number of a page's style may hold the digits by chance.
    let mut words = text.split(|it: char| !it.is_ascii_alphanumeric());
    assert!(
        !words.any(|it| it.trim_start_matches('n') == SECRET),
        "{text}"
    );
}

#[test]
fn two_lines_of_toml_and_the_files_that_a_ta_has_grade_a_class() {
    let desk = table("");
    desk.write("cases/median/1.in", "3\r\n9 1 4\r\n")
        .write("cases/median/1.out", "4.0\r\n")
        .write("cases/median/2.in", "2\n3 6")
        .write("cases/median/2.out", "4.5")
        .write("class/one/median.c", sample('a'))
        // Nobody lacks a puzzle because a classmate left one in their folder.
        .write("class/one/frog.c", repo_text("samples/sample-a/frog.c"))
        .write("class/two/lab3.c", sample('b'));
    let plan = grade_class(&desk, &["--dry-run"]).exits(0).json();
    assert_eq!(
        each(&plan["submissions"], "file"),
        json!(["median.c", "lab3.c"])
    );

    let graded = &grade_class(&desk, &[]).exits(0).json()["submissions"];
    assert_eq!(each(graded, "assignment"), json!(["median", "median"]));
    assert_eq!(each(graded, "score"), json!([100.0, 50.0]));
    assert_eq!(each(graded, "lacks"), json!([[], []]));
    desk.grader(&["check", "class/two/lab3.c", "--quick"])
        .exits(1);
}

#[test]
fn check_scores_the_groups_finds_the_fix_and_shows_no_hidden_case() {
    let desk = grouped("");
    desk.write("work/median.c", sample('a').replace("% 2 == 0", "% 2 < 0"));
    let ran = desk.grader(&[
        "check",
        "work",
        "--format",
        "json",
        "--show-fix",
        "--html",
        "page.html",
    ]);
    let ran = ran.exits(1);
    let checked = ran.submission();
    assert_eq!(each(&checked["groups"], "score"), json!([30.0, 0.0]));
    assert_eq!(
        each(&checked["cases"], "name"),
        json!(["open/even", "open/odd", "exam/hidden-01"])
    );
    assert_eq!(checked["cases"][2]["fault"], "mismatch");
    assert_eq!(checked["fix"]["case_score"], 100.0, "{checked}");
    keeps_the_secret(&ran.stdout);
    keeps_the_secret(&desk.read("page.html"));

    for format in ["text", "junit", "github", "gradescope"] {
        let shown = desk
            .grader(&["check", "work", "--quick", "--format", format])
            .exits(1)
            .stdout;
        holds(&shown, &["open/even", "4.5"]);
        keeps_the_secret(&shown);
    }
    let for_staff = desk.grader(&[
        "check",
        "work",
        "--quick",
        "--show-hidden",
        "--case",
        "n7919",
    ]);
    holds(&for_staff.exits(1).stdout, &["7919.5"]);
}

#[test]
fn a_source_rule_costs_points_and_a_finding_names_its_line() {
    let desk = grouped("find_fix = false\npenalties = { no-2d-arrays = 20 }\n");
    let source = sample('a').replace("numbers[100]", "numbers[100], grid[2][2]");
    desk.write(
        "work/median.c",
        source.replace("    return 0;", "    grid[1][count] = 0;\n    return 0;"),
    );
    let checked = desk
        .grader(&["check", "work", "--format", "json"])
        .exits(1)
        .submission();
    assert_eq!(each(&checked["penalties"], "rule"), json!(["no-2d-arrays"]));
    assert_eq!(
        checked["score"],
        checked["case_score"].as_f64().unwrap() * 0.8
    );
    assert_eq!(each(&checked["hints"], "name"), json!(["overrun"]));
    holds(
        checked["hints"][0]["source_line"].as_str().unwrap(),
        &["grid[1][count]"],
    );
}

#[test]
fn attempts_lateness_and_marks_reach_the_gradebook_and_its_feedback() {
    let desk = grouped(
        "find_fix = false\nattempts = \"best\"\nmarks = { style = 10 }\n\
         late = { due = 2026-03-01T23:59:00+03:00, percent_per_day = 10 }\n",
    );
    let upload =
        |id: &str, day: u32| format!("class/Lab_{id}_attempt_2026-03-0{day}-12-00-00_median.c");
    desk.write(&upload("one", 1), sample('a'))
        .write(&upload("one", 2), sample('b'))
        .write(&upload("two", 2), sample('b'))
        .write(
            "export.csv",
            "Last Name,First Name,Username,Lab [Total Pts: 110 Score] |2,Feedback to Learner,Feedback Format\n\
             Sample,One,one,,,SMART_TEXT\nSample,Two,two,,,SMART_TEXT\n",
        );
    grade_class(&desk, &[]).exits(0);
    desk.write("out/marks.csv", "id,style\none,5\ntwo,10\n");
    let graded = &grade_class(&desk, &["--gradebook", "export.csv", "--feedback"])
        .exits(0)
        .json()["submissions"];
    assert_eq!(each(&graded[0]["attempts"], "counts"), json!([true, false]));
    assert_eq!(each(graded, "days_late"), json!([0, 1]));
    // The second has 30 from the cases and 10 for style, less 10%.
    assert_eq!(each(graded, "score"), json!([105.0, 36.0]));

    let gradebook = desk.read("out/gradebook.csv");
    holds(&gradebook, &["one,105,", "two,36,", "open/even"]);
    keeps_the_secret(&gradebook);
    keeps_the_secret(&desk.read("out/reports/two.median.html"));
    holds(&desk.read("out/staff/two.median.html"), &[SECRET]);
}

#[test]
fn a_run_loads_only_the_exercises_that_it_needs() {
    // The others have no cases, and their solution is not there.
    let others = (2..=12).map(|week| {
        format!("[exercises.w{week}]\nsource = \"w{week}.c\"\nsolution = \"gone.c\"\n")
    });
    let desk = grouped(&others.collect::<String>());
    desk.write("class/one/median.c", sample('a'));
    let graded = grade_class(&desk, &[]).exits(0).submission();
    assert_eq!(
        (&graded["score"], &graded["lacks"]),
        (&json!(100.0), &json!([]))
    );
    desk.grader(&["check", "class/one", "--quick"]).exits(0);
    desk.grader(&["cases", "-a", "median"]).exits(0);
    desk.grader(&["cases", "-a", "w2"])
        .exits(2)
        .complains(&["w2 has no cases"]);
}

#[test]
fn a_source_that_two_assignments_share_needs_a_name() {
    let desk = grouped("[exercises.again]\nsource = \"median.c\"\n[frog]\n");
    desk.write("class/one/median.c", sample('a'))
        .write("class/two/frog.c", repo_text("samples/sample-a/frog.c"))
        .write("cases/again/a.in", "")
        .write("cases/again/a.ans", "");
    for call in [
        &["grade", "class", "-o", "out"][..],
        &["check", "class/one"],
        &["check", "class/one/median.c"],
        &["export", "github", "repo"],
    ] {
        desk.grader(call)
            .exits(2)
            .complains(&["again", "median.c", "-a again"]);
    }
    desk.grader(&["check", "class/one", "-a", "median", "--quick"])
        .exits(0);
}
