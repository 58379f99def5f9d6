//! Puts a report of the address sanitizer into plain words.

use super::frames::{Inspector, StackFrame};
use super::{Defect, Harm, between};
use crate::c::compile::line_name;
use crate::c::lex::tokens;
use crate::error::Result;
use crate::intake::Source;
use crate::text;

/// How often one call must be on the stack for endless recursion to be blamed, and not a large
/// array.
const ENDLESS_RECURSION_DEPTH: usize = 4;

/// The defect in `report`, which starts with the sort of error. `None` if we cannot explain it.
///
/// One inside the course's code is shown at the student's call, or else at no line.
pub fn read(report: &str, inspector: &Inspector<'_>) -> Result<Option<Defect>> {
    let (mut frames, source) = (inspector.frames(report)?, inspector.source);
    let inside = frames
        .iter()
        .take_while(|it| it.place.file.is_none())
        .last();
    let entered = inside.map(|it| it.function.clone());
    frames.retain(|it| it.place.file.is_some());
    let Some(entered) =
        entered.filter(|_| frames.is_empty() || !report.starts_with("stack-overflow"))
    else {
        return Ok(in_own_code(report, &frames, source));
    };
    let Some(Defect {
        harm, sort, says, ..
    }) = in_own_code(report, &[], source)
    else {
        return Ok(None);
    };
    let called = inspector.build.course_code().called_in(source);
    let says = match (frames.first(), &called[..]) {
        (Some(_), _) => {
            format!("calls the course's {entered}, which then {says}. Look at what it is given")
        }
        (None, []) => {
            format!("fails in the course's code, on what yours gave it: that code {says}")
        }
        (None, names) => format!(
            "fails in the course's code, on what {} returned or changed: that code {says}",
            names.join(" or ")
        ),
    };
    Ok(Some(Defect {
        harm,
        sort,
        place: frames
            .first()
            .map(|it| it.place.clone())
            .unwrap_or_default(),
        says,
        is_in_course_code: true,
    }))
}

/// The defect, where `frames` are all the student's.
fn in_own_code(report: &str, frames: &[StackFrame], source: &Source) -> Option<Defect> {
    let kind = report.trim_start_matches("attempting ");
    let kind = kind.split([' ', ':', '\n']).next()?;
    let defect = |harm, frame: Option<&StackFrame>, says| Defect {
        harm,
        sort: kind.to_owned(),
        place: frame.map(|it| it.place.clone()).unwrap_or_default(),
        says,
        is_in_course_code: false,
    };
    if kind == "stack-overflow" {
        let (frame, says) = stack_overflow(frames);
        return Some(defect(Harm::Fatal, frame, says));
    }
    let (verb, outside) = if report.contains("WRITE") {
        ("writes", Harm::WritesOutside)
    } else {
        ("reads", Harm::ReadsOutside)
    };
    let calls = |names| frames.first().is_some_and(|frame| is_inside(frame, names));
    let is_overrun = kind.ends_with("-buffer-overflow") || kind.ends_with("-buffer-underflow");
    let mut says = match kind {
        _ if is_overrun => {
            let advice = match outside {
                Harm::ReadsOutside if calls(&["printf", "puts", "fputs", "strlen", "strcmp"]) => {
                    ": a string needs a '\\0' at its end, and room for it"
                }
                _ if calls(&["scanf", "strcpy", "strcat", "sprintf"]) => {
                    ": leave room for the '\\0' that ends a string"
                }
                _ => "",
            };
            format!("{verb} {}{advice}", overrun(report, kind))
        }
        "SEGV" | "BUS" if calls(&["scanf"]) => {
            "gives scanf something that is not an address: is an & missing?".to_owned()
        }
        "SEGV" | "BUS" if report.contains("points to the zero page") => {
            format!("{verb} through a pointer that is NULL, or a number used as a pointer")
        }
        "SEGV" | "BUS" if verb == "writes" => "writes to memory that it may not change: a string \
            constant, an index far out of range, or a pointer that was never set"
            .to_owned(),
        "SEGV" | "BUS" => "uses memory that is not the program's: an index far out of range, or \
            a pointer that was never set"
            .to_owned(),
        "ABRT" => "stops at an assert that fails, or calls abort".to_owned(),
        // In the student's code, the other sanitizer says more.
        "FPE" if frames.is_empty() => "divides by zero".to_owned(),
        "heap-use-after-free" => format!("{verb} memory that was freed already"),
        "stack-use-after-return" | "stack-use-after-scope" => {
            format!("{verb} a local variable whose function or block has ended")
        }
        "double-free" => "frees memory that was freed already".to_owned(),
        "free" => "frees memory that did not come from malloc".to_owned(),
        "negative-size-param" => "gives a negative size to a library function".to_owned(),
        _ if kind.ends_with("-param-overlap") => "copies an array onto a part of itself".to_owned(),
        _ => return None,
    };
    if let [frame, caller, ..] = frames
        && let Some(caller) = line_name(source, &caller.place)
    {
        says += &format!(" (in {}, called from {caller})", frame.function);
    }
    let harm = if is_overrun { outside } else { Harm::Fatal };
    Some(defect(harm, frames.first(), says))
}

