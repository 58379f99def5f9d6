//! What a student and a TA see of an exercise's wrong output.

use crate::html::run_again;
use crate::support::Desk;

const COURSE: &str = "[exercises.sum]\nsource = \"sum.c\"\nfind_fix = false\n";

/// Prints the sum of its input in `format`.
fn program(format: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{\n  int n, sum = 0;\n  \
         while (scanf(\"%d\", &n) == 1) sum += n;\n  printf(\"{format}\", sum);\n  return 0;\n}}\n"
    )
}

fn course() -> Desk {
    let desk = Desk::new();
    desk.write("grader.toml", COURSE)
        .write("cases/sum/none.in", "")
        .write("cases/sum/none.out", "the sum is 0\n")
        .write("cases/sum/two.in", "1\n2\n")
        .write("cases/sum/two.out", "the sum is 3\n");
    desk
}

#[track_caller]
fn assert_holds(report: &str, parts: &[&str]) {
    for part in parts {
        assert!(report.contains(part), "no {part:?} in: {report}");
    }
}

#[test]
fn every_format_marks_the_first_wrong_word() {
    let desk = course();
    desk.write("work/sum.c", program("the <b> is %d\\n"));
    let marked = "    - the <b> is 0\n          ^^^\n    + the sum is 0\n          ^^^\n";
    for format in ["text", "github", "junit", "gradescope"] {
        let arguments = [
            "check",
            "work",
            "--quick",
            "--html",
            "page.html",
            "--format",
            format,
        ];
        let report = (desk.grader(&arguments).stdout)
            .replace("%0A", "\n")
            .replace("\\n", "\n")
            .replace("&lt;", "<")
            .replace("&gt;", ">");
        assert_holds(
            &report,
            &[marked, "the input is empty", "against the answer"],
        );
        for word in ["legal", "move", "position", "field"] {
            assert!(!report.contains(word), "{word} in: {report}");
        }
    }
    assert_holds(
        &desk.read("page.html"),
        &[
            "the <mark>&lt;b&gt;</mark> is 0",
            "the <mark>sum</mark> is 0",
            "The input is empty.",
        ],
    );
}

#[test]
fn judge_shows_the_input_line_by_line_and_as_text() {
    let desk = course();
    desk.write("a.in", "6 / 3\n\x1B[2J\n")
        .write("a.ans", "2\n")
        .write("printed", "2 0\n");
    let ran = desk.grader(&["judge", "sum", "a.in", "printed"]).exits(1);
    assert_holds(
        &ran.stdout,
        &["    | 6 / 3\n    | \\x1b[2J\n", "    - 2 0\n        ^\n"],
    );
}

#[test]
fn a_huge_case_makes_a_small_report() {
    let desk = course();
    let numbers = "1 ".repeat(200_000);
    desk.write("cases/sum/none.in", &numbers)
        .write("cases/sum/none.out", &numbers)
        .write("work/sum.c", program("the sum is %d\\n"));
    let arguments = ["check", "work", "--quick", "--html", "page.html"];
    let report = desk.grader(&arguments).exits(1).stdout;
    assert!(report.len() < 2000, "{report}");
    let page = desk.read("page.html");
    assert!(page.contains("<mark>the</mark> sum is 200000") && page.len() < 50_000);
}

#[test]
fn the_command_on_a_page_runs_the_case_again_and_the_prompt_is_named() {
    let desk = course();
    let shared_source = format!("{COURSE}[exercises.total]\nsource = \"sum.c\"\n");
    let source = program("Numbers? the sum is %d\\n");
    desk.write("grader.toml", shared_source)
        .write("class/sample/sum.c", &source);
    let arguments = [
        "grade", "class", "-a", "sum", "-o", "out", "--quick", "--format", "json",
    ];
    let submission = desk.grader(&arguments).exits(0).submission();
    assert_eq!(submission["hints"][0]["name"], "extra-prompt");
    let page = desk.read(&format!("out/{}", submission["report"].as_str().unwrap()));
    let again = run_again(&page, "sum.c", &source).exits(0);
    assert_eq!(again.stdout, "Numbers? the sum is 0\n");
}

#[test]
fn a_program_that_gives_up_is_told_its_status() {
    let desk = course();
    desk.write("work/sum.c", "int main(void) { return 1; }\n");
    let report = desk.grader(&["check", "work", "--quick"]).exits(1).stdout;
    assert_holds(&report, &["the program ended with exit status 1\n"]);
}

#[test]
fn a_fix_that_adds_a_line_says_where_one_is_missing() {
    let desk = course();
    desk.write("grader.toml", COURSE.replace("false", "true"));
    let bare = program("the sum is %d\\n").replace("#include <stdio.h>\n", "");
    desk.write("work/sum.c", bare.replace("== 1", "!= EOF"));
    let report = desk.grader(&["check", "work"]).exits(1).stdout;
    assert_holds(&report, &["line is missing at the top of the source"]);
}

#[test]
fn the_case_that_is_shown_is_the_one_that_the_hint_speaks_of() {
    let desk = course();
    desk.write("cases/sum/three.in", "1\n2\n3\n")
        .write("cases/sum/three.out", "the sum is 6\n")
        .write("cases/sum/none.out", "there are no numbers\n")
        .write("cases/sum/four.in", "1\n2\n3\n4\n")
        .write("cases/sum/four.out", "the sum is 10\n")
        .write("work/sum.c", program("the sum is %d.0\\n"));
    let report = desk.grader(&["check", "work"]).exits(1).stdout;
    assert_holds(
        &report,
        &["[decimals]\n\ncase two: ", "verdict on none, three"],
    );
}
