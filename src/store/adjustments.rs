//! Reads `adjustments.toml`: a TA's decisions, which survive regrading.

use std::path::Path;

use crate::course::entry::{self, Entry};
use crate::error::{Error, Result};
use crate::outcome::{FlagName, Named, Rule};
use crate::score::{Change, Decision, Settleable};
use crate::text;

pub const FILE_NAME: &str = "adjustments.toml";

/// What a new result folder starts with.
pub const TEMPLATE: &str = include_str!("adjustments.toml");

/// Room for some 40,000 entries.
const MOST_BYTES: u64 = 4 << 20;

const CHANGES: [&str; 13] = [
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
];

/// One `[[adjust]]` table.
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

/// The entries of the result folder at `root`.
pub fn read(root: &Path) -> Result<Vec<Adjust>> {
    let path = root.join(FILE_NAME);
    if path.symlink_metadata().is_err() {
        return Ok(Vec::new());
    }
    let file = path.display().to_string();
    entry::parse(&file, &text::read_at_most(&path, MOST_BYTES)?, |top| {
        let mut entries = Vec::new();
        for entry in top.table()? {
            match entry.key {
                "schema" => entry.schema()?,
                "adjust" => {
                    for table in entry.list()? {
                        entries.push(adjust(&table, &file)?);
                    }
                }
                _ => return Err(entry.unknown(&["adjust", "schema"])),
            }
        }
        Ok(entries)
    })
}

fn adjust(table: &Entry<'_>, file: &str) -> Result<Adjust> {
    let (mut id, mut assignment, mut reason, mut changes) = (None, None, "", Vec::new());
    for entry in table.table()? {
        match entry.key {
            "id" => id = Some(entry.string()?),
            "assignment" => assignment = Some(entry.string()?.to_owned()),
            "reason" => reason = entry.string()?.trim(),
            _ => changes.push(change(&entry)?),
        }
    }
    let (Some(id), false, Ok([change])) = (id, reason.is_empty(), <[Change; 1]>::try_from(changes))
    else {
        return Err(table.error(format!(
            "an entry needs `id`, `reason`, and exactly one of `{}`",
            CHANGES.join("`, `")
        )));
    };
    Ok(Adjust {
        id: id.to_owned(),
        assignment,
        decision: Decision {
            change,
            reason: text::one_line(reason),
        },
        place: format!("{file}, line {}", table.line),
    })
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
        "settle" => {
            let name = entry.string()?;
            let matter = FlagName::from_name(name)
                .map(Settleable::Flag)
                .or(Rule::from_name(name).map(Settleable::Rule))
                .or((name == "missing").then_some(Settleable::Missing));
            Change::Settle(one_of(
                entry,
                matter,
                &[FlagName::names(), Rule::names(), vec!["missing"]].concat(),
            )?)
        }
        _ => return Err(entry.unknown(&[&["id", "assignment", "reason"], &CHANGES[..]].concat())),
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
