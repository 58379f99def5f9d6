//! Grades a file of small C programs from `tests/sources/` as one class.
//!
//! Each program starts with `//// name | field | field`, and may mark with `// <-` the line
//! that a finding must name.

use serde_json::Value;

use crate::support::{Desk, Ran, repo_text};

/// One program, and what the grader made of it.
pub struct Graded {
    pub name: String,
    /// The fields after the name.
    pub expected: Vec<String>,
    pub result: Value,
    marked: Option<(usize, String)>,
}

/// A desk with a one-case suite, and a `grader.toml` with `compile` and the lines of `more`.
pub fn desk(compile: &str, more: &str) -> Desk {
    let desk = Desk::new();
    let words: Vec<&str> = compile.split(' ').collect();
    desk.write(
        "course.toml",
        format!("[frog]\ncompile = {words:?}\n{more}\n"),
    )
    .write("one/a.in", "1\n1\n");
    desk
}

/// The usual compile command for `compiler`, which may have flags after its name.
pub fn command(compiler: &str) -> String {
    format!("{compiler} -Wall {{source}} -o {{program}}")
}

/// Runs `check` or `grade` on `path` with the course of [`desk`], for JSON.
pub fn run(desk: &Desk, action: &[&str]) -> Ran {
    let course = ["-a", "frog", "--config", "course.toml", "--cases", "one"];
    desk.grader(&[action, &course, &["--format", "json"]].concat())
}

/// Grades those programs of `tests/sources/NAME.txt` that are `chosen`.
pub fn graded_programs(desk: &Desk, name: &str, chosen: fn(&str) -> bool) -> Vec<Graded> {
    grade_with(desk, name, chosen, &[])
}

/// Grades all the programs, without looking into them.
pub fn quickly_graded_programs(desk: &Desk, name: &str) -> Vec<Graded> {
    grade_with(desk, name, |_| true, &["--quick"])
}

fn grade_with(desk: &Desk, name: &str, chosen: fn(&str) -> bool, flags: &[&str]) -> Vec<Graded> {
    let text = repo_text(&format!("tests/sources/{name}.txt"));
    let mut programs = Vec::new();
    for program in text.split("//// ").skip(1) {
        let (head, body) = program.split_once('\n').unwrap();
        let mut expected: Vec<String> = head.split(" | ").map(str::to_owned).collect();
        let name = expected.remove(0);
        if !chosen(&name) {
            continue;
        }
        desk.write(&format!("class/{name}/my work/frog.c"), body);
        let marked = (1..).zip(body.lines()).find(|it| it.1.ends_with("// <-"));
        programs.push(Graded {
            name,
            expected,
            result: Value::Null,
            marked: marked.map(|(number, line)| (number, line.trim().to_owned())),
        });
    }
    let ran = run(
        desk,
        &[&["grade", "class", "-o", "results"], flags].concat(),
    )
    .exits(0);
    assert_no_temporary_path(&ran);
    let json = ran.json();
    for program in &mut programs {
        let mut results = json["submissions"].as_array().unwrap().iter();
        program.result = results.find(|it| it["id"] == program.name).unwrap().clone();
    }
    assert!(!programs.is_empty());
    programs
}

#[track_caller]
pub fn assert_no_temporary_path(ran: &Ran) {
    let temporary = std::env::temp_dir().join("");
    for mark in [temporary.to_str().unwrap(), "job-", "/cc"] {
        let found = ran.stdout.lines().find(|line| line.contains(mark));
        assert_eq!(found, None);
    }
}

impl Graded {
    /// Asserts that `finding` names the marked line, if there is one.
    #[track_caller]
    pub fn assert_place(&self, finding: &Value) {
        if let Some((number, line)) = &self.marked {
            assert_eq!(finding["line"], *number, "{}: {finding}", self.name);
            assert_eq!(finding["source_line"], *line, "{}", self.name);
            assert_eq!(finding["file"], "my work/frog.c", "{}", self.name);
        }
    }

    /// Asserts that `text` holds the expected field `index`, if there is one.
    #[track_caller]
    pub fn assert_words(&self, index: usize, text: &str) {
        let words = self.expected.get(index).map_or("", String::as_str);
        assert!(text.contains(words), "{}: {text}", self.name);
    }
}
