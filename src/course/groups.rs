//! Matches the groups of `grader.toml` with the folders that hold cases.

use std::path::Path;

use super::case_files::CaseFile;
use super::settings::{GroupKeys, LimitKeys};
use super::{Config, Settings};
use crate::error::{Error, Result};
use crate::outcome::Points;
use crate::sandbox::Limits;
use crate::text;

/// Cases that share some points equally.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub points: Points,
    /// The group whose share of right answers scales this one's points.
    pub needs: Option<String>,
    /// The usual limits of a run.
    pub limits: Limits,
    /// Those of them that are written down. A time that is not may grow for a slow program.
    pub written: LimitKeys,
    pub hidden: bool,
}

impl Group {
    /// The group that `keys` describe.
    pub fn of(keys: &GroupKeys, settings: &Settings) -> Self {
        Self {
            points: keys.points.unwrap_or_default(),
            needs: keys.needs.clone(),
            hidden: is_hidden(&keys.name, settings),
            ..Self::sole(&keys.name, settings.limits.under(keys.limits))
        }
    }

    /// The one group of a suite whose cases all weigh the same.
    pub fn sole(name: &str, written: LimitKeys) -> Self {
        Self {
            name: name.to_owned(),
            points: Points(100 * 100),
            needs: None,
            limits: written.usual(),
            written,
            hidden: false,
        }
    }

    /// The group for cases that lie in no group's folder.
    pub fn loose(settings: &Settings) -> Self {
        Self::sole("cases", settings.limits)
    }
}

/// Whether `group` is the folder `outer`, or one below it.
fn lies_in(group: &str, outer: &str) -> bool {
    Path::new(group).starts_with(outer)
}

/// A folder hides all that is below it.
fn is_hidden(group: &str, settings: &Settings) -> bool {
    let hides = |outer: &GroupKeys| outer.hidden && lies_in(group, &outer.name);
    settings.groups.iter().any(hides)
}

/// The groups that `files` lie in. A group that only the built-in file names, and that has no
/// cases, belongs to a suite that was replaced, and is left out.
pub fn resolve(
    config: &Config,
    name: &str,
    settings: &Settings,
    files: &[CaseFile],
) -> Result<Vec<Group>> {
    let has_cases = |group: &str| files.iter().any(|file| file.group == group);
    let present: Vec<&GroupKeys> = settings
        .groups
        .iter()
        .filter(|keys| has_cases(&keys.name))
        .collect();
    let nearest = |typed: &str| {
        let folders = files.iter().map(|file| file.group.as_str());
        text::one_line(text::nearest(typed, folders).unwrap_or_default())
    };

    for file in files {
        let (path, group) = (file.origin.path().display(), &file.group);
        if group.is_empty() {
            return Err(Error::Input(format!(
                "{path} is in no group, so it has no points; move it to cases/{name}/GROUP/"
            )));
        }
        if !present
            .iter()
            .any(|keys| keys.name == *group && keys.points.is_some())
        {
            let case = match is_hidden(group, settings) {
                true => format!("a hidden case of {name}"),
                false => path.to_string(),
            };
            return Err(Error::Input(format!(
                "{case} is in the group `{}`, which has no points; \
                 set `points` under [{}.groups.{}] in {}",
                text::one_line(group),
                settings.kind.table(name),
                toml_edit::Key::new(group),
                config.name()
            )));
        }
    }
    for keys in &settings.groups {
        // A folder that holds only other groups has a table in order to hide them.
        let is_outer = files.iter().any(|file| lies_in(&file.group, &keys.name));
        let has_points = keys.points.is_some_and(|it| it != Points(0));
        if let Some(line) = keys
            .line
            .filter(|_| is_outer && has_points && !has_cases(&keys.name))
        {
            let cause = format!(
                "the group `{}` of {name} has cases only in its subfolders; set its own `points` to 0",
                text::one_line(&keys.name)
            );
            return Err(Error::at_line(config.name(), line, cause));
        }
        let mentions = [
            (Some(&keys.name).filter(|_| !is_outer), keys.line),
            (keys.needs.as_ref(), keys.needs_line),
        ];
        for (group, line) in mentions {
            if let (Some(group), Some(line)) = (group.filter(|group| !has_cases(group)), line) {
                return Err(Error::at_line(
                    config.name(),
                    line,
                    format!(
                        "the group `{}` of {name} has no cases; the nearest that has is `{}`",
                        text::one_line(group),
                        nearest(group)
                    ),
                ));
            }
        }
    }

    let group = |keys: &GroupKeys| Group {
        needs: keys.needs.clone().filter(|needs| has_cases(needs)),
        ..Group::of(keys, settings)
    };
    let groups: Vec<Group> = present.into_iter().map(group).collect();
    if groups.iter().all(|group| group.points == Points(0)) {
        let config = config.name();
        return Err(Error::Input(format!(
            "{config}: every group of {name} has 0 points"
        )));
    }
    Ok(groups)
}

/// The points of `groups` and of the marks together.
pub fn max_score(settings: &Settings, groups: &[Group]) -> Points {
    let points = groups
        .iter()
        .map(|group| &group.points)
        .chain(settings.marks.values());
    Points(points.map(|points| points.0).sum())
}
