//! Which configuration and cases grade each assignment of a result folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Request;
use crate::course::{Config, Course, Settings, Suite};
use crate::error::{Error, Result};
use crate::store::{LastCourse, Location, Term};

/// The configuration for assignments that are new to the folder: `--config`, else `./grader.toml`,
/// else that of the folder's newest assignment.
pub fn offered(request: &Request<'_>, term: &Term) -> Result<Config> {
    let may_take_it =
        request.download.is_some() || term.courses.values().any(|it| it.config.is_none());
    let here = request.config_here.filter(|_| may_take_it);
    let newest = || {
        let newest = term.courses.values().max_by_key(|it| it.first_download)?;
        newest.config.as_ref()?.find(request.folder)
    };
    let path = request.config.or(here).map(Path::to_owned);
    Config::load(path.or_else(newest).as_deref())
}

/// The `source` of each assignment that a download may hold a file for: the `offered` ones, the
/// folder's, and those that `-a` names.
pub fn sources(
    offered: &Config,
    request: &Request<'_>,
    term: &Term,
) -> Result<BTreeMap<&'static str, Settings>> {
    let named = request.assignments.iter().map(String::as_str);
    let known = term.courses.keys().map(String::as_str);
    let mut sources = BTreeMap::new();
    for name in BTreeSet::from_iter(named.chain(known).chain(offered.names())) {
        let is_meant = request.names(name) || offered.names().contains(&name);
        match config_of(name, is_meant, offered, request, term) {
            Ok((name, config)) => {
                sources.insert(name, config.settings(name).clone());
            }
            Err(error) if request.names(name) => return Err(error),
            // A dropped assignment needs no course. For any other, `load` gives this error.
            Err(_) => {}
        }
    }
    Ok(sources)
}

/// The course for all that the folder grades, which the folder then remembers. Only the assignments
/// that the run is `meant` for can get another configuration or other cases.
pub fn load(
    offered: Config,
    meant: &BTreeSet<String>,
    request: &Request<'_>,
    term: &mut Term,
) -> Result<Course> {
    let root = request.folder;
    if let Some(folder) = request.cases.filter(|_| meant.len() > 1) {
        return Err(Error::Input(format!(
            "the cases in {} are for one assignment; say which with -a",
            folder.display()
        )));
    }
    let first_download = term.next_download();
    let (mut suites, mut own_config, mut require_sandbox) = (Vec::new(), None, false);
    for name in term.graded_assignments() {
        let is_meant = meant.contains(&name);
        let (name, config) = config_of(&name, is_meant, &offered, request, term)?;
        let cases = cases_of(name, is_meant, request, term)?;
        let suite = match &cases {
            Some(folder) => Suite::loose(&config, name, folder)?,
            None => Suite::configured(&config, name)?,
        };
        let last = LastCourse {
            config: config.path.as_deref().map(|it| Location::of(it, root)),
            has_table: config.written.contains(&name),
            cases: cases.map(|it| Location::of(&it, root)),
            marks: suite.settings.marks.clone(),
            first_download: (term.courses.get(name)).map_or(first_download, |it| it.first_download),
        };
        term.courses.insert(name.to_owned(), last);
        suites.push(suite);
        require_sandbox |= config.require_sandbox;
        if is_meant {
            own_config.get_or_insert(config);
        }
    }
    let mut config = own_config.unwrap_or(offered);
    config.require_sandbox = require_sandbox;
    Ok(Course { config, suites })
}

/// The configuration that grades the assignment `name`, and that name as it has it.
fn config_of(
    name: &str,
    is_meant: bool,
    offered: &Config,
    request: &Request<'_>,
    term: &Term,
) -> Result<(&'static str, Config)> {
    let take_offered = || Ok((offered.assignment(name)?, offered.clone()));
    let Some(last) = term.courses.get(name) else {
        return take_offered();
    };
    let is_offered = offered.names().contains(&name);
    if is_meant && request.config.is_some() {
        if !is_offered && !request.names(name) {
            return Err(Error::Input(format!(
                "the run is for {name}, which {} does not set. Leave out --config, and {name} keeps its course",
                offered.name()
            )));
        }
        return take_offered();
    }
    if is_meant && is_offered && last.config.is_none() && request.config_here.is_some() {
        return take_offered();
    }
    let path = last.config.as_ref();
    let path = path.map(|it| find(it, name, "--config FILE", request.folder));
    let config = Config::load(path.transpose()?.as_deref())?;
    // Without its table, a puzzle would be graded anew by the defaults.
    let is_news = is_meant && request.download.is_some();
    let has_lost_table = last.has_table && !config.written.contains(&name);
    match config.assignment(name) {
        Ok(name) if is_news || !has_lost_table => Ok((name, config)),
        _ => {
            let trouble = format!("{}, which has no table for it now", config.name());
            Err(lost(name, &trouble, "--config FILE", request.folder))
        }
    }
}

/// The folder of cases that stands in for those of the configuration. `--config` brings its own.
fn cases_of(
    name: &str,
    is_meant: bool,
    request: &Request<'_>,
    term: &Term,
) -> Result<Option<PathBuf>> {
    if is_meant && (request.cases.is_some() || request.config.is_some()) {
        return Ok(request.cases.map(Path::to_owned));
    }
    let last = term.courses.get(name).and_then(|it| it.cases.as_ref());
    last.map(|it| find(it, name, "--cases DIR", request.folder))
        .transpose()
}

fn find(location: &Location, name: &str, flag: &str, root: &Path) -> Result<PathBuf> {
    let gone = || lost(name, &format!("{location}, which is gone"), flag, root);
    location.find(root).ok_or_else(gone)
}

fn lost(name: &str, trouble: &str, flag: &str, root: &Path) -> Error {
    Error::Input(format!(
        "{name} was last graded with {trouble}. Put it back, or name another with `grader grade -o \
         {} -a {name} {flag}` (-a may be repeated), or take {name} out with `drop = true` in adjustments.toml",
        root.display()
    ))
}
