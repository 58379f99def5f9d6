//! The verdict and the explanation for what programs really print.

use grader_reference::spider::{self, Field};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Spider;
use crate::assignment::{Assignment, Case};
use crate::outcome::{DiffLine, Explanation, Verdict};

/// Two moves solve it: 04 over 03 to 02, then 02 over 06 to 09. The other first move is a dead end.
const INPUT: &str = "4 eess ese ee e";
const START: &str = "eess/ese/ee/e";
const MIDDLE: &str = "esee/ese/ee/e";
const IDEAL: &str = "eeee/eee/es/e";
const DEAD_END: &str = "eees/eee/se/e";
const UNSOLVABLE: &str = "3 ses ee e";

/// Fields as the handout draws them, from rows parted by slashes.
fn drawn(fields: &[&str]) -> String {
    let row = |(indent, row): (usize, &str)| {
        let cells: String = row.chars().flat_map(|cell| [cell, ' ']).collect();
        format!("{}{cells}\n", " ".repeat(indent))
    };
    fields
        .iter()
        .map(|field| field.split('/').enumerate().map(row).collect::<String>() + "\n")
        .collect()
}

fn right() -> String {
    drawn(&[IDEAL, MIDDLE, START])
}

fn case(input: &str) -> Box<dyn Case> {
    Spider.read_case(input).unwrap()
}

/// Checks the fault, or "accepted", of each output. A step follows a slash.
#[track_caller]
fn check(input: &str, expected: &str, outputs: &[&str]) {
    for output in outputs {
        let judgement = case(input).judge(output.as_bytes()).unwrap();
        let fault = judgement
            .fault
            .map_or("accepted".to_owned(), |fault| fault.to_string());
        let step = judgement
            .step
            .map_or(String::new(), |step| format!("/{step}"));
        assert_eq!(fault + &step, expected, "{}\n{output}", judgement.message);
    }
}

fn explained(input: &str, output: &str) -> Explanation {
    case(input).explain(output.as_bytes())
}

#[test]
fn white_space_at_the_ends_never_matters() {
    let right = right();
    let forms: [&str; 5] = [
        &right,
        right.trim_end(),
        &right.replace(" \n", "\n"),
        &right.replace('\n', "  \r\n"),
        &format!("{right}\n \n"),
    ];
    check(INPUT, "accepted", &forms);
    check(
        UNSOLVABLE,
        "accepted",
        &["No ideal field!", "No ideal field! \r\n\n"],
    );
    check("1 s", "accepted", &["s \n\n", "s"]);
    check("2 es e", "accepted", &["e s \n e \n\n"]);
}

#[test]
fn another_layout_is_presentation() {
    let right = right();
    let flush: String = right
        .lines()
        .map(|line| format!("{}\n", line.trim()))
        .collect();
    check(
        INPUT,
        "layout",
        &[
            &flush,
            &right.replace(' ', ""),
            &right.replace(' ', "\t"),
            &right.replace(' ', "  "),
            &right.replace("\n\n", "\n"),
            &right.replace("\n\n", "\n\n\n"),
            &right.replace('\n', "\n\n"),
            &right.replace('\n', ""),
            &right.to_uppercase(),
            &format!("\n{right}"),
        ],
    );
    check(
        UNSOLVABLE,
        "layout",
        &["\nNo ideal field!", " No ideal field!"],
    );
    check("1 s", "layout", &["S", " s"]);
}

#[test]
fn a_near_miss_of_the_message_is_wording() {
    check(
        UNSOLVABLE,
        "wording",
        &[
            "no ideal field",
            "There is no ideal field.",
            "No ideal ﬁeld!",
            "No ideal eld!",
            "No ideal filed!",
            "NO IDEAL FIELD!",
            "No ideal field !",
            "No ideal field!!",
            "\"No ideal field!\"",
            "No ideal solution",
            "Not an ideal field!",
        ],
    );
    check(
        UNSOLVABLE,
        "no-output",
        &[
            "",
            " \n",
            "Ideal field!",
            "Enter K: ",
            "Impossible",
            "Let's see",
        ],
    );
}

