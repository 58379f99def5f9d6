//! `--feedback`: the zip that an LMS takes back, and the gradebook's comments.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use crate::gradebook::{NEARLY, fill};
use crate::intake::{RIGHT, desk, grade_one_case, zip};
use crate::support::Desk;

const END: &str = "<p>(End of the grading report)</p>";

fn unzip(bytes: Vec<u8>) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let count = zip.len();
    let file = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), bytes)
    };
    (0..count).map(file).collect()
}

fn feedback(desk: &Desk) -> BTreeMap<String, Vec<u8>> {
    unzip(std::fs::read(desk.path("out/feedback.zip")).unwrap())
}

/// The cells of `column` in the filled gradebook.
fn column(desk: &Desk, column: usize) -> Vec<String> {
    let rows = csv::Reader::from_path(desk.path("out/gradebook.csv"))
        .unwrap()
        .into_records();
    rows.map(|row| row.unwrap()[column].to_owned()).collect()
}

#[test]
fn moodle_gets_each_page_and_a_comment_after_the_one_that_is_there() {
    let desk = desk(&[
        ("Sample_One_11_assignsubmission_file_frog.c", NEARLY),
        ("Sample Two_12_assignsubmission_file/frog.c", RIGHT),
        ("by-mail/frog.c", RIGHT),
    ]);
    grade_one_case(&desk, &["class"]).exits(0);
    desk.write(
        "out/marks.csv",
        "id,comment\nSample_One,\"Use <stdio.h>\nwell\"\n",
    );
    let rows = "Participant 11,Sample One,,10.00,-,\"<p>See \"\"me\"\"</p>\"\n\
        Participant 12,Sample Two,,10.00,-,\n\
        Participant 13,Sample Three,,10.00,-,Kept\n";
    for header in [
        "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments",
        "ID,Name,Bewertung,Bestwertung,Zuletzt geändert,Feedback als Kommentar",
    ] {
        let ran = fill(&desk, format!("{header}\n{rows}"), &["--feedback"]);
        ran.exits(0).complains(&[
            "yourself: by-mail",
            "gradebook.csv first",
            "Allow updating records",
        ]);
        let comments = column(&desk, 3);
        assert!(
            comments[0].starts_with("<p>See \"me\"</p><p>Score: 80 of 100"),
            "{comments:?}"
        );
        assert!(
            comments[0].ends_with(&format!("<p>Use &lt;stdio.h&gt;<br>well</p>{END}")),
            "{comments:?}"
        );
        assert_eq!(comments[1..], [format!("<p>Score: 100 of 100</p>{END}")]);
    }

    let files = feedback(&desk);
    let paths = ["Sample One_11", "Sample Two_12"]
        .map(|it| format!("{it}_assignsubmission_file/report.html"));
    assert!(files.keys().eq(&paths), "{:?}", files.keys());
    let page = String::from_utf8_lossy(&files[&paths[1]]);
    assert!(
        page.contains("Sample Two") && !page.contains("Sample_One") && !page.contains("by-mail")
    );
}

