//! All that comes before any program runs: the download is added to the folder, and the course, the
//! gradebook and the TA's files are read. Whatever is wrong with an input shows here.

use super::exports::{self, Exports};
use super::rows::{self, ClassRow};
use super::{Request, courses, download, marks, warnings};
use crate::course::{Course, Suite};
use crate::error::Result;
use crate::lms::gradebook::Gradebook;
use crate::lms::marks::MarkSheet;
use crate::store::adjustments::AdjustmentsFile;
use crate::store::{Files, Term};

/// A class that is ready to be graded.
pub struct Prepared {
    pub term: Term,
    pub course: Course,
    /// Sorted by id, then by assignment.
    pub rows: Vec<ClassRow>,
    /// What the download was recognised as, if there is one.
    pub layout: Option<&'static str>,
    pub warnings: Vec<String>,
    /// The warnings that are not to be printed.
    pub put_away: Vec<String>,
    pub(super) marks: MarkSheet,
    pub(super) exports: Exports,
}

/// It writes nothing but new `files`.
pub fn prepare(request: &Request<'_>, files: &Files) -> Result<Prepared> {
    let root = request.folder;
    let mut term = Term::read(root, files)?;
    let given = request.gradebook.map(Gradebook::read).transpose()?;
    let adjustments = AdjustmentsFile::read(root)?.parse()?;
    let entries = adjustments.entries;
    let added = download::add(request, &mut term, given.as_ref(), &entries, files)?;
    let course = courses::load(added.config, &added.assignments, request, &mut term)?;
    let exports = exports::prepare(
        given,
        request,
        &added.assignments,
        &course,
        &mut term,
        files,
    )?;
    let of_entries = term.bind(&entries, &course, true)?;
    let marks = marks::read(root, &course, &term, true)?;
    for (id, assignment, row) in term.rows_mut() {
        row.bind_marks(marks.of(id, assignment));
    }
    let rows = rows::of(&mut term, &course, &marks, request, files)?;
    term.was_quick = request.is_quick;

    let mut warnings: Vec<String> = term
        .downloads
        .values()
        .flat_map(|it| it.warnings.clone())
        .collect();
    warnings.extend(warnings::of_class(&rows));
    warnings.extend(course.suites.iter().filter_map(Suite::unfair_cases));
    warnings.extend([added.warnings, of_entries, marks.warnings().to_vec()].concat());
    Ok(Prepared {
        term,
        course,
        rows,
        layout: added.layout,
        warnings,
        put_away: adjustments.put_away,
        marks,
        exports,
    })
}
