//! Reading the fields and the message out of whatever a program printed, in one pass.
//!
//! A row is *firm* when it can be nothing else: it has its line to itself, or is three spaced
//! letters or more. A firm row that belongs to no field of the right size makes the output
//! malformed. Any other span of `s` and `e` may be prose ("see", "s or e"), and counts only if a
//! whole field comes of it. Rows are read in the built-in letters, and cited as they were printed.

use grader_reference::spider::Field;

use super::Spider;
use super::message::{self, Likeness};
use super::rows::{self, ALPHABET};
use crate::assignment::reading::{self, Complaint, Line, Presentation, Span};
use crate::outcome::Fault;
use crate::text;

/// What an output says.
#[derive(Default)]
pub struct PrintedFields {
    /// The fields in playing order, which is the reverse of the printed one, without an echo.
    pub play: Vec<Field>,
    /// The line on which each of them starts.
    pub lines: Vec<usize>,
    /// The input, if it was printed before the rest.
    pub echo: Option<Field>,
    /// The line of the message that there is no ideal field.
    pub message: Option<usize>,
    /// What is wrong with the first field that cannot be read.
    pub malformed: Option<Complaint>,
    pub presentation: Presentation,
}

impl PrintedFields {
    pub fn of(spider: &Spider, input: Field, output: &[u8]) -> Self {
        let mut reader = FieldReader {
            spider,
            input,
            reading: Self::default(),
            open: None,
            empty_lines: 0,
            message: None,
            letter_in_prose: None,
            odd_row: None,
        };
        reading::lines(output, 1).for_each(|line| reader.line(line));
        reader.finish()
    }
}

/// A field that lacks rows so far.
#[derive(Clone, Copy, Default)]
struct OpenField {
    line: usize,
    rows: usize,
    cells: usize,
    bits: u128,
    is_firm: bool,
}

/// What a span of letters can be, by its length. The examples are for K = 3, after one row.
enum Shape {
    /// `s e`
    NextRow,
    /// `s e e`
    FirstRow,
    /// `s e e s e e` or `seesee`: one field or more, on a single line.
    WholeFields,
    /// `s e e s`
    Misfit,
}

struct FieldReader<'a> {
    spider: &'a Spider,
    input: Field,
    /// Its fields are in the printed order until [`FieldReader::finish`].
    reading: PrintedFields,
    open: Option<OpenField>,
    /// Since the last line that held anything.
    empty_lines: usize,
    message: Option<(Line<'a>, Likeness)>,
    /// With K = 1, the last letter that may be a field behind a prompt, and its line.
    letter_in_prose: Option<(usize, Field)>,
    /// Since the last whole field, the first line that may be a row with another symbol in it.
    odd_row: Option<Line<'a>>,
}

impl<'a> FieldReader<'a> {
    fn line(&mut self, line: Line<'a>) {
        if line.bytes.is_empty() {
            self.empty_lines += 1;
            return;
        }
        self.check_empty_lines(line);
        let row = self.rows();
        match self.spider.letters.read(line.bytes).split_at_checked(row) {
            Some((indent, letters))
                if indent.iter().all(|&byte| byte == b' ')
                    && rows::is_drawn_row(letters, self.input.size() - row) =>
            {
                self.add_row(line, letters.iter().step_by(2), true);
            }
            _ => self.irregular_line(line),
        }
    }

    /// The rows that the open field has.
    fn rows(&self) -> usize {
        self.open.map_or(0, |open| open.rows)
    }

    fn check_empty_lines(&mut self, line: Line<'a>) {
        let follows_a_field = self.open.is_none() && !self.reading.play.is_empty();
        let complaint = match (std::mem::take(&mut self.empty_lines), follows_a_field) {
            (0, false) | (1, true) => return,
            (0, true) => "starts a new field; print an empty line after each field",
            (_, true) => "follows several empty lines; print just one after each field",
            (_, false) if self.open.is_some() => "follows an empty line; print none inside a field",
            (_, false) => "follows an empty line; print none before the answer",
        };
        self.reading.presentation.layout(line, complaint);
    }

