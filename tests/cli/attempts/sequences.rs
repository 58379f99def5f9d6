//! After any runs, edits and kills, the next run leaves the files that `--fresh` would.

mod terms;

use std::process::Stdio;
use std::time::Duration;

use oorandom::Rand32;

use super::*;
use crate::gradebook::NEARLY;
use crate::intake::RIGHT;

const SEQUENCES: u64 = 4;
const STEPS: usize = 12;

const STUDENTS: [(&str, u32); 3] = [("Ann", 1), ("Bob", 2), ("Cem", 3)];
const DOWNLOADS: [&str; 2] = ["class", "late"];
const BROKEN: &[u8] = b"int main(void) { return 0 }\n";
const RECURSIVE: &[u8] = b"int main(int count) { return count ? main(0) : 0; }\n";
const PROGRAMS: [&[u8]; 5] = [RIGHT, NEARLY, WRONG, BROKEN, RECURSIVE];
const DECISIONS: [&str; 11] = [
    "score = 10",
    "points = 5",
    "extra_days = 1",
    "accept_fix = 15",
    "source = \"mended/frog.c\"",
    "confirm = \"no-file-io\"",
    "cpu_ms = 3000",
    "attempt = 1",
    "carry_over = true",
    "drop = true",
    "settle = \"resubmitted\"",
];
const SETTINGS: [&str; 7] = [
    "",
    "attempts = \"best\"",
    "credit = { presentation = 100 }",
    "fix_fee = 10",
    "find_fix = false",
    "penalties = { no-file-io = 10, recursion = 5 }",
    LATE,
];

/// A TA and a class who act at random.
struct Term {
    desk: Desk,
    random: Rand32,
    /// What they have done, for the message of a failure.
    steps: Vec<String>,
}

impl Term {
    fn new(seed: u64) -> Self {
        let mut term = Self {
            desk: Desk::new(),
            random: Rand32::new(seed),
            steps: vec![format!("seed {seed}")],
        };
        configure(&term.desk, STYLE);
        worksheet(&term.desk, &STUDENTS, 110);
        for (name, number) in STUDENTS {
            let program = term.pick(&PROGRAMS);
            term.desk.write(&moodle("class", name, number), program);
        }
        term.desk
            .write("cases/frog/few/a.in", "1 1")
            .write(&moodle("late", "Ann", 1), RIGHT);
        run(&term.desk, &["class"]);
        term.desk.write("out/mended/frog.c", NEARLY);
        term
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.rand_range(0..items.len() as u32) as usize]
    }

    /// The number of the attempt of `id` that the pages show, or 1 if they do not.
    fn counted(&self, id: &str) -> u64 {
        if !self.desk.path("out/results.json").exists() {
            return 1;
        }
        let row = row(&self.desk, id, "frog");
        let mut attempts = row["attempts"].as_array().into_iter().flatten();
        let counted = attempts.find(|it| it["counts"] == true);
        counted.map_or(1, |it| it["number"].as_u64().unwrap())
    }

    fn command(&mut self) -> Vec<&'static str> {
        let what: &[&str] = self.pick(&[
            &[][..],
            &["class"],
            &["class", "--gradebook", "worksheet.csv", "--feedback"],
            &["class", "--add"],
            &["late"],
            &["late", "--add"],
        ]);
        let depth: &[&str] = self.pick(&[&["--quick"][..], &["--quick"], &["--quick"], &[]]);
        [&["grade", "-o", "out"], what, depth].concat()
    }

    fn edit_course(&mut self) -> String {
        let (keys, case) = (self.pick(&SETTINGS), self.pick(&["1 1", "1 1", "2 1"]));
        configure(&self.desk, &format!("{STYLE}\n{keys}"));
        self.desk.write("cases/frog/few/a.in", case);
        format!("grader.toml has {keys:?}, and the case is {case}")
    }

    fn step(&mut self) {
        let (name, number) = self.pick(&STUDENTS);
        let step = match self.random.rand_range(0..14) {
            0..3 => {
                let command = self.command();
                let ran = self.desk.grader(&command);
                assert_eq!(ran.code, Some(0), "{:#?} {command:?} {ran:?}", self.steps);
                command.join(" ")
            }
            3..5 => {
                let (command, after) = (self.command(), self.random.rand_range(0..150));
                let mut run = self.desk.command(&command);
                let silent = run.stdout(Stdio::null()).stderr(Stdio::null());
                let mut run = silent.spawn().unwrap();
                std::thread::sleep(Duration::from_millis(after.into()));
                run.kill().unwrap();
                run.wait().unwrap();
                format!("{}, killed after {after} ms", command.join(" "))
            }
            5..8 => {
                let path = moodle(self.pick(&DOWNLOADS), name, number);
                let program = self.pick(&PROGRAMS);
                self.desk.write(&path, program);
                format!("{path} is {}", program.escape_ascii())
            }
            8..10 => {
                let keys = self.pick(&DECISIONS);
                let keys = &format!("{keys}\nfor_attempt = {}", self.counted(name));
                if self.pick(&[true, false, false, false]) {
                    self.desk.write(ADJUSTMENTS, entry(name, keys));
                    format!("the only entry: {name}, {keys}")
                } else {
                    decide(&self.desk, name, keys);
                    format!("one more entry: {name}, {keys}")
                }
            }
            10 => {
                let mut marks = "id,attempt,style,comment,days_late\n".to_owned();
                for (name, _) in STUDENTS {
                    let cells = self.pick(&[",,", "7,Tidy,", "9,,2"]);
                    marks += &format!("{name},{},{cells}\n", self.counted(name));
                }
                self.desk.write(MARKS, &marks);
                marks
            }
            11..13 => self.edit_course(),
            _ => {
                delete_pages(&self.desk);
                "the pages are deleted".to_owned()
            }
        };
        self.steps.push(step);
    }
}

