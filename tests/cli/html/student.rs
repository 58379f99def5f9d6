//! A student's page.

use std::fs;

use super::browser::Browser;
use crate::ci_formats::course::{BROKEN, FORBIDDEN_ARRAY, NOISY, desk_with, hide_extra, library};
use crate::support::{Desk, repo_text};

const DESKTOP: u32 = 1100;
const PHONE: u32 = 340;

fn check(desk: &Desk, args: &[&str]) -> String {
    desk.grader(&[&["check", "--html", "page.html"], args].concat())
        .exits(1);
    desk.read("page.html")
}

/// The symbols that the two boards of the first replay show.
fn boards(browser: &mut Browser) -> [String; 2] {
    ["first", "last"].map(|which| {
        browser
            .texts(&format!("[open] .board:{which}-child text:not(.name)"))
            .concat()
    })
}

#[test]
#[ignore = "needs Chromium"]
fn a_replay_opens_on_the_mistake_and_steps_by_button_and_key() {
    let desk = desk_with(&format!(
        "{FORBIDDEN_ARRAY}{}",
        library("fatal-jump-jump-1")
    ));
    check(&desk, &["work"]);
    let mut browser = Browser::start();
    browser.open(&desk.path("page.html"), DESKTOP);
    assert_eq!(browser.texts(".total"), ["32 / 100"]);
    assert_eq!(
        browser.texts(".score .number"),
        [
            "25 / 50", "15 / 30", "0 / 20", "40 / 100", "−20%", "32 / 100"
        ]
    );
    assert_eq!(browser.texts(".rules .source code"), ["int grid[2][2];"]);
    assert!(
        browser
            .texts(".lead h2")
            .contains(&"Hint fatal-jump-jump".to_owned())
    );
    assert!(!browser.texts(".diff ins").is_empty());

    let mistake = boards(&mut browser);
    assert_eq!(mistake, ["xox_o", "xo_xo"]);
    assert_eq!(browser.texts(".mistake").len(), 1);
    browser.click(".back");
    assert_eq!(boards(&mut browser)[1], mistake[0]);
    assert!(browser.texts(".mistake").is_empty());
    for _ in 0..9 {
        browser.press("ArrowLeft");
    }
    assert_eq!(boards(&mut browser), ["xx_oo", "x_xoo"]);
    assert_eq!(browser.texts(".board:last-child .marked .name"), ["2", "3"]);
    browser.press("ArrowRight");
    assert_eq!(boards(&mut browser), ["x_xoo", "xox_o"]);
    browser.click(".next");
    browser.click(".next");
    assert_eq!(boards(&mut browser), ["xo_xo", "_oxxo"]);
    browser.click(".jump");
    assert_eq!(boards(&mut browser), mistake);
    browser.assert_untroubled();

    // The check itself can fail: the page's policy refuses a request, and the refusal is seen.
    browser.eval("document.body.insertAdjacentHTML('beforeend', '<img src=absent.png>')");
    browser.eval("console.error('seen')");
    assert!(!browser.troubles().is_empty());
}

#[test]
#[ignore = "needs Chromium"]
fn a_triangle_is_drawn_with_its_bad_move_marked_and_fits_a_phone() {
    let desk = Desk::new();
    desk.write("work/the1.c", repo_text("samples/sample-b/the1.c"))
        .write("some/one.in", "3 ses ee e");
    check(&desk, &["work", "--cases", "some"]);
    let mut browser = Browser::start();
    browser.open(&desk.path("page.html"), PHONE);
    assert_eq!(boards(&mut browser)[0], "seseee");
    assert_eq!(browser.texts(".wrong .board:first-child .marked").len(), 3);
    browser.assert_untroubled();

    let background = "getComputedStyle(document.body).backgroundColor";
    let light = browser.eval(background);
    let dark = serde_json::json!({"features": [{"name": "prefers-color-scheme", "value": "dark"}]});
    browser.call("Emulation.setEmulatedMedia", dark);
    assert_ne!(browser.eval(background), light);
}

#[test]
#[ignore = "needs Chromium"]
fn whatever_a_student_wrote_stays_text() {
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
    assert!(browser.texts(".rules .source").concat().contains(markup));
    let streams = browser.texts(".streams pre").concat();
    assert!(
        streams.contains(markup) && streams.contains(r"\x00\x1b[2J\xff"),
        "{streams}"
    );
    assert_eq!(
        browser.eval("[document.images.length, document.scripts.length].join()"),
        "0,1"
    );
    browser.assert_untroubled();
}

#[test]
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
    assert!(page.len() < 500_000, "{} bytes", page.len());
}

#[test]
fn a_page_holds_no_hidden_input_and_no_classmate() {
    let desk = desk_with("");
    hide_extra(&desk);
    let source = library("fatal-jump-jump-1");
    desk.write("class/sample-one/frog.c", &source)
        .write("class/sample-twin/frog.c", &source)
        .write("class/sample-broken/frog.c", BROKEN);
    desk.grader(&["grade", "class", "-o", "out"]).exits(0);
    let mut pages: Vec<_> = fs::read_dir(desk.path("out/reports"))
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    pages.sort();
    let [broken, one, _] = [0, 1, 2].map(|index| fs::read_to_string(&pages[index]).unwrap());
    assert!(broken.contains("does not compile") && broken.contains("return nothing;"));
    assert!(one.contains("sample-one") && one.contains("extra/hidden-02"));
    for private in ["sample-twin", "sample-broken", "secret", "xxxxxxxx"] {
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
    assert!(page.contains("0 of 500 accepted") && page.contains("more cases, left out"));
    assert!(page.len() < 500_000, "{} bytes", page.len());
}
