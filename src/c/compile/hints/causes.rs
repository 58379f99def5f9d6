//! The causes that one error shows by itself: a header, a name or a character.

use super::super::diagnostics::{is_error, quoted, undefined_name};
use super::super::workspace::{file_of, line_name, line_of};
use super::{lists, names, short};
use crate::c::lex::{TokenKind, tokens};
use crate::c::source::Source;
use crate::outcome::{Diagnostic, Hint, HintName};

/// How many errors are looked into.
const MOST_ERRORS: usize = 20;

const MATH_FUNCTIONS: &str = "sqrt cbrt pow exp exp2 log log2 log10 floor ceil round lround \
    llround trunc rint fmod fabs fmax fmin hypot sin cos tan asin acos atan atan2 sinh cosh tanh";
const COMMON_HEADERS: &str = "stdio.h stdlib.h string.h stdbool.h ctype.h math.h";
const WINDOWS_HEADERS: &str = "conio.h windows.h stdafx.h pch.h tchar.h crtdbg.h";
const DOS_HEADERS: &str = "dos.h io.h process.h direct.h graphics.h";
const WINDOWS_FUNCTIONS: &str = "getch _getch getche _getche kbhit _kbhit clrscr gotoxy Sleep \
    itoa _itoa strrev strlwr strupr stricmp _stricmp strcmpi";
const CHECKED_FUNCTIONS: &str = "scanf_s sscanf_s fscanf_s printf_s sprintf_s fprintf_s strcpy_s \
    strncpy_s strcat_s memcpy_s fopen_s gets_s";
const CPP_HEADERS: &str = "iostream iostream.h cstdio cstdlib cstring cmath string vector algorithm iomanip \
    fstream sstream array map set stack queue bits/stdc++.h";
const CPP_WORDS: &str = "cout cin endl std using namespace class template";

/// What word processors and web pages put in place of plain characters, in UTF-8 and in the
/// Windows code pages.
const CURLY_QUOTES: (&str, &[u8]) = ("‘’“”„", b"\x91\x92\x93\x94");

pub fn causes<'a>(source: &Source, found: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Hint> {
    let errors = found
        .into_iter()
        .filter(|it| is_error(it))
        .take(MOST_ERRORS);
    let hint = |error: &Diagnostic| {
        let (name, message) = cause(source, error)?;
        Some(Hint {
            place: error.place.clone(),
            ..short(name, &message)
        })
    };
    errors.filter_map(hint).collect()
}

fn cause(source: &Source, error: &Diagnostic) -> Option<Cause> {
    let at = line_name(source, &error.place).unwrap_or_else(|| "the program".to_owned());
    let is_quoted = !error
        .place
        .source_line
        .as_deref()
        .unwrap_or_default()
        .contains('<');
    odd_character(source, error, &at)
        .or_else(|| Some(header(missing_header(&error.message)?, is_quoted, &at)))
        .or_else(|| undefined(source, error, &at))
        .or_else(|| undeclared(source, error, &at))
}

/// A hint's name and its message.
type Cause = (HintName, String);

fn missing_header(message: &str) -> Option<&str> {
    let clang = || quoted(message.split_once(" file not found")?.0);
    let gcc = message.strip_suffix(": No such file or directory");
    gcc.or_else(clang)
}

/// The cause behind a missing header. One in quotes is the student's own, unless it is famous.
fn header(name: &str, is_quoted: bool, at: &str) -> Cause {
    let lowercase = name.trim().to_lowercase();
    let distance = |known: &&str| strsim::damerau_levenshtein(known, &lowercase);
    let near = COMMON_HEADERS.split(' ').min_by_key(distance);
    let near = near.filter(|known| *known != name && distance(known) <= usize::from(!is_quoted));
    if lists(WINDOWS_HEADERS, &lowercase) || !is_quoted && lists(DOS_HEADERS, &lowercase) {
        let advice = "Remove that line, and any call that needs it, such as getch() or clrscr()";
        let message = format!("{at} includes {name}, which exists only on Windows. {advice}");
        (HintName::WindowsOnly, message)
    } else if lists(CPP_HEADERS, name) {
        cpp(&format!("{at} includes <{name}>"))
    } else if let Some(near) = near {
        let message = format!("{at} includes {name}, which does not exist. Write <{near}>");
        (HintName::MisspeltHeader, message)
    } else {
        let message = format!(
            "{at} includes {name}, which is neither a standard header nor in the submission. \
             Hand it in under exactly that name and include it in quotes, or move what it holds \
             into the C file"
        );
        (HintName::MissingHeader, message)
    }
}

fn cpp(evidence: &str) -> Cause {
    let advice = "The file is compiled as C: use <stdio.h>, printf and scanf";
    (
        HintName::CppInC,
        format!("{evidence}, which is C++. {advice}"),
    )
}

