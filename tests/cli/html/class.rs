//! The class page.

use serde_json::json;

use super::browser::Browser;
use super::{DESKTOP, PAGE_LIMIT, PHONE};
use crate::ci_formats::course::{BROKEN, CONFIG, FORBIDDEN_ARRAY, desk_with, library};
use crate::support::repo_text;

const NAMES: &str = "tbody td:first-child";
const SCORES: &str = "tbody td:nth-child(2)";
const BY_SCORE: &str = "th[data-numeric]";

#[test]
#[ignore = "needs Chromium"]
fn the_class_page_sums_up_sorts_filters_and_links() {
    let odd = "<img src=x onerror=alert(1)> #?%41 Çağ";
    let faulty = library("fatal-jump-jump-1");
    let desk = desk_with("");
    desk.write(&format!("class/{odd}/frog.c"), library("strategy"))
        .write("class/sample-a/frog.c", &faulty)
        .write("class/sample-b/frog.c", &faulty)
        .write(
            "class/sample-c/frog.c",
            format!("{FORBIDDEN_ARRAY}{}", library("strategy")),
        )
        .write("class/sample-d/frog.c", BROKEN)
        .write("class/sample-e/one/frog.c", BROKEN)
        .write("class/sample-e/two/frog.c", &faulty);
    desk.grader(&["grade", "class", "-o", "out", "--quick"]);
    let mut browser = Browser::start();
    browser.open(&desk.path("out/index.html"), DESKTOP);

    assert_eq!(browser.texts(".figures dd"), ["5", "1", "40", "52"]);
    assert_eq!(
        browser.texts(".histogram b"),
        ["1", "", "", "", "2", "", "", "", "1", "", "1"]
    );
    assert_eq!(
        browser.texts(".mistakes h4")[0],
        "a slide into xo_xo, which loses the game"
    );
    assert_eq!(
        browser.texts(".mistakes .count"),
        ["2 of 5", "1 of 5", "1 of 5"]
    );
    assert_eq!(
        browser.texts(".mistakes .names a"),
        ["sample-a", "sample-b"]
    );
    browser.click(BY_SCORE);
    assert_eq!(
        browser.texts(SCORES),
        ["0", "40", "40", "80", "100", "none"]
    );
    browser.click(BY_SCORE);
    assert_eq!(
        browser.texts(SCORES),
        ["100", "80", "40", "40", "0", "none"]
    );
    browser.follow("tbody a");
    assert_eq!(browser.texts("h1"), [odd]);
    browser.back();
    assert_eq!(browser.texts(SCORES)[..2], ["100", "80"]);
    assert_eq!(browser.texts("[aria-sort=descending]"), ["Score"]);

    browser.fill("#search", "wrong-answer");
    assert_eq!(browser.texts(NAMES), ["sample-a", "sample-b"]);
    browser.fill("#search", "");
    browser.fill("#kind", "eye");
    assert!(browser.texts(NAMES).contains(&"sample-e".to_owned()));
    assert!(!browser.texts(NAMES).contains(&odd.to_owned()));
    browser.fill("#search", "FATAL sample-b");
    assert_eq!(browser.texts(NAMES), ["sample-b"]);
    assert_eq!(browser.texts("#shown"), ["1 of 6 shown"]);
    browser.follow("tbody tr:not([hidden]) a");
    browser.follow("nav a");
    assert_eq!(browser.texts(NAMES), ["sample-b"]);
    assert_eq!(browser.texts("[aria-sort=descending]"), ["Score"]);
    assert!(browser.texts("#printed-filter").is_empty());
    browser.call("Emulation.setEmulatedMedia", json!({"media": "print"}));
    assert_eq!(
        browser.texts("#printed-filter"),
        ["Filtered by Needs your eye, “FATAL sample-b”: 1 of 6 shown"]
    );
    browser.call("Emulation.setEmulatedMedia", json!({"media": ""}));
    browser.fill("#kind", "");
    browser.fill("#search", "cag");
    assert_eq!(browser.texts(NAMES), [odd]);
    assert_eq!(browser.eval("document.images.length"), 0);
    browser.assert_untroubled();

    browser.open(&desk.path("out/index.html"), PHONE);
    browser.assert_untroubled();
}

