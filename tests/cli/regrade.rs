//! `grader grade`: the result folder, and running again.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::support::{Desk, frog_with, grade, repo_text};

const GROUP: &str = "[frog.groups.few]\npoints = 100\n";

/// A class of three on two cases: one correct, one at 80 for its prompts, one at 80 for a rule.
fn class() -> Desk {
    let desk = Desk::new();
    for id in ["sample-a", "sample-b", "sample-e"] {
        desk.write(
            &format!("class/{id}/frog.c"),
            repo_text(&format!("tests/samples/{id}/frog.c")),
        );
    }
    desk.write("grader.toml", GROUP)
        .write("cases/frog/few/a.in", "1 2")
        .write("cases/frog/few/b.in", "3 2");
    desk
}

fn graded_class() -> Desk {
    Desk::prepared("regrade", || {
        let desk = class();
        assert_eq!(reused(&desk), 0);
        desk
    })
}

/// Grades, and gives how many submissions were reused.
fn reused(desk: &Desk) -> usize {
    let stdout = grade(desk, &["class"]).exits(0).stdout;
    let count = stdout
        .split_once(" reused")
        .map(|(before, _)| before.rsplit(' ').next().unwrap());
    count.map_or(0, |count| count.parse().unwrap())
}

fn stored(desk: &Desk, folder: &str) -> Value {
    serde_json::from_str(&desk.read(&format!("{folder}/results.json"))).unwrap()
}

fn scores(results: &Value) -> Vec<f64> {
    let rows = results["submissions"].as_array().unwrap().iter();
    rows.map(|row| row["score"].as_f64().unwrap()).collect()
}

#[test]
fn the_folder_holds_every_report_and_what_repeats_a_grade() {
    let desk = class();
    let printed = desk
        .grader(&["grade", "class", "-o", "out", "--quick", "--format", "json"])
        .exits(0)
        .json();
    assert_eq!(printed, stored(&desk, "out"));
    assert_eq!(scores(&printed), [100.0, 80.0, 80.0]);
    assert!(
        desk.read("out/grades.csv")
            .starts_with("id,assignment,status,score,max_score,")
    );
    assert!(
        desk.read("out/grades.csv")
            .contains("\nsample-e,frog,graded,80,100,100,,no-2d-arrays,")
    );
    assert!(
        desk.read("out/index.html")
            .contains("staff/sample-b.frog.html")
    );
    assert!(
        desk.read("out/reports/sample-b.frog.html")
            .contains("sample-b")
    );
    for field in [
        "/config_digest",
        "/assignments/0/cases_digest",
        "/submissions/0/source_digest",
    ] {
        assert_eq!(printed.pointer(field).unwrap().as_str().unwrap().len(), 64);
    }
    assert!(
        printed["grader_version"]
            .as_str()
            .unwrap()
            .starts_with(env!("CARGO_PKG_VERSION"))
    );
    assert!(printed["assignments"][0]["compiler_version"].is_string());
}

#[test]
fn accents_get_the_mark_that_excel_needs() {
    let desk = class();
    fs::rename(desk.path("class/sample-a"), desk.path("class/=Örnek, 样本")).unwrap();
    grade(&desk, &["class"]).exits(0);
    let csv = desk.read("out/grades.csv");
    assert!(
        csv.starts_with("\u{FEFF}id,") && csv.contains("\n\"'=Örnek, 样本\",frog,graded,100,"),
        "{csv}"
    );
}

#[test]
fn a_rerun_runs_only_what_changed_and_says_whose_score_did() {
    let desk = graded_class();
    desk.write(
        "class/sample-b/frog.c",
        repo_text("tests/samples/sample-a/frog.c"),
    );
    desk.write(
        "class/sample-late/frog.c",
        repo_text("tests/samples/sample-b/frog.c"),
    );
    fs::remove_dir_all(desk.path("class/sample-e")).unwrap();
    let stdout = grade(&desk, &["class"]).exits(0).stdout;
    for line in [
        "2 reused",
        "sample-b (frog): 80 → 100",
        "sample-late (frog): new → 80",
    ] {
        assert!(stdout.contains(line), "{stdout}");
    }
    assert!(
        !stdout.contains("sample-a (frog): 100")
            && desk.path("out/reports/sample-e.frog.html").exists()
    );
    assert!(
        !desk
            .grader(&["grade", "class", "-o", "out", "--fresh", "--quick"])
            .exits(0)
            .stdout
            .contains("reused")
    );
}

