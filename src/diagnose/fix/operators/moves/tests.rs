//! However a move is written, one edit puts back a test that is taken out of it.

use crate::c::outline::Parsed;
use crate::c::splice;
use crate::course::{Config, Suite};
use crate::diagnose::fix::operators::{Vocabulary, cell_tests};

/// Asserts that `program`, without the text `lost`, has an edit that writes all of `expected`.
#[track_caller]
fn assert_proposes(program: &str, lost: &[&str], expected: &[&str]) {
    let faulty = lost.iter().fold(program.to_owned(), |text, lost| {
        assert!(text.contains(lost), "no {lost}");
        text.replace(lost, "")
    });
    let suite = Suite::configured(&Config::load(None).unwrap(), "frog").unwrap();
    let parsed = Parsed::new(faulty.as_bytes()).unwrap();
    let edits = cell_tests(&parsed.outline().unwrap(), &Vocabulary::of(&suite));
    let mut texts = edits.iter().map(|edit| {
        splice::readable(&splice::spliced(
            faulty.as_bytes(),
            0..faulty.len(),
            &edit.splices,
        ))
    });
    assert!(
        texts.any(|text| expected.iter().all(|it| text.contains(it))),
        "{edits:#?}"
    );
}

#[test]
fn nested_ifs_on_numbered_cells() {
    let program = "char m[99]; int go(int from, int over, int to) {
        if (to >= 0) if (m[from] == 's') if (m[over] == 's') if (m[to] == 'e') {
            m[from] = m[over] = 'e'; m[to] = 's';
            if (won()) { m[from] = m[over] = 's'; m[to] = 'e'; }
        } }";
    assert_proposes(
        program,
        &["if (m[from] == 's')"],
        &["(m[to] == 'e' && m[from] == 's')"],
    );
    assert_proposes(
        program,
        &["if (m[to] == 'e')"],
        &["(m[over] == 's' && m[to] == 'e')"],
    );
}

#[test]
fn a_function_that_only_tests_a_board_of_numbers() {
    let program = "int m[9][9];
        int can(int r, int c, int a, int b) {
            if (!m[r][c]) return 0;
            if (!m[r + a][c + b]) return 0;
            if (m[r + 2 * a][c + 2 * b]) return 0;
            return 1;
        }";
    let (over, landing) = ("m[r + a][c + b]", "m[r + 2 * a][c + 2 * b]");
    let lost = format!("if (!{over}) return 0;");
    assert_proposes(program, &[&lost], &[&format!("({landing} || {over} == 0)")]);
    let lost = format!("if ({landing}) return 0;");
    assert_proposes(
        program,
        &[&lost],
        &[&format!("(!{over} || {landing} != 0)")],
    );
}

#[test]
fn a_move_on_a_copy_is_tested_on_the_original() {
    let program = "void go(Web w, int i) { for (;; i++) {
        if (w.at[i] != 's' || w.at[i + 1] != 's' || w.at[i + 2] != 'e') continue;
        Web next = w; next.at[i] = next.at[i + 1] = 'e'; next.at[i + 2] = 's';
        } }";
    let landing = " || w.at[i + 2] != 'e'";
    assert_proposes(program, &[landing], &[landing]);
}

#[test]
fn cells_that_are_reached_through_pointers() {
    let program = "char m[99]; void go(int p, int step) {
        char *a = &m[p], *b = a + step, *c = b + step;
        if (*b == 's' && *c == 'e' && *a == 's') { *a = *b = 'e'; *c = 's'; } }";
    assert_proposes(program, &[" && *a == 's'"], &[" && *a == 's'"]);
}

#[test]
fn frogs_and_toads_each_get_their_own_letter() {
    let program = "char s[32]; void move(int from, int to) { s[to] = s[from]; s[from] = '_'; }
        void turn(int i) {
            if (s[i + 2] == '_' && s[i] == 'x' && s[i + 1] == 'o') move(i, i + 2);
            else if (s[i - 2] == '_' && s[i] == 'o' && s[i - 1] == 'x') move(i, i - 2);
        }";
    for lost in [
        [" && s[i + 1] == 'o'", " && s[i - 1] == 'x'"],
        [" && s[i] == 'x'", " && s[i] == 'o'"],
    ] {
        assert_proposes(program, &lost, &lost);
    }
}
