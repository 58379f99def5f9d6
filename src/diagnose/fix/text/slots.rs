//! The places where a program prints text, or could.

use std::ops::Range;

use super::solve::Piece;
use crate::c::outline::{Outline, parts};
use crate::c::parse::Node;
use crate::c::splice::{self, Splice};
use crate::diagnose::fix::format::{self, escaped};
use crate::diagnose::fix::operators::gaps::{self, LOOPS};
use crate::diagnose::fix::streams::{Read, Streams, called, plain_call};

pub struct Slots {
    pub all: Vec<Slot>,
    sites: Vec<Site>,
}

/// One piece of printed text.
pub struct Slot {
    pub text: String,
    pub kind: SlotKind,
    /// The read that follows it.
    pub read: Option<Read>,
    /// Whether it has words that ask for that read.
    pub is_prompt: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SlotKind {
    /// A string, or a part of a format between its conversions. It may be empty.
    Written,
    /// A statement that could be added.
    Added,
    /// One that could be added to all rounds of a loop but the first or the last: a separator.
    Separator,
}

/// The code that holds some slots, whose numbers follow each other.
struct Site {
    slots: Range<usize>,
    code: Code,
}

enum Code {
    /// The slots of a format, each at its span.
    Format {
        spans: Vec<Range<usize>>,
        removal: Option<Splice>,
    },
    /// The inside of a string that is printed as it is.
    String {
        span: Range<usize>,
        removal: Option<Splice>,
    },
    /// A call of `puts` or `putchar` on a literal.
    Call {
        span: Range<usize>,
        function: &'static str,
        removal: Option<Splice>,
    },
    /// The splices of a new statement. `$` in the first stands for the call that prints.
    Statement(Vec<Splice>),
}

impl Slots {
    pub fn of<'a>(outline: &'a Outline<'a>) -> Self {
        let mut slots = Self {
            all: Vec::new(),
            sites: Vec::new(),
        };
        let streams = Streams::of(outline);
        for call in outline.all("call_expression") {
            let (start, statement) = (slots.all.len(), outline.parent(call));
            slots.add_call(outline, call);
            for slot in &mut slots.all[start..] {
                slot.read = streams.read_after(statement);
                slot.is_prompt =
                    streams.is_prompt(statement) && slot.text.contains(char::is_alphabetic);
            }
        }
        // Inner loops come first, since their braces close first.
        for &repeat in outline
            .nodes
            .iter()
            .rev()
            .filter(|it| LOOPS.contains(&it.kind()))
        {
            slots.add_loop(outline, &streams, repeat);
        }
        for gap in gaps::gaps(outline) {
            let prints = |it| called(outline, it) == "printf";
            let follows_declaration = gap.before.is_some_and(|it| it.kind() == "declaration");
            if !follows_declaration && !prints(gap.after) && !gap.before.is_some_and(prints) {
                let splice = gap.splice(outline.text, "$;");
                slots.add(
                    [String::new()],
                    SlotKind::Added,
                    Code::Statement(vec![splice]),
                );
                slots.put_before(streams.read_after(gap.after));
            }
        }
        slots
    }

    fn add(&mut self, texts: impl IntoIterator<Item = String>, kind: SlotKind, code: Code) {
        let start = self.all.len();
        self.all.extend(texts.into_iter().map(|text| Slot {
            text,
            kind,
            read: None,
            is_prompt: false,
        }));
        match self.all.len() <= Piece::MOST_SLOTS {
            true => self.sites.push(Site {
                slots: start..self.all.len(),
                code,
            }),
            false => self.all.truncate(start),
        }
    }

    /// Notes the `read` that follows the slot which was added last, if there was room for that.
    fn put_before(&mut self, read: Option<Read>) {
        let had_room = self.all.len() < Piece::MOST_SLOTS;
        if let Some(slot) = self.all.last_mut().filter(|_| had_room) {
            slot.read = read;
        }
    }

