//! Grades all rows of a class, and writes each one's own files.

use super::returned::Report;
use super::rows::{ClassRow, ReadyAttempt};
use super::run::{ClassRun, Compared, our_failure, shared_uploads};
use crate::error::{Error, Result};
use crate::lms::download::Address;
use crate::outcome::{Record, StaffOnly, StudentView};
use crate::pipeline::Done;
use crate::pipeline::classmates::Classmates;
use crate::report::html;
use crate::store;
use crate::store::marks;

/// What the class's files need of a row, once its own are written.
pub struct GradedRow {
    pub record: Record,
    pub is_reused: bool,
    /// Its files in `sources/` that someone has edited.
    pub edited: Vec<String>,
    /// What goes back to Canvas.
    pub report: Option<Report>,
}

impl ClassRun<'_> {
    /// Grades the attempt that counts of each of `rows`.
    pub fn grade(&self, rows: &[ClassRow], compared: &[Compared]) -> Result<Done<GradedRow>> {
        let (classmates, shared_upload) = (self.classmates(rows), shared_uploads(rows));
        let examine = |&(row, compared): &(&ClassRow, &Compared)| {
            let (counted, earned) = (row.counted(), compared.clone().map_err(Error::Grader)?);
            // Comparing the attempts has made their evidence afresh already.
            let is_fresh = self.request.is_fresh && earned.is_empty();
            let (evidence, is_reused) = self.evidence(counted, self.request.is_quick, is_fresh)?;
            let for_group = shared_upload(row)
                .filter(|_| self.term.uploads.gives_feedback(row.assignment))
                .map(|_| self.for_group(counted));
            Ok((
                evidence,
                earned
                    .get(row.counting)
                    .map_or(is_reused, |it| it.is_reused),
                for_group.transpose()?,
            ))
        };
        let conclude = |&(row, compared): &(&ClassRow, &Compared), examined: Result<_, &Error>| {
            let mut staff = classmates.staff((row.assignment, &row.id));
            let (evidence, is_reused, for_group) =
                examined.unwrap_or_else(|failure| (our_failure(failure, &mut staff), false, None));
            let record = self.whole_record(
                row,
                compared.as_deref().unwrap_or_default(),
                evidence,
                staff,
            );
            let view = StudentView::new(&self.pipeline.setup, std::slice::from_ref(&record), false);
            let is_for_canvas = matches!(
                row.counted().submission.return_to,
                Some(Address::CanvasFile(_))
            );
            let own_report = || {
                (is_for_canvas
                    && self.term.uploads.gives_feedback(row.assignment)
                    && shared_upload(row).is_none())
                .then(|| Report::own(&view))
            };
            Ok(GradedRow {
                edited: self.save(row, &record, &view, &classmates)?,
                report: for_group.or_else(own_report),
                record: record.without_details(),
                is_reused,
            })
        };
        let rows: Vec<(&ClassRow, &Compared)> = rows.iter().zip(compared).collect();
        self.pipeline.each(&rows, self.watcher, examine, conclude)
    }

    /// The report for a file that Canvas shows to a whole group. It holds nothing of one member's.
    fn for_group(&self, attempt: &ReadyAttempt) -> Result<Report> {
        let (evidence, _) = self.evidence(attempt, self.request.is_quick, false)?;
        let mut record = self.record(
            attempt,
            evidence,
            &[],
            &marks::Entry::default(),
            StaffOnly::default(),
        );
        (record.id, record.lms_id) = ("your group".to_owned(), None);
        record.notes.push("Every member of your group gets this report, so it leaves out marks, comments and decisions. Your own grade is in the gradebook.".to_owned());
        Ok(Report::shared(&StudentView::new(
            &self.pipeline.setup,
            &[record],
            false,
        )))
    }

    /// Writes the pages and the sources of `row`, and gives the sources that someone has edited.
    fn save(
        &self,
        row: &ClassRow,
        record: &Record,
        view: &StudentView,
        classmates: &Classmates<'_>,
    ) -> Result<Vec<String>> {
        let (id, assignment) = (row.id.as_str(), row.assignment);
        let page = store::student_page(id, assignment);
        // The page that an earlier release wrote shows more than its record can.
        if row.counted().frozen.is_none() || !self.store.path(&page).exists() {
            self.store
                .save(&page, html::student_page(view).as_bytes())?;
        }
        let edited = self.store.save_sources(
            id,
            assignment,
            row.stored(self.term),
            row.counted().listed_source(),
        )?;
        let [previous, next] = classmates.neighbours((assignment, id));
        let page = html::staff_page(&self.pipeline.setup, record, previous, next);
        self.store
            .save(&store::staff_page(id, assignment), page.as_bytes())?;
        Ok(edited)
    }
}
