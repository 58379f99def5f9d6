//! The staff's pages, and the list of work.

use super::browser::Browser;
use super::{DESKTOP, PHONE};
use crate::ci_formats::course::{BROKEN, CONFIG, desk_with, hide_extra, library};
use crate::support::{Desk, Ran, repo_text};

/// An id that needs every care in TOML, in HTML and in a link.
const ODD: &str = "O'Neil \"\\ <b>\u{a0}#1";

/// Takes memory in a way that only a person can rule on.
const DOUBTFUL: &str = "#include <alloca.h>\nint main(void)\n{\n    return !alloca(1);\n}\n";

fn grade(desk: &Desk) -> Ran {
    desk.grader(&["grade", "class", "-o", "out"])
}

fn right_program() -> String {
    repo_text("tests/samples/sample-a/frog.c")
}

#[test]
#[ignore = "needs Chromium"]
fn a_staff_page_holds_the_hidden_cases_the_fix_and_the_twin() {
    let desk = desk_with("");
    hide_extra(&desk);
    let slipped = right_program().replace("place < gap ?", "place <= gap ?");
    desk.write("class/e10/frog.c", slipped.replace("row", "line"))
        .write("class/e9/frog.c", slipped)
        .write("class/e100/frog.c", BROKEN);
    grade(&desk).exits(0);
    let mut browser = Browser::start();
    browser.open(&desk.path("out/index.html"), DESKTOP);
    browser.follow("tbody a");
    assert_eq!(browser.texts("h1"), ["e9"]);
    assert_eq!(
        browser.texts("#attention .open > li > b"),
        ["near-miss", "copy"]
    );
    assert!(browser.texts(".fix del")[0].contains("place <= gap"));
    assert!(browser.texts(".fix ins")[0].contains("place < gap"));
    assert_eq!(browser.texts(".twins summary"), ["e10: frog.c"]);
    assert!(
        browser
            .texts(".twins li")
            .contains(&"char line[22];".to_owned())
    );
    let tops =
        "[...document.querySelectorAll('.listing')].map(it => it.getBoundingClientRect().top)";
    let tops = browser.eval(tops);
    assert_eq!(tops[0], tops[1]);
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
        browser.texts(".fix p")[0].contains("one small change on line 38 makes every case pass")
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
fn every_offered_block_settles_its_item() {
    let desk = desk_with("");
    let slipped = right_program().replace("place < gap ?", "place <= gap ?");
    desk.write(&format!("class/{ODD}/frog.c"), &slipped)
        .write(&format!("class/{ODD}/the1.c"), DOUBTFUL)
        .write("class/twin/frog.c", &slipped)
        // It loses less than the usual fee for a fix.
        .write(
            "class/close/frog.c",
            right_program().replace("return 0;", "if (toads == 3) puts(\"bye\");\n    return 0;"),
        )
        .write("class/two/a/frog.c", BROKEN)
        .write("class/two/b \"1\"/frog.c", library("strategy"))
        .write("cases/spider/all/one.in", "1 s")
        .write(
            "grader.toml",
            format!("spider.groups.all.points = 100\n{CONFIG}"),
        );
    let table = grade(&desk).stdout;
    assert!(
        table.contains("; near-miss") && table.contains("(frog): copy:"),
        "{table}"
    );
    let mut browser = Browser::start();
    browser.open(&desk.path("out/index.html"), PHONE);
    let lists = "#attention .card > details > summary b";
    let open = browser.texts(lists);
    for title in [
        "Could not be graded",
        "Rules to review",
        "Near misses",
        "The same program as another's",
        "Lack an assignment",
    ] {
        assert!(open.contains(&title.to_owned()), "{open:?}");
    }
    assert_eq!(
        browser.texts("#attention .source code"),
        ["return !alloca(1);"]
    );
    assert!(
        browser
            .texts(".stake")
            .contains(&"At stake: the cases earn 0, and 100 with the fix".to_owned())
    );
    browser.click(".settle summary");
    browser.click(".choice button");
    let selected = browser.eval("getSelection().toString().trim()");
    assert_eq!(selected, browser.texts(".choice pre")[0].trim());
    browser.assert_untroubled();

    let blocks = ["first", "last"].map(|which| {
        browser.eval(&format!(
            "[...document.querySelectorAll('.choice:{which}-child pre')].map(it => it.textContent).join('')"
        ))
    });
    for blocks in blocks {
        desk.write("out/adjustments.toml", blocks.as_str().unwrap());
        let ran = grade(&desk).exits(0);
        assert!(!ran.stdout.contains("Needs your eye"), "{}", ran.stdout);
        browser.open(&desk.path("out/index.html"), PHONE);
        assert!(browser.texts(lists).contains(&"Settled".to_owned()));
        assert!(browser.texts(".stake, td mark").is_empty());
    }
    browser.fill("#assignment", "spider");
    assert_eq!(browser.texts("#shown"), ["1 of 5 shown"]);
}

#[test]
fn marks_a_comment_and_lateness_stand_in_every_report() {
    let desk = desk_with("");
    let course = "[frog]\nmarks = { style = 10 }\n\
                  late = { due = 2026-03-01T23:59:00+03:00, percent_per_day = 10 }";
    desk.write("grader.toml", format!("{course}\n{CONFIG}"))
        .write("class/e1/frog.c", right_program())
        .write("class/e2/frog.c", library("strategy"));
    grade(&desk).exits(0);
    desk.write(
        "out/marks.csv",
        "id,style,comment,days_late\ne1,5,Name <things> well.,2\n",
    )
    .write(
        "out/adjustments.toml",
        "[[adjust]]\nid = 'e1'\nwaive = 'no-2d-arrays'\nreason = 'In vain.'",
    );
    assert!(grade(&desk).exits(0).stdout.contains("2 days late"));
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
