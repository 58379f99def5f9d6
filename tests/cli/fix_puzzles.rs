//! Slips that beginners make in the two puzzles: each is mended, and the hints agree with the fix.

use serde_json::{Value, json};

use crate::fix::{added, changed, check, desk};
use crate::support::repo_text;

const FROG: &str = "tests/samples/sample-a/frog.c";
const SPIDER: &str = "tests/samples/sample-a/the1.c";

/// A spider program that lacks only `MOVES`, which tries each jump from `[i][j]`. Its loops declare
/// their counters, and `show` is not declared yet in `jump`: neither may spoil the shared build.
const FRAME: &str = r#"#include <stdio.h>
int n, solve(void);
char f[20][20];
int jump(int i, int j, int di, int dj) {
    int x = i + 2 * di, y = j + 2 * dj, won;
    if (x < 0 || y < 0 || x + y >= n || f[i + di][j + dj] != 's' || f[x][y] != 'e') return 0;
    f[i][j] = f[i + di][j + dj] = 'e';
    f[x][y] = 's';
    won = solve();
    f[i][j] = f[i + di][j + dj] = 's';
    f[x][y] = 'e';
    return won;
}
int show(void) {
    for (int i = 0; i < n; i++) {
        printf("%*s", i, "");
        for (int j = 0; j < n - i; j++) printf("%c ", f[i][j]);
        printf("\n");
    }
    printf("\n");
    return 1;
}
int solve(void) {
    int count = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n - i; j++) count += f[i][j] == 's';
    if (count < 2 && count) return show();
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n - i; j++) {
            if (f[i][j] != 's') continue;
MOVES
        }
    return 0;
}
int main(void) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n - i; j++) scanf(" %c", &f[i][j]);
    if (!solve()) printf("No ideal field!\n");
    return 0;
}
"#;

const STEPS: [(i32, i32); 6] = [(0, 1), (0, -1), (1, 0), (1, -1), (-1, 0), (-1, 1)];

/// The frame with `around` as its moves, and in place of `@` a branch for each step but `missing`.
fn spider(around: &str, missing: &[usize], branch: impl Fn(usize, i32, i32) -> String) -> String {
    let steps = STEPS
        .into_iter()
        .enumerate()
        .filter(|it| !missing.contains(&it.0));
    let branches: String = steps
        .map(|(way, (di, dj))| branch(way, di, dj) + "\n")
        .collect();
    FRAME.replace("MOVES", &around.replace('@', &branches))
}

fn call(_: usize, di: i32, dj: i32) -> String {
    format!("if (jump(i, j, {di}, {dj})) return show();")
}

/// A branch that tests, makes and takes back its own jump.
fn block(way: usize, di: i32, dj: i32) -> String {
    let bounds = [
        "j + 2 < n - i",
        "j >= 2",
        "i + 2 < n && j < n - i - 2",
        "j >= 2 && i + 2 < n",
        "i >= 2",
        "i >= 2",
    ];
    let cell = |far: i32| format!("f[i{:+}][j{:+}]", far * di, far * dj).replace("+0", "");
    let (over, to) = (cell(1), cell(2));
    format!(
        "if ({} && {over} == 's' && {to} == 'e') {{\n\
             f[i][j] = 'e'; {over} = 'e'; {to} = 's';\nint won = solve();\n\
             f[i][j] = 's'; {over} = 's'; {to} = 'e';\nif (won) return show();\n}}",
        bounds[way]
    )
}

const EACH_WAY: &str = "for (int way = 0; way < 6; way++) {\nint di = 0, dj = 0;\n@\n\
    if (jump(i, j, di, dj)) return show();\n}";

/// The fix of a spider program. Few cases keep it quick, and fresh inputs keep it true.
fn spider_fix(program: String) -> Value {
    let one_jump = [
        "sse ee e", "ess ee e", "see se e", "ees es e", "eee se s", "eee es s",
    ];
    let unsolvable = ["eee ee e", "eee ss s"];
    let desk = desk();
    for (number, field) in one_jump.iter().chain(&unsolvable).enumerate() {
        desk.write(&format!("few/{number}.in"), format!("3 {field}"));
    }
    check(&desk, "the1.c", program, &["--cases", "few"])["fix"].take()
}

#[track_caller]
fn assert_adds(program: String, words: &str) {
    let fix = &spider_fix(program);
    assert!(added(fix).join(" ").contains(words), "{}", fix["patch"]);
    assert_eq!(fix["edits"], 1, "{}", fix["patch"]);
}

