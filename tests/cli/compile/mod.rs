//! The compile step: errors, hints, limits, and whose fault a failure is.

pub mod corpus;

use serde_json::Value;

use crate::support::{Desk, Ran, repo_text};
use corpus::{assert_no_temporary_path, command, desk, run};

const NO_FIX: &str = "find_fix = false";

fn correct() -> String {
    repo_text("tests/library/frog/correct/lookahead.c")
}

fn hint_names(submission: &Value) -> Vec<&str> {
    let hints = submission["hints"].as_array().unwrap().iter();
    hints.map(|hint| hint["name"].as_str().unwrap()).collect()
}

/// Checks the folder `work`, which must fail to compile.
#[track_caller]
fn rejected(desk: &Desk) -> Value {
    let ran = run(desk, &["check", "work"]).exits(1);
    assert_no_temporary_path(&ran);
    let submission = ran.submission();
    assert_eq!(submission["status"], "compile-error", "{submission}");
    submission
}

fn causes_get_their_hints(compiler: &str, chosen: fn(&str) -> bool) {
    for program in corpus::graded_programs(&desk(&command(compiler), NO_FIX), "compile", chosen) {
        let (name, result) = (&program.name, &program.result);
        assert_eq!(result["status"], "compile-error", "{name}");
        assert_eq!(result["score"], 0.0, "{name}");
        let hint = Some(program.expected[0].as_str()).filter(|hint| *hint != "-");
        assert_eq!(hint_names(result), Vec::from_iter(hint), "{name}: {result}");
        let said = hint.map_or(&result["message"], |_| &result["hints"][0]["message"]);
        program.assert_words(1, said.as_str().unwrap());
        program.assert_place(&result["diagnostics"][0]);
        if hint.is_some() {
            program.assert_place(&result["hints"][0]);
        }
        if hint == Some("missing-semicolon") && name.starts_with("semicolon") {
            let errors = result["diagnostics"].as_array().unwrap();
            assert!(
                errors.iter().all(|it| it["message"] == "expected ';'"),
                "{name}: {result}"
            );
        }
    }
}

#[test]
fn each_cause_gets_its_hint_with_gcc() {
    causes_get_their_hints("gcc", |name| !compiles(name));
}

#[test]
#[ignore = "needs clang"]
fn each_cause_gets_its_hint_with_clang() {
    // Clang builds this object file in memory, so another limit stops it. It takes a stray word for a type.
    causes_get_their_hints("clang", |name| {
        !["huge-initialised-array", "stray-word"].contains(&name) && !compiles(name)
    });
}

fn compiles(name: &str) -> bool {
    name.starts_with("compiles-")
}

fn suspicious_code_is_pointed_out(compiler: &str) {
    const NAMES: [&str; 5] = [
        "assignment-in-condition",
        "stray-semicolon",
        "missing-return",
        "scanf-format",
        "scanf-newline",
    ];
    let desk = desk(&command(compiler), NO_FIX);
    for program in corpus::graded_programs(&desk, "compile", compiles) {
        let hints = program.result["hints"].as_array().unwrap().iter();
        let hints: Vec<_> = hints
            .filter(|it| NAMES.iter().any(|name| it["name"] == *name))
            .collect();
        let expected = &program.expected[0];
        assert_eq!(
            hints.len(),
            usize::from(expected != "-"),
            "{}: {}",
            program.name,
            program.result
        );
        for hint in hints {
            assert_eq!(hint["name"], *expected);
            program.assert_words(1, hint["message"].as_str().unwrap());
            program.assert_place(hint);
        }
    }
}

#[test]
#[ignore = "slow"]
fn suspicious_code_is_pointed_out_with_gcc() {
    suspicious_code_is_pointed_out("gcc");
}

#[test]
#[ignore = "needs clang"]
fn suspicious_code_is_pointed_out_with_clang() {
    suspicious_code_is_pointed_out("clang");
}

