//! A result folder over a term: nothing in it is lost, and no decision strays.

use std::fs::{self, File};

use serde_json::Value;

use crate::support::{Desk, Ran, frog_with, grade, repo_text};

/// Has recursion, and prints nothing.
pub const SILENT: &str =
    "int f(int n) { return n ? f(n - 1) : 0; }\nint main(void) { return f(1); }\n";

/// Two cases of each assignment, and a class of two that handed in both. `sample-b` fails them all.
pub fn term(config: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "grader.toml",
        format!("{config}\nfrog.groups.few.points = 100\nspider.groups.few.points = 100"),
    )
    .write("cases/frog/few/a.in", "1 2")
    .write("cases/frog/few/b.in", "3 2")
    .write("cases/spider/few/a.in", "3 sse ee e")
    .write("cases/spider/few/b.in", "4 ssss sse ss s");
    for file in ["frog.c", "the1.c"] {
        desk.write(
            &format!("class/sample-a/{file}"),
            repo_text(&format!("tests/samples/sample-a/{file}")),
        )
        .write(&format!("class/sample-b/{file}"), SILENT);
    }
    desk
}

pub fn row(desk: &Desk, id: &str, assignment: &str) -> Value {
    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let mut rows = results["submissions"].as_array().unwrap().iter();
    rows.find(|row| row["id"] == id && row["assignment"] == assignment)
        .cloned()
        .unwrap_or_default()
}

pub fn entry(id: &str, keys: &str) -> String {
    format!("[[adjust]]\nid = \"{id}\"\n{keys}\nreason = \"Seen in the lab.\"\n")
}

#[test]
fn a_decision_and_a_row_of_marks_stay_with_the_assignment_that_they_were_typed_for() {
    let desk = term("");
    grade(&desk, &["class", "-a", "frog"]).exits(0);
    let typed = [
        ("out/adjustments.toml", entry("sample-b", "points = 30")),
        ("out/marks.csv", "id,comment\nsample-b,Tidy\n".to_owned()),
    ];
    typed
        .iter()
        .for_each(|(file, text)| _ = desk.write(file, text));
    for _ in 0..2 {
        grade(&desk, &["class", "-a", "spider"]).exits(0);
        let rows = ["frog", "spider"].map(|name| row(&desk, "sample-b", name));
        assert_eq!(
            rows.each_ref().map(|it| &it["score"]).map(Value::as_f64),
            [Some(30.0), Some(0.0)]
        );
        assert_eq!(
            rows.each_ref().map(|it| it["comment"].as_str()),
            [Some("Tidy"), None]
        );
    }

    // The old copies could now be for either.
    typed
        .iter()
        .for_each(|(file, text)| _ = desk.write(file, text));
    grade(&desk, &[]).exits(2).complains(&[
        "line 1 (sample-b): add `assignment = \"frog\"` or `assignment = \"spider\"`",
        "line 2 (sample-b): in the column `assignment`, put frog or spider",
    ]);
}

#[test]
fn a_folder_of_the_first_format_keeps_its_decisions_and_its_rows() {
    let desk = Desk::new();
    desk.copy("tests/fixtures/format-1", ".")
        .write("other/sample-b/the1.c", "int main(void) {}");
    let before = row(&desk, "sample-b", "frog");
    grade(&desk, &["other", "--add"]).exits(0);
    let (kept, added) = (
        row(&desk, "sample-b", "frog"),
        row(&desk, "sample-b", "spider"),
    );
    assert_eq!(
        (&kept["score"], &kept["cases"]),
        (&before["score"], &before["cases"])
    );
    assert_eq!(
        (&added["score"], &added["adjustments"]),
        (&0.0.into(), &Value::Array(Vec::new()))
    );
    assert!(desk.path("out/reports/sample-d.spider.html").exists());
}

