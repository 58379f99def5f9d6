use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Compare::{Exact, Lines, Tokens};
use super::spot::is_space;
use super::*;
use crate::c::source::Source;
use crate::outcome::DiffLine;
use crate::trial::FixedText;

fn by(compare: Compare) -> Comparison {
    Comparison {
        compare,
        tolerance: None,
    }
}

impl Comparison {
    /// With no input, and no source.
    fn judged(&self, output: &[u8], answer: &[u8]) -> Judgement {
        self.judge(output, answer, Circumstances::default())
    }
}

fn words(text: &[u8]) -> Vec<&[u8]> {
    text.split(|&it| is_space(it))
        .filter(|it| !it.is_empty())
        .collect()
}

/// The verdict as the manual words it, for texts of fixed words.
fn model(compare: Compare, output: &[u8], answer: &[u8]) -> Option<Fault> {
    fn lines(text: &[u8]) -> Vec<&[u8]> {
        spot::trim_end(text)
            .split(|&it| it == b'\n')
            .map(spot::trim_end)
            .collect()
    }
    let letters = |text| words(text).concat().to_ascii_lowercase();
    let is_same = match compare {
        Exact => output == answer,
        Lines => lines(output) == lines(answer),
        Tokens => words(output) == words(answer),
    };
    match () {
        _ if is_same => None,
        _ if letters(output) == letters(answer) => Some(Fault::Layout),
        _ if words(output).is_empty() => Some(Fault::NoOutput),
        _ => Some(Fault::Mismatch),
    }
}

/// Two texts of `pieces` that mostly agree.
fn near_texts(pieces: &'static [&'static [u8]]) -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    let piece = || prop::sample::select(pieces);
    let pair = prop_oneof![4 => piece().prop_map(|it| (it, it)), 1 => (piece(), piece())];
    prop::collection::vec(pair, 0..10).prop_map(|pairs| {
        let (one, other): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        (one.concat(), other.concat())
    })
}

fn any_compare() -> impl Strategy<Value = Compare> {
    prop::sample::select(&[Exact, Lines, Tokens][..])
}

/// The diff, with its marks in brackets.
fn drawn(comparison: Comparison, output: &[u8], answer: &[u8]) -> String {
    let explanation = comparison.explain(output, answer);
    let line = |(index, line): (usize, &DiffLine)| {
        let (sign, text) = match line {
            DiffLine::Same(text) => (' ', text.clone()),
            DiffLine::Printed(text) => ('-', text.clone()),
            DiffLine::Expected(text) => ('+', text.clone()),
            DiffLine::Skipped(count) => ('…', count.to_string()),
        };
        match explanation.marked(index) {
            Some([before, mark, after]) => format!("{sign}{before}[{mark}]{after}"),
            None => format!("{sign}{text}"),
        }
    };
    explanation
        .diff
        .iter()
        .enumerate()
        .map(line)
        .collect::<Vec<_>>()
        .join("|")
}

