//! All that comes before any program runs: the download is added to the folder, and the course, the
//! gradebook and the TA's files are read. Whatever is wrong with an input shows here.

use super::exports::{self, Exports};
use super::rows::{self, ClassRow};
use super::{Request, courses, download, warnings};
use crate::course::{Course, Suite};
use crate::error::Result;
use crate::lms::gradebook::Gradebook;
use crate::score::Change;
use crate::store::adjustments::AdjustmentsFile;
use crate::store::marks::Sheets;
use crate::store::{Files, Questions, Term};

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
    pub adjustments: AdjustmentsFile,
    pub sheets: Sheets,
    pub(super) exports: Exports,
}

/// It writes nothing but new `files`.
pub fn prepare(request: &Request<'_>, files: &Files) -> Result<Prepared> {
    let root = request.folder;
    let mut term = Term::read(root, files)?;
    let given = request.gradebook.map(Gradebook::read).transpose()?;
    let mut adjustments = AdjustmentsFile::read(root)?;
    term.migrate_entries(&mut adjustments);
    let entries = &adjustments.content.entries;
    term.bind_known(&adjustments.content);
    let added = download::add(request, &mut term, given.as_ref(), entries, files)?;
    let mut questions = Questions::default();
    term.bind(&mut adjustments, &mut questions)?;
    let course = courses::load(added.config, &added.assignments, request, &mut term)?;
    let exports = exports::prepare(
        given,
        request,
        &added.assignments,
        &course,
        &mut term,
        files,
    )?;
    check_entries(&term, &course)?;
    let sheets = Sheets::read(root, &mut term, &mut questions)?;
    questions.check()?;
    let rows = rows::of(&mut term, &course, request, files)?;
    term.was_quick = request.is_quick;

    let mut warnings: Vec<String> = term
        .downloads
        .values()
        .flat_map(|it| it.warnings.clone())
        .collect();
    warnings.extend(warnings::of_class(&term, &rows));
    warnings.extend(course.suites.iter().filter_map(Suite::unfair_cases));
    warnings.extend(added.warnings);
    warnings.extend(warnings::of_dropped(&term));
    // Filling in moves the lines, and the warning is read once that is saved.
    warnings.extend(adjustments.parse()?.repeats());
    warnings.extend(sheets.warnings());
    Ok(Prepared {
        term,
        course,
        rows,
        layout: added.layout,
        warnings,
        put_away: adjustments.content.put_away.clone(),
        adjustments,
        sheets,
        exports,
    })
}

/// Notes which attempts count, and gives each a row in `marks.csv` if the course has a use for one.
/// The best of several attempts is not known until they `are_compared`.
pub(super) fn note_counting(
    term: &mut Term,
    sheets: &mut Sheets,
    course: &Course,
    rows: &[ClassRow],
    are_compared: bool,
) {
    for row in rows.iter().filter(|it| are_compared || !it.has_rivals()) {
        let stored = term.row_mut(&row.id, row.assignment);
        stored.counted.insert(row.counted().number);
    }
    let mut settings = course.suites.iter().map(|it| &it.settings);
    if settings.any(|it| !it.marks.is_empty() || it.late.is_some()) {
        let key = |it: &ClassRow| (it.id.clone(), it.assignment.to_owned(), it.counted().number);
        sheets.complete(term, &rows.iter().map(key).collect());
    }
}

/// Refuses an entry that the course has no room for.
pub fn check_entries(term: &Term, course: &Course) -> Result<()> {
    for (_, name, row) in term.rows() {
        let Some(suite) = course.suites.iter().find(|it| it.name() == name) else {
            continue;
        };
        for entry in &row.decisions {
            match entry.decision.change {
                Change::Waive(rule) | Change::Confirm(rule)
                    if !suite.settings.penalties.contains_key(&rule) =>
                {
                    return Err(entry.error(format!("{name} does not have the rule `{rule}`")));
                }
                Change::Score(score) if score > suite.max_score() => {
                    let most = suite.max_score();
                    return Err(
                        entry.error(format!("`score` is above the {most} points of {name}"))
                    );
                }
                _ => {}
            }
        }
    }
    Ok(())
}
