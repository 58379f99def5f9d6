//! A delimited text file that can be written back with nothing changed but chosen cells.
//!
//! Writing with a CSV library would change the quoting, so this keeps the bytes and each cell's
//! place in them. Any code page passes through, since quotes, separators and line ends are the
//! same bytes in all.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8};

use crate::error::{Error, Result};
use crate::text;

pub const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many rows at the top are tried as the header. More would allow a longer title above it, but
/// take longer and could mistake a row of data for it.
pub const TITLE_ROWS: usize = 20;

// These bound the memory that a wrong file can take, and are far above any class's export.
// `docs/reference/gradebook.md` states them.
const MOST_BYTES: u64 = 16 << 20;
const MOST_ROWS: usize = 100_000;
const MOST_CELLS: usize = 2_000_000;

/// A file's bytes after its byte order mark, with UTF-16 turned to UTF-8.
#[derive(Clone, Default)]
pub struct Text {
    bytes: Vec<u8>,
    mark: Option<&'static Encoding>,
}

/// One record.
#[derive(Clone, Default)]
pub struct Row {
    /// Where it starts, counted from 1.
    pub line: usize,
    cells: Vec<Cell>,
}

#[derive(Clone, Default)]
struct Cell {
    span: Range<usize>,
    bytes: Box<[u8]>,
    value: Box<str>,
}

/// A text, split into rows and cells at one separator.
pub struct Sheet {
    pub separator: u8,
    pub rows: Vec<Row>,
    /// The line of a quote that is never closed.
    pub open_quote: Option<usize>,
}

/// The new values of cells, by row and column.
pub type Edits = BTreeMap<(usize, usize), Vec<u8>>;

impl Row {
    /// The cell's value without the space around it; empty past the row's end.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.value)
    }

    /// The cell as it was saved, in the file's own code page; empty past the row's end.
    pub fn bytes(&self, column: usize) -> &[u8] {
        self.cells.get(column).map_or(&[], |cell| &cell.bytes)
    }

    /// Gives the cell in `column` these bytes, and adds any empty cells before it.
    pub fn set(&mut self, column: usize, bytes: &[u8]) {
        self.cells
            .resize(self.cells.len().max(column + 1), Cell::default());
        self.cells[column].value = String::from_utf8_lossy(bytes).trim().into();
        self.cells[column].bytes = bytes.into();
    }

    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &*cell.value)
    }
}

impl Text {
    /// The text, and the file as it is on the disk.
    pub fn read_with_file(path: &Path) -> Result<(Self, Vec<u8>)> {
        let file = text::read_bytes(path, MOST_BYTES)?;
        let text = Self::new(&file).map_err(|cause| Error::unreadable(path, cause))?;
        Ok((text, file))
    }

