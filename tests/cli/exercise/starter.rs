//! `starter`: handed-out code never counts towards a copy.

use super::*;

/// A function of about 200 tokens. Its constants start at `first`.
fn long_function(name: &str, first: u32) -> String {
    let steps = (first..first + 25).map(|step| format!("    x = x * {step} % 97;\n"));
    format!(
        "int {name}(int x)\n{{\n{}    return x;\n}}\n",
        steps.collect::<String>()
    )
}

fn copies(desk: &Desk) -> Vec<String> {
    let json = grade_class(desk, &[]).exits(0).json();
    let is_copy = |it: &&Value| {
        each(&it["flags"], "name")
            .as_array()
            .unwrap()
            .contains(&json!("copy"))
    };
    let all = json["submissions"].as_array().unwrap().iter();
    all.filter(is_copy)
        .map(|it| it["id"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn only_what_students_added_makes_a_copy() {
    let desk = grouped("");
    let handed_out = long_function("given", 100);
    // These two moved and renamed what they got, and each added a line to it.
    let honest = sample('a')
        + &handed_out
            .replace('x', "value")
            .replace("    return", "    value++;\n    return");
    let copied = handed_out.clone() + &long_function("own", 200) + &sample('a');
    for (id, source) in [
        ("a", &honest),
        ("b", &honest),
        ("c", &copied),
        ("d", &copied),
    ] {
        desk.write(&format!("class/{id}/median.c"), source);
    }
    assert_eq!(copies(&desk), ["a", "b", "c", "d"]);

    desk.write(
        "grader.toml",
        desk.read("grader.toml") + "starter = \"starter.c\"\n",
    );
    grade_class(&desk, &[]).exits(2).complains(&["starter.c"]);
    desk.write(
        "starter.c",
        handed_out + "int main(void)\n{\n    /* Your code. */\n}\n",
    );
    assert_eq!(copies(&desk), ["c", "d"]);
    desk.write("starter.c", copied);
    assert_eq!(copies(&desk), [""; 0]);
}

#[test]
fn a_puzzle_has_a_starter_too() {
    let desk = Desk::new();
    let right = repo_text("tests/samples/sample-a/frog.c");
    desk.write("cases/frog/single/one.in", "1 1")
        .write("grader.toml", "frog.starter = \"starter.c\"\n")
        .write("starter.c", "int main(void) {}\n")
        .write("class/a/frog.c", &right)
        .write("class/b/frog.c", &right);
    assert_eq!(copies(&desk), ["a", "b"]);
    desk.write("starter.c", right);
    assert_eq!(copies(&desk), [""; 0]);
}
