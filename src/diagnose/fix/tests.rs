//! Whatever a student has typed, proposing edits does not fail.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::operators::{self, Vocabulary};
use super::schema;
use crate::c::compile::{SuggestedHeaders, place, repair};
use crate::c::outline::Parsed;
use crate::c::source::{Source, SourceFile};
use crate::course::{Config, Suite};
use crate::outcome::{Diagnostic, Severity};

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
    let parsed = Parsed::new(bytes).unwrap();
    let Some(outline) = parsed.outline() else {
        return;
    };
    let text = outline.text;
    let edits = operators::edits(&outline, vocabulary, &[]);
    assert!(schema::text(&outline, &edits).len() > text.len());
    let mut edits: Vec<_> = edits.into_iter().map(|it| it.splices).collect();
    let source = Source {
        main: SourceFile::new("a.c", bytes),
        name: None,
        includes: Vec::new(),
    };
    let error = Diagnostic {
        severity: Severity::Error,
        place: place(&source.main, line),
        message: "expected expression, and 'n' undeclared".to_owned(),
    };
    let repairs = repair::candidates(&source, &SuggestedHeaders::new(), &error);
    edits.extend(repairs.into_iter().flat_map(|it| it.edits).map(|it| it.1));
    for edit in edits {
        let mut spans: Vec<_> = edit.iter().map(|it| (it.span.start, it.span.end)).collect();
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
    let suite = Suite::configured(&Config::load(None).unwrap(), "frog");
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
