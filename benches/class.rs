//! Times `grader grade` on a made-up class. `docs/internals/performance.md` has the method and the figures.
//!
//! `cargo bench --bench class -- [frog|spider|exercise|troubled|stuck|scale|review|term]`

#[path = "class/floor.rs"]
mod floor;
#[path = "class/measure.rs"]
mod measure;
#[path = "class/programs.rs"]
mod programs;
#[path = "class/review.rs"]
mod review;
#[path = "class/term.rs"]
mod term;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs, thread};

use measure::{Cost, median, peak_memory_mb};
use programs::{ADD, ADD_HEADER, ADD_MAIN, FLOODS, FROG, SPIDER, STUCK, SUM};
use serde_json::Value;
use tempfile::TempDir;

const ROUNDS: usize = 7;
/// For the classes whose round takes up to a minute.
const LONG_ROUNDS: usize = 3;

/// A folder of submissions, and a place for what is made of them.
struct Class {
    folder: TempDir,
    sources: Vec<PathBuf>,
}

impl Class {
    /// No two submissions have the same source, or compile to the same program.
    fn new(size: usize, file: &str, source: impl Fn(usize) -> String) -> Self {
        let folder = TempDir::new().unwrap();
        let write = |number| {
            let path = folder
                .path()
                .join(format!("class/sample-{number:04}/{file}"));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(
                &path,
                format!("#define VARIANT {number}\n{}", source(number)),
            )
            .unwrap();
            path
        };
        let sources = (0..size).map(write).collect();
        Self { folder, sources }
    }

    fn grader(&self, arguments: &[&str]) -> Command {
        let mut command = floor::command(env!("CARGO_BIN_EXE_grader"));
        command.args(arguments).current_dir(self.folder.path());
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// Grades into a new result folder. Returns the cost and the grader's peak memory.
    fn grade(&self, flags: &[&str], full_marks: usize, stuck: usize) -> (Cost, f64) {
        let mut command = self.grader(&[&["grade", "class", "-o", "results"], flags].concat());
        let measured = Cost::of(|| peak_memory_mb(&mut command));
        let results = self.folder.path().join("results");
        let json: Value =
            serde_json::from_slice(&fs::read(results.join("results.json")).unwrap()).unwrap();
        let submissions = json["submissions"].as_array().unwrap();
        assert!(submissions.iter().all(|entry| entry["status"] == "graded"));
        let faultless = submissions
            .iter()
            .filter(|entry| entry["score"].as_f64() == Some(100.0));
        assert_eq!(faultless.count(), full_marks, "the grades are wrong");
        let at_a_limit = |case: &Value| case["verdict"].as_str().unwrap().ends_with("-limit");
        let is_stuck = |entry: &&Value| entry["cases"].as_array().unwrap().iter().any(at_a_limit);
        assert_eq!(
            submissions.iter().filter(is_stuck).count(),
            stuck,
            "other programs are stuck"
        );
        fs::remove_dir_all(results).unwrap();
        measured
    }
}

/// The built-in cases, as files.
fn cases(assignment: &str) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("cases")
            .join(assignment),
    );
    let files = files
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    files
        .filter(|path| path.extension().is_some_and(|end| end == "in"))
        .collect()
}

/// Something to time, by its name.
type Row<'a> = (&'a str, &'a dyn Fn() -> Cost);

