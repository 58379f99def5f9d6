//! Another year's handout: real programs in other letters, with other prompts and sizes.

use serde_json::Value;

use crate::support::{Desk, repo_text};

const FROG: &str = "tests/samples/sample-a/frog.c";
const SPIDER: &str = "tests/samples/sample-a/the1.c";

const COURSE: &str = r#"
[frog]
letters = { frog = ">", toad = "<", empty = "." }
prompts = ["Frogs? ", "Toads? "]
max_count = 50

[spider]
letters = { spider = "*", empty = "." }
no_solution = "Impossible."
"#;

/// What a program changes to follow [`COURSE`].
const CHANGES: [(&str, &str); 9] = [
    ("'x'", "'>'"),
    ("'o'", "'<'"),
    ("'_'", "'.'"),
    ("xo_xo", "><.><"),
    ("Enter the number of frogs (N): ", "Frogs? "),
    ("Enter the number of toads (M): ", "Toads? "),
    ("'s'", "'*'"),
    ("'e'", "'.'"),
    ("No ideal field!", "Impossible."),
];

fn adapted(text: &str) -> String {
    let change = |text: String, (old, new): &(&str, &str)| text.replace(old, new);
    CHANGES.iter().fold(text.to_owned(), change)
}

/// What `check` reports for `program`, saved as `file`, in the course `config`.
fn checked(config: &str, file: &str, program: &str, flags: &[&str]) -> Value {
    let desk = Desk::new();
    desk.write("course.toml", config).write(file, program);
    let check = ["check", file, "--config", "course.toml", "--format", "json"];
    desk.grader(&[&check, flags].concat()).submission()
}

#[test]
fn right_programs_get_full_marks_and_last_years_get_none() {
    for (file, sample) in [("frog.c", FROG), ("the1.c", SPIDER)] {
        let program = repo_text(sample);
        let submission = checked(COURSE, file, &adapted(&program), &["--quick"]);
        assert_eq!(submission["score"], 100.0, "{submission}");
    }
    let old = checked(COURSE, "frog.c", &repo_text(FROG), &["--quick"]);
    assert_eq!(old["score"], 0.0);
    let message = old["cases"][0]["message"].as_str().unwrap();
    assert!(
        message.contains("other than > (a frog), < (a toad) and . (the gap)"),
        "{message}"
    );
}

#[test]
fn built_in_cases_are_translated_even_if_the_letters_only_trade_places() {
    let program = repo_text(SPIDER)
        .replace("'s'", "'?'")
        .replace("'e'", "'s'")
        .replace("'?'", "'e'");
    let config = "spider.letters = { spider = 'e', empty = 's' }";
    let submission = checked(config, "the1.c", &program, &[]);
    assert_eq!(submission["score"], 100.0);
    let usual = checked("", "the1.c", &repo_text(SPIDER), &[]);
    for part in ["cases", "rules"] {
        assert!(usual[part].is_array(), "{usual}");
        assert_eq!(submission[part], usual[part]);
    }
}

#[test]
fn a_faulty_program_gets_the_same_verdicts_and_hint() {
    let swapped = repo_text(FROG).replace("gap = frogs;", "gap = toads;");
    let no_way_left = repo_text(SPIDER).replace("{1, -1, 0, 0, -1, 1}", "{1, 1, 0, 0, -1, 1}");
    for (file, program, words) in [
        ("frog.c", swapped, "starts from >>.<, not from >.<<"),
        ("the1.c", no_way_left, "never jump left"),
    ] {
        let usual = checked("", file, &program, &["--quick"]);
        let other = checked(COURSE, file, &adapted(&program), &["--quick"]);
        let faults = |submission: &Value| -> Vec<Value> {
            let cases = submission["cases"].as_array().unwrap().iter();
            cases.map(|case| case["fault"].clone()).collect()
        };
        assert_eq!(faults(&other), faults(&usual));
        assert_eq!(other["score"], usual["score"]);
        assert_eq!(other["hints"][0]["name"], usual["hints"][0]["name"]);
        let hint = other["hints"][0]["message"].as_str().unwrap();
        assert!(hint.contains(words), "{hint}");
    }
}

#[test]
#[ignore = "slow"]
fn a_fix_writes_the_letters_and_prompts_as_c_spells_them() {
    let config = r#"[frog]
        letters = { frog = "\\", toad = "'", empty = "." }
        prompts = ["Kurbağa? ", "Toads? "]
        max_count = 3
        fix_fee = 10"#;
    let right = adapted(&repo_text(FROG))
        .replace("'>'", r"'\\'")
        .replace("'<'", r"'\''")
        .replace("Frogs? ", "Kurbağa? ");
    for (good, bad) in [(r"? '\\' :", "? '/' :"), ("Kurbağa? ", "Kurbaga? ")] {
        let program = right.replace(good, bad);
        let submission = checked(config, "frog.c", &program, &["--quick", "--show-fix"]);
        let patch = submission["fix"]["patch"].as_str().expect("a fix");
        let mut added = patch.lines().filter(|line| line.starts_with('+'));
        assert!(added.any(|line| line.contains(good)), "{patch}");
    }
}

