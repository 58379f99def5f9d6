//! The fault that each kind of output earns.

use super::{DEAD_END, IDEAL, INPUT, MIDDLE, START, UNSOLVABLE, case, drawn, right};
use crate::assignment::reading::assert_cites_the_line_it_names;

/// Checks the fault, or "accepted", of each output. A step follows a slash.
#[track_caller]
fn check(input: &str, expected: &str, outputs: &[&str]) {
    for output in outputs {
        let judgement = case(input).judge(output.as_bytes()).unwrap();
        assert_cites_the_line_it_names(&judgement);
        let fault = judgement
            .fault
            .map_or("accepted".to_owned(), |fault| fault.to_string());
        let step = judgement
            .step
            .map_or(String::new(), |step| format!("/{step}"));
        assert_eq!(fault + &step, expected, "{}\n{output}", judgement.message);
    }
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
