//! Filling in an LMS's export.

mod groups;
mod lateness;
mod marks;
mod weeks;

use serde_json::Value;

use crate::intake::{Files, RIGHT, WRONG, desk, grade_one_case, says, student};
use crate::support::{Desk, Ran};

/// Earns 80, for a prompt that differs.
pub const NEARLY: &[u8] =
    b"#include <stdio.h>\nint main(void) { puts(\"x_o\\n_xo\\nox_\\no_x\"); }\n";

const CANVAS: &Files = &[
    ("onesample_11_1_frog.c", RIGHT),
    ("onesample_12_2_frog.c", NEARLY),
    ("threesample_13_3_frog.rar", b"Rar!\x1A"),
    ("foursample_14_4_frog.c", RIGHT),
    ("sixsample_16_6_frog.c", WRONG),
];

pub fn fill(desk: &Desk, export: impl AsRef<[u8]>, args: &[&str]) -> Ran {
    desk.write("export.csv", export);
    grade_one_case(
        desk,
        &[&["class", "--gradebook", "export.csv"], args].concat(),
    )
}

/// Asserts which rows of an export get which score. In `template`, `<old>new>` marks their cells.
#[track_caller]
fn fills(desk: &Desk, template: &str, encode: fn(&str) -> Vec<u8>, args: &[&str]) -> Ran {
    let cell = |part: &str| match part.split('>').collect::<Vec<_>>()[..] {
        [old, _, rest] => format!("{old}{rest}"),
        _ => part.to_owned(),
    };
    let export: String = template.split('<').map(cell).collect();
    let ran = fill(desk, encode(&export), args).exits(0);
    let mut book = csv::Reader::from_path(desk.path("out/gradebook.csv")).unwrap();
    let is_canvas = &book.byte_headers().unwrap()[0] == b"Student";
    let rows = book.records().skip(is_canvas.into()).map(Result::unwrap);
    let rows: Vec<csv::StringRecord> = rows.collect();
    let marked: Vec<&str> = template.lines().filter(|it| it.contains('<')).collect();
    assert_eq!(rows.len(), marked.len(), "{rows:?}");
    for (row, line) in rows.iter().zip(marked) {
        let (id, score) = match is_canvas {
            true => (&row[1], &row[row.len() - 1]),
            false => (&row[0], &row[1]),
        };
        assert_eq!(line.split('>').nth(1), Some(score), "{line}");
        assert!(
            line.split(',').any(|it| it.trim_matches('"') == id),
            "{id} for {line}"
        );
    }
    ran
}

/// Asserts the bytes of the file that is written for `export`.
#[track_caller]
fn writes(desk: &Desk, export: Vec<u8>, expected: impl AsRef<[u8]>) -> Ran {
    let ran = fill(desk, export, &[]).exits(0);
    let file = std::fs::read(desk.path("out/gradebook.csv")).unwrap();
    let shown = |bytes: &[u8]| bytes.escape_ascii().to_string();
    assert_eq!(shown(&file), shown(expected.as_ref()));
    ran
}

/// The names of the flags of the submission `id`.
fn flags<'a>(json: &'a Value, id: &str) -> Vec<&'a str> {
    let flags = student(json, id)["flags"].as_array().unwrap().iter();
    flags.map(|flag| flag["name"].as_str().unwrap()).collect()
}

