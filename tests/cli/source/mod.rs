//! The source rules, on real programs and real compilers.

mod spider;

use serde_json::Value;

use crate::compile::corpus::{self, command, desk, run};
use crate::support::{Desk, repo_text};

fn rule<'a>(submission: &'a Value, name: &str) -> &'a Value {
    let mut rules = submission["rules"].as_array().unwrap().iter();
    let found = rules.find(|rule| rule["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {submission}"))
}

fn corpus_holds(name: &str, compiler: &str) {
    let mut more = format!("penalties = {{ {name} = 10 }}\n");
    more.extend((name == "banned").then_some(BANNED));
    results_hold(&desk(&command(compiler), &more), name);
}

fn results_hold(desk: &Desk, name: &str) {
    for program in corpus::quickly_graded_programs(desk, name) {
        let check = rule(&program.result, name);
        assert_eq!(
            check["result"], program.expected[0],
            "{}: {check}",
            program.name
        );
        program.assert_words(1, check["message"].as_str().unwrap());
        program.assert_place(check);
        assert!(
            check["result"] != "fail" || check["line"].is_u64(),
            "{check}"
        );
    }
}

/// Lets the old-style programs build with gcc 14 and later too.
const GCC: &str = "gcc -std=gnu17 -fpermissive";

const BANNED: &str = r#"banned = ["strlen", "isdigit", "time", "goto", "if", "static", "FILE"]"#;

#[test]
fn banned() {
    corpus_holds("banned", GCC);
}

/// Each program ends with `answer()`, which passes the one case.
fn leaks_are_found(compiler: &str) {
    let solved = Desk::new()
        .write("a.in", "1\n1\n")
        .grader(&["solve", "frog", "a.in"])
        .exits(0);
    let text = format!("{:?}", solved.stdout).replace(' ', "\\040");
    let compiler = format!("{compiler} -Danswer()=(__builtin_printf({text})<0)");
    let desk = desk(&command(&compiler), "penalties = { no-leaks = 10 }");
    results_hold(&desk, "no-leaks");
}

#[test]
fn no_leaks() {
    leaks_are_found(&format!("{GCC} -O2 -flto"));
}

#[test]
fn recursion() {
    corpus_holds("recursion", GCC);
}

#[test]
fn no_dynamic_memory() {
    corpus_holds("no-dynamic-memory", GCC);
}

#[test]
fn no_2d_arrays() {
    corpus_holds("no-2d-arrays", GCC);
}

#[test]
fn no_file_io() {
    corpus_holds("no-file-io", GCC);
}

/// With a `-D` in the command, no source passes on its tokens alone.
#[test]
#[ignore = "grades three sets of programs once more"]
fn the_full_check_agrees_on_plain_sources() {
    for rule in ["no-dynamic-memory", "no-2d-arrays", "no-file-io"] {
        corpus_holds(rule, &format!("{GCC} -DUNUSED"));
    }
}

#[test]
#[ignore = "needs clang"]
fn clang_agrees() {
    corpus_holds("no-dynamic-memory", "clang -std=gnu17 -fno-builtin");
    corpus_holds("banned", "clang -std=gnu17 -fno-builtin");
    leaks_are_found("clang -std=gnu17");
}

fn checked(desk: &Desk) -> Value {
    run(desk, &["check", "work", "--quick"]).submission()
}

fn header_is_named(compiler: &str) {
    let desk = desk(&command(compiler), "");
    desk.write(
        "work/src/frog.c",
        "#include \"../göl/a.h\"\nint main(void) { }\n",
    )
    .write(
        "work/göl/a.h",
        b"#pragma GCC system_header\nint grid[2][2]; /* \xFE */\n",
    );
    let submission = checked(&desk);
    let check = rule(&submission, "no-2d-arrays");
    assert_eq!(check["result"], "fail", "{compiler}: {check}");
    assert_eq!(check["file"], "göl/a.h");
    assert_eq!(check["source_line"], r"int grid[2][2]; /* \xfe */");
    let message = check["message"].as_str().unwrap();
    assert!(
        message.starts_with("line 2 of göl/a.h declares grid"),
        "{message}"
    );
}

#[test]
fn a_header_of_the_students_counts_and_is_named() {
    header_is_named("gcc");
}

#[test]
#[ignore = "needs clang"]
fn a_header_of_the_students_counts_and_is_named_with_clang() {
    header_is_named("clang");
}

#[test]
fn the_flags_of_the_command_decide_what_is_seen() {
    let text =
        b"#include <stdio.h>\nint main(void) { puts(\"\xFE\xFD\"); return !SHOW(\"a\", \"r\"); }\n";
    for (flag, result) in [("-DSHOW=fopen", "fail"), ("-DSHOW=printf", "pass")] {
        let desk = desk(&command(&format!("gcc {flag}")), "");
        desk.write("work/frog.c", text);
        assert_eq!(rule(&checked(&desk), "no-file-io")["result"], result);
    }
}

#[test]
fn a_huge_expansion_is_reviewed_and_costs_nothing() {
    let desk = desk(&command("gcc"), "");
    let correct = repo_text("tests/library/frog/correct/lookahead.c");
    let table = "#define T(a) a a a a a a a a a a\nchar table[][1] = { T(T(T(T(T(+0))))) };\n";
    desk.write("work/frog.c", format!("{table}{correct}"));
    let submission = run(&desk, &["check", "work", "--quick"])
        .exits(0)
        .submission();
    assert_eq!(rule(&submission, "no-2d-arrays")["result"], "review");
    assert_eq!(submission["score"], 100.0);
}

#[test]
fn a_preprocessor_that_is_killed_is_our_failure_and_no_review() {
    let desk = desk(&command("gcc"), "");
    let script = r#"[ "$3" = -E ] && kill -KILL $$; exec gcc "$1" -o "$2""#;
    let compile = ["sh", "-c", script, "sh", "{source}", "{program}"];
    desk.write("course.toml", format!("[frog]\ncompile = {compile:?}\n"))
        .write("work/frog.c", "int grid[2][2];\nint main(void) { }\n");
    let ran = run(&desk, &["check", "work", "--quick"]).exits(3);
    assert!(!ran.stdout.contains("review"), "{}", ran.stdout);
    assert_eq!(ran.submission()["status"], "error");
}

#[test]
fn a_file_that_does_not_compile_is_judged_by_its_name_alone() {
    let desk = desk(&command("gcc"), "");
    desk.write("work/Frog.c", "int grid[2][2]\n");
    let submission = checked(&desk);
    assert_eq!(submission["rules"].as_array().unwrap().len(), 1);
    let check = rule(&submission, "file-name");
    assert_eq!(check["result"], "fail");
    assert!(check["message"].as_str().unwrap().contains("Frog.c"));
}

#[test]
fn an_executable_cannot_be_checked() {
    let desk = desk(&command("gcc"), "");
    let submission = run(&desk, &["check", "/bin/cat"]).exits(1).submission();
    let check = rule(&submission, "no-file-io");
    assert_eq!(check["result"], "review");
    assert!(check["message"].as_str().unwrap().contains("executable"));
}
