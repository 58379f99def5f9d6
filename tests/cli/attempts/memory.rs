//! A run adds to the folder and then grades the folder.

use std::process::Stdio;
use std::time::Duration;

use super::*;
use crate::support::frog_with;

/// What `folder` shows, without what only the grader reads.
fn shown(desk: &Desk, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let mut files = desk.files(folder);
    files.retain(|path, _| !path.starts_with(".grader/"));
    files
}

#[test]
fn with_no_download_every_file_comes_back_from_what_the_folder_holds() {
    let desk = course("");
    fs::rename(desk.path("grader.toml"), desk.path("lab.toml")).unwrap();
    desk.write(&moodle("class", "Ann", 1), right())
        .write(&moodle("class", "Bob", 2), nearly());
    worksheet(&desk, &[("Ann", 1), ("Bob", 2)], 100);
    let course = ["--config", "lab.toml", "--gradebook", "worksheet.csv"];
    run(&desk, &[&["class", "--feedback"], &course[..]].concat());
    let before = shown(&desk, "out");

    fs::remove_dir_all(desk.path("class")).unwrap();
    fs::remove_file(desk.path("worksheet.csv")).unwrap();
    delete_pages(&desk);
    holds(&run(&desk, &[]).stdout, &["2 reused", "No score changed"]);
    let after = shown(&desk, "out");
    assert!(after.keys().eq(before.keys()), "{:?}", after.keys());
    for (path, bytes) in before {
        assert!(after[&path] == bytes, "{path} has changed");
    }

    // The configuration of the working folder is not the one that was last used.
    desk.write("elsewhere/grader.toml", "frog.credit.presentation = 0");
    decide(&desk, "Bob", "points = 5");
    let mut elsewhere = desk.command(&["grade", "-o", "../out", "--quick", "--fresh"]);
    Ran::of(elsewhere.current_dir(desk.path("elsewhere"))).exits(0);
    assert_eq!(cells(&desk, "Grade"), ["100", "85"]);
    holds(
        &feedback(&desk)["Bob_2_assignsubmission_file/report.html"],
        &["Seen in the lab."],
    );

    let other = desk.read("lab.toml") + "credit.presentation = 50\n";
    run(desk.write("other.toml", other), &["--config", "other.toml"]);
    run(&desk, &[]);
    assert_eq!(cells(&desk, "Grade"), ["100", "55"]);
}

#[test]
fn a_file_can_be_chosen_after_the_download_is_gone() {
    let desk = course("");
    desk.write(
        "class/ann/new/frog.c",
        "#include \"all.h\"\n".to_owned() + &right(),
    )
    .write("class/ann/new/all.h", "");
    hand_in(&desk, WRONG);
    assert_eq!(row(&desk, "ann", "frog")["status"], "error");
    fs::remove_dir_all(desk.path("class")).unwrap();
    decide(&desk, "ann", "file = \"new/frog.c\"");
    run(&desk, &[]);
    assert_eq!(attempts(&desk, "ann"), "[100]");
}

#[test]
fn with_no_download_and_no_results_there_is_nothing_to_grade() {
    let desk = course("");
    grade(&desk, &[]).exits(2).complains(&["out", "download"]);
    assert!(!desk.path("out").exists());
}

#[test]
fn a_student_whom_the_download_lacks_stays_with_all_attempts() {
    let desk = handed_in("", WRONG);
    hand_in(&desk, nearly());
    decide(&desk, "ann", "for_attempt = 2\npoints = 5");
    run(desk.write("late/bob/frog.c", WRONG), &["late"]);
    assert_eq!(ids(&desk), ["ann", "bob"]);
    assert_eq!(attempts(&desk, "ann"), "0 [85]");
}

#[test]
fn no_file_that_we_did_not_write_is_lost() {
    let desk = course("");
    hand_in(desk.write("class/bob/frog.c", WRONG), WRONG);
    let own = [
        ("out/sources/frog/ann/frog.c", right()),
        ("out/sources/frog/ann/notes.txt", "Ask her.".to_owned()),
        ("out/sources/frog/bob/mended.c", nearly()),
        ("out/reports/letter.html", "<p>Dear class".to_owned()),
    ];
    for (path, text) in &own {
        desk.write(path, text);
    }
    decide(&desk, "ann", "source = \"sources/frog/ann/frog.c\"");
    for _ in 0..2 {
        run(&desk, &["class"]);
        assert_eq!(score(&desk, "ann"), 100.0);
    }
    hand_in(&desk, nearly()).complains(&["sources/frog/ann/frog.c"]);
    run(desk.write("other/cem/frog.c", WRONG), &["other"]);
    for (path, text) in own {
        assert_eq!(desk.read(path), text);
    }
}

#[test]
fn add_scores_the_rows_that_it_keeps_as_a_full_run_would() {
    let desk = handed_in("", nearly());
    configure(&desk, "credit.presentation = 50");
    decide(&desk, "ann", "points = 5");
    run(desk.write("late/bob/frog.c", WRONG), &["late", "--add"]);
    assert_eq!(score(&desk, "ann"), 55.0);
    holds(&page(&desk, "reports", "ann"), &["./program"]);

    let added = desk.files("out/reports");
    run(desk.write("class/bob/frog.c", WRONG), &["class", "--fresh"]);
    assert!(desk.files("out/reports") == added);
}

#[test]
fn after_an_interrupted_add_and_another_every_file_agrees() {
    let desk = course("limits.wall_ms = 60000");
    hand_in(&desk, WRONG);
    // The last program holds the run up, so the interruption comes first.
    desk.write("late/ann/frog.c", right())
        .write("late/zoe/frog.c", frog_with("pause();"));
    let mut first = desk
        .command(&["grade", "late", "-o", "out", "--add", "-j", "1", "--quick"])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !page(&desk, "reports", "ann").contains("take_turn") {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    let pid = rustix::process::Pid::from_child(&first);
    // Not `SIGINT`, which is ignored where the tests run as a background job.
    rustix::process::kill_process(pid, rustix::process::Signal::TERM).unwrap();
    assert!(!first.wait().unwrap().success());

    configure(&desk, "limits.wall_ms = 1000");
    run(desk.write("later/zoe/frog.c", WRONG), &["later", "--add"]);
    assert_eq!(attempts(&desk, "ann"), "0 [100]");
    holds(&desk.read("out/grades.csv"), &["\nann,frog,graded,100,"]);
    holds(&page(&desk, "reports", "ann"), &["take_turn"]);
    assert_eq!(desk.read("out/sources/frog/ann/frog.c"), right());
}

#[test]
fn a_fix_goes_once_the_program_loses_no_points() {
    let desk = course("");
    desk.write("class/ann/frog.c", right().replace("frogs (N)", "frog (N)"));
    let in_full = || desk.grader(&["grade", "class", "-o", "out"]).exits(0);
    in_full();
    assert!(is_flagged(&desk, "ann", "near-miss"));
    configure(&desk, "credit = { presentation = 100 }");
    in_full();
    assert_eq!(score(&desk, "ann"), 100.0);
    assert!(!is_flagged(&desk, "ann", "near-miss"));
    assert!(row(&desk, "ann", "frog")["fix"].is_null());
}