#[test]
fn a_change_in_a_file_of_the_course_s_is_graded_anew() {
    let desk = desk("", "");
    let path = |name: &str| desk.path(name).display().to_string();
    let list = format!("@{}", path("flags"));
    let words = ["gcc", &list, "{source}", "-o", "{program}"];
    desk.write("course.toml", format!("[frog]\ncompile = {words:?}\n"))
        .write(
            "flags",
            format!("-I{} -I {}", path("first"), path("second")),
        )
        .write("first/other.h", "")
        .write("second/other.h", "")
        .write(
            "class/a/frog.c",
            format!("#include <course.h>\n{}", correct()),
        );
    let status =
        || run(&desk, &["grade", "class", "-o", "out", "--quick"]).submission()["status"].take();
    assert_eq!(status(), "compile-error");
    for (header, text, expected) in [
        ("second/course.h", "int a;", "graded"),
        ("second/course.h", "int ?;", "compile-error"),
        ("first/course.h", "int a;", "graded"),
    ] {
        desk.write(header, text);
        assert_eq!(status(), expected, "{header}: {text}");
    }
}

#[test]
fn any_name_is_compiled_as_c_with_its_headers() {
    let desk = desk(&command("gcc"), "");
    let text = format!(
        "#include \"../-inc/program\"\nint class = 1;\n{}",
        correct()
    );
    desk.write("work/-o: 1/@frog.cpp", text).write(
        "work/-inc/program",
        "\nvoid *new(void) { int idle; return 0; }\n",
    );
    let submission = run(&desk, &["check", "work"]).exits(1).submission();
    assert_eq!(submission["case_score"], 100.0, "{submission}");
    let warning = &submission["diagnostics"][0];
    assert_eq!(warning["severity"], "warning");
    assert_eq!(warning["file"], "-inc/program");
    assert_eq!(warning["line"], 2);
    assert!(warning["message"].as_str().unwrap().contains("'idle'"));
}

#[test]
fn legacy_bytes_are_explained_and_shown_escaped() {
    let desk = desk(&command("gcc"), "");
    desk.write(
        "work/frog.c",
        b"int main(void) { puts(\x93a\x94); } /* \xFE\x1B[2J */\n",
    );
    let submission = rejected(&desk);
    assert_eq!(hint_names(&submission), ["curly-quotes"]);
    let shown = r"int main(void) { puts(\x93a\x94); } /* \xfe\x1b[2J */";
    assert_eq!(submission["diagnostics"][0]["source_line"], shown);
}

fn strictness_is_respected(compiler: &str) {
    let strict = format!("{compiler} -Werror=implicit-function-declaration");
    let desk = desk(&command(&strict), "");
    desk.write("work/frog.c", "int main(void) { return getchar(); }\n");
    assert_eq!(hint_names(&rejected(&desk)), ["undeclared-function"]);
}

#[test]
fn a_course_that_is_strict_on_purpose_is_not_told_to_be_lenient() {
    strictness_is_respected("gcc");
}

#[test]
#[ignore = "needs clang"]
fn a_course_that_is_strict_on_purpose_is_not_told_to_be_lenient_with_clang() {
    strictness_is_respected("clang");
}

#[test]
#[ignore = "slow"]
fn thousands_of_errors_are_cut_short() {
    let desk = desk(&command("gcc"), "");
    let long = "a".repeat(1000);
    let errors: String = (0..2000).map(|n| format!("int v{n} = ;\n")).collect();
    desk.write("work/frog.c", format!("{long} a;\n{errors}"));
    let submission = rejected(&desk);
    assert_eq!(submission["diagnostics"].as_array().unwrap().len(), 10);
    assert!(submission.to_string().len() < 5000, "{submission}");
}

#[test]
fn an_error_is_found_behind_a_flood_of_warnings() {
    let desk = desk(&command("gcc"), NO_FIX);
    let warnings = "#warning a\n".repeat(1000);
    desk.write("work/frog.c", format!("{warnings}int a = ;\n"));
    assert_eq!(rejected(&desk)["diagnostics"][0]["line"], 1001);
}

#[test]
fn a_macro_that_grows_without_end_meets_a_limit() {
    let desk = desk(&command("gcc"), "");
    let nested = format!("{}1{}", "TEN(".repeat(8), ")".repeat(8));
    desk.write(
        "work/frog.c",
        format!("#define TEN(a) a a a a a a a a a a\n{nested}\n"),
    );
    let message = rejected(&desk)["message"].to_string();
    assert!(message.contains("memory limit of 512 MB"), "{message}");
}

