//! What a TA types is neither lost nor misapplied, whatever happens meanwhile.

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use super::{MARKED, sees, shows};
use crate::html::browser::Browser;
use crate::review::{RIGHT, Review, class, page};
use crate::support::Desk;

const TOP: &str = "aside .top";

fn open(browser: &mut Browser, review: &Review, id: &str) {
    browser.visit(&format!("{}{}", review.url, page(id)));
    sees(browser, id, "Score");
}

/// Asserts that the focus is in a field that holds `text`, with the caret at its end.
#[track_caller]
fn is_typing(browser: &mut Browser, text: &str) {
    let field = "[document.activeElement.value, document.activeElement.selectionStart]";
    assert_eq!(browser.eval(field), json!([text, text.chars().count()]));
}

fn entries(desk: &Desk) -> usize {
    let file = std::fs::read_to_string(desk.path("results/adjustments.toml")).unwrap_or_default();
    file.lines().filter(|it| *it == "[[adjust]]").count()
}

fn signal(review: &Review, signal: Signal) {
    kill_process(Pid::from_child(&review.process), signal).unwrap();
}

#[test]
#[ignore = "needs Chromium"]
fn news_from_another_tab_or_an_editor_leaves_the_typing_alone() {
    let desk = class(MARKED);
    let (review, mut browser) = (Review::start(&desk), Browser::start());
    let first = browser.tab();
    open(&mut browser, &review, "sample-b");
    browser.click(".choice textarea");
    browser.eval("document.activeElement.select()");
    browser.type_keys("Read it");

    // Another tab settles the very item.
    browser.new_tab();
    open(&mut browser, &review, "sample-b");
    browser.type_keys("s");
    sees(&mut browser, "sample-b", "Saved");
    browser.turn_to(&first);
    shows(&mut browser, ".choice", "have changed since you typed this");
    browser.type_keys(", and as usual\n");
    is_typing(&mut browser, "Read it, and as usual");
    shows(&mut browser, ".choice", "Look at what is new");
    browser.type_keys("\u{1b}x");
    shows(&mut browser, ".draft", "Read it, and as usual");
    assert_eq!(entries(&desk), 1);

    // A refused mark leaves the old one, even if its first digit would do.
    browser.type_keys("m7\u{1b}");
    sees(&mut browser, "sample-b", "Score: 92");
    browser.type_keys("m1");
    browser.eval("setTimeout(() => window.hasPaused = true, 800)");
    browser.wait_until("window.hasPaused");
    browser.type_keys("1\u{1b}");
    shows(&mut browser, ".mark", "from 0 to 10");
    assert_eq!(review.panel("sample-b")["score"], 92.0);

    // An editor changes the cell that is being typed.
    browser.type_keys("m4");
    desk.write("results/marks.csv", "id,style,comment\nsample-b,2,Good\n");
    shows(&mut browser, ".mark", "The file now has “2”");
    is_typing(&mut browser, "4");
    browser.click(".mark .status button:last-child");
    sees(&mut browser, "sample-b", "Score: 89");
    browser.type_keys("c work.");
    is_typing(&mut browser, "Good work.");
    shows(&mut browser, ".mark:has(textarea)", "Saved.");

    // Undo asks about an entry that was edited by hand.
    browser.type_keys("\u{1b}o");
    browser.click("details:has(select) input");
    browser.type_keys("3");
    browser.click("details:has(select) textarea");
    browser.type_keys("Neat.\n\n");
    sees(&mut browser, "sample-b", "Score: 92");
    assert_eq!(entries(&desk), 2);
    let edited = desk
        .read("results/adjustments.toml")
        .replace("points = 3", "points = 4");
    desk.write("results/adjustments.toml", edited);
    browser.type_keys("u");
    shows(&mut browser, TOP, "Undo it");
    assert_eq!(entries(&desk), 2);
    browser.click(".top [role=status]:last-child button");
    sees(&mut browser, "sample-b", "Score: 89");
    assert_eq!(browser.script_errors(), Vec::<String>::new());
}

