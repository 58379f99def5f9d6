//! The result folder remembers every attempt, and a decision stays with the attempt that it judged.

mod counting;
mod decisions;
mod format_2;
mod identity;
mod lms;
mod marking;
mod memory;
mod older_folders;
mod sequences;
mod times;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::read_to_string;

use serde_json::Value;

use crate::folder::{entry, row};
use crate::intake::WRONG;
use crate::support::{Desk, Ran, grade, repo_text};

const ADJUSTMENTS: &str = "out/adjustments.toml";
const MARKS: &str = "out/marks.csv";
const STYLE: &str = "marks = { style = 10 }";
const LATE: &str = "late = { due = 2026-03-01T23:59:00Z, percent_per_day = 10 }";

/// A course with two frog cases, and `keys` under `[frog]`.
fn course(keys: &str) -> Desk {
    let desk = Desk::new();
    configure(&desk, keys);
    desk.write("cases/frog/few/a.in", "1 2")
        .write("cases/frog/few/b.in", "3 2");
    desk
}

fn configure(desk: &Desk, keys: &str) {
    desk.write(
        "grader.toml",
        format!("[frog]\ngroups.few.points = 100\n{keys}\n"),
    );
}

/// Earns 100.
fn right() -> String {
    repo_text("tests/samples/sample-a/frog.c")
}

/// Earns 80, for its prompts.
fn nearly() -> String {
    repo_text("tests/samples/sample-b/frog.c")
}

/// Earns nothing until one character is changed.
fn slip() -> String {
    right().replace("place < gap ?", "place <= gap ?")
}

/// Grades with `args`, which must succeed.
#[track_caller]
fn run(desk: &Desk, args: &[&str]) -> Ran {
    grade(desk, args).exits(0)
}

/// The student `ann` hands in `program`, in the place of her last one, and `class` is graded.
#[track_caller]
fn hand_in(desk: &Desk, program: impl AsRef<[u8]>) -> Ran {
    lend_evidence(desk, program.as_ref());
    run(desk.write("class/ann/frog.c", program), &["class"])
}

/// Spares building one of the usual programs as the next attempt of `ann`: the folder gets the
/// evidence of another. Evidence that does not fit the course is passed over, as always.
fn lend_evidence(desk: &Desk, program: &[u8]) {
    let is_usual = [right().as_bytes(), nearly().as_bytes(), WRONG].contains(&program);
    if is_usual
        && desk.path("out/results.json").exists()
        && let Some(earlier) = row(desk, "ann", "frog")["attempts"].as_array()
    {
        let evidence = handed_in("", program).read("out/.grader/evidence/ann.frog.json");
        let number = earlier.len() + 1;
        desk.write(
            &format!("out/.grader/evidence/{number}/ann.frog.json"),
            evidence,
        );
    }
}

/// The [`course`] with `keys`, after `ann` has handed in `program`.
fn handed_in(keys: &str, program: impl AsRef<[u8]>) -> Desk {
    let name = format!("attempts: {keys} {}", program.as_ref().escape_ascii());
    Desk::prepared(&name, || {
        let desk = course(keys);
        hand_in(&desk, program);
        desk
    })
}

/// Adds an entry to `adjustments.toml`.
fn decide(desk: &Desk, id: &str, keys: &str) {
    desk.write(ADJUSTMENTS, desk.read(ADJUSTMENTS) + &entry(id, keys));
}

fn rows(desk: &Desk) -> Vec<Value> {
    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    results["submissions"].as_array().unwrap().clone()
}

fn ids(desk: &Desk) -> Vec<String> {
    let id = |row: &Value| row["id"].as_str().unwrap().to_owned();
    rows(desk).iter().map(id).collect()
}

#[track_caller]
fn score(desk: &Desk, id: &str) -> f64 {
    let row = row(desk, id, "frog");
    row["score"].as_f64().unwrap_or_else(|| panic!("{row}"))
}

/// Whether `id` has the flag `name`, and it is not settled.
#[track_caller]
fn is_flagged(desk: &Desk, id: &str, name: &str) -> bool {
    let row = row(desk, id, "frog");
    let mut flags = row["flags"].as_array().unwrap().iter();
    flags.any(|flag| flag["name"] == name && flag["settled"] == false)
}

/// The score of `id`, and whether `resubmitted` asks the TA to look at it.
#[track_caller]
fn standing(desk: &Desk, id: &str) -> (f64, bool) {
    (score(desk, id), is_flagged(desk, id, "resubmitted"))
}

/// Each attempt's score, with the one that counts in brackets: `0 [100] 80`.
#[track_caller]
fn attempts(desk: &Desk, id: &str) -> String {
    let row = row(desk, id, "frog");
    let attempts = row["attempts"].as_array().unwrap().iter().zip(1..);
    let shown = attempts.map(|(attempt, number)| {
        assert_eq!(attempt["number"], number);
        let score = attempt["score"].as_f64();
        let score = score.map_or("null".to_owned(), |it| it.to_string());
        match attempt["counts"] == true {
            true => format!("[{score}]"),
            false => score,
        }
    });
    shown.collect::<Vec<_>>().join(" ")
}

/// The text of the page of `id` in `folder`, which is `reports` or `staff`, without its tags.
fn page(desk: &Desk, folder: &str, id: &str) -> String {
    let row = row(desk, id, "frog");
    let file = row["report"].as_str().unwrap().replace("reports", folder);
    let html = desk.read(&format!("out/{file}"));
    let between_tags = html.split('<').filter_map(|it| it.split_once('>'));
    between_tags.map(|(_, text)| text).collect()
}

#[track_caller]
fn holds(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "no {word:?} in: {text}");
    }
}

/// Deletes all that a run makes from what the folder remembers.
fn delete_pages(desk: &Desk) {
    for folder in ["reports", "staff", "sources"] {
        let _ = fs::remove_dir_all(desk.path("out").join(folder));
    }
    for file in [
        "index.html",
        "results.json",
        "grades.csv",
        "gradebook.csv",
        "feedback.zip",
    ] {
        let _ = fs::remove_file(desk.path("out").join(file));
    }
}

/// Where a Moodle download has the program of participant `number`.
fn moodle(download: &str, name: &str, number: u32) -> String {
    format!("{download}/{name}_{number}_assignsubmission_file/frog.c")
}

/// Writes a Moodle worksheet with a row for each of `students`, and no grades.
fn worksheet(desk: &Desk, students: &[(&str, u32)], max_score: u32) {
    let header = "Identifier,Full name,Grade,Maximum grade,Feedback comments\n";
    let line =
        |(name, number): &(&str, u32)| format!("Participant {number},{name},,{max_score},\n");
    let lines: String = students.iter().map(line).collect();
    desk.write("worksheet.csv", format!("{header}{lines}"));
}

/// The filled gradebook's cells under `title`.
fn cells(desk: &Desk, title: &str) -> Vec<String> {
    let mut book = csv::Reader::from_path(desk.path("out/gradebook.csv")).unwrap();
    let column = book.headers().unwrap().iter().position(|it| it == title);
    let cell = |row: csv::StringRecord| row[column.unwrap()].to_owned();
    book.records().map(Result::unwrap).map(cell).collect()
}

/// The files of `feedback.zip`.
fn feedback(desk: &Desk) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(File::open(desk.path("out/feedback.zip")).unwrap()).unwrap();
    let count = zip.len();
    let file = |index| {
        let file = zip.by_index(index).unwrap();
        let name = file.name().unwrap().into_owned();
        (name, read_to_string(file).unwrap())
    };
    (0..count).map(file).collect()
}
