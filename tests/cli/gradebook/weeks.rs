//! Several assignments in one folder, each with its own upload.

use super::*;

const WEEK_1: [&str; 5] = ["week1", "-a", "frog", "--gradebook", "week1.csv"];
const WEEK_2: [&str; 5] = ["week2", "-a", "spider", "--gradebook", "week2.csv"];

/// Two Moodle downloads, each with its worksheet. The frog earns 80, and the spider nothing.
fn two_weeks() -> Desk {
    let desk = Desk::new();
    let worksheet = |ids: [u32; 2]| {
        let rows = ["One", "Two"].iter().zip(ids);
        let rows = rows.map(|(name, id)| format!("Participant {id},{name},,100,-,\n"));
        "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments\n"
            .to_owned()
            + &rows.collect::<String>()
    };
    desk.write("grader.toml", "[frog]\ngroups.few.points = 100\n")
        .write("cases/frog/few/a.in", "1\n1\n")
        .write("week1/One_11_assignsubmission_file/frog.c", NEARLY)
        .write("week2/One_21_assignsubmission_file/the1.c", "")
        .write("week1.csv", worksheet([11, 12]))
        .write("week2.csv", worksheet([21, 22]));
    desk
}

#[track_caller]
fn run(desk: &Desk, args: &[&[&str]]) -> Ran {
    crate::support::grade(desk, &args.concat()).exits(0)
}

/// The gradebooks and zips in the folder.
fn uploads(desk: &Desk) -> Vec<String> {
    let names = std::fs::read_dir(desk.path("out")).unwrap();
    let names = names.map(|it| it.unwrap().file_name().into_string().unwrap());
    let is_upload = |it: &String| it.starts_with("gradebook") || it.starts_with("feedback");
    let mut names: Vec<String> = names.filter(is_upload).collect();
    names.sort();
    names
}

fn decide(desk: &Desk, keys: &str) {
    desk.write(
        "out/adjustments.toml",
        format!("[[adjust]]\n{keys}\nreason = \"Agreed.\"\n"),
    );
}

#[test]
fn an_appeal_for_an_earlier_week_yields_a_file_to_upload() {
    let desk = two_weeks();
    run(&desk, &[&WEEK_1, &["--feedback"]]);
    assert_eq!(uploads(&desk), ["feedback.zip", "gradebook.csv"]);
    run(&desk, &[&WEEK_2]);
    decide(&desk, "id = \"One\"\nassignment = \"frog\"\nscore = 95");
    let summary = run(&desk, &[]).stdout;
    assert!(
        summary.contains("Upload out/gradebook-frog.csv: 1 score"),
        "{summary}"
    );
    assert_eq!(
        uploads(&desk),
        [
            "feedback-frog.zip",
            "gradebook-frog.csv",
            "gradebook-spider.csv",
            "gradebook.csv"
        ]
    );
    let first = desk.read("out/gradebook-frog.csv");
    assert!(
        first.contains("\nParticipant 11,95,-,\"<p>Score: 95 of 100"),
        "{first}"
    );
    for file in ["out/gradebook.csv", "out/gradebook-spider.csv"] {
        assert_eq!(
            desk.read(file),
            "Identifier,Grade,Last modified (grade)\nParticipant 21,0.000001,-\n"
        );
    }
    run(&desk, &[&WEEK_1[1..]]);
    assert_eq!(desk.read("out/gradebook.csv"), first);
    assert!(desk.path("out/feedback.zip").exists());

    decide(&desk, "assignment = \"frog\"\ndrop = true");
    run(&desk, &[]);
    assert_eq!(uploads(&desk), ["gradebook.csv"]);
    assert!(desk.read("out/gradebook.csv").contains("Participant 21"));
}

#[test]
fn feedback_and_the_export_outlast_a_late_download_and_a_regrade() {
    let desk = two_weeks();
    run(&desk, &[&WEEK_1, &["--feedback"]]);
    desk.write("late/Two_12_assignsubmission_file/frog.c", RIGHT);
    run(&desk, &[&["late", "--add"]]);
    assert!(
        desk.read("out/gradebook.csv")
            .contains("12,100,-,<p>Score: 100 of")
    );
    decide(&desk, "id = \"Two\"\nscore = 7");
    run(&desk, &[]);
    assert!(
        desk.read("out/gradebook.csv")
            .contains("12,7,-,<p>Score: 7 of")
    );
    let zip = std::fs::File::open(desk.path("out/feedback.zip")).unwrap();
    assert_eq!(zip::ZipArchive::new(zip).unwrap().len(), 2);
}

#[test]
fn a_fresh_export_is_filled_in_the_same_column() {
    let desk = desk(&CANVAS[..1]);
    let export = |most: u32| {
        format!("Student,ID,Section,A (1),B (2)\nPoints Possible,,,{most},1\nOne,11,S,,\n")
    };
    fill(&desk, export(10), &["--column", "A"]).exits(0);
    fill(&desk, export(20), &[]).exits(0);
    assert!(desk.read("out/gradebook.csv").ends_with("One,11,S,20\n"));
}

#[test]
fn a_student_with_one_of_two_scores_gets_no_other_cell_posted() {
    let desk = desk(&[("11/frog.c", b""), ("11/the1.c", b"")]);
    let export = "Student,ID,Section,A (1),B (2)\nPoints Possible,,,1,1\nOne,11,S,,EX\n";
    let flags = ["--column", "frog=A", "--column", "spider=B"];
    let args = ["class", "--gradebook", "export.csv"];
    let summary = run(desk.write("export.csv", export), &[&args, &flags]).stdout;
    assert!(summary.contains("gradebook-frog.csv") && !summary.contains("gradebook.csv"));
    assert_eq!(
        desk.read("out/gradebook-frog.csv"),
        "Student,ID,Section,A (1)\nPoints Possible,,,1\nOne,11,S,0\n"
    );

    // With no such gap one file serves, and ours for each assignment go.
    desk.write("export.csv", export.replace("EX", ""))
        .write("out/gradebook-mine.csv", "mine");
    run(&desk, &[&args, &flags]);
    assert_eq!(uploads(&desk), ["gradebook-mine.csv", "gradebook.csv"]);
}
