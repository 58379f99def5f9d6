//! What users see in a terminal.

use crate::support::{Desk, Ran, repo_text};

/// The samples, and a few cases of each assignment that no generator will change.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.copy("tests/samples", "samples");
    desk.write("grader.toml", "spider.groups.solvable.points = 70\nspider.groups.unsolvable.points = 30\nfrog.groups.all.points = 100");
    for (name, input) in [
        ("spider/solvable/three", "3 ess se e"),
        ("spider/solvable/four", "4 ssss sse ss s"),
        ("spider/solvable/corner", "4 eese ees ee s"),
        ("spider/unsolvable/apart", "3 ses ee e"),
        ("frog/all/one-two", "1 2"),
        ("frog/all/two-two", "2 2"),
    ] {
        desk.write(&format!("cases/{name}.in"), input);
    }
    desk
}

/// Standard output without the footer, which names this machine's compiler.
fn seen(ran: Ran) -> String {
    let parts = ran.stdout.split("\n\n");
    parts
        .filter(|part| !part.starts_with("configuration: grader.toml; cases: cases/"))
        .collect::<Vec<_>>()
        .join("\n\n")
}

#[test]
fn a_students_reports() {
    let desk = desk();
    desk.write(
        "stuck/frog.c",
        repo_text("tests/samples/sample-a/frog.c").replace("moved += take", "moved = 0 * take"),
    );
    for (name, args, code) in [
        ("correct", &["samples/sample-a/frog.c"][..], 0),
        ("illegal_move", &["samples/sample-b/the1.c"], 1),
        ("missed_solution", &["samples/sample-c/the1.c"], 1),
        ("wording", &["samples/sample-b/frog.c"], 1),
        ("penalty", &["samples/sample-d/the1.c"], 1),
        ("unfinished_in_full", &["stuck", "--case", "one-two"], 1),
    ] {
        let report = seen(
            desk.grader(&[&["check", "--quick"], args].concat())
                .exits(code),
        );
        insta::assert_snapshot!(name, report);
    }
}

#[test]
fn the_place_of_a_bug() {
    let desk = desk();
    let right = repo_text("tests/samples/sample-a/frog.c");
    let slipped = right.replace("place < gap ?", "place <= gap ?");
    let gives_up = r#"if (frogs > 1) return fputs("too many\n", stderr); length = frogs"#;
    let harmless = "char at(int place) {\n    volatile char unused = row[place];";
    for (name, source, flags) in [
        ("fix_line", slipped.clone(), &[][..]),
        ("fix_shown", slipped, &["--show-fix"]),
        (
            "standard_error",
            right.replace("length = frogs", gives_up),
            &["--quick"],
        ),
        (
            "no_break_space",
            right.replace("of toads", "of\u{a0}toads"),
            &["--quick"],
        ),
        (
            "separate_matter",
            right
                .replace("char at(int place) {", harmless)
                .replace("&frogs)", "&toads)")
                .replace(
                    "(M): \");\n    scanf(\"%d\", &toads)",
                    "(M): \");\n    scanf(\"%d\", &frogs)",
                ),
            &[],
        ),
    ] {
        let ran = desk
            .write("work/frog.c", source)
            .grader(&[&["check", "work"], flags].concat());
        // Without the compiler's words, which differ between its versions.
        let report = seen(ran.exits(1));
        let parts = report
            .split("\n\n")
            .filter(|part| !part.starts_with("compiler "));
        insta::assert_snapshot!(name, parts.collect::<Vec<_>>().join("\n\n"));
    }
}

#[test]
fn a_cause_comes_first_and_is_said_once() {
    let right = repo_text("tests/samples/sample-a/frog.c");
    for (slip, cause, line) in [
        (("&frogs)", "frogs)"), "is an & missing?", 31),
        (("gap = frogs;", "gap = frogs"), "lacks a ;", 36),
    ] {
        let desk = desk();
        desk.write("work/frog.c", right.replace(slip.0, slip.1));
        let ran = desk.grader(&["check", "work", "--html", "page.html"]);
        let report = ran.exits(1).stdout;
        let lines: Vec<&str> = report.lines().collect();
        let [.., score, next] = lines[..] else {
            panic!("{report}")
        };
        assert!(
            score.starts_with("Score: 0 / 100") && score == lines[1],
            "{report}"
        );
        assert!(next.contains(&format!("line {line} of frog.c")), "{report}");
        assert!(
            lines[3].contains(cause) && lines[4].contains("every case pass"),
            "{report}"
        );
        assert_eq!(
            report.matches(&format!("frog.c:{line} |")).count(),
            1,
            "{report}"
        );
        assert_eq!(report.matches("\nrule").count(), 1, "{report}");
        assert!(!report.contains("look for"), "{report}");
        let page = desk.read("page.html");
        assert_eq!(page.matches("class=\"source\"").count(), 1);
        assert!(!page.contains("What the compiler said"));
    }
}

#[test]
#[ignore = "slow: searches for the fix of each sample"]
fn a_class() {
    let report = seen(
        desk()
            .grader(&["grade", "samples", "-o", "results"])
            .exits(0),
    );
    insta::assert_snapshot!(report);
}

#[test]
fn a_narrow_window_is_not_overrun() {
    let desk = desk();
    let ran = Ran::of(
        desk.command(&["check", "--quick", "samples/sample-b"])
            .env("COLUMNS", "44"),
    )
    .exits(1);
    let wide: Vec<&str> = ran
        .stdout
        .lines()
        .filter(|line| line.chars().count() > 44)
        .collect();
    assert!(
        !wide.is_empty() && wide.iter().all(|line| line.contains("grader check")),
        "{wide:#?}"
    );
}

#[test]
fn colour_is_for_terminals_and_adds_nothing_to_the_words() {
    let desk = desk();
    let check = |variables: &[(&str, &str)]| {
        Ran::of(
            desk.command(&["check", "--quick", "samples/sample-b"])
                .envs(variables.iter().copied()),
        )
        .exits(1)
        .stdout
    };
    let (piped, coloured) = (check(&[]), check(&[("CLICOLOR_FORCE", "1")]));
    assert!(!piped.contains('\x1b') && coloured.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), piped);
    assert_eq!(check(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), piped);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(
        Ran::of(Desk::new().command(&["cases"]).stdout(writer))
            .exits(0)
            .stderr,
        ""
    );
}
