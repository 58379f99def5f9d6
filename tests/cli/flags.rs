//! Each flag falls on what it names, and on no honest work.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::suite::library_program;
use crate::support::{Desk, repo_text};

/// The flags called `name` in the desk's `class/`, by id.
fn flagged(desk: &Desk, name: &str) -> BTreeMap<String, Value> {
    let ran = desk.grader(&[
        "grade", "class", "--quick", "-o", "results", "--format", "json",
    ]);
    let json = ran.exits(0).json();
    let flag = |graded: &Value| {
        let mut flags = graded["flags"].as_array().unwrap().iter();
        let flag = flags.find(|flag| flag["name"] == name)?;
        Some((graded["id"].as_str()?.to_owned(), flag.clone()))
    };
    json["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(flag)
        .collect()
}

fn ids(flags: &BTreeMap<String, Value>) -> Vec<&str> {
    flags.keys().map(String::as_str).collect()
}

#[track_caller]
fn assert_says(flag: &Value, words: &str) {
    assert!(flag["message"].as_str().unwrap().contains(words), "{flag}");
}

/// A desk with one case for each assignment.
fn desk_with_two_cases() -> Desk {
    let desk = Desk::new();
    desk.write("cases/frog/single/one.in", "1 1")
        .write("cases/spider/edge/one.in", "1 s")
        .write("grader.toml", "");
    desk
}

#[test]
fn of_the_samples_only_the_one_pair_is_a_copy() {
    let desk = desk_with_two_cases();
    desk.copy("samples", "class");
    let copies = flagged(&desk, "copy");
    assert_eq!(ids(&copies), ["sample-e", "sample-f"]);
    assert_eq!(copies["sample-e"]["with"], serde_json::json!(["sample-f"]));
    assert_says(&copies["sample-f"], "sample-e");
    let json: Value = serde_json::from_str(&desk.read("results/results.json")).unwrap();
    for graded in json["submissions"].as_array().unwrap() {
        let page = desk.read(&format!("results/{}", graded["report"].as_str().unwrap()));
        assert!(!page.contains("same program"), "{page}");
    }
}

#[test]
fn input_and_output_or_a_few_lines_are_no_copy() {
    let desk = desk_with_two_cases();
    let loops = "for (int r = 0; r < k; r++) {
        for (int c = 0; c < r; c++) { putchar(' '); }
        for (int c = 0; c + r < k; c++) { printf(\"%c \", web[r][c]); }
        puts(\"\");
    }\n";
    let printer = format!(
        "#include <stdio.h>\nint k; char web[9][9];\nint main(void) {{\n{}}}\n",
        loops.repeat(5)
    );
    for id in ["one", "two"] {
        desk.write(&format!("class/prints-{id}/the1.c"), &printer)
            .write(&format!("class/empty-{id}/the1.c"), "")
            .write(
                &format!("class/gives-up-{id}/the1.c"),
                library_program("spider/faulty/always-unsolvable.c"),
            );
    }
    assert_eq!(flagged(&desk, "copy"), BTreeMap::new());
}

#[test]
fn a_flag_stays_short_when_many_hand_in_the_same() {
    let desk = desk_with_two_cases();
    let source = repo_text("tests/samples/sample-a/frog.c");
    for number in 10..35 {
        let renamed = source.replace("gap", &format!("gap{number}"));
        desk.write(&format!("class/s{number}/frog.c"), renamed);
    }
    let copies = flagged(&desk, "copy");
    assert_eq!(copies.len(), 25);
    assert_eq!(copies["s34"]["with"].as_array().unwrap().len(), 20);
    assert_says(&copies["s11"], "s10, s12, s13, s14, s15 and 19 more");
}

/// A spider program that knows the answers to `cases`, and gives up on any other field.
fn table(cases: &[String]) -> String {
    let entry = |case: &String| {
        let text = |ending| repo_text(&format!("cases/spider/{case}.{ending}"));
        let rows = text("ans");
        let rows = rows.split_inclusive('\n').map(|row| format!("{row:?}\n"));
        format!(
            "if (!strcmp(in, {:?})) return !printf(\"%s\",\n{});\n",
            text("in"),
            rows.collect::<String>()
        )
    };
    format!(
        "#include <stdio.h>\n#include <string.h>\nchar in[99];\nint main(void) {{\n\
         fread(in, 1, 98, stdin);\n{}puts(\"No ideal field!\");\n}}\n",
        cases.iter().map(entry).collect::<String>()
    )
}

#[test]
fn a_table_of_answers_shows_in_the_source_and_in_the_hidden_cases() {
    let desk = Desk::new();
    let cases =
        |from, to, size| (from..=to).map(move |number| format!("larger/k{size}-{number:02}"));
    let visible: Vec<String> = cases(1, 29, 7).step_by(2).collect();
    let hidden = cases(2, 28, 7).step_by(2).chain(cases(1, 4, 6));
    let groups = visible.iter().cloned().map(|case| ("open", case));
    for (group, case) in groups.chain(hidden.map(|case| ("exam", case))) {
        let input = repo_text(&format!("cases/spider/{case}.in"));
        desk.write(&format!("cases/spider/{group}/{}.in", &case[7..]), input);
    }
    desk.write(
        "grader.toml",
        "[spider.groups]\nopen.points = 50\nexam = { points = 50, hidden = true }\n",
    );

    let honest = library_program("spider/correct/holes.c");
    let remarks = table(&visible).replace('\n', "\n// ");
    desk.write("class/table/the1.c", table(&visible))
        .write("class/two-examples/the1.c", table(&visible[..2]))
        .write("class/remarks/the1.c", format!("{honest}// {remarks}"));
    for name in ["missing-direction-left-1", "no-backtracking-3"] {
        desk.write(
            &format!("class/{name}/the1.c"),
            library_program(&format!("spider/faulty/{name}.c")),
        );
    }
    let tables = flagged(&desk, "answers-in-source");
    assert_eq!(ids(&tables), ["table"]);
    assert_says(&tables["table"], "for 15 cases");
    let gaps = flagged(&desk, "hidden-gap");
    assert_eq!(ids(&gaps), ["table"]);
    assert_says(&gaps["table"], "15 of 15 visible ones right, but only 0 of");
}

#[test]
fn hidden_cases_that_are_only_larger_make_no_gap() {
    let desk = Desk::new();
    desk.write(
        "grader.toml",
        "spider.groups.larger.hidden = true\nfrog.groups.large.hidden = true\n",
    )
    .write(
        "class/small/the1.c",
        library_program("spider/faulty/fails-above-size-5-1.c"),
    )
    .write(
        "class/small/frog.c",
        library_program("frog/faulty/fails-above-size-2.c"),
    );
    assert_eq!(flagged(&desk, "hidden-gap"), BTreeMap::new());
}

#[test]
fn a_legal_solution_that_is_printed_amiss_is_a_near_miss() {
    let desk = Desk::new();
    desk.write(
        "grader.toml",
        "spider.groups.few.points = 100\nfrog.groups.few.points = 100",
    );
    for (name, input) in [
        ("spider/few/three", "3 ess se e"),
        ("spider/few/four", "4 ssss sse ss s"),
        ("spider/few/corner", "4 eese ees ee s"),
        ("frog/few/one-two", "1 2"),
        ("frog/few/three-three", "3 3"),
    ] {
        desk.write(&format!("cases/{name}.in"), input);
    }
    let spider = repo_text("tests/samples/sample-a/the1.c");
    let without = |test: &str| {
        let print = format!("    if (solved && {test})\n        print");
        let source = spider.replace("    if (solved)\n        print", &print);
        source
            .replace("int size;", "int size, spiders_at_first;")
            .replace(
                "    if (!solve(",
                "    spiders_at_first = spiders;\n    if (!solve(",
            )
    };
    desk.write(
        "class/spider-turned/the1.c",
        repo_text("samples/sample-f/the1.c"),
    )
    .write(
        "class/spider-no-start/the1.c",
        without("spiders < spiders_at_first"),
    )
    .write("class/spider-no-end/the1.c", without("spiders > 1"))
    .write(
        "class/spider-neither/the1.c",
        without("spiders > 1 && spiders < spiders_at_first"),
    )
    .write(
        "class/spider-illegal/the1.c",
        repo_text("samples/sample-b/the1.c"),
    );
    for name in [
        "prints-no-start",
        "stops-one-move-early",
        "slides-before-jumps",
    ] {
        desk.write(
            &format!("class/frog-{name}/frog.c"),
            library_program(&format!("frog/faulty/{name}.c")),
        );
    }
    let misses = flagged(&desk, "near-miss");
    let expected = [
        ("frog-prints-no-start", "starts from"),
        ("frog-stops-one-move-early", "ends in"),
        ("spider-no-end", "ends in"),
        ("spider-no-start", "starts from"),
        ("spider-turned", "wrong order"),
    ];
    assert_eq!(ids(&misses), expected.map(|(id, _)| id));
    for (id, words) in expected {
        assert_says(&misses[id], words);
    }
}
