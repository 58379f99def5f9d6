//! `check --format junit` and `check --format github`.

pub mod course;

use roxmltree::{Document, Node};

use crate::support::{Desk, Ran, repo_text};
use course::{BROKEN, CONFIG, FORBIDDEN_ARRAY, NOISY, desk_with, library};

fn check(desk: &Desk, format: &str) -> Ran {
    let mut command = desk.command(&["check", "work", "--format", format]);
    Ran::of(command.env("GITHUB_STEP_SUMMARY", desk.path("summary.md")))
}

fn test_named<'a>(xml: &'a Document<'_>, name: &str) -> Node<'a, 'a> {
    let is_it = |node: &Node| node.has_tag_name("testcase") && node.attribute("name") == Some(name);
    xml.descendants()
        .find(is_it)
        .unwrap_or_else(|| panic!("no {name} in {}", xml.input_text()))
}

fn totals<'a>(xml: &'a Document<'_>) -> [&'a str; 3] {
    ["tests", "failures", "errors"].map(|name| xml.root_element().attribute(name).unwrap())
}

#[test]
fn junit_fails_exactly_the_tests_that_check_finds_fault_with() {
    let desk = desk_with(&library("strategy"));
    let passing = check(&desk, "junit").exits(0).stdout;
    assert_eq!(totals(&Document::parse(&passing).unwrap()), ["8", "0", "0"]);

    desk.write(
        "work/frog.c",
        format!("{FORBIDDEN_ARRAY}{}", library("strategy")),
    );
    let penalised = check(&desk, "junit").exits(1).stdout;
    let xml = Document::parse(&penalised).unwrap();
    assert_eq!(totals(&xml), ["8", "1", "0"]);
    let failure = test_named(&xml, "rule/no-2d-arrays")
        .first_element_child()
        .unwrap();
    assert!(failure.text().unwrap().contains("1 | int grid[2][2];"));
    assert!(penalised.contains(r#"<property name="score" value="80""#));
    assert!(penalised.contains(r#"<property name="arithmetic" value="100 − 20%"#));
}

#[test]
fn junit_is_valid_whatever_a_program_prints() {
    let desk = desk_with(NOISY);
    let text = check(&desk, "junit").exits(1).stdout;
    let xml = Document::parse(&text).unwrap();
    assert_eq!(totals(&xml), ["8", "5", "0"]);
    assert!(!text.contains("::") && !text.contains("##["), "{text}");
    let failure = test_named(&xml, "open/first")
        .first_element_child()
        .unwrap();
    assert_eq!(failure.attribute("type"), Some("wrong-answer"));
    assert!(
        failure
            .text()
            .unwrap()
            .contains(r"]]>\x00\x1b[2J\xff\u{ffff}"),
        "{text}"
    );
}

#[test]
fn junit_tells_a_students_failure_from_ours() {
    let desk = desk_with(BROKEN);
    let text = check(&desk, "junit").exits(1).stdout;
    let xml = Document::parse(&text).unwrap();
    let failure = test_named(&xml, "compile").first_element_child().unwrap();
    assert_eq!(failure.tag_name().name(), "failure");
    assert!(failure.text().unwrap().contains("undeclared"));

    desk.write("work/frog.c", "")
        .write("work/a/frog.c", BROKEN)
        .write("work/b/frog.c", NOISY);
    std::fs::remove_file(desk.path("work/frog.c")).unwrap();
    let text = check(&desk, "junit").exits(2).stdout;
    assert_eq!(totals(&Document::parse(&text).unwrap()), ["1", "0", "1"]);
    assert!(!text.contains(r#"name="score""#));
}

#[track_caller]
fn assert_annotates(ran: &Ran, start: &str) {
    assert!(
        ran.stdout.lines().any(|line| line.starts_with(start)),
        "no {start} in {}",
        ran.stdout
    );
}

#[test]
fn annotations_stand_on_the_source_line() {
    let desk = desk_with(BROKEN);
    assert_annotates(
        &check(&desk, "github").exits(1),
        "::error file=work/frog.c,line=3,",
    );

    let crashing = "int main(void)\n{\n    volatile int *nowhere = 0;\n    return *nowhere;\n}\n";
    desk.write("work/frog.c", format!("{FORBIDDEN_ARRAY}{crashing}"));
    let ran = check(&desk, "github").exits(1);
    assert_annotates(
        &ran,
        "::error file=work/frog.c,line=1,title=Rule no-2d-arrays (costs 20%25)::",
    );
    assert_annotates(&ran, "::error file=work/frog.c,line=5,title=Hint (crash)::");
}

#[test]
fn annotations_escape_a_path_and_keep_to_ten_of_a_level() {
    let unused: String = (0..30).map(|n| format!("    int unused{n};\n")).collect();
    let desk = desk_with("");
    desk.write(
        "a,b: 5%/frog.c",
        format!("int main(void)\n{{\n{unused}}}\n"),
    );
    desk.write(
        "a,b: 5%/the1.c",
        format!("int main(void)\n{{\n{unused}}}\n"),
    );
    let ran = desk
        .grader(&["check", "./a,b: 5%", "--quick", "--format", "github"])
        .exits(1);
    assert_annotates(&ran, "::warning file=a%2Cb%3A 5%25/frog.c,line=");
    assert_annotates(&ran, "::warning file=a%2Cb%3A 5%25/the1.c,line=");
    assert_eq!(
        ran.stdout
            .lines()
            .filter(|line| line.starts_with("::warning "))
            .count(),
        10
    );
}

#[test]
fn nothing_that_a_program_prints_becomes_a_command_or_markdown() {
    let desk = desk_with(NOISY);
    let ran = check(&desk, "github").exits(1);
    assert!(
        ran.stdout.contains("::add-mask::x"),
        "the output is shown: {}",
        ran.stdout
    );
    for line in ran.stdout.split_terminator(['\n', '\r']) {
        let (level, rest) = line.split_once(' ').unwrap();
        assert!(
            ["::error", "::warning", "::notice"].contains(&level),
            "{line}"
        );
        assert!(
            rest.starts_with("title=") || rest.starts_with("file="),
            "{line}"
        );
        assert!(!line.contains(char::is_control), "{line}");
    }
    assert!(!ran.stderr.contains("add-mask"));

    let summary = desk.read("summary.md");
    let (_, report) = summary.split_once("\n`````text\n").expect(&summary);
    let (report, after) = report.split_once("`````").unwrap();
    assert!(report.contains("````") && report.contains("<img"));
    assert_eq!(after.trim(), "");
}

#[test]
fn the_summary_has_the_score_the_hints_and_the_drawn_move() {
    let desk = desk_with(&library("fatal-jump-jump-1"));
    desk.write("summary.md", "An earlier step.\n");
    let text = desk.grader(&["check", "work"]).stdout;
    check(&desk, "github").exits(1);
    let summary = desk.read("summary.md");
    assert!(summary.starts_with("An earlier step.\n"));
    assert!(summary.contains("frog: 40 / 100\n"), "{summary}");
    assert!(summary.contains("[fatal-jump-jump]"), "{summary}");
    assert!(summary.contains(text.trim_end()), "{summary}");
}

#[test]
#[ignore = "slow"]
fn a_student_gets_the_line_of_a_fix_and_never_its_patch_or_a_flag() {
    let right = repo_text("tests/samples/sample-a/frog.c");
    let desk = desk_with(&right.replace("place >= 0", "place > 0"));
    desk.write("grader.toml", CONFIG);
    for format in ["github", "junit", "gradescope"] {
        let ran = check(&desk, format).exits(1);
        let shown = ran.stdout.clone() + &desk.read("summary.md");
        assert!(shown.contains("line 8"), "{shown}");
        assert!(
            !shown.contains("place >= 0")
                && !shown.contains("place &gt;= 0")
                && !shown.contains("near-miss"),
            "{shown}"
        );
        if format == "github" {
            assert_annotates(&ran, "::notice file=work/frog.c,line=8,title=Fix::");
        }
    }
}

#[test]
fn a_name_that_looks_like_a_command_stays_text_in_a_log() {
    let desk = desk_with("");
    desk.write("class/::error::x/frog.c", BROKEN)
        .write("class/-##[error]y/frog.c", BROKEN);
    for format in ["text", "junit"] {
        let ran = desk
            .grader(&["grade", "class", "-o", "out", "--format", format])
            .exits(0);
        let log = ran.stdout + &ran.stderr;
        assert!(log.contains("error]y"), "{log}");
        for line in log.lines() {
            assert!(
                !line.trim_start().starts_with("::") && !line.contains("##["),
                "{line}"
            );
        }
    }
}
