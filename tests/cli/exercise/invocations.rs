//! Cases with arguments, an exit status and files, and `extract`.

use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use super::{each, grade_class};
use crate::export::shell;
use crate::support::Desk;

/// Copies the first COUNT lines of FROM to TO, and says how many there were.
pub const HEAD: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    FILE *from, *to;
    char line[80];
    int count = 0;
    if (argc != 4) {
        puts("usage: head COUNT FROM TO");
        return 2;
    }
    from = fopen(argv[2], "r");
    to = fopen(argv[3], "w");
    while (count < atoi(argv[1]) && fgets(line, sizeof line, from)) {
        fputs(line, to);
        count++;
    }
    printf("%d\n", count);
    return 0;
}
"#;

/// The exercise `head`, whose solution supplies all that its cases do not state.
pub fn head(keys: &str) -> Desk {
    let desk = Desk::new();
    let table = "[exercises.head]\nsource = \"head.c\"\nsolution = \"solution.c\"\n";
    desk.write("grader.toml", format!("{table}{keys}"))
        .write("solution.c", HEAD)
        .write("cases/head/usage.toml", "status = 2\n")
        .write(
            "cases/head/two.toml",
            "args = ['2', 'a b.txt', 'out.txt']\nstatus = 0\n",
        )
        .write("cases/head/two.files/a b.txt", "one\r\ntwo\r\nthree\r\n")
        .write("cases/head/two.expected/out.txt", "one\ntwo\n")
        .write(
            "cases/head/all.toml",
            "args = ['5', 'd/in.txt', 'out.txt']\n",
        )
        .write("cases/head/all.files/d/in.txt", "ten\n");
    desk
}

fn hand_in(desk: &Desk, name: &str, from: &str, to: &str) {
    assert!(HEAD.contains(from));
    desk.write(&format!("class/{name}/head.c"), HEAD.replacen(from, to, 1));
}

fn faults(submission: &Value) -> Value {
    each(&submission["cases"], "fault")
}

#[test]
fn the_status_and_the_files_count_and_every_run_gets_its_own() {
    let desk = head("");
    let opening = "to = fopen(argv[3], \"w\");";
    let in_place_of_file =
        |call: &str| format!("{{ int symlink(), mkfifo(); {call}; }} to = stderr;");
    hand_in(&desk, "sample-a", "\"w\"", "\"a\"");
    hand_in(&desk, "sample-b", "return 2", "return 0");
    hand_in(&desk, "sample-c", "fputs(line, to)", "fputs(line + 1, to)");
    hand_in(&desk, "sample-d", "printf(", "remove(argv[2]); printf(");
    let secret = desk.write("secret.txt", "one\ntwo\n").path("secret.txt");
    hand_in(
        &desk,
        "sample-e",
        opening,
        &in_place_of_file(&format!("symlink({secret:?}, argv[3])")),
    );
    hand_in(
        &desk,
        "sample-f",
        opening,
        &in_place_of_file("mkfifo(argv[3], 0600)"),
    );
    hand_in(
        &desk,
        "sample-g",
        "printf(",
        "{ int n; for (n = 0; n < 2000000; n++) fputs(\"123456789\", to); } printf(",
    );
    hand_in(
        &desk,
        "sample-h",
        "printf(",
        "{ int n; for (n = 0; n < 2000; n++) sprintf(line, \"f%d\", n), fclose(fopen(line, \"w\")); } printf(",
    );

    let json = grade_class(&desk, &[]).exits(0).json();
    let class = json["submissions"].as_array().unwrap();
    assert_eq!(
        each(&class[0]["cases"], "name"),
        json!(["all", "two", "usage"])
    );
    for right in [0, 3] {
        assert_eq!(class[right]["score"], 100.0);
        assert_eq!(class[right]["notes"], json!([]));
    }
    assert_eq!(faults(&class[1]), json!([null, null, "exit-status"]));
    for wrong in [2, 4, 5] {
        assert_eq!(
            faults(&class[wrong]),
            json!(["wrong-file", "wrong-file", null])
        );
    }
    for flood in [6, 7] {
        assert_eq!(
            each(&class[flood]["cases"], "verdict"),
            json!(["output-limit", "output-limit", "accepted"])
        );
    }

    desk.write("cases/head/all.files/d/in.txt", "t\n");
    desk.write("cases/head/usage.toml", "args = ['x']\n");
    let again = grade_class(&desk, &[]).exits(0).json();
    assert_eq!(again["submissions"][1]["score"], 100.0);
}

