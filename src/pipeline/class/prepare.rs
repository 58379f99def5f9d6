//! All that comes before any program runs: the download is added to the folder, and the course, the
//! gradebook and the TA's files are read. Whatever is wrong with an input shows here.

use std::path::Path;

use super::rows::{self, ClassRow};
use super::{Request, courses, marks, warnings};
use crate::course::{Config, Course, Suite};
use crate::error::{Error, Result};
use crate::intake;
use crate::lms::gradebook::Gradebook;
use crate::lms::marks::MarkSheet;
use crate::score::Change;
use crate::store::adjustments::{Adjust, AdjustmentsFile};
use crate::store::{Files, LastGradebook, Term};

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
    pub(super) gradebook: Option<Gradebook>,
}

/// It writes nothing but new `files`.
pub fn prepare(request: &Request<'_>, files: &Files) -> Result<Prepared> {
    let (root, keeps_others) = (request.folder, request.keeps_others());
    let mut term = Term::read(root, files)?;
    let config = courses::config(request, &term)?;
    let gradebook = request.gradebook.map(Gradebook::read).transpose()?;
    let adjustments = AdjustmentsFile::read(root)?.parse()?;
    let entries = adjustments.entries;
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
    let marks = marks::read(root, &course, &term, keeps_others)?;
    for (id, assignment, row) in term.rows_mut() {
        row.bind_marks(marks.of(id, assignment));
    }
    let rows = rows::of(&mut term, &course, &marks, request, files)?;
    term.was_quick = request.is_quick;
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
        put_away: adjustments.put_away,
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