/// The hint for a program whose runs are these outputs and answers.
fn hint(comparison: Comparison, runs: &[(&[u8], &[u8])]) -> Option<Hint> {
    let judgements: Vec<_> = runs
        .iter()
        .map(|it| comparison.judged(it.0, it.1))
        .collect();
    let runs = runs.iter().zip(&judgements);
    let seen = runs.map(|(&(output, answer), judgement)| Observation {
        case: "case",
        input: "".into(),
        answer,
        judgement,
        output,
    });
    comparison.hints(&seen.collect::<Vec<_>>()).pop()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_verdict_is_that_of_the_plain_model(
        (output, answer) in near_texts(&[b"", b" ", b"\n", b"\t", b"\r", b"ab", b"Ab", b"ba"]),
        compare in any_compare(),
    ) {
        prop_assert_eq!(by(compare).judged(&output, &answer).fault, model(compare, &output, &answer));
    }

    #[test]
    fn numbers_are_the_same_within_the_tolerance(
        thousandths in prop::collection::vec((-4000..4000_i64, -50..50_i64), 1..4),
        compare in any_compare(),
    ) {
        let (mut output, mut answer, mut is_near) = (String::new(), String::new(), true);
        for (wanted, error) in thousandths {
            output += &format!("{:.3}\n", (wanted + error) as f64 / 1000.0);
            answer += &format!("{:?}\n", wanted as f64 / 1000.0);
            is_near &= 100 * error.abs() <= wanted.abs().max(1000);
        }
        let comparison = Comparison { compare, tolerance: Some(0.01.into()) };
        let verdict = comparison.judged(output.as_bytes(), answer.as_bytes()).verdict;
        prop_assert_eq!(verdict, if is_near { Verdict::Accepted } else { Verdict::WrongAnswer });
    }

    #[test]
    fn every_wrong_output_gets_a_mark_and_a_message_that_quotes_something(
        (output, answer) in near_texts(&[b"", b" ", b"\n", b"a", b"A:", b"1", b".5", b"-", b"e", b"\xC3\xA7", b"\xC3", b"\x1B"]),
        compare in any_compare(),
        tolerance in prop::option::of(Just(Tolerance::from(0.5))),
    ) {
        let comparison = Comparison { compare, tolerance };
        let judgement = comparison.judged(&output, &answer);
        let explanation = comparison.explain(&output, &answer);
        let is_marked = (0..explanation.diff.len()).any(|it| explanation.marked(it).is_some());
        prop_assert_eq!(is_marked, judgement.verdict != Verdict::Accepted);
        let hint = hint(comparison, &[(&output, &answer)]).map(|it| it.message);
        for said in hint.iter().chain([&judgement.message]) {
            prop_assert!(!said.contains("\"\"") && !said.contains(char::is_control), "{}", said);
        }
    }
}

#[test]
fn a_tolerance_is_for_numbers_alone() {
    let near = Comparison {
        compare: Lines,
        tolerance: Some(0.1.into()),
    };
    for (output, answer, is_right) in [
        ("1.1", "1.0", true),
        ("1e3", "1050.0", true),
        ("1001", "1000", false),
        ("1000.2", "1000", false),
        ("n=1000.2", "n=1000", false),
        ("1000.00", "1000", true),
        ("1e3", "1000", true),
        ("-nan", "NaN", true),
        ("x=INF,", "x=inf,", true),
        ("infinity", "inf", true),
        ("-inf", "inf", false),
        ("INFO", "info", false),
        ("5.", "5.0", true),
        ("5.0", "5.", true),
        ("It is 5.", "It is 5.0.", true),
        ("It is 5", "It is 5.", false),
        ("-0.00", "0", true),
        ("x=0.55, y", "x=0.5, y", true),
        ("nan", "1.0", false),
        ("inf", "1e308", false),
        ("1.5x", "1.5", false),
        ("12:31", "12:30", false),
        ("-2.0", "2.0", false),
    ] {
        assert_eq!(
            near.accepts(output.as_bytes(), answer.as_bytes()),
            is_right,
            "{output}"
        );
    }
}

#[test]
fn each_kind_of_tolerance_can_stand_alone() {
    let accepts = |absolute, relative, output: &str, answer: &str| {
        let (compare, tolerance) = (Lines, Some(Tolerance { absolute, relative }));
        Comparison { compare, tolerance }.accepts(output.as_bytes(), answer.as_bytes())
    };
    assert!(accepts(0.01, 0.0, "0.005", "0.001") && !accepts(0.0, 0.01, "0.005", "0.001"));
    assert!(accepts(0.0, 0.01, "1001.0", "1000.0") && !accepts(0.01, 0.0, "1001.0", "1000.0"));
}

