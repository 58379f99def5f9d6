//! Nothing outlives the grader, and a run that is cut off is never a student's result.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::rig::Rig;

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

/// The id of a sleeping program that the rig's grader has built, other than `earlier`. The
/// grader's own trials are not built, and its trivial program does not sleep.
fn sleeper(rig: &Rig, earlier: &str) -> String {
    let sleeps = |id: &String| {
        let file = fs::read_link(format!("/proc/{id}/exe"));
        let stat = fs::read_to_string(format!("/proc/{id}/stat"));
        file.is_ok_and(|file| file.starts_with(rig.desk.path("tmp")))
            && stat.is_ok_and(|it| it.contains(") S "))
    };
    eventually(|| {
        rig.processes()
            .into_iter()
            .map(|it| it.0)
            .find(|id| id != earlier && sleeps(id))
    })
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
        sleeper(&rig, "");
        rig.shell(&format!("kill -{signal} {}", grader.id()));
        assert_eq!(grader.wait().unwrap().signal(), Some(signal));
        assert_eq!((rig.processes(), rig.entries("tmp")), (vec![], 0));
        let output = grader.wait_with_output().unwrap();
        assert_eq!((output.stdout, output.stderr), (vec![], vec![]));
    }
}

fn assert_killing_leaves_nothing(mut rig: Rig, is_running: fn(&Rig) -> bool) {
    let mut grader = start(&mut rig, "sleeps");
    eventually(|| is_running(&rig).then_some(()));
    grader.kill().unwrap();
    grader.wait().unwrap();
    eventually(|| rig.processes().is_empty().then_some(()));
    assert_eq!(rig.entries("tmp"), 0);
}

#[test]
fn no_program_outlives_a_killed_grader() {
    let rig = Rig::new();
    rig.limit("wall_ms = 60000");
    assert_killing_leaves_nothing(rig, |rig| !sleeper(rig, "").is_empty());
}

#[test]
fn no_child_of_the_compiler_outlives_a_killed_grader() {
    let mut rig = Rig::new();
    rig.script("slow/gcc", "#!/bin/sh\nsleep 20 &\nwait\n");
    rig.through(&[
        "env",
        &format!("PATH={}:/usr/bin:/bin", rig.absolute("slow")),
    ]);
    assert_killing_leaves_nothing(rig, |rig| rig.processes().iter().any(|it| it.1 == "sleep"));
}

/// Kills the rig's running program, or else its helper, and gives the program's id.
fn kill_run(rig: &Rig, earlier: &str, helper: bool) -> String {
    let id = sleeper(rig, earlier);
    let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap();
    let parent = stat.rsplit_once(") ").unwrap().1.split(' ').nth(1).unwrap();
    rig.shell(&format!("kill -9 {}", if helper { parent } else { &id }));
    id
}

#[test]
fn a_run_that_someone_else_kills_runs_again_and_is_then_our_trouble() {
    for helper in [false, true] {
        let mut rig = Rig::new();
        rig.limit("wall_ms = 60000");
        // Else the first run is a brief look, which may end before it is killed.
        let config = rig.desk.read("grader.toml") + "cut_short = false\n";
        rig.desk.write("grader.toml", config);
        let grader = start(&mut rig, "sleeps");
        let first = kill_run(&rig, "", helper);
        kill_run(&rig, &first, helper);
        let output = grader.wait_with_output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(3), "{said}");
        assert!(
            said.contains("twice") && !said.contains("runtime-error"),
            "{said}"
        );
        eventually(|| rig.processes().is_empty().then_some(()));
        assert_eq!(rig.entries("tmp"), 0);
    }
}
