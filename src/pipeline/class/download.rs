//! Adds a run's download to the folder, for the assignments that the run is for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::{Request, courses, purpose, warnings};
use crate::course::{Config, Settings};
use crate::error::{Error, Result};
use crate::intake::{Class, ClassContext, Download, Query, WantedSource, Work};
use crate::lms::gradebook::Gradebook;
use crate::score::Change;
use crate::store::adjustments::Adjust;
use crate::store::{Files, Term};

/// What a run brings to the folder.
pub struct Added {
    /// That for the assignments that are new to the folder.
    pub config: Config,
    /// The assignments that the run is for.
    pub assignments: BTreeSet<String>,
    /// What the download was recognised as, if there is one.
    pub layout: Option<&'static str>,
    /// These are about this run, and the next does not repeat them.
    pub warnings: Vec<String>,
}

pub fn add(
    request: &Request<'_>,
    term: &mut Term,
    gradebook: Option<&Gradebook>,
    entries: &[Adjust],
    files: &Files,
) -> Result<Added> {
    let config = courses::offered(request, term)?;
    let Some(path) = request.download else {
        if term.students.is_empty() {
            return Err(Error::Input(format!(
                "{} holds no class yet; name the download to grade: `grader grade DOWNLOAD -o DIR`",
                request.folder.display()
            )));
        }
        return Ok(Added {
            assignments: BTreeSet::from_iter(purpose::of_regrade(&config, request, term)?),
            config,
            layout: None,
            warnings: Vec::new(),
        });
    };

    let sources = courses::sources(&config, request, term)?;
    let wanted = wanted(&sources, &config, request);
    let known: Vec<&'static str> = wanted.iter().map(|it| it.assignment).collect();
    let query = Query {
        assignments: &wanted,
        chosen: (known.iter().copied()).find(|name| request.assignments == [*name]),
    };
    let named = named_files(entries);
    let context = ClassContext {
        result_folder: Some(request.folder),
        gradebook,
        named: &named,
    };
    let download = Download::read(path, &query, &context)?;
    let meant = purpose::of_download(&download, &known, &config, request, term, files)?;
    let mut warnings = warnings::of_left_out(&download.files_not_for(&meant), &meant);
    let class = download.class(&meant, !request.assignments.is_empty());
    let layout = Some(class.layout);
    warnings.extend(add_class(class, path, &wanted, request, term, files)?);
    Ok(Added {
        assignments: meant.into_iter().map(str::to_owned).collect(),
        config,
        layout,
        warnings,
    })
}

/// What intake is to know. A `source` that several assignments share stands for the ones that `-a`
/// or `--config` points to; intake sees to that itself if `-a` names just one.
fn wanted<'a>(
    sources: &'a BTreeMap<&'static str, Settings>,
    offered: &Config,
    request: &Request<'_>,
) -> Vec<WantedSource<'a>> {
    let is_pointed_to = |name: &str| match request.assignments {
        [] => request.config.is_some() && offered.names().contains(&name),
        [_] => false,
        _ => request.names(name),
    };
    let claimed = sources.iter().filter(|(name, _)| is_pointed_to(name));
    let claimed: Vec<&String> = claimed.map(|(_, it)| &it.source).collect();
    sources
        .iter()
        .filter(|(name, it)| is_pointed_to(name) || !claimed.contains(&&it.source))
        .map(|(assignment, it)| WantedSource {
            assignment,
            source: &it.source,
            files: it.kind.files(),
        })
        .collect()
}

/// The student and the assignment of each `file` entry.
fn named_files(entries: &[Adjust]) -> Vec<(&str, &str)> {
    entries
        .iter()
        .filter(|it| matches!(it.decision.change, Change::File(_)))
        .filter_map(|it| Some((it.id.as_str(), it.assignment.as_deref()?)))
        .collect()
}

/// Gives the warnings.
fn add_class(
    mut class: Class,
    path: &Path,
    wanted: &[WantedSource<'_>],
    request: &Request<'_>,
    term: &mut Term,
    files: &Files,
) -> Result<Vec<String>> {
    let ids = term.ids_of(&class.students);
    let mut warnings = Vec::new();
    if !request.adds {
        warnings.extend(warnings::of_absent(term, &ids));
        // What was amiss in earlier downloads is told until the whole class comes again.
        (term.downloads.values_mut()).for_each(|it| it.warnings.clear());
    }
    let taken = leave_out_other_work(&mut class, &ids, wanted, term);
    warnings.extend(warnings::of_other_work(&taken));
    warnings.extend(term.add(class, path, files)?);
    Ok(warnings)
}

/// A file such as `lab.c`, or a broken archive, that the folder has as the student's work for one
/// assignment never replaces their work for another. Gives the students who had such work.
fn leave_out_other_work(
    class: &mut Class,
    ids: &[String],
    wanted: &[WantedSource<'_>],
    term: &Term,
) -> Vec<String> {
    let mut taken = Vec::new();
    for (student, id) in class.students.iter_mut().zip(ids) {
        student.attempts.retain(|&name, arrivals| {
            let latest = &arrivals[arrivals.len() - 1];
            let has_it = |name: &str| {
                let mut attempts = term.row(id, name).into_iter().flat_map(|it| &it.attempts);
                attempts.any(|it| it.digest == latest.digest)
            };
            let is_in_doubt = match &latest.submission.work {
                Work::Source(source) => source.name.as_ref().is_some_and(|file| {
                    (wanted.iter()).any(|it| it.assignment == name && it.source != file)
                }),
                Work::Missing(_) => false,
                _ => true,
            };
            let replaces = term.row(id, name).is_some() && !has_it(name);
            let other = term.courses.keys().find(|other| has_it(other));
            let other = other.filter(|_| is_in_doubt && replaces);
            taken.extend(other.map(|other| format!("{id} ({other})")));
            other.is_none()
        });
    }
    taken
}