#[test]
fn a_report_shows_the_command_line_and_the_diff_and_its_command_runs() {
    let desk = head("");
    hand_in(
        &desk,
        "sample-a",
        "fputs(line, to)",
        "fputs(count ? \"?\\n\" : line, to)",
    );
    let report = desk
        .grader(&["check", "class/sample-a", "--quick"])
        .exits(1)
        .stdout;
    for words in [
        "run as: ./program 2 'a b.txt' out.txt",
        "given file a b.txt",
        "your out.txt (-)",
        "+ two",
    ] {
        assert!(report.contains(words), "{words}: {report}");
    }

    grade_class(&desk, &[]).exits(0);
    let pages = desk
        .files("out")
        .into_values()
        .map(|it| String::from_utf8_lossy(&it).into_owned());
    let command = |page: String| {
        Some(
            page.split_once("Run it again")?
                .1
                .split("</code>")
                .next()?
                .to_owned(),
        )
    };
    let command = pages.filter_map(command).next().unwrap();
    let command = &command[command.find("gcc").unwrap()..];
    let command = command
        .replace("&quot;", "\"")
        .replace("&gt;", ">")
        .replace("&amp;", "&");
    desk.write("class/sample-a/a b.txt", "mine");
    let script = format!("export TMPDIR=$PWD; {command}");
    let ran = shell(&desk, "class/sample-a", &script).exits(0);
    assert!(
        ran.stdout.starts_with("2\nexit status 0\none\n?\n"),
        "{}",
        ran.stdout
    );
    assert_eq!(desk.read("class/sample-a/a b.txt"), "mine");
}

#[test]
fn a_slip_in_a_status_an_argument_or_a_file_gets_its_fix() {
    let desk = head("");
    for (from, to, line) in [
        ("return 2", "return 1", 9),
        ("count < atoi", "count <= atoi", 13),
        ("fputs(line, to)", "fputs(line, from)", 14),
    ] {
        hand_in(&desk, "sample-a", from, to);
        let ran = desk.grader(&["check", "class/sample-a", "--show-fix", "--format", "json"]);
        let fix = &ran.submission()["fix"];
        assert_eq!(fix["lines"], json!([line]), "{to}");
        assert!(fix["checked_inputs"].as_u64().unwrap() > 0, "{to}");
    }
}

