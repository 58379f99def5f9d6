//! Which export of an LMS each assignment is filled into.

use std::collections::BTreeSet;

use super::Request;
use crate::course::Course;
use crate::error::Result;
use crate::lms::gradebook::Gradebook;
use crate::store::{Files, LastGradebook, Term};

pub struct Exports(pub Option<Gradebook>);

/// Remembers the export that is `given` for the assignments that the run is `meant` for, and reads
/// the folder's others.
pub fn prepare(
    given: Option<Gradebook>,
    request: &Request<'_>,
    meant: &BTreeSet<String>,
    course: &Course,
    term: &mut Term,
    files: &Files,
) -> Result<Exports> {
    if request.download.is_some() || request.gives_feedback {
        term.uploads.gives_feedback = request.gives_feedback;
    }
    with_columns(given, request, meant, course, term, files).map(Exports)
}

/// The gradebook to fill in: the `given` one, which is then remembered, or else the folder's last
/// if there is no download.
fn with_columns(
    given: Option<Gradebook>,
    request: &Request<'_>,
    meant: &BTreeSet<String>,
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
            .uploads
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
    let meant: Vec<&str> = names().filter(|it| meant.contains(*it)).collect();
    let names: Vec<&str> = names()
        .filter(|name| meant.contains(name) || is_in(request.columns, name))
        .collect();
    let book = book.with_columns(request.columns, &names)?;
    let (digest, columns) = (files.keep(book.bytes())?, book.columns());
    for name in names
        .iter()
        .filter(|name| request.download.is_some() && meant.contains(name) || is_in(&columns, name))
    {
        term.take_standings(&book, files, name);
    }
    term.uploads.gradebook = Some(LastGradebook { digest, columns });
    Ok(Some(book))
}
