//! The verdict and the explanation for what programs really print.

use grader_reference::frog::Puzzle;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Frog;
use crate::assignment::reading::assert_cites_the_line_it_names;
use crate::outcome::{DiffLine, Explanation, Judgement};

const N: &str = "Enter the number of frogs (N): ";
const M: &str = "Enter the number of toads (M): ";
/// The solution for two frogs and two toads in which a toad moves first, unlike the reference's.
const STATES: &str = "xx_oo\nxxo_o\nx_oxo\n_xoxo\nox_xo\noxox_\noxo_x\no_oxx\noo_xx\n";

fn judged(output: &str) -> Judgement {
    let case = Frog::default().read_case("2 2").unwrap();
    let judgement = case.judge(output.as_bytes()).unwrap();
    assert_cites_the_line_it_names(&judgement);
    judgement
}

fn explained(output: &str) -> Explanation {
    Frog::default()
        .read_case("2 2")
        .unwrap()
        .explain(output.as_bytes())
}

/// Checks that each of `openings`, followed by a right solution, earns `label`.
#[track_caller]
fn check_openings(label: &str, openings: &[&str]) {
    for opening in openings {
        let judgement = judged(&format!("{opening}{STATES}"));
        assert!(
            judgement.label().contains(label),
            "{opening:?}: {judgement:?}"
        );
    }
}

/// Checks that the right prompts and a right solution earn `label` after each replacement.
#[track_caller]
fn check_edits(label: &str, step: Option<usize>, edits: &[(&str, &str)]) {
    for (old, new) in edits {
        let judgement = judged(&format!("{N}{M}{}", STATES.replace(old, new)));
        assert!(
            judgement.label().contains(label) && judgement.step == step,
            "{new:?}: {judgement:?}"
        );
    }
}

#[test]
fn white_space_and_an_echo_after_a_prompt_are_free() {
    let tight = format!("{}{}", N.trim_end(), M.trim_end());
    check_openings(
        "accepted",
        &[
            &format!("{N}{M}"),
            &tight,
            &format!("{N}2\n{M}2\n"),
            &format!("{N}2{M}2"),
            &format!("{N}\r\n\n{M}\t\n\n"),
        ],
    );
    check_edits(
        "accepted",
        None,
        &[
            ("\n", " \r\n"),
            ("oo_xx\n", "oo_xx"),
            ("oo_xx\n", "oo_xx\n\n\n"),
        ],
    );
}

#[test]
fn other_prompts_are_presentation() {
    let lower = format!("{N}{M}").to_lowercase();
    check_openings(
        "wording",
        &[
            "",
            N,
            M,
            &format!("{M}{N}"),
            &lower,
            "N: M: ",
            "How many frogs? 2\nHow many toads? 2\n",
            "Enter N\nEnter M",
            "Frogs: Toads: ",
        ],
    );
    check_openings("layout", &[&format!("\n{N}{M}"), &format!(" {N}{M}")]);
    check_openings(
        "extra-text",
        &[
            &format!("Toads and frogs\n{N}{M}"),
            &format!("Hi. {N}{M}"),
            &format!("{N}7\n{M}2\n"),
            &format!("{N}{M}Solution:\n"),
            &format!("{N}{M}x = frog, o = toad, _ = gap (x, o, _)\n"),
            &format!("{N}{M}________\nxxx\n"),
            &format!("\x1b[2J{N}{M}"),
            "N: M: Solution: ",
        ],
    );
}

#[test]
fn another_layout_or_text_around_the_states_is_presentation() {
    check_edits(
        "layout",
        None,
        &[
            ("\n", "\n\n"),
            ("\n", "\n "),
            ("\n", " "),
            ("\n", ""),
            ("x", "X"),
        ],
    );
    check_edits(
        "layout",
        None,
        &[("_", " _ "), ("x", "x\t"), ("xx_oo\n", "x x _ o o\n")],
    );
    check_edits(
        "extra-text",
        None,
        &[
            ("\n", " (Frog slide)\n"),
            ("\n", " x moves\n"),
            ("\n", "\nStep 3: "),
            ("\n", "\n12"),
            ("\n", "\0\n"),
            ("\n", "\ngap_pos = 2, max_x = 4, too, fox, ox\n"),
            ("x", "|x|"),
            ("o", "\x1b[1;32mo\x1b[0m"),
            ("oo_xx\n", "oo_xx\nDone!"),
        ],
    );
}

#[test]
fn states_of_another_size_or_in_other_symbols_are_malformed() {
    check_edits(
        "malformed",
        None,
        &[
            ("o", "0"),
            ("x", "F"),
            ("_", "-"),
            ("_", " "),
            ("_", ""),
            ("\n", "o\n"),
            ("\n", "U\n"),
            ("oo_xx\n", "oo_x"),
            ("oo_xx\n", "oo"),
            ("oo_xx\n", "oo_xx\noo_x"),
            ("oo_xx\n", "oo_xx\noo_?x"),
            ("ox_xo", "Step 4: ox_x"),
        ],
    );
    check_edits(
        "no-output",
        None,
        &[(STATES, ""), (STATES, "Solved!\n-----\n")],
    );
}

