//! The sheets of marks in a result folder, for the class and the course that it holds.

use std::collections::BTreeMap;
use std::path::Path;

use crate::course::Course;
use crate::error::Result;
use crate::lms::marks::{Column, Edit, MarkSheet, Row};
use crate::store::adjustments::Stamp;
use crate::store::{self, Store, Term};

/// What `marks.csv` and each `marks-*.csv` say together.
pub(super) fn read(
    root: &Path,
    course: &Course,
    term: &Term,
    keeps_others: bool,
) -> Result<MarkSheet> {
    let rows = rows(term, keeps_others);
    MarkSheet::read(
        &root.join(store::MARKS),
        &rows,
        &columns(course, term, &rows),
    )
}

/// Saves `value` in the file that holds that cell, or else in `marks.csv`. `column` is a mark's
/// name, `comment` or `days_late`. An empty value clears the cell.
#[expect(
    clippy::too_many_arguments,
    reason = "three of them only name the cell"
)]
pub(super) fn write_cell(
    store: &Store,
    course: &Course,
    term: &Term,
    id: &str,
    assignment: &str,
    column: &str,
    value: &str,
    stamp: &Stamp,
) -> Result<()> {
    let edit = Edit {
        id,
        assignment,
        column,
        value,
        stamp: [&stamp.by, &stamp.time()],
    };
    let rows = rows(term, true);
    for file in edit.apply(
        &store.path(store::MARKS),
        &rows,
        &columns(course, term, &rows),
    )? {
        store.save_typed(&file.path, file.before.as_deref(), &file.after)?;
    }
    Ok(())
}

fn rows(term: &Term, _keeps_others: bool) -> Vec<Row<'_>> {
    let rows = term.rows().map(|(id, assignment, row)| Row {
        id,
        lms_id: row.lms_id.as_deref(),
        assignment,
        is_present: row.is_graded(),
    });
    rows.collect()
}

fn columns<'a>(course: &'a Course, term: &'a Term, rows: &[Row]) -> Vec<Column<'a>> {
    // An assignment that has left the class may be graded next with this run's grader.toml.
    let left = course.config.names().into_iter();
    let left = left.filter(|&name| course.suites.iter().all(|suite| suite.name() != name));
    let left = left.filter(|&name| rows.iter().any(|row| row.assignment == name));
    let left = left.map(|name| (name, &course.config.settings(name).marks));
    let last = term
        .courses
        .iter()
        .map(|(name, last)| (name.as_str(), &last.marks));
    let most: BTreeMap<(&str, &str), _> = last
        .chain(left)
        .flat_map(|(assignment, marks)| {
            marks
                .iter()
                .map(move |(name, &max)| ((assignment, name.as_str()), max))
        })
        .collect();
    let columns = most.into_iter().map(|((assignment, name), max)| Column {
        assignment,
        name,
        max,
    });
    columns.collect()
}
