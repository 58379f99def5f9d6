//! `adjustments.toml`: a TA's decisions, which survive regrading. This module says what its keys
//! mean, and `file` edits its text.

mod file;
mod lines;
#[cfg(test)]
mod tests;

pub use crate::score::RubricItem;
pub use file::AdjustmentsFile;

use crate::course::entry::{self, Entry};
use crate::error::{Error, Result};
use crate::outcome::{FlagName, Named, Rule};
use crate::score::{Change, Decision, Settleable};
use crate::text;

pub const FILE_NAME: &str = "adjustments.toml";

/// What a new result folder starts with.
pub const TEMPLATE: &str = include_str!("template.toml");

const CHANGES: [&str; 14] = [
    "waive",
    "confirm",
    "points",
    "percent",
    "score",
    "extra_days",
    "file",
    "accept_fix",
    "source",
    "settle",
    "attempt",
    "carry_over",
    "cpu_ms",
    "rubric",
];

/// Who decides or marks, and when.
pub struct Stamp {
    pub by: String,
    pub at: jiff::Timestamp,
}

impl Stamp {
    /// `at` as the TA's files have it: "2026-03-02T09:30:00Z".
    pub fn time(&self) -> String {
        format!("{:.0}", self.at)
    }
}

/// All that the file says, in its order.
#[derive(Default)]
pub struct Adjustments {
    pub entries: Vec<Adjust>,
    pub rubric: Vec<RubricItem>,
    /// The whole text of each warning that the TA has dealt with.
    pub put_away: Vec<String>,
}

/// One `[[adjust]]` table.
#[derive(Clone)]
pub struct Adjust {
    pub id: String,
    pub assignment: Option<String>,
    pub decision: Decision,
    /// "out/adjustments.toml, line 7".
    pub place: String,
}

impl Adjust {
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::Input(format!("{}: {cause}", self.place))
    }
}

/// Reads `text`, which came from `file`.
fn parse(file: &str, text: &str) -> Result<Adjustments> {
    entry::parse(file, text, |top| {
        let (mut all, mut entries) = (Adjustments::default(), Vec::new());
        for entry in top.table()? {
            match entry.key {
                "schema" => entry.schema()?,
                "adjust" => entries = entry.list()?,
                "rubric" => {
                    all.rubric = entry
                        .table()?
                        .iter()
                        .map(rubric_item)
                        .collect::<Result<_>>()?;
                }
                "put_away" => {
                    all.put_away = entry.list()?.iter().map(put_away).collect::<Result<_>>()?;
                }
                _ => return Err(entry.unknown(&["adjust", "rubric", "put_away", "schema"])),
            }
        }
        let entries = entries.iter().map(|it| adjust(it, file, &all.rubric));
        all.entries = entries.collect::<Result<_>>()?;
        Ok(all)
    })
}

fn place(file: &str, table: &Entry<'_>) -> String {
    format!("{file}, line {}", table.line)
}

fn adjust(table: &Entry<'_>, file: &str, rubric: &[RubricItem]) -> Result<Adjust> {
    let (mut id, mut assignment, mut reason, mut changes) = (None, None, "", Vec::new());
    let (mut by, mut at, mut pinned) = (None, None, None);
    for entry in table.table()? {
        match entry.key {
            "id" => id = Some(entry.string()?),
            "assignment" => assignment = Some(entry.string()?.to_owned()),
            "reason" => reason = entry.string()?.trim(),
            "by" => by = Some(text::one_line(entry.string()?.trim())),
            "at" => at = Some(text::one_line(entry.time()?.trim())),
            "line" => pinned = Some(entry.whole(1..=10_000_000)?),
            _ => changes.push(change(&entry)?),
        }
    }
    let lacks_reason = reason.is_empty() && !matches!(changes[..], [Change::Rubric { .. }]);
    let (Some(id), false, Ok([mut change])) = (id, lacks_reason, <[Change; 1]>::try_from(changes))
    else {
        return Err(table.error(format!(
            "an entry needs `id`, `reason`, and exactly one of `{}`. Only `rubric` needs no `reason`",
            CHANGES.join("`, `")
        )));
    };
    let item = match &mut change {
        Change::Rubric { item, line } => {
            *line = pinned;
            Some(find_item(item, rubric).map_err(|cause| table.error(cause))?)
        }
        _ if pinned.is_some() => return Err(table.error("`line` goes only with `rubric`")),
        _ => None,
    };
    Ok(Adjust {
        id: id.to_owned(),
        assignment,
        decision: Decision {
            change,
            reason: text::one_line(reason),
            item,
            by: by.filter(|it| !it.is_empty()),
            at: at.filter(|it| !it.is_empty()),
        },
        place: place(file, table),
    })
}