#[test]
fn new_points_credit_or_penalties_run_no_program() {
    let desk = graded_class();
    desk.write("grader.toml", "[frog]\ncredit.presentation = 50\npenalties = { no-2d-arrays = 10, recursion = 5 }\ngroups.few.points = 20");
    assert_eq!(reused(&desk), 3);
    assert_eq!(scores(&stored(&desk, "out")), [19.0, 9.5, 17.0]);
}

#[test]
fn nothing_stale_is_reused() {
    let desk = class();
    desk.write("class/sample-a/frog.c", "#include \"all.h\"\n")
        .write(
            "class/sample-a/all.h",
            repo_text("tests/samples/sample-a/frog.c"),
        );
    grade(&desk, &["class"]).exits(0);
    desk.write(
        "class/sample-a/all.h",
        repo_text("tests/samples/sample-b/frog.c"),
    );
    assert_eq!((reused(&desk), scores(&stored(&desk, "out"))[0]), (2, 80.0));

    fs::rename(
        desk.path("class/sample-b/frog.c"),
        desk.path("class/sample-b/Frog.c"),
    )
    .unwrap();
    assert_eq!((reused(&desk), scores(&stored(&desk, "out"))[1]), (2, 0.0));

    desk.write("out/.grader/evidence/sample-e.frog.json", "{\"key\":");
    assert_eq!(reused(&desk), 2);

    // One student is enough from here on.
    for folder in ["out", "class/sample-b", "class/sample-e"] {
        fs::remove_dir_all(desk.path(folder)).unwrap();
    }
    grade(&desk, &["class"]).exits(0);
    desk.write("cc", "#!/bin/sh\nexec gcc \"$@\"\n");
    fs::set_permissions(desk.path("cc"), PermissionsExt::from_mode(0o755)).unwrap();
    for (file, text) in [
        ("cases/frog/few/b.in", "3 3".to_owned()),
        ("grader.toml", format!("{GROUP}limits.cpu_ms = 900")),
        (
            "grader.toml",
            format!(
                "[frog]\ncompile = [\"./cc\", \"{{source}}\", \"-o\", \"{{program}}\"]\n{GROUP}limits.cpu_ms = 900"
            ),
        ),
        ("cc", "#!/bin/sh\nexec gcc -O1 \"$@\"\n".to_owned()),
    ] {
        desk.write(file, &text);
        assert_eq!(reused(&desk), 0, "{text}");
    }
    assert_eq!(reused(&desk), 1);
}