#[test]
fn wrong_play_earns_its_fault() {
    let backwards: String = STATES
        .lines()
        .rev()
        .flat_map(|state| [state, "\n"])
        .collect();
    check_edits(
        "wrong-start",
        Some(0),
        &[("xx_oo\n", ""), (STATES, &backwards)],
    );
    check_edits(
        "illegal-move",
        Some(1),
        &[
            ("xx_oo\n", "xx_oo\nxx_oo\n"),
            ("xxo_o\n", ""),
            ("xxo_o", "xxooo"),
            ("xxo_o", "xx__o"),
        ],
    );
    check_edits(
        "illegal-move",
        Some(2),
        &[("xx_oo\n", "xx_oo\nx_xoo\nxx_oo\n")],
    );
    check_edits(
        "illegal-move",
        Some(9),
        &[
            (STATES, &STATES.repeat(2)),
            ("oo_xx\n", "oo_xx\nFinal: oo_xx\n"),
        ],
    );
    check_edits(
        "unfinished",
        None,
        &[("oo_xx\n", ""), (STATES, "xx_oo\nx_xoo\n_xxoo\n")],
    );
}

#[test]
fn the_diff_keeps_the_students_moves_while_they_can_win() {
    let Explanation { replay, diff, .. } = explained("xx_oo\nxxo_o\nx_oxo\nxo_xo\n_oxxo\no_xxo\n");
    let mistake = replay.unwrap().mistake.unwrap();
    assert_eq!(mistake.frame, 3);
    assert_eq!(
        mistake.legal_moves,
        ["the frog on 1 slides to 2", "the toad on 3 slides to 2"]
    );
    assert_eq!(
        diff[2..4],
        [
            DiffLine::Same("x_oxo".into()),
            DiffLine::Printed("xo_xo".into())
        ]
    );
    assert_eq!(diff[6], DiffLine::Expected("_xoxo".into()));
}

#[test]
fn a_diff_shows_only_what_is_wrong() {
    let changes = |output: &str| {
        let mut diff = explained(output).diff;
        diff.retain(|line| matches!(line, DiffLine::Printed(_) | DiffLine::Expected(_)));
        diff
    };
    assert_eq!(
        changes(&format!("{N}2\n{M}2\n{STATES}Bye")),
        [DiffLine::Printed("Bye".into())]
    );
    assert_eq!(
        changes(&STATES.replace("xx_oo\n", "")),
        [DiffLine::Expected("xx_oo".into())]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_answer_in_any_form_is_right_exactly_when_its_states_are(
        (frogs, toads) in (1..=5_usize, 1..=5_usize),
        spoil in prop::option::of((0..100_usize, 0..100_usize, "[xo_]{0,2}")),
        opening in prop::sample::select(&["", "N? M? ", "Frogs (x) and toads (o)\n"][..]),
        ending in prop::sample::select(&["\n", "\n\n", " (Toad jump)\n", "\nnext: ", "\0\r\n"][..]),
        space in prop::sample::select(&["", " ", "|"][..]),
    ) {
        let puzzle = Puzzle::new(frogs, toads).unwrap();
        let right: Vec<_> = puzzle.solve().iter().map(ToString::to_string).collect();
        let mut states = right.clone();
        if let Some((index, square, symbols)) = spoil {
            let square = square % (frogs + toads + 1);
            states[index % right.len()].replace_range(square..=square, &symbols);
        }
        let line = |state: &String| state.chars().map(String::from).collect::<Vec<_>>().join(space) + ending;
        let output = opening.to_owned() + &states.iter().map(line).collect::<String>();
        let judgement = Frog::default().read_case(&puzzle.input()).unwrap().judge(output.as_bytes()).unwrap();
        prop_assert_eq!(judgement.verdict.is_right(), states == right, "{}", output);
    }

    #[test]
    fn no_output_panics(output in "(xx_oo|xxo_o|Enter the number of frogs \\(N\\):|[xoX_ \n\n,:2a\0\x1bé]){0,30}") {
        prop_assert!(!judged(&output).message.contains(char::is_control));
        prop_assert!(!explained(&output).diff.is_empty());
    }
}

#[test]
fn a_message_starts_with_the_first_error() {
    let skipped = judged(&format!("{N}{M}\nxx_oo\n_xoxo\nox_xo\noxox_o\n"));
    assert_eq!(skipped.label(), "wrong-answer (malformed)");
    assert_eq!(skipped.cited_line, Some(3), "{}", skipped.message);
    assert!(
        skipped
            .message
            .contains("Further on, the state on output line 5")
    );

    let untidy = judged(&format!(
        "{N}{M}\n{}bye\n",
        STATES.replace("x_oxo", " x_oxo")
    ));
    assert_eq!(untidy.label(), "presentation (extra-text)");
    assert_eq!(untidy.cited_line, Some(4), "{}", untidy.message);
}

#[test]
fn an_illegal_move_in_a_lost_game_names_the_move_that_lost_it() {
    let replay = explained("xx_oo\nx_xoo\n_xxoo\noxx_o\n").replay.unwrap();
    assert!(
        replay
            .mistake
            .unwrap()
            .reason
            .ends_with("lost before that, by move 2")
    );
}

#[test]
fn a_winning_move_leads_the_legal_ones() {
    for (play, winning) in [
        ("xx_oo\nx_xoo\n_xxoo\n", "the toad on 4"),
        ("xx_oo\nxxo_o\nxxoo_\n", "the frog on 2"),
    ] {
        let moves = explained(play).replay.unwrap().mistake.unwrap().legal_moves;
        assert!(
            moves.len() == 2 && moves[0].starts_with(winning),
            "{moves:?}"
        );
    }
}
