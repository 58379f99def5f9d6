//! The staff's pages, and the list of work.

use super::browser::Browser;
use super::{DESKTOP, PHONE, right_program, slipped_program};
use crate::ci_formats::course::{BROKEN, CONFIG, desk_with, hide_extra, library};
use crate::support::grade;

/// An id that needs every care in HTML and in a link.
const ODD: &str = "O'Neil \"\\ <b>\u{a0}#1";

/// Takes memory in a way that only a person can rule on.
const DOUBTFUL: &str = "#include <alloca.h>\nint main(void)\n{\n    return !alloca(1);\n}\n";

const IN_FULL: [&str; 4] = ["grade", "class", "-o", "out"];

#[test]
#[ignore = "needs Chromium"]
fn a_staff_page_holds_the_hidden_cases_the_fix_and_the_twin() {
    let desk = desk_with("");
    hide_extra(&desk);
    let slipped = slipped_program();
    desk.write("class/e10/frog.c", slipped.replace("row", "line"))
        .write("class/e9/frog.c", slipped)
        .write("class/e100/frog.c", BROKEN);
    desk.grader(&IN_FULL).exits(0);
    let mut browser = Browser::start();
    browser.open(&desk.path("out/index.html"), DESKTOP);
    browser.follow("tbody a");
    assert_eq!(browser.texts("h1"), ["e9"]);
    assert_eq!(
        browser.texts("#attention .open > li > b"),
        ["near miss", "copy"]
    );
    assert!(browser.texts(".fix del")[0].contains("place <= gap"));
    assert!(browser.texts(".fix ins")[0].contains("place < gap"));
    assert_eq!(browser.texts(".twins summary"), ["e10: frog.c"]);
    assert!(
        browser
            .texts(".twins li")
            .contains(&"char line[22];".to_owned())
    );
    assert_side_by_side(&mut browser);
    assert!(
        browser
            .texts(".failure summary b")
            .contains(&"extra/secret-one".to_owned())
    );
    assert!(browser.texts("[rel=prev]").is_empty());
    browser.assert_untroubled();
    browser.resize(PHONE, 900);
    browser.assert_untroubled();

    browser.follow("[rel=next]");
    assert_eq!(browser.texts("nav span a"), ["← e9", "e100 →"]);
    browser.follow("nav .student");
    assert_eq!(browser.texts("h1"), ["e10"]);
    assert!(
        browser.texts(".fix p")[0].contains("one change on source line 38 makes every case pass")
    );
    assert!(browser.texts("#frog-0-38")[0].contains("place <= gap"));
    assert!(
        browser
            .texts(".fix .diff, .twins, #attention, nav")
            .is_empty()
    );
}

#[test]
#[ignore = "needs Chromium"]
fn each_item_leads_to_what_it_is_about() {
    let desk = desk_with("");
    desk.write(&format!("class/{ODD}/frog.c"), slipped_program())
        .write(&format!("class/{ODD}/the1.c"), DOUBTFUL)
        .write("class/twin/frog.c", slipped_program())
        .write("class/two/a/frog.c", BROKEN)
        .write("class/two/b \"1\"/frog.c", library("strategy"))
        .write("cases/spider/all/one.in", "1 s")
        .write(
            "grader.toml",
            format!("spider.groups.all.points = 100\n{CONFIG}"),
        );
    desk.grader(&IN_FULL);
    let mut browser = Browser::start();
    browser.open(&desk.path("out/index.html"), PHONE);
    assert_eq!(
        browser.texts("#attention .card > details > summary b"),
        [
            "Not graded",
            "Rule to review",
            "Near miss",
            "Copy",
            "Missing assignment",
            "Entries that were not graded",
        ]
    );
    assert_eq!(
        browser.texts("#attention .source code"),
        ["return !alloca(1);"]
    );
    browser.fill("#assignment", "spider");
    assert_eq!(browser.texts("#shown"), ["1 of 4 shown"]);
    browser.assert_untroubled();

    browser.open(&desk.path("out/staff/twin.frog.html"), DESKTOP);
    browser.follow("#attention .names a");
    assert!(browser.texts("h1")[0].starts_with("O'Neil"));

    browser.open(&desk.path("out/staff/two.frog.html"), DESKTOP);
    assert_eq!(
        browser.texts(".candidates summary"),
        ["a/frog.c", "b \"1\"/frog.c"]
    );
    assert_side_by_side(&mut browser);
    browser.resize(PHONE, 900);
    browser.assert_untroubled();
}

#[track_caller]
fn assert_side_by_side(browser: &mut Browser) {
    let tops =
        "[...document.querySelectorAll('.listing')].map(it => it.getBoundingClientRect().top)";
    let tops = browser.eval(tops);
    assert!(tops[0].is_number() && tops[0] == tops[1], "{tops}");
}

#[test]
fn marks_a_comment_and_lateness_stand_in_every_report() {
    let desk = desk_with("");
    let course = "[frog]\nmarks = { style = 10 }\n\
                  late = { due = 2026-03-01T23:59:00+03:00, percent_per_day = 10 }";
    desk.write("grader.toml", format!("{course}\n{CONFIG}"))
        .write("class/e1/frog.c", right_program())
        .write("class/e2/frog.c", library("strategy"));
    grade(&desk, &["class"]).exits(0);
    desk.write(
        "out/marks.csv",
        "id,style,comment,days_late\ne1,5,Name <things> well.,2\n",
    )
    .write(
        "out/adjustments.toml",
        "[[adjust]]\nid = 'e1'\nwaive = 'no-2d-arrays'\nreason = 'In vain.'",
    );
    assert!(
        grade(&desk, &["class"])
            .exits(0)
            .stdout
            .contains("2 days late")
    );
    let [student, staff] =
        ["reports", "staff"].map(|it| desk.read(&format!("out/{it}/e1.frog.html")));
    for page in [&student, &staff] {
        for words in [
            "Mark: style",
            "Name &lt;things&gt; well.",
            "2 days late",
            "= 84",
        ] {
            assert!(page.contains(words), "{words}");
        }
        assert!(!page.contains("Adjustment: "));
    }
    assert!(staff.contains("An adjustment has no effect") && !student.contains("In vain"));

    let grades = desk.read("out/grades.csv");
    let rows: Vec<&str> = grades.lines().collect();
    assert!(rows[0].ends_with(",message,group:open,group:extra,group:last,mark:style"));
    assert!(
        rows[1].ends_with(",50,30,20,5") && rows[2].ends_with(",50,30,20,"),
        "{grades}"
    );
}
