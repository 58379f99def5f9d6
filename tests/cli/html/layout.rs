//! The pages in windows of many widths, and on paper.

use serde_json::json;

use super::browser::Browser;
use super::{DESKTOP, assert_says, slipped_program};
use crate::ci_formats::course::desk_with;
use crate::support::{Desk, grade, repo_text};

#[test]
#[ignore = "needs Chromium"]
fn two_sources_side_by_side_are_never_cut_off() {
    let desk = desk_with("");
    for folder in ["one", "twin", "two/a"] {
        desk.write(&format!("class/{folder}/frog.c"), slipped_program());
    }
    desk.write("class/two/b/frog.c", "int main(void) { return 0; }\n");
    desk.grader(&["grade", "class", "-o", "out", "--quick"]);
    let mut browser = Browser::start();
    let cut_off = "[...document.querySelectorAll('main *')].filter(it => {
        const box = it.getBoundingClientRect();
        return box.left < 0 || it.matches('.listing') && box.right > document.body.clientWidth;
    }).length";
    for id in ["one", "two"] {
        browser.open(&desk.path(&format!("out/staff/{id}.frog.html")), DESKTOP);
        assert_eq!(browser.texts(".pair .listing").len(), 2);
        // The review's panel takes its room from the right of the page.
        for (panel, widths) in [
            (0, [375, 700, 1280, 1536, 1920]),
            (26, [961, 1280, 1400, 1536, 1920]),
        ] {
            browser.eval(&format!("document.body.style.marginRight = '{panel}rem'"));
            for width in widths {
                browser.resize(width, 900);
                assert_eq!(browser.eval(cut_off), 0, "{id}, {width} px, {panel} rem");
                browser.assert_untroubled();
            }
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_students_page_prints_on_three_sheets_with_all_that_explains_the_score() {
    let desk = Desk::new();
    desk.write("class/e1/frog.c", repo_text("samples/sample-b/frog.c"));
    grade(&desk, &["class"]).exits(0);
    desk.write("out/marks.csv", "id,comment\ne1,Name your constants.\n");
    grade(&desk, &["class"]).exits(0);
    let mut browser = Browser::start();
    browser.open(&desk.path("out/reports/e1.frog.html"), DESKTOP);
    let on_screen = browser.texts(".total, .lead p, .failure[open] .message");

    let pdf = browser.call("Page.printToPDF", json!({}));
    let sheets = format!(r"atob({}).match(/\/Type \/Page\b/g).length", pdf["data"]);
    let sheets = browser.eval(&sheets).as_u64().unwrap();
    assert!(sheets <= 3, "{sheets} sheets");

    browser.call("Emulation.setEmulatedMedia", json!({"media": "print"}));
    let printed = browser.eval("document.body.innerText");
    let printed = printed.as_str().unwrap();
    assert_says(
        printed,
        &Vec::from_iter(on_screen.iter().map(String::as_str)),
        &[],
    );
    let parts = [
        "Name your constants.",
        "Run it again",
        "How the score adds up",
        "int main",
    ];
    assert_says(printed, &parts, &[]);
}