/// Whether the line of `frame` was in a library call, and names one of `functions`.
fn is_inside(frame: &StackFrame, functions: &[&str]) -> bool {
    let line = frame.place.source_line.as_deref().unwrap_or_default();
    frame.is_in_library && tokens(line.as_bytes()).any(|token| token.is_any(functions))
}

fn stack_overflow(frames: &[StackFrame]) -> (Option<&StackFrame>, String) {
    let repeats = |frame: &&StackFrame| {
        frames.iter().filter(|it| it.place == frame.place).count() >= ENDLESS_RECURSION_DEPTH
    };
    // Which call of a cycle is innermost depends on the stack's size, so the lowest line is named.
    match frames.iter().filter(repeats).min_by_key(|it| it.place.line) {
        Some(frame) => {
            let says = format!(
                "recurses again and again, in {}, until the stack is used up: the recursion \
                 never reaches a case that stops it",
                frame.function
            );
            (Some(frame), says)
        }
        None => {
            let says = "needs more stack than there is: a huge array inside a function belongs \
                outside it";
            (frames.first(), says.to_owned())
        }
    }
}

/// "past the end of row, which holds 21 bytes".
fn overrun(report: &str, kind: &str) -> String {
    let (is_before, name, bytes) = match local_variable(report).or_else(|| region(report)) {
        Some(found) => found,
        None if kind.starts_with("dynamic") => return "outside a variable-length array".to_owned(),
        None => return "outside an array".to_owned(),
    };
    let side = if is_before {
        "before the start"
    } else {
        "past the end"
    };
    format!(
        "{side} of {name}, which holds {}",
        text::count(bytes, "byte")
    )
}

/// Whether an access lay before an object, the object's name, and its size.
type Object<'a> = (bool, &'a str, usize);

/// Reads "[128, 149) 'row' (line 9) <== Memory access at offset 149 overflows this variable".
fn local_variable(report: &str) -> Option<Object<'_>> {
    let line = report
        .lines()
        .find(|line| line.contains("<== Memory access"))?;
    let start: usize = between(line, "[", ",")?.parse().ok()?;
    let end: usize = between(line, ", ", ")")?.parse().ok()?;
    let name = between(line, "'", "'").filter(|name| is_name(name));
    let name = name.unwrap_or("an array");
    Some((line.contains("underflows"), name, end.checked_sub(start)?))
}

/// Reads the nearest of the lines such as "0x… is located 0 bytes after global variable 'g'
/// defined in … of size 21" and "0x… is located 2 bytes to the left of 10-byte region".
fn region(report: &str) -> Option<Object<'_>> {
    let distance = |line| {
        between(line, " is located ", " bytes ")?
            .parse::<usize>()
            .ok()
    };
    let lines = report.lines().filter_map(|it| Some((distance(it)?, it)));
    let (_, line) = lines.min_by_key(|(distance, _)| *distance)?;
    let is_before = line.contains(" to the left of ") || line.contains(" bytes before ");
    let (name, size) = match between(line, "global variable '", "'") {
        // Clang calls a function's static variable "main.row".
        Some(name) => (
            name.rsplit('.').next().filter(|name| is_name(name)),
            line.rsplit(' ').next()?,
        ),
        None => (
            Some("a block from malloc"),
            line.split_once("-byte region")?.0.rsplit(' ').next()?,
        ),
    };
    let name = name.unwrap_or("a string constant");
    Some((is_before, name, size.parse().ok()?))
}

/// Whether `name` is the student's, and not one that the compiler made up.
fn is_name(name: &str) -> bool {
    name.chars().all(|it| it.is_alphanumeric() || it == '_') && !name.starts_with("LC")
}
