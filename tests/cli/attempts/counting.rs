//! What is a new attempt, and which attempt counts.

use super::*;
use crate::folder::term;

#[test]
fn an_unchanged_download_never_brings_an_older_attempt_back() {
    let desk = handed_in("", WRONG);
    run(desk.write("late/ann/frog.c", right()), &["late", "--add"]);
    for args in [&["class", "--add"][..], &["class"], &["class", "--fresh"]] {
        run(&desk, args).complains(&["older attempt", "ann"]);
        assert_eq!(attempts(&desk, "ann"), "0 [100]");
        assert_eq!(standing(&desk, "ann"), (100.0, false));
        assert_eq!(desk.read("out/sources/frog/ann/frog.c"), right());
    }

    fs::rename(desk.path("class"), desk.path("moved")).unwrap();
    run(&desk, &["moved"]).complains(&["older attempt"]);
    assert_eq!(attempts(&desk, "ann"), "0 [100]");
}

#[test]
fn a_file_that_is_changed_in_place_and_back_is_a_new_attempt_each_time() {
    let desk = handed_in("", nearly());
    for program in [right(), nearly(), nearly()] {
        hand_in(&desk, program);
    }
    assert_eq!(attempts(&desk, "ann"), "80 100 [80]");
    let row = row(&desk, "ann", "frog");
    let digest = |place: usize| &row["attempts"][place]["source_digest"];
    assert!(digest(0) == digest(2) && digest(0) != digest(1));
    assert_eq!(digest(2), &row["source_digest"]);
}

#[test]
fn a_worse_attempt_is_flagged_with_both_scores_until_the_ta_decides() {
    for (keys, expected) in [("attempt = 1", 100.0), ("settle = \"resubmitted\"", 80.0)] {
        let desk = handed_in("", right());
        let stdout = hand_in(&desk, nearly()).stdout;
        holds(&stdout, &["resubmitted", "100 → 80"]);
        assert_eq!(attempts(&desk, "ann"), "100 [80]");
        assert_eq!(standing(&desk, "ann"), (80.0, true));
        // Only the first attempt has this comment, so the page has it from the diff.
        let first = "The two kinds take turns";
        holds(&page(&desk, "staff", "ann"), &["100", "80", first]);
        assert!(!page(&desk, "reports", "ann").contains(first));

        decide(&desk, "ann", keys);
        run(&desk, &["class"]);
        assert_eq!(standing(&desk, "ann"), (expected, false));

        // Nobody has seen this one.
        hand_in(&desk, WRONG);
        assert!(is_flagged(&desk, "ann", "resubmitted"), "{keys}");
    }
}

#[test]
fn an_attempt_that_the_folder_lacks_is_refused() {
    let desk = handed_in("", WRONG);
    for keys in ["attempt = 2", "attempt = 0"] {
        desk.write(ADJUSTMENTS, entry("ann", keys));
        grade(&desk, &[])
            .exits(2)
            .complains(&["adjustments.toml, line", "attempt"]);
    }
}

#[test]
fn the_best_attempt_counts_if_the_course_says_so_and_the_later_of_equals() {
    let desk = course("attempts = \"best\"");
    hand_in(&desk, right());
    hand_in(&desk, nearly());
    assert_eq!(attempts(&desk, "ann"), "[100] 80");
    assert_eq!(standing(&desk, "ann"), (100.0, false));
    assert_eq!(desk.read("out/sources/frog/ann/frog.c"), right());

    hand_in(&desk, right() + "/* Once more. */\n");
    assert_eq!(attempts(&desk, "ann"), "100 80 [100]");

    decide(&desk, "ann", "attempt = 2");
    run(&desk, &[]);
    assert_eq!(attempts(&desk, "ann"), "100 [80] 100");
}

#[test]
fn a_resubmission_that_needs_no_decision_raises_nothing() {
    let desk = handed_in("", nearly());
    for program in [nearly() + "/* Tidied. */\n", right()] {
        let ran = hand_in(&desk, program);
        assert!(!ran.stdout.contains("Needs your eye"), "{}", ran.stdout);
        assert_eq!(ran.stderr, "");
    }
    assert_eq!(attempts(&desk, "ann"), "80 80 [100]");
}

#[test]
fn a_change_to_a_report_or_to_the_other_assignment_sets_nothing_aside() {
    let desk = term("");
    run(
        desk.write("class/sample-b/report.pdf", "%PDF-1"),
        &["class"],
    );
    decide(&desk, "sample-b", "assignment = \"frog\"\nscore = 10");
    run(&desk, &["class"]);
    for (file, content) in [("report.pdf", &b"%PDF-2"[..]), ("the1.c", WRONG)] {
        desk.write(&format!("class/sample-b/{file}"), content);
        run(&desk, &["class"]);
        assert_eq!(standing(&desk, "sample-b"), (10.0, false), "{file}");
    }
}

#[test]
fn a_change_to_a_header_is_a_new_attempt() {
    let desk = course("");
    desk.write("class/ann/frog.c", "#include \"all.h\"\n");
    for program in [nearly(), right()] {
        run(desk.write("class/ann/all.h", program), &["class"]);
    }
    assert_eq!(attempts(&desk, "ann"), "80 [100]");
}
