//! Reads the errors and warnings that gcc, clang, the assembler and the linker print.

use std::collections::{HashMap, HashSet};

use super::OWN_PREFIX;
use super::workspace::{Workspace, files, place};
use crate::c::parse;
use crate::c::source::{Source, SourceFile};
use crate::outcome::{Diagnostic, Place, Severity};
use crate::text;

/// How many lines of the compiler's output are read. More would only find errors that no report
/// shows.
const MOST_LINES: usize = 500;
/// How many diagnostics a report shows. More would bury the first error.
const MOST_KEPT: usize = 10;
/// The most bytes of one message.
const MOST_MESSAGE_BYTES: usize = 240;

/// What opens the message on a line. A note has no severity.
const LABELS: [(&str, Option<Severity>); 8] = [
    (": fatal error: ", Some(Severity::Error)),
    (": internal compiler error: ", Some(Severity::Error)),
    (": sorry, unimplemented: ", Some(Severity::Error)),
    (": error: ", Some(Severity::Error)),
    (": Error: ", Some(Severity::Error)),
    (": Fatal error: ", Some(Severity::Error)),
    (": warning: ", Some(Severity::Warning)),
    (": note: ", None),
];

/// Lines that only say that other lines were errors.
const SUMMARIES: [&str; 4] = [
    "ld returned ",
    "linker command failed",
    "too many errors emitted",
    "symbol(s) not found",
];

/// Linker errors that carry no label.
const LINKER_ERRORS: [&str; 3] = [
    "multiple definition of ",
    "relocation truncated to fit",
    "cannot find ",
];

/// How every linker's complaint of a missing name is worded in a report.
pub const UNDEFINED: &str = "undefined reference to ";

/// What ends that complaint if the name is of a function that students have to write.
pub const CALLED_BY_COURSE: &str = ", which the course's code calls";

/// The distinct diagnostics in `stderr`, in order, placed in the student's files.
pub fn read(stderr: &[u8], workspace: &Workspace, source: &Source) -> Vec<Diagnostic> {
    let locate = |position: &str| {
        let (path, line) = split_position(position)?;
        Some(place(workspace.file(source, path)?, line))
    };
    let mut found: Vec<Diagnostic> = Vec::new();
    // The student's `#include` line, which is reported for an error inside a system header.
    let mut including = None;
    let mut awaits_note = false;
    for line in message_lines(stderr).take(MOST_LINES) {
        let include = line.trim_start().trim_start_matches("In file included ");
        if let Some(position) = include.strip_prefix("from ") {
            including = locate(position.trim_end_matches([':', ','])).or(including);
            continue;
        }
        let (severity, place, message) = if let Some(name) = undefined_in(&line) {
            let message = format!("{UNDEFINED}'{name}'");
            (Severity::Error, first_use(source, name), message)
        } else if let Some((position, severity, message)) = split_label(&line) {
            let own = locate(position);
            let Some(severity) = severity else {
                let is_expansion = message.starts_with("in expansion of macro");
                if let (true, Some(own), Some(last)) =
                    (awaits_note && is_expansion, own, found.last_mut())
                {
                    (last.place, awaits_note) = (own, false);
                }
                continue;
            };
            awaits_note = own.is_none();
            let header = split_position(position).filter(|(path, _)| path.ends_with(".h"));
            match header.filter(|_| own.is_none()) {
                None => (severity, own.unwrap_or_default(), message.to_owned()),
                Some((path, _)) => {
                    let name = path.rsplit('/').next().unwrap_or(path);
                    let place = including.clone().unwrap_or_default();
                    let owner = match workspace.is_of_course(path) {
                        true => "course",
                        false => "system",
                    };
                    (
                        severity,
                        place,
                        format!("{message} (in the {owner}'s {name})"),
                    )
                }
            }
        } else if let Some(at) = LINKER_ERRORS.iter().find_map(|error| line.find(error)) {
            let message = line[at..].split(';').next().unwrap_or_default();
            (Severity::Error, Place::default(), message.to_owned())
        } else {
            continue;
        };
        let message = tidy(&message, workspace);
        let is_repeat = |other: &Diagnostic| other.message == message && other.place == place;
        if !SUMMARIES.iter().any(|it| message.starts_with(it)) && !found.iter().any(is_repeat) {
            found.push(Diagnostic {
                severity,
                place,
                message,
            });
        }
    }
    found
}

/// For each name that the compiler missed, the standard header that it says to include.
pub type SuggestedHeaders = HashMap<String, String>;

/// Reads notes such as "'LONG_MAX' is defined in header '<limits.h>'" and
/// "include '<stdlib.h>' or provide a declaration of 'exit'".
pub fn suggested_headers(stderr: &[u8]) -> SuggestedHeaders {
    let suggestion = |line: String| {
        let (_, note) = line.split_once(": note: ")?;
        let (header, _) = note.split_once('<')?.1.split_once('>')?;
        let name = note
            .split('\'')
            .skip(1)
            .step_by(2)
            .find(|it| !it.contains('<'))?;
        header
            .ends_with(".h")
            .then(|| (name.to_owned(), header.to_owned()))
    };
    message_lines(stderr)
        .take(MOST_LINES)
        .filter_map(suggestion)
        .collect()
}

