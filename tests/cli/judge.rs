//! `grader judge` and `grader solve`, as their users call them.

use crate::support::Desk;

const SAMPLE: &str = "4\nssss\nsse\nss\ns\n";

/// `verdict/fault/step` of `grader judge`, which must exit as the verdict says.
fn judged(assignment: &str, input: &str, output: impl AsRef<[u8]>) -> String {
    let desk = Desk::new();
    desk.write("in", input).write("out", output);
    let ran = desk.grader(&["judge", assignment, "in", "out", "--format", "json"]);
    let json = ran.json();
    ran.exits(i32::from(json["verdict"] != "accepted"));
    format!("{}/{}/{}", json["verdict"], json["fault"], json["step"]).replace('"', "")
}

fn solved(assignment: &str, input: &str) -> String {
    let desk = Desk::new();
    desk.write("in", input);
    desk.grader(&["solve", assignment, "in"]).exits(0).stdout
}

#[test]
fn what_solve_prints_is_accepted() {
    let large = format!("15 e{}", "s".repeat(119));
    for (assignment, input) in [
        ("spider", SAMPLE),
        ("spider", "2 ss s"),
        ("spider", &large),
        ("frog", "10 10"),
    ] {
        let answer = solved(assignment, input);
        assert_eq!(
            judged(assignment, input, answer),
            "accepted/null/null",
            "{input}"
        );
    }
}

#[test]
fn solve_prints_the_exact_form() {
    assert_eq!(solved("spider", "2 se e"), "s e \n e \n\n");
    assert_eq!(solved("spider", "2 ss e"), "No ideal field!\n");
    assert_eq!(
        solved("frog", "1 1"),
        "Enter the number of frogs (N): Enter the number of toads (M): x_o\n_xo\nox_\no_x\n"
    );
}

#[test]
fn a_fault_comes_with_its_step() {
    let answer = solved("spider", SAMPLE);
    let mut fields: Vec<_> = answer.split_inclusive("\n\n").collect();
    fields.remove(5);
    assert_eq!(
        judged("spider", SAMPLE, fields.concat()),
        "wrong-answer/illegal-move/3"
    );
    assert_eq!(
        judged("frog", "1 1", "_xo\nox_\no_x\n"),
        "wrong-answer/wrong-start/0"
    );
    assert_eq!(
        judged("frog", "1 1", b"x_o\0\n_xo\xff\nox_\no_x\n"),
        "presentation/extra-text/null"
    );
}

#[test]
fn a_bad_input_is_refused_with_its_line_and_cause() {
    for (assignment, input, words) in [
        ("spider", "3\nsss\ns\ns\n", ["line 3", "row 2 needs 2"]),
        ("spider", "3\nsss\nsx\ns\n", ["line 3", "\"x\""]),
        ("frog", "2\n11\n", ["line 2", "from 1 to 10"]),
    ] {
        let desk = Desk::new();
        desk.write("bad.in", input);
        desk.grader(&["solve", assignment, "bad.in"])
            .exits(2)
            .complains(&["bad.in"])
            .complains(&words);
    }
}

#[test]
fn an_invisible_character_is_shown_and_named_with_its_line() {
    let (frog, spider) = (solved("frog", "1 1"), solved("spider", SAMPLE));
    for (assignment, input, output, words) in [
        (
            "frog",
            "1 1",
            frog.replacen(": ", ":\u{a0}", 1),
            r"line 1, \u{a0} is a no-break space",
        ),
        (
            "frog",
            "1 1",
            frog.replace("of toads", "of\u{a0}toads"),
            r"line 1, \u{a0} is a no-break space",
        ),
        (
            "frog",
            "1 1",
            frog.replace("ox_", "ox_\u{200b}"),
            r"line 3, \u{200b} is a zero-width space",
        ),
        (
            "spider",
            SAMPLE,
            spider.replace(' ', "\u{a0}"),
            r"line 1, \u{a0} is a no-break space",
        ),
        (
            "spider",
            SAMPLE,
            spider.replace("\n ", "\n\u{a0}"),
            r"line 2, \u{a0} is a no-break space",
        ),
        (
            "spider",
            "2 ss e",
            "No\u{a0}ideal field!".to_owned(),
            r"line 1, \u{a0} is a no-break space",
        ),
    ] {
        let desk = Desk::new();
        desk.write("in", input).write("out", &output);
        let json = desk
            .grader(&["judge", assignment, "in", "out", "--format", "json"])
            .json();
        assert_eq!(json["verdict"], "presentation", "{json}");
        assert!(
            json["message"]
                .as_str()
                .unwrap()
                .contains(&format!("output {words}")),
            "{json}"
        );
        let text = desk.grader(&["judge", assignment, "in", "out"]).stdout;
        let is_named = |line: &str| line.trim_start().starts_with("- ") && line.contains("(\\u{");
        assert!(text.lines().any(is_named), "{text}");
    }
}
