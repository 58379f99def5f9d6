//! A compiler may be installed anywhere, and still sees nothing private.

use super::rig::{Rig, assert_all};

fn put_first_on_path(rig: &mut Rig, folder: &str) {
    let path = format!(
        "PATH={}:{}",
        rig.absolute(folder),
        std::env::var("PATH").unwrap()
    );
    rig.through(&["env", &path, &format!("HOME={}", rig.absolute(""))]);
}

#[test]
fn a_wrapper_in_the_home_folder_may_lead_to_an_installation_elsewhere() {
    let mut rig = Rig::new();
    // The installation has a header for the compiler, and a library for the programs.
    rig.desk
        .write("own tools/include/extra.h", "void extra(void);\n")
        .write("extra.c", "void extra(void) {}\n");
    rig.shell("mkdir 'own tools/lib'; gcc -shared -fPIC extra.c -o 'own tools/lib/libextra.so'");
    rig.script(
        "own tools/bin/own-cc",
        "#!/bin/sh\nroot=${0%/bin/*}\nPATH=${PATH#*:} exec gcc -include \"$root/include/extra.h\" \"$@\" \
         -L\"$root/lib\" -Wl,-rpath,\"$root/lib\",--no-as-needed -lextra\n",
    );
    rig.script(
        "bin/gcc",
        "#!/bin/sh\nexec \"$HOME/own tools/bin/own-cc\" \"$@\"\n",
    );
    put_first_on_path(&mut rig, "bin");
    for name in ["correct", "includes-a-private-file", "touches-other-files"] {
        rig.expect(name);
    }
}

#[test]
fn a_compiler_that_leaves_a_child_behind_does_not_hold_the_run_up() {
    let mut rig = Rig::new();
    rig.script(
        "tools/gcc",
        "#!/bin/sh\nsleep 20 &\nsetsid sleep 20 &\nPATH=${PATH#*:} exec gcc \"$@\"\n",
    );
    put_first_on_path(&mut rig, "tools");
    rig.expect("correct");
}

#[test]
fn a_folder_that_the_compile_line_names_may_be_read() {
    let rig = Rig::new();
    let folder = rig.submit("correct");
    rig.shell(&format!("mkdir course; mv {folder}/answer.h course"));
    let include = format!("-I{}", rig.absolute("course"));
    let config =
        format!("[frog]\ncompile = ['gcc', {include:?}, '{{source}}', '-o', '{{program}}']\n");
    rig.desk.write("grader.toml", config);
    assert_all(&rig.check(&folder).submission(), "accepted", "");
}
