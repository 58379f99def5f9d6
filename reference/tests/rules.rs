//! The rules against a second, naive reading of them, and every way to break them.

use grader_reference::Flaw;
use grader_reference::frog::{self, Puzzle, State};
use grader_reference::spider::{self, Field};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn field(text: &str) -> Field {
    text.parse().unwrap()
}

fn state(text: &str) -> State {
    State::new(text.as_bytes()).unwrap()
}

/// The fields one move on, found on an array of letters.
fn naive_fields(from: Field) -> Vec<Field> {
    let rows: Vec<Vec<char>> = from
        .input()
        .lines()
        .skip(1)
        .map(|row| row.chars().collect())
        .collect();
    let mut found = Vec::new();
    for (row, column) in
        (0..rows.len()).flat_map(|row| (0..rows[row].len()).map(move |column| (row, column)))
    {
        for (down, right) in [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)] {
            let line = [0, 1, 2].map(|step| {
                (
                    row.wrapping_add_signed(step * down),
                    column.wrapping_add_signed(step * right),
                )
            });
            if line.map(|(row, column)| rows.get(row)?.get(column).copied())
                == ['s', 's', 'e'].map(Some)
            {
                let mut next = rows.clone();
                for ((row, column), letter) in line.into_iter().zip(['e', 'e', 's']) {
                    next[row][column] = letter;
                }
                found.push(field(&format!(
                    "{} {}",
                    rows.len(),
                    String::from_iter(next.concat())
                )));
            }
        }
    }
    found
}

/// The states one move on, found by replacing text.
fn naive_states(from: State) -> Vec<State> {
    let text = from.to_string();
    let rules = [("xo_", "_ox"), ("x_", "_x"), ("_o", "o_"), ("_xo", "ox_")].into_iter();
    rules
        .filter(|(old, _)| text.contains(old))
        .map(|(old, new)| state(&text.replace(old, new)))
        .collect()
}

/// Plays the `choices` for as long as there is a move.
fn walk<P: Copy>(start: P, choices: &[usize], next: fn(P) -> Vec<P>) -> Vec<P> {
    let mut play = vec![start];
    for choice in choices {
        let options = next(play[play.len() - 1]);
        if options.is_empty() {
            break;
        }
        play.push(options[choice % options.len()]);
    }
    play
}

/// The step at which `flaw` puts the first fault.
fn step_of<B>(flaw: Result<(), Flaw<B>>) -> Option<usize> {
    match flaw {
        Err(Flaw::WrongStart) => Some(0),
        Err(Flaw::IllegalMove { step, .. }) => Some(step),
        _ => None,
    }
}

fn any_field() -> impl Strategy<Value = Field> {
    (1..=spider::MAX_SIZE, any::<u128>())
        .prop_map(|(size, bits)| Field::new(size, bits >> (128 - size * (size + 1) / 2)).unwrap())
}

#[test]
fn the_solver_agrees_with_a_naive_search_on_every_field_up_to_size_5() {
    for size in 1..=5 {
        let mut fields: Vec<_> = (0..).map_while(|bits| Field::new(size, bits)).collect();
        fields.sort_by_key(|field| field.spiders());
        let mut solvable = vec![false; fields.len()];
        for field in fields {
            let expected = field.spiders() == 1
                || naive_fields(field)
                    .iter()
                    .any(|next| solvable[next.bits() as usize]);
            solvable[field.bits() as usize] = expected;
            let checked = field
                .solve()
                .unwrap()
                .map(|solution| field.validate(&solution));
            assert_eq!(checked, expected.then_some(Ok(())), "\n{field}");
        }
    }
}

#[test]
fn a_spent_budget_is_no_answer() {
    let hard = field("7 sssssss sesses seses ssss ses ss s");
    let undecided = hard.solve_within(1_000).unwrap_err();
    assert!(undecided.to_string().contains("1000 positions"));
    assert_eq!(hard.solve(), Ok(None));
}