#[test]
fn our_comment_in_a_fresh_export_is_replaced_and_a_persons_is_kept() {
    let desk = desk(&[("One_11_assignsubmission_file/frog.c", NEARLY)]);
    let export = |comment: &[u8]| {
        let start = b"Identifier,Full name,Grade,Maximum grade,Feedback comments\nParticipant 11,One,,10.00,";
        [start, &b"\""[..], comment, b"\"\n"].concat()
    };
    grade_one_case(&desk, &["class"]).exits(0);
    desk.write("out/marks.csv", "id,comment\nOne,Score: 3 of 5 for style\n");
    fill(&desk, export(b""), &["--feedback"]).exits(0);
    let uploaded = column(&desk, 3)
        .remove(0)
        .replace("<p>", "")
        .replace("</p>", "");

    // The regrade leaves the folder with no copy of what was uploaded.
    desk.write("out/marks.csv", "id,comment\nOne,Fine\n").write(
        "out/adjustments.toml",
        "[[adjust]]\nid = \"One\"\nassignment = \"frog\"\nscore = 95\nreason = \"Appeal\"\n",
    );
    fill(&desk, export(b""), &["--feedback"]).exits(0);
    let new = column(&desk, 3).remove(0);
    assert!(new.starts_with("<p>Score: 95 of 100"), "{new}");
    let fresh = [
        b"G\xFCzel.",
        uploaded.replace('"', "\"\"").as_bytes(),
        b" See me.",
    ]
    .concat();
    fill(&desk, export(&fresh), &["--feedback"]).exits(0);
    let filled = std::fs::read(desk.path("out/gradebook.csv")).unwrap();
    let filled = filled.escape_ascii().to_string();
    assert!(
        filled.contains("G\\xfczel. See me.<p>Score: 95 of 100"),
        "{filled}"
    );
    assert!(
        filled.matches("Score:").count() == 1 && !filled.contains("style"),
        "{filled}"
    );

    let own = "Score: 60 of 100 (agreed in the lab)";
    fill(&desk, export(own.as_bytes()), &[]).exits(0);
    assert_eq!(column(&desk, 3), [format!("{own}{new}")]);
}

#[test]
fn canvas_gets_files_of_the_kind_that_was_handed_in() {
    let desk = desk(&[
        ("onesample_LATE_11_900_frog-1.c", NEARLY),
        ("twosample_12_901_work.zip", &zip(&[("frog.c", RIGHT)])),
        ("threesample_13_902_frog.pdf", b"%PDF-"),
        ("group_4_14_903_frog.c", RIGHT),
        ("zsample_15_904_linkedlist.c", RIGHT),
    ]);
    grade_one_case(&desk, &["class"]).exits(0);
    desk.write(
        "out/marks.csv",
        "id,comment\nonesample,Close /* and */ comments\n",
    );
    grade_one_case(&desk, &["class", "--feedback"])
        .exits(0)
        .complains(&["yourself: threesample"]);
    let files = feedback(&desk);
    let names = [
        "group-4-_14_903_frog.c",
        "onesample_LATE_11_900_frog-1.c",
        "twosample_12_901_work.zip",
        "zsample_15_904_report-linkedlist.c",
    ];
    assert!(files.keys().eq(names), "{:?}", files.keys());
    assert!(unzip(files[names[2]].clone()).contains_key("report.html"));

    let returned = String::from_utf8_lossy(&files[names[1]]);
    assert!(
        returned.contains(str::from_utf8(NEARLY).unwrap()),
        "{returned}"
    );
    assert!(
        returned.contains("80") && returned.contains("Close / * and * /"),
        "{returned}"
    );
    desk.write("again/frog.c", &files[names[1]]);
    let again = desk.grader(&[
        "check", "again", "--quick", "--cases", "one", "--format", "json",
    ]);
    assert_eq!(again.submission()["score"], 80.0);
}

#[test]
fn blackboard_gets_a_comment_in_its_own_code_page() {
    let desk = desk(&[("Lab_one_attempt_2026-03-01-09-00-00_frog.c", RIGHT)]);
    grade_one_case(&desk, &["class"]).exits(0);
    desk.write("out/marks.csv", "id,comment\none,Güzel\n");
    let header = "Last Name,First Name,Username,Lab [Total Pts: 10 Score] |2";
    let export = [
        header.as_bytes(),
        b",Feedback to Learner,Feedback Format\n\xD6rnek,Bir,one,,,SMART_TEXT\n",
    ];
    fill(&desk, export.concat(), &["--feedback"]).exits(0);
    let filled = std::fs::read(desk.path("out/gradebook.csv")).unwrap();
    let row = b"\none,10,<p>Score: 100 of 100</p><p>G&#252;zel</p>";
    assert!(filled.ends_with(&[row, END.as_bytes(), b",HTML\n"].concat()));
    assert!(!desk.path("out/feedback.zip").exists());

    let ran = fill(
        &desk,
        format!("{header}\nOne,Sample,one,\n"),
        &["--feedback"],
    );
    ran.exits(0).complains(&["no column for comments"]);
}
