//! `init`, `cases`, `hunt`, `solve`, `judge` and `doctor`.

use std::fs;

use super::*;

const SOLUTION: &str = "solution = \"solutions/median.c\"\n";
const GENERATOR: &str = "generator = \"generators/median.c\"\n";

#[test]
fn init_writes_an_exercise_that_works() {
    let desk = Desk::new();
    let said = desk
        .grader(&["init", "--exercise", "week-1", "course"])
        .exits(0)
        .stdout;
    let command = said.split("Try it with: grader ").nth(1).unwrap();
    let ran = desk.grader(&command.split_whitespace().collect::<Vec<_>>());
    holds(&ran.exits(0).stdout, &["100 / 100"]);
    let checkup = desk.grader(&[
        "doctor",
        "--config",
        "course/grader.toml",
        "--format",
        "json",
    ]);
    assert_eq!(
        each(&checkup.exits(0).json()["compilers"], "assignment"),
        json!(["week-1"])
    );
}

#[test]
fn init_adds_to_a_course_and_loses_nothing() {
    let desk = Desk::new();
    let own = "\u{feff}# Ours\r\n[frog]\r\nfix_fee = 20 # no last newline";
    desk.write("grader.toml", own);
    desk.grader(&["init", "--exercise", "one"]).exits(0);
    desk.grader(&["init", "--exercise", "two"]).exits(0);
    let text = desk.read("grader.toml");
    assert!(text.starts_with(own), "{text}");
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
    let listed = desk.grader(&["cases"]).exits(0).stdout;
    holds(
        &listed,
        &["frog single", "spider edge", "one cases", "two cases"],
    );

    desk.write("solutions/mine.c", "mine");
    for (name, cause) in [
        ("mine", "solutions/mine.c is already there"),
        ("ONE", "another exercise"),
        ("frog", "built-in puzzle"),
        ("../up", "cannot name an exercise"),
    ] {
        desk.grader(&["init", "--exercise", name])
            .exits(2)
            .complains(&[cause]);
    }
    assert_eq!(
        (desk.read("grader.toml"), desk.read("solutions/mine.c")),
        (text, "mine".into())
    );
    assert!(!desk.path("cases/mine").exists());

    let inline = "exercises = { a = { source = \"a.c\" } }\n";
    desk.write("other/grader.toml", inline);
    desk.grader(&["init", "--exercise", "b", "other"])
        .exits(2)
        .complains(&["nothing was written"]);
    assert_eq!(fs::read_dir(desk.path("other")).unwrap().count(), 1);
}

#[test]
#[ignore = "slow"]
fn the_samples_score_as_the_manual_says_and_a_hunt_finds_the_one_that_slips_through() {
    let desk = Desk::new();
    desk.copy("sample-exercise", ".");
    let graded = grade_class(&desk, &[]).exits(0).json();
    assert_eq!(
        each(&graded["submissions"], "score"),
        json!([100.0, 80.0, 0.0, 100.0])
    );

    let hunt = [
        "hunt",
        "class/sample-d",
        "--seconds",
        "2",
        "--save",
        "found",
        "--format",
        "json",
    ];
    let found = desk.grader(&hunt).exits(1).json();
    let input = found["findings"][0]["input"].as_str().unwrap();
    assert!(
        input.lines().next().unwrap().parse::<u32>().unwrap() > 10,
        "{input}"
    );
    desk.grader(&["check", "class/sample-a", "--cases", "found", "--quick"])
        .exits(0);
}

#[test]
fn a_command_names_the_key_that_it_lacks() {
    for (keys, lacking, present) in [
        (SOLUTION, "`generator`", "`solution`"),
        (GENERATOR, "`solution`", "`generator`"),
    ] {
        let desk = grouped(keys);
        desk.write("work/median.c", sample('a'));
        for call in [
            &["hunt", "work"][..],
            &["cases", "generate", "--seed", "1", "new"],
        ] {
            let ran = desk
                .grader(call)
                .exits(2)
                .complains(&["[exercises.median]", lacking]);
            assert!(!ran.stderr.contains(present), "{}", ran.stderr);
        }
    }
    let desk = grouped("");
    desk.write("new.txt", "1 5");
    for call in [
        &["solve", "median"][..],
        &["solve", "median", "new.txt"],
        &["judge", "median", "new.txt"],
    ] {
        desk.grader(call).exits(2).complains(&["`solution`"]);
    }
    holds(
        &desk.grader(&["cases", "verify"]).exits(0).stdout,
        &["no `solution`"],
    );
}

#[test]
fn generated_cases_make_a_course_that_stands_alone() {
    let keys = format!("{SOLUTION}{GENERATOR}");
    let (bare, desk) = (table(&keys), grouped(&keys));
    bare.grader(&["cases", "generate", "--seed", "5", "new"])
        .exits(0);
    desk.grader(&["cases", "generate", "--seed", "5", "--hidden", "new"])
        .exits(0);
    let first = bare.read("new/cases/median/generated/01.in");
    assert_eq!(first, desk.read("new/cases/median/hidden-generated/01.in"));

    fs::remove_dir_all(desk.path("solutions")).unwrap();
    desk.write("work/median.c", sample('a'));
    let check = [
        "check",
        "work",
        "--config",
        "new/grader.toml",
        "--quick",
        "--format",
        "json",
    ];
    let groups = &desk.grader(&check).exits(0).submission()["groups"];
    assert_eq!(each(groups, "max_score"), json!([30.0, 20.0, 50.0]));
    assert_eq!(each(groups, "hidden"), json!([false, true, true]));
    let verified = bare.grader(&["cases", "verify", "--config", "new/grader.toml"]);
    holds(
        &verified.exits(0).stdout,
        &["20 cases", "solution passes every case"],
    );
}

#[test]
fn solve_and_judge_do_not_take_an_output_for_the_answer() {
    let desk = table(SOLUTION);
    desk.write("a.in", "2\r\n3 6\r\n").write("a.out", "4.0\n");
    assert_eq!(
        desk.grader(&["solve", "median", "a.in"]).exits(0).stdout,
        "4.5\n"
    );
    let judged = desk.grader(&["judge", "median", "a.in", "a.out", "--format", "json"]);
    assert_eq!(judged.exits(1).json()["fault"], "mismatch");

    let desk = grouped("");
    desk.write("printed", "4.5");
    desk.grader(&["judge", "median", "cases/median/open/even.in", "printed"])
        .exits(0);
    desk.grader(&["judge", "median", "cases/median/open/odd.in", "printed"])
        .exits(1);
}

#[test]
fn a_long_input_is_listed_in_brief_and_as_text() {
    let desk = table("");
    desk.write("cases/median/long.in", "\x1b[2J 1\n".repeat(100_000))
        .write("cases/median/long.ans", "");
    let listed = desk.grader(&["cases", "list"]).exits(0).stdout;
    assert!(listed.len() < 1000 && !listed.contains('\x1b'), "{listed}");
}
