//! Passes a source whose tokens cannot break a rule, without running the preprocessor.
//!
//! That run is the largest cost of checking the rules, and most sources have no forbidden name and
//! no `][` at all. Nothing here ever fails a source: at the least doubt, the full check decides.

use std::collections::HashSet;

use super::program::RuleOutcome;
use super::{arrays, library};
use crate::c::lex::{Token, TokenKind, tokens};
use crate::c::source::Source;
use crate::outcome::{Rule, RuleCheck};

/// Headers with no macro that hides a forbidden call or an array.
const HARMLESS_HEADERS: [&str; 14] = [
    "assert", "ctype", "errno", "float", "limits", "locale", "math", "stdbool", "stddef", "stdint",
    "stdio", "stdlib", "string", "time",
];

/// The starts of the compiler flags that add no macro and no header of the course's.
const HARMLESS_FLAGS: [&str; 8] = [
    "-fpermissive",
    "-W",
    "-O",
    "-g",
    "-l",
    "-std=",
    "-pedantic",
    "-ansi",
];

/// A pass for each of `rules`, or `None` if they need the full check. `command` is the course's
/// compile command.
pub fn passes(command: &[String], source: &Source, rules: &[Rule]) -> Option<Vec<RuleCheck>> {
    if !is_plain_command(command) {
        return None;
    }
    let code = PlainCode::read(&source.main.text)?;
    let pass = |&rule| Some(RuleOutcome::pass(code.pass_message(rule)?).into_check(rule, source));
    rules.iter().map(pass).collect()
}

/// Whether `command` calls a compiler directly, and gives it no code but the student's.
fn is_plain_command(command: &[String]) -> bool {
    let is_harmless = |word: &String| {
        let is_flag = HARMLESS_FLAGS.iter().any(|start| word.starts_with(start));
        // `-Wp,` passes any flag on to the preprocessor.
        matches!(word.as_str(), "-o" | "{program}" | "{source}") || is_flag && !word.contains(',')
    };
    command.split_first().is_some_and(|(tool, arguments)| {
        matches!(tool.as_str(), "gcc" | "cc" | "clang") && arguments.iter().all(is_harmless)
    })
}

/// A file that only includes harmless headers and defines macros that make no new names.
struct PlainCode<'a> {
    /// Every name and keyword, those in macros too.
    words: HashSet<&'a [u8]>,
    /// Whether each `[` follows a name directly, also once the macros are expanded.
    has_only_single_brackets: bool,
}

impl<'a> PlainCode<'a> {
    /// `None` if `text` is not plain.
    fn read(text: &'a [u8]) -> Option<Self> {
        let all: Vec<Token<'a>> = tokens(text).collect();
        if may_lex_differently(text) || all.iter().any(can_hide_code) {
            return None;
        }
        let mut macros = HashSet::new();
        let mut has_only_single_brackets = true;
        for line in all.chunk_by(|_, next| !next.starts_line) {
            let is_directive = line[0].is("#");
            match line {
                [_, define, name, ..] if is_directive && define.is("define") => {
                    macros.insert(name.text);
                }
                _ if is_directive && !includes_harmless_header(line) => return None,
                _ => {}
            }
            let is_name = |it: &Token<'_>| it.kind == TokenKind::Word && !macros.contains(it.text);
            let follows_name = |at: usize| !is_directive && line[..at].last().is_some_and(is_name);
            let mut brackets = (0..line.len()).filter(|&at| line[at].is("["));
            has_only_single_brackets &= brackets.all(follows_name);
        }
        let words = all.iter().filter(|it| it.kind == TokenKind::Word);
        Some(Self {
            words: words.map(|it| it.text).collect(),
            has_only_single_brackets,
        })
    }

    /// The message of the full check, if the code cannot break `rule`.
    fn pass_message(&self, rule: Rule) -> Option<&'static str> {
        let ban = match rule {
            Rule::NoDynamicMemory => library::DYNAMIC_MEMORY,
            Rule::NoFileIo => library::FILE_IO,
            Rule::No2dArrays => return self.has_only_flat_arrays().then_some(arrays::NO_2D_ARRAY),
            Rule::FileName | Rule::Recursion | Rule::Uses2dArray | Rule::Banned | Rule::NoLeaks => {
                return None;
            }
        };
        (!self.words.iter().any(|word| ban.lists(word))).then_some(ban.pass_message)
    }

    fn has_only_flat_arrays(&self) -> bool {
        // With `typedef char Row[9]`, single brackets are enough for an array of arrays.
        let type_makers = ["typedef", "typeof", "typeof_unqual", "struct", "union"];
        let makes_types = (type_makers.iter()).any(|word| self.words.contains(word.as_bytes()));
        self.has_only_single_brackets && !makes_types
    }
}

