//! What a table with little more than `source` makes of outputs and of case files.

use serde_json::json;

use super::{each, grade_class};
use crate::support::Desk;

/// The exercise `ex` with `keys` and `files`, and a student for each body of `main`.
fn course(keys: &str, files: &[(&str, &str)], mains: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write(
        "grader.toml",
        format!("[exercises.ex]\nsource = \"ex.c\"\n{keys}"),
    );
    for (name, text) in files {
        desk.write(&format!("cases/ex/{name}"), text);
    }
    for (number, main) in mains.iter().enumerate() {
        let text = format!(
            "#include <ctype.h>\n#include <stdio.h>\nint main(void) {{ int c; {main} return 0; }}\n"
        );
        desk.write(&format!("class/sample-{number}/ex.c"), text);
    }
    desk
}

fn scores(desk: &Desk) -> serde_json::Value {
    each(
        &grade_class(desk, &[]).exits(0).json()["submissions"],
        "score",
    )
}

#[test]
fn capitals_are_layout_only_in_what_the_program_has_in_quotes() {
    let files = [("1.in", "abc\n"), ("1.ans", "Next: BCD\n")];
    let mains = [
        r#"printf("next: "); while (isalpha(c = getchar())) putchar(toupper(c + 1));"#,
        r#"printf("Next: "); while (isalpha(c = getchar())) putchar(c + 1);"#,
    ];
    assert_eq!(scores(&course("", &files, &mains)), json!([80.0, 0.0]));
}

#[test]
fn a_tolerance_spares_a_measure_but_no_count_however_the_answer_ends_its_lines() {
    let files = [("1.in", ""), ("1.ans", "1000\r2.50\r")];
    let mains = [r#"puts("1000\n2.51");"#, r#"puts("1001\n2.50");"#];
    for keys in ["tolerance = 0.005", "tolerance = { absolute = 2 }"] {
        assert_eq!(scores(&course(keys, &files, &mains)), json!([100.0, 0.0]));
    }
}

#[test]
fn files_that_were_meant_as_cases_are_named_and_notes_are_not() {
    let notes = [
        "README.md",
        "input-format.md",
        "1.txt",
        "1.in.bak",
        "1.ans~",
    ];
    let mut files = vec![("1.in", ""), ("1.ans", "1\n")];
    files.extend(notes.map(|name| (name, "")));
    let desk = course("", &files, &[r#"puts("1");"#]);
    assert_eq!(scores(&desk), json!([100.0]));

    let strays = ["2.out", "2.in.txt", "input3.txt", "big_output.txt", "4.Ans"];
    for name in strays {
        desk.write(&format!("cases/ex/{name}"), "1\n");
    }
    let refused = grade_class(&desk, &[]).exits(2).complains(&strays);
    assert!(!notes.iter().any(|it| refused.stderr.contains(it)));
}
