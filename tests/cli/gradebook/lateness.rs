//! Drafts and late work, as each LMS tells of them.

use super::*;

const MOODLE: &Files = &[
    ("One_1_assignsubmission_file/frog.c", RIGHT),
    ("Two_2_assignsubmission_file/frog.c", RIGHT),
    ("Three_3_assignsubmission_file/frog.c", RIGHT),
];

fn late_desk(files: &Files) -> Desk {
    let desk = desk(files);
    let late =
        "late = { due = 2026-03-01T23:59:00+03:00, percent_per_day = 10, grace_minutes = 10 }";
    desk.write("grader.toml", format!("[frog]\n{late}\n"));
    desk
}

/// "late days_late score flags".
fn outcome(json: &Value, id: &str) -> String {
    let it = student(json, id);
    let flags: Vec<&str> = flags(json, id)
        .into_iter()
        .filter(|it| *it != "copy")
        .collect();
    format!(
        "{} {} {} {flags:?}",
        it["late"], it["days_late"], it["score"]
    )
}

fn worksheet(header: &str, statuses: [&str; 3], time: &str) -> String {
    let rows = ["1,One", "2,Two", "3,Three"].into_iter().zip(statuses);
    let rows = rows
        .map(|(who, status)| format!("Participant {who},\"{status}\",,100.00,Yes,\"{time}\",-\n"));
    format!("{header}\n{}", rows.collect::<String>())
}

#[test]
fn moodles_own_late_mark_counts_and_honours_extensions() {
    let desk = late_desk(MOODLE);
    let header = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade)";
    let time = "Wednesday, 4 March 2026, 3:30 AM";
    let statuses = [
        "Submitted for grading - 2 days 3 hours late -  - ",
        "Draft (not submitted) - 9 mins 59 secs late",
        "Submitted for grading - Extension granted until: Friday, 6 March 2026, 11:59 PM",
    ];
    let ran = fill(&desk, worksheet(header, statuses, time), &[]).exits(0);
    let json = ran
        .complains(&["never submitted, and are graded like any other work: Two"])
        .json();
    assert_eq!(outcome(&json, "One"), "true 3 70.0 []");
    assert_eq!(outcome(&json, "Two"), r#"true 0 100.0 ["draft"]"#);
    assert_eq!(outcome(&json, "Three"), "false 0 100.0 []");

    // Where Moodle has no due date, the time decides.
    let export = worksheet(header, ["Submitted for grading"; 3], time);
    assert_eq!(
        outcome(&fill(&desk, export, &[]).json(), "One"),
        "true 3 70.0 []"
    );
    // The folder remembers the time. Without it, only the worksheet could tell.
    let json = grade_one_case(&desk, &["class"]).json();
    assert_eq!(outcome(&json, "One"), "true 3 70.0 []");
    std::fs::remove_dir_all(desk.path("out")).unwrap();
    let json = grade_one_case(&desk, &["class"]).json();
    assert_eq!(
        outcome(&json, "One"),
        r#"false null 100.0 ["late-unknown"]"#
    );
}

#[test]
fn a_status_is_read_with_any_dash_or_else_flagged() {
    let desk = late_desk(MOODLE);
    let header = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade)";
    let time = "Wednesday, 4 March 2026, 3:30 AM";
    let dashes = [
        "Submitted for grading – 2 days 3 hours late – Graded",
        "Submitted for grading—2 days 3 hours late",
        "Submitted for grading\u{A0}-\u{A0}2 days 3 hours Late",
    ];
    for encode in [utf8, turkish] {
        let json = fill(&desk, encode(&worksheet(header, dashes, time)), &[]).json();
        assert_eq!(outcome(&json, "One"), "true 3 70.0 []");
        assert_eq!(outcome(&json, "Two"), "true 3 70.0 []");
    }
    let json = fill(&desk, worksheet(header, dashes, time), &[]).json();
    assert_eq!(outcome(&json, "Three"), "true 3 70.0 []");

    let unreadable = [
        "Submitted for grading (2 days late)",
        "Submitted for grading - very late",
        "",
    ];
    let json = fill(&desk, worksheet(header, unreadable, time), &[]).json();
    for id in ["One", "Two", "Three"] {
        assert_eq!(outcome(&json, id), r#"false null 100.0 ["late-unknown"]"#);
    }
}

#[test]
fn a_delay_in_another_language_is_flagged_and_never_guessed() {
    let header = "ID,Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet";
    let statuses = [
        "Zur Bewertung abgegeben - 2 Tage 3 Stunden zu spät",
        "Entwurf (nicht abgegeben)",
        "Zur Bewertung abgegeben - Verlängert bis: Freitag, 6. März 2026, 23:59",
    ];
    let export = worksheet(header, statuses, "Mittwoch, 4. März 2026, 03:30");
    let json = fill(&late_desk(MOODLE), export, &[]).exits(0).json();
    assert_eq!(outcome(&json, "One"), r#"true null 100.0 ["late-unknown"]"#);
    assert_eq!(outcome(&json, "Two"), r#"false 0 100.0 ["draft"]"#);
    assert_eq!(outcome(&json, "Three"), "false 0 100.0 []");
}

#[test]
fn blackboard_tells_the_time_and_canvas_only_that_it_is_late() {
    let desk = late_desk(&[
        ("Lab_one_attempt_2026-03-02-00-09-00_frog.c", RIGHT),
        ("Lab_two_attempt_2026-03-02-00-09-01_frog.c", RIGHT),
    ]);
    let json = grade_one_case(&desk, &["class"]).exits(0).json();
    assert_eq!(student(&json, "one")["score"], 100.0);
    assert_eq!(student(&json, "two")["score"], 90.0);

    let desk = late_desk(&[("a_1_8_frog.c", RIGHT), ("b_LATE_2_9_frog.c", RIGHT)]);
    let json = grade_one_case(&desk, &["class"]).exits(0).json();
    assert_eq!(outcome(&json, "a"), "false 0 100.0 []");
    assert_eq!(outcome(&json, "b"), r#"true null 100.0 ["late-unknown"]"#);
    desk.write("out/marks.csv", "id,days_late\nb,2\n");
    assert_eq!(
        outcome(&grade_one_case(&desk, &["class"]).json(), "b"),
        "true 2 80.0 []"
    );
}
