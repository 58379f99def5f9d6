//! Work that a group handed in.

use super::*;

/// Each group's number is that of a participant in the other group.
const TEAMS: &Files = &[
    ("Grüne A_12_assignsubmission_file/frog.c", RIGHT),
    ("Ramp;D_13_assignsubmission_file/frog.c", NEARLY),
    ("Default group_assignsubmission_file/frog.c", RIGHT),
];

#[test]
fn a_moodle_groups_score_goes_to_every_member_in_any_language() {
    let desk = desk(TEAMS);
    let rows = "Word 12,Sample One,Done,R&D,<>8>,10.00,Yes,-\n\
        Word 13,Sample Two,Done,Grüne_A,<>10>,10.00,Yes,-\n\
        Word 14,Sample Three,Done,Grüne_A,<>10>,10.00,Yes,-\n\
        Word 15,Sample Four,Done,Default group,<>10>,10.00,Yes,-\n\
        Word 16,Sample Five,None,Another,,10.00,Yes,-\n";
    let english = "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,Last modified (grade)\n";
    let turkish_header = "Kimlik,Tam ad,Durum,Grup,Not,En yüksek not,Değişebilir,Son düzenleme\n";
    fills(&desk, &format!("{english}{rows}"), utf8, &[]);
    for encode in [utf8, turkish] {
        fills(&desk, &format!("{turkish_header}{rows}"), encode, &[]);
    }
}

#[test]
fn a_groups_number_is_never_taken_for_a_participants() {
    let desk = desk(&TEAMS[..2]);
    let rows = "Word 12,Sample One,Done,Renamed,,10.00,Yes,-\nWord 13,Sample Two,Done,Other,,10.00,Yes,-\n";
    let english = "Identifier,Full name,Status,Group,Grade,Maximum grade,A,B\n";
    fills(&desk, &format!("{english}{rows}"), utf8, &[]).complains(&["no row has the id"]);
    let german = "ID,Name,Status,Gruppe,Bewertung,Bestwertung,A,B\n";
    fills(&desk, &format!("{german}{rows}"), utf8, &[]).complains(&["could be those of either"]);

    let twins = "Word 1,One,Done,Grüne_A,,10.00,Yes,-\nWord 2,Two,None,Grüne A,,10.00,Yes,-\n";
    fills(&desk, &format!("{english}{twins}"), utf8, &[]).complains(&["ambiguous"]);
}

#[test]
fn the_export_settles_a_canvas_name_that_reads_two_ways() {
    let desk = desk(&[
        ("group_1_205_9001_frog.c", RIGHT),
        ("group_2_206_9002_frog.c", NEARLY),
        ("fivesample_7_207_9003_frog.c", RIGHT),
    ]);
    let export = "Student,ID,Section,Lab 4 (501)\nPoints Possible,,,20.00\n\
        \"One, Sample\",1,A,\n\"Two, Sample\",2,A,\n\
        \"Three, Sample\",205,A,<>20>\n\"Four, Sample\",206,A,<>16>\n\"Five, Sample\",7,A,<>0>\n";
    let ran = fills(&desk, export, utf8, &[]);
    let json = ran
        .complains(&["groups: group_1, group_2.", "not in the download"])
        .json();
    assert_eq!(student(&json, "fivesample")["file"], "9003_frog.c");

    // The export of one section may lack the groups' members.
    let section = "Student,ID,Section,Lab 4 (501)\nPoints Possible,,,20.00\n\"One, Sample\",1,A,\n";
    fills(&desk, section, utf8, &[]).complains(&["no row has the id"]);
}

#[test]
fn without_an_export_the_right_name_settles_it_or_the_ta_is_asked() {
    let read = |names: &[&str]| {
        let files: Vec<(&str, &[u8])> = names.iter().map(|name| (*name, RIGHT)).collect();
        let plan = grade_one_case(&desk(&files), &["class", "--dry-run"])
            .exits(0)
            .json();
        plan["submissions"][0].clone()
    };
    let group = read(&["a_1_205_9001_frog.c", "a_1_205_9002_notes.pdf"]);
    assert_eq!(group["lms_id"], "205");
    for (name, users) in [
        ("a_1_205_9001_lab.c", ["user 1,", "user 205"]),
        ("a_205_9001_1234567_frog.c", ["user 205,", "user 9001"]),
    ] {
        let asked = read(&[name, "b_206_9002_frog.c"]);
        assert_eq!(asked["status"], "error");
        says(&asked["advice"], &[users[0], users[1], "--gradebook"]);
    }
}

#[test]
fn a_part_of_a_name_is_not_the_name_and_of_two_good_readings_neither_counts() {
    let desk = desk(&[("samples_3_410_7001_frog.c", RIGHT)]);
    let export = |third: &str, score: &str| {
        format!(
            "Student,ID,Section,Lab 4 (9)\nPoints Possible,,,10.00\n\
             \"{third}\",3,S,\n\"Two, Sample\",410,S,{score}\n"
        )
    };
    let json = fills(&desk, &export("Sam, Ples", ""), utf8, &[]).json();
    says(&json["submissions"][0]["advice"], &["user 3,", "user 410"]);
    std::fs::remove_dir_all(desk.path("out")).unwrap();
    fills(&desk, &export("Am, Ple", "<>10>"), utf8, &[]);
}
