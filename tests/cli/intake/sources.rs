//! Choosing and cleaning one student's source.

use super::*;

fn check(desk: &Desk, args: &[&str]) -> Ran {
    desk.grader(&[&["check", "--cases", "one", "--format", "json"], args].concat())
}

#[test]
fn what_an_editor_adds_changes_nothing() {
    let text = str::from_utf8(RIGHT).unwrap();
    let wide = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let desk = desk(&[
        ("bom/frog.c", wide.as_bytes()),
        ("cr/frog.c", (text.replace('\n', "\r") + "\x1A").as_bytes()),
        (
            "legacy/frog.c",
            &[b"/* \xF6\xF0renci \xC7\xE0\xCD\xDC */\n", RIGHT].concat(),
        ),
        ("utf16/frog.c", &utf16),
    ]);
    let json = results(&desk, &["class"]);
    assert_eq!(
        outcomes(&json),
        ["bom: 100", "cr: 100", "legacy: 100", "utf16: 100"]
    );
}

#[test]
fn a_misnamed_source_is_graded_and_breaks_the_name_rule() {
    let names = [
        "frog.C",
        "Frog.c",
        "frog.c.txt",
        "frog (1).c",
        "frog.cpp",
        "lab4.c",
        "frog.txt",
    ];
    let desk = desk(&[]);
    for (id, name) in names.iter().enumerate() {
        desk.write(&format!("class/s{id}/{name}"), RIGHT);
    }
    let json = results(&desk, &["class"]);
    for (id, name) in names.iter().enumerate() {
        let student = student(&json, &format!("s{id}"));
        assert_eq!(student["case_score"], 100.0, "{name}");
        assert_eq!(student["score"], 0.0, "{name}");
        says(&student["rules"], &[name]);
    }
}

#[test]
fn the_source_is_found_among_other_files_with_what_it_includes() {
    let desk = desk(&[
        ("a/src/frog.c", b"#include \"../include/all.h\"\n"),
        (
            "a/include/all.h",
            b"\xEF\xBB\xBF# include \"parts/body.c\"\r\n",
        ),
        ("a/include/parts/body.c", RIGHT),
        ("a/src/frog", b"\x7FELF\0\0"),
        ("a/src/frog.c~", WRONG),
        ("a/.git/frog.c", WRONG),
        ("a/target/frog.c", WRONG),
        ("b/.vscode/frog.c", RIGHT),
        ("c/frog.c", b"#include \"../b/.vscode/frog.c\"\n"),
    ]);
    let json = results(&desk, &["class"]);
    assert_eq!(outcomes(&json), ["a: 100", "b: 100", "c: compile-error"]);
    assert_eq!(
        ignored(&json),
        ["a/.git", "a/src/frog", "a/src/frog.c~", "a/target"]
    );
    assert_eq!(
        check(&desk, &["class/a"]).exits(0).submission()["file"],
        "src/frog.c"
    );
}

#[test]
fn between_two_files_only_the_right_name_decides() {
    let desk = desk(&[
        ("copies/frog.c", RIGHT),
        ("copies/again/frog.c", RIGHT),
        ("helper/lab4.c", RIGHT),
        ("helper/helper.c", b"/* main() is in lab4.c */ int helper;"),
        ("named/frog.c", RIGHT),
        ("named/frog (1).c", WRONG),
        ("neither/Frog.c", RIGHT),
        ("neither/lab4.c", WRONG),
        ("saved/frog.c~", RIGHT),
        ("twice/frog.c", RIGHT),
        ("twice/old/frog.c", WRONG),
    ]);
    let json = results(&desk, &["class"]);
    assert_eq!(
        outcomes(&json),
        [
            "copies: 100",
            "helper: 0",
            "named: 100",
            "neither: error",
            "saved: error",
            "twice: error"
        ]
    );
    assert_eq!(student(&json, "helper")["case_score"], 100.0);
    says(&student(&json, "named")["notes"], &["frog (1).c"]);
    says(&student(&json, "neither")["message"], &["Frog.c", "lab4.c"]);
    says(
        &student(&json, "twice")["message"],
        &["frog.c and old/frog.c", "Keep only one"],
    );
}

#[test]
fn a_file_that_is_not_source_is_told_for_what_it_is() {
    let files: [(&str, &[u8]); 6] = [
        ("Word", &zip(&[("word/document.xml", RIGHT)])),
        ("RTF", &[b"{\\rtf1\\ansi\n", RIGHT].concat()),
        ("PDF", b"%PDF-1.7\n"),
        ("compiled", b"\x7FELF\x02\x01\x01\0"),
        ("binary", &(0..=255).collect::<Vec<u8>>()),
        ("empty", b"\xEF\xBB\xBF\r\n"),
    ];
    let desk = desk(&[("program/frog", b"\x7FELF\x02\x01\x01\0")]);
    for (what, bytes) in files {
        desk.write(&format!("class/{what}/frog.c"), bytes);
    }
    let json = results(&desk, &["class"]);
    for (what, _) in files {
        assert_eq!(student(&json, what)["status"], "compile-error");
        says(&student(&json, what)["message"], &["frog.c is", what]);
    }
    assert_eq!(student(&json, "program")["status"], "missing");
}

#[test]
fn a_file_named_outright_brings_its_headers_and_not_its_siblings() {
    let desk = desk(&[
        ("lab4.c", b"#include \"inc/all.h\"\n"),
        ("inc/all.h", RIGHT),
        ("frog.c", WRONG),
    ]);
    check(&desk, &["class/lab4.c"])
        .exits(2)
        .complains(&["-a frog"]);
    let submission = check(&desk, &["class/lab4.c", "-a", "frog"])
        .exits(1)
        .submission();
    assert_eq!(submission["id"], "lab4");
    assert_eq!(submission["case_score"], 100.0);
}

#[test]
fn check_takes_an_archive_and_a_program() {
    let desk = desk(&[
        ("work.zip", &zip(&[("work/frog.c", RIGHT)])),
        ("frog.c", RIGHT),
    ]);
    assert_eq!(
        check(&desk, &["class/work.zip"]).exits(0).submission()["id"],
        "work"
    );
    let mut gcc = std::process::Command::new("gcc");
    Ran::of(
        gcc.args(["frog.c", "-o", "frog"])
            .current_dir(desk.path("class")),
    )
    .exits(0);
    assert_eq!(
        check(&desk, &["class/frog"]).exits(0).submission()["score"],
        100.0
    );
}

#[test]
fn check_in_a_folder_without_source() {
    let desk = desk(&[("README.md", b"to do")]);
    check(&desk, &["class"])
        .exits(2)
        .complains(&["frog.c or the1.c"]);
    let submission = check(&desk, &["class", "-a", "frog"]).exits(1).submission();
    assert_eq!(submission["status"], "missing");
}