#[test]
fn a_killed_run_goes_on_and_ends_like_an_unbroken_one() {
    let desk = class();
    // The last program holds the run up for a minute, so the kill comes first.
    desk.write("grader.toml", format!("{GROUP}limits.wall_ms = 60000"))
        .write("class/sample-z/frog.c", frog_with("pause();"));
    let mut first = desk
        .command(&["grade", "class", "-o", "out", "-j", "1", "--quick"])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !desk.path("out/staff/sample-e.frog.html").exists() && first.try_wait().unwrap().is_none()
    {
        std::thread::sleep(Duration::from_millis(5));
    }
    first.kill().unwrap();
    assert_eq!(
        first.wait().unwrap().code(),
        None,
        "it ended before the kill"
    );
    assert!(!desk.path("out/results.json").exists());

    // Both folders leave that program out from here on.
    for folder in ["out", "unbroken"] {
        desk.write(
            &format!("{folder}/adjustments.toml"),
            "[[adjust]]\nid = \"sample-z\"\ndrop = true\nreason = \"It waits for ever.\"\n",
        );
    }
    assert_eq!(reused(&desk), 3);
    desk.grader(&["grade", "class", "-o", "unbroken", "--quick"])
        .exits(0);
    for file in [
        "results.json",
        "grades.csv",
        "index.html",
        "reports/sample-b.frog.html",
    ] {
        assert_eq!(
            desk.read(&format!("out/{file}")),
            desk.read(&format!("unbroken/{file}")),
            "{file}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_written_stops_the_run_and_spoils_nothing() {
    let desk = graded_class();
    let before = desk.read("out/results.json");
    desk.write(
        "class/sample-f/frog.c",
        repo_text("tests/samples/sample-a/frog.c"),
    );
    desk.write("out/reports/sample-f.frog.html/in-the-way", "");
    grade(&desk, &["class"]).exits(3).complains(&[
        "cannot write",
        "sample-f.frog.html",
        "same command",
    ]);
    assert_eq!(desk.read("out/results.json"), before);
    fs::remove_dir_all(desk.path("out/reports/sample-f.frog.html")).unwrap();
    assert_eq!(reused(&desk), 4);
}

#[test]
fn a_folder_that_is_foreign_busy_newer_or_unwritable_is_refused() {
    let desk = class();
    desk.write("thesis/results.json", "{\"mine\": true}");
    desk.grader(&["grade", "class", "-o", "thesis"])
        .exits(2)
        .complains(&["not a result folder"]);
    assert_eq!(fs::read_dir(desk.path("thesis")).unwrap().count(), 1);
    desk.grader(&["grade", "class", "-o", "grader.toml/out"])
        .exits(3)
        .complains(&["grader.toml/out"]);
    desk.write(
        "next/results.json",
        "{\"schema\": 2, \"grader_version\": \"9\"}",
    );
    desk.grader(&["grade", "class", "-o", "next"])
        .exits(2)
        .complains(&["newer grader"]);

    grade(&desk, &["class"]).exits(0);
    let lock = fs::File::open(desk.path("out/.grader/lock")).unwrap();
    lock.lock().unwrap();
    grade(&desk, &["class"])
        .exits(3)
        .complains(&["another grader"]);
}

#[test]
fn adjustments_survive_regrading_and_reach_the_student() {
    let desk = graded_class();
    let entry = |id: &str, change: &str| {
        format!("[[adjust]]\nid = \"{id}\"\n{change}\nreason = \"Seen in the lab.\"\n")
    };
    let entries = [
        entry("sample-a", "confirm = \"no-file-io\""),
        entry("sample-b", "points = -2.5"),
        entry("sample-e", "waive = \"no-2d-arrays\""),
    ];
    desk.write("out/adjustments.toml", entries.concat());
    assert_eq!(reused(&desk), 3);
    desk.grader(&["grade", "class", "-o", "out", "--fresh", "--quick"])
        .exits(0);
    assert_eq!(scores(&stored(&desk, "out")), [80.0, 77.5, 100.0]);
    assert!(
        desk.read("out/reports/sample-b.frog.html")
            .contains("Seen in the lab.")
    );

    for (text, cause) in [
        (entry("sample-bb", "points = 1"), "nearest is \"sample-b\""),
        (
            entry("sample-b", "waive = \"recursion\""),
            "does not have the rule",
        ),
        (entry("sample-b", "pionts = 1"), "`points`"),
        (
            "[[adjust]]\nid = \"sample-b\"\npoints = 1".to_owned(),
            "`reason`",
        ),
    ] {
        desk.write("out/adjustments.toml", text);
        grade(&desk, &["class"])
            .exits(2)
            .complains(&["adjustments.toml, line", cause]);
    }
}

#[test]
fn a_dry_run_names_the_files_and_writes_nothing() {
    let desk = class();
    let stdout = desk
        .grader(&["grade", "class", "-o", "out", "--dry-run"])
        .exits(0)
        .stdout;
    assert!(
        stdout.contains("Found 3 submissions") && stdout.contains("sample-b  frog  frog.c"),
        "{stdout}"
    );
    assert!(!desk.path("out").exists());
}

/// `tests/fixtures/format-1` is what a user of the first release has on disk. It never changes.
#[test]
fn what_the_first_format_stored_still_opens() {
    let desk = Desk::new();
    desk.copy("tests/fixtures/format-1", ".");
    let before = stored(&desk, "out");
    desk.grader(&["cases", "verify"]).exits(0);
    let stdout = grade(&desk, &["class"]).exits(0).stdout;
    assert!(stdout.contains("No score changed"), "{stdout}");
    assert_fields_remain(&before, &stored(&desk, "out"), "");
}

fn assert_fields_remain(before: &Value, after: &Value, path: &str) {
    match before {
        Value::Object(fields) => {
            for (name, value) in fields {
                let path = format!("{path}/{name}");
                assert_fields_remain(
                    value,
                    after.get(name).unwrap_or_else(|| panic!("{path} is gone")),
                    &path,
                );
            }
        }
        Value::Array(items) => {
            let pairs = items.iter().zip(after.as_array().unwrap());
            pairs.for_each(|(before, after)| assert_fields_remain(before, after, path));
        }
        Value::Number(_) => assert_eq!(before, after, "{path}"),
        _ => {}
    }
}