#[test]
fn a_usage_message_may_name_the_program_by_its_first_argument() {
    let desk = head("");
    let usage = |call: &str| HEAD.replace(r#"puts("usage: head COUNT FROM TO")"#, call);
    let usual = usage(r#"puts("usage: ./head")"#);
    let asked = usage(r#"printf("usage: %s\n", argv[0])"#);
    let other = usage(r#"puts("usage: ./tail")"#);
    for (solution, program, status) in [
        (&usual, &asked, 0),
        (&asked, &usual, 0),
        (&asked, &other, 1),
    ] {
        desk.write("solution.c", solution)
            .write("work/head.c", program);
        desk.grader(&["check", "work", "--quick"]).exits(status);
    }
}

#[test]
fn no_byte_of_a_binary_file_is_taken_for_unset_memory() {
    let desk = Desk::new();
    let invert = r#"#include <stdio.h>
int main(void) {
    FILE *from = fopen("in.bin", "rb"), *to = fopen("out.bin", "wb");
    unsigned char byte;
    while (fread(&byte, 1, 1, from))
        fputc(254 - byte, to);
    return 0;
}
"#;
    desk.write("grader.toml", "[exercises.invert]\nsource = 'invert.c'\n")
        .write("work/invert.c", invert)
        .write("cases/invert/all.toml", "")
        .write("cases/invert/all.ans", "")
        .write("cases/invert/all.files/in.bin", Vec::from_iter(0..=255u8))
        .write(
            "cases/invert/all.expected/out.bin",
            Vec::from_iter((0..=255u8).rev()),
        );
    let report = desk.grader(&["check", "work"]).exits(1).stdout;
    assert!(
        report.contains("at offset 0: it has the byte 0xfe"),
        "{report}"
    );
    assert!(!report.contains("uninitialised-read"), "{report}");
}

#[test]
fn a_crash_for_lack_of_arguments_points_to_the_test_of_their_count() {
    let desk = head("");
    hand_in(&desk, "sample-a", "argc != 4", "argc > 4");
    let report = desk.grader(&["check", "class/sample-a"]).exits(1).stdout;
    assert!(report.contains("hint: source line 13 reads"), "{report}");
    assert!(
        report.contains("Next: look at line 7 of head.c"),
        "{report}"
    );
}

#[test]
fn a_slow_loop_that_is_still_reading_is_not_called_endless() {
    let desk = Desk::new();
    let text = "a".repeat(3 << 20);
    desk.write(
        "grader.toml",
        "[exercises.slow]\nsource = 'slow.c'\nfind_fix = false\nlimits.cpu_ms = 50\n",
    )
    .write("cases/slow/1.in", &text)
    .write("cases/slow/1.files/text", &text)
    .write("cases/slow/1.ans", "");
    for read in ["getchar() != EOF", "fread(row, 1, 1, file)"] {
        let text = format!(
            "#include <stdio.h>\n#include <string.h>\nchar row[50000];\nint main(void) {{\nFILE *file = fopen(\"text\", \"r\");\nwhile ({read}) memset(row, 1, sizeof row);\n}}\n"
        );
        desk.write("work/slow.c", text);
        let checked = desk
            .grader(&["check", "work", "--format", "json"])
            .exits(1)
            .submission();
        assert_eq!(
            each(&checked["hints"], "name"),
            json!(["slow-search"]),
            "{read}"
        );
    }
}

#[test]
fn a_hunt_gives_a_new_input_the_arguments_of_a_case_and_saves_them() {
    let desk = Desk::new();
    let scale = |factor: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) {{ scanf(\"%d\", &n); printf(\"%d\\n\", {factor} * atoi(v[1])); }}\n"
        )
    };
    desk.write(
        "grader.toml",
        "[exercises.scale]\nsource = \"scale.c\"\nsolution = \"right.c\"\ngenerator = \"seed.c\"\n",
    )
    .write("right.c", scale("n"))
    .write("work/scale.c", scale("n % 10"))
    .write(
        "seed.c",
        "#include <stdio.h>\nint main(void) { puts(\"12\"); }\n",
    )
    .write("cases/scale/1.in", "4\n")
    .write("cases/scale/1.toml", "args = ['3']\n");
    let found = desk.grader(&[
        "hunt",
        "work/scale.c",
        "--seconds",
        "1",
        "--save",
        "found",
        "--format",
        "json",
    ]);
    assert_eq!(found.exits(1).json()["findings"][0]["args"], json!(["3"]));
    let again = desk
        .grader(&["check", "work/scale.c", "--cases", "found", "--quick"])
        .exits(1);
    assert!(
        again.stdout.contains("the answer has \"36\""),
        "{}",
        again.stdout
    );
}

#[test]
fn a_generator_can_make_arguments_and_files() {
    let desk = head("generator = \"lines.c\"\n");
    let generator = r#"#include <stdio.h>
int main(void) {
    fputs("7\nlong.txt\ncopy.txt\n", fopen("args", "w"));
    return fputs("1\n2\n3\n4\n5\n6\n7\n8\n", fopen("files/long.txt", "w")) < 0;
}"#;
    desk.write("lines.c", generator);
    hand_in(&desk, "sample-a", "while (", "while (count < 6 && ");
    let hunted = desk
        .grader(&["hunt", "class/sample-a", "--seconds", "1"])
        .exits(1);
    assert!(
        hunted.stdout.contains("./program 7 long.txt copy.txt"),
        "{}",
        hunted.stdout
    );

    desk.grader(&["cases", "generate", "--seed", "1", "exam"])
        .exits(0);
    let expected = desk.read("exam/cases/head/generated/01.expected/copy.txt");
    assert_eq!(expected.lines().count(), 7);
}

#[test]
fn a_bad_case_is_named_with_its_cause() {
    let many = format!("args = [{}]", "'a',".repeat(1001));
    for (path, text, words) in [
        (
            "two.toml",
            "arg = []",
            &["two.toml", "unknown key `arg`"][..],
        ),
        (
            "new.toml",
            "argv = ['1']",
            &["new.toml", "unknown key `argv`"],
        ),
        ("two.toml", "status = 256", &["two.toml", "255"]),
        ("two.toml", &many, &["two.toml", "at most 1000 arguments"]),
        (
            "two.toml",
            "args = ['../usage.toml']",
            &["two.toml", "leaves the case's folder"],
        ),
        ("twoo.files/a", "", &["twoo.files", "no case"]),
        (
            "two.expected/out.txt",
            "one\n",
            &["two.toml", "the solution", "out.txt"],
        ),
    ] {
        let desk = head("");
        desk.write(&format!("cases/head/{path}"), text);
        desk.grader(&["cases", "verify"]).exits(2).complains(words);
    }
    let desk = head("");
    desk.write("cases/head/notes.toml", "week = 3\n");
    desk.grader(&["cases", "verify"]).exits(0);
    symlink(
        "../two.expected/out.txt",
        desk.path("cases/head/two.files/peek"),
    )
    .unwrap();
    desk.grader(&["cases", "verify"])
        .exits(2)
        .complains(&["peek", "leaves the case's folder"]);
}

#[test]
fn with_extract_only_what_the_pattern_finds_counts() {
    let desk = Desk::new();
    let table =
        |pattern: &str| format!("[exercises.gcd]\nsource = \"gcd.c\"\nextract = '{pattern}'\n");
    desk.write("grader.toml", table(r"(?i)gcd is ([-\d.]*\d)"))
        .write("cases/gcd/1.in", "4 6\n")
        .write("cases/gcd/1.ans", "Two numbers: The gcd is 2.\n")
        .write("cases/gcd/2.in", "")
        .write("cases/gcd/2.ans", "No numbers\n");
    let outputs = [
        "Give me 2 numbers! GCD is 2",
        "gcd is 3",
        "2",
        "gcd is 2, gcd is 2",
    ];
    for (number, output) in outputs.iter().enumerate() {
        let usage = if number == 1 { "None" } else { "No numbers" };
        let text = format!(
            "#include <stdio.h>\nint main(void) {{ puts(getchar() == EOF ? \"{usage}\" : \"{output}\"); }}\n"
        );
        desk.write(&format!("class/sample-{number}/gcd.c"), text);
    }
    let class = &grade_class(&desk, &[]).exits(0).json()["submissions"];
    assert_eq!(each(class, "score"), json!([100.0, 0.0, 50.0, 50.0]));
    assert_eq!(
        class[1]["cases"][0]["message"],
        r#"output line 1 has "3" where the answer has "2""#
    );

    for (pattern, cause) in [("(gcd", "unclosed group"), ("lcm", "finds nothing")] {
        desk.write("grader.toml", table(pattern));
        desk.grader(&["cases", "verify"])
            .exits(2)
            .complains(&["`extract`", cause]);
    }
}
