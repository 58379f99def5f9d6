//! Writes a program that holds every switch, each behind a test of whether it is on.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use crate::c::outline::Outline;
use crate::diagnose::fix::edit::{PointKind, SwitchPoint};
use crate::diagnose::fix::operators;

/// A point with the code that it can run. SwitchPoint and choice are both counted from 1.
pub struct Alternatives<'a> {
    pub point: &'a SwitchPoint,
    /// `None` once the compiler has rejected it.
    pub codes: Vec<Option<&'a str>>,
}

#[derive(Default)]
pub struct Rendering {
    pub text: String,
    newlines: usize,
    /// The lines of each point, and of each of its codes, by their indices.
    pub regions: Vec<(RangeInclusive<usize>, usize, Option<usize>)>,
}

/// What is written at one offset, in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Insertion {
    /// The innermost first: by start and form, then the point's index.
    Close(Reverse<(usize, PointKind)>, usize),
    Fill(String),
    Gap(usize),
    /// What a function gives if it ends without `return`.
    NoResult,
    /// The outermost first: by end and form, then the point's index.
    Open(Reverse<usize>, PointKind, usize),
}

pub fn render(outline: &Outline<'_>, points: &[Alternatives<'_>]) -> Rendering {
    let mut insertions = Vec::new();
    for (name, at) in operators::unset_variables(outline) {
        let code = format!(" grader_fill(&{name}, sizeof {name});");
        insertions.push((at, Insertion::Fill(code)));
    }
    let functions = outline.all("function_definition");
    for function in functions.filter(|it| outline.of(*it).ends_with('}')) {
        insertions.push((function.end_byte() - 1, Insertion::NoResult));
    }
    let live = || (0..points.len()).filter(|&it| points[it].codes.iter().any(Option::is_some));
    for index in live() {
        let SwitchPoint { span, form } = points[index].point.clone();
        match form {
            PointKind::Global => {}
            PointKind::Gap => insertions.push((span.start, Insertion::Gap(index))),
            _ => insertions.extend([
                (span.start, Insertion::Open(Reverse(span.end), form, index)),
                (
                    span.end,
                    Insertion::Close(Reverse((span.start, form)), index),
                ),
            ]),
        }
    }
    insertions.sort();

    let (mut out, mut done, mut opened) = (Rendering::default(), 0, Vec::new());
    for (at, insertion) in insertions {
        out.push(&outline.text[done..at]);
        done = at;
        match insertion {
            Insertion::Fill(code) => out.push(&code),
            Insertion::NoResult => out.push(" grader_fill(&grader_choice, 0); "),
            Insertion::Gap(index) => out.statements(index, &points[index]),
            Insertion::Open(_, form, index) => {
                opened.push(out.line());
                if form == PointKind::Statement {
                    out.push("{");
                    out.statements(index, &points[index]);
                    out.push(" else {");
                } else {
                    out.expressions(outline, index, &points[index]);
                }
            }
            Insertion::Close(Reverse((_, form)), index) => {
                out.push(if form == PointKind::Statement {
                    "}}"
                } else {
                    "))"
                });
                let lines = opened.pop().unwrap_or_default()..=out.line();
                out.regions.push((lines, index, None));
            }
        }
    }
    out.push(&outline.text[done..]);
    out.push("\n\nvoid grader_start(void) {");
    for index in live().filter(|&it| points[it].point.form == PointKind::Global) {
        out.statements(index, &points[index]);
    }
    out.push("}\n");
    out
}

impl Rendering {
    fn push(&mut self, text: &str) {
        self.newlines += text.matches('\n').count();
        self.text.push_str(text);
    }

    fn line(&self) -> usize {
        self.newlines + 1
    }

    fn statements(&mut self, index: usize, choices: &Alternatives<'_>) {
        self.push(&format!(" if (grader_at({})) {{", index + 1));
        self.codes(index, choices, "\n", |choice, code| {
            format!("if (grader_choice == {choice}) {{ {code} }} else")
        });
        self.push("; }");
    }

    /// Leaves two brackets open, for the point's own code.
    ///
    /// The sides of a `?:` get a common type. Without the cast, one choice that is a pointer or is
    /// unsigned would change what the program does while it is off, and so hide every other edit.
    fn expressions(&mut self, outline: &Outline<'_>, index: usize, choices: &Alternatives<'_>) {
        let newline = if choices.point.form == PointKind::Macro {
            "\\\n"
        } else {
            "\n"
        };
        let last = choices.codes.iter().rposition(Option::is_some);
        let cast = match choices.point.form {
            PointKind::Initializer => String::new(),
            _ => format!("grader_as({})", &outline.text[choices.point.span.clone()]),
        };
        self.push(&format!(" (grader_at({}) ? {cast}(", index + 1));
        self.codes(index, choices, newline, |choice, code| {
            match Some(choice - 1) == last {
                true => format!("({code})"),
                false => format!("grader_choice == {choice} ? ({code}) :"),
            }
        });
        self.push(") : (");
    }

    /// Each code has lines of its own, so that an error names it.
    fn codes(
        &mut self,
        index: usize,
        choices: &Alternatives<'_>,
        newline: &str,
        guarded: impl Fn(usize, &str) -> String,
    ) {
        self.push(newline);
        for (choice, code) in choices.codes.iter().enumerate() {
            if let Some(code) = code {
                let first = self.line();
                self.push(&guarded(choice + 1, code));
                self.regions
                    .push((first..=self.line(), index, Some(choice)));
                self.push(newline);
            }
        }
    }
}
