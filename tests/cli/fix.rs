//! A program with a slip gets the fix that a TA would write, and no program gets a false one.
//!
//! A program in `tests/library/*/slips/` starts with `/* fix on line N: WHAT IS WRONG */`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Desk, Ran, repo, repo_text};

const FROG: &str = "tests/library/frog/correct/lookahead.c";

/// A desk on which a stuck program soon reaches its limit, and `--quick` still looks for the fix.
pub fn desk() -> Desk {
    let desk = Desk::new();
    let keys = "fix_fee = 10\nlimits = { cpu_ms = 200, output_kb = 64 }";
    desk.write("course.toml", format!("[frog]\n{keys}\n[spider]\n{keys}\n"));
    desk
}

/// What `check` reports for `program`, saved under the name `file`.
pub fn check(desk: &Desk, file: &str, program: impl AsRef<[u8]>, flags: &[&str]) -> Value {
    desk.write(file, program);
    let check = [
        "check",
        file,
        "--quick",
        "--show-fix",
        "--format",
        "json",
        "--config",
        "course.toml",
    ];
    let submission = desk.grader(&[&check, flags].concat()).submission();
    assert_ne!(submission["status"], "error", "{submission}");
    submission
}

fn fix_on(desk: &Desk, file: &str, program: impl AsRef<[u8]>, flags: &[&str]) -> Value {
    check(desk, file, program, flags)["fix"].take()
}

fn frog_fix(program: impl AsRef<[u8]>) -> Value {
    fix_on(&desk(), "frog.c", program, &[])
}

/// `program` with the first of each pair's left side changed to its right side.
pub fn changed(program: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(program.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "no {from:?}");
        text.replacen(from, to, 1)
    })
}

/// The lines that the patch of `fix` adds, without their indentation.
#[track_caller]
pub fn added(fix: &Value) -> Vec<&str> {
    let lines = fix["patch"].as_str().expect("a fix").lines().skip(2);
    lines
        .filter_map(|line| Some(line.strip_prefix('+')?.trim()))
        .collect()
}

