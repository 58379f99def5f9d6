//! Terms of several assignments in each LMS, against a model that knows what everybody meant.
//!
//! After each run, every attempt of every student must have the model's score. So no run changes a
//! score that it has no news of, or takes anybody out, and no edit moves a decision or a mark.

use oorandom::Rand32;

use super::super::*;

/// One for each [`Lms`].
const SEEDS: u64 = 4;
const RUNS: usize = 10;

const STUDENTS: [&str; 3] = ["ann", "bob", "cem"];
const ASSIGNMENTS: [&str; 3] = ["one", "two", "three"];
const FURTHER_SHEET: &str = "out/marks-other.csv";
const FILES: [&str; 3] = [ADJUSTMENTS, MARKS, FURTHER_SHEET];
const COLUMNS: [&str; 6] = ["id", "assignment", "attempt", "style", "layout", "by"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lms {
    Plain,
    Moodle,
    Canvas,
    Blackboard,
}

impl Lms {
    /// Where a download for `assignment` has the `file` of a student's upload at `time`.
    fn path(self, id: &str, assignment: &str, time: u32, file: &str) -> String {
        let student = STUDENTS.iter().position(|it| *it == id).unwrap();
        match self {
            Self::Plain => format!("{id}/{file}"),
            Self::Moodle => {
                // Another student has this number in the next assignment.
                let week = ASSIGNMENTS.iter().position(|it| *it == assignment).unwrap();
                let number = 11 + (student + week) % STUDENTS.len();
                format!("{id}_{number}_assignsubmission_file/{file}")
            }
            Self::Canvas => format!("{id}_{}_{}_{file}", 11 + student, 9000 + time),
            Self::Blackboard => {
                let (hour, minute) = (time / 60, time % 60);
                format!("Lab_{id}_attempt_2026-03-01-{hour:02}-{minute:02}-00_{file}")
            }
        }
    }
}

/// A student's id, and an assignment.
type Submission = (&'static str, &'static str);

struct Attempt {
    earns: i64,
    time: u32,
    is_dated: bool,
}

/// An entry of `adjustments.toml`, or a row of a sheet without its empty cells.
///
/// Its `by`, which a run does not read, has the id, assignment and attempt that the TA meant.
type Line = BTreeMap<String, String>;

fn meant((id, assignment): Submission, attempt: usize) -> String {
    format!("{id} {assignment} {attempt}")
}

/// The key or column in which a line of `file` names the attempt that it judged.
fn attempt_key(file: &str) -> &'static str {
    match file {
        ADJUSTMENTS => "for_attempt",
        _ => "attempt",
    }
}

/// The key or column in which a line of `file` has its points.
fn points_key(file: &str) -> &'static str {
    match file {
        ADJUSTMENTS => "points",
        MARKS => "style",
        _ => "layout",
    }
}

/// `line`, with the assignment and the attempt that were meant written in.
fn named(file: &str, mut line: Line) -> Line {
    if let Some(meant) = line.get("by").cloned() {
        let keys = ["id", "assignment", attempt_key(file)].map(str::to_owned);
        line.extend(keys.into_iter().zip(meant.split(' ').map(str::to_owned)));
    }
    line
}

fn read(desk: &Desk, file: &str) -> Vec<Line> {
    if file != ADJUSTMENTS {
        let mut sheet = csv::Reader::from_path(desk.path(file)).unwrap();
        let filled = |row: Line| row.into_iter().filter(|it| !it.1.is_empty()).collect();
        return sheet.deserialize().map(|it| filled(it.unwrap())).collect();
    }
    let mut tables: BTreeMap<String, Vec<toml::Table>> = toml::from_str(&desk.read(file)).unwrap();
    let pair = |(key, value): (String, toml::Value)| (key, value.to_string().replace('"', ""));
    let entries = tables.remove("adjust").unwrap_or_default().into_iter();
    entries
        .map(|it| it.into_iter().map(pair).collect())
        .collect()
}

fn write(desk: &Desk, file: &str, lines: &[Line]) {
    let entry = |line: &Line| {
        let pairs = line.iter().map(|(key, value)| match key.as_str() {
            "id" | "assignment" | "reason" | "by" => format!("{key} = {value:?}\n"),
            _ => format!("{key} = {value}\n"),
        });
        format!("[[adjust]]\n{}\n", pairs.collect::<String>())
    };
    let row = |line: &Line| COLUMNS.map(|it| line.get(it).map_or("", |it| it)).join(",") + "\n";
    let text: String = match file {
        ADJUSTMENTS => lines.iter().map(entry).collect(),
        _ => COLUMNS.join(",") + "\n" + &lines.iter().map(row).collect::<String>(),
    };
    desk.write(file, text);
}

