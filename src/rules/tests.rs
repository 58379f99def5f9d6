//! Properties of the analysis. Real compilers check it in `tests/cli/source.rs`.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::intake::SourceFile;

fn recursion_in(text: &str) -> Option<RuleCheck> {
    let source = Source {
        main: SourceFile::new("a.c", text.as_bytes()),
        name: None,
        includes: Vec::new(),
    };
    let listing = plain::listing(&source.main.text, &[])?;
    judge(&listing, &source, &[Rule::Recursion]).pop()
}

fn expanded(text: &str) -> Option<String> {
    let items = plain::listing(text.as_bytes(), &[])?.items;
    Some(items.iter().map(|item| item.spelling()).collect())
}

#[test]
fn plain_macros_are_expanded_and_the_rest_is_left_to_the_preprocessor() {
    let macros = "#define N (M+1)\n#define M 2\n#define ADD(a, b) a+b*N\n#define NONE() 0\n";
    let with = |code| expanded(&format!("{macros}{code}"));
    assert_eq!(
        with("ADD(f(1,M),ADD(b,a))").unwrap(),
        "f(1,2)+b+a*(2+1)*(2+1)"
    );
    assert_eq!(with("NONE()\n#define M 3\nN \"N\"").unwrap(), "0(3+1)\"N\"");
    for code in [
        "ADD;",
        "#define M M\nN",
        "#define S(a) #a",
        "#define V(...) 0",
        "#if 0\n#endif",
        "#include \"stdio.h\"",
        "#include <iso646.h>",
        "// a \\\nb",
        "// a ??/\nb",
    ] {
        assert_eq!(with(code), None, "{code}");
    }
    assert!(plain::listing(b"N", &["-DN=1".to_owned()]).is_none());
}

#[test]
fn nesting_that_would_overwhelm_the_parser_is_reviewed() {
    for (open, core, close) in [
        ("(", "1", ")"),
        ("- ", "1", ""),
        ("1+", "1", ""),
        ("a?b,", "1", ":c"),
        ("sizeof(int[", "1", "])"),
        ("(int){", "1", "}"),
        ("{", "", "}"),
        ("struct{", "int a;", "}b;"),
        ("int f(", "int", ")"),
        ("if(a){}else ", "1", ""),
        ("if(a)b,c;else ", "1", ""),
        ("if(a)do b;while(c);else ", "1", ""),
        ("do ", "a;", "while(b);"),
        ("case 1:", "1", ""),
    ] {
        let (opens, closes) = (open.repeat(5000), close.repeat(5000));
        let check = recursion_in(&format!("int main(){{ {opens}{core}{closes}; }}")).unwrap();
        assert_eq!(check.result, RuleResult::Review, "{open}");
        assert!(check.message.contains("too deeply nested"), "{open}");
    }
}

#[test]
fn the_deepest_program_within_the_budget_fits_on_the_stack() {
    for (open, close, depth) in [("- ", "", 3900), ("{", "}", 3900), ("(", ")", 500)] {
        let (opens, closes) = (open.repeat(depth), close.repeat(depth));
        let core = if open == "{" { "main();" } else { "main()" };
        let check = recursion_in(&format!("int main(){{ {opens}{core}{closes}; }}")).unwrap();
        assert_eq!(check.result, RuleResult::Pass, "{open}: {}", check.message);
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
        prop_assert_eq!(recursion_in(&text).unwrap().result, expected, "{}", text);
    }

    #[test]
    fn no_text_makes_the_analysis_panic(
        before in vec(select(PIECES.split(' ').collect::<Vec<_>>()), 0..6),
        inside in vec(select(PIECES.split(' ').collect::<Vec<_>>()), 0..12),
    ) {
        let text = format!("{} int main() {{ {} }}", before.join(" "), inside.join(" "));
        if let Some(check) = recursion_in(&text) {
            prop_assert!(!check.message.contains("could not be analysed"), "{}", text);
        }
    }
}
