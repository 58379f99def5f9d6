//! `adjustments.toml`: a TA's decisions, which survive regrading. This module says what its keys
//! mean, and `file` edits its text.

mod file;
#[cfg(test)]
mod tests;

pub use crate::score::RubricItem;
pub use file::{AdjustmentsFile, quoted};

use std::collections::BTreeSet;

use toml_edit::Value;

use crate::entry::{self, Entry};
use crate::error::{Error, Result};
use crate::lms::spelling;
use crate::outcome::{FlagName, Named, Rule};
use crate::score::{Change, Decision, Settleable};
use crate::text;

pub const FILE_NAME: &str = super::names::ADJUSTMENTS;

/// What a new result folder starts with.
pub const TEMPLATE: &str = include_str!("template.toml");

const CHANGES: [&str; 15] = [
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
    "drop",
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

    /// As keys of an entry.
    pub fn keys(&self) -> [(String, Value); 2] {
        let at = self.time().parse().unwrap_or_else(|_| quoted(&self.time()));
        [("by".to_owned(), quoted(&self.by)), ("at".to_owned(), at)]
    }
}

/// All that the file says, in its order.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Adjustments {
    pub entries: Vec<Adjust>,
    /// The entries without an id, which drop a whole assignment.
    pub dropped: Vec<Adjust>,
    pub rubric: Vec<RubricItem>,
    /// The whole text of each warning that the TA has dealt with.
    pub put_away: Vec<String>,
}

/// One `[[adjust]]` table.
#[derive(Clone, PartialEq, Eq)]
pub struct Adjust {
    pub id: String,
    pub assignment: Option<String>,
    /// The number of the attempt that it judged.
    pub for_attempt: Option<usize>,
    pub decision: Decision,
    /// The id of the action of a review that wrote it.
    pub action: Option<String>,
    /// Counts the `[[adjust]]` tables, from 0.
    pub index: usize,
    /// "out/adjustments.toml, line 7". Empty for an entry that is in no file yet.
    pub place: String,
}

impl Adjust {
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::Input(match self.place.as_str() {
            "" => cause.to_string(),
            place => format!("{place}: {cause}"),
        })
    }

    /// Whether `other` says the same, wherever it stands, and whatever its rubric item says now.
    pub fn is_like(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|it| {
            let Decision {
                change, reason, at, ..
            } = &it.decision;
            (&it.id, &it.assignment, it.for_attempt, change, reason, at)
        });
        own == other
    }

    /// Whether it names this assignment.
    pub fn is_for(&self, assignment: &str) -> bool {
        (self.assignment.as_ref()).is_some_and(|it| it.eq_ignore_ascii_case(assignment))
    }

    pub fn settles_resubmission(&self) -> bool {
        self.decision.change == Change::Settle(Settleable::Flag(FlagName::Resubmitted))
    }

    /// The keys of a new entry, in the order in which a person would type them.
    pub fn keys(
        id: &str,
        assignment: &str,
        for_attempt: usize,
        change: impl IntoIterator<Item = (String, Value)>,
        reason: &str,
    ) -> Vec<(String, Value)> {
        let mut keys = vec![
            ("id".to_owned(), quoted(id)),
            ("assignment".to_owned(), quoted(assignment)),
            ("for_attempt".to_owned(), (for_attempt as i64).into()),
        ];
        keys.extend(change);
        keys.extend((!reason.is_empty()).then(|| ("reason".to_owned(), quoted(reason))));
        keys
    }
}

impl Adjustments {
    /// How many entries give the rubric item `name`.
    pub fn uses(&self, name: &str) -> usize {
        let items = self.entries.iter().flat_map(|it| &it.decision.item);
        items.filter(|it| it.name == name).count()
    }

    /// A warning for each entry that adds up with one just like it, as after pasting twice.
    pub fn repeats(&self) -> impl Iterator<Item = String> {
        let mut seen = BTreeSet::new();
        self.entries.iter().filter_map(move |it| {
            let Decision { change, reason, .. } = &it.decision;
            let attempt = match change {
                Change::Points(_) | Change::Percent(_) | Change::Rubric { .. } => it.for_attempt,
                Change::ExtraDays(_) => None,
                _ => return None,
            };
            let work = (spelling::id(&it.id), &it.assignment, attempt);
            (!seen.insert((work, change.to_string(), reason))).then(|| {
                format!("{} repeats an earlier entry ({change}), and both count. If it stands twice by mistake, remove one", it.place)
            })
        })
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
        for (index, table) in entries.iter().enumerate() {
            let entry = adjust(table, index, file, &all.rubric)?;
            match table.table()?.iter().any(|it| it.key == "id") {
                true => all.entries.push(entry),
                false => all.dropped.push(entry),
            }
        }
        Ok(all)
    })
}

/// The entry with these `keys`, which is in no file yet, so that an error names no line.
pub fn entry_of(keys: Vec<(String, Value)>, rubric: &[RubricItem]) -> Result<Adjust> {
    if keys.iter().all(|(key, it)| {
        key != "rubric" && (key != "reason" || it.as_str().is_some_and(|it| it.trim().is_empty()))
    }) {
        return Err(Error::Input("Give a reason".to_owned()));
    }
    let text = toml_edit::Table::from_iter(keys).to_string();
    let entry = entry::parse("", &text, |table| adjust(table, 0, "", rubric))?;
    Ok(Adjust {
        place: String::new(),
        ..entry
    })
}

fn adjust(table: &Entry<'_>, index: usize, file: &str, rubric: &[RubricItem]) -> Result<Adjust> {
    let (mut id, mut assignment, mut reason, mut changes) = (None, None, "", Vec::new());
    let (mut by, mut at, mut pinned, mut for_attempt) = (None, None, None, None);
    let mut action = None;
    for entry in table.table()? {
        match entry.key {
            "action" => action = Some(entry.string()?.to_owned()),
            "id" => id = Some(entry.string()?),
            "assignment" => assignment = Some(entry.string()?.to_owned()),
            "for_attempt" => for_attempt = Some(entry.whole(1..=1_000_000)? as usize),
            "reason" => reason = entry.string()?.trim(),
            "by" => by = Some(text::one_line(entry.string()?.trim())),
            "at" => at = Some(text::one_line(entry.time()?.trim())),
            "line" => pinned = Some(entry.whole(1..=10_000_000)?),
            _ => changes.push(change(&entry)?),
        }
    }
    let drops_all = changes == [Change::Drop] && assignment.is_some() && for_attempt.is_none();
    let id = id.or(drops_all.then_some(""));
    let lacks_reason = reason.is_empty() && !matches!(changes[..], [Change::Rubric { .. }]);
    let (Some(id), false, Ok([mut change])) = (id, lacks_reason, <[Change; 1]>::try_from(changes))
    else {
        return Err(table.error(format!(
            "an entry needs `id`, `reason`, and exactly one of `{}`. Only `rubric` needs no `reason`, and only `drop` with an `assignment` no `id`",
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
        for_attempt,
        action,
        index,
        decision: Decision {
            change,
            reason: text::one_line(reason),
            item,
            by: by.filter(|it| !it.is_empty()),
            at: at.filter(|it| !it.is_empty()),
        },
        place: format!("{file}, line {}", table.line),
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
            toml_edit::Key::new(name)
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
        "drop" if entry.boolean()? => Change::Drop,
        "drop" => return Err(entry.error("to bring back what was dropped, remove the entry")),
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
            let others = [
                "id",
                "assignment",
                "for_attempt",
                "reason",
                "line",
                "by",
                "at",
            ];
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
