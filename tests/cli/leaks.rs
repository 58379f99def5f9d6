//! Nothing hidden reaches a student. All that is secret holds a marker, the course's programs fail
//! in each way, and all that a student can get is searched for the marker.

use std::fs;
use std::io::{Cursor, Read};
use std::os::unix::fs::PermissionsExt;
use std::thread;

use walkdir::WalkDir;

use crate::support::{Desk, Ran};

const MARKER: &str = "zqxj";

const CONFIG: &str = r#"[exercises.twice]
source = "twice.c"
solution = "solution.c"
checker = "checker.sh"
generator = "generator.sh"
groups.open.points = 50
groups.exam = { points = 25, hidden = true }
groups."exam/part 1.1".points = 25
"#;

/// Doubles a number, and repeats the word after it.
const SOLUTION: &str = r#"#include <assert.h>
#include <stdio.h>
#include <unistd.h>
int main(void) {
    int zqxj_number = 0;
    char word[40] = "";
    scanf("%d %39s", &zqxj_number, word);
    fprintf(stderr, "zqxj-solution %s\n", word);
    if (zqxj_number == 7) { /* FAULT */ }
    printf("%d %s\n", zqxj_number * 2, word);
    return 0;
}
"#;

/// Students may read a checker, so its source does not spell the marker.
const CHECKER: &str = r#"#!/bin/sh
read input < "$1"; read answer < "$2"; read output
echo "zq""xj-staff" > "$3/judgemessage.txt"
echo "for $input: $output, not $answer" > "$3/teammessage.txt"
echo "zq""xj-checker $input $answer" >&2
case $input in 7*) : FAULT;; esac
[ "$output" = "$answer" ] && exit 42
exit 43
"#;

const GENERATOR: &str = "#!/bin/sh\necho zqxj-generator >&2\n: FAULT\necho $(($1 % 50 + 10))\n";

/// Is wrong on every case, and prints what it reads.
pub const STUDENT: &str = r#"#include <stdio.h>
int main(void) {
    int number = 0;
    char word[40] = "";
    scanf("%d %39s", &number, word);
    fprintf(stderr, "%s\n", word);
    printf("%d %s\n", number * 3, word);
    return 1;
}
"#;

const UPLOAD: &str = "Sample One_11_assignsubmission_file/twice.c";
const WORKSHEET: &str = "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments\n\
    Participant 11,Sample One,,100.00,-,\n";
const EXPORT: &str = "export github repo --url https://example.org/grader --sha256 \
    0000000000000000000000000000000000000000000000000000000000000000";

