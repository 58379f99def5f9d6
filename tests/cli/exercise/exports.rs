//! What is exported for an exercise is run, far from the course that it came from.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use walkdir::WalkDir;

use super::*;
use crate::export::shell;
use crate::support::{GRADER, to_github};

const PROGRAMS: &str = "solution = \"solutions/median.c\"\ngenerator = \"generators/median.c\"\n\
    starter = \"starter.c\"\nfind_fix = false\n";

/// Accepts an output that is less than `SLACK` off, as that of `sample-b` is.
const CHECKER: &str = r#"#include <stdio.h>
#include "slack.h"
int main(int argc, char **argv) {
    double answer, printed;
    fscanf(fopen(argv[2], "r"), "%lf", &answer);
    return scanf("%lf", &printed) == 1 && answer - printed < SLACK && printed - answer < SLACK ? 42 : 43;
}
"#;

fn remove_course(desk: &Desk) {
    shell(
        desk,
        ".",
        "rm -rf grader.toml cases solutions generators checkers starter.c",
    )
    .exits(0);
}

#[test]
fn a_repo_gets_the_checker_and_the_visible_cases_and_no_secret() {
    let desk = grouped(&format!("{PROGRAMS}checker = \"checkers/near.c\"\n"));
    desk.write("checkers/near.c", CHECKER)
        .write("checkers/slack.h", "#define SLACK 1\n")
        .write("starter.c", "int main(void) {}\n")
        .write("work/median.c", sample('b'));
    fs::remove_file(desk.path("cases/median/open/even.out")).unwrap();
    to_github(&desk, &["work"])
        .exits(0)
        .complains(&["students can read the checker"]);
    assert_eq!(
        desk.read("work/.github/grader/cases/median/open/even.ans"),
        "4.5\n"
    );
    for entry in WalkDir::new(desk.path("work/.github"))
        .into_iter()
        .flatten()
    {
        let text = fs::read_to_string(entry.path()).unwrap_or_default()
            + &entry.file_name().to_string_lossy();
        keeps_the_secret(&text);
        for secret in ["qsort", "srand", "solution", "generator"] {
            assert!(
                !text.contains(secret),
                "{secret} in {}",
                entry.path().display()
            );
        }
    }

    let whole = "#include \"median.c\"\n";
    desk.write(
        "grader.toml",
        desk.read("grader.toml")
            .replace("checkers/near.c", "solutions/peek.c"),
    );
    desk.write(
        "solutions/peek.c",
        format!("#define main solve\n{whole}#undef main\nint main(void) {{ return 42; }}\n"),
    );
    to_github(&desk, &["other"])
        .exits(2)
        .complains(&["solutions/median.c, which students must not get"]);

    remove_course(&desk);
    let workflow = desk.read("work/.github/workflows/grader.yml");
    let check = workflow
        .lines()
        .find(|it| it.contains("--format github"))
        .unwrap();
    let ran = shell(&desk, "work", &check.replace("$RUNNER_TEMP/grader", GRADER));
    holds(&ran.exits(0).stdout, &["60 / 60"]);
}

#[test]
fn flat_cases_stay_flat_and_a_checker_that_lost_its_executable_bit_still_runs() {
    let desk =
        table("solution = \"solutions/median.c\"\nchecker = \"same.sh\"\ntolerance = 0.25\n");
    desk.write("same.sh", "#!/bin/sh\nread printed\nread answer < \"$2\"\n[ \"$printed\" = \"$answer\" ] && exit 42\nexit 43\n")
        .write("cases/median/even.in", "2\n3 6\n")
        .write("median.c", sample('a'));
    fs::set_permissions(desk.path("same.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    to_github(&desk, &["."]).exits(0).complains(&[
        "same.sh is exported as it is",
        "solutions/median.c is not for students",
    ]);
    remove_course(&desk);
    let readme = desk.read(".github/grader/README.md");
    let commands = readme
        .rsplit("```sh\n")
        .next()
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let commands = commands.trim_end().replace("\ngrader ", "\n\"$GRADER\" ");
    let script = format!(
        "chmod -x .github/grader/checkers/median/same.sh\n{commands} --quick --format json"
    );
    let checked = shell(&desk, ".", &script).exits(0).submission();
    assert_eq!(each(&checked["cases"], "name"), json!(["even"]));
}

#[test]
fn gradescope_grades_with_the_hidden_cases_and_shows_none() {
    let desk = grouped(PROGRAMS);
    desk.write("starter.c", "int main(void) {}\n")
        .write("root/submission/median.c", sample('b'));
    fs::remove_file(desk.path("cases/median/exam/n7919.out")).unwrap();
    desk.grader(&[
        "export",
        "gradescope",
        "-a",
        "median",
        "-o",
        "autograder.zip",
    ])
    .exits(0);
    remove_course(&desk);
    let script =
        "unzip -q ../autograder.zip -d source && AUTOGRADER_ROOT=$PWD source/run_autograder";
    shell(&desk, "root", script).exits(0);
    let text = desk.read("root/results/results.json");
    let results: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(results["score"], 30.0);
    assert_eq!(each(&results["tests"], "max_score"), json!([60.0, 40.0]));
    keeps_the_secret(&text);
}

#[test]
fn both_exports_hold_the_arguments_the_status_and_the_files_of_a_case() {
    let groups = format!("{GROUPS}extract = '\\d+'\n");
    let desk = invocations::head(&groups);
    let sort = "cd cases/head && mkdir open exam && mv two.* usage.* open && mv all.* exam";
    shell(&desk, ".", sort).exits(0);
    let wrong = invocations::HEAD.replace("fputs(line, to)", "fputs(line + 1, to)");
    desk.write("cases/head/exam/all.files/d/in.txt", SECRET)
        .write("work/head.c", wrong.replace("\"%d\\n\"", "\"%d lines\\n\""))
        .write("root/submission/head.c", wrong);
    to_github(&desk, &["work"]).exits(0);
    desk.grader(&["export", "gradescope", "-a", "head", "-o", "autograder.zip"])
        .exits(0);
    remove_course(&desk);

    desk.files("work")
        .values()
        .for_each(|it| keeps_the_secret(&String::from_utf8_lossy(it)));
    let check = format!("{GRADER} check --config .github/grader/grader.toml --quick --format json");
    let checked = shell(&desk, "work", &check).exits(1).submission();
    assert_eq!(
        each(&checked["cases"], "fault"),
        json!(["wrong-file", null])
    );

    let script =
        "unzip -q ../autograder.zip -d source && AUTOGRADER_ROOT=$PWD source/run_autograder";
    shell(&desk, "root", script).exits(0);
    let text = desk.read("root/results/results.json");
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["score"], 30.0);
    keeps_the_secret(&text);
}
