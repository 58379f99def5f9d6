//! Several weeks in one result folder: which assignments, which course and which student a run takes.

use std::fs;

use serde_json::Value;

use crate::folder::row;
use crate::intake::zip;
use crate::support::{Desk, Ran, grade};

/// Sets the exercise `name` in the course in `folder`. Its one case has the name as its answer.
fn set(desk: &Desk, folder: &str, name: &str, source: &str) {
    let file = format!("{folder}/grader.toml");
    let before = fs::read_to_string(desk.path(&file)).unwrap_or_default();
    let table = format!("[exercises.{name}]\nsource = \"{source}\"\n");
    desk.write(&file, before + &table)
        .write(&format!("{folder}/cases/{name}/1.in"), "")
        .write(&format!("{folder}/cases/{name}/1.ans"), format!("{name}\n"));
}

pub fn prints(word: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ puts(\"{word}\"); return 0; }}\n")
}

/// One course for the term, with downloads in which `a` and `b` solve `square` and then `cube`.
fn two_weeks() -> Desk {
    let desk = Desk::new();
    for (week, name) in [("week1", "square"), ("week2", "cube")] {
        set(&desk, ".", name, &format!("{name}.c"));
        for id in ["a", "b"] {
            desk.write(&format!("{week}/{id}/{name}.c"), prints(name));
        }
    }
    desk
}

#[track_caller]
fn run(desk: &Desk, call: &str) -> Ran {
    grade(desk, &Vec::from_iter(call.split_whitespace())).exits(0)
}

#[track_caller]
fn refused(desk: &Desk, call: &str, words: &[&str]) {
    let args = Vec::from_iter(call.split_whitespace());
    grade(desk, &args).exits(2).complains(words);
}

/// Every row, as `a cube 100, b cube missing`.
fn table(desk: &Desk) -> String {
    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let line = |row: &Value| {
        let outcome = match row["status"] == "graded" {
            true => row["score"].as_f64().unwrap().to_string(),
            false => row["status"].to_string(),
        };
        format!("{} {} {outcome}", row["id"], row["assignment"]).replace('"', "")
    };
    let rows = results["submissions"].as_array().unwrap().iter();
    Vec::from_iter(rows.map(line)).join(", ")
}

const ALL_RIGHT: &str = "a cube 100, a square 100, b cube 100, b square 100";

#[test]
fn last_weeks_file_is_left_out_until_it_is_asked_for() {
    let desk = two_weeks();
    desk.write("week2/a/square.c", prints("wrong"));
    fs::rename(desk.path("week2/b/cube.c"), desk.path("week2/b/lab.c")).unwrap();
    run(&desk, "week1");
    run(&desk, "week2").complains(&["a/square.c", "-a square"]);
    assert_eq!(table(&desk), ALL_RIGHT);
    assert!(!run(&desk, "").stderr.contains("left out"));

    refused(&desk, "week2", &["-a cube or -a square"]);
    run(&desk, "week2 -a square").complains(&["b (cube)"]);
    let expected = "a cube 100, a square 0, b cube 100, b square 100";
    assert_eq!(table(&desk), expected);
}

#[test]
fn a_student_with_only_last_weeks_file_is_missing_this_week() {
    for call in ["week2", "week2 -a cube"] {
        let desk = two_weeks();
        desk.write("week2/c/Square.c", prints("square"));
        run(&desk, "week1");
        run(&desk, call).complains(&["c/Square.c"]);
        assert_eq!(table(&desk), format!("{ALL_RIGHT}, c cube missing"));
    }
}

#[test]
fn assignments_that_came_together_or_are_named_are_taken_together() {
    let desk = two_weeks();
    desk.write("week1/a/cube.c", prints("cube"));
    run(&desk, "week1");
    run(&desk, "week1");
    assert_eq!(table(&desk), "a cube 100, a square 100, b square 100");
    run(&desk, "week1 -a cube -a square");
    assert_eq!(row(&desk, "b", "cube")["status"], "missing");
}

#[test]
fn those_whom_a_download_lacks_stay_and_are_named_once() {
    let desk = two_weeks();
    run(&desk, "week1");
    run(&desk, "week2");
    desk.write("late/c/square.c", prints("square"));
    run(&desk, "late").complains(&["lacks", ": a, b.", "--add"]);
    assert_eq!(table(&desk), format!("{ALL_RIGHT}, c square 100"));
    for call in ["", "late --add"] {
        let stderr = run(&desk, call).stderr;
        assert!(!stderr.contains("lacks these") && !stderr.contains("cube"));
    }
}

#[test]
fn the_name_of_a_source_is_never_a_student() {
    let desk = two_weeks();
    run(&desk, "week1");
    let wrong = prints("wrong");
    desk.write("a.zip", zip(&[("square.c", wrong.as_bytes())]))
        .write("c/square.c", prints("square"))
        .write("c/notes.c", "")
        .write("homework/square.c", &wrong)
        .write("week1/square.c", &wrong);
    run(&desk, "week1").complains(&["square.c is not graded"]);
    run(&desk, "a.zip --add");
    run(&desk, "c --add");
    refused(&desk, "homework", &["does not tell whose"]);
    assert_eq!(table(&desk), "a square 0, b square 100, c square 100");
}

