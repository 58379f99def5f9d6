//! The verdict and the explanation for what programs really print.

mod explanations;
mod verdicts;

use grader_reference::spider::{self, Field};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Spider;
use crate::outcome::Verdict;
use crate::trial::Case;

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
    Spider::default().read_case(input).unwrap()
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
