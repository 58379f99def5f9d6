//! A student's page.

use std::fs;

use super::browser::Browser;
use super::{PAGE_LIMIT, PHONE, assert_says, check, run_again, slipped_program, words};
use crate::ci_formats::course::{BROKEN, CONFIG, NOISY, desk_with, hide_extra, library};
use crate::support::{Desk, repo_text};

#[test]
#[ignore = "needs Chromium"]
fn what_a_student_wrote_stays_text_and_right_answers_are_called_right() {
    let markup = "<img src=x onerror=alert(1)>";
    let name = format!("{markup}\"'&amp;{}", "w".repeat(80));
    let desk = desk_with("");
    desk.write(
        &format!("{name}/frog.c"),
        format!("int grid[2][2]; // </code>{markup}\n{NOISY}"),
    );
    check(&desk, &[&name]);
    let mut browser = Browser::start();
    browser.open(&desk.path("page.html"), PHONE);
    assert_eq!(browser.texts("h1"), [name]);
    assert!(browser.texts(".problem .source").concat().contains(markup));
    assert_eq!(browser.texts(".listing i"), [format!("// </code>{markup}")]);
    let streams = browser.texts(".streams .output").concat();
    assert!(
        streams.contains(markup) && streams.contains(r"\x00\x1b[2J\xff"),
        "{streams}"
    );
    assert_eq!(
        browser.eval("[document.images.length, document.scripts.length].join()"),
        "0,1"
    );
    browser.assert_untroubled();

    // Right answers with a space between the squares.
    let spaced = repo_text("tests/samples/sample-a/frog.c").replace(
        r#"printf("%s\n", row);"#,
        r#"for (char *it = row; *it; it++) printf("%c%c", *it, it[1] ? ' ' : '\n');"#,
    );
    desk.write("spaced/frog.c", spaced);
    check(&desk, &["spaced"]);
    browser.open(&desk.path("page.html"), PHONE);
    assert_eq!(browser.texts(".total"), ["80 / 100"]);
    assert_eq!(
        browser.texts(".badges .mixed"),
        ["5 of 5 cases right, 5 with a flaw in the printing"]
    );
    assert!(browser.texts(".badges .bad").is_empty());
    assert_eq!(browser.texts(".legend span"), ["· is a space"]);

    desk.write("right/frog.c", library("strategy"))
        .grader(&["check", "right", "--case", "first", "--html", "page.html"])
        .exits(0);
    browser.open(&desk.path("page.html"), PHONE);
    assert_eq!(browser.texts(".failures h2"), ["The case"]);
}

#[test]
#[ignore = "slow"]
fn a_page_stays_small_when_every_case_floods() {
    // Quotes are the dearest characters in HTML. Some runs end by a signal, to fail in more ways.
    let flood = r#"#include <stdio.h>
        #include <signal.h>
        #include <string.h>
        int main(void)
        {
            static char line[2000];
            int n, lines;
            scanf("%d", &n);
            memset(line, '"', sizeof line - 1);
            for (lines = 0; lines < 200; lines++)
                fprintf(stderr, "%s\n", line), puts(line);
            if (n % 2)
                raise(n % 3 ? n % 5 ? SIGSEGV : SIGFPE : SIGABRT);
            for (;;)
                puts(line);
        }"#;
    let desk = Desk::new();
    desk.write("work/frog.c", flood).write("work/the1.c", flood);
    let page = check(&desk, &["work"]);
    assert!(page.contains("output-limit") && page.contains("&quot;&quot;"));
    assert!(page.len() < PAGE_LIMIT, "{} bytes", page.len());
}

