//! The line behind a crash or a wrong answer, from the sanitizers.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::compile::corpus::{self, command, desk, run};
use crate::support::Desk;

const NO_FIX: &str = "find_fix = false";

fn causes_are_explained(compiler: &str, chosen: fn(&str) -> bool) {
    for program in corpus::graded_programs(&desk(&command(compiler), NO_FIX), "crash", chosen) {
        let crash = &program.result["crash"];
        if program.expected[0] == "-" {
            assert!(crash.is_null(), "{}: {crash}", program.name);
            continue;
        }
        program.assert_words(0, crash["message"].as_str().unwrap_or("no crash"));
        program.assert_place(crash);
        assert_eq!(crash["case"], "a");
    }
}

#[test]
#[ignore = "slow"]
fn each_cause_is_explained_with_gcc() {
    causes_are_explained("gcc", |_| true);
}

#[test]
#[ignore = "needs clang"]
fn each_form_of_report_is_read_from_clang() {
    causes_are_explained("clang", |name| {
        [
            "second-index",
            "through-a-parameter",
            "global",
            "endless-recursion",
        ]
        .contains(&name)
    });
}

#[test]
fn without_sanitizers_the_verdict_stands_alone() {
    // The address sanitizer cannot be linked statically.
    let desk = desk(&command("gcc -static"), NO_FIX);
    desk.write(
        "work/frog.c",
        "int main(void) { int *gap = 0; return *gap; }\n",
    );
    let submission = run(&desk, &["check", "work"]).exits(1).submission();
    assert_eq!(submission["cases"][0]["verdict"], "runtime-error");
    assert!(submission["crash"].is_null());
}

#[test]
fn trouble_of_the_machine_in_the_second_build_is_an_error() {
    let tools = Desk::new();
    let script =
        "#!/bin/sh\ncase \"$*\" in *-fsanitize=address*) kill -9 $$;; esac\nexec gcc \"$@\"\n";
    let compiler = tools.write("bin/cc", script).path("bin/cc");
    fs::set_permissions(&compiler, Permissions::from_mode(0o755)).unwrap();
    let desk = desk(&command(compiler.to_str().unwrap()), NO_FIX);
    desk.write(
        "work/frog.c",
        "int main(void) { int *gap = 0; return *gap; }\n",
    );
    let ran = run(&desk, &["check", "work"]).exits(3);
    assert!((ran.stdout + &ran.stderr).contains("the compiler could not do its work"));
}
