//! Finds the header of `marks.csv`, and the separator under which it reads as one.

use std::collections::HashMap;

use crate::lms::sheet::{Row, SEPARATORS, Sheet, TITLE_ROWS, Text};
use crate::lms::spelling::letters;

pub const ID: &str = "id";
pub const ASSIGNMENT: &str = "assignment";
pub const COMMENT: &str = "comment";
pub const DAYS_LATE: &str = "days_late";

/// The columns of a row that have one of our names.
type Named = Vec<(String, usize)>;

pub struct Header {
    /// Its index among the sheet's rows.
    pub row: usize,
    pub width: usize,
    /// The columns that we read, by our name for each. Any others are the TA's own.
    columns: HashMap<String, usize>,
}

impl Header {
    /// The row that names `id` and the most of our other columns. An `Err` is the cause.
    pub fn find(text: &Text, marks: &[&str]) -> Result<(Sheet, Self), String> {
        let names = [ID, ASSIGNMENT, COMMENT, DAYS_LATE].iter().chain(marks);
        let names: HashMap<String, &str> = names.map(|name| (letters(name), *name)).collect();
        let known = |row: &Row| -> Named {
            let cells = row.values().enumerate();
            let known =
                cells.filter_map(|(at, cell)| Some((names.get(&letters(cell))?.to_string(), at)));
            known.collect()
        };
        let mut best: Option<(Sheet, usize, Named)> = None;
        for separator in SEPARATORS {
            let sheet = text.parse(separator)?;
            let rows = sheet
                .rows
                .iter()
                .take(TITLE_ROWS)
                .map(known)
                .enumerate()
                .rev();
            let headers = rows.filter(|(_, known)| known.iter().any(|(name, _)| name == ID));
            if let Some((row, known)) = headers.max_by_key(|(_, known)| known.len())
                && best
                    .as_ref()
                    .is_none_or(|(.., best)| known.len() > best.len())
            {
                best = Some((sheet, row, known));
            }
        }
        let (sheet, row, known) = best.ok_or("it has no header with a column id")?;
        let mut columns = HashMap::new();
        for (name, at) in known {
            if columns.insert(name.clone(), at).is_some() {
                let line = sheet.rows[row].line;
                return Err(format!("line {line} has two columns {name}. Keep one"));
            }
        }
        let width = sheet.rows[row].values().count();
        Ok((
            sheet,
            Self {
                row,
                width,
                columns,
            },
        ))
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.get(name).copied()
    }

    /// Empty if the sheet has no such column.
    pub fn cell<'a>(&self, row: &'a Row, name: &str) -> &'a str {
        self.column(name).map_or("", |column| row.get(column))
    }

    /// Whether `row` has nothing in any column that we read.
    pub fn is_blank(&self, row: &Row) -> bool {
        self.columns.values().all(|&at| row.get(at).is_empty())
    }
}
