//! What is read under another year's letters, prompts and message.

use std::path::Path;

use grader_reference::spider::Field;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::course::Config;
use crate::outcome::Judgement;
use crate::trial::Case;

/// `input` as a case of the puzzle `name`, whose table holds `keys`.
fn case(name: &str, keys: &str, input: &str) -> Box<dyn Case> {
    let config = Config::parse(Path::new("grader.toml"), &format!("[{name}]\n{keys}")).unwrap();
    let kind = &config.settings(name).kind;
    kind.as_puzzle().unwrap().read_case(input).unwrap()
}

fn judged(case: &dyn Case, output: &str) -> Judgement {
    case.explain(output.as_bytes());
    case.judge(output.as_bytes()).unwrap()
}

#[track_caller]
fn check(case: &dyn Case, expected: &[(&str, &str)]) {
    for (output, label) in expected {
        let judgement = judged(case, output);
        assert!(
            judgement.label().contains(label),
            "{output:?}: {judgement:?}"
        );
    }
}

#[test]
fn prompts_of_any_shape_are_judged() {
    let states = ">.<\n.><\n<>.\n<.>\n";
    let letters = r#"letters = { frog = ">", toad = "<", empty = "." }"#;
    for (prompts, opening, label) in [
        ("[]", "", "accepted"),
        ("[]", "\n", "layout"),
        ("[]", "N: M: ", "extra-text"),
        ("[]", "Enter M", "extra-text"),
        ("[]", "1\n1\n", "extra-text"),
        (r#"["N and M? "]"#, "N and M? 1 1\n", "accepted"),
        (r#"["N and M? "]"#, "N, M? ", "wording"),
        (r#"["> ", "> "]"#, "> > ", "accepted"),
        (r#"["> ", "> "]"#, "", "wording"),
        (r#"["1. N=", "1. M="]"#, "1. N=1. M=", "accepted"),
        (r#"["N = ", "M = "]"#, "n = m = ", "wording"),
        (r#"["Hi!\nN: ", "\nM: "]"#, "Hi!\nN: \nM: ", "accepted"),
        (r#"["Hi!\nN: ", "\nM: "]"#, "N: M: ", "wording"),
        (r#"["Kurbağa: ", "Kara: "]"#, "Kurbaga: Kara: ", "wording"),
        (r#"["Left ", "Right "]"#, "Hello\nLeft Right ", "extra-text"),
    ] {
        let case = case("frog", &format!("{letters}\nprompts = {prompts}"), "1 1");
        check(&*case, &[(&format!("{opening}{states}"), label)]);
    }
}

#[test]
fn a_short_message_is_not_found_in_debug_lines() {
    let keys = "letters = { spider = '1', empty = '0' }\nno_solution = '-1'";
    check(
        &*case("spider", keys, "2\n11\n0\n"),
        &[
            ("-1\n", "accepted"),
            (" -1\n", "layout"),
            ("K: -1\n", "extra-text"),
            ("No ideal field!\n", "wording"),
        ],
    );
    check(
        &*case("spider", keys, "2 se e"),
        &[
            ("1 0\n 0\n", "accepted"),
            ("row=-1\n1 0\n 0\n\nrow=-1\n", "extra-text"),
            ("-1\n", "missed-solution"),
            ("1 0\n 0\n\n-1\n", "contradictory"),
        ],
    );
}

#[test]
fn a_message_and_a_divider_may_hold_the_letters() {
    let keys = "letters = { spider = '*', empty = '.' }\nno_solution = 'Impossible.'";
    check(
        &*case("spider", keys, "2 ** ."),
        &[
            ("Impossible.\n", "accepted"),
            ("impossible!\n", "wording"),
            ("Imposible.\n", "wording"),
            ("Enter K: Impossible.\n", "extra-text"),
            ("Possible.\n", "no-output"),
        ],
    );
    check(
        &*case("spider", keys, "2 *. ."),
        &[
            ("Solving...\n* .\n .\n\n********\n", "extra-text"),
            ("s e\n e\n", "malformed"),
        ],
    );
}

#[test]
fn an_input_that_reads_both_ways_is_in_the_letters_of_the_course() {
    let input = |keys, text| case("spider", keys, text).input_text().into_owned();
    let swapped = "letters = { spider = 'e', empty = 's' }";
    assert_eq!(input(swapped, "2 es s"), "2\nes\ns\n");
    assert_eq!(input("letters.spider = 'X'", "2 xe E"), "2\nXe\ne\n");
    assert_eq!(input("letters.spider = '2'", "2 se e"), "2\n2e\ne\n");
}

#[test]
fn a_late_mistake_in_the_largest_puzzle_is_shown() {
    let case = case("frog", "max_count = 50", "50 50");
    let answer = String::from_utf8(case.answer().unwrap().to_vec()).unwrap();
    assert_eq!(judged(&*case, &answer).message, "solved in 2600 moves");
    let mut lines: Vec<&str> = answer.lines().collect();
    lines.remove(2590);
    let output = lines.join("\n");
    assert_eq!(case.judge(output.as_bytes()).unwrap().step, Some(2590));
    let explanation = case.explain(output.as_bytes());
    assert!(!explanation.diff.is_empty());
    let replay = explanation.replay.unwrap();
    assert_eq!(replay.title, "Your moves (moves 2461 to 2590)");
    let mistake = &replay.frames[replay.mistake.unwrap().frame];
    assert_eq!(mistake.caption, "move 2590: not legal");
}

/// Three distinct letters, often those that mean something to the readers.
fn letters() -> impl Strategy<Value = Vec<char>> {
    "([!-~]|[xXoOsSeE_012:|,>.]){3}"
        .prop_map(|text| text.chars().collect::<Vec<char>>())
        .prop_filter("distinct", |it| {
            it[0] != it[1] && it[1] != it[2] && it[0] != it[2]
        })
}

/// `positions` with the one at `index` dropped, repeated or changed in one cell.
fn spoiled(
    mut positions: Vec<String>,
    (way, index, cell): (u8, usize, usize),
    letter: &str,
) -> Vec<String> {
    let index = index % positions.len();
    match way {
        0 => drop(positions.remove(index)),
        1 => positions.insert(index, positions[index].clone()),
        2 => positions.reverse(),
        3 => {
            let cells = positions[index].match_indices(|it: char| !it.is_whitespace());
            let (at, _) = cells.cycle().nth(cell).unwrap();
            positions[index].replace_range(at..=at, letter);
        }
        _ => {}
    }
    positions
}

fn respelled(text: &str, built_in: &str, letters: &[char]) -> String {
    let letter = |it| built_in.find(it).map_or(it, |index| letters[index]);
    text.chars().map(letter).collect()
}

fn table(names: &[&str], letters: &[char]) -> String {
    let key = |(name, letter): (_, &char)| format!("letters.{name} = {:?}\n", letter.to_string());
    names.iter().zip(letters).map(key).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn other_letters_keep_a_frog_verdict(
        letters in letters(),
        (frogs, toads) in (1..=3, 1..=3),
        spoil in (0..6_u8, 0..50_usize, 0..9_usize),
        letter in "[xo_]",
        has_prompts: bool,
        ending in prop::sample::select(&["\n", "\n\n", " \r\n"][..]),
    ) {
        let (keys, opening) = match has_prompts {
            true => ("prompts = ['Frogs: ', 'Toads: ']\n", "Frogs: Toads: "),
            false => ("prompts = []\n", ""),
        };
        let input = format!("{frogs} {toads}");
        let usual = case("frog", keys, &input);
        let other = case("frog", &(table(&["frog", "toad", "empty"], &letters) + keys), &input);
        let states = spoiled(usual.as_puzzle().unwrap().positions(&usual.answer().unwrap()), spoil, &letter).join(ending);
        let usual = judged(&*usual, &format!("{opening}{states}"));
        let other = judged(&*other, &format!("{opening}{}", respelled(&states, "xo_", &letters)));
        prop_assert_eq!((other.label(), other.step), (usual.label(), usual.step), "{}", other.message);
    }

    #[test]
    fn other_letters_keep_a_spider_verdict(
        letters in letters(),
        (size, bits) in (1..=4_usize, any::<u16>()),
        spoil in (0..6_u8, 0..50_usize, 0..15_usize),
        letter in "[se]",
        ending in prop::sample::select(&["\n", "", "\n\n"][..]),
    ) {
        let field = Field::new(size, u128::from(bits) % (1 << (size * (size + 1) / 2))).unwrap();
        let usual = case("spider", "", &field.input());
        let input = respelled(&field.input(), "se", &letters);
        let other = case("spider", &table(&["spider", "empty"], &letters), &input);
        prop_assert_eq!(other.input_text(), input);
        let play = field.solve().unwrap().unwrap_or(vec![field]);
        let fields = spoiled(play.iter().rev().map(Field::to_string).collect(), spoil, &letter).join(ending);
        let message = "No ideal field!\n";
        for (fields, respelled) in [(&*fields, &*respelled(&fields, "se", &letters)), (message, message)] {
            let (usual, other) = (judged(&*usual, fields), judged(&*other, respelled));
            prop_assert_eq!((other.label(), other.step), (usual.label(), usual.step), "{}", other.message);
        }
    }
}
