//! A delimited text file that can be written back with nothing changed but chosen cells.
//!
//! The `csv` crate gives values but not where they stand, and writing with it would change the
//! quoting. So this keeps the bytes and each cell's place in them. Any code page passes through,
//! since quotes, separators and line ends are the same bytes in all.

use std::collections::BTreeMap;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_16LE};

use crate::{intake, text};

/// A file's bytes, with UTF-16 turned to UTF-8.
pub struct Text {
    bytes: Vec<u8>,
    utf16: Option<&'static Encoding>,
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
        let Some(encoding) = text::utf16_encoding(&bytes) else {
            return Ok(Self { bytes, utf16: None });
        };
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        let text = text.ok_or("it is damaged UTF-16 text. Export it again")?;
        Ok(Self {
            bytes: text.as_bytes().to_vec(),
            utf16: Some(encoding),
        })
    }

    pub fn parse(&self, separator: u8) -> Sheet {
        let bytes = &self.bytes[..];
        let mut sheet = Sheet {
            separator,
            rows: Vec::new(),
            open_quote: None,
        };
        let mut at = 0;
        while bytes[at..].starts_with(b"\xEF\xBB\xBF") {
            at += 3;
        }
        let mut line = 1;
        while at < bytes.len() {
            let start = at;
            let mut cells = Vec::new();
            loop {
                let (cell, is_closed) = Cell::read(bytes, at, separator);
                if !is_closed {
                    sheet.open_quote = Some(line);
                }
                at = cell.span.end;
                cells.push(cell);
                if bytes.get(at) != Some(&separator) {
                    break;
                }
                at += 1;
            }
            sheet.rows.push(Row { line, cells });
            line += 1 + bytes[start..at].iter().filter(|&&it| it == b'\n').count();
            at += if bytes[at..].starts_with(b"\r\n") {
                2
            } else {
                1
            };
        }
        sheet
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
        let Some(encoding) = self.utf16 else {
            return out;
        };
        let bytes = if encoding == UTF_16LE {
            u16::to_le_bytes
        } else {
            u16::to_be_bytes
        };
        String::from_utf8_lossy(&out)
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    }
}

impl Cell {
    /// The cell that starts at `start`, and whether its quotes are closed.
    fn read(bytes: &[u8], start: usize, separator: u8) -> (Self, bool) {
        let mut at = start + bytes[start..].iter().take_while(|&&it| it == b' ').count();
        let mut is_quoted = bytes.get(at) == Some(&b'"');
        at += usize::from(is_quoted);
        let mut value = Vec::new();
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'"' if is_quoted && bytes.get(at + 1) == Some(&b'"') => {
                    value.push(byte);
                    at += 1;
                }
                b'"' if is_quoted => is_quoted = false,
                _ if !is_quoted && [separator, b'\r', b'\n', 0x1A].contains(&byte) => break,
                _ => value.push(byte),
            }
            at += 1;
        }
        let value = intake::decode_name(&value).trim().to_owned();
        (
            Self {
                span: start..at,
                value,
            },
            !is_quoted,
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::intake::seeded;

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
        fn any_text_is_written_back_as_it_was(bytes in vec(prop::sample::select(&b"a\",\r\n \0\x1A\xFE\xFF"[..]), 0..40)) {
            if let Ok(text) = Text::new(bytes.clone()) {
                prop_assert_eq!(text.edited(&text.parse(b','), &Edits::new()), bytes);
            }
        }
    }
}
