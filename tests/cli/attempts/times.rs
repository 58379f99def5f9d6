//! A time belongs to the attempt that it was recorded for, and only work replaces work.

use super::*;

const HEADER: &str = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),Last modified (grade)";
const ON_TIME: &str = "Submitted for grading,,100.00,\"Sunday, 1 March 2026, 9:00 AM\"";
const OVERDUE: &str =
    "Submitted for grading - 1 day 9 hours late,,100.00,\"Tuesday, 3 March 2026, 9:00 AM\"";
const ANN: &str = "Ann_1_assignsubmission_file";

/// Grades with `args` and a worksheet that has this `row` for Ann.
#[track_caller]
fn run_with(desk: &Desk, args: &[&str], row: &str) -> Ran {
    run_with_sheet(desk, args, HEADER, row)
}

#[track_caller]
fn run_with_sheet(desk: &Desk, args: &[&str], header: &str, row: &str) -> Ran {
    desk.write(
        "sheet.csv",
        format!("{header}\nParticipant 1,Ann,{row},-\n"),
    );
    run(desk, &[args, &["--gradebook", "sheet.csv"]].concat())
}

/// Ann's days late, or `None` if she is flagged `late-unknown`.
#[track_caller]
fn days_late(desk: &Desk) -> Option<u64> {
    let days = row(desk, "Ann", "frog")["days_late"].as_u64();
    assert_eq!(is_flagged(desk, "Ann", "late-unknown"), days.is_none());
    days
}

/// A course with the Moodle downloads `first` and `second`, in which Ann's code differs.
fn resubmitted() -> Desk {
    let desk = course(LATE);
    desk.write(&format!("first/{ANN}/frog.c"), nearly())
        .write(&format!("second/{ANN}/frog.c"), right());
    desk
}

#[test]
fn a_resubmission_takes_no_time_from_the_first_worksheet() {
    let desk = resubmitted();
    run_with(&desk, &["first"], ON_TIME);
    // Exported again, it is another file with the same time.
    run_with(
        &desk,
        &["second"],
        &ON_TIME.replace("grading", "grading - Graded"),
    );
    assert_eq!(days_late(&desk), None);
    run_with(&desk, &[], OVERDUE);
    assert_eq!(days_late(&desk), Some(2));
    run_with(&desk, &[], ON_TIME);
    assert_eq!(attempts(&desk, "Ann"), "80 [80]");

    // An extension changes the status of the attempt that has the row's time.
    let extension = "Extension granted until: 6 March 2026";
    run_with(
        &desk,
        &[],
        &OVERDUE.replace("1 day 9 hours late", extension),
    );
    assert_eq!(attempts(&desk, "Ann"), "80 [100]");
}

#[test]
fn a_worksheet_that_comes_before_its_download_charges_no_older_attempt() {
    let desk = resubmitted();
    run_with(&desk, &["first"], ON_TIME);
    for args in [&[][..], &["first"]] {
        run_with(&desk, args, OVERDUE);
        assert_eq!(days_late(&desk), Some(0));
    }
    run_with(&desk, &["second"], OVERDUE);
    assert_eq!(attempts(&desk, "Ann"), "80 [80]");
    assert_eq!(days_late(&desk), Some(2));
}

#[test]
fn a_time_in_another_language_tells_attempts_apart_too() {
    let header = "ID,Name,Status,Bewertung,Bestwertung,Abgabe,Bewertet";
    let first = "Abgegeben - Verlängert bis: 2. März 2026,,100.00,\"Sonntag, 1. März 2026, 09:00\"";
    let second = "Abgegeben - 9 Stunden zu spät,,100.00,\"Dienstag, 3. März 2026, 09:00\"";
    let desk = resubmitted();
    run_with_sheet(&desk, &["first"], header, first);
    run_with_sheet(&desk, &[], header, second);
    assert_eq!(days_late(&desk), Some(0));
    run_with_sheet(&desk, &["second"], header, first);
    assert_eq!(days_late(&desk), None);
    run_with_sheet(&desk, &[], header, second);
    run_with(&desk, &[], OVERDUE);
    assert_eq!(days_late(&desk), Some(2));
}

#[test]
fn a_draft_that_is_then_submitted_is_no_draft() {
    let desk = resubmitted();
    let draft = ON_TIME.replace("Submitted for grading", "Draft (not submitted)");
    run_with(&desk, &["first"], &draft);
    assert!(is_flagged(&desk, "Ann", "draft"));
    run_with(&desk, &["first"], OVERDUE);
    assert!(!is_flagged(&desk, "Ann", "draft"));
    assert_eq!(days_late(&desk), Some(0));
}

#[test]
fn in_moodle_the_same_code_keeps_its_first_time() {
    let desk = resubmitted();
    run_with(&desk, &["first"], ON_TIME);
    for folder in ["", "lab/"] {
        fs::remove_dir_all(desk.path("second")).unwrap();
        desk.write(&format!("second/{ANN}/{folder}frog.c"), nearly())
            .write(&format!("second/{ANN}/report.pdf"), "%PDF-");
        run_with(&desk, &["second"], OVERDUE);
        assert_eq!(days_late(&desk), Some(0), "{folder}");
    }
}

