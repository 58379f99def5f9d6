//! Classes that no LMS named.

use super::*;

#[test]
#[ignore = "slow"]
fn every_plain_layout_gives_the_same_grades() {
    let (right, wrong) = (zip(&[("frog.c", RIGHT)]), tar_gz(&[("lab/frog.c", WRONG)]));
    let layouts: [&Files; 6] = [
        &[("e1001/frog.c", RIGHT), ("e1002/src/frog.c", WRONG)],
        &[("e1001.c", RIGHT), ("e1002.c", WRONG)],
        &[("e1001.zip", &right), ("e1002.tar.gz", &wrong)],
        &[
            ("spring/e1001/frog.c", RIGHT),
            ("spring/e1002/frog.c", WRONG),
            ("__MACOSX/spring/._e1001", b""),
        ],
        &[
            ("spring/e1001.c", RIGHT),
            ("spring/e1002.c", WRONG),
            ("notes.txt", b"due Friday"),
        ],
        &[(
            "all.zip",
            &zip(&[("e1001.zip", &right), ("e1002/frog.c", WRONG)]),
        )],
    ];
    for files in layouts {
        let desk = desk(files);
        desk.write("class.zip", zip(files))
            .write("class.tgz", tar_gz(files));
        for class in ["class", "class.zip", "class.tgz"] {
            let json = results(&desk, &[class, "-a", "frog"]);
            assert_eq!(
                outcomes(&json),
                ["e1001: 100", "e1002: 0"],
                "{class} with {}",
                files[0].0
            );
        }
    }
}

#[test]
fn a_class_of_one_is_not_taken_for_a_wrapper() {
    for path in [
        "sample-a/frog.c",
        "sample-a/MyLab/frog.c",
        "submissions/sample-a/frog.c",
    ] {
        let json = results(&desk(&[(path, RIGHT)]), &["class"]);
        assert_eq!(outcomes(&json), ["sample-a: 100"], "{path}");
    }
}

#[test]
fn a_section_among_the_students_is_pointed_out() {
    let desk = desk(&[
        ("a/frog.c", RIGHT),
        ("late/e1001.c", RIGHT),
        ("late/e1002.c", WRONG),
        ("late/e1003.c", WRONG),
    ]);
    let ran = grade_one_case(&desk, &["class"])
        .exits(0)
        .complains(&["late is taken for one student"]);
    assert_eq!(outcomes(&ran.json()), ["a: 100", "late: error"]);
}

#[test]
fn a_flat_class_needs_the_assignment_and_loses_nobody() {
    let desk = desk(&[
        ("e1001.c", RIGHT),
        ("e1001.cpp", WRONG),
        ("e1002.pdf", b"%PDF-1.4"),
        ("e1003.txt", RIGHT),
        ("handout.pdf", b"%PDF-1.4"),
    ]);
    grade_one_case(&desk, &["class"])
        .exits(2)
        .complains(&["-a frog", "-a spider"]);
    let json = results(&desk, &["class", "-a", "frog"]);
    assert_eq!(
        outcomes(&json),
        [
            "e1001.c: 100",
            "e1001.cpp: 0",
            "e1002: missing",
            "e1003: 100"
        ]
    );
    assert_eq!(ignored(&json), ["e1002.pdf", "handout.pdf"]);
}

#[test]
fn every_entry_is_graded_or_listed() {
    let strays = [
        ".DS_Store",
        "a/._frog.c",
        "a/Thumbs.db",
        "a/frog.c~",
        "a/grader.toml",
        "a/report.pdf",
        "export.csv",
        "grader.toml",
    ];
    let desk = desk(&strays.map(|path| (path, &b"?"[..])));
    desk.write("class/a/frog.c", RIGHT)
        .write("class/cases/frog/a.in", "1 1");
    desk.write("class/old/.grader/mark", "")
        .write("class/old/index.html", "");
    std::fs::create_dir(desk.path("class/b")).unwrap();
    let json = results(&desk, &["class"]);
    assert_eq!(outcomes(&json), ["a: 100", "b: missing"]);
    let mut expected = [&strays[..], &["cases", "old"]].concat();
    expected.sort();
    assert_eq!(ignored(&json), expected);
    says(&student(&json, "a")["advice"], &["grader.toml"]);
}