#[test]
fn a_moodle_student_is_one_student_with_a_number_for_each_week() {
    for calls in [&["m2", "m2 -a square"][..], &["m2 -a cube -a square"]] {
        let desk = two_weeks();
        // The second week's number of `a` is the first week's of `b`.
        for (folder, file, word) in [
            ("m1/a_11", "square.c", "wrong"),
            ("m1/b_12", "square.c", "square"),
            ("m2/a_12", "square.c", "square"),
            ("m2/a_12", "cube.c", "cube"),
            ("m2/b_13", "cube.c", "cube"),
        ] {
            let path = format!("{folder}_assignsubmission_file/{file}");
            desk.write(&path, prints(word));
        }
        run(&desk, "m1");
        for call in calls {
            run(&desk, call);
        }
        assert_eq!(table(&desk), ALL_RIGHT);
        let numbers = ["square", "cube"].map(|name| row(&desk, "a", name)["lms_id"].clone());
        assert_eq!(numbers, ["11", "12"]);
    }
}

#[test]
fn each_week_keeps_its_own_course() {
    let desk = two_weeks();
    set(&desk, "exam", "square", "square.c");
    desk.write("cases/square/1.ans", "other\n")
        .write("late/c/square.c", prints("square"));
    run(&desk, "week1 --config exam/grader.toml");
    run(&desk, "week2 --config grader.toml");
    run(&desk, "late --add");
    run(&desk, "");
    assert_eq!(table(&desk), format!("{ALL_RIGHT}, c square 100"));

    refused(&desk, "--config grader.toml", &["-a cube or -a square"]);
    refused(&desk, "--cases cases/cube", &["-a cube or -a square"]);
    refused(&desk, "week2 --config exam/grader.toml", &["not set"]);
    run(&desk, "-a cube --cases cases/square");
    run(&desk, "week2");
    let expected = "a cube 0, a square 100, b cube 0, b square 100, c square 100";
    assert_eq!(table(&desk), expected);

    fs::rename(desk.path("exam"), desk.path("moved")).unwrap();
    refused(&desk, "", &["exam/grader.toml", "-a square --config"]);
    run(&desk, "--config moved/grader.toml");
    assert_eq!(table(&desk), expected);
}

#[test]
fn a_download_whose_course_was_forgotten_is_not_graded_as_last_weeks() {
    let desk = two_weeks();
    fs::remove_file(desk.path("grader.toml")).unwrap();
    set(&desk, "one", "square", "square.c");
    run(&desk, "week1 --config one/grader.toml");
    refused(&desk, "week2", &["-a square", "--config"]);
    desk.write("week2/c/square.c", prints("square"));
    refused(&desk, "week2", &["-a square", "--config"]);

    // A course for the whole term is found again with no flag.
    set(&desk, "one", "cube", "cube.c");
    run(&desk, "week2");
    assert_eq!(table(&desk), format!("{ALL_RIGHT}, c cube missing"));
}

#[test]
fn a_flat_class_in_a_course_of_one_exercise_can_be_graded_again() {
    let desk = Desk::new();
    set(&desk, ".", "square", "square.c");
    desk.write("class/e1001.c", prints("square"));
    run(&desk, "class");
    run(desk.write("class/e1002.c", prints("wrong")), "class");
    assert_eq!(table(&desk), "e1001 square 100, e1002 square 0");
}

#[test]
fn a_dropped_week_needs_no_course() {
    let desk = two_weeks();
    set(&desk, "trial", "square", "square.c");
    run(&desk, "week1 --config trial/grader.toml");
    fs::remove_dir_all(desk.path("trial")).unwrap();
    refused(&desk, "week2", &["trial/grader.toml", "drop = true"]);
    let entry = "[[adjust]]\nassignment = \"square\"\ndrop = true\nreason = \"A trial.\"\n";
    run(desk.write("out/adjustments.toml", entry), "week2");
    assert_eq!(table(&desk), "a cube 100, b cube 100");
}

#[test]
fn a_source_name_that_weeks_share_needs_the_assignment_or_its_course() {
    let desk = Desk::new();
    for name in ["square", "cube"] {
        set(&desk, name, name, "main.c");
        desk.write(&format!("for-{name}/a/main.c"), prints(name));
        run(&desk, &format!("for-{name} --config {name}/grader.toml"));
    }
    desk.write("late/b/main.c", prints("square"));
    refused(&desk, "late --add", &["share the `source`"]);
    run(&desk, "late --add -a square");
    assert_eq!(table(&desk), "a cube 100, a square 100, b square 100");
}

#[test]
fn a_course_that_has_lost_an_earlier_weeks_table_is_refused() {
    let desk = two_weeks();
    let exercises = desk.read("grader.toml");
    desk.write("grader.toml", format!("frog.find_fix = false\n{exercises}"))
        .write("week0/a/frog.c", "");
    run(&desk, "week0");
    desk.write("grader.toml", exercises);
    refused(&desk, "week1", &["frog was last graded", "no table"]);
}

#[test]
fn the_built_in_course_gives_way_to_the_working_folders() {
    let desk = Desk::new();
    run(desk.write("class/a/frog.c", ""), "class");
    run(desk.write("grader.toml", "frog.marks.style = 10"), "class");
    assert_eq!(row(&desk, "a", "frog")["max_score"], 110.0);
}

#[test]
fn a_copy_of_the_course_with_its_results_uses_its_own_cases() {
    let (original, copy) = (two_weeks(), Desk::new());
    run(&original, "week1");
    copy.copy(original.path("").to_str().unwrap(), ".")
        .write("cases/square/1.ans", "other\n");
    run(&copy, "");
    assert_eq!(table(&copy), "a square 0, b square 0");
}