#[test]
fn text_around_a_right_answer_is_presentation() {
    let right = right();
    for before in [
        "Enter K: ",
        "Enter the field",
        "Enter the size ",
        "Here you see ",
        "Enter the rows (s or e): ",
        "s = spider, e = empty\nLet's see, e.g. who sees it\n",
        "Ideal field found!\n",
        "not ideal\nnot an ideal field\n",
        "s = 3\n1 2 3 4\n",
        "4\neess\nese\nee\ne\n",
        "4 eess ese ee e\n",
        "You entered: eess\nese\nee\ne\nSolution:\n",
        &drawn(&[START]),
        "\x1b[2J\x1b[H",
        "\u{FEFF}",
    ] {
        check(INPUT, "extra-text", &[&format!("{before}{right}")]);
    }
    check(
        INPUT,
        "extra-text",
        &[
            &format!("{right}Solved in 0.1 s"),
            &right.replace("\n\n", "\n-----\n"),
            &right.replace("\n\n", " (a move)\n\n"),
            &right.replace(" \n", " \0\n"),
            &right.replace('s', "\x1b[31ms\x1b[0m"),
            &right.replace(" e", ",e").replace(" s", ",s"),
            &right
                .lines()
                .filter(|row| !row.is_empty())
                .map(|row| format!("row: {row}\n"))
                .collect::<String>(),
        ],
    );
    check(
        UNSOLVABLE,
        "extra-text",
        &[
            "Enter K: No ideal field!",
            "Enter K: no ideal field",
            "No ideal field!\nNo ideal field!",
            "3\nses\nee\ne\nNo ideal field!",
            &(drawn(&["ses/ee/e"]) + "No ideal field!"),
        ],
    );
}

#[test]
fn prose_is_no_field_even_where_fields_are_tiny() {
    check(
        "1 s",
        "extra-text",
        &[
            "Enter K: s",
            "Enter s or e: s",
            "Enter the field s",
            "Use s or e\ns\nIt's done",
            "1\ns\ns \n",
            "s (ideal)",
        ],
    );
    check(
        "1 s",
        "no-output",
        &["Enter e or s", "s = spider", "It's", "Time: 0.1 s"],
    );
    check(
        "1 e",
        "extra-text",
        &["Enter s or e: No ideal field!", "e\nNo ideal field!"],
    );
    check(
        "2 se e",
        "extra-text",
        &[
            "Let me see\ns e\n e",
            "Letters (s, e): s e\n e",
            "Use s e letters, s for spider\ns e\n e",
        ],
    );
    check(
        "2 ss e",
        "extra-text",
        &["I see\nNo ideal field!", "Letters (s, e): No ideal field!"],
    );
}

#[test]
fn fields_of_another_size_or_in_other_symbols_are_malformed() {
    let right = right();
    check(
        INPUT,
        "malformed",
        &[
            &drawn(&["eeee/eee/es", "esee/ese/ee", "eess/ese/ee"]),
            &drawn(&[IDEAL, MIDDLE, "eess/ese/ee"]),
            &drawn(&["eeeee/eeee/ese/ee/e"]),
            &drawn(&["eeee/eeee/esee/eeee"]),
            &drawn(&[IDEAL, "esee/exe/ee/e", START]),
            &drawn(&[IDEAL, MIDDLE, "eess/ese/ee/e/e"]),
            &right.replace('e', "."),
            &right.replace('s', "1").replace('e', "0"),
            &format!("{right}e e s"),
        ],
    );
    check("2 se e", "malformed", &[&drawn(&["see/ee/e"])]);
    check("1 s", "malformed", &["x", "s e"]);
}

#[test]
fn wrong_play_earns_its_fault() {
    check(
        INPUT,
        "wrong-order",
        &[
            &drawn(&[START, MIDDLE, IDEAL]),
            &drawn(&[START, START, MIDDLE, IDEAL]),
        ],
    );
    check(
        INPUT,
        "wrong-start/0",
        &[
            &drawn(&[IDEAL, MIDDLE]),
            &drawn(&[IDEAL; 3]),
            &drawn(&[START, DEAD_END]),
        ],
    );
    check(
        INPUT,
        "illegal-move/1",
        &[
            &drawn(&[IDEAL, START]),
            &drawn(&[START; 2]),
            &drawn(&[IDEAL, MIDDLE, START, START]),
        ],
    );
    check(
        INPUT,
        "illegal-move/3",
        &[&drawn(&[IDEAL, IDEAL, MIDDLE, START]), &right().repeat(2)],
    );
    check(
        INPUT,
        "illegal-move/2",
        &[&drawn(&[IDEAL, MIDDLE, DEAD_END, START])],
    );
    check(
        INPUT,
        "illegal-move/3",
        &[&drawn(&[START, START, IDEAL, MIDDLE, START])],
    );
    check(
        INPUT,
        "unfinished",
        &[
            &drawn(&[MIDDLE, START]),
            &drawn(&[DEAD_END, START]),
            &drawn(&[START]),
        ],
    );
    check("2 ee e", "unfinished", &["e e\n e"]);
}

