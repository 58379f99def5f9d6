//! What the assignments share in reading an output: its lines, the runs of a puzzle's symbols in
//! them, and presentation flaws.

use std::borrow::Cow;

use grader_reference::ParseError;

use super::BadCase;
use crate::outcome::{Fault, Judgement, Verdict};
use crate::text;

const ESCAPE: u8 = 0x1B;

/// One line of an output, without the white space at its end.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub bytes: &'a [u8],
}

/// The lines of `output`, the first of which has the number `first`.
pub fn lines(output: &[u8], first: usize) -> impl Iterator<Item = Line<'_>> {
    let lines = output
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii_end);
    (first..)
        .zip(lines)
        .map(|(number, bytes)| Line { number, bytes })
}

impl<'a> Line<'a> {
    /// `output line 3 ("x_xooo")`, for a message.
    pub fn cite(self) -> String {
        let start = text::excerpt(self.bytes.trim_ascii_start(), 1, 40);
        format!("output line {} (\"{start}\")", self.number)
    }

    /// A complaint that cites this line, and goes on with `says`.
    pub fn complaint(self, says: &str) -> Complaint {
        Complaint::at(self.number, format!("{} {says}", self.cite()))
    }

    /// What a terminal shows of the line: no control characters, and no escape sequences.
    pub fn shown(self) -> Cow<'a, [u8]> {
        let is_hidden = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        if !self.bytes.iter().any(is_hidden) {
            return Cow::Borrowed(self.bytes);
        }
        let (mut shown, mut bytes) = (Vec::new(), self.bytes.iter().peekable());
        while let Some(byte) = bytes.next() {
            if *byte == ESCAPE {
                if bytes.next_if_eq(&&b'[').is_some() {
                    while bytes
                        .next_if(|byte| (b'0'..=b'?').contains(*byte))
                        .is_some()
                    {}
                }
                bytes.next_if(|byte| byte.is_ascii_alphabetic());
            } else if !is_hidden(byte) {
                shown.push(*byte);
            }
        }
        shown.truncate(shown.trim_ascii_end().len());
        Cow::Owned(shown)
    }
}

/// Words that hold nothing but a puzzle's symbols, and stand next to each other on a line.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub before: &'a [u8],
    pub text: &'a [u8],
    pub after: &'a [u8],
}

impl<'a> Span<'a> {
    pub fn words(self) -> impl Iterator<Item = &'a [u8]> {
        self.text
            .split(|&byte| !is_in_word(byte))
            .filter(|word| !word.is_empty())
    }

    /// The symbols, in lower case.
    pub fn symbols(self) -> Vec<u8> {
        self.words().flatten().map(u8::to_ascii_lowercase).collect()
    }

    /// Whether the line holds nothing else.
    pub fn is_alone(self) -> bool {
        self.after.is_empty() && self.before.trim_ascii_end().is_empty()
    }

    /// Whether the line holds nothing else, and only white space parts the words.
    pub fn is_bare(self) -> bool {
        self.is_alone()
            && self
                .text
                .iter()
                .all(|&byte| is_in_word(byte) || byte.is_ascii_whitespace())
    }

    /// Whether every symbol is a word of its own.
    pub fn is_spaced(self) -> bool {
        self.words().all(|word| word.len() == 1)
    }
}

/// The spans of the symbols of `alphabet`, in either case, in `line`. White space, the no-break
/// space and the punctuation of a drawn grid join words into a span. A word may start with digits, which are
/// those of an echo or a step number, and no part of the span.
pub fn spans<'a>(line: &'a [u8], alphabet: &'a [u8]) -> impl Iterator<Item = Span<'a>> {
    let skip = move |from: usize, wanted: fn(u8) -> bool| {
        from + line[from..]
            .iter()
            .take_while(|&&byte| wanted(byte))
            .count()
    };
    // The end of the word at `start`, if it is all symbols.
    let symbols_end = move |start: usize| {
        let end = skip(start, is_in_word);
        let is_symbol = |byte: &u8| alphabet.contains(&byte.to_ascii_lowercase());
        (end > start && line[start..end].iter().all(is_symbol)).then_some(end)
    };
    let mut at = 0;
    std::iter::from_fn(move || {
        while at < line.len() {
            let start = skip(at, |byte| !is_in_word(byte) || byte.is_ascii_digit());
            let Some(mut end) = symbols_end(start) else {
                at = skip(start, is_in_word);
                continue;
            };
            let joins = |byte: u8| byte.is_ascii_whitespace() || b"|,[]\xC2\xA0".contains(&byte);
            while let Some(further) = symbols_end(skip(end, joins)) {
                end = further;
            }
            at = end;
            return Some(Span {
                before: &line[..start],
                text: &line[start..end],
                after: &line[end..],
            });
        }
        None
    })
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The pieces of `line` between white space.
pub fn chunks(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace)
        .filter(|chunk| !chunk.is_empty())
}

