//! `file` and `source` in `adjustments.toml`.

use super::*;

/// Writes an entry for each of `entries`, after a first run has made the result folder.
fn adjust(desk: &Desk, entries: &[&str]) {
    let entry = |keys: &&str| format!("[[adjust]]\n{keys}\nreason = \"asked\"\n");
    desk.write(
        "out/adjustments.toml",
        entries.iter().map(entry).collect::<String>(),
    );
}

#[test]
fn the_ta_names_the_file_to_grade() {
    let desk = desk(&[
        ("two/frog.c", WRONG),
        ("two/new/frog.c", RIGHT),
        ("unnamed/a.c", WRONG),
        ("unnamed/b.c", RIGHT),
    ]);
    let json = results(&desk, &["class"]);
    assert_eq!(outcomes(&json), ["two: error", "unnamed: error"]);
    says(&student(&json, "two")["advice"], &["`file`"]);
    assert!(
        !student(&json, "two")["message"]
            .to_string()
            .contains("adjustments")
    );

    adjust(
        &desk,
        &[
            "id = \"two\"\nfile = \"new/frog.c\"",
            "id = \"unnamed\"\nassignment = \"frog\"\nfile = \"b.c\"",
        ],
    );
    let json = results(&desk, &["class"]);
    assert_eq!(student(&json, "two")["score"], 100.0);
    assert_eq!(student(&json, "unnamed")["case_score"], 100.0);
    assert_eq!(ignored(&json), ["two/frog.c", "unnamed/a.c"]);

    adjust(&desk, &["id = \"two\"\nfile = \"toad.c\""]);
    grade_one_case(&desk, &["class"]).exits(2).complains(&[
        "adjustments.toml, line",
        "toad.c",
        "new/frog.c",
    ]);
}

#[test]
fn an_earlier_attempt_comes_back_with_its_own_lateness() {
    let desk = desk(&[
        ("sample_11_900_frog.c", RIGHT),
        ("sample_LATE_11_950_frog-1.c", WRONG),
    ]);
    assert_eq!(outcomes(&results(&desk, &["class"])), ["sample: 0"]);
    adjust(&desk, &["id = \"sample\"\nfile = \"sample_11_900_frog.c\""]);
    let json = results(&desk, &["class"]);
    assert_eq!(outcomes(&json), ["sample: 100"]);
    assert_eq!(student(&json, "sample")["late"], false);
    assert_eq!(ignored(&json), ["sample_LATE_11_950_frog-1.c"]);
}

#[test]
fn a_corrected_copy_keeps_the_students_headers() {
    let desk = desk(&[("a/frog.c", b"#include \"all.h\"\n?"), ("a/all.h", RIGHT)]);
    assert_eq!(outcomes(&results(&desk, &["class"])), ["a: compile-error"]);
    desk.write("out/mended/a.c", "#include \"all.h\"\n");
    adjust(&desk, &["id = \"a\"\nsource = \"mended/a.c\""]);
    assert_eq!(outcomes(&results(&desk, &["class"])), ["a: 100"]);
}
