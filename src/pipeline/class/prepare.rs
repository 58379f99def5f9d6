//! All that comes before any program runs: the download is added to the folder, and the course, the
//! gradebook and the TA's files are read. Whatever is wrong with an input shows here.

use std::collections::BTreeMap;
use std::path::Path;

use super::rows::{self, ClassRow};
use super::{Request, courses, warnings};
use crate::course::{Config, Course, Suite};
use crate::error::{Error, Result};
use crate::intake;
use crate::lms::gradebook::Gradebook;
use crate::lms::marks::{self, MarkSheet};
use crate::score::Change;
use crate::store::adjustments::{self, Adjust};
use crate::store::{self, Files, LastGradebook, Term};

/// A class that is ready to be graded.
pub struct Prepared {
    pub term: Term,
    pub course: Course,
    /// Sorted by id, then by assignment.
    pub rows: Vec<ClassRow>,
    /// What the download was recognised as, if there is one.
    pub layout: Option<&'static str>,
    pub warnings: Vec<String>,
    pub(super) marks: MarkSheet,
    pub(super) gradebook: Option<Gradebook>,
}

/// It writes nothing but new `files`.
pub fn prepare(request: &Request<'_>, files: &Files) -> Result<Prepared> {
    let (root, keeps_others) = (request.folder, request.keeps_others());
    let mut term = Term::read(root, files)?;
    let config = courses::config(request, &term)?;
    let gradebook = request.gradebook.map(Gradebook::read).transpose()?;
    let entries = adjustments::read(root)?;
    let (mut layout, mut of_download) = (None, Vec::new());
    if let Some(path) = request.download {
        let class = read_download(path, request, &config, gradebook.as_ref(), &entries)?;
        layout = Some(class.layout);
        of_download = term.add(class, path, keeps_others, files)?;
    } else if !term.rows().any(|(.., row)| row.is_in_class) {
        return Err(Error::Input(format!(
            "{} holds no class yet; name the download to grade: `grader grade DOWNLOAD -o DIR`",
            root.display()
        )));
    }
    let course = courses::load(config, request, &mut term)?;
    let gradebook = with_columns(gradebook, request, &course, &mut term, files)?;
    let of_entries = term.bind(&entries, &course, keeps_others)?;
    let marks = read_marks(root, &course, &term, keeps_others)?;
    for (id, assignment, row) in term.rows_mut() {
        row.bind_marks(marks.of(id, assignment));
    }
    let rows = rows::of(&mut term, &course, &marks, request, files)?;
    if request.download.is_some() || request.gives_feedback {
        term.gives_feedback = request.gives_feedback;
    }

    let mut warnings: Vec<String> = term
        .downloads
        .values()
        .flat_map(|it| it.warnings.clone())
        .collect();
    warnings.extend(warnings::of_class(&rows));
    warnings.extend(course.suites.iter().filter_map(Suite::unfair_cases));
    warnings.extend([of_download, of_entries, marks.warnings().to_vec()].concat());
    Ok(Prepared {
        term,
        course,
        rows,
        layout,
        warnings,
        marks,
        gradebook,
    })
}

fn read_download(
    path: &Path,
    request: &Request<'_>,
    config: &Config,
    gradebook: Option<&Gradebook>,
    entries: &[Adjust],
) -> Result<intake::Class> {
    let chosen = request
        .assignment
        .map(|typed| config.assignment(typed))
        .transpose()?;
    let wanted = config.wanted(chosen);
    let named = entries
        .iter()
        .filter(|it| matches!(it.decision.change, Change::File(_)));
    let named: Vec<(&str, &str)> = named
        .filter_map(|it| Some((it.id.as_str(), it.assignment.as_deref()?)))
        .collect();
    let query = intake::Query {
        assignments: &wanted,
        chosen,
    };
    let context = intake::ClassContext {
        result_folder: Some(request.folder),
        gradebook,
        named: &named,
    };
    intake::read_class(path, &query, &context)
}

/// The gradebook to fill in: the `given` one, which is then remembered, or else the folder's last
/// if there is no download.
fn with_columns(
    given: Option<Gradebook>,
    request: &Request<'_>,
    course: &Course,
    term: &mut Term,
    files: &Files,
) -> Result<Option<Gradebook>> {
    let names = || course.suites.iter().map(|it| it.name());
    let is_in = |columns: &[String], name: &str| {
        columns
            .iter()
            .any(|it| it.split_once('=').is_some_and(|(left, _)| left == name))
    };
    let Some(book) = given else {
        let last = term
            .gradebook
            .as_ref()
            .filter(|_| request.download.is_none());
        let Some(last) = last.filter(|last| names().any(|name| is_in(&last.columns, name))) else {
            return Ok(None);
        };
        let names: Vec<&str> = names().filter(|name| is_in(&last.columns, name)).collect();
        return last
            .read(files)?
            .with_columns(&last.columns, &names)
            .map(Some);
    };
    // An assignment that the folder merely keeps gets a column only if `--column` names it.
    let is_meant = |name: &&str| match request.download {
        Some(_) => term
            .rows()
            .any(|(_, other, row)| other == *name && row.news.is_some()),
        None => request.assignment.is_none_or(|it| it == *name),
    };
    let meant: Vec<&str> = names().filter(is_meant).collect();
    let names: Vec<&str> = names()
        .filter(|name| meant.contains(name) || is_in(request.columns, name))
        .collect();
    let book = book.with_columns(request.columns, &names)?;
    let (digest, columns) = (files.keep(book.bytes())?, book.columns());
    for name in names
        .iter()
        .filter(|name| request.download.is_some() && meant.contains(name) || is_in(&columns, name))
    {
        term.take_standings(&book, &digest, name, request.keeps_others());
    }
    term.gradebook = Some(LastGradebook { digest, columns });
    Ok(Some(book))
}

fn read_marks(root: &Path, course: &Course, term: &Term, keeps_others: bool) -> Result<MarkSheet> {
    let rows = term.rows().map(|(id, assignment, row)| marks::Row {
        id,
        lms_id: row.lms_id.as_deref(),
        assignment,
        is_present: row.is_graded(keeps_others),
    });
    let rows: Vec<marks::Row<'_>> = rows.collect();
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
    let columns = most
        .into_iter()
        .map(|((assignment, name), max)| marks::Column {
            assignment,
            name,
            max,
        });
    MarkSheet::read(
        &root.join(store::MARKS),
        &rows,
        &columns.collect::<Vec<_>>(),
    )
}
