//! `grader.toml` and case folders.

use crate::support::{Desk, repo_text};

/// A desk with a correct frog submission in `work/`, and a sample with its own prompts in `loose/`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("work/frog.c", repo_text("tests/samples/sample-a/frog.c"));
    desk.write("loose/frog.c", repo_text("tests/samples/sample-b/frog.c"));
    desk
}

#[test]
fn a_mistake_is_refused_with_its_line_and_cause() {
    let desk = desk();
    for (text, line, cause) in [
        ("[frog]\n\nlimit = {}", 3, "nearest known key is `limits`"),
        ("[frgo]", 1, "nearest known key is `frog`"),
        (
            "[frog.limits]\ncpu_sm = 1",
            2,
            "nearest known key is `cpu_ms`",
        ),
        (
            "[frog]\npenalties = { no-2d-array = 5 }",
            2,
            "`no-2d-arrays`",
        ),
        ("[frog]\ncredit = { presentaton = 5 }", 2, "`presentation`"),
        (
            "[frog]\ncredit = { layout = 101 }",
            2,
            "from 0 to 100, not 101",
        ),
        ("[frog]\nlimits = { cpu_ms = 0 }", 2, "`cpu_ms` must be"),
        (
            "[frog]\nlimits = { cpu_ms = \"1s\" }",
            2,
            "not the text \"1s\"",
        ),
        ("[frog]\ncompile = \"gcc\"", 2, "a list"),
        ("[frog]\ncompile = []", 2, "{source}"),
        ("[frog]\ncompile = [\"gcc\", \"{source}\"]", 2, "{program}"),
        ("[frog]\nsource = \"../x.c\"", 2, "file name"),
        ("[frog.groups.small]\npoints = -1", 2, "`points` must be"),
        ("[frog.groups.small]\npoints = nan", 2, "`points` must be"),
        ("[frog.groups.small]\nneeds = \"small\"", 2, "itself"),
        (
            "[frog.groups.small]\nneeds = \"larg\"",
            2,
            "nearest that has is `large`",
        ),
        ("\n[frog.groups.smal]\npoints = 1", 2, "has no cases"),
        ("future = 1\nschema = 2", 2, "newer grader"),
        ("schema = 1\n[frog", 2, "not valid TOML"),
        ("\nschema =\u{a0}1", 2, "schema =\\u{a0}1"),
    ] {
        desk.write("my.toml", text);
        let place = format!("my.toml, line {line}:");
        desk.grader(&["check", "work", "--config", "my.toml"])
            .exits(2)
            .complains(&[&place, cause]);
    }
    desk.grader(&["check", "work", "--config", "absent.toml"])
        .exits(2)
        .complains(&["absent.toml"]);
}

#[test]
fn a_file_overrides_only_its_keys_in_any_editors_form() {
    let desk = desk();
    desk.write("few/one.in", "2 3");
    let text = "[frog]\r\ncredit = { wording = 55 }";
    let utf16: Vec<u8> = format!("\u{FEFF}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        text.as_bytes().to_vec(),
        format!("\u{FEFF}{text}").into_bytes(),
        utf16,
    ] {
        desk.write("grader.toml", bytes);
        desk.write(
            "loose/frog.c",
            repo_text("tests/samples/sample-a/frog.c")
                .replace("Enter the number of frogs (N): ", ""),
        );
        let ran = desk
            .grader(&[
                "check", "loose", "--quick", "--cases", "few", "--format", "json",
            ])
            .exits(1);
        assert_eq!(ran.json()["config"], "grader.toml");
        assert_eq!(ran.submission()["score"], 55.0);
        assert_eq!(ran.submission()["cases"][0]["name"], "one");
        assert_eq!(ran.submission()["rules"].as_array().unwrap().len(), 3);
    }
}

#[test]
fn a_students_own_file_is_not_read_unasked() {
    let desk = desk();
    desk.write(
        "loose/grader.toml",
        "[frog]\ncredit = { presentation = 100 }",
    );
    desk.write("few/one.in", "2 3");
    let check = |extra: &[&str]| {
        let mut command = desk.command(
            &[
                &["check", "--quick", "--cases", "../few", "--format", "json"],
                extra,
            ]
            .concat(),
        );
        crate::support::Ran::of(command.current_dir(desk.path("loose"))).exits(1)
    };
    for path in [&[][..], &["frog.c"], &["../loose"]] {
        let ran = check(path).complains(&["grader.toml", "not read"]);
        assert_eq!(ran.json()["config"], "built-in");
        assert_eq!(ran.submission()["score"], 80.0);
    }
    assert_eq!(
        check(&["--config", "grader.toml"]).submission()["score"],
        100.0
    );
}

