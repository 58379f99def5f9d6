//! Repairs of an `#include` that names no file, and of what only Windows has.

use super::super::diagnostics::quoted;
use super::library::{self, CONSOLE_CALLS, CPP_HEADERS, lists};
use super::{ErrorReader, RankedEdit, Repair};
use crate::c::outline::{Outline, parts};
use crate::c::parse::Node;
use crate::c::splice::{self, Splice};
use crate::outcome::{Diagnostic, HintName};

impl ErrorReader<'_> {
    /// The repairs for a header that the compiler cannot find, if that is what `error` says.
    pub(super) fn missing_header(&self, error: &Diagnostic) -> Vec<Repair> {
        let clang = || quoted(error.message.split_once(" file not found")?.0);
        let gcc = error.message.strip_suffix(": No such file or directory");
        let Some(name) = gcc.or_else(clang) else {
            return Vec::new();
        };
        let is_quoted = !error
            .place
            .source_line
            .as_deref()
            .unwrap_or_default()
            .contains('<');
        if library::is_windows_header(name, is_quoted) {
            let says = format!(
                "includes {name}, which exists only on Windows. Remove that line, and any call \
                 that needs it, such as getch() or clrscr()"
            );
            return vec![self.repair(HintName::WindowsOnly, error, &says, without_windows)];
        }
        let rewritten = |outline: &Outline<'_>, header: &str| {
            let paths = includes(outline).filter(|it| it.1 == name);
            (
                12,
                paths
                    .map(|it| Splice::new(it.0.byte_range(), format!("<{header}>")))
                    .collect(),
            )
        };
        let removed = |outline: &Outline<'_>| {
            let paths = includes(outline).filter(|it| it.1 == name);
            (14, paths.map(|it| without_line(outline, it.0)).collect())
        };
        let nearest = crate::text::nearest(name, library::standard_headers()).unwrap_or(name);
        let either = |outline: &Outline<'_>| vec![rewritten(outline, nearest), removed(outline)];
        if lists(CPP_HEADERS, name) {
            let says = not_c(&format!("includes <{name}>"));
            vec![self.repair(HintName::CppInC, error, &says, either)]
        } else if let Some(meant) = misspelt_standard_header(name, is_quoted) {
            let says = format!("includes {name}, which does not exist. Write <{meant}>");
            let edits = |outline: &Outline<'_>| vec![rewritten(outline, meant)];
            vec![self.repair(HintName::MisspeltHeader, error, &says, edits)]
        } else {
            let says = format!(
                "includes {name}, which is neither a standard header nor in the submission. \
                 Hand it in under exactly that name and include it in quotes, or move what it holds \
                 into the C file"
            );
            vec![self.repair(HintName::MissingHeader, error, &says, either)]
        }
    }
}

/// The words of `cpp-in-c`, after the `evidence` for it.
pub fn not_c(evidence: &str) -> String {
    format!("{evidence}, which is C++. The file is compiled as C: use <stdio.h>, printf and scanf")
}

/// A name in quotes may be the student's own file, so there only its capitals may differ.
fn misspelt_standard_header(name: &str, is_quoted: bool) -> Option<&'static str> {
    let lowercase = name.trim().to_lowercase();
    let distance = |known: &&str| strsim::damerau_levenshtein(known, &lowercase);
    let nearest = library::standard_headers().into_iter().min_by_key(distance);
    nearest.filter(|known| *known != name && distance(known) <= usize::from(!is_quoted))
}

/// The path of each `#include`, and that path without its quotes or angle brackets.
pub fn includes<'a>(outline: &Outline<'a>) -> impl Iterator<Item = (Node<'a>, &'a str)> {
    let paths = outline
        .all("preproc_include")
        .filter_map(|it| it.child_by_field_name("path"));
    paths.map(|path| (path, outline.of(path).trim_matches(['<', '>', '"'])))
}

fn without_line(outline: &Outline<'_>, node: Node<'_>) -> Splice {
    let text = outline.text;
    let line = splice::line_start(text, node.start_byte())..splice::line_end(text, node.end_byte());
    Splice::delete(text, line)
}

/// Adds `header` below the first `#include`, or at the top if that is under an `#if`.
pub fn with_header(outline: &Outline<'_>, header: &str, used_at: usize) -> Splice {
    let first = outline.all("preproc_include").next();
    let first = first.filter(|&it| outline.parent(it).kind() == "translation_unit");
    let at = first.map(|it| it.end_byte()).filter(|&end| end <= used_at);
    Splice::insert(at.unwrap_or(0), format!("#include <{header}>\n"))
}

/// Removes every Windows header and every console call, as one edit.
pub fn without_windows(outline: &Outline<'_>) -> Vec<RankedEdit> {
    let is_windows = |&(path, name): &(Node<'_>, &str)| {
        library::is_windows_header(name, outline.of(path).starts_with('"'))
    };
    let headers = includes(outline).filter(is_windows);
    let mut splices: Vec<Splice> = headers.map(|it| without_line(outline, it.0)).collect();
    for statement in outline.all("expression_statement") {
        let callee = parts(statement)
            .pop()
            .map_or("", |it| outline.field(it, "function"));
        if lists(CONSOLE_CALLS, callee) && !outline.functions.iter().any(|it| it.0 == callee) {
            splices.push(match outline.parent(statement).kind() {
                "compound_statement" => Splice::delete(outline.text, statement.byte_range()),
                _ => Splice::new(statement.byte_range(), ";"),
            });
        }
    }
    vec![(8, splices)]
}
