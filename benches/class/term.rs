//! The memory that a whole term's folder needs, and what one late student adds to a regrade of it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::SystemTime;
use std::{env, fs};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::measure::{Cost, median, peak_memory_mb};
use crate::programs::SUM;
use crate::{LONG_ROUNDS, floor};

const STUDENTS: usize = 500;
const WEEKS: usize = 10;
const CASES: u32 = 10;
/// So many students are really graded. Each of the others hands in what one of these did.
const ORIGINALS: usize = 5;

const MOST_MEMORY_MB: f64 = 200.0;
const MOST_TIMES_A_REGRADE: f64 = 1.5;

fn id(student: usize) -> String {
    format!("sample-{student:04}")
}

/// Three in five first attempts are wrong, and one in five second ones.
fn is_right(student: usize, attempt: usize) -> bool {
    student % ORIGINALS >= if attempt == 1 { 3 } else { 1 }
}

/// A program of about 1.5 kB.
fn source(variant: usize, is_right: bool) -> String {
    let remarks = "// A line of what a student writes above their program.\n".repeat(20);
    let start = if is_right { "i = 0" } else { "i = 1" };
    let program = SUM.replace("i = 0", start);
    format!("{remarks}#define VARIANT {variant}\n{program}")
}

/// A course, its downloads and its result folder.
struct Term(TempDir);

impl Term {
    fn new() -> Self {
        let (term, mut course) = (Self(TempDir::new().unwrap()), String::new());
        for week in 0..WEEKS {
            course +=
                &format!("[exercises.week{week}]\nsource = \"week{week}.c\"\nfind_fix = false\n");
            for count in 0..CASES {
                let numbers: String = (1..=count).map(|number| format!(" {number}")).collect();
                let (case, sum) = (format!("cases/week{week}/{count}"), count * (count + 1) / 2);
                term.write(&format!("{case}.in"), &format!("{count}\n{numbers}\n"));
                term.write(&format!("{case}.ans"), &format!("{sum}\n"));
            }
        }
        term.write("grader.toml", &course);
        term
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Writes a download with that `attempt` of `students` for every week, and gives its name.
    fn hand_in(&self, students: Range<usize>, attempt: usize) -> String {
        let download = format!("attempt-{attempt}-from-{}", students.start);
        for student in students {
            for week in 0..WEEKS {
                let variant = (attempt * WEEKS + week) * ORIGINALS + student % ORIGINALS;
                self.write(
                    &format!("{download}/{}/week{week}.c", id(student)),
                    &source(variant, is_right(student, attempt)),
                );
            }
        }
        download
    }

    /// Each file of evidence, with the time at which it was written.
    fn evidence(&self) -> BTreeMap<PathBuf, SystemTime> {
        let entries = WalkDir::new(self.0.path().join("results/.grader/evidence"));
        let files = entries.into_iter().flatten();
        let files = files.filter(|it| it.file_type().is_file());
        let written = |it: &walkdir::DirEntry| it.metadata().unwrap().modified().unwrap();
        files.map(|it| (it.path().into(), written(&it))).collect()
    }

    /// Evidence depends on the source and not on the student, so a copy of it holds for another.
    fn copy_evidence(&self, students: Range<usize>) {
        let paths: Vec<PathBuf> = self.evidence().into_keys().collect();
        for student in students {
            let original = id(student % ORIGINALS);
            for path in &paths {
                let name = path.file_name().unwrap().to_str().unwrap();
                if let Some(end) = name.strip_prefix(&original) {
                    fs::copy(path, path.with_file_name(id(student) + end)).unwrap();
                }
            }
        }
    }

    /// Gives the cost and the peak memory of a run that must save the evidence of so many `programs`.
    fn grade(&self, arguments: &[&str], programs: usize) -> (Cost, f64) {
        let mut command = floor::command(env!("CARGO_BIN_EXE_grader"));
        command.args(["grade", "-o", "results"]).args(arguments);
        command.current_dir(self.0.path());
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let before = self.evidence();
        let measured = Cost::of(|| peak_memory_mb(&mut command));
        let mut saved = self.evidence();
        saved.retain(|path, written| before.get(path) != Some(written));
        assert_eq!(saved.len(), programs, "programs run by {arguments:?}");
        measured
    }

    /// How many submissions there are, and how many of them have full marks.
    fn grades(&self) -> (usize, usize) {
        let mut table = csv::Reader::from_path(self.0.path().join("results/grades.csv")).unwrap();
        let rows: Vec<BTreeMap<String, String>> = table.deserialize().map(Result::unwrap).collect();
        let faultless = rows.iter().filter(|it| it["score"] == it["max_score"]);
        (rows.len(), faultless.count())
    }
}

pub fn measure() {
    let students = env::var("STUDENTS").map_or(STUDENTS, |it| it.parse().unwrap());
    assert!(students > ORIGINALS, "STUDENTS must be above {ORIGINALS}");
    println!("{students} students, {WEEKS} assignments, 2 attempts each");
    let mut most_memory: f64 = 0.0;
    let mut show = |name: &str, (cost, memory): (Cost, f64)| {
        println!("  {name:29}{cost}  peak memory {memory:.0} MB");
        most_memory = most_memory.max(memory);
        cost.wall
    };

    let term = Term::new();
    for (attempt, name) in [(1, "all first attempts"), (2, "all second attempts")] {
        let originals = term.hand_in(0..ORIGINALS, attempt);
        term.grade(&[&originals, "--add"], ORIGINALS * WEEKS);
        term.copy_evidence(ORIGINALS..students);
        let others = term.hand_in(ORIGINALS..students, attempt);
        show(name, term.grade(&[&others, "--add"], 0));
    }
    let round = |round| {
        let regrade = show("a regrade that runs nothing", term.grade(&[], 0));
        let download = format!("late-{round}");
        let path = format!("{download}/{}/week0.c", id(students + round));
        term.write(&path, &source(round, true));
        show("one late student", term.grade(&[&download, "--add"], 1)) / regrade
    };
    let ratio = median((0..LONG_ROUNDS).map(round));
    println!("  one late student, median     clock x {ratio:.2}");

    let right = (0..students).filter(|&it| is_right(it, 2)).count();
    let expected = (students * WEEKS + LONG_ROUNDS, right * WEEKS + LONG_ROUNDS);
    assert_eq!(term.grades(), expected, "the grades are wrong");
    assert!(most_memory < MOST_MEMORY_MB, "it needs too much memory");
    assert!(
        ratio <= MOST_TIMES_A_REGRADE,
        "a late student takes too long"
    );
}