#[test]
fn a_decision_without_effect_is_told_to_the_ta_and_never_shown_as_applied() {
    let desk = term("");
    let idle = [
        entry("sample-a", "waive = \"no-file-io\""),
        entry("sample-a", "points = 5"),
        entry("sample-a", "accept_fix = 5"),
    ];
    desk.write("out/adjustments.toml", idle.concat());
    grade(&desk, &["class", "-a", "frog"]).exits(0).complains(&[
        "no effect",
        "no-file-io waived",
        "+5 points",
    ]);
    assert_eq!(
        row(&desk, "sample-a", "frog")["adjustments"],
        Value::Array(Vec::new())
    );
    assert!(
        !desk
            .read("out/reports/sample-a.frog.html")
            .contains("Seen in the lab.")
    );
}

#[test]
fn adding_in_parts_ends_like_one_run() {
    let desk = term("");
    desk.write(
        "late/sample-c/frog.c",
        repo_text("tests/samples/sample-a/frog.c"),
    );
    for args in [
        &["class", "-a", "spider"][..],
        &["class", "-a", "frog", "--add"],
        &["late", "--add"],
    ] {
        grade(&desk, args).exits(0);
    }
    fs::rename(desk.path("late/sample-c"), desk.path("class/sample-c")).unwrap();
    desk.grader(&["grade", "class", "-o", "whole", "--quick"])
        .exits(0);
    assert_eq!(desk.read("out/grades.csv"), desk.read("whole/grades.csv"));
    let whole: Value = serde_json::from_str(&desk.read("whole/results.json")).unwrap();
    for expected in whole["submissions"].as_array().unwrap() {
        assert_eq!(
            &row(
                &desk,
                expected["id"].as_str().unwrap(),
                expected["assignment"].as_str().unwrap()
            ),
            expected
        );
    }
    assert!(!desk.path("out/earlier").exists());

    desk.write("late/sample-c/frog.c", frog_with("")).write(
        "out/adjustments.toml",
        entry("sample-b", "assignment = \"frog\"\npoints = 5"),
    );
    grade(&desk, &["late", "--add"]).exits(0);
    assert_eq!(row(&desk, "sample-b", "frog")["score"], 5.0);
}

#[test]
fn a_change_to_a_header_of_the_course_grades_anew() {
    let desk = term("");
    let compile = format!(
        "frog.compile = [\"gcc\", \"-I{}\", \"{{source}}\", \"-o\", \"{{program}}\"]\n",
        desk.path("include").display()
    );
    desk.write("grader.toml", compile + &desk.read("grader.toml"))
        .write(
            "class/sample-a/frog.c",
            format!(
                "#include <course.h>\n{}",
                frog_with("if (GIVES_UP) return 0;")
            ),
        );
    for (gives_up, score) in [(0, 100.0), (1, 0.0)] {
        desk.write("include/course.h", format!("#define GIVES_UP {gives_up}\n"));
        grade(&desk, &["class", "-a", "frog"]).exits(0);
        assert_eq!(row(&desk, "sample-a", "frog")["score"], score);
    }
}

#[test]
fn a_huge_file_is_refused_with_its_limit() {
    for (file, limit) in [
        ("grader.toml", "1 MiB"),
        ("out/adjustments.toml", "4 MiB"),
        ("cases/frog/few/a.in", "64 KiB"),
    ] {
        let desk = term("");
        desk.write(file, "");
        File::create(desk.path(file))
            .unwrap()
            .set_len(300 << 20)
            .unwrap();
        grade(&desk, &["class"]).exits(2).complains(&[file, limit]);
    }
}

#[test]
fn the_command_on_a_page_works_where_the_student_is() {
    let desk = Desk::new();
    let source = repo_text("tests/samples/sample-d/frog.c");
    desk.write("class/sample-d/-lab 4.c", &source)
        .write("home/-lab 4.c", &source);
    desk.grader(&["init", "."]).exits(0);
    grade(&desk, &["class", "-a", "frog"]).exits(0);
    let page = desk
        .read("out/reports/sample-d.frog.html")
        .replace("&#39;", "'");
    let command = page
        .split("grader check")
        .nth(1)
        .unwrap()
        .split('<')
        .next()
        .unwrap();
    let words = shlex::split(command).unwrap();
    let mut at_home = desk.command(&["check"]);
    let ran = Ran::of(at_home.args(words).current_dir(desk.path("home"))).exits(1);
    assert!(ran.stdout.contains("wrong-start"), "{}", ran.stdout);
}