/// Times `rows` in turns, so that they share the machine's mood, and compares each with the first.
fn compare(rounds: usize, rows: &[Row<'_>]) {
    // The first row warms the caches.
    rows[0].1();
    let round = |_| rows.iter().map(|(_, cost)| cost()).collect();
    let rounds: Vec<Vec<Cost>> = (0..rounds).map(round).collect();
    for (index, (name, _)) in rows.iter().enumerate() {
        let costs: Vec<Cost> = rounds.iter().map(|round| round[index]).collect();
        let ratio = |of: fn(&Cost) -> f64| {
            let ratios = || rounds.iter().map(|round| of(&round[index]) / of(&round[0]));
            let (least, most) = (
                ratios().fold(f64::INFINITY, f64::min),
                ratios().fold(0.0, f64::max),
            );
            format!("{:.2} ({least:.2} to {most:.2})", median(ratios()))
        };
        println!(
            "  {name:18}{}  clock x {}  CPU x {}",
            Cost::median(&costs),
            ratio(|cost| cost.wall),
            ratio(|cost| cost.cpu)
        );
    }
}

fn right(assignment: &str, file: &str, source: &str) {
    let (class, cases) = (
        Class::new(40, file, |_| source.to_owned()),
        cases(assignment),
    );
    println!(
        "40 right {assignment} programs, {} cases, median of {ROUNDS} rounds",
        cases.len()
    );
    compare(
        ROUNDS,
        &[
            ("the floor", &|| {
                Cost::of(|| floor::bare_spawns(&class.sources, &cases, &[])).0
            }),
            ("grade", &|| class.grade(&[], 40, 0).0),
            ("grade --quick", &|| class.grade(&["--quick"], 40, 0).0),
            ("check of one", &|| {
                Cost::of(|| floor::succeed(&mut class.grader(&["check", "class/sample-0000"]))).0
            }),
        ],
    );
}

/// On a short exercise the compiles are nearly all of the floor.
fn exercise(has_files: bool) {
    let (source, files, what) = match has_files {
        true => (
            ADD,
            r#"files = ["main.c", "add.h"]"#,
            "functions, with `files`,",
        ),
        false => (SUM, "", "programs"),
    };
    let class = Class::new(200, "sum.c", |_| source.to_owned());
    let folder = class.folder.path();
    let config = format!("[exercises.sum]\nsource = \"sum.c\"\n{files}\n");
    for (name, text) in [
        ("grader.toml", &*config),
        ("main.c", ADD_MAIN),
        ("add.h", ADD_HEADER),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    let (headers, object) = (format!("-I{}", folder.display()), folder.join("main.o"));
    fs::create_dir_all(folder.join("cases/sum")).unwrap();
    let write = |count: u32| {
        let numbers: String = (1..=count).map(|number| format!(" {number}")).collect();
        let input = folder.join(format!("cases/sum/{count}.in"));
        fs::write(&input, format!("{count}\n{numbers}\n")).unwrap();
        let sum = count * (count + 1) / 2;
        fs::write(input.with_extension("ans"), format!("{sum}\n")).unwrap();
        input
    };
    let cases = [0, 1, 3, 10, 100].map(write);
    let bare = || {
        let mut arguments = vec!["-lm"];
        if has_files {
            floor::succeed(
                floor::command("gcc")
                    .args(["-c", "main.c"])
                    .current_dir(folder),
            );
            arguments.extend([&headers, object.to_str().unwrap()]);
        }
        floor::bare_spawns(&class.sources, &cases, &arguments);
    };
    println!("200 right {what} of an exercise, 5 cases, median of {LONG_ROUNDS} rounds");
    compare(
        LONG_ROUNDS,
        &[
            ("the floor", &|| Cost::of(bare).0),
            ("grade", &|| {
                class.grade(&["--config", "grader.toml"], 200, 0).0
            }),
        ],
    );
}

/// A stuck program has no bare run, so the floor is that of 40 right ones.
fn troubled() {
    let (class, cases) = (Class::new(40, "frog.c", programs::troubled), cases("frog"));
    let right = Class::new(40, "frog.c", |_| FROG.to_owned());
    println!("24 right, 12 wrong and 4 stuck frog programs, median of {LONG_ROUNDS} rounds");
    compare(
        LONG_ROUNDS,
        &[
            ("the floor", &|| {
                Cost::of(|| floor::bare_spawns(&right.sources, &cases, &[])).0
            }),
            ("grade --quick", &|| class.grade(&["--quick"], 24, 4).0),
            ("grade", &|| class.grade(&[], 24, 4).0),
        ],
    );
}

fn stuck() {
    println!("one stuck frog program, with --quick and without");
    for (name, statement) in STUCK {
        let class = Class::new(1, "frog.c", |_| programs::stuck(statement));
        println!(
            "  {name:22}{}  {}",
            class.grade(&["--quick"], 0, 1).0,
            class.grade(&[], 0, 1).0
        );
    }
}

fn scale() {
    println!("every tenth submission floods its output");
    for size in [200, 2000] {
        let class = Class::new(size, "frog.c", |number| {
            if number % 10 == 9 { FLOODS } else { FROG }.to_owned()
        });
        let (cost, memory) = class.grade(&["--quick"], size / 10 * 9, size / 10);
        let each = cost.wall * 1000.0 / size as f64;
        println!("  {size:4} submissions  {cost}  {each:.1} ms each  peak memory {memory:.0} MB");
    }
}

fn reviewed() {
    println!("1,000 right frog programs in `grader review`");
    let class = Class::new(1000, "frog.c", |_| FROG.to_owned());
    floor::succeed(&mut class.grader(&["grade", "class", "-o", "results"]));
    let regrade = Cost::of(|| floor::succeed(&mut class.grader(&["grade", "-o", "results"]))).0;
    review::time(
        &mut class.grader(&["review", "results", "--no-open"]),
        regrade.wall,
    );
}

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    println!("{} cores", thread::available_parallelism().unwrap());
    let mut modes: Vec<String> = env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    if modes.is_empty() {
        modes = ["frog", "spider", "exercise", "troubled", "stuck"]
            .map(str::to_owned)
            .to_vec();
    }
    for mode in modes {
        match mode.as_str() {
            "frog" => right("frog", "frog.c", FROG),
            "spider" => right("spider", "the1.c", SPIDER),
            "exercise" => [false, true].into_iter().for_each(exercise),
            "troubled" => troubled(),
            "stuck" => stuck(),
            "review" => reviewed(),
            "scale" => scale(),
            "term" => term::measure(),
            other => {
                eprintln!(
                    "no mode {other:?}: choose frog, spider, exercise, troubled, stuck, scale, review or term"
                );
                return ExitCode::from(2);
            }
        }
    }
    ExitCode::SUCCESS
}
