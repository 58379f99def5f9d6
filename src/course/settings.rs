//! One assignment's table in `grader.toml`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::assignment::{Assignment, Kind};
use crate::entry::{Entry, Keys};
use crate::error::Result;
use crate::lms::times::Late;
use crate::outcome::{Fault, Named, Points, Rule, Verdict};
use crate::sandbox::Limits;

/// The CPU time of a run unless `cpu_ms` is set. A program that is slow all along gets more.
const USUAL_CPU_MS: u64 = 1000;
/// How long a program may wait, on top of its CPU time, unless `wall_ms` is set.
const WAIT_MS: u64 = 1000;
/// What a program may print unless `output_kb` is set. An exercise with long answers gets more.
const USUAL_OUTPUT_KB: u32 = 1024;
/// What the rule `banned` costs, in percent, unless `penalties` names it.
const BANNED_PERCENT: u32 = 20;
const HOUR_MS: u32 = 3_600_000;

/// How one assignment is graded.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Settings {
    #[serde(flatten)]
    pub kind: Kind,
    pub source: String,
    pub compile: Vec<String>,
    pub limits: LimitKeys,
    pub cut_short: bool,
    /// Percent of a case's points, by the name of a verdict or a fault.
    pub credit: BTreeMap<&'static str, u32>,
    /// The rules that are checked, and their cost in percent.
    pub penalties: BTreeMap<Rule, u32>,
    /// The library functions and keywords that the rule `banned` forbids.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub banned: Vec<String>,
    /// Whether a right program loses no memory with the course's code, so that each leak is the
    /// student's. A solution that keeps `no-leaks` sets it, and an export writes it down.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub leak_free_files: bool,
    /// Whether the fix of a program that loses points is searched for.
    pub find_fix: bool,
    /// What each edit of a verified fix costs, in percent. `None` if a fix earns nothing by itself.
    pub fix_fee: Option<u32>,
    /// The most points of each mark that is given by hand.
    pub marks: BTreeMap<String, Points>,
    pub late: Option<Late>,
    pub attempts: Counting,
    /// Code that the course handed out. It never counts towards a copy.
    #[serde(skip)]
    pub starter: Option<PathBuf>,
    /// Whether the TA has set the time for this one submission, so that no run may get less.
    #[serde(skip)]
    pub is_time_granted: bool,
    /// In an autograder, which is stopped if it takes too long: the time for all runs of the cases.
    #[serde(skip)]
    pub autograder_ms: Option<u64>,
    /// In the order of the built-in file, then of the user's.
    #[serde(skip)]
    pub groups: Vec<GroupKeys>,
}

/// Which of a student's attempts counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Counting {
    #[default]
    Latest,
    Best,
}

