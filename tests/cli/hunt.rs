//! `grader hunt`, on one program and on a class.

use std::process::Command;

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::suite::library_program;
use crate::support::{Desk, Ran, repo};

/// Every spider field with K up to 4.
const SMALL_FIELDS: u64 = 1098;

/// A field of twelve moves, which needs every direction.
const LONG: &str = "7 seseese sseses eeeee ssss eee ss e";

/// A correct spider program, but for the macro that `definition` sets.
fn spider(definition: &str) -> String {
    format!(
        "#define {definition}\n{}",
        library_program("spider/faulty/numbered.h")
    )
}

/// It passes the suite, but prints nothing for a lone spider on a field of `size` rows.
fn sneaky(size: usize) -> String {
    let print_all = format!("for (int n = last; n >= 0 && (last || k != {size}); n--)");
    spider(&format!("PRINT_ALL {print_all} print(history[n])"))
}

fn hunt(desk: &Desk, args: &[&str]) -> Ran {
    desk.grader(&[&["hunt", "--format", "json"], args].concat())
}

#[track_caller]
fn only_finding(ran: Ran) -> Value {
    let json = ran.exits(1).json();
    assert_eq!(json["findings"].as_array().unwrap().len(), 1, "{json}");
    json["findings"][0].clone()
}

/// K and the number of spiders.
fn size(finding: &Value) -> (usize, usize) {
    let input = finding["input"].as_str().unwrap();
    (input.lines().count() - 1, input.matches('s').count())
}