#[test]
#[ignore = "needs Chromium"]
fn a_class_of_2000_opens_in_natural_order_and_finds_any_name() {
    let desk = desk_with("");
    let foreign = ["Émile", "Łukasz", "Søren", "Yılmaz"];
    let ids = (1..1996).map(|number| format!("e{number}"));
    for id in ids.chain(foreign.map(str::to_owned)) {
        desk.write(&format!("class/{id}/notes.txt"), "No program yet.");
    }
    desk.write("class/e2000/frog.c", library("strategy"));
    // Every submission is then on the list of work.
    desk.write(
        "grader.toml",
        format!("[frog]\nmarks = {{ style = 10 }}\n{CONFIG}"),
    );
    desk.grader(&["grade", "class", "-o", "out"]).exits(0);
    assert!(desk.read("out/index.html").len() < PAGE_LIMIT);
    let mut browser = Browser::start();
    browser.open(&desk.path("out/index.html"), DESKTOP);
    assert_eq!(browser.texts("#shown"), ["2000 of 2000 shown"]);
    let names = browser.texts(NAMES);
    assert_eq!(names[8..10], ["e9", "e10"]);
    assert_eq!(names[1996..], foreign);
    browser.click(BY_SCORE);
    browser.click(BY_SCORE);
    assert_eq!(browser.texts(NAMES)[0], "e2000");
    browser.click("thead th");
    assert_eq!(browser.texts(NAMES), names);
    browser.fill("#search", "e198");
    assert_eq!(browser.texts(NAMES).len(), 11);
    for (typed, name) in ["emile", "Lukasz", "soren", "YILMAZ"]
        .into_iter()
        .zip(foreign)
    {
        for typed in [typed, name] {
            browser.fill("#search", typed);
            assert_eq!(browser.texts(NAMES), [name]);
        }
    }
    browser.assert_untroubled();
}

#[test]
#[ignore = "needs Chromium"]
fn the_search_takes_names_and_lms_ids_before_findings_and_the_table_works_by_key() {
    let desk = desk_with("");
    for (folder, source) in [
        ("Sample Cases_7105", BROKEN),
        ("Sample Two_7206", &library("strategy")),
    ] {
        desk.write(
            &format!("class/{folder}_assignsubmission_file_/frog.c"),
            source,
        );
    }
    desk.grader(&["grade", "class", "-o", "out", "--quick"])
        .exits(0);
    let mut browser = Browser::start();
    browser.open(&desk.path("out/index.html"), DESKTOP);
    for (typed, found) in [
        ("cases", "Sample Cases"),
        ("Two, Sample", "Sample Two"),
        ("TWØ,sámple", "Sample Two"),
        ("\"Cases; Sample\"", "Sample Cases"),
        ("7206", "Sample Two"),
        ("right", "Sample Two"),
        ("compile-error", "Sample Cases"),
    ] {
        browser.fill("#search", typed);
        assert_eq!(browser.texts(NAMES), [found], "{typed}");
    }
    browser.fill("#search", "");
    browser.assert_all_within_tab_reach();
    browser.eval("document.querySelector('th button').focus()");
    browser.press_enter();
    assert_eq!(browser.texts(NAMES), ["Sample Two", "Sample Cases"]);
}

#[test]
fn all_is_well_only_while_the_terminal_warns_of_nothing() {
    let desk = desk_with("");
    desk.write("class/sample-a/frog.c", library("strategy"))
        .write(
            "class/sample-b/frog.c",
            repo_text("tests/samples/sample-a/frog.c"),
        );
    for _ in 0..2 {
        let ran = desk.grader(&["grade", "class", "-o", "out"]).exits(0);
        let is_well = desk
            .read("out/index.html")
            .contains("nothing waits for a decision");
        assert_eq!(is_well, !ran.stderr.contains("warning"), "{}", ran.stderr);
        desk.write("out/gradebook.csv", "from an earlier run");
    }
    assert!(
        desk.read("out/index.html")
            .contains("is from an earlier run")
    );
}