#[test]
fn a_table_of_answers_is_flagged_in_any_letters() {
    let desk = Desk::new();
    desk.write("grader.toml", "[frog]\nletters = { frog = 'X', toad = 'x', empty = '\"' }\nprompts = []\ngroups.all.points = 1");
    let mut table = String::new();
    for toads in 3..6 {
        let path = format!("cases/frog/all/{toads}.in");
        desk.write(&path, format!("2 {toads}"));
        let answer = desk.grader(&["solve", "frog", &path]).exits(0).stdout;
        table += &format!("if (m == {toads}) fputs({answer:?}, stdout);\n");
    }
    let program = format!(
        "#include <stdio.h>\nint main(void) {{ int n, m; scanf(\"%d %d\", &n, &m);\n{table}}}\n"
    );
    desk.write("class/a/frog.c", program)
        .write("class/b/frog.c", "int main(void) {}");
    desk.grader(&["grade", "class", "-a", "frog", "-o", "out", "--quick"])
        .exits(0);
    assert!(desk.read("out/results.json").contains("answers-in-source"));
}

#[test]
fn solve_judge_and_hunt_follow_the_course() {
    let desk = Desk::new();
    desk.write("grader.toml", COURSE)
        .write("field", "2 se e")
        .write("counts", "1 1");
    let solve = |name, input| desk.grader(&["solve", name, input]).exits(0).stdout;
    assert_eq!(solve("spider", "field"), "* . \n . \n\n");
    assert_eq!(
        solve("frog", "counts"),
        "Frogs? Toads? >.<\n.><\n<>.\n<.>\n"
    );

    desk.write("counts", "50 50");
    let answer = solve("frog", "counts");
    desk.write(
        "output",
        answer
            .lines()
            .take(2000)
            .chain(answer.lines().skip(2001))
            .collect::<Vec<_>>()
            .join("\n"),
    );
    let shown = desk
        .grader(&["judge", "frog", "counts", "output"])
        .exits(1)
        .stdout;
    assert!(
        shown.contains("move 2000") && shown.contains("[.]"),
        "{shown}"
    );

    let program = adapted(&repo_text(FROG)).replace(
        "    length = frogs",
        "    if (frogs > 10) return 0;\n    length = frogs",
    );
    desk.write("work/frog.c", program);
    let hunt = desk
        .grader(&["hunt", "work/frog.c", "--format", "json"])
        .exits(1)
        .stdout;
    assert!(hunt.contains(r#""11\n1\n""#), "{hunt}");
}

#[test]
fn written_courses_keep_the_handout() {
    let desk = Desk::new();
    desk.grader(&["init", "old"]).exits(0);
    desk.write("old/grader.toml", COURSE);
    let config = ["--config", "old/grader.toml"];
    desk.grader(&[&["cases", "verify", "-a", "frog"], &config[..]].concat())
        .exits(0);

    desk.grader(
        &[
            &["cases", "generate", "--seed", "1", "-a", "frog", "new"],
            &config[..],
        ]
        .concat(),
    )
    .exits(0);
    assert!(
        desk.read("new/cases/frog/large/n50-m50.ans")
            .starts_with("Frogs? Toads? >>>")
    );
    desk.write(
        "work/frog.c",
        adapted(&repo_text(FROG)).replace("row[22]", "row[102]"),
    );
    desk.grader(&[
        "check",
        "work",
        "-a",
        "frog",
        "--quick",
        "--config",
        "new/grader.toml",
    ])
    .exits(0);

    desk.grader(&[&["export", "github", "repo"], &config[..]].concat())
        .exits(0);
    desk.write("field", "2 ** .");
    let solved = desk.grader(&[
        "solve",
        "spider",
        "field",
        "--config",
        "repo/.github/grader/grader.toml",
    ]);
    assert_eq!(solved.exits(0).stdout, "Impossible.\n");
}

#[test]
fn a_changed_prompt_grades_anew() {
    let desk = Desk::new();
    let program = adapted(&repo_text(FROG));
    desk.write("class/a/frog.c", program)
        .write("cases/frog/single/one.in", "1 2");
    for (config, score) in [
        (COURSE.to_owned(), 100.0),
        (COURSE.replace("Frogs?", "Frogs:"), 80.0),
    ] {
        desk.write("grader.toml", config + "[frog.groups.single]\npoints = 100");
        desk.grader(&["grade", "class", "-a", "frog", "-o", "out", "--quick"])
            .exits(0);
        let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
        assert_eq!(results["submissions"][0]["score"], score);
    }
}

#[test]
fn a_bad_value_is_refused_with_its_line() {
    let desk = Desk::new();
    desk.write("input", "2\n*.\n#\n");
    for (key, words) in [
        ("frog.letters.frog = 'o'", "`frog` and `toad` are both o"),
        ("frog.letters.frog = 'ab'", "one printable ASCII character"),
        ("frog.letters.empty = ' '", "other than a space"),
        ("frog.letters.toad = 'é'", "one printable ASCII character"),
        ("frog.letters.gap = '.'", "unknown key `gap`"),
        ("frog.prompts = 'N: '", "a list"),
        ("frog.prompts = ['a', 'b', 'c']", "has 3 texts"),
        ("frog.max_count = 51", "from 1 to 50"),
        ("spider.no_solution = ''", "one line"),
        ("spider.no_solution = 'e'", "could be a row"),
        ("spider.prompts = []", "unknown key `prompts`"),
    ] {
        desk.write("grader.toml", format!("schema = 1\n{key}\n"));
        desk.grader(&["solve", "spider", "input"])
            .exits(2)
            .complains(&["grader.toml, line 2", words]);
    }
    desk.write("grader.toml", COURSE);
    desk.grader(&["solve", "spider", "input"])
        .exits(2)
        .complains(&["input, line 3", "neither * (a spider) nor ."]);
}