fn hint_names(submission: &Value) -> Vec<&str> {
    let hints = submission["hints"].as_array().unwrap().iter();
    hints.map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
#[ignore = "slow"]
fn a_missing_case_is_made_from_its_neighbours() {
    let around = EACH_WAY.replace('@', "switch (way) {\n@}");
    let case = |way, di, dj| format!("case {way}: di = {di}; dj = {dj}; break;");
    assert_adds(spider(&around, &[3], case), &case(3, 1, -1));
}

#[test]
#[ignore = "slow"]
fn a_missing_else_if_is_made_from_its_neighbours() {
    let link = |way, di, dj| {
        let start = if way == 0 { "" } else { "else " };
        format!("{start}if (way == {way}) {{ di = {di}; dj = {dj}; }}")
    };
    assert_adds(spider(EACH_WAY, &[5], link), &link(5, -1, 1));
}

#[test]
#[ignore = "slow"]
fn a_missing_call_is_made_from_its_neighbours() {
    let call = |_, di, dj| format!("won = won || jump(i, j, {di}, {dj});");
    let around = "int won = 0;\n@if (won) return show();";
    assert_adds(spider(around, &[1], call), &call(1, 0, -1));
}

#[test]
#[ignore = "slow"]
fn a_missing_call_of_a_chain_is_made_from_its_neighbours() {
    let call = |way, di, dj| {
        format!(
            "{}jump(i, j, {di}, {dj})",
            if way == 0 { "" } else { "|| " }
        )
    };
    assert_adds(spider("if (@) return show();", &[4], call), &call(4, -1, 0));
}

#[test]
#[ignore = "slow"]
fn a_missing_if_takes_its_bounds_from_a_neighbour() {
    assert_adds(
        spider("@", &[5], block),
        "i >= 2 && f[i-1][j+1] == 's' && f[i-2][j+2] == 'e'",
    );
}

#[test]
fn a_program_without_diagonal_moves_is_told_which_it_never_makes() {
    // No diagonals of the array; none of the drawn field; nothing but up and down.
    for missing in [&[3, 5][..], &[2, 3, 4, 5], &[0, 1, 3, 5]] {
        let desk = desk();
        desk.write("the1.c", spider("@", missing, call));
        let submission = desk
            .grader(&["check", "the1.c", "--quick", "--format", "json"])
            .submission();
        assert_eq!(
            hint_names(&submission),
            ["missing-direction"],
            "{missing:?}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_missing_operand_is_added() {
    let program = changed(&repo_text(SPIDER), &[("spiders == 1;", "spiders < 2;")]);
    assert_adds(program, "int solved = spiders < 2 && spiders;");
}

#[test]
#[ignore = "slow"]
fn a_missing_test_of_a_bound_is_made_from_its_twin() {
    let program = changed(
        &spider("@", &[], call),
        &[("y < 0 || ", ""), ("f[x][y] != 'e'", "f[x][y] == 's'")],
    );
    assert_adds(program, "x < 0 || y < 0 ||");
}

#[test]
#[ignore = "slow"]
fn edits_that_crash_do_not_hide_the_fix() {
    let slip = ("way < 6 &&", "way < 5 &&");
    // Many edits of the new line divide by zero or write through a null pointer.
    let risky = (
        "int solved = spiders == 1;",
        "int solved = spiders == 1, *at[2] = {0, &size};\n*at[1] = size / 1;",
    );
    assert_adds(changed(&repo_text(SPIDER), &[slip, risky]), "way <");
}

#[test]
#[ignore = "slow"]
fn two_slips_of_which_neither_gains_alone_are_mended() {
    let slips = [
        ("place >= 0", "place > 0"),
        (
            "if (at(gap - step) == mine)",
            "if (at(gap - step) == mine);",
        ),
    ];
    let fix = &check(&desk(), "frog.c", changed(&repo_text(FROG), &slips), &[])["fix"];
    assert_eq!(fix["edits"], 2, "{fix}");
    assert_eq!(added(fix).last(), Some(&slips[1].0));
}

#[test]
fn a_hint_from_the_pattern_does_not_ask_for_what_the_code_has() {
    let program = changed(&repo_text(FROG), &[("('x', 'o', 1)", "('x', 'O', 1)")]);
    let submission = check(&desk(), "frog.c", program, &[]);
    assert_eq!(
        added(&submission["fix"]),
        ["moved = take_turn('x', 'o', 1);"]
    );
    assert_eq!(hint_names(&submission), ["slide-before-jump"]);
    let message = submission["hints"][0]["message"].as_str().unwrap();
    let advice = "Follow that case to see why it did not make the jump.";
    assert!(message.ends_with(advice), "{message}");
}

#[test]
fn a_patch_points_at_one_swapped_character() {
    let desk = desk();
    desk.write(
        "frog.c",
        changed(&repo_text(FROG), &[("('x', 'o', 1)", "('x', 'O', 1)")]),
    );
    let shown = desk
        .grader(&[
            "check",
            "frog.c",
            "--quick",
            "--show-fix",
            "--config",
            "course.toml",
        ])
        .stdout;
    let is_removed = |it: &&str| it.trim_start().starts_with('-') && it.contains("'O'");
    let mut lines = shown.lines().skip_while(|it| !is_removed(it));
    let (old, carets) = (lines.next().expect(&shown), lines.next().unwrap());
    assert_eq!(old.find('O'), carets.find('^'), "{shown}");
}

#[test]
#[ignore = "slow"]
fn a_chain_of_else_if_changes_only_in_its_wrong_link() {
    let link = |way, di, dj| {
        let start = if way == 0 { "" } else { "else " };
        format!("{start}if (way <= {way}) {{ di = {di}; dj = {dj}; }}")
    };
    let program = changed(
        &spider(EACH_WAY, &[], link),
        &[("way <= 2", "way < 2"), ("way <= 4", "way < 5")],
    );
    let fix = &spider_fix(program);
    assert_eq!(fix["lines"], json!([35]), "{fix}");
}

#[test]
#[ignore = "slow"]
fn a_missing_ampersand_is_said_once() {
    let desk = desk();
    desk.write("grader.toml", "[frog]\nfind_fix = false\n");
    for start in ["int frogs, toads;", "int frogs = 0, toads = 0;"] {
        let slips = [("int frogs, toads;", start), ("&toads", "toads")];
        desk.write("frog.c", changed(&repo_text(FROG), &slips));
        let submission = desk
            .grader(&["check", "frog.c", "--format", "json"])
            .submission();
        let hints = submission["hints"].to_string();
        assert_eq!(hints.matches("& missing").count(), 1, "{hints}");
    }
}

#[test]
fn six_branches_that_do_not_check_the_landing_get_one_fix() {
    let unchecked = |way, di, dj| {
        let block = block(way, di, dj);
        let (tests, rest) = block.split_once(" == 'e'").unwrap();
        format!("{}{rest}", tests.rsplit_once(" && ").unwrap().0)
    };
    let desk = desk();
    for (number, field) in ["sss ee e", "sse ee e", "ess se s", "sss es s"]
        .iter()
        .enumerate()
    {
        desk.write(&format!("few/{number}.in"), format!("3 {field}"));
    }
    let submission = check(
        &desk,
        "the1.c",
        spider("@", &[], unchecked),
        &["--cases", "few"],
    );
    let fix = &submission["fix"];
    let right = spider("@", &[], block);
    let tests: Vec<_> = right
        .lines()
        .filter(|it| it.ends_with("== 'e') {"))
        .collect();
    assert_eq!(added(fix), tests);
    assert_eq!(hint_names(&submission), ["unchecked-cell"]);
    assert_eq!(submission["hints"][0]["line"], fix["lines"][0]);
    assert_eq!(fix["edits"], 1, "{fix}");
}

#[test]
#[ignore = "slow"]
fn each_cell_of_a_jump_gets_its_rule_its_line_and_its_missing_test() {
    for (test, mended, rule) in [
        (
            "if (f[i][j] != 's') continue;",
            "|| f[i][j] != 's')",
            "start on a spider",
        ),
        (
            " || f[i + di][j + dj] != 's'",
            "|| f[i + di][j + dj] != 's')",
            "pass over a spider",
        ),
        (
            " || f[x][y] != 'e'",
            "|| f[x][y] != 'e')",
            "land on an empty cell",
        ),
    ] {
        let program = changed(&spider("@", &[], call), &[(test, "")]);
        let submission = check(&desk(), "the1.c", program, &[]);
        let (fix, hint) = (&submission["fix"], &submission["hints"][0]);
        assert!(added(fix)[0].contains(mended), "{fix}");
        assert_eq!(hint["line"], 6, "{hint}");
        let message = hint["message"].as_str().unwrap();
        assert!(
            message.ends_with(&format!(". A jump must {rule}.")),
            "{message}"
        );
        assert_eq!(message.matches("must").count(), 1, "{message}");
    }
}

#[test]
fn a_fix_that_fails_only_on_the_smallest_fields_is_refuted() {
    // `n < 3` passes every case, but gives up on a lone spider in a field of one or two rows.
    let slip = ("if (!solve())", "if (n <= 3 || !solve())");
    let program = spider("@", &[], call);
    let fix = spider_fix(changed(&program, &[slip]));
    let condition = added(&fix)[0].split(" printf").next().unwrap();
    let desk = desk();
    desk.write("lone/1.in", "1 s").write("lone/2.in", "2 ee s");
    let mended = changed(&program, &[(slip.0, condition)]);
    let submission = check(&desk, "the1.c", mended, &["--cases", "lone"]);
    assert_eq!(submission["case_score"], 100.0, "{fix}");
}
