//! One sheet of marks: what it says, and the rows and columns that are added to it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::class::{Row, SubmissionIndex};
use super::header::{ASSIGNMENT, COMMENT, DAYS_LATE, Header, ID};
use super::reader::RowReader;
use super::{Column, Entry, is_further_sheet};
use crate::error::{Error, Result};
use crate::lms::sheet::{Edits, Sheet, Text};
use crate::text;

/// A submission's id and assignment.
pub type Key<'a> = (&'a str, &'a str);

/// The values to write into one row, each with the name of its column.
pub type Cells<'a> = Vec<(&'a str, String)>;

pub struct MarksFile<'a> {
    pub path: PathBuf,
    /// `None` if there is no file.
    pub on_disk: Option<Vec<u8>>,
    /// Whether `text` is a first sheet, in the place of a file that is missing or blank.
    is_new: bool,
    pub text: Text,
    pub sheet: Sheet,
    pub header: Header,
    /// What it says of each submission that has a row, with the row's index.
    pub entries: BTreeMap<Key<'a>, (usize, Entry)>,
}

impl<'a> MarksFile<'a> {
    /// `marks.csv` at `path`, then each further sheet beside it that is not blank, by name.
    pub fn read_all(
        path: &Path,
        class: &SubmissionIndex<'a>,
        rows: &[Row],
        columns: &[Column],
    ) -> Result<Vec<Self>> {
        let mut files = Vec::new();
        for path in [path.to_owned()].into_iter().chain(further_sheets(path)?) {
            let read = path.exists().then(|| Text::read_with_file(&path));
            let (text, on_disk) = read.transpose()?.unzip();
            let text = text.filter(|it| !it.is_blank());
            let is_new = text.is_none();
            if !is_new || files.is_empty() {
                let text = text.unwrap_or_else(|| first_sheet(rows, columns));
                files.push(Self {
                    on_disk,
                    is_new,
                    ..Self::parse(&path, text, class, columns)?
                });
            }
        }
        Ok(files)
    }

    pub fn parse(
        path: &Path,
        text: Text,
        class: &SubmissionIndex<'a>,
        columns: &[Column],
    ) -> Result<Self> {
        let names: Vec<&str> = columns.iter().map(|it| it.name).collect();
        let (sheet, header) =
            Header::find(&text, &names).map_err(|cause| Error::unreadable(path, cause))?;
        let at_line = |line, cause| Error::at_line(path.display(), line, cause);
        if let Some(line) = sheet.open_quote {
            return Err(at_line(line, "a quote is never closed".to_owned()));
        }
        let reader = RowReader {
            header: &header,
            class,
            columns,
        };
        let mut entries = BTreeMap::new();
        for (index, row) in sheet.rows.iter().enumerate().skip(header.row + 1) {
            let typed = reader.entries(row);
            for (whose, entry) in typed.map_err(|cause| at_line(row.line, cause))? {
                let key = (whose.id, whose.assignment);
                if let Some((first, _)) = entries.insert(key, (index, entry)) {
                    let (id, first) = (text::one_line(whose.id), sheet.rows[first].line);
                    let cause = format!("{id} already has a row, on line {first}. Keep one");
                    return Err(at_line(row.line, cause));
                }
            }
        }
        Ok(Self {
            path: path.to_owned(),
            on_disk: None,
            is_new: false,
            text,
            sheet,
            header,
            entries,
        })
    }

    /// The value that it gives a submission in `column`, if that cell is filled.
    pub fn value(&self, key: Key<'a>, column: &str) -> Option<String> {
        self.entries.get(&key)?.1.cells().remove(column)
    }

    /// Refuses a cell of the submission `key` to which `other` gives another value.
    pub fn check_against(&self, other: &Self, key: Key<'a>) -> Result<()> {
        let place = |file: &Self, value: &str| {
            let line = file.sheet.rows[file.entries[&key].0].line;
            let value = text::excerpt(value.as_bytes(), 1, 40).replace('\n', " ");
            format!("\"{value}\" in {}, line {line}", file.path.display())
        };
        let cells = self.entries.get(&key).map(|(_, entry)| entry.cells());
        for (column, ours) in cells.unwrap_or_default() {
            if let Some(theirs) = other.value(key, &column).filter(|it| *it != ours) {
                return Err(Error::Input(format!(
                    "{} ({}) has two values for {column}: {}, and {}. Empty one of the two cells",
                    text::one_line(key.0),
                    key.1,
                    place(self, &ours),
                    place(other, &theirs)
                )));
            }
        }
        Ok(())
    }

