//! What a class got wrong: each submission's mistakes, the commonest, and the cases nobody passes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::outcome::{
    CaseResult, Fault, HintName, Named, Place, Record, Rule, Severity, Status, Verdict,
};
use crate::text::one_line;

/// One mistake of one submission, with what shows it.
pub struct Mistake<'a> {
    pub kind: Kind<'a>,
    pub record: &'a Record,
    pub message: &'a str,
    pub place: Option<&'a Place>,
    pub case: Option<&'a str>,
}

/// What two students' mistakes share if they count as the same. Those that tell most come first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind<'a> {
    Hint(HintName),
    Rule(Rule),
    Fault(Fault),
    /// A limit that was passed.
    Verdict(Verdict),
    /// A wrong output with no known cause, by the first case that it fails. `None` if it fails all.
    Mismatch(Option<&'a str>),
    /// The compiler's first error, without the student's names.
    CompileError(String),
    Status(Status),
}

impl Kind<'_> {
    /// As a lecturer would name it.
    pub fn words(&self) -> String {
        let words = match *self {
            Self::Hint(it) => it.words(),
            Self::Rule(it) => it.words(),
            Self::Fault(it) => it.words(),
            Self::Verdict(Verdict::TimeLimit) => "running out of time",
            Self::Verdict(Verdict::MemoryLimit) => "running out of memory",
            Self::Verdict(_) => "far too much output",
            Self::Mismatch(None) => "a wrong output on every case",
            Self::Mismatch(Some(case)) => {
                return format!("a wrong output, first on the case {}", one_line(case));
            }
            Self::CompileError(ref error) => return format!("a compile error: {error}"),
            Self::Status(Status::Missing) => "no C source",
            Self::Status(_) => "a source that does not compile",
        };
        words.to_owned()
    }

    /// Its name in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Hint(it) => it.name(),
            Self::Rule(it) => it.name(),
            Self::Fault(it) => it.name(),
            Self::Verdict(it) => it.name(),
            Self::Mismatch(_) => Fault::Mismatch.name(),
            Self::CompileError(_) => Status::CompileError.name(),
            Self::Status(it) => it.name(),
        }
    }
}

/// The mistakes of `record`, each kind once: the hints that explain its failures, or else the ways
/// in which it fails; and the rules that it breaks.
pub fn of(record: &Record) -> Vec<Mistake<'_>> {
    let mut all: Vec<Mistake> = Vec::new();
    let mut add = |kind, message, place, case| {
        if !all.iter().any(|it| it.kind == kind) {
            all.push(Mistake {
                kind,
                record,
                message,
                place,
                case,
            });
        }
    };
    let mut causes = record.hints.iter().filter(|hint| !hint.aside).peekable();
    let failed = || record.cases.iter().filter(|case| !is_passed(case));
    if causes.peek().is_some() {
        for hint in causes {
            add(
                Kind::Hint(hint.name),
                &hint.message,
                Some(&hint.place),
                hint.case.as_deref(),
            );
        }
    } else if matches!(record.status, Status::CompileError | Status::Missing) {
        let error = record
            .diagnostics
            .iter()
            .find(|it| it.severity == Severity::Error);
        let message = error.map(|it| &it.message).or(record.message.as_ref());
        let place = error.map(|it| &it.place);
        add(
            error.map_or(Kind::Status(record.status), |it| {
                Kind::CompileError(without_names(&it.message))
            }),
            message.map_or("", String::as_str),
            place,
            None,
        );
    } else {
        let first = failed().find(|it| it.judgement.fault == Some(Fault::Mismatch));
        let first = first.filter(|_| {
            record
                .cases
                .iter()
                .any(|it| it.judgement.fault != Some(Fault::Mismatch))
        });
        for CaseResult {
            name, judgement, ..
        } in failed()
        {
            let kind = match judgement.fault {
                Some(Fault::Mismatch) => Kind::Mismatch(first.map(|it| it.name.as_str())),
                Some(fault) => Kind::Fault(fault),
                None if judgement.verdict == Verdict::RuntimeError => Kind::Hint(HintName::Crash),
                None => Kind::Verdict(judgement.verdict),
            };
            add(kind, &judgement.message, None, Some(name));
        }
    }
    for check in record
        .rules
        .iter()
        .filter(|it| record.penalty(it.name).is_some())
    {
        add(
            Kind::Rule(check.name),
            &check.message,
            Some(&check.place),
            None,
        );
    }
    all
}

/// The mistakes of `class` by kind, from the commonest. No list is empty.
pub fn commonest<'a>(class: &[&'a Record]) -> Vec<Vec<Mistake<'a>>> {
    let mut by_kind: BTreeMap<Kind, Vec<Mistake>> = BTreeMap::new();
    for mistake in class.iter().flat_map(|record| of(record)) {
        by_kind
            .entry(mistake.kind.clone())
            .or_default()
            .push(mistake);
    }
    let mut lists: Vec<Vec<Mistake>> = by_kind.into_values().collect();
    lists.sort_by_key(|list| Reverse(list.len()));
    lists
}

/// The cases that none of `class`, which is of one assignment, passes. One program is no class.
pub fn passed_by_nobody<'a>(class: &[&'a Record]) -> Vec<&'a str> {
    let ran: Vec<&Record> = class
        .iter()
        .copied()
        .filter(|it| !it.cases.is_empty())
        .collect();
    let [first, _, ..] = ran[..] else {
        return Vec::new();
    };
    let is_passed_by_any = |place: usize| {
        ran.iter()
            .any(|it| it.cases.get(place).is_some_and(is_passed))
    };
    let cases = first.cases.iter().enumerate();
    let unpassed = cases.filter(|&(place, _)| !is_passed_by_any(place));
    unpassed.map(|(_, case)| case.name.as_str()).collect()
}

/// "unused variable …" for "unused variable 'n' [-Werror=unused-variable]". Quoted signs stay.
fn without_names(message: &str) -> String {
    let message = message.split(" [-W").next().unwrap_or(message);
    let pieces = message.split(['\'', '‘', '’']).enumerate();
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.to_owned(),
        _ if piece.contains(char::is_alphanumeric) => "…".to_owned(),
        _ => format!("'{piece}'"),
    };
    pieces.map(piece).collect()
}

fn is_passed(case: &CaseResult) -> bool {
    case.judgement.verdict == Verdict::Accepted
}