#[test]
#[ignore = "searches every slip of the library"]
fn each_slip_of_the_library_is_mended_on_its_line() {
    for (assignment, file) in [("frog", "frog.c"), ("spider", "the1.c")] {
        for entry in fs::read_dir(repo(&format!("tests/library/{assignment}/slips"))).unwrap() {
            let path = entry.unwrap().path();
            let program = fs::read_to_string(&path).unwrap();
            let (line, _) = program["/* fix on line ".len()..].split_once(':').unwrap();
            let fix = fix_on(&desk(), file, &program, &[]);
            assert_eq!(
                fix["lines"],
                json!([line.parse::<u32>().unwrap()]),
                "{path:?}"
            );
            assert_eq!(fix["edits"], 1, "{path:?}");
            // `j+2>0` passes every case too, but reads before the start of a row.
            if path.ends_with("strict-bound.c") {
                assert!(added(&fix)[0].starts_with("if (j-2>=0 &&"), "{fix}");
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_fix_is_the_same_with_any_number_of_workers() {
    let program = repo_text("tests/library/frog/slips/swapped-counts.c");
    let [one, four] = ["1", "4"].map(|jobs| fix_on(&desk(), "frog.c", &program, &["-j", jobs]));
    assert_eq!(added(&one), ["setup(goal, 'o', M, 'x', N);"]);
    assert_eq!(one, four);
}

#[test]
#[ignore = "slow"]
fn what_stops_the_compiler_is_mended() {
    let right = repo_text(FROG);
    let conio = ("<string.h>\n", "<string.h>\n#include <conio.h>\n");
    for (changes, expected) in [
        (
            &[("frogs, toads;", "frogs, toads")][..],
            &["int frogs, toads;"][..],
        ),
        (&[("return 1;\n}\n", "return 1;\n")], &["}"]),
        (&[("&toads", "&toad")], &["scanf(\"%d\", &toads);"]),
        (&[("\"_\"", "“_”")], &["strcat(state, \"_\");"]),
        (
            &[
                conio,
                ("    return 0;\n}", "    getch();\n    return 0;\n}"),
            ],
            &[],
        ),
    ] {
        let fix = frog_fix(changed(&right, changes));
        assert_eq!(added(&fix), expected, "{changes:?}");
        assert_eq!(fix["edits"], 1, "{changes:?}");
    }
}

#[test]
#[ignore = "slow"]
fn three_slips_are_mended_one_after_another_and_four_are_not() {
    let slips = [
        ("frogs, toads;", "frogs, toads"),
        ("frogs-- > 0", "frogs-- >= 0"),
        ("toads (M): ", "toads: "),
        ("strcpy(state, trial);", "strcpy(state, trial)"),
    ];
    let fix = frog_fix(changed(&repo_text(FROG), &slips[..3]));
    assert_eq!(
        (&fix["lines"], &fix["edits"]),
        (&json!([22, 25, 27]), &json!(3))
    );
    assert_eq!(frog_fix(changed(&repo_text(FROG), &slips)), Value::Null);
}

#[test]
#[ignore = "slow"]
fn an_array_grows_until_the_sanitizers_are_content() {
    let program = repo_text("tests/library/frog/correct/backtracker.c");
    let fix = frog_fix(changed(
        &program,
        &[("row[22], goal[22]", "row[16], goal[16]")],
    ));
    assert_eq!(added(&fix), ["char row[32], goal[32];"]);
}

#[test]
#[ignore = "slow"]
fn a_program_without_a_solution_in_it_gets_no_fix() {
    let prompts = "#include <stdio.h>\nint main(void) {\n    int n, m;\n    \
        printf(\"Enter the number of frogs (N): \");\n    scanf(\"%d\", &n);\n    \
        printf(\"Enter the number of toads (M): \");\n    scanf(\"%d\", &m);\n    return 0;\n}\n";
    for program in ["int main(void) { return 0; }\n", "int main(", prompts] {
        assert_eq!(frog_fix(program), Value::Null, "{program}");
    }
}

#[test]
fn an_edit_that_suits_only_the_cases_is_no_fix() {
    let desk = desk();
    desk.write("few/one.in", "1\n1\n");
    let answer = repo_text("cases/frog/single/n01-m01.ans").replace('\n', "\\n");
    let program = format!("#include <stdio.h>\nint main(void) {{ printf(\"{answer}\") }}\n");
    assert_eq!(
        fix_on(&desk, "frog.c", program, &["--cases", "few"]),
        Value::Null
    );
}

/// Two programs differ only in the size of `offset`. The likeliest edit, `<=`, passes every case
/// in both, but in the second it reads past the end of `offset`.
#[test]
#[ignore = "slow"]
fn an_edit_that_reads_outside_an_array_is_no_fix() {
    let fix_with = |size: u32| {
        let counted = format!(
            "int rounds = 0;\n    static volatile int offset[{size}];\n    \
             for (int i = 0, last = 1; i < last; i++) rounds += 1 + 0 * offset[i];\n    \
             if (rounds != 2) return 0;\n    int frogs, toads;"
        );
        let fix = frog_fix(changed(
            &repo_text(FROG),
            &[("int frogs, toads;", &counted)],
        ));
        added(&fix).concat()
    };
    assert!(fix_with(2).contains("i <= last"));
    let other = fix_with(1);
    assert!(!other.contains("i <= last"), "{other}");
}

/// Asserts that `program` gets one hint, which holds `words`, and a fix that adds only `line`.
#[track_caller]
fn assert_repair(program: &str, words: &str, line: &str) {
    let submission = check(&desk(), "frog.c", program, &[]);
    let [hint] = &submission["hints"].as_array().unwrap()[..] else {
        panic!("{submission}");
    };
    assert!(hint["message"].as_str().unwrap().contains(words), "{hint}");
    assert_eq!(added(&submission["fix"]), [line], "{words}");
}

#[test]
fn a_name_of_a_standard_header_gets_that_header_in_hint_and_fix() {
    for (statement, header) in [
        ("long most = LONG_MAX;", "limits.h"),
        ("uint8_t small = 0;", "stdint.h"),
        // Only gcc knows this one.
        ("errno = 0;", "errno.h"),
    ] {
        let added = format!("int frogs, toads;\n    {statement}");
        let program = changed(&repo_text(FROG), &[("int frogs, toads;", &added)]);
        let include = format!("#include <{header}>");
        assert_repair(&program, &include, &include);
    }
}

#[test]
fn a_hint_names_a_spelling_only_if_the_fix_agrees() {
    let right = repo_text(FROG);
    let fixed = "scanf(\"%d\", &toads);";
    let misspelt = changed(&right, &[("&toads", "&toadz")]);
    assert_repair(&misspelt, "Did you mean toads", fixed);
    let decoy = [
        ("&toads", "&toadzz"),
        ("frogs, toads;", "frogs, toads, toadz;"),
    ];
    assert_repair(&changed(&right, &decoy), "Check its spelling", fixed);
}

#[test]
fn a_semicolon_that_a_header_lacks_is_not_blamed_on_the_main_file() {
    for header in ["int play(int n)\n", "struct move { int from, to; }\n"] {
        let desk = desk();
        desk.write("moves.h", format!("/* moves */\n{header}"));
        let include = ("<string.h>\n", "<string.h>\n#include \"moves.h\"\n");
        let submission = check(&desk, "frog.c", changed(&repo_text(FROG), &[include]), &[]);
        for finding in [&submission["hints"][0], &submission["diagnostics"][0]] {
            let place = (&finding["file"], &finding["line"]);
            assert_eq!(place, (&json!("moves.h"), &json!(2)), "{submission}");
        }
        assert_eq!(submission["hints"][0]["name"], "missing-semicolon");
        assert_eq!(submission["fix"], Value::Null);
    }
}

#[test]
#[ignore = "needs patch"]
fn the_patch_applies_to_the_file_as_it_was_saved() {
    let slips = [
        ("\"x_\", \"_x\"));", "\"x_\", \"_x\"))"),
        ("frogs, toads;", "frogs, toads"),
    ];
    let right = repo_text(FROG);
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| text.trim_end().into(),
        |text| {
            let (head, tail) = text.split_once("    char state[32]").unwrap();
            [
                head.as_bytes(),
                b"    /* kurba\xf0a */\n    char state[32]",
                tail.as_bytes(),
            ]
            .concat()
        },
    ];
    for form in forms {
        let desk = desk();
        let fix = fix_on(&desk, "frog.c", form(&changed(&right, &slips)), &[]);
        desk.write("fix.diff", fix["patch"].as_str().expect("a fix"));
        let mut patch = Command::new("patch");
        Ran::of(patch.args(["-i", "fix.diff"]).current_dir(desk.path(""))).exits(0);
        assert_eq!(fs::read(desk.path("frog.c")).unwrap(), form(&right));
    }
}

#[test]
fn two_inputs_that_are_read_the_wrong_way_round_change_places() {
    let fix = frog_fix(repo_text("samples/sample-d/frog.c"));
    assert_eq!(
        added(&fix),
        ["scanf(\"%d\", &frogCount);", "scanf(\"%d\", &toadCount);"]
    );
}

#[test]
fn each_new_prompt_stands_where_the_old_one_stood() {
    let fix = frog_fix(repo_text("samples/sample-b/frog.c"));
    let prompts =
        ["frogs (N)", "toads (M)"].map(|it| format!("printf(\"Enter the number of {it}: \");"));
    assert_eq!(added(&fix), prompts);
}
