//! Drives the binary in a temporary folder, as a user would.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{Arc, Mutex, OnceLock};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::stored_builds::search_path;

pub const GRADER: &str = env!("CARGO_BIN_EXE_grader");

/// A path in the repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The text of a file in the repository.
pub fn repo_text(path: &str) -> String {
    fs::read_to_string(repo(path)).unwrap_or_else(|cause| panic!("{path}: {cause}"))
}

/// The correct frog sample, with `statement` run once the input is read.
pub fn frog_with(statement: &str) -> String {
    let sample = repo_text("tests/samples/sample-a/frog.c");
    // With <unistd.h> in place of these, checking the rules would need the preprocessor.
    let waits = "int pause(void), usleep(unsigned);";
    format!("#include <stdlib.h>\n#include <time.h>\n{waits}\n")
        + &sample.replace(
            "    length = frogs",
            &format!("    {statement}\n    length = frogs"),
        )
}

/// An empty working folder.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A copy of the files that `prepare` leaves on its desk. It runs once for each `name`, so tests
    /// that start from the same graded class share the work.
    pub fn prepared(name: &str, prepare: impl FnOnce() -> Self) -> Self {
        type Files = BTreeMap<String, Vec<u8>>;
        static PREPARED: Mutex<BTreeMap<String, Arc<OnceLock<Files>>>> =
            Mutex::new(BTreeMap::new());
        let files = Arc::clone(PREPARED.lock().unwrap().entry(name.into()).or_default());
        let desk = Self::new();
        for (path, bytes) in files.get_or_init(|| prepare().files("")) {
            desk.write(path, bytes);
        }
        desk
    }

    /// The files below `folder`, by their paths in it.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(folder);
        let paths = WalkDir::new(&root).into_iter();
        let paths = paths.map(|entry| entry.unwrap().into_path());
        let file = |path: PathBuf| {
            let inside = path.strip_prefix(&root).unwrap();
            (inside.display().to_string(), fs::read(&path).unwrap())
        };
        paths.filter(|path| path.is_file()).map(file).collect()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Copies a folder of the repository to `to`.
    pub fn copy(&self, folder: &str, to: &str) -> &Self {
        for entry in WalkDir::new(repo(folder)) {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                let inside = path.strip_prefix(repo(folder)).unwrap().display();
                self.write(&format!("{to}/{inside}"), fs::read(&path).unwrap());
            }
        }
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|cause| panic!("{path}: {cause}"))
    }

    /// `grader ARGS` in this folder, not yet started.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(GRADER);
        command
            .args(args)
            .current_dir(self.0.path())
            .env("PATH", search_path())
            .stdin(Stdio::null());
        for name in [
            "COLUMNS",
            "NO_COLOR",
            "CLICOLOR_FORCE",
            "GITHUB_STEP_SUMMARY",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn grader(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args))
    }
}

/// `grader export github ARGS`. It ships no grader, so it is quick to write.
pub fn to_github(desk: &Desk, args: &[&str]) -> Ran {
    let digest = "0".repeat(64);
    let download = ["--url", "https://example.org/grader", "--sha256", &digest];
    desk.grader(&[&["export", "github"], args, &download].concat())
}

/// `grader grade -o out --quick ARGS`. A test of findings or fixes calls [`Desk::grader`] itself.
pub fn grade(desk: &Desk, args: &[&str]) -> Ran {
    desk.grader(&[&["grade", "-o", "out", "--quick"], args].concat())
}

/// A finished command.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let Output {
            status,
            stdout,
            stderr,
        } = command.output().unwrap();
        Self {
            code: status.code(),
            stdout: String::from_utf8(stdout).unwrap(),
            stderr: String::from_utf8(stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error holds each of `words`.
    #[track_caller]
    pub fn complains(self, words: &[&str]) -> Self {
        for word in words {
            assert!(
                self.stderr.contains(word),
                "no {word:?} in: {}",
                self.stderr
            );
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|cause| panic!("{cause}: {}\n{}", self.stdout, self.stderr))
    }

    /// The only submission in the JSON.
    #[track_caller]
    pub fn submission(&self) -> Value {
        let json = self.json();
        assert_eq!(json["submissions"].as_array().unwrap().len(), 1, "{json}");
        json["submissions"][0].clone()
    }
}
