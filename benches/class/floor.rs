//! What the grader is compared with.

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use rayon::prelude::*;
use tempfile::TempDir;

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
pub fn bare_spawns(sources: &[PathBuf], cases: &[PathBuf], arguments: &[&str]) {
    let path = env::var_os("PATH").unwrap();
    let mut compilers = env::split_paths(&path).map(|folder| folder.join("gcc"));
    let gcc = compilers
        .find(|path| path.is_file())
        .expect("gcc is not on PATH");
    sources.par_iter().with_max_len(1).for_each(|source| {
        let folder = TempDir::new().unwrap();
        let program = folder.path().join("program");
        succeed(
            command(&gcc)
                .arg("-Wall")
                .arg(source)
                .arg("-o")
                .arg(&program)
                .args(arguments),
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
