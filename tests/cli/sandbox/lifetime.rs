//! Nothing outlives the grader, and a run that is cut off is never a student's result.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::rig::{Rig, assert_all};

const PROGRAM: &str = "./program";

/// Waits for something that must happen soon. It would take 20 seconds to happen by itself.
#[track_caller]
fn eventually<T>(mut found: impl FnMut() -> Option<T>) -> T {
    for _ in 0..500 {
        if let Some(found) = found() {
            return found;
        }
        sleep(Duration::from_millis(20));
    }
    panic!("it never happened");
}

/// The id of the rig's process of this name, once there is one.
fn process(rig: &Rig, name: &str) -> String {
    eventually(|| {
        rig.processes()
            .into_iter()
            .find(|process| process.1 == name)
    })
    .0
}

fn start(rig: &mut Rig, program: &str) -> Child {
    // A shell's background jobs ignore Ctrl-C, and the tests may run as one.
    rig.through(&["env", "--default-signal=INT,HUP"]);
    let mut command = rig.check_command(&rig.submit(program));
    command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn an_interrupted_grader_leaves_nothing_and_reports_nothing() {
    for signal in [1, 2, 15] {
        let mut rig = Rig::new();
        rig.limit("wall_ms = 60000");
        let mut grader = start(&mut rig, "sleeps");
        process(&rig, PROGRAM);
        rig.shell(&format!("kill -{signal} {}", grader.id()));
        assert_eq!(grader.wait().unwrap().signal(), Some(signal));
        assert_eq!((rig.processes(), rig.entries("tmp")), (vec![], 0));
        let output = grader.wait_with_output().unwrap();
        assert_eq!((output.stdout, output.stderr), (vec![], vec![]));
    }
}

fn assert_killing_leaves_nothing(mut rig: Rig, running: &str) {
    let mut grader = start(&mut rig, "sleeps");
    process(&rig, running);
    grader.kill().unwrap();
    grader.wait().unwrap();
    eventually(|| rig.processes().is_empty().then_some(()));
    assert_eq!(rig.entries("tmp"), 0);
}

#[test]
fn no_program_outlives_a_killed_grader() {
    let rig = Rig::new();
    rig.limit("wall_ms = 60000");
    assert_killing_leaves_nothing(rig, PROGRAM);
}

#[test]
fn no_child_of_the_compiler_outlives_a_killed_grader() {
    let mut rig = Rig::new();
    rig.script("slow/gcc", "#!/bin/sh\nsleep 20 &\nwait\n");
    rig.through(&[
        "env",
        &format!("PATH={}:/usr/bin:/bin", rig.absolute("slow")),
    ]);
    assert_killing_leaves_nothing(rig, "sleep");
}

#[test]
fn a_run_that_someone_else_kills_runs_again() {
    for victim in [PROGRAM, "grader-sandbox"] {
        let mut rig = Rig::new();
        rig.limit("wall_ms = 1500");
        let grader = start(&mut rig, "sleeps");
        process(&rig, PROGRAM);
        for (id, _) in rig.processes().iter().filter(|process| process.1 == victim) {
            rig.shell(&format!("kill -9 {id} || true"));
        }
        let json: serde_json::Value =
            serde_json::from_slice(&grader.wait_with_output().unwrap().stdout).unwrap();
        assert_all(&json["submissions"][0], "time-limit", "waiting");
        assert_eq!((rig.processes(), rig.entries("tmp")), (vec![], 0));
    }
}