#[test]
fn layout_is_a_slip_in_fixed_text_and_never_in_what_is_worked_out() {
    let tree = "  *\n ***\n*****\n";
    // What the program has in quotes, the input, the output, the answer, and whether that is a slip.
    for (quoted, input, output, answer, is_slip) in [
        (r#""result: %s\n""#, "hi", "result: HI", "Result: HI", true),
        (r#""Result: %s\n""#, "hi", "Result: hi", "Result: HI", false),
        (r#""even" "odd""#, "4", "even", "Even", true),
        (r#""%d Day%s""#, "2", "2 Days", "2 days", true),
        (r#""ÇİFT Ü""#, "2", "Ü", "ü", true),
        ("'b'", "85", "b", "B", true),
        ("'a' 'z'", "a", "a", "A", false),
        (r#""%x""#, "255", "ff", "FF", false),
        (r#""%c""#, "Abc", "bcd", "Bcd", false),
        (r#""%d%d""#, "9", "12", "1 2", false),
        (r#""%d %d""#, "9", "1 23", "12 3", false),
        (r#""%d%d""#, "9", "1-2", "1 -2", false),
        (r#""%d - %d""#, "9", "1 - 2", "1-2", true),
        (r#""%d\n%d""#, "9", "1\n2", "1 2", true),
        (r#""%d,%d""#, "9", "1,2", "1, 2", true),
        (r#""Total%dcm""#, "9", "Total5cm", "Total 5 cm", true),
        (r#""Hi%s""#, "Bo", "HiBo", "Hi Bo", true),
        (r#""%s%s""#, "b a", "ab", "a b", false),
        ("'*'", "3", "*\n***\n*****\n", tree, false),
        ("'*'", "3", "   *\n  ***\n *****\n", tree, false),
        ("'*'", "3", "\n  *\n ***\n\n*****\n", tree, true),
        ("'*'", "2", "***", "*\n**", false),
        ("'*'", "3", "***\n**\n***", "***\n* *\n***", false),
        ("", "3", "333\n33 \n333", "333\n3 3\n333", false),
        ("", "4", "3333\n3 3\n3333", "3333\n3  3\n3333", false),
        ("'*'", "2", "*-\n-*", "* -\n- *", true),
        (r#""%d ""#, "2", "1\n1 2 1", "  1\n1 2 1", false),
        (r#""%d %d""#, "9", "9 81\n10 100", "  9  81\n 10 100", true),
        (r#""====\n%d""#, "9", "====\n3", "  ====\n3", true),
        (
            r#""1. Add\nBye""#,
            "9",
            "1. Add\nBye",
            "  1. Add\nBye",
            true,
        ),
        ("", "a  b\n", "a  b\n", "a b\n", false),
        (r#""Out: ""#, "a b", "Out: a b", "Out: a\nb", false),
        ("", "1 2\n", "1 2\n", "1\n2\n", false),
        (r#""%d %d""#, "1 2\n", "1 2\n", "1\n2\n", true),
        ("", "a b", "a b", "a b\n", true),
        (r#""%.2f""#, "0", "x=-0.00", "x=0.00", true),
        (r#""%.2f""#, "0", "0.00 1", "-0.00 1", true),
        (r#""%.2f""#, "0", "-0.01", "0.01", false),
    ] {
        let fixed_text = FixedText::of(&Source::single("a.c", quoted.into()));
        let circumstances = Circumstances {
            input: input.as_bytes(),
            fixed_text: Some(&fixed_text),
        };
        let judged = by(Exact).judge(output.as_bytes(), answer.as_bytes(), circumstances);
        let fault = if is_slip {
            Fault::Layout
        } else {
            Fault::Mismatch
        };
        assert_eq!(judged.fault, Some(fault), "{output:?}: {}", judged.message);
    }
}

#[test]
fn white_space_is_named_in_words() {
    for (output, answer, says) in [
        (
            "1 \n  2",
            "1\n  2",
            r#"a space and a newline after "1", where the answer has a newline"#,
        ),
        (
            "\n1",
            "1",
            "a newline at its start, where the answer has none",
        ),
        (
            "1",
            "1\n",
            r#"no newline after "1", where the answer has a newline"#,
        ),
    ] {
        let message = by(Exact)
            .judged(output.as_bytes(), answer.as_bytes())
            .message;
        assert!(message.ends_with(says), "{message}");
    }
}

#[test]
fn a_flood_of_escapes_is_cut_to_a_line() {
    assert!(by(Lines).judged(&[0xFF; 500], b"1").message.len() < 130);
}

#[test]
fn the_first_difference_is_marked_to_the_word() {
    for (compare, output, answer, diff) in [
        (
            Lines,
            "a\nsum 124 ok\n",
            "a\nsum 125 ok\n",
            " a|-sum [124] ok|+sum [125] ok",
        ),
        (Lines, "1 2\n", "1 2 3\n", "-1 2[]|+1 2 [3]"),
        (Lines, "1\n3\n", "1\n2\n3\n", " 1|+[2]| 3"),
        (Lines, "1\n\n3\n", "1\n2\n3\n", " 1|-[(empty line)]|+[2]| 3"),
        (Lines, "a  b\n", "a b\n", "-a[··]b|+a[·]b"),
        (Lines, "x\n", "", "-[x]"),
        (Lines, "", "x\ny\n", "+[x]|+y"),
        (Exact, "5", "5\n", r"-5[]|+5[\n]"),
        (Exact, "5 \n", "5\n", "-5[·]|+5[]"),
        (Tokens, "1\n2\n", "1\n", " 1|-[2]"),
        (Tokens, "1\n", "1\n2\n", " 1|+[2]"),
        (Tokens, "1\n2 4\n", "1 2 3\n", " 1|-2 [4]|+1 2 [3]"),
    ] {
        assert_eq!(
            drawn(by(compare), output.as_bytes(), answer.as_bytes()),
            diff
        );
    }
}

/// A pass that went back over the text would not end.
#[test]
fn huge_texts_give_a_short_message_and_a_short_diff() {
    for (piece, compare) in [("1", Exact), (" ", Lines), ("\n", Lines), ("word ", Tokens)] {
        let start = piece.repeat((1 << 17) / piece.len());
        let (output, answer) = (start.clone() + "x", start + "y");
        let comparison = Comparison {
            compare,
            tolerance: Some(0.1.into()),
        };
        let judgement = comparison.judged(output.as_bytes(), answer.as_bytes());
        assert_eq!(judgement.fault, Some(Fault::Mismatch));
        let diff = drawn(comparison, output.as_bytes(), answer.as_bytes());
        assert!(
            judgement.message.len() < 300 && diff.len() < 300 && diff.contains("y]"),
            "{diff}"
        );
    }
}

#[test]
fn each_slip_has_its_hint() {
    for (output, answer, name, says) in [
        ("5", "5\n", "missing-newline", "lacks only the newline"),
        ("5\n", "5", "extra-newline", "too many"),
        ("1 2 \n3 \n", "1 2\n3\n", "trailing-space", "end of a line"),
        ("ab\0\n", "ab\n", "unprintable-bytes", r"\x00"),
        ("Yes\n", "yes\n", "capitals", r#""Yes" for "yes""#),
        ("x: 2.666667", "x: 2.67\n", "decimals", "with 2 digits"),
        ("Type n: 5\n", "5\n", "extra-prompt", r#""Type n:""#),
        ("n?1\nn?4\n", "1\n4\n", "extra-prompt", r#""n?""#),
        ("5\n", "Sum: 5\n", "missing-text", r#""Sum:""#),
        (
            "1\n2\n",
            "1\n2\n3\n",
            "missing-line",
            r#"the last line of the answer, "3""#,
        ),
        ("0\n1\n", "1\n", "extra-line", r#"the first line, "0""#),
        ("1 2\n", "1\n2\n", "spacing", "line breaks"),
        ("* * \n", "**\n", "spacing", "other spaces"),
    ] {
        let hint = hint(by(Exact), &[(output.as_bytes(), answer.as_bytes())]).expect(name);
        assert_eq!(hint.name.to_string(), name);
        assert!(hint.message.contains(says), "{}", hint.message);
    }
}

#[test]
fn a_wrong_answer_that_only_looks_like_a_slip_gets_no_hint() {
    let programs: [&[(&[u8], &[u8])]; 7] = [
        &[(b" *\n**\n", b"**\n *\n")],
        &[(b"not prime", b"prime"), (b"not prime", b"not prime")],
        &[(b"prime", b"not prime"), (b"prime", b"prime")],
        &[(b"n: -5", b"5")],
        &[(b"2.00", b"2.50")],
        &[(b"2", b"2.67")],
        &[(b"Yes", b"yes"), (b"1", b"2")],
    ];
    for runs in programs {
        assert_eq!(hint(by(Lines), runs).map(|it| it.message), None);
    }
}
