//! A result folder of format 2, as release fca4488 wrote it, without its pages.
//!
//! `square` came from Blackboard, and `cube` from Moodle with its worksheet and `--feedback`. A run
//! without `--add` has dropped all of `warmup`, and `sample-x`. The attempt of `sample-e` that is
//! dated first arrived second. Each `reason` in `adjustments.toml` says what its entry stands for.

use super::*;

const FIXTURE: &str = "tests/fixtures/format-2";
/// Where [`migrated`] keeps the standard error of its run.
const WARNINGS: &str = "warnings.txt";
const SHEETS: [&str; 3] = ["marks.csv", "marks-one.csv", "marks-two.csv"];

/// What that release gives on a regrade: each attempt's score with the one that counts in brackets,
/// the flags, the comment, and what is set aside.
const ROWS: &str = r#"sample-a cube [90]
  comment: For no assignment.
sample-a square [54.45]
  comment: For no assignment.
sample-b cube [50]
  flag: draft
sample-b square 47 [109.5]
  flag: resubmitted
  set aside: -3 points (Set aside.), given for attempt 1
  set aside: the comment "About the first attempt.", given for attempt 1
sample-c square 51.3 [97.2]
sample-d square 20 [94.5]
  settled flag: resubmitted
  set aside: score set to 20 (Let go.), given for attempt 1
sample-e square [94] 56
  flag: unmarked
  comment: Typed after the last run.
  set aside: +4 points (For what arrived first.), given for attempt 2
  set aside: the mark of 2 for style, given for attempt 2
sample-f cube [80]
sample-f square [104]
  comment: One bracket, no more.
"#;

/// The assignment and the attempt of each entry that judges one, by its `reason` or rubric item.
const ENTRIES: [(&str, &str, i64); 13] = [
    ("Of a student who left.", "square", 1),
    ("Without an assignment.", "square", 1),
    ("names", "square", 1),
    ("Set aside.", "square", 1),
    ("Carried over.", "square", 1),
    ("Let go.", "square", 1),
    ("For what arrived first.", "square", 2),
    ("A corrected copy.", "square", 1),
    ("The same remarks hold.", "square", 2),
    ("The new attempt stands alone.", "square", 2),
    ("For what is dated first.", "square", 1),
    ("A chosen file.", "cube", 1),
    ("Typed after the last run.", "square", 2),
];

/// Each filled cell: its sheet, `id`, `assignment` and `attempt`, its column and its value.
const CELLS: &str = "\
marks-one.csv sample-a cube 1 comment For no assignment.
marks-one.csv sample-a cube 1 days_late 1
marks-one.csv sample-a square 1 comment For no assignment.
marks-one.csv sample-a square 1 days_late 1
marks-one.csv sample-a square 1 style 7,5
marks-one.csv sample-a warmup 1 comment For no assignment.
marks-one.csv sample-a warmup 1 days_late 1
marks-one.csv sample-b square 1 comment About the first attempt.
marks-one.csv sample-b square 2 style 9,5
marks-two.csv sample-e square 2 style 2
marks.csv sample-c square 1 style 7
marks.csv sample-d square 2 style 5
marks.csv sample-e square 1 comment Typed after the last run.
marks.csv sample-f square 1 comment One bracket, no more.
marks.csv sample-f square 1 style 4
marks.csv sample-x square 1 comment Left the course.
marks.csv sample-x square 1 style 3
";

fn fixture() -> Desk {
    let desk = Desk::new();
    desk.copy(FIXTURE, ".");
    desk
}

/// The fixture after its first run.
fn migrated() -> Desk {
    Desk::prepared("format 2", || {
        let desk = fixture();
        desk.write(WARNINGS, run(&desk, &[]).stderr);
        desk
    })
}

/// The fixture before its first run, but with the evidence of one, which spares building every
/// program again.
pub fn with_evidence() -> Desk {
    let desk = fixture();
    for (file, bytes) in migrated().files("out/.grader/evidence") {
        desk.write(&format!("out/.grader/evidence/{file}"), bytes);
    }
    desk
}

/// The rows of `results.json`, in the form of [`ROWS`].
fn summary(desk: &Desk) -> String {
    let mut lines = String::new();
    for row in rows(desk) {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let list = |field: &str| row[field].as_array().unwrap().clone();
        lines += &format!("{} {}", text(&row["id"]), text(&row["assignment"]));
        for (attempt, number) in list("attempts").iter().zip(1..) {
            assert_eq!(attempt["number"], number, "{row}");
            let score = attempt["score"].as_f64().unwrap();
            if attempt["counts"] == true {
                assert_eq!(row["score"], score);
                lines += &format!(" [{score}]");
            } else {
                lines += &format!(" {score}");
            }
        }
        lines += "\n";
        for flag in list("flags") {
            let is_settled = flag["settled"] == true;
            let kind = if is_settled { "settled flag" } else { "flag" };
            lines += &format!("  {kind}: {}\n", text(&flag["name"]));
        }
        if let Some(comment) = row["comment"].as_str() {
            lines += &format!("  comment: {comment}\n");
        }
        for what in list("set_aside") {
            lines += &format!("  set aside: {}\n", text(&what));
        }
    }
    lines
}

fn entries(desk: &Desk) -> Vec<toml::Table> {
    let file: toml::Table = desk.read(ADJUSTMENTS).parse().unwrap();
    file["adjust"].clone().try_into().unwrap()
}

