//! Other users, kernels that lack something, and temporary folders that will not do.

use super::rig::Rig;
use crate::support::Ran;

/// One program for each limit.
const LIMITED: [&str; 5] = [
    "loops",
    "sleeps",
    "allocates-for-ever",
    "prints-for-ever",
    "fills-a-file",
];
/// What seccomp stops.
const FILTERED: [&str; 4] = [
    "starts-processes",
    "calls-system",
    "touches-another-process",
    "opens-a-socket",
];

/// The protections that a result records as missing.
fn missing(rig: &Rig) -> Vec<String> {
    let json = rig.check(&rig.submit("correct")).exits(0).json();
    let protections = json["protections"].as_array().unwrap().iter();
    let missing = protections.filter(|protection| protection["active"] == false);
    missing
        .map(|protection| protection["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_plain_user_has_every_protection() {
    let mut rig = Rig::new();
    rig.as_plain_user();
    assert_eq!(missing(&rig), [""; 0]);
    for name in FILTERED
        .iter()
        .chain(&["touches-other-files", "huge-local-array"])
    {
        rig.expect(name);
    }
}

#[test]
fn without_landlock_only_the_files_are_open() {
    let mut rig = Rig::new();
    rig.without("landlock");
    assert_eq!(missing(&rig), ["files"]);
    rig.expect_all(&[&FILTERED[..], &["aborts", "kills-itself"]].concat());
    let doctor = Ran::of(&mut rig.command(&["doctor"]));
    let words = doctor
        .stdout
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert!(words.contains("not stopped: read a file"), "{doctor:?}");
}

#[test]
fn without_ptrace_and_landlock_other_processes_are_still_safe() {
    let mut rig = Rig::new();
    rig.without("ptrace");
    rig.without("landlock");
    rig.expect_all(&[
        "touches-another-process",
        "starts-processes",
        "allocates-for-ever",
        "huge-global-array",
        "follows-null",
    ]);
}

#[test]
fn without_seccomp_the_limits_hold_and_no_child_lives_on() {
    let mut rig = Rig::new();
    rig.without("seccomp");
    assert!(missing(&rig).contains(&"network".to_owned()));
    rig.expect_all(&[&LIMITED[..], &["leaves-a-child"]].concat());
}

#[test]
fn doctor_tries_every_protection_without_a_compiler() {
    let rig = Rig::new();
    let doctor = Ran::of(
        rig.command(&["doctor"])
            .env("PATH", rig.desk.path("private")),
    );
    let words = doctor
        .stdout
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert_eq!(words.matches("stopped trials:").count(), 5, "{doctor:?}");
    assert_eq!(rig.entries("tmp"), 0);
}

#[test]
fn a_temporary_folder_that_cannot_be_written_is_our_fault() {
    let rig = Rig::new();
    let folder = rig.submit("correct");
    for path in ["nowhere", "grader.toml"] {
        let ran = Ran::of(
            rig.check_command(&folder)
                .env("TMPDIR", rig.desk.path(path)),
        );
        ran.exits(3).complains(&["TMPDIR", &rig.absolute(path)]);
    }
}

#[test]
#[ignore = "needs private mounts (`unshare -rm`), which containers often forbid"]
fn a_temporary_folder_that_is_noexec_or_full_is_our_fault() {
    for (options, cause) in [
        ("noexec", "noexec"),
        ("size=16k", "full"),
        ("ro", "read-only"),
    ] {
        let mut rig = Rig::new();
        let mount = format!("mount -t tmpfs -o {options} none tmp && exec \"$@\"");
        rig.through(&["unshare", "-rm", "sh", "-c", &mount, "sh"]);
        rig.check(&rig.submit("correct"))
            .exits(3)
            .complains(&["TMPDIR", cause]);
    }
}