struct Term {
    desk: Desk,
    random: Rand32,
    lms: Lms,
    /// What the folder has been given, in the order of arrival, which is that of the numbers.
    attempts: BTreeMap<Submission, Vec<Attempt>>,
    /// The number of the attempt that counted in the last run.
    shown: BTreeMap<Submission, usize>,
    /// Each download so far, with its assignment.
    downloads: Vec<(String, &'static str)>,
    uploads: u32,
    /// Every state in which the TA has saved or found a file.
    copies: Vec<(&'static str, Vec<Line>)>,
    deleted: Vec<(&'static str, Line)>,
    /// What has happened, for the message of a failure.
    steps: Vec<String>,
}

impl Term {
    fn new(seed: u64) -> Self {
        let desk = Desk::new();
        let mut course = String::new();
        for name in ASSIGNMENTS {
            course += &format!(
                "[exercises.{name}]\nsource = \"{name}.c\"\ngroups.few.points = 100\n\
                 marks = {{ style = 10, layout = 10 }}\n"
            );
            for case in ["1", "2"] {
                desk.write(&format!("cases/{name}/few/{case}.in"), case)
                    .write(&format!("cases/{name}/few/{case}.ans"), case);
            }
        }
        desk.write("grader.toml", course);
        FILES.iter().for_each(|file| write(&desk, file, &[]));
        let lms = [Lms::Plain, Lms::Moodle, Lms::Canvas, Lms::Blackboard][seed as usize % 4];
        Self {
            desk,
            random: Rand32::new(seed),
            lms,
            attempts: BTreeMap::new(),
            shown: BTreeMap::new(),
            downloads: Vec::new(),
            uploads: 0,
            copies: Vec::new(),
            deleted: Vec::new(),
            steps: vec![format!("seed {seed}, {lms:?}")],
        }
    }

    fn below(&mut self, end: usize) -> usize {
        self.random.rand_range(0..end as u32) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())].clone())
    }

    /// Writes a download with new attempts, and gives the arguments that grade it.
    fn hand_in(&mut self) -> Vec<String> {
        let mut known: Vec<&str> = ASSIGNMENTS.into();
        known.retain(|name| self.attempts.keys().any(|it| it.1 == *name));
        let so_far = &ASSIGNMENTS[..ASSIGNMENTS.len().min(known.len() + 1)];
        let assignment = self.pick(so_far).unwrap();
        let is_new = !known.contains(&assignment);
        let download = format!("download-{}", self.downloads.len());
        let is_mailed = !is_new && self.one_in(5);
        let lms = if is_mailed { Lms::Plain } else { self.lms };
        let mut needs_name = self.one_in(4);

        let first = self.pick(&STUDENTS).unwrap();
        for id in STUDENTS {
            if id != first && self.one_in(2) {
                continue;
            }
            self.uploads += 1;
            let earns = self.pick(&[50, 100]).unwrap();
            let may_be_older = lms == Lms::Blackboard && self.one_in(3);
            let attempts = self.attempts.entry((id, assignment)).or_default();
            let time = match may_be_older && attempts.iter().any(|it| it.is_dated) {
                true => 600 - self.uploads,
                false => 600 + self.uploads,
            };
            attempts.push(Attempt {
                earns,
                time,
                is_dated: lms == Lms::Blackboard,
            });
            let mut files = vec![assignment];
            // The upload also holds a file of another week, which nobody asked for.
            if let Some(other) = self.pick(&known).filter(|it| *it != assignment)
                && self.one_in(3)
            {
                files.push(other);
                needs_name |= !is_new;
            }
            let printed = if earns == 100 { "getchar()" } else { "'1'" };
            for name in files {
                let path = lms.path(id, assignment, time, &format!("{name}.c"));
                let program = format!(
                    "// Of {time}.\n#include <stdio.h>\nint main(void) {{ putchar({printed}); }}\n"
                );
                self.desk.write(&format!("{download}/{path}"), program);
                self.steps.push(format!("{download}/{path} earns {earns}"));
            }
        }
        self.downloads.push((download.clone(), assignment));
        let mut args = vec![download];
        args.extend(needs_name.then(|| format!("-a{assignment}")));
        args.extend(self.one_in(2).then(|| "--add".to_owned()));
        args
    }