/// The cause behind a function that the linker could not find.
fn undefined(source: &Source, error: &Diagnostic, at: &str) -> Option<Cause> {
    let name = undefined_name(error)?;
    let is_math = |name| lists(MATH_FUNCTIONS, name);
    if name == "main" {
        let message = "the file has no function called main, where a C program starts. Check its \
            spelling, and that it is not inside a comment";
        Some((HintName::NoMain, message.to_owned()))
    } else if is_math(name) || name.strip_suffix(['f', 'l']).is_some_and(is_math) {
        let message = format!(
            "{at} calls {name}, which needs the math library, but the course's compile command \
             has no -lm. Work the value out without <math.h>"
        );
        Some((HintName::MissingLm, message))
    } else {
        foreign_function(name, at).or_else(|| {
            let usual = "Check its spelling; only one C file is compiled, and an inline function must also be static";
            let near = names::nearest_function(source, name, &error.place);
            let advice = near.as_deref().unwrap_or(usual);
            let message = format!("{at} uses {name}, which is not defined in the file. {advice}");
            Some((HintName::UndefinedName, message))
        })
    }
}

fn foreign_function(name: &str, at: &str) -> Option<Cause> {
    if lists(CHECKED_FUNCTIONS, name) {
        let plain = name.trim_end_matches("_s").replace("gets", "fgets");
        let message = format!("{at} calls {name}, which only Visual Studio has. Use {plain}");
        return Some((HintName::ScanfS, message));
    }
    let message = format!("{at} calls {name}, which exists only on Windows. Do without it");
    lists(WINDOWS_FUNCTIONS, name).then_some((HintName::WindowsOnly, message))
}

/// The cause behind a name that the compiler does not know.
fn undeclared(source: &Source, error: &Diagnostic, at: &str) -> Option<Cause> {
    let message = &error.message;
    let name = quoted(message)?;
    let signs = [
        "undeclared",
        "unknown type name",
        "implicit declaration",
        "implicitly declaring",
    ];
    if !signs.iter().any(|sign| message.contains(sign)) {
        None
    } else if lists(CPP_WORDS, name) {
        Some(cpp(&format!("{at} uses '{name}'")))
    } else if lists("bool true false", name) {
        let message = format!("{at} uses {name}, which needs #include <stdbool.h> at the top");
        Some((HintName::MissingStdbool, message))
    } else if message.contains("function '") {
        foreign_function(name, at).or_else(|| {
            let usual = "Check its spelling, then add its #include or, if it is your own, a prototype above that line";
            let near = names::nearest_function(source, name, &error.place);
            let message = format!("{at} calls {name} before it is declared. {}", near.as_deref().unwrap_or(usual));
            Some((HintName::UndeclaredFunction, message))
        })
    } else if message.contains("label") || message.contains("(in the system's") {
        None
    } else {
        let usual = "Check its spelling, or declare it above that line";
        let advice = names::advice(source, name, &error.place);
        let advice = advice.as_deref().unwrap_or(usual);
        Some((
            HintName::UndeclaredName,
            format!("{at} uses {name}, which is not declared there. {advice}"),
        ))
    }
}

/// A character outside ASCII, on the error's line, where the compiler takes it for code.
fn odd_character(source: &Source, error: &Diagnostic, at: &str) -> Option<Cause> {
    let file = file_of(source, &error.place)?;
    let line = error.place.line?;
    if line_of(file, line)?.is_ascii() {
        return None;
    }
    let on_line = tokens(&file.text).take_while(|token| token.line <= line);
    let code = on_line.filter(|token| token.line == line && token.kind != TokenKind::Literal);
    let mut odd = None;
    for chunk in code.flat_map(|token| token.text.utf8_chunks()) {
        let (quotes, legacy_quotes) = CURLY_QUOTES;
        if chunk.valid().contains(|it| quotes.contains(it))
            || chunk.invalid().iter().any(|it| legacy_quotes.contains(it))
        {
            let message = format!(
                "{at} has curly quotes, as a word processor or a PDF makes them. Type them again \
                 as plain \" or ' in a code editor"
            );
            return Some((HintName::CurlyQuotes, message));
        }
        // The compiler accepts letters of any alphabet in a name, but only in UTF-8.
        let is_odd = |it: &char| !it.is_ascii() && !it.is_alphanumeric();
        let character = chunk.valid().chars().find(is_odd);
        let character = character.map(|it| format!("the character U+{:04X}", u32::from(it)));
        let byte = chunk.invalid().first();
        odd = odd.or(character);
        odd = odd.or(byte.map(|byte| format!("the byte 0x{byte:02X}")));
    }
    let message = format!(
        "{at} has {}, which is not part of C and may be invisible. It often comes with pasted \
         text: type the line again with plain ASCII characters",
        odd?
    );
    Some((HintName::StrayCharacter, message))
}