pub fn first_error(diagnostics: &[Diagnostic]) -> Option<&Diagnostic> {
    diagnostics.iter().find(|it| is_error(it))
}

/// The few that a report shows: the errors, then the warnings.
pub fn first_few(mut all: Vec<Diagnostic>) -> Vec<Diagnostic> {
    all.sort_by_key(|diagnostic| !is_error(diagnostic));
    all.truncate(MOST_KEPT);
    all
}

pub fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error
}

/// The name that the linker missed, if that is what `diagnostic` says.
pub fn undefined_name(diagnostic: &Diagnostic) -> Option<&str> {
    quoted(diagnostic.message.strip_prefix(UNDEFINED)?)
}

/// The first text in single quotes.
pub fn quoted(message: &str) -> Option<&str> {
    message.split('\'').nth(1)
}

/// The lines of `stderr` as safe text with plain quotes, without the source that they echo.
pub fn message_lines(stderr: &[u8]) -> impl Iterator<Item = String> {
    let lines = || stderr.split(|&byte| byte == b'\n');
    let is_caret = |line: &[u8]| line.contains(&b'^') && line.iter().all(|it| b" ^~".contains(it));
    let is_in_margin = |line: &[u8]| {
        let mut rest = line.iter().skip_while(|it| b" +0123456789".contains(it));
        rest.next() == Some(&b'|')
    };
    // Under an error on an empty line, clang puts the caret alone.
    let is_echo = move |line: &[u8], next: &[u8]| is_caret(next) && !line.starts_with(b"./");
    lines()
        .zip(lines().skip(1).chain([&[][..]]))
        .filter(move |(line, next)| !line.is_empty() && !is_in_margin(line) && !is_echo(line, next))
        .map(|(line, _)| text::visible(line).replace(['‘', '’', '`'], "'"))
        .map(|line| line.replace(OWN_PREFIX, ""))
}

/// Splits "a.c:3:5: error: text" at its label.
fn split_label(line: &str) -> Option<(&str, Option<Severity>, &str)> {
    let labels = LABELS.iter();
    let found = labels.filter_map(|(label, severity)| Some((line.find(label)?, label, severity)));
    let (at, label, severity) = found.min_by_key(|(at, ..)| *at)?;
    Some((&line[..at], *severity, &line[at + label.len()..]))
}

/// The path and the line of "a.c:3:5" or "a.c:3".
pub fn split_position(position: &str) -> Option<(&str, usize)> {
    fn last_number(text: &str) -> Option<(&str, usize)> {
        let (rest, number) = text.rsplit_once(':')?;
        Some((rest, number.parse().ok()?))
    }
    let (rest, number) = last_number(position)?;
    last_number(rest).or(Some((rest, number)))
}

/// The missing name on a line of GNU ld, lld or Apple's linker.
fn undefined_in(line: &str) -> Option<&str> {
    if let Some((_, rest)) = line.split_once(&format!(": {UNDEFINED}")) {
        return quoted(rest);
    }
    let lld = line.split_once("error: undefined symbol: ");
    let apple = line.trim().strip_prefix("\"_");
    let apple = apple.and_then(|rest| rest.strip_suffix("\", referenced from:"));
    lld.map(|(_, name)| name).or(apple)
}

/// Where `name` is first used, as opposed to declared.
fn first_use(source: &Source, name: &str) -> Place {
    let in_file = |file: &SourceFile| {
        let tree = parse::parse(&file.text)?;
        let mut declared = HashSet::new();
        let found = parse::nodes(tree.root_node()).find(|node| {
            declared.extend(node.children_by_field_name("declarator", &mut node.walk()));
            node.kind() == "identifier"
                && !declared.contains(node)
                && file.text[node.byte_range()] == *name.as_bytes()
        });
        Some(place(file, parse::line(found?)))
    };
    files(source).find_map(in_file).unwrap_or_default()
}

/// `message` cut short, and without the paths that differ from run to run.
pub fn tidy(message: &str, workspace: &Workspace) -> String {
    let scratch = workspace.folder().file_name().unwrap_or_default();
    let scratch = scratch.to_string_lossy();
    let message = message.replace(&*workspace.folder().to_string_lossy(), &scratch);
    let words = message.split(' ').map(|word| {
        let path = word.trim_matches(['\'', '"', ':', ',']);
        let is_temporary = path.contains('/') && (path.ends_with(".o") || path.ends_with(".s"));
        if is_temporary || path.contains(&*scratch) {
            word.replace(path, "a temporary file")
        } else {
            word.to_owned()
        }
    });
    text::excerpt(
        words.collect::<Vec<_>>().join(" ").as_bytes(),
        1,
        MOST_MESSAGE_BYTES,
    )
}
