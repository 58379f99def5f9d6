//! A copy of a course with generated cases. Its `grader.toml` is the old one, in which only the
//! groups and the paths of programs are edited.

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};
use walkdir::WalkDir;

use super::course::Fresh;
use crate::assignment::{Draft, MOST_EXERCISE_BYTES};
use crate::course::{Config, CourseFile, Group, Suite, config};
use crate::error::{Error, Result};
use crate::outcome::Points;
use crate::text;

/// What the name of a generated hidden group starts with.
const HIDDEN: &str = "hidden-";

/// The course of `config`, with the cases that `seed` gives for the assignments called `names`. They
/// replace the old ones; or, if they are to be `hidden`, they join them and take half of the points.
pub fn course(config: &Config, names: &[&str], seed: u64, hidden: bool) -> Result<Fresh> {
    let old = match &config.path {
        Some(path) => text::read_at_most(path, config::MOST_BYTES)?,
        None => config::DEFAULTS.to_owned(),
    };
    let mut document: DocumentMut = (old.parse())
        .map_err(|cause| Error::Input(format!("cannot edit {}: {cause}", config.name())))?;
    let mut fresh = Fresh::default();
    for name in config.all_names() {
        let heading = config.settings(name).kind.table(name);
        let mut copy = AssignmentCopy {
            config,
            name,
            table: (heading.split('.')).fold(document.as_table_mut() as _, subtable),
            fresh: &mut fresh,
        };
        // A later week's program may not be written yet.
        if let Err(cause) = copy.copy_programs() {
            let note = format!("the programs of {name} are not copied: {cause}");
            copy.fresh.notes.push(note);
        }
        match (names.contains(&name), hidden) {
            (false, _) => copy.copy_cases()?,
            (true, false) => copy.replace_cases(seed)?,
            (true, true) => copy.add_hidden_cases(seed)?,
        }
    }
    fresh.files.push(CourseFile::config(document.to_string()));
    Ok(fresh)
}

/// One assignment on its way into the new course.
struct AssignmentCopy<'a> {
    config: &'a Config,
    name: &'static str,
    table: &'a mut dyn TableLike,
    fresh: &'a mut Fresh,
}

