//! Repairs of a name that the compiler or the linker does not know.

use std::collections::BTreeSet;

use super::super::diagnostics::{SuggestedHeaders, quoted, undefined_name};
use super::super::workspace::{file_of, line_name};
use super::library::{self, lists};
use super::{ErrorReader, Repair, headers, name_edits};
use crate::c::lex;
use crate::c::outline::{Declaration, Outline};
use crate::c::parse;
use crate::outcome::{Diagnostic, Hint, HintName, Place};

/// How gcc and clang say that a name is not declared.
const UNDECLARED: [&str; 4] = [
    "undeclared",
    "unknown type name",
    "implicit declaration",
    "implicitly declaring",
];

/// The standard words that an unknown variable or type may be a misspelling of.
const COMMON_WORDS: &str =
    "int char float double long void unsigned return break continue while switch else EOF NULL";

/// One use of an unknown name, and how a hint speaks of it.
struct UnknownName<'a> {
    name: &'a str,
    is_function: bool,
    hint: HintName,
    /// What is wrong. The advice follows it.
    fact: String,
    /// The advice when nothing more exact is known.
    general_advice: &'static str,
}

impl<'a> ErrorReader<'a> {
    /// The repairs for an unknown name, if that is what `error` says.
    pub(super) fn unknown_name(&self, error: &Diagnostic) -> Vec<Repair> {
        let Some(unknown) = read_unknown_name(error) else {
            return Vec::new();
        };
        let name = unknown.name;
        if let Some(repair) = self.known_elsewhere(error, &unknown) {
            return vec![repair];
        }
        let says = |advice: &str| format!("{}. {advice}", unknown.fact);
        let declared = self.declarations(error, name);
        let same_name = declared.iter().filter(|(place, it)| {
            it.name == name && place.file == error.place.file && place.line != error.place.line
        });
        // The nearest above the use, or else the nearest below it.
        let same_name = same_name
            .filter(|_| !unknown.is_function)
            .min_by_key(|(place, _)| {
                let (line, used) = (place.line.unwrap_or(0), error.place.line.unwrap_or(0));
                (line > used, line.abs_diff(used))
            });
        let exact = match same_name {
            // That declaration has an error of its own.
            Some((_, declaration)) if declaration.is_in_scope => None,
            Some((place, _)) => {
                let at = line_name(self.source, place).unwrap_or_default();
                let why = match place.line < error.place.line {
                    true => "lives only inside its own block, loop or function",
                    false => "is declared too late for that, or in another function",
                };
                let says = says(&format!("The {name} of {at} {why}"));
                Some(self.repair(unknown.hint, error, &says, |it| {
                    name_edits::declarations(it, name)
                }))
            }
            None => meant_name(error, &unknown, &declared, self.suggested).map(|(meant, place)| {
                let from = place.and_then(|it| line_name(self.source, it));
                let from = from.map(|at| format!(", from {at}")).unwrap_or_default();
                let says = says(&format!("Did you mean {meant}{from}?"));
                let edits = |it: &Outline<'_>| vec![(8, name_edits::respelt(it, name, meant))];
                self.repair(unknown.hint, error, &says, edits)
            }),
        };
        let edits = |it: &Outline<'_>| name_edits::declared_or_respelt(it, name);
        let general = self.repair(unknown.hint, error, &says(unknown.general_advice), edits);
        exact.into_iter().chain([general]).collect()
    }

