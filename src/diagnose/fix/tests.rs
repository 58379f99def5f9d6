//! Whatever a student has typed, proposing edits does not fail.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::operators::{self, Vocabulary};
use super::{repairs, schema};
use crate::c::outline::Outline;
use crate::c::parse;
use crate::c::splice;
use crate::course::{Config, Suite};
use crate::outcome::{Diagnostic, Place, Severity};

const PROGRAM: &str = "#include <stdio.h>\n#define N 3 /* ç */\n#define IN(x) ((x) < N)\n\
    struct p { int a, b; };\nstatic int t[N] = {1, 2, 3};\n\
    int f(int sıra, char *s) {\n  int n; char r[N + 1], q[] = \"é\";\n  \
    for (int i = 0; IN(i); i++) if (s[i] == 'x' && n || sıra) n += t[i] / 2; else if (n) break;\n  \
    switch (n) { case 1: n--; default: puts(\"a\" \"b\"); }\n  return f(n - 1, r);\n}\n";

const TYPED: [&[u8]; 12] = [
    b"",
    b"{",
    b"}",
    b"(",
    b"\"",
    b"'",
    b";",
    b"\n#if ",
    b"/*",
    b"\\\n",
    b"\xe7",
    b"\xe2\x80\x9c",
];

/// Proposes all edits of `bytes`, and checks that none overlaps itself or lies outside the text.
fn propose(bytes: &[u8], vocabulary: &Vocabulary, line: usize) {
    let text = splice::readable(bytes);
    let tree = parse::parse(text.as_bytes()).unwrap();
    let Some(outline) = Outline::new(&text, &tree) else {
        return;
    };
    let error = Diagnostic {
        severity: Severity::Error,
        place: Place {
            line: Some(line),
            ..Place::default()
        },
        message: "'n' undeclared".to_owned(),
    };
    let mut edits = operators::edits(&outline, vocabulary, &[]);
    assert!(schema::text(&outline, &edits).len() > text.len());
    edits.extend(repairs::edits(&outline, vocabulary, &error));
    for edit in edits {
        let mut spans: Vec<_> = edit
            .splices
            .iter()
            .map(|it| (it.span.start, it.span.end))
            .collect();
        spans.sort_unstable();
        let offsets = spans.iter().flat_map(|&(start, end)| [start, end]);
        assert!(
            offsets.chain([text.len()]).is_sorted(),
            "{edit:?} in {text}"
        );
    }
}

#[test]
fn any_mangled_program_has_well_formed_edits() {
    let suite = Suite::configured(&Config::load(None).unwrap(), crate::assignment::ALL[0]);
    let vocabulary = Vocabulary::of(&suite.unwrap());
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(40)
    };
    let mangling = (
        0..PROGRAM.len(),
        0..12_usize,
        prop::sample::select(&TYPED[..]),
    );
    proptest!(config, |(manglings in prop::collection::vec(mangling, 0..4), line in 0..14_usize)| {
        let mut bytes = PROGRAM.as_bytes().to_vec();
        for (at, length, typed) in manglings {
            let span = at.min(bytes.len())..bytes.len().min(at + length);
            bytes.splice(span, typed.iter().copied());
        }
        propose(&bytes, &vocabulary, line);
    });
}
