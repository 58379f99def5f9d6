//! What the grader is compared with.

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use rayon::prelude::*;
use tempfile::TempDir;

/// The loop that a TA would write: one core, no limits, one right answer.
const SHELL_LOOP: &str = r#"
for source in $SOURCES; do
    gcc -Wall "$source" -o frog || exit 1
    for input in $CASES; do
        ./frog < "$input" > output
        diff -q output "${input%.in}.ans" > /dev/null
    done
done
exit 0
"#;

/// A command without cargo's environment, whose library path would slow every start down.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env_clear();
    command.envs(env::vars_os().filter(|(name, _)| name == "PATH" || name == "TMPDIR"));
    command
}

pub fn succeed(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?} failed");
}

/// The floor: the same compiles and runs on all cores, unguarded and unjudged. Given a full path
/// and no hooks, `Command` is a bare `posix_spawn`.
pub fn bare_spawns(sources: &[PathBuf], cases: &[PathBuf]) {
    let path = env::var_os("PATH").unwrap();
    let mut compilers = env::split_paths(&path).map(|folder| folder.join("gcc"));
    let gcc = compilers
        .find(|path| path.is_file())
        .expect("gcc is not on PATH");
    sources.par_iter().with_max_len(1).for_each(|source| {
        let folder = TempDir::new().unwrap();
        let program = folder.path().join("frog");
        succeed(
            command(&gcc)
                .arg("-Wall")
                .arg(source)
                .arg("-o")
                .arg(&program),
        );
        for case in cases {
            let mut run = Command::new(&program);
            run.env_clear()
                .stdin(File::open(case).unwrap())
                .stderr(Stdio::inherit());
            assert!(!run.output().unwrap().stdout.is_empty());
        }
    });
}

pub fn shell_loop(sources: &[PathBuf], cases: &[PathBuf]) {
    let folder = TempDir::new().unwrap();
    let list = |paths| env::join_paths(paths).unwrap();
    succeed(
        command("sh")
            .args(["-c", &format!("IFS=:{SHELL_LOOP}")])
            .envs([("SOURCES", list(sources)), ("CASES", list(cases))])
            .current_dir(folder.path()),
    );
}