/// How each LMS that dates its uploads starts the name of one on time, and of a late one.
const DATED: [[&str; 2]; 4] = [
    [
        "Lab_Ann_attempt_2026-03-01-09-00-00_",
        "Lab_Ann_attempt_2026-03-03-09-00-00_",
    ],
    ["Ann_1_80_", "Ann_LATE_1_90_"],
    [
        "1-7 - Ann - Mar 1, 2026 900 AM/",
        "1-7 - Ann - Mar 3, 2026 900 AM/",
    ],
    [
        "1-7 - Ann - Mar 1, 2026 0900 AM - ",
        "1-7 - Ann - Mar 3, 2026 0900 AM - ",
    ],
];

#[test]
fn the_same_code_with_a_report_keeps_its_first_time_in_any_order_of_downloads() {
    let orders = [["first", "second", "both"], ["second", "both", "first"]];
    for ([on_time, late], order) in DATED.into_iter().zip(orders.into_iter().cycle()) {
        let desk = course(LATE);
        for download in ["first", "both"] {
            desk.write(&format!("{download}/{on_time}frog.c"), right());
        }
        for download in ["second", "both"] {
            desk.write(&format!("{download}/{late}frog.c"), right())
                .write(&format!("{download}/{late}report.pdf"), "%PDF-");
        }
        for download in order {
            run(&desk, &[download]);
            if download != order[0] {
                assert_eq!(attempts(&desk, "Ann"), "[100]", "{late} {download}");
                assert_eq!(days_late(&desk), Some(0), "{late} {download}");
            }
        }
        let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
        let ignored = results["ignored"].to_string();
        holds(
            &ignored,
            &["report.pdf", "the same code was handed in again"],
        );
    }
}

#[test]
fn code_that_comes_back_after_other_code_counts_with_its_first_time() {
    let desk = course(LATE);
    for (day, program) in [(1, right()), (2, nearly()), (3, right())] {
        desk.write(
            &format!("class/1-7 - Ann - Mar {day}, 2026 900 AM/frog.c"),
            program,
        );
    }
    for _ in 0..2 {
        run(&desk, &["class"]);
        assert_eq!(rows(&desk)[0]["attempts"].as_array().unwrap().len(), 3);
        assert_eq!((score(&desk, "Ann"), days_late(&desk)), (100.0, Some(0)));
    }
}

#[test]
fn an_upload_with_no_source_replaces_nothing_and_an_unreadable_one_does() {
    let desk = course(LATE);
    desk.write(&format!("first/{ANN}/frog.c"), right())
        .write(&format!("second/{ANN}/report.pdf"), "%PDF-")
        .write(&format!("third/{ANN}/frog.rar"), "Rar!\x1A");
    run(&desk, &["first"]);
    // The worksheet's time is that of the report.
    run_with(&desk, &["second", "-a", "frog"], OVERDUE).complains(&["no C source for Ann in frog"]);
    assert_eq!(
        (attempts(&desk, "Ann").as_str(), days_late(&desk)),
        ("[100]", None)
    );
    holds(&desk.read("out/results.json"), &["report.pdf"]);
    run(&desk, &["third", "-a", "frog"]);
    assert_eq!(row(&desk, "Ann", "frog")["status"], "error");
}

#[test]
fn code_counts_although_a_later_upload_with_none_came_first() {
    let [on_time, late] = DATED[0];
    let desk = course(LATE);
    desk.write(&format!("first/{on_time}frog.c"), right())
        .write(&format!("second/{late}report.pdf"), "%PDF-");
    run(&desk, &["second", "-a", "frog"]);
    run(&desk, &["first"]);
    assert_eq!((score(&desk, "Ann"), days_late(&desk)), (100.0, Some(0)));
}

#[test]
fn brightspace_is_late_by_its_times() {
    let desk = course(LATE);
    desk.write("class/1-7 - Ann - Mar 1, 2026 1159 PM/frog.c", nearly())
        .write("class/1-7 - Ann - Mar 2, 2026 1200 AM/frog.c", right());
    run(&desk, &["class"]);
    assert_eq!(attempts(&desk, "Ann"), "80 [90]");
    assert!(!is_flagged(&desk, "Ann", "copy"));
}

#[test]
fn a_folder_of_format_2_knows_the_times_of_its_worksheets() {
    let desk = format_2::with_evidence();
    let late = |id: &str| row(&desk, id, "cube")["days_late"].clone();
    let first = desk.read("worksheet.csv");
    let newer = first
        .replace(
            "Draft (not submitted)",
            "Submitted for grading - 11 hours 1 min late",
        )
        .replace("10 March 2026, 11:00", "11 March 2026, 11:00");
    desk.write("newer.csv", newer);
    run(&desk, &["-a", "cube", "--gradebook", "newer.csv"]);
    assert_eq!((late("sample-b"), late("sample-f")), (0.into(), 2.into()));

    let path = "sample-b_12_assignsubmission_file/cube.c";
    let code = desk.read(&format!("week2/{path}")) + "/* Again. */\n";
    desk.write(&format!("new/{path}"), code);
    run(
        &desk,
        &["new", "-a", "cube", "--gradebook", "worksheet.csv"],
    );
    assert_eq!(late("sample-b"), Value::Null);
    run(&desk, &["-a", "cube", "--gradebook", "newer.csv"]);
    assert_eq!(late("sample-b"), 1);
}
