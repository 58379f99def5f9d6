//! Writes the pages and the sources of one submission.

use super::regrade::Regraded;
use super::returned::Report;
use super::rows::ReadyAttempt;
use super::run::ClassRun;
use crate::error::Result;
use crate::lms::feedback::Address;
use crate::outcome::{Record, StaffOnly, StudentView};
use crate::report::html;
use crate::store::{self, marks};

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
    pub(super) fn write_files(&self, graded: Regraded<'_>) -> Result<GradedRow> {
        let Regraded {
            row,
            term,
            classmates,
            record,
            is_reused,
        } = graded;
        let (id, assignment, counted) = (row.id.as_str(), row.assignment, row.counted());
        let view = StudentView::new(&self.pipeline.setup, std::slice::from_ref(&record), false);
        let page = store::student_page(id, assignment);
        // The page that an earlier release wrote shows more than its record can.
        if counted.frozen.is_none() || !self.store.path(&page).exists() {
            (self.store).save(&page, html::student_page(&view).as_bytes())?;
        }
        let source = counted.listed_source();
        let edited = self
            .store
            .save_sources(id, assignment, row.stored(term), source)?;
        let [previous, next] = classmates.neighbours(id, assignment);
        let page = html::staff_page(&self.pipeline.setup, &record, previous, next);
        (self.store).save(&store::staff_page(id, assignment), page.as_bytes())?;
        let goes_to_canvas = term.uploads.gives_feedback(assignment)
            && matches!(counted.submission.return_to, Some(Address::CanvasFile(_)));
        let report = match (goes_to_canvas, classmates.is_in_group(id, assignment)) {
            (true, false) => Some(Report::own(&view)),
            (true, true) if !record.staff.details.is_own_failure => Some(self.for_group(counted)?),
            _ => None,
        };
        Ok(GradedRow {
            record: record.without_details(),
            is_reused,
            edited,
            report,
        })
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
}