/// The rows of a sheet, each by its columns.
fn sheet(desk: &Desk, name: &str) -> Vec<BTreeMap<String, String>> {
    let separator = if name == "marks-one.csv" { b';' } else { b',' };
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .from_path(desk.path("out").join(name))
        .unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

/// The cells of all sheets that a run reads, in the form of [`CELLS`].
fn filled_cells(desk: &Desk) -> String {
    let mut lines = Vec::new();
    for name in SHEETS {
        for row in sheet(desk, name) {
            let place = ["id", "assignment", "attempt"].map(|it| row[it].as_str());
            for column in ["style", "comment", "days_late"] {
                if let Some(value) = row.get(column).filter(|it| !it.is_empty()) {
                    lines.push(format!("{name} {} {column} {value}\n", place.join(" ")));
                }
            }
        }
    }
    lines.sort();
    lines.concat()
}

/// The TA's own files, as they stand.
fn typed(desk: &Desk) -> Vec<String> {
    let names = SHEETS.into_iter().chain(["adjustments.toml"]);
    names.map(|it| desk.read(&format!("out/{it}"))).collect()
}

#[test]
fn it_opens_with_the_same_scores_and_each_decision_on_the_same_attempt() {
    let desk = migrated();
    assert_eq!(summary(&desk), ROWS);
    assert_eq!(filled_cells(&desk), CELLS);
    let entries = entries(&desk);
    for (words, assignment, attempt) in ENTRIES {
        let has_words = |it: &&toml::Table| it.values().any(|it| it.as_str() == Some(words));
        let entry = entries.iter().find(has_words).unwrap();
        assert_eq!(entry["assignment"].as_str(), Some(assignment), "{words}");
        assert_eq!(entry["for_attempt"].as_integer(), Some(attempt), "{words}");
    }

    // It still has its export and `--feedback`, and the warning that was put away.
    assert_eq!(cells(&desk, "Grade"), ["90", "50", "80"]);
    holds(
        &cells(&desk, "Feedback comments")[0],
        &["For no assignment."],
    );
    assert_eq!(feedback(&desk).len(), 3);
    let drafts = "drafts that were never submitted";
    holds(&desk.read("out/results.json"), &[drafts]);
    let warnings = desk.read(WARNINGS);
    assert!(!warnings.contains(drafts), "{warnings}");
}

#[test]
fn all_that_was_typed_stays() {
    let (desk, before) = (migrated(), fixture());
    let after = desk.read(ADJUSTMENTS);
    let mut lines = after.lines();
    for line in before.read(ADJUSTMENTS).lines() {
        assert!(lines.any(|it| it == line), "no {line:?} in: {after}");
    }
    let marked = sheet(&desk, "marks-one.csv");
    for (id, room) in [("sample-a", "B12"), ("sample-b", "B14")] {
        assert!(marked.iter().any(|it| it["id"] == id && it["Room"] == room));
    }
    for folder in ["out/earlier", "out/corrected"] {
        assert!(desk.files(folder) == before.files(folder), "{folder}");
    }
}

#[test]
fn a_dropped_row_comes_back_whole_when_its_new_entry_is_removed() {
    let desk = migrated();
    let mut file: toml::Table = desk.read(ADJUSTMENTS).parse().unwrap();
    let entries = file["adjust"].as_array_mut().unwrap();
    entries.retain(|it| it.get("drop") != Some(&true.into()));
    run(desk.write(ADJUSTMENTS, file.to_string()), &[]);
    let score = |id, assignment| row(&desk, id, assignment)["score"].clone();
    assert_eq!(score("sample-a", "warmup"), 100.0);
    assert_eq!(score("sample-x", "warmup"), 100.0);
    // With its mark of 3, and 7 points off.
    assert_eq!(score("sample-x", "square"), 96.0);
}

#[test]
fn later_runs_and_its_old_downloads_change_nothing() {
    let desk = migrated();
    let migrated = typed(&desk);
    for args in [&[][..], &["week1"], &["again", "--add"], &["week2"]] {
        holds(&run(&desk, args).stdout, &["No score changed"]);
        assert_eq!(summary(&desk), ROWS, "{args:?}");
        assert_eq!(typed(&desk), migrated, "{args:?}");
    }
}

#[test]
fn a_resubmission_in_the_first_run_takes_over_no_decision() {
    let desk = with_evidence();
    let right = desk.read("out/corrected/square.c") + "// Once more.\n";
    for id in ["sample-c", "sample-d"] {
        let path = format!("late/Lab_{id}_attempt_2026-03-06-12-00-00_square.c");
        desk.write(&path, &right);
    }
    run(&desk, &["late", "--add"]);
    // Both have a decision or a mark that was typed after the last run.
    holds(
        &summary(&desk),
        &[
            "sample-c square 51.3 97.2 [70]",
            "sample-d square 20 94.5 [80]",
        ],
    );
    assert_eq!(filled_cells(&desk), CELLS);
}

#[test]
fn a_dry_run_writes_nothing() {
    let desk = fixture();
    let before = desk.files("out");
    for args in [&["--dry-run"][..], &["again", "--dry-run"]] {
        holds(&run(&desk, args).stdout, &["sample-e"]);
        assert!(desk.files("out") == before, "{args:?}");
    }
}

/// The migration replaces each file in one step, and `term.json` last. So these are all the states
/// in which a kill can leave the folder, but for the order of the TA's files.
#[test]
fn a_kill_during_the_migration_loses_nothing() {
    let migrated = migrated();
    assert_eq!(migrated.read("out/.grader/format"), "3\n");
    let steps = [
        &[".grader/format"][..],
        &SHEETS,
        &["adjustments.toml", ".grader/term.json"],
    ]
    .concat();
    for done in 1..=steps.len() {
        let desk = with_evidence();
        for file in &steps[..done] {
            let path = format!("out/{file}");
            desk.write(&path, migrated.read(&path));
        }
        run(&desk, &[]);
        let last = steps[done - 1];
        assert_eq!(summary(&desk), ROWS, "killed after {last}");
        assert_eq!(typed(&desk), typed(&migrated), "killed after {last}");
    }
}