fn script(desk: &Desk, name: &str, text: &str) {
    desk.write(name, text);
    fs::set_permissions(desk.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

fn course() -> Desk {
    let desk = Desk::new();
    desk.write("grader.toml", CONFIG)
        .write("solution.c", SOLUTION)
        .write("cases/twice/open/a.in", "3\n")
        .write("cases/twice/exam/zqxj-name.in", "7 zqxj-input\n")
        .write("cases/twice/exam/zqxj-name.ans", "14 zqxj-input\n")
        .write("cases/twice/exam/part 1.1/zqxj-inner.in", "8 zqxj-inner\n")
        .write("work/twice.c", STUDENT)
        .write(&format!("moodle/{UPLOAD}"), STUDENT)
        .write("canvas/onesample_11_9001_twice.c", STUDENT)
        .write("worksheet.csv", WORKSHEET)
        .write("own.in", "7\n")
        .write("own.txt", "15\n");
    script(&desk, "checker.sh", CHECKER);
    script(&desk, "generator.sh", GENERATOR);
    desk
}

/// The course, in which `program` does `fault`: on a hidden case, or for a generator always.
fn failing(program: &str, fault: &str) -> Desk {
    let desk = course();
    let text = desk.read(program).replace("/* FAULT */", fault);
    desk.write(program, text.replace(": FAULT", fault));
    desk
}

/// A checker's `fault` that the solution does not meet, so that it shows only while a student is graded.
fn on_wrong_output(fault: &str) -> String {
    format!("[ \"$output\" = \"$answer\" ] || {fault}")
}

fn run(desk: &Desk, call: &str) -> Ran {
    desk.grader(&call.split(' ').collect::<Vec<_>>())
}

#[track_caller]
fn assert_clean(place: &str, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    assert!(!place.contains(MARKER), "{place}");
    let line = text.lines().find(|line| line.contains(MARKER));
    assert_eq!(line, None, "in {place}");
    if let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(bytes)) {
        for index in 0..zip.len() {
            let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            file.read_to_end(&mut bytes).unwrap();
            assert_clean(&format!("{place}/{}", file.name().unwrap()), &bytes);
        }
    }
}

/// Searches all that a student can get of the course, and returns what the staff are told.
fn search(desk: &Desk, depth: &str) -> String {
    search_share(desk, depth, 0, 1)
}

/// The same with `grade`, and with one of that many `shares` of the other commands. The calls run
/// at once, so that they wait for a time limit together.
fn search_share(desk: &Desk, depth: &str, share: usize, shares: usize) -> String {
    let printing = |call: String| {
        let mut command = desk.command(&call.split(' ').collect::<Vec<_>>());
        Ran::of(command.env("GITHUB_STEP_SUMMARY", desk.path("given/summary.md")))
    };
    let for_student = |call: String| {
        let ran = printing(call.clone());
        assert!(!ran.stderr.contains("Usage:"), "{ran:?}");
        assert_clean(&call, (ran.stdout + &ran.stderr).as_bytes());
    };
    fs::create_dir(desk.path("given")).unwrap();
    let told = thread::scope(|scope| {
        let checks = ["text", "json", "junit", "github", "gradescope"]
            .map(|it| format!("check work{depth} --format {it} --html given/{it}.html"));
        let others = [
            "hunt work --seconds 0.2 --save given",
            "hunt work --seconds 0.2 --format json",
            "judge twice own.in own.txt",
            "solve twice own.in",
        ];
        let calls = checks.into_iter().chain(others.map(str::to_owned));
        for call in calls.skip(share).step_by(shares) {
            scope.spawn(move || for_student(call));
        }
        let canvas = format!("grade canvas -o c{depth} --feedback");
        for call in [EXPORT.to_owned(), canvas]
            .into_iter()
            .skip(share)
            .step_by(shares)
        {
            scope.spawn(move || run(desk, &call));
        }
        let moodle = "grade moodle -o m --gradebook worksheet.csv --feedback";
        printing(format!("{moodle}{depth}")).stderr
    });
    let root = desk.path("");
    for entry in WalkDir::new(&root).into_iter().flatten() {
        let path = entry.path().strip_prefix(&root).unwrap().to_string_lossy();
        let places = ["given/", "repo/", "/reports/", "/feedback", "/gradebook"];
        if entry.file_type().is_file() && places.iter().any(|it| path.contains(it)) {
            assert_clean(&path, &fs::read(entry.path()).unwrap());
        }
    }
    told
}

/// Makes `program` fail in each of the ways, and expects the staff alone to be told the cause. The
/// faults share out the commands, so that each command meets one of them.
fn search_failures(program: &str, depth: &str, faults: &[&str]) {
    for (share, fault) in faults.iter().enumerate() {
        let told = search_share(&failing(program, fault), depth, share, faults.len());
        let is_told = told.contains(MARKER) && told.contains(program);
        assert!(is_told, "{program} with {fault}: {told}");
    }
}

#[test]
fn a_sound_course_shows_its_secrets_to_the_staff_alone() {
    let desk = course();
    search(&desk, " --quick");
    for given in [
        "given/summary.md",
        "given/text.html",
        "repo/.github/grader/cases/twice/open/a.ans",
        "m/feedback.zip",
        "c/feedback.zip",
    ] {
        assert!(desk.path(given).exists(), "{given}");
    }
    let results = desk.read("m/results.json");
    for secret in ["zqxj-name", "zqxj-input", "zqxj-inner", "zqxj-staff"] {
        assert!(results.contains(secret), "{secret}");
    }
}

#[test]
fn a_checker_that_fails_on_a_hidden_case_tells_the_staff_alone() {
    let fault = on_wrong_output("exit 0");
    search_failures("checker.sh", " --quick", &[&fault]);
    let desk = failing("checker.sh", &fault);
    run(&desk, "check work --quick")
        .exits(3)
        .complains(&["course's fault", "--show-cause"]);
    for flag in ["--show-cause", "--show-hidden"] {
        run(&desk, &format!("check work --quick {flag}")).complains(&["checker.sh", "zqxj-input"]);
    }
}

#[test]
#[ignore = "slow: waits for the time limit"]
fn no_failure_of_a_checker_leaks() {
    let faults = ["exit 1", "kill -SEGV $$", "yes \"$input\""];
    search_failures("checker.sh", " --quick", &faults);
    let faults = ["kill -SEGV $$", "yes \"$input\"", "sleep 60"].map(on_wrong_output);
    search_failures(
        "checker.sh",
        " --quick",
        &faults.each_ref().map(String::as_str),
    );
}

#[test]
#[ignore = "slow: waits for the time limit"]
fn no_failure_of_a_solution_leaks() {
    let faults = [
        "assert(zqxj_number != 7);",
        "for (;;) puts(word);",
        "sleep(60);",
        "zqxj_undeclared++;",
        "if (word[0]) zqxj_number++;",
    ];
    search_failures("solution.c", " --quick", &faults);
}

#[test]
#[ignore = "slow: searches for a fix, which runs the generator"]
fn no_failure_of_a_generator_leaks_nor_does_a_fix() {
    let faults = ["exit 1", "kill -SEGV $$", "exec yes zqxj", "sleep 60"];
    search_failures("generator.sh", "", &faults);
    let desk = course();
    search(&desk, "");
    assert!(desk.read("m/results.json").contains("\"patch\": \""));
}

#[test]
#[ignore = "slow: runs every command for each fault"]
fn no_fault_in_the_files_of_a_course_leaks() {
    for tool in ["checker", "generator"] {
        let desk = course();
        let config = CONFIG.replace(&format!("{tool}.sh"), "tool.c");
        desk.write("grader.toml", config)
            .write("tool.c", "int main(void) { return zqxj_undeclared; }\n");
        assert!(search(&desk, " --quick").contains(MARKER));
    }
    // A second answer, and an input that is too large.
    for (ending, size) in [("out", 1), ("in", 9 << 20)] {
        let desk = course();
        desk.write(
            &format!("cases/twice/exam/zqxj-name.{ending}"),
            vec![b'1'; size],
        );
        assert!(search(&desk, " --quick").contains(MARKER));
    }
}

#[test]
fn a_faulty_hidden_case_of_a_puzzle_is_not_quoted() {
    let desk = Desk::new();
    desk.write("grader.toml", "frog.groups.large.hidden = true")
        .write("cases/frog/large/zqxj.in", "zqxj 2\n")
        .write("work/frog.c", STUDENT);
    assert_clean("check", run(&desk, "check work").exits(2).stderr.as_bytes());
    run(&desk, "cases -a frog").exits(2).complains(&["zqxj.in"]);
}

#[test]
#[ignore = "slow: packs the grader"]
fn gradescope_gets_no_solution_and_tells_the_cause_in_its_log_alone() {
    let desk = failing("checker.sh", &on_wrong_output("exit 0"));
    desk.write("grader.toml", format!("{CONFIG}fix_fee = 10\n"))
        .write("root/submission/twice.c", STUDENT);
    run(&desk, "export gradescope -a twice -o a.zip")
        .exits(0)
        .complains(&["no `fix_fee` is applied to twice"]);
    let script = "unzip -q ../a.zip -d source && AUTOGRADER_ROOT=$PWD source/run_autograder";
    let log = crate::export::shell(&desk, "root", script).exits(3);
    log.complains(&["checker.sh", "zqxj-input"]);
    let results = desk.read("root/results/results.json");
    assert!(results.contains("Not graded"), "{results}");
    assert_clean("results.json", results.as_bytes());
    assert!(!desk.read("root/source/grader.toml").contains("fix_fee"));
    assert!(!desk.path("root/source/solutions").exists());
}

#[test]
fn a_folder_hides_its_subfolders_and_the_table_that_an_error_suggests_is_valid() {
    let desk = Desk::new();
    let config = "[exercises.twice]\nsource = \"twice.c\"\ngroups.open.points = 50\n\
        [exercises.twice.groups.exam]\nhidden = true\n";
    desk.write("grader.toml", config);
    for case in ["open/a", "exam/part 1.1/deep/zqxj", "example/b"] {
        desk.write(&format!("cases/twice/{case}.in"), case)
            .write(&format!("cases/twice/{case}.ans"), case);
    }
    for _ in 0..2 {
        let told = run(&desk, EXPORT).exits(2).stderr;
        assert_clean("the error", told.as_bytes());
        let heading = &told[told.find('[').unwrap()..=told.find(']').unwrap()];
        let config = desk.read("grader.toml") + heading + "\npoints = 25\nhidden = false\n";
        desk.write("grader.toml", config);
    }
    run(&desk, EXPORT).exits(0);
    assert!(!desk.path("repo/.github/grader/cases/twice/exam").exists());
    assert!(
        desk.path("repo/.github/grader/cases/twice/example")
            .exists()
    );
}

#[test]
fn a_header_that_a_checker_shares_with_any_solution_stops_the_export() {
    let desk = course();
    let including = |text: &str| format!("#include \"outer.h\"\n{text}");
    let config = CONFIG.replace("checker.sh", "checker.c");
    desk.write("checker.c", including("int main(void) { return 42; }\n"))
        .write("outer.h", "#include \"logic.h\"\n")
        .write("logic.h", "#define zqxj(n) (2 * (n))\n")
        .write("later.c", format!("#include \"logic.h\"\n{SOLUTION}"));
    let later = "[exercises.later]\nsource = \"later.c\"\nsolution = \"later.c\"\n";
    for config in [config.replace("solution.c", "later.c"), config + later] {
        desk.write("grader.toml", config);
        run(&desk, &format!("{EXPORT} -a twice"))
            .exits(2)
            .complains(&["logic.h, which students must not get"]);
        assert!(!desk.path("repo").exists());
    }
}
