//! `files`: the course's own `main`, library and headers.

use std::process::Command;

use super::*;
use crate::support::to_github;

const HEADER: &str = "#include <stdlib.h>\nint *steps(int count);\nint twice(int *number);\n";

const LIBRARY: &str = "#include <assert.h>\n#include \"steps.h\"
int twice(int *number) { assert(*number >= 0); return 2 * *number; }\n";

/// Its name ends in that of the source, and it draws a warning.
const MAIN: &str = "#include <stdio.h>
#include \"steps.h\"
void show(int number) { printf(\"%d\\n\", number); }
int main(void) {
    int count, i, secret7919, *all;
    scanf(\"%d\", &count);
    all = steps(count);
    for (i = 0; i < count; i++) show(all[i]);
    free(all);
}
";

const RIGHT: &str = "#include <steps.h>
int *steps(int count) {
    int i, *all = calloc(count, sizeof(int));
    for (i = 0; i < count; i++)
        all[i] = twice(&i);
    return all;
}
";

/// As a student tries their function, with a helper that the course's `main` has too.
const OWN_MAIN: &str = "#include <stdio.h>
void show(int number) { fprintf(fopen(\"log\", \"w\"), \"mine %d\", number); }
int deep(int n) { if (n) return deep(n - 1); return 0; }
int main(void) { show(deep(*steps(1))); }
";

fn course(keys: &str) -> Desk {
    let desk = Desk::new();
    let files = r#"files = ["given/test_steps.c", "given/twice.c", "given/steps.h"]"#;
    let table = format!("[exercises.steps]\nsource = \"steps.c\"\n{files}\n{keys}");
    desk.write("course/grader.toml", table)
        .write("course/given/test_steps.c", MAIN)
        .write("course/given/twice.c", LIBRARY)
        .write("course/given/steps.h", HEADER)
        .write("course/solution.c", RIGHT);
    for (count, answer) in [("1", "0\n"), ("3", "0\n2\n4\n"), ("4", "0\n2\n4\n6\n")] {
        desk.write(&format!("course/cases/steps/{count}.in"), count)
            .write(&format!("course/cases/steps/{count}.ans"), answer);
    }
    desk
}

const CONFIG: [&str; 2] = ["--config", "course/grader.toml"];

fn check(desk: &Desk, source: &str, flags: &[&str]) -> Ran {
    desk.write("work/steps.c", source);
    desk.grader(&[&["check", "work", "--format", "json"], &CONFIG[..], flags].concat())
}

#[test]
fn the_courses_main_and_header_win_with_any_compiler() {
    for tool in ["gcc", "clang"] {
        if Command::new(tool).arg("--version").output().is_err() {
            continue;
        }
        let desk = course(&format!(
            r#"compile = ["{tool}", "-Wall", "-Werror", "{{source}}", "-o", "{{program}}", "-lm"]
            banned = ["fprintf", "if"]
            penalties = {{ no-file-io = 50, recursion = 10, no-dynamic-memory = 0 }}"#
        ));
        desk.write("work/steps.h", "#error stale\n")
            .write("work/test_steps.c", "int main(void) {}\n");
        let own = RIGHT.replace("<steps.h>", "\"steps.h\"") + OWN_MAIN;
        let checked = check(&desk, &own, &["--quick"]).submission();
        assert_eq!(checked["score"], 90.0, "{checked}");
        let rule = |name: &str| {
            let mut rules = checked["rules"].as_array().unwrap().iter();
            let rule = rules.find(|it| it["name"] == name).unwrap();
            (rule["result"].as_str().unwrap(), rule["line"].as_u64())
        };
        assert_eq!(rule("no-file-io"), ("pass", None));
        assert_eq!(rule("banned"), ("pass", None));
        assert_eq!(rule("recursion"), ("fail", Some(2)));
        assert_eq!(rule("no-dynamic-memory"), ("fail", Some(3)));
    }
}

#[test]
fn students_write_main_for_a_library() {
    let desk = course("penalties.recursion = 10");
    let config = desk
        .read("course/grader.toml")
        .replace("\"given/test_steps.c\", ", "");
    desk.write("course/grader.toml", config)
        .write(
            "course/given/steps.h",
            "typedef int number;\nint twice(number *);\n",
        )
        .write(
            "course/given/twice.c",
            format!("{LIBRARY}#ifdef TRY\nint main(void) {{}}\n#endif\n"),
        );
    let own = "#include <stdio.h>
        void up(number n) { if (n--) up(n), printf(\"%d\\n\", twice(&n)); }
        int main(void) { int n; scanf(\"%d\", &n); up(n); }\n";
    holds(
        &check(&desk, own, &["--quick"]).stdout,
        &["needs #include <steps.h>"],
    );
    let checked = check(&desk, &format!("#include <steps.h>\n{own}"), &["--quick"]).submission();
    assert_eq!(each(&checked["rules"], "result"), json!(["pass", "pass"]));
    assert_eq!(checked["score"], 100.0);
}

#[test]
fn a_function_that_is_lacking_or_clashes_is_named() {
    let desk = course("");
    for (source, says) in [
        (
            "int other;\n".to_owned(),
            "calls steps, but your file defines no function",
        ),
        (
            RIGHT.replace("*steps", "*step"),
            "line 2 defines step, but the course's code calls steps",
        ),
        (RIGHT.replace("twice(", "twise("), "Did you mean twice?"),
        (
            "static int *steps(int n) { return 0; }\n".to_owned(),
            "Remove `static`",
        ),
        (
            format!("{RIGHT}int twice(int *a) {{ return 0; }}\n"),
            "line 8: the course's code defines 'twice' too",
        ),
        (format!("int twice;\n{RIGHT}"), "(in the course's steps.h)"),
    ] {
        let ran = check(&desk, &source, &["--quick"]).exits(1);
        assert_eq!(ran.submission()["status"], "compile-error");
        holds(&ran.stdout, &[says]);
        keeps_the_secret(&ran.stdout);
    }
}

#[test]
fn a_crash_in_the_courses_code_is_put_in_the_students_terms() {
    let desk = course("find_fix = false");
    let crash =
        |from, to| check(&desk, &RIGHT.replace(from, to), &[]).submission()["crash"].clone();
    let at_call = crash("twice(&i)", "twice(0)");
    assert_eq!(at_call["line"], 5);
    holds(&at_call.to_string(), &["calls the course's twice", "NULL"]);
    let refused = crash("twice(&i)", "twice(&(int){-1})");
    assert_eq!(refused["line"], 5);
    holds(
        &refused.to_string(),
        &["calls the course's twice", "assert"],
    );
    let on_result = crash("return all", "return 0");
    assert_eq!(on_result["line"], Value::Null);
    holds(&on_result.to_string(), &["on what steps returned", "NULL"]);
}

#[test]
fn a_fix_is_found_and_held_against_the_solution() {
    let desk = course("solution = \"solution.c\"");
    for (from, to, line) in [("i = 0", "i = 2", 4), ("*steps", "*Steps", 2)] {
        let fix = check(&desk, &(RIGHT.replace(from, to)), &[]).submission()["fix"].clone();
        assert_eq!(fix["lines"], json!([line]), "{fix}");
        assert!(fix["checked_inputs"].as_u64().unwrap() > 0, "{fix}");
    }
}

#[test]
fn a_fault_in_the_courses_files_stops_the_run() {
    for (file, text, says) in [
        (
            "test_steps.c",
            MAIN.replace("free(all);", "free(all)"),
            "test_steps.c:9:",
        ),
        (
            "test_steps.c",
            MAIN.replace("free(", "fre("),
            "they use fre,",
        ),
        (
            "twice.c",
            format!("{LIBRARY}void show(int a) {{}}"),
            "multiple definition of 'show'",
        ),
        ("twice.c", format!("{LIBRARY}{RIGHT}"), "a whole program"),
        (
            "twice.c",
            "#include \"other.h\"\n".to_owned(),
            "List each header in `files`",
        ),
    ] {
        let desk = course("");
        desk.write(&format!("course/given/{file}"), text);
        let ran = check(&desk, RIGHT, &["--show-cause"])
            .exits(2)
            .complains(&[says]);
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    }
    for (files, says) in [
        ("'bad.h'", "bad.h:1:"),
        ("'shared.h', 'user.c'", "shared.h defines total"),
        ("'gone.c'", "gone.c"),
        ("'given/Steps.c'", "named like `source`"),
        ("'given'", "neither a .c nor a .h file"),
        ("'a/x.h', 'b/x.h'", "a name of its own"),
    ] {
        let desk = course("");
        let table = format!("[exercises.steps]\nsource = 'steps.c'\nfiles = [{files}]");
        desk.write("course/grader.toml", table)
            .write("course/bad.h", "int f(;\n")
            .write("course/shared.h", "int total = 0;\n")
            .write("course/user.c", "#include \"shared.h\"\n");
        check(&desk, RIGHT, &["--show-cause"])
            .exits(2)
            .complains(&[says]);
    }
}

#[test]
fn a_class_is_graded_anew_when_a_file_changes_and_its_commands_run() {
    let desk = course("");
    // The course's `main` is no rival of a misnamed source, and a kept `main` makes no copy.
    let long_main = format!(
        "int main(void) {{ int x = 1; {} }}",
        "x = x * 3 % 7;".repeat(40)
    );
    desk.write("class/a/lab.c", format!("{RIGHT}{long_main}"))
        .write("class/a/test_steps.c", MAIN)
        .write("class/b/steps.c", format!("{RIGHT}{long_main}"));
    let graded = || {
        grade_class(&desk, &[&CONFIG[..], &["-a", "steps"]].concat())
            .exits(0)
            .json()
    };
    let first = graded();
    assert_eq!(each(&first["submissions"], "score"), json!([100.0, 100.0]));
    assert_eq!(each(&first["submissions"], "flags"), json!([[], []]));

    desk.write("course/given/twice.c", LIBRARY.replace("2 *", "3 *"));
    let again = graded();
    assert_ne!(again["submissions"][1]["score"], 100.0);
    let page = desk.read("out/reports/b.steps.html").replace("&amp;", "&");
    let command = &page[page.find("gcc -Wall -I.").unwrap()..];
    let command = command.split('<').next().unwrap().replace("&#39;", "'");
    for name in ["test_steps.c", "twice.c", "steps.h"] {
        desk.write(
            &format!("class/b/{name}"),
            desk.read(&format!("course/given/{name}")),
        );
    }
    let mut shell = Command::new("sh");
    shell.args(["-c", &command]);
    assert_eq!(
        Ran::of(shell.current_dir(desk.path("class/b"))).stdout,
        "0\n3\n6\n"
    );
}

#[test]
fn an_export_holds_the_files_but_no_solution() {
    let desk = course("solution = \"solution.c\"");
    let export = || to_github(&desk, &[&["repo", "--force"], &CONFIG[..]].concat());
    holds(
        &export().exits(0).stderr,
        &["students can read the `files`", "twice.c"],
    );
    let renamed = format!("{LIBRARY}#ifdef STAFF\n{RIGHT}#endif\n");
    desk.write("course/given/twice.c", renamed);
    export().exits(2).complains(&["twice.c", "solution.c"]);

    std::fs::remove_dir_all(desk.path("course")).unwrap();
    desk.write("repo/steps.c", RIGHT);
    let config = "repo/.github/grader/grader.toml";
    desk.grader(&["check", "repo", "--config", config]).exits(0);
}

#[test]
fn a_c_file_in_compile_draws_a_warning() {
    let desk = course("");
    let extra = desk.path("extra.c");
    let compile = format!(
        "['gcc', '{{source}}', '{}', '-o', '{{program}}']",
        extra.display()
    );
    let table = format!("[exercises.steps]\nsource = 'steps.c'\ncompile = {compile}");
    desk.write("course/grader.toml", table)
        .write("extra.c", "int extra;\n");
    let ran = check(&desk, "int main(void) {}\n", &["--quick"]);
    assert_eq!(ran.stderr.matches("under `files` instead").count(), 1);
}

#[test]
fn the_c_library_does_not_stand_in_for_a_function_that_a_student_lacks() {
    let main = "#include <stdio.h>\nint abs(int), atoi(const char *);\nint main(void) { printf(\"%d\\n\", abs(atoi(\"-3\"))); }\n";
    let right = "int abs(int n) { return n < 0 ? -n : n; }\n";
    for keys in [
        "files = ['main.c', 'own.h']",
        "files = ['main.c']\nsolution = 'right.c'",
    ] {
        let desk = Desk::new();
        desk.write(
            "course/grader.toml",
            format!("[exercises.steps]\nsource = 'steps.c'\n{keys}"),
        )
        .write("course/main.c", main)
        .write("course/own.h", "int abs(int);\n")
        .write("course/right.c", right)
        .write("course/cases/steps/1.in", "")
        .write("course/cases/steps/1.ans", "3\n");
        check(&desk, right, &["--quick"]).exits(0);
        let lacking = check(&desk, "int unrelated;\n", &["--quick"])
            .exits(1)
            .submission();
        assert_eq!(lacking["status"], "compile-error");
        assert!(
            lacking["message"].as_str().unwrap().contains("'abs'"),
            "{lacking}"
        );
    }
}
