//! Changes one cell of the sheets of marks, and no byte that it need not.

use std::path::{Path, PathBuf};

use super::class::{Row, SubmissionIndex};
use super::file::{Cells, Key, MarksFile};
use super::header::{ASSIGNMENT, COMMENT, DAYS_LATE, STAMP};
use super::{Column, cell};
use crate::error::{Error, Result};
use crate::lms::sheet::Text;
use crate::lms::{number, spelling};
use crate::text;

/// The longest comment, in characters. A cell of Excel holds little more.
const LONGEST_COMMENT: usize = 30_000;

/// A new value for one cell.
pub struct Edit<'a> {
    pub id: &'a str,
    pub assignment: &'a str,
    /// A mark's name, `comment` or `days_late`.
    pub column: &'a str,
    /// As it was typed. An empty one clears the cell.
    pub value: &'a str,
    /// Who typed it, and when.
    pub stamp: [&'a str; 2],
}

/// A file that an edit changes.
pub struct EditedFile {
    pub path: PathBuf,
    /// `None` if there was no file.
    pub before: Option<Vec<u8>>,
    pub after: Vec<u8>,
}

impl<'a> Edit<'a> {
    /// Each sheet in which the cell is filled, or else `marks.csv` at `path`, with the new value.
    pub fn apply(
        &self,
        path: &Path,
        rows: &[Row<'a>],
        columns: &[Column],
    ) -> Result<Vec<EditedFile>> {
        if !rows.iter().any(|it| (it.id, it.assignment) == self.key()) {
            return Err(Error::Input(format!(
                "{:?} has no submission for {:?}",
                self.id, self.assignment
            )));
        }
        let value = self.checked(columns).map_err(Error::Input)?;
        let class = SubmissionIndex::new(rows);
        let files = MarksFile::read_all(path, &class, rows, columns)?;
        let old = |file: &MarksFile<'a>| file.value(self.key(), self.column);
        let mut holders: Vec<&MarksFile> = files.iter().filter(|it| old(it).is_some()).collect();
        if holders.is_empty() {
            holders.push(&files[0]);
        }
        let edit = |file: &MarksFile<'a>| {
            let text = self.written(file, value.as_deref().unwrap_or(""), &class, columns)?;
            let edited = MarksFile::parse(&file.path, text, &class, columns).ok();
            let edited = edited.filter(|it| old(it) == value).ok_or_else(|| {
                Error::Input(format!(
                    "this would not be read back from {} as it was typed, so it is not saved",
                    file.path.display()
                ))
            })?;
            Ok(EditedFile {
                path: edited.path,
                before: file.on_disk.clone(),
                after: edited.text.into_bytes(),
            })
        };
        holders
            .into_iter()
            .filter(|it| old(it) != value)
            .map(edit)
            .collect()
    }

    fn key(&self) -> Key<'a> {
        (self.id, self.assignment)
    }

    /// The value as it will be read, or `None` to clear the cell. An `Err` is the cause.
    fn checked(&self, columns: &[Column]) -> Result<Option<String>, String> {
        let value = self.value.trim();
        let fits = |it: &&Column| (it.assignment, it.name) == (self.assignment, self.column);
        match (self.column, columns.iter().find(fits)) {
            (COMMENT, _) => comment(value),
            (DAYS_LATE, _) => Ok(cell::days(value)?.map(|days| days.to_string())),
            (_, Some(_)) if value.is_empty() => Ok(None),
            (_, Some(column)) => Ok(Some(cell::mark(value, column)?.to_string())),
            (name, None) => Err(format!("{} has no mark {name:?}", self.assignment)),
        }
    }

    /// The text of `file` with `value` in the cell.
    fn written(
        &self,
        file: &MarksFile<'a>,
        value: &str,
        class: &SubmissionIndex,
        columns: &[Column],
    ) -> Result<Text> {
        let is_legacy = file.text.is_legacy();
        if is_legacy && !value.is_ascii() {
            return Err(Error::Input(format!(
                "{} is in a code page that cannot be told, so a comment in it can hold only English \
                 letters. Save the file as \"CSV UTF-8\"",
                file.path.display()
            )));
        }
        let decimal_mark = decimal_mark(file, columns).to_string();
        let spelled = |column: &str, value: &str| match column {
            COMMENT => cell::as_text(value),
            _ => value.replace('.', &decimal_mark),
        };
        let mut cells: Cells = vec![(self.column, spelled(self.column, value))];
        for (name, value) in STAMP.into_iter().zip(self.stamp) {
            // A course may have a mark of that name.
            if columns.iter().all(|it| spelling::letters(it.name) != name) {
                let value = text::spreadsheet_cell(value);
                cells.push((
                    name,
                    if is_legacy {
                        deunicode::deunicode(&value)
                    } else {
                        value
                    },
                ));
            }
        }
        let Some(&(row, _)) = file.entries.get(&self.key()) else {
            let new_row = [file.new_row(self.key(), class), cells].concat();
            return Ok(file.with(&[], None, &[new_row]));
        };

        // A row without an assignment is for all of the student's. If the cell would then be for
        // another assignment too, each of the others moves to a row of its own.
        let others =
            (file.entries.iter()).filter(|(key, (at, _))| *at == row && **key != self.key());
        let others: Vec<_> = others.map(|(&key, (_, it))| (key, it.cells())).collect();
        let is_mark = |name: &str| ![COMMENT, DAYS_LATE].contains(&name);
        let has_it = |it: &Column| {
            it.name == self.column && others.iter().any(|(key, _)| key.1 == it.assignment)
        };
        let mut new_rows = Vec::new();
        if !others.is_empty() && (!is_mark(self.column) || columns.iter().any(has_it)) {
            cells.push((ASSIGNMENT, self.assignment.to_owned()));
            for (key, values) in &others {
                let mut new_row: Cells = file.new_row(*key, class);
                for (name, value) in values {
                    new_row.push((name, spelled(name, value)));
                    cells.extend(is_mark(name).then(|| (name.as_str(), String::new())));
                }
                new_rows.push(new_row);
            }
        }
        Ok(file.with(&[], Some((row, &cells)), &new_rows))
    }
}

/// A typed comment with plain line ends. An `Err` is the cause.
fn comment(typed: &str) -> Result<Option<String>, String> {
    let words = typed.replace("\r\n", "\n").replace('\r', "\n");
    let is_unfit = |it: &char| {
        it.is_control() && !['\n', '\t'].contains(it) || *it == char::REPLACEMENT_CHARACTER
    };
    if let Some(unfit) = words.chars().find(is_unfit) {
        let unfit = unfit.escape_unicode();
        return Err(format!(
            "the comment holds the unreadable character {unfit}. Take it out"
        ));
    }
    if words.chars().count() > LONGEST_COMMENT {
        return Err(format!(
            "a comment can have at most {LONGEST_COMMENT} characters"
        ));
    }
    Ok(Some(words).filter(|it| !it.is_empty()))
}

/// That of the marks in `file`. A spreadsheet that saves semicolons may take `7.5` for a date.
fn decimal_mark(file: &MarksFile, columns: &[Column]) -> char {
    let rows = file.sheet.rows[file.header.row + 1..].iter();
    let mut cells = rows.flat_map(|row| columns.iter().map(|it| file.header.cell(row, it.name)));
    let usual = if file.sheet.separator == b';' {
        ','
    } else {
        '.'
    };
    cells.find_map(number::last_mark).unwrap_or(usual)
}
