//! The students' reports, as the LMS takes them back.

use std::collections::HashSet;
use std::fs;

use super::rows::ClassRow;
use crate::error::Result;
use crate::lms::feedback::{Packed, Zip};
use crate::outcome::{Record, StudentView};
use crate::report::html;
use crate::report::terminal::{self, Layout};
use crate::store::{self, Store};

/// The width of a report that goes back as a comment in C.
const COMMENT_WIDTH: usize = 96;

/// A report for Canvas, which takes it back inside the student's own file.
pub struct Report {
    plain: String,
    /// The page, where a whole group gets it in the place of a student's own.
    shared_page: Option<String>,
}

impl Report {
    pub fn own(view: &StudentView) -> Self {
        Self {
            plain: terminal::student(view, &Layout::plain(COMMENT_WIDTH)),
            shared_page: None,
        }
    }

    pub fn shared(view: &StudentView) -> Self {
        Self {
            shared_page: Some(html::student_page(view)),
            ..Self::own(view)
        }
    }
}

/// A row, and what came of it.
pub type Returned<'a> = ((&'a ClassRow, &'a Option<Report>), &'a Record);

/// Writes the zip `file` with the reports of those of `rows` that are for `assignments`.
pub fn write_zip(
    store: &Store,
    file: &str,
    rows: &[Returned],
    assignments: &[&str],
) -> Result<Packed> {
    let (mut packed, mut groups, mut addresses) = (None, HashSet::new(), HashSet::new());
    store.save_with(file, |out| {
        let mut zip = Zip::new(out);
        for &((row, report), record) in rows {
            let (counted, report) = (row.counted(), report.as_ref());
            let address = counted.submission.return_to.as_ref();
            // A student may have handed in two assignments as one.
            let is_second = !addresses.insert(address.map(|it| it.path()));
            if !assignments.contains(&row.assignment) || record.held_by().is_some() {
                continue;
            }
            let page = match report.and_then(|it| it.shared_page.clone()) {
                // Canvas posts a file that is sent back for one member to all.
                Some(_) if !groups.insert((row.assignment, counted.upload)) => continue,
                Some(page) => page.into_bytes(),
                None if report.is_none() && counted.upload.is_some() => continue,
                None => fs::read(store.path(&store::student_page(&row.id, row.assignment)))?,
            };
            let source = counted.own_source().map(|it| &it.main.text[..]);
            let plain = report.map_or("", |it| &it.plain);
            zip.add(address, is_second, record, source, &page, plain)?;
        }
        packed = Some(zip.finish()?);
        Ok(())
    })?;
    Ok(packed.expect("the zip has been written"))
}