/// Whether gcc may split `text` into other tokens than our lexer does.
fn may_lex_differently(text: &[u8]) -> bool {
    (0..text.len()).any(|at| match text[at..] {
        // A trigraph, a raw string, and what C89 reads as `/` and the start of a comment.
        [b'?', b'?', ..] | [b'R', b'"', ..] | [b'/', b'/', b'*', ..] => true,
        // A continued line can join two halves of a name.
        [b'\\', next, ..] => next <= b' ',
        // A carriage return alone ends a line.
        [b'\r', next, ..] => next != b'\n',
        _ => false,
    })
}

/// Whether `token` pastes names together, stands for `[` or `#`, or may start assembly code, an
/// attribute or a built-in function.
fn can_hide_code(token: &Token<'_>) -> bool {
    token.is_any(&["##", "<:", "%:", "asm"]) || token.text.starts_with(b"_")
}

/// Whether the directive `line` is like `#include <stdio.h>`.
fn includes_harmless_header(line: &[Token<'_>]) -> bool {
    let words: Vec<&[u8]> = line.iter().map(|token| token.text).collect();
    matches!(words[..], [b"#", b"include", b"<", _, b".", b"h", b">"])
        && line[3].is_any(&HARMLESS_HEADERS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes_unseen(text: &str, rule: Rule) -> bool {
        PlainCode::read(text.as_bytes()).is_some_and(|code| code.pass_message(rule).is_some())
    }

    #[test]
    fn an_ordinary_source_needs_no_preprocessor() {
        let text = "#include <stdio.h>\r\n#define MAX(a, b) (a > b ? a : b)\r\n#define N 9\n\
            char row[N]; // the free cell\nint main() { puts(\"open [x][y]\\n\"); row[row[0]]++; }";
        for rule in [Rule::NoDynamicMemory, Rule::NoFileIo, Rule::No2dArrays] {
            assert!(passes_unseen(text, rule), "{rule:?}");
        }
        assert!(!passes_unseen(text, Rule::Recursion));
    }

    #[test]
    fn whatever_may_hide_a_call_gets_the_full_check() {
        for text in [
            "free(p);",
            "#define NEW malloc\n",
            "#define NEW mal ## loc\n",
            "#include \"course.h\"\n",
            "#include <course.h>\n",
            "mal\\\nloc(1);",
            "mal??/\nloc(1);",
            "__builtin_malloc(1);",
            "asm(\"call malloc\");",
            "R\"(\")\"; malloc(1); //\"",
            "1 //**/ (int) malloc(1);",
            "// a\rmalloc(1);",
        ] {
            assert!(!passes_unseen(text, Rule::NoDynamicMemory), "{text}");
        }
    }

    #[test]
    fn whatever_may_be_an_array_of_arrays_gets_the_full_check() {
        for text in [
            "int a[2] /* b */ [2];",
            "int (*a)[2];",
            "int a<:2:><:2:>;",
            "typedef int Row[2]; Row a[2];",
            "struct { int a[2]; } b[2];",
            "#define ROW a[2]\nint ROW;",
            "#define NOTHING\nint a[2] NOTHING [2];",
            "int a[2]\n#define B b\n[2];",
            "int a[2]\n#if 0\nb[1]\n#endif\n;",
        ] {
            assert!(!passes_unseen(text, Rule::No2dArrays), "{text}");
        }
    }

    #[test]
    fn a_command_that_can_add_code_gets_the_full_check() {
        let is_plain = |start: &str| {
            let command = format!("{start} {{source}} -o {{program}}");
            is_plain_command(&command.split(' ').map(str::to_owned).collect::<Vec<_>>())
        };
        assert!(is_plain("gcc -Wall -std=c99 -O2 -lm"));
        for start in [
            "gcc -DA=fopen",
            "gcc -Wp,-DA",
            "gcc -I/a",
            "gcc @flags",
            "./gcc",
        ] {
            assert!(!is_plain(start), "{start}");
        }
    }
}
