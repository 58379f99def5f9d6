//! The calls by which a program reads and prints, and which of its texts are prompts.

use std::ops::Range;

use super::format;
use super::operators::gaps::{LOOPS, is_block};
use crate::c::outline::{Outline, parts};
use crate::c::parse::{self, Node};

const PRINTING: [&str; 4] = ["printf", "puts", "fputs", "putchar"];
const READING: [&str; 5] = ["scanf", "getchar", "fgets", "gets", "getline"];

/// The words that open a request.
const REQUESTS: [&str; 7] = [
    "enter", "please", "give", "type", "insert", "provide", "choose",
];

/// The function that `call` calls, and its arguments. One on a standard stream is given in its plain
/// form: `fprintf(stdout, …)` as `printf(…)`, and `fputs` without its stream.
pub fn plain_call<'a>(outline: &Outline<'a>, call: Node<'a>) -> (&'a str, Vec<Node<'a>>) {
    let list = call.child_by_field_name("arguments");
    let mut arguments = list.map(parts).unwrap_or_default();
    let is_standard = |it: &Node<'a>| matches!(outline.of(*it), "stdin" | "stdout");
    let has_stream = arguments.iter().any(is_standard);
    arguments.retain(|it| !is_standard(it));
    let function = match (outline.field(call, "function"), has_stream) {
        ("fprintf", true) => "printf",
        ("fscanf", true) => "scanf",
        ("fputc" | "putc", true) => "putchar",
        ("fgetc" | "getc", true) => "getchar",
        ("fputs" | "fgets" | "getline", false) => "",
        (function, _) => function,
    };
    (function, arguments)
}

/// The function in its plain form, if `statement` is one call. Otherwise it is empty.
pub fn called<'a>(outline: &Outline<'a>, statement: Node<'a>) -> &'a str {
    let call = parts(statement).pop();
    let call = call.filter(|_| statement.kind() == "expression_statement");
    call.map_or("", |it| plain_call(outline, it).0)
}

pub fn prints<'a>(outline: &Outline<'a>, statement: Node<'a>) -> bool {
    PRINTING.contains(&called(outline, statement))
}

/// Whether `text` is worded as a question or a request.
pub fn asks(text: &str) -> bool {
    let mut words = text.split(|it: char| !it.is_alphabetic());
    let first = words.find(|it| !it.is_empty()).map(str::to_lowercase);
    first.is_some_and(|first| {
        let text = text.trim_end();
        REQUESTS.contains(&&*first)
            || text.ends_with('?')
            || first == "input" && text.ends_with(':')
    })
}

/// A call that reads, by its place among those of its function.
#[derive(Clone)]
pub struct Read {
    pub number: usize,
    /// The places of the values that it reads.
    pub values: Range<usize>,
}

/// The calls that read or may print, in the order of the text.
pub struct Streams<'a> {
    outline: &'a Outline<'a>,
    calls: Vec<(Node<'a>, Option<Read>)>,
}

