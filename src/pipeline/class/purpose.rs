//! Which assignments a run is for. Where neither `-a` nor the folder tells, the TA is asked.

use super::Request;
use crate::course::Config;
use crate::error::{Error, Result};
use crate::intake::Download;
use crate::store::{Files, Term};
use crate::text;

/// Those that `-a` names; else the download's that are new to the folder; else all of its own.
/// `known` are all that it could be for.
pub fn of_download<'a>(
    download: &Download<'_>,
    known: &[&'a str],
    offered: &Config,
    request: &'a Request<'_>,
    term: &Term,
    files: &Files,
) -> Result<Vec<&'a str>> {
    if !request.assignments.is_empty() {
        return Ok(request.assignments.iter().map(String::as_str).collect());
    }
    let is_new = |name: &&str| !term.courses.contains_key(*name);
    let held = download.assignments();
    // It may be next week's, with a course that this run was not given.
    let is_strange = download.is_mostly_unknown(|source| files.has(source.main.bytes()));
    if held.is_empty() {
        return match (&offered.names()[..], known) {
            (&[only], _) if request.config.is_some() => Ok(vec![only]),
            (_, &[only]) if is_new(&only) || !is_strange => Ok(vec![only]),
            _ => Err(download.shows_no_assignment()),
        };
    }
    if held.iter().any(is_new) {
        return Ok(held.into_iter().filter(is_new).collect());
    }
    if is_strange {
        return Err(Error::Input(format!(
            "most files of the download are not named for any assignment, so it may not be for {0}. \
             If it is, say so with {1}; if not, name its course with --config",
            text::list(held.iter().copied(), 12),
            flags(&held, " ")
        )));
    }
    together(held, "the download holds files for", term)
}

/// Those that `-a` names; else those that the run's course or gradebook can be for; else all.
pub fn of_regrade(offered: &Config, request: &Request<'_>, term: &Term) -> Result<Vec<String>> {
    let is_unknown = |name: &&String| !term.courses.contains_key(*name);
    if let Some(name) = request.assignments.iter().find(is_unknown) {
        return Err(Error::Input(format!(
            "{} holds no assignment `{}`; it has {}",
            request.folder.display(),
            text::one_line(name),
            text::list(term.courses.keys().map(String::as_str), 30)
        )));
    }
    if !request.assignments.is_empty() {
        return Ok(request.assignments.to_vec());
    }
    let graded = term.graded_assignments();
    let mut names: Vec<&str> = graded.iter().map(String::as_str).collect();
    let has_column = |name: &&str| {
        let mut columns = request.columns.iter().filter_map(|it| it.split_once('='));
        columns.any(|(assignment, _)| assignment == *name)
    };
    if request.config.is_some() {
        // If it sets none of them, loading the course says so.
        if names.iter().any(|name| offered.names().contains(name)) {
            names.retain(|name| offered.names().contains(name));
        }
        names = together(names, "--config could be for", term)?;
    } else if request.cases.is_some() {
        names = together(names, "--cases could be for", term)?;
    } else if names.iter().any(has_column) {
        names.retain(has_column);
    } else if request.gradebook.is_some() {
        names = together(names, "--gradebook could be for", term)?;
    }
    Ok(names.into_iter().map(str::to_owned).collect())
}

/// `names`, if they first came in one download.
fn together<'a>(names: Vec<&'a str>, doubt: &str, term: &Term) -> Result<Vec<&'a str>> {
    if names.iter().all(|name| term.came_together(name, names[0])) {
        return Ok(names);
    }
    Err(Error::Input(format!(
        "{doubt} {}, which came in different downloads. Say which the run is for with {}; -a may be repeated",
        text::list(names.iter().copied(), 30),
        flags(&names, " or ")
    )))
}

fn flags(names: &[&str], between: &str) -> String {
    let flags: Vec<String> = names.iter().map(|name| format!("-a {name}")).collect();
    flags.join(between)
}