fn utf8(text: &str) -> Vec<u8> {
    text.into()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn turkish(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1254.encode(text).0.into_owned()
}

#[test]
fn canvas_is_filled_by_id_and_everyone_left_out_is_named() {
    let export = "Student,ID,SIS User ID,Section,Lab 4 (77),Current Score\n\
        ,,,,Manual Posting,\n\
        \x20   Points Possible,,,,12.50,(read only)\n\
        \"One, Sample\",12,11,A,<3.00>10>,\n\
        \"One, Sample\",11,12,A,<>12.5>,\n\
        \"Three, Sample\",13,,A,1.00,\n\
        \"Four, Sample\",14,,A,EX,\n\
        \"Five, Sample\",15,,A,,\n";
    fills(&desk(CANVAS), export, utf8, &[]).complains(&[
        "no submission, so the cell is left as it was (1): Five, Sample (15)",
        "no row has the id of these submissions (1): sixsample",
        "status error, so the cell is left as it was (1): Three, Sample (13)",
        "excused, so the cell is left as it was (1): Four, Sample (14)",
        "One, Sample (12) had 3.00",
    ]);
}

#[test]
fn canvas_gets_only_our_rows_and_column_however_the_export_was_saved() {
    let desk = desk(CANVAS);
    let export = "sep=;\r\n;;\r\nid;Student;SIS User ID;Section;Quiz (5);Lab 4 (77);Notes\r\n\
        ;Points Possible;;;3;12,5\r\n\r\n11;One, Sample;7;\"A;\r\nB\";2;\"\";ş\r\n;;;;\r\n\
        15;Five;8;A;1;4\r\n'012;Two";
    let file = "Student,ID,Section,Lab 4 (77)\nPoints Possible,,,12.5\n\
        \"One, Sample\",11,\"A;\r\nB\",12.5\nTwo,12,,10\n";
    fill(&desk, export, &["--column", "Lab 4"]).exits(0);
    let marked = format!("\u{FEFF}{export}");
    for export in [utf8(export), turkish(export), utf8(&marked), utf16(&marked)] {
        writes(&desk, export, file);
    }
    let legacy = turkish("Student,ID,Lab 4 (77)\rPoints Possible,,\"0,5\"\rÖz,12,\r");
    let file = "Student,ID,Section,Lab 4 (77)\nPoints Possible,,,0.5\n\u{FFFD}z,12,,0.4\n";
    writes(&desk, legacy, file);
}

#[test]
fn moodle_in_any_language() {
    let desk = desk(&[
        ("Sample One_11_assignsubmission_file/frog.c", NEARLY),
        ("Sample Two_12_assignsubmission_file/frog.pdf", b"%PDF-"),
    ]);
    let english = "\u{FEFF}Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (grade)\"\n\
        \"Participant 11\",\"Sample One\",<>5.6>,7.000,Yes,-\n\
        \"Participant 12\",\"Sample Two\",<>0.000001>,7.000,Yes,-\n\
        \"Participant 13\",\"Sample Three\",,7.000,Yes,-\n";
    fills(&desk, english, utf8, &[]).complains(&[
        "no C source was handed in (1): Sample Two",
        "Moodle stores it as 0 (1): Sample Two",
    ]);
    let fresh = english.replace("<>5.6", "<5.6>5.6").replace("<>0", "<0>0");
    let again = fills(&desk, &fresh, utf8, &[]).stderr;
    assert!(
        !again.contains("replaced") && !again.contains("Allow updating"),
        "{again}"
    );

    let german = "Aufgabe 4\nID;Name;Status;Bewertung;Bestwertung;Abgabe;Geändert;Kommentar\n\
        Teilnehmer/in11;Sample One;Abgegeben;1,00;7,00;-;Montag, 2. März 2026, 09:30;Gut\n\
        Teilnehmer/in111;Sample Four;Offen;3,50;7,00;-;-;\n";
    let file = "ID,Bewertung,Geändert\nTeilnehmer/in11,5.6,\"Montag, 2. März 2026, 09:30\"\n";
    writes(&desk, utf16(&format!("\u{FEFF}{german}")), file)
        .complains(&["not in English", "Allow updating records"]);
    writes(&desk, turkish(german), turkish(file)).complains(&["Choose that encoding"]);
}

#[test]
fn a_second_upload_to_moodle_is_warned_of_until_the_worksheet_is_fresh() {
    let desk = desk(&[("Sample One_11_assignsubmission_file/frog.c", NEARLY)]);
    let warns = |grade: &str| {
        let export = format!("Identifier,Grade,Maximum grade\nParticipant 11,{grade},10.00\n");
        fill(&desk, export, &[])
            .exits(0)
            .stderr
            .contains("Allow updating records")
    };
    assert_eq!([warns(""), warns(""), warns("8.00")], [false, true, false]);
}

#[test]
fn text_in_a_cell_stays_or_is_named_and_totals_are_not_offered() {
    let export = "Student,ID,Section,Lab 4 (77),Final Score (2026),Override Score (2026)\n\
        Points Possible,,,1.000,(read only),\n\
        \"One, Sample\",11,A,N/A,,\n\
        \"One, Sample\",12,A,<incomplete>800>,,\n\
        \"Five, Sample\",15,A,\"7,25\",,\n";
    fills(&desk(&CANVAS[..2]), export, utf8, &[]).complains(&[
        "not assigned to them, so the cell is left as it was (1): One, Sample (11)",
        "One, Sample (12) had \"incomplete\"",
    ]);
}

#[test]
fn an_export_past_a_limit_is_refused() {
    let desk = desk(&CANVAS[..1]);
    let huge = std::fs::File::create(desk.path("huge.csv")).unwrap();
    huge.set_len(300 << 20).unwrap();
    for (path, cause) in [("huge.csv", "16 MiB"), ("class", "a folder")] {
        grade_one_case(&desk, &["class", "--gradebook", path])
            .exits(2)
            .complains(&[path, cause]);
    }
    fill(&desk, "a\n".repeat(100_001), &[])
        .exits(2)
        .complains(&["100000 rows"]);
}

#[test]
fn blackboard_as_tab_separated_utf16() {
    let desk = desk(&[("Lab 4_sample1_attempt_2026-03-01-09-00-00_frog.c", NEARLY)]);
    let export = "\u{FEFF}\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Total [Total Pts: up to 50 Score] |1\"\t\
        \"Lab 4 [Total Pts: 50 Score] |2\"\t\"Notes [Total Pts: 0 Text] |3\"\r\n\
        \"本\"\t\"样\"\t\"sample1\"\t\"\"\t\"Needs Grading\"\t\"\"\r\n";
    let file = "\u{FEFF}Username\tLab 4 [Total Pts: 50 Score] |2\nsample1\t40\n";
    writes(&desk, utf16(export), utf16(file));
}

#[test]
fn github_classroom() {
    let desk = desk(&[
        ("lab-sample-a/frog.c", NEARLY),
        ("lab-sample-b/frog.c", RIGHT),
    ]);
    let export = "assignment_name,github_username,student_repository_name,points_awarded,points_available\n\
        lab,sample-a,lab-sample-a,0,0\nlab,sample-b,lab-sample-b,0,10\n";
    let file = "github_username,student_repository_name,points_awarded\n\
        sample-a,lab-sample-a,8\nsample-b,lab-sample-b,10\n";
    writes(&desk, utf8(export), file);
}

#[test]
fn plain_folders_match_an_id_and_never_a_name_or_two_rows() {
    let ids = ["e1", "Sample Two", "30", "e4", "E4"];
    let paths = ids.map(|id| format!("{id}/frog.c"));
    let desk = desk(&paths.each_ref().map(|path| (&**path, RIGHT)));
    let export = "Student,ID,SIS Login ID,Section,Lab (1)\nPoints Possible,,,,10\n\
        Sample One,10,e1,A,<>10>\nSample Two,20,e2,A,\nSample Three,30,e3,A,\n\
        Sample Four,40,e4,A,\nSample Five,50,30,A,\n";
    fills(&desk, export, utf8, &[]).complains(&["ambiguous", "on line 6 fits E4 and e4"]);
}

#[test]
fn between_two_columns_only_the_flag_decides() {
    let desk = desk(&CANVAS[..1]);
    let export =
        "Student,ID,Section,Frog (1),Lab (2),Lab (3)\nPoints Possible,,,10,20,30\nOne,11,A,,,";
    fill(&desk, export, &[])
        .exits(2)
        .complains(&["export.csv", "--column", "Frog (1)", "Lab (3)"]);
    fill(&desk, export, &["--column", "Lab"])
        .exits(2)
        .complains(&["Lab (2)", "Lab (3)"]);
    fill(&desk, export, &["--column", "Quiz"])
        .exits(2)
        .complains(&["Quiz", "Frog (1)"]);
    assert!(!desk.path("out/results.json").exists());
    fills(
        &desk,
        &format!("{export}<>30>"),
        utf8,
        &["--column", "frog=lab (3)"],
    );
}

#[test]
fn two_assignments_each_need_a_column() {
    let desk = desk(&[("11/frog.c", b""), ("11/the1.c", b"")]);
    desk.write(
        "export.csv",
        "Student,ID,Section,A (1),B (2),C (3)\nPoints Possible,,,1,1,1\nOne,11,A,,,\n",
    );
    let run = |flags: &[&str]| {
        desk.grader(
            &[
                &["grade", "class", "-o", "out", "--gradebook", "export.csv"],
                flags,
            ]
            .concat(),
        )
    };
    run(&["--column", "A"])
        .exits(2)
        .complains(&["frog=A", "spider=A"]);
    run(&["--column", "frog=A", "--column", "spider=A"])
        .exits(2)
        .complains(&["both"]);
    run(&["--column", "frog=A"])
        .exits(0)
        .complains(&["--column spider=TITLE"]);
    run(&["--column", "frog=C", "--column", "spider=A"]).exits(0);
    assert!(desk.read("out/gradebook.csv").ends_with("One,11,A,0,0\n"));
}

#[test]
fn an_export_that_cannot_be_filled_is_refused_with_the_cause() {
    let desk = desk(&CANVAS[..1]);
    for (export, cause) in [
        ("", "Looked for"),
        (
            "First name,Last name,Total\nSample,One,\n",
            "offline grading worksheet",
        ),
        ("PK\x03\x04", "workbook"),
        (
            "Identifier,Grade,Maximum Grade\nParticipant 1,,10\nParticipant 2,,20\n",
            "line 3",
        ),
        ("Student,ID,Section,Lab (1)\nOne,11,A,\n", "no maximum"),
        (
            "Student,ID,Section,Lab (1)\nPoints Possible,,,1.000\nOne,11,A,\n",
            "line 2",
        ),
        (
            "Student,ID,Section,Lab (1)\nPoints Possible,,,10\n\"One,11,A,\n",
            "line 3",
        ),
        (
            "Student,ID,Section,Lab (1)\nPoints Possible,,,10\n",
            "no row",
        ),
    ] {
        fill(&desk, export, &[])
            .exits(2)
            .complains(&["export.csv", cause]);
    }
}