    /// Reads a line that is not the next row as the handout draws it.
    fn irregular_line(&mut self, line: Line<'a>) {
        let (printed, letters) = (line.shown(), &self.spider.letters);
        let shown = letters.read(&printed);
        if shown.len() != line.bytes.len() {
            self.reading.presentation.extra(line);
        }
        let has_message = self.look_for_message(line, &printed);
        let text = printed.trim_ascii();
        // Neither is a row, whatever letters it holds.
        if text == self.spider.no_solution.as_bytes()
            || rows::is_divider(text, self.input) && letters.has(text[0])
        {
            if !has_message {
                self.reading.presentation.extra(line);
            }
            return;
        }
        let size = self.input.size();
        if !self.open.is_some_and(|open| open.is_firm)
            && let Some(letters) = rows::first_row_behind_a_word(&shown, size)
        {
            self.reading.presentation.extra(line);
            self.open = None;
            return self.add_row(line, letters.iter().step_by(2), false);
        }
        self.look_for_other_symbols(line, &shown);
        let spans = || reading::spans(&shown, ALPHABET);
        if spans().next().is_some_and(Span::is_bare) {
            let row = self.rows();
            self.reading
                .presentation
                .note(Fault::Layout, || rows::layout_complaint(letters, line, row));
        } else if !has_message {
            self.reading.presentation.extra(line);
        }
        let is_only_span = spans().nth(1).is_none();
        spans().for_each(|span| self.span(line, span, is_only_span));
    }

    /// Whether `line` holds the message for the first time, or more nearly than those before.
    fn look_for_message(&mut self, line: Line<'a>, shown: &[u8]) -> bool {
        if self
            .message
            .is_some_and(|(_, likeness)| likeness > Likeness::Loose)
        {
            return false;
        }
        let no_solution = &self.spider.no_solution;
        let Some(mention) = message::find(no_solution, shown) else {
            return false;
        };
        if self
            .message
            .is_some_and(|(_, likeness)| likeness > mention.likeness)
        {
            return false;
        }
        if let Some((earlier, _)) = self.message.replace((line, mention.likeness)) {
            self.reading.presentation.extra(earlier);
        }
        let presentation = &mut self.reading.presentation;
        if mention.has_other_text {
            presentation.extra(line);
        } else if mention.likeness != Likeness::Exact {
            presentation.note(Fault::Wording, || {
                line.complaint(&format!("should read exactly \"{no_solution}\""))
            });
        } else if line.bytes != no_solution.as_bytes() {
            presentation.layout(line, "is indented; the message starts at the left edge");
        }
        true
    }

    /// Notices a line of single symbols that are not all `s` and `e`.
    fn look_for_other_symbols(&mut self, line: Line<'a>, shown: &[u8]) {
        let symbols = || reading::chunks(shown).flatten();
        let is_letter = |byte: &u8| ALPHABET.contains(&byte.to_ascii_lowercase());
        let is_row =
            reading::chunks(shown).all(|chunk| chunk.len() == 1 && !b"=:".contains(&chunk[0]));
        if !is_row || symbols().all(is_letter) || !(self.open.is_some() || symbols().any(is_letter))
        {
            return;
        }
        self.odd_row.get_or_insert(line);
        // Digits and signs may be a debug line's, but a row of letters is meant as a row.
        if symbols().any(is_letter) && symbols().all(u8::is_ascii_alphabetic) {
            let letters = &self.spider.letters;
            self.refuse(|| rows::other_symbol(letters, line));
        }
    }

    /// Takes in one span of letters. An open field that has no firm row may be prose, and so gives
    /// way to whatever else can start a field.
    ///
    /// | shape | no firm field is open | a firm field is open |
    /// |---|---|---|
    /// | next row | is added | is added |
    /// | first row | starts a field | that field lacks rows (*) |
    /// | whole fields | are added | a row of the wrong length (*) |
    /// | misfit | a first row of the wrong length (*) | a row of the wrong length (*) |
    ///
    /// (*) If the span is firm. Else it is prose.
    fn span(&mut self, line: Line<'a>, span: Span<'_>, is_only_span: bool) {
        let (letters, size) = (span.symbols(), self.input.size());
        let is_firm = span.is_alone() || letters.len() >= 3 && span.is_spaced();
        if letters.len() == 1 && !is_firm && !rows::may_be_a_row(span, is_only_span) {
            return;
        }
        let in_firm_field = self.open.is_some_and(|open| open.is_firm);
        match (self.shape(span, letters.len()), in_firm_field) {
            (Shape::NextRow, _) => self.add_row(line, letters.iter(), is_firm),
            (Shape::FirstRow | Shape::WholeFields, false) => {
                self.open = None;
                let mut letters = letters.iter();
                while letters.len() > 0 {
                    self.add_row(line, letters.by_ref().take(size - self.rows()), is_firm);
                }
            }
            _ if !is_firm => {}
            (Shape::FirstRow, true) => self.refuse_open_field(),
            (Shape::Misfit, false) => self.refuse_length(line, letters.len(), 0),
            (Shape::WholeFields | Shape::Misfit, true) => {
                self.refuse_length(line, letters.len(), self.rows());
            }
        }
    }

