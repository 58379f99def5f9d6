//! The class page.

use super::browser::Browser;
use crate::ci_formats::course::{BROKEN, FORBIDDEN_ARRAY, desk_with, library};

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
    desk.grader(&["grade", "class", "-o", "out"]);
    let mut browser = Browser::start();
    browser.open(&desk.path("out/index.html"), 1100);

    assert_eq!(browser.texts(".figures dd"), ["5", "1", "40", "52"]);
    assert_eq!(
        browser.texts(".histogram b"),
        ["1", "", "", "", "2", "", "", "", "1", "", "1"]
    );
    assert_eq!(
        browser.texts(".ranking li:first-child"),
        [
            "extra/secret-two2 of 5",
            "unfinished2 of 5",
            "fatal-jump-jump2 of 5"
        ]
    );
    let attention = browser.texts("#attention li");
    assert!(
        attention[0].starts_with("sample-e") && attention[0].contains("two/frog.c"),
        "{attention:?}"
    );
    assert_eq!(attention[1], "sample-a, sample-b · frog");
    assert!(attention[2].starts_with("sample-e/one/frog.c"));

    browser.click(BY_SCORE);
    assert_eq!(
        browser.texts(SCORES),
        ["none", "0", "40", "40", "80", "100"]
    );
    browser.click(BY_SCORE);
    assert_eq!(
        browser.texts(SCORES),
        ["100", "80", "40", "40", "0", "none"]
    );
    browser.fill("#kind", "eye");
    assert_eq!(browser.texts(NAMES), ["sample-a", "sample-b", "sample-e"]);
    browser.fill("#search", "FATAL sample-b");
    assert_eq!(browser.texts(NAMES), ["sample-b"]);
    assert_eq!(browser.texts("#shown"), ["1 of 6 shown"]);
    browser.fill("#kind", "");
    browser.fill("#search", "cag");
    assert_eq!(browser.texts(NAMES), [odd]);
    assert_eq!(browser.eval("document.images.length"), 0);
    browser.assert_untroubled();

    let link = browser.eval("document.querySelector('tbody a').href");
    browser.visit(link.as_str().unwrap());
    assert_eq!(browser.texts("h1"), [odd]);
    browser.open(&desk.path("out/index.html"), 340);
    browser.assert_untroubled();
}

#[test]
#[ignore = "needs Chromium"]
fn a_class_of_2000_sorts_and_filters() {
    let desk = desk_with("");
    for student in 1..2000 {
        desk.write(&format!("class/s{student}/notes.txt"), "No program yet.");
    }
    desk.write("class/s2000/frog.c", library("strategy"));
    desk.grader(&["grade", "class", "-o", "out"]).exits(0);
    let mut browser = Browser::start();
    browser.open(&desk.path("out/index.html"), 1100);
    assert_eq!(browser.texts("#shown"), ["2000 of 2000 shown"]);
    browser.click(BY_SCORE);
    browser.click(BY_SCORE);
    assert_eq!(browser.texts(NAMES)[0], "s2000");
    browser.click("thead th");
    assert_eq!(browser.texts(NAMES)[..3], ["s1", "s2", "s3"]);
    browser.fill("#search", "s199");
    assert_eq!(browser.texts(NAMES).len(), 11);
    browser.assert_untroubled();
}

#[test]
#[ignore = "needs Chromium"]
fn reviews_and_adjustments_are_shown_and_assignments_can_be_told_apart() {
    let desk = desk_with("");
    let doubtful = "#include <alloca.h>\nint main(void)\n{\n    return !alloca(1);\n}\n";
    desk.write("class/sample-a/frog.c", BROKEN)
        .write("class/sample-a/the1.c", doubtful);
    desk.grader(&["grade", "class", "-o", "out"]).exits(0);
    desk.write(
        "out/adjustments.toml",
        "[[adjust]]\nid = 'sample-a'\nassignment = 'frog'\npoints = 30\nreason = 'One <b>typo'\n",
    );
    desk.grader(&["grade", "class", "-o", "out"]).exits(0);
    let mut browser = Browser::start();
    browser.open(&desk.path("out/index.html"), 340);
    assert_eq!(
        browser.texts("#attention .source code"),
        ["return !alloca(1);"]
    );
    browser.fill("#assignment", "frog");
    assert_eq!(browser.texts("tbody b"), ["30"]);
    assert_eq!(browser.texts("tbody small"), ["+30 points: One <b>typo"]);
    browser.assert_untroubled();

    browser.open(&desk.path("out/reports/sample-a.frog.html"), 340);
    assert_eq!(browser.texts(".total"), ["30 / 100"]);
    assert!(
        browser
            .texts(".score small")
            .contains(&"One <b>typo".to_owned())
    );
    browser.assert_untroubled();
}