#[test]
#[ignore = "slow"]
fn a_page_holds_no_hidden_input_and_no_classmate() {
    let desk = desk_with("");
    hide_extra(&desk);
    let source = library("fatal-jump-jump-1");
    desk.write("class/sample-one/frog.c", &source)
        .write("class/sample-twin/frog.c", &source)
        .write("class/sample-broken/frog.c", BROKEN);
    desk.grader(&["grade", "class", "-o", "out"]).exits(0);
    desk.write(
        "out/adjustments.toml",
        "[[adjust]]\nid = 'sample-one'\nsettle = 'copy'\nreason = 'They sat together.'",
    );
    desk.grader(&["grade", "class", "-o", "out"]).exits(0);
    let mut pages: Vec<_> = fs::read_dir(desk.path("out/reports"))
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    pages.sort();
    let [broken, one, _] = [0, 1, 2].map(|index| fs::read_to_string(&pages[index]).unwrap());
    assert!(broken.contains("does not compile") && broken.contains("return nothing;"));
    assert!(one.contains("sample-one") && one.contains("extra/hidden-02"));
    for private in [
        "sample-twin",
        "sample-broken",
        "secret",
        "xxxxxxxx",
        "together",
        "near-miss",
        "[[adjust",
    ] {
        assert!(!one.contains(private), "{private}");
    }
}

#[test]
fn a_long_suite_is_listed_only_as_far_as_there_is_room() {
    let desk = desk_with(NOISY);
    for number in 0..500 {
        desk.write(&format!("many/{}{number}.in", "&".repeat(240)), "1 1");
    }
    let page = check(&desk, &["work", "--cases", "many"]);
    assert!(page.contains("0 of 500 cases accepted") && page.contains("more cases, left out"));
    assert!(page.len() < PAGE_LIMIT, "{} bytes", page.len());
}

#[test]
fn run_it_again_needs_only_the_students_own_file() {
    let (desk, source) = (desk_with(""), slipped_program());
    hide_extra(&desk);
    desk.write("class/e1/frog.c", &source);
    desk.grader(&["grade", "class", "-o", "out", "--quick"])
        .exits(0);
    let ran = run_again(&desk.read("out/reports/e1.frog.html"), "frog.c", &source).exits(0);
    assert_says(&ran.stdout, &[": xxo\n_xo\n"], &[]);

    // The built-in cases, and a hidden one.
    let desk = Desk::new();
    desk.copy("cases", "course/cases");
    let config = repo_text("grader.toml") + "\n[frog.groups.secret]\npoints = 10\nhidden = true\n";
    desk.write("course/grader.toml", config)
        .write("course/cases/frog/secret/one.in", "2 3")
        .write("class/e1/frog.c", &source);
    desk.grader(&[
        "grade",
        "class",
        "-o",
        "out",
        "--quick",
        "--config",
        "course/grader.toml",
    ])
    .exits(0);
    let ran = run_again(&desk.read("out/reports/e1.frog.html"), "frog.c", &source).exits(1);
    assert_says(&ran.stdout, &["wrong-answer"], &[]);
}

#[test]
fn a_page_holds_no_path_of_the_tas_and_no_advice_for_them() {
    let desk = desk_with("");
    let home = desk.path("").display().to_string();
    let compile =
        format!("frog.compile = ['gcc', '-I', '{home}cases', '{{source}}', '-o', '{{program}}']");
    desk.write("grader.toml", format!("{compile}\n{CONFIG}"))
        .write("class/e1/frog.c", slipped_program())
        .write("class/e1/grader.toml", "")
        .write("class/e2/a/frog.c", BROKEN)
        .write("class/e2/b/frog.c", slipped_program());
    desk.grader(&[
        "grade",
        "class",
        "-o",
        "out",
        "--quick",
        "--config",
        &format!("{home}grader.toml"),
    ]);
    for id in ["e1", "e2"] {
        let page = words(&desk, &format!("out/reports/{id}.frog.html"));
        assert_says(
            &page,
            &["How this was graded"],
            &[&home, ".toml", "--config"],
        );
    }
    assert_says(
        &words(&desk, "out/staff/e1.frog.html"),
        &[&home, "--config"],
        &[],
    );
}
