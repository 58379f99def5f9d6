//! Each accident gets its verdict, and harms nothing.

use super::rig::{Rig, assert_all, programs};
use crate::support::Ran;

#[test]
fn every_program_gets_the_verdict_in_its_first_line() {
    let mut rig = Rig::new();
    let names = programs();
    assert!(names.len() > 40);
    rig.expect_all(&Vec::from_iter(names.iter().map(String::as_str)));
}

#[test]
fn each_run_starts_in_an_empty_folder() {
    let rig = Rig::new();
    rig.desk
        .write("cases/second.in", "1\n1\n")
        .write("cases/third.in", "4\n1\n");
    let ran = Ran::of(
        rig.check_command(&rig.submit("uses-its-folder"))
            .args(["-j", "1"]),
    );
    assert_all(&ran.submission(), "accepted", "");
}

#[test]
fn nothing_is_inherited_from_the_shell() {
    let mut rig = Rig::new();
    let habits = "trap '' PIPE USR1 XFSZ; ulimit -S -s 4096; ulimit -S -v 900000; exec 7<private/secret.h; exec \"$@\"";
    rig.through(&["sh", "-c", habits, "sh"]);
    rig.expect("checks-its-surroundings");
    rig.expect("recurses-deeply");
    rig.expect("huge-global-array-hardly-touched");
}

#[test]
fn an_executable_may_be_anywhere_and_static() {
    let rig = Rig::new();
    let folder = rig.submit("touches-other-files");
    rig.shell(&format!(
        "gcc -w -static {folder}/frog.c -o 'private/a program'"
    ));
    assert_all(
        &rig.check("private/a program").exits(0).submission(),
        "accepted",
        "",
    );
}

#[test]
fn an_executable_may_be_a_script_with_its_own_interpreter() {
    let rig = Rig::new();
    rig.desk.write("cases/first.in", "1\n1\n");
    rig.shell("mkdir -p own/bin; cp /bin/sh own/bin/sh");
    let prompts = "Enter the number of frogs (N): Enter the number of toads (M): ";
    for shell in ["/bin/sh", "/usr/bin/env sh", &rig.absolute("own/bin/sh")] {
        rig.script(
            "solver",
            &format!("#!{shell}\nprintf '{prompts}x_o\\n_xo\\nox_\\no_x\\n'\n"),
        );
        assert_all(&rig.check("solver").exits(0).submission(), "accepted", "");
    }
}

#[test]
fn an_executable_that_cannot_start_is_not_a_verdict() {
    let rig = Rig::new();
    rig.script("solver", "#!/no/such/interpreter\n");
    let ran = rig.check("solver").exits(3);
    assert!(format!("{ran:?}").contains("interpreter"), "{ran:?}");
}
