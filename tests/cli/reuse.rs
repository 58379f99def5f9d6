//! Saved evidence gives what `--fresh` gives, whatever earlier runs asked for.

use crate::silent_losses::{class, decide, flag, graded_submission};
use crate::support::Desk;

/// Every answer is right but for a line too many, and one edit mends that.
const UNTIDY: &str = "puts(\"Here we go\");";

fn copy_of(desk: &Desk) -> Desk {
    let other = class("frog.c", UNTIDY, &desk.read("grader.toml"));
    graded_submission(&other, &["--quick"]);
    other
}

#[test]
#[ignore = "slow"]
fn a_run_shows_only_what_it_asks_for_and_forgets_nothing() {
    let desk = class("frog.c", UNTIDY, "");
    let full = graded_submission(&desk, &[]);
    assert!(full["fix"].is_object() && flag(&full, "near-miss").is_some());

    for (config, change, flags, has_fix) in [
        ("frog.credit.presentation = 100", "", &[][..], false),
        ("frog.find_fix = false", "", &[], false),
        ("", "accept_fix = 5", &["--quick"], true),
        ("", "", &["--quick"], false),
    ] {
        desk.write("grader.toml", config);
        let other = copy_of(&desk);
        decide(&desk, change);
        decide(&other, change);
        let reused = graded_submission(&desk, flags);
        assert_eq!(
            reused,
            graded_submission(&other, &[flags, &["--fresh"]].concat())
        );
        assert_eq!(reused["fix"].is_object(), has_fix, "{config}{change}");
        assert_eq!(flag(&reused, "near-miss").is_some(), has_fix);
    }
    assert_eq!(graded_submission(&desk, &[]), full);
}

#[test]
fn a_quick_run_shows_no_findings_of_a_full_one() {
    let desk = class("frog.c", "*(int *)0 = frogs;", "frog.find_fix = false");
    let quick = graded_submission(&desk, &["--quick"]);
    assert_ne!(graded_submission(&desk, &[])["hints"], quick["hints"]);
    assert_eq!(graded_submission(&desk, &["--quick"]), quick);
}
