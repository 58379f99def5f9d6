//! Edits for a name or a header that the compiler does not know.

use crate::c::lex::{self, KEYWORDS, TokenKind};
use crate::c::outline::{Outline, parts};
use crate::c::splice::{self, Splice};
use crate::diagnose::fix::edit::{Edit, TestMethod};

/// The names of the standard library that beginners use.
#[rustfmt::skip]
const HEADERS: [(&str, &[&str]); 8] = [
    ("stdio.h", &["printf", "scanf", "puts", "putchar", "getchar", "fgets", "fputs", "fprintf",
        "sprintf", "sscanf", "fflush", "stdin", "stdout", "stderr", "EOF", "FILE", "NULL", "size_t"]),
    ("stdlib.h", &["exit", "abs", "atoi", "malloc", "free", "EXIT_SUCCESS", "EXIT_FAILURE"]),
    ("string.h", &["strlen", "strcmp", "strncmp", "strcpy", "strncpy", "strcat", "strchr", "strstr",
        "memset", "memcpy", "memcmp"]),
    ("stdbool.h", &["bool", "true", "false"]),
    ("ctype.h", &["isalpha", "isdigit", "isspace", "tolower", "toupper"]),
    ("limits.h", &["INT_MAX", "INT_MIN"]),
    ("stdint.h", &["uint8_t", "uint32_t", "uint64_t", "int32_t", "int64_t"]),
    ("assert.h", &["assert"]),
];

/// Headers that only Windows compilers have, and their calls that an answer can do without.
const WINDOWS_HEADERS: [&str; 5] = ["conio.h", "windows.h", "dos.h", "stdafx.h", "pch.h"];
#[rustfmt::skip]
const WINDOWS_CALLS: [&str; 12] = [
    "getch", "_getch", "getche", "_getche", "clrscr", "gotoxy", "textcolor", "delay", "Sleep",
    "system", "SetConsoleOutputCP", "SetConsoleTextAttribute",
];

/// The edits that the names quoted in the compiler's `message` suggest.
pub fn edits(outline: &Outline<'_>, message: &str) -> Vec<Edit> {
    let mut edits = headers(outline, message);
    let quoted = message.split('\'').skip(1).step_by(2);
    let is_name = |it: &&str| {
        let mut tokens = lex::tokens(it.as_bytes());
        tokens.all(|token| token.kind == TokenKind::Word && token.is(it) && !token.is_keyword())
    };
    if let Some(name) = quoted.filter(|it| !it.is_empty()).find(is_name) {
        edits.extend(declarations(outline, name));
        edits.extend(spellings(outline, name));
    }
    let built = |(rank, splices): (u32, Vec<Splice>)| Edit::new(rank, splices, TestMethod::Built);
    edits
        .into_iter()
        .filter(|it| !it.1.is_empty())
        .map(built)
        .collect()
}

fn headers(outline: &Outline<'_>, message: &str) -> Vec<(u32, Vec<Splice>)> {
    let (mut edits, mut foreign) = (Vec::new(), Vec::new());
    for path in outline
        .all("preproc_include")
        .filter_map(|it| it.child_by_field_name("path"))
    {
        let name = outline.of(path).trim_matches(['<', '>', '"']);
        let line = splice::line_start(outline.text, path.start_byte())
            ..splice::line_end(outline.text, path.end_byte());
        if WINDOWS_HEADERS.contains(&name.to_lowercase().as_str()) {
            foreign.push(Splice::delete(outline.text, line));
        } else if message.contains(name) {
            let nearest = crate::text::nearest(name, HEADERS.map(|it| it.0)).unwrap_or(name);
            edits.push((
                12,
                vec![Splice::new(path.byte_range(), format!("<{nearest}>"))],
            ));
            edits.push((14, vec![Splice::delete(outline.text, line)]));
        }
    }
    let mut callees = Vec::new();
    for statement in outline.all("expression_statement") {
        let callee = parts(statement)
            .pop()
            .map_or("", |it| outline.field(it, "function"));
        if WINDOWS_CALLS.contains(&callee) && !outline.functions.iter().any(|it| it.0 == callee) {
            callees.push(callee);
            foreign.push(match outline.parent(statement).kind() {
                "compound_statement" => Splice::delete(outline.text, statement.byte_range()),
                _ => Splice::new(statement.byte_range(), ";"),
            });
        }
    }
    if message.contains(".h") || callees.iter().any(|it| message.contains(it)) {
        edits.push((8, foreign));
    }
    edits
}

