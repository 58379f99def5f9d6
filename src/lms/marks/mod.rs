//! `marks.csv`: the marks, comments and days late that a TA types into a spreadsheet.

mod class;
mod header;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

pub use class::Row;
use class::SubmissionIndex;
use header::{ASSIGNMENT, COMMENT, DAYS_LATE, Header, ID};

use super::sheet::{self, Edits, Sheet, Text};
use super::{number, spelling};
use crate::error::{Error, Result};
use crate::outcome::Points;
use crate::text;

/// A mark that `grader.toml` asks for.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub assignment: &'a str,
    pub name: &'a str,
    pub max: Points,
}

/// What the TA typed for one submission.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub marks: BTreeMap<String, Points>,
    pub comment: Option<String>,
    pub days_late: Option<u32>,
}

/// By id and assignment.
type Entries = HashMap<(String, String), Entry>;

pub struct MarkSheet {
    entries: Entries,
    completed: Option<Vec<u8>>,
    warnings: Vec<String>,
}

impl MarkSheet {
    /// Reads the sheet at `path`, which need not exist.
    pub fn read(path: &Path, rows: &[Row], columns: &[Column]) -> Result<Self> {
        let refuse = |cause: &str| Error::unreadable(path, cause);
        let text = match path.exists() {
            true => Text::read(path)?,
            false => Text::default(),
        };
        let class = SubmissionIndex::new(rows);
        if text.is_blank() {
            return Ok(Self {
                entries: Entries::new(),
                completed: Some(first_sheet(rows, columns)),
                warnings: Vec::new(),
            });
        }
        let names: Vec<&str> = columns.iter().map(|it| it.name).collect();
        let (sheet, header) = Header::find(&text, &names).map_err(|cause| refuse(&cause))?;
        let at_line = |line, cause| Error::at_line(path.display(), line, cause);
        if let Some(line) = sheet.open_quote {
            return Err(at_line(line, "a quote is never closed".to_owned()));
        }
        let reader = RowReader {
            header: &header,
            class: &class,
            columns,
        };
        let mut entries = Entries::new();
        let mut lines = HashMap::new();
        for row in &sheet.rows[header.row + 1..] {
            let typed = reader
                .entries(row)
                .map_err(|cause| at_line(row.line, cause))?;
            for (whose, entry) in typed {
                if let Some(first) = lines.insert((whose.id, whose.assignment), row.line) {
                    let id = text::one_line(whose.id);
                    let cause = format!("{id} already has a row, on line {first}. Keep one");
                    return Err(at_line(row.line, cause));
                }
                entries.insert((whose.id.to_owned(), whose.assignment.to_owned()), entry);
            }
        }
        let lacks_row = |it: &&Row| it.is_present && !lines.contains_key(&(it.id, it.assignment));
        let lacking: Vec<Row> = rows.iter().filter(lacks_row).copied().collect();
        let completed = reader.complete(&text, &sheet, &lacking, rows);
        let unused = header.unused(&sheet).into_iter();
        Ok(Self {
            entries,
            completed,
            warnings: unused
                .map(|it| format!("{}: {it}", path.display()))
                .collect(),
        })
    }

    pub fn of(&self, id: &str, assignment: &str) -> Option<&Entry> {
        self.entries.get(&(id.to_owned(), assignment.to_owned()))
    }

    /// Warnings about what the TA typed in places that we do not read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The file with the rows and the columns that it lacks, if it lacks any. Every byte that the
    /// TA typed stays.
    pub fn completed(&self) -> Option<&[u8]> {
        self.completed.as_deref()
    }
}

/// The names of the marks for the submissions that are still in the class, each once.
fn mark_names<'a>(rows: &[Row], columns: &[Column<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for column in columns {
        let gets_it = |row: &Row| row.is_present && row.assignment == column.assignment;
        if !names.contains(&column.name) && rows.iter().any(gets_it) {
            names.push(column.name);
        }
    }
    names
}

fn first_sheet(rows: &[Row], columns: &[Column]) -> Vec<u8> {
    let headers = [
        &[ID, ASSIGNMENT][..],
        &mark_names(rows, columns),
        &[COMMENT, DAYS_LATE],
    ]
    .concat();
    let mut lines = vec![
        headers
            .iter()
            .map(|it| text::spreadsheet_cell(it))
            .collect(),
    ];
    let present = rows.iter().filter(|row| row.is_present);
    lines.extend(present.map(|row| new_row(row, headers.len(), 0, Some(1))));
    Text::default().with_rows(b',', &lines).into_bytes()
}

fn new_row(row: &Row, width: usize, id: usize, assignment: Option<usize>) -> Vec<String> {
    let mut cells = vec![String::new(); width];
    cells[id] = text::spreadsheet_cell(row.id);
    if let Some(column) = assignment {
        cells[column] = row.assignment.to_owned();
    }
    cells
}

