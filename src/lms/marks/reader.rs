//! Reads one row of a sheet of marks.

use std::collections::BTreeMap;

use super::cell::{comment, days, mark};
use super::class::{Row, SubmissionIndex};
use super::header::{ASSIGNMENT, COMMENT, DAYS_LATE, Header, ID};
use super::{Column, Entry};
use crate::lms::{sheet, spelling};

/// Reads the rows under a header.
pub struct RowReader<'r, 'a> {
    pub header: &'r Header,
    pub class: &'r SubmissionIndex<'a>,
    pub columns: &'r [Column<'r>],
}

impl<'a> RowReader<'_, 'a> {
    /// What `row` says, for each submission that it is about. An `Err` is the cause.
    pub fn entries(&self, row: &sheet::Row) -> Result<Vec<(Row<'a>, Entry)>, String> {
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
            comment: comment(cell(COMMENT)),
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
}
