//! Attempts that an LMS tells of, and what goes back to it.

use super::*;

/// Where a Blackboard download has what `ann` handed in at noon on that `day` of March.
fn blackboard(download: &str, day: u32) -> String {
    format!("{download}/Lab_ann_attempt_2026-03-{day:02}-12-00-00_frog.c")
}

#[test]
fn each_blackboard_attempt_has_its_number_and_time() {
    let desk = course("");
    desk.write(&blackboard("class", 1), nearly())
        .write(&blackboard("class", 2), right());
    run(&desk, &["class"]);
    assert_eq!(attempts(&desk, "ann"), "80 [100]");
    assert_eq!(standing(&desk, "ann"), (100.0, false));

    let first = blackboard("class", 1).replace("class/", "");
    decide(&desk, "ann", &format!("file = \"{first}\""));
    let stdout = run(&desk, &["class"]).stdout;
    assert_eq!(attempts(&desk, "ann"), "[80] 100");
    let staff = page(&desk, "staff", "ann");
    holds(&staff, &["2026-03-01", "2026-03-02"]);
    holds(&stdout, &["attempt 2"]);
}

#[test]
fn an_older_download_that_is_graded_after_a_newer_one_goes_before_it() {
    let desk = course("");
    desk.write(&blackboard("older", 1), WRONG)
        .write(&blackboard("newer", 2), nearly());
    run(&desk, &["newer"]);
    decide(&desk, "ann", "points = 5");
    run(&desk, &["older"]).complains(&["older attempt"]);
    let row = row(&desk, "ann", "frog");
    let attempts = row["attempts"].as_array().unwrap().iter();
    let attempts = attempts.map(|it| format!("{} {} {}", it["number"], it["score"], it["counts"]));
    assert_eq!(Vec::from_iter(attempts), ["2 0.0 false", "1 85.0 true"]);
    assert_eq!(standing(&desk, "ann"), (85.0, false));
}

#[test]
fn a_late_attempt_after_one_on_time_is_flagged_and_is_not_the_best() {
    let desk = course(LATE);
    run(desk.write(&blackboard("class", 1), right()), &["class"]);
    let again = right() + "// Tidied.\n";
    run(desk.write(&blackboard("class", 3), again), &["class"]);
    assert_eq!(attempts(&desk, "ann"), "100 [80]");
    assert_eq!(standing(&desk, "ann"), (80.0, true));

    configure(&desk, &format!("{LATE}\nattempts = \"best\""));
    run(&desk, &[]);
    assert_eq!(attempts(&desk, "ann"), "[100] 80");
    assert_eq!(standing(&desk, "ann"), (100.0, false));
}

#[test]
fn an_extension_belongs_to_the_student() {
    let desk = course(LATE);
    run(desk.write(&blackboard("class", 2), nearly()), &["class"]);
    decide(&desk, "ann", "extra_days = 2");
    run(&desk, &[]);
    run(desk.write(&blackboard("class", 3), right()), &["class"]);
    assert_eq!(attempts(&desk, "ann"), "80 [100]");
    assert_eq!(standing(&desk, "ann"), (100.0, false));
}

#[test]
fn the_lms_gets_nothing_while_something_is_set_aside() {
    let desk = course("");
    worksheet(&desk, &[("Ann", 1), ("Bob", 2)], 100);
    let args = ["class", "--gradebook", "worksheet.csv", "--feedback"];
    desk.write(&moodle("class", "Ann", 1), WRONG)
        .write(&moodle("class", "Bob", 2), right());
    run(&desk, &args);
    decide(&desk, "Ann", "score = 10");
    run(&desk, &args);
    assert_eq!(cells(&desk, "Grade"), ["10", "100"]);

    // Bob's score drops, but nothing of his is set aside.
    desk.write(&moodle("class", "Ann", 1), right())
        .write(&moodle("class", "Bob", 2), nearly());
    run(&desk, &args).complains(&["Ann", "left as it was", "feedback.zip leaves out 1"]);
    assert_eq!(standing(&desk, "Bob"), (80.0, true));
    assert_eq!(cells(&desk, "Grade"), ["80"]);
    assert_eq!(cells(&desk, "Identifier"), ["Participant 2"]);
    let paths = ["Bob_2_assignsubmission_file/report.html"];
    assert!(feedback(&desk).keys().eq(paths));

    decide(&desk, "Ann", "settle = \"resubmitted\"");
    run(&desk, &[]);
    assert_eq!(cells(&desk, "Grade"), ["100", "80"]);
    assert_eq!(feedback(&desk).len(), 2);
}

#[test]
fn a_canvas_group_that_is_graded_one_by_one_is_no_copy_and_shares_nothing_private() {
    let desk = course(STYLE);
    desk.write("class/ann_11_900_frog.c", right())
        .write("class/bob_12_900_frog.c", right());
    run(&desk, &["class"]);
    decide(&desk, "ann", "points = -3");
    desk.write(
        MARKS,
        "id,style,comment\nann,7.25,For Ann alone.\nbob,3.75,For Bob alone.\n",
    );
    run(&desk, &["class", "--feedback"]);
    assert_eq!((score(&desk, "ann"), score(&desk, "bob")), (104.25, 103.75));
    assert!(!is_flagged(&desk, "ann", "copy") && !is_flagged(&desk, "bob", "copy"));
    holds(&page(&desk, "reports", "bob"), &["For Bob alone."]);
    let returned = feedback(&desk);
    assert_eq!(returned.len(), 1, "{:?}", returned.keys());
    for private in ["alone.", "7.25", "3.75", "4.25", "Seen in the lab."] {
        assert!(
            returned.values().all(|it| !it.contains(private)),
            "{private}"
        );
    }

    run(desk.write("class/cem_13_901_frog.c", right()), &["class"]);
    assert!(is_flagged(&desk, "cem", "copy") && is_flagged(&desk, "ann", "copy"));
}
