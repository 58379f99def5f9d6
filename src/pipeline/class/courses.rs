//! Which configuration and cases grade each assignment of a result folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Request;
use crate::course::{Config, Course, Suite};
use crate::error::Result;
use crate::store::{LastCourse, Location, Term};

/// The configuration of a run: the one that was given, or else the folder's last if the run goes on
/// from what the folder holds.
pub fn config(request: &Request<'_>, term: &Term) -> Result<Config> {
    let last = request.assignment.and_then(|name| term.courses.get(name));
    let in_class = || {
        term.rows()
            .find_map(|(_, name, row)| term.courses.get(name).filter(|_| row.is_graded()))
    };
    match last.or_else(in_class).filter(|_| request.config.is_none()) {
        Some(last) => last_config(last, request.folder),
        None => Config::load(request.config),
    }
}

/// The course for all that the run grades. `config` is that of the run. An assignment that it is
/// not meant for stays with the course that graded it last.
pub fn load(
    config: Config,
    _meant: &BTreeSet<String>,
    request: &Request<'_>,
    term: &mut Term,
) -> Result<Course> {
    let root = request.folder;
    let (mut own, mut others) = (Vec::new(), Vec::new());
    let mut graded: BTreeMap<&str, bool> = BTreeMap::new();
    for (_, name, row) in term.rows().filter(|(.., row)| row.is_graded()) {
        *graded.entry(name).or_default() |= row.news.is_some();
    }
    if let Some(typed) = request.assignment.filter(|it| !graded.contains_key(it)) {
        config.assignment(typed)?;
    }
    for (name, has_news) in graded {
        let is_meant = has_news
            || request.download.is_none() && request.assignment.is_none_or(|it| it == name);
        // A course for one week says nothing against the exercises of the others.
        let is_meant = is_meant
            && (has_news || request.assignment.is_some() || config.names().contains(&name));
        let last = term.courses.get(name);
        match last {
            Some(last) if !is_meant || request.config.is_none() && request.cases.is_none() => {
                let takes_config = request.config.is_some() && config.written.contains(&name);
                let last_config = (!takes_config)
                    .then(|| last_config(last, root))
                    .transpose()?;
                let cases = last
                    .cases
                    .as_ref()
                    .map(|it| it.find(root, "--cases"))
                    .transpose()?;
                let config = last_config.as_ref().unwrap_or(&config);
                others.push((
                    suite(config, config.assignment(name)?, cases.as_deref())?,
                    config.path.clone(),
                    cases,
                ));
            }
            _ => own.push(config.assignment(name)?),
        }
    }
    let mut course = Course::load(config, &own, request.cases.filter(|_| !own.is_empty()))?;
    let mut remember = |suite: &Suite, config: &Option<PathBuf>, cases: Option<&Path>| {
        let last = LastCourse {
            config: config.as_deref().map(|it| Location::of(it, root)),
            cases: cases.map(|it| Location::of(it, root)),
            marks: suite.settings.marks.clone(),
        };
        term.courses.insert(suite.name().to_owned(), last);
    };
    course
        .suites
        .iter()
        .for_each(|it| remember(it, &course.config.path, request.cases));
    for (suite, config, cases) in others {
        remember(&suite, &config, cases.as_deref());
        course.suites.push(suite);
    }
    course.suites.sort_by_key(Suite::name);
    Ok(course)
}

fn last_config(last: &LastCourse, root: &Path) -> Result<Config> {
    let path = last
        .config
        .as_ref()
        .map(|it| it.find(root, "--config"))
        .transpose()?;
    Config::load(path.as_deref())
}

fn suite(config: &Config, assignment: &'static str, cases: Option<&Path>) -> Result<Suite> {
    match cases {
        Some(folder) => Suite::loose(config, assignment, folder),
        None => Suite::configured(config, assignment),
    }
}
