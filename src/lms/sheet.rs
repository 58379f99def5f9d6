//! A delimited text file that can be written back with nothing changed but chosen cells.
//!
//! Writing with a CSV library would change the quoting, so this keeps the bytes and each cell's
//! place in them. Any code page passes through, since quotes, separators and line ends are the
//! same bytes in all.

use std::collections::BTreeMap;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use crate::text;

/// A file's bytes after its byte order mark, with UTF-16 turned to UTF-8.
pub struct Text {
    bytes: Vec<u8>,
    mark: Option<&'static Encoding>,
}

/// One record.
pub struct Row {
    /// Where it starts, counted from 1.
    pub line: usize,
    cells: Vec<Cell>,
}

struct Cell {
    span: Range<usize>,
    value: String,
}

/// The rows of a text, under one separator.
pub struct Sheet {
    pub separator: u8,
    pub rows: Vec<Row>,
    /// The line of a quote that is never closed.
    pub open_quote: Option<usize>,
}

/// New values, by row and column.
pub type Edits = BTreeMap<(usize, usize), String>;

impl Row {
    /// The cell's value without the space around it; empty past the row's end.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.value)
    }

    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &*cell.value)
    }
}

impl Text {
    pub fn new(bytes: Vec<u8>) -> Result<Self, &'static str> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err("it is a workbook, not text. Export it again as CSV, or save it as CSV");
        }
        let (mark, bytes) = text::after_mark(&bytes);
        if bytes.contains(&0) {
            return Err("it is not text, or is UTF-16 without a byte order mark. Save it as CSV");
        }
        Ok(Self {
            bytes: bytes.into_owned(),
            mark,
        })
    }

    pub fn parse(&self, separator: u8) -> Sheet {
        let bytes = self.bytes.strip_suffix(b"\x1A").unwrap_or(&self.bytes);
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
        while start < bytes.len() || !cells.is_empty() {
            let at = past(start, b" ");
            let (result, read, length) = reader.read_field(&bytes[at..], &mut value);
            let is_cut = result == ReadFieldResult::InputEmpty;
            let span = start..at + read - usize::from(!is_cut && read > 0);
            // A line end that ends no field lies inside quotes.
            if is_cut && reader.read_field(b"\n", &mut [0]).0 == ReadFieldResult::InputEmpty {
                open_quote = Some(line);
            }
            let value = String::from_utf8_lossy(&value[..length]).trim().to_owned();
            cells.push(Cell { span, value });
            start = at + read;
            if result != (ReadFieldResult::Field { record_end: false }) {
                start = past_blank_lines(start);
                let lines = line_ends(&bytes[cells[0].span.start..start]);
                rows.push(Row {
                    line,
                    cells: std::mem::take(&mut cells),
                });
                line += lines;
            }
        }
        Sheet {
            separator,
            rows,
            open_quote,
        }
    }

    /// The file with `edits` made, in its own encoding. A value holds no quote.
    pub fn edited(&self, sheet: &Sheet, edits: &Edits) -> Vec<u8> {
        let mut out = Vec::with_capacity(self.bytes.len());
        let mut copied = 0;
        let mut last = None;
        for (&(row, column), value) in edits {
            let cells = &sheet.rows[row].cells;
            let reached = column.min(cells.len() - 1);
            let span = &cells[reached].span;
            let is_added = reached < column;
            out.extend(&self.bytes[copied..if is_added { span.end } else { span.start }]);
            copied = span.end;
            // A spreadsheet may have dropped the empty cells at the end of the row.
            let written = last
                .filter(|&(last, _)| last == row)
                .map_or(0, |(_, at)| at);
            out.extend(std::iter::repeat_n(
                sheet.separator,
                column - reached.max(written),
            ));
            last = Some((row, column));
            let was_quoted = self.bytes[span.clone()].starts_with(b"\"");
            let needs_quotes = was_quoted || value.as_bytes().contains(&sheet.separator);
            let quote = if needs_quotes { "\"" } else { "" };
            out.extend(format!("{quote}{value}{quote}").bytes());
        }
        out.extend(&self.bytes[copied..]);
        let unit = match self.mark {
            None => return out,
            Some(mark) if mark == UTF_8 => return ["\u{FEFF}".as_bytes(), &out].concat(),
            Some(mark) if mark == UTF_16LE => u16::to_le_bytes,
            Some(_) => u16::to_be_bytes,
        };
        let text = format!("\u{FEFF}{}", String::from_utf8_lossy(&out));
        text.encode_utf16().flat_map(unit).collect()
    }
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
            let text = Text::new(writer.into_inner().unwrap()).unwrap();
            let mut edits = Edits::new();
            for (row, column) in places {
                let row = row % rows.len();
                let width = rows[row].len().max(column + 1);
                rows[row].resize(width, String::new());
                rows[row][column] = "7,5".to_owned();
                edits.insert((row, column), "7,5".to_owned());
            }
            let edited = text.edited(&text.parse(separator), &edits);
            let mut reader = csv::ReaderBuilder::new();
            reader.delimiter(separator).flexible(true).has_headers(false);
            let read: Result<Vec<Vec<String>>, _> = reader.from_reader(&edited[..]).deserialize().collect();
            prop_assert_eq!(read.unwrap(), rows);
        }

        #[test]
        fn any_text_is_written_back_as_it_was(bytes in vec(prop::sample::select(&b"a\",\r\n \x1A\xFE"[..]), 0..40)) {
            if let Ok(text) = Text::new(bytes.clone()) {
                prop_assert_eq!(text.edited(&text.parse(b','), &Edits::new()), bytes);
            }
        }
    }
}
