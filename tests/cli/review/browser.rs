//! A whole class in a real browser, by keyboard alone and by mouse.

mod typing;

use serde_json::json;

use super::{RIGHT, Review, class, graded_class, page};
use crate::html::browser::Browser;

const MARKED: &str = "marks = { style = 10 }";

/// Waits until the page of `id` has its panel, that holds `words`, and its buttons take keys.
#[track_caller]
fn sees(browser: &mut Browser, id: &str, words: &str) {
    browser.wait_until(&format!(
        "document.title.startsWith({id:?}) && document.querySelector('aside.review, #queues')?.textContent.includes({words:?})
            && !document.querySelector('aside :disabled')"
    ));
}

/// Waits until an element that matches `selector` holds `words`.
#[track_caller]
fn shows(browser: &mut Browser, selector: &str, words: &str) {
    browser.wait_until(&format!(
        "[...document.querySelectorAll({selector:?})].some(it => it.textContent.includes({words:?}))"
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
    shows(&mut browser, "dialog", "sample-c (sum), sample-d (sum)");
    assert!(
        browser
            .texts("dialog a[href*=staff]")
            .contains(&"sample-d (sum)".to_owned())
    );
    assert_eq!(browser.script_errors(), Vec::<String>::new());
    let grades = desk.read("results/grades.csv");
    assert!(
        grades.contains(",108,") && grades.contains(",96,"),
        "{grades}"
    );

    // After a restart the TA finds their place again, in the queue as it is then.
    drop(review);
    desk.write("late/sample-e/sum.c", RIGHT);
    desk.grader(&["grade", "late", "-o", "results", "--add"])
        .exits(0);
    let review = Review::start(&desk);
    browser.visit(&review.url);
    sees(&mut browser, "Class", "Go on at sample-c");
    browser.type_keys("c");
    sees(&mut browser, "sample-c", "2 of 5 done");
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
    shows(&mut browser, ".members", "→");
    assert_eq!(
        browser.texts(".members li"),
        [" sample-b: 50 → 85", " sample-c: 0 → 85"]
    );
    browser.eval("document.querySelector('dialog [type=number]').select()");
    browser.type_keys("20");
    shows(&mut browser, ".members", "sample-c: 0 → 80");
    browser.click("dialog > button");
    sees(&mut browser, "sample-b", "2 of 2 done");
    assert_eq!(review.panel("sample-c")["score"], 80.0);

    // Nothing covers what has the focus, and no reason is cut off.
    browser.type_keys("u");
    sees(&mut browser, "sample-b", "0 of 2 done");
    let covered = browser.eval(
        "[...document.querySelectorAll('main a, aside button, aside input, aside textarea')]
            .flatMap((_, index, all) => [all[index], all.at(-index)])
            .filter(it => {
                if (!it.checkVisibility()) return false;
                it.focus();
                const box = it.getClientRects()[0];
                const isOnTop = it.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
                return !isOnTop || it.matches('textarea') && it.scrollHeight > it.clientHeight;
            }).map(it => it.outerHTML)",
    );
    assert_eq!(covered, json!([]));
    assert_eq!(browser.script_errors(), Vec::<String>::new());
}

#[test]
#[ignore = "needs Chromium"]
fn one_of_several_assignments_is_worked_through() {
    let desk = class(&format!("find_fix = false\n{MARKED}"));
    desk.write(
        "next/grader.toml",
        format!("[exercises.more]\nsource = \"more.c\"\n{MARKED}\n"),
    )
    .write("next/cases/more/one.in", "5 3\n")
    .write("next/cases/more/one.ans", "8\n")
    .write("second/sample-b/more.c", RIGHT)
    .write("second/sample-c/more.c", RIGHT);
    desk.grader(&[
        "grade",
        "second",
        "-o",
        "results",
        "--config",
        "next/grader.toml",
    ])
    .exits(0);
    let (review, mut browser) = (Review::start(&desk), Browser::start());
    browser.visit(&review.url);
    sees(&mut browser, "Class", "Assignment");
    browser.type_keys("am\u{1b}3");
    sees(&mut browser, "sample-b", "To mark · more · number 1");
    sees(&mut browser, "sample-b", "0 of 2 done");

    // A dropped submission has no page, so its undo is on the class's.
    browser.type_keys("oDrop");
    browser.click("details:has(select) textarea");
    browser.type_keys("Left the course.\n");
    sees(&mut browser, "Class", "Saved: drop");
    browser.type_keys("u");
    sees(&mut browser, "sample-b", "Undone: drop");
    assert_eq!(browser.script_errors(), Vec::<String>::new());
}

#[test]
#[ignore = "needs Chromium"]
fn each_of_two_files_shows_its_score() {
    let desk = class("find_fix = false");
    desk.write("class/sample-e/one.c", RIGHT.replace("a + b", "a - b"))
        .write("class/sample-e/two.c", RIGHT);
    graded_class(&desk);
    let (review, mut browser) = (Review::start(&desk), Browser::start());
    browser.visit(&format!("{}{}", review.url, page("sample-e")));
    shows(&mut browser, ".choice:nth-of-type(2)", "→ 100");
    sees(&mut browser, "sample-e", "→ 50");
    browser.type_keys("s");
    sees(&mut browser, "sample-e", "Score: 100");
    // This does nothing if the run was over before the page looked.
    browser.type_keys("x");
    shows(&mut browser, "main section.sources", "a + b");
    assert_eq!(browser.script_errors(), Vec::<String>::new());
}