#[test]
#[ignore = "slow"]
fn a_folder_of_correct_programs_has_nothing_to_find() {
    let desk = Desk::new();
    desk.write("the1.c", library_program("spider/correct/holes.c"));
    desk.write("frog.c", library_program("frog/correct/lookahead.c"));
    let json = hunt(&desk, &["--seconds", "0"]).exits(0).json();
    assert_eq!(
        (&json["schema"], &json["findings"]),
        (&json!(1), &json!([]))
    );
    assert_eq!(json["submissions"][0]["tried"], 100);
    let cases = WalkDir::new(repo("cases/spider"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let inputs = cases.filter(|path| path.extension().is_some_and(|end| end == "in"));
    let larger = inputs
        .filter(|path| std::fs::read(path).unwrap()[0] > b'4')
        .count();
    assert_eq!(
        json["submissions"][1]["tried"],
        SMALL_FIELDS + larger as u64
    );
}

#[test]
#[ignore = "slow"]
fn the_smallest_failure_is_explained_and_saved_as_a_case() {
    let desk = Desk::new();
    desk.write(
        "the1.c",
        library_program("spider/faulty/missing-direction-left-2.c"),
    );
    let finding = only_finding(hunt(&desk, &["the1.c", "--save", "found"]));
    assert_eq!(finding["input"], "3\ness\nee\ne\n");
    assert_eq!(finding["verdict"], "wrong-answer");
    assert_eq!(finding["fault"], "missed-solution");
    let saved = finding["saved"].as_str().unwrap();
    assert_eq!(desk.read(saved), "3\ness\nee\ne\n");

    let text = desk
        .grader(&["hunt", "the1.c", "--save", "found"])
        .exits(1)
        .stdout;
    for words in [
        "tried 27 inputs",
        "3 / ess / ee / e",
        "03 over 02 to 01",
        saved,
    ] {
        assert!(text.contains(words), "no {words:?} in {text}");
    }
    desk.grader(&["cases", "verify", "-a", "spider", "--cases", "found"])
        .exits(0);
    let call = "check the1.c --cases found --format json --quick";
    let checked = desk.grader(&Vec::from_iter(call.split(' ')));
    assert_eq!(
        checked.exits(1).submission()["cases"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
#[ignore = "slow"]
fn a_failure_beyond_the_suite_is_found_among_the_larger_fields() {
    let desk = Desk::new();
    desk.write("the1.c", sneaky(6));
    // Neither the small fields nor the suite show it.
    hunt(&desk, &["--seconds", "0"]).exits(0);
    assert_eq!(
        size(&only_finding(hunt(&desk, &["--seconds", "600"]))),
        (6, 1)
    );
}

#[test]
#[ignore = "slow"]
fn a_large_failure_shrinks_unless_its_case_is_hidden_or_unfair() {
    let desk = Desk::new();
    desk.write("student/the1.c", spider("USES(d) (k < 5 || d > 1)"));
    desk.write("cases/spider/unfair/one-hole.in", "5 essss ssss sss ss s");
    desk.write("cases/spider/long/one.in", LONG);
    let groups = "[spider.groups.unfair]\npoints = 50\n[spider.groups.long]\npoints = 50\n";
    let args = ["student", "--seconds", "0"];
    desk.write("grader.toml", groups);
    assert_eq!(size(&only_finding(hunt(&desk, &args))), (5, 2));

    desk.write("grader.toml", format!("{groups}hidden = true\n"));
    assert_eq!(hunt(&desk, &args).exits(0).json()["tried"], SMALL_FIELDS);
}

#[test]
fn a_wrong_answer_counts_before_a_wrong_form() {
    let desk = Desk::new();
    let untidy = |path| library_program(path).replace("of frogs (N)", "of frogs");
    desk.write("frog.c", untidy("frog/faulty/turns.h"));
    let finding = only_finding(hunt(&desk, &[]));
    assert_eq!(
        (&finding["input"], &finding["fault"]),
        (&json!("1\n1\n"), &json!("wording"))
    );

    desk.write("frog.c", untidy("frog/faulty/stops-after-100-moves.c"));
    let finding = only_finding(hunt(&desk, &[]));
    assert_eq!(
        (&finding["input"], &finding["fault"]),
        (&json!("10\n9\n"), &json!("unfinished"))
    );
}

#[test]
fn an_executable_that_never_ends_is_left_after_one_input() {
    let desk = Desk::new();
    desk.write("loop.c", "int main(void) { for (;;); }");
    desk.write("short.toml", "[spider]\nlimits = { cpu_ms = 50 }\n")
        .write("few/a.in", "3 sse ee e")
        .write("few/b.in", "3 ses ee e");
    let mut gcc = Command::new("gcc");
    Ran::of(
        gcc.args(["loop.c", "-o", "loop"])
            .current_dir(desk.path(".")),
    )
    .exits(0);
    let call = "loop -a spider --config short.toml --cases few";
    let ran = hunt(&desk, &Vec::from_iter(call.split(' ')));
    assert_eq!(ran.json()["tried"], 1);
    let finding = only_finding(ran);
    assert_eq!(
        (&finding["verdict"], &finding["fault"]),
        (&json!("time-limit"), &Value::Null)
    );
}

#[test]
#[ignore = "slow"]
fn a_class_lists_those_that_pass_the_suite_and_are_wrong_all_the_same() {
    let desk = Desk::new();
    desk.write(
        "class/sample-a/the1.c",
        library_program("spider/correct/picture.c"),
    );
    desk.write("class/sample-b/the1.c", sneaky(3));
    desk.write("class/sample-c/the1.c", spider("GIVES_UP 1"));
    desk.write("class/sample-d/the1.c", "int main(void) {");
    desk.write("class/sample-e/notes.txt", "to do");
    let ran = hunt(&desk, &["class", "--seconds", "0"]);
    let json = ran.json();
    let submissions = json["submissions"].as_array().unwrap().iter();
    let results: Vec<&Value> = submissions.map(|one| &one["result"]).collect();
    assert_eq!(
        results,
        [
            "nothing-found",
            "found",
            "fails-suite",
            "compile-error",
            "missing"
        ]
    );
    let finding = only_finding(ran);
    assert_eq!(
        (&finding["id"], size(&finding)),
        (&json!("sample-b"), (3, 1))
    );

    let text = desk
        .grader(&["hunt", "class", "--seconds", "0"])
        .exits(1)
        .stdout;
    assert!(
        text.contains("sample-b") && !text.contains("sample-c"),
        "{text}"
    );
    assert!(
        text.contains(&format!("tried {} inputs", json["tried"])),
        "{text}"
    );
}

#[test]
fn what_cannot_be_hunted_says_why() {
    let desk = Desk::new();
    desk.write("frog.c", "int main(void) {");
    let ran = desk.grader(&["hunt"]).exits(1);
    assert!(ran.stdout.contains("nothing could run"), "{ran:?}");
    desk.grader(&["hunt", "absent.c"])
        .exits(2)
        .complains(&["absent.c"]);
    for seconds in [
        "--seconds=-1",
        "--seconds=NaN",
        "--seconds=1e30",
        "--seconds=3s",
    ] {
        desk.grader(&["hunt", seconds])
            .exits(2)
            .complains(&["number of seconds"]);
    }
    desk.grader(&["hunt", "--save", "frog.c/found"])
        .exits(3)
        .complains(&["frog.c/found"]);
}

#[test]
fn a_program_that_passes_is_looked_into() {
    let desk = Desk::new();
    let source = crate::support::frog_with(
        "char spare[20]; for (int at = 0; at <= frogs + toads; at++) spare[at] = 0;",
    );
    desk.write("frog.c", source);
    let json = hunt(&desk, &[]).exits(0).json();
    assert_eq!(json["submissions"][0]["hints"][0]["name"], "overrun");
}
