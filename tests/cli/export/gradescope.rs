//! The autograder zip, and the `results.json` that it writes.

use std::fs;

use serde_json::Value;

use super::{documented, shell};
use crate::ci_formats::course::{BROKEN, CONFIG, FORBIDDEN_ARRAY, desk_with, hide_extra, library};
use crate::support::Desk;

const EXPORT: [&str; 6] = ["export", "gradescope", "-a", "frog", "-o", "autograder.zip"];

/// Lays `root/` out as Gradescope does, with `work/` as the submission.
fn unpack(desk: &Desk) {
    let script = "mkdir root && unzip -q autograder.zip -d root/source
                  cp root/source/run_autograder root/ && mv work root/submission";
    shell(desk, ".", script).exits(0);
}

fn run_autograder(desk: &Desk, status: i32) -> Value {
    shell(desk, "root", "AUTOGRADER_ROOT=$PWD ./run_autograder").exits(status);
    let results: Value = serde_json::from_str(&desk.read("root/results/results.json")).unwrap();
    assert_eq!(results["output_format"], "text");
    assert!(
        results["score"].is_number() || results["tests"][0].is_object(),
        "{results}"
    );
    results
}

fn of_tests<'a>(results: &'a Value, key: &str) -> Vec<&'a Value> {
    results["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| &test[key])
        .collect()
}

#[test]
fn the_manuals_trial_gives_the_score_of_grade_and_the_words_of_check() {
    let source = format!("{FORBIDDEN_ARRAY}{}", library("fatal-jump-jump-1"));
    let desk = desk_with(&source);
    desk.write("samples/sample-d/frog.c", &source)
        .write("class/one/frog.c", &source);
    shell(
        &desk,
        ".",
        &documented("docs/gradescope.md", "export gradescope"),
    )
    .exits(0);
    let results = shell(&desk, ".", &documented("docs/gradescope.md", "unzip"))
        .exits(0)
        .json();

    let graded = desk
        .grader(&["grade", "class", "-o", "out", "--format", "json"])
        .submission();
    assert_eq!(results["score"], graded["score"]);
    // Half of `open` and of `extra`, and nothing of `last`, less 20%.
    assert_eq!(results["score"], 32.0);
    assert_eq!(of_tests(&results, "name"), ["open", "extra", "last"]);
    assert_eq!(of_tests(&results, "score"), [25.0, 15.0, 0.0]);
    assert_eq!(of_tests(&results, "max_score"), [50.0, 30.0, 20.0]);
    assert_eq!(of_tests(&results, "status"), ["failed"; 3]);
    assert_eq!(of_tests(&results, "visibility"), ["visible"; 3]);
    let output = results["output"].as_str().unwrap();
    for words in ["Score: 32 / 100", "20%", "int grid[2][2];", "compiler: gcc"] {
        assert!(output.contains(words), "no {words} in {output}");
    }
    let explanation = results["tests"][0]["output"].as_str().unwrap();
    assert!(explanation.contains(graded["cases"][1]["message"].as_str().unwrap()));
    assert!(
        explanation.contains(r"gcc -Wall frog.c -o program && printf '3\n3\n' | ./program"),
        "{explanation}"
    );
}

#[test]
#[ignore = "slow"]
fn nothing_that_students_see_depends_on_a_hidden_group() {
    let desk = desk_with(&library("fatal-jump-jump-1"));
    hide_extra(&desk);
    desk.grader(&EXPORT).exits(0);
    unpack(&desk);
    let first = run_autograder(&desk, 0);
    assert_eq!(first["score"], 40.0);
    assert_eq!(
        of_tests(&first, "visibility"),
        ["visible", "after_published", "after_published"]
    );
    assert!(!first.to_string().contains("secret") && !first.to_string().contains("xxxxxxxx"));
    assert!(first["output"].as_str().unwrap().contains("last/third"));

    desk.write("root/source/cases/frog/extra/secret-two.in", "1 8");
    let second = run_autograder(&desk, 0);
    assert_eq!(second["score"], 55.0);
    assert_eq!(first["output"], second["output"]);
    assert_eq!(first["tests"][0], second["tests"][0]);
}

