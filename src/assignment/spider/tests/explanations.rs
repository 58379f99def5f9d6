//! The replay and the diff.

use super::{DEAD_END, INPUT, MIDDLE, START, case, drawn};
use crate::outcome::{DiffLine, Explanation};

fn explained(input: &str, output: &str) -> Explanation {
    case(input).explain(output.as_bytes())
}

#[test]
fn an_illegal_move_is_drawn_with_the_moves_that_were_legal() {
    let Explanation { replay, diff, .. } =
        explained(INPUT, &drawn(&["eees/ese/ee/e", MIDDLE, START]));
    let replay = replay.unwrap();
    let mistake = replay.mistake.unwrap();
    assert_eq!(
        mistake.reason,
        "the spider on 02 jumped over 03, which was empty"
    );
    assert_eq!(mistake.legal_moves, ["02 over 06 to 09"]);
    assert_eq!(
        (mistake.frame, &replay.frames[2].marked[..]),
        (2, &[1, 2, 3][..])
    );
    assert_eq!(diff[0], DiffLine::Printed("e e e s".into()));
    assert_eq!(diff[7], DiffLine::Expected("  e s".into()));
    assert_eq!(diff[10], DiffLine::Same("e s e e".into()));
}

#[test]
fn stuck_play_shows_the_move_that_lost_and_a_miss_shows_a_solution() {
    let mistake = explained(INPUT, &drawn(&[DEAD_END, START]))
        .replay
        .unwrap()
        .mistake
        .unwrap();
    assert!(mistake.frame == 1 && mistake.reason.contains("no longer be won"));
    let stopped = explained(INPUT, &drawn(&[MIDDLE, START]));
    assert!(stopped.replay.unwrap().mistake.is_none());
    assert!(
        !stopped
            .diff
            .iter()
            .any(|line| matches!(line, DiffLine::Printed(_)))
    );
    assert_eq!(
        explained(INPUT, "No ideal field!")
            .replay
            .unwrap()
            .frames
            .len(),
        3
    );
}

#[test]
fn a_layout_diff_keeps_the_students_own_solution() {
    for ideal in ["eeee/eee/ee/s", "seee/eee/ee/e"] {
        let input = "4 eeee see se e";
        let output = drawn(&[ideal, "eeee/see/se/e"]).replacen("\n ", "\n", 1);
        let mut diff = explained(input, &output).diff;
        diff.retain(|line| matches!(line, DiffLine::Printed(_) | DiffLine::Expected(_)));
        assert_eq!(
            diff,
            [
                DiffLine::Printed("e·e·e".into()),
                DiffLine::Expected("·e·e·e".into())
            ]
        );
    }
}

#[test]
fn a_flood_is_explained_in_a_bounded_size() {
    for line in ["e ", "s", "no id ", "\x1b[", "see,\n", &drawn(&[START])] {
        let explanation = explained(INPUT, &line.repeat(200_000 / line.len()));
        let size = serde_json::to_string(&explanation).unwrap().len();
        assert!(
            !explanation.diff.is_empty() && size < 10_000,
            "{line:?}: {size}"
        );
    }
}