#[test]
fn large_fields_are_decided_when_nearly_full_or_far_apart() {
    for size in 8..=spider::MAX_SIZE {
        let cells = size * (size + 1) / 2;
        let full = Field::new(size, (1 << cells) - 1 - 0b10).unwrap();
        assert_eq!(full.validate(&full.solve().unwrap().unwrap()), Ok(()));
    }
    let far_apart = Field::new(15, 0b10111 | 1 << 119).unwrap();
    assert_eq!(far_apart.solve_within(100), Ok(None));
}

#[test]
fn each_broken_spider_rule_is_named() {
    for (before, after, words) in [
        ("3 sse ee e", "3 sse ee e", "printed twice"),
        ("3 sse ee e", "2 se e", "changed its size"),
        (
            "3 see ee e",
            "3 ees ee e",
            "on 01 jumped over 02, which was empty",
        ),
        ("3 sse ee e", "3 ess ee e", "the spider on 02 was not eaten"),
        ("3 ees ee e", "3 sse ee e", "01 over 02 to 03 is taken back"),
        (
            "3 sse es e",
            "3 eee ee s",
            "01 over 02 to 03, then 03 over 05 to 06",
        ),
        ("3 sss ee e", "3 ees ee e", "on 01 and 02 are both gone"),
        ("3 sse ee e", "3 eee es e", "became one on 05"),
        (
            "3 see ee e",
            "3 ese ee e",
            "01 was emptied and 02 was filled",
        ),
        ("3 see ee e", "3 sse ee e", "appeared on 02"),
        ("3 sss ss s", "3 eee ee e", "04, 05 and 1 more became empty"),
    ] {
        let breach = field(before).move_to(field(after)).unwrap_err().to_string();
        assert!(breach.contains(words), "{breach}");
    }
}

#[test]
fn each_broken_frog_rule_is_named() {
    for (before, after, words) in [
        ("xx_oo", "xx_oo", "printed twice"),
        ("xx_oo", "xx_o", "changed its length"),
        ("xx_oo", "xxxoo", "frogs went from 2 to 3"),
        ("x_xoo", "xx_oo", "frogs move only to the right"),
        ("xxo_o", "xx_oo", "toads move only to the left"),
        ("xx_oo", "xxoo_", "went to 3 over another toad"),
        ("xxo_o", "_xoxo", "two moves are made at once"),
        ("xoo_x", "_ooxx", "passes over only one animal"),
        ("xx_oo", "xo_xo", "squares 2, 4 changed"),
    ] {
        let breach = state(before).move_to(state(after)).unwrap_err().to_string();
        assert!(breach.contains(words), "{before} {after}: {breach}");
    }
}

#[test]
fn inputs_are_read_as_people_type_them() {
    for text in [
        "4 ssss sse ss s",
        "4ssssssesss",
        "\u{FEFF}4 \r\n\r\nS S S S\r\n s s e\r\nss\r\ns",
        "4\nssss sse\nss s\n",
    ] {
        assert_eq!(field(text).input(), "4\nssss\nsse\nss\ns\n", "{text:?}");
    }
    for text in ["2 3", "\n2 \r\n\r\n3"] {
        assert_eq!(text.parse::<Puzzle>().unwrap().input(), "2\n3\n");
    }
}