#[test]
fn a_broken_command_is_our_fault_and_no_zero() {
    for (compile, cause) in [
        (command("no-such-compiler"), "build-essential"),
        (command("gcc --no-such-flag"), "--no-such-flag"),
        (command("gcc -nostdinc"), "stdio.h"),
        (command("gcc -lno-such-library"), "no-such-library"),
        (command("gcc -fsyntax-only"), "writes nothing"),
        (command("gcc -c"), "not an executable"),
        (command("false"), "without a message"),
    ] {
        let desk = desk(&compile, "");
        desk.write("work/frog.c", correct());
        let ran = run(&desk, &["check", "work"]).exits(3);
        let said = format!("{}{}", ran.stdout, ran.stderr);
        assert!(said.contains(cause), "{compile}: {said}");
        assert!(!said.contains("compile-error"), "{compile}: {said}");
    }
}

#[test]
fn a_compiler_that_breaks_stops_only_a_run_that_has_to_compile() {
    // The variable reaches the compiler, and a change in it outdates no evidence.
    let script = r#"[ "$SDKROOT" != gone ] && exec gcc "$0" -o "$1""#;
    let words = ["sh", "-c", script, "{source}", "{program}"];
    let desk = desk("", "");
    desk.write("course.toml", format!("[frog]\ncompile = {words:?}\n"))
        .write("class/a/frog.c", correct());
    let grade = |root: &str| {
        let call = "grade class -o out -a frog --config course.toml --cases one --quick";
        let mut command = desk.command(&Vec::from_iter(call.split(' ')));
        Ran::of(command.env("SDKROOT", root))
    };
    grade("here").exits(0);
    assert!(grade("gone").exits(0).stdout.contains("1 reused"));

    let grades = desk.read("out/grades.csv");
    desk.write("class/b/frog.c", correct());
    grade("gone")
        .exits(3)
        .complains(&["cannot build even a correct program"]);
    assert_eq!(desk.read("out/grades.csv"), grades);
    assert!(!desk.path("out/reports/b.frog.html").exists());

    grade("here").exits(0);
    assert!(desk.read("out/grades.csv").contains("b,frog,graded,100,"));
}

#[test]
#[ignore = "needs clang"]
fn the_line_that_a_stricter_compiler_suggests_does_work() {
    let desk = desk(&command("clang"), "");
    desk.write(
        "work/frog.c",
        format!("int old(void) {{ return; }}\n{}", correct()),
    );
    let submission = rejected(&desk);
    assert_eq!(hint_names(&submission), ["newer-compiler"]);
    assert!(!submission["hints"].to_string().contains("grader.toml"));
    desk.write("class/a/frog.c", desk.read("work/frog.c"));
    let graded = run(&desk, &["grade", "class", "-o", "out"]).submission();
    let advice = graded["advice"][0].as_str().unwrap();
    let line = &advice[advice.find("compile = [").unwrap()..];
    desk.write("course.toml", format!("[frog]\n{line}\n"));
    run(&desk, &["check", "work"]).exits(0);
}

#[test]
fn the_words_after_retry_are_only_for_a_source_that_needs_them() {
    let desk = desk(&(command("gcc") + " {retry} -Dold=int"), NO_FIX);
    for (start, status) in [("int old;", 0), ("old count;", 0), ("old old;;(", 1)] {
        desk.write("work/frog.c", format!("{start}\n{}", correct()));
        run(&desk, &["check", "work", "--quick"]).exits(status);
    }

    desk.write("class/a/frog.c", "old main(void) { return 0; }\n");
    run(&desk, &["grade", "class", "-o", "out", "--quick"]).exits(0);
    let page = desk.read("out/reports/a.frog.html");
    assert!(
        page.contains("-o program || gcc -Wall frog.c -o program "),
        "{page}"
    );
}

#[test]
fn trouble_of_the_machine_is_no_compile_error() {
    for trouble in [
        "frog.c:9:1: fatal error: error writing to ./cc1.s: No space left on device",
        "gcc: fatal error: Killed signal terminated program cc1",
    ] {
        // This compiler works on the trivial program, and fails on the submission alone.
        let script = format!("grep -q Enter $0 && echo '{trouble}' >&2 && exit 1; gcc $0 -o $1");
        let words = ["sh", "-c", &script, "{source}", "{program}"];
        let desk = desk("", "");
        desk.write("course.toml", format!("[frog]\ncompile = {words:?}\n"))
            .write("work/frog.c", correct());
        let submission = run(&desk, &["check", "work"]).exits(3).submission();
        assert!(submission["score"].is_null());
        let message = submission["message"].to_string();
        assert!(message.contains("could not do its work"), "{message}");
    }
}