#[test]
fn the_message_is_wrong_beside_fields_or_on_a_solvable_field() {
    check(
        INPUT,
        "missed-solution",
        &[
            "No ideal field!",
            "Sorry, no ideal field",
            &(drawn(&[START]) + "No ideal field!"),
        ],
    );
    check(
        INPUT,
        "contradictory",
        &[
            &(right() + "No ideal field!"),
            &(right() + "No ideal solution"),
            &format!("no ideal field\n{}", right()),
            "e e s\nNo ideal field!",
        ],
    );
    check(
        UNSOLVABLE,
        "contradictory",
        &[&format!("No ideal field!\n{}", drawn(&["ses/ee/e"]))],
    );
    check("1 s", "contradictory", &["s\nNo ideal field!"]);
}

#[test]
fn an_illegal_move_is_drawn_with_the_moves_that_were_legal() {
    let Explanation { replay, diff } = explained(INPUT, &drawn(&["eees/ese/ee/e", MIDDLE, START]));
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

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    /// Whatever its form, an answer is right exactly when its fields are a solution.
    #[test]
    fn leniency_lifts_right_answers_and_no_others(
        (size, bits) in (2..=5_usize, any::<u16>()),
        spoil in prop::option::of((0..3, 0..100_usize, 0..100_usize)),
        prompt in prop::sample::select(&["", "Enter K: ", "Enter s or e\n", "\n", "Let me see"][..]),
        between in prop::sample::select(&["\n\n", "\n", "\n---\n", " (next)\n\n", "\nstep 2:\n"][..]),
        space in prop::sample::select(&[" ", "  ", "\t"][..]),
    ) {
        let mut fields = (0..).map(|shift| Field::new(size, (u128::from(bits | 0x8000) >> shift) % (1 << (size * (size + 1) / 2))).unwrap());
        let mut play = fields.find_map(|field| field.solve().unwrap()).unwrap();
        let input = play[0];
        match spoil.map(|(kind, index, cell)| (kind, index % play.len(), cell % input.cells())) {
            Some((0, index, cell)) => play[index] = Field::new(size, play[index].bits() ^ 1 << cell).unwrap(),
            Some((1, index, _)) => drop(play.remove(index)),
            Some((_, index, _)) if play.len() > 1 => play.insert(index, play[index]),
            _ => {}
        }
        // A prompt that runs on into the row can be told from it only by the handout's spacing.
        let space = if prompt.ends_with('e') { " " } else { space };
        let output = prompt.to_owned() + &spider::output(Some(&play)).replace("\n\n", between).replace(' ', space);
        let case = case(&input.input());
        let judgement = case.judge(output.as_bytes()).unwrap();
        prop_assert_eq!(judgement.verdict.is_right(), input.validate(&play).is_ok(), "{}", output);
        prop_assert_eq!(case.explain(output.as_bytes()).diff.is_empty(), judgement.verdict == Verdict::Accepted, "{}", output);
    }

    #[test]
    fn no_output_panics_or_gets_a_message_of_several_lines(
        input in prop::sample::select(&["1 s", "1 e", "2 se e", "3 sse ee e"][..]),
        output in "([se] ?|[SE\n\n,:x1\0\r]|\x1b\\[|no ideal|No ideal field!|é){0,30}",
    ) {
        let case = case(input);
        prop_assert!(!case.judge(output.as_bytes()).unwrap().message.contains(char::is_control));
        if let Some(replay) = case.explain(output.as_bytes()).replay {
            prop_assert!(replay.mistake.is_none_or(|mistake| (1..replay.frames.len()).contains(&mistake.frame)));
        }
    }
}