/// The limits that a table names.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct LimitKeys {
    pub cpu_ms: Option<u32>,
    /// No case is given up before it has had this long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_cpu_ms: Option<u32>,
    pub wall_ms: Option<u32>,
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
        let here = folder.unwrap_or(Path::new(""));
        table.keys(|keys| {
            keys.set("source", &mut self.source, source_name)?;
            keys.set("compile", &mut self.compile, |it| command(it, folder))?;
            keys.get("limits", |it| self.limits.apply(it))?;
            keys.set("cut_short", &mut self.cut_short, Entry::boolean)?;
            keys.get("credit", |it| it.keys(|keys| self.apply_credit(keys)))?;
            keys.get("penalties", |it| it.keys(|keys| self.apply_penalties(keys)))?;
            keys.set("banned", &mut self.banned, c_names)?;
            keys.set("leak_free_files", &mut self.leak_free_files, Entry::boolean)?;
            keys.set("find_fix", &mut self.find_fix, Entry::boolean)?;
            keys.set("fix_fee", &mut self.fix_fee, Entry::percent)?;
            keys.set("marks", &mut self.marks, marks)?;
            keys.set("late", &mut self.late, late)?;
            let countings = [("latest", Counting::Latest), ("best", Counting::Best)];
            keys.set("attempts", &mut self.attempts, |it| it.one_of(countings))?;
            keys.set("starter", &mut self.starter, |it| it.path(here))?;
            for group in keys.get("groups", Entry::table)?.unwrap_or_default() {
                self.group(group.key).apply(&group, folder.is_some())?;
            }
            self.kind.apply(keys, here)
        })?;
        if self.source.is_empty() && folder.is_some() {
            return Err(table.error(
                "an exercise needs `source`, the name of the C file that students hand in",
            ));
        }
        if !self.banned.is_empty() {
            self.penalties.entry(Rule::Banned).or_insert(BANNED_PERCENT);
        } else if self.penalties.contains_key(&Rule::Banned) {
            return Err(table.error(
                "`penalties.banned` is set, but nothing is banned; add a list such as `banned = [\"strlen\", \"goto\"]`",
            ));
        }
        if self.fix_fee.is_some() && !self.find_fix {
            return Err(table.error(
                "`fix_fee` grants fixes, but `find_fix = false` looks for none; remove one of them",
            ));
        }
        Ok(())
    }

    fn apply_credit(&mut self, keys: &mut Keys<'_>) -> Result<()> {
        for name in [Verdict::names(), Fault::names()].concat() {
            keys.get(name, |it| Ok(self.credit.insert(name, it.percent()?)))?;
        }
        Ok(())
    }

    fn apply_penalties(&mut self, keys: &mut Keys<'_>) -> Result<()> {
        for &rule in Rule::ALL {
            let cost = keys.get(rule.name(), Entry::percent)?;
            self.penalties.extend(cost.map(|cost| (rule, cost)));
        }
        Ok(())
    }

    /// The assignment called `name`, with the course's programs for it built.
    pub fn assignment(&self, name: &str) -> Result<Assignment> {
        self.kind.load(name, &self.source, &self.compile)
    }

    /// Gives an output limit that leaves room for an answer of `bytes`, unless one is written.
    pub fn leave_room_for(&mut self, bytes: usize) {
        self.limits
            .output_kb
            .get_or_insert(USUAL_OUTPUT_KB + 2 * (bytes >> 10) as u32);
    }

    /// The limits of a case whose group sets none.
    pub fn usual_limits(&self) -> Limits {
        self.limits.usual()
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
        table.keys(|keys| {
            keys.set("points", &mut self.points, points)?;
            if let Some(entry) = keys.take("needs") {
                let needs = Some(entry.string()?).filter(|name| !name.is_empty());
                if needs == Some(&self.name) {
                    return Err(entry.error("a group cannot need itself"));
                }
                self.needs = needs.map(str::to_owned);
                self.needs_line = from_user.then_some(entry.line);
            }
            keys.get("limits", |it| self.limits.apply(it))?;
            keys.set("hidden", &mut self.hidden, Entry::boolean)
        })
    }
}

impl LimitKeys {
    fn apply(&mut self, table: &Entry<'_>) -> Result<()> {
        table.keys(|keys| {
            keys.set("cpu_ms", &mut self.cpu_ms, |it| it.whole(1..=HOUR_MS))?;
            keys.set("min_cpu_ms", &mut self.min_cpu_ms, |it| {
                it.whole(1..=HOUR_MS)
            })?;
            keys.set("wall_ms", &mut self.wall_ms, |it| it.whole(1..=HOUR_MS))?;
            keys.set("memory_mb", &mut self.memory_mb, |it| it.whole(4..=65_536))?;
            keys.set("output_kb", &mut self.output_kb, |it| it.whole(1..=65_536))
        })
    }

    /// These limits, except for those that `group` names.
    pub fn under(self, group: Self) -> Self {
        Self {
            cpu_ms: group.cpu_ms.or(self.cpu_ms),
            min_cpu_ms: group.min_cpu_ms.or(self.min_cpu_ms),
            wall_ms: group.wall_ms.or(self.wall_ms),
            memory_mb: group.memory_mb.or(self.memory_mb),
            output_kb: group.output_kb.or(self.output_kb),
        }
    }

