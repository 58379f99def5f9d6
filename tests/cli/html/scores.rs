//! What the pages say of a score: it is true of the final one.

use super::{assert_says, decide, right_program, slipped_program, words};
use crate::ci_formats::course::{CONFIG, FORBIDDEN_ARRAY, desk_with};
use crate::support::grade;

const PAGES: [&str; 3] = [
    "out/index.html",
    "out/staff/e1.frog.html",
    "out/reports/e1.frog.html",
];

#[test]
fn a_near_miss_gives_the_score_of_accepting_it_and_later_only_the_final_one() {
    let desk = desk_with("");
    desk.write("grader.toml", CONFIG).write(
        "class/e1/frog.c",
        format!("{FORBIDDEN_ARRAY}{}", slipped_program()),
    );
    let in_full = || {
        desk.grader(&["grade", "class", "-o", "out"])
            .exits(0)
            .stdout
    };
    in_full();
    let offer = "would make the score 80, or 68 for a fee of 15%";
    assert_says(&words(&desk, PAGES[0]), &[offer], &[]);

    let accept = ["e1", "accept_fix = 15", "A slip."];
    decide(&desk, &[accept]);
    assert_says(&in_full(), &["0 → 68"], &[]);

    decide(&desk, &[accept, ["e1", "percent = -50", "Shared."]]);
    in_full();
    let staff = words(&desk, PAGES[1]);
    assert_says(
        &staff,
        &["34 / 100", "Decided: the fix accepted"],
        &["would make"],
    );

    decide(&desk, &[accept, ["e1", "score = 0", "Copied."]]);
    let stale = [
        "scored with",
        "would make",
        "the score starts from",
        "costs 20%",
        "the cases earn",
    ];
    assert_says(&in_full(), &[], &stale);
    for page in PAGES {
        assert_says(&words(&desk, page), &["score set to 0"], &stale);
    }
}

#[test]
fn a_near_miss_without_a_fix_gives_the_score_of_leniency() {
    let desk = desk_with("");
    let (source, print) = (right_program(), "printf(\"%s\\n\", row);");
    let (before, after) = source.rsplit_once(print).unwrap();
    desk.write("class/e1/frog.c", format!("{before}{after}"));
    desk.grader(&["grade", "class", "-o", "out", "--quick"])
        .exits(0);
    assert_says(
        &words(&desk, PAGES[0]),
        &["would make the score 100, or 50 for half of them"],
        &[],
    );
}

#[test]
fn a_late_row_has_its_cost_its_times_and_its_extension() {
    let desk = desk_with("");
    let late = "frog.late = { due = 2026-03-01T23:59:00+03:00, percent_per_day = 10 }";
    desk.write("grader.toml", format!("{late}\n{CONFIG}"))
        .write(
            "class/Frog_e1_attempt_2026-03-04-10-00-00_frog.c",
            right_program(),
        );
    grade(&desk, &["class"]).exits(0);
    for (days, said) in [
        (1, "2 days late, which costs 20 points"),
        (3, "extended by 3 days"),
    ] {
        decide(&desk, &[["e1", &format!("extra_days = {days}"), "Ill."]]);
        grade(&desk, &["class"]).exits(0);
        let due = format!("due 2026-03-01 23:59, extended by {days} day");
        for page in PAGES {
            assert_says(
                &words(&desk, page),
                &[said, &due, "handed in 2026-03-04 10:00"],
                &[],
            );
        }
    }
    decide(&desk, &[["e1", "score = 50", "By hand."]]);
    grade(&desk, &["class"]).exits(0);
    assert_says(&words(&desk, PAGES[2]), &["3 days late"], &["which costs"]);
}
