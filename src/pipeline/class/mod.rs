//! A run over a class: it adds the download to the result folder, then grades the folder.

mod attempts;
mod courses;
mod delivery;
mod download;
mod exports;
mod finish;
mod prepare;
mod purpose;
mod regrade;
mod request;
mod returned;
mod row_files;
mod rows;
mod run;
mod warnings;

pub use delivery::Delivered;
pub use prepare::{Prepared, check_entries, prepare};
pub use request::Request;
pub use rows::{ClassRow, ignored, of as rows_of};
pub use run::{ClassRun, Purpose};
pub use warnings::of_records as warnings_of;

use super::{Pipeline, Watcher};
use crate::course::Course;
use crate::error::{Error, Result};
use crate::outcome::{Results, SCHEMA};
use crate::store::{News, Store};

/// What a run over a class came to.
pub struct Graded {
    pub results: Results,
    /// How many of its warnings were given before the first submission.
    pub warned: usize,
    /// How many submissions the download holds, and whether any of them is a new attempt.
    pub downloaded: (usize, bool),
    /// How many submissions ran no case again.
    pub reused: usize,
    /// The scores that changed, if there was an earlier run.
    pub changes: Option<Vec<String>>,
    pub delivered: Delivered,
    pub failures: Vec<Error>,
}

impl Prepared {
    /// How many times grading it reports a finished submission. A row with several attempts takes
    /// one step more, in which those are compared.
    pub fn steps(&self) -> usize {
        self.rows.iter().map(|row| row.attempts.len().min(2)).sum()
    }
}

/// Finds and tries all that grading `rows` needs.
pub fn start<'a>(course: &'a Course, rows: &[ClassRow]) -> Result<Pipeline<'a>> {
    let attempts = rows.iter().flat_map(|row| &row.attempts);
    Pipeline::start(course, &Vec::from_iter(attempts.map(|it| &it.submission)))
}

/// Grades the class and writes its folder. `warn` hears of what is amiss before the long work.
pub fn grade(
    prepared: Prepared,
    request: &Request<'_>,
    store: &Store,
    watcher: Watcher<'_>,
    warn: &dyn Fn(&str),
) -> Result<Graded> {
    let pipeline = start(&prepared.course, &prepared.rows)?;
    if request.download.is_some() || request.gradebook.is_some() {
        store.sync()?;
    }
    let Prepared {
        mut term,
        mut rows,
        mut warnings,
        mut adjustments,
        mut sheets,
        put_away,
        exports,
        ..
    } = prepared;
    let course = &prepared.course;
    warnings.extend(pipeline.warnings());
    let open = warnings.iter().filter(|it| !put_away.contains(it));
    open.for_each(|warning| warn(warning));
    let warned = warnings.len();
    prepare::note_counting(&mut term, &mut sheets, course, &rows, false);
    store.save_all(&mut term, &mut adjustments, &mut sheets)?;
    drop((adjustments, sheets));

    let run = ClassRun {
        pipeline: &pipeline,
        course,
        store,
        request,
        watcher,
        purpose: Purpose::Grade,
    };
    let (done, _) = run.regrade(&mut term, &mut rows, None, |it| run.write_files(it))?;
    let reused = done.results.iter().filter(|it| it.is_reused).count();
    let edited: Vec<String> = done
        .results
        .iter()
        .flat_map(|it| it.edited.clone())
        .collect();
    let (submissions, reports): (Vec<_>, Vec<_>) =
        (done.results.into_iter().map(|it| (it.record, it.report))).unzip();
    let mut results = Results {
        schema: SCHEMA,
        setup: pipeline.setup.clone(),
        submissions,
        ignored: ignored(&rows, &term),
        warnings: Vec::new(),
        put_away,
    };
    warnings.extend(warnings::of_records(&results.submissions));
    warnings.extend(warnings::of_folder(&rows, &edited));
    let delivered = delivery::write(
        store,
        &mut term,
        &exports,
        &rows,
        &reports,
        &results,
        &mut warnings,
    )?;
    results.warnings = warnings;
    let has_news = term
        .rows()
        .any(|(.., row)| row.news == Some(News::NewAttempt));
    Ok(Graded {
        changes: finish::write(store, &mut term, &rows, &results)?,
        downloaded: (rows.iter().filter(|it| it.is_in_download).count(), has_news),
        results,
        warned,
        reused,
        delivered,
        failures: done.failures,
    })
}
