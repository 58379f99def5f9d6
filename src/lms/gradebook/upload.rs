//! What it takes for Moodle to accept every row of a worksheet.
//!
//! Moodle skips a row whose grade record is newer than the row's `Last modified (grade)`. It takes
//! a time that it cannot read, such as `-` or a translated date, for older than any record.

use super::Gradebook;
use super::structure::System;
use crate::lms::number;
use crate::lms::sheet::Row;

const OPTION: &str = "\"Allow updating records that have been modified more recently in Moodle than \
    in the spreadsheet\"";

impl Gradebook {
    /// Why Moodle may skip rows, and what to do. `earlier` is the gradebook of the last run.
    pub(super) fn upload_warning(&self, earlier: Option<&Self>, has_zip: bool) -> Option<String> {
        if self.structure.system != System::Moodle {
            return None;
        }
        let when = if self.structure.is_translated {
            "Moodle cannot read the dates of a worksheet that is not in English, so it skips every \
             row that has a grade or feedback already, and says nothing"
        } else if earlier.is_some_and(|earlier| self.lacks_grades_of(earlier)) {
            "if you uploaded the earlier gradebook.csv, Moodle will skip every row that it graded \
             then, and say nothing"
        } else if has_zip {
            "if feedback went up first, Moodle will skip those students' rows, and say nothing"
        } else {
            return None;
        };
        let order = match has_zip {
            true => "upload gradebook.csv first, and feedback.zip after it: ",
            false => "",
        };
        Some(format!(
            "{order}{when}. To prevent that, tick {OPTION} on the upload page. It also overwrites \
             what was changed in Moodle since the export, so if anything was, first export the \
             worksheet afresh and grade again with it"
        ))
    }

    /// The row of the `earlier` gradebook for the student of `row`.
    pub(super) fn row_in<'a>(&self, earlier: &'a Self, row: &Row) -> Option<&'a Row> {
        let at = earlier.index.row_of_key(self.structure.key(row))?;
        Some(&earlier.sheet.rows[at])
    }

    /// Whether `earlier` holds a grade that this worksheet does not, so that Moodle may have
    /// changed since the worksheet was exported.
    fn lacks_grades_of(&self, earlier: &Self) -> bool {
        let grade = |book: &Self, row: &Row| {
            let cell = row.get(book.structure.columns.first()?.index);
            number::parse(cell, number::last_mark(cell))
        };
        self.students().any(|row| {
            let old = self.row_in(earlier, row).and_then(|it| grade(earlier, it));
            old.is_some() && old != grade(self, row)
        })
    }
}
