//! The rules that a course switches on for an exercise, from the key to the score.

use super::*;
use crate::folder::{entry, row};
use crate::support::to_github;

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

/// It hands the student's `shout` a block to free, and frees the one that it gets back.
const MAIN: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char *shout(char *word);
int main(int argc, char **argv) {
    char word[99], *loud;
    fscanf(fopen(argv[1], "r"), "%98s", word);
    puts(loud = shout(strdup(word)));
    free(loud);
}
"#;

const SHOUT: &str = r#"#include <stdio.h>
#include <stdlib.h>
char *shout(char *word) {
    char *loud = malloc(100);
    sprintf(loud, "%s!", word);
    free(word);
    return loud;
}
"#;

/// An exercise with the course's `main`, whose cases have an argument and a file.
fn shouting(keys: &str) -> Desk {
    let desk = Desk::new();
    let table =
        "[exercises.shout]\nsource = \"shout.c\"\nfiles = [\"main.c\"]\npenalties.no-leaks = 10";
    desk.write("grader.toml", format!("{table}\n{GROUPS}{keys}"))
        .write("main.c", MAIN)
        .write("solution.c", SHOUT);
    for (name, word) in [("open/hey", "hey"), ("exam/n7919", SECRET)] {
        desk.write(&format!("cases/shout/{name}.toml"), "args = [\"word\"]")
            .write(&format!("cases/shout/{name}.files/word"), word)
            .write(&format!("cases/shout/{name}.ans"), format!("{word}!\n"));
    }
    desk
}

/// The score of `text`, and the result and the message of its last rule.
fn ruling(desk: &Desk, text: &str, flags: &[&str]) -> String {
    desk.write("work/shout.c", text);
    let ran = desk.grader(&[&["check", "work", "--quick", "--format", "json"], flags].concat());
    keeps_the_secret(&ran.stdout.replace("exam/n7919\"", ""));
    let checked = ran.submission();
    let rule = checked["rules"].as_array().unwrap().last().unwrap();
    format!(
        "{} {} {}",
        checked["score"], rule["result"], rule["message"]
    )
    .replace('"', "")
}

#[test]
fn a_leak_beside_the_courses_main_is_the_students_once_a_solution_has_none() {
    let forgets = SHOUT.replace("free(word);", "");
    let on_hidden = SHOUT.replace(
        "free(word);",
        "free(word); if (*loud == '7') malloc(atoi(loud));",
    );
    let desk = shouting("");
    holds(&ruling(&desk, SHOUT, &[]), &["100.0 pass"]);
    holds(
        &ruling(&desk, &forgets, &[]),
        &["100.0 review", "may be at fault"],
    );

    let desk = shouting("solution = \"solution.c\"\nbanned = [\"strdup\", \"fopen\"]");
    holds(
        &ruling(&desk, &forgets, &[]),
        &[
            "90.0 fail the course's code allocates",
            "your code that has to free it",
            "open/hey",
            "4 bytes",
        ],
    );
    let seen = ruling(&desk, &on_hidden, &[]);
    holds(
        &seen,
        &["90.0 fail source line 6 allocates", "on a hidden case"],
    );

    to_github(&desk, &["repo"]).exits(0);
    let exported = ["--config", "repo/.github/grader/grader.toml"];
    holds(&ruling(&desk, &forgets, &exported), &["54.0 fail"]);
    let banned = SHOUT.replace("free(word);", "free(word); fopen(\"\", \"r\");");
    holds(&ruling(&desk, &banned, &exported), &["48.0 pass"]);
}

#[test]
fn a_leak_of_the_courses_own_is_never_the_students() {
    let careless = MAIN.replace("free(loud);", "");
    let desk = shouting("");
    desk.write("main.c", &careless);
    holds(&ruling(&desk, SHOUT, &[]), &["100.0 review"]);

    let desk = shouting("solution = \"solution.c\"");
    desk.write("main.c", &careless)
        .write("class/sample-a/shout.c", SHOUT);
    grade_class(&desk, &[])
        .exits(2)
        .complains(&["solution.c breaks the rule no-leaks", "source line 4"]);
}

#[test]
fn a_program_that_cannot_be_checked_for_leaks_never_passes() {
    let desk = shouting("compile = [\"gcc\", \"-static\", \"{source}\", \"-o\", \"{program}\"]");
    holds(&ruling(&desk, SHOUT, &[]), &["100.0 review not checked"]);
}