#[test]
fn the_result_folder_is_not_a_student() {
    let desk = desk(&[("a/frog.c", RIGHT)]);
    for _ in 0..2 {
        let args = [
            "grade",
            "class",
            "-o",
            "class/runs/1",
            "--cases",
            "one",
            "--format",
            "json",
        ];
        assert_eq!(outcomes(&desk.grader(&args).exits(0).json()), ["a: 100"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn names_in_a_legacy_code_page_stay_apart() {
    use std::os::unix::ffi::OsStrExt;
    let desk = desk(&[("one/frog.c", RIGHT), ("two/frog.c", WRONG)]);
    for (from, to) in [("class/one", b"Jos\xE9"), ("class/two", b"Jos\xE8")] {
        let to = desk.path("class").join(std::ffi::OsStr::from_bytes(to));
        std::fs::rename(desk.path(from), to).unwrap();
    }
    assert_eq!(
        outcomes(&results(&desk, &["class"])),
        ["Jos%E8: 0", "Jos%E9: 100"]
    );
}

#[test]
fn an_empty_class_says_what_was_looked_for() {
    let desk = desk(&[(".DS_Store", b"")]);
    grade_one_case(&desk, &["class"])
        .exits(2)
        .complains(&["class", "frog.c", "the1.c", "Moodle"]);
}

#[test]
fn names_are_kept_whole_and_apart() {
    let desk = desk(&[
        ("=One, \"Sample\"/frog.c", RIGHT),
        ("Jose\u{301}/frog.c", RIGHT),
        ("José/frog.c", WRONG),
        ("样本/frog.c", RIGHT),
    ]);
    let expected = [
        "=One, \"Sample\": 100",
        "José: 100",
        "José (2): 0",
        "样本: 100",
    ];
    assert_eq!(outcomes(&results(&desk, &["class"])), expected);
}

#[test]
#[ignore = "slow"]
fn both_assignments_are_graded_and_a_lack_of_one_is_told() {
    let desk = desk(&[
        ("a/frog.c", WRONG),
        ("a/the1.c", WRONG),
        ("b/frog/main.c", WRONG),
        ("b/spider/main.c", WRONG),
        ("c/frog.c", WRONG),
        ("c/The1.c", WRONG),
        ("d/the1.c", WRONG),
        ("d/lab4.c", RIGHT),
        ("e/frog.c", WRONG),
        ("f/the1.c", WRONG),
        ("g/notes.pdf", b""),
    ]);
    let ran = desk
        .grader(&["grade", "class", "-o", "all", "--format", "json"])
        .exits(0);
    let json = ran.complains(&["-a frog: f", "-a spider: e"]).json();
    let submissions = json["submissions"].as_array().unwrap().iter();
    let found = submissions.map(|it| format!("{} {} {}", it["id"], it["assignment"], it["status"]));
    assert_eq!(
        found.collect::<Vec<_>>().join(", ").replace('"', ""),
        "a frog graded, a spider graded, b frog graded, b spider graded, c frog graded, \
         c spider graded, d frog error, d spider graded, e frog graded, f spider graded, \
         g frog missing, g spider missing"
    );
    let json = results(&desk, &["class", "-a", "frog"]);
    assert_eq!(student(&json, "d")["file"], "lab4.c");
    assert_eq!(student(&json, "f")["status"], "missing");
}

#[test]
fn links_and_pipes_are_never_followed_out_or_waited_on() {
    use std::os::unix::fs::symlink;
    let desk = desk(&[
        ("a/real/code.txt", RIGHT),
        ("b/x", b""),
        ("c/x", b""),
        ("d/x", b""),
    ]);
    desk.write("outside/frog.c", RIGHT);
    symlink("real/code.txt", desk.path("class/a/frog.c")).unwrap();
    symlink("../a/real/code.txt", desk.path("class/b/frog.c")).unwrap();
    symlink(desk.path("outside"), desk.path("class/c/src")).unwrap();
    symlink(desk.path("outside"), desk.path("class/e")).unwrap();
    Ran::of(std::process::Command::new("mkfifo").arg(desk.path("class/d/frog.c"))).exits(0);
    let json = grade_one_case(&desk, &["class"])
        .exits(0)
        .complains(&["e is a link"])
        .json();
    assert_eq!(
        outcomes(&json),
        ["a: 100", "b: error", "c: error", "d: error"]
    );
    says(&student(&json, "d")["message"], &["frog.c", "pipe"]);
}