/// The files that a run leaves for people.
fn outcome(desk: &Desk, command: &[&str]) -> BTreeMap<String, String> {
    desk.grader(command).exits(0);
    let mut texts = BTreeMap::new();
    for (path, bytes) in desk.files("out") {
        if path == "feedback.zip" {
            texts.extend(feedback(desk));
        } else if !path.starts_with(".grader/") {
            texts.insert(path, without_clock(&String::from_utf8_lossy(&bytes)));
        }
    }
    texts
}

/// `text` without the minute in which an attempt was first graded, as two runs may differ in it.
fn without_clock(text: &str) -> String {
    let parts = text.split_inclusive(" UTC");
    parts
        .map(|part| part.rsplit_once("first graded ").map_or(part, |it| it.0))
        .collect()
}

/// Where `text` first departs from `other`.
fn departure<'a>(text: &'a str, other: &str) -> &'a str {
    let same = text.bytes().zip(other.bytes()).take_while(|(a, b)| a == b);
    let at = same.count();
    &text[text.floor_char_boundary(at.saturating_sub(200))..text.floor_char_boundary(at + 200)]
}

#[test]
#[ignore = "slow"]
fn the_next_run_leaves_what_a_fresh_one_would() {
    for seed in 0..SEQUENCES {
        let mut term = Term::new(seed);
        (0..STEPS).for_each(|_| term.step());
        // This is what most often outdates saved evidence.
        let edit = term.edit_course();
        term.steps.push(edit);
        let command = term.command();
        let Term { desk, steps, .. } = term;

        // Both runs start from the same files, in the same place.
        let before = desk.files("out");
        let next = outcome(&desk, &command);
        fs::remove_dir_all(desk.path("out")).unwrap();
        for (path, bytes) in before {
            desk.write(&format!("out/{path}"), bytes);
        }
        let fresh = outcome(&desk, &[&command[..], &["--fresh"]].concat());

        let story = format!("after {steps:#?} and {command:?}");
        assert!(next.keys().eq(fresh.keys()), "other files {story}");
        for ((path, next), fresh) in next.iter().zip(fresh.values()) {
            let (next, fresh) = (departure(next, fresh), departure(fresh, next));
            assert_eq!(next, fresh, "{path} {story}");
        }
    }
}
