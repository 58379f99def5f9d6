//! Properties of the analysis. Real compilers check it in `tests/cli/source/`.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::c::preprocessed::Preprocessed;

/// `text` must need no preprocessor.
fn recursion_in(text: &str) -> RuleCheck {
    let source = Source::single("a.c", text.into());
    let seen = format!("# 1 \"a.c\"\n{text}");
    let preprocessed = Preprocessed::read(seen.as_bytes(), |_| None, |_| false);
    let student = StudentTokens::read(&preprocessed).unwrap();
    judge(
        &student,
        &source,
        &CourseCode::default(),
        &[Rule::Recursion],
        &[],
    )
    .remove(0)
}

#[test]
fn a_call_is_found_at_any_depth() {
    for (open, core, close) in [
        ("(", "main()", ")"),
        ("- ", "main()", ""),
        ("1+", "main()", ""),
        ("a?b,", "main()", ":c"),
        ("sizeof(int[", "main()", "])"),
        ("(int){", "main()", "}"),
        ("{", "main();", "}"),
        ("struct{", "int a[main()];", "}b;"),
        ("if(a){}else ", "main()", ""),
        ("if(a)do b;while(c);else ", "main()", ""),
        ("do ", "main();", "while(b);"),
        ("case 1:", "main()", ""),
    ] {
        let (opens, closes) = (open.repeat(5000), close.repeat(5000));
        let check = recursion_in(&format!("int main(){{ {opens}{core}{closes}; }}"));
        assert_eq!(check.result, RuleResult::Pass, "{open}: {}", check.message);
    }
}

#[test]
fn a_call_is_never_taken_for_a_type() {
    for statement in [
        "return (f(n)) - 1;",
        "return (f(n)) * (n);",
        "return (f)(n);",
        "return (n * f(n)) & n;",
        "return (T)(f(n)) + (T) - f(n);",
        "return sizeof(T) * f(n);",
        "return sizeof(int) - f(n);",
        "f(n);",
        "f(*p);",
        "n * f(n);",
        "T *q = p + f(n);",
        "T (*q)[f(n)];",
        "for (f(n);;);",
        "switch (n) case 1: p[0, f(n)] = 1;",
    ] {
        let text = format!("typedef int T, *P; P p; T f(T n) {{ {statement} }} main() {{ f(1); }}");
        let check = recursion_in(&text);
        assert_eq!(check.result, RuleResult::Pass, "{text}: {}", check.message);
    }
}

const PIECES: &str = "int main ( ) { } [ ] ; , * = ? : && struct typedef static const if else do \
    while case goto asm __attribute__ sizeof bool a ç \\u00e7 \\U 0 \"a\" ' # define \n <: . @";

proptest! {
    #![proptest_config(Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn recursion_passes_exactly_when_main_reaches_a_cycle(
        calls in vec((0..6_usize, 0..6_usize), 0..9),
    ) {
        let names = ["main", "a", "b", "c", "d", "e"];
        let mut text = String::new();
        for (caller, name) in names.iter().enumerate() {
            let made = calls.iter().filter(|call| call.0 == caller);
            let body: String = made.map(|call| format!("{}();", names[call.1])).collect();
            text += &format!("int {name}() {{ {body} }}\n");
        }
        // Among six functions, only a cycle allows six calls in a row.
        let mut reached = vec![0];
        for _ in names {
            let onward = calls.iter().filter(|call| reached.contains(&call.0));
            reached = onward.map(|call| call.1).collect();
        }
        let expected = if reached.is_empty() { RuleResult::Fail } else { RuleResult::Pass };
        prop_assert_eq!(recursion_in(&text).result, expected, "{}", text);
    }

    #[test]
    fn no_text_makes_the_analysis_panic(
        before in vec(select(PIECES.split(' ').collect::<Vec<_>>()), 0..6),
        inside in vec(select(PIECES.split(' ').collect::<Vec<_>>()), 0..12),
    ) {
        let text = format!("{} int main() {{ {} }}", before.join(" "), inside.join(" "));
        prop_assert_eq!(recursion_in(&text).name, Rule::Recursion);
    }
}
