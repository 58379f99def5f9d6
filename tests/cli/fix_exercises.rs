//! Fixes for an exercise are held against its solution, and mend what real students get wrong.

use std::process::Command;

use serde_json::Value;

use crate::fix::{added, changed};
use crate::support::{Desk, Ran};

/// A program with `body` as its `main`.
fn program(body: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{\n{body}    return 0;\n}}\n")
}

const TRIANGLE: &str = r#"    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    if (a + b <= c || a + c <= b || b + c <= a)
        printf("No triangle.\n");
    else
        printf("The perimeter is %d.\n", a + b + c);
"#;
const TRIANGLES: &[(&str, &str)] = &[
    ("3 4 5\n", "The perimeter is 12.\n"),
    ("2 3 5\n", "No triangle.\n"),
    ("8 2 3\n", "No triangle.\n"),
    ("6 6 5\n", "The perimeter is 17.\n"),
];

const MEAN: &str = r#"    int count, number, sum = 0, i;
    scanf("%d", &count);
    for (i = 0; i < count; i++) {
        scanf("%d", &number);
        sum += number;
    }
    printf("%.2f\n", (double)sum / count);
"#;
const MEANS: &[(&str, &str)] = &[
    ("2\n3 4\n", "3.50\n"),
    ("3\n1 9 6\n", "5.33\n"),
    ("4\n2 2 8 4\n", "4.00\n"),
];

const SOLVED: &str = "solution = \"solution.c\"";

/// What `check` finds for `body`, in an exercise with `keys` whose solution is `right`.
fn fix(right: &str, cases: &[(&str, &str)], keys: &str, body: &str) -> Value {
    check(&course(right, cases, keys), body, "json").submission()["fix"].take()
}

fn course(right: &str, cases: &[(&str, &str)], keys: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "course.toml",
        format!("[exercises.one]\nsource = \"one.c\"\nfix_fee = 10\n{keys}\n"),
    )
    .write("solution.c", program(right));
    for (number, (input, answer)) in cases.iter().enumerate() {
        desk.write(&format!("cases/one/{number}.in"), input)
            .write(&format!("cases/one/{number}.ans"), answer);
    }
    desk
}

fn check(desk: &Desk, body: &str, format: &str) -> Ran {
    desk.write("one.c", program(body));
    desk.grader(&[
        "check",
        "one.c",
        "--config",
        "course.toml",
        "--quick",
        "--show-fix",
        "--format",
        format,
    ])
}

/// The cases show only the first of the three slips.
#[test]
fn a_fix_that_a_neighbouring_input_refutes_is_searched_on_from() {
    let flat = changed(
        TRIANGLE,
        &[
            ("b <= c", "b < c"),
            ("c <= b", "c < b"),
            ("c <= a", "c < a"),
        ],
    );
    let fix = fix(TRIANGLE, TRIANGLES, SOLVED, &flat);
    assert_eq!(added(&fix), ["if (a + b <= c || a + c <= b || b + c <= a)"]);
    assert!(fix["checked_inputs"].as_u64().unwrap() > 100, "{fix}");
}

#[test]
fn a_generator_gives_the_fresh_inputs_and_its_failure_is_an_error() {
    let desk = course(
        TRIANGLE,
        TRIANGLES,
        &format!("{SOLVED}\ngenerator = \"generator.c\""),
    );
    let slip = changed(TRIANGLE, &[("b <= c", "b < c"), ("c <= a", "c < a")]);
    desk.write("generator.c", program("    puts(\"50 20 30\");\n"));
    let fix = check(&desk, &slip, "json").submission()["fix"].take();
    assert_eq!(added(&fix), ["if (a + b <= c || a + c <= b || b + c <= a)"]);
    assert_eq!(fix["checked_inputs"], 1);

    desk.write("generator.c", program("    return 1;\n"));
    check(&desk, &slip, "json")
        .exits(3)
        .complains(&["generator.c"]);
}

