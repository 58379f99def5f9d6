//! A verdict does not depend on the machine's mood.

use std::fs;

use super::rig::{Rig, assert_all};
use crate::support::Ran;

fn add_cases(rig: &Rig, count: usize) {
    for number in 0..count {
        let input = format!("{}\n{}\n", number / 10 + 3, number % 10 + 1);
        rig.desk.write(&format!("cases/more-{number:02}.in"), input);
    }
}

#[test]
fn a_starved_run_is_not_failed() {
    let mut rig = Rig::new();
    add_cases(&rig, 15);
    // 16 runs of 30 ms share one core, so each takes several times its wall limit.
    rig.limit("cpu_ms = 100, wall_ms = 100");
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let cores = status
        .split_once("Cpus_allowed_list:")
        .unwrap()
        .1
        .trim_start();
    rig.through(&[
        "taskset",
        "-c",
        cores.split(['-', ',', '\n']).next().unwrap(),
    ]);
    let ran = Ran::of(
        rig.check_command(&rig.submit("works-a-while"))
            .args(["-j", "16"]),
    );
    assert_all(&ran.submission(), "accepted", "");
}

#[test]
#[ignore = "slow"]
fn a_class_gets_the_same_results_with_1_job_and_with_32() {
    let mut rig = Rig::new();
    add_cases(&rig, 5);
    rig.limit("cpu_ms = 150, wall_ms = 150");
    for name in [
        "correct",
        "loops",
        "sleeps",
        "prints-for-ever",
        "recurses-for-ever",
        "prints-uninitialised-memory",
    ] {
        rig.submit(name);
    }
    // The usual limit on macOS.
    rig.through(&["sh", "-c", "ulimit -n 256; exec \"$@\"", "sh"]);
    let [one, many] = ["1", "32"].map(|jobs| {
        let arguments = [
            "grade", "class", "--cases", "cases", "--format", "json", "-j", jobs, "-o", jobs,
            "--quick",
        ];
        Ran::of(&mut rig.command(&arguments)).exits(0).json()["submissions"].take()
    });
    assert_eq!(one.as_array().unwrap().len(), 6);
    assert_eq!(one, many);
}

#[test]
fn uninitialised_memory_repeats_whatever_the_paths_and_the_environment() {
    let rig = Rig::new();
    let folder = rig.submit("prints-uninitialised-memory");
    let [first, second] = ["tmp", "tmp/a much longer name for a temporary folder"].map(|tmp| {
        fs::create_dir_all(rig.desk.path(tmp)).unwrap();
        let mut command = rig.command(&["check", &folder, "--cases", "cases", "--case", "first"]);
        let ran = Ran::of(command.env("TMPDIR", rig.desk.path(tmp)).env("OTHER", tmp));
        let sandbox = Ran::of(&mut rig.check_command(&folder)).json()["protections"].to_string();
        (ran.stdout, sandbox.contains("addresses stay random"))
    });
    assert!(first.0.contains(" 0x"), "{}", first.0);
    // Docker does not let addresses be fixed. The result must then say so.
    assert_eq!(first.0 != second.0, first.1, "{}\n{}", first.0, second.0);
}
