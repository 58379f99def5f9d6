//! Which export of an LMS each assignment is filled into.

use std::collections::{BTreeMap, BTreeSet};

use super::Request;
use crate::course::Course;
use crate::error::Result;
use crate::lms::gradebook::Gradebook;
use crate::store::{Files, Term, Upload};

pub struct Exports {
    /// For each of the folder's uploads, in order: its export, if that has a column to fill.
    pub books: Vec<Option<Gradebook>>,
    pub warnings: Vec<String>,
}

/// Remembers `--feedback` and the export that is `given` for the assignments that the run is `meant`
/// for, and reads the folder's others.
pub fn prepare(
    given: Option<Gradebook>,
    request: &Request<'_>,
    meant: &BTreeSet<String>,
    course: &Course,
    term: &mut Term,
    files: &Files,
) -> Result<Exports> {
    let names: Vec<&str> = course.suites.iter().map(|it| it.name()).collect();
    let (mut meant, mut warnings) = (meant.clone(), Vec::new());
    if let Some(mut book) = given {
        // An assignment that the folder merely keeps gets a column only if `--column` names it.
        let named = request.columns.iter().filter_map(|it| it.split_once('='));
        meant.extend(named.map(|(name, _)| name.to_owned()));
        meant.retain(|name| names.contains(&name.as_str()));
        choose_columns(&mut book, request.columns, &meant, term)?;
        let digest = files.keep(book.bytes())?;
        let mut columns = BTreeMap::new();
        for name in &meant {
            let column = book.column(name).map(str::to_owned);
            if column.is_some() || request.download.is_some() {
                warnings.extend(term.take_standings(&book, files, name));
            }
            if column.is_none() && term.uploads.column(name).is_none() {
                warnings.push(format!(
                    "the scores for {name} are not in the gradebook. Add --column {name}=TITLE"
                ));
            }
            columns.insert(name.clone(), column);
        }
        term.uploads.add_export(digest, columns);
    }
    if request.gives_feedback {
        term.uploads.add_feedback(&meant);
    }
    let read = |upload: &Upload| {
        let columns = upload.columns.iter();
        let (names, flags): (Vec<&str>, Vec<String>) = columns
            .filter(|(name, _)| names.contains(&name.as_str()))
            .filter_map(|(name, column)| Some((&**name, format!("{name}={}", column.as_ref()?))))
            .unzip();
        let digest = upload.export.as_ref().filter(|_| !names.is_empty())?;
        let book = files.export(digest).and_then(|mut book| {
            book.choose_columns(&flags, &names)?;
            Ok(book)
        });
        // One week's lost export must not keep the others from being graded.
        let warn = |cause| {
            warnings.push(format!(
                "no gradebook is written for {}; pass its export again with --gradebook and -a ({cause})",
                names.join(" and ")
            ));
        };
        book.map_err(warn).ok()
    };
    let books = term.uploads.all.iter().map(read).collect();
    Ok(Exports { books, warnings })
}

/// Without `flags`, the assignments go on in the columns that they have, if `book` has all of those.
fn choose_columns(
    book: &mut Gradebook,
    flags: &[String],
    meant: &BTreeSet<String>,
    term: &Term,
) -> Result<()> {
    let names: Vec<&str> = meant.iter().map(String::as_str).collect();
    let flag = |name: &&str| Some(format!("{name}={}", term.uploads.column(name)?));
    match names.iter().map(flag).collect::<Option<Vec<_>>>() {
        Some(last) if flags.is_empty() && book.choose_columns(&last, &names).is_ok() => Ok(()),
        _ => book.choose_columns(flags, &names),
    }
}