#[test]
fn cases_beside_the_file_replace_the_suite() {
    let desk = desk();
    desk.write("course/grader.toml", "[frog.groups.mine]\npoints = 12.5");
    desk.write("course/cases/frog/mine/a.in", "1 1")
        .write("course/cases/frog/mine/._a.in", "\0\x05");
    let check = || {
        desk.grader(&[
            "check",
            "work",
            "--config",
            "course/grader.toml",
            "--format",
            "json",
        ])
    };
    let submission = check().exits(0).submission();
    assert_eq!(
        (&submission["score"], &submission["max_score"]),
        (&12.5.into(), &12.5.into())
    );
    assert_eq!(submission["cases"].as_array().unwrap().len(), 1);

    desk.write("course/cases/frog/mine/b.in", "2\n11\n");
    check().exits(2).complains(&["b.in, line 2", "11"]);
    desk.write("course/cases/frog/mine/b.in", "2 2")
        .write("course/cases/frog/other/c.in", "2 2");
    check().exits(2).complains(&["c.in", "[frog.groups.other]"]);
}

#[test]
fn a_compiler_path_is_relative_to_the_file() {
    use std::os::unix::fs::PermissionsExt;
    let desk = desk();
    desk.write(
        "course/grader.toml",
        "[frog]\ncompile = [\"./cc\", \"{source}\", \"-o\", \"{program}\"]",
    );
    desk.write("course/cc", "#!/bin/sh\nexec gcc \"$@\"\n")
        .write("few/one.in", "2 3");
    std::fs::set_permissions(desk.path("course/cc"), PermissionsExt::from_mode(0o755)).unwrap();
    desk.grader(&[
        "check",
        "work",
        "--config",
        "course/grader.toml",
        "--cases",
        "few",
    ])
    .exits(0);
}

#[test]
#[ignore = "slow"]
fn init_gives_the_defaults_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("work/frog.c", repo_text("tests/samples/sample-d/frog.c"));
    desk.write("work/the1.c", repo_text("tests/samples/sample-c/the1.c"));
    let check = || {
        desk.grader(&["check", "work", "--quick", "--format", "json"])
            .exits(1)
            .json()
    };
    let before = check();
    desk.grader(&["init"]).exits(0);
    let after = check();
    assert_eq!(
        (&before["config"], &after["config"]),
        (&"built-in".into(), &"grader.toml".into())
    );
    assert_eq!(after["assignments"][0]["cases"], "cases/frog");
    assert_eq!(before["submissions"], after["submissions"]);
    assert_eq!(before["config_digest"], after["config_digest"]);

    desk.write("grader.toml", "# mine");
    desk.grader(&["init"])
        .exits(2)
        .complains(&["grader.toml", "never overwritten"]);
    desk.grader(&["cases", "generate", "--seed", "2", "."])
        .exits(2);
    assert_eq!(desk.read("grader.toml"), "# mine");
}

#[test]
fn verify_finds_a_wrong_answer_file_and_an_unfair_case() {
    let desk = Desk::new();
    desk.write("mine/easy.in", "3 sse ee e")
        .write("mine/easy.ans", "e e s\n e e\n  e\n\ns s e\n e e\n  e\n");
    let verify = || desk.grader(&["cases", "verify", "-a", "spider", "--cases", "mine"]);
    assert_eq!(verify().exits(0).stderr, "");

    desk.write("mine/dense.in", "6 sessse sesse sses sss ee e");
    assert!(
        verify()
            .exits(0)
            .complains(&["unfair: dense"])
            .stdout
            .contains("UNFAIR")
    );
    desk.write("class/sample/the1.c", "int main(void) { return 0; }");
    desk.grader(&["grade", "class", "--cases", "mine", "-o", "out"])
        .exits(0)
        .complains(&["unfair: dense"]);

    desk.write("mine/easy.ans", "No ideal field!\n");
    verify()
        .exits(2)
        .complains(&["easy.ans", "missed-solution"]);
}