    /// That of `span`, which has `length` letters.
    fn shape(&self, span: Span<'_>, length: usize) -> Shape {
        let size = self.input.size();
        let may_be_fields = match size {
            1 => false,
            // `see` in a sentence is a word, and `s e e` is a row that is too long.
            2 => span.is_alone() && !span.is_spaced(),
            _ => true,
        };
        if length == size - self.rows() {
            Shape::NextRow
        } else if length == size {
            Shape::FirstRow
        } else if may_be_fields && length.is_multiple_of(self.input.cells()) {
            Shape::WholeFields
        } else {
            Shape::Misfit
        }
    }

    fn add_row<'b>(
        &mut self,
        line: Line<'a>,
        letters: impl Iterator<Item = &'b u8>,
        is_firm: bool,
    ) {
        let open = self.open.get_or_insert(OpenField {
            line: line.number,
            ..OpenField::default()
        });
        for &letter in letters {
            open.bits |= u128::from(letter == b's') << open.cells;
            open.cells += 1;
        }
        open.rows += 1;
        open.is_firm |= is_firm;
        let size = self.input.size();
        let Some(done) = self.open.take_if(|open| open.rows == size) else {
            return;
        };
        let field = Field::new(size, done.bits).expect("K rows of the right lengths fill a field");
        self.odd_row = None;
        if size == 1 && !done.is_firm {
            self.letter_in_prose = Some((done.line, field));
        } else {
            self.reading.play.push(field);
            self.reading.lines.push(done.line);
        }
    }

    /// Refuses `line`, which has `length` letters, as the row `row` from 0.
    fn refuse_length(&mut self, line: Line<'a>, length: usize, row: usize) {
        let (size, found) = (self.input.size(), text::count(length, "letter"));
        self.refuse(|| {
            line.complaint(&format!(
                "has {found}, but with K = {size} row {} of a field has {}",
                row + 1,
                size - row
            ))
        });
    }

    fn refuse_open_field(&mut self) {
        let (Some(open), size) = (self.open, self.input.size()) else {
            return;
        };
        let rows = text::count(open.rows, "row");
        self.refuse(|| {
            let message = format!(
                "the field that starts on output line {} has only {rows}, but K is {size}",
                open.line
            );
            Complaint::at(open.line, message)
        });
    }

    /// Records that the output is malformed. A row with another symbol explains it best.
    fn refuse(&mut self, cause: impl FnOnce() -> Complaint) {
        let odd = |line| rows::other_symbol(&self.spider.letters, line);
        self.reading
            .malformed
            .get_or_insert_with(|| self.odd_row.map_or_else(cause, odd));
        self.open = None;
    }

    fn finish(mut self) -> PrintedFields {
        if self.open.is_some_and(|open| open.is_firm) {
            self.refuse_open_field();
        }
        let Self {
            input,
            mut reading,
            message,
            letter_in_prose,
            ..
        } = self;
        if starts_with_echo(input, &reading, message.map(|(line, _)| line.number)) {
            reading.echo = Some(reading.play.remove(0));
            let line = reading.lines.remove(0);
            reading.presentation.note(Fault::ExtraText, || {
                let message = format!(
                    "the input is printed back before it, from output line {line}; remove that"
                );
                Complaint::at(line, message)
            });
        }
        match message {
            Some((line, Likeness::Loose)) if reading.lines.last() > Some(&line.number) => {
                reading.presentation.extra(line)
            }
            Some((line, Likeness::Faint)) if !reading.play.is_empty() => {
                reading.presentation.extra(line)
            }
            Some((line, _)) => reading.message = Some(line.number),
            None if reading.play.is_empty() => {
                (reading.lines, reading.play) = letter_in_prose.into_iter().unzip()
            }
            None => {}
        }
        reading.play.reverse();
        reading.lines.reverse();
        reading
    }
}

/// Whether the first printed field is the input printed back, and not a part of the answer.
/// `printed` is still in the printed order. `message` is the line that says "No ideal field!".
fn starts_with_echo(input: Field, printed: &PrintedFields, message: Option<usize>) -> bool {
    if printed.play.first() != Some(&input) {
        return false;
    }
    // An input that is ideal already is its own answer, so one copy of it is not an echo.
    let is_ideal = input.spiders() == 1;
    match printed.play[1..] {
        [] => !is_ideal && message.is_some_and(|line| line >= printed.lines[0]),
        [again] if again == input => is_ideal,
        _ => true,
    }
}