#[test]
fn without_a_solution_the_reader_is_told_that_only_the_cases_were_tried() {
    let slip = changed(TRIANGLE, &[("b <= c", "b < c")]);
    let words = |keys| {
        let report = check(&course(TRIANGLE, TRIANGLES, keys), &slip, "text").stdout;
        report.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert!(words("").contains("checked on the cases alone"));
    assert!(words(SOLVED).contains("inputs besides the cases"));
}

/// This program reads to the end of its input, so it differs from the solution wherever a changed
/// count no longer fits. It also refuses a count of 0, which the solution does not look out for.
#[test]
fn an_invalid_neighbour_does_not_throw_out_a_true_fix() {
    let body = r#"    int count, number, sum = 1;
    scanf("%d", &count);
    if (count < 2) return puts("Too few.");
    while (scanf("%d", &number) == 1)
        sum += number;
    printf("%.2f\n", (double)sum / count);
"#;
    let fix = fix(MEAN, MEANS, SOLVED, body);
    assert_eq!(added(&fix), ["int count, number, sum = 0;"]);
}

#[test]
fn all_printed_text_is_mended_in_one_edit() {
    let own_words = [
        (
            "    scanf",
            "    printf(\"Give three sides: \");\n    scanf",
        ),
        ("No triangle.\\n", "not a triangle"),
        ("The perimeter is %d.\\n", "perimeter=%d"),
    ];
    let fix = fix(
        TRIANGLE,
        TRIANGLES,
        "compare = \"exact\"",
        &changed(TRIANGLE, &own_words),
    );
    let expected = [
        r#"printf("No triangle.\n");"#,
        r#"printf("The perimeter is %d.\n", a + b + c);"#,
    ];
    assert_eq!(added(&fix), expected);
    assert_eq!(
        (&fix["edits"], fix["lines"].as_array().unwrap().len()),
        (&1.into(), 3)
    );
}

#[test]
fn a_separator_after_the_last_item_goes() {
    let body = r#"    int n, i;
    scanf("%d", &n);
    for (i = 1; i <= n; i++) {
        printf("%d ", i * i);
    }
    printf("\n");
"#;
    let fix = fix(
        body,
        &[("2", "1 4\n"), ("4", "1 4 9 16\n")],
        "compare = \"exact\"",
        body,
    );
    assert_eq!(
        added(&fix),
        [r#"if (i > 1) printf(" ");"#, r#"printf("%d", i * i);"#]
    );
}

#[test]
fn no_fix_holds_an_answer() {
    let body = "    printf(\"to do\\n\");\n";
    for answer in ["42\n", "The answer is yes.\n"] {
        assert_eq!(
            fix(body, &[("7\n", answer)], "", body),
            Value::Null,
            "{answer}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn slips_that_gain_no_case_alone_are_mended_together() {
    let slips = [
        ("i = 0", "i = 1"),
        ("(double)sum", "sum"),
        ("%.2f", "mean: %.2f"),
    ];
    let body = changed(MEAN, &slips).replace("sum / count", "1.0 * (sum / count)");
    let fix = fix(MEAN, MEANS, SOLVED, &body);
    assert_eq!(fix["lines"], serde_json::json!([5, 9]), "{fix}");
}

#[test]
fn a_missing_operand_comes_from_the_solution_in_the_students_names() {
    let body = TRIANGLE
        .replace(" || b + c <= a", "")
        .replace("a, b, c", "x, y, z");
    let body = changed(
        &body,
        &[
            ("&a, &b, &c", "&x, &y, &z"),
            ("a + b <= c || a + c <= b", "x + y <= z || x + z <= y"),
            ("a + b + c", "x + y + z"),
        ],
    );
    let fix = fix(TRIANGLE, TRIANGLES, SOLVED, &body);
    assert_eq!(added(&fix), ["if (x + y <= z || x + z <= y || y + z <= x)"]);
}

/// Some inputs end in a newline and some do not, so no change of the printed text is enough.
#[test]
fn the_newline_that_fgets_keeps_is_cut_off() {
    let right = r#"    char line[80] = "";
    scanf("%79[^\n]", line);
    printf("%s\n", line);
"#;
    let cases = [("one two\n", "one two\n"), ("three", "three\n")];
    let cut = r#"line[strcspn(line, "\n")] = '\0';"#;
    let strict = r#"compile = ["gcc", "-Werror", "{source}", "-o", "{program}"]"#;
    let keys = format!("{SOLVED}\ncompare = \"exact\"\n{strict}");
    let slip = right.replace(r#"scanf("%79[^\n]", line)"#, "fgets(line, 80, stdin)");
    let fixed = fix(right, &cases, &keys, &slip);
    assert_eq!(added(&fixed), ["#include <string.h>", cut]);

    let fixed = fix(right, &cases, &keys, &slip.replace(r"%s\n", "%s"));
    let print = r#"printf("%s\n", line);"#;
    assert_eq!(added(&fixed), ["#include <string.h>", cut, print]);
}

/// The lines of `body` after its fix.
#[track_caller]
fn mended(right: &str, cases: &[(&str, &str)], keys: &str, body: &str) -> String {
    let desk = course(right, cases, keys);
    let fix = check(&desk, body, "json").submission()["fix"].take();
    desk.write("fix.patch", fix["patch"].as_str().expect(body));
    let mut patch = Command::new("patch");
    Ran::of(
        patch
            .args(["one.c", "fix.patch"])
            .current_dir(desk.path("")),
    )
    .exits(0);
    desk.read("one.c")
}

#[test]
fn a_word_in_the_answers_costs_no_fresh_inputs() {
    let checked = |word: &str| {
        let right = TRIANGLE.replace("perimeter", word);
        let answers = TRIANGLES.iter().map(|it| it.1.replace("perimeter", word));
        let answers: Vec<String> = answers.collect();
        let cases: Vec<_> = (TRIANGLES.iter().zip(&answers))
            .map(|(case, answer)| (case.0, &**answer))
            .collect();
        let slip = changed(&right, &[("b + c)", "b - c)")]);
        fix(&right, &cases, SOLVED, &slip)["checked_inputs"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(checked("financial info"), checked("perimeter"));
}

const WEEKS: &str = r#"    int n;
    scanf("%d", &n);
    printf("%d %d\n", n / 7, n % 7);
"#;

#[test]
fn layout_is_mended_as_a_person_would() {
    let cases = [("9", "1 2\n"), ("75", "10 5\n")];
    for slip in [
        ("%d %d", "%d%d"),
        ("    int n", "    puts(\"\");\n    int n"),
        ("    scanf", "    printf(\"%s\", \"\\n\");\n    scanf"),
    ] {
        assert_eq!(
            mended(WEEKS, &cases, "", &changed(WEEKS, &[slip])),
            program(WEEKS)
        );
    }
}

const ASKING: &str = r#"    int a, b;
    printf("Enter a width: ");
    scanf("%d", &a);
    printf("Enter a height: ");
    scanf("%d", &b);
    printf("Area: %d\n", a * b);
"#;
const WIDTH: &str = "    printf(\"Enter a width: \");\n";
const HEIGHT: &str = "    printf(\"Enter a height: \");\n";

/// Asserts that `body` is made into `right`, whether or not that is named as the solution.
#[track_caller]
fn assert_prompts(right: &str, opening: &str, body: &str) {
    let answers = [format!("{opening}6\n"), format!("{opening}20\n")];
    let cases = [("2 3", &*answers[0]), ("4 5", &answers[1])];
    for keys in ["", SOLVED] {
        assert_eq!(mended(right, &cases, keys, body), program(right), "{keys}");
    }
}

#[test]
fn a_missing_prompt_is_put_before_its_read() {
    let opening = "Enter a width: Enter a height: Area: ";
    assert_prompts(ASKING, opening, &changed(ASKING, &[(HEIGHT, "")]));
    let terse = ASKING.replace("Enter a ", "");
    let silent = changed(ASKING, &[(WIDTH, ""), (HEIGHT, "")]);
    assert_prompts(&terse, "width: height: Area: ", &silent);
    let right = changed(ASKING, &[("a height", "a width")]);
    let opening = "Enter a width: Enter a width: Area: ";
    assert_prompts(&right, opening, &changed(ASKING, &[(HEIGHT, "")]));
}

#[test]
fn a_prompt_in_a_loop_gets_its_braces() {
    let right = r#"    int v[2];
    for (int i = 0; i < 2; i++) {
        printf("Side? ");
        scanf("%d", &v[i]);
    }
    printf("%d\n", v[0] * v[1]);
"#;
    let slips = [(" {\n        printf(\"Side? \");", ""), ("    }\n", "")];
    assert_prompts(right, "Side? Side? ", &changed(right, &slips));
}

#[test]
fn a_prompt_too_many_is_deleted_and_never_becomes_a_label() {
    let body = changed(ASKING, &[("Area: ", "")]);
    let silent = changed(ASKING, &[(WIDTH, ""), (HEIGHT, "")]);
    assert_prompts(&silent, "Area: ", &body);
    let once = changed(ASKING, &[("a width", "width and height"), (HEIGHT, "")]);
    assert_prompts(&once, "Enter width and height: Area: ", &body);
}

/// gcc 14 and later refuse a call without its header, and earlier ones warn of it.
#[test]
fn an_edit_brings_its_header() {
    let body = r#"    char word[9];
    scanf("%8s", word);
    printf("%d\n", word == "yes");
"#;
    let cases = [("yes", "1\n"), ("no", "0\n"), ("yet", "0\n")];
    let strict = r#"compile = ["gcc", "-Werror=implicit-function-declaration", "{source}", "-o", "{program}"]"#;
    for keys in ["", strict] {
        let compared = r#"printf("%d\n", strcmp(word, "yes") == 0);"#;
        assert_eq!(
            added(&fix(body, &cases, keys, body)),
            ["#include <string.h>", compared]
        );
    }
}

#[test]
fn a_new_brace_goes_before_a_comment() {
    let right = r#"    int n, sum = 0, rounds = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) { // each round
        sum += i;
        rounds += 2;
    }
    printf("%d %d\n", sum, rounds);
"#;
    let body = changed(right, &[("{ //", "//"), ("    }\n", "")]);
    let cases = [("3", "3 6\n"), ("4", "6 8\n")];
    assert_eq!(mended(right, &cases, "", &body), program(right));
}