    /// A new line of `file`, which leaves out what the TA takes for granted.
    fn new_line(&mut self, file: &str) -> Line {
        let shown: Vec<_> = self.shown.clone().into_iter().collect();
        let (submission, counted) = self.pick(&shown).unwrap();
        let any = 1 + self.below(self.attempts[&submission].len());
        let is_named = self.one_in(3);
        let attempt = if is_named { any } else { counted };
        let mut line = named(file, [("by".into(), meant(submission, attempt))].into());
        let mut change = (points_key(file), self.points(file));
        if file == ADJUSTMENTS {
            line.insert("reason".into(), "Seen in the lab.".into());
            match self.below(8) {
                0 => change = ("drop", "true".into()),
                // Without `for_attempt` this one is for whatever the pages last showed.
                1 => {
                    line.insert("attempt".into(), any.to_string());
                    return line;
                }
                _ => {}
            }
        }
        line.insert(change.0.into(), change.1);
        if !is_named {
            line.remove(attempt_key(file));
            if self.one_in(2) {
                line.remove("assignment");
            }
        }
        line
    }

    fn points(&mut self, file: &str) -> String {
        let sign = if file == ADJUSTMENTS { "-" } else { "" };
        format!("{sign}{}", 1 + self.below(5))
    }

    /// Adds `line` to `file`. In a sheet it takes the place of the row for the same attempt.
    fn put(&mut self, file: &'static str, line: Line) {
        let place = |line: &Line| {
            let line = named(file, line.clone());
            ["id", "assignment", "attempt"].map(|it| line.get(it).cloned())
        };
        let mut lines = read(&self.desk, file);
        lines.retain(|it| file == ADJUSTMENTS || place(it) != place(&line));
        lines.push(line);
        self.save(file, lines);
    }

    fn save(&mut self, file: &'static str, lines: Vec<Line>) {
        write(&self.desk, file, &lines);
        self.copies.push((file, lines));
    }

    fn edit(&mut self) {
        let file = self.pick(&[&FILES[..], &[ADJUSTMENTS]].concat()).unwrap();
        let mut lines = read(&self.desk, file);
        let typed = (0..lines.len()).filter(|&at| lines[at].contains_key("by"));
        let at = self.pick(&typed.collect::<Vec<_>>());
        let copy = self.pick(&self.copies.clone());
        let step = match (self.below(8), at, copy) {
            (0, Some(at), _) if lines[at].contains_key(points_key(file)) => {
                lines[at].insert(points_key(file).into(), self.points(file));
                let step = format!("{file}: corrected to {:?}", lines[at]);
                self.save(file, lines);
                step
            }
            (1, Some(at), _) => {
                let line = lines.remove(at);
                self.save(file, lines);
                self.deleted.push((file, line.clone()));
                format!("{file}: deleted {line:?}")
            }
            (2 | 3, ..) if !self.deleted.is_empty() => {
                let (file, line) = self.deleted.remove(0);
                self.put(file, line.clone());
                format!("{file}: restored {line:?}")
            }
            (4 | 5, _, Some((file, lines))) => {
                write(&self.desk, file, &lines);
                format!("{file}: saved from an old copy, {lines:?}")
            }
            _ => {
                let line = self.new_line(file);
                self.put(file, line.clone());
                format!("{file}: added {line:?}")
            }
        };
        self.steps.push(step);
    }

    /// Each line that the TA typed, with all that they meant.
    fn meaning(&self) -> Vec<Line> {
        let lines = |file| {
            read(&self.desk, file)
                .into_iter()
                .map(move |it| named(file, it))
        };
        let lines = FILES.into_iter().flat_map(lines);
        lines.filter(|it| it.contains_key("by")).collect()
    }

    /// Whether a line leaves out an assignment or an attempt of which there are several.
    fn has_doubt(&self) -> bool {
        let is_doubtful = |file: &str, line: &Line| {
            let whole = named(file, line.clone());
            let own = || self.attempts.iter().filter(|it| it.0.0 == line["id"]);
            let attempts = own().find(|it| it.0.1 == whole["assignment"]).unwrap().1;
            !line.contains_key("assignment") && own().count() > 1
                || !line.contains_key(attempt_key(file)) && attempts.len() > 1
        };
        let lines = |file| read(&self.desk, file);
        let has_one = |file| lines(file).iter().any(|it| is_doubtful(file, it));
        FILES.into_iter().any(has_one)
    }