/// How many cells `line` would be, if it drew a row in at most `kinds` symbols of the program's
/// own choice. What stands before a colon is taken for a prompt.
pub fn cells_in_other_symbols(line: Line<'_>, kinds: usize) -> Option<usize> {
    let row = line.bytes.rsplit(|&byte| byte == b':').next()?;
    let (mut seen, mut cells) = (Vec::new(), 0);
    for symbol in String::from_utf8_lossy(row)
        .chars()
        .filter(|symbol| !symbol.is_whitespace())
    {
        if !seen.contains(&symbol) {
            seen.push(symbol);
        }
        if seen.len() > kinds {
            return None;
        }
        cells += 1;
    }
    (cells > 0).then_some(cells)
}

/// What is wrong with an output, and the line that it is about.
#[derive(Clone)]
pub struct Complaint {
    /// Counted from 1. `None` if the complaint is about something that is missing.
    pub line: Option<usize>,
    pub message: String,
}

impl Complaint {
    pub fn at(line: usize, message: String) -> Self {
        Self {
            line: Some(line),
            message,
        }
    }

    pub fn without_line(message: String) -> Self {
        Self {
            line: None,
            message,
        }
    }

    pub fn judgement(self, fault: Fault) -> Judgement {
        Judgement {
            cited_line: self.line,
            ..Judgement::faulty(fault, None, self.message)
        }
    }
}

/// The presentation flaws to report.
#[derive(Default)]
pub struct Presentation {
    /// Of the most serious kind, the first one found.
    worst: Option<(Fault, Complaint)>,
    /// The first one found, if that is of a lesser kind.
    first: Option<Complaint>,
}

impl Presentation {
    pub fn note(&mut self, fault: Fault, complaint: impl FnOnce() -> Complaint) {
        if self.worst.as_ref().is_none_or(|(noted, _)| fault < *noted) {
            let lesser = self.worst.replace((fault, complaint()));
            self.first = self.first.take().or(lesser.map(|(_, it)| it));
        }
    }

    /// Notes that `line` holds something besides the answer.
    pub fn extra(&mut self, line: Line<'_>) {
        self.note(Fault::ExtraText, || {
            line.complaint(match text::invisible_note(line.bytes) {
                Some(_) => "holds a character that does not show",
                None => "holds text that the handout does not ask for; remove it",
            })
        });
    }

    /// Notes that `line` is not laid out as the handout asks.
    pub fn layout(&mut self, line: Line<'_>, says: &str) {
        self.note(Fault::Layout, || {
            Complaint::at(line.number, format!("output line {} {says}", line.number))
        });
    }

    /// The judgement on an answer that is right. `praise` is the message if no flaw was noted.
    pub fn judgement(&self, praise: String) -> Judgement {
        let Some((fault, mut flaw)) = self.worst.clone() else {
            return Judgement::plain(Verdict::Accepted, praise);
        };
        if let Some(first) =
            (self.first.as_ref()).filter(|it| it.line.is_some() && it.line < flaw.line)
        {
            flaw.message = format!("{}. Further on, {}", first.message, flaw.message);
            flaw.line = first.line;
        }
        flaw.message.insert_str(0, "the answer is right, but ");
        flaw.judgement(fault)
    }
}

/// `judgement`, which also names an invisible character of `output` where that can be the fault.
pub fn naming_invisible(mut judgement: Judgement, output: &[u8]) -> Judgement {
    let is_of_text = judgement.verdict == Verdict::Presentation
        || matches!(judgement.fault, Some(Fault::Malformed | Fault::NoOutput));
    let note = |line: Line<'_>| Some((line.number, text::invisible_note(line.bytes)?));
    if is_of_text
        && !output.is_ascii()
        && let Some((line, note)) = lines(output, 1).find_map(note)
    {
        judgement.cited_line.get_or_insert(line);
        judgement.message += &format!(
            ". On output line {line}, {note}, which comes with pasted text: type that text yourself"
        );
    }
    judgement
}

/// "nothing was printed", or else that none of `expected` was.
pub fn nothing_printed(output: &[u8], expected: &str) -> Complaint {
    match lines(output, 1)
        .filter(|line| !line.bytes.is_empty())
        .last()
    {
        None => Complaint::without_line("nothing was printed".to_owned()),
        Some(last) => Complaint::at(
            last.number,
            format!("{expected}; the output ends with {}", last.cite()),
        ),
    }
}

impl From<ParseError> for BadCase {
    fn from(error: ParseError) -> Self {
        Self {
            line: error.line(),
            cause: error.to_string(),
        }
    }
}

/// Panics unless `judgement` cites the first output line that its message names, or neither does.
#[cfg(test)]
#[track_caller]
pub fn assert_cites_the_line_it_names(judgement: &Judgement) {
    let named = judgement.message.split_once("output line ");
    let named = named.and_then(|(_, rest)| rest.split(|it: char| !it.is_ascii_digit()).next());
    let cited = judgement.cited_line.map(|line| line.to_string());
    assert_eq!(cited.as_deref(), named, "{}", judgement.message);
}
