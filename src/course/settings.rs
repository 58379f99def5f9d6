//! One assignment's table in `grader.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::entry::Entry;
use crate::error::Result;
use crate::outcome::{Fault, Named, Points, Rule, Verdict};
use crate::sandbox::Limits;

/// How long a program may wait, on top of its CPU time, unless `wall_ms` is set.
const WAIT_MS: u64 = 1000;
const HOUR_MS: u32 = 3_600_000;

/// How one assignment is graded.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Settings {
    pub source: String,
    pub compile: Vec<String>,
    pub limits: LimitKeys,
    pub cut_short: bool,
    /// Percent of a case's points, by the name of a verdict or a fault.
    pub credit: BTreeMap<&'static str, u32>,
    /// The rules that are checked, and their cost in percent.
    pub penalties: BTreeMap<Rule, u32>,
    /// In the order of the built-in file, then of the user's.
    #[serde(skip)]
    pub groups: Vec<GroupKeys>,
}

/// The limits that a table names.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct LimitKeys {
    cpu_ms: Option<u32>,
    wall_ms: Option<u32>,
    memory_mb: Option<u32>,
    output_kb: Option<u32>,
}

/// What the files say of one group.
#[derive(Clone, Debug, Default)]
pub struct GroupKeys {
    pub name: String,
    pub points: Option<Points>,
    pub needs: Option<String>,
    pub limits: LimitKeys,
    pub hidden: bool,
    /// The line of the user's file that names the group; `None` if only the built-in one does.
    pub line: Option<usize>,
    /// Likewise for `needs`.
    pub needs_line: Option<usize>,
}

impl Settings {
    /// Overrides the keys that `table` names. `folder` is where a user's file lies, and `None`
    /// for the built-in one.
    pub(super) fn apply(&mut self, table: &Entry<'_>, folder: Option<&Path>) -> Result<()> {
        const KEYS: &[&str] = &[
            "source",
            "compile",
            "limits",
            "cut_short",
            "credit",
            "penalties",
            "groups",
        ];
        for entry in table.table()? {
            match entry.key {
                "source" => self.source = source_name(&entry)?,
                "compile" => self.compile = compile_command(&entry, folder)?,
                "limits" => self.limits.apply(&entry)?,
                "cut_short" => self.cut_short = entry.boolean()?,
                "credit" => {
                    let names = [Verdict::names(), Fault::names()].concat();
                    for credit in entry.table()? {
                        let name = names.iter().find(|name| **name == credit.key);
                        let name = name.ok_or_else(|| credit.unknown(&names))?;
                        self.credit.insert(name, credit.whole(0..=100)?);
                    }
                }
                "penalties" => {
                    for penalty in entry.table()? {
                        let rule = Rule::from_name(penalty.key);
                        let rule = rule.ok_or_else(|| penalty.unknown(&Rule::names()))?;
                        self.penalties.insert(rule, penalty.whole(0..=100)?);
                    }
                }
                "groups" => {
                    for group in entry.table()? {
                        self.group(group.key).apply(&group, folder.is_some())?;
                    }
                }
                _ => return Err(entry.unknown(KEYS)),
            }
        }
        Ok(())
    }

    /// The limits of a case whose group sets none.
    pub fn usual_limits(&self) -> Limits {
        self.limits.under(LimitKeys::default())
    }

    /// The rules that are checked.
    pub fn rules(&self) -> Vec<Rule> {
        self.penalties.keys().copied().collect()
    }

    fn group(&mut self, name: &str) -> &mut GroupKeys {
        let known = self.groups.iter().position(|group| group.name == name);
        let index = known.unwrap_or_else(|| {
            self.groups.push(GroupKeys {
                name: name.to_owned(),
                ..GroupKeys::default()
            });
            self.groups.len() - 1
        });
        &mut self.groups[index]
    }
}

impl GroupKeys {
    fn apply(&mut self, table: &Entry<'_>, from_user: bool) -> Result<()> {
        self.line = from_user.then_some(table.line);
        for entry in table.table()? {
            match entry.key {
                "points" => self.points = Some(entry.points(0..=1_000_000)?),
                "needs" => {
                    let needs = Some(entry.string()?).filter(|name| !name.is_empty());
                    if needs == Some(&self.name) {
                        return Err(entry.error("a group cannot need itself"));
                    }
                    self.needs = needs.map(str::to_owned);
                    self.needs_line = from_user.then_some(entry.line);
                }
                "limits" => self.limits.apply(&entry)?,
                "hidden" => self.hidden = entry.boolean()?,
                _ => return Err(entry.unknown(&["points", "needs", "limits", "hidden"])),
            }
        }
        Ok(())
    }
}

impl LimitKeys {
    fn apply(&mut self, table: &Entry<'_>) -> Result<()> {
        for entry in table.table()? {
            match entry.key {
                "cpu_ms" => self.cpu_ms = Some(entry.whole(1..=HOUR_MS)?),
                "wall_ms" => self.wall_ms = Some(entry.whole(1..=HOUR_MS)?),
                "memory_mb" => self.memory_mb = Some(entry.whole(4..=65_536)?),
                "output_kb" => self.output_kb = Some(entry.whole(1..=65_536)?),
                _ => return Err(entry.unknown(&["cpu_ms", "wall_ms", "memory_mb", "output_kb"])),
            }
        }
        Ok(())
    }

    /// These limits, except for those that `group` names.
    pub fn under(self, group: Self) -> Limits {
        let pick = |key: fn(Self) -> Option<u32>| key(group).or(key(self)).map(u64::from);
        let set = |key| pick(key).expect("the built-in grader.toml sets this limit");
        let cpu_ms = set(|keys| keys.cpu_ms);
        Limits {
            cpu_ms,
            wall_ms: pick(|keys| keys.wall_ms).unwrap_or(cpu_ms + WAIT_MS),
            memory_mb: set(|keys| keys.memory_mb),
            output_kb: set(|keys| keys.output_kb),
        }
    }
}

fn source_name(entry: &Entry<'_>) -> Result<String> {
    let name = entry.string()?;
    let is_plain = !name.contains(['/', '\\']) && !name.starts_with(['-', '.']);
    if is_plain && name.ends_with(".c") {
        Ok(name.to_owned())
    } else {
        Err(entry.error(format!(
            "`source` must be a file name that ends in .c, not {name:?}"
        )))
    }
}

fn compile_command(entry: &Entry<'_>, folder: Option<&Path>) -> Result<Vec<String>> {
    let words = entry.list()?;
    let words = words.iter().map(|word| word.string().map(str::to_owned));
    let mut words = words.collect::<Result<Vec<String>>>()?;
    for placeholder in ["{source}", "{program}"] {
        if !words.iter().skip(1).any(|word| word.contains(placeholder)) {
            return Err(entry.error(format!(
                "`compile` must be the compiler and its arguments, one in each pair of quotes, \
                 with {placeholder} among them"
            )));
        }
    }
    if let Some(folder) = folder.filter(|_| words[0].contains('/')) {
        words[0] = folder.join(&words[0]).to_string_lossy().into_owned();
    }
    Ok(words)
}
