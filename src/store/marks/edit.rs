//! Changes one cell of the sheets of marks.

use super::file::MarksFile;
use super::header::STAMP;
use super::{COMMENT, DAYS_LATE, Key, Sheets, cell, marks_of};
use crate::error::{Error, Result};
use crate::lms::number;
use crate::store::Term;
use crate::store::adjustments::Stamp;
use crate::text;

/// The longest comment, in characters. A cell of Excel holds little more.
pub const LONGEST_COMMENT: usize = 30_000;

impl Sheets {
    /// Puts what was `typed` into each sheet in which that cell is filled, or else into `marks.csv`.
    /// `column` is a mark's name, `comment` or `days_late`. An empty text clears the cell.
    pub fn set(
        &mut self,
        term: &Term,
        key: &Key,
        column: &str,
        typed: &str,
        stamp: &Stamp,
    ) -> Result<()> {
        let value = checked(term, &key.1, column, typed.trim()).map_err(Error::Input)?;
        let is_filled = self.0.iter().any(|it| it.value(key, column).is_some());
        for (place, file) in self.0.iter_mut().enumerate() {
            let old = file.value(key, column);
            if old != value && (old.is_some() || !is_filled && place == 0) {
                file.write(term, key, column, value.as_deref().unwrap_or(""), stamp)?;
            }
        }
        Ok(())
    }
}

/// The value as it will be read, or `None` to clear the cell. An `Err` is the cause.
fn checked(
    term: &Term,
    assignment: &str,
    column: &str,
    typed: &str,
) -> Result<Option<String>, String> {
    match (column, marks_of(term, assignment).find(|it| it.0 == column)) {
        (COMMENT, _) => comment(typed),
        (DAYS_LATE, _) => Ok(cell::whole(DAYS_LATE, typed)?.map(|days| days.to_string())),
        (_, Some(_)) if typed.is_empty() => Ok(None),
        (_, Some((_, &max))) => Ok(Some(cell::mark(typed, column, max)?.to_string())),
        (_, None) => Err(format!("{assignment} has no mark {column:?}")),
    }
}

impl MarksFile {
    fn write(
        &mut self,
        term: &Term,
        key: &Key,
        column: &str,
        value: &str,
        stamp: &Stamp,
    ) -> Result<()> {
        let is_legacy = self.text.is_legacy();
        if is_legacy && !value.is_ascii() {
            return Err(Error::Input(format!(
                "{} is in a code page that cannot be told, so a comment in it can hold only English \
                 letters. Save the file as \"CSV UTF-8\"",
                self.path.display()
            )));
        }
        let spelled = match column {
            COMMENT => cell::as_text(value),
            _ => value.replace('.', &self.decimal_mark().to_string()),
        };
        self.add_columns(term, &[key.1.as_str()].into());
        let index = self.row_of(key);
        self.set(index, column, spelled);
        for (name, value) in STAMP.into_iter().zip([&stamp.by, &stamp.time()]) {
            // A course may have a mark of that name.
            if !self.header.is_mark(name) {
                let value = text::spreadsheet_cell(value);
                self.set(
                    index,
                    name,
                    if is_legacy {
                        deunicode::deunicode(&value)
                    } else {
                        value
                    },
                );
            }
        }
        Ok(())
    }

    /// That of its marks. A spreadsheet that saves semicolons may take `7.5` for a date.
    fn decimal_mark(&self) -> char {
        let marks = || self.header.values().filter(|&it| it != COMMENT);
        let rows = self.entries.values();
        let mut cells = rows.flat_map(|&(index, _)| marks().map(move |it| self.cell(index, it)));
        let usual = if self.sheet.separator == b';' {
            ','
        } else {
            '.'
        };
        cells.find_map(number::last_mark).unwrap_or(usual)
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