/// An `Err` is the cause.
fn find_item(name: &str, rubric: &[RubricItem]) -> Result<RubricItem, String> {
    let found = rubric.iter().find(|it| it.name == name);
    found.cloned().ok_or_else(|| {
        let nearest = text::nearest(name, rubric.iter().map(|it| it.name.as_str()));
        let nearest = nearest.map(|it| format!("; the nearest is {it:?}"));
        format!(
            "there is no rubric item {name:?}{}. To make it, add a table [rubric.{}] with `points` and `text`",
            nearest.unwrap_or_default(),
            file::key(name)
        )
    })
}

fn rubric_item(table: &Entry<'_>) -> Result<RubricItem> {
    let (mut points, mut words) = (None, "");
    for entry in table.table()? {
        match entry.key {
            "points" => points = Some(entry.points(-1_000_000..=1_000_000)?),
            "text" => words = entry.string()?.trim(),
            "by" => _ = entry.string()?,
            "at" => _ = entry.time()?,
            _ => return Err(entry.unknown(&["points", "text", "by", "at"])),
        }
    }
    let points = points.filter(|_| !words.is_empty());
    Ok(RubricItem {
        name: table.key.to_owned(),
        points: points.ok_or_else(|| table.error("a rubric item needs `points` and `text`"))?,
        text: words.to_owned(),
    })
}

fn put_away(table: &Entry<'_>) -> Result<String> {
    let mut warning = None;
    for entry in table.table()? {
        match entry.key {
            "warning" => warning = Some(entry.string()?.to_owned()),
            "by" => _ = entry.string()?,
            "at" => _ = entry.time()?,
            _ => return Err(entry.unknown(&["warning", "by", "at"])),
        }
    }
    warning.ok_or_else(|| table.error("`put_away` needs `warning`, with the warning's whole text"))
}

fn change(entry: &Entry<'_>) -> Result<Change> {
    let rule = || one_of(entry, Rule::from_name(entry.string()?), &Rule::names());
    Ok(match entry.key {
        "waive" => Change::Waive(rule()?),
        "confirm" => Change::Confirm(rule()?),
        "points" => Change::Points(entry.points(-1_000_000..=1_000_000)?),
        "percent" => Change::Percent(entry.points(-100..=1000)?),
        "score" => Change::Score(entry.points(0..=1_000_000)?),
        "extra_days" => Change::ExtraDays(entry.whole(0..=1000)?),
        "accept_fix" => Change::AcceptFix(entry.whole(0..=100)?),
        "file" => Change::File(entry.string()?.to_owned()),
        "source" => Change::Source(entry.string()?.into()),
        "attempt" => Change::Attempt(entry.whole(1..=1_000_000)?),
        "carry_over" => Change::CarryOver(entry.boolean()?),
        "cpu_ms" => Change::CpuMs(entry.whole(1..=3_600_000)?),
        "rubric" => Change::Rubric {
            item: entry.string()?.to_owned(),
            line: None,
        },
        "settle" => {
            let name = entry.string()?;
            let matter = FlagName::from_name(name)
                .map(Settleable::Flag)
                .or(Rule::from_name(name).map(Settleable::Rule))
                .or((name == "missing").then_some(Settleable::Missing))
                .or((name == "low-score").then_some(Settleable::LowScore));
            Change::Settle(one_of(
                entry,
                matter,
                &[
                    FlagName::names(),
                    Rule::names(),
                    vec!["missing", "low-score"],
                ]
                .concat(),
            )?)
        }
        _ => {
            let others = ["id", "assignment", "reason", "line", "by", "at"];
            return Err(entry.unknown(&[&others[..], &CHANGES[..]].concat()));
        }
    })
}

fn one_of<T>(entry: &Entry<'_>, known: Option<T>, names: &[&str]) -> Result<T> {
    known.ok_or_else(|| {
        entry.error(format!(
            "`{}` must be one of {}",
            entry.key,
            names.join(", ")
        ))
    })
}
