//! A hard limit of the shell's that is below ours is never a student's result.

use super::rig::Rig;
use crate::support::Ran;

fn under(ulimit: &str) -> Rig {
    let mut rig = Rig::new();
    rig.through(&["bash", "-c", &format!("ulimit {ulimit}; exec \"$@\""), "sh"]);
    rig
}

#[track_caller]
fn assert_refused(ran: Ran, cause: &str) {
    let ran = ran.exits(3);
    let said = format!("{} {}", ran.stdout, ran.stderr);
    let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        said.contains(cause) && !said.contains("\"verdict\""),
        "{said}"
    );
}

#[test]
fn each_is_named_by_check_and_by_doctor() {
    for ulimit in [
        "-s 4096",
        "-v 700000",
        "-d 700000",
        "-t 5",
        "-f 4096",
        "-n 40",
    ] {
        let rig = under(ulimit);
        let named = format!("ulimit {ulimit}");
        assert_refused(rig.check(&rig.submit("recurses-deeply")), &named);
        assert_refused(Ran::of(&mut rig.command(&["doctor"])), &named);
    }
}

#[test]
fn a_roomy_cap_on_addresses_stops_only_the_program_that_meets_it() {
    let mut rig = under("-v 1500000");
    for name in ["correct", "allocates-for-ever", "follows-null"] {
        rig.expect(name);
    }
    for name in [
        "huge-global-array-hardly-touched",
        "huge-block-hardly-touched",
    ] {
        assert_refused(rig.check(&rig.submit(name)), "ulimit -v 1500000");
    }
}

#[test]
fn doctor_names_a_limit_of_the_course_s_that_no_program_can_keep() {
    let rig = Rig::new();
    rig.desk.write("grader.toml", "[frog]\ncompile = ['sh', '-c', 'echo \"int main() { for (;;); }\" | gcc -xc - -o $0', '{program}', '{source}']\nlimits = { cpu_ms = 20 }\n");
    assert_refused(Ran::of(&mut rig.command(&["doctor"])), "cpu_ms = 20");
}
