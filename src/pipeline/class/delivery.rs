//! The files that pass between the TA, the result folder and the LMS.

use std::collections::{BTreeMap, HashSet};
use std::fs;

use super::Desk;
use crate::assignment;
use crate::course::Course;
use crate::error::Result;
use crate::intake::Submission;
use crate::lms::feedback::{Packed, Zip};
use crate::lms::gradebook::Gradebook;
use crate::lms::marks::{Column, MarkSheet, Row};
use crate::outcome::{FlagName, Record, Results};
use crate::report::terminal::{self, Layout};
use crate::store::{self, Decisions, Earlier, Store};
use crate::text;

/// The width of a report that goes back as a comment in C.
const COMMENT_WIDTH: usize = 96;

/// Reads `marks.csv`, and gives it the rows and columns that it lacks once it is needed.
pub fn marks(
    store: &Store,
    course: &Course,
    decisions: &Decisions,
    class: &[Submission],
    earlier: &Earlier,
) -> Result<MarkSheet> {
    let present: HashSet<(&str, &str)> = class
        .iter()
        .map(|found| (found.id.as_str(), found.assignment))
        .collect();
    let mut rows = Vec::new();
    for (id, assignments) in &decisions.ledger.rows {
        rows.extend(assignments.iter().map(|assignment| Row {
            id,
            lms_id: None,
            assignment,
            is_present: present.contains(&(id, assignment)),
        }));
    }
    // An assignment that this run does not hold may have been graded with another grader.toml.
    let mut most = BTreeMap::new();
    for row in earlier.submissions.iter().filter(|row| {
        course
            .suites
            .iter()
            .all(|suite| suite.name() != row.assignment)
    }) {
        most.extend(row.marks.iter().map(|mark| {
            (
                (row.assignment.as_str(), mark.name.as_str()),
                mark.max_score,
            )
        }));
    }
    for known in assignment::ALL
        .iter()
        .filter(|known| rows.iter().any(|row| row.assignment == known.name()))
    {
        most.extend(
            course
                .config
                .settings(*known)
                .marks
                .iter()
                .map(|(name, &max)| ((known.name(), name.as_str()), max)),
        );
    }
    let columns: Vec<Column<'_>> = most
        .into_iter()
        .map(|((assignment, name), max)| Column {
            assignment,
            name,
            max,
        })
        .collect();

    let path = store.path(store::MARKS);
    let sheet = MarkSheet::read(&path, &rows, &columns)?;
    let is_needed = course
        .suites
        .iter()
        .any(|suite| !suite.settings.marks.is_empty() || suite.settings.late.is_some());
    if let Some(completed) = sheet.completed().filter(|_| is_needed) {
        store.save(store::MARKS, completed)?;
    }
    Ok(sheet)
}

/// With `--feedback`, writes the zip of reports for the LMS. `records` are those of `class`.
pub fn feedback(
    desk: &Desk<'_>,
    class: &[Submission],
    records: &[Record],
    warnings: &mut Vec<String>,
) -> Result<Option<Packed>> {
    if !desk.options.gives_feedback || class.iter().all(|found| found.return_to.is_none()) {
        warnings.extend(left_over(desk.store, store::FEEDBACK, "--feedback"));
        warnings.extend(desk.options.gives_feedback.then(|| {
            "no feedback.zip is written, as only a download from Moodle or Canvas can go back in one; \
             each student's page is in reports/".to_owned()
        }));
        return Ok(None);
    }
    let is_unmarked = |record: &Record| {
        record
            .staff
            .flags
            .iter()
            .any(|flag| flag.name == FlagName::Unmarked && !flag.settled)
    };
    let mut packed = None;
    desk.store.save_with(store::FEEDBACK, |out| {
        let mut zip = Zip::new(out);
        for (found, record) in class
            .iter()
            .zip(records)
            .filter(|(_, record)| !is_unmarked(record))
        {
            let page = fs::read(
                desk.store
                    .path(&store::student_page(&found.id, found.assignment)),
            )?;
            let view = desk.view(&desk.with_details(record.clone()));
            let plain = terminal::student(&view, &Layout::plain(COMMENT_WIDTH));
            zip.add(found.return_to.as_ref(), &view, &page, &plain)?;
        }
        packed = Some(zip.finish()?);
        Ok(())
    })?;
    warnings.extend(packed.as_mut().and_then(|packed| packed.warning.take()));
    let unmarked = records.iter().filter(|record| is_unmarked(record)).count();
    warnings.extend((unmarked > 0).then(|| {
        format!(
            "feedback.zip leaves out {} that marks.csv has no mark for yet",
            text::count(unmarked, "submission")
        )
    }));
    Ok(packed)
}

/// Fills in the gradebook, and gives how many cells took a score.
pub fn gradebook(
    desk: &Desk<'_>,
    book: Option<&Gradebook>,
    results: &Results,
    warnings: &mut Vec<String>,
) -> Result<Option<usize>> {
    let Some(book) = book else {
        warnings.extend(left_over(desk.store, store::GRADEBOOK, "--gradebook"));
        return Ok(None);
    };
    let for_comments = desk.options.gives_feedback.then_some(&results.setup);
    let filled = book.filled(
        &results.submissions,
        for_comments,
        &desk.store.path(store::GRADEBOOK),
    );
    desk.store.save(store::GRADEBOOK, &filled.bytes)?;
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
