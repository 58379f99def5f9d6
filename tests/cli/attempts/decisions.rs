//! What becomes of decisions and marks when a student hands in again.

use super::*;

const MARKED: &str =
    "id,assignment,attempt,style,comment,days_late\nann,frog,1,7,Name your constants.,\n";

/// A folder in which `ann` has 80 for her program, 5 points more, a mark of 7 and a comment.
fn judged() -> Desk {
    Desk::prepared("attempts: judged", || {
        let desk = handed_in(STYLE, nearly());
        decide(&desk, "ann", "points = 5");
        run(desk.write(MARKS, MARKED), &["class"]);
        assert_eq!(standing(&desk, "ann"), (92.0, false));
        desk
    })
}

/// That folder, after she has handed in a right program.
fn resubmitted() -> Desk {
    Desk::prepared("attempts: resubmitted", || {
        let desk = judged();
        hand_in(&desk, right());
        desk
    })
}

#[test]
fn no_decision_passes_to_a_new_attempt() {
    for (keys, before) in [
        ("score = 10", 10.0),
        ("source = \"mended/frog.c\"", 80.0),
        ("points = 5", 5.0),
    ] {
        let desk = handed_in("", WRONG);
        decide(desk.write("out/mended/frog.c", nearly()), "ann", keys);
        run(&desk, &["class"]);
        assert_eq!(standing(&desk, "ann"), (before, false));

        let typed = desk.read(ADJUSTMENTS);
        holds(&hand_in(&desk, right()).stdout, &["→ 100", "resubmitted"]);
        run(&desk, &["class", "--fresh"]);
        assert_eq!(standing(&desk, "ann"), (100.0, true), "{keys}");
        assert_eq!(attempts(&desk, "ann"), format!("{before} [100]"));
        assert_eq!(desk.read(ADJUSTMENTS), typed);
    }
}

#[test]
fn marks_and_comments_are_set_aside_and_only_the_staff_see_them() {
    let desk = resubmitted();
    assert_eq!(standing(&desk, "ann"), (100.0, true));
    assert_eq!(desk.read(MARKS), format!("{MARKED}ann,frog,2,,,\n"));
    let set_aside = ["Name your constants.", "Seen in the lab."];
    holds(&page(&desk, "staff", "ann"), &set_aside);
    let own = page(&desk, "reports", "ann");
    assert!(set_aside.iter().all(|it| !own.contains(it)), "{own}");
}

#[test]
fn carry_over_attempt_and_settle_each_end_the_flag() {
    for (keys, expected, has_comment) in [
        ("carry_over = true", 110.0, true),
        ("attempt = 1", 92.0, true),
        ("settle = \"resubmitted\"", 100.0, false),
    ] {
        let desk = resubmitted();
        decide(&desk, "ann", keys);
        run(&desk, &[]);
        assert_eq!(standing(&desk, "ann"), (expected, false), "{keys}");
        let comment = &row(&desk, "ann", "frog")["comment"];
        assert_eq!(comment == "Name your constants.", has_comment, "{keys}");
    }
}

#[test]
fn carry_over_holds_for_one_attempt() {
    let desk = judged();
    hand_in(&desk, nearly() + "/* Second. */\n");
    decide(&desk, "ann", "carry_over = true");
    run(&desk, &[]);
    assert_eq!(standing(&desk, "ann"), (92.0, false));
    hand_in(&desk, nearly() + "/* Third. */\n");
    assert_eq!(standing(&desk, "ann"), (80.0, true));
}

#[test]
fn a_new_attempt_has_marks_of_its_own_and_carry_over_fills_its_empty_cells() {
    let desk = course("marks = { style = 10, design = 10 }");
    hand_in(&desk, nearly());
    run(desk.write(MARKS, "id,style,design\nann,7,3\n"), &[]);
    hand_in(&desk, right());
    let sheet = |rows: &str| format!("id,attempt,style,design\nann,1,7,3\n{rows}");
    for (rows, expected) in [("ann,2,9,", (109.0, true)), ("ann,2,7,3", (110.0, false))] {
        run(desk.write(MARKS, sheet(rows)), &[]);
        assert_eq!(standing(&desk, "ann"), expected);
    }
    desk.write(MARKS, sheet("ann,2,9,\n"));
    hand_in(&desk, right() + "/* Third. */\n");
    decide(&desk, "ann", "carry_over = true");
    run(&desk, &[]);
    assert_eq!(standing(&desk, "ann"), (112.0, false));
}

#[test]
fn an_old_copy_of_the_files_is_asked_about_and_a_corrected_number_stays_with_its_attempt() {
    let desk = resubmitted();
    let written = desk.read(ADJUSTMENTS);
    desk.write(
        MARKS,
        "Comment;ID;Style\r\nName your constants.;ANN;7,0\r\n",
    )
    .write(ADJUSTMENTS, entry("Ann", "points = 5"))
    .write("class/ann/frog.c", WRONG);
    let before = [ADJUSTMENTS, MARKS, "out/.grader/term.json"].map(|it| (it, desk.read(it)));
    grade(&desk, &["class"]).exits(2).complains(&[
        "adjustments.toml, line 1 (ann): add `for_attempt = 1` or `for_attempt = 2`",
        "marks.csv, line 2 (ann): in the column `attempt`, put 1 or 2",
    ]);
    assert!(before.iter().all(|(file, text)| desk.read(file) == *text));

    desk.write(ADJUSTMENTS, written.replace("\npoints = 5", "\npoints = 6"));
    run(desk.write(MARKS, MARKED), &[]);
    assert_eq!(attempts(&desk, "ann"), "93 [100]");
}

