//! The TA's desk: fixes, marks, lateness and the keys of `adjustments.toml`.

use serde_json::{Value, json};

use crate::folder::{entry, row, term};
use crate::support::{Desk, frog_with, grade, repo_text};

/// A class of one, whose frog program lacks a semicolon.
fn near_miss(config: &str) -> Desk {
    let desk = term(config);
    desk.write(
        "one/sample-n/frog.c",
        repo_text("tests/samples/sample-a/frog.c").replace("gap = frogs;", "gap = frogs"),
    );
    desk
}

fn flags(row: &Value) -> Vec<(&str, bool)> {
    let flags = row["flags"].as_array().unwrap().iter();
    flags
        .map(|flag| (flag["name"].as_str().unwrap(), flag["settled"] == true))
        .collect()
}

#[test]
fn a_later_run_adds_what_quick_left_out_and_the_fix_earns_only_when_granted() {
    let desk = near_miss("");
    grade(&desk, &["one"]).exits(0);
    assert_eq!(row(&desk, "sample-n", "frog")["fix"], Value::Null);

    assert!(
        desk.grader(&["grade", "one", "-o", "out"])
            .exits(0)
            .stdout
            .contains("1 reused")
    );
    let found = row(&desk, "sample-n", "frog");
    assert_eq!(
        (&found["score"], &found["fix"]["case_score"]),
        (&json!(0.0), &json!(100.0))
    );
    assert_eq!(flags(&found), [("near-miss", false)]);
    assert!(
        !desk
            .read("out/reports/sample-n.frog.html")
            .contains("near-miss")
    );

    desk.write("out/adjustments.toml", entry("sample-n", "accept_fix = 15"));
    grade(&desk, &["one", "--fresh"]).exits(0);
    let granted = row(&desk, "sample-n", "frog");
    assert_eq!(
        granted["arithmetic"],
        "100 (with the fix) − 15% (its fee) = 85"
    );
    assert_eq!(flags(&granted), [("near-miss", true)]);
}

#[test]
fn a_fee_for_all_holds_in_check_too_and_the_patch_stays_with_the_ta() {
    let desk = near_miss("frog.fix_fee = 20");
    let check = |flags: &[&str]| {
        desk.grader(
            &[
                &["check", "one/sample-n", "--quick", "--format", "json"],
                flags,
            ]
            .concat(),
        )
        .exits(1)
        .submission()
    };
    let plain = check(&[]);
    assert_eq!(
        (&plain["score"], &plain["fix"]["patch"], &plain["flags"]),
        (&json!(80.0), &Value::Null, &json!([]))
    );
    assert!(
        check(&["--show-fix"])["fix"]["patch"]
            .as_str()
            .unwrap()
            .contains("+    gap = frogs;")
    );

    let off = near_miss("frog.find_fix = false");
    assert_eq!(
        off.grader(&["check", "one/sample-n", "--format", "json"])
            .submission()["fix"],
        Value::Null
    );
}

#[test]
fn marks_and_lateness_stay_right_when_the_score_under_them_changes() {
    let desk = term(
        "frog.marks.style = 10\nfrog.late = { due = 2026-03-01T23:59:00+03:00, percent_per_day = 20 }",
    );
    let frog = ["class", "-a", "frog"];
    grade(&desk, &frog).exits(0);
    let first = row(&desk, "sample-b", "frog");
    assert_eq!(
        (flags(&first), &first["max_score"]),
        (
            vec![("late-unknown", false), ("unmarked", false)],
            &json!(110)
        )
    );
    assert!(
        desk.read("out/marks.csv")
            .contains("id,assignment,attempt,style,comment,days_late")
    );

    desk.write(
        "out/marks.csv",
        "id;style;days_late;comment\nsample-a;10;0;\nsample-b;7,5;2;Good names.\n",
    );
    for (decisions, score) in [
        (vec![], 4.5),
        (vec!["points = 92.5"], 60.0),
        (vec!["points = 92.5", "extra_days = 1"], 80.0),
        (
            vec!["points = 92.5", "extra_days = 1", "percent = -40"],
            48.0,
        ),
        (vec!["percent = -40", "score = 12"], 12.0),
    ] {
        desk.write(
            "out/adjustments.toml",
            decisions
                .iter()
                .map(|keys| entry("sample-b", keys))
                .collect::<String>(),
        );
        assert!(grade(&desk, &frog).exits(0).stdout.contains("2 reused"));
        let marked = row(&desk, "sample-b", "frog");
        assert_eq!(
            (&marked["score"], flags(&marked)),
            (&json!(score), vec![]),
            "{decisions:?}"
        );
    }
    assert_eq!(row(&desk, "sample-a", "frog")["score"], 110.0);
    assert!(
        desk.read("out/reports/sample-b.frog.html")
            .contains("Good names.")
    );

    desk.write("out/marks.csv", "id,style\nsample-a,11\n");
    grade(&desk, &frog)
        .exits(2)
        .complains(&["marks.csv, line 2"]);
}

#[test]
fn an_error_is_settled_by_a_file_a_corrected_copy_or_a_score() {
    let desk = term("");
    desk.write("two/sample-t/old/frog.c", frog_with("return 0;"))
        .write("two/sample-t/new/frog.c", frog_with(""));
    desk.write("two/sample-u/frog.c", "int main(void) {}");
    grade(&desk, &["two"]).exits(0);
    assert_eq!(row(&desk, "sample-t", "frog")["status"], "error");
    desk.write("out/mended/copy.c", frog_with("/* mended */"));
    for (keys, score) in [
        ("file = \"new/frog.c\"", 100.0),
        ("file = \"old/frog.c\"", 0.0),
        ("score = 40", 40.0),
        ("source = \"mended/copy.c\"", 100.0),
    ] {
        desk.write("out/adjustments.toml", entry("sample-t", keys));
        grade(&desk, &["two"]).exits(0);
        assert_eq!(row(&desk, "sample-t", "frog")["score"], score, "{keys}");
    }
    assert!(
        desk.read("out/sources/frog/sample-t/copy.c")
            .contains("/* mended */")
    );
    assert!(
        desk.read("out/sources/frog/info.csv")
            .contains("sample-t/copy.c,sample-t")
    );
}

#[test]
fn settling_a_flag_never_reaches_the_student() {
    let desk = term("");
    desk.write(
        "class/sample-c/frog.c",
        repo_text("tests/samples/sample-a/frog.c"),
    );
    desk.write(
        "out/adjustments.toml",
        entry("sample-c", "settle = \"copy\"") + &entry("sample-c", "settle = \"missing\""),
    );
    grade(&desk, &["class"]).exits(0);
    let settled = row(&desk, "sample-c", "frog");
    assert_eq!(
        (flags(&settled), &settled["lacks"]),
        (
            vec![("copy", true)],
            &json!([{"assignment": "spider", "settled": true}])
        )
    );
    assert_eq!(flags(&row(&desk, "sample-a", "frog")), [("copy", false)]);
    let page = desk.read("out/reports/sample-c.frog.html");
    assert!(!page.contains("Seen in the lab.") && !page.contains("sample-a"));
}