    /// These limits, with at least `cpu_ms` for each case.
    pub fn granting(self, cpu_ms: u32) -> Self {
        Self {
            min_cpu_ms: self.min_cpu_ms.max(Some(cpu_ms)),
            ..self
        }
    }

    /// These limits, with the usual time where they name none. A program may also spend its
    /// `min_cpu_ms` waiting.
    pub fn usual(self) -> Limits {
        let mut limits = self.without_minimum();
        if let Some(least_ms) = self.min_cpu_ms.map(u64::from) {
            limits.cpu_ms = limits.cpu_ms.max(least_ms);
            limits.wall_ms = limits.wall_ms.max(least_ms + WAIT_MS);
        }
        limits
    }

    /// The same, as if they had no `min_cpu_ms`.
    pub fn without_minimum(self) -> Limits {
        let set = |key: Option<u32>| {
            key.expect("the built-in grader.toml sets this limit")
                .into()
        };
        let cpu_ms = self.cpu_ms.map_or(USUAL_CPU_MS, u64::from);
        Limits {
            cpu_ms,
            wall_ms: self.wall_ms.map_or(cpu_ms + WAIT_MS, u64::from),
            memory_mb: set(self.memory_mb),
            output_kb: self.output_kb.unwrap_or(USUAL_OUTPUT_KB).into(),
        }
    }
}

fn points(entry: &Entry<'_>) -> Result<Points> {
    entry.points(0..=1_000_000)
}

/// Each mark becomes a column of `marks.csv`, whose headings are read in any letter case.
fn marks(table: &Entry<'_>) -> Result<BTreeMap<String, Points>> {
    let mut taken = BTreeSet::from(["id", "assignment", "comment", "days_late"].map(str::to_owned));
    let mut marks = BTreeMap::new();
    for mark in table.table()? {
        let is_word = mark.key.starts_with(char::is_alphabetic)
            && mark.key.trim() == mark.key
            && !mark.key.contains(char::is_control);
        if !is_word || !taken.insert(mark.key.to_lowercase()) {
            return Err(mark.error(format!(
                "{:?} cannot name a mark: it must start with a letter, and differ from the other columns of marks.csv",
                mark.key
            )));
        }
        marks.insert(mark.key.to_owned(), points(&mark)?);
    }
    Ok(marks)
}

fn late(table: &Entry<'_>) -> Result<Late> {
    let (due, percent_per_day, max_percent, grace_minutes) = table.keys(|keys| {
        Ok((
            keys.get("due", Entry::time)?,
            keys.get("percent_per_day", Entry::percent)?,
            keys.get("max_percent", Entry::percent)?,
            keys.get("grace_minutes", |it| it.whole(0..=1_000_000))?,
        ))
    })?;
    let (Some(due), Some(percent_per_day)) = (due, percent_per_day) else {
        return Err(table.error("`late` needs `due` and `percent_per_day`"));
    };
    let late = Late::new(&due, percent_per_day, grace_minutes.unwrap_or(0));
    let mut late = late.map_err(|cause| table.error(cause))?;
    late.max_percent = max_percent;
    Ok(late)
}

fn c_names(list: &Entry<'_>) -> Result<Vec<String>> {
    let read = |entry: &Entry<'_>| {
        let name = entry.string()?;
        let is_name = name.starts_with(|it: char| !it.is_ascii_digit())
            && name
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || it == '_');
        match is_name {
            true => Ok(name.to_owned()),
            false => Err(entry.error(format!(
                "each entry of `banned` must be one function's name or one keyword, such as \"strlen\" or \"goto\", not {name:?}"
            ))),
        }
    };
    list.list()?.iter().map(read).collect()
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

fn command(entry: &Entry<'_>, folder: Option<&Path>) -> Result<Vec<String>> {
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