    /// The standard header that declares the name that `error` misses. The compiler's own
    /// suggestion comes first. A name that the student declares somewhere is the student's.
    pub(super) fn header_for(&self, error: &Diagnostic) -> Option<&'a str> {
        let name = read_unknown_name(error)
            .filter(|it| it.hint != HintName::UndefinedName)?
            .name;
        let suggested = self.suggested.get(name).map(String::as_str);
        let header = suggested.or_else(|| library::header_of(name))?;
        let is_own = self
            .declarations(error, name)
            .iter()
            .any(|(_, it)| it.name == name);
        (!is_own).then_some(header)
    }

    /// The repair for a name that belongs to a standard header, the math library, Windows or C++.
    fn known_elsewhere(&self, error: &Diagnostic, unknown: &UnknownName<'_>) -> Option<Repair> {
        let name = unknown.name;
        let is_undefined = unknown.hint == HintName::UndefinedName;
        let is_math = |name| lists(library::MATH_FUNCTIONS, name);
        Some(if let Some(header) = self.header_for(error) {
            let include = format!("needs #include <{header}> at the top");
            let (hint, says) = match header {
                "stdbool.h" => (
                    HintName::MissingStdbool,
                    format!("uses {name}, which {include}"),
                ),
                _ => (unknown.hint, format!("{}. It {include}", unknown.fact)),
            };
            let used_at = self.offset_of(error, name);
            self.repair(hint, error, &says, |it| {
                vec![(8, vec![headers::with_header(it, header, used_at)])]
            })
        } else if is_undefined && name == "main" {
            let message = "the file has no function called main, where a C program starts. Check \
                its spelling, and that it is not inside a comment";
            let place = error.place.clone();
            let hint = Hint::new(HintName::NoMain, message.to_owned());
            Repair::new(Hint { place, ..hint }, Vec::new())
        } else if is_undefined
            && (is_math(name) || name.strip_suffix(['f', 'l']).is_some_and(is_math))
        {
            let says = format!(
                "calls {name}, which needs the math library, but the course's compile command \
                 has no -lm. Work the value out without <math.h>"
            );
            self.advice(HintName::MissingLm, error, &says)
        } else if !is_undefined && lists(library::CPP_WORDS, name) {
            self.advice(
                HintName::CppInC,
                error,
                &headers::not_c(&format!("uses '{name}'")),
            )
        } else if unknown.is_function && lists(library::VISUAL_STUDIO_FUNCTIONS, name) {
            let plain = name.trim_end_matches("_s").replace("gets", "fgets");
            let says = format!("calls {name}, which only Visual Studio has. Use {plain}");
            let edits = |it: &Outline<'_>| vec![(8, name_edits::respelt(it, name, &plain))];
            self.repair(HintName::ScanfS, error, &says, edits)
        } else if unknown.is_function && lists(library::WINDOWS_FUNCTIONS, name) {
            let says = format!("calls {name}, which exists only on Windows. Do without it");
            self.repair(
                HintName::WindowsOnly,
                error,
                &says,
                headers::without_windows,
            )
        } else {
            return None;
        })
    }

    /// Where `name` first stands on the line of `error`, or else where that line starts.
    fn offset_of(&self, error: &Diagnostic, name: &str) -> usize {
        let text = file_of(self.source, &error.place).map_or(&[][..], |file| &file.text);
        let on_line = lex::tokens(text).filter(|it| Some(it.line) == error.place.line);
        on_line
            .min_by_key(|it| !it.is(name))
            .map_or(0, |it| it.start)
    }

    /// What all files declare, as seen from the use of `name`. Another file is seen from its end.
    fn declarations(&self, error: &Diagnostic, name: &str) -> Vec<(Place, Declaration<'a>)> {
        let mut found = Vec::new();
        for (file, outline) in &self.outlines {
            let at = match error.place.file.as_ref() == Some(&file.path) {
                true => self.offset_of(error, name),
                false => outline.text.len().saturating_sub(1),
            };
            for declaration in outline.declarations(at) {
                let place = Place {
                    file: Some(file.path.clone()),
                    line: Some(parse::line(declaration.node)),
                    source_line: None,
                };
                found.push((place, declaration));
            }
        }
        found
    }
}

fn read_unknown_name(error: &Diagnostic) -> Option<UnknownName<'_>> {
    let (message, name) = (&error.message, quoted(&error.message)?);
    let (hint, fact, general_advice) = if undefined_name(error).is_some() {
        (
            HintName::UndefinedName,
            format!("uses {name}, which is not defined in the file"),
            "Check its spelling; only one of your C files is compiled, and an inline function must also be static",
        )
    } else if !UNDECLARED.iter().any(|words| message.contains(words)) {
        return None;
    } else if message.contains("function '") {
        (
            HintName::UndeclaredFunction,
            format!("calls {name} before it is declared"),
            "Check its spelling, then add its #include or, if it is your own, a prototype above that line",
        )
    } else if message.contains("label") || message.contains(" (in the ") && message.ends_with(".h)")
    {
        return None;
    } else {
        (
            HintName::UndeclaredName,
            format!("uses {name}, which is not declared there"),
            "Check its spelling, or declare it above that line",
        )
    };
    Some(UnknownName {
        name,
        is_function: hint != HintName::UndeclaredName,
        hint,
        fact,
        general_advice,
    })
}

/// The name that `unknown` is probably a misspelling of, with its place if it is the student's.
///
/// The compiler's own suggestion comes first, if it is one of the student's names. Others are not
/// taken on trust: gcc offers `puts` for a variable called `pos`.
fn meant_name<'a>(
    error: &Diagnostic,
    unknown: &UnknownName<'_>,
    declared: &'a [(Place, Declaration<'a>)],
    headers: &'a SuggestedHeaders,
) -> Option<(&'a str, Option<&'a Place>)> {
    let name = unknown.name;
    let standard: Vec<&str> = match unknown.is_function {
        true if library::header_of(name).is_some() => return None,
        true => library::standard_names()
            .chain(["if", "for", "while"])
            .chain(BTreeSet::from_iter(headers.keys().map(String::as_str)))
            .collect(),
        false => COMMON_WORDS.split(' ').collect(),
    };
    let own = declared.iter().filter(|(_, it)| {
        it.name != name
            && it.is_function == unknown.is_function
            && (it.is_function || it.is_in_scope)
    });
    let own = own.map(|(place, it)| (it.name, Some(place)));
    let suggested = error
        .message
        .split_once("did you mean")
        .and_then(|it| quoted(it.1));
    if let Some(meant) = own.clone().find(|it| Some(it.0) == suggested) {
        return Some(meant);
    }
    // One wrong letter in four, and one in three. Shorter names are all near each other.
    let most = name.chars().count() / 4 + usize::from(name.chars().count() == 3);
    let known = own.chain(standard.into_iter().map(|it| (it, None)));
    let known = known.filter(|it| it.0 != name && it.0.len().abs_diff(name.len()) <= most);
    let lowercase = name.to_lowercase();
    let measured = known.map(|it| (strsim::osa_distance(&it.0.to_lowercase(), &lowercase), it));
    let nearest = measured.filter(|it| it.0 <= most).min_by_key(|it| it.0);
    nearest.map(|it| it.1)
}