    /// A warning that names the columns that we do not read.
    pub fn warning(&self) -> Option<String> {
        let unused = self.header.unused(&self.sheet)?;
        Some(format!("{}: {unused}", self.path.display()))
    }

    /// The file with a row for each of `rows` and a column for each of their marks, if it lacks any.
    pub fn completed(
        &self,
        class: &SubmissionIndex,
        rows: &[Row<'a>],
        columns: &[Column],
    ) -> Option<Vec<u8>> {
        let present = rows.iter().filter(|it| it.is_present);
        let lacking = present.filter(|it| !self.entries.contains_key(&(it.id, it.assignment)));
        let lacking: Vec<Cells> = lacking
            .map(|it| self.new_row((it.id, it.assignment), class))
            .collect();
        let mut names = mark_names(rows, columns);
        names.retain(|name| self.header.column(name).is_none());
        (self.is_new || !names.is_empty() || !lacking.is_empty())
            .then(|| self.with(&names, None, &lacking).into_bytes())
    }

    /// The cells that say whose row it is.
    pub fn new_row(&self, (id, assignment): Key, class: &SubmissionIndex) -> Cells<'static> {
        let is_named = class.has_several(id) || self.header.column(ASSIGNMENT).is_some();
        let mut cells = vec![(ID, text::spreadsheet_cell(id))];
        cells.extend(is_named.then(|| (ASSIGNMENT, assignment.to_owned())));
        cells
    }

    /// The text with the row of that index `changed`, and `new_rows` at its end. It gains the
    /// columns `names`, and any other that those cells need.
    pub fn with(
        &self,
        names: &[&str],
        changed: Option<(usize, &Cells)>,
        new_rows: &[Cells],
    ) -> Text {
        let (sheet, header) = (&self.sheet, &self.header);
        let mut added = names.to_vec();
        for (name, _) in changed.iter().map(|it| it.1).chain(new_rows).flatten() {
            if header.column(name).is_none() && !added.contains(name) {
                added.push(name);
            }
        }
        let widths = sheet.rows.iter().map(|row| row.values().count());
        let width = widths.max().unwrap_or(0);
        let mut edits = Edits::new();
        for (column, name) in (width..).zip(&added) {
            edits.insert((header.row, column), text::spreadsheet_cell(name).into());
            let below = header.row + 1..sheet.rows.len();
            edits.extend(below.map(|row| ((row, column), Vec::new())));
        }
        let column = |name: &str| {
            let before = added.iter().take_while(|it| **it != name);
            header.column(name).unwrap_or(width + before.count())
        };
        if let Some((row, cells)) = changed {
            for (name, value) in cells {
                edits.insert((row, column(name)), value.clone().into());
            }
        }
        let edited = self.text.edited(sheet, &edits).for_excel(&self.text);
        if new_rows.is_empty() {
            return edited;
        }
        let line = |cells: &Cells| {
            let mut line = vec![String::new(); width + added.len()];
            for (name, value) in cells {
                line[column(name)].clone_from(value);
            }
            line
        };
        edited.with_rows(
            sheet.separator,
            &new_rows.iter().map(line).collect::<Vec<_>>(),
        )
    }
}

fn further_sheets(path: &Path) -> Result<Vec<PathBuf>> {
    let folder = path.with_file_name(".");
    let mut paths = Vec::new();
    if folder.exists() {
        let unreadable = |cause| Error::unreadable(&folder, cause);
        for entry in fs::read_dir(&folder).map_err(unreadable)? {
            let name = entry.map_err(unreadable)?.file_name();
            if is_further_sheet(&name.to_string_lossy()) {
                paths.push(path.with_file_name(name));
            }
        }
    }
    paths.sort();
    Ok(paths)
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

/// The header of a new `marks.csv`.
fn first_sheet(rows: &[Row], columns: &[Column]) -> Text {
    let marks = mark_names(rows, columns);
    let names = [&[ID, ASSIGNMENT][..], &marks, &[COMMENT, DAYS_LATE]].concat();
    let header = names.iter().map(|it| text::spreadsheet_cell(it)).collect();
    Text::default().with_rows(b',', &[header])
}
