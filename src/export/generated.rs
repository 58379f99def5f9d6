//! A course of exercises with the cases that their generators make.

use super::course::{Fresh, HIDDEN, case_files};
use crate::course::{self, Config, CourseFile, Group, Suite, Table};
use crate::error::{Error, Result};
use crate::outcome::Points;

/// The exercises called `names`, with their settings and programs. The cases that `seed` gives replace
/// their own; or, if they are to be `hidden`, they join them and take half of the points.
pub fn exercises(
    config: &Config,
    names: &[&'static str],
    seed: u64,
    hidden: bool,
) -> Result<Fresh> {
    let (mut files, mut groups) = (Vec::new(), Vec::new());
    for &name in names {
        files.extend(config.settings(name).program_files(name)?);
        groups.push(match hidden {
            true => add_hidden_group(config, name, seed, &mut files)?,
            false => replace_cases(config, name, seed, &mut files)?,
        });
    }
    let tables = names.iter().zip(&groups);
    let tables = tables.map(|(name, groups)| Table::new(name, config.settings(name), groups));
    Ok(Fresh::new(
        &course::config_text(config.require_sandbox, tables),
        files,
    ))
}

/// The exercise need not have any cases yet.
fn replace_cases(
    config: &Config,
    name: &str,
    seed: u64,
    files: &mut Vec<CourseFile>,
) -> Result<Vec<Group>> {
    let settings = config.settings(name);
    let assignment = settings.kind.load(name, settings)?;
    let drafts = assignment.generate(seed)?;
    let mut group = Group::sole(
        drafts.first().ok_or_else(|| nothing_new(name))?.group,
        settings.limits,
    );
    let points = settings.groups.iter().filter_map(|it| it.points);
    group.points = points
        .reduce(|sum, it| Points(sum.0 + it.0))
        .unwrap_or(group.points);
    files.extend(case_files(name, &*assignment, "", drafts)?);
    Ok(vec![group])
}

fn add_hidden_group(
    config: &Config,
    name: &'static str,
    seed: u64,
    files: &mut Vec<CourseFile>,
) -> Result<Vec<Group>> {
    let mut suite = Suite::configured(config, name)?;
    let known: Vec<_> = suite.cases.iter().map(|it| it.case.input_text()).collect();
    let known: Vec<&str> = known.iter().map(|it| &**it).collect();
    let drafts = suite.assignment.generate_unseen(seed, &known)?;
    let group = format!(
        "{HIDDEN}{}",
        drafts.first().ok_or_else(|| nothing_new(name))?.group
    );
    if suite.groups.iter().any(|it| it.name == group) {
        return Err(Error::Input(format!(
            "{name} has the group `{group}` already; start from the course without it"
        )));
    }
    let mut points = Points(0);
    for own in &mut suite.groups {
        let half = own.points.0 / 2;
        own.points.0 -= half;
        points.0 += half;
    }
    suite.groups.push(Group {
        points,
        hidden: true,
        ..Group::sole(&group, config.settings(name).limits)
    });
    files.extend(suite.files());
    files.extend(case_files(name, &*suite.assignment, HIDDEN, drafts)?);
    Ok(suite.groups)
}

fn nothing_new(name: &str) -> Error {
    Error::Input(format!(
        "the generator of {name} printed no input that is not a case already; it has to use the seed that it is called with"
    ))
}
