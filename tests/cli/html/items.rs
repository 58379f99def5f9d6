//! The list of work: what is said once, and what a settled item says.

use super::{assert_says, decide, right_program, slipped_program, words};
use crate::ci_formats::course::{BROKEN, CONFIG, desk_with};
use crate::support::grade;

#[test]
fn what_holds_for_many_is_said_once() {
    let desk = desk_with("");
    let course = "spider.groups.all.points = 100\n[frog]\nmarks = { style = 10 }\n\
                  late = { due = 2026-03-01T23:59:00+03:00, percent_per_day = 10 }";
    desk.write("grader.toml", format!("{course}\n{CONFIG}"))
        .write("cases/spider/all/one.in", "1 s")
        .write("class/e1/the1.c", BROKEN);
    for number in 1..=4 {
        desk.write(&format!("class/e{number}/frog.c"), BROKEN);
    }
    let terminal = grade(&desk, &["class"]).exits(0).stdout;
    for name in ["unmarked", "late-unknown", "missing spider"] {
        assert_eq!(terminal.matches(name).count(), 1, "{name} in {terminal}");
    }
    assert_says(
        &terminal,
        &["4 students (frog): unmarked", "3 students (frog): missing"],
        &[],
    );
    let page = words(&desk, "out/index.html");
    for once in [
        "has no mark for style",
        "nothing tells when",
        "nothing was found for spider",
        "grader review FOLDER",
    ] {
        assert_eq!(page.matches(once).count(), 1, "{once} in {page}");
    }
    assert_says(
        &page,
        &["4 students · frog", "e1, e2, e3, e4"],
        &["[[adjust]]"],
    );
}

#[test]
fn a_copy_is_one_item_until_both_sides_are_settled_and_then_says_what_was_decided() {
    let desk = desk_with("");
    desk.write("class/e1/frog.c", right_program())
        .write("class/e2/frog.c", right_program());
    let mut entries = vec![];
    for entry in [
        ["e1", "settle = 'copy'", "The author."],
        ["e2", "settle = 'copy'", "Admitted."],
    ] {
        let terminal = grade(&desk, &["class"]).exits(0).stdout;
        assert_eq!(terminal.matches("(frog): copy:").count(), 1, "{terminal}");
        let page = desk.read("out/index.html");
        assert_eq!(page.matches("these are the same program").count(), 1);
        assert_eq!(page.matches("</a> and <a href=\"staff/e").count(), 1);
        entries.extend(
            [entry, ["e2", "score = 0", "Copied."]]
                .into_iter()
                .take(entries.len() + 1),
        );
        decide(&desk, &entries);
    }
    grade(&desk, &["class"]).exits(0);
    let kept = ["Decided: the score stays as it is", "The author."];
    let zeroed = ["Decided: score set to 0: Copied.", "Admitted."];
    assert_says(
        &words(&desk, "out/index.html"),
        &[kept, zeroed].concat(),
        &["At stake"],
    );
    assert_says(&words(&desk, "out/staff/e1.frog.html"), &kept, &zeroed);
    assert_says(
        &desk.read("out/staff/e1.frog.html"),
        &["href=\"../staff/e2.frog.html\">e2</a></p>"],
        &[],
    );
}

#[test]
fn the_class_page_names_mistakes_in_words_and_the_cases_that_nobody_passes() {
    let desk = desk_with("");
    let fails_large = right_program().replace(
        "    length = frogs",
        "    if (frogs == 9) return 0;\n    length = frogs",
    );
    desk.write("class/e1/frog.c", &fails_large)
        .write("class/e2/frog.c", &fails_large)
        .write("class/e3/frog.c", slipped_program());
    let terminal = grade(&desk, &["class"]).exits(0).stdout;
    assert_says(
        &terminal,
        &["Nobody passes 1 case of frog: extra/secret-two."],
        &[],
    );
    assert_says(
        &words(&desk, "out/index.html"),
        &[
            "Nobody passes 1 case: extra/secret-two.",
            "no answer printed2 of 3For example e1, on extra/secret-two: ",
            "e1, e2",
        ],
        &["wrong-answer", "no-output"],
    );
}

#[test]
fn wrong_outputs_of_an_exercise_are_told_apart_by_their_first_failing_case() {
    let desk = desk_with("");
    desk.write("grader.toml", "[exercises.twice]\nsource = 'twice.c'\n");
    for (name, input, answer) in [("a-small", "2", "4\n"), ("b-large", "7", "14\n")] {
        desk.write(&format!("cases/twice/{name}.in"), input)
            .write(&format!("cases/twice/{name}.ans"), answer);
    }
    for (id, value) in [
        ("e1", "n * n"),
        ("e2", "n + 2"),
        ("e3", "n"),
        ("e4", "2 * n"),
    ] {
        let source = format!(
            "#include <stdio.h>\nint main(void) {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", {value}); }}\n"
        );
        desk.write(&format!("class/{id}/twice.c"), source);
    }
    grade(&desk, &["class"]).exits(0);
    assert_says(
        &words(&desk, "out/index.html"),
        &[
            "b-large2 of 4For example e1",
            "a wrong output on every case1 of 4e3",
        ],
        &["Nobody passes", "mismatch"],
    );
}

#[test]
fn compile_errors_without_a_hint_are_told_apart_by_the_compilers_words() {
    let desk = desk_with("");
    for (id, name) in [("e1", "one"), ("e2", "two")] {
        let source = format!("int main(void) {{ int {name}; float {name}; }}\n");
        desk.write(&format!("class/{id}/frog.c"), source);
    }
    grade(&desk, &["class"]).exits(0);
    assert_says(
        &words(&desk, "out/index.html"),
        &["a compile error: conflicting types for …", "2 of 2"],
        &[],
    );
}