#[test]
fn a_students_fault_is_a_zero_and_ours_is_no_score() {
    let desk = desk_with(BROKEN);
    desk.grader(&EXPORT).exits(0);
    unpack(&desk);
    shell(&desk, "root", "chmod -R a-x+X source/bin").exits(0);
    let results = run_autograder(&desk, 0);
    assert_eq!(results["score"], 0.0);
    assert!(results["output"].as_str().unwrap().contains("undeclared"));

    fs::remove_file(desk.path("root/submission/frog.c")).unwrap();
    assert_eq!(run_autograder(&desk, 0)["score"], 0.0);

    let assert_unscored = |status, words: &str| {
        let results = run_autograder(&desk, status);
        assert!(
            results.get("score").is_none() && of_tests(&results, "score") == [0.0],
            "{results}"
        );
        assert!(
            results["output"].as_str().unwrap().contains(words),
            "{results}"
        );
    };
    desk.write("root/submission/a/frog.c", BROKEN)
        .write("root/submission/b/frog.c", library("strategy"));
    assert_unscored(2, "b/frog.c");
    assert_unscored(2, "Keep");

    fs::remove_dir_all(desk.path("root/submission/a")).unwrap();
    let config = desk.read("root/source/grader.toml");
    desk.write(
        "root/source/grader.toml",
        config.replace("\"gcc\"", "\"no-such-compiler\""),
    );
    assert_unscored(3, "no score yet");
    desk.write(
        "root/source/bin/grader",
        "#!/bin/sh\necho '{\"sco'; kill -KILL $$\n",
    );
    assert_unscored(3, "no score yet");
}

/// A copy of the grader as `odd/grader`, with the first `from` replaced by `to`.
fn patched_grader(desk: &Desk, from: &str, to: &str) {
    let script = format!(
        "mkdir odd; LC_ALL=C sed '0,/{from}/s//{to}/' \"$GRADER\" > odd/grader; chmod +x odd/grader"
    );
    shell(desk, ".", &script).exits(0);
}

#[test]
#[cfg(all(target_env = "gnu", target_arch = "x86_64"))]
fn a_grader_that_needs_more_than_ubuntu_has_takes_its_libraries_along() {
    let desk = desk_with(&library("strategy"));
    patched_grader(&desk, "libgcc_s.so.1", "libgcc_x.so.1");
    let script = format!(
        "LC_ALL=C sed s/libgcc_s.so.1/libgcc_x.so.1/g \"$(gcc -print-file-name=libgcc_s.so.1)\" > odd/libgcc_x.so.1
         LD_LIBRARY_PATH=odd odd/grader {}
         rm odd/libgcc_x.so.1",
        EXPORT.join(" ")
    );
    shell(&desk, ".", &script).exits(0);
    shell(&desk, ".", "odd/grader --version").exits(127);
    unpack(&desk);
    let results = run_autograder(&desk, 0);
    assert_eq!(results["score"], 100.0);
    assert_eq!(of_tests(&results, "status"), ["passed"; 3]);
}

#[test]
#[cfg(all(target_env = "gnu", target_arch = "x86_64"))]
fn a_named_binary_that_cannot_start_there_is_refused() {
    let desk = desk_with("");
    let export = |binary| {
        desk.grader(&[&EXPORT[..], &["--binary", binary]].concat())
            .exits(2)
    };
    patched_grader(&desk, "GLIBC_2.28", "GLIBC_2.99");
    export("odd/grader").complains(&["odd/grader needs glibc 2.99", "x86_64-unknown-linux-musl"]);
    export("grader.toml").complains(&["grader.toml is not a program for x86-64 Linux"]);
    export("/bin/sh").complains(&["/bin/sh is not grader"]);
    export("nowhere").complains(&["cannot read nowhere"]);
    assert!(!desk.path("autograder.zip").exists());
}