    fn new(bytes: &[u8]) -> Result<Self, &'static str> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err("it is a workbook, not text. Save it as CSV");
        }
        let (mark, bytes) = text::after_mark(bytes);
        let bytes = bytes.into_owned();
        Ok(Self { bytes, mark })
    }

    /// An ASCII text.
    pub fn plain(text: &str) -> Self {
        Self {
            bytes: text.into(),
            mark: None,
        }
    }

    /// The file for `sheet`, in the encoding and with the line ends of this text. The rows from
    /// `header` on get the same width, and a row with no cell is left out.
    pub fn rewritten(&self, sheet: &Sheet, header: usize) -> Vec<u8> {
        let line_end = match self.bytes.contains(&b'\r') {
            true => csv::Terminator::CRLF,
            false => csv::Terminator::Any(b'\n'),
        };
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(sheet.separator).terminator(line_end);
        let mut out = builder.flexible(true).from_writer(Vec::new());
        for (index, row) in sheet.rows.iter().enumerate() {
            let least = if index < header {
                0
            } else {
                sheet.rows[header].cells.len()
            };
            if !row.cells.is_empty() {
                let cells = (0..row.cells.len().max(least)).map(|at| row.bytes(at));
                out.write_record(cells).expect("memory takes any record");
            }
        }
        let bytes = out.into_inner().expect("memory takes any record");
        // Excel needs the mark to read UTF-8. ASCII gets none, as it confuses simple scripts.
        let needs_mark = self.bytes.is_ascii() && !bytes.is_ascii();
        text::with_mark(self.mark.or(needs_mark.then_some(UTF_8)), bytes)
    }

    pub fn is_blank(&self) -> bool {
        self.bytes.trim_ascii().is_empty()
    }

    /// Whether the file is in a legacy code page, so that only ASCII may be added to it.
    pub fn is_legacy(&self) -> bool {
        str::from_utf8(&self.bytes).is_err()
    }

    /// A cell as it was saved, which tells apart what a legacy code page makes look the same.
    pub fn bytes_of(&self, row: &Row, column: usize) -> &[u8] {
        row.cells
            .get(column)
            .map_or(&[], |cell| &self.bytes[cell.span.clone()])
    }

    /// A cell's value in the file's own code page.
    pub fn value_of(&self, row: &Row, column: usize, separator: u8) -> Vec<u8> {
        let cell = self.bytes_of(row, column).trim_ascii();
        let mut value = vec![0; cell.len() + 1];
        let mut reader = ReaderBuilder::new().delimiter(separator).build();
        let (.., length) = reader.read_field(cell, &mut value);
        value.truncate(length);
        value
    }

    /// The bytes without the Ctrl-Z that may end them.
    fn body(&self) -> &[u8] {
        self.bytes.strip_suffix(b"\x1A").unwrap_or(&self.bytes)
    }

    /// An `Err` names the limit that the sheet is past.
    pub fn parse(&self, separator: u8) -> Result<Sheet, String> {
        self.parse_top(separator, usize::MAX)
    }

    /// The sheet of only the first `most_rows` rows.
    pub fn parse_top(&self, separator: u8, most_rows: usize) -> Result<Sheet, String> {
        let bytes = self.body();
        let past = |at: usize, blanks: &[u8]| {
            at + bytes[at..]
                .iter()
                .take_while(|it| blanks.contains(it))
                .count()
        };
        let past_blank_lines = |at: usize| {
            let end = past(at, b" \r\n");
            let indent = bytes[at..end].iter().rev().take_while(|&&it| it == b' ');
            end - indent.count()
        };
        let mut reader = ReaderBuilder::new().delimiter(separator).build();
        let mut value = vec![0; bytes.len() + 1];
        let (mut rows, mut cells, mut open_quote) = (Vec::new(), Vec::new(), None);
        let mut start = past_blank_lines(0);
        let mut line = 1 + line_ends(&bytes[..start]);
        let mut count = 0;
        while (start < bytes.len() || !cells.is_empty()) && rows.len() < most_rows {
            count += 1;
            if count > MOST_CELLS || rows.len() == MOST_ROWS {
                return Err(format!(
                    "it is past the limit of {MOST_ROWS} rows or {MOST_CELLS} cells"
                ));
            }
            let at = past(start, b" ");
            let (result, read, length) = reader.read_field(&bytes[at..], &mut value);
            let is_cut = result == ReadFieldResult::InputEmpty;
            let span = start..at + read - usize::from(!is_cut && read > 0);
            // A line end that ends no field lies inside quotes.
            if is_cut && reader.read_field(b"\n", &mut [0]).0 == ReadFieldResult::InputEmpty {
                open_quote = Some(line);
            }
            let bytes_read: Box<[u8]> = value[..length].into();
            let value = String::from_utf8_lossy(&bytes_read).trim().into();
            cells.push(Cell {
                span,
                bytes: bytes_read,
                value,
            });
            start = at + read;
            if result != (ReadFieldResult::Field { record_end: false }) {
                start = past_blank_lines(start);
                let cells = std::mem::take(&mut cells);
                let lines = line_ends(&bytes[cells[0].span.start..start]);
                rows.push(Row { line, cells });
                line += lines;
            }
        }
        Ok(Sheet {
            separator,
            rows,
            open_quote,
        })
    }

    /// The text with `edits` made. A cell that had quotes keeps them.
    pub fn edited(&self, sheet: &Sheet, edits: &Edits) -> Self {
        let mut out = Vec::with_capacity(self.bytes.len());
        let mut copied = 0;
        let mut last = None;
        for (&(row, column), value) in edits {
            let cells = &sheet.rows[row].cells;
            let reached = column.min(cells.len() - 1);
            let span = &cells[reached].span;
            // A spreadsheet may have dropped the empty cells at the end of the row.
            let is_added = reached < column;
            out.extend(&self.bytes[copied..if is_added { span.end } else { span.start }]);
            copied = span.end;
            let written = last
                .filter(|&(last, _)| last == row)
                .map_or(0, |(_, at)| at);
            out.extend(std::iter::repeat_n(
                sheet.separator,
                column - reached.max(written),
            ));
            last = Some((row, column));
            let had_quotes = !is_added && self.bytes[span.clone()].trim_ascii().starts_with(b"\"");
            write_cell(&mut out, value, sheet.separator, had_quotes);
        }
        out.extend(&self.bytes[copied..]);
        Self {
            bytes: out,
            mark: self.mark,
        }
    }

    /// The text with `rows` at its end.
    pub fn with_rows(&self, separator: u8, rows: &[Vec<String>]) -> Self {
        let mut out = self.body().to_vec();
        let line_end = if out.contains(&b'\r') { "\r\n" } else { "\n" };
        if out.last().is_some_and(|last| !b"\r\n".contains(last)) {
            out.extend(line_end.bytes());
        }
        for row in rows {
            for (column, value) in row.iter().enumerate() {
                out.extend((column > 0).then_some(separator));
                write_cell(&mut out, value.as_bytes(), separator, false);
            }
            out.extend(line_end.bytes());
        }
        let longer = Self {
            bytes: out,
            mark: self.mark,
        };
        longer.for_excel(self)
    }

    /// The text with the byte order mark that Excel needs to read UTF-8, if it was ASCII `before`
    /// and no longer is. ASCII gets none, as it confuses simple scripts.
    pub fn for_excel(mut self, before: &Self) -> Self {
        let needs_mark = before.bytes.is_ascii() && !self.bytes.is_ascii();
        self.mark = self.mark.or(needs_mark.then_some(UTF_8));
        self
    }

    /// The file, in its own encoding.
    pub fn into_bytes(self) -> Vec<u8> {
        text::with_mark(self.mark, self.bytes)
    }
}