#[test]
fn a_bad_input_names_its_line_and_cause() {
    let spider = |text: &str| text.parse::<Field>().unwrap_err();
    let frog = |text: &str| text.parse::<Puzzle>().unwrap_err();
    for (error, line, words) in [
        (spider(" \n"), 1, "empty"),
        (spider("\n0\n"), 2, "from 1 to 15, not \"0\""),
        (spider("16 s"), 1, "not \"16\""),
        (spider("ss\ns"), 1, "K must be a number"),
        (spider("2\nss\n\x1b"), 3, "\"\\u{1b}\" is neither"),
        (
            spider("3\nss\nsss\ns"),
            2,
            "row 1 needs 3, but this line has 2",
        ),
        (spider("3\nsss\nss\n"), 3, "needs 6, but the input has 5"),
        (spider("2\nss\ns\ne\ne"), 4, "needs 3, but the input has 5"),
        (spider(&format!("15 {}", "s".repeat(200))), 1, "has 200"),
        (frog("2\n"), 1, "M (the number of toads) is missing"),
        (frog("0\n3"), 1, "from 1 to 10"),
        (frog("2\n3.0"), 2, "not \"3.0\""),
        (frog("2\n3\n4"), 3, "two numbers"),
    ] {
        assert!(
            error.line() == line && error.to_string().contains(words),
            "{error:?}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_input_reads_back_and_no_text_panics(field in any_field(), noise in "[0-9se SE\n\r.é-]{0,20}") {
        prop_assert_eq!(field.input().parse(), Ok(field));
        let lines = noise.lines().count().max(1);
        for error in [noise.parse::<Field>().err(), noise.parse::<Puzzle>().err()].into_iter().flatten() {
            prop_assert!((1..=lines).contains(&error.line()));
        }
    }

    #[test]
    fn a_legal_spider_path_is_accepted_and_a_spoiled_one_refused(
        start in any_field(),
        choices in prop::collection::vec(0..100_usize, 0..30),
        (step, cell) in (0..100_usize, 0..120_usize),
    ) {
        let mut play = walk(start, &choices, naive_fields);
        let is_ideal = play[play.len() - 1].spiders() == 1;
        prop_assert_eq!(start.validate(&play), if is_ideal { Ok(()) } else { Err(Flaw::Unfinished) });
        prop_assert_eq!(start.moves().count(), naive_fields(start).len());
        let step = step % play.len();
        play[step] = Field::new(start.size(), play[step].bits() ^ 1 << (cell % start.cells())).unwrap();
        prop_assert_eq!(step_of(start.validate(&play)), Some(step));
    }

    /// The pruning never loses a solution: a field made by playing backwards is solvable.
    #[test]
    fn a_field_built_backwards_is_never_called_unsolvable(
        size in 3..=spider::MAX_SIZE,
        last in 0..120_usize,
        choices in prop::collection::vec(0..100_usize, 0..14),
    ) {
        // A jump among the empty cells takes a jump among the spiders back.
        let all: u128 = (1 << (size * (size + 1) / 2)) - 1;
        let holes = Field::new(size, all ^ 1 << (last % all.count_ones() as usize)).unwrap();
        let play = walk(holes, &choices, naive_fields);
        let start = Field::new(size, all ^ play[play.len() - 1].bits()).unwrap();
        prop_assert_eq!(start.validate(&start.solve().unwrap().unwrap()), Ok(()));
    }

    #[test]
    fn a_legal_frog_path_is_accepted_and_a_spoiled_one_refused(
        (frogs, toads) in (1..=frog::MAX_COUNT, 1..=frog::MAX_COUNT),
        choices in prop::collection::vec(0..4_usize, 0..30),
        (step, one, other) in (0..100_usize, 0..21_usize, 0..21_usize),
    ) {
        let puzzle = Puzzle::new(frogs, toads).unwrap();
        let mut play = walk(puzzle.start(), &choices, naive_states);
        let is_won = play.contains(&puzzle.goal());
        prop_assert_eq!(puzzle.validate(&play), if is_won { Ok(()) } else { Err(Flaw::Unfinished) });
        let step = step % play.len();
        let mut symbols = play[step].to_string().into_bytes();
        symbols.swap(one % (frogs + toads + 1), other % (frogs + toads + 1));
        play.truncate(step);
        let spoiled = State::new(&symbols).unwrap();
        let is_legal = play.last().map_or(spoiled == puzzle.start(), |&last| naive_states(last).contains(&spoiled));
        play.push(spoiled);
        prop_assert_eq!(step_of(puzzle.validate(&play)), (!is_legal).then_some(step));
    }
}
