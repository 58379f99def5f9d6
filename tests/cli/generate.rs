//! `cases generate` keeps all that the old course had.

use crate::support::Desk;

const KEPT: &str = r#"# This term's rules.
require_sandbox = false

[frog]
late = { due = 2026-03-01T23:59:00+03:00, percent_per_day = 10 } # as announced
marks = { style = 10 }
credit = { presentation = 50 }
attempts = "best"
"#;

const OTHERS: &str = r#"starter = "start.c"
groups = { small = { points = 7, limits = { cpu_ms = 300 } }, mine = { points = 3 } }

[exercises.median]
source = "median.c"
solution = "solutions/median.c" # ours
generator = "generators/median.c"
fix_fee = 20

[exercises.later]
source = "later.c"
solution = "unwritten.c"
"#;

/// The new `grader.toml`, which is also shown to load without the old course.
fn generate(flags: &[&str]) -> toml::Table {
    let desk = Desk::new();
    desk.write("old/grader.toml", format!("{KEPT}{OTHERS}"))
        .write("old/start.c", "int main(void) {}\n")
        .write("old/cases/frog/small/a.in", "2 2\n")
        .write("old/cases/frog/mine/b.in", "3 2\n")
        .write("old/cases/median/a.in", "1\n5\n")
        .write("old/cases/later/a.in", "kept\r\n")
        .copy("sample-exercise/solutions", "old/solutions")
        .copy("sample-exercise/generators", "old/generators");
    let call = ["cases", "generate", "--seed=3", "--config=old/grader.toml"];
    desk.grader(&[&call, flags, &["."]].concat())
        .exits(0)
        .complains(&["unwritten.c"]);
    std::fs::remove_dir_all(desk.path("old")).unwrap();
    for name in ["frog", "median"] {
        desk.grader(&["cases", "-a", name]).exits(0);
    }
    assert_eq!(desk.read("cases/later/a.in"), "kept\r\n");
    let new = desk.read("grader.toml");
    assert!(new.starts_with(KEPT), "{new}");
    assert!(new.contains("# ours") && new.contains("fix_fee = 20"));
    new.parse().unwrap()
}

fn groups(text: &str) -> toml::Value {
    text.parse::<toml::Table>().unwrap().into()
}

#[test]
fn new_cases_of_a_puzzle_keep_its_settings_and_its_total() {
    let expected = groups("small = { points = 10, limits = { cpu_ms = 300 } }");
    assert_eq!(generate(&["-a", "frog"])["frog"]["groups"], expected);
}

#[test]
fn hidden_cases_of_an_exercise_leave_the_other_assignments_as_they_were() {
    let new = generate(&["--hidden"]);
    let expected = groups("cases.points = 50\nhidden-generated = { points = 50, hidden = true }");
    assert_eq!(new["exercises"]["median"]["groups"], expected);
    assert_eq!(new["frog"]["groups"]["mine"], groups("points = 3"));
}