    /// Runs the grader, answers its question if it has one, and compares the result with the model.
    fn run(&mut self) {
        let (meaning, has_doubt) = (self.meaning(), self.has_doubt());
        let args = match (self.below(6), self.pick(&self.downloads.clone())) {
            (0, Some(_)) => Vec::new(),
            (1, Some((download, assignment))) => vec![download, format!("-a{assignment}")],
            _ => self.hand_in(),
        };
        let args: Vec<&str> = args.iter().map(String::as_str).collect();
        self.steps.push(format!("grade {}", args.join(" ")));

        let before = self.desk.files("out");
        let mut ran = grade(&self.desk, &args);
        if ran.code == Some(2) && has_doubt {
            let story = format!("{ran:?} after {:#?}", self.steps);
            assert!(ran.stderr.contains("line "), "no question: {story}");
            let after = self.desk.files("out");
            // It may have kept copies of the download's files, to which nothing refers yet.
            let paths = before.keys().chain(after.keys());
            let mut paths = paths.filter(|it| !it.starts_with(".grader/files/"));
            let changed = paths.find(|it| before.get(*it) != after.get(*it));
            assert_eq!(changed, None, "{story}");
            for file in FILES {
                let lines = read(&self.desk, file).into_iter();
                self.save(file, lines.map(|it| named(file, it)).collect());
            }
            self.steps.push("the question is answered".to_owned());
            ran = grade(&self.desk, &args);
        }
        let story = format!("after {:#?}", self.steps);
        assert_eq!(ran.code, Some(0), "{} {story}", ran.stderr);

        // The files now say all that was meant, and nothing else has changed in them.
        let mut lines: Vec<Line> = FILES.iter().flat_map(|it| read(&self.desk, it)).collect();
        lines.retain(|it| it.contains_key("by"));
        assert_eq!(lines, meaning, "{story}");
        self.compare(&meaning, &story);
    }

    fn compare(&mut self, lines: &[Line], story: &str) {
        let mut listed = 0;
        for (&submission, attempts) in &self.attempts {
            let (id, assignment) = submission;
            let own = || {
                let is_own = |it: &&Line| it["id"] == id && it["assignment"] == assignment;
                lines.iter().filter(is_own)
            };
            let numbers = 1..=attempts.len();
            let latest = numbers.clone().max_by_key(|it| attempts[it - 1].time);
            let chosen = own().rfind(|it| it.contains_key("reason") && it.contains_key("attempt"));
            let counting = chosen.map_or(latest.unwrap(), |it| it["attempt"].parse().unwrap());
            let given = |number| own().filter(move |it| it["by"] == meant(submission, number));

            let row = row(&self.desk, id, assignment);
            let drops = |line: &Line| line.contains_key("drop");
            if row.is_null() {
                assert!(own().any(drops), "{submission:?} is gone {story}");
                // Nothing is typed about a submission that the pages do not show.
                self.shown.remove(&submission);
                continue;
            }
            let is_dropped = counting == attempts.len() && given(counting).any(drops);
            assert!(!is_dropped, "{submission:?} is not dropped {story}");
            listed += 1;
            self.shown.insert(submission, counting);

            let score = |number: usize| {
                let cells = given(number).flat_map(|it| FILES.map(|file| it.get(points_key(file))));
                let points = cells.flatten().map(|it| it.parse::<i64>().unwrap());
                (attempts[number - 1].earns + points.sum::<i64>()) as f64
            };
            let expected: Vec<_> = numbers.map(|it| (it, score(it), it == counting)).collect();
            let standing = |it: &Value| {
                let number = it["number"].as_u64().unwrap() as usize;
                (number, it["score"].as_f64().unwrap(), it["counts"] == true)
            };
            let found = row["attempts"].as_array().unwrap().iter();
            let mut found: Vec<_> = found.map(standing).collect();
            found.sort_by_key(|it| it.0);
            assert_eq!(found, expected, "{submission:?} {story}");
            assert_eq!(row["score"], score(counting), "{submission:?} {story}");
        }
        assert_eq!(rows(&self.desk).len(), listed, "a stray row {story}");
    }
}

#[test]
#[ignore = "slow"]
fn every_attempt_keeps_its_score_and_what_was_given_for_it() {
    for seed in 0..SEEDS {
        let mut term = Term::new(seed);
        for _ in 0..RUNS {
            term.run();
            if !term.shown.is_empty() {
                (0..term.below(5)).for_each(|_| term.edit());
            }
        }
    }
}
