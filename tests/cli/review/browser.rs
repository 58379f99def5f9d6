//! A whole class in a real browser, by keyboard alone and by mouse.

use serde_json::json;

use super::{Review, class};
use crate::html::browser::Browser;

const MARKED: &str = "marks = { style = 10 }";

/// Waits until the page of `id` has its panel, and that holds `words`.
#[track_caller]
fn sees(browser: &mut Browser, id: &str, words: &str) {
    browser.wait_until(&format!(
        "document.title.startsWith({id:?}) && document.querySelector('aside.review, #queues')?.textContent.includes({words:?})"
    ));
}

#[test]
#[ignore = "needs Chromium"]
fn a_class_is_decided_and_marked_by_keyboard_alone() {
    let desk = class(MARKED);
    let (review, mut browser) = (Review::start(&desk), Browser::start());
    browser.resize(1300, 800);
    browser.visit(&review.url);
    sees(&mut browser, "Class", "0 of 2 done");
    browser.type_keys("1");
    sees(&mut browser, "sample-b", "→ 85");
    browser.type_keys("s");
    sees(&mut browser, "sample-c", "The score of sample-b is 85");
    browser.type_keys("u");
    sees(&mut browser, "sample-b", "Undone");
    browser.type_keys("e");
    browser.type_keys("10");
    sees(&mut browser, "sample-b", "→ 90");
    browser.type_keys("\n");
    sees(&mut browser, "sample-c", "1 of 2 done");
    browser.type_keys("a");
    sees(&mut browser, "sample-c", "last of this queue");

    browser.type_keys("q");
    sees(&mut browser, "Class", "2 of 2 done");
    browser.type_keys("3");
    sees(&mut browser, "sample-a", "0 of 4 done");
    browser.type_keys("l5\nrName the sum.\n");
    sees(&mut browser, "sample-a", "✓ -1 Name the sum. (line 5)");
    browser.type_keys("cGood.\u{1b}m9\n");
    sees(&mut browser, "sample-b", "1 of 4 done");
    browser.type_keys("1m7\n");
    sees(&mut browser, "sample-c", "2 of 4 done");
    browser.type_keys("F");
    browser.wait_until(
        "document.querySelector('dialog')?.textContent.includes('sample-c (sum), sample-d (sum)')",
    );
    assert_eq!(browser.script_errors(), Vec::<String>::new());
    let grades = desk.read("results/grades.csv");
    assert!(
        grades.contains(",108,") && grades.contains(",96,"),
        "{grades}"
    );

    // After a restart the TA finds their place again.
    drop(review);
    let review = Review::start(&desk);
    browser.visit(&review.url);
    sees(&mut browser, "Class", "Go on at sample-c");
    browser.type_keys("c");
    sees(&mut browser, "sample-c", "To mark");
}

#[test]
#[ignore = "needs Chromium"]
fn a_group_is_decided_by_mouse_on_a_narrow_dark_page() {
    let desk = class(MARKED);
    let (review, mut browser) = (Review::start(&desk), Browser::start());
    browser.resize(375, 700);
    browser.call(
        "Emulation.setEmulatedMedia",
        json!({"features": [{"name": "prefers-color-scheme", "value": "dark"}]}),
    );
    browser.visit(&review.url);
    sees(&mut browser, "Class", "0 of 2 done");
    let fits = "document.documentElement.scrollWidth <= innerWidth && [...document.querySelectorAll('.review')].every(it => it.scrollWidth <= it.clientWidth)";
    assert_eq!(browser.eval(fits), true);
    browser.click(".queues button");
    sees(&mut browser, "sample-b", "→ 85");
    assert_eq!(browser.eval(fits), true);
    browser.click("[data-key=S]");
    browser.wait_until("document.querySelector('dialog')");
    assert_eq!(
        browser.texts(".members li"),
        [" sample-b: 50 → 85", " sample-c: 0 → 85"]
    );
    browser.click("dialog > button");
    sees(&mut browser, "sample-b", "2 of 2 done");
    assert_eq!(review.panel("sample-c")["score"], 85.0);
    assert_eq!(browser.script_errors(), Vec::<String>::new());
}

#[test]
#[ignore = "needs Chromium"]
fn what_cannot_be_saved_stays_on_the_page() {
    let desk = class(&format!("find_fix = false\n{MARKED}"));
    let (review, mut browser) = (Review::start(&desk), Browser::start());
    browser.visit(&format!("{}staff/sample-d.sum.html", review.url));
    sees(&mut browser, "sample-d", "style");
    browser.type_keys("m11");
    sees(&mut browser, "sample-d", "from 0 to 10");
    desk.write("results/marks.csv", "id,style\nsample-d,2\n");
    browser.type_keys("\u{1b}m4");
    sees(&mut browser, "sample-d", "The file now has “2”");
    browser.click(".mark small button:last-child");
    sees(&mut browser, "sample-d", "Score: 4");

    drop(review);
    browser.type_keys("cRead the handout.\u{1b}p");
    sees(&mut browser, "sample-d", "the server does not answer");
    assert_eq!(
        browser.eval("document.querySelector('textarea').value"),
        "Read the handout."
    );
}