#[test]
fn a_dropped_submission_comes_back_without_its_entry_or_with_a_new_attempt() {
    let whole = "[[adjust]]\nassignment = 'frog'\ndrop = true\nreason = 'Called off.'\n";
    for (dropping, left) in [
        (entry("ann", "drop = true"), &["bob"][..]),
        (whole.to_owned(), &[]),
    ] {
        let desk = Desk::prepared("attempts: two students", || {
            let desk = course(STYLE);
            hand_in(desk.write("class/bob/frog.c", WRONG), nearly());
            desk
        });
        run(desk.write(ADJUSTMENTS, &dropping), &["class"]).complains(&["`drop`", "ann in frog"]);
        assert_eq!(ids(&desk), left);
        for gone in [
            "reports/ann.frog.html",
            "staff/ann.frog.html",
            "sources/frog/ann",
        ] {
            assert!(!desk.path("out").join(gone).exists());
        }
        run(desk.write(ADJUSTMENTS, ""), &[]);
        assert_eq!(standing(&desk, "ann"), (80.0, false));

        hand_in(desk.write(ADJUSTMENTS, &dropping), right());
        assert_eq!(ids(&desk), [&["ann"], left].concat());
        assert_eq!(standing(&desk, "ann"), (100.0, true));
        decide(&desk, "ann", "settle = 'resubmitted'");
        run(&desk, &[]);
        assert_eq!(standing(&desk, "ann"), (100.0, false));
    }
}

#[test]
fn a_chosen_attempt_is_looked_at_again_with_each_new_one() {
    let desk = handed_in("", right());
    for (program, keys) in [
        (nearly(), "attempt = 1"),
        (slip(), "settle = 'resubmitted'"),
        (nearly() + "/* Fourth. */", "attempt = 1"),
    ] {
        hand_in(&desk, program);
        assert!(is_flagged(&desk, "ann", "resubmitted"));
        decide(&desk, "ann", keys);
        run(&desk, &[]);
        assert_eq!(standing(&desk, "ann"), (100.0, false));
    }
}

#[test]
fn what_is_typed_before_the_run_that_brings_an_attempt_belongs_to_the_old_one() {
    let desk = handed_in(STYLE, WRONG);
    decide(desk.write(MARKS, MARKED), "ann", "score = 10");
    hand_in(&desk, right());
    assert_eq!(standing(&desk, "ann"), (100.0, true));
    assert_eq!(attempts(&desk, "ann"), "10 [100]");

    decide(&desk, "ann", "for_attempt = 2\npoints = -4");
    run(&desk, &[]);
    assert_eq!(score(&desk, "ann"), 96.0);
}

#[test]
fn a_fix_that_nobody_saw_is_not_granted() {
    let desk = course("");
    hand_in(&desk, slip());
    decide(&desk, "ann", "accept_fix = 15");
    run(&desk, &["class"]);
    assert_eq!(score(&desk, "ann"), 85.0);
    hand_in(&desk, right().replace("place > gap ?", "place >= gap ?"));
    assert_eq!(standing(&desk, "ann"), (0.0, true));
}

#[test]
fn a_new_copy_is_not_settled_already() {
    let desk = course("");
    hand_in(desk.write("class/bob/frog.c", right()), right());
    assert!(is_flagged(&desk, "ann", "copy"));
    decide(&desk, "ann", "settle = \"copy\"");
    run(&desk, &["class"]);
    assert!(!is_flagged(&desk, "ann", "copy"));
    hand_in(&desk, right().replace("gap", "hole"));
    assert!(is_flagged(&desk, "ann", "copy"));
}

#[test]
fn a_corrected_copy_is_shown_as_a_diff_beside_the_students_code() {
    let desk = course("");
    let own = right().replace("gap = frogs;", "gap = forgs;");
    hand_in(&desk, &own);
    desk.write("out/mended/frog.c", right());
    decide(&desk, "ann", "source = \"mended/frog.c\"");
    run(&desk, &["class"]);
    assert_eq!(score(&desk, "ann"), 100.0);
    assert_eq!(desk.read("out/sources/frog/ann/frog.c"), own);
    for folder in ["reports", "staff"] {
        let page = page(&desk, folder, "ann");
        holds(&page, &["gap = forgs;", "gap = frogs;"]);
    }
}

#[test]
fn the_same_points_twice_count_twice_with_a_warning() {
    let desk = handed_in("", WRONG);
    decide(&desk, "ann", "points = 5");
    assert_eq!(run(&desk, &[]).stderr, "");
    decide(&desk, "ann", "points = 5");
    run(&desk, &[]).complains(&["adjustments.toml, line", "repeats"]);
    assert_eq!(score(&desk, "ann"), 10.0);
}

#[test]
fn the_same_points_again_for_a_new_attempt_count_once_and_are_no_repeat() {
    let desk = judged();
    hand_in(&desk, nearly() + "/* Second. */\n");
    decide(&desk, "ann", "for_attempt = 2\npoints = 5");
    assert!(!run(&desk, &[]).stderr.contains("repeats"));
    assert_eq!(attempts(&desk, "ann"), "92 [85]");
}