/// Reads the rows under a header.
struct RowReader<'a> {
    header: &'a Header,
    class: &'a SubmissionIndex<'a>,
    columns: &'a [Column<'a>],
}

impl<'a> RowReader<'a> {
    /// What `row` says, for each submission that it is about. An `Err` is the cause.
    fn entries(&self, row: &sheet::Row) -> Result<Vec<(Row<'a>, Entry)>, String> {
        let cell = |name: &str| self.header.cell(row, name);
        if self.header.is_blank(row) || self.header.is_repeated_in(row)? {
            return Ok(Vec::new());
        }
        // If commas separate the cells, `7,5` without quotes pushes the 5 into the next column.
        let mut beyond = row.values().skip(self.header.width);
        if beyond.any(|it| !it.is_empty() || spelling::is_number(cell(COMMENT))) {
            return Err(
                "it has more cells than the header. Put quotes round a cell that holds the \
                        separator"
                    .to_owned(),
            );
        }
        if spelling::is_legacy(cell(COMMENT)) {
            return Err(
                "the comment is in a code page that cannot be told, and would reach the \
                        student garbled. Save the file as \"CSV UTF-8\""
                    .to_owned(),
            );
        }
        let shared = Entry {
            marks: BTreeMap::new(),
            comment: Some(text::decode(cell(COMMENT).as_bytes())).filter(|it| !it.is_empty()),
            days_late: days(cell(DAYS_LATE))?,
        };
        let whose = self.class.find(cell(ID), cell(ASSIGNMENT))?;
        let mut entries: Vec<_> = whose.into_iter().map(|it| (it, shared.clone())).collect();
        for name in self
            .columns
            .iter()
            .map(|it| it.name)
            .filter(|it| !cell(it).is_empty())
        {
            let mut takers = entries.iter_mut().filter_map(|(whose, entry)| {
                let fits = |it: &&Column| it.name == name && it.assignment == whose.assignment;
                Some((self.columns.iter().find(fits)?, entry))
            });
            let (column, entry) = takers.next().ok_or_else(|| {
                format!("{name} is filled in, but this row's assignment has no such mark")
            })?;
            if takers.next().is_some() {
                return Err(format!(
                    "more than one of this student's assignments has the mark {name}. Say which is \
                     meant, in a column {ASSIGNMENT}"
                ));
            }
            entry
                .marks
                .insert(name.to_owned(), mark(cell(name), column)?);
        }
        Ok(entries)
    }

    /// `text` with a row for each of `lacking`, and a column for each mark of `rows`.
    fn complete(
        &self,
        text: &Text,
        sheet: &Sheet,
        lacking: &[Row],
        rows: &[Row],
    ) -> Option<Vec<u8>> {
        let mut names = mark_names(rows, self.columns);
        names.extend(
            lacking
                .iter()
                .any(|it| self.class.has_several(it.id))
                .then_some(ASSIGNMENT),
        );
        names.retain(|name| self.header.column(name).is_none());
        if names.is_empty() && lacking.is_empty() {
            return None;
        }
        let width = sheet.rows.iter().map(|row| row.values().count()).max()?;
        let mut edits = Edits::new();
        for (column, name) in (width..).zip(&names) {
            edits.insert(
                (self.header.row, column),
                text::spreadsheet_cell(name).into(),
            );
            let below = self.header.row + 1..sheet.rows.len();
            edits.extend(below.map(|row| ((row, column), Vec::new())));
        }
        let column = |name: &str| {
            let added = names.iter().position(|it| *it == name);
            self.header.column(name).or(added.map(|at| width + at))
        };
        let (id, assignment) = (column(ID)?, column(ASSIGNMENT));
        let lines = lacking
            .iter()
            .map(|row| new_row(row, width + names.len(), id, assignment));
        let edited = text.edited(sheet, &edits);
        Some(
            edited
                .with_rows(sheet.separator, &lines.collect::<Vec<_>>())
                .into_bytes(),
        )
    }
}

/// A mark is far below 1,000, so a point or a comma in it is the decimal one.
fn typed_number(cell: &str) -> Option<Points> {
    number::parse(cell, number::last_mark(cell))
}

fn mark(cell: &str, column: &Column) -> Result<Points, String> {
    let (name, max) = (column.name, column.max);
    let mark = typed_number(cell).filter(|mark| *mark <= max);
    mark.ok_or_else(|| {
        let cell = text::one_line(cell);
        format!("{name} is \"{cell}\", and has to be a number from 0 to {max}")
    })
}

fn days(cell: &str) -> Result<Option<u32>, String> {
    let whole = typed_number(cell).filter(|days| days.0 % 100 == 0);
    match whole.and_then(|days| u32::try_from(days.0 / 100).ok()) {
        None if !cell.is_empty() => Err(format!(
            "{DAYS_LATE} is \"{}\", and has to be a whole number of days, 0 or more",
            text::one_line(cell)
        )),
        days => Ok(days),
    }
}
