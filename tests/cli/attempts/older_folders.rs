//! The result folders that earlier releases left. Each fixture was written by its release.

use super::*;

const STUDENTS: [&str; 4] = ["Sample Four", "Sample One", "Sample Three", "Sample Two"];

/// A folder of release 5feeb23. Each student has a mark and a decision: in the order of
/// [`STUDENTS`], `extra_days`, `points` without `assignment`, `file` and `source`.
fn with_marks() -> Desk {
    let desk = Desk::new();
    desk.copy("tests/fixtures/format-1-marks", ".");
    desk
}

/// Grades with `args`, and asserts that all that the release had stored still holds.
#[track_caller]
fn opens_whole(desk: &Desk, args: &[&str]) {
    let fixture = with_marks();
    holds(&run(desk, args).stdout, &["No score changed"]);
    assert_eq!(ids(desk), STUDENTS);
    for (before, after) in rows(&fixture).iter().zip(rows(desk)) {
        for field in ["score", "late", "lms_id", "comment", "report", "flags"] {
            // The corrected row is flagged once its download comes, as a test below shows.
            if (field, after["id"].as_str()) != ("flags", Some("Sample Two")) {
                assert_eq!(before[field], after[field], "{field} of {}", after["id"]);
            }
        }
        assert_eq!(after["attempts"].as_array().unwrap().len(), 1, "{after}");
    }
    for file in ["out/mended/frog.c", "out/grades.csv"] {
        assert_eq!(desk.read(file), fixture.read(file));
    }
    for file in [ADJUSTMENTS, MARKS] {
        holds(
            &desk.read(file),
            &Vec::from_iter(fixture.read(file).lines()),
        );
    }
    holds(
        &desk.read(ADJUSTMENTS),
        &["Five\"\nassignment = \"frog\"\nfor_attempt = 1\ndrop = true"],
    );
    assert!(desk.files("out/earlier") == fixture.files("out/earlier"));
}

#[test]
fn a_folder_with_marks_opens_whole_with_no_download() {
    let desk = with_marks();
    opens_whole(&desk, &[]);
    opens_whole(&desk, &["--fresh"]);
    opens_whole(&desk, &["class"]);
}

fn opened_with_download() -> Desk {
    Desk::prepared("format 1", || {
        let desk = with_marks();
        opens_whole(&desk, &["class", "--gradebook", "worksheet.csv"]);
        desk
    })
}

#[test]
fn a_folder_with_marks_opens_whole_with_its_download() {
    let desk = opened_with_download();
    assert_eq!(cells(&desk, "Grade"), ["92.5", "95.4", "108", "87.2"]);
    let own = desk.read(&moodle("class", "Sample Two", 12));
    assert_eq!(
        desk.read("out/sources/frog/sample-two.2c2d321765/frog.c"),
        own
    );
    opens_whole(&desk, &[]);
}

/// Writes a download in which `students` hand in a right program that the fixture does not hold.
fn hand_in_again(desk: &Desk, students: &[(&str, u32)]) {
    for (name, number) in students {
        desk.write(&moodle("again", name, *number), right());
    }
    run(desk, &["again", "--add"]);
    for (name, _) in students {
        assert_eq!(standing(desk, name), (100.0, true), "{name}");
        assert!(row(desk, name, "frog")["comment"].is_null());
    }
    assert_eq!(standing(desk, "Sample Four"), (87.2, false));
}

#[test]
fn its_decisions_and_marks_belong_to_the_attempts_that_it_holds() {
    let students = [("Sample One", 11), ("Sample Three", 13), ("Sample Two", 12)];
    let desk = opened_with_download();
    hand_in_again(&desk, &students);
    assert_eq!(attempts(&desk, "Sample Two"), "95.4 [100]");

    // Also when the resubmission is the first that this release sees of the folder.
    let desk = with_marks();
    hand_in_again(&desk, &students[..2]);
    assert_eq!(attempts(&desk, "Sample One"), "92.5 [100]");
}

#[test]
fn where_it_kept_only_a_corrected_copy_the_ta_is_told_that_the_attempt_is_a_guess() {
    let desk = with_marks();
    desk.write(&moodle("again", "Sample Two", 12), right());
    for args in [&["again", "--add"][..], &[]] {
        run(&desk, args);
        let flags = row(&desk, "Sample Two", "frog")["flags"].to_string();
        holds(&flags, &["resubmitted", "only your corrected copy"]);
    }
}

#[test]
fn a_row_of_the_first_release_keeps_its_score_until_its_download_is_graded() {
    let desk = Desk::new();
    desk.copy("tests/fixtures/format-1", ".");
    for args in [&[][..], &["--fresh"], &["class"], &[]] {
        holds(&run(&desk, args).stdout, &["No score changed"]);
        assert_eq!(standing(&desk, "sample-b"), (66.5, false));
        assert_eq!(attempts(&desk, "sample-b"), "[66.5]");
        assert_eq!(row(&desk, "sample-d", "spider")["score"], 50.0);
    }
    run(desk.write("class/sample-b/frog.c", right()), &["class"]);
    assert_eq!(standing(&desk, "sample-b"), (100.0, true));
}