#[test]
#[ignore = "needs Chromium"]
fn a_slow_or_hanging_server_does_each_action_once() {
    let desk = class(MARKED);
    let (review, mut browser) = (Review::start(&desk), Browser::start());
    browser.visit(&review.url);
    sees(&mut browser, "Class", "0 of 2 done");
    browser.type_keys("1");
    sees(&mut browser, "sample-b", "→ 85");

    // The TA's own mark is no news, and changes the score of each choice.
    browser.type_keys("m2\u{1b}");
    sees(&mut browser, "sample-b", "→ 87");
    browser.type_keys("u");
    sees(&mut browser, "sample-b", "→ 85");

    // The answer to a decision comes in the middle of a comment, and so does not lead on.
    let latency = |ms| json!({"offline": false, "latency": ms, "downloadThroughput": -1, "uploadThroughput": -1});
    browser.call("Network.emulateNetworkConditions", latency(700));
    browser.type_keys("sscA slip");
    sees(&mut browser, "sample-b", "Score: 85");
    browser.type_keys(", and a sad one.");
    shows(&mut browser, ".mark", "Saved.");
    is_typing(&mut browser, "A slip, and a sad one.");
    browser.type_keys("\u{1b}rName the sum.\n\n");
    sees(&mut browser, "sample-b", "✓ -1 Name the sum.");
    browser.call("Network.emulateNetworkConditions", latency(0));
    browser.type_keys("l5\n1");
    sees(&mut browser, "sample-b", "✓ -1 Name the sum. (line 5)");
    let panel = review.panel("sample-b");
    assert_eq!(panel["rubric"].as_array().unwrap().len(), 1);
    assert_eq!((entries(&desk), &panel["score"]), (2, &json!(84.0)));

    // An action times out, and is sent again.
    shows(&mut browser, TOP, "is 84");
    signal(&review, Signal::STOP);
    browser.type_keys("rToo long.\n");
    shows(&mut browser, TOP, "does not answer");
    browser.type_keys("\u{1b}");
    browser.wait_until("!document.querySelector('dialog')");
    browser.type_keys("c Really.");
    is_typing(&mut browser, "A slip, and a sad one. Really.");
    assert!(!browser.texts("aside")[0].contains("Saved"));
    signal(&review, Signal::CONT);
    shows(&mut browser, ".mark", "Saved.");
    is_typing(&mut browser, "A slip, and a sad one. Really.");
    assert_eq!(entries(&desk), 3);
    assert!(desk.read("results/marks.csv").contains("Really."));

    // The next page is slow to come, and the TA types on this one.
    browser.new_tab();
    open(&mut browser, &review, "sample-a");
    signal(&review, Signal::STOP);
    browser.type_keys("ncWait");
    signal(&review, Signal::CONT);
    shows(&mut browser, ".mark", "Saved.");
    is_typing(&mut browser, "Wait");
    assert_eq!(browser.script_errors(), Vec::<String>::new());
}

#[test]
#[ignore = "needs Chromium"]
fn what_is_typed_after_a_kill_is_offered_by_the_next_server() {
    let desk = class(MARKED);
    let (review, mut browser) = (Review::start(&desk), Browser::start());
    open(&mut browser, &review, "sample-b");
    let longest = review.panel("sample-b")["longest_comment"]
        .as_u64()
        .unwrap();
    let comment = format!("Read; {}", "語".repeat(longest as usize - 6));
    browser.type_keys("e12\u{1b}rHalf an it");
    let host = review.host.clone();
    drop(review);
    browser.type_keys("em\u{1b}");
    browser.wait_until("!document.querySelector('dialog')");
    browser.type_keys("c");
    browser.call("Input.insertText", json!({"text": comment}));
    shows(&mut browser, TOP, "does not answer");

    // Meanwhile the student hands in again, and the old port is taken.
    desk.write("late/sample-b/sum.c", RIGHT.replace("a + b", "b - a"));
    desk.grader(&["grade", "late", "-o", "results", "--add"])
        .exits(0);
    let _taken = std::net::TcpListener::bind(host);
    let review = Review::start(&desk);
    browser.new_tab();
    browser.visit(&review.url);
    sees(&mut browser, "Class", "Typed, and not saved");
    browser.follow("#queues a");
    sees(&mut browser, "sample-b", "You typed this for attempt 1");
    assert_eq!(
        browser.eval("document.querySelector('[name=comment]').value"),
        comment
    );
    assert_eq!(
        browser.eval("document.querySelector('.choice [type=number]').value"),
        "12"
    );
    browser.type_keys("r");
    assert_eq!(browser.eval("document.activeElement.value"), "Half an item");
    browser.type_keys("\u{1b}");
    browser.click(".mark .status button:last-child");
    shows(&mut browser, ".mark", "Saved.");
    assert!(desk.read("results/marks.csv").contains(&comment));

    // What is saved is no longer offered, and the rest outlasts a reload.
    open(&mut browser, &review, "sample-b");
    shows(&mut browser, ".draft", "Half an item");
    assert!(!browser.texts(".mark").concat().contains("typed"));
    assert_eq!(browser.eval("document.cookie"), "");
    assert_eq!(browser.script_errors(), Vec::<String>::new());
}