    fn add_call<'a>(&mut self, outline: &Outline<'a>, call: Node<'a>) {
        let (function, arguments) = plain_call(outline, call);
        let Some(&first) = arguments.first() else {
            return;
        };
        // A call that prints one string goes when that is empty.
        let removal_of = |string: Node<'a>| {
            let is_all = match arguments[..] {
                [only] => only == string,
                [format, _] => outline.of(format) == "\"%s\"" && format != string,
                _ => false,
            };
            removal(outline, call).filter(|_| is_all && string.kind() == "string_literal")
        };
        if let Some(function) = ["puts", "putchar"].into_iter().find(|it| *it == function)
            && matches!(first.kind(), "string_literal" | "char_literal")
        {
            let end = if function == "puts" { "\n" } else { "" };
            if let Some(text) = inside(outline, first.byte_range())
                .and_then(|it| format::unescaped(&outline.text[it]))
            {
                self.add(
                    [text + end],
                    SlotKind::Written,
                    Code::Call {
                        span: call.byte_range(),
                        function,
                        removal: removal(outline, call),
                    },
                );
            }
            return;
        }
        let as_they_are = match function {
            // Text in the format would be lost with the call.
            "printf" if arguments.get(1).is_some_and(|it| removal_of(*it).is_some()) => {
                &arguments[1..]
            }
            "printf" => {
                for span in strings(outline, first) {
                    self.add_format(outline, span, removal_of(first));
                }
                &arguments[1..]
            }
            "fputs" | "puts" => &arguments[..],
            _ => return,
        };
        for &argument in as_they_are {
            for span in strings(outline, argument) {
                if let Some(text) =
                    format::unescaped(&outline.text[span.clone()]).filter(|_| !self.holds(&span))
                {
                    let removal = removal_of(argument);
                    self.add([text], SlotKind::Written, Code::String { span, removal });
                }
            }
        }
    }

    /// Whether the string at `span` has slots already, as that of a macro has from its first use.
    fn holds(&self, span: &Range<usize>) -> bool {
        self.sites.iter().any(|site| match &site.code {
            Code::Format { spans, .. } => spans[0].start == span.start,
            Code::String { span: known, .. } => known == span,
            _ => false,
        })
    }

    fn add_format(&mut self, outline: &Outline<'_>, span: Range<usize>, removal: Option<Splice>) {
        let conversions = format::conversions(&outline.text[span.clone()]);
        let starts = [0].into_iter().chain(conversions.iter().map(|it| it.end));
        let ends = conversions.iter().map(|it| it.start).chain([span.len()]);
        let spans: Vec<Range<usize>> = starts
            .zip(ends)
            .map(|(start, end)| span.start + start..span.start + end)
            .collect();
        let text = |it: &Range<usize>| {
            Some(format::unescaped(&outline.text[it.clone()])?.replace("%%", "%"))
        };
        if let Some(texts) = spans
            .iter()
            .map(text)
            .collect::<Option<Vec<_>>>()
            .filter(|_| !self.holds(&span))
        {
            let removal = removal.filter(|_| conversions.is_empty());
            self.add(texts, SlotKind::Written, Code::Format { spans, removal });
        }
    }

    /// The statements that could open or close the body of `repeat`.
    fn add_loop<'a>(&mut self, outline: &Outline<'a>, streams: &Streams<'a>, repeat: Node<'a>) {
        let Some(body) = repeat.child_by_field_name("body") else {
            return;
        };
        let is_block = body.kind() == "compound_statement";
        let inner: Vec<Node<'a>> = if is_block { parts(body) } else { vec![body] };
        let first = inner.iter().find(|it| it.kind() != "declaration");
        let (Some(&first), Some(&last)) = (first, inner.last()) else {
            return;
        };
        let text = outline.text;
        let parting =
            match text[splice::line_start(text, first.start_byte())..first.start_byte()].trim() {
                "" => format!("\n{}", splice::indentation(text, first.start_byte())),
                _ => " ".to_owned(),
            };
        let opening = gaps::opening_brace(body);
        let closing = match &*parting {
            " " => " }".to_owned(),
            _ => format!("\n{}}}", splice::indentation(text, repeat.start_byte())),
        };
        let mut add = |kind, statement: Splice| {
            let braces = [opening.clone(), Splice::insert(last.end_byte(), &closing)];
            let splices = [statement]
                .into_iter()
                .chain(braces.into_iter().filter(|_| !is_block));
            self.add([String::new()], kind, Code::Statement(splices.collect()));
        };
        if let Some((not_first, not_last)) = gaps::round_tests(outline, repeat) {
            add(
                SlotKind::Separator,
                Splice::insert(last.end_byte(), format!("{parting}if ({not_last}) $;")),
            );
            if let Some(not_first) = not_first {
                add(
                    SlotKind::Separator,
                    Splice::insert(first.start_byte(), format!("if ({not_first}) $;{parting}")),
                );
            }
        }
        if !is_block && body.kind() != "expression_statement" {
            add(
                SlotKind::Added,
                Splice::insert(last.end_byte(), format!("{parting}$;")),
            );
        }
        if let Some(read) = streams.read_in(body).filter(|_| !is_block) {
            add(
                SlotKind::Added,
                Splice::insert(first.start_byte(), format!("$;{parting}")),
            );
            self.put_before(Some(read));
        }
    }

    /// The splices that make the program print each slot's mark in place of its text.
    pub fn traced(&self) -> Vec<Splice> {
        let marks: Vec<Option<String>> = (0..self.all.len())
            .map(|it| Some(Piece::mark(it)))
            .collect();
        self.printing(&marks)
    }

    /// The splices that make the program print `texts`, which are `None` where a slot stays.
    pub fn printing(&self, texts: &[Option<String>]) -> Vec<Splice> {
        let as_format = |text: &str| escaped(text, '"').replace('%', "%%");
        let printf = |text: &str| format!("printf(\"{}\")", as_format(text));
        let mut splices = Vec::new();
        for Site { slots, code } in &self.sites {
            let texts = &texts[slots.clone()];
            match (code, texts[0].as_deref()) {
                (
                    Code::Format {
                        removal: Some(removal),
                        ..
                    }
                    | Code::String {
                        removal: Some(removal),
                        ..
                    }
                    | Code::Call {
                        removal: Some(removal),
                        ..
                    },
                    Some(""),
                ) => splices.push(removal.clone()),
                (Code::Format { spans, .. }, _) => {
                    let changed = spans
                        .iter()
                        .zip(texts)
                        .filter_map(|(span, text)| Some((span, text.as_ref()?)));
                    splices.extend(
                        changed.map(|(span, text)| Splice::new(span.clone(), as_format(text))),
                    );
                }
                (_, None) => {}
                (Code::String { span, .. }, Some(text)) => {
                    splices.push(Splice::new(span.clone(), escaped(text, '"')))
                }
                (Code::Call { span, function, .. }, Some(text)) => {
                    let call = match (*function, text.strip_suffix('\n')) {
                        ("puts", Some(line)) => format!("puts(\"{}\")", escaped(line, '"')),
                        ("putchar", _) if text.len() == 1 => {
                            format!("putchar('{}')", escaped(text, '\''))
                        }
                        _ => printf(text),
                    };
                    splices.push(Splice::new(span.clone(), call));
                }
                (Code::Statement(statement), Some(text)) => {
                    let with_call = |it: &Splice| {
                        Splice::new(it.span.clone(), it.text.replace('$', &printf(text)))
                    };
                    splices.extend(statement.iter().map(with_call));
                }
            }
        }
        splices
    }
}

