//! The files that go back to the LMS.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::exports::Exports;
use super::rows::ClassRow;
use crate::error::Result;
use crate::lms::feedback::{Packed, Zip};
use crate::lms::gradebook::Gradebook;
use crate::outcome::{FlagName, Results, StudentView};
use crate::pipeline::record;
use crate::report::html;
use crate::report::terminal::{self, Layout};
use crate::store::{self, Store, Term};
use crate::text;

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

/// What a run has written for the LMS.
pub struct Delivered {
    /// How many cells of the gradebook took a score, if there is one.
    pub filled: Option<usize>,
    /// What the feedback zip holds, if one was written.
    pub returned: Option<Packed>,
}

impl Delivered {
    /// A line for each file in `folder` that is to be uploaded.
    pub fn instructions(&self, folder: &Path) -> String {
        let shown = |file: &str| text::one_line(&folder.join(file).display().to_string());
        let mut summary = String::new();
        if let Some(filled) = self.filled {
            summary += &format!(
                "Upload {}: {} filled in.\n",
                shown(store::GRADEBOOK),
                text::count(filled, "score")
            );
        }
        if let Some(Packed {
            reports,
            upload: Some(how),
            ..
        }) = self.returned
        {
            summary += &format!(
                "Upload {} {how}: {}.\n",
                shown(store::FEEDBACK),
                text::count(reports, "report")
            );
        }
        summary
    }
}

/// Writes the gradebooks and the feedback. `reports` and `results` are what came of `rows`.
pub fn write(
    store: &Store,
    term: &mut Term,
    exports: &Exports,
    rows: &[ClassRow],
    reports: &[Option<Report>],
    results: &Results,
    warnings: &mut Vec<String>,
) -> Result<Delivered> {
    Ok(Delivered {
        returned: feedback(store, term, rows, reports, results, warnings)?,
        filled: gradebook(store, term, exports.0.as_ref(), results, warnings)?,
    })
}

/// With `--feedback`, writes the zip of reports for the LMS.
fn feedback(
    store: &Store,
    term: &Term,
    rows: &[ClassRow],
    reports: &[Option<Report>],
    results: &Results,
    warnings: &mut Vec<String>,
) -> Result<Option<Packed>> {
    if !term.uploads.gives_feedback
        || rows
            .iter()
            .all(|row| row.counted().submission.return_to.is_none())
    {
        warnings.extend(left_over(store, store::FEEDBACK, "--feedback"));
        warnings.extend(term.uploads.gives_feedback.then(|| {
            "no feedback.zip is written, as only a download from Moodle or Canvas can go back in one; \
             each student's page is in reports/".to_owned()
        }));
        return Ok(None);
    }
    let (mut packed, mut groups) = (None, HashSet::new());
    store.save_with(store::FEEDBACK, |out| {
        let mut zip = Zip::new(out);
        for ((row, report), record) in rows
            .iter()
            .zip(reports)
            .zip(&results.submissions)
            .filter(|(_, it)| it.held_by().is_none())
        {
            let (counted, report) = (row.counted(), report.as_ref());
            let page = match report.and_then(|it| it.shared_page.clone()) {
                // Canvas posts a file that is sent back for one member to all.
                Some(_) if !groups.insert((row.assignment, counted.upload)) => continue,
                Some(page) => page.into_bytes(),
                None if report.is_none() && counted.upload.is_some() => continue,
                None => fs::read(store.path(&store::student_page(&row.id, row.assignment)))?,
            };
            let mut record = record.clone();
            record.details.sources = counted.own_source().map_or_else(Vec::new, record::texts);
            let view = StudentView::new(&results.setup, &[record], false);
            zip.add(
                counted.submission.return_to.as_ref(),
                &view,
                &page,
                report.map_or("", |it| &it.plain),
            )?;
        }
        packed = Some(zip.finish()?);
        Ok(())
    })?;
    warnings.extend(packed.as_mut().and_then(|packed| packed.warning.take()));
    for (flag, reason) in [
        (FlagName::Unmarked, "that marks.csv has no mark for yet"),
        (
            FlagName::Resubmitted,
            "whose new attempt has set decisions or marks aside",
        ),
    ] {
        let held = results
            .submissions
            .iter()
            .filter(|it| it.held_by() == Some(flag))
            .count();
        warnings.extend((held > 0).then(|| {
            format!(
                "feedback.zip leaves out {} {reason}",
                text::count(held, "submission")
            )
        }));
    }
    Ok(packed)
}

/// Fills in the gradebook, and gives how many cells took a score.
fn gradebook(
    store: &Store,
    term: &Term,
    book: Option<&Gradebook>,
    results: &Results,
    warnings: &mut Vec<String>,
) -> Result<Option<usize>> {
    let Some(book) = book else {
        warnings.extend(left_over(store, store::GRADEBOOK, "--gradebook"));
        return Ok(None);
    };
    let for_comments = term.uploads.gives_feedback.then_some(&results.setup);
    let filled = book.filled(
        &results.submissions,
        for_comments,
        &store.path(store::GRADEBOOK),
    );
    store.save(store::GRADEBOOK, &filled.bytes)?;
    warnings.extend(filled.warnings);
    Ok(Some(filled.filled))
}

fn left_over(store: &Store, file: &str, flag: &str) -> Option<String> {
    let path = store.path(file);
    path.exists().then(|| {
        format!(
            "{} is from an earlier run; pass {flag} to bring it up to date",
            path.display()
        )
    })
}