impl<'a> Streams<'a> {
    pub fn of(outline: &'a Outline<'a>) -> Self {
        // A `getchar();` on its own skips a line's end, or waits.
        let reads = |call: Node<'a>| match plain_call(outline, call).0 {
            "getchar" => outline.parent(call).kind() != "expression_statement",
            function => READING.contains(&function),
        };
        let is_own = |name| outline.functions.iter().any(|it| it.0 == name);
        let counts = |call: &Node<'a>| {
            let function = plain_call(outline, *call).0;
            reads(*call) || PRINTING.contains(&function) || is_own(function)
        };
        let calls: Vec<Node<'a>> = outline.all("call_expression").filter(counts).collect();
        let function_of = |node| outline.around(node, &["function_definition"]);
        let by_function = || calls.chunk_by(|one, other| function_of(*one) == function_of(*other));
        // The program's own functions that read before they print.
        let readers: Vec<_> = by_function()
            .filter(|it| reads(it[0]))
            .map(|it| function_of(it[0]))
            .collect();
        let is_reader = |name| {
            let mut named = outline.functions.iter().filter(|it| it.0 == name);
            named.any(|it| readers.contains(&function_of(it.1)))
        };
        let mut numbered = Vec::new();
        for calls in by_function() {
            let (mut number, mut value) = (0, 0);
            for &call in calls {
                let (function, arguments) = plain_call(outline, call);
                let read = (reads(call) || is_reader(function)).then(|| {
                    let count = match function {
                        "scanf" => arguments.len().saturating_sub(1),
                        _ => 1,
                    };
                    (number, value) = (number + 1, value + count);
                    Read {
                        number: number - 1,
                        values: value - count..value,
                    }
                });
                numbered.push((call, read));
            }
        }
        Self {
            outline,
            calls: numbered,
        }
    }

    /// The read that follows `node` in its block, with nothing but fixed text printed between.
    pub fn read_after(&self, node: Node<'a>) -> Option<Read> {
        let outline = self.outline;
        let block = Some(outline.parent(node)).filter(|it| is_block(*it))?;
        // The end of a loop's body is followed by its condition.
        let repeat = Some(outline.parent(block)).filter(|it| LOOPS.contains(&it.kind()));
        let condition = repeat.and_then(|it| it.child_by_field_name("condition"));
        let is_fixed_text = |call| {
            let statement = outline.parent(call);
            outline.parent(statement) == block && self.printed(statement).is_some_and(|it| it.1)
        };
        let mut later = self
            .within(node.end_byte()..block.end_byte())
            .chain(self.within(condition.map_or(0..0, |it| it.byte_range())));
        later.find(|it| !is_fixed_text(it.0))?.1.clone()
    }

    /// The read that `statement` starts with.
    pub fn read_in(&self, statement: Node<'a>) -> Option<Read> {
        self.within(statement.byte_range()).next()?.1.clone()
    }

    fn within(&self, span: Range<usize>) -> impl Iterator<Item = &(Node<'a>, Option<Read>)> {
        let first = (self.calls).partition_point(|it| it.0.start_byte() < span.start);
        let later = self.calls[first..].iter();
        later.take_while(move |it| it.0.start_byte() < span.end)
    }

    /// Whether `statement` prints a text to ask for the read that follows it. In a loop, or with a
    /// value in it, that text may as well be the result for the read before, so its words decide.
    pub fn is_prompt(&self, statement: Node<'a>) -> bool {
        self.printed(statement).is_some_and(|(text, is_fixed)| {
            let is_repeated = self.outline.around(statement, &LOOPS).is_some();
            let is_opening = is_fixed && (!is_repeated || text.trim_end().ends_with(':'));
            (asks(&text) || is_opening && text.contains(char::is_alphabetic))
                && self.read_after(statement).is_some()
        })
    }

    /// Whether a read follows `node`, and has no prompt yet.
    pub fn lacks_prompt_after(&self, node: Node<'a>) -> bool {
        let Some(read) = self.read_after(node) else {
            return false;
        };
        let mut prompts = parts(self.outline.parent(node)).into_iter();
        !prompts.any(|it| {
            self.is_prompt(it)
                && self
                    .read_after(it)
                    .is_some_and(|it| it.number == read.number)
        })
    }

    /// The strings that `statement` prints, and whether that is all that it prints.
    fn printed(&self, statement: Node<'a>) -> Option<(String, bool)> {
        let outline = self.outline;
        let call = parts(statement)
            .pop()
            .filter(|_| prints(outline, statement))?;
        let mut text = String::new();
        for string in parse::nodes(call).filter(|it| it.kind() == "string_literal") {
            let spelt = outline.of(string).trim_matches('"');
            if spelt != "%s" {
                text += &format::unescaped(spelt).unwrap_or_default();
            }
        }
        let arguments = plain_call(outline, call).1;
        let is_literal = |it: &Node<'a>| matches!(it.kind(), "string_literal" | "char_literal");
        Some((text, arguments.iter().all(is_literal)))
    }
}