impl AssignmentCopy<'_> {
    fn copy_programs(&mut self) -> Result<()> {
        let settings = self.config.settings(self.name);
        self.fresh.files.extend(settings.program_files(self.name)?);
        let keys = toml::Table::try_from(settings.program_keys(self.name));
        for (key, paths) in keys.expect("the keys are a plain table") {
            set(self.table, &key, literal(paths));
        }
        // The path of a compiler starts at the old course's folder.
        if settings.compile[0].contains('/') {
            set(self.table, "compile", Value::from_iter(&settings.compile));
        }
        Ok(())
    }

    /// Copies the folder of cases as it is.
    fn copy_cases(&mut self) -> Result<()> {
        let Some(folder) = self.config.cases_of(self.name) else {
            return Ok(());
        };
        let walk = WalkDir::new(&folder).follow_links(true).into_iter();
        for entry in walk.filter_entry(|it| !it.file_name().to_string_lossy().starts_with('.')) {
            let entry = entry.map_err(|cause| Error::unreadable(&folder, cause))?;
            if entry.file_type().is_file()
                && let Ok(inside) = entry.path().strip_prefix(&folder)
            {
                let path = format!("cases/{}/{}", self.name, inside.display());
                let bytes = text::read_bytes(entry.path(), MOST_EXERCISE_BYTES)?;
                self.fresh.files.push(CourseFile::plain(&path, bytes));
            }
        }
        Ok(())
    }

    fn replace_cases(&mut self, seed: u64) -> Result<()> {
        let (name, settings) = (self.name, self.config.settings(self.name));
        // An exercise need not have any cases yet.
        let old: Vec<Group> = match settings.kind.is_exercise() {
            true => (settings.groups.iter().filter(|it| it.points.is_some()))
                .map(|keys| Group::of(keys, settings))
                .collect(),
            false => Suite::configured(self.config, name)?.groups,
        };
        let total = old.iter().map(|it| it.points.0).reduce(|sum, it| sum + it);
        let assignment = settings.assignment(name)?;
        let mut drafts = assignment.generate(seed)?;
        let total = total.map_or(Group::loose(settings).points, Points);
        let new = self.groups_for(&mut drafts, &old, total)?;

        let is_new = |group: &str| new.iter().any(|it| it.name == group);
        let tables = subtable(self.table, "groups");
        for gone in settings.groups.iter().filter(|it| !is_new(&it.name)) {
            if tables.remove(&gone.name).is_some() {
                self.fresh.notes.push(format!(
                    "the group `{}` of {name} is left out; the new cases share its points",
                    text::one_line(&gone.name)
                ));
            }
        }
        for group in &new {
            let table = subtable(tables, &group.name);
            set(table, "points", literal(group.points));
            if group.needs.as_ref().is_some_and(|it| !is_new(it)) {
                table.remove("needs");
            }
        }
        self.add_cases("", drafts)
    }

    fn add_hidden_cases(&mut self, seed: u64) -> Result<()> {
        let name = self.name;
        let mut suite = Suite::configured(self.config, name)?;
        let known = suite.known_inputs();
        let mut drafts = suite.assignment.generate_unseen(seed, &known)?;
        if drafts.is_empty() && !suite.settings.kind.is_exercise() {
            self.fresh.notes.push(format!(
                "{name} has no hidden groups, since its built-in cases are all the inputs there are of those sizes"
            ));
            self.fresh.files.extend(suite.files());
            return Ok(());
        }
        let half = Points(suite.groups.iter().map(|it| it.points.0 / 2).sum());
        let new = self.groups_for(&mut drafts, &suite.groups, half)?;

        let tables = subtable(self.table, "groups");
        for group in &suite.groups {
            let rest = Points(group.points.0 - group.points.0 / 2);
            set(subtable(tables, &group.name), "points", literal(rest));
        }
        for group in &new {
            let twin = format!("{HIDDEN}{}", group.name);
            if tables.contains_key(&twin) {
                return Err(Error::Input(format!(
                    "{name} has the group `{twin}` already; start from the course without it"
                )));
            }
            let limits = tables.get(&group.name).and_then(|it| it.get("limits"));
            let limits = limits.and_then(|it| it.clone().into_value().ok());
            let table = subtable(tables, &twin);
            set(table, "points", literal(group.points));
            set(table, "hidden", true.into());
            if let Some(limits) = limits {
                set(table, "limits", limits);
            }
            if let Some(needs) = &group.needs {
                let has_twin = new.iter().any(|it| it.name == *needs);
                let prefix = if has_twin { HIDDEN } else { "" };
                set(table, "needs", format!("{prefix}{needs}").into());
            }
        }
        // Beside other groups, cases that lay in no group get a folder.
        suite.groups.extend(new);
        self.fresh.files.extend(suite.files());
        self.add_cases(HIDDEN, drafts)
    }

    /// The groups of `drafts`, which share `total` in proportion to their present points. If the
    /// `old` course had only some of them, the drafts of the others are dropped.
    fn groups_for(
        &self,
        drafts: &mut Vec<Draft>,
        old: &[Group],
        total: Points,
    ) -> Result<Vec<Group>> {
        let (name, settings) = (self.name, self.config.settings(self.name));
        let first = drafts.first().ok_or_else(|| {
            Error::Input(format!(
                "the generator of {name} printed no input that is not a case already; it has to use the seed that it is called with"
            ))
        })?;
        let has_drafts = |group: &Group| drafts.iter().any(|it| it.group == group.name);
        let mut groups: Vec<Group> = old.iter().filter(|it| has_drafts(it)).cloned().collect();
        if groups.is_empty() {
            let built_in = settings.groups.iter().map(|it| Group::of(it, settings));
            groups.extend(built_in.filter(has_drafts));
        }
        if groups.is_empty() {
            groups.push(Group::sole(first.group, settings.limits));
        }
        drafts.retain(|draft| groups.iter().any(|it| it.name == draft.group));

        let (mut points, mut weight) = (total.0, groups.iter().map(|it| it.points.0).sum::<i64>());
        for group in &mut groups {
            let share = (points * group.points.0).checked_div(weight);
            weight -= group.points.0;
            group.points = Points(share.unwrap_or(points));
            points -= group.points.0;
        }
        Ok(groups)
    }

    /// Adds the files of `drafts`, with `prefix` before the name of each group.
    fn add_cases(&mut self, prefix: &str, drafts: Vec<Draft>) -> Result<()> {
        for draft in drafts {
            let name = format!("{prefix}{}/{}", draft.group, draft.name);
            let case = draft.input;
            let files = CourseFile::case(self.name, &name, &*case, &case.answer()?);
            self.fresh.files.extend(files);
        }
        Ok(())
    }
}

/// The table under `key`. A new one is written only once it has a value.
fn subtable<'a>(parent: &'a mut dyn TableLike, key: &str) -> &'a mut dyn TableLike {
    if !parent.contains_key(key) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(key, Item::Table(table));
    }
    let table = parent.get_mut(key).and_then(Item::as_table_like_mut);
    table.expect("the configuration was read as a table there")
}

/// Sets `key`, and keeps the comments around it.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
}

fn literal(value: impl ToString) -> Value {
    value.to_string().parse().expect("it prints as TOML")
}