#[test]
fn a_zip_is_replaced_only_when_asked_and_is_the_same_each_time() {
    let desk = desk_with("");
    desk.write("autograder.zip", "mine");
    desk.grader(&EXPORT)
        .exits(2)
        .complains(&["autograder.zip", "--force"]);
    assert_eq!(desk.read("autograder.zip"), "mine");
    let forced = || {
        desk.grader(&[&EXPORT[..], &["--force"]].concat()).exits(0);
        fs::read(desk.path("autograder.zip")).unwrap()
    };
    assert!(forced() == forced());
    desk.grader(&["export", "gradescope", "-o", "other.zip"])
        .exits(2)
        .complains(&["--assignment"]);
}

#[test]
fn a_path_in_the_compile_line_gets_a_warning() {
    let desk = desk_with("");
    let compile = r#"compile = ["gcc", "-I/opt/course", "{source}", "-o", "{program}"]"#;
    desk.write("grader.toml", format!("[frog]\n{compile}\n{CONFIG}"));
    desk.grader(&EXPORT)
        .exits(0)
        .complains(&["-I/opt/course", "not exported"]);
}

#[test]
fn loose_cases_can_be_exported() {
    let desk = desk_with(&library("fatal-jump-jump-1"));
    let export = [&EXPORT[..], &["--cases", "cases/frog/open"]].concat();
    desk.grader(&export).exits(0);
    unpack(&desk);
    assert_eq!(run_autograder(&desk, 0)["score"], 50.0);
}

#[test]
fn a_hidden_case_that_is_public_gets_a_warning() {
    let desk = desk_with("");
    let config =
        "[spider.groups.open]\npoints = 50\n[spider.groups.exam]\npoints = 50\nhidden = true\n";
    desk.write("grader.toml", config);
    for (name, input) in [
        ("open/own", "5 sseee esee ese ee s"),
        ("exam/repeated", "5SSEEEESEEESEEES"),
        ("exam/built-in", "4 ssss sse ss s"),
        ("exam/secret", "5 sseee esee ess ee s"),
    ] {
        desk.write(&format!("cases/spider/{name}.in"), input);
    }
    for service in [&["gradescope", "-o", "a.zip"][..], &["github", "repo"]] {
        desk.grader(&[&["export"], service, &["-a", "spider"]].concat())
            .exits(0)
            .complains(&["2 hidden cases", ": exam/built-in, exam/repeated. "]);
    }
}

#[test]
#[ignore = "slow"]
fn lateness_costs_its_share_and_marks_are_left_to_gradescope() {
    let desk = desk_with(&library("strategy"));
    let keys =
        "marks = { style = 10 }\nlate = { due = 2026-03-01T23:59:00+03:00, percent_per_day = 10 }";
    desk.write("grader.toml", format!("[frog]\n{keys}\n{CONFIG}"));
    let ran = desk
        .grader(&EXPORT)
        .exits(0)
        .complains(&["`style`", "10 points"]);
    assert!(ran.stdout.contains("5 cases, 100 points"), "{}", ran.stdout);
    unpack(&desk);
    assert_eq!(run_autograder(&desk, 0)["score"], 100.0);

    let handed_in = |time: &str| {
        let metadata = serde_json::json!({
            "created_at": time,
            "assignment": { "due_date": "2026-03-01T12:59:00.000000-08:00" },
        });
        desk.write("root/submission_metadata.json", metadata.to_string());
        run_autograder(&desk, 0)
    };
    assert_eq!(
        handed_in("2026-03-01T12:58:00.365935-08:00")["score"],
        100.0
    );
    let late = handed_in("2026-03-02T13:30:00.365935-08:00");
    assert_eq!(late["score"], 80.0);
    let output = late["output"].as_str().unwrap();
    assert!(
        output.contains("2 days") && output.contains("80 / 100"),
        "{output}"
    );
}
