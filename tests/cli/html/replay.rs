//! The cards of failing cases: their replays and their outputs, on a screen and on paper.

use serde_json::json;

use super::browser::Browser;
use super::{DESKTOP, PHONE, check};
use crate::ci_formats::course::{FORBIDDEN_ARRAY, desk_with, library};
use crate::support::{Desk, repo_text};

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
    assert_eq!(browser.texts(".problem .source code"), ["int grid[2][2];"]);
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
    let printed = browser.on_paper("document.querySelector('.board:last-child svg').ariaLabel");
    assert_eq!(printed, mistake[1]);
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

/// A desk whose program stops one move early for 2 and 2, and prints output line 70 twice for 9 and 8.
fn desk_with_two_faults() -> Desk {
    let source = repo_text("tests/samples/sample-a/frog.c").replace(
        "    gap = place;\n",
        r#"    gap = place;
        static int line = 1;
        if (++line == 9 && length == 5) return;
        if (line == 70) puts(row);
        "#,
    );
    let desk = Desk::new();
    desk.write("work/frog.c", source)
        .write("two/early.in", "2 2")
        .write("two/twice.in", "9 8");
    desk
}

#[test]
#[ignore = "needs Chromium"]
fn each_card_opens_where_play_stops_takes_its_own_keys_and_prints_unfolded() {
    let desk = desk_with_two_faults();
    check(&desk, &["work", "--cases", "two"]);
    let mut browser = Browser::start();
    browser.open(&desk.path("page.html"), DESKTOP);
    assert_eq!(browser.texts(".controls output"), ["7 / 7"]);
    assert_eq!(browser.texts(".replay .badge"), ["stops here"]);

    let folded = "document.querySelectorAll('details:not([open], .cases *)').length";
    let before = browser.eval(folded);
    assert_eq!(browser.on_paper(folded), 0);
    assert_eq!(browser.eval(folded), before);
    browser.call("Emulation.setEmulatedMedia", json!({"media": "print"}));
    assert_eq!(browser.texts(".failure .message").len(), 2);
    let clipped = "[...document.querySelectorAll('pre, .lines')]
        .filter(it => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth).length";
    assert_eq!(browser.eval(clipped), 0);
    browser.call("Emulation.setEmulatedMedia", json!({"media": ""}));

    // The first card's replay is in view all the while.
    browser.resize(DESKTOP, 3000);
    browser.click(".failure + .failure summary");
    browser.press("ArrowLeft");
    assert_eq!(browser.texts(".controls output"), ["7 / 7", "69 / 70"]);
    browser.click(".failure .message");
    browser.press("ArrowLeft");
    assert_eq!(browser.texts(".controls output"), ["6 / 7", "69 / 70"]);

    assert!(browser.texts(".failure + .failure .message")[0].contains("output line 71"));
    let number = "{ const it = document.querySelector('.cited');
        it.parentNode.start + [...it.parentNode.children].indexOf(it) }";
    assert_eq!(browser.eval(number), 71);
    assert_eq!(browser.texts(".cited"), browser.texts("li:has(+ .cited)"));
    browser.assert_all_within_tab_reach();
    browser.assert_untroubled();
}

#[test]
#[ignore = "needs Chromium"]
fn the_largest_boards_fit_a_phone_and_can_be_read() {
    let desk = Desk::new();
    desk.write("work/the1.c", repo_text("tests/samples/sample-b/the1.c"))
        .write("work/frog.c", library("fatal-jump-jump-1"))
        .write("three/one.in", "3 ses ee e")
        .write("five/one.in", "5 sssss ssss sss ss e")
        .write("seven/one.in", "7 sesseee eeeeee eeeee eese ees ee e")
        .write("long/one.in", "10 10");
    let mut browser = Browser::start();
    for (file, cases) in [
        ("work/frog.c", "long"),
        ("work/the1.c", "seven"),
        ("work/the1.c", "five"),
        ("work/the1.c", "three"),
    ] {
        check(&desk, &[file, "--cases", cases]);
        browser.open(&desk.path("page.html"), PHONE);
        let height = browser.eval(
            "{ const figure = document.querySelector('.replay');
               const end = figure.querySelector('.controls') ?? figure.querySelector('.legend');
               end.getBoundingClientRect().bottom - figure.getBoundingClientRect().top }",
        );
        assert!(height.as_f64().unwrap() < 600.0, "{cases}: {height}");
        let font = browser.eval(
            "{ const it = document.querySelector('svg .name');
               parseFloat(getComputedStyle(it).fontSize) * it.getScreenCTM().a }",
        );
        assert!(font.as_f64().unwrap() >= 11.0, "{cases}: {font}");
        browser.assert_untroubled();
    }
    browser.resize(DESKTOP, 900);
    assert_eq!(boards(&mut browser)[0], "seseee");
    assert_eq!(browser.texts(".wrong .board:first-child .marked").len(), 3);

    let background = "getComputedStyle(document.body).backgroundColor";
    let light = browser.eval(background);
    let dark = json!({"features": [{"name": "prefers-color-scheme", "value": "dark"}]});
    browser.call("Emulation.setEmulatedMedia", dark);
    assert_ne!(browser.eval(background), light);
}
