//! Who a student is, from one download to the next.

use super::*;

const NAME: &str = "Sample One";

fn with_lms_id(desk: &Desk, lms_id: &str) -> Value {
    let mut rows = rows(desk).into_iter();
    rows.find(|row| row["lms_id"] == lms_id).unwrap()
}

#[test]
fn a_namesake_who_comes_later_inherits_nothing() {
    let desk = course(STYLE);
    desk.write(&moodle("first", NAME, 12), right())
        .write(&moodle("late", NAME, 13), nearly());
    worksheet(&desk, &[(NAME, 12), (NAME, 13)], 110);
    run(&desk, &["first"]);
    desk.write(MARKS, "id,style,comment\nSample One,9,For 12 alone.\n");
    run(
        &desk,
        &[
            "late",
            "--add",
            "--gradebook",
            "worksheet.csv",
            "--feedback",
        ],
    );
    assert_eq!(ids(&desk).len(), 2);
    assert_eq!(with_lms_id(&desk, "12")["id"], NAME);
    assert_eq!(with_lms_id(&desk, "12")["comment"], "For 12 alone.");
    assert_eq!(with_lms_id(&desk, "13")["score"], 80.0);
    assert_eq!(cells(&desk, "Grade"), ["109"]);
    let returned = feedback(&desk);
    let paths = ["Sample One_12_assignsubmission_file/report.html"];
    assert!(returned.keys().eq(paths), "{:?}", returned.keys());

    // The id stays in a download that lacks its first owner.
    let second = with_lms_id(&desk, "13")["id"].clone();
    run(&desk, &["late"]);
    assert_eq!(ids(&desk), [NAME, second.as_str().unwrap()]);
    assert!(with_lms_id(&desk, "13")["comment"].is_null());
}

#[test]
fn one_of_two_namesakes_hands_in_again() {
    let desk = course("");
    desk.write(&moodle("first", NAME, 12), WRONG)
        .write(&moodle("first", NAME, 13), right())
        .write(&moodle("again", NAME, 13), right() + "/* Again. */\n");
    run(&desk, &["first"]);
    let before = ids(&desk);
    run(&desk, &["again", "--add"]);
    assert_eq!(ids(&desk), before);
    assert_eq!(attempts(&desk, &before[0]), "[0]");
    assert_eq!(attempts(&desk, &before[1]), "100 [100]");
    assert!(!is_flagged(&desk, &before[1], "copy"));
}

#[test]
fn a_student_whose_name_changes_keeps_the_id_and_the_decisions() {
    let desk = course("");
    desk.write(&moodle("first", NAME, 12), WRONG)
        .write(&moodle("second", "Sample Renamed", 12), WRONG);
    run(&desk, &["first"]);
    decide(&desk, NAME, "points = 5");
    run(&desk, &["second"]);
    assert_eq!(ids(&desk), [NAME]);
    assert_eq!(standing(&desk, NAME), (5.0, false));
}

#[test]
fn a_typed_id_is_matched_alike_in_both_files() {
    let desk = course(STYLE);
    desk.write("class/E007/frog.c", WRONG)
        .write("class/\u{D6}rnek/frog.c", WRONG);
    run(&desk, &["class"]);
    for typed in ["e007", "O\u{308}rnek"] {
        decide(&desk, typed, "points = 5");
    }
    run(desk.write(MARKS, "id,style\ne007,1\nO\u{308}rnek,2\n"), &[]);
    assert_eq!(
        (score(&desk, "E007"), score(&desk, "\u{D6}rnek")),
        (6.0, 7.0)
    );
}
