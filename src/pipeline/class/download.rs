//! Adds a run's download to the folder, and tells which assignments the run is for.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Request, courses};
use crate::course::Config;
use crate::error::{Error, Result};
use crate::intake;
use crate::lms::gradebook::Gradebook;
use crate::score::Change;
use crate::store::adjustments::Adjust;
use crate::store::{Files, Term};

/// What a run brings to the folder.
pub struct Added {
    pub config: Config,
    /// The assignments that the run is for.
    pub assignments: BTreeSet<String>,
    /// What the download was recognised as, if there is one.
    pub layout: Option<&'static str>,
    pub warnings: Vec<String>,
}

pub fn add(
    request: &Request<'_>,
    term: &mut Term,
    gradebook: Option<&Gradebook>,
    entries: &[Adjust],
    files: &Files,
) -> Result<Added> {
    let config = courses::config(request, term)?;
    let (mut layout, mut warnings) = (None, Vec::new());
    if let Some(path) = request.download {
        let class = read_download(path, request, &config, gradebook, entries)?;
        layout = Some(class.layout);
        warnings = term.add(class, path, files)?;
    } else if term.students.is_empty() {
        return Err(Error::Input(format!(
            "{} holds no class yet; name the download to grade: `grader grade DOWNLOAD -o DIR`",
            request.folder.display()
        )));
    }
    let assignments = term.rows().filter(|(_, name, row)| match request.download {
        Some(_) => row.news.is_some(),
        None => request.assignment.is_none_or(|it| it == *name),
    });
    Ok(Added {
        config,
        assignments: assignments.map(|(_, name, _)| name.to_owned()).collect(),
        layout,
        warnings,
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