fn write_cell(out: &mut Vec<u8>, value: &[u8], separator: u8, has_quotes: bool) {
    let is_special = |byte: &u8| [separator, b'"', b'\r', b'\n'].contains(byte);
    let quote = (has_quotes || value.iter().any(is_special)).then_some(b'"');
    out.extend(quote);
    for &byte in value {
        out.extend(std::iter::repeat_n(byte, if byte == b'"' { 2 } else { 1 }));
    }
    out.extend(quote);
}

fn line_ends(bytes: &[u8]) -> usize {
    let count = |end: u8| bytes.iter().filter(|&&byte| byte == end).count();
    count(b'\n').max(count(b'\r'))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::lms::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn an_edit_changes_its_cell_and_no_other(
            mut rows in vec(vec("[a-c\"é,;\t\n ]{0,5}", 2..5), 1..5),
            separator in prop::sample::select(&b",;\t"[..]),
            places in vec((0..5_usize, 0..7_usize), 0..4),
        ) {
            let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
            rows.iter().for_each(|row| writer.write_record(row).unwrap());
            let text = Text::new(&writer.into_inner().unwrap()).unwrap();
            let mut edits = Edits::new();
            for (row, column) in places {
                let row = row % rows.len();
                let width = rows[row].len().max(column + 1);
                rows[row].resize(width, String::new());
                rows[row][column] = "7,\"5".to_owned();
                edits.insert((row, column), "7,\"5".into());
            }
            let edited = text.edited(&text.parse(separator).unwrap(), &edits).into_bytes();
            let mut reader = csv::ReaderBuilder::new();
            reader.delimiter(separator).flexible(true).has_headers(false);
            let read: Result<Vec<Vec<String>>, _> = reader.from_reader(&edited[..]).deserialize().collect();
            prop_assert_eq!(read.unwrap(), rows);
        }

        #[test]
        fn any_text_is_written_back_as_it_was(bytes in vec(prop::sample::select(&b"a\",\r\n \x1A\xFE"[..]), 0..40)) {
            if let Ok(text) = Text::new(&bytes) {
                // Giving a plain cell its own value again must change no byte.
                let sheet = text.parse(b',').unwrap();
                let mut edits = Edits::new();
                for (index, row) in sheet.rows.iter().enumerate() {
                    for (column, value) in row.values().enumerate() {
                        let saved = text.bytes_of(row, column);
                        let forms = [value.to_owned(), format!("\"{value}\"")];
                        if !value.contains('"') && forms.iter().any(|it| it.as_bytes() == saved) {
                            edits.insert((index, column), value.into());
                        }
                    }
                }
                prop_assert_eq!(text.edited(&sheet, &edits).into_bytes(), bytes);
            }
        }
    }
}
