//! The rules that a course switches on for an exercise, from the key to the score.

use super::*;
use crate::folder::{entry, row};

#[test]
fn a_ban_follows_its_list_and_its_penalty_and_can_be_waived() {
    let desk = grouped("");
    let course = desk.read("grader.toml");
    desk.write("class/sample-a/median.c", sample('a'));
    let score_with = |keys: &str| {
        desk.write("grader.toml", format!("{course}{keys}"));
        grade_class(&desk, &[]).exits(0);
        row(&desk, "sample-a", "median")["score"].clone()
    };
    assert_eq!(score_with("banned = [\"goto\"]"), 100.0);
    assert_eq!(score_with("banned = [\"goto\", \"scanf\"]"), 80.0);
    let page = desk.read("out/reports/sample-a.median.html");
    holds(&page, &["uses scanf, which is banned"]);
    assert_eq!(
        score_with("banned = [\"scanf\"]\npenalties.banned = 50"),
        50.0
    );
    assert_eq!(score_with("banned = []"), 100.0);
    desk.write(
        "out/adjustments.toml",
        entry("sample-a", "waive = \"banned\""),
    );
    assert_eq!(score_with("banned = [\"scanf\"]"), 100.0);
}

#[test]
fn a_bad_ban_is_refused() {
    for (keys, cause) in [
        ("banned = [\"strlen()\"]", "not \"strlen()\""),
        (
            "banned = [\"string.h\"]",
            "one function's name or one keyword",
        ),
        ("banned = [\"\"]", "one function's name or one keyword"),
        ("banned = \"strlen\"", "must be a list"),
        ("penalties.banned = 10", "nothing is banned"),
    ] {
        let ran = grouped(keys).grader(&["cases", "list"]);
        ran.exits(2).complains(&["grader.toml, line", cause]);
    }
}
