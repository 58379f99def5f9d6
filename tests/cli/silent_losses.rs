//! A right program must not lose its points to a clock or a rule without the TA being told.

use serde_json::Value;

use crate::support::{Desk, frog_with};

/// A class of one, whose `file` runs `statement`, with three cases.
pub fn class(file: &str, statement: &str, config: &str) -> Desk {
    let desk = Desk::new();
    for frogs in 1..=3 {
        desk.write(&format!("few/c{frogs}.in"), format!("{frogs} 1"));
    }
    desk.write(&format!("class/sample/{file}"), frog_with(statement))
        .write("grader.toml", config);
    desk
}

pub fn graded_submission(desk: &Desk, flags: &[&str]) -> Value {
    let call = "grade class -o out -a frog --cases few --format json".split(' ');
    let call: Vec<&str> = call.chain(flags.iter().copied()).collect();
    desk.grader(&call).submission()
}

/// Makes `change` the only decision, or takes all back if it is empty.
pub fn decide(desk: &Desk, change: &str) {
    let entry = format!("[[adjust]]\nid = \"sample\"\n{change}\nreason = \"Decided.\"\n");
    desk.write(
        "out/adjustments.toml",
        if change.is_empty() { "" } else { &entry },
    );
}

/// The message of the flag called `name`.
pub fn flag<'a>(submission: &'a Value, name: &str) -> Option<&'a str> {
    let mut flags = submission["flags"].as_array().unwrap().iter();
    flags.find(|it| it["name"] == name)?["message"].as_str()
}

const TIGHT: &str = "[frog]\nfind_fix = false\nlimits = { cpu_ms = 60, wall_ms = 100 }\n";

#[test]
fn a_slow_program_is_flagged_until_it_has_been_given_its_time() {
    for slow in [
        "for (long i = 0; frogs == 2 && (i % 4096 || clock() < CLOCKS_PER_SEC / 5); i++);",
        "if (frogs == 2) usleep(300000);",
    ] {
        let desk = class("frog.c", slow, TIGHT);
        for flags in [&["--quick"][..], &[]] {
            let graded = graded_submission(&desk, flags);
            let message = flag(&graded, "out-of-time").expect(slow);
            assert!(message.contains("1 case, such as c2") && message.contains("33.34 points"));
        }
        assert!(desk.read("out/index.html").contains("Out of time"));

        decide(&desk, "cpu_ms = 2000");
        let graded = graded_submission(&desk, &["--quick"]);
        assert_eq!(graded["score"], 100.0);
        assert_eq!(flag(&graded, "out-of-time"), None);

        decide(&desk, "cpu_ms = 50");
        let waits = slow.contains("usleep");
        assert_eq!(
            graded_submission(&desk, &["--quick"])["score"] == 100.0,
            waits
        );
    }
}

#[test]
fn time_raises_no_flag_if_the_program_is_stuck_or_loses_nothing() {
    let stuck = class("frog.c", "while (frogs == 2);", TIGHT);
    let graded = graded_submission(&stuck, &[]);
    assert_eq!(graded["score"], 66.66);
    assert_eq!(flag(&graded, "out-of-time"), None);

    stuck.write("grader.toml", format!("{TIGHT}credit.time-limit = 100"));
    assert_eq!(
        flag(&graded_submission(&stuck, &["--quick"]), "out-of-time"),
        None
    );
}

#[test]
fn no_note_says_that_time_cost_nothing_when_it_did() {
    let slow = "if (frogs == 1) usleep(1100000); if (frogs == 3) pause();";
    let desk = class("frog.c", slow, "frog.limits.wall_ms = 1500");
    let graded = graded_submission(&desk, &["--quick"]);
    assert_eq!(graded["score"], 66.66);
    assert!(!graded["notes"].to_string().contains("costs nothing"));
}

#[test]
fn a_rule_that_takes_everything_is_flagged_until_the_ta_decides() {
    let desk = class("Frog.c", "if (frogs == 3) return 0;", "");
    let graded = graded_submission(&desk, &["--quick"]);
    let message = flag(&graded, "zero-by-rule").unwrap();
    assert!(message.contains("Frog.c") && message.ends_with("would be 66.66."));
    assert!(desk.read("out/index.html").contains("All lost to a rule"));

    for (change, score) in [
        ("waive = \"file-name\"", 66.66),
        ("confirm = \"file-name\"", 0.0),
        ("score = 0", 0.0),
    ] {
        decide(&desk, change);
        let graded = graded_submission(&desk, &["--quick"]);
        assert_eq!(graded["score"], score);
        assert_eq!(flag(&graded, "zero-by-rule"), None, "{change}");
    }

    let poor = class("Frog.c", "if (frogs > 1) return 0;", "");
    assert_eq!(
        flag(&graded_submission(&poor, &["--quick"]), "zero-by-rule"),
        None
    );
}

#[test]
fn a_space_after_the_name_of_a_file_is_named() {
    let graded = graded_submission(&class("frog.c ", "", ""), &["--quick"]);
    let message = flag(&graded, "zero-by-rule").unwrap();
    assert!(message.contains("\"frog.c \", with a space at its end"));
}

#[test]
fn lateness_takes_no_more_than_max_percent() {
    let late = "frog.late = { due = 2026-03-01T23:59:00Z, percent_per_day = 10, max_percent = 40 }";
    let desk = class("frog.c", "", late);
    graded_submission(&desk, &["--quick"]);
    for (days, score) in [(3, 70.0), (4, 60.0), (12, 60.0)] {
        desk.write("out/marks.csv", format!("id,days_late\nsample,{days}\n"));
        assert_eq!(graded_submission(&desk, &["--quick"])["score"], score);
    }
}