/// What lies between the quotes of the literal at `span`. `None` if it has a prefix, such as `L`.
fn inside(outline: &Outline<'_>, span: Range<usize>) -> Option<Range<usize>> {
    let text = &outline.text[span.clone()];
    let is_plain = text.len() >= 2
        && ['"', '\'']
            .iter()
            .any(|&it| text.starts_with(it) && text.ends_with(it));
    is_plain.then(|| span.start + 1..span.end - 1)
}

/// The insides of the strings that the argument `node` may be: itself, a macro's, or a choice's.
fn strings<'a>(outline: &Outline<'a>, node: Node<'a>) -> Vec<Range<usize>> {
    match node.kind() {
        "string_literal" => inside(outline, node.byte_range()).into_iter().collect(),
        "identifier" => {
            let name = outline.look_up(outline.of(node), node.start_byte());
            let body = name
                .map(|it| outline.parent(it.node))
                .filter(|it| it.kind() == "preproc_def");
            let body = body.and_then(|it| it.child_by_field_name("value"));
            let span =
                body.map(|it| it.start_byte()..it.start_byte() + outline.of(it).trim_end().len());
            let is_string = |it: &Range<usize>| outline.text[it.clone()].matches('"').count() == 2;
            span.filter(is_string)
                .and_then(|it| inside(outline, it))
                .into_iter()
                .collect()
        }
        "parenthesized_expression" | "conditional_expression" => {
            let choices = parts(node)
                .into_iter()
                .filter(|it| !outline.is_field(*it, "condition"));
            choices.flat_map(|it| strings(outline, it)).collect()
        }
        _ => Vec::new(),
    }
}

/// The splice that takes `call` away, if it is a statement of its own.
fn removal<'a>(outline: &Outline<'a>, call: Node<'a>) -> Option<Splice> {
    let statement = Some(outline.parent(call)).filter(|it| it.kind() == "expression_statement")?;
    Some(match gaps::is_block(outline.parent(statement)) {
        true => Splice::delete(outline.text, statement.byte_range()),
        false => Splice::new(statement.byte_range(), "{}"),
    })
}
