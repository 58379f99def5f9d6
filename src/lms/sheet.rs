//! A delimited text file, read in any form in which a spreadsheet saves it. Any code page passes
//! through, since quotes, separators and line ends are the same bytes in all.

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
        let (mut rows, mut row, mut open_quote) = (Vec::new(), Row::default(), None);
        let mut start = past_blank_lines(0);
        let mut line = 1 + line_ends(&bytes[..start]);
        let (mut count, mut row_start) = (0, start);
        while (start < bytes.len() || !row.cells.is_empty()) && rows.len() < most_rows {
            count += 1;
            if count > MOST_CELLS || rows.len() == MOST_ROWS {
                return Err(format!(
                    "it is past the limit of {MOST_ROWS} rows or {MOST_CELLS} cells"
                ));
            }
            let at = past(start, b" ");
            let (result, read, length) = reader.read_field(&bytes[at..], &mut value);
            let is_cut = result == ReadFieldResult::InputEmpty;
            // A line end that ends no field lies inside quotes.
            if is_cut && reader.read_field(b"\n", &mut [0]).0 == ReadFieldResult::InputEmpty {
                open_quote = Some(line);
            }
            row.set(row.cells.len(), &value[..length]);
            start = at + read;
            if result != (ReadFieldResult::Field { record_end: false }) {
                start = past_blank_lines(start);
                row.line = line;
                rows.push(std::mem::take(&mut row));
                line += line_ends(&bytes[row_start..start]);
                row_start = start;
            }
        }
        Ok(Sheet {
            separator,
            rows,
            open_quote,
        })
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
            mut rows in vec(vec("([a-c\"é,;\t\n][a-c\"é,;\t\n ]{0,4})?", 2..5), 1..5),
            separator in prop::sample::select(&b",;\t"[..]),
            places in vec((0..5_usize, 0..7_usize), 0..4),
        ) {
            let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
            rows.iter().for_each(|row| writer.write_record(row).unwrap());
            let text = Text::new(&writer.into_inner().unwrap()).unwrap();
            let mut sheet = text.parse(separator).unwrap();
            for (row, column) in places {
                let row = row % rows.len();
                let width = rows[row].len().max(column + 1);
                rows[row].resize(width, String::new());
                rows[row][column] = "7,\"5".to_owned();
                sheet.rows[row].set(column, b"7,\"5");
            }
            let edited = text.rewritten(&sheet, rows.len());
            let mut reader = csv::ReaderBuilder::new();
            reader.delimiter(separator).flexible(true).has_headers(false);
            let read: Result<Vec<Vec<String>>, _> = reader.from_reader(&edited[..]).deserialize().collect();
            prop_assert_eq!(read.unwrap(), rows);
        }

        #[test]
        fn any_text_reads_the_same_once_it_is_rewritten(bytes in vec(prop::sample::select(&b"a\",\r\n \xFE"[..]), 0..40)) {
            let values = |sheet: &Sheet| Vec::from_iter(sheet.rows.iter().map(|it| it.values().collect::<Vec<_>>().join("|")));
            let text = Text::new(&bytes).unwrap();
            let sheet = text.parse(b',').unwrap();
            let again = Text::new(&text.rewritten(&sheet, usize::MAX)).unwrap();
            let without_blanks = |mut rows: Vec<String>| { rows.retain(|it| !it.is_empty()); rows };
            prop_assert_eq!(without_blanks(values(&again.parse(b',').unwrap())), without_blanks(values(&sheet)));
        }
    }
}
