//! Times `grader grade` on a made-up class. `docs/performance.md` has the method and the figures.
//!
//! `cargo bench --bench class -- [ratio|scale|loop]`

#[path = "class/floor.rs"]
mod floor;
#[path = "class/measure.rs"]
mod measure;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs, thread};

use measure::{Cost, median, peak_memory_mb};
use serde_json::Value;
use tempfile::TempDir;

const SAMPLE: &str = include_str!("class/sample.c");
const FLOODS: &str =
    "#include <stdio.h>\nint main(void) { for (;;) printf(\"xx_oo %d\\n\", VARIANT); }\n";
const LOOPS: &str = "int main(void) { for (volatile int i = VARIANT;;) i = -i; }\n";
const ROUNDS: usize = 7;

/// A folder of submissions, and a place for what is made of them.
struct Class {
    folder: TempDir,
    sources: Vec<PathBuf>,
}

impl Class {
    /// No two submissions have the same source, or compile to the same program.
    fn new(size: usize, source: impl Fn(usize) -> &'static str) -> Self {
        let folder = TempDir::new().unwrap();
        let write = |number| {
            let path = folder
                .path()
                .join(format!("class/sample-{number:04}/frog.c"));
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
    fn grade(&self, full_marks: usize) -> (Cost, f64) {
        let mut command = self.grader(&["grade", "class", "-o", "results"]);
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
        fs::remove_dir_all(results).unwrap();
        measured
    }
}

/// The built-in cases, as files.
fn cases() -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/frog"));
    let files = files
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    files
        .filter(|path| path.extension().is_some_and(|end| end == "in"))
        .collect()
}

/// The grader beside the floor and a shell loop, in turns so that they share the machine's mood.
fn ratio() {
    let class = Class::new(40, |_| SAMPLE);
    let cases = cases();
    println!(
        "40 submissions, {} cases, median of {ROUNDS} rounds",
        cases.len()
    );
    let [mut floors, mut graders, mut shells, mut checks] = [const { Vec::new() }; 4];
    for round in 0..=ROUNDS {
        let floor = Cost::of(|| floor::bare_spawns(&class.sources, &cases)).0;
        let grader = class.grade(40).0;
        let check =
            Cost::of(|| floor::succeed(&mut class.grader(&["check", "class/sample-0000"]))).0;
        eprintln!("round {round}: floor {floor}, grader {grader}");
        // The first round only warms the caches.
        if round > 0 {
            floors.push(floor);
            graders.push(grader);
            checks.push(check);
            shells.push(Cost::of(|| floor::shell_loop(&class.sources, &cases)).0);
        }
    }
    for (name, costs) in [
        ("floor", &floors),
        ("grader grade", &graders),
        ("shell loop with diff", &shells),
    ] {
        let ratios = || {
            costs
                .iter()
                .zip(&floors)
                .map(|(cost, floor)| cost.wall / floor.wall)
        };
        println!(
            "{name:22}{}  {:.2} x the floor ({:.2} to {:.2})",
            Cost::median(costs),
            median(ratios()),
            ratios().fold(f64::INFINITY, f64::min),
            ratios().fold(0.0, f64::max),
        );
    }
    println!("{:22}{}", "grader check, one", Cost::median(&checks));
}

fn scale() {
    println!("every tenth submission floods its output");
    for size in [200, 2000] {
        let class = Class::new(
            size,
            |number| if number % 10 == 9 { FLOODS } else { SAMPLE },
        );
        let (cost, memory) = class.grade(size / 10 * 9);
        let each = cost.wall * 1000.0 / size as f64;
        println!("{size:4} submissions  {cost}  {each:.1} ms each  peak memory {memory:.0} MB");
    }
}

fn endless_loop() {
    let class = Class::new(1, |_| LOOPS);
    let costs: Vec<_> = (0..3).map(|_| class.grade(0).0).collect();
    println!(
        "one submission that always loops, median of 3  {}",
        Cost::median(&costs)
    );
}

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    println!("{} cores", thread::available_parallelism().unwrap());
    match env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .as_deref()
    {
        None | Some("ratio") => ratio(),
        Some("scale") => scale(),
        Some("loop") => endless_loop(),
        Some(other) => {
            eprintln!("no mode {other:?}: choose ratio, scale or loop");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
