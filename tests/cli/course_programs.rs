//! An exercise's answers and the course's own programs: its solution and its checker.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::support::{Desk, Ran, grade, to_github};

/// A program that reads `n` and then does `statements`.
fn program(statements: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n\
         int main(void) {{\n    int n = 0;\n    scanf(\"%d\", &n);\n    {statements}\n    return 0;\n}}\n"
    )
}

const HALVES: &str = r#"printf("%d %d\n", n / 2, n - n / 2);"#;
const ONE_AND_THE_REST: &str = r#"printf("1 %d\n", n - 1);"#;

/// Accepts any two numbers that add up to the input.
const CHECKER: &str = r#"#include <stdio.h>
static void say(const char *folder, const char *file, const char *words, int number) {
    char path[4096];
    sprintf(path, "%s%s", folder, file);
    fprintf(fopen(path, "w"), words, number);
}
int main(int count, char **arguments) {
    int n, a = 0, b = 0;
    fscanf(fopen(arguments[1], "r"), "%d", &n);
    scanf("%d %d", &a, &b);
    /* MORE */
    if (a + b == n) return 42;
    say(arguments[3], "teammessage.txt", "Your numbers add up to %d.\n", a + b);
    say(arguments[3], "judgemessage.txt", "off by %d", a + b - n);
    return 43;
}
"#;

/// A course whose exercise is to split a number in two, and a class with one right program.
fn course(keys: &str) -> Desk {
    let desk = Desk::new();
    let table = "[exercises.split]\nsource = \"split.c\"\nfind_fix = false\n";
    desk.write("grader.toml", format!("{table}{keys}\n"))
        .write("cases/split/even.in", "4\n")
        .write("cases/split/even.ans", "2 2\n")
        .write("cases/split/odd.in", "7\n")
        .write("cases/split/odd.out", "3 4\n")
        .write("solution.c", program(HALVES))
        .write("checker.c", CHECKER)
        .write("class/sample-a/split.c", program(HALVES));
    desk
}

fn grade_class(desk: &Desk) -> Ran {
    grade(
        desk,
        &["class", "--config", "grader.toml", "--format", "json"],
    )
}

fn scores(ran: &Ran) -> Vec<Option<f64>> {
    let score = |it: &Value| it["score"].as_f64();
    let json = ran.json();
    json["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .map(score)
        .collect()
}

#[test]
fn the_solution_gives_the_missing_answers_and_a_change_to_it_grades_anew() {
    let desk = course("solution = \"solution.c\"");
    desk.write("cases/split/large.in", "100\n");
    desk.write("cases/split/zero.in", "");
    assert_eq!(scores(&grade_class(&desk).exits(0)), [Some(100.0)]);

    desk.write(
        "solution.c",
        program(&format!("if (n == 100) n++;\n{HALVES}")),
    );
    assert_eq!(scores(&grade_class(&desk).exits(0)), [Some(75.0)]);
}

#[test]
fn a_change_to_an_answer_grades_anew() {
    let desk = course("");
    assert_eq!(scores(&grade_class(&desk).exits(0)), [Some(100.0)]);
    desk.write("cases/split/odd.out", "4 3\n");
    assert_eq!(scores(&grade_class(&desk).exits(0)), [Some(50.0)]);
}

#[test]
fn nobody_is_graded_while_a_solution_fails_a_case() {
    for keys in [
        "solution = \"other.c\"",
        "solution = [\"solution.c\", \"other.c\"]",
    ] {
        let desk = course(keys);
        desk.write(
            "other.c",
            program(r#"printf("%d %d\n", n - n / 2, n / 2);"#),
        );
        grade_class(&desk)
            .exits(2)
            .complains(&["odd.out", "other.c"]);
        assert!(!desk.path("out/results.json").exists());
    }
}

#[test]
fn a_broken_solution_is_an_error_with_its_cause() {
    let desk = course("solution = \"solution.c\"");
    for (statements, cause) in [
        ("n = ;", "does not compile"),
        ("abort();", "runtime-error"),
        (
            "for (;;) puts(\"a line that is printed for ever\");",
            "output-limit",
        ),
    ] {
        desk.write("solution.c", program(statements));
        grade_class(&desk)
            .exits(2)
            .complains(&["solution.c", cause]);
    }
    fs::remove_file(desk.path("solution.c")).unwrap();
    grade_class(&desk).exits(2).complains(&["solution.c"]);
}

#[test]
#[ignore = "slow: waits for the time limit"]
fn a_solution_that_hangs_is_stopped() {
    let desk = course("solution = \"solution.c\"");
    desk.write("solution.c", program("sleep(60);"));
    grade_class(&desk)
        .exits(2)
        .complains(&["solution.c", "time-limit"]);
}

#[test]
fn a_checker_accepts_other_answers_and_words_the_verdict() {
    let desk = course("checker = \"checker.c\"");
    desk.write("class/sample-b/split.c", program(ONE_AND_THE_REST));
    desk.write("class/sample-c/split.c", program(r#"puts("2 2");"#));
    let ran = grade_class(&desk).exits(0);
    assert_eq!(scores(&ran), [Some(100.0), Some(100.0), Some(50.0)]);
    let rejected = &ran.json()["submissions"][2]["cases"][1];
    assert_eq!(rejected["fault"], "mismatch");
    assert_eq!(rejected["message"], "Your numbers add up to 4.");
    assert!(
        ran.stdout.contains("off by -3"),
        "the staff's message is lost"
    );

    let check = ["check", "class/sample-c", "--config", "grader.toml"];
    for format in ["text", "json"] {
        let shown = desk
            .grader(&[&check[..], &["--format", format]].concat())
            .exits(1)
            .stdout;
        assert!(
            shown.contains("Your numbers add up to 4.") && !shown.contains("off by"),
            "{shown}"
        );
    }

    desk.write(
        "checker.c",
        CHECKER.replace("/* MORE */", "if (a == 1) return 43;"),
    );
    assert_eq!(
        scores(&grade_class(&desk).exits(0)),
        [Some(100.0), Some(0.0), Some(50.0)]
    );
}

#[test]
fn a_checker_may_be_any_executable() {
    let desk = course("checker = \"check.sh\"");
    let script =
        "#!/bin/sh\nread n < \"$1\"\nread a b\n[ $((a + b)) = \"$n\" ] && exit 42\nexit 43\n";
    desk.write("check.sh", script);
    desk.write("class/sample-a/split.c", program(ONE_AND_THE_REST));
    grade_class(&desk)
        .exits(2)
        .complains(&["check.sh", "chmod +x"]);
    fs::set_permissions(desk.path("check.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    assert_eq!(scores(&grade_class(&desk).exits(0)), [Some(100.0)]);
}

#[test]
fn a_script_has_its_files_and_flags_here_and_in_an_export() {
    let desk = course("checker = [\"tools/check.sh\", \"--says\", \"far off\"]");
    let script = "#!/bin/sh\n# Unlike \"model.py\", it cannot solve the task.\n\
                  . \"$(dirname \"$0\")/sum.sh\"\nread n < \"$1\"\nread a b\n\
                  [ $(sum $a $b) = $n ] && exit 42\n\
                  for line in $(seq 2000); do echo \"$5 $line\"; done > \"$3judgemessage.txt\"\n\
                  exit 43\n: <<END\nimport os, rules as r\nEND\n";
    desk.write("tools/check.sh", script)
        .write("tools/sum.sh", "sum() { echo $(($1 + $2)); }\n")
        .write("tools/rules.py", "from shapes.flat import area\n")
        .write("tools/shapes/flat.py", "area = 1\n")
        .write("tools/model.py", "print(2, 2)\n")
        .write("class/sample-a/split.c", program(r#"puts("1 3");"#));
    fs::set_permissions(
        desk.path("tools/check.sh"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    assert_eq!(scores(&grade_class(&desk).exits(0)), [Some(50.0)]);
    let page = desk.read("out/staff/sample-a.split.html");
    assert!(page.contains("far off 1\nfar off 2\n") && page.contains("far off 2000"));
    assert!(
        !desk
            .read("out/reports/sample-a.split.html")
            .contains("far off")
    );

    to_github(&desk, &["class/sample-a"]).exits(0);
    let exported = "class/sample-a/.github/grader";
    let is_exported = |it| {
        desk.path(&format!("{exported}/checkers/split/{it}"))
            .exists()
    };
    assert_eq!(
        ["shapes/flat.py", "model.py"].map(is_exported),
        [true, false]
    );
    let config = format!("{exported}/grader.toml");
    assert!(desk.read(&config).contains("far off"));
    let check = [
        "check",
        "class/sample-a",
        "--config",
        &config,
        "--format",
        "json",
    ];
    assert_eq!(scores(&desk.grader(&check).exits(1)), [Some(50.0)]);

    desk.write("tools/sum.sh", "sum() { echo 0; }\n");
    assert_eq!(scores(&grade_class(&desk).exits(0)), [Some(0.0)]);
}

#[test]
#[ignore = "slow"]
fn no_limit_is_below_what_the_solution_needs() {
    let desk = course("solution = \"solution.c\"");
    let slow = "#include <time.h>\n".to_owned()
        + &program(&format!(
            "while (clock() < CLOCKS_PER_SEC * 3 / 2);\n{HALVES}"
        ));
    desk.write("solution.c", &slow)
        .write("class/sample-a/split.c", &slow);
    let ran = grade_class(&desk).exits(0);
    assert_eq!(scores(&ran), [Some(100.0)]);
    assert!(!ran.stdout.contains("is slow"));

    to_github(&desk, &["class/sample-a"]).exits(0);
    let config = "class/sample-a/.github/grader/grader.toml";
    desk.grader(&["check", "class/sample-a", "--quick", "--config", config])
        .exits(0);

    desk.write(
        "grader.toml",
        desk.read("grader.toml") + "limits.cpu_ms = 100\n",
    );
    desk.grader(&["grade", "class", "-o", "other", "--dry-run"])
        .complains(&["the solution of split needs more time", "cpu_ms = 100"]);
}

#[test]
fn a_checker_that_fails_on_one_output_costs_that_student_no_points() {
    for (failure, cause) in [
        ("return 0;", "status 0"),
        ("*(volatile int *)0 = 1;", "runtime-error"),
    ] {
        let desk = course("checker = \"checker.c\"");
        desk.write("class/sample-b/split.c", program(ONE_AND_THE_REST));
        desk.write(
            "checker.c",
            CHECKER.replace("/* MORE */", &format!("if (a == 1) {failure}")),
        );
        // The second run shows that the failure was not saved as a result.
        for _ in 0..2 {
            let ran = grade_class(&desk).exits(3).complains(&["checker.c", cause]);
            assert_eq!(scores(&ran), [Some(100.0), None]);
        }
    }
}

#[test]
fn a_case_that_cannot_be_used_is_named() {
    let desk = course("");
    desk.write("cases/split/new.in", "9\n");
    grade_class(&desk)
        .exits(2)
        .complains(&["new.in", "no answer", "solution"]);
    desk.write("cases/split/new.ans", "4 5\n")
        .write("cases/split/new.out", "5 4\n");
    grade_class(&desk)
        .exits(2)
        .complains(&["new.ans", "new.out", "differ"]);
    desk.write("cases/split/new.out", "4 5\r\n");
    grade_class(&desk).exits(0);
    let grouped = course("");
    fs::rename(grouped.path("cases/split"), grouped.path("small")).unwrap();
    fs::create_dir(grouped.path("cases/split")).unwrap();
    fs::rename(grouped.path("small"), grouped.path("cases/split/small")).unwrap();
    grade_class(&grouped)
        .exits(2)
        .complains(&["[exercises.split.groups.small]"]);
    desk.write("cases/split/new.in", vec![b'1'; (8 << 20) + 1]);
    grade_class(&desk).exits(2).complains(&["new.in", "8 M"]);
}

#[test]
fn an_input_reaches_the_program_as_it_is_and_a_long_answer_has_room() {
    let desk = Desk::new();
    let long = "a line of a long text\n".repeat(100_000);
    desk.write("grader.toml", "[exercises.echo]\nsource = \"echo.c\"\ncompare = \"exact\"\n")
        .write("cases/echo/empty.in", "")
        .write("cases/echo/empty.ans", "")
        .write("cases/echo/windows.in", b"\xEF\xBB\xBF a\r\n\r\n\xE7\t\rb ")
        .write("cases/echo/windows.ans", b" a\n\n\xE7\t\rb ")
        .write("cases/echo/long.in", &long)
        .write("cases/echo/long.ans", &long)
        .write(
            "class/sample-a/echo.c",
            "#include <stdio.h>\nint main(void) { int c; while ((c = getchar()) != EOF) putchar(c); }\n",
        );
    assert_eq!(scores(&grade_class(&desk).exits(0)), [Some(100.0)]);
}

#[test]
fn an_exercise_cannot_take_the_name_of_a_puzzle() {
    let desk = course("[exercises.Frog]\nsource = \"f.c\"");
    grade_class(&desk)
        .exits(2)
        .complains(&["grader.toml", "built-in puzzle"]);
}