/// The header, the prototype or the declaration that `name` may lack.
fn declarations(outline: &Outline<'_>, name: &str) -> Vec<(u32, Vec<Splice>)> {
    if let Some((header, _)) = HEADERS.iter().find(|it| it.1.contains(&name)) {
        let at = outline
            .all("preproc_include")
            .next()
            .map_or(0, |it| it.end_byte());
        return vec![(
            8,
            vec![Splice::insert(at, format!("#include <{header}>\n"))],
        )];
    }
    let mut uses = outline
        .all("identifier")
        .filter(|it| outline.of(*it) == name);
    if let Some(&(_, declarator)) = outline.functions.iter().find(|it| it.0 == name) {
        let caller = uses.find_map(|it| outline.around(it, &["function_definition"]));
        let Some((caller, own)) = caller.zip(outline.around(declarator, &["function_definition"]))
        else {
            return Vec::new();
        };
        let prototype = format!(
            "{};\n",
            &outline.text[own.start_byte()..declarator.end_byte()]
        );
        return vec![(13, vec![Splice::insert(caller.start_byte(), prototype)])];
    }
    let is_declared = |it: &_| outline.names.iter().any(|name| name.node == *it);
    let Some(first) =
        uses.find(|it| !is_declared(it) && outline.look_up(name, it.start_byte()).is_none())
    else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    let is_assigned =
        outline.is_field(first, "left") && outline.field(outline.parent(first), "operator") == "=";
    if is_assigned {
        edits.push((11, vec![Splice::insert(first.start_byte(), "int ")]));
    }
    let body = outline
        .outwards(first)
        .filter(|it| it.kind() == "compound_statement")
        .last();
    if let Some(top) = body.and_then(|it| it.named_child(0)) {
        let indentation = splice::indentation(outline.text, top.start_byte());
        for (declaration, rank) in [("int", 18), ("char", 28)] {
            let value = if is_assigned { "" } else { " = 0" };
            let line = format!("{declaration} {name}{value};\n{indentation}");
            edits.push((rank, vec![Splice::insert(top.start_byte(), line)]));
        }
    }
    edits
}

/// `name` as each of the known names that are nearest to it, wherever it means nothing.
fn spellings(outline: &Outline<'_>, name: &str) -> Vec<(u32, Vec<Splice>)> {
    let is_unknown = |at| outline.look_up(name, at).is_none();
    let is_declaration = |at| outline.names.iter().any(|it| it.node.start_byte() == at);
    let tokens = lex::tokens(outline.text.as_bytes());
    let uses: Vec<_> = tokens
        .filter(|it| it.is(name) && is_unknown(it.start) && !is_declaration(it.start))
        .collect();
    let Some(first) = uses.first() else {
        return Vec::new();
    };
    let own = outline
        .in_scope(first.start)
        .chain(outline.members())
        .map(|it| it.text);
    let own = own.chain(outline.functions.iter().map(|it| it.0));
    let library = HEADERS.iter().flat_map(|it| it.1).chain(&KEYWORDS).copied();
    let distance = |known: &str| {
        let lowered = strsim::damerau_levenshtein(&name.to_lowercase(), &known.to_lowercase());
        lowered + usize::from(!known.starts_with(|it| name.starts_with(it)) && lowered > 0)
    };
    let mut known: Vec<_> = own
        .chain(library)
        .filter(|it| *it != name)
        .map(|it| (distance(it), it))
        .collect();
    known.sort_by_key(|it| it.0);
    known.dedup();
    let respell = |(distance, known): (usize, &str)| {
        let splices = uses.iter().map(|it| Splice::new(it.span(), known));
        (9 + 5 * distance as u32, splices.collect())
    };
    known.into_iter().take(4).map(respell).collect()
}
